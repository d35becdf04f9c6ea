"""Reading a file's cells as its format and the user's options say that they are written."""

from dataclasses import replace

import numpy as np

from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    SpeltNumbers,
    TextCells,
    each,
    texts_array,
)
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.conventions import Habits
from granapp.tables.columns.file_column import FileColumn
from granapp.tables.columns.kinds import read_columns
from granapp.tables.columns.numbers import parse_number, parse_numbers
from granapp.tables.columns.spelling import is_marker, tidy
from granapp.tables.origin import Format
from granapp.tables.reading.request import Contents


def interpret(columns: list[FileColumn], contents: Contents, job: Job) -> list[TableColumn]:
    """Some or all of a file's columns, read with the file's habits and the user's options."""
    assumed, habits = contents.assumed, habits_of(contents)
    blanked = [replace(c, cells=without_markers(c.cells, assumed.missing)) for c in columns]
    return read_columns(blanked, habits, job)


def habits_of(contents: Contents) -> Habits:
    assumed = contents.assumed
    return Habits(
        assumed.decimal_mark,
        assumed.day_first,
        likely_mark="," if assumed.delimiter == ";" else ".",
        columns_agree=contents.format is not Format.WORKBOOK,
    )


def without_markers(cells: FileCells, markers: tuple[str, ...]) -> FileCells:
    """The cells with the user's own missing markers blanked."""
    if not markers:
        return cells
    if isinstance(cells, SpeltNumbers):
        # A marker is a spelling, so the cells that have its value are judged by their text.
        values = parse_numbers(texts_array(list(markers))).with_mark(cells.mark)
        is_marked = np.isin(cells.numbers, values) | np.isnan(cells.numbers)
        suspects = cells.kept(is_marked).as_text()
        are_markers = [is_marker(tidy(text), markers) for text in each(suspects.texts)]
        is_marked[is_marked.copy()] = suspects.spread(np.array(are_markers, bool))
        numbers = np.where(is_marked, np.nan, cells.numbers)
        return SpeltNumbers(numbers, np.where(is_marked, b"", cells.spellings), mark=cells.mark)
    if isinstance(cells, NumberCells):
        is_marked = np.isin(cells.numbers, [parse_number(marker) for marker in markers])
        return NumberCells(np.where(is_marked, np.nan, cells.numbers))
    texts = ("" if is_marker(tidy(text), markers) else text for text in each(cells.texts))
    return TextCells(cells.codes, np.fromiter(texts, object))
