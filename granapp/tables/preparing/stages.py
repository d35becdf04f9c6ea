"""Follows the steps on a table's cells. The cells after each step are a stage, with every row."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.model.schema import Column, Convention, Kind
from granapp.engine.model.steps import Bands, Formula, Making, Recode, Step
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import FileCells, NumberCells
from granapp.tables.columns.column import Choices, TableColumn
from granapp.tables.columns.meaning import Meaning
from granapp.tables.formulas.evaluation import Labels, Operand, cells_of, rows_where
from granapp.tables.formulas.program import Program
from granapp.tables.preparing.cells import as_cells, as_operand
from granapp.tables.preparing.recipe import Recipe, StepError, new_values

_FEW_VALUES = 50


class _Made(NamedTuple):
    program: Program
    inputs: tuple[Meaning, ...]
    default: Choices  # before the user chose anything


@dataclass(frozen=True, eq=False)
class Stages:
    recipe: Recipe
    columns: tuple[TableColumn, ...]  # one for each of its definitions
    made: Mapping[int, _Made]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.recipe.steps)

    @property
    def file_columns(self) -> tuple[TableColumn, ...]:
        return self.columns[: len(self.columns) - len(self.made)]

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].source)

    @property
    def choices_by_step(self) -> dict[int, Choices]:
        """How the cells of each step that makes some are read."""
        places = (place for place, step in enumerate(self.steps) if isinstance(step, Making))
        return {
            at: self.columns[place].choices for at, place in zip(places, self.made, strict=True)
        }

    def operand(self, definition: int) -> Operand:
        return _operand(self.recipe, self.columns, definition)

    def rows_where(self, conditions: Sequence[Program], job: Job) -> Mask:
        kept = np.ones(self.n_rows, bool)
        for program in conditions:
            kept &= rows_where(program, self.operand, self.n_rows, job)
        return kept

    def counterparts(self, steps: Sequence[Step]) -> dict[int, int]:
        """For each definition that other steps would have, the one here that it carries on."""
        n = len(self.file_columns)
        old, new = (
            dict(enumerate((step for step in each if isinstance(step, Making)), n))
            for each in (self.steps, steps)
        )
        found = {place: place for place in range(n)}
        # Steps that are left over on both sides were edited, or follow a column to another name.
        for key in (lambda step: step, lambda step: (type(step), step.column), type):
            waiting = defaultdict(list)
            for place, step in old.items():
                waiting[key(step)].append(place)
            for place, step in list(new.items()):
                if alike := waiting[key(step)]:
                    found[place] = alike.pop(0)
                    del new[place], old[found[place]]
        return found


def staged(
    file_columns: Sequence[TableColumn],
    steps: Sequence[Step],
    job: Job,
    old: Stages | None = None,
    choices: Mapping[int, Choices] | None = None,
    skipped: list[StepError] | None = None,
) -> Stages:
    """What the user chose for a step's cells comes from `choices`, by step, or else from `old`.

    With a list in `skipped`, a step that cannot be followed is noted there and left out.
    """
    recipe, columns = Recipe([_described(column) for column in file_columns]), list(file_columns)
    made: dict[int, _Made] = {}
    counterparts = old.counterparts(steps) if old else {}

    def read(step: Making, program: Program, replaced: int | None) -> Column:
        inputs = tuple(columns[each].own_meaning for each in program.columns)
        place = len(columns)
        was = None
        if old and (earlier := counterparts.get(place)) is not None:
            was = old.columns[earlier], old.made[earlier]
        if was and was[1][:2] == (program, inputs):
            column, made[place] = was
        else:
            n_rows = len(columns[0].source)
            result = cells_of(program, lambda at: _operand(recipe, columns, at), n_rows, job)
            cells = as_cells(result, program.type)
            before = None if replaced is None else columns[replaced]
            default = _default_choices(step, result, cells, before)
            own = _as_chosen(default, was[1].default, was[0].choices) if was else default
            column = TableColumn.read(step.column, cells, (choices or {}).get(at_step, own))
            made[place] = _Made(program, inputs, default)
        columns.append(column)
        return _described(column)

    for at_step, step in enumerate(steps):  # noqa: B007 (`read` looks at it)
        try:
            recipe.add(step, read)
        except StepError as error:
            if skipped is None:
                raise
            skipped.append(error)
            made.pop(len(recipe.definitions), None)
            del columns[len(recipe.definitions) :]
    return Stages(recipe, tuple(columns), made)


def _operand(recipe: Recipe, columns: Sequence[TableColumn], place: int) -> Operand:
    described, column = recipe.definitions[place].column, columns[place]
    if not described.is_nominal:
        return column.own_meaning.cells()
    if described.values:
        return Labels(column.own_meaning.cells(), described.values)
    return as_operand(described, column.own_meaning.source)


def _described(column: TableColumn) -> Column:
    """Names and other texts that hardly repeat are not listed, so that no tree carries them."""
    described = column.as_non_target().for_schema
    if described.is_ordered or len(described.values) <= max(_FEW_VALUES, len(column.source) / 2):
        return described
    return replace(described, values=(), spellings=())


def _default_choices(
    step: Making, result: Operand, cells: FileCells, before: TableColumn | None
) -> Choices:
    if isinstance(step, Recode) and before and before.choices.kind is Kind.NOMINAL:
        described = before.as_non_target().for_schema
        changed = new_values(step, described)
        listed = described.values[: described.n_ranked] or described.values
        order = tuple(dict.fromkeys(filter(None, (changed.get(text, text) for text in listed))))
        return Choices(Kind.NOMINAL, order=order, is_ordered=described.is_ordered)
    if isinstance(step, Recode) and before:
        shown_as = Convention(fraction_limit=before.choices.convention.fraction_limit)
        return replace(before.choices, convention=shown_as, is_guess=False)
    if isinstance(cells, NumberCells):
        return Choices(cells.kind)
    assert isinstance(result, Labels)
    order = result.texts
    if isinstance(step, Formula) and set(order) == {"true", "false"}:
        order = ("false", "true")
    return Choices(Kind.NOMINAL, order=order, is_ordered=isinstance(step, Bands))


def _as_chosen(default: Choices, old_default: Choices, chosen: Choices) -> Choices:
    """The default, with what the user had changed of the one before it."""
    if default.kind is not old_default.kind:
        return default
    values = ((each.name, getattr(chosen, each.name)) for each in fields(Choices))
    return replace(default, **{k: v for k, v in values if v != getattr(old_default, k)})
