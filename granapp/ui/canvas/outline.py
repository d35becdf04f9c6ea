"""The compact outline: a line for each leaf, on which the branches that start there are written.

An *end* is an item that closes a line: a leaf or a folded split.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from granapp.engine.arrays import Floats, Longs, Mask
from granapp.engine.caching import cached_property
from granapp.engine.messages import tr
from granapp.exports.picture_options import Figures
from granapp.text.figures import format_rate
from granapp.ui.canvas import layout
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.lettering import Face, fitted, text_width, widest_of
from granapp.ui.canvas.scene import MOST_MEASURED, Items, Scene
from granapp.ui.canvas.wrapping import FROM_FORK, TO_FORK, wrapped_conditions

LINE = 12.0
BAR_WIDTH, GAP, PILL_PADDING = 36.0, 5.0, 9.0
MARGIN = 7.0
_PARAGRAPH_GAP = 4.0  # below a long condition
_LONGEST_PREDICTION = 130.0
_LONGEST_UNMEASURED = 190.0
_NARROW = 460.0


class Columns(NamedTuple):
    """What closes each line: the prediction, a bar and the figures."""

    left: float
    pill_width: float
    figures_width: float
    most_rows: int  # that a bar stands for
    is_narrow: bool  # If so, the figures take several lines.

    @property
    def width(self) -> float:
        return self.pill_width + BAR_WIDTH + self.figures_width + 2 * GAP


@dataclass(frozen=True, eq=False)
class Outline(Scene):
    conditions: list[tuple[str, ...]] | None  # None if there are too many to measure
    left: Floats  # of each item's condition
    width: Floats
    top: Floats
    height: Floats  # with all that is below the item
    columns: Columns

    @cached_property
    def is_end(self) -> Mask:
        return self.tree.is_leaf[self.nodes] | (self.hidden_leaves > 0)

    @cached_property
    def ends(self) -> Longs:
        """From the top down."""
        ends = np.flatnonzero(self.is_end)
        return ends[np.argsort(self.top[ends])]

    @cached_property
    def right(self) -> Floats:
        """Of a split's fork, or of the whole line of an end."""
        fork = self.left + self.width + TO_FORK
        return np.where(self.is_end, np.maximum(fork, self.columns.left) + self.columns.width, fork)

    def condition(self, item: int) -> tuple[str, ...]:
        if self.conditions is not None:
            return self.conditions[item]
        text = self.cards.condition(int(self.nodes[item]))
        return (fitted(text, Face.DETAIL, self.width[item] + 1),)

    def prediction(self, item: int) -> tuple[str, ...]:
        return _prediction(self.cards, int(self.nodes[item]))

    def part(self, items: Longs) -> "Outline":
        """These items alone, which include all that lead to them, with the same columns."""
        assert self.conditions is not None
        conditions = [self.conditions[item] for item in items.tolist()]
        own = Items.of(self.cards, self.nodes[items])
        return _stacked(self.cards, own, conditions, self.width[items], self.columns)

    def items_in(self, area: QRectF) -> Longs:
        is_in = (self.top <= area.bottom()) & (self.top + self.height >= area.top())
        is_in &= (self.left - FROM_FORK <= area.right()) & (self.right + FROM_FORK >= area.left())
        return np.flatnonzero(is_in)

    def item_at(self, point: QPointF) -> int | None:
        items = self.items_in(QRectF(point, point))[::-1].tolist()
        return next((item for item in items if self.card_rect(item).contains(point)), None)

    def nearest_item(self, point: QPointF) -> int:
        return int(self.ends[np.abs(self.top[self.ends] - point.y()).argmin()])

    def neighbour(self, item: int, step: int) -> int:
        if not self.is_end[item]:
            return super().neighbour(item, step)
        place = int(np.flatnonzero(self.ends == item)[0]) + step
        return int(self.ends[place]) if 0 <= place < len(self.ends) else item

    def card_rect(self, item: int) -> QRectF:
        left = self.left[item] - 3
        height = self.height[item] if self.is_end[item] else len(self.condition(item)) * LINE
        return QRectF(left, self.top[item], self.right[item] + 3 - left, height)

    def pill_rect(self, item: int) -> QRectF:
        """Of an end's prediction, or of what it hides."""
        n_lines = 1 if self.hidden_leaves[item] else len(self.prediction(item))
        left = self.right[item] - self.columns.width
        return QRectF(left, self.top[item] + 0.6, self.columns.pill_width, n_lines * LINE - 1.2)

    def tab_rect(self, item: int) -> QRectF:
        return self.pill_rect(item) if self.hidden_leaves[item] else QRectF()

    def _bounds(self) -> QRectF:
        box = QRectF(0, 0, self.right.max(), self.height[0])
        return box.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)


def build_outline(
    cards: Cards, nodes: Longs, widest: float, most_rows: int = 0, is_narrow: bool = False
) -> Outline:
    """Conditions wrap to keep it within `widest`. Only lines that cannot be kept stick out."""
    items = Items.of(cards, nodes)
    is_end = cards.tree.is_leaf[nodes] | (items.hidden_leaves > 0)
    columns, conditions = columns_for(cards, items, np.flatnonzero(is_end), is_narrow), None
    left = widest - 2 * MARGIN - columns.width
    if len(nodes) <= MOST_MEASURED:
        wrapped = wrapped_conditions(cards, items, is_end, left - TO_FORK)
        conditions, width = [way.lines for way in wrapped], np.array([way.width for way in wrapped])
    else:
        width = _likely_widths(cards, nodes)
    columns = columns._replace(left=left, most_rows=most_rows or columns.most_rows)
    outline = _stacked(cards, items, conditions, width, columns)
    longest = float((outline.left + width).max()) + TO_FORK
    outline = replace(outline, columns=columns._replace(left=min(left, longest)))
    _ = outline.ends
    return outline


