"""Draws a tree of cards."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPen

from granapp.engine.arrays import Longs
from granapp.ui.canvas import ribbons
from granapp.ui.canvas.badges import Badge, paint_badge
from granapp.ui.canvas.card_scene import SWAP_AXES, CardScene
from granapp.ui.canvas.cards import DETAIL_LINE, LABEL_LINE, LABEL_PADDING, TITLE_LINE
from granapp.ui.canvas.drawing import CORNER, Drawing, is_on
from granapp.ui.canvas.lettering import Face, text_width
from granapp.ui.canvas.scales import SMALLEST_WITH_DETAILS, SMALLEST_WITH_TITLES

_MOST_PASSING = 40
_CHART_INSET, _CHART_GAP = 5.0, 3.0
_TITLE_BASELINE = 14.0
_TITLE_PADDING = 4.5  # of the band that a title stands on
_DETAIL_BASELINE = 5.5  # from the card's bottom
_BADGE_DROP = QPointF(0, 4.5)  # clear of the label above


class CardDrawing(Drawing[CardScene]):
    @property
    def has_details(self) -> bool:
        return self.scale >= SMALLEST_WITH_DETAILS

    def paint(self, area: QRectF) -> None:
        scene = self.scene
        items = self.stepped(scene.items_in(area))
        cards = scene.with_card_in(items, area)
        edges = np.union1d(cards, _visible_passing_edges(scene, np.setdiff1d(items, cards), area))
        for batch in self.batches(edges[edges > 0]):
            self._edges(batch)
        for batch in self.batches(cards):
            self._cards(batch)

    def _edges(self, wanted: Longs) -> None:
        painter, items = self.painter, wanted.tolist()
        painter.save()
        if self.scene.sideways:
            painter.setTransform(SWAP_AXES, combine=True)
        painter.setOpacity(0.5 if self.lit else 1)
        for item in items:
            if item not in self.lit:
                self._edge(item)
        painter.setOpacity(1)
        for item in self.lit.intersection(items):
            ribbon = ribbons.ribbon_into(self.scene, item, self.has_details)
            reach = ribbon.width / 2 + 1.8
            painter.fillPath(ribbon.shape(-reach, reach), self.inks.text)
            self._edge(item)
        painter.restore()

    def _edge(self, item: int) -> None:
        inks, colours, strength = self.inks, self.summary.colours, self.strength(item)
        for code, shape in ribbons.stripes(self.scene, item, self.has_details):
            is_class = code != ribbons.OTHER_CLASSES
            ink = inks.of_colour(colours[code]).ribbon if is_class else inks.other_classes
            self.painter.fillPath(shape, inks.faded(ink, strength) if strength < 1 else ink)

    def _cards(self, items: Longs) -> None:
        scene = self.scene
        for item, node in zip(items.tolist(), scene.nodes[items].tolist(), strict=True):
            box, strength = scene.card_rect(item), self.strength(item)
            ink = self.text_ink(strength)
            if item and self.has_details:
                self._label(item, node, ink)
            self._card(item, node, box)
            self._words(node, box, ink)
            self._chart(node, box)
            self.veil(box.adjusted(-1, -1, 3.5, 3.5), strength)
            self._tab(item, node, ink)
            self._badges(item, node, box)
        self.flush_text()

    def _label(self, item: int, node: int, ink: QColor) -> None:
        box = self.scene.label_rect(item)
        is_lit = item in self.lit
        if is_lit:
            self.box(box, self.inks.text, corner=3)
        colour = self.inks.ground if is_lit else ink
        for number, line in enumerate(self.scene.cards[node].label):
            baseline = box.top() + 11.3 + number * LABEL_LINE
            middle = box.center().x()
            if self.scene.sideways:  # lines end together, beside their card
                middle = box.right() - (LABEL_PADDING + text_width(line, Face.LABEL)) / 2
            self.centre(line, Face.LABEL, middle, baseline, colour)

    def _card(self, item: int, node: int, box: QRectF) -> None:
        inks, emphasis = self.inks, self.emphasis
        fill, outline, weight = inks.card, inks.outline, 1.0
        if self.tree.is_leaf[node]:
            own = inks.of_colour(self.summary.colour(node))
            fill, outline = own.tint, own.solid
        if self.shading:
            fill = inks.shaded(self.shading.colour, self.summary.shade(node))
        if is_on(emphasis.picked, node):
            ring = box.adjusted(-2.6, -2.6, 2.6, 2.6)
            self.box(ring, inks.ground, QPen(inks.text, 1.8), corner=CORNER + 2.6)
        if self.scene.hidden_leaves[item]:
            self.box(box.translated(2.5, 2.5), inks.tab, QPen(inks.outline, 1))
        if is_on(emphasis.found, node):
            self.box(box.adjusted(-3.5, -3.5, 3.5, 3.5), inks.highlight, corner=CORNER + 3)
        if item == self.selected:
            outline, weight = inks.accent, max(2.2, 1.6 / self.scale)
            if not self.tree.is_leaf[node] and not self.shading:
                fill = inks.accent_soft
        elif is_on(emphasis.marked, node):
            outline, weight = inks.highlight, 2.0
        elif item in self.lit:
            outline, weight = inks.text, 1.8
        elif node == emphasis.hovered:
            outline, weight = inks.accent, 1.4
        if self.tree.is_leaf[node]:
            # The prediction stands on its colour, so that it is not read as a column or a branch.
            head = QRectF(box.left(), box.top(), box.width(), self._title_height)
            self.box(box, fill)
            self.box(head, own.solid)
            self.painter.fillRect(head.adjusted(0, CORNER, 0, 0), own.solid)
        self.box(box, None if self.tree.is_leaf[node] else fill, QPen(outline, weight))

    @property
    def _title_height(self) -> float:
        return self.scene.cards.title_lines * TITLE_LINE + _TITLE_PADDING

    def _words(self, node: int, box: QRectF, ink: QColor) -> None:
        cards, inks, middle = self.scene.cards, self.inks, box.center().x()
        if self.scale >= SMALLEST_WITH_TITLES:
            titles, colour = ("?",) if self.is_pending(node) else cards[node].titles, ink
            if self.tree.is_leaf[node] and ink is inks.text:
                colour = inks.of_colour(self.summary.colour(node)).on_solid
            first = box.top() + _TITLE_BASELINE + (cards.title_lines - len(titles)) * TITLE_LINE / 2
            for number, line in enumerate(titles):
                self.centre(line, Face.TITLE, middle, first + number * TITLE_LINE, colour)
        if self.has_details:
            baseline = box.bottom() - _DETAIL_BASELINE
            ink = ink if self.shading or ink is not inks.text else inks.muted
            for place, line in enumerate(reversed(cards[node].details)):
                if place or not self.tag(node, middle, baseline):
                    self.centre(line, Face.DETAIL, middle, baseline, ink)
                baseline -= DETAIL_LINE

    def _chart(self, node: int, box: QRectF) -> None:
        cards = self.scene.cards
        foot = _DETAIL_BASELINE + self.has_details * cards.detail_lines * DETAIL_LINE
        chart = box.adjusted(_CHART_INSET, self._title_height + _CHART_GAP, -_CHART_INSET, -foot)
        bars = self.summary.bars(node) if self.is_pending(node) else cards.bars(node)
        self.inks.draw_bars(self.painter, chart, bars)

    def _tab(self, item: int, node: int, ink: QColor) -> None:
        if self.scene.hidden_leaves[item]:
            self.tab(item, self.scene.tab_rect(item), ink, self.has_details)
        elif node == self.emphasis.hovered and not self.tree.is_leaf[node]:
            box = self.scene.tab_rect(item)
            self.box(box, self.inks.accent, corner=box.height() / 2)
            self.painter.setPen(QPen(self.inks.on_accent, 1.6))
            self.painter.drawLine(QLineF(-3.5, 0, 3.5, 0).translated(box.center()))

    def _badges(self, item: int, node: int, box: QRectF) -> None:
        if self.scene.hides_edit[item]:
            tab = self.scene.tab_rect(item)
            beside = QPointF(tab.right() + 2, tab.center().y())
            paint_badge(self.painter, Badge.EDITED, beside, self.inks)
        if self.tree.edited[node]:
            paint_badge(self.painter, Badge.EDITED, box.topRight() + _BADGE_DROP, self.inks)
        if is_on(self.emphasis.marked, node):
            paint_badge(self.painter, Badge.DIFFERS, box.topLeft() + _BADGE_DROP, self.inks)


def _visible_passing_edges(scene: CardScene, passing: Longs, area: QRectF) -> Longs:
    """Of the edges that only pass through `area`, the widest and those that end nearest to it.

    A split with thousands of branches sends the others along the same line, out of view.
    """
    if len(passing) <= 2 * _MOST_PASSING:
        return passing
    middle = area.center().y() if scene.sideways else area.center().x()
    nearest = np.argsort(np.abs(scene.across[passing] - middle))[:_MOST_PASSING]
    widest = np.argsort(-scene.tree.n_rows[scene.nodes[passing]])[: _MOST_PASSING // 4]
    # The outermost edges of each level are kept, to show the extent of the rest.
    turns = np.flatnonzero(np.diff(scene.level[passing]))[:_MOST_PASSING]
    return passing[np.concatenate((nearest, widest, turns, turns + 1, [0, -1]))]
