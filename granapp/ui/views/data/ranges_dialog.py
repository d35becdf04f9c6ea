"""Choosing whether a numeric target is predicted as a number, as ranges or as classes."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLineEdit, QRadioButton, QSpinBox, QWidget

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.columns.notes import span_text
from granapp.tables.columns.ranges import DEFAULT_RANGES, cut_text
from granapp.tables.columns.typed import cut_texts, typed_value
from granapp.tables.table import Table, TableColumn
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.dialog import Dialog


class RangesDialog(Dialog):
    def __init__(self, state: State, target: TableColumn, parent: QWidget) -> None:
        super().__init__(tr("How to predict {name}").format(name=target.name), tr("Apply"), parent)
        self._state, self._kind = state, target.choices.kind
        self._convention = target.choices.convention
        self.as_number = QRadioButton(tr("As a &number, with a regression tree"))
        self.by_quantiles = QRadioButton(tr("&Equally filled ranges"))
        self.by_cuts = QRadioButton(tr("&Cut at"))
        self.by_values = QRadioButton(tr("Each &value is a class"))
        self.count = QSpinBox(minimum=2, maximum=100)
        self.count.setValue(len(target.class_cuts) + 1 if target.class_cuts else DEFAULT_RANGES)
        self.count.setAccessibleName(tr("Number of ranges"))
        self.cuts = QLineEdit("; ".join(cut_text(cut, self._kind) for cut in target.class_cuts))
        self.cuts.setAccessibleName(tr("Cuts"))
        self.cuts.setPlaceholderText(
            "2024-01-31; 2024-06-30" if self._kind is Kind.DATE else "18; 65"
        )
        grid = QGridLayout()
        buttons = (self.as_number, self.by_quantiles, self.by_cuts, self.by_values)
        for row, button in enumerate(buttons):
            grid.addWidget(button, row, 0)
            button.toggled.connect(self._check)
        grid.addWidget(self.count, 1, 1)
        grid.addWidget(self.cuts, 2, 1)
        hint = tr("This column runs from {span}. A value on a cut belongs to the lower range.")
        self.body.addWidget(theme.label(hint.format(span=span_text(target)), "muted", wrap=True))
        self.body.addLayout(grid)
        self.count.valueChanged.connect(self.by_quantiles.click)
        self.cuts.textEdited.connect(self.by_cuts.click)
        self.cuts.textChanged.connect(self._check)
        current = self.by_values if target.kind is Kind.NOMINAL else self.as_number
        (self.by_cuts if target.class_cuts else current).setChecked(True)
        self.setMinimumWidth(420)

    def accept(self) -> None:
        count, cuts = self.count.value(), self._typed_cuts() if self.by_cuts.isChecked() else []
        if self.as_number.isChecked():
            self._state.change_table(Table.with_target_as_number)
        elif self.by_quantiles.isChecked():
            self._state.change_table(lambda table: table.with_class_quantiles(count))
        else:
            self._state.change_table(lambda table: table.with_class_cuts(cuts))
        super().accept()

    def _typed_cuts(self) -> list[float]:
        texts = cut_texts(self.cuts.text())
        return [typed_value(self._kind, text, self._convention) for text in texts]

    def _check(self) -> None:
        cuts = self._typed_cuts()
        self.ok.setEnabled(not self.by_cuts.isChecked() or bool(cuts and np.isfinite(cuts).all()))