def lefts_of(items: Items, width: Floats) -> Floats:
    left = np.zeros(len(width))
    for start, stop in list(pairwise(items.level_start.tolist()))[1:]:
        parent = items.parent[start:stop]
        left[start:stop] = left[parent] + width[parent] + TO_FORK + FROM_FORK
    return left


def _stacked(
    cards: Cards,
    items: Items,
    conditions: list[tuple[str, ...]] | None,
    width: Floats,
    columns: Columns,
) -> Outline:
    n_lines = np.ones(len(width))
    if conditions is not None:
        is_leaf = cards.tree.is_leaf[items.nodes]
        n_lines[is_leaf] = [len(_prediction(cards, node)) for node in items.nodes[is_leaf].tolist()]
        n_lines = np.maximum(n_lines, [len(lines) for lines in conditions])
        if columns.is_narrow:
            ends = np.flatnonzero(is_leaf | (items.hidden_leaves > 0))
            of_figures = [len(figure_lines(cards, at, True)) for at in items.nodes[ends].tolist()]
            n_lines[ends] = np.maximum(n_lines[ends], of_figures)
    heights = n_lines * LINE + _PARAGRAPH_GAP * (n_lines > 2)
    top, height = layout.stacked(items.parent, items.level_start, heights)
    return Outline(
        cards, True, *items, conditions, lefts_of(items, width), width, top, height, columns
    )


def lacks_room(cards: Cards, nodes: Longs, widest: float) -> bool:
    """Whether figures on one line would leave too little for the conditions, as in a column."""
    if widest > _NARROW or len(nodes) > MOST_MEASURED:
        return False
    largest = nodes[np.argsort(-cards.tree.n_rows[nodes])[:20]].tolist()
    lines = [figure_lines(cards, node, False)[0] for node in largest]
    return widest_of(lines, Face.DETAIL) > widest / 4


def figure_lines(cards: Cards, node: int, is_narrow: bool) -> list[str]:
    lines = cards.details(node)
    if has_short_rates(cards):
        rate, rows = format_rate(cards.summary.shade(node)), cards.tree.n_rows[node]
        own = tr("rate {rate} of {rows:,}").format(rate=rate, rows=rows)
        lines = (own, *cards.summary.test_lines(node))
    text = " · ".join(filter(None, lines))
    return text.split(" · ") if is_narrow else [text]


def has_short_rates(cards: Cards) -> bool:
    """Whether a line ends in `rate 74% of 120`, which is half as wide as a card's two lines."""
    summary = cards.summary
    return cards.figures is Figures.COUNTS and bool(summary.shading()) and not summary.is_weighted


def _prediction(cards: Cards, node: int) -> tuple[str, ...]:
    return cards.lines(cards.summary.prediction(node), Face.STRONG, _LONGEST_PREDICTION)


def columns_for(cards: Cards, items: Items, ends: Longs, is_narrow: bool) -> Columns:
    tree, nodes = cards.tree, items.nodes[ends]
    most_rows = max(int(tree.n_rows[nodes].max()), 1)
    if len(items.nodes) > MOST_MEASURED:  # The longest figures, and each colour's prediction.
        one_of_each = np.unique(cards.summary.colour_codes(nodes), return_index=True)[1]
        nodes = np.append(nodes[one_of_each], nodes[np.argsort(-tree.n_rows[nodes])[:100]])
    leaves = nodes[tree.is_leaf[nodes]].tolist()
    pills = [widest_of(_prediction(cards, node), Face.STRONG) + PILL_PADDING for node in leaves]
    if most_hidden := int(items.hidden_leaves.max()):
        pills.append(cards.tab_width(most_hidden))
    figures = [line for node in nodes.tolist() for line in figure_lines(cards, node, is_narrow)]
    return Columns(0, max(pills), widest_of(figures, Face.DETAIL) + 3, most_rows, is_narrow)


def _likely_widths(cards: Cards, nodes: Longs) -> Floats:
    """From the names and values of the columns alone."""
    tree = cards.tree
    names, values = np.zeros((2, len(tree.schema.columns)))
    for place in tree.used_columns:
        column = tree.schema.columns[place]
        names[place] = text_width(f"{column.name} = ", Face.DETAIL)
        samples = column.values[:200] if column.is_nominal else ("0000-00-00",)
        values[place] = widest_of(samples, Face.DETAIL)
    asked, n_values = tree.column[tree.parent[nodes]], np.diff(tree.code_start)[nodes]
    listing = np.where(n_values > 1, 20 + 8 * n_values, 0)
    widths = names[asked] + values[asked] * np.maximum(n_values, 1) + listing
    widths[nodes == 0] = text_width(tr("All rows"), Face.DETAIL)
    return np.minimum(widths, _LONGEST_UNMEASURED)
