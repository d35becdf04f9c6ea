"""Turning a numeric target into classes."""

from itertools import pairwise

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.dataset import MAX_CLASSES
from granapp.engine.schema import MISSING, Kind
from granapp.io.columns.cells import code_type, number_text, spaced_sample
from granapp.io.columns.meaning import Meaning
from granapp.io.wording import format_date

DEFAULT_RANGES = 4
_FEW = 20


def needs_ranges(numbers: Floats) -> bool:
    """Whether these are measurements, rather than a few grades or the codes of many classes."""
    present = numbers[~np.isnan(numbers)]
    distinct = np.unique(present)
    are_whole = bool((distinct == np.round(distinct)).all())
    if len(distinct) <= _FEW:
        return not are_whole and len(distinct) > max(_FEW / 2, len(present) / 2)
    are_numbered = are_whole and distinct[0] in (0, 1) and np.ptp(distinct) == len(distinct) - 1
    return not (are_numbered and len(distinct) <= min(MAX_CLASSES, len(present) / 3))


def quantile_cuts(numbers: Floats, n_ranges: int) -> tuple[float, ...]:
    """Values of the column that cut it into ranges with about equally many rows."""
    present = numbers[~np.isnan(numbers)]
    if not len(present):
        return ()
    shares = np.arange(1, n_ranges) / n_ranges
    cuts = np.quantile(spaced_sample(present, 2_000_000), shares, method="inverted_cdf")
    below_top = present[present < present.max()]
    # A cut at the largest value would leave the last range empty.
    return tuple(np.unique(np.minimum(cuts, below_top.max())).tolist()) if len(below_top) else ()


def range_codes(numbers: Floats, cuts: tuple[float, ...]) -> np.ndarray:
    codes = np.searchsorted(cuts, numbers).astype(code_type(len(cuts) + 1))
    codes[np.isnan(numbers)] = MISSING
    return codes


def cut_text(cut: float, kind: Kind) -> str:
    return format_date(cut) if kind is Kind.DATE else number_text(cut)


def as_ranges(measure: Meaning, kind: Kind, cuts: tuple[float, ...]) -> Meaning:
    ends = [cut_text(cut, kind) for cut in cuts]
    between = [f"({low}, {high}]" for low, high in pairwise(ends)]
    values = (f"<= {ends[0]}", *between, f"> {ends[-1]}")
    return Meaning(measure.source, range_codes(measure.lookup, cuts), measure.missing, values)
