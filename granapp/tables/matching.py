"""Reading a file as a tree's schema says: columns by name, values by text, kinds never guessed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from granapp.engine.arrays import Cells, Floats, Mask
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.encode import check_target_size
from granapp.engine.model.schema import MISSING, Schema
from granapp.engine.runtime.job import Job
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.identifiers import set_aside
from granapp.tables.columns.ranges import range_codes
from granapp.tables.columns.special import is_named_count, with_special_columns
from granapp.tables.columns.spelling import find_name, quoted
from granapp.tables.columns.weights import column_weights, could_be_counts
from granapp.tables.file_reader import FileReader
from granapp.tables.origin import ReadOptions
from granapp.tables.preparing.new_rows import file_names
from granapp.tables.preparing.recipe import Recipe
from granapp.tables.reading.formats import naming, read_contents
from granapp.tables.reading.interpreting import interpret
from granapp.tables.reading.packing import open_source
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.table import Role

_NUMBERED_NAME = re.compile(r"column [0-9]+")


@dataclass(frozen=True, eq=False)
class NewRows:
    reader: FileReader
    cells: list[Cells | None]  # one for each of the schema's columns; None where it is not needed
    unreadable: dict[int, Mask]  # for some columns, the rows that hold no number or date
    targets: Cells | None  # class codes or numbers; None if the file lacks the target
    outside: Mask | None  # the rows that the tree's filter would leave out. They have no target.

    @property
    def contents(self) -> Contents:
        return self.reader.contents

    @property
    def notes(self) -> list[str]:
        return self.reader.notes

    @property
    def has_target(self) -> Mask:
        assert self.targets is not None
        return ~np.isnan(self.targets) if self.targets.dtype.kind == "f" else self.targets >= 0


def read_new_rows(
    schema: Schema, needed: Iterable[int], path: Path, options: ReadOptions, job: Job
) -> NewRows:
    """`needed` are places among the schema's columns."""
    recipe = Recipe.of(schema)
    names = tuple(file_names(schema, recipe))
    options = replace(options, missing=(*options.missing, *schema.missing_markers))
    request = ReadRequest(options, job, expected_names=names, is_for_prediction=True)
    with naming(path.name):
        source = open_source(path, job)
        contents = read_contents(source, request)
        has_no_names = contents.assumed.header and options.header is None
        if has_no_names and _lacks_numbered_names(names, contents):
            request = replace(request, options=replace(options, header=False))
            contents = read_contents(source, request)
    reader = FileReader(schema, recipe, contents, job)
    wanted = {int(place): schema.columns[place] for place in needed}
    reader.read_ahead(list(wanted.values()), path.name)
    cells: list[Cells | None] = [None] * len(schema.columns)
    unreadable = {}
    for place, column in wanted.items():
        job.check()
        cells[place] = reader.cells(column)
        if (rows := reader.unreadable(column)) is not None:
            unreadable[place] = rows
    outside, targets = reader.outside(), _targets(schema, reader, job)
    if outside is not None and targets is not None:
        targets = np.where(outside, np.nan if targets.dtype.kind == "f" else MISSING, targets)
    reader.notes[:] = dict.fromkeys(reader.notes)
    return NewRows(reader, cells, unreadable, targets, outside)


def dataset_for(schema: Schema, path: Path, job: Job) -> tuple[Dataset, tuple[str, ...]]:
    """A test file, with all of the schema's columns and its target, and what was assumed of it."""
    rows = read_new_rows(schema, range(len(schema.columns)), path, ReadOptions(), job)
    if rows.targets is None:
        message = tr("{file} has no column {name}, so nothing can be scored.")
        raise InputError(message.format(file=path.name, name=quoted(schema.target.name)))
    if not rows.has_target.any():
        message = tr("No row of {file} has one of the tree's classes.")
        if not schema.target.is_nominal:
            message = tr("No row of {file} has a target.")
        raise InputError(" ".join([message.format(file=path.name), *rows.notes[-1:]]))
    cells = tuple(column for column in rows.cells if column is not None)
    with naming(path.name):
        weights, are_counts = weights_of(schema, rows, job)
    targets, kept = rows.targets, None
    if rows.outside is not None:
        kept = np.flatnonzero(~rows.outside)
        cells, targets = tuple(column[kept] for column in cells), targets[kept]
        weights = None if weights is None else weights[kept]
    dataset = Dataset(
        schema, cells, targets, weights=weights, weights_are_counts=are_counts, file_rows=kept
    )
    return dataset, tuple(rows.notes)


def weights_of(schema: Schema, rows: NewRows, job: Job) -> tuple[Floats | None, bool]:
    """The weights with which the rows are scored, and whether they are counts."""
    if schema.weight and rows.reader.has(schema.weight):
        name, cells = schema.weight.name, rows.reader.cells(schema.weight)
        are_counts = schema.weights_are_counts
    elif own := _own_weights(schema, rows.contents, job):
        name, cells, are_counts = own.name, own.meaning.cells(), own.choices.are_counts
    else:
        if schema.weight:
            message = tr("The file has no column {name}, so each row counts once in the scores.")
            rows.notes.append(message.format(name=quoted(schema.weight.name)))
        return None, False
    weights = column_weights(name, cells, rows.has_target, False)
    rows.notes.append(tr("The scores are weighted by {name}.").format(name=quoted(name)))
    return weights, are_counts and could_be_counts(weights)


def _own_weights(schema: Schema, contents: Contents, job: Job) -> TableColumn | None:
    """The weights that the file declares, or its counts if it is an aggregated table."""
    known = file_names(schema, Recipe.of(schema))
    names = {
        column.name
        for column in contents.columns
        if (column.is_weight or is_named_count(column.name))
        and find_name(column.name, known) is None
    }
    if not names:
        return None
    columns = with_special_columns(set_aside(interpret(contents.columns, contents, job)), None)
    return next((c for c in columns if c.role is Role.WEIGHT and c.name in names), None)


def _lacks_numbered_names(names: tuple[str, ...], contents: Contents) -> bool:
    """Whether the tree's file had no header, and this file's first row is no header for it."""
    given = {column.name for column in contents.columns}
    return all(map(_NUMBERED_NAME.fullmatch, names)) and given.isdisjoint(names)


def _targets(schema: Schema, reader: FileReader, job: Job) -> Cells | None:
    target = schema.target
    if not reader.has(target):
        return None
    if not target.is_nominal:
        numbers = reader.cells(target)
        check_target_size(target.name, numbers)
        return numbers
    if schema.class_cuts:
        if reader.sources.is_made(target):
            read = reader.maker.operand(reader.sources.recipe.shown[target.name])
        else:
            (column,) = interpret([reader.found(target)], reader.contents, job)
            read = column.meaning.cells()
        if isinstance(read, np.ndarray) and read.dtype.kind == "f":
            return range_codes(read, schema.class_cuts).astype(np.int32)
    return reader.cells(target).astype(np.int32)
