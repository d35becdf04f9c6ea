"""A condition on rows: picked from a column's values, with its expression beneath."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.tables.columns.counts import ValueCounts
from granapp.tables.drafts import Draft
from granapp.tables.formulas.grammar import MAX_LENGTH
from granapp.tables.formulas.picks import BETWEEN, IN, NOT_IN, Pick, pick_of
from granapp.ui.session.worker import Worker
from granapp.ui.views.data.preparing.expression_edit import ExpressionEdit
from granapp.ui.views.data.preparing.range_chart import Bars, RangeChart
from granapp.ui.views.data.preparing.value_list import TickList
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import NarrowBox

_LANE = "data.condition"
_ANY = "any"
_SIGNS = {
    ">=": QT_TR_NOOP("is at least"),
    ">": QT_TR_NOOP("is above"),
    "<=": QT_TR_NOOP("is at most"),
    "<": QT_TR_NOOP("is below"),
    BETWEEN: QT_TR_NOOP("is between"),
    IN: QT_TR_NOOP("is exactly"),
    NOT_IN: QT_TR_NOOP("is not"),
    _ANY: QT_TR_NOOP("is not missing"),
}


class ConditionEdit(QWidget):
    """The expression is what counts. The picker writes it, and follows it as far as it can."""

    changed = Signal()

    def __init__(self, worker: Worker, draft: Draft, names: Sequence[str]) -> None:
        super().__init__()
        self._worker, self._draft, self._names = worker, draft, list(names)
        self._pick: Pick | None = None
        self._counted: str | None = None  # the column whose values are listed
        self._is_writing = False
        self.column = NarrowBox(14)
        self.column.setPlaceholderText(tr("Pick a column"))
        self.column.setView(QListView(uniformItemSizes=True))
        self.column.setModel(QStringListModel(self._names, self))
        self.sign = QComboBox()
        for sign, text in _SIGNS.items():
            self.sign.addItem(tr(text), sign)
        self.low, self.high = QLineEdit(), QLineEdit()
        self.search = QLineEdit(placeholderText=tr("Find a value"), clearButtonEnabled=True)
        self.all, self.none = theme.link(tr("Tick all")), theme.link(tr("Tick none"))
        self.list = TickList(tr("Values"))
        self.missing = QCheckBox()
        self.chart = RangeChart()
        self._values = QStackedWidget()
        example = tr("Or type a condition, such as region = 'EU' AND age >= 18")
        self.expression = ExpressionEdit(draft.stages.recipe, tr("Condition"), example, 3)
        self._arrange()

        ticks = self.list.ticks
        self.column.activated.connect(lambda at: self.start_with(self._names[at]))
        self.search.textChanged.connect(ticks.search)
        self.all.clicked.connect(lambda: ticks.tick(ticks.shown, True))
        self.none.clicked.connect(lambda: ticks.tick(ticks.shown, False))
        for signal in (self.sign.activated, self.low.textEdited, self.high.textEdited):
            signal.connect(self._write)
        ticks.edited.connect(self._write)
        self.missing.clicked.connect(self._write)
        self.expression.changed.connect(self._read)
        self._show(None)

    def text(self) -> str:
        return self.expression.text().rstrip()

    def start_with(self, name: str) -> None:
        found = self._draft.stages.recipe.find(name)
        assert found is not None
        column = found[1]
        self._show(Pick(column, IN if column.is_nominal else ">="))
        self._write()
        (self.search if column.is_nominal else self.low).setFocus()

    def _arrange(self) -> None:
        row = QHBoxLayout()
        for widget, name, stretch in (
            (self.column, tr("Column"), 2),
            (self.sign, tr("Comparison"), 0),
            (self.low, tr("Value"), 1),
            (self.high, tr("Upper end"), 1),
            (self.search, tr("Find a value"), 2),
        ):
            widget.setAccessibleName(name)
            row.addWidget(widget, stretch)
        under = QHBoxLayout()
        under.addWidget(self.missing)
        under.addStretch()
        for each in (self.all, self.none):
            under.addWidget(each)
        # Nothing may move under the cursor while an expression is typed.
        for steady in (self.missing, self.none):
            policy = steady.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            steady.setSizePolicy(policy)
        self._values.addWidget(self.chart)
        self._values.addWidget(self.list)
        self._values.setMinimumHeight(7 * self.fontMetrics().lineSpacing() + 30)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row)
        layout.addWidget(self._values, 1)
        layout.addLayout(under)
        layout.addWidget(self.expression)

    def _read(self) -> None:
        if not self._is_writing:
            self._show(pick_of(self.text(), self._draft.stages.recipe))
        self.changed.emit()

    def _show(self, pick: Pick | None) -> None:
        self._pick = pick = pick if pick and pick.column.name in self._names else None
        self.column.setCurrentIndex(self._names.index(pick.column.name) if pick else -1)
        if pick:
            is_any = pick.sign == NOT_IN and not pick.values
            self.sign.setCurrentIndex(self.sign.findData(_ANY if is_any else pick.sign))
            for field, text in zip((self.low, self.high), (*pick.values, "", ""), strict=False):
                field.setText(text)
                field.setPlaceholderText("2024-01-31" if pick.column.kind is Kind.DATE else "")
            self.missing.setChecked(pick.with_missing)
            self._list_values(pick.column.name)
        self._show_fields()

    def _show_fields(self) -> None:
        has_ticks = self._pick is not None and self._pick.column.is_nominal
        has_sign, sign = self._pick is not None and not has_ticks, self.sign.currentData()
        for widget in (self.search, self.all, self.none):
            widget.setVisible(has_ticks)
        self.sign.setVisible(has_sign)
        self._values.setCurrentWidget(self.list if has_ticks else self.chart)
        self.chart.pick = self._pick
        self.chart.update()
        self.low.setVisible(has_sign and sign != _ANY)
        self.high.setVisible(has_sign and sign == BETWEEN)
        self.missing.setVisible(self._pick is not None)

    def _list_values(self, name: str) -> None:
        self._worker.cancel(_LANE)
        if name == self._counted:
            self._tick()
            return
        self._counted = self.chart.bars = None
        self.list.ticks.ticked = set()
        self.list.ticks.fill((), str)
        self.search.clear()
        self._worker.submit(_LANE, partial(_count, self._draft, name), self._fill)

    def _fill(self, counted: tuple[ValueCounts, Bars]) -> None:
        values, self.chart.bars = counted
        counts = values.counts if values.column.kind is Kind.NOMINAL else {}
        self._counted = values.column.name
        self.list.ticks.fill(counts, lambda value: counts.get(value, 0))
        self.missing.setText(tr("Missing cells too ({n:,})").format(n=values.n_missing))
        self.chart.update()
        self._tick()

    def _tick(self) -> None:
        if (pick := self._pick) and pick.column.is_nominal:
            ticks, named = self.list.ticks, set(pick.values)
            # Another filter may leave no row with a value that this condition names.
            if absent := named.difference(ticks.values):
                ticks.values = [*ticks.values, *sorted(absent)]
            ticks.ticked = named if pick.sign == IN else set(ticks.values) - named
            ticks.search(self.search.text())
            first = next((at for at, value in enumerate(ticks.shown) if value in named), 0)
            self.list.scrollTo(ticks.index(first, 0))

    def _write(self) -> None:
        assert self._pick is not None
        sign, ticks = self.sign.currentData(), self.list.ticks
        if self._pick.column.is_nominal:
            # The shorter list is written, which also says what becomes of values not seen yet.
            is_most = len(ticks.ticked) > max(len(ticks.values) / 2, 1)
            sign = NOT_IN if is_most else IN
            values = [value for value in ticks.values if (value in ticks.ticked) != is_most]
        elif sign == _ANY:
            sign, values = NOT_IN, []
        else:
            ends = [field.text().strip() for field in (self.low, self.high)]
            values = list(filter(None, ends if sign == BETWEEN else ends[:1]))
            if not values:
                sign = IN
            elif sign == BETWEEN and len(values) == 1:
                sign = ">=" if ends[0] else "<="
        self._pick = Pick(self._pick.column, sign, tuple(values), self.missing.isChecked())
        self._show_fields()
        self._is_writing = True
        text = self._pick.text
        self.expression.set_text(text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH] + "…")
        self._is_writing = False


def _count(draft: Draft, name: str, _: Job) -> tuple[ValueCounts, Bars]:
    values = ValueCounts.of(draft.column(name), draft.rows)
    return values, Bars.of(values)
