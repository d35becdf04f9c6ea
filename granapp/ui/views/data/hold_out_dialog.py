"""Choosing the test rows: none, a random share, or those that meet a condition."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QRadioButton, QSpinBox, QWidget

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.drafts import Draft
from granapp.tables.hold_out import HoldOut, latest_rows, likely_column
from granapp.tables.table import Role, Table
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.condition_edit import ConditionEdit
from granapp.ui.views.data.preparing.step_dialog import Change, StepDialog
from granapp.ui.widgets import theme


class HoldOutDialog(StepDialog):
    def __init__(self, state: State, draft: Draft, parent: QWidget) -> None:
        super().__init__(tr("Test rows"), state, draft, parent)
        table = draft.table
        self._current = table.hold_out or HoldOut()
        columns = [
            column
            for column in table.columns
            if column.role is not Role.TARGET
            and column.missing < table.n_rows
            and (column.kind is not Kind.NOMINAL or len(column.values) > 1)
        ]
        self.none = QRadioButton(tr("&None"))
        self.at_random = QRadioButton(tr("At &random"))
        self.by_column = QRadioButton(tr("By a &column or a date"))
        self.by_column.setEnabled(bool(columns))
        self.share = QSpinBox(minimum=1, maximum=99, suffix="%", singleStep=5)
        self.share.setValue(round(100 * self._current.share))
        self.share.setAccessibleName(tr("Share of the rows"))
        self.condition = ConditionEdit(state.worker, draft, [column.name for column in columns])
        self._arrange()

        where = self._current.where
        if where or columns:
            self.condition.expression.set_text(where or latest_rows(likely_column(columns)))
        (self.by_column if where else self.at_random).setChecked(True)
        for button in (self.none, self.at_random, self.by_column):
            button.clicked.connect(self._check)
        self.share.valueChanged.connect(self.at_random.click)
        self.condition.changed.connect(self._check)
        self._check()

    def change(self) -> Change:
        return partial(Table.with_hold_out, wanted=self._chosen())

    def say(self, text: str, error: Exception | None = None) -> None:
        super().say(text, error)
        self.condition.expression.mark(error)

    def _arrange(self) -> None:
        hint = tr(
            "Test rows are used only to score the tree. Set them aside before you edit the tree, "
            "and its score stays fair whatever you do to it."
        )
        grid = QGridLayout()
        for row, button in enumerate((self.none, self.at_random, self.by_column)):
            grid.addWidget(button, row, 0)
        grid.addWidget(self.share, 1, 1)
        grid.setColumnStretch(2, 1)
        self.condition.setContentsMargins(22, 0, 0, 0)
        self.body.addWidget(theme.label(hint, "muted", wrap=True))
        self.body.addLayout(grid)
        self.body.addWidget(self.condition, 1)
        self.body.addWidget(self.message)
        self.setMinimumWidth(560)

    def _chosen(self) -> HoldOut | None:
        if self.none.isChecked():
            return None
        if self.at_random.isChecked():
            return HoldOut(self.share.value() / 100, self._current.seed)
        return HoldOut(where=self.condition.text())

    def _check(self) -> None:
        hold_out, draft = self._chosen(), self.draft
        if self.condition.isHidden() == self.by_column.isChecked():
            self.condition.setVisible(self.by_column.isChecked())
            self.body.activate()
            self.adjustSize()
        if hold_out and hold_out.where:
            self.preview(
                lambda _: int(hold_out.rows_where(draft.stages)[draft.rows].sum()), self._show_count
            )
        elif self.by_column.isChecked():
            self.ask_for(tr("Pick the rows to test on."))
        else:
            text = tr("Each class keeps its share. Groups and duplicate rows stay together.")
            self.ask_for(text if hold_out else tr("The tree is grown on every row."))
            self.ok.setEnabled(True)

    def _show_count(self, count: int) -> None:
        n_rows = len(self.draft.rows)
        text = tr("{n:,} of the {total:,} rows become test rows.")
        self.say(text.format(n=count, total=n_rows))
        self.ok.setEnabled(0 < count < n_rows)
