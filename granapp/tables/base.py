"""What a table holds and gives: its columns by role, its notes, its test rows and its dataset."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np

from granapp.engine.arrays import Cells, Longs
from granapp.engine.caching import cached_property
from granapp.engine.errors import InputError
from granapp.engine.evaluation.held_out import divided
from granapp.engine.messages import abridged, tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Step
from granapp.engine.runtime.job import Job
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.notes import column_notes, is_noted, order_notes, reason_text
from granapp.tables.columns.role import Aside, Role
from granapp.tables.columns.spelling import find_name, listed, quoted
from granapp.tables.columns.weights import weights_text
from granapp.tables.datasets import DATASETS
from granapp.tables.encoding import encoded
from granapp.tables.hold_out import Dealt, HoldOut, training_cells
from granapp.tables.origin import Origin
from granapp.tables.preparing.prepared import Prepared, noted_columns
from granapp.tables.preparing.stages import Stages


@dataclass(frozen=True, eq=False)
class BaseTable:
    name: str
    columns: tuple[TableColumn, ...]  # exactly one is the target
    origin: Origin = field(default_factory=Origin)
    # While the target is a guess: its name, and then the next candidates. Otherwise empty.
    guesses: tuple[str, ...] = ()
    hold_out: HoldOut | None = None
    prepared: Prepared | None = None  # if steps made `columns` from the file's

    @property
    def path(self) -> Path | None:
        return self.origin.path

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].source)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.prepared.stages.steps if self.prepared else ()

    @cached_property
    def stages(self) -> Stages:
        """The file's own columns and those that the steps made, each with all of its rows."""
        return (self.prepared or Prepared.plain(self.columns)).stages_with(self.columns)

    @property
    def file_rows(self) -> Longs | None:
        """The row of the file that each row is, if there is a filter."""
        return self.prepared.rows if self.prepared else None

    @property
    def n_file_rows(self) -> int:
        return self.prepared.stages.n_rows if self.prepared else self.n_rows

    @cached_property
    def target_column(self) -> TableColumn:
        return next(column for column in self.columns if column.role is Role.TARGET)

    @property
    def target(self) -> str:
        return self.target_column.name

    @cached_property
    def features(self) -> tuple[TableColumn, ...]:
        """The columns of the dataset, in its order."""
        return tuple(column for column in self.columns if column.role is Role.FEATURE)

    @cached_property
    def group_column(self) -> TableColumn | None:
        """The column whose rows are kept together. There is at most one."""
        return next((column for column in self.columns if column.role is Role.GROUP), None)

    @cached_property
    def weight_column(self) -> TableColumn | None:
        """The column that weighs the rows. There is at most one."""
        return next((column for column in self.columns if column.role is Role.WEIGHT), None)

    @property
    def weights_are_counts(self) -> bool:
        return bool(self.weight_column and self.weight_column.choices.are_counts)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out, set aside, merged or guessed."""
        notes = list(self.origin.notes)
        if self.prepared:
            notes += self.prepared.notes
        if unlabelled := self.target_column.missing:
            message = tr("Rows without a class are left out: {n:,}.")
            if self.target_column.kind is not Kind.NOMINAL:
                message = tr("Rows without a target are left out: {n:,}.")
            notes.append(message.format(n=unlabelled))
        if weight := self.weight_column:
            notes.append(weights_text(weight.name, self.weights_are_counts))
        if self.hold_out:
            notes.append(tr("Test rows: {rows}.").format(rows=self.hold_out.text))
        if aside := [
            f"{column.name} ({reason_text(column)})"
            for column in self.columns
            if column.role is Role.IGNORED and column.choices.aside is not Aside.BY_USER
        ]:
            notes.append(tr("Set aside: {columns}.").format(columns=abridged(aside, 8)))
        if (group := self.group_column) and group.choices.aside is Aside.REPEATED_IDENTIFIER:
            message = tr("{name} is an identifier that repeats, so it keeps its rows together.")
            notes.append(message.format(name=quoted(group.name)))
        noted = noted_columns(self.stages) if self.prepared else filter(is_noted, self.columns)
        notes += (note for column in noted for note in column_notes(column))
        return (*notes, *order_notes(self.columns))

    def column(self, name: str) -> TableColumn:
        names = [column.name for column in self.columns]
        if self.prepared:
            name = self.prepared.stages.recipe.current_name(name) or name
        if (place := find_name(name, names)) is None:
            message = tr("There is no column {name}. The columns are {names}.")
            raise InputError(message.format(name=quoted(name), names=listed(names, 30)))
        return self.columns[place]

    @property
    def cached_dataset(self) -> Dataset | None:
        """The dataset, if it has already been encoded."""
        return DATASETS.get(self)

    def dataset(self, job: Job | None = None) -> Dataset:
        if dataset := self.cached_dataset:
            return dataset
        markers = tuple(dict.fromkeys(self.origin.options.missing))
        dataset = encoded(self.columns, markers, job or Job())
        if self.prepared:
            preparation = self.prepared.stages.recipe.preparation
            dataset = replace(dataset, schema=replace(dataset.schema, preparation=preparation))
        if hold_out := self.hold_out:
            dataset = divided(dataset, self.test_shares(dataset), hold_out.where is not None)
        return DATASETS.add(self, dataset)

    @property
    def test_units(self) -> str:
        """Random test rows are chosen again only when this changes: what keeps rows together."""
        if self.hold_out is None or self.hold_out.where:
            return ""
        counts = self.weight_column if self.weights_are_counts else None
        file_name = self.prepared.stages.recipe.file_name if self.prepared else str
        return repr([column and file_name(column.name) for column in (self.group_column, counts)])

    @property
    def dealt(self) -> Dealt | None:
        """Tables that share it have the same test rows."""
        return self.hold_out.dealt(self.test_units, self.n_file_rows) if self.hold_out else None

    def test_shares(self, whole: Dataset | None = None) -> Cells:
        """How much of each row is a test row. `whole` is the dataset, before it is divided."""
        hold_out, dealt = self.hold_out, self.dealt
        assert hold_out is not None
        assert dealt is not None
        rows = slice(None) if self.file_rows is None else self.file_rows
        if hold_out.where:
            return dealt.of(slice(None), lambda *_: hold_out.rows_where(self.stages))[rows]
        return dealt.of(
            rows,
            lambda *known: hold_out.at_random(whole or encoded(self.columns, (), Job()), *known),
        )

    def training_part(self) -> Self:
        """Without the test rows, for all that shows a table's columns beside its target."""
        if self.hold_out is None:
            return self
        shares = self.test_shares()
        rows = np.flatnonzero(shares < 1)
        columns = tuple(training_cells(column, shares, rows) for column in self.columns)
        return replace(self, columns=columns, hold_out=None, prepared=None)
