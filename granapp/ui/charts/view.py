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
        self._colours: theme.Colours | None = None
        self._drawn: list[tuple[Any, object]] = []  # each series' item, and what it shows
        self.setAccessibleName(name)
        self.setToolTip(theme.plain(explanation))
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self.setMouseEnabled(False, False)
        self.setAntialiasing(True)
        self.setMinimumSize(160, 90)
        self.getPlotItem().layout.setContentsMargins(2, 6, BUTTON, 2)
        self._button = ChartMenu(self).button
        self.show_chart(None)

    def chart(self) -> Chart | None:
        return self._chart

    def show_plot(self, plot: Plot, numbers: Numbers, *notes: str) -> None:
        self.show_chart(Chart(self.accessibleName(), [plot], numbers, notes))

    def show_chart(self, chart: Chart | None) -> None:
        """It has one plot, of series and levels."""
        self._chart = chart
        self._button.setVisible(chart is not None)
        if self._colours != theme.colours():
            self._colours = theme.colours()
            theme.style_plot(self)
        for side in ("left", "bottom"):
            self.showAxis(side, chart is not None)
        marks = chart.plots[0].marks if chart else ()
        self._show_series([mark for mark in marks if isinstance(mark, Series)])
        if chart is None:
            return
        (plot,) = chart.plots
        for mark in marks:
            if isinstance(mark, Level) and not mark.is_live:
                self.addItem(pg.InfiniteLine(mark.at, 90 * mark.is_upright, pen(mark.look)))
        self._show_axis("bottom", plot.x)
        self._show_axis("left", plot.y)
        self.invertY(plot.y.low > plot.y.high)
        across, up = ((axis.low, axis.high) for axis in (plot.x, plot.y))
        self.setRange(xRange=across, yRange=sorted(up), padding=0)

    def _show_axis(self, side: str, axis: Axis) -> None:
        item = self.getAxis(side)
        if (item.labelText, item.labelStyle) != (axis.title, {"color": theme.colours().muted}):
            item.setLabel(axis.title, color=theme.colours().muted)
        item.setTicks([list(axis.ticks)])

    def _show_series(self, all_series: list[Series]) -> None:
        """Takes all other items off. Making an item takes milliseconds, so they are used again."""
        del self._drawn[len(all_series) :]
        kept = [item for item, _ in self._drawn]
        for item in [each for each in self.getPlotItem().items if each not in kept]:
            self.removeItem(item)
        self._drawn += [(self.plot(), None) for _ in all_series[len(kept) :]]
        for place, series in enumerate(all_series):
            x, y = np.asarray(series.x, float), np.asarray(series.y, float)
            item, before = self._drawn[place]
            if (shown := (x.tobytes(), y.tobytes(), series.look, self._colours)) != before:
                item.setData(x, y, connect="finite", antialias=True, **_style(series.look))
                self._drawn[place] = item, shown


def _style(look: Look) -> dict[str, Any]:
    colour = ink(look.colour, theme.colours())
    colour.setAlphaF(look.opacity)
    is_filled, is_hollow = look.shape and not look.is_hollow, look.shape and look.is_hollow
    return {
        "pen": pen(look),
        "symbol": look.shape or None,
        "symbolSize": look.size,
        "symbolBrush": colour if is_filled else None,
        "symbolPen": pg.mkPen(colour, width=2) if is_hollow else None,
    }
