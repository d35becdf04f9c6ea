"""The Search tab's plots."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from granapp.engine.growing.progress import Point
from granapp.engine.messages import tr
from granapp.ui.charts.chart import Axis, Look, Plot, Series
from granapp.ui.charts.view import PlotView

_REACH = 30  # pixels between a click and the point that it picks


def _height(title: str, values: Sequence[float]) -> Axis:
    # At least a few units, or whole numbers would get ticks between them.
    low, high = min(values), max(values)
    return Axis.around(title, [max(low - 2, 0), max(high + 2, 4)], most_ticks=4)


class HistoryPlot(PlotView):
    """One measure of the best tree so far, as the search goes on."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_history(
        self, done: Sequence[float], values: Sequence[float], measure: str, basis: str
    ) -> None:
        percents = 100 * np.array(done)
        marks = [
            Series(percents.repeat(2)[1:], np.repeat(values, 2)[:-1], Look("accent", 2)),
            Series(percents[-1:], values[-1:], Look("accent", shape="o")),
        ]
        across = Axis.around(tr("Work done (%)"), [0, percents[-1] or 100], most_ticks=4)
        plot = Plot(across, _height(measure, values), marks, 220)
        self.show_plot(plot, [(across.title, percents), (measure, values)], basis)


class FrontPlot(PlotView):
    """The Pareto front of errors against tree size. A click picks a tree."""

    picked = Signal(int)  # The number of leaves of the picked tree.

    def __init__(self) -> None:
        super().__init__(
            tr("The fewest errors for each size"),
            tr("Each point is the best tree found of its size. Click one to show it."),
        )
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._front: Sequence[Point] = ()
        self.scene().sigMouseClicked.connect(self._pick_nearest)

    def show_front(
        self, front: Sequence[Point], shown_leaves: int, measure: str, basis: str
    ) -> None:
        self._front = front
        leaves, errors = [point.leaves for point in front], [point.errors for point in front]
        x, y, is_shown = np.log10(leaves), np.array(errors), np.equal(leaves, shown_leaves)
        ring = Look("highlight", shape="o", size=14, is_hollow=True)
        marks = [
            Series(x, y, Look("border", 1)),
            Series(x, y, Look("accent", shape="o", size=5), tr("The best tree found of its size")),
            Series(x[is_shown], y[is_shown], ring, tr("The tree on show") * bool(is_shown.any())),
        ]
        plot = Plot(Axis.of_sizes(tr("Leaves"), leaves), _height(measure, errors), marks, 220)
        self.show_plot(plot, [(tr("Leaves"), leaves), (measure, errors)], basis)

    def scene_position(self, point: Point) -> Any:
        return self.getViewBox().mapViewToScene(pg.Point(math.log10(point.leaves), point.errors))

    def _pick_nearest(self, click: Any) -> None:
        def distance(point: Point) -> float:
            return pg.Point(self.scene_position(point) - click.scenePos()).length()

        if self._front and distance(nearest := min(self._front, key=distance)) <= _REACH:
            self.picked.emit(nearest.leaves)
