"""Choosing the test rows: none, a random share, or by a column or a date."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.hold_out import HoldOut, Where, latest_rows, likely_column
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
        self.column = QComboBox(minimumContentsLength=16, maxVisibleItems=20)
        self.column.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.column.addItems([column.name for column in self._columns])
        self.column.setAccessibleName(tr("Column"))
        self.sign = QComboBox()
        self.sign.setAccessibleName(tr("Comparison"))
        for sign, text in (
            (">=", tr("at or after")),
            (">", tr("after")),
            ("<=", tr("at or before")),
            ("<", tr("before")),
            ("=", tr("equal to")),
        ):
            self.sign.addItem(text, sign)
        self.value = QLineEdit()
        self.value.setAccessibleName(tr("Value"))
        self.values = QListWidget()
        self.values.setAccessibleName(tr("Values of the test rows"))
        self.count = theme.label(role="muted", wrap=True)
        self._arrange()

        where = self._current.where
        if self._columns:
            self.column.setCurrentText(where.column if where else likely_column(self._columns).name)
            self._show_column()
        (self.by_column if where else self.at_random).setChecked(True)
        for button in (self.none, self.at_random, self.by_column):
            button.clicked.connect(self._check)
        self.share.valueChanged.connect(self.at_random.click)
        self.column.currentIndexChanged.connect(self._show_column)
        for signal in (
            self.column.activated,
            self.sign.activated,
            self.value.textEdited,
            self.values.itemChanged,
        ):
            signal.connect(self.by_column.click)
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
        grid.addWidget(self.column, 2, 1, 1, 2)
        grid.addWidget(self.sign, 3, 1)
        grid.addWidget(self.value, 3, 2)
        grid.addWidget(self.values, 4, 1, 1, 2)
        self.values.setMaximumHeight(130)
        self.count.setMinimumHeight(2 * self.count.fontMetrics().lineSpacing())
        self.body.addWidget(theme.label(hint, "muted", wrap=True))
        self.body.addLayout(grid)
        self.body.addStretch()
        self.body.addWidget(self.count)
        self.setMinimumWidth(480)

    def _show_column(self) -> None:
        column, where = self._columns[self.column.currentIndex()], self._current.where
        if where is None or where.column != column.name:
            where = latest_rows(column)
        is_nominal = column.kind is Kind.NOMINAL
        self.values.setVisible(is_nominal)
        self.sign.setVisible(not is_nominal)
        self.value.setVisible(not is_nominal)
        self.sign.setCurrentIndex(self.sign.findData(where.sign))
        self.value.setText(where.values[0])
        self.values.blockSignals(True)
        self.values.clear()
        self.values.addItems(column.values)
        for place, value in enumerate(column.values):
            checked = Qt.CheckState.Checked if value in where.values else Qt.CheckState.Unchecked
            self.values.item(place).setCheckState(checked)
        self.values.blockSignals(False)

    def _chosen(self) -> HoldOut | None:
        if self.none.isChecked():
            return None
        if self.at_random.isChecked():
            return HoldOut(self.share.value() / 100, self._current.seed)
        column = self._columns[self.column.currentIndex()]
        if column.kind is not Kind.NOMINAL:
            where = Where(column.name, self.sign.currentData(), (self.value.text().strip(),))
            return HoldOut(where=where)
        items = map(self.values.item, range(self.values.count()))
        ticked = (item.text() for item in items if item.checkState() is Qt.CheckState.Checked)
        return HoldOut(where=Where(column.name, "=", tuple(ticked)))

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
        elif not hold_out.where.values:
            self._refuse(InputError(tr("Tick the values of the test rows.")))
        else:
            count = partial(hold_out.where.rows, table.column(hold_out.where.column))
            self._state.worker.submit(
                _LANE, lambda _: int(count().sum()), self._show_count, on_error=self._refuse
            )

    def _show_count(self, count: int) -> None:
        text = tr("{n:,} of the {total:,} rows become test rows.")
        self.count.setText(text.format(n=count, total=self._table.n_rows))
        self.ok.setEnabled(0 < count < self._table.n_rows)

    def _refuse(self, error: Exception) -> None:
        self.count.setText(str(error))
        self.ok.setEnabled(False)
