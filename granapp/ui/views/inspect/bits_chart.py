"""The granules of the Bits tab as a chart to export, over the rows that are in view."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from granapp.engine.explain.bits import Granule
from granapp.engine.messages import tr
from granapp.ui.charts.chart import Axis, Box, Chart, Look, Mark, Plot, Text, columns_of

_MOST_BITS, _MOST_DIGITS = 160, 60  # across the picture
_SIDE = 0.12  # of the rows' width, for the popcounts


@dataclass(frozen=True)
class Line:
    """A labelled granule; or a heading or a sum, with a figure at its right."""

    label: str
    granule: Granule | None = None
    colour: str = ""
    figure: str = ""
    is_heading: bool = False


def bits_chart(lines: Sequence[Line], rows: range, where: str) -> Chart:
    bounds = np.linspace(rows.start, rows.stop, min(len(rows), _MOST_BITS) + 1).astype(np.int64)
    spans = list(zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True))
    has_digits = len(rows) <= _MOST_DIGITS
    outline = Look("base", 1) if has_digits else None
    marks: list[Mark] = []
    table: list[list[object]] = []
    for place, line in enumerate(lines):
        if line.granule is None:
            marks.append(Text(rows.start + 0.5, place, line.figure))
            table.append([line.label, line.figure, *[None] * len(spans)])
            continue
        counts, y = line.granule.counts_between(bounds).tolist(), (place - 0.44, place + 0.44)
        for (start, stop), count in zip(spans, counts, strict=True):
            strength = 0.2 + 0.45 * count / (stop - start) if count else 0.06
            x, digit = (start + 0.5, stop + 0.5), str(count) * has_digits
            marks.append(Box(x, y, line.colour or "muted", strength, digit, outline=outline))
        marks.append(Text(rows.stop + 0.5, place, f"{line.granule.count:,}"))
        table.append([line.label, line.granule.count, *counts])
    ticks = Axis.between("", rows.start + 1, max(rows.stop, rows.start + 8)).ticks
    ticks = [(at, text) for at, text in ticks if at <= rows.stop]
    across = Axis(tr("row"), rows.start + 0.5, rows.stop + 0.5 + _SIDE * len(rows), ticks, False)
    names = [line.label + ":" * line.is_heading for line in lines]
    plot = Plot(across, Axis.of_names("", names, is_reversed=True), marks, 17 * len(lines))
    heads = [
        str(b) if b - a == 1 else tr("rows {first}–{last}").format(first=a + 1, last=b)
        for a, b in spans
    ]
    meaning = tr("Stronger colour is more bits set. At the right is the popcount of all rows.")
    numbers = columns_of([tr("Granule"), tr("Popcount"), *heads], table)
    return Chart(tr("Granules as bits"), [plot], numbers, [where, meaning], width=760)
