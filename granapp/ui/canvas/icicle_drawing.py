"""Draws an icicle, at a cost that is bounded by the number of pixels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from granapp.engine.arrays import Longs
from granapp.text.wording import condition_text
from granapp.ui.canvas.badges import RADIUS, Badge, paint_badge
from granapp.ui.canvas.drawing import Drawing
from granapp.ui.canvas.emphasis import Flags
from granapp.ui.canvas.icicle import LINE, Icicle, Label
from granapp.ui.canvas.inks import FADED, ink_on
from granapp.ui.canvas.lettering import Face, fitted, text_width

_BASELINE = 9.6
_N_RATES = 20
_MOST_BADGES = 60


class IcicleDrawing(Drawing[Icicle]):
    def paint(self, area: QRectF) -> None:
        scene, emphasis, inks = self.scene, self.emphasis, self.inks
        self._cells()
        self._crumbs()
        self._labels()
        self._ring(self._flagged("picked", emphasis.picked), QPen(inks.text, 1.6))
        found = self._flagged("found", emphasis.found)
        self._ring(found, QPen(inks.text, 3.6), QPen(inks.highlight, 2))
        marked = self._flagged("marked", emphasis.marked)
        self._ring(marked, QPen(inks.text, 1.4))
        self._ring(self._cells_of(sorted(self.lit)), QPen(inks.text, 2.2))
        hovered = None if emphasis.hovered is None else scene.item_of(emphasis.hovered)
        if hovered is not None:
            self._ring(self._cells_of([hovered]), QPen(inks.accent, 1.4))
        if self.selected is not None:
            self._ring(
                self._cells_of([self.selected]), QPen(inks.ground, 5), QPen(inks.accent, 2.6)
            )
        self._badges(Badge.DIFFERS, marked)
        edited = self.stepped(np.flatnonzero(self.tree.edited[scene.nodes]))
        self._badges(Badge.EDITED, self._cells_of(edited))

    def _shades(self, items: Longs) -> Longs:
        """A number for each cell's colour, which `_colour` turns into it."""
        nodes, emphasis = self.scene.nodes[items], self.emphasis
        if self.shading:
            codes = np.rint(self.summary.shades[nodes] * _N_RATES).astype(np.int64)
        else:
            codes = self.summary.colour_codes(nodes).astype(np.int64)
        is_faded = False if emphasis.picked is None else ~emphasis.picked.reach(nodes)
        return (codes * 2 + self.tree.is_leaf[nodes]) * 2 + is_faded

    def _colour(self, shade: int) -> tuple[QColor, str | None]:
        """A cell's ink, and its colour in the summary if it has that at full strength."""
        rest, is_faded = divmod(shade, 2)
        (code, is_leaf), inks, strength = divmod(rest, 2), self.inks, FADED if is_faded else 1
        if self.shading:
            return inks.faded(inks.rated(self.shading, code / _N_RATES), strength), None
        colour = self.summary.colours[code]
        if not (is_leaf or self.summary.scale):
            return inks.faded(inks.pale(colour), strength), None
        return inks.faded(inks.of_colour(colour).solid, strength), None if is_faded else colour

    def _cells(self) -> None:
        scene, emphasis, painter = self.scene, self.emphasis, self.painter
        key = emphasis.picked, emphasis.limit
        if (fills := scene.painted.get("fills", key)) is None:
            items = self.stepped(scene.drawn)
            shades = self._shades(items)
            fills = {
                shade: scene.cells(items[shades == shade]) for shade in np.unique(shades).tolist()
            }
            scene.painted.put("fills", fills, key)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, scene.cards.is_printed)
        for shade, cells in fills.items():
            ink, colour = self._colour(shade)
            for some in self.batches(cells):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawRects(some)
                if colour:
                    self.inks.hatch(painter, some, colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # A dark edge says that levels are left out beyond it.
        folded = self.stepped(scene.drawn[scene.hidden_leaves[scene.drawn] > 0])
        for cell in scene.cells(folded):
            start = cell.topRight() if scene.sideways else cell.bottomLeft()
            edge = QRectF(
                start - QPointF(2 * scene.sideways, 2 * (not scene.sideways)), cell.bottomRight()
            )
            painter.fillRect(edge, self.inks.text)

    def _crumbs(self) -> None:
        for node, box in self.scene.crumbs:
            is_hovered = node == self.emphasis.hovered
            self.box(box, self.inks.accent_soft if is_hovered else self.inks.tab, corner=3)
            text = "↑ " + condition_text(self.tree, node, short=True)
            text = fitted(text, Face.DETAIL, box.width() - 6)
            self.centre(text, Face.DETAIL, box.center().x(), box.center().y() + 3.6, self.inks.text)
        self.flush_text()

    def _labels(self) -> None:
        limit, scene, painter = self.emphasis.limit, self.scene, self.painter
        for is_upright in (True, False):
            labels = [
                label
                for label in scene.labels
                if label.is_upright == is_upright
                and (limit is None or scene.nodes[label.item] < limit)
            ]
            items = np.array([label.item for label in labels], np.int64)
            painter.save()
            if not is_upright:
                painter.rotate(-90)
            shades = self._shades(items).tolist()
            for label, cell, shade in zip(labels, scene.cells(items), shades, strict=True):
                x, y = cell.center().x(), cell.center().y()
                self._label(label, QPointF(x, y) if is_upright else QPointF(-y, x), shade)
            self.flush_text()
            painter.restore()

    def _label(self, label: Label, middle: QPointF, shade: int) -> None:
        (fill, colour), node = self._colour(shade), int(self.scene.nodes[label.item])
        top = middle.y() - len(label.lines) * LINE / 2
        for number, (text, face) in enumerate(label.lines):
            baseline = top + _BASELINE + number * LINE
            if number and number == len(label.lines) - 1 and self.tag(node, middle.x(), baseline):
                continue
            if colour and self.inks.is_hatched(colour):
                width = text_width(text, face) + 2
                clear = QRectF(middle.x() - width / 2, baseline - _BASELINE, width, LINE)
                self.painter.fillRect(clear, fill)
            self.centre(text, face, middle.x(), baseline, ink_on(fill))

    def _cells_of(self, items: Longs | list[int]) -> list[QRectF]:
        return self.scene.cells(np.asarray(items, np.int64), least=2)

    def _flagged(self, name: str, flags: Flags | None) -> list[QRectF]:
        scene, key = self.scene, (flags, self.emphasis.limit)
        if flags is None:
            return []
        if (cells := scene.painted.get(name, key)) is None:
            is_below = flags.below[scene.nodes] & (scene.hidden_leaves > 0)
            items = self.stepped(np.flatnonzero(flags.on[scene.nodes] | is_below))
            cells = scene.painted.put(name, self._cells_of(scene.thinned(items, 4)), key)
        return cells

    def _ring(self, cells: list[QRectF], *pens: QPen) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(cells) < 500)
        for pen in pens if cells else ():
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            self.painter.setPen(pen)
            self.painter.drawRects(cells)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _badges(self, badge: Badge, cells: list[QRectF]) -> None:
        """On the edge where the branches start, in the cells that have room."""
        scene = self.scene
        breadth = QRectF.height if scene.sideways else QRectF.width
        roomy = [cell for cell in cells if breadth(cell) >= 1.5 * RADIUS]
        for cell in roomy[:_MOST_BADGES]:
            shift = RADIUS * (badge is Badge.EDITED) * 1.5
            if scene.sideways:
                middle = QPointF(cell.right() - 2, cell.center().y() + shift)
            else:
                middle = QPointF(cell.center().x() + shift, cell.bottom() + 1)
            paint_badge(self.painter, badge, middle, self.inks)
