"""Compare's plots."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import Qt

from granapp.engine.arrays import Floats
from granapp.engine.messages import tr
from granapp.text.scoreboard.headings import SCORES, percent
from granapp.text.scoreboard.verdicts import tested_by
from granapp.ui.charts.chart import (
    FAINT,
    Axis,
    Chart,
    Level,
    Look,
    Mark,
    Plot,
    Series,
    columns_of,
)
from granapp.ui.charts.view import PlotView
from granapp.ui.views.compare import series
from granapp.ui.views.compare.model import CompareModel

_MOST_MARKERS = 40  # on one curve
_MOST_COLUMNS = 7


def score_axis(metric: str) -> tuple[str, int]:
    """The title, and the factor from a score to its place on the axis."""
    is_share = SCORES[metric].text is percent
    return tr(SCORES[metric].title) + " (%)" * is_share, 100 if is_share else 1


def testing_note(model: CompareModel) -> str:
    comparison = model.comparison
    return tr("Tested by: {method}.").format(method=tested_by(comparison)) if comparison else ""


def baseline_of(model: CompareModel, metric: str) -> list[Level]:
    score = model.records()[-1].get(metric)
    return [] if score is None else [Level(score_axis(metric)[1] * score, FAINT, tr("Baseline"))]


class SizePlot(PlotView):
    def __init__(self) -> None:
        super().__init__(
            tr("Score against size"),
            tr("Bars are 95% intervals, and the dashed line is the baseline."),
        )

    def draw(self, model: CompareModel) -> None:
        metric, (title, scale) = model.metric, score_axis(model.metric)
        marks: list[Mark] = []
        rows: list[tuple[Any, ...]] = []
        for index, entry in enumerate(model.entries()):
            if entry.statistics and entry.summary and metric in entry.summary.intervals:
                name, leaves = model.configurations[index].name, entry.statistics.n_leaves
                x, ends = math.log10(leaves), np.multiply(entry.summary.intervals[metric], scale)
                score = scale * entry.summary.figures[metric]
                marks.append(Series([x, x], ends, Look(series.colour(index), 1.5)))
                marks.append(Series([x], [score], series.points(index, 11), name))
                rows.append((name, leaves, score, *ends))
        if not rows:
            self.show_chart(None)
            return
        across, baseline = (
            Axis.of_sizes(tr("Leaves"), [r[1] for r in rows]),
            baseline_of(model, metric),
        )
        up = Axis.around(title, [row[2:] for row in rows], [each.at for each in baseline])
        rows += [(each.name, None, each.at, None, None) for each in baseline]
        headings = (tr("Tree"), tr("Leaves"), title, tr("95% low"), tr("95% high"))
        plot = Plot(across, up, [*marks, *baseline])
        self.show_plot(plot, columns_of(headings, rows), self.explanation, testing_note(model))


class DepthPlot(PlotView):
    def __init__(self) -> None:
        super().__init__(
            tr("Rows finished by each depth"),
            tr(
                "f(i): the rows that have reached a leaf by depth i. A higher curve means fewer "
                "questions."
            ),
        )

    def draw(self, model: CompareModel) -> None:
        lines = []
        for index, entry in enumerate(model.entries()):
            if entry.statistics:
                finished, name = entry.statistics.finished, model.configurations[index].name
                look = series.line(index, 8 * (len(finished) <= _MOST_MARKERS))
                lines.append(Series(np.arange(len(finished)), finished, look, name))
        if not lines:
            self.show_chart(None)
            return
        deepest = max(len(line.x) for line in lines)
        ticks = [(depth, str(depth)) for depth in range(0, deepest, math.ceil(deepest / 10))]
        across = replace(Axis.around(tr("Depth i"), [0, deepest - 1]), ticks=ticks)
        up = Axis.around(tr("Rows at a leaf, f(i)"), 0, *(line.y for line in lines))
        self.show_plot(Plot(across, up, lines), series.numbers(lines, across, up), self.explanation)


class RocPlot(PlotView):
    def __init__(self) -> None:
        super().__init__(
            tr("ROC curves"),
            tr("One class against the rest, on tested rows. The dashed diagonal is chance."),
        )

    def draw(
        self, model: CompareModel, curves: Mapping[int, tuple[Floats, Floats]], positive: str
    ) -> None:
        # A tree may have been removed while its curve was traced.
        if not curves or max(curves) >= len(model.configurations):
            self.show_chart(None)
            return
        marks, key = [Series([0, 1], [0, 1], FAINT)], []
        for index, (x, y) in curves.items():
            corner = np.argmax(y - x)
            marks.append(Series(x, y, series.line(index)))
            marks.append(Series([x[corner]], [y[corner]], series.points(index, 9)))
            key.append(Series(x, y, series.line(index, 9), model.configurations[index].name))
        across = Axis.around(tr("False positive rate"), [0, 1])
        up = Axis.around(tr("True positive rate"), [0, 1])
        self.show_chart(
            Chart(
                tr("ROC curves for the class {name}").format(name=positive),
                [Plot(across, up, marks, 360)],
                series.numbers(key, across, up),
                [self.explanation, testing_note(model)],
                key,
                width=430,
            )
        )


class ImportancePlot(PlotView):
    def __init__(self) -> None:
        super().__init__(
            tr("Column importance"),
            tr("Each column's share of the information that a tree gains, for the top columns."),
        )
        self.getAxis("left").setStyle(hideOverlappingLabels=False)

    def draw(self, model: CompareModel) -> None:
        dataset, entries = model.state.dataset, model.entries()
        shares = {i: 100 * e.statistics.importance for i, e in enumerate(entries) if e.statistics}
        if not shares or dataset is None:
            self.show_chart(None)
            return
        highest = np.max(list(shares.values()), axis=0)
        used = np.argsort(-highest, kind="stable")[: np.count_nonzero(highest)]
        top, names = used[:_MOST_COLUMNS], [dataset.schema.columns[c].name for c in used]
        places = np.arange(len(top))
        ends = np.outer(highest[top], [0, 1, np.nan]).ravel()  # NaN parts the lines
        marks = [Series(ends, places.repeat(3), Look("border", 1))]
        numbers: list[tuple[str, Any]] = [(tr("Column"), names)]
        for index, share in shares.items():
            # Slightly apart, so that equal shares do not hide each other.
            offset, name = (
                0.4 * ((index + 0.5) / len(entries) - 0.5),
                model.configurations[index].name,
            )
            marks.append(Series(share[top], places + offset, series.points(index, 9), name))
            numbers.append((f"{name} (%)", share[used]))
        across = Axis.around(tr("Importance (%)"), 0, highest)
        down = Axis.of_names("", names[: len(top)], is_reversed=True)
        self.show_plot(Plot(across, down, marks, 32 * max(len(top), 2)), numbers, self.explanation)
        metrics = self.fontMetrics()
        short = [metrics.elidedText(n, Qt.TextElideMode.ElideMiddle, 130) for _, n in down.ticks]
        self.getAxis("left").setTicks([list(enumerate(short))])
        self.getAxis("left").setWidth(max(map(metrics.horizontalAdvance, short), default=0) + 12)
