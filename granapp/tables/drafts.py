"""A step while it is being written or changed: what it starts from, and what it would make."""

from dataclasses import dataclass, replace

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.steps import Filter, Step
from granapp.engine.runtime.job import Job
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.spelling import quoted
from granapp.tables.preparing.editing import with_step_replaced
from granapp.tables.preparing.recipe import StepError
from granapp.tables.preparing.stages import Stages, staged
from granapp.tables.preparing.wording import step_text
from granapp.tables.table import Table


@dataclass(frozen=True, eq=False)
class Draft:
    table: Table
    place: int  # among the steps; past the last for a new one
    stages: Stages  # after the steps before it
    rows: Longs  # of the file: those that the other filters keep

    @classmethod
    def of(cls, table: Table, place: int | None, job: Job) -> "Draft":
        stages, steps = table.stages, table.steps
        rows = np.arange(table.n_rows) if table.file_rows is None else table.file_rows
        if place is None:
            return cls(table, len(steps), stages, rows)
        if isinstance(steps[place], Filter):
            others = list(stages.recipe.filters)
            del others[sum(isinstance(step, Filter) for step in steps[:place])]
            rows = np.flatnonzero(stages.rows_where(others, job))
        return cls(table, place, staged(stages.file_columns, steps[:place], job, stages), rows)

    @property
    def step(self) -> Step | None:
        """The one that is being changed."""
        return next(iter(self.table.steps[self.place :]), None)

    def place_in(self, table: Table) -> int:
        """A change that was still on its way may have given another table since."""
        if self.step is None:
            return len(table.steps)
        if table.steps != self.table.steps:
            raise InputError(tr("The table has changed meanwhile. Open this dialog again."))
        return self.place

    def training_rows(self) -> Longs:
        """Of the file. Test rows must not guide a formula or a cut."""
        table = self.table
        if table.hold_out is None:
            return self.rows
        rows = np.flatnonzero(table.test_shares() < 1)
        return rows if table.file_rows is None else table.file_rows[rows]

    def column(self, name: str) -> TableColumn:
        """As the step finds it, with all of the file's rows."""
        found = self.stages.recipe.find(name)
        assert found is not None
        return replace(self.stages.columns[found[0]].as_non_target(), name=found[1].name)

    def tried(self, step: Step, job: Job) -> tuple[Stages, list[str]]:
        """The stages with the step as the last, and its warnings."""
        before = self.stages
        try:
            after = staged(before.file_columns, (*before.steps, step), job, before)
        except StepError as error:
            raise error.cause from None
        return after, after.recipe.warnings[len(before.recipe.warnings) :]


def with_step_at(table: Table, place: int, step: Step | None, job: Job | None = None) -> Table:
    """Add a step, change one, or with None remove it. No later step may lose what it needs."""
    steps = table.steps
    wanted = with_step_replaced(steps, place, step) if place < len(steps) else (*steps, step)
    first_later = place + (step is not None)
    try:
        changed = table.with_steps([each for each in wanted if each], job)
    except StepError as error:
        if error.place < first_later:
            raise error.cause from None
        raise _needed_by(error.step, str(error.cause)) from None
    recipe = changed.stages.recipe
    # A filter that names a value which is gone would quietly keep other rows.
    warned = {at - 1 + (step is not None) for at in table.stages.recipe.warned_steps if at > place}
    for at, warning in zip(recipe.warned_steps, recipe.warnings, strict=True):
        if at >= first_later and at not in warned:
            raise _needed_by(recipe.steps[at], warning)
    return changed


def _needed_by(later: Step, cause: str) -> InputError:
    message = tr("A later step depends on this one: {step}. Change or remove that one first.")
    return InputError(f"{message.format(step=quoted(step_text(later), 80))} {cause}")
