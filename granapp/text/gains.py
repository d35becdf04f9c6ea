"""The lines and labels of a gains chart, in a box of size 1 × 1, for the window and the report."""

from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.messages import tr
from granapp.text.segments import SegmentTexts

_STEPS = 500  # of the points within one step across, only the first and the last are drawn
QUARTERS = tuple((share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1))


@dataclass(frozen=True, eq=False)
class Gains:
    x_title: str
    y_title: str
    y_ticks: tuple[tuple[float, str], ...]
    x: Floats  # for each segment
    y: Floats
    values: Floats  # the shares or the means that `y` stands for
    curve: list[tuple[float, float]]
    chance: tuple[float, float]  # the heights of the ends of the line for rows picked at random


def gains_of(texts: SegmentTexts) -> Gains:
    """The share captured or, where shares of a total mean nothing, the running mean."""
    segments, x = texts.segments, np.nan_to_num(texts.segments.covered)
    start, ticks, chance = [(0.0, 0.0)], QUARTERS, (0.0, 1.0)
    if segments.has_lift or not texts.summary.scale or not segments.rows.any():
        y = values = np.nan_to_num(segments.captured)
        title = tr("Captured: {subject}")
    else:
        means = np.append(segments.running_rate, segments.overall)
        values = segments.running_rate
        low, high = float(np.nanmin(means)), float(np.nanmax(means))
        heights = (means - low) / (high - low or 1)
        y, chance = heights[:-1], (float(heights[-1]),) * 2
        start = [(0.0, float(heights[~np.isnan(heights)][0]))]
        ticks = tuple((at, texts.rate(low + at * (high - low))) for at in (0, 0.5, 1))
        title = tr("Mean so far: {subject}")
    steps = np.floor(x * _STEPS)
    is_drawn = (np.diff(steps, prepend=-1) > 0) | (np.diff(steps, append=np.inf) > 0)
    is_drawn &= ~np.isnan(y)
    curve = start + list(zip(x[is_drawn].tolist(), y[is_drawn].tolist(), strict=True))
    across = tr("Share of weight, from the top segment down")
    if not texts.summary.is_weighted:
        across = tr("Share of rows, from the top segment down")
    return Gains(across, title.format(subject=texts.subject), ticks, x, y, values, curve, chance)
