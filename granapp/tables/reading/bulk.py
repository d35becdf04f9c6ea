"""Reading a large, regular text file with pandas. An irregular one is read row by row instead."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from operator import methodcaller

import numpy as np
import pandas as pd

from granapp.engine.runtime.threads import parallel_stream
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    NumberCollector,
    SpeltNumbers,
    TextCells,
    TextCollector,
    each,
)
from granapp.tables.limits import MAX_CELLS, check_size
from granapp.tables.reading.blocks import NO_NUMBER, NUMBER, TEXT, Block, Misfit, parse
from granapp.tables.reading.dialect import SPACES, Dialect
from granapp.tables.reading.layout import Rows
from granapp.tables.reading.quoting import StrayQuotes
from granapp.tables.reading.request import ReadRequest

_CELLS_AT_ONCE, _MOST_ROWS_AT_ONCE = 1_000_000, 50_000
_LONGEST_BLOCK = 16_000_000  # characters
# No leading zeros, and no whole number that a float would round.
_PLAIN = {
    mark: re.compile(rf"-?(0|[1-9][0-9]{{0,14}})(\{mark}[0-9]+)?([eE][-+]?[0-9]+)?")
    for mark in ".,"
}
_TWO_WAY = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")


def read_bulk(
    blocks_of_size: Callable[[int], Generator[str, None, None]],
    n_bytes: int,
    dialect: Dialect,
    sample: Rows,
    width: int,
    request: ReadRequest,
    strays: StrayQuotes,
) -> list[FileCells] | None:
    """The columns, or None if some row is blank, short, long or badly quoted."""
    if not sample or any(len(row) != width for row in sample) or not dialect.delimiter.isascii():
        return None
    if width == 1:  # pandas would skip its blank rows, and nothing would count them
        return None
    columns = list(zip(*sample, strict=True))
    mark = decimal_mark(sample)
    numbers_allowed = not request.options.decimal_mark
    types = [
        NUMBER if numbers_allowed and _holds_plain_numbers(texts, mark) else _text_type(texts)
        for texts in columns
    ]
    sample_size = sum(len(cell) + 1 for row in sample for cell in row)
    n_expected = min(int(1.1 * n_bytes * len(sample) / sample_size), MAX_CELLS // width)
    block_size = min(_rows_at_once(width) * sample_size // len(sample), _LONGEST_BLOCK)
    while True:
        try:
            with closing(blocks_of_size(block_size)) as texts, warnings.catch_warnings():
                warnings.simplefilter("error", pd.errors.ParserWarning)
                parse_block = partial(
                    parse,
                    dialect=dialect,
                    types=types,
                    mark=mark,
                    keeps_spelling=request.is_for_prediction,
                )
                with closing(parallel_stream(parse_block, texts)) as blocks:
                    return _read(blocks, dialect, types, mark, n_expected, strays)
        except Misfit as misfit:
            for place in misfit.places:
                types[place] = TEXT
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            return None


def decimal_mark(sample: Rows) -> str:
    """The mark that more columns of plain numbers show."""
    columns = list(zip(*sample, strict=True))

    def n_showing(mark: str) -> int:
        return sum(mark in "".join(c) and _holds_plain_numbers(c, mark) for c in columns)

    with_comma = n_showing(",")
    return "," if with_comma and with_comma > n_showing(".") else "."


def _holds_plain_numbers(texts: tuple[str, ...], mark: str) -> bool:
    distinct = set(texts) - set(NO_NUMBER)
    return (
        len(distinct) > min(len(texts) / 4, 100)  # few distinct texts are quicker read as text
        and all(map(_PLAIN[mark].fullmatch, distinct))
        and not _is_mark_in_doubt(distinct, mark)
    )


def _is_mark_in_doubt(texts: set[str], mark: str) -> bool:
    """Whether the mark may group thousands or be a slip. All of the cells then decide."""
    marked = [text for text in texts if mark in text]
    if mark == ".":
        return bool(marked) and all(map(_TWO_WAY.fullmatch, marked))
    n_two_way = sum(bool(_TWO_WAY.fullmatch(text)) for text in marked)
    return 2 * n_two_way > len(marked) or 0 < len(marked) < len(texts) / 10


def _text_type(texts: tuple[str, ...]) -> np.dtype:
    """Short texts are read as fixed-width bytes, for which pandas makes no Python objects."""
    longest = max(len(text.encode()) for text in set(texts))
    n_words = 1 if longest <= 6 else longest // 8 + 2
    return np.dtype(f"S{8 * n_words}") if n_words <= 6 else TEXT


def _read(
    blocks: Iterator[Block],
    dialect: Dialect,
    types: list[np.dtype],
    mark: str,
    n_expected: int,
    strays: StrayQuotes,
) -> list[FileCells] | None:
    width = len(types)
    numbers = {p: NumberCollector(n_expected) for p in range(width) if types[p] == NUMBER}
    texts = {place: TextCollector() for place in range(width) if place not in numbers}
    spellings: dict[int, list[np.ndarray]] = defaultdict(list)
    n_rows = n_delimiters = 0
    for block in blocks:
        n_rows, n_delimiters = n_rows + block.n_rows, n_delimiters + block.n_delimiters
        check_size(n_rows, width)
        for place, number_collector in numbers.items():
            number_collector.add(block.numbers[place])
        for place, spelt in block.spellings.items():
            spellings[place].append(spelt)
        for place, collector in texts.items():
            codes, distinct = block.texts[place]
            if block.has_quoted_lines and any(
                "\n" in text and strays.are_rows(text, place) is not False for text in distinct
            ):
                return None
            collector.add_coded(codes, distinct)
    cells: list[FileCells] = []
    for place in range(width):
        column = (numbers if place in numbers else texts).pop(place).finish()
        if isinstance(column, NumberCells) and place in spellings:
            column = SpeltNumbers(column.numbers, np.concatenate(spellings.pop(place)), mark=mark)
        cells.append(column)
    return cells if _is_regular(cells, dialect, n_delimiters) else None


def _rows_at_once(width: int) -> int:
    """Each batch costs some time for each column, so a wide table's batches hold more cells."""
    return min(max(_CELLS_AT_ONCE // width, int(100_000 / width**0.5)), _MOST_ROWS_AT_ONCE)


def _is_regular(cells: list[FileCells], dialect: Dialect, n_delimiters: int) -> bool:
    """Whether every row was filled and of full length."""
    blank = _blank_rows(cells[-1])
    if dialect.delimiter == SPACES and blank.any():
        return False
    expected = len(blank) * (len(cells) - 1)
    if dialect.delimiter != SPACES and n_delimiters != expected:
        for column in cells:
            if isinstance(column, TextCells):
                inside = map(methodcaller("count", dialect.delimiter), each(column.texts))
                expected += int(np.fromiter(inside, np.int64) @ column.counts)
            elif isinstance(column, SpeltNumbers) and column.mark == dialect.delimiter:
                expected += int(np.strings.count(column.spellings, column.mark.encode()).sum())
        if n_delimiters != expected:
            return False
    for column in cells[-2:0:-1]:
        if not blank.any():
            break
        blank &= _blank_rows(column)
    # A last row with only its first cell filled may be a footnote.
    if blank[-1] and len(cells) > 2:
        return False
    return not blank.any() or not (blank & _blank_rows(cells[0])).any()


def _blank_rows(cells: FileCells) -> np.ndarray:
    if isinstance(cells, SpeltNumbers):
        return cells.spellings == b""
    if isinstance(cells, NumberCells):
        return np.isnan(cells.numbers)
    return cells.spread(np.fromiter((not text.strip() for text in each(cells.texts)), bool))
