"""Paints a chart's marks as plain vectors, which PDF and SVG keep as they are."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from granapp.ui.canvas.lettering import Face, fitted, font, text_width
from granapp.ui.charts.chart import Box, Cells, Level, Look, Mark, Series
from granapp.ui.widgets.painting import hatch_lines, mixed
from granapp.ui.widgets.theme import Colours

SHAPES = ("o", "s", "t1", "d", "star", "t", "+", "p", "x", "t2", "t3", "h")  # pyqtgraph's names
# The number of corners, the angle of the first, and the outer and inner radius.
_POLYGONS = {
    "s": (4, 45, 0.62, 0),
    "d": (4, 0, 0.66, 0),
    "t1": (3, -90, 0.68, 0),
    "t": (3, 90, 0.68, 0),
    "t2": (3, 0, 0.68, 0),
    "t3": (3, 180, 0.68, 0),
    "p": (5, -90, 0.58, 0),
    "h": (6, 0, 0.55, 0),
    "star": (5, -90, 0.75, 0.32),
    "+": (4, 0, 0.78, 0.24),
    "x": (4, 45, 0.78, 0.24),
}
_HATCH_STEP = 9.0
_BASELINE = 3.8  # below the middle of a line of text

Scale = Callable[[Cells], np.ndarray]  # from places on an axis to pixels


def ink(colour: str, colours: Colours) -> QColor:
    return QColor(colour if colour.startswith("#") else getattr(colours, colour))


def pen_of(look: Look, colours: Colours) -> QPen:
    pen = QPen(ink(look.colour, colours), look.width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if look.dashes:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(list(look.dashes))
    return pen


def write(
    painter: QPainter,
    text: str,
    x: float,
    middle: float,
    colour: QColor | str,
    anchor: float = 0.0,
    face: Face = Face.LABEL,
) -> None:
    """`anchor` is the share of the text that lies to the left of `x`."""
    if text := fitted(text, face, math.inf):
        painter.setFont(font(face))
        painter.setPen(QColor(colour))
        painter.drawText(QPointF(x - anchor * text_width(text, face), middle + _BASELINE), text)


def paint_mark(
    painter: QPainter, mark: Mark, area: QRectF, x: Scale, y: Scale, colours: Colours
) -> None:
    if isinstance(mark, Series):
        paint_series(painter, x(mark.x), y(mark.y), mark.look, colours)
    elif isinstance(mark, Level):
        painter.setPen(pen_of(mark.look, colours))
        at = float((x if mark.is_upright else y)([mark.at])[0])
        upright = QLineF(at, area.top(), at, area.bottom())
        painter.drawLine(upright if mark.is_upright else QLineF(area.left(), at, area.right(), at))
    elif isinstance(mark, Box):
        paint_box(painter, mark, rectangle_of(mark, x, y), colours)
    else:
        write(painter, mark.text, x([mark.x])[0] + 4, y([mark.y])[0], colours.text)


def rectangle_of(box: Box, x: Scale, y: Scale) -> QRectF:
    (left, right), (top, bottom) = sorted(x(box.x).tolist()), sorted(y(box.y).tolist())
    return QRectF(left, top, right - left, bottom - top)


def paint_series(
    painter: QPainter, x: np.ndarray, y: np.ndarray, look: Look, colours: Colours
) -> None:
    is_known = np.isfinite(x) & np.isfinite(y)
    points = list(map(QPointF, x[is_known].tolist(), y[is_known].tolist()))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if look.width:
        painter.setPen(pen_of(look, colours))
        breaks = np.flatnonzero(np.diff(np.flatnonzero(is_known)) > 1) + 1
        for start, stop in zip([0, *breaks], [*breaks, len(points)], strict=True):
            painter.drawPolyline(QPolygonF(points[start:stop]))
    if not look.shape:
        return
    colour = ink(look.colour, colours)
    colour.setAlphaF(look.opacity)
    if look.is_hollow:
        painter.setPen(QPen(colour, 2))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
    if look.shape == "o":
        for point in points:
            painter.drawEllipse(point, look.size / 2, look.size / 2)
    else:
        polygon = _polygon(look.shape, look.size)
        for point in points:
            painter.drawPolygon(polygon.translated(point))


def paint_box(painter: QPainter, box: Box, area: QRectF, colours: Colours) -> None:
    if box.colour:
        painter.fillRect(area, mixed(ink(box.colour, colours), colours.base, box.strength))
    if box.is_hatched and (lines := hatch_lines(area, 1, -1, _HATCH_STEP)):
        painter.setPen(QPen(mixed(colours.muted, colours.base, 0.5), 0.8))
        painter.drawLines(lines)
    if box.outline:
        painter.setPen(pen_of(box.outline, colours))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area)


def label_box(painter: QPainter, box: Box, area: QRectF, colours: Colours) -> None:
    for face in (Face.LABEL, Face.DETAIL):
        if area.height() >= 12 and (width := text_width(box.text, face)) <= area.width() - 2:
            middle = area.center()
            if box.text_at:
                across, up = max(area.width() - width - 10, 0), max(area.height() - 20, 0)
                middle += QPointF((box.text_at[0] - 0.5) * across, (0.5 - box.text_at[1]) * up)
                ground = QColor(colours.base)
                ground.setAlphaF(0.8)
                behind = QRectF(middle.x() - width / 2 - 2, middle.y() - 7, width + 4, 14)
                painter.fillRect(behind & area, ground)
            write(painter, box.text, middle.x(), middle.y(), colours.text, 0.5, face)
            return


@cache
def _polygon(shape: str, size: float) -> QPolygonF:
    corners, first, outer, inner = _POLYGONS[shape]
    radii = np.array([outer, inner] * corners if inner else [outer] * corners) * size
    angles = np.radians(first + np.arange(len(radii)) * 360 / len(radii))
    return QPolygonF(list(map(QPointF, radii * np.cos(angles), radii * np.sin(angles))))
