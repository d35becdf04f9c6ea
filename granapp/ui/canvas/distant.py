"""Paints a zoomed-out tree as coloured blocks, at a cost bounded by the number of pixels."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTransform

from granapp.engine.arrays import Floats, Longs
from granapp.ui.canvas.card_scene import GAP, SWAP_AXES, CardScene
from granapp.ui.canvas.emphasis import Emphasis
from granapp.ui.canvas.inks import Inks

_GRAIN = 3.0  # pixels; of the nodes that share a square of this size, one is drawn
_SMALLEST_BLOCK = 2.0


def paint_distant(
    painter: QPainter,
    scene: CardScene,
    area: QRectF,
    transform: QTransform,
    inks: Inks,
    emphasis: Emphasis,
) -> None:
    """`area` is in the scene's coordinates, and the painter in pixels."""
    items = scene.items_in(area)
    if emphasis.limit is not None:
        items = items[: items.searchsorted(scene.nodes.searchsorted(emphasis.limit))]
    if not len(items):
        return
    painter.save()
    if scene.sideways:
        painter.setTransform(SWAP_AXES, combine=True)
    pixels = _Pixels(scene, transform)
    drawn = pixels.thinned(items)

    painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(drawn) < 1500)
    painter.setPen(QPen(inks.outline, 0))
    painter.drawLines(pixels.edges(drawn))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    summary = scene.cards.summary
    labels = summary.colour_codes(scene.nodes[drawn])
    for code in np.unique(labels).tolist():
        painter.setBrush(inks.of_colour(summary.colours[code]).solid)
        painter.drawRects(pixels.blocks(drawn[labels == code]))

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for flags in filter(None, (emphasis.found, emphasis.marked, emphasis.picked)):
        nodes = scene.nodes[items]
        flagged = items[flags.on[nodes] | (flags.below[nodes] & (scene.hidden_leaves[items] > 0))]
        painter.setPen(QPen(inks.text, 0))
        painter.drawRects(pixels.blocks(pixels.thinned(flagged)))
    if emphasis.lit is not None:
        painter.setPen(QPen(inks.text, 2))
        painter.drawLines(pixels.edges(np.array(scene.items_on_path(emphasis.lit), np.int64)))
    if emphasis.selected is not None and (path := scene.items_on_path(emphasis.selected)):
        painter.setPen(QPen(inks.accent, 2))
        (block,) = pixels.blocks(np.array(path[-1:]))
        painter.drawRoundedRect(block.adjusted(-2, -2, 2, 2), 2, 2)
    painter.restore()


class _Pixels:
    """Where items fall on the screen, across and along."""

    def __init__(self, scene: CardScene, transform: QTransform) -> None:
        self._scene = scene
        axes = [(transform.m11(), transform.dx()), (transform.m22(), transform.dy())]
        (self._scale, self._shift), (scale, shift) = axes[::-1] if scene.sideways else axes
        self._starts = scene.card_start * scale + shift
        self._length = max(
            scene.cards.height * scale * (1.6 if scene.sideways else 1), _SMALLEST_BLOCK
        )

    def thinned(self, items: Longs) -> Longs:
        """Keep one item per grid square. Items are sorted, so those in one square are adjacent."""
        is_first = np.ones(len(items), bool)
        columns = np.floor(self._scene.across[items] * (self._scale / _GRAIN))
        rows = np.floor((self._starts - self._starts[0]) / _GRAIN)[self._scene.level[items]]
        is_first[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
        return items[is_first]

    def edges(self, items: Longs) -> list[QLineF]:
        items = items[items > 0]
        parents, level = self._scene.parent[items], self._scene.level[items]
        ends = self._starts[level - 1] + self._length, self._across(items), self._starts[level]
        return list(map(QLineF, self._across(parents).tolist(), *(end.tolist() for end in ends)))

    def blocks(self, items: Longs) -> list[QRectF]:
        breadth = np.maximum((self._scene.breadth[items] - GAP) * self._scale, _SMALLEST_BLOCK)
        lefts = (self._across(items) - breadth / 2).tolist()
        tops = self._starts[self._scene.level[items]].tolist()
        return list(map(QRectF, lefts, tops, breadth.tolist(), [self._length] * len(items)))

    def _across(self, items: Longs) -> Floats:
        return self._scene.across[items] * self._scale + self._shift
