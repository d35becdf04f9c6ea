"""Compare's plots."""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.comparison import Entry
from granapp.engine.messages import tr
from granapp.engine.model.schema import Column
from granapp.text.scoreboard.headings import SCORES, percent
from granapp.ui.views.compare import series
from granapp.ui.widgets import theme

_MOST_MARKERS = 40  # on one curve
_MOST_COLUMNS = 7
# The labelled multiples of each power of ten, on an axis that spans more than so many powers.
_TICKS = ((2.5, (1,)), (0.9, (1, 2, 5)), (0, (1, 1.5, 2, 3, 4, 6, 8)))


class Plot(pg.PlotWidget):
    def __init__(self, name: str, explanation: str, bottom: str, left: str = "") -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setToolTip(theme.plain(explanation))
        self.setLabel("bottom", bottom)
        if left:
            self.setLabel("left", left)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
            self.getAxis(side).setStyle(maxTickLevel=1)
        self.setMouseEnabled(False, False)
        self.setAntialiasing(True)
        self.setMinimumSize(180, 110)
        self.getPlotItem().layout.setContentsMargins(4, 8, 12, 2)

    def begin(self) -> None:
        self.getPlotItem().clear()
        theme.style_plot(self)

    def use_metric(self, metric: str) -> int:
        """Label the y axis, and return the factor from a score to its place on that axis."""
        is_share = SCORES[metric].text is percent
        self.setLabel("left", tr(SCORES[metric].title) + " (%)" * is_share)
        return 100 if is_share else 1

    def use_leaves_axis(self, leaves: Sequence[float] | Floats) -> None:
        """Sizes differ by orders of magnitude, so x is their decimal logarithm."""
        low, high = math.log10(min(leaves)) - 0.12, math.log10(max(leaves)) + 0.12
        steps = next(steps for span, steps in _TICKS if high - low > span)
        ticks = {int(step * 10**power) for power in range(8) for step in steps}
        self.getAxis("bottom").setTicks([[(math.log10(n), f"{n:,}") for n in sorted(ticks)]])
        self.setXRange(low, high, padding=0)


def faint_line() -> object:
    return pg.mkPen(theme.colours().muted, style=Qt.PenStyle.DashLine)


class SizePlot(Plot):
    def __init__(self) -> None:
        super().__init__(
            tr("Score against size"),
            tr("Bars are 95% intervals, and the dashed line is the baseline."),
            tr("Leaves"),
        )

    def draw(self, entries: Sequence[Entry], metric: str, baseline: float | None) -> None:
        self.begin()
        sizes, scale = [], self.use_metric(metric)
        for index, entry in enumerate(entries):
            if entry.statistics and entry.summary and metric in entry.summary.intervals:
                sizes.append(entry.statistics.n_leaves)
                x, ends = math.log10(sizes[-1]), np.multiply(entry.summary.intervals[metric], scale)
                self.plot([x, x], ends, pen=pg.mkPen(series.colour(index), width=1.5))
                self.plot([x], [scale * entry.summary.figures[metric]], **series.points(index, 11))
        if baseline is not None:
            self.addItem(pg.InfiniteLine(scale * baseline, angle=0, pen=faint_line()))
        self.use_leaves_axis(sizes or [1, 100])


class DepthPlot(Plot):
    def __init__(self) -> None:
        super().__init__(
            tr("Rows finished by each depth"),
            tr(
                "f(i): the rows that have reached a leaf by depth i. A higher curve means fewer "
                "questions."
            ),
            tr("Depth i"),
            tr("Rows at a leaf, f(i)"),
        )

    def draw(self, entries: Sequence[Entry]) -> None:
        self.begin()
        deepest = 1
        for index, entry in enumerate(entries):
            if entry.statistics:
                finished = entry.statistics.finished
                deepest = max(deepest, len(finished))
                markers = series.points(index, 8) if len(finished) <= _MOST_MARKERS else {}
                self.plot(finished, pen=series.line(index), antialias=True, **markers)
        depths = range(0, deepest, math.ceil(deepest / 10))
        self.getAxis("bottom").setTicks([[(depth, str(depth)) for depth in depths]])


class RocPlot(Plot):
    def __init__(self) -> None:
        super().__init__(
            tr("ROC curves"),
            tr("One class against the rest, on tested rows. The dashed diagonal is chance."),
            tr("False positive rate"),
            tr("True positive rate"),
        )
        self.setRange(xRange=(0, 1), yRange=(0, 1))

    def draw(self, curves: dict[int, tuple[Floats, Floats]]) -> None:
        self.begin()
        self.plot([0, 1], [0, 1], pen=faint_line())
        for index, (x, y) in curves.items():
            self.plot(x, y, pen=series.line(index), antialias=True)
            corner = np.argmax(y - x)
            self.plot([x[corner]], [y[corner]], **series.points(index, 9))


class ImportancePlot(Plot):
    def __init__(self) -> None:
        super().__init__(
            tr("Column importance"),
            tr("Each column's share of the information that a tree gains, for the top columns."),
            tr("Importance (%)"),
        )
        self.invertY(True)
        self.getAxis("left").setStyle(hideOverlappingLabels=False)

    def draw(self, entries: Sequence[Entry], columns: Sequence[Column]) -> None:
        self.begin()
        shares = {i: 100 * e.statistics.importance for i, e in enumerate(entries) if e.statistics}
        highest = np.max([np.zeros(len(columns)), *shares.values()], axis=0)
        top = np.argsort(-highest, kind="stable")[: min(_MOST_COLUMNS, np.count_nonzero(highest))]
        places = np.arange(len(top))
        guides = np.column_stack([np.zeros(len(top)), highest[top]]).ravel()
        self.plot(guides, places.repeat(2), connect="pairs", pen=theme.colours().border)
        for index, share in shares.items():
            # Slightly apart, so that equal shares do not hide each other.
            offset = 0.4 * ((index + 0.5) / len(entries) - 0.5)
            self.plot(share[top], places + offset, pen=None, **series.points(index, 9))
        metrics = self.fontMetrics()
        names = [
            metrics.elidedText(columns[c].name, Qt.TextElideMode.ElideMiddle, 130) for c in top
        ]
        self.getAxis("left").setTicks([list(enumerate(names))])
        self.getAxis("left").setWidth(max(map(metrics.horizontalAdvance, names), default=0) + 12)
        self.setYRange(-0.5, max(len(top), 1) - 0.5, padding=0)
