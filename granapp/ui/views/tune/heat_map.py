"""A grid over η and Base. Each cell shows its figure, in a stronger colour if it is better."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QPainter, QPen

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.tuning import BASES, ETAS, Cell
from granapp.engine.messages import tr
from granapp.ui.charts.chart import Axis, Box, Chart, Look, Plot, columns_of
from granapp.ui.charts.menu import BUTTON, ChartMenu
from granapp.ui.widgets import theme

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}


class _Cells(pg.GraphicsObject):
    """Cell (e, b) is the unit square around the point (e, b)."""

    def __init__(self) -> None:
        super().__init__()
        self.merit = np.full((len(ETAS), len(BASES)), np.nan)  # from 0, the worst, to 1
        self.texts: dict[Cell, str] = {}
        self.current: Cell | None = None

    def boundingRect(self) -> QRectF:
        return QRectF(-0.5, -0.5, len(ETAS), len(BASES))

    def paint(self, painter: QPainter, *_: object) -> None:
        to_screen, colours = painter.transform(), theme.colours()
        painter.resetTransform()

        def square(cell: tuple[int, ...]) -> QRectF:
            return to_screen.mapRect(QRectF(cell[0] - 0.5, cell[1] - 0.5, 1, 1))

        painter.setFont(self._font_for(square((0, 0)).width() - 4, painter.font()))
        for (eta, base), merit in np.ndenumerate(self.merit):
            area = square((eta, base)).adjusted(0.5, 0.5, -0.5, -0.5)
            if np.isnan(merit):
                painter.fillRect(area, QColor(colours.window))
                continue
            fill = QColor(colours.accent)
            fill.setAlphaF(_strength(merit))
            painter.fillRect(area, fill)
            painter.setPen(QColor(colours.text))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.texts[eta, base])
        if self.current:
            painter.setPen(QPen(QColor(colours.highlight), 3))
            painter.drawRect(square(self.current))

    def _font_for(self, width: float, font: QFont) -> QFont:
        font.setPixelSize(12)
        longest = max(self.texts.values(), key=len, default="0")
        font.setPixelSize(
            int(np.clip(12 * width / QFontMetricsF(font).horizontalAdvance(longest), 6, 12))
        )
        return font


class HeatMap(pg.PlotWidget):
    picked = Signal(int, int)
    pointedAt = Signal(int, int)

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(tr("Map of η and Base"))
        self.setAccessibleDescription(tr("Click a cell, or move with the arrow keys."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._cells = _Cells()
        self.addItem(self._cells)
        self.setMouseEnabled(False, False)
        self.setRange(self._cells.boundingRect(), padding=0.005)
        self.getAxis("bottom").setTicks([[(i, f"{eta:g}") for i, eta in enumerate(ETAS)][::2]])
        self.getAxis("left").setTicks([[(i, f"{base:g}") for i, base in enumerate(BASES)]])
        self.setLabels(bottom=tr("η"), left=tr("Base"))
        self.scene().sigMouseClicked.connect(self._click)
        self.scene().sigMouseMoved.connect(self._point)
        theme.signals.changed.connect(self._restyle)
        self._restyle()
        self.getPlotItem().layout.setContentsMargins(1, 1, BUTTON, 1)
        self._values: Floats | None = None
        self.measure = self.remark = ""  # what the figures are, for an export
        ChartMenu(self)

    def chart(self) -> Chart | None:
        cells, values = self._cells, self._values
        if values is None or not cells.texts:
            return None
        boxes = [
            Box(
                *_sides(cell), "accent", _strength(cells.merit[cell]), text, outline=Look("base", 1)
            )
            for cell, text in cells.texts.items()
        ]
        if cells.current:
            boxes.append(
                Box(*_sides(cells.current), outline=Look("highlight", 2.5), name=tr("In use"))
            )
        across = Axis.of_names(tr("η"), [f"{eta:g}" for eta in ETAS])
        up = Axis.of_names(tr("Base"), [f"{base:g}" for base in BASES])
        rows = [(ETAS[e], BASES[b], values[e, b]) for e, b in cells.texts]
        return Chart(
            f"{self.accessibleName()}: {self.measure}",
            [Plot(across, up, boxes, 28 * len(BASES))],
            columns_of(("eta", "base", self.measure), rows),
            [self.remark],
            [
                Box((0, 0), (0, 0), "accent", _strength(merit), name=name)
                for merit, name in ((0, tr("Worst")), (1, tr("Best")))
            ],
            width=70 + len(ETAS) * (7 * max(4, *map(len, cells.texts.values())) + 4),
        )

    def show_values(self, values: Floats | None, text: Callable[[float], str], sign: int) -> None:
        """`sign` is 1 if more is better, and -1 if less is."""
        cells, self._values = self._cells, values
        cells.merit, cells.texts = np.full_like(cells.merit, np.nan), {}
        if values is not None and not np.isnan(values).all():
            merit = sign * values - np.nanmin(sign * values)
            cells.merit = merit / (np.nanmax(merit) or 1)
            cells.texts = {(e, b): text(values[e, b]) for e, b in np.argwhere(~np.isnan(values))}
        cells.update()

    def mark(self, cell: Cell | None) -> None:
        self._cells.current = cell
        self._cells.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _ARROWS.get(Qt.Key(event.key()))) is None:
            event.ignore()
            return
        eta, base = self._cells.current or (0, 0)
        if cell := _inside(eta + step[0], base + step[1]):
            self.picked.emit(*cell)
            self.pointedAt.emit(*cell)

    def _click(self, event: Any) -> None:
        if cell := self._cell_at(event.scenePos()):
            self.picked.emit(*cell)

    def _point(self, position: QPointF) -> None:
        if cell := self._cell_at(position):
            self.pointedAt.emit(*cell)

    def _cell_at(self, position: QPointF) -> Cell | None:
        point = self.getViewBox().mapSceneToView(position)
        return _inside(round(point.x()), round(point.y()))

    def _restyle(self) -> None:
        theme.style_plot(self)


def _strength(merit: float) -> float:
    return 0.05 + 0.6 * merit**2  # squared, to tell the best cells apart


def _sides(cell: Cell) -> tuple[tuple[float, float], tuple[float, float]]:
    return (cell[0] - 0.5, cell[0] + 0.5), (cell[1] - 0.5, cell[1] + 0.5)


def _inside(eta: int, base: int) -> Cell | None:
    return (eta, base) if 0 <= eta < len(ETAS) and 0 <= base < len(BASES) else None
