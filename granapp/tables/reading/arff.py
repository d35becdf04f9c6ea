"""Weka's ARFF, with its quoted, sparse, string and date attributes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.columns.cells import FileCells
from granapp.tables.columns.file_column import FileColumn
from granapp.tables.columns.numbers import parse_number
from granapp.tables.columns.spelling import quoted, tidy
from granapp.tables.origin import Format
from granapp.tables.reading.grid import collect, unique_names
from granapp.tables.reading.java_dates import strptime_pattern
from granapp.tables.reading.layout import is_comment
from granapp.tables.reading.records import Record, data_rows, lines_of
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.source import Source
from granapp.tables.reading.typed import number_cells, weight_column

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE | re.DOTALL)
_CELL = re.compile(rf"\s*((?:[0-9]+\s+)?(?:{_QUOTED})|[^,]*?)\s*(,|$)")
# A quote opens only at the start of a value, so that the apostrophe of it's hides no comment.
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_VALUES = re.compile(rf"\{{((?:{_QUOTED}|[^}}])*+)\}}|\{{(.*)\}}")  # or with stray quotes
_WEIGHT = re.compile(r"(?<=[^\s,])(?:\s*,)?\s*\{\s*([0-9.]+(?:[eE][-+]?[0-9]+)?)\s*\}$")
# Only a bare question mark is missing. A quoted one is a value, which keeps its quotes.
_QUESTION_MARK = "'?'"
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: Kind
    values: tuple[str, ...] = ()
    date_format: str = ""

    @property
    def omitted(self) -> str:
        """What a sparse row means by leaving this attribute out."""
        return "0" if self.kind is Kind.NUMERIC else self.values[0] if self.values else ""


def is_arff(start: str) -> bool:
    lines = (line.strip() for line in start.splitlines())
    first = next((line for line in lines if line and line[0] != "%"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def read_arff(source: Source, encoding: str, request: ReadRequest) -> Contents:
    notes: list[str] = []
    with source.open_text(encoding) as text:
        stripped = (
            (number, _without_comment(line)) for number, line in enumerate(lines_of(text), 1)
        )
        lines = ((number, line) for number, line in stripped if line)
        attributes = _read_header(lines)
        weights: dict[int, float] = {}
        records = _records(lines, attributes, weights)
        rows = data_rows(records, len(attributes), request.options.pad_short_rows, notes)
        cells = collect(
            islice(rows, request.most_rows),
            len(attributes),
            lambda _: request.job.progress(source.share_read(text), tr("Reading")),
        )
    *names, weight_name = unique_names([*(attribute.name for attribute in attributes), "weight"])
    columns = [
        FileColumn(name, _declared(column, a), a.kind, a.values, a.date_format)
        for name, column, a in zip(names, cells, attributes, strict=True)
    ]
    if weights:
        of_rows = [weights.get(row, 1.0) for row in range(len(cells[0]))]
        columns.append(weight_column(weight_name, number_cells(of_rows)))
    return Contents(Format.ARFF, columns, request.options, notes)


def _without_comment(line: str) -> str:
    if "%" in line and (match := _BEFORE_COMMENT.match(line)):
        line = match[0]
    return line.strip()


def _declared(cells: FileCells, attribute: _Attribute) -> FileCells:
    """A quoted question mark is missing after all where the attribute cannot have that value."""
    is_string = attribute.kind is Kind.NOMINAL and not attribute.values
    if is_string or _QUESTION_MARK in attribute.values:
        return cells
    text = cells.as_text()
    return replace(text, texts=np.where(text.texts == _QUESTION_MARK, "?", text.texts))


def _read_header(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    declarations: list[tuple[int, str]] = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            if not declarations:
                raise InputError(tr("The ARFF file declares no attributes."))
            return [_attribute(*declaration) for declaration in declarations]
        if line.lower().startswith("@attribute"):
            declarations.append((number, line))
        elif declarations and line[0] != "@":  # a long list of values, continued
            declarations[-1] = (declarations[-1][0], f"{declarations[-1][1]} {line}")
    raise InputError(tr("The ARFF file has no @data line. Is it cut short?"))


def _attribute(number: int, line: str) -> _Attribute:
    if match := _ATTRIBUTE.fullmatch(line):
        name, kind = _unquoted(match[1]), match[2]
        if braces := _VALUES.match(kind):
            inside = braces[1] or braces[2] or ""
            values = _split(inside) if "," in inside else _WORD.findall(inside)
            return _Attribute(name, Kind.NOMINAL, tuple(tidy(_unquoted(v)) for v in values))
        if kind.lower().startswith(("numeric", "real", "integer")):
            return _Attribute(name, Kind.NUMERIC)
        if kind.lower().startswith("string"):
            return _Attribute(name, Kind.NOMINAL)
        if kind.lower().startswith("date"):
            declared = re.sub(r"\s*\{[^}]*\}$", "", kind[4:]).strip()
            if pattern := strptime_pattern(_unquoted(declared)):
                return _Attribute(name, Kind.DATE, date_format=pattern)
    message = tr("Line {line} declares an attribute that GranApp cannot read: {text}.")
    raise InputError(message.format(line=number, text=quoted(line, 80)))


def _records(
    lines: Iterator[tuple[int, str]], attributes: list[_Attribute], weights: dict[int, float]
) -> Iterator[Record]:
    """Fills `weights` by row, for the rows that give one."""
    omitted = [attribute.omitted for attribute in attributes]
    place = 0
    for number, line in lines:
        if line[-1] == "}" and (weight := _WEIGHT.search(line)):
            line, weights[place] = line[: weight.start()], parse_number(weight[1])
        if line[0] == "{":
            row = _sparse_row(number, line, omitted)
        else:
            is_plain = "'" not in line and '"' not in line
            row = line.split(",") if is_plain else [_unquoted(cell) for cell in _split(line)]
            # Weka takes spaces and tabs for separators too.
            if len(row) < len(attributes) == len(words := _WORD.findall(line)):
                row = [_unquoted(word) for word in words]
        if len(row) != len(attributes) and is_comment(row):
            weights.pop(place, None)  # `data_rows` leaves the line out
        else:
            place += 1
        # A row of empty cells stays, so that the weights keep their places.
        yield number, row if row[0].strip() else ["?", *row[1:]]


def _sparse_row(number: int, line: str, omitted: list[str]) -> list[str]:
    row = omitted.copy()
    entries = [entry.split(maxsplit=1) for entry in _split(line[1:-1]) if entry]
    if line[-1] != "}" or not all(
        len(entry) == 2 and entry[0].isdecimal() and int(entry[0]) < len(row) for entry in entries
    ):
        message = tr("Line {line} is not a sparse row of {n} attributes: {text}.")
        raise InputError(message.format(line=number, n=len(row), text=quoted(line)))
    for place, value in entries:
        row[int(place)] = _unquoted(value)
    return row


def _split(line: str) -> list[str]:
    cells = []
    for match in _CELL.finditer(line):
        cells.append(match[1])
        if match[2] != ",":
            break
    return cells


def _unquoted(text: str) -> str:
    if len(text) < 2 or text[0] not in "'\"" or text[-1] != text[0]:
        return text
    if text[1:-1] == "?":
        return _QUESTION_MARK
    if "\\" not in text:
        return text[1:-1]
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text[1:-1])
