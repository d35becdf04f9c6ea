"""Choosing the test rows: none, a random share, or by a column or a date."""

from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.hold_out import HoldOut, latest_rows, likely_column
from granapp.tables.table import Role, Table
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.dialog import Dialog

_LANE = "data.hold-out"
_MOST_VALUES = 1000


class HoldOutDialog(Dialog):
    def __init__(self, state: State, table: Table, parent: QWidget) -> None:
        super().__init__(tr("Test rows"), tr("Apply"), parent)
        self._state, self._table = state, table
        self._current = table.hold_out or HoldOut()
        self._columns = [
            column
            for column in table.columns
            if column.role is not Role.TARGET
            and column.missing < table.n_rows
            and (column.kind is not Kind.NOMINAL or 1 < len(column.values) <= _MOST_VALUES)
        ]
        self.none = QRadioButton(tr("&None"))
        self.at_random = QRadioButton(tr("At &random"))
        self.by_column = QRadioButton(tr("By a &column or a date"))
        self.by_column.setEnabled(bool(self._columns))
        self.share = QSpinBox(minimum=1, maximum=99, suffix="%", singleStep=5)
        self.share.setValue(round(100 * self._current.share))
        self.share.setAccessibleName(tr("Share of the rows"))
        self.condition = QLineEdit(self._current.where or "")
        self.condition.setAccessibleName(tr("Condition"))
        self.count = theme.label(role="muted", wrap=True)
        self._arrange()

        where = self._current.where
        if self._columns and not where:
            self.condition.setText(latest_rows(likely_column(self._columns)))
        (self.by_column if where else self.at_random).setChecked(True)
        for button in (self.none, self.at_random, self.by_column):
            button.clicked.connect(self._check)
        self.share.valueChanged.connect(self.at_random.click)
        self.condition.textEdited.connect(self.by_column.click)
        self.finished.connect(lambda: state.worker.cancel(_LANE))
        self._check()

    def accept(self) -> None:
        hold_out = self._chosen()
        self._state.change_table(lambda table: table.with_hold_out(hold_out))
        super().accept()

    def _arrange(self) -> None:
        hint = tr(
            "Test rows are used only to score the tree. Set them aside before you edit the tree, "
            "and its score stays fair whatever you do to it."
        )
        grid = QGridLayout()
        for row, button in enumerate((self.none, self.at_random, self.by_column)):
            grid.addWidget(button, row, 0)
        grid.addWidget(self.share, 1, 1)
        grid.addWidget(self.condition, 2, 1, 1, 2)
        self.count.setMinimumHeight(2 * self.count.fontMetrics().lineSpacing())
        self.body.addWidget(theme.label(hint, "muted", wrap=True))
        self.body.addLayout(grid)
        self.body.addStretch()
        self.body.addWidget(self.count)
        self.setMinimumWidth(480)

    def _chosen(self) -> HoldOut | None:
        if self.none.isChecked():
            return None
        if self.at_random.isChecked():
            return HoldOut(self.share.value() / 100, self._current.seed)
        return HoldOut(where=self.condition.text())

    def _check(self) -> None:
        hold_out, table = self._chosen(), self._table
        self._state.worker.cancel(_LANE)
        self.ok.setEnabled(True)
        if hold_out is None:
            self.count.setText(tr("The tree is grown on every row."))
        elif hold_out.where is None:
            self.count.setText(
                tr("Each class keeps its share. Groups and duplicate rows stay together.")
            )
        else:
            rows = slice(None) if table.file_rows is None else table.file_rows
            self._state.worker.submit(
                _LANE,
                lambda _: int(hold_out.rows_where(table.stages)[rows].sum()),
                self._show_count,
                on_error=self._refuse,
            )

    def _show_count(self, count: int) -> None:
        text = tr("{n:,} of the {total:,} rows become test rows.")
        self.count.setText(text.format(n=count, total=self._table.n_rows))
        self.ok.setEnabled(0 < count < self._table.n_rows)

    def _refuse(self, error: Exception) -> None:
        self.count.setText(str(error))
        self.ok.setEnabled(False)
