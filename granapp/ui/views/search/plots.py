"""The Search tab's plots."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from granapp.engine.growing.progress import Point
from granapp.engine.messages import tr
from granapp.ui.widgets import theme

_REACH = 30  # pixels between a click and the point that it picks


class _Plot(pg.PlotWidget):
    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setMouseEnabled(False, False)
        self.setMinimumSize(140, 90)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.getPlotItem().setContentsMargins(0, 4, 12, 0)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
            self.getAxis(side).setStyle(maxTickLevel=0)

    def _style(self, across: str, up: str) -> None:
        theme.style_plot(self)
        self.setLabel("bottom", across, color=theme.colours().muted)
        self.setLabel("left", up, color=theme.colours().muted)

    def _fit_height(self, values: Sequence[float]) -> None:
        # At least a few units, or whole numbers would get ticks between them.
        low, high = min(values), max(values)
        self.setYRange(max(low - 1, 0), max(high + 1, 3), padding=0.15)


class HistoryPlot(_Plot):
    """One measure of the best tree so far, as the search goes on."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.curve = self.plot(stepMode="right", antialias=True)
        self._last = self.plot(pen=None, symbol="o", symbolSize=7, symbolPen=None)

    def show_history(self, done: Sequence[float], values: Sequence[float], measure: str) -> None:
        self._style(tr("Work done (%)"), measure)
        accent, percents = theme.colours().accent, [100 * share for share in done]
        self.curve.setData(percents, values, pen=pg.mkPen(accent, width=2))
        self._last.setData(percents[-1:], values[-1:], symbolBrush=accent)
        self.setXRange(0, percents[-1] or 100, padding=0.07)
        self._fit_height(values)


class FrontPlot(_Plot):
    """The Pareto front of errors against tree size. A click picks a tree."""

    picked = Signal(int)  # The number of leaves of the picked tree.

    def __init__(self) -> None:
        super().__init__(tr("The fewest errors for each size"))
        self.setToolTip(
            theme.plain(tr("Each point is the best tree found of its size. Click one to show it."))
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._front: Sequence[Point] = ()
        self._curve = self.plot(symbol="o", symbolSize=5, symbolPen=None, antialias=True)
        self._ring = self.plot(pen=None, symbol="o", symbolSize=14, symbolBrush=None)
        self.scene().sigMouseClicked.connect(self._pick_nearest)

    def show_front(self, front: Sequence[Point], shown_leaves: int, measure: str) -> None:
        self._style(tr("Leaves"), measure)
        self._front, colours = front, theme.colours()
        # Small trees differ most, so they get the room of a logarithmic axis.
        across, up = [math.log(point.leaves) for point in front], [point.errors for point in front]
        self._curve.setData(across, up, pen=pg.mkPen(colours.border), symbolBrush=colours.accent)
        shown = [place for place, point in enumerate(front) if point.leaves == shown_leaves]
        self._ring.setData(
            [across[place] for place in shown],
            [up[place] for place in shown],
            symbolPen=pg.mkPen(colours.highlight, width=2),
        )
        steps = (1, 2, 5) if front[-1].leaves < 500 else (1,)
        sizes = [step * 10**power for power in range(8) for step in steps]
        self.getAxis("bottom").setTicks([[(math.log(size), f"{size:,}") for size in sizes]])
        self.setXRange(0, max(across[-1], 1), padding=0.05)
        self._fit_height(up)

    def scene_position(self, point: Point) -> Any:
        return self.getViewBox().mapViewToScene(pg.Point(math.log(point.leaves), point.errors))

    def _pick_nearest(self, click: Any) -> None:
        def distance(point: Point) -> float:
            return pg.Point(self.scene_position(point) - click.scenePos()).length()

        if self._front and distance(nearest := min(self._front, key=distance)) <= _REACH:
            self.picked.emit(nearest.leaves)
