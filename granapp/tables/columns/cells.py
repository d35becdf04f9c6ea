"""A column's cells as the file has them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from granapp.engine.arrays import Cells, Floats, Longs, Mask
from granapp.engine.caching import cached_property
from granapp.engine.model.schema import Kind
from granapp.tables.limits import MAX_VALUES
from granapp.text.figures import format_value

Texts: TypeAlias = NDArray[np.object_]  # of str

# Library calls that hold the GIL get this many texts at a time, so the window stays live.
TEXTS_AT_ONCE = 20_000
_ROWS_AT_ONCE = 1 << 20
_FEW_TEXTS = 8  # comparing with each is then quicker than np.bincount


@dataclass(frozen=True, eq=False)
class TextCells:
    """Row i holds texts[codes[i]], so that meaning is worked out once for each distinct text."""

    codes: Cells
    texts: Texts  # in order of first appearance; each is used

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def counts(self) -> Longs:
        if len(self.texts) <= _FEW_TEXTS:
            of_each = [np.count_nonzero(self.codes == code) for code in range(len(self.texts))]
            return np.array(of_each, np.int64)
        counts = np.zeros(len(self.texts), np.int64)
        for part in slices(len(self), _ROWS_AT_ONCE):
            counts += np.bincount(self.codes[part], minlength=len(counts))
        return counts

    def text(self, row: int) -> str:
        return self.texts[self.codes[row]]

    def texts_of(self, rows: slice) -> list[str]:
        return self.texts[self.codes[rows]].tolist()

    def spread(self, of_each_text: np.ndarray) -> np.ndarray:
        return of_each_text[self.codes]

    def first_row(self, texts: Mask) -> int:
        return int(self.spread(texts).argmax())

    def kept(self, rows: Mask) -> "TextCells":
        codes, used = pd.factorize(self.codes[rows])
        return TextCells(codes.astype(self.codes.dtype), self.texts[used])

    def without_unused(self) -> tuple["TextCells", Mask]:
        """With the texts that some row has, in their order; and which those are."""
        used = self.counts > 0
        if used.all():
            return self, used
        codes = (np.cumsum(used) - 1).astype(self.codes.dtype).take(self.codes)
        return TextCells(codes, self.texts[used]), used

    def as_text(self) -> "TextCells":
        return self


@dataclass(frozen=True, eq=False)
class NumberCells:
    """Plain numbers from a large or typed file, whose spelling is not worth keeping."""

    numbers: Floats  # finite, or NaN
    kind: Kind = field(default=Kind.NUMERIC, kw_only=True)  # formulas also give dates and times
    mark: str = field(default=".", kw_only=True)  # the decimal mark of their texts

    def __len__(self) -> int:
        return len(self.numbers)

    def text(self, row: int) -> str:
        return self._text_of(float(self.numbers[row]))

    def texts_of(self, rows: slice) -> list[str]:
        return list(map(self._text_of, self.numbers[rows].tolist()))

    def spread(self, of_each_row: np.ndarray) -> np.ndarray:
        return of_each_row

    def kept(self, rows: Mask) -> "NumberCells":
        return NumberCells(self.numbers[rows], kind=self.kind)

    def as_text(self) -> TextCells:
        codes, distinct = pd.factorize(self.numbers, use_na_sentinel=False)
        texts = texts_array(list(map(self._text_of, each(distinct))))
        return TextCells(codes.astype(code_type(len(texts))), texts)

    def _text_of(self, number: float) -> str:
        if self.kind is Kind.NUMERIC or number != number:
            return number_text(number)
        return format_value(self.kind, number)


@dataclass(frozen=True, eq=False)
class SpeltNumbers(NumberCells):
    """Plain numbers from a large file that is written out again, so they keep their spelling."""

    spellings: NDArray[np.bytes_]

    def text(self, row: int) -> str:
        return self.spellings[row].decode()

    def texts_of(self, rows: slice) -> list[str]:
        return list(map(bytes.decode, self.spellings[rows].tolist()))

    def kept(self, rows: Mask) -> "SpeltNumbers":
        return SpeltNumbers(self.numbers[rows], self.spellings[rows], mark=self.mark)

    def as_text(self) -> TextCells:
        collector = TextCollector()
        for rows in slices(len(self)):
            collector.add(texts_array(self.texts_of(rows)))
        return collector.finish()


FileCells: TypeAlias = TextCells | NumberCells


class TextCollector:
    """Builds TextCells from one batch of rows after another."""

    def __init__(self) -> None:
        self._code_of: dict[str, int] = {}
        self._n_texts = 0
        self._texts: list[Texts] = [texts_array([])]
        self._codes: list[Cells] = [np.empty(0, np.int8)]

    def add(self, texts: Texts) -> None:
        codes, distinct = pd.factorize(texts)
        self.add_coded(codes, distinct.tolist())

    def add_coded(self, codes: np.ndarray, distinct: list[str]) -> None:
        start = self._n_texts
        # A column with this many texts holds no categories, so repeats need not be merged.
        if start > MAX_VALUES:
            new, renumbered = distinct, np.arange(start, start + len(distinct))
        else:
            known = self._code_of
            renumbered = np.array([known.setdefault(text, len(known)) for text in distinct], int)
            new = list(compress(distinct, (renumbered >= start).tolist()))
        self._texts.append(texts_array(new))
        self._n_texts += len(new)
        self._codes.append(renumbered.astype(code_type(self._n_texts)).take(codes))

    def finish(self) -> TextCells:
        texts = np.empty(self._n_texts, object)
        end = self._n_texts
        while self._texts:
            batch = self._texts.pop()
            texts[end - len(batch) : end] = batch
            end -= len(batch)
        return TextCells(np.concatenate(self._codes), texts)


class NumberCollector:
    """Builds NumberCells from one batch of rows after another."""

    def __init__(self, n_expected: int = 0) -> None:
        self._numbers, self._n_rows = np.empty(n_expected), 0

    def add(self, numbers: np.ndarray) -> None:
        start, end = self._n_rows, self._n_rows + len(numbers)
        if end > len(self._numbers):
            self._numbers, filled = np.empty(end + end // 2), self._numbers[:start]
            self._numbers[:start] = filled
        self._numbers[start:end], self._n_rows = numbers, end

    def finish(self) -> NumberCells:
        return NumberCells(self._numbers[: self._n_rows])


def texts_array(texts: list[str]) -> Texts:
    return np.array(texts, object)


def code_type(n_values: int) -> type[np.signedinteger]:
    return np.int8 if n_values <= 127 else np.int16 if n_values <= 32_767 else np.int32


def number_text(number: float) -> str:
    """The shortest text that reads back as `number`."""
    return "" if number != number else repr(number).removesuffix(".0")


def slices(length: int, step: int = TEXTS_AT_ONCE) -> Iterator[slice]:
    return (slice(start, min(start + step, length)) for start in range(0, length, step))


def each(array: np.ndarray) -> Iterator[Any]:
    for part in slices(len(array)):
        yield from array[part].tolist()


def spaced_sample(array: np.ndarray, most: int) -> np.ndarray:
    return array[:: max(1, -(-len(array) // most))]
