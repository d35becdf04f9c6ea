"""The quick way through a large, regular text file. Anything odd is left to the careful way."""

import io
import re
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from granapp.engine.encode import arrays_of
from granapp.io.columns.cells import (
    FileCells,
    NumberCells,
    NumberCollector,
    TextCells,
    TextCollector,
    each,
)
from granapp.io.limits import MAX_CELLS, check_size
from granapp.io.reading.dialect import SPACES, Dialect
from granapp.io.reading.layout import Rows

_CELLS_AT_ONCE, _MOST_ROWS_AT_ONCE = 1_000_000, 50_000
_NUMBER = np.dtype(np.float64)
_TEXT = np.dtype(object)
_NO_NUMBER = ["", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None"]
# No leading zeros, and no whole number that a float would round.
_PLAIN = {
    mark: re.compile(rf"-?(0|[1-9][0-9]{{0,14}})(\{mark}[0-9]+)?([eE][-+]?[0-9]+)?")
    for mark in ".,"
}
_TWO_WAY = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")


class _Misfit(Exception):
    """Cells that do not fit the type that the first rows suggested for these columns."""

    def __init__(self, places: list[int]) -> None:
        self.places = places


class _Counting(io.TextIOBase):
    """Counts the delimiters that pass, because pandas pads short rows without a word."""

    def __init__(self, text: io.TextIOWrapper, delimiter: str) -> None:
        self._text, self._delimiter = text, ord(delimiter)
        self.n_delimiters = 0

    def read(self, size: int | None = -1) -> str:
        block = self._text.read(size)
        if "\0" in block:
            block = block.replace("\0", "")
        is_delimiter = np.frombuffer(block.encode(), np.uint8) == self._delimiter
        self.n_delimiters += int(np.count_nonzero(is_delimiter))
        return block


def read_bulk(
    open_at_data: Callable[[], io.TextIOWrapper],
    n_bytes: int,
    dialect: Dialect,
    sample: Rows,
    width: int,
    numbers_allowed: bool,
    on_batch: Callable[[io.TextIOWrapper], None],
) -> list[FileCells] | None:
    """The columns, or None if some row is blank, short, long or badly quoted."""
    if not sample or any(len(row) != width for row in sample) or not dialect.delimiter.isascii():
        return None
    if width == 1:  # its blank rows would pass uncounted
        return None
    columns = list(zip(*sample, strict=True))
    mark = max(".,", key=lambda m: sum(_holds_plain_numbers(texts, m) for texts in columns))
    types = [
        _NUMBER if numbers_allowed and _holds_plain_numbers(texts, mark) else _text_type(texts)
        for texts in columns
    ]
    sample_size = sum(len(cell) + 1 for row in sample for cell in row)
    n_expected = min(int(1.1 * n_bytes * len(sample) / sample_size), MAX_CELLS // width)
    while True:
        try:
            with open_at_data() as text, warnings.catch_warnings():
                warnings.simplefilter("error", pd.errors.ParserWarning)
                return _read(text, dialect, types, mark, n_expected, on_batch)
        except _Misfit as misfit:
            for place in misfit.places:
                types[place] = _TEXT
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            return None


def _holds_plain_numbers(texts: tuple[str, ...], mark: str) -> bool:
    distinct = set(texts) - set(_NO_NUMBER)
    return (
        len(distinct) > min(len(texts) / 4, 100)  # few distinct texts are quicker read as text
        and all(map(_PLAIN[mark].fullmatch, distinct))
        and not _may_be_thousands(distinct, mark)
    )


def _may_be_thousands(texts: set[str], mark: str) -> bool:
    marked = [text for text in texts if mark in text]
    return bool(marked) and all(map(_TWO_WAY.fullmatch, marked))


def _text_type(texts: tuple[str, ...]) -> np.dtype:
    """Short texts are read as fixed-width bytes, for which pandas makes no Python objects."""
    longest = max(len(text.encode()) for text in set(texts))
    n_words = 1 if longest <= 6 else longest // 8 + 2
    return np.dtype(f"S{8 * n_words}") if n_words <= 6 else _TEXT


def _read(
    text: io.TextIOWrapper,
    dialect: Dialect,
    types: list[np.dtype],
    mark: str,
    n_expected: int,
    on_batch: Callable[[io.TextIOWrapper], None],
) -> list[FileCells] | None:
    width = len(types)
    numbers = {p: NumberCollector(n_expected) for p in range(width) if types[p] == _NUMBER}
    texts = {place: TextCollector() for place in range(width) if place not in numbers}
    counting: Any = _Counting(text, dialect.delimiter)
    markers: Any = dict.fromkeys(numbers, _NO_NUMBER)
    batches = pd.read_csv(
        counting,
        sep=r"\s+" if dialect.delimiter == SPACES else dialect.delimiter,
        quotechar=dialect.quote,
        skipinitialspace=True,
        header=None,
        names=range(width),
        index_col=False,
        dtype={place: types[place] for place in texts},
        decimal=mark,
        keep_default_na=False,
        na_values=markers,
        low_memory=False,
        chunksize=_rows_at_once(width),
    )
    n_rows = 0
    for batch in batches:
        n_rows += len(batch)
        check_size(n_rows, width)
        on_batch(text)
        arrays = [np.asarray(column) for column in arrays_of(batch)]
        if misfits := [p for p in range(width) if not _fits(arrays[p], types[p])]:
            raise _Misfit(misfits)
        for place, number_collector in numbers.items():
            number_collector.add(arrays[place])
        for place, collector in texts.items():
            _add_texts(collector, arrays[place])
    cells = [(numbers if place in numbers else texts).pop(place).finish() for place in range(width)]
    return cells if _is_regular(cells, dialect, counting.n_delimiters) else None


def _rows_at_once(width: int) -> int:
    """Each batch costs some time for each column, so a wide table's batches hold more cells."""
    return min(max(_CELLS_AT_ONCE // width, int(100_000 / width**0.5)), _MOST_ROWS_AT_ONCE)


def _fits(array: np.ndarray, wanted: np.dtype) -> bool:
    if wanted == _NUMBER:
        return array.dtype.kind in "if" and not np.isinf(array).any()
    if wanted.kind == "S":  # a text that fills the width may have been cut
        return (
            not np.ascontiguousarray(array)
            .view(np.uint8)[wanted.itemsize - 1 :: wanted.itemsize]
            .any()
        )
    return True


def _add_texts(collector: TextCollector, array: np.ndarray) -> None:
    if array.dtype.kind != "S":
        collector.add(array)
        return
    words = np.ascontiguousarray(array).view(np.uint64).reshape(len(array), -1)
    codes, distinct = _factorize(words[:, 0])
    for word in words.T[1:]:
        if word.any():
            codes, distinct = _factorize(codes * len(array) + _factorize(word)[0])
    if distinct.dtype == np.uint64:  # they are still the texts' own bytes
        texts = distinct.view("S8")
    else:
        examples = np.empty(len(distinct), np.intp)
        examples[codes] = np.arange(len(codes))
        texts = array[examples]
    collector.add_coded(codes, list(map(bytes.decode, texts.tolist())))


def _factorize(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # Without the hint, pandas makes room for as many distinct values as there are rows.
    return pd.factorize(numbers, size_hint=64)


def _is_regular(cells: list[FileCells], dialect: Dialect, n_delimiters: int) -> bool:
    """Whether every row was filled and of full length."""
    blank = _blank_rows(cells[-1])
    if dialect.delimiter == SPACES and blank.any():
        return False
    expected = len(blank) * (len(cells) - 1)
    if dialect.delimiter != SPACES and n_delimiters != expected:
        for column in cells:
            if isinstance(column, TextCells):
                inside = (text.count(dialect.delimiter) for text in each(column.texts))
                expected += int(np.fromiter(inside, np.int64) @ column.counts)
        if n_delimiters != expected:
            return False
    # Rows with at most their first cell filled may be footnotes, or wholly blank.
    for column in cells[-2:0:-1]:
        if not blank.any():
            break
        blank &= _blank_rows(column)
    if len(cells) == 2:
        blank &= _blank_rows(cells[0])
    return not blank.any()


def _blank_rows(cells: FileCells) -> np.ndarray:
    if isinstance(cells, NumberCells):
        return np.isnan(cells.numbers)
    return cells.spread(np.fromiter((not text.strip() for text in each(cells.texts)), bool))
