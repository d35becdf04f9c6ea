"""Delimited text: CSV and its relatives."""

import io
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.tables.columns.cells import FileCells, NumberCells
from granapp.tables.limits import check_size
from granapp.tables.origin import Format
from granapp.tables.reading.assumed import DELIMITER_NAMES
from granapp.tables.reading.blocks import blocks_of
from granapp.tables.reading.bulk import decimal_mark, read_bulk
from granapp.tables.reading.dialect import SPACES, Dialect, find_dialect
from granapp.tables.reading.grid import collect, named_columns
from granapp.tables.reading.layout import (
    HEAD_ROWS,
    Layout,
    Rows,
    find_layout,
    is_comment,
    n_filled,
    usual_width,
)
from granapp.tables.reading.quoting import (
    StrayQuotes,
    marking_quoted_na,
    quotes_every_text,
    without_bare_na,
)
from granapp.tables.reading.records import Record, data_rows, lines_of, records_of
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.source import Source

BULK_BYTES = 1_000_000  # smaller files are read row by row, which keeps every spelling
_HEAD_CHARACTERS = 1_000_000


class DelimitedFile:
    """A text file whose dialect and first rows are known."""

    def __init__(self, source: Source, encoding: str, request: ReadRequest) -> None:
        self._source, self._encoding, self._request = source, encoding, request
        n_rows = HEAD_ROWS + (request.options.skip_rows or 0)
        with source.open_text(encoding) as text:
            lines = list(_first_lines(lines_of(text), n_rows))
        below_titles = lines[request.options.skip_rows or 0 :]
        delimiter = request.options.delimiter
        if not delimiter and lines and lines[0].strip() in request.expected_names:
            delimiter = "\t"  # a single column, whose spaces and decimal commas separate nothing
        self.dialect: Dialect = find_dialect(below_titles, delimiter)
        self._lines = lines
        self.decimal_mark = request.options.decimal_mark
        self._read_head(None)
        if len(self.rows) < len(lines):
            whole = [row for row in self.rows if "\n" not in "".join(row)]
            self._read_head(StrayQuotes(self.dialect, whole[1:], usual_width(whole)))
        check_size(0, usual_width(self.rows))

    def _read_head(self, strays: StrayQuotes | None) -> None:
        self._head: list[Record] = []
        # The first lines may end inside quotes. A quote that is really open is met again later.
        with suppress(InputError):
            self._head.extend(records_of(self._lines, self.dialect, strays=strays))
        self.rows: Rows = [row for _, row in self._head]

    def cells(self, start: int, width: int, notes: list[str], pad: bool = False) -> list[FileCells]:
        """The columns from row `start` on."""
        request, first_line = self._request, self._line_of(start)
        strays = StrayQuotes(self.dialect, self.rows[start:], width)
        is_from_r = quotes_every_text(self._lines[max(first_line - 2, 0) :], self.dialect.delimiter)
        prepare = marking_quoted_na if is_from_r else iter
        cells = None
        if self._source.size > BULK_BYTES and request.most_rows is None:
            sample = [row for row in self.rows[start:-1] if row]
            cells = read_bulk(
                lambda size: self._blocks(first_line, size, prepare),
                self._source.size,
                self.dialect,
                sample,
                width,
                request,
                strays,
            )
            # The numbers have lost their commas, which would show how the other columns are meant.
            if any(type(c) is NumberCells for c in cells or ()) and decimal_mark(sample) == ",":
                self.decimal_mark = ","
        if cells is None:
            with self._open_at(first_line) as text:
                lines = prepare(lines_of(text))
                records = records_of(lines, self.dialect, first_line, strays, notes)
                if self.dialect.delimiter == "\t":
                    records = _without_doubled_tabs(records, width)
                pad = pad or request.options.pad_short_rows
                rows = data_rows(records, width, pad, notes, request.is_for_prediction)
                wanted = islice(rows, request.most_rows)
                cells = collect(wanted, width, lambda _: self._report(text))
        return list(map(without_bare_na, cells)) if is_from_r else cells

    def _blocks(
        self, first_line: int, size: int, prepare: Callable[[Iterator[str]], Iterator[str]]
    ) -> Generator[str, None, None]:
        with self._open_at(first_line) as text:
            for block in prepare(blocks_of(text, size, self.dialect.quote)):
                self._report(text)
                yield block

    def _line_of(self, row: int) -> int:
        if row < len(self._head):
            return self._head[row][0]
        if not self._head:
            return 1
        line, last = self._head[-1]
        return line + 1 + "".join(last).count("\n")

    def _open_at(self, line: int) -> io.TextIOWrapper:
        text = self._source.open_text(self._encoding)
        for _ in range(line - 1):
            text.readline()
        return text

    def _report(self, text: io.TextIOWrapper) -> None:
        self._request.job.progress(self._source.share_read(text), tr("Reading"))


