"""The map on screen. A click or the arrow keys choose a region's node."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from granapp.engine.explain.regions import DecisionMap, Region
from granapp.engine.messages import tr
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.frame import Frame
from granapp.ui.charts.key import Key
from granapp.ui.charts.menu import BUTTON, ChartMenu
from granapp.ui.views.map.chart import region_text
from granapp.ui.widgets import theme

_MARGIN = 8.0
_LONGEST_LABEL = 130.0
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class MapSurface(QWidget):
    picked = Signal(int)  # a node

    def __init__(self) -> None:
        super().__init__()
        self.found: DecisionMap | None = None
        self._chart: Chart | None = None
        self._node = 0
        self._drawn: tuple[object, QPixmap] | None = None
        self.setAccessibleName(tr("Map of decisions"))
        self.setAccessibleDescription(tr("Click a region, or move with the arrow keys."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 160)
        ChartMenu(self)

    def chart(self) -> Chart | None:
        return self._chart

    def show_map(self, found: DecisionMap | None, chart: Chart | None, node: int) -> None:
        self.found, self._chart, self._node = found, chart, node
        self.update()

    def point_of(self, x: float, y: float) -> QPointF:
        frame, _ = self._laid_out()
        return QPointF(frame.x([x])[0] + _MARGIN, frame.y([y])[0])

    def _laid_out(self) -> tuple[Frame, Key]:
        assert self._chart is not None
        width = self.width() - _MARGIN
        key = Key(self._chart, width - _MARGIN - BUTTON)
        frame, top = Frame(self._chart.plots[0], width, _LONGEST_LABEL), max(key.height + 2, BUTTON)
        frame.place(top, self.height() - top - 2)
        return frame, key

    def _region_at(self, point: QPointF) -> Region | None:
        if self.found and (at := self._laid_out()[0].value_at(point - QPointF(_MARGIN, 0))):
            return self.found.region_at(*at)
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        # A tooltip or a menu that passes over the map must not cost thousands of markers.
        ratio, colours = self.devicePixelRatioF(), theme.colours()
        subject = (self._chart, self.size(), ratio, colours)
        if self._drawn is None or self._drawn[0] != subject:
            self._drawn = subject, QPixmap(self.size() * ratio)
            self._drawn[1].setDevicePixelRatio(ratio)
            self._drawn[1].fill(QColor(colours.base))
            if self._chart:
                frame, key = self._laid_out()
                with QPainter(self._drawn[1]) as painter:
                    painter.translate(_MARGIN, 0)
                    frame.paint(painter, colours)
                    key.paint(painter, QPointF(0, 3), colours)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn[1])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        region = self._region_at(event.position())
        self.picked.emit(region.node if region else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        found, key = self.found, event.key()
        if found and key in _STEPS:
            regions = sorted(found.regions, key=lambda r: (r.slots[0].start, r.slots[1].start))
            nodes = list(dict.fromkeys(region.node for region in regions))
            place = nodes.index(self._node) + _STEPS[key] if self._node in nodes else 0
            self.picked.emit(nodes[place % len(nodes)])
        elif found and key == Qt.Key.Key_Up:
            self.picked.emit(max(int(found.tree.parent[self._node]), 0))
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Home):
            self.picked.emit(0)
        else:
            super().keyPressEvent(event)

    def event(self, event: Any) -> bool:
        if event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        region = self._region_at(QPointF(event.pos()))
        text = region_text(self.found, region) if self.found and region else ""
        QToolTip.showText(event.globalPos(), theme.plain(text), self)
        return True
