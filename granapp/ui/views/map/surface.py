"""The map on screen. A click or the arrow keys choose a region's node."""

from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from granapp.engine.explain.regions import DecisionMap, Region
from granapp.engine.messages import tr
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.frame import PlotFrame
from granapp.ui.charts.key import Key
from granapp.ui.charts.menu import BUTTON, ChartMenu
from granapp.ui.views.map.chart import region_text
from granapp.ui.widgets import theme

_MARGIN = 8.0
_LONGEST_LABEL = 130.0
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Screen(NamedTuple):
    """All that decides how a chart looks on screen."""

    size: QSize
    ratio: float
    colours: theme.Colours

    def lay_out(self, chart: Chart) -> tuple[PlotFrame, Key]:
        width = self.size.width() - _MARGIN
        key = Key(chart, width - _MARGIN - BUTTON)
        frame, top = PlotFrame(chart.plots[0], width, _LONGEST_LABEL), max(key.height + 2, BUTTON)
        frame.place(top, self.size.height() - top - 2)
        return frame, key

    def image_of(self, chart: Chart) -> QImage:
        image = QImage(self.size * self.ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self.ratio)
        image.fill(QColor(self.colours.base))
        frame, key = self.lay_out(chart)
        with QPainter(image) as painter:
            painter.translate(_MARGIN, 0)
            frame.paint(painter, self.colours)
            key.paint(painter, QPointF(0, 3), self.colours)
        return image


class Drawn(NamedTuple):
    """Thousands of markers take a while, so the worker paints them."""

    found: DecisionMap
    node: int
    chart: Chart
    screen: Screen
    image: QImage


class MapSurface(QWidget):
    picked = Signal(int)  # a node
    outdated = Signal()  # by its size or the theme

    def __init__(self) -> None:
        super().__init__()
        self.drawn: Drawn | None = None
        self.setAccessibleName(tr("Map of decisions"))
        self.setAccessibleDescription(tr("Click a region, or move with the arrow keys."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 160)
        ChartMenu(self)

    @property
    def found(self) -> DecisionMap | None:
        return self.drawn.found if self.drawn else None

    @property
    def wanted_screen(self) -> Screen:
        return Screen(self.size(), self.devicePixelRatioF(), theme.colours())

    def chart(self) -> Chart | None:
        return self.drawn.chart if self.drawn else None

    def show_map(self, drawn: Drawn | None) -> None:
        self.drawn = drawn
        self.update()

    def point_of(self, x: float, y: float) -> QPointF:
        frame = self._frame()
        return QPointF(frame.x([x])[0] + _MARGIN, frame.y([y])[0])

    def _frame(self) -> PlotFrame:
        assert self.drawn is not None
        return self.wanted_screen.lay_out(self.drawn.chart)[0]

    def _region_at(self, point: QPointF) -> Region | None:
        if self.found and (at := self._frame().value_at(point - QPointF(_MARGIN, 0))):
            return self.found.region_at(*at)
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.drawn is None:
                painter.fillRect(self.rect(), QColor(theme.colours().base))
                return
            painter.drawImage(self.rect(), self.drawn.image)
        if self.drawn.screen != self.wanted_screen:
            self.outdated.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        region = self._region_at(event.position())
        self.picked.emit(region.node if region else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        found, key = self.found, event.key()
        node = self.drawn.node if self.drawn else 0
        if found and key in _STEPS:
            regions = sorted(found.regions, key=lambda r: (r.slots[0].start, r.slots[1].start))
            nodes = list(dict.fromkeys(region.node for region in regions))
            place = nodes.index(node) + _STEPS[key] if node in nodes else 0
            self.picked.emit(nodes[place % len(nodes)])
        elif found and key == Qt.Key.Key_Up:
            self.picked.emit(found.tree.above(node))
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
