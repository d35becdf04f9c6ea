"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import chain, islice
from typing import IO, Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.tables.columns.cells import number_text
from granapp.tables.columns.spelling import listed, quoted
from granapp.tables.limits import MAX_SHEET_CELLS
from granapp.tables.origin import Format
from granapp.tables.reading.grid import collect, named_columns
from granapp.tables.reading.layout import HEAD_ROWS, find_layout
from granapp.tables.reading.records import data_rows
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.sheet_extent import check_extent, check_ods_extents, far_cell_error
from granapp.tables.reading.source import OLE_MAGIC, ZIP_MAGIC, Source
from granapp.tables.reading.typed import duration_text

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_AMPLE_CELLS = 10_000  # a sheet that has these is the data, and later ones are not loaded
_ROWS_JUDGED = 100


def read_workbook(source: Source, request: ReadRequest) -> Contents:
    request.job.progress(None, tr("Reading"))
    try:
        if source.head(4) == ZIP_MAGIC:
            check_ods_extents(source)
        with source.open() as stream, _opened(source, stream) as book:
            return _read_book(book, source, request)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        is_encrypted = source.head(4) == OLE_MAGIC and _ENCRYPTED in source.head(source.size)
        if is_encrypted or isinstance(error, PasswordError):
            raise InputError(tr("The workbook has a password. Save a copy without one.")) from error
        if "Cell limit" in str(error):
            raise far_cell_error(MAX_SHEET_CELLS) from error
        message = tr("This is not a workbook, or a damaged one ({cause}).")
        raise InputError(message.format(cause=error)) from error


def _opened(source: Source, stream: IO[bytes]) -> CalamineWorkbook:
    # Only a file that is opened by name says why it failed, and its ending then picks the reader.
    is_as_named = source.ending == (".xls" if source.head(4) == OLE_MAGIC else ".ods")
    if source.path and source.data is None and is_as_named:
        return CalamineWorkbook.from_path(source.path)
    return CalamineWorkbook.from_filelike(stream)


def _read_book(book: CalamineWorkbook, source: Source, request: ReadRequest) -> Contents:
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    wanted = request.options.sheet
    if wanted is not None and wanted not in names:
        message = tr("There is no sheet {name}. The sheets are {names}.")
        raise InputError(message.format(name=quoted(str(wanted)), names=listed(names, 30)))
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    has_merges = b"opendocument" not in source.head(200) and source.ending != ".ods"

    # Covers, notes and lists of variables often come first, and are much smaller than the data.
    sheet, size, skipped = None, 0.0, []
    for name in [wanted] if wanted is not None else visible or names:
        request.job.check()
        try:
            if source.head(4) == ZIP_MAGIC:
                check_extent(source, name, request.job)
        except InputError as error:
            if not size:
                raise
            skipped.append(str(error))
            continue
        candidate = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        n_cells, n_numbers = _size(candidate)
        if sheet is None or not sheet.height or n_cells > 2 * size:
            sheet, size = candidate, n_cells
            if size > _AMPLE_CELLS or (sheet.height > 30 and n_numbers > max(size / 2, 60)):
                break
    if sheet is None or not sheet.height:
        raise InputError(tr("The sheet is empty."))

    rows = _rows(sheet, has_merges)
    head = list(islice(rows, HEAD_ROWS + (request.options.skip_rows or 0)))
    layout = find_layout(head, request)
    width, height = len(head[0]), sheet.total_height + 1
    records = enumerate(chain(head[layout.data_start :], rows), layout.data_start + 1)
    rows = data_rows(records, width, True, layout.notes, request.is_for_prediction)
    cells = collect(
        islice(rows, request.most_rows),
        width,
        lambda n_rows: request.job.progress(n_rows / height, tr("Reading")),
    )
    if wanted is None and len(visible) > 1:
        message = tr("Sheet {name} is read, one of {n}.")
        layout.notes.insert(0, message.format(name=quoted(sheet.name), n=len(names)))
    layout.notes += skipped
    assumed = replace(
        request.options, sheet=sheet.name, skip_rows=layout.start, header=layout.names is not None
    )
    columns = named_columns(layout.names, cells, layout.notes)
    return Contents(Format.WORKBOOK, columns, assumed, layout.notes, sheets=tuple(names))


def _size(sheet: CalamineSheet) -> tuple[float, float]:
    """About how many cells, and how many numbers, lie in rows of more than one cell."""
    if not sheet.height:
        return 0, 0
    top = sheet.to_python(nrows=_ROWS_JUDGED)
    filled = [[cell for cell in row if cell != ""] for row in top]
    cells = [cell for row in filled if len(row) > 1 for cell in row]
    scale = sheet.height / len(top)
    # A tenth for each row lets the longest of several single columns win.
    n_cells = scale * (len(cells) + sum(map(bool, filled)) / 10)
    return n_cells, scale * sum(type(cell) is not str for cell in cells)


def _rows(sheet: CalamineSheet, has_merges: bool) -> Iterator[list[str]]:
    """Rows from the sheet's first, and columns from the first that is used."""
    left = sheet.start[1] if sheet.start else 0
    # A cell merged downwards holds for each of its rows.
    merged_until: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        if bottom > top and 0 <= column - left < sheet.width:
            merged_until.setdefault(top, []).append((column - left, bottom))
    carried: list[tuple[int, int, str]] = []
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows):
        row = [cell if type(cell) is str else _text(cell) for cell in cells[-sheet.width :]]
        carried = [entry for entry in carried if entry[1] >= number]
        if any(row):
            for place, _, text in carried:
                row[place] = text
        carried += [(place, bottom, row[place]) for place, bottom in merged_until.get(number, ())]
        yield row


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return number_text(cell)
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    if isinstance(cell, timedelta):
        return duration_text(cell.total_seconds())
    return cell.value if isinstance(cell, CellError) else str(cell)
