"""Turns what a reader found into a table with kinds, roles and a target."""

from dataclasses import replace

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.identifiers import set_aside, with_a_feature
from granapp.tables.columns.orders import with_found_order
from granapp.tables.columns.role import Aside
from granapp.tables.columns.special import with_special_columns
from granapp.tables.columns.spelling import listed
from granapp.tables.origin import Origin
from granapp.tables.reading.interpreting import interpret
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.source import Source
from granapp.tables.samples import SAMPLES
from granapp.tables.table import Table
from granapp.tables.target.guess import guess_targets


def assemble(source: Source, contents: Contents, request: ReadRequest) -> Table:
    request.job.progress(None, tr("Reading the columns"))
    columns = interpret(contents.columns, contents, request.job)
    # A column with no name and few cells holds remarks beside the table.
    for place, (found, column) in enumerate(zip(contents.columns, columns, strict=True)):
        if found.header == "" and column.missing > contents.n_rows / 2:
            columns[place] = column.with_aside(Aside.MARGIN)
    notes = contents.notes + _undeclared_values(columns)
    if len(columns) == 1:
        notes.append(tr("The table has only one column. Is the separator an unusual one?"))
    assumed = contents.assumed
    if any(c.choices.decimal_mark == "," and c.kind is Kind.NUMERIC for c in columns):
        assumed = replace(assumed, decimal_mark=",")
    origin = Origin(
        source.path, contents.format, request.options, assumed, contents.sheets, tuple(notes)
    )
    name = source.path.name if source.path else source.name
    name = name.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    columns = with_special_columns(set_aside(columns), contents.target)
    pairs = zip(columns, contents.columns, strict=True)
    columns = [with_found_order(column, found.is_ordered) for column, found in pairs]
    targets = (
        (contents.target,) if contents.target else guess_targets(columns, name, contents.format)
    )
    table = Table(name, tuple(with_a_feature(columns, targets[0])), origin)
    is_known = contents.target or any(source.path == sample.path for sample in SAMPLES)
    return table.with_target(targets[0]) if is_known else table.with_guesses(targets)


def _undeclared_values(columns: list[TableColumn]) -> list[str]:
    notes = []
    for column in columns:
        declared = set(column.choices.order)
        if declared and (extra := [value for value in column.values if value not in declared]):
            message = tr("{column}: the file uses values that it does not declare: {values}.")
            notes.append(message.format(column=column.name, values=listed(extra)))
    return notes
