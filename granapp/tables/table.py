"""A table as the user sees it, and each change that the user can make to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import isfinite

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.dataset import MAX_CLASSES
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Step
from granapp.engine.runtime.job import Job
from granapp.tables.base import BaseTable
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.kinds import as_kind
from granapp.tables.columns.meaning import check_values_are_listed
from granapp.tables.columns.notes import kind_text
from granapp.tables.columns.ranges import quantile_cuts
from granapp.tables.columns.role import Aside, Role, role_of
from granapp.tables.columns.special import holds_counts
from granapp.tables.columns.spelling import quoted
from granapp.tables.datasets import DATASETS
from granapp.tables.hold_out import HoldOut, names_values
from granapp.tables.preparing.names import earlier_names
from granapp.tables.preparing.prepared import Prepared, shown

__all__ = ["Role", "Table", "TableColumn"]

CHOSEN_ASIDES = {Role.FEATURE: None, Role.IGNORED: Aside.BY_USER, Role.GROUP: Aside.GROUP}


@dataclass(frozen=True, eq=False)
class Table(BaseTable):
    """Immutable: each change gives a new table that shares the cells. Changes may take a while."""

    def with_hold_out(self, wanted: HoldOut | None) -> "Table":
        """Set test rows aside, or with None take them back."""
        if wanted and self.hold_out and wanted.recipe == self.hold_out.recipe:
            return self
        columns = tuple(
            c.with_aside(None) if c.choices.aside is Aside.HOLD_OUT else c for c in self.columns
        )
        table = replace(self, columns=columns, hold_out=wanted and wanted.afresh())
        if wanted is None:
            return table
        if wanted.where is None:
            table.dataset()  # which chooses the rows, or says why it cannot
            return table
        condition = wanted.condition(table.stages)
        deciding = [table.column(name) for name in wanted.deciding_names(table.stages)]
        if table.target_column in deciding:
            message = tr("{name} is the target, so it cannot choose the test rows.")
            raise InputError(message.format(name=quoted(table.target)))
        table.test_shares()  # now, since a column may be read in another way later
        if names_values(condition) and deciding[0].role is Role.FEATURE:
            return table.with_aside(deciding[0].name, Aside.HOLD_OUT)
        return table

    def with_hold_out_of(self, old: "Table") -> "Table":
        """A column that chooses the test rows stays in use if it was."""
        table, used = self.with_hold_out(old.hold_out), {column.name for column in old.features}
        for column in table.columns:
            if column.choices.aside is Aside.HOLD_OUT and column.name in used:
                table = table.with_aside(column.name, None)
        return table

    def with_target(self, name: str) -> "Table":
        """Choose the target, or confirm the guess."""
        chosen = self.column(name)
        if chosen.role is Role.TARGET:
            confirmed = replace(self, guesses=()) if self.guesses else self
            if dataset := self.cached_dataset:
                DATASETS.add(confirmed, dataset)  # with the same dataset, the tree is not regrown
            return confirmed
        columns = (c.as_target() if c is chosen else c.as_non_target() for c in self.columns)
        table = replace(self, columns=tuple(columns), guesses=())
        return table.with_steps(self.steps) if self.prepared else table

    def with_guesses(self, names: Sequence[str]) -> "Table":
        """Make the first of these columns the target, as a guess."""
        guesses = tuple(self.column(name).name for name in names)
        return replace(self.with_target(guesses[0]), guesses=guesses)

    def with_role(self, name: str, role: Role) -> "Table":
        column = self.column(name)
        if role is Role.TARGET:
            return self.with_target(name)
        if column.role is Role.TARGET:
            message = tr("{name} is the target. Choose another target first.")
            raise InputError(message.format(name=quoted(name)))
        if role is Role.WEIGHT:
            return self if column.role is role else self._with_weight(name)
        if role is Role.FEATURE:
            check_values_are_listed(quoted(name), column.meaning)
        return self.with_aside(name, CHOSEN_ASIDES[role])

    def with_weights_as_counts(self, are_counts: bool) -> "Table":
        if (weight := self.weight_column) is None:
            raise InputError(tr("No column weighs the rows."))
        return self.with_column(
            weight.name, lambda column: column.as_weight(Aside.WEIGHT, are_counts)
        )

    def with_kind(self, name: str, kind: Kind) -> "Table":
        # A scale needs all of the file's values, or it would lack some once the filter goes.
        column = (self if self.file_rows is None else self.shelved()).column(name)
        changed = as_kind(column, kind, self.origin.options.day_first)
        check_values_are_listed(quoted(name), changed.own_meaning)
        if changed.own_meaning.unreadable and changed.own_meaning.missing == self.n_file_rows:
            message = tr("Column {name} holds no {kind}.")
            raise InputError(message.format(name=quoted(name), kind=kind_text(kind)))
        return self.with_column(name, lambda _: changed)

    def with_order(self, name: str, values: Sequence[str]) -> "Table":
        """Reorder a nominal column's values, or the classes. A scale gets only these."""
        order = tuple(values)
        return self.with_column(name, lambda c: c.with_choices(order=order, is_guess=False))

    def with_case_merged(self, name: str, merge: bool) -> "Table":
        return self.with_column(name, lambda column: column.with_choices(merge_case=merge))

    def with_target_as_number(self) -> "Table":
        """Predict the target's own numbers, dates or times, and not classes."""
        if self.target_column.choices.kind is Kind.NOMINAL:
            return self.with_kind(self.target, Kind.NUMERIC)
        return self.with_column(
            self.target, lambda c: c.with_choices(cuts=None, is_kind_chosen=True)
        )

    def with_class_cuts(self, cuts: Sequence[float]) -> "Table":
        """Cut a numeric target into ranges. With no cuts, each of its values is a class."""
        self._check_target_is_measure()
        if not all(map(isfinite, cuts)):
            raise InputError(tr("Each cut must be a number."))
        ascending = tuple(sorted(set(map(float, cuts))))
        return self.with_column(self.target, lambda column: column.with_choices(cuts=ascending))

    def with_class_quantiles(self, n_ranges: int) -> "Table":
        self._check_target_is_measure()
        if not 2 <= n_ranges <= MAX_CLASSES:
            raise InputError(tr("Choose from 2 to {limit:,} ranges.").format(limit=MAX_CLASSES))
        target = self.training_part().target_column
        cuts = quantile_cuts(target.own_meaning.cells(), target.choices.kind, n_ranges)
        return self.with_class_cuts(cuts)

    def _check_target_is_measure(self) -> None:
        if self.target_column.choices.kind is Kind.NOMINAL:
            message = tr("{name} holds categories, which cannot be cut into ranges.")
            raise InputError(message.format(name=quoted(self.target)))

    def _with_weight(self, name: str) -> "Table":
        is_numeric = self.column(name).choices.kind is Kind.NUMERIC
        table = self if is_numeric else self.with_kind(name, Kind.NUMERIC)
        table = table.with_aside(name, Aside.WEIGHT)
        return table.with_weights_as_counts(holds_counts(table.column(name), table.columns))

    def with_aside(self, name: str, aside: Aside | None) -> "Table":
        table, role = self, role_of(aside)
        if role in (Role.GROUP, Role.WEIGHT):
            for former in self.columns:
                if role_of(former.choices.aside) is role:
                    table = table.with_aside(former.name, Aside.BY_USER)
        return table.with_column(name, lambda column: column.with_aside(aside))

    def with_column(self, name: str, change: Callable[[TableColumn], TableColumn]) -> "Table":
        chosen = self.column(name)
        changed = change(chosen)
        table = replace(self, columns=tuple(changed if c is chosen else c for c in self.columns))
        # The steps may make something else of a column that is read in another way.
        is_reread = self.prepared and changed.meaning is not chosen.meaning
        return table.with_steps(self.steps) if is_reread else table

    def with_step(self, step: Step, job: Job | None = None) -> "Table":
        return self.with_steps((*self.steps, step), job)

    def with_steps(self, steps: Sequence[Step], job: Job | None = None) -> "Table":
        """Prepare the file's cells by these steps instead. Columns keep their roles and choices."""
        if not steps and not self.prepared:
            return self
        before = self.prepared or Prepared.plain(self.columns)
        prepared = before.with_steps(self.columns, steps, job or Job())
        names = {old: new for new, old in earlier_names(before.stages, prepared.stages).items()}
        table = replace(
            self,
            columns=prepared.columns,
            prepared=prepared if steps else None,
            guesses=tuple(names[name] for name in self.guesses if name in names),
        )
        if self.hold_out is None or self.hold_out.where is None:
            return table
        return replace(table, hold_out=self.hold_out.following(names, table.stages))

    def shelved(self) -> "Table":
        """Without the filter's copy of the cells. It is of no use until it is `unshelved`."""
        assert self.prepared is not None
        prepared = self.prepared.unfiltered(self.columns)
        return replace(self, columns=prepared.columns, prepared=prepared)

    def unshelved(self, job: Job) -> "Table":
        prepared = self.prepared
        if prepared is None or prepared.rows is not None or not prepared.stages.recipe.filters:
            return self
        prepared = shown(prepared.stages, self.target, job)
        return replace(self, columns=prepared.columns, prepared=prepared)
