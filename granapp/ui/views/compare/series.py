"""The colour, shape and dashes by which each configuration is known in every plot."""

from collections.abc import Sequence

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from granapp.engine.messages import tr
from granapp.text.class_colours import palette_colour
from granapp.ui.charts.chart import Axis, Look, Numbers, Series
from granapp.ui.charts.marks import SHAPES

# These differ from the first class colours, which the trees above the plots use.
_COLOURS = (5, 4, 2, 3, 8, 0, 9, 1, 11)
_DASHES = (None, (4, 2), (1, 1.5), (4, 1.5, 1, 1.5))


def colour(index: int) -> str:
    return palette_colour(_COLOURS[index % len(_COLOURS)])


def line(index: int, marker_size: int = 0) -> Look:
    shape = _shape(index) if marker_size else ""
    return Look(colour(index), 2, _DASHES[index % len(_DASHES)], shape, marker_size)


def points(index: int, size: int) -> Look:
    return Look(colour(index), shape=_shape(index), size=size)


def numbers(lines: Sequence[Series], across: Axis, up: Axis) -> Numbers:
    """A row for each point of each tree's line."""
    return [
        (tr("Tree"), [line.name for line in lines for _ in range(len(line.x))]),
        (across.title, np.concatenate([line.x for line in lines])),
        (up.title, np.concatenate([line.y for line in lines])),
    ]


def _shape(index: int) -> str:
    return SHAPES[index % len(SHAPES)]


def marker(index: int) -> QPixmap:
    pixmap = QPixmap(28, 28)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(14, 14)
        painter.scale(22, 22)
        painter.fillPath(Symbols[_shape(index)], QColor(colour(index)))
    pixmap.setDevicePixelRatio(2)
    return pixmap
