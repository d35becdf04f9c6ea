"""Parsing a large text file in blocks of whole lines, each of which any core can take."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from granapp.engine.model.encode import arrays_of
from granapp.tables.reading.dialect import SPACES, Dialect

NUMBER = np.dtype(np.float64)
TEXT = np.dtype(object)
_SPELLING = np.dtype("S32")
NO_NUMBER = ["", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None"]
_MOST_QUOTED_LINES = 1_000


class Misfit(Exception):
    """Cells that do not fit the type that the first rows suggested for these columns."""

    def __init__(self, places: list[int]) -> None:
        self.places = places


@dataclass(frozen=True)
class Block:
    n_rows: int
    n_delimiters: int  # counted, because pandas pads short rows silently
    has_quoted_lines: bool  # whether a cell may hold a line break
    numbers: dict[int, np.ndarray]  # by column
    texts: dict[int, tuple[np.ndarray, list[str]]]  # codes, and the texts they stand for
    spellings: dict[int, np.ndarray]  # of the numbers, as bytes, if they were asked for


def blocks_of(text: io.TextIOWrapper, size: int, quote: str) -> Iterator[str]:
    """Blocks of whole lines with an even number of quotes. `parse` refuses a cell cut in two."""
    while start := text.read(size):
        parts = [start, text.readline()]
        n_quotes = sum(part.count(quote) for part in parts if quote in part)
        while n_quotes % 2 and parts[-1] and len(parts) < _MOST_QUOTED_LINES:
            parts.append(text.readline())
            n_quotes += parts[-1].count(quote)
        if (block := "".join(parts)).lstrip("\n"):
            yield block


def parse(
    block: str, dialect: Dialect, types: list[np.dtype], mark: str, keeps_spelling: bool
) -> Block:
    data = (block.replace("\0", "") if "\0" in block else block).encode()
    texts = {place: kind for place, kind in enumerate(types) if kind != NUMBER}
    numbers = [place for place in range(len(types)) if place not in texts]
    read = partial(_columns, data, dialect, len(types))
    # pandas spends time on each column of a dictionary. It looks for no markers in bytes.
    markers = dict.fromkeys(numbers, NO_NUMBER) if TEXT in texts.values() else NO_NUMBER
    arrays = read(dtype=texts or None, decimal=mark, na_values=markers)
    if misfits := [place for place, kind in enumerate(types) if not _fits(arrays[place], kind)]:
        raise Misfit(misfits)
    octets = np.frombuffer(data, np.uint8)
    n_breaks = int(np.count_nonzero(octets[:-1] == ord("\n"))) if dialect.quote in block else 0
    spellings = _spellings(read, numbers) if keeps_spelling and numbers else []
    return Block(
        len(arrays[0]),
        int(np.count_nonzero(octets == ord(dialect.delimiter))),
        n_breaks >= len(arrays[0]),
        {place: arrays[place] for place in numbers},
        {place: _coded(arrays[place]) for place in texts},
        dict(zip(numbers, spellings, strict=False)),
    )


def _columns(data: bytes, dialect: Dialect, width: int, **options: Any) -> list[np.ndarray]:
    frame = pd.read_csv(
        io.BytesIO(data),
        sep=r"\s+" if dialect.delimiter == SPACES else dialect.delimiter,
        quotechar=dialect.quote,
        skipinitialspace=True,
        header=None,
        names=range(width),
        index_col=False,
        keep_default_na=False,
        low_memory=False,
        **options,
    )
    return [np.asarray(column) for column in arrays_of(frame)]


def _spellings(read: Callable[..., list[np.ndarray]], places: list[int]) -> list[np.ndarray]:
    """Parsing the block again is much quicker than making Python's texts and numbers of them."""
    columns = read(dtype=_SPELLING, usecols=places, na_filter=False)
    if misfits := [
        p for p, cells in zip(places, columns, strict=True) if not _fits(cells, _SPELLING)
    ]:
        raise Misfit(misfits)
    return [cells.astype(f"S{np.strings.str_len(cells).max(initial=1)}") for cells in columns]


def _fits(array: np.ndarray, wanted: np.dtype) -> bool:
    if wanted == NUMBER:
        return array.dtype.kind in "if" and not np.isinf(array).any()
    if wanted.kind == "S":  # a text that fills the width may have been cut
        return (
            not np.ascontiguousarray(array)
            .view(np.uint8)[wanted.itemsize - 1 :: wanted.itemsize]
            .any()
        )
    return True


def _coded(array: np.ndarray) -> tuple[np.ndarray, list[str]]:
    if array.dtype.kind != "S":
        codes, distinct = pd.factorize(array)
        return codes, distinct.tolist()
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
    return codes, list(map(bytes.decode, texts.tolist()))


def _factorize(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # Without the hint, pandas makes room for as many distinct values as there are rows.
    return pd.factorize(numbers, size_hint=64)
