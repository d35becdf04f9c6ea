"""A chart on a white page, with its title, its notes and its key."""

from math import ceil, inf

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from granapp.engine.runtime.job import Job
from granapp.ui.canvas.lettering import Face, broken, fitted
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.frame import LINE, PlotFrame
from granapp.ui.charts.key import Key
from granapp.ui.charts.marks import write
from granapp.ui.widgets import theme

_MARGIN, _GAP = 12.0, 6.0
_LONGEST_LABEL = 420.0
_NARROWEST_PLOT = 0.7  # of the chart's width; long labels widen the page instead


class Figure:
    """Lengths are in pixels at 96 to the inch. Painting needs no widget, so a worker can do it."""

    def __init__(self, chart: Chart) -> None:
        self._chart, self.title = chart, fitted(chart.title, Face.TITLE, inf)
        left = max((PlotFrame(p, chart.width, _LONGEST_LABEL).left for p in chart.plots), default=0)
        width = max(chart.width, left + _NARROWEST_PLOT * chart.width)
        self._lines = [(line, Face.TITLE) for line in broken(chart.title, Face.TITLE, width)]
        for note in filter(None, chart.notes):
            self._lines += [(line, Face.LABEL) for line in broken(note, Face.LABEL, width)]
        self._top = bottom = len(self._lines) * LINE + _GAP
        self._frames = [PlotFrame(plot, width, _LONGEST_LABEL, left) for plot in chart.plots]
        for frame in self._frames:
            frame.place(bottom, frame.plot.height + frame.margins)
            bottom += frame.plot.height + frame.margins
        if chart.drawing:
            bottom += chart.drawing.size.height()
        self._key, self._key_top = Key(chart, width), bottom + _GAP
        height = self._key_top + self._key.height
        self.size = QSizeF(ceil(width + 2 * _MARGIN), ceil(height + 2 * _MARGIN))

    @property
    def letters(self) -> set[str]:
        """Those of every text that may hold a user's words."""
        chart = self._chart
        texts = [chart.title, *chart.notes, *(getattr(each, "name", "") for each in chart.key)]
        for plot in chart.plots:
            for axis in (plot.x, plot.y):
                texts += [axis.title, *(text for _, text in axis.ticks)]
            texts += [getattr(mark, "name", "") for mark in plot.marks]
        return set("".join(texts))

    def paint(self, painter: QPainter, job: Job) -> None:
        colours = theme.LIGHT
        painter.fillRect(QRectF(QPointF(), self.size), QColor(colours.base))
        painter.translate(_MARGIN, _MARGIN)
        for number, (text, face) in enumerate(self._lines):
            colour = colours.text if face is Face.TITLE else colours.muted
            write(painter, text, 0, (number + 0.5) * LINE, colour, face=face)
        for frame in self._frames:
            job.check()
            frame.paint(painter, colours)
        self._key.paint(painter, QPointF(0, self._key_top), colours)
        if self._chart.drawing:
            painter.translate(0, self._top)
            self._chart.drawing.paint(painter, job)
