"""Choosing the reader for a file, by its content before its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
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
    head = source.head(4096)
    if not head:
        raise InputError(tr("The file is empty."))
    stat_format = next((f for f, magic in _STAT_MAGICS.items() if re.match(magic, head)), None)
    # These three are imported on demand: each loads a large library.
    if head.startswith((ZIP_MAGIC, OLE_MAGIC)):
        from granapp.tables.reading.workbook import read_workbook

        contents = read_workbook(source, request)
    elif head.startswith(b"PAR1") and b"\0" in head:
        from granapp.tables.reading.parquet import read_parquet

        contents = read_parquet(source, request)
    elif stat_format:
        from granapp.tables.reading.stat_files import read_stat_file

        contents = read_stat_file(source, stat_format, request)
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
