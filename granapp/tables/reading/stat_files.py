"""The data files of SPSS, Stata and SAS, with their value labels and missing codes."""

import struct
from collections import Counter
from contextlib import suppress
from typing import IO, Any

import numpy as np
import pyreadstat

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    TextCells,
    TextCollector,
    number_text,
    slices,
    texts_array,
)
from granapp.tables.columns.file_column import FileColumn
from granapp.tables.columns.spelling import listed, tidy
from granapp.tables.limits import check_size
from granapp.tables.origin import Format
from granapp.tables.reading.grid import unique_names
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.source import Source, find_encoding
from granapp.tables.reading.stat_dates import as_dates
from granapp.tables.reading.typed import number_cells, weight_column

_READERS = {
    Format.SPSS: pyreadstat.read_sav,
    Format.STATA: pyreadstat.read_dta,
    Format.SAS: pyreadstat.read_sas7bdat,
}
_ERRORS = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError)
_MOST_CODES = 24  # SPSS itself takes a variable with more values for a measurement
_REPORT_EVERY = 1 << 18  # bytes


class _WatchedFile:
    """The library holds the GIL throughout. Its calls to `read` let the window and a cancel in."""

    def __init__(self, stream: IO[bytes], size: int, job: Job) -> None:
        self._stream, self._size, self._job, self._n_unreported = stream, size, job, 0
        self.seek, self.tell = stream.seek, stream.tell

    def read(self, n_bytes: int = -1) -> bytes:
        self._n_unreported += n_bytes
        if self._n_unreported > _REPORT_EVERY:
            self._n_unreported = 0
            self._job.progress(self.tell() / self._size, tr("Reading"))
        return self._stream.read(n_bytes)


def read_stat_file(source: Source, format: Format, request: ReadRequest) -> Contents:
    _, about = _read(source, format, request, metadataonly=True)
    check_size(about.number_rows or 0, about.number_columns or 0)
    found, about = _read(source, format, request, row_limit=request.most_rows or 0)
    contents = Contents(format, [], request.options)
    labels = about.variable_value_labels
    if format is Format.SAS:
        labels = _catalogued_labels(source, about, contents.notes)
    weight = _spss_weight(source, about) if format is Format.SPSS else None
    for name, key in zip(unique_names(about.column_names), about.column_names, strict=True):
        request.job.check()
        cells = _cells(found.pop(key), about.readstat_variable_types[key] == "string")
        display = about.original_variable_types.get(key) or ""
        if key == weight:
            column = weight_column(name, cells)
        elif isinstance(cells, NumberCells) and (dates := as_dates(cells, format, display)):
            column = FileColumn(name, dates)
        else:
            measure = about.variable_measure.get(key)
            column = _labelled(name, cells, labels.get(key, {}), measure, contents.notes)
        contents.columns.append(column)
    return contents


def _read(source: Source, format: Format, request: ReadRequest, **options: Any) -> tuple[Any, Any]:
    encoding = request.options.encoding and find_encoding(source, request.options.encoding)
    try:
        with source.open() as stream:
            # The library's own dates would lose the days of a duration.
            return _READERS[format](
                _WatchedFile(stream, source.size, request.job),
                output_format="dict",
                disable_datetime_conversion=True,
                encoding=encoding,
                **options,
            )
    except _ERRORS as error:
        request.job.check()  # the library reports a cancel as a failure to read
        message = tr("The {format} file is damaged, or needs its encoding chosen ({cause}).")
        raise InputError(message.format(format=format, cause=error)) from error


def _cells(values: Any, are_texts: bool) -> FileCells:
    if not are_texts:
        return number_cells(values)
    collector = TextCollector()
    for part in slices(len(values)):
        collector.add(texts_array([text if type(text) is str else "" for text in values[part]]))
    return collector.finish()


def _labelled(
    name: str, cells: FileCells, labels: dict[Any, str], measure: str | None, notes: list[str]
) -> FileColumn:
    """Categories in the order of their codes, unless the labels mark a few values of a scale."""
    if not labels and measure != "nominal":
        return FileColumn(name, cells)
    codes: list[Any]
    if isinstance(cells, NumberCells):
        codes = np.unique(cells.numbers[~np.isnan(cells.numbers)]).tolist()
        used = [labels[code] for code in codes if code in labels]
        are_few = len(codes) <= _MOST_CODES and all(code % 1 == 0 for code in codes)
        is_mostly_labelled = measure != "scale" and 2 * len(used) > len(codes)
        if not (
            len(used) == len(codes) or is_mostly_labelled or (measure == "nominal" and are_few)
        ):
            if used:
                message = tr(
                    "{column} is read as numbers, because only some have labels: {labels}."
                )
                pairs = [f"{number_text(c)} = {labels[c]}" for c in codes if c in labels]
                notes.append(message.format(column=name, labels=listed(pairs)))
            return FileColumn(name, cells)
        if measure == "ordinal":  # a step that no row has keeps its place
            codes = sorted({*codes, *(code for code in labels if not isinstance(code, str))})
        texts = [number_text(code) for code in codes]
    elif labels:
        codes = texts = sorted(filter(None, cells.texts))
    else:
        return FileColumn(name, cells)
    # Two codes with one label stay two values, whichever of them this file happens to use.
    n_codes = Counter(map(tidy, labels.values()))
    value_of = {}
    for code, text in zip(codes, texts, strict=True):
        label = tidy(labels.get(code, ""))
        value_of[text] = f"{label} ({text})" if label and n_codes[label] > 1 else label or text
    coded = cells.as_text()
    values = texts_array([value_of.get(text, "") for text in coded.texts])
    cells, order = TextCells(coded.codes, values), tuple(value_of.values())
    return FileColumn(name, cells, Kind.NOMINAL, order, is_ordered=measure == "ordinal")


def _catalogued_labels(source: Source, about: Any, notes: list[str]) -> dict[str, dict[Any, str]]:
    """SAS keeps its labels in a catalogue file beside the data."""
    if source.path is None:
        return {}
    for name in (f"{source.path.stem}.sas7bcat", "formats.sas7bcat"):
        if (path := source.path.with_name(name)).is_file():
            try:
                sets = pyreadstat.read_sas7bcat(path, output_format="dict")[1].value_labels
            except _ERRORS as error:
                message = tr("The value labels in {name} cannot be read ({cause}).")
                notes.append(message.format(name=name, cause=error))
                return {}
            return {key: sets.get(used, {}) for key, used in about.variable_to_label.items()}
    return {}


def _spss_weight(source: Source, about: Any) -> str | None:
    """The variable of WEIGHT BY. The library does not report it, so the header is read here."""
    numeric = [name for name, kind in about.readstat_variable_types.items() if kind != "string"]
    with source.open() as stream, suppress(struct.error, IndexError):
        header = stream.read(176)
        order = "<" if header[64] else ">"
        n_numeric, width = 0, -1
        # The header counts the variable records up to the weight's. A number's width is 0.
        for _ in range(struct.unpack_from(f"{order}i", header, 76)[0]):
            _, width, has_label, n_missing = struct.unpack(f"{order}4i16x", stream.read(32))
            n_letters = struct.unpack(f"{order}I", stream.read(4))[0] if has_label else 0
            stream.seek(-(-n_letters // 4) * 4 + 8 * abs(n_missing), 1)
            n_numeric += width == 0
        return numeric[n_numeric - 1] if width == 0 else None
    return None
