"""Row weights: which are valid, and whether they are counts or sampling weights."""

from collections.abc import Iterable
from math import prod

import numpy as np
import pandas as pd

from granapp.engine.arrays import Cells, Floats, Longs, Mask
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.dataset import row_number
from granapp.tables.columns.spelling import quoted

MOST_COUNTED = 10**15  # rows, so that sums of counts stay exact

_FEW_VALUES = 20
_FULL_GRID = 20  # a grid is well filled if it has at most this many cells for each row
_SMALL_COUNT = 5
_LARGEST_WEIGHT = 1e100


def check_weights(
    weights: Floats, name: str, are_counts: bool = False, file_rows: Longs | None = None
) -> None:
    """`name` is as the message shows it."""

    def refusal(message: str, row: int) -> InputError:
        number = row_number(row, file_rows)
        return InputError(message.format(row=number, name=name, weight=weights[row]))

    if not (is_valid := (weights >= 0) & (weights <= _LARGEST_WEIGHT)).all():
        row = int(is_valid.argmin())
        if np.isnan(weights[row]):
            message = tr("Row {row} has no weight in {name}. Give it a number, or 0 to skip it.")
        else:
            message = tr("Row {row} has {weight:g} in {name}, but weights go from 0 to 1e100.")
        raise refusal(message, row)
    if len(weights) and not weights.any():
        raise InputError(tr("Every weight in {name} is zero.").format(name=name))
    if are_counts and (is_fraction := weights % 1 > 0).any():
        message = tr("Row {row} has {weight:g} in {name}, but counts are whole numbers.")
        raise refusal(message, int(is_fraction.argmax()))
    if are_counts and weights.sum() > MOST_COUNTED:
        message = tr("The counts in {name} add up to more than the limit of {limit:,}.")
        raise InputError(message.format(name=name, limit=MOST_COUNTED))


def column_weights(
    name: str, cells: Floats, has_target: Mask, are_counts: bool, file_rows: Longs | None = None
) -> Floats:
    """A column's cells as checked weights. A row without a target needs none."""
    weights = np.where(has_target, cells, 0.0)
    if has_target.any():
        check_weights(weights, quoted(name), are_counts, file_rows)
    return weights


def weights_text(name: str, are_counts: bool) -> str:
    if are_counts:
        text = tr("{name} holds counts: each row stands for that many rows.")
    else:
        text = tr("{name} holds sampling weights: only their ratios matter, and limits count rows.")
    return text.format(name=quoted(name))


def could_be_counts(weights: Floats) -> bool:
    return bool(
        (weights >= 0).all() and not (weights % 1).any() and 0 < weights.sum() <= MOST_COUNTED
    )


def are_counts(weights: Floats, columns: Iterable[Cells]) -> bool:
    """Whether the weights count the rows of each combination of a few values."""
    if not could_be_counts(weights):
        return False
    if (grid := Grid.of(columns, len(weights), max(_FEW_VALUES, len(weights) / 2))) is None:
        return False
    return grid.is_counted_by(weights) or (
        # A column may have been left out of an aggregated table, so that combinations repeat.
        grid.is_full and bool(weights[weights > 0].min() <= _SMALL_COUNT)
    )


class Grid:
    """The combinations of values that a table's rows have."""

    def __init__(self, sizes: list[int], n_filled: int, n_rows: int) -> None:
        self.sizes = sizes  # each column's number of values
        self.is_full = prod(sizes) <= _FULL_GRID * n_rows
        self.has_repeats = n_filled < n_rows

    @classmethod
    def of(cls, columns: Iterable[Cells], n_rows: int, most: float) -> "Grid | None":
        """None if a column has more than `most` values."""
        combinations, n_filled, sizes = np.zeros(n_rows, np.int64), 1, []
        for cells in columns:
            codes, values = pd.factorize(cells, use_na_sentinel=False)
            if len(values) > most:
                return None
            sizes.append(len(values))
            if n_filled < n_rows:
                combinations, filled = pd.factorize(combinations * len(values) + codes)
                n_filled = len(filled)
        return cls(sizes, n_filled, n_rows)

    def is_counted_by(self, counts: Floats) -> bool:
        """Counting lists each combination once. In a sparse grid, most of them occur only once."""
        if self.has_repeats:
            return False
        ones, twos = (np.count_nonzero(counts == count) for count in (1, 2))
        return self.is_full or bool(ones > max(1.5 * twos, len(counts) / 3))
