"""A sheet as CSV or TSV. Each distinct text is guarded, quoted and encoded only once."""

import codecs
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from operator import is_not
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from granapp.engine.arrays import Floats, Longs
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.threads import parallel_stream
from granapp.engine.spans import DECIMAL_BYTES, append_spans, spell_decimals
from granapp.exports.sheets.sheet import FORMULA_START, Sheet, as_plain_text
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    SpeltNumbers,
    TextCells,
    number_text,
    slices,
)

_CELLS_AT_ONCE, _LEAST_ROWS_AT_ONCE, _MOST_ROWS_AT_ONCE = 500_000, 2_000, 20_000
_SIGN_AT_A_START = re.compile(rf"\0{FORMULA_START}")


class _Spans(NamedTuple):
    """Texts in UTF-8."""

    octets: NDArray[np.uint8]
    starts: Longs
    lengths: Longs


_SpansOf = Callable[[slice], _Spans]  # a column's cells in these rows


def write_delimited(sheet: Sheet, path: Path, job: Job) -> list[str]:
    """Returns notes on what had to change."""
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
    packer = _Packer(delimiter, is_one_column=len(sheet.columns) == 1)
    names = [name for name, _ in sheet.columns]
    is_ascii = sheet.is_ascii and all(map(str.isascii, names))
    columns: dict[int, _SpansOf] = {}
    for place, (_, cells) in enumerate(sheet.columns):
        if isinstance(cells, NumberCells):
            columns[place] = partial(packer.numbers, cells)
        elif isinstance(cells, TextCells):
            columns[place] = packer.column(cells, job)
    is_ascii, is_changed = is_ascii and packer.is_ascii, packer.has_guarded
    for place, (_, cells) in enumerate(sheet.columns):
        if not isinstance(cells, FileCells):
            columns[place] = packer.column(
                cells.as_text(job), job, is_ascii and place == sheet.rule
            )

    lines_of = partial(_lines, [columns[place] for place in sorted(columns)], ord(delimiter))
    step = min(max(_CELLS_AT_ONCE // len(columns), _LEAST_ROWS_AT_ONCE), _MOST_ROWS_AT_ONCE)
    with (
        path.open("wb") as file,
        closing(parallel_stream(lines_of, slices(sheet.n_rows, step))) as parts,
    ):
        # Excel reads UTF-8 only after a byte-order mark, which some scripts trip over.
        file.write(b"" if is_ascii else codecs.BOM_UTF8)
        file.write(f"{delimiter.join(packer.safe(names))}\r\n".encode())
        for number, lines in enumerate(parts):
            job.progress(number * step / sheet.n_rows, tr("Saving"))
            file.write(lines.data)
    note = tr(
        "Cells that a spreadsheet would run as formulas now start with '. In xlsx they do not."
    )
    return [note] if is_changed else []


class _Packer:
    """Turns cells into bytes, and notes what it has met in them."""

    def __init__(self, delimiter: str, is_one_column: bool) -> None:
        self._delimiter, self._is_one_column = delimiter, is_one_column
        self.is_ascii, self.has_guarded = True, False

    def column(self, cells: TextCells, job: Job, spells_signs: bool = False) -> _SpansOf:
        """`spells_signs` keeps rules readable in a file that has no byte-order mark."""
        octets, all_lengths = bytearray(), np.empty(len(cells.texts), np.int64)
        for part in slices(len(cells.texts), 5_000):
            job.check()
            texts = cells.texts[part].tolist()
            if spells_signs:
                texts = [text.replace("≤", "<=") for text in texts]
            spans = _packed(self.safe(texts))
            octets += spans.octets.data
            all_lengths[part] = spans.lengths
        pool, all_starts = np.frombuffer(octets, np.uint8), all_lengths.cumsum() - all_lengths

        def spans_of(rows: slice) -> _Spans:
            codes = cells.codes[rows].astype(np.intp)
            return _Spans(pool, all_starts.take(codes), all_lengths.take(codes))

        return spans_of

    def numbers(self, cells: NumberCells, rows: slice) -> _Spans:
        """No number needs a guard."""
        if self._is_one_column:
            return _packed(self._quoted(cells.texts_of(rows)))
        if not isinstance(cells, SpeltNumbers):
            return _spelt(np.array(cells.numbers[rows], np.float64))
        texts = cells.spellings[rows]
        if cells.mark == self._delimiter:
            has_mark = np.strings.find(texts, cells.mark.encode()) >= 0
            texts = np.where(has_mark, b'"' + texts + b'"', texts)
        starts = np.arange(0, texts.nbytes, texts.itemsize, dtype=np.int64)
        return _Spans(texts.view(np.uint8), starts, np.strings.str_len(texts).astype(np.int64))

    def safe(self, texts: list[str]) -> list[str]:
        joined, guarded = "\0".join(["", *texts]), texts
        self.is_ascii &= joined.isascii()
        if _SIGN_AT_A_START.search(joined):
            guarded = list(map(as_plain_text, texts))
            self.has_guarded |= any(map(is_not, guarded, texts))
        return self._quoted(guarded)

    def _quoted(self, texts: list[str]) -> list[str]:
        if self._needs_quotes("".join(texts)):
            texts = [
                '"' + text.replace('"', '""') + '"' if self._needs_quotes(text) else text
                for text in texts
            ]
        # An empty line would be no row at all.
        return [text or '""' for text in texts] if self._is_one_column else texts

    def _needs_quotes(self, text: str) -> bool:
        return self._delimiter in text or '"' in text or "\n" in text or "\r" in text


def _packed(texts: list[str]) -> _Spans:
    encoded = list(map(str.encode, texts))
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    octets = np.frombuffer(bytearray().join(encoded), np.uint8)
    return _Spans(octets, lengths.cumsum() - lengths, lengths)


def _spelt(numbers: Floats) -> _Spans:
    octets = np.empty(len(numbers) * DECIMAL_BYTES, np.uint8)
    lengths = np.empty(len(numbers), np.int64)
    spell_decimals(numbers, octets, lengths)
    starts = np.arange(1, len(numbers) + 1, dtype=np.int64) * DECIMAL_BYTES - lengths
    if (is_left := lengths < 0).any():
        left = _packed(list(map(number_text, numbers[is_left].tolist())))
        starts[is_left], lengths[is_left] = len(octets) + left.starts, left.lengths
        octets = np.append(octets, left.octets)
    return _Spans(octets, starts, lengths)


def _lines(columns: list[_SpansOf], delimiter: int, rows: slice) -> NDArray[np.uint8]:
    cells = [spans_of(rows) for spans_of in columns]
    # Each cell is followed by one byte, and the last by two.
    lengths = np.full(rows.stop - rows.start, len(cells) + 1, np.int64)
    for spans in cells:
        lengths += spans.lengths
    lines, ends = np.empty(lengths.sum(), np.uint8), lengths.cumsum() - lengths
    for spans in cells:
        append_spans(*spans, ord("\r") if spans is cells[-1] else delimiter, lines, ends)
    lines[ends] = ord("\n")
    return lines
