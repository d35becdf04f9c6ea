"""The user's choice of test rows: a random share, or the rows that meet a condition."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from granapp.engine.arrays import Cells, Longs, Mask
from granapp.engine.caching import Memo
from granapp.engine.errors import InputError
from granapp.engine.evaluation.held_out import carried_over, random_shares
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.schema import DAY, Kind
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import NumberCells
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.role import Role
from granapp.tables.formulas.compiling import compile_expression
from granapp.tables.formulas.program import Code, Program
from granapp.tables.formulas.writing import among_text, measure_text, name_text, with_names
from granapp.tables.preparing.stages import Stages
from granapp.tables.preparing.wording import one_line

DEFAULT_SHARE = 0.3

_TEST_WORDS = {"test", "testing", "validation", "holdout", "hold-out", "测试", "测试集"}
_NAMING_VALUES = {
    *(Code.COLUMN, Code.NUMBER, Code.TEXT, Code.SCORE),
    *(Code.EQUAL, Code.AMONG, Code.NOT, Code.OR),
}


class Dealt:
    """How much of each of a file's rows is set aside, as far as that has been decided."""

    def __init__(self, n_rows: int) -> None:
        self.shares: Cells = np.zeros(n_rows, bool)
        self.is_decided = np.zeros(n_rows, bool)
        self._lock = threading.Lock()

    def of(self, rows: Longs | slice, choose: Callable[[Mask, Cells], Cells]) -> Cells:
        """`choose` is told which of these rows are decided, and how. Those stay as they are."""
        with self._lock:
            if not (is_decided := self.is_decided[rows]).all():
                chosen = choose(is_decided, self.shares[rows])
                shares = self.shares.astype(np.result_type(self.shares, chosen))
                shares[rows] = np.where(is_decided, shares[rows], chosen)
                self.shares, self.is_decided[rows] = shares, True
            return self.shares[rows]


@dataclass(frozen=True, eq=False)
class HoldOut:
    """It belongs to one file's rows, and remembers those that it chose.

    If they were chosen afresh after each change of the columns or of the filter, rows that the user
    had already seen would become test rows.
    """

    share: float = DEFAULT_SHARE
    seed: int = 0
    where: str | None = None  # a condition, in place of a random share
    memory: Memo = field(default_factory=Memo, repr=False)

    def afresh(self) -> "HoldOut":
        return replace(self, memory=Memo())

    def dealt(self, units: str, n_rows: int) -> Dealt:
        """`units` names what may not be divided."""
        return self.memory.once(units, lambda: Dealt(n_rows))

    def at_random(self, dataset: Dataset, is_decided: Mask, shares: Cells) -> Cells:
        if is_decided.any() and not dataset.weights_are_counts:
            return carried_over(dataset, is_decided, shares > 0, self.share, self.seed)
        return random_shares(dataset, self.share, self.seed)

    def condition(self, stages: Stages, warnings: list[str] | None = None) -> Program:
        assert self.where is not None
        return compile_expression(self.where, stages.recipe, True, warnings)

    def deciding_names(self, stages: Stages) -> list[str]:
        places = self.condition(stages).columns
        return [name for name, place in stages.recipe.shown.items() if place in places]

    def following(self, new_names: Mapping[str, str], stages: Stages) -> "HoldOut":
        """After the steps have changed. It stays the same choice if it takes the same rows."""
        assert self.where is not None
        changed = {old: new for old, new in new_names.items() if old != new}
        moved = replace(self, where=with_names(self.where, changed))
        try:
            rows = moved.rows_where(stages)
        except InputError as error:
            message = tr("The test rows are chosen by {condition}. {cause}")
            raise InputError(message.format(condition=self.text, cause=error)) from error
        is_same = np.array_equal(rows, self.dealt("", stages.n_rows).shares)
        return moved if is_same else moved.afresh()

    def rows_where(self, stages: Stages) -> Mask:
        """Among all of the file's rows. A row for which the condition is missing is no test row."""
        warnings: list[str] = []
        rows = stages.rows_where([self.condition(stages, warnings)], Job())
        if warnings and not rows.any():
            raise InputError(" ".join(warnings))
        return rows

    @property
    def recipe(self) -> object:
        return self.where or (self.share, self.seed)

    @property
    def text(self) -> str:
        if self.where:
            return one_line(self.where)
        return tr("{share} at random").format(share=f"{round(100 * self.share, 4):g}%")


def names_values(condition: Program) -> bool:
    """Whether it only asks which value one column has."""
    codes = {operation.code for operation in condition.operations}
    return len(condition.columns) == 1 and codes <= _NAMING_VALUES


def training_cells(column: TableColumn, shares: Cells, rows: Longs) -> TableColumn:
    """The column with only these rows. A count that was divided loses its test share."""
    if shares.dtype == bool or column.role is not Role.WEIGHT:
        return column.with_meanings(lambda meaning: meaning.kept(rows))
    left = np.rint(column.meaning.cells() * (1 - shares))[rows]
    return TableColumn.read(column.name, NumberCells(left), column.choices)


def likely_column(columns: Sequence[TableColumn]) -> TableColumn:
    """The one to offer first: a column that marks test rows, or else a date."""
    return max(columns, key=lambda c: (_test_value(c) is not None, c.kind is Kind.DATE))


def latest_rows(column: TableColumn) -> str:
    """The condition to offer first: about the usual share, from the end of the column's order."""
    if column.kind is Kind.NOMINAL:
        return among_text(column.name, [_test_value(column) or column.values[-1]])
    n_rows = len(column.source)
    cells = np.array([column.meaning.cell(row) for row in range(0, n_rows, n_rows // 2000 | 1)])
    cells = np.sort(cells[~np.isnan(cells)])
    if not len(cells):
        return ""
    above_least = np.searchsorted(cells, cells[0], "right")
    place = min(max(int(len(cells) * (1 - DEFAULT_SHARE)), above_least), len(cells) - 1)
    start = float(cells[place])
    if column.kind is Kind.DATE and start - cells[0] > DAY:
        start -= start % DAY
    return f"{name_text(column.name)} >= {measure_text(column.kind, start)}"


def _test_value(column: TableColumn) -> str | None:
    return next((value for value in column.values[:5] if value.casefold() in _TEST_WORDS), None)
