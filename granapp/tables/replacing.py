"""Reading next month's file as the open table is read: its columns, values and test rows."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from granapp.engine.arrays import Longs, Words
from granapp.engine.errors import InputError
from granapp.engine.evaluation.held_out import carried_over
from granapp.engine.messages import tr
from granapp.engine.model.groups import cell_keys
from granapp.engine.model.kernels import mix_into
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Filter, Rename, Step
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import NumberCells, TextCells, each, texts_array
from granapp.tables.columns.column import Choices, TableColumn
from granapp.tables.columns.new_cells import check_readable, read_measures
from granapp.tables.columns.orders import with_new_values_placed
from granapp.tables.columns.role import Aside, Role
from granapp.tables.columns.spelling import find_name, listed, quoted, tidy
from granapp.tables.columns.values import ValueMatcher
from granapp.tables.origin import Origin, ReadOptions
from granapp.tables.preparing.prepared import Prepared, shown
from granapp.tables.preparing.recipe import StepError
from granapp.tables.preparing.stages import Stages, staged
from granapp.tables.reading.assemble import assemble
from granapp.tables.reading.formats import naming, read_contents
from granapp.tables.reading.interpreting import habits_of
from granapp.tables.reading.packing import open_source
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.table import Table

_MOST_NAMES = 8


@dataclass(frozen=True, eq=False)
class NewFile:
    name: str
    origin: Origin
    columns: dict[str, TableColumn]  # in the file's order, under the old table's names
    notes: list[str]  # on the columns and values that are new or missing
    prepared: Prepared | None = None  # if the old table's steps made the columns

    @property
    def n_rows(self) -> int:
        return len(next(iter(self.columns.values())).source)


def read_like(old: Table, path: Path, job: Job) -> NewFile:
    if not old.steps:
        return _read_like(old, path, job)
    stages = old.stages
    recipe, own = stages.recipe, {column.name: column for column in stages.file_columns}
    # A column that a step reads must be read as before, even if no tree uses it.
    read = {column.name for column in recipe.preparation.inputs}
    used = (c.with_aside(None) if c.name in read else c for c in stages.file_columns)
    new = _read_like(replace(old, columns=tuple(used), prepared=None), path, job)
    columns = [
        column.with_aside(own[name].choices.aside) if name in read else column
        for name, column in new.columns.items()
    ]
    skipped: list[StepError] = []
    stages = staged(columns, old.steps, job, None, _as_before(stages), skipped)
    message = tr("A step does not fit the new file, and is left out. {cause}")
    notes = [*new.notes, *(message.format(cause=error) for error in skipped)]
    if lost := [error for error in skipped if _changes_what_is_left(error.step, stages)]:
        raise lost[0]
    target = old.target if old.target in stages.recipe.shown else None
    prepared = shown(stages, target, job)
    return NewFile(new.name, new.origin, {c.name: c for c in prepared.columns}, notes, prepared)


def _changes_what_is_left(step: Step, stages: Stages) -> bool:
    """Whether leaving it out would give other rows, or other cells under the same name."""
    return isinstance(step, Filter) or (
        not isinstance(step, Rename) and stages.recipe.find(step.column) is not None
    )


def _as_before(stages: Stages) -> dict[int, Choices]:
    """For the cells that each step makes."""
    made = (stages.columns[place] for place in stages.made)
    return dict(zip(stages.choices_by_step, map(_choices_like, made), strict=True))


def _read_like(old: Table, path: Path, job: Job) -> NewFile:
    fresh, contents = _opened(old, path, job)
    names, old_names = [c.name for c in fresh.columns], {c.name for c in old.columns}
    pairs: dict[int, TableColumn] = {}
    for column in old.columns:
        place = find_name(column.name, names)
        if place is not None and (names[place] == column.name or names[place] not in old_names):
            pairs.setdefault(place, column)
    if not pairs:
        message = tr("{file} has none of this table's columns. It has {names}.")
        raise InputError(message.format(file=fresh.name, names=listed(names, 12)))
    notes: list[str] = []
    if gone := [column.name for column in old.columns if column not in pairs.values()]:
        notes.append(tr("Missing columns: {names}.").format(names=listed(gone, _MOST_NAMES)))
    if added := [name for place, name in enumerate(names) if place not in pairs]:
        message = tr("New columns, which are set aside: {names}.")
        notes.append(message.format(names=listed(added, _MOST_NAMES)))
    measures = {
        place: (was.as_non_target().for_schema, fresh.columns[place].source)
        for place, was in pairs.items()
        if was.choices.kind is not Kind.NOMINAL and was.role is not Role.IGNORED
    }
    all_read = read_measures(list(measures.values()), habits_of(contents), notes, job)
    read, columns = dict(zip(measures, all_read, strict=True)), {}
    for place, column in enumerate(fresh.columns):
        job.check()
        if (was := pairs.get(place)) is None:
            now = column.as_non_target().with_aside(Aside.NEW)
        elif was.role is Role.IGNORED:
            now = replace(column.as_non_target(), name=was.name).with_aside(was.choices.aside)
        else:
            now = _like(was, read.get(place, column), fresh.name)
            notes += _changed_values(was, now)
        columns[now.name] = now
    return NewFile(fresh.name, fresh.origin, columns, notes)


def replaced(old: Table, new: NewFile, job: Job) -> tuple[Table, list[str]]:
    """The new file as a table with the old one's choices, and notes on those that had to go."""
    if old.target not in new.columns:
        message = tr("{file} has no column {name}, so it cannot take the table's place.")
        raise InputError(message.format(file=new.name, name=quoted(old.target)))
    table = Table(new.name, tuple(new.columns.values()), new.origin, prepared=new.prepared)
    whole = table.dataset(job)
    if old.hold_out is None:
        return table, []
    try:
        if old.hold_out.where or old.weights_are_counts:
            divided = table.with_hold_out_of(old)
        else:
            hold_out = old.hold_out.afresh()
            divided = replace(table, hold_out=hold_out)
            earlier = earlier_rows(old, table)
            was_test = (old.test_shares() > 0)[earlier]
            rows = carried_over(whole, earlier >= 0, was_test, hold_out.share, hold_out.seed)
            dealt = hold_out.dealt(divided.test_units, divided.n_file_rows)
            dealt.of(slice(None) if table.file_rows is None else table.file_rows, lambda *_: rows)
        divided.dataset(job)
    except InputError as error:
        message = tr("The new table has no test rows, because {rows} does not suit it. {cause}")
        return table.with_hold_out(None), [message.format(rows=old.hold_out.text, cause=error)]
    return divided, []


