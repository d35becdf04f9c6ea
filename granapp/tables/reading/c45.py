"""Quinlan's C4.5 and C5.0 pairs: rows in a .data file, described by a .names file."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.columns.cells import FileCells, TextCollector, texts_array
from granapp.tables.columns.file_column import FileColumn
from granapp.tables.columns.spelling import listed, quoted
from granapp.tables.origin import Format
from granapp.tables.reading.delimited import DelimitedFile
from granapp.tables.reading.grid import unique_names
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.source import Source, find_encoding
from granapp.tables.reading.typed import weight_column

_COMMENT = re.compile(r"(?<!\\)\|.*")
# An entry ends at a full stop before a space, or where the next line declares an attribute.
_ENTRY_END = re.compile(r"(?<!\\)\.(?=\s|$)|(?<!,)\n(?=[^\n:,]+:)")
_COLON = re.compile(r"(?<!\\):")
_COMMA = re.compile(r"(?<!\\),")
_KINDS = {"continuous": Kind.NUMERIC, "date": Kind.DATE, "timestamp": Kind.DATE}
_INFERRED = ("ignore", "label", "time")
_SELECTION = re.compile(r"attributes (ex|in)cluded")
_DECLARATION = re.compile(r":\s*continuous\s*\.")


@dataclass(frozen=True)
class Names:
    attributes: list[tuple[str, list[str]]]  # in the order of the data's columns
    target: str
    unused: set[str]
    defined: list[str]  # by a formula, so the data file has no column for them


def find_names(source: Source, width: int, notes: list[str]) -> Names | None:
    """The description beside a data file. Many .names files are prose, and give None."""
    if source.path is None or source.ending not in (".data", ".test", ".cases"):
        return None
    path = source.path.with_name(Path(source.name).stem + ".names")
    if not path.is_file():
        return None
    encoding = find_encoding(Source(path.name, path))
    text = _COMMENT.sub("", path.read_text(encoding, errors="replace"))
    names = _parse(text)
    if names and len(names.attributes) == width:
        if names.target in names.defined:
            message = tr("{file} defines the target {name} by a formula, which is not supported.")
            raise InputError(message.format(file=path.name, name=quoted(names.target)))
        return names
    if names or _DECLARATION.search(text):
        message = tr("{file} is not used, because it does not describe these {n} columns.")
        notes.append(message.format(file=path.name, n=width))
    return None


def _parse(text: str) -> Names | None:
    entries = [entry for entry in _ENTRY_END.split(text) if entry.strip()]
    attributes, defined, selection = [], [], None
    for entry in entries[1:]:
        name, *rest = _COLON.split(entry)
        if rest and rest[0].startswith("="):
            defined.append(_plain(name))
        elif len(rest) != 1:
            return None
        elif match := _SELECTION.fullmatch(_plain(name).lower()):
            selection = match[1], set(_list(rest[0]))
        else:
            attributes.append((_plain(name), _list(rest[0])))
    if not attributes:
        return None
    classes = _list(_COLON.split(entries[0])[0])
    if len(classes) == 1 and classes[0] in (*dict(attributes), *defined):
        target = classes[0]
    else:
        target = unique_names([*dict(attributes), "class"])[-1]
        attributes.append((target, classes))
    unused = set()
    if selection:
        how, named = selection
        unused = (named if how == "ex" else {*dict(attributes), *defined} - named) - {target}
    return Names(attributes, target, unused, [n for n in defined if n not in unused])


def read_c45(file: DelimitedFile, names: Names, request: ReadRequest) -> Contents:
    of_data = (p for p, row in enumerate(file.rows) if row and not row[0].startswith("|"))
    start = next(of_data, len(file.rows))
    assumed = replace(request.options, delimiter=file.dialect.delimiter)
    contents = Contents(Format.C45, [], assumed, target=names.target)
    cells = file.cells(start, len(names.attributes), contents.notes)
    cells[-1] = _without_full_stops(cells[-1])
    unique = unique_names([name for name, _ in names.attributes])
    for name, (_, values), column in zip(unique, names.attributes, cells, strict=True):
        word = values[0].lower() if len(values) == 1 else ""
        if name.lower() == "case weight" and word == "continuous":
            contents.columns.append(weight_column(name, column))
            continue
        is_ignored = word in ("ignore", "label") or name in names.unused
        kind = None if word in _INFERRED else _KINDS.get(word, Kind.NOMINAL)
        order = () if word else tuple(values)
        contents.columns.append(FileColumn(name, column, kind, order, is_ignored=is_ignored))
    if names.defined:
        message = tr("Attributes that are defined by a formula are left out: {names}.")
        contents.notes.append(message.format(names=listed(names.defined)))
    return contents


def _without_full_stops(cells: FileCells) -> FileCells:
    """The format lets a row end in a full stop, and in a comment."""
    text, collector = cells.as_text(), TextCollector()
    bare = [_COMMENT.sub("", cell).strip().removesuffix(".") for cell in text.texts]
    collector.add(texts_array(bare))
    merged = collector.finish()
    return replace(merged, codes=text.spread(merged.codes))


def _plain(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", " ".join(text.split()))


def _list(text: str) -> list[str]:
    return [_plain(value) for value in _COMMA.split(text.replace("[ordered]", ""))]
