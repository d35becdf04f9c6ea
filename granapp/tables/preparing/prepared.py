"""The columns that a table shows: the last stage of each, with the rows that the filters keep."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.steps import Step
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.threads import parallel_map
from granapp.tables.columns.column import Choices, TableColumn
from granapp.tables.columns.meaning import Meaning
from granapp.tables.columns.notes import is_noted
from granapp.tables.columns.role import Aside, Role
from granapp.tables.columns.spelling import quoted
from granapp.tables.preparing.names import earlier_names
from granapp.tables.preparing.stages import Stages, staged
from granapp.tables.preparing.wording import filter_text


@dataclass(frozen=True, eq=False)
class Prepared:
    stages: Stages
    columns: tuple[TableColumn, ...]  # as they were made; a table may have changed their roles
    rows: Longs | None = None  # the file's rows that are kept, if there is a filter
    tied: frozenset[str] = frozenset()  # the columns that share cells with the target
    _filtered: Mapping[Meaning, Meaning] = field(default_factory=dict)

    @classmethod
    def plain(cls, columns: Sequence[TableColumn]) -> "Prepared":
        return cls(staged(columns, (), Job()), tuple(columns))

    @property
    def notes(self) -> list[str]:
        notes = list(self.stages.recipe.warnings)
        if self.rows is not None:
            message = tr("The filter keeps {n:,} of the {total:,} rows: {condition}.")
            condition, total = filter_text(self.stages.steps), self.stages.n_rows
            notes.insert(0, message.format(n=len(self.rows), total=total, condition=condition))
        return notes

    def stages_with(self, columns: Sequence[TableColumn]) -> Stages:
        """The stages, with the choices that these shown columns have by now."""
        stages = list(self.stages.columns)
        for place, column in zip(self.stages.recipe.shown.values(), columns, strict=True):
            stage = stages[place]
            own = replace(column, name=stage.name)
            stages[place] = own if self.rows is None else _with_choices(stage, column)
        return replace(self.stages, columns=tuple(stages))

    def unfiltered(self, columns: Sequence[TableColumn]) -> "Prepared":
        """With the same steps and these columns' choices, but before the filter is applied."""
        stages = self.stages_with(columns)
        return Prepared(stages, _last_columns(stages), None, self.tied)

    def with_steps(
        self, columns: Sequence[TableColumn], steps: Sequence[Step], job: Job
    ) -> "Prepared":
        """`columns` are the table's. Each keeps its role, whatever it is then called."""
        old = self.stages_with(columns)
        new = staged(old.file_columns, steps, job, old)
        earlier, stages, target = earlier_names(old, new), list(new.columns), None
        by_name = {column.name: column for column in columns}
        for name, place in new.recipe.shown.items():
            if was := by_name.get(earlier.get(name, "")):
                role = {"aside": was.choices.aside, "are_counts": was.choices.are_counts}
                choices = replace(stages[place].choices, **role)  # type: ignore[arg-type]
                stages[place] = replace(stages[place], choices=choices)
                target = name if was.role is Role.TARGET else target
            if stages[place].own_meaning.has_too_many_values and not stages[place].choices.aside:
                stages[place] = stages[place].with_aside(Aside.IDENTIFIER)
        if target is None:
            name = next(column.name for column in columns if column.role is Role.TARGET)
            message = tr("{name} is the target. Choose another target first.")
            raise InputError(message.format(name=quoted(name)))
        was_tied = {name for name, before in earlier.items() if before in self.tied}
        return shown(replace(new, columns=tuple(stages)), target, job, was_tied, self)


def shown(
    stages: Stages,
    target: str | None,
    job: Job,
    was_tied: Collection[str] | None = None,
    old: Prepared | None = None,
) -> Prepared:
    """Columns that have just become tied to the target are set aside, given those that were."""
    recipe, last = stages.recipe, set(stages.recipe.shown.values())
    every = [c if at in last else c.as_non_target() for at, c in enumerate(stages.columns)]
    of_target = set(recipe.inputs([] if target is None else [recipe.shown[target]]))
    tied = {
        name
        for name, place in recipe.shown.items()
        if name != target and not of_target.isdisjoint(recipe.definitions[place].needs)
    }
    for name, place in recipe.shown.items():
        stage = every[place]
        if name != target:
            stage = stage.as_non_target()
        elif stage.role is not Role.TARGET:
            stage = stage.as_target()
        if name not in tied and stage.choices.aside is Aside.TIED:
            stage = stage.with_aside(None)
        is_newly_tied = name in tied and was_tied is not None and name not in was_tied
        is_set_aside = is_newly_tied and stage.role is Role.FEATURE
        every[place] = stage.with_aside(Aside.TIED) if is_set_aside else stage
    stages = replace(stages, columns=tuple(every))
    columns = _last_columns(stages)
    if not recipe.filters:
        return Prepared(stages, columns, None, frozenset(tied))
    rows = np.flatnonzero(stages.rows_where(recipe.filters, job))
    if not len(rows):
        raise InputError(" ".join([tr("The filter keeps no row."), *recipe.warnings]))
    known: Mapping[Meaning, Meaning] = {}
    if old and old.rows is not None and np.array_equal(old.rows, rows):
        rows, known = old.rows, old._filtered

    scales = {column.own_meaning for column in columns if column.is_ordered}

    def filtered(meaning: Meaning) -> Meaning:
        job.check()
        if meaning in known:
            return known[meaning]
        part = meaning.kept(rows)
        return part if meaning in scales else part.without_unused_values()

    meanings = list(dict.fromkeys(m for c in columns for m in (c.own_meaning, c.meaning)))
    parts = dict(zip(meanings, parallel_map(filtered, meanings), strict=True))
    columns = tuple(replace(c.with_meanings(parts.__getitem__), file_rows=rows) for c in columns)
    return Prepared(stages, columns, rows, frozenset(tied), parts)


def _last_columns(stages: Stages) -> tuple[TableColumn, ...]:
    shown = stages.recipe.shown
    return tuple(replace(stages.columns[place], name=name) for name, place in shown.items())


def noted_columns(stages: Stages) -> list[TableColumn]:
    """Those that trees use, and those that these are made of. Their rows are the file's."""
    recipe = stages.recipe
    names = {place: name for name, place in recipe.shown.items()}
    used = [place for place in names if is_noted(stages.columns[place])]
    used += [place for program in recipe.filters for place in program.columns]
    every = ((place, stages.columns[place]) for place in recipe.needs(used))
    return [replace(column, name=names.get(place, column.name)) for place, column in every]


def _with_choices(stage: TableColumn, column: TableColumn) -> TableColumn:
    """The stage is read again only if the shown column's choices ask for that."""

    def for_reading(choices: Choices) -> Choices:
        return replace(choices, aside=None, are_counts=False)

    if for_reading(stage.choices) != for_reading(column.choices):
        return TableColumn.read(stage.name, stage.source, column.choices)
    return replace(stage, choices=column.choices)
