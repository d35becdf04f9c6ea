"""A small map of the whole scene, which appears when part of it is out of view."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.distant import paint_distant
from granapp.ui.canvas.emphasis import Emphasis, Flags
from granapp.ui.canvas.framing import Framing
from granapp.ui.canvas.inks import inks_for
from granapp.ui.canvas.outline import Outline
from granapp.ui.canvas.scales import STRIP
from granapp.ui.canvas.scene import Scene
from granapp.ui.canvas.stage import Stage
from granapp.ui.widgets import theme

_LONG_SIDE, _SHORT_SIDE = 170, 84
_MARGIN = 8
_SMALLEST_FRAME = 5.0


class Minimap(QWidget):
    def __init__(self, stage: Stage, parent: QWidget) -> None:
        super().__init__(parent)
        self._stage = stage
        self._map: QPixmap | None = None
        self._flags: list[Flags] = []
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(tr("Minimap"))
        self.setToolTip(tr("A map of the unfolded tree. Click or drag to move the view."))
        self.hide()
        stage.sceneChanged.connect(self._redraw)
        stage.moved.connect(self.follow)
        theme.signals.changed.connect(self._redraw)

    def show_flags(self, emphasis: Emphasis) -> None:
        """An outline's strip marks the lines with a match or a difference, in view or not."""
        flags = [each for each in (emphasis.found, emphasis.marked) if each]
        if flags != self._flags:
            self._flags = flags
            if isinstance(self._stage.scene, Outline):
                self._map = None
                self.update()

    def follow(self) -> None:
        scene, camera = self._stage.scene, self._stage.camera
        is_needed = scene is not None and not camera.area.contains(
            scene.bounds.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        )
        # In a narrow pane it would cover nodes, so there it waits until the user moves the view.
        is_needed &= not self._stage.legible_scale or self._stage.framing is Framing.FREE
        if isinstance(scene, Outline):
            is_needed = camera.area.height() < float(scene.height[0])
            self.setGeometry(
                camera.viewport.toRect().adjusted(int(camera.viewport.width()) - STRIP, 0, 0, 0)
            )
            self.update()
        elif not isinstance(scene, CardScene):
            is_needed = False
        elif is_needed:
            room = camera.viewport
            width, height = (
                (_SHORT_SIDE, _LONG_SIDE) if scene.sideways else (_LONG_SIDE, _SHORT_SIDE)
            )
            width, height = min(width, int(room.width() / 3)), min(height, int(room.height() / 3))
            # The map goes in a corner beside the root, where it covers the fewest nodes.
            left = _MARGIN if scene.sideways else int(room.right()) - width - _MARGIN
            self.setGeometry(left, _MARGIN, width, height)
            self.update()
        self.setVisible(is_needed)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scene := self._stage.scene) is None:
            return
        if self._map is None or self._map.size() != self.size() * self.devicePixelRatio():
            self._map = self._drawn(scene)
        frame = self._transform(scene).mapRect(self._stage.camera.area)
        frame &= QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
        x, y = (max(_SMALLEST_FRAME - side, 0) / 2 for side in (frame.width(), frame.height()))
        accent = inks_for(theme.colours()).accent
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._map)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(accent, 1.3))
            painter.setBrush(QColor(accent.red(), accent.green(), accent.blue(), 34))
            painter.drawRoundedRect(frame.adjusted(-x, -y, x, y), 2, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (scene := self._stage.scene) is not None:
            matrix, position = self._transform(scene), event.position()
            x = (position.x() - matrix.dx()) / matrix.m11()
            y = (position.y() - matrix.dy()) / matrix.m22()
            if isinstance(scene, Outline):
                x = self._stage.camera.view.x
            self._stage.move(lambda camera: camera.look_at(QPointF(x, y)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _redraw(self) -> None:
        self._map = None
        self.follow()

    def _transform(self, scene: Scene) -> QTransform:
        inset = 3 if isinstance(scene, Outline) else 6
        room, box = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), scene.bounds
        sx, sy = max(room.width(), 1) / box.width(), max(room.height(), 1) / box.height()
        return QTransform(sx, 0, 0, sy, room.left() - box.left() * sx, room.top() - box.top() * sy)

    def _drawn(self, scene: Scene) -> QPixmap:
        inks = inks_for(theme.colours())
        picture = QPixmap(self.size() * self.devicePixelRatio())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(inks.outline)
            painter.setBrush(inks.ground)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            if isinstance(scene, CardScene):
                matrix = self._transform(scene)
                paint_distant(painter, scene, scene.bounds, matrix, inks, Emphasis())
            elif isinstance(scene, Outline):
                self._paint_strip(painter, scene)
        return picture

    def _paint_strip(self, painter: QPainter, scene: Outline) -> None:
        """Each row of pixels has the colour of the leaf that it stands for."""
        matrix, summary = self._transform(scene), scene.cards.summary
        inks, rows = inks_for(theme.colours()), np.arange(3, self.height() - 3)
        places = scene.top[scene.ends].searchsorted((rows - matrix.dy()) / matrix.m22())
        codes = summary.colour_codes(scene.nodes[scene.ends[np.maximum(places - 1, 0)]])
        starts = np.flatnonzero(np.diff(codes, prepend=codes[:1] - 1)).tolist()
        for start, end in pairwise([*starts, len(rows)]):
            ink = inks.of_colour(summary.colours[codes[start]]).ribbon
            painter.fillRect(7, int(rows[start]), STRIP - 10, end - start, ink)
        for flags in self._flags if self._stage.is_current else ():
            tops = scene.top[flags.on[scene.nodes]] * matrix.m22() + matrix.dy()
            for row in np.unique(tops.astype(int)).tolist():
                painter.fillRect(1, row, 6, 2, inks.text)
