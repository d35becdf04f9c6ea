"""A chart of lines and markers on screen, through pyqtgraph."""

from typing import Any

import numpy as np
import pyqtgraph as pg

from granapp.ui.charts.chart import Axis, Chart, Level, Look, Numbers, Plot, Series
from granapp.ui.charts.marks import ink
from granapp.ui.charts.menu import BUTTON, ChartMenu
from granapp.ui.widgets import theme


def pen(look: Look) -> Any:
    colour = ink(look.colour, theme.colours())
    return pg.mkPen(colour, width=look.width, dash=look.dashes) if look.width else None


class PlotView(pg.PlotWidget):
    def __init__(self, name: str, explanation: str = "") -> None:
        super().__init__(enableMenu=False)
        self.explanation = explanation
        self._chart: Chart | None = None
        self.setAccessibleName(name)
        self.setToolTip(theme.plain(explanation))
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self.setMouseEnabled(False, False)
        self.setAntialiasing(True)
        self.setMinimumSize(160, 90)
        self.getPlotItem().layout.setContentsMargins(2, 6, BUTTON, 2)
        ChartMenu(self)

    def chart(self) -> Chart | None:
        return self._chart

    def show_plot(self, plot: Plot, numbers: Numbers, *notes: str) -> None:
        self.show_chart(Chart(self.accessibleName(), [plot], numbers, notes))

    def show_chart(self, chart: Chart | None) -> None:
        """It has one plot, of series and levels."""
        self._chart = chart
        self.getPlotItem().clear()
        theme.style_plot(self)
        for side in ("left", "bottom"):
            self.showAxis(side, chart is not None)
        if chart is None:
            return
        (plot,) = chart.plots
        for mark in plot.marks:
            if isinstance(mark, Series):
                self._add(mark)
            elif isinstance(mark, Level) and not mark.is_live:
                self.addItem(pg.InfiniteLine(mark.at, 90 * mark.is_upright, pen(mark.look)))
        self._show_axis("bottom", plot.x)
        self._show_axis("left", plot.y)
        self.invertY(plot.y.low > plot.y.high)
        across, up = ((axis.low, axis.high) for axis in (plot.x, plot.y))
        self.setRange(xRange=across, yRange=sorted(up), padding=0)

    def _show_axis(self, side: str, axis: Axis) -> None:
        item = self.getAxis(side)
        item.setLabel(axis.title, color=theme.colours().muted)
        item.setTicks([list(axis.ticks)])

    def _add(self, series: Series) -> None:
        look, markers = series.look, {}
        if look.shape:
            colour = ink(look.colour, theme.colours())
            colour.setAlphaF(look.opacity)
            markers = {
                "symbol": look.shape,
                "symbolSize": look.size,
                "symbolBrush": None if look.is_hollow else colour,
                "symbolPen": pg.mkPen(colour, width=2) if look.is_hollow else None,
            }
        x, y = np.asarray(series.x, float), np.asarray(series.y, float)
        self.plot(x, y, pen=pen(look), connect="finite", antialias=True, **markers)
