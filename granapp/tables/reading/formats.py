"""Choosing the reader for a file, by its content before its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    SpeltNumbers,
    TextCells,
    each,
    texts_array,
)
from granapp.tables.columns.numbers import parse_number, parse_numbers
from granapp.tables.columns.spelling import is_marker, tidy
from granapp.tables.origin import Format
from granapp.tables.reading import c45
from granapp.tables.reading.arff import is_arff, read_arff
from granapp.tables.reading.delimited import DelimitedFile, read_delimited
from granapp.tables.reading.json_records import is_json, read_json
from granapp.tables.reading.layout import usual_width
from granapp.tables.reading.orange import has_orange_header, read_orange, with_flags_in_names
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.source import OLE_MAGIC, ZIP_MAGIC, Source, find_encoding, undecodable

_STAT_MAGICS = {
    Format.SPSS: rb"\$FL[23]",
    Format.STATA: rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01[\x00\x01]",
    Format.SAS: rb"\x00{12}\xc2\xea\x81\x60",
}
_MARKUP = ("<?xml", "<!doctype", "<html", "<table", "%pdf-")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a message that names it."""
    message = tr("Cannot read {name}. {cause}")
    try:
        yield
    except InputError as error:
        raise InputError(message.format(name=name, cause=error)) from error
    except OSError as error:
        raise InputError(message.format(name=name, cause=f"{error.strerror or error}.")) from error
    except MemoryError as error:
        cause = tr("It does not fit in this computer's memory.")
        raise InputError(message.format(name=name, cause=cause)) from error
    except BaseException as error:
        # The readers that are written in Rust raise this on a damaged file. It cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        cause = tr("It is damaged ({cause}).").format(cause=error)
        raise InputError(message.format(name=name, cause=cause)) from error


def read_contents(source: Source, request: ReadRequest) -> Contents:
    """The file's columns, of which there is at least one, with at least one row."""
    request.options.check()
    magic = source.head(4)
    if not magic:
        raise InputError(tr("The file is empty."))
    packages = [
        format for format, start in _STAT_MAGICS.items() if re.match(start, source.head(16))
    ]
    # These three are imported on demand: each loads a large library.
    if magic in (ZIP_MAGIC, OLE_MAGIC):
        from granapp.tables.reading.workbook import read_workbook

        contents = read_workbook(source, request)
    elif magic == b"PAR1" and b"\0" in source.head(4096):
        from granapp.tables.reading.parquet import read_parquet

        contents = read_parquet(source, request)
    elif packages:
        from granapp.tables.reading.stat_files import read_stat_file

        contents = read_stat_file(source, packages[0], request)
    else:
        encoding = find_encoding(source, request.options.encoding)
        try:
            contents = _read_text(source, encoding, request)
        except UnicodeError as error:
            raise undecodable(source, encoding) from error
        contents.assumed = replace(contents.assumed, encoding=encoding.removesuffix("-sig"))
        if not (request.options.encoding or encoding.startswith("utf")):
            message = tr("The text is taken for {name}. If letters look wrong, set the encoding.")
            contents.notes.append(message.format(name=encoding.upper()))
    if not contents.columns:
        raise InputError(tr("The file is empty."))
    if not contents.n_rows:
        raise InputError(tr("The file has column names, but no rows."))
    return contents


def _read_text(source: Source, encoding: str, request: ReadRequest) -> Contents:
    with source.open_text(encoding) as text:
        start = text.read(200_000)
    if source.ending == ".arff" or is_arff(start):
        return read_arff(source, encoding, request)
    if is_json(start, source.ending):
        return read_json(source, encoding, request)
    if "".join(start[:200].lower().split()).startswith(_MARKUP):
        raise InputError(tr("This is HTML, XML or PDF, not a table. Save it as CSV or xlsx."))
    file = DelimitedFile(source, encoding, request)
    options = request.options
    notes: list[str] = []
    if options.header is None and options.skip_rows is None:
        if names := c45.find_names(source, usual_width(file.rows), notes):
            return c45.read_c45(file, names, request)
        if has_orange_header(file.rows, source.ending):
            return read_orange(file, request)
    contents = read_delimited(file, request)
    contents.notes += notes
    return with_flags_in_names(contents, source.ending)


def without_markers(cells: FileCells, markers: tuple[str, ...]) -> FileCells:
    """The cells with the user's own missing markers blanked."""
    if not markers:
        return cells
    if isinstance(cells, SpeltNumbers):
        # A marker is a spelling, so the cells that have its value are judged by their text.
        values = parse_numbers(texts_array(list(markers))).with_mark(cells.mark)
        is_marked = np.isin(cells.numbers, values) | np.isnan(cells.numbers)
        suspects = cells.kept(is_marked).as_text()
        are_markers = [is_marker(tidy(text), markers) for text in each(suspects.texts)]
        is_marked[is_marked.copy()] = suspects.spread(np.array(are_markers, bool))
        numbers = np.where(is_marked, np.nan, cells.numbers)
        return SpeltNumbers(numbers, np.where(is_marked, b"", cells.spellings), mark=cells.mark)
    if isinstance(cells, NumberCells):
        is_marked = np.isin(cells.numbers, [parse_number(marker) for marker in markers])
        return NumberCells(np.where(is_marked, np.nan, cells.numbers))
    texts = ("" if is_marker(tidy(text), markers) else text for text in each(cells.texts))
    return TextCells(cells.codes, np.fromiter(texts, object))
