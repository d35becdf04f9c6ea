"""A plot in a rectangle: its axes, their labels, and its marks."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from granapp.ui.canvas.lettering import Face, fitted, text_width
from granapp.ui.charts.chart import Axis, Box, Cells, Plot
from granapp.ui.charts.marks import label_box, paint_mark, rectangle_of, write
from granapp.ui.widgets.theme import Colours

LINE = 16.0
_TOP, _RIGHT, _GAP = 6.0, 16.0, 6.0
_SLANT = 40  # degrees, of names that do not fit side by side


class PlotFrame:
    def __init__(self, plot: Plot, width: float, longest: float, least_left: float = 0) -> None:
        """Labels are elided to `longest`. `place` must follow."""
        self.plot, self._width = plot, width
        self._across, self._up = (_ticks(axis, longest) for axis in (plot.x, plot.y))
        widest = max((text_width(text, Face.LABEL) for _, text in self._up), default=0)
        self.left = max(widest + _GAP + (LINE + 4) * bool(plot.y.title), least_left, _RIGHT)
        widths = np.array([text_width(text, Face.LABEL) for _, text in self._across])
        places = _pixels(plot.x, self.left, width - _RIGHT, [at for at, _ in self._across])
        overlap = (widths[1:] + widths[:-1]) / 2 + 4 > np.abs(np.diff(places))
        self._is_slanted = bool(overlap.any()) and not plot.x.has_grid
        self._labels_height = LINE * bool(self._across)
        if self._is_slanted:
            self._labels_height += widths.max() * math.sin(math.radians(_SLANT))
            self.left += max((widths * math.cos(math.radians(_SLANT)) - places).max(), 0)
        self.margins = _TOP + self._labels_height + 4 + (LINE + 2) * bool(plot.x.title)

    def place(self, top: float, height: float) -> None:
        """`height` includes `margins`."""
        inner = max(height - self.margins, 1)
        area = QRectF(self.left, top + _TOP, max(self._width - _RIGHT - self.left, 1), inner)
        self.area = area
        self.x = partial(_pixels, self.plot.x, area.left(), area.right())
        self.y = partial(_pixels, self.plot.y, area.bottom(), area.top())

    def value_at(self, point: QPointF) -> tuple[float, float] | None:
        area, x, y = self.area, self.plot.x, self.plot.y
        if not area.contains(point):
            return None
        return (
            x.low + (x.high - x.low) * (point.x() - area.left()) / area.width(),
            y.low + (y.high - y.low) * (area.bottom() - point.y()) / area.height(),
        )

    def paint(self, painter: QPainter, colours: Colours) -> None:
        area, plot = self.area, self.plot
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_across(painter, colours)
        self._paint_up(painter, colours)
        for mark in plot.marks:
            paint_mark(painter, mark, area, self.x, self.y, colours)
        for mark in plot.marks:
            if isinstance(mark, Box) and mark.text:
                label_box(painter, mark, rectangle_of(mark, self.x, self.y), colours)
        painter.setPen(QPen(QColor(colours.muted), 0.8))
        painter.drawLine(area.topLeft(), area.bottomLeft())
        painter.drawLine(area.bottomLeft(), area.bottomRight())

    def _paint_across(self, painter: QPainter, colours: Colours) -> None:
        area, axis, end = self.area, self.plot.x, -math.inf
        for at, text in self._across:
            x, half = float(self.x([at])[0]), text_width(text, Face.LABEL) / 2
            if axis.has_grid:
                painter.setPen(QPen(QColor(colours.border), 0.6))
                painter.drawLine(QLineF(x, area.top(), x, area.bottom() + 3))
            if self._is_slanted and x - end >= 14:
                _write_turned(painter, text, QPointF(x, area.bottom() + 8), _SLANT, 1, colours)
                end = x
            elif not self._is_slanted and x - half >= end + 4:
                x = min(x, self._width - half)
                write(painter, text, x, area.bottom() + 11, colours.text, 0.5)
                end = x + half
        title = fitted(axis.title, Face.LABEL, area.width())
        middle = area.bottom() + self._labels_height + 4 + LINE / 2
        write(painter, title, area.center().x(), middle, colours.text, 0.5)

    def _paint_up(self, painter: QPainter, colours: Colours) -> None:
        area, axis, last = self.area, self.plot.y, math.inf
        for at, text in self._up:
            y = float(self.y([at])[0])
            if axis.has_grid:
                painter.setPen(QPen(QColor(colours.border), 0.6))
                painter.drawLine(QLineF(area.left() - 3, y, area.right(), y))
            if abs(y - last) >= 11:
                write(painter, text, area.left() - _GAP, y, colours.text, 1)
                last = y
        title = fitted(axis.title, Face.LABEL, area.height() + 2 * LINE)
        _write_turned(painter, title, QPointF(LINE / 2, area.center().y()), 90, 0.5, colours)


def _write_turned(
    painter: QPainter, text: str, point: QPointF, degrees: float, anchor: float, colours: Colours
) -> None:
    painter.save()
    painter.translate(point)
    painter.rotate(-degrees)
    write(painter, text, 0, 0, colours.text, anchor)
    painter.restore()


def _ticks(axis: Axis, longest: float) -> list[tuple[float, str]]:
    low, high = sorted((axis.low, axis.high))
    return [(at, fitted(text, Face.LABEL, longest)) for at, text in axis.ticks if low <= at <= high]


def _pixels(axis: Axis, start: float, end: float, values: Cells) -> np.ndarray:
    """Values beyond the axis are put at its ends, because SVG is written without clipping."""
    shares = (np.asarray(values, float) - axis.low) / (axis.high - axis.low or 1)
    return start + np.clip(shares, 0, 1) * (end - start)
