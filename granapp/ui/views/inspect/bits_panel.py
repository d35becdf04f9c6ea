"""The Bits tab: from the granules of a node, a column and the target to I, E, Gain and GD."""

from collections.abc import Iterator

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from granapp.engine.explain.bits import BRANCHES_A_PAGE, CLASSES_A_PAGE, Bits, bits_of
from granapp.engine.explain.column import shown_column
from granapp.engine.explain.division import Parts
from granapp.engine.explain.node import Explanation
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset, row_number
from granapp.engine.model.rule import Impurity
from granapp.engine.model.schema import MISSING
from granapp.text.conditions import equality_text, value_text
from granapp.text.explanation import formulas
from granapp.text.explanation.notation import Formula, Notation
from granapp.text.figures import amount, format_threshold
from granapp.text.summary import Summary, summary_of
from granapp.ui.session.state import State
from granapp.ui.views.inspect.bit_strips import BitStrips
from granapp.ui.views.inspect.bits_chart import Line
from granapp.ui.views.inspect.formula_view import ON_SCREEN, FormulaView
from granapp.ui.views.inspect.node_panel import NodePanel, node_note
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import NarrowBox

_IN_A_HEADING = Notation(most_terms=3)
_LONGEST_TITLE = 24
_MOST_CELLS = 12
_ROW_LINES = 4
_ZOOM = 3


class _Pager(QWidget):
    """Page buttons, hidden when there is only one page."""

    turned = Signal()

    def __init__(self, text: str, size: int) -> None:
        super().__init__()
        self._text, self._size, self.first = text, size, 0
        self.label = theme.label(role="muted")
        self.back = theme.tool_button("left", tr("Previous page"))
        self.forward = theme.tool_button("right", tr("Next page"))
        self.back.clicked.connect(lambda: self._turn(-size))
        self.forward.clicked.connect(lambda: self._turn(size))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.label, 1)
        row.addWidget(self.back)
        row.addWidget(self.forward)
        self._count = 0

    def show_count(self, count: int) -> None:
        self._count, last = count, min(self.first + self._size, count)
        self.label.setText(self._text.format(first=self.first + 1, last=last, count=count))
        self.back.setEnabled(self.first > 0)
        self.forward.setEnabled(last < count)
        self.setVisible(count > self._size)

    def _turn(self, step: int) -> None:
        if 0 <= self.first + step < self._count:
            self.first += step
            self.turned.emit()


class BitsPanel(NodePanel):
    def __init__(self, state: State) -> None:
        super().__init__(state, tr("Bitset inspector"), "bits")
        self._bits: Bits | None = None
        self._subject: object = None
        self._names = QStringListModel(self)
        self.column = NarrowBox(8, tr("Column"))
        self.column.setModel(self._names)
        self.column.setToolTip(tr("The column whose granules are shown."))
        self.strips = BitStrips()
        self.closer = theme.tool_button(
            "zoom-in", tr("Zoom in"), tr("Zoom in (Ctrl and the wheel)")
        )
        self.further = theme.tool_button("zoom-out", tr("Zoom out"))
        self.whole = theme.tool_button("fit", tr("Show all rows"))
        bar = QHBoxLayout()
        bar.setContentsMargins(10, 5, 6, 3)
        bar.setSpacing(2)
        bar.addWidget(self.column, 1)
        for button in (self.further, self.closer, self.whole):
            bar.addWidget(button)
        self.page.insertLayout(0, bar)
        self.branch_pager = _Pager(tr("Branches {first:,}–{last:,} of {count:,}"), BRANCHES_A_PAGE)
        self.class_pager = _Pager(tr("Classes {first:,}–{last:,} of {count:,}"), CLASSES_A_PAGE)
        self.calculation = FormulaView()
        self.note = theme.label(role="muted", wrap=True)
        for part in (self.branch_pager, self.class_pager, self.strips, self.calculation, self.note):
            self.body.addWidget(part)
        self.body.addStretch()
        self.row = theme.label(role="muted", wrap=True)
        self.row.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.row.setFixedHeight(_ROW_LINES * self.fontMetrics().lineSpacing())
        self.row.setMinimumWidth(1)
        footer = QFrame()
        footer.setObjectName("notes")
        QVBoxLayout(footer).addWidget(self.row)
        self.page.addWidget(footer)
        self.setFocusProxy(self.column)
        self.column.activated.connect(state.select_column)
        self.closer.clicked.connect(lambda: self.strips.zoom(_ZOOM))
        self.further.clicked.connect(lambda: self.strips.zoom(1 / _ZOOM))
        self.whole.clicked.connect(self.strips.show_all)
        self.strips.picked.connect(state.select_row)
        for signal in (self.strips.pointed, self.strips.zoomed, state.rowChanged):
            signal.connect(self._show_row)
        for signal in (self.branch_pager.turned, self.class_pager.turned, theme.signals.changed):
            signal.connect(self.refresh)

    def investigate(self, explanation: Explanation) -> None:
        tree, node = explanation.tree, explanation.node
        if explanation.dataset is None:
            self.show_message(
                tr("A saved tree has no rows, and so no bits. Open a table to see them.")
            )
            return
        if not explanation.tree.schema.columns:
            self.show_message(
                tr("No column besides the target is in use, so there is nothing to split on.")
            )
            return
        column = shown_column(explanation, self.state.column)
        if column is None:
            column = int(tree.column[tree.parent[node]]) if node else 0
        if self._subject != (explanation, column):
            self._subject = (explanation, column)
            self.branch_pager.first = self.class_pager.first = 0
        firsts = self.branch_pager.first, self.class_pager.first
        self.state.worker.submit(
            self.lane,
            lambda job: (explanation, bits_of(explanation, column, *firsts, job)),
            self._show,
        )

    def _show(self, shown: tuple[Explanation, Bits]) -> None:
        explanation, bits = shown
        self._bits, division = bits, bits.division
        self.show_message("")
        names = [column.name for column in bits.dataset.schema.columns]
        if names != self._names.stringList():
            self._names.setStringList(names)
        self.column.setCurrentIndex(division.split.column)
        self.branch_pager.show_count(len(division.split.branches))
        self.class_pager.show_count(len(bits.present))
        name, lines = names[division.split.column], _lines(bits, summary_of(explanation.tree))
        self.strips.show_lines(lines, bits.dataset.n_rows, f"{name} · {node_note(explanation)}")
        self.calculation.show_formulas(
            [
                formulas.node_formula(ON_SCREEN, division),
                *formulas.gain_formulas(ON_SCREEN, division, name),
                formulas.granularity_formula(ON_SCREEN, division, name),
            ]
        )
        self.calculation.setToolTip(theme.plain(_key(division.measure)))
        self.note.setText(" ".join(_notes(explanation)))
        self._show_row()

    def _show_row(self) -> None:
        if (bits := self._bits) is None:
            return
        self.strips.mark(self.state.row)
        row = self.state.row if self.strips.row is None else self.strips.row
        if row is not None and row < bits.dataset.n_rows:
            text = _row_text(bits.dataset, row, bits.division.split.column)
        elif self.strips.shows_digits:
            text = tr(
                "Each bit is a row, and the number at the right counts the ones (the popcount). "
                "Point at a bit to see its row."
            )
        else:
            text = tr(
                "Stronger colour is more bits set. Zoom in for single bits; point to see a row."
            )
        room = int(self.width() * 0.9 * (_ROW_LINES - 0.6))  # wrapping wastes some of each line
        self.row.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))


