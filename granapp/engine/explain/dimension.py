"""One column as a side of the map of decisions, cut into slots that no split divides."""

from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Cells, Floats
from granapp.engine.model.schema import MISSING, Column

MOST_VALUES = 30
LARGEST = 1e150  # a plot cannot do arithmetic on more; such values count as beyond its ends
_MARGIN, _MISSING_BAND = 0.03, 0.1  # of the numbers' span
_SPREAD = 0.8  # of a category's band, over which its rows are scattered


@dataclass(frozen=True, eq=False)
class Dimension:
    """A number is at its own place, and category i around i. Missing cells have the last slot."""

    index: int
    column: Column
    bounds: Floats  # slot i runs from bounds[i] to bounds[i + 1]
    cells: Cells  # one that stands for each slot
    has_missing: bool
    places: Floats  # of the rows; NaN for one that has none

    @classmethod
    def of(
        cls, index: int, column: Column, cells: Cells, targets: Cells, thresholds: Floats
    ) -> "Dimension":
        shifts = _SPREAD * (np.random.default_rng(index).random(len(cells)) - 0.5)
        if column.is_nominal:
            return cls._of_categories(index, column, cells, targets, shifts)
        return cls._of_numbers(index, column, cells, thresholds, shifts)

    @classmethod
    def _of_categories(
        cls, index: int, column: Column, cells: Cells, targets: Cells, shifts: Floats
    ) -> "Dimension":
        codes, counts = np.unique(cells[cells >= 0], return_counts=True)
        codes = np.sort(codes[np.argsort(-counts, kind="stable")[:MOST_VALUES]])
        if not column.is_ordered:  # Values that a tree would group then lie side by side.
            codes = codes[np.argsort([targets[cells == c].mean() for c in codes], kind="stable")]
        if has_missing := bool((cells == MISSING).any()) or not len(codes):
            codes = np.append(codes, MISSING)
        is_in = cells[:, None] == codes
        places = np.where(is_in.any(axis=1), is_in.argmax(axis=1) + shifts, np.nan)
        bounds = np.arange(-0.5, len(codes), dtype=float)
        return cls(index, column, bounds, codes, has_missing, places)

    @classmethod
    def _of_numbers(
        cls, index: int, column: Column, cells: Cells, thresholds: Floats, shifts: Floats
    ) -> "Dimension":
        places = np.where(np.abs(cells) < LARGEST, cells, np.nan)
        known = places[~np.isnan(places)]
        low, high = (known.min(), known.max()) if len(known) else (0.0, 1.0)
        margin = max(_MARGIN * (high - low), 1e-9 * abs(high)) if high > low else abs(high) or 1.0
        if column.step and high - low < MOST_VALUES * column.step:  # or rows would hide each other
            places, margin = places + shifts * column.step, column.step / 2
        low, high, edges = low - margin, high + margin, _edges(column, thresholds)
        bounds = np.unique([low, *edges[(low < edges) & (edges < high)], high])
        slots = np.floor(bounds[1:] / column.step) * column.step if column.step else bounds[1:]
        if not (is_missing := np.isnan(cells)).any():
            return cls(index, column, bounds, slots, False, places)
        band = _MISSING_BAND * (high - low)
        places = np.where(is_missing, high + band * (0.5 + shifts), places)
        slots = np.append(slots, np.nan)
        return cls(index, column, np.append(bounds, high + band), slots, True, places)

    @property
    def end_of_values(self) -> float:
        return float(self.bounds[-1 - self.has_missing])

    def span(self, slots: range) -> tuple[float, float]:
        return float(self.bounds[slots.start]), float(self.bounds[slots.stop])

    def slot_of(self, places: Floats | float) -> Cells:
        return np.clip(np.searchsorted(self.bounds, places) - 1, 0, len(self.cells) - 1)

    def spans(self, codes: tuple[int, ...], low: float, high: float) -> list[tuple[float, float]]:
        """Where a condition holds: on these codes, and for numbers between `low` and `high`."""
        pieces: list[tuple[float, float]]
        if self.column.is_nominal:
            pieces = [(at - 0.5, at + 0.5) for at in np.flatnonzero(np.isin(self.cells, codes))]
        else:
            low, high = _edges(self.column, np.array([low, high])).tolist()
            pieces = [(max(low, self.bounds[0]), min(high, self.end_of_values))]
            pieces += [(self.end_of_values, self.bounds[-1])] * (MISSING in codes)
        joined: list[tuple[float, float]] = []
        for start, stop in pieces:
            if start < stop:
                joined.append(
                    (joined.pop()[0] if joined and joined[-1][1] == start else start, stop)
                )
        return joined


def _edges(column: Column, thresholds: Floats) -> Floats:
    """`≤ 5` on whole numbers is drawn at 5.5, so that no row lies on the line."""
    return (np.floor(thresholds / column.step) + 0.5) * column.step if column.step else thresholds
