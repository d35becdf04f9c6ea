"""A chart's key: a sample of each mark that has a name, in lines."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from granapp.text.number_scale import SCALE_COLOURS
from granapp.ui.canvas.lettering import Face, fitted, text_width
from granapp.ui.charts.chart import Box, Chart, Level, Ramp, Series, Text
from granapp.ui.charts.marks import paint_box, paint_series, write
from granapp.ui.widgets.theme import Colours

_LINE, _GAP, _RAMP = 18.0, 16.0, 99.0
_Entry = Series | Level | Box | Ramp


class Key:
    def __init__(self, chart: Chart, width: float) -> None:
        entries: dict[tuple[str, type], _Entry] = {}
        for each in (*(mark for plot in chart.plots for mark in plot.marks), *chart.key):
            if not isinstance(each, Text) and each.name:
                entries.setdefault((each.name, type(each)), each)
        self._placed: list[tuple[QPointF, str, _Entry]] = []
        x = y = 0.0
        for entry in entries.values():
            sample = _sample_width(entry)
            name = fitted(entry.name, Face.LABEL, width - sample - 5)
            needed = sample + 5 + text_width(name, Face.LABEL)
            if x and x + needed > width:
                x, y = 0.0, y + _LINE
            self._placed.append((QPointF(x, y + _LINE / 2), name, entry))
            x += needed + _GAP
        self.height = y + _LINE if entries else 0.0

    def paint(self, painter: QPainter, corner: QPointF, colours: Colours) -> None:
        for offset, name, entry in self._placed:
            x, y, width = (corner + offset).x(), (corner + offset).y(), _sample_width(entry)
            if isinstance(entry, Ramp):
                write(painter, name, x, y, colours.text)
                _paint_ramp(painter, entry, x + text_width(name, Face.LABEL) + 8, y, colours)
                continue
            if isinstance(entry, Box):
                paint_box(painter, entry, QRectF(x, y - 5.5, width, 11), colours)
            else:
                line = replace(entry.look, shape="")
                marker = replace(entry.look, width=0, size=max(entry.look.size, 7), opacity=1)
                paint_series(painter, np.array([x, x + width]), np.full(2, y), line, colours)
                paint_series(painter, np.array([x + width / 2]), np.array([y]), marker, colours)
            write(painter, name, x + width + 5, y, colours.text)


def _ends(ramp: Ramp) -> tuple[str, str]:
    return ramp.scale.text(ramp.scale.low), ramp.scale.text(ramp.scale.high)


def _sample_width(entry: _Entry) -> float:
    if isinstance(entry, Ramp):
        return _RAMP + 12 + sum(text_width(end, Face.LABEL) for end in _ends(entry))
    return 16 if isinstance(entry, Box) else 30 if entry.look.width else 12


def _paint_ramp(painter: QPainter, ramp: Ramp, x: float, y: float, colours: Colours) -> None:
    low, high = _ends(ramp)
    write(painter, low, x, y, colours.muted)
    x += text_width(low, Face.LABEL) + 4
    for place, colour in enumerate(SCALE_COLOURS):
        # Each colour is painted to the end of the bar, which avoids antialiasing seams.
        start = _RAMP * place / len(SCALE_COLOURS)
        painter.fillRect(QRectF(x + start, y - 5, _RAMP - start, 10), QColor(colour))
    write(painter, high, x + _RAMP + 4, y, colours.muted)
