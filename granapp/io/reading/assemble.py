"""From what a reader found to a table with kinds, roles and a target."""

from dataclasses import replace

from granapp.engine.job import Job
from granapp.engine.schema import Kind
from granapp.engine.text import tr
from granapp.io.columns.column import TableColumn
from granapp.io.columns.kinds import FileColumn, Habits, read_columns
from granapp.io.columns.roles import set_aside
from granapp.io.columns.spelling import listed, quoted
from granapp.io.origin import Format, Origin
from granapp.io.reading.formats import without_markers
from granapp.io.reading.request import Contents, Request
from granapp.io.reading.source import Source
from granapp.io.table import Table, has_usable_classes


def interpret(columns: list[FileColumn], contents: Contents, job: Job) -> list[TableColumn]:
    """Some or all of a file's columns, read with the file's habits and the user's options."""
    assumed = contents.assumed
    habits = Habits(
        assumed.decimal_mark,
        assumed.day_first,
        likely_mark=None if assumed.delimiter == ";" else ".",
        columns_agree=contents.format is not Format.WORKBOOK,
    )
    blanked = [replace(c, cells=without_markers(c.cells, assumed.missing)) for c in columns]
    return read_columns(blanked, habits, job)


def assemble(source: Source, contents: Contents, request: Request) -> Table:
    request.job.progress(None, tr("Reading the columns"))
    columns = interpret(contents.columns, contents, request.job)
    notes = contents.notes + _undeclared_values(columns)
    target = contents.target or _default_target(columns, notes)
    assumed = contents.assumed
    if any(c.choices.decimal_mark == "," and c.kind is Kind.NUMERIC for c in columns):
        assumed = replace(assumed, decimal_mark=",")
    origin = Origin(
        source.path, contents.format, request.options, assumed, contents.sheets, tuple(notes)
    )
    name = source.path.name if source.path else source.name
    return Table(name, tuple(set_aside(columns, target)), origin).with_target(target)


def _default_target(columns: list[TableColumn], notes: list[str]) -> str:
    """The last column; or, if no tree could be grown for it, the last for which one can."""
    last = columns[-1]
    for column in reversed(columns):
        if column.kind is not Kind.NOMINAL or has_usable_classes(column):
            if column is not last:
                message = tr(
                    "The target is {name}, because {last} is empty or has too many values."
                )
                notes.append(message.format(name=quoted(column.name), last=quoted(last.name)))
            return column.name
    return last.name


def _undeclared_values(columns: list[TableColumn]) -> list[str]:
    notes = []
    for column in columns:
        declared = set(column.choices.order)
        if declared and (extra := [value for value in column.values if value not in declared]):
            message = tr("{column}: the file uses values that it does not declare: {values}.")
            notes.append(message.format(column=column.name, values=listed(extra)))
    return notes
