"""Draws a compact outline."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen, QPolygonF

from granapp.ui.canvas.badges import Badge, paint_badge
from granapp.ui.canvas.drawing import Drawing, is_on
from granapp.ui.canvas.lettering import Face, text_width
from granapp.ui.canvas.outline import (
    BAR_WIDTH,
    GAP,
    LINE,
    MARGIN,
    Outline,
    figure_lines,
)
from granapp.ui.canvas.wrapping import FROM_FORK

_BASELINE = 9.6
_CLEARANCE = 2.5  # between a line and the text at its end
_SHORTEST_BAR = 1.5


class OutlineDrawing(Drawing[Outline]):
    def paint(self, area: QRectF) -> None:
        scene, inks = self.scene, self.inks
        items = self.stepped(scene.items_in(area))
        for item in items.tolist():
            self._backdrop(item)
        for batch in self.batches(items):
            lines = [line for item in batch.tolist() for line in self._branch(item)]
            for item in batch[~scene.is_end[batch]].tolist():
                lines += self._fork(item, area)
            self._stroke(lines, inks.dimmed, 0.8)
        if self.lit:
            self._stroke(self._path(sorted(self.lit), area), inks.text, 2.2)
        for batch in self.batches(items):
            for item in batch.tolist():
                self._item(item, int(scene.nodes[item]))
            self.flush_text()

    def _stroke(self, lines: list[QLineF], ink: QColor, weight: float) -> None:
        self.painter.setPen(QPen(ink, weight, Qt.PenStyle.SolidLine, Qt.PenCapStyle.SquareCap))
        self.painter.drawLines(lines)

    def _middle(self, item: int) -> float:
        return float(self.scene.top[item]) + LINE / 2

    def _text_end(self, item: int) -> float:
        lines = self.scene.condition(item)
        width = text_width(lines[0], Face.DETAIL) + _CLEARANCE if lines else 0
        return float(self.scene.left[item]) + width

    def _branch(self, item: int) -> list[QLineF]:
        """From the parent's fork to the condition, and on to the item's own fork."""
        scene, y = self.scene, self._middle(item)
        left = float(scene.left[item])
        lines = [QLineF(left - FROM_FORK, y, left - _CLEARANCE, y)] if item else []
        if not scene.is_end[item]:
            lines.append(QLineF(self._text_end(item), y, scene.right[item], y))
        return lines

    def _fork(self, item: int, area: QRectF) -> list[QLineF]:
        """It runs off the top or the bottom, with an arrow, if a page has only some branches."""
        scene, children = self.scene, self.tree.children(int(self.scene.nodes[item]))
        first, stop = scene.parent.searchsorted([item, item + 1]).tolist()
        if self.is_pending(int(scene.nodes[item])):
            return []
        x, top, bottom = float(scene.right[item]), self._middle(item), self._middle(stop - 1)
        if scene.nodes[first] != children[0] and not scene.top[item]:
            top = 1 - MARGIN
            self._arrow(x, top, 1)
        is_last = scene.top[item] + scene.height[item] >= scene.height[0]
        if scene.nodes[stop - 1] != children[-1] and is_last:
            bottom = float(scene.height[0]) + MARGIN - 1
            self._arrow(x, bottom, -1)
        top, bottom = max(top, area.top()), min(bottom, area.bottom())
        return [QLineF(x, top, x, bottom)] if top < bottom else []

    def _arrow(self, x: float, tip: float, back: int) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(self.inks.text)
        corners = ((0, -back), (-2.8, 4 * back), (2.8, 4 * back))
        self.painter.drawPolygon(QPolygonF([QPointF(x + dx, tip + dy) for dx, dy in corners]))

    def _path(self, items: list[int], area: QRectF) -> list[QLineF]:
        lines = [line for item in items for line in self._branch(item)]
        for item in items[1:]:
            parent = int(self.scene.parent[item])
            x = float(self.scene.right[parent])
            ends = np.clip([self._middle(parent), self._middle(item)], area.top(), area.bottom())
            lines.append(QLineF(x, ends[0], x, ends[1]))
        return lines

    def _backdrop(self, item: int) -> None:
        inks, emphasis, node = self.inks, self.emphasis, int(self.scene.nodes[item])
        fill, outline = None, None
        if is_on(emphasis.found, node):
            fill, outline = inks.faded(inks.highlight, 0.28), QPen(inks.highlight, 1)
        elif emphasis.query and emphasis.query in self.scene.cards.condition(node).casefold():
            # A split is found by its column, which is written on its branches.
            fill = inks.faded(inks.highlight, 0.16)
        if item == self.selected:
            fill, outline = fill or inks.accent_soft, QPen(inks.accent, 1.6)
        elif is_on(emphasis.picked, node) or (item in self.lit and node == emphasis.lit):
            outline = QPen(inks.text, 1.2)
        elif is_on(emphasis.marked, node):
            outline = QPen(inks.highlight, 1.2)
        elif node == emphasis.hovered:
            outline = QPen(inks.accent, 1)
        if fill is not None or outline is not None:
            self.box(self.scene.card_rect(item), fill, outline, corner=3)

    def _item(self, item: int, node: int) -> None:
        scene, strength = self.scene, self.strength(item)
        ink, top, lines = self.text_ink(strength), float(scene.top[item]), scene.condition(item)
        left, right = float(scene.left[item]), float(scene.right[item])
        for number, line in enumerate(lines):
            self.write(line, Face.DETAIL, left, top + _BASELINE + number * LINE, ink)
        if scene.is_end[item]:
            self._end(item, node, strength)
            right = scene.pill_rect(item).left() - GAP
        else:
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(self.inks.dimmed)
            self.painter.drawEllipse(QPointF(right, self._middle(item)), 1.7, 1.7)
            has_room = scene.height[item] > len(lines) * LINE
            self.tag(node, right - 19, top + _BASELINE + (len(lines) - 1 + has_room) * LINE)
        badges = [Badge.DIFFERS] if is_on(self.emphasis.marked, node) else []
        if self.tree.edited[node] or scene.hides_edit[item]:
            badges.append(Badge.EDITED)
        for place, badge in enumerate(badges):
            middle = QPointF(right, self._middle(item) + place * 0.7 * LINE)
            paint_badge(self.painter, badge, middle, self.inks)

    def _end(self, item: int, node: int, strength: float) -> None:
        scene, inks, painter = self.scene, self.inks, self.painter
        pill, y, ink = scene.pill_rect(item), self._middle(item), self.text_ink(strength)
        if (start := self._text_end(item)) < pill.left() - _CLEARANCE:
            painter.setPen(QPen(inks.tab, 0.8))
            painter.drawLine(QLineF(start, y, pill.left() - _CLEARANCE, y))
        if scene.hidden_leaves[item]:
            self.tab(item, pill, ink)
        else:
            own = inks.of_colour(self.summary.colour(node))
            self.box(pill, own.solid, corner=2.5)
            for number, line in enumerate(scene.prediction(item)):
                baseline = y - LINE / 2 + _BASELINE + number * LINE
                colour = own.on_solid if strength == 1 else ink
                self.centre(line, Face.STRONG, pill.center().x(), baseline, colour)
        share = min(self.tree.n_rows[node] / scene.columns.most_rows, 1)
        bar = QRectF(pill.right() + GAP, y - 3.5, max(BAR_WIDTH * share, _SHORTEST_BAR), 7)
        if self.summary.scale:
            inks.fill(painter, bar, self.summary.colour(node))
        else:
            inks.draw_bars(painter, bar, self.summary.bars(node))
        lines = figure_lines(scene.cards, node, scene.columns.is_narrow)
        left, width = bar.left() + BAR_WIDTH + GAP, scene.columns.figures_width
        figures = QRectF(left, y - LINE / 2, width, len(lines) * LINE)
        if self.shading:
            painter.fillRect(figures, inks.shaded(self.shading.colour, self.summary.shade(node)))
        self.veil(pill | figures if self.shading else pill | bar, strength)
        for number, line in enumerate(lines):
            baseline = figures.top() + _BASELINE + number * LINE
            self.write(line, Face.DETAIL, left + 1.5, baseline, ink)
