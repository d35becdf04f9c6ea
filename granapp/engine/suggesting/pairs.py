"""The ratios, differences and equalities that a table's columns allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

import numpy as np

from granapp.engine.arrays import Cells
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.schema import MISSING, UNSEEN, Column, Kind

_FEWEST_ON_A_SIDE = 5  # rows, of an equality


class Operator(StrEnum):
    EQUALITY = "="
    DIFFERENCE = "-"
    RATIO = "/"


@dataclass(frozen=True, slots=True)
class Pair:
    """A formula of two of a dataset's columns."""

    left: int
    operator: Operator
    right: int

    @property
    def places(self) -> set[int]:
        return {self.left, self.right}

    def column(self) -> Column:
        if self.operator is Operator.EQUALITY:
            return Column("", Kind.NOMINAL, ("false", "true"))
        return Column("", Kind.NUMERIC)

    def cells(self, dataset: Dataset) -> Cells:
        """As a formula column has them, except that dates differ by seconds."""
        left, right = dataset.cells[self.left], dataset.cells[self.right]
        if self.operator is not Operator.EQUALITY:
            with np.errstate(all="ignore"):
                cells = left / right if self.operator is Operator.RATIO else left - right
            cells[np.isinf(cells)] = np.nan
            return cells
        first, second = dataset.schema.columns[self.left], dataset.schema.columns[self.right]
        if not first.is_nominal:
            is_missing = np.isnan(left) | np.isnan(right)
        else:
            is_missing = (left < 0) | (right < 0)
            if first.values != second.values:
                code_of = {value: code for code, value in enumerate(first.values)}
                codes = [code_of.get(value, UNSEEN) for value in second.values]
                right = np.array([*codes, UNSEEN, MISSING])[right]
        return np.where(is_missing, np.int8(MISSING), left == right)


def with_columns(dataset: Dataset, places: Sequence[int]) -> Dataset:
    columns = tuple(dataset.schema.columns[place] for place in places)
    cells = tuple(dataset.cells[place] for place in places)
    return replace(dataset, schema=replace(dataset.schema, columns=columns), cells=cells)


def with_pairs(dataset: Dataset, pairs: Sequence[Pair]) -> Dataset:
    """The formulas come last, so that a column of the table wins a tie with one."""
    columns = (*dataset.schema.columns, *(pair.column() for pair in pairs))
    cells = (*dataset.cells, *(pair.cells(dataset) for pair in pairs))
    return replace(dataset, schema=replace(dataset.schema, columns=columns), cells=cells)


def pairs_of(dataset: Dataset, places: Sequence[int]) -> Iterator[Pair]:
    """Of these columns, which are of one kind. The plainer formula of two columns comes first."""
    columns = dataset.schema.columns
    if columns[places[0]].is_nominal:
        values = {place: set(columns[place].values) for place in places}
        for left, right in combinations(places, 2):
            if not values[left].isdisjoint(values[right]):
                yield from _equality(dataset, left, right)
        return
    spreads = {place: _Spread.of(dataset.cells[place]) for place in places}
    for left, right in combinations(places, 2):
        yield from _equality(dataset, left, right)
        if spreads[left].is_two_valued or spreads[right].is_two_valued:
            continue
        small, large = sorted((left, right), key=lambda place: spreads[place].mean)
        yield Pair(large, Operator.DIFFERENCE, small)
        if columns[left].kind is Kind.DATE:
            continue
        # Dividing by zero loses a row. Without negative numbers, a / b and b / a sort rows alike.
        above, below = sorted((small, large), key=lambda place: -spreads[place].n_zeros)
        yield Pair(above, Operator.RATIO, below)
        if spreads[left].has_both_signs or spreads[right].has_both_signs:
            yield Pair(below, Operator.RATIO, above)


@dataclass(frozen=True, slots=True)
class _Spread:
    mean: float
    n_zeros: int
    has_both_signs: bool
    is_two_valued: bool

    @classmethod
    def of(cls, cells: Cells) -> "_Spread":
        if not len(known := cells[np.isfinite(cells)]):
            return cls(0, 0, False, True)
        low, high = known.min(), known.max()
        is_two_valued = bool(((known == low) | (known == high)).all())
        mean = float((known / len(known)).sum())
        return cls(mean, int((known == 0).sum()), low < 0 < high, is_two_valued)


def _equality(dataset: Dataset, left: int, right: int) -> Iterator[Pair]:
    pair = Pair(left, Operator.EQUALITY, right)
    cells = pair.cells(dataset)
    if min(np.count_nonzero(cells == 1), np.count_nonzero(cells == 0)) >= _FEWEST_ON_A_SIDE:
        yield pair
