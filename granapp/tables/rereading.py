"""Keeps what the user chose when a file is read again another way, where the names match."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from granapp.engine.errors import InputError
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.identifiers import set_aside, with_a_feature
from granapp.tables.columns.role import Aside, Role
from granapp.tables.columns.special import with_special_columns
from granapp.tables.table import CHOSEN_ASIDES, Table


def with_choices_of(table: Table, old: Table) -> Table:
    if old.steps:
        table = _with_column_choices(table, old.stages.file_columns)
    for step in old.steps:
        with suppress(InputError):  # its column may be gone
            table = table.with_step(step)
    table, names = _with_column_choices(table, old.columns), {c.name for c in table.columns}
    if old.target in names and not old.guesses:
        table = table.with_target(old.target)
    with suppress(InputError):  # it may be gone, or have become the target
        if (weight := old.weight_column) and weight.choices.aside is Aside.WEIGHT:
            table = table.with_role(weight.name, Role.WEIGHT)
            table = table.with_weights_as_counts(old.weights_are_counts)
    for name in _used_despite_a_reason(old):
        with suppress(InputError):  # it may be gone, or have become the target
            table = table.with_role(name, Role.FEATURE)
    was, now = old.target_column.choices, table.target_column.choices
    if was.cuts is not None and (table.target, now.kind) == (old.target, was.kind):
        table = table.with_column(table.target, lambda c: c.with_choices(cuts=was.cuts))
    with suppress(InputError):  # its column may be gone
        table = table.with_hold_out_of(old)
    if table.hold_out and table.n_file_rows == old.n_file_rows:
        return replace(table, hold_out=old.hold_out)  # with the very same rows
    return table


def _with_column_choices(table: Table, columns: Sequence[TableColumn]) -> Table:
    names = {column.name for column in table.columns}
    for column in columns:
        if column.name not in names:
            continue
        with suppress(InputError):  # the cells may no longer fit the kind
            if column.choices.is_kind_chosen:
                table = table.with_kind(column.name, column.chosen_kind)
        is_its_own = column.is_ordered and column.choices.is_guess  # it is found again
        if column.choices.order and not is_its_own:
            table = table.with_order(column.name, column.choices.order)
        if (aside := column.choices.aside) and aside in CHOSEN_ASIDES.values():
            table = table.with_aside(column.name, aside)
    return table


def _used_despite_a_reason(table: Table) -> list[str]:
    """The features that would have been set aside but for the user."""
    recipe, own = table.stages.recipe, table.stages.file_columns
    by_default = with_special_columns(set_aside(own), None)
    by_default = with_a_feature(by_default, recipe.file_name(table.target))
    roots = {c.name: recipe.definitions[recipe.shown[c.name]].root for c in table.features}
    return [name for name, at in roots.items() if at < len(own) and by_default[at].choices.aside]
