"""What the drawings of the three forms share: emphasis, boxes, tabs and batched text."""

from collections.abc import Iterator
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from granapp.engine.arrays import Longs
from granapp.engine.runtime.job import Job
from granapp.ui.canvas.cards import tab_text
from granapp.ui.canvas.emphasis import Emphasis, Flags
from granapp.ui.canvas.inks import DIMMED, FADED, Inks
from granapp.ui.canvas.lettering import Face, font, text_width
from granapp.ui.canvas.scene import Scene

CORNER = 5.0
_BATCH = 200  # The number of items painted between cancellation checks.

Geometry = TypeVar("Geometry", bound=Scene)
Many = TypeVar("Many", Longs, list[QRectF])


class Drawing(Generic[Geometry]):
    def __init__(
        self,
        painter: QPainter,
        scene: Geometry,
        inks: Inks,
        emphasis: Emphasis,
        scale: float,
        job: Job | None,
    ) -> None:
        self.painter, self.scene, self.tree, self.job = painter, scene, scene.tree, job
        self.inks, self.emphasis, self.scale = inks, emphasis, scale
        self.summary = scene.cards.summary
        self.shading = self.summary.shading()
        self.lit = set() if emphasis.lit is None else set(scene.items_on_path(emphasis.lit))
        path = [] if emphasis.selected is None else scene.items_on_path(emphasis.selected)
        self.selected = path[-1] if path else None
        # Written last and together, since changing the font costs more than writing a word.
        self._texts: dict[Face, list[tuple[QPointF, str, QColor]]] = {face: [] for face in Face}

    def stepped(self, items: Longs) -> Longs:
        """Without the nodes that stepping through has not reached."""
        limit = self.emphasis.limit
        return items if limit is None else items[self.scene.nodes[items] < limit]

    def is_pending(self, node: int) -> bool:
        """While stepping, a node's split is hidden until its branches are drawn."""
        limit = self.emphasis.limit
        return limit is not None and any(below >= limit for below in self.tree.children(node)[:1])

    def batches(self, items: Many) -> Iterator[Many]:
        for start in range(0, len(items), _BATCH):
            if self.job:
                self.job.check()
            yield items[start : start + _BATCH]

    def strength(self, item: int) -> float:
        """How much is left of an item's colours."""
        node, picked = int(self.scene.nodes[item]), self.emphasis.picked
        if picked is not None:
            return 1 if picked.reach(node) else FADED
        is_dimmed = is_on(self.emphasis.common, node) and item != self.selected
        return DIMMED if is_dimmed and item not in self.lit else 1

    def text_ink(self, strength: float) -> QColor:
        return {FADED: self.inks.outline, DIMMED: self.inks.dimmed}.get(strength, self.inks.text)

    def veil(self, box: QRectF, strength: float) -> None:
        """Translucent bars would mix into new colours, so they are covered instead."""
        if strength < 1:
            self.painter.setOpacity(1 - strength)
            self.box(box, self.inks.ground, corner=0)
            self.painter.setOpacity(1)

    def tab(self, item: int, box: QRectF, ink: QColor, has_text: bool = True) -> None:
        """What a folded node hides, or where in a picture its branch goes on."""
        inks, emphasis, node = self.inks, self.emphasis, int(self.scene.nodes[item])
        fill, text = inks.tab, tab_text(int(self.scene.hidden_leaves[item]))
        if emphasis.onward and node in emphasis.onward:
            fill, ink, text = inks.text, inks.ground, emphasis.onward[node]
        elif any(flags and flags.below[node] for flags in (emphasis.found, emphasis.marked)):
            fill, ink = inks.highlight, inks.ground
        elif node == emphasis.hovered:
            fill, ink = inks.accent, inks.on_accent
        elif emphasis.picked and emphasis.picked.below[node]:
            fill, ink = inks.text, inks.ground
        self.box(box, fill, corner=box.height() / 2)
        if has_text:
            self.centre(text, Face.DETAIL, box.center().x(), box.center().y() + 3.5, ink)

    def tag(self, node: int, middle: float, baseline: float) -> bool:
        """Write the node's tag, and say whether it has one."""
        if self.emphasis.tags is None or np.isnan(share := self.emphasis.tags.shares[node]):
            return False
        text, inks, is_most = f"{share:.0%}", self.inks, share >= 0.5
        width = text_width(text, Face.DETAIL) + 8
        box = QRectF(middle - width / 2, baseline - 9, width, 11)
        self.box(box, inks.text if is_most else inks.card, QPen(inks.text, 0.8), corner=4)
        self.centre(text, Face.DETAIL, middle, baseline, inks.ground if is_most else inks.text)
        return True

    def box(
        self, box: QRectF, fill: QColor | None, outline: QPen | None = None, corner: float = CORNER
    ) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen if outline is None else outline)
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        self.painter.drawRoundedRect(box, corner, corner)

    def write(self, text: str, face: Face, left: float, baseline: float, ink: QColor) -> None:
        if text:
            self._texts[face].append((QPointF(left, baseline), text, ink))

    def centre(self, text: str, face: Face, middle: float, baseline: float, ink: QColor) -> None:
        self.write(text, face, middle - text_width(text, face) / 2, baseline, ink)

    def flush_text(self) -> None:
        for face, texts in self._texts.items():
            if texts:
                self.painter.setFont(font(face))
            for start, text, ink in texts:
                self.painter.setPen(ink)
                self.painter.drawText(start, text)
            texts.clear()


def is_on(flags: Flags | None, node: int) -> bool:
    return flags is not None and bool(flags.on[node])
