"""Columns of cells that are ready to be written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import Protocol

import numpy as np

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import FileCells, TextCells, slices, texts_array
from granapp.tables.columns.numbers import parse_number

_CELLS_AT_ONCE = 20_000
FORMULA_START = r"\s*[-+=@]"
# Plain negative numbers are ruled out here, because parsing millions of them would take seconds.
_FORMULA = re.compile(rf"(?!-[0-9]+(?:\.[0-9]+)?\Z){FORMULA_START}.*\w", re.DOTALL)


class MadeCells(Protocol):
    """A column that does not come from the user's file."""

    def texts_of(self, rows: slice) -> list[str]: ...

    def as_text(self, job: Job) -> TextCells: ...


Column = FileCells | MadeCells


@dataclass(frozen=True)
class Listed:
    """A column whose texts are at hand."""

    texts: list[str]

    def texts_of(self, rows: slice) -> list[str]:
        return self.texts[rows]

    def as_text(self, job: Job) -> TextCells:
        return TextCells(np.arange(len(self.texts)), texts_array(self.texts))


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[tuple[str, Column]]
    n_rows: int
    is_ascii: bool = True  # of the columns that are not the user's own cells, apart from ≤ in rules
    rule: int | None = None  # the column that holds rules
    codes: Sequence[int] = ()  # columns that stay text although they may look like numbers
    has_typed_cells: bool = False  # TRUE and dates were such in a workbook, and become so again
    number_formats: Mapping[str, str] = field(default_factory=dict)  # by the column's name
    widths: Mapping[str, int] = field(default_factory=dict)


def as_plain_text(text: str) -> str:
    """With an apostrophe before it, if a spreadsheet would run it. Signed numbers are left."""
    return "'" + text if _FORMULA.match(text) and isnan(parse_number(text)) else text


def batches(
    columns: Sequence[tuple[str, Column]], n_rows: int, job: Job
) -> Iterator[list[list[str]]]:
    for rows in slices(n_rows, max(_CELLS_AT_ONCE // len(columns), 10)):
        job.progress(rows.start / n_rows, tr("Saving"))
        yield [cells.texts_of(rows) for _, cells in columns]