def _key(measure: Impurity) -> str:
    if measure is Impurity.VARIANCE:
        return tr(
            "Var is the variance of the target. E is the branches' Var, weighted by their rows. "
            "GD, the knowledge granularity, falls as a column divides finer."
        )
    return tr(
        "I is the entropy of a set of class counts. E is the branches' I, weighted by "
        "their rows. GD, the knowledge granularity, falls as a column divides finer."
    )


def _notes(explanation: Explanation) -> Iterator[str]:
    dataset, sample = explanation.table_rows()
    if explanation.measure is Impurity.VARIANCE:
        text = tr("The sums run over the set bits. y is {name}, and m is its mean.")
        yield text.format(name=dataset.schema.target.name)
    if sample.are_counts:
        yield tr("Popcounts are rows of the table, but the arithmetic adds up their counts w.")
    elif sample.weights is not None:
        yield tr("Popcounts are rows, but the arithmetic adds up their weights w.")
    if explanation.n_held_back:
        yield tr("The node's bits leave out the rows that were held back for pruning.")
    if explanation.measure is Impurity.GINI or explanation.tree.target.class_weights is not None:
        yield tr("This is plain entropy. The Why tab has the strategy's own measure.")


def _lines(bits: Bits, summary: Summary) -> list[Line]:
    schema, division, colours = bits.dataset.schema, bits.division, summary.colours
    conditions = formulas.branch_conditions(schema, division.split)
    is_weighted = bits.dataset.sample.weights is not None

    def sums(parts: Parts, place: int) -> Iterator[Line]:
        for each in formulas.sum_formulas(_IN_A_HEADING, division, parts, place, is_weighted):
            yield Line(each.name, figure=each.worked())

    lines = [Line(tr("node"), bits.node)]
    lines += [
        Line(schema.classes[code], granule, colours[code]) for code, granule in bits.classes.items()
    ]
    lines += sums(division.branches.whole(), 0)
    for branch in bits.branches:
        impurity = _figure(formulas.branch_formula(_IN_A_HEADING, division, branch.branch))
        condition = conditions[branch.branch]
        # The column is named above, and a long name would crowd out what tells the branches apart.
        title = condition.text(short=True)
        title = title if len(title) <= _LONGEST_TITLE else condition.answer(short=True)
        lines.append(Line(title, figure=impurity, is_heading=True))
        lines.append(Line(tr("value"), branch.value))
        if bits.node.count < bits.dataset.n_rows:
            lines.append(Line("∧ " + tr("node"), branch.in_node))
        for code, granule in branch.by_class.items():
            lines.append(Line(f"∧ {schema.classes[code]}", granule, colours[code]))
        lines += sums(division.branches, branch.branch)
    return lines


def _figure(entropy: Formula) -> str:
    return f"{'I' if '…' in entropy.name else entropy.name} = {entropy.result}"


def _row_text(dataset: Dataset, row: int, first: int) -> str:
    schema = dataset.schema
    others = [place for place in range(len(schema.columns))[:_MOST_CELLS] if place != first]
    shown = [(schema.columns[place], dataset.cells[place][row]) for place in (first, *others)]
    cells = []
    for column, cell in ((schema.target, dataset.targets[row]), *shown):
        if column.is_nominal or cell != cell:
            text = value_text(column, int(cell) if column.is_nominal else MISSING)
        else:
            text = format_threshold(column, cell)
        cells.append(equality_text(column.name, text))
    if (weights := dataset.sample.weights) is not None:
        cells.insert(1, f"w = {amount(weights[row])}")
    number = row_number(row, dataset.file_rows)
    return tr("Row {number:,}: {cells}").format(number=number, cells=", ".join(cells))
