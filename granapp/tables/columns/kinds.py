"""Inferring whether a column holds categories, numbers, dates or times."""

from dataclasses import replace

import numpy as np

from granapp.engine.model.schema import Convention, Kind
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import NumberCells, TextCells, each, spaced_sample
from granapp.tables.columns.column import Choices, TableColumn
from granapp.tables.columns.conventions import (
    Habits,
    date_convention,
    number_convention,
    scale_of,
    shown_mark,
    time_convention,
)
from granapp.tables.columns.dates import looks_like_a_date, read_time
from granapp.tables.columns.file_column import FileColumn
from granapp.tables.columns.meaning import Meaning, as_measure
from granapp.tables.columns.measures import read_numbers
from granapp.tables.columns.numbers import (
    Numbers,
    is_code,
    parse_number,
    parse_numbers,
    split_limit,
)
from granapp.tables.columns.orders import as_ordered
from granapp.tables.columns.role import Aside
from granapp.tables.columns.spelling import folded, is_no_number, tidy

__all__ = ["Habits", "as_kind", "read_columns"]

# A column of numbers may have a few typing errors, but “2, 3, 4, 5more” are categories.
_MOST_UNREADABLE = 0.1
_FEWEST_DISTINCT = 12
_FEW_WORDS = 4
_SHORT_WORDS = {"y", "n", "m", "f", "t", "no", "ok", "si", "ja", "na"}


def read_columns(columns: list[FileColumn], habits: Habits, job: Job) -> list[TableColumn]:
    numbers = []
    for column in columns:
        job.check()
        numbers.append(_numbers_of(column))
    marks = {shown_mark(c.cells, parsed) for c, parsed in zip(columns, numbers, strict=True)}
    marks.discard(None)
    file_mark = marks.pop() if len(marks) == 1 and habits.columns_agree else None
    read = []
    for column, parsed in zip(columns, numbers, strict=True):
        job.check()
        found = _read_column(column, parsed, habits, file_mark)
        declared = Aside.DECLARED_WEIGHT if column.is_weight else Aside.DECLARED
        read.append(found.with_aside(declared) if column.is_ignored else found)
    return _with_one_date_order(read)


def as_kind(column: TableColumn, kind: Kind, day_first: bool | None) -> TableColumn:
    """The column, read as the kind that the user chose."""
    if kind is Kind.ORDINAL:
        if column.is_ordered:
            return column.with_choices(is_kind_chosen=True)
        return as_ordered(as_kind(column, Kind.NOMINAL, day_first))
    convention, is_guess = column.choices.convention, False
    if kind is Kind.DATE:
        cells, declared = column.source.as_text(), convention.date_format
        day_first = convention.day_first if day_first is None else day_first
        convention, is_guess = date_convention(column.name, cells, day_first, declared)
    elif kind is Kind.TIME and (found := time_convention(column.source.as_text())).date_format:
        convention = found
    elif kind is Kind.NUMERIC and isinstance(column.source, TextCells):
        cells = column.source
        habits = Habits(convention.decimal_mark)
        convention, is_guess = number_convention(cells, parse_numbers(cells.texts), habits)
    return column.with_choices(
        kind=kind,
        is_kind_chosen=True,
        convention=convention,
        is_guess=is_guess,
        cuts=None,
        is_ordered=False,
        order=() if column.choices.is_guess else column.choices.order,
    )


def _read_column(
    column: FileColumn, numbers: Numbers | None, habits: Habits, file_mark: str | None
) -> TableColumn:
    name, cells = column.name, column.cells
    if isinstance(cells, NumberCells) and column.kind in (None, Kind.NUMERIC):
        return TableColumn.read(
            name, cells, Choices(Kind.NUMERIC, convention=scale_of(cells.numbers))
        )
    cells = cells.as_text()
    nominal = Choices(Kind.NOMINAL, order=column.order)
    if numbers:
        convention, is_guess = number_convention(cells, numbers, habits, file_mark)
        meaning = read_numbers(cells, convention, numbers)
        if column.kind or (_are_measured(meaning, numbers) and not _are_codes(cells)):
            choices = Choices(Kind.NUMERIC, convention=convention, is_guess=is_guess)
            return TableColumn(name, cells, choices, meaning)
        nominal = replace(nominal, convention=Convention(convention.decimal_mark))
    kind = column.kind or _date_or_time(cells)
    if kind in (Kind.DATE, Kind.TIME):
        if kind is Kind.TIME:
            choices = Choices(kind, convention=time_convention(cells))
        else:
            convention, is_guess = date_convention(
                name, cells, habits.day_first, column.date_format
            )
            choices = Choices(kind, convention=convention, is_guess=is_guess)
        read = TableColumn.read(name, cells, choices)
        if column.kind or _is_measure(read.meaning):
            return read
    merge_case = not column.order and not _case_matters(cells)
    return TableColumn.read(name, cells, replace(nominal, merge_case=merge_case))