def read_delimited(file: DelimitedFile, request: ReadRequest) -> Contents:
    layout = find_layout(file.rows, request)
    if layout.names is None and layout.start and not request.options.delimiter:
        _check_separator(file, layout.start)
    names, width = _names_and_width(file, layout)
    cells = file.cells(layout.data_start, width, layout.notes)
    assumed = replace(
        request.options,
        delimiter=file.dialect.delimiter,
        decimal_mark=file.decimal_mark,
        skip_rows=layout.start,
        header=names is not None,
    )
    return Contents(Format.TEXT, named_columns(names, cells, layout.notes), assumed, layout.notes)


def _check_separator(file: DelimitedFile, start: int) -> None:
    """A header that was taken for a title shows that the separator was guessed wrongly."""
    used = file.dialect.delimiter
    header, *body = [used.join(row) for row in file.rows[start - 1 : start + 20]]
    if len(file.rows[start - 1]) != 1 or is_comment(file.rows[start - 1]):
        return
    for other in DELIMITER_NAMES:
        counts = {line.count(other) for line in (header, *body) if line}
        if other != used and other in header and len(counts) == 1 and len(body) > 1:
            message = tr("The cells may be separated by {one} or by {other}. Choose the separator.")
            names = tr(DELIMITER_NAMES.get(used, used)), tr(DELIMITER_NAMES[other])
            raise InputError(message.format(one=names[0], other=names[1]))


def _without_doubled_tabs(records: Iterator[Record], width: int) -> Iterator[Record]:
    """People type a second tab to line the columns up."""
    for line, row in records:
        is_spread = len(row) > width and n_filled(row) == width
        yield line, [cell for cell in row if cell.strip()] if is_spread else row


def _names_and_width(file: DelimitedFile, layout: Layout) -> tuple[list[str] | None, int]:
    body = [row for row in file.rows[layout.data_start :] if n_filled(row)]
    width, names = usual_width(body), layout.names
    if names is None:
        return None, width
    if len(names) == width - 1 and _starts_with_row_names(body, file.dialect.delimiter):
        layout.notes.append(tr("The header has no name for the first column, as R writes it."))
        return ["", *names], width
    if len(names) > width and not n_filled(names[width:]):
        return names[:width], width
    return names, len(names)


def _starts_with_row_names(body: Rows, delimiter: str) -> bool:
    firsts = [row[0] for row in body]
    if not any(row[-1].strip() for row in body) or len(set(firsts)) < len(firsts):
        return False
    counts_up = len(body) > 3 and firsts == [str(n + 1) for n in range(len(body))]
    return counts_up or delimiter in (SPACES, "\t")


def _first_lines(lines: Iterator[str], most: int) -> Iterator[str]:
    n_characters = 0
    for number, line in enumerate(islice(lines, most)):
        yield line
        n_characters += len(line)
        if n_characters > _HEAD_CHARACTERS and number > 20:
            return
