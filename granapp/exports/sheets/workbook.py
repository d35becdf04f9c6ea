"""Sheets as an xlsx workbook."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.sheets.sheet import Sheet, batches
from granapp.tables.columns.cells import SpeltNumbers, TextCells, each
from granapp.tables.columns.numbers import is_code

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_576, 16_384, 32_767
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.([0-9]{1,20}))?(e[-+][0-9]{2})?")
_DATE = re.compile(r"(19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}( [0-9:.]{8,15})?")


class _EveryDigit(float):
    """XlsxWriter formats numbers to 16 digits, and a float may need 17."""

    def __format__(self, _: str) -> str:
        return float.__repr__(self).removesuffix(".0")


def write_workbook(sheets: Sequence[Sheet], path: Path, job: Job) -> list[str]:
    if any(sheet.n_rows >= _SHEET_ROWS or len(sheet.columns) > _SHEET_COLUMNS for sheet in sheets):
        message = tr("A sheet holds {rows:,} rows and {columns:,} columns. Save as CSV instead.")
        raise InputError(message.format(rows=_SHEET_ROWS, columns=_SHEET_COLUMNS))
    try:
        with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
            n_cut = sum(_Worksheet(book, sheet).fill(job) for sheet in sheets)
    except FileCreateError as error:
        raise OSError(str(error)) from error
    note = tr("Cells longer than a sheet allows were cut short: {n:,}.")
    return [note.format(n=n_cut)] if n_cut else []


class _Worksheet:
    def __init__(self, book: Any, sheet: Sheet) -> None:
        self._sheet, self._source = book.add_worksheet(sheet.name), sheet
        self._has_typed_cells = sheet.has_typed_cells
        self._bold = book.add_format({"bold": True})
        self._style = cache(lambda pattern: book.add_format({"num_format": pattern}))

    def fill(self, job: Job) -> int:
        """Returns the number of cells that were too long."""
        source, n_cut = self._source, 0
        self._write_header()
        # In a column with 007, 7 is a code too.
        are_codes = [
            place in source.codes or _has_codes(cells)
            for place, (_, cells) in enumerate(source.columns)
        ]
        parts = batches(source.columns, source.n_rows, job)
        for number, row in enumerate((r for batch in parts for r in zip(*batch, strict=True)), 1):
            for place, text in enumerate(row):
                n_cut += len(text) > _CELL_CHARACTERS
                self._write(number, place, text, are_codes[place])
        return n_cut

    def _write_header(self) -> None:
        source = self._source
        self._sheet.freeze_panes(1, 0)
        for place, (name, _) in enumerate(source.columns):
            width = source.widths.get(name, min(max(len(name) + 2, 11), 40))
            pattern = source.number_formats.get(name)
            self._sheet.set_column(place, place, width, pattern and self._style(pattern))
            self._sheet.write_string(0, place, name, self._bold)

    def _write(self, row: int, column: int, text: str, is_a_code: bool) -> None:
        if not text:
            return
        if not is_a_code and (number := _NUMBER.fullmatch(text)):
            decimals = number[1] or ""
            is_padded = decimals.endswith("0") and not number[2]
            style = self._style("0." + "0" * len(decimals)) if is_padded else None
            self._sheet.write_number(row, column, _EveryDigit(text), style)
        elif self._has_typed_cells and text in ("TRUE", "FALSE"):
            self._sheet.write_boolean(row, column, text == "TRUE")
        elif self._has_typed_cells and (moment := _moment(text)):
            style = self._style("yyyy-mm-dd hh:mm:ss" if " " in text else "yyyy-mm-dd")
            self._sheet.write_datetime(row, column, moment, style)
        else:
            self._sheet.write_string(row, column, text)


def _has_codes(cells: object) -> bool:
    if not isinstance(cells, TextCells | SpeltNumbers):
        return False
    return any(map(is_code, each(cells.as_text().texts)))


def _moment(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text) if _DATE.fullmatch(text) else None
    except ValueError:
        return None
