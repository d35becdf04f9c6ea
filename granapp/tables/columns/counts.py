"""A column's values with their counts, and the numbers and dates that look like missing codes."""

import re
from dataclasses import dataclass
from math import isnan

import numpy as np

from granapp.engine.arrays import Floats, Longs
from granapp.engine.model.schema import Kind
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.ranges import cut_text
from granapp.tables.columns.typed import typed_value

_MOST_NUMBERS, _OF_EACH_END = 1_000, 100
_MOST_CODES = 4  # at one end, as in 996, 997, 998 and 999
_CODE = re.compile(r"-[1-9]|-?(?:9+[6-9]|77+|88+|66+|9+\.9+)")
_CODE_DATE = re.compile(r"(?:0001|1753|1800|1900|1901|1970)-01-01|1899-12-3.|.{2}99-12-31")


@dataclass(frozen=True, eq=False)
class ValueCounts:
    column: TableColumn
    counts: dict[str, int]  # of very many numbers, only the smallest, largest and commonest
    n_missing: int
    numbers: Floats  # each once, ascending; empty for categories
    rows_of_numbers: Longs

    @classmethod
    def of(cls, column: TableColumn, rows: Longs) -> "ValueCounts":
        cells, kind = column.own_meaning.cells()[rows], column.choices.kind
        if kind is Kind.NOMINAL:
            values = column.own_meaning.values
            n_missing, *each = np.bincount(cells + np.intp(1), minlength=len(values) + 1).tolist()
            counts = {value: n for value, n in zip(values, each, strict=True) if n}
            return cls(column, counts, n_missing, np.empty(0), np.empty(0, np.int64))
        numbers, sizes = np.unique(cells[~np.isnan(cells)], return_counts=True)
        listed = np.arange(len(numbers))
        if len(numbers) > _MOST_NUMBERS:
            commonest = np.argpartition(-sizes, _OF_EACH_END)[:_OF_EACH_END]
            listed = np.unique([listed[:_OF_EACH_END], listed[-_OF_EACH_END:], commonest])
        counts = {cut_text(float(numbers[at]), kind): int(sizes[at]) for at in listed}
        return cls(column, counts, len(cells) - int(sizes.sum()), numbers, sizes)

    @property
    def is_whole(self) -> bool:
        return len(self.numbers) <= _MOST_NUMBERS

    def find(self, typed: str) -> tuple[str, int] | None:
        """A number or a date as it would be listed, and its rows."""
        choices = self.column.choices
        if choices.kind is Kind.NOMINAL:
            return None
        if isnan(number := typed_value(choices.kind, typed, choices.convention)):
            return None
        return cut_text(number, choices.kind), int(
            self.rows_of_numbers[self.numbers == number].sum()
        )

    def likely_codes(self) -> list[str]:
        """Values such as 999 or -1 that lie well apart from the rest."""
        kind = self.column.choices.kind
        pattern = _CODE_DATE if kind is Kind.DATE else _CODE
        found: list[str] = []
        for inwards in (self.numbers, self.numbers[::-1]):
            texts = [cut_text(number, kind) for number in inwards[:_MOST_CODES].tolist()]
            for n in range(min(len(texts), len(inwards) - 2), 0, -1):
                if all(map(pattern.fullmatch, texts[:n])) and _is_apart(inwards, n):
                    found += texts[:n]
                    break
        return found


def _is_apart(inwards: Floats, n: int) -> bool:
    """Whether the first `n` are negative among others that are not, or far from those."""
    last, rest = inwards[n - 1], inwards[n:]
    middle = rest[(len(rest) + 1) // 2 - (len(rest) > 2)]
    is_scale = len(rest) < 2 * n + 2 and rest[0] - last <= 1  # such as -2 to 2
    return bool(last < 0 <= rest[0] and not is_scale) or abs(rest[0] - last) > abs(middle - rest[0])