def _opened(old: Table, path: Path, job: Job) -> tuple[Table, Contents]:
    """With the old import options, as far as they suit this file."""
    given, sheet = old.origin.options, old.origin.assumed.sheet
    options = replace(given, sheet=None)
    if old.path is None or old.path.suffix.lower() != path.suffix.lower():
        options = ReadOptions(missing=given.missing, day_first=given.day_first)
    names = tuple(column.name for column in old.columns)
    request = ReadRequest(options, job, expected_names=names)
    with naming(path.name):
        source = open_source(path, job)
        contents = read_contents(source, request)
        if sheet in contents.sheets and sheet != contents.assumed.sheet:
            options = replace(options, sheet=sheet)
        has_no_names = {column.name for column in contents.columns}.isdisjoint(names)
        if has_no_names and old.origin.assumed.header is False:
            options = replace(options, header=False)
        if options != request.options:
            request = replace(request, options=options)
            contents = read_contents(source, request)
        return assemble(source, contents, request), contents


def _like(was: TableColumn, found: TableColumn, file: str) -> TableColumn:
    """The new cells with the old column's choices. A measure has been read already."""
    choices = _choices_like(was)
    if was.choices.kind is Kind.NOMINAL:
        now = TableColumn.read(was.name, _respelt(found.source.as_text(), was), choices)
        now = with_new_values_placed(now) if was.is_ordered else now
    else:
        check_readable(found, file)
        choices = replace(choices, convention=found.choices.convention)
        now = replace(found, choices=choices)
        if choices.convention.fraction_limit:  # 0.5 may have been read as 50%
            now = TableColumn.read(was.name, NumberCells(found.meaning.cells()), choices)
        elif was.values and not was.class_cuts:
            now = TableColumn.read(was.name, _respelt(found.source.as_text(), was), choices)
    return now.as_target() if was.role is Role.TARGET else now


def _choices_like(was: TableColumn) -> Choices:
    """Known values keep their places, and so their branches and colours."""
    order = was.choices.order if was.is_ordered else () if was.class_cuts else was.values
    choices = replace(was.choices, order=order, is_guess=False)
    if was.role is not Role.TARGET or was.choices.kind is Kind.NOMINAL:
        return choices
    # Otherwise the new numbers would decide between classes and a number.
    cuts = was.class_cuts if was.kind is Kind.NOMINAL else None
    return replace(choices, cuts=cuts, is_kind_chosen=True)


def _respelt(cells: TextCells, was: TableColumn) -> TextCells:
    """Known values get their old spelling, by which edits and trees name them."""
    if was.role is Role.GROUP:
        return cells
    matcher = ValueMatcher(was.values, (), was.choices.convention.is_literal)

    def respelt(text: str) -> str:
        code = matcher.code(text)
        return was.values[code] if code >= 0 and was.values[code] != tidy(text) else text

    codes, texts = pd.factorize(texts_array([respelt(text) for text in each(cells.texts)]))
    return TextCells(cells.spread(codes.astype(cells.codes.dtype)), texts)


def _changed_values(was: TableColumn, now: TableColumn) -> list[str]:
    if was.role not in (Role.FEATURE, Role.TARGET):
        return []
    if now.missing == len(now.source) and was.missing < len(was.source):
        return [tr("{column} is empty now.").format(column=was.name)]
    notes = []
    for message, these, others in (
        (tr("{column} has new values: {values}."), now.values, set(was.values)),
        (tr("{column} no longer has {values}."), was.values, set(now.values)),
    ):
        if values := [value for value in these if value not in others]:
            notes.append(message.format(column=was.name, values=listed(values, _MOST_NAMES)))
    return notes


def earlier_rows(old: Table, new: Table) -> Longs:
    """For each new row, the old row with its cells, or -1. Its target may have been corrected."""
    earlier, is_free = np.full(new.n_rows, -1), np.ones(old.n_rows, bool)
    features = [column.name for column in new.features]
    for names in ([*features, new.target], features):
        free, unpaired = np.flatnonzero(is_free), np.flatnonzero(earlier < 0)
        keys = _keys(old, names, free), _keys(new, names, unpaired)
        _, theirs, ours = np.intersect1d(*keys, return_indices=True)
        earlier[unpaired[ours]], is_free[free[theirs]] = free[theirs], False
    return earlier


def _keys(table: Table, names: list[str], rows: Longs) -> Words:
    """Equal rows are numbered, so that they are paired in turn."""
    hashes = np.zeros(len(rows), np.uint64)
    for column in map(table.column, names):
        mix_into(hashes, cell_keys(column.for_schema, column.meaning.cells()[rows]))
    mix_into(hashes, np.array(pd.Series(hashes).groupby(hashes).cumcount(), np.uint64))
    return hashes
