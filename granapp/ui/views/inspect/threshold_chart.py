"""The threshold plot as a chart to export, where the gain and the target have an axis each."""

import math
from typing import Any

import numpy as np

from granapp.engine.explain.column import Scatter, ThresholdCurve
from granapp.engine.explain.division import Parts
from granapp.engine.messages import tr
from granapp.engine.model.schema import Column
from granapp.text.explanation.formulas import gain_text
from granapp.text.figures import format_threshold
from granapp.text.summary import Summary
from granapp.ui.charts.chart import (
    Axis,
    Box,
    Chart,
    Level,
    Look,
    Mark,
    Plot,
    Series,
    cells_of,
    sample_note,
    side_by_side,
)
from granapp.ui.views.inspect.profiles import class_layers, layers_unit

_Lower = tuple[Axis, list[Mark], list[tuple[str, Any]]]


def readout_text(column: Column, curve: ThresholdCurve, place: int) -> str:
    return tr("≤ {threshold}: gain {gain}").format(
        threshold=format_threshold(column, float(curve.thresholds[place])),
        gain=gain_text(curve, curve.gains[place]),
    )


def threshold_chart(
    column: Column, curve: ThresholdCurve, place: int | None, summary: Summary, where: str
) -> Chart:
    across = Axis.between(column.name, curve.edges[0], curve.edges[-1], column)
    notes, line = [where], []
    if place is not None:
        name = f"{column.name} {readout_text(column, curve, place)}"
        line = [Level(curve.thresholds[place], Look("highlight", 2), name, is_upright=True)]
    if isinstance(curve.profile, Parts):
        up, marks, numbers = _histogram(column, curve, curve.profile, summary)
    else:
        up, marks, numbers = _scatter(column, curve, curve.profile, place, summary)
        notes.append(sample_note(len(curve.profile.values), curve.profile.n_rows))
    look = Look("accent", 1.5, shape="o" * (len(curve.gains) < 20), size=4)
    gain = Axis.between(tr("gain"), 0, 1.08 * curve.gains.max() or 1, most_ticks=4)
    untitled = Axis("", across.low, across.high, across.ticks)
    gains = [(tr("Threshold"), cells_of(column, curve.thresholds)), (tr("gain"), curve.gains)]
    return Chart(
        tr("The target and the gain along {name}").format(name=column.name),
        [
            Plot(untitled, gain, [Series(curve.thresholds, curve.gains, look), *line], 110),
            Plot(across, up, [*marks, *line], 190),
        ],
        side_by_side(gains, numbers),
        notes,
    )


def _histogram(column: Column, curve: ThresholdCurve, bins: Parts, summary: Summary) -> _Lower:
    edges, gap = curve.edges, (curve.edges[1] - curve.edges[0]) * 0.06
    marks: list[Mark] = []
    numbers = [(tr("From"), cells_of(column, edges[:-1])), (tr("To"), cells_of(column, edges[1:]))]
    feet = np.zeros(len(edges) - 1)
    for name, colour, counts in class_layers(bins, summary):
        for at in np.flatnonzero(counts):
            sides = (edges[at] + gap, edges[at + 1] - gap)
            marks.append(Box(sides, (feet[at], feet[at] + counts[at]), colour, name=name))
        numbers.append((name, counts))
        feet = feet + counts
    top = max(math.ceil(1.05 * feet.max()), 5)
    return Axis.between(layers_unit(summary), 0, top, most_ticks=5), marks, numbers


def _scatter(
    column: Column, curve: ThresholdCurve, points: Scatter, place: int | None, summary: Summary
) -> _Lower:
    target = summary.tree.schema.target
    look = Look("muted", shape="o", size=5 if len(points.values) < 600 else 3, opacity=0.55)
    marks: list[Mark] = [Series(points.values, points.targets, look, tr("rows"))]
    if place is not None:
        x = [curve.edges[0], *curve.thresholds[[place, place]], curve.edges[-1]]
        means = points.means[:, place].repeat(2)
        marks.append(Series(x, means, Look("text", 2), tr("The mean on each side")))
    numbers = [
        (column.name, cells_of(column, points.values)),
        (target.name, cells_of(target, points.targets)),
    ]
    return Axis.around(target.name, points.targets, column=target), marks, numbers
