"""Reading a whole column of numbers, dates or times by its convention."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache, partial

import numpy as np

from granapp.engine.arrays import Floats, Mask
from granapp.engine.model.schema import Convention, Kind
from granapp.tables.columns.cells import FileCells, NumberCells, TextCells, each, slices
from granapp.tables.columns.dates import date_parts, read_date, read_time
from granapp.tables.columns.meaning import Meaning, Remark, as_measure
from granapp.tables.columns.numbers import (
    Numbers,
    has_percent_sign,
    other_mark,
    parse_numbers,
    read_number,
    split_limit,
)
from granapp.tables.columns.spelling import tidy

_MOST_DATES_SEARCHED = 200
_DATES_AT_ONCE = 5_000
_DAY_AND_CLOCK = re.compile(r"([^:]+) (\d\d?:\d\d(?::\d\d)?(?: [AP]M)?)", re.ASCII)
_PLAIN_ISO = re.compile(r"|[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?", re.ASCII)


def read_value(text: str, kind: Kind, convention: Convention) -> float:
    """NaN if the text is no value of this kind."""
    if kind is Kind.TIME:
        return read_time(text, convention)
    return (read_date if kind is Kind.DATE else read_number)(text, convention)


def read_measure(source: FileCells, kind: Kind, convention: Convention) -> Meaning:
    if isinstance(source, NumberCells) and source.kind is kind:
        return as_measure(source, source.numbers)
    cells = source.as_text()
    if kind is Kind.NUMERIC:
        return read_numbers(cells, convention, parse_numbers(cells.texts))
    seconds, read = np.empty(len(cells.texts)), _reader(kind, convention)
    for part in slices(len(seconds), _DATES_AT_ONCE):
        seconds[part] = _seconds(cells.texts[part].tolist(), kind, convention, read)
    remarks = {Remark.CENTURY: _of_doubtful_century(cells, seconds)} if kind is Kind.DATE else {}
    return as_measure(cells, seconds, remarks)


def _reader(kind: Kind, convention: Convention) -> Callable[[str], float]:
    """`read_value`, which reads each day and each time of day of a column's moments only once."""
    read = partial(read_value, kind=kind, convention=convention)
    if kind is not Kind.DATE or convention.date_format:
        return read
    midnight = cache(lambda day: read(f"{day} 0:00"))
    since_midnight = cache(lambda clock: read(f"1970-01-01 {clock}"))

    def read_moment(text: str) -> float:
        match = _DAY_AND_CLOCK.fullmatch(text)
        return midnight(match[1]) + since_midnight(match[2]) if match else read(text)

    return read_moment


def _seconds(
    texts: list[str], kind: Kind, convention: Convention, read: Callable[[str], float]
) -> Floats:
    # NumPy reads plain ISO dates as `read_date` does, and much faster.
    if kind is Kind.DATE and not convention.date_format and all(map(_PLAIN_ISO.fullmatch, texts)):
        with suppress(ValueError):
            return (np.array(texts, "datetime64[us]") - np.datetime64(0, "s")) / np.timedelta64(
                1, "s"
            )
    return np.array(list(map(read, texts)))


def read_numbers(cells: TextCells, convention: Convention, numbers: Numbers) -> Meaning:
    """`numbers` are the cells' texts, parsed. Only those that need more are read one by one."""
    mark, texts = convention.decimal_mark, cells.texts
    values = numbers.with_mark(mark).copy()
    is_special = np.isnan(values)
    if convention.holds_fractions:
        is_special |= with_percent_sign(cells)
    values[is_special] = [read_number(text, convention) for text in each(texts[is_special])]
    is_special &= ~np.isnan(values)
    is_limit = is_special.copy()
    is_limit[is_special] = [split_limit(tidy(t))[0] in ("<", ">") for t in each(texts[is_special])]
    has_other_mark = is_special & numbers.only_with(other_mark(mark))
    return as_measure(cells, values, {Remark.LIMIT: is_limit, Remark.OTHER_MARK: has_other_mark})


def with_percent_sign(cells: TextCells) -> Mask:
    return np.fromiter(map(has_percent_sign, each(cells.texts)), bool, len(cells.texts))


def _of_doubtful_century(cells: TextCells, seconds: Floats) -> Mask:
    """Some of the dates whose year has two digits, and is read as before 2000 or still to come."""
    epoch = date(1970, 1, 1)
    low, high = ((date(y, 1, 1) - epoch).total_seconds() for y in (2000, date.today().year + 1))
    doubtful = np.zeros(len(seconds), bool)
    for place in np.flatnonzero((seconds < low) | (seconds >= high))[:_MOST_DATES_SEARCHED]:
        parts = date_parts(tidy(cells.texts[place]))
        doubtful[place] = parts is not None and len(parts["year"]) == 2
    return doubtful
