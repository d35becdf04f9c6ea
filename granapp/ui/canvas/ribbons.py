"""An edge: a ribbon as wide as its rows, in the colours of their classes or of their mean.

Shapes here are in (across, along) coordinates.
"""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainterPath

from granapp.ui.canvas.card_scene import LABEL_GAP, WIDEST_EDGE, CardScene

THINNEST = 1.6  # so that a branch of one row is still seen
OTHER_CLASSES = -1
_THINNEST_STRIPE = 0.85
_MOST_STRIPES = 5
_CLEAR_MAJORITY = 2 / 3


@dataclass(frozen=True, slots=True)
class Ribbon:
    source: float  # across: its middle where it leaves the parent
    target: float
    start: float  # along
    bend_start: float
    bend_end: float
    end: float
    width: float

    def shape(self, low: float, high: float) -> QPainterPath:
        """The band between two offsets from the middle."""
        travel, fall = self.target - self.source, self.bend_end - self.bend_start
        # A curve that is only moved sideways grows thin where it is steep. Moving its control
        # points along as well keeps the offset at right angles to it halfway through the bend.
        lean = -math.tan(math.atan2(2 * travel, fall) / 2) / 0.75
        middle = self.bend_start + fall / 2
        path = QPainterPath()
        source, target, turn = self.source + low, self.target + low, middle + lean * low
        path.moveTo(source, self.start)
        path.lineTo(source, self.bend_start)
        path.cubicTo(source, turn, target, turn, target, self.bend_end)
        path.lineTo(target, self.end)
        source, target, turn = self.source + high, self.target + high, middle + lean * high
        path.lineTo(target, self.end)
        path.lineTo(target, self.bend_end)
        path.cubicTo(target, turn, source, turn, source, self.bend_start)
        path.lineTo(source, self.start)
        path.closeSubpath()
        return path


def ribbon_into(scene: CardScene, item: int, is_labelled: bool) -> Ribbon:
    """Return the edge into an item. It ends at the label, or at the card if no label is drawn."""
    rows = scene.tree.n_rows
    node, parent_item, level = int(scene.nodes[item]), int(scene.parent[item]), scene.level[item]
    parent = int(scene.nodes[parent_item])
    # Siblings leave their parent side by side, so that together they are as wide as its own edge.
    before = int(rows[scene.tree.child_start[parent] : node].sum())
    per_row = WIDEST_EDGE / int(rows[scene.root])
    offset = (before + (int(rows[node]) - int(rows[parent])) / 2) * per_row
    end = float(scene.card_start[level])
    if is_labelled:
        card = scene.cards[node]
        end -= LABEL_GAP + (card.label_width if scene.sideways else card.label_height)
    return Ribbon(
        source=float(scene.across[parent_item]) + offset,
        target=float(scene.across[item]),
        start=float(scene.card_start[level - 1]) + 10,  # under the parent's card
        bend_start=float(scene.card_end[level - 1]),
        bend_end=float(scene.label_start[level]),
        end=end,
        width=max(int(rows[node]) * per_row, THINNEST),
    )


def stripes(scene: CardScene, item: int, is_labelled: bool) -> list[tuple[int, QPainterPath]]:
    """(colour, shape) in painting order. Each covers the rest of the ribbon, so no seam shows."""
    key = (item, is_labelled)
    if key not in scene.stripes:
        ribbon = ribbon_into(scene, item, is_labelled)
        counts = scene.cards.summary.mixture(int(scene.nodes[item]))
        widths = (counts * (ribbon.width / counts.sum())).tolist()
        largest = np.argsort(-counts, kind="stable")[:_MOST_STRIPES].tolist()
        shown = sorted(code for code in largest if widths[code] >= _THINNEST_STRIPE)
        # An edge too thin for stripes takes a class's colour only if that class has a clear
        # majority.
        if ribbon.width < 2 * _THINNEST_STRIPE + 1:
            shown = largest[:1] if widths[largest[0]] >= _CLEAR_MAJORITY * ribbon.width else []
        low, high = -ribbon.width / 2, ribbon.width / 2
        shapes = []
        for code in shown:
            shapes.append((code, ribbon.shape(low, high)))
            low += widths[code]
        if high - low >= _THINNEST_STRIPE:
            shapes.append((OTHER_CLASSES, ribbon.shape(low, high)))
        scene.stripes[key] = shapes
    return scene.stripes[key]
