"""The icicle: a cell for each node, as broad as its rows, with its children side by side below."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from granapp.engine.arrays import Floats, Longs
from granapp.engine.caching import Memo, cached_property
from granapp.text.wording import branch_text
from granapp.ui.canvas import layout
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.lettering import Face, broken, text_width, widest_of
from granapp.ui.canvas.scene import Items, Scene

LINE = 12.0
_THINNEST_LEVEL = 3.0  # Levels that would be thinner are left for zooming in.
_SMALLEST_SEEN = 4.0
_CRUMBS_HEIGHT, _NARROWEST_CRUMB = 20.0, 110.0
_PADDING = 2.0
_PRINTED_GRAIN = 0.25


class Label(NamedTuple):
    item: int
    lines: list[tuple[str, Face]]
    is_upright: bool  # If not, it is turned to read upwards.

    @property
    def length(self) -> int:
        return sum(len(text.replace(" ", "")) for text, _ in self.lines)


@dataclass(frozen=True, eq=False)
class Icicle(Scene):
    """It fills `frame`. Above that, `crumbs` lead back up from a subtree."""

    low: Floats  # across
    high: Floats
    thickness: float  # of a level
    frame: QRectF
    crumbs: list[tuple[int, QRectF]]
    painted: Memo = field(default_factory=Memo)  # the rectangles of the last painting

    @cached_property
    def edges(self) -> tuple[Floats, Floats]:
        """`low` and `high` on a grid of pixels. A cell that misses each pixel's middle is empty."""
        grain = _PRINTED_GRAIN if self.cards.is_printed else 1.0
        return np.rint(self.low / grain) * grain, np.rint(self.high / grain) * grain

    @cached_property
    def drawn(self) -> Longs:
        """The cells that are not empty, whose number is bounded by the pixels."""
        return np.flatnonzero(self.edges[1] > self.edges[0])

    @cached_property
    def labels(self) -> list[Label]:
        if self.thickness < LINE:
            return []
        roomy = np.flatnonzero(self.high - self.low >= LINE).tolist()
        return list(filter(None, map(self._label, roomy)))

    @property
    def root_above(self) -> int:
        return self.tree.above(self.root)

    def root_below(self, goal: int) -> int:
        """The next split on the way to `goal`, or the largest if `goal` is not below."""
        tree, path = self.tree, self.tree.path(goal)
        splits = [child for child in tree.children(self.root) if not tree.is_leaf[child]]
        if self.root in path[:-1]:
            splits = [child for child in splits if child in path]
        return max(splits, key=lambda child: tree.n_rows[child], default=self.root)

    def cells(self, items: Longs, least: float = 0.0) -> list[QRectF]:
        """Those that can spare it keep a gap from the next. None is narrower than `least`."""
        low, level = self.edges[0][items], self.level[items]
        breadth = self.edges[1][items] - low
        breadth -= np.where(breadth >= 4, 1.0, 0.5 * (breadth >= 1.5) * self.cards.is_printed)
        low, breadth = low - np.maximum(least - breadth, 0) / 2, np.maximum(breadth, least)
        start = np.rint(level * self.thickness)
        length = np.rint((level + 1) * self.thickness) - start - 1
        x, y, width, height = (
            (start, low, length, breadth) if self.sideways else (low, start, breadth, length)
        )
        sides = x, y + self.frame.top(), width, height
        return list(map(QRectF, *(side.tolist() for side in sides)))

    def thinned(self, items: Longs, grain: float) -> Longs:
        """Of the items of a level that start within the same `grain`, the first."""
        is_first = np.ones(len(items), bool)
        is_first[1:] = (np.diff(self.low[items] // grain) != 0) | (np.diff(self.level[items]) != 0)
        return items[is_first]

    def card_rect(self, item: int) -> QRectF:
        return self.cells(np.array([item]), least=1)[0]

    def items_in(self, area: QRectF) -> Longs:
        return np.arange(len(self.nodes))

    def item_at(self, point: QPointF) -> int | None:
        if not self.frame.contains(point):
            return None
        x, y = point.x(), point.y() - self.frame.top()
        across, along = (y, x) if self.sideways else (x, y)
        row = self.drawn[self.level[self.drawn] == along // self.thickness]
        found = row[(self.edges[0][row] <= across) & (across < self.edges[1][row])]
        return int(found[0]) if len(found) else None

    def node_at(self, point: QPointF) -> int | None:
        above = (node for node, box in self.crumbs if box.contains(point))
        return next(above, super().node_at(point))

    def _bounds(self) -> QRectF:
        return QRectF(QPointF(), self.frame.bottomRight())

    def _label(self, item: int) -> Label | None:
        """The most that fits whole: a label is left out rather than cut off."""
        cards, node = self.cards, int(self.nodes[item])
        size = self.card_rect(item).size()
        choices = [[(cards.condition(node), Face.DETAIL)]]
        if node and not cards.is_printed:  # The tooltip has the column.
            choices.append([(branch_text(self.tree, node, short=True), Face.DETAIL)])
        if self.tree.is_leaf[node]:
            prediction = ("→ " + cards.summary.prediction(node), Face.STRONG)
            choices = [[*texts, prediction] for texts in (*choices, [])]
        for texts in choices:
            for is_upright, room in ((True, size), (False, size.transposed())):
                width, n_lines = room.width() - 2 * _PADDING, int(room.height() // LINE)
                if width <= 0 or (not is_upright and width <= room.height()):
                    continue
                lines = _whole_lines(texts, width)
                # In a narrow cell, wrapped text would be a column of single letters.
                most = n_lines if width >= 2 * LINE else min(n_lines, len(texts))
                if lines and len(lines) <= most:
                    figures = [(line, Face.DETAIL) for line in cards.details(node) if line]
                    fitting = [each for each in figures if text_width(*each) <= width]
                    return Label(item, [*lines, *fitting][:n_lines], is_upright)
        return None


def _whole_lines(texts: list[tuple[str, Face]], width: float) -> list[tuple[str, Face]]:
    lines = []
    for text, face in texts:
        parts = broken(text, face, width, np.inf)
        if widest_of(parts, face) > width:
            return []
        lines += [(part, face) for part in parts]
    return lines


def build_icicle(cards: Cards, nodes: Longs, sideways: bool, room: QSizeF) -> Icicle:
    tree, crumbs = cards.tree, []
    frame = QRectF(0, 0, max(room.width(), 1), max(room.height(), 2 * _CRUMBS_HEIGHT))
    if nodes[0] and not cards.is_printed:
        above = tree.path(int(nodes[0]))[:-1]
        above = [0, *above[1:][-max(int(frame.width() // _NARROWEST_CRUMB) - 1, 1) :]]
        width = frame.width() / len(above)
        for place, node in enumerate(above):
            crumbs.append((node, QRectF(place * width, 0, width - 1, _CRUMBS_HEIGHT - 2)))
        frame.setTop(_CRUMBS_HEIGHT)
    size = frame.size().transposed() if sideways else frame.size()
    deepest = tree.depth[nodes[0]] + _most_levels(size.height())
    items = Items.of(cards, nodes[: tree.depth[nodes].searchsorted(deepest)])
    low, rows = layout.stacked(items.parent, items.level_start, tree.n_rows[items.nodes])
    scale, thickness = size.width() / max(rows[0], 1), size.height() / (items.level[-1] + 1)
    icicle = Icicle(
        cards, sideways, *items, low * scale, (low + rows) * scale, thickness, frame, crumbs
    )
    _ = icicle.drawn, icicle.labels, cards.summary.shades
    return icicle


def root_that_shows(cards: Cards, node: int, root: int, sideways: bool, room: QSizeF) -> int:
    """The subtree in which the node's cell can be seen. It is `root`, or the nearest to it."""
    tree, path = cards.tree, cards.tree.path(node)
    if root not in path:
        return node if node in tree.path(root) else root_that_shows(cards, node, 0, sideways, room)
    if room.isEmpty():
        return root
    room = QSizeF(room.width(), room.height() - _CRUMBS_HEIGHT)
    size = room.transposed() if sideways else room
    above = path[max(path.index(root), len(path) - _most_levels(size.height())) : -1] or [root]
    most_rows = tree.n_rows[node] * size.width() / _SMALLEST_SEEN
    return next((each for each in above if tree.n_rows[each] <= most_rows), above[-1])


def _most_levels(length: float) -> int:
    return max(int(length // _THINNEST_LEVEL), 2)
