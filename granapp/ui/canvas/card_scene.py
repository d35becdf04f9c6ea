"""The geometry of a tree of cards."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from granapp.engine.arrays import Floats, Longs
from granapp.engine.caching import cached_property
from granapp.ui.canvas.cards import TAB_HEIGHT
from granapp.ui.canvas.scene import Scene

GAP = 7.0  # between neighbours
LABEL_GAP = 1.0  # between a label and its card
WIDEST_EDGE = 28.0  # for all the rows of the scene's root
SWAP_AXES = QTransform(0, 1, 1, 0, 0, 0)  # for a tree that lies sideways
_TAB_OVERLAP = 2.0
_MARGIN = 8.0  # for outlines and badges


@dataclass(frozen=True, eq=False)
class CardScene(Scene):
    """The root's card starts at 0 along and is centred at 0 across."""

    across: Floats  # each item's middle
    breadth: Floats  # its room across, which no other item of its level enters
    # For each level, the positions along the depth axis of label start, card start and card end.
    label_start: Floats
    card_start: Floats
    card_end: Floats
    # The shapes of the edges that have been drawn.
    stripes: dict[tuple[int, bool], list[tuple[int, QPainterPath]]] = field(default_factory=dict)
    frame: QRectF | None = None  # the bounds, if other scenes share them

    def _bounds(self) -> QRectF:
        if self.frame is not None:
            return self.frame
        low, high = float(self._reach[0].min()), float(self._reach[1].max())
        box = QRectF(low, 0, high - low, float(self.card_end[-1]))
        if self.sideways:
            box = QRectF(0, low, box.height(), box.width())
        elif self.hidden_leaves[self.level == self.level[-1]].any():
            box.adjust(0, 0, 0, TAB_HEIGHT)
        return box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)

    @cached_property
    def _reach(self) -> tuple[Floats, Floats]:
        """How far each item and the edge into it extend across."""
        source = self.across[np.maximum(self.parent, 0)]
        half = self.breadth / 2
        return np.minimum(self.across - half, source), np.maximum(self.across + half, source)

    def is_like(self, other: Scene | None) -> bool:
        """Whether both draw the same cards in the same places."""
        if not isinstance(other, CardScene):
            return False
        if (other.cards, other.sideways, other.bounds) != (self.cards, self.sideways, self.bounds):
            return False
        names = ("nodes", "across", "card_start")
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)

    def items_in(self, area: QRectF) -> Longs:
        """The items whose card, label or edge may reach into `area`."""
        low, high, near, far = self._spans(area)
        levels = [self.card_end.searchsorted(near), self.card_start.searchsorted(far) + 1]
        start, stop = self.level.searchsorted(levels)
        lowest, highest = (reach[start:stop] for reach in self._reach)
        return np.flatnonzero((highest >= low) & (lowest <= high)) + start

    def with_card_in(self, items: Longs, area: QRectF) -> Longs:
        """Filter `items` to those whose card or label, not only their edge, is in `area`."""
        low, high, _, _ = self._spans(area)
        across, half = self.across[items], self.breadth[items] / 2
        return items[(across + half >= low) & (across - half <= high)]

    def item_at(self, point: QPointF) -> int | None:
        spot = QRectF(point, point)
        for item in self.with_card_in(self.items_in(spot), spot).tolist():
            parts = [self.card_rect(item)]
            if item:
                parts.append(self.label_rect(item))
            if not self.tree.is_leaf[self.nodes[item]]:
                parts.append(self.tab_rect(item))
            if any(part.contains(point) for part in parts):
                return item
        return None

    def item_near(self, point: QPointF, reach: QPointF) -> int | None:
        """The item closest to `point` in the closest level, if it is within `reach` of it."""
        area = QRectF(point - reach, point + reach)
        low, high, near, far = self._spans(area)
        level = np.abs((self.card_start + self.card_end) - (near + far)).argmin()
        start, stop = self.level.searchsorted([level, level + 1])
        item = int(start + np.abs(self.across[start:stop] - (low + high) / 2).argmin())
        return item if area.intersects(self.card_rect(item)) else None

    def nearest_item(self, point: QPointF) -> int:
        across, along = (point.y(), point.x()) if self.sideways else (point.x(), point.y())
        along_gaps = np.abs((self.card_start + self.card_end) / 2 - along)
        return int((np.abs(self.across - across) + along_gaps[self.level]).argmin())

    def card_rect(self, item: int) -> QRectF:
        width, height = self.cards[int(self.nodes[item])].width, self.cards.height
        across, along = float(self.across[item]), float(self.card_start[self.level[item]])
        if self.sideways:
            return QRectF(along, across - height / 2, width, height)
        return QRectF(across - width / 2, along, width, height)

    def label_rect(self, item: int) -> QRectF:
        card = self.cards[int(self.nodes[item])]
        width, height = card.label_width, card.label_height
        across, end = float(self.across[item]), float(self.card_start[self.level[item]]) - LABEL_GAP
        if self.sideways:
            return QRectF(end - width, across - height / 2, width, height)
        return QRectF(across - width / 2, end - height, width, height)

    def tab_rect(self, item: int) -> QRectF:
        """Where a click folds or unfolds the item."""
        card, hidden = self.card_rect(item), int(self.hidden_leaves[item])
        width = self.cards.tab_width(hidden) if hidden else TAB_HEIGHT
        if self.sideways:
            left, top = card.right() - _TAB_OVERLAP, card.center().y() - TAB_HEIGHT / 2
        else:
            left, top = card.center().x() - width / 2, card.bottom() - _TAB_OVERLAP
        return QRectF(left, top, width, TAB_HEIGHT)

    def _spans(self, area: QRectF) -> tuple[float, ...]:
        """The range of `area` across and then along, widened by what may stick out of a card."""
        area = area.adjusted(-TAB_HEIGHT, -TAB_HEIGHT, TAB_HEIGHT, TAB_HEIGHT)
        xs, ys = (area.left(), area.right()), (area.top(), area.bottom())
        return ys + xs if self.sideways else xs + ys
