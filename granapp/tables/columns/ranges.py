"""Turning a numeric target into classes."""

from itertools import pairwise

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.model.schema import MISSING, Kind
from granapp.tables.columns.cells import code_type, number_text
from granapp.tables.columns.meaning import Meaning
from granapp.text.figures import format_value

DEFAULT_RANGES = 4


def quantile_cuts(numbers: Floats, kind: Kind, n_ranges: int) -> tuple[float, ...]:
    """Cuts that give ranges with about equally many rows."""
    ascending = np.sort(numbers[~np.isnan(numbers)])
    # A cut at the largest value would leave the last range empty.
    n_below_top = np.searchsorted(ascending, ascending[-1]) if len(ascending) else 0
    if not n_below_top:
        return ()
    n_rows_below = -(-np.arange(1, n_ranges) * len(ascending) // n_ranges)
    lows = np.unique(ascending[np.minimum(n_rows_below, n_below_top) - 1])
    if kind is not Kind.NUMERIC:
        return tuple(lows.tolist())
    highs = ascending[np.searchsorted(ascending, lows, side="right")]
    return tuple(map(_roundest, lows.tolist(), highs.tolist()))


def _roundest(low: float, high: float) -> float:
    """A number with few digits that is at least `low`, and below `high`."""
    rounded = (float(f"{low / 2 + high / 2:.{digits}g}") for digits in range(1, 17))
    return min((low, *(cut for cut in rounded if low <= cut < high)), key=_n_digits)


def _n_digits(number: float) -> int:
    return len(np.format_float_scientific(abs(number), trim="-").partition("e")[0])


def range_codes(numbers: Floats, cuts: tuple[float, ...]) -> np.ndarray:
    codes = np.searchsorted(cuts, numbers).astype(code_type(len(cuts) + 1))
    codes[np.isnan(numbers)] = MISSING
    return codes


def cut_text(cut: float, kind: Kind) -> str:
    return number_text(cut) if kind is Kind.NUMERIC else format_value(kind, cut)


def range_names(kind: Kind, cuts: tuple[float, ...]) -> tuple[str, ...]:
    ends = [cut_text(cut, kind) for cut in cuts]
    between = [f"({low}, {high}]" for low, high in pairwise(ends)]
    return (f"<= {ends[0]}", *between, f"> {ends[-1]}")


def as_ranges(measure: Meaning, kind: Kind, cuts: tuple[float, ...]) -> Meaning:
    codes = range_codes(measure.lookup, cuts)
    return Meaning(measure.source, codes, measure.missing, range_names(kind, cuts))