def _sample(cells: TextCells) -> list[str]:
    texts = (tidy(text) for text in spaced_sample(cells.texts, 100))
    return [text for text in texts if not is_no_number(text)]


def _numbers_of(column: FileColumn) -> Numbers | None:
    cells = column.cells
    if isinstance(cells, NumberCells) or column.kind not in (None, Kind.NUMERIC):
        return None
    if column.kind is None:
        are_numbers = [not np.isnan(parse_number(split_limit(text)[1])) for text in _sample(cells)]
        if not are_numbers or np.mean(are_numbers) < 0.5:
            return None
    return parse_numbers(cells.texts)


def _date_or_time(cells: TextCells) -> Kind | None:
    sample = _sample(cells)
    if 2 * sum(map(looks_like_a_date, sample)) > len(sample):
        return Kind.DATE
    convention = time_convention(cells) if any(":" in text for text in sample) else Convention()
    n_times = sum(not np.isnan(read_time(text, convention)) for text in sample)
    return Kind.TIME if 2 * n_times > len(sample) else None


def _are_measured(meaning: Meaning, numbers: Numbers) -> bool:
    """Whether the cells are numbers, leaving aside how each odd one is read."""
    plain = numbers.read(None)
    is_word = np.isnan(plain)
    n_limits = int((is_word & ~np.isnan(meaning.lookup)).sum())
    # “<30” and “>=30” alone name groups. Among several plain numbers they are detection limits.
    if n_limits and np.count_nonzero(~is_word) > max(n_limits, 2):
        plain = np.where(is_word, meaning.lookup, plain)
    if not n_limits and not meaning.unreadable:
        return _is_measure(meaning)
    return _is_measure(as_measure(meaning.source, np.nan_to_num(plain, nan=np.nan)))


def _is_measure(meaning: Meaning) -> bool:
    n_read = len(meaning.source) - meaning.missing
    if not meaning.unreadable:
        return n_read > 0
    distinct = meaning.lookup[~np.isnan(meaning.lookup)]
    n_words = len(meaning.lookup) - len(distinct)
    is_varied = len(distinct) >= _FEWEST_DISTINCT
    if is_varied and n_words <= _FEW_WORDS and n_words < len(distinct) / 10:
        return True  # a word such as “unknown” may fill any number of cells
    are_rare = meaning.unreadable <= _MOST_UNREADABLE * (n_read + meaning.unreadable)
    return are_rare and (is_varied or bool((distinct % 1 > 0).any()))


def _are_codes(cells: TextCells) -> bool:
    """Postcodes and account numbers: whole numbers whose leading zeros or length are meant."""
    texts = [text.strip() for text in spaced_sample(cells.texts, 5_000)]
    n_codes = sum(map(is_code, texts))
    digits = [text for text in texts if not is_no_number(text)] if n_codes else []
    if not digits or not all(text.isdecimal() for text in digits):
        return False
    return n_codes > 0.05 * len(digits) or len(set(map(len, digits))) == 1


def _case_matters(cells: TextCells) -> bool:
    """Whether these are codes of a letter or two, such as the genotypes AA, Aa and aa."""
    if any(len(text.strip()) > 2 for text in each(cells.texts)):
        return False
    return not {folded(tidy(text)) for text in cells.texts} <= _SHORT_WORDS | {"", "?"}


def _with_one_date_order(columns: list[TableColumn]) -> list[TableColumn]:
    """Let a column that shows whether the day comes first decide for those that do not."""
    shown = {c.choices.convention.day_first for c in columns if not c.choices.is_guess} - {None}
    if len(shown) != 1:
        return columns
    (day_first,) = shown
    return [
        c.with_choices(
            convention=c.choices.convention._replace(day_first=day_first), is_guess=False
        )
        if c.choices.is_guess and c.choices.kind is Kind.DATE
        else c
        for c in columns
    ]
