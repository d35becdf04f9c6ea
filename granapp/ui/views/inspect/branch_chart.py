"""The target in each branch of a split, as a chart to export."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from granapp.engine.explain.division import Parts
from granapp.engine.messages import tr
from granapp.text.conditions import Condition
from granapp.text.summary import Summary
from granapp.ui.charts.chart import Axis, Box, Chart, Look, Mark, Plot, Series, Text, cells_of
from granapp.ui.views.inspect.profiles import class_layers, layers_unit


def branch_chart(
    title: str, conditions: Sequence[Condition], branches: Summary, notes: Sequence[str]
) -> Chart:
    places, names = np.arange(len(conditions)), [each.text() for each in conditions]
    parts = Parts(branches.n_rows[places], branches.values.taken(places))
    numbers: list[tuple[str, Any]] = [(tr("Branch"), names), (tr("Rows"), parts.n_rows)]
    marks: list[Mark] = []
    if branches.scale:
        target = branches.scale.column
        means = np.where(parts.n_rows > 0, parts.values.mean, np.nan)
        deviations = np.sqrt(parts.values.variance)
        low, high, spread = means - deviations, means + deviations, tr("Standard deviation")
        for at in places.tolist():
            marks.append(Series([low[at], high[at]], [at, at], Look("muted", 1.5), f"± {spread}"))
        marks.append(Series(means, places, Look("accent", shape="o", size=8), tr("Mean")))
        numbers += [(tr("Mean"), cells_of(target, means)), (spread, deviations)]
        across = Axis.around(target.name, low, high, column=target)
        names = [f"{name} ({branches.rows(at)})" for at, name in enumerate(names)]
    else:
        ends = np.zeros(len(places))
        for name, colour, counts in class_layers(parts, branches):
            for at in np.flatnonzero(counts).tolist():
                x, figure = (ends[at], ends[at] + counts[at]), f"{counts[at]:,.0f}"
                marks.append(Box(x, (at - 0.36, at + 0.36), colour, 0.75, figure, name=name))
            numbers.append((name, counts))
            ends = ends + counts
        marks += [Text(end, at, branches.rows(at)) for at, end in enumerate(ends.tolist())]
        across = Axis.between(layers_unit(branches), 0, max(1.3 * ends.max(), 5), most_ticks=5)
    plot = Plot(across, Axis.of_names("", names, is_reversed=True), marks, 28 * len(places))
    return Chart(title, [plot], numbers, notes, width=560)
