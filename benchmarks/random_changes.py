"""Random changes of a table, for the stress test. Some of them do not fit, and must be refused."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename, Step
from granapp.tables.drafts import with_step_at
from granapp.tables.formulas.writing import among_text, measure_text, name_text
from granapp.tables.hold_out import HoldOut
from granapp.tables.table import Role, Table, TableColumn

_NAMES = ("ratio", "net income", "收入", "a <b> & 'c'", 'x "y"', "1st")


def random_change(seed: float) -> Callable[[Table], Table]:
    """It may run more than once, on the worker, so it has a generator of its own."""
    return lambda table: _changed(table, Random(seed))


def _changed(table: Table, chance: Random) -> Table:
    column, n_steps = chance.choice(table.columns), len(table.steps)
    match chance.choice(("add", "add", "add", "edit", "remove", "kind", "role", "test rows")):
        case "edit" if n_steps:
            place = chance.randrange(n_steps)
            return with_step_at(table, place, _step(table, type(table.steps[place]), chance))
        case "remove" if n_steps:
            return with_step_at(table, chance.randrange(n_steps), None)
        case "kind" if column.is_ordered:
            return table.with_order(column.name, chance.sample(column.values, len(column.values)))
        case "kind":
            kinds = (Kind.ORDINAL, Kind.ORDINAL, Kind.NOMINAL, Kind.NUMERIC)
            return table.with_kind(column.name, chance.choice(kinds))
        case "role":
            return table.with_role(column.name, chance.choice(list(Role)))
        case "test rows":
            by_condition = HoldOut(where=_condition(column, chance))
            return table.with_hold_out(chance.choice((None, HoldOut(), by_condition)))
    kind = chance.choice((Rename, Recode, Bands, Formula, Filter))
    return with_step_at(table, n_steps, _step(table, kind, chance))


def _step(table: Table, kind: type, chance: Random) -> Step:
    numbers = [column for column in table.columns if column.kind is Kind.NUMERIC]
    column, new_name = chance.choice(table.columns), chance.choice(_NAMES)
    number, other = chance.choices(numbers or table.columns, k=2)
    if kind is Rename:
        return Rename(column.name, new_name)
    if kind is Recode:
        old, new = (column.source.text(chance.randrange(table.n_rows)) for _ in range(2))
        return Recode(column.name, ((old, chance.choice((new, None, new_name))),))
    if kind is Bands:
        return Bands(number.name, (_cell(number, chance), _cell(number, chance)))
    if kind is Filter:
        return Filter(chance.choice(("{}", "NOT {}")).format(_condition(column, chance)))
    forms = ("{0} / {1}", "ROUND({0} - {1})", "{2}", "IF({2}, 'high', 'low')", "IF({2}, {0}, NULL)")
    parts = name_text(number.name), name_text(other.name), _condition(column, chance)
    formula = Formula(chance.choice((*_NAMES, column.name)), chance.choice(forms).format(*parts))
    return replace(formula, is_suggested=chance.random() < 0.2)


def _condition(column: TableColumn, chance: Random) -> str:
    if values := column.own_meaning.values:
        return among_text(column.name, chance.sample(values, len(values) // 2 or 1))
    if column.choices.kind is Kind.NOMINAL:
        return f"{name_text(column.name)} IS NOT NULL"
    return f"{name_text(column.name)} >= {measure_text(column.choices.kind, _cell(column, chance))}"


def _cell(column: TableColumn, chance: Random) -> float:
    cell = column.own_meaning.cell(chance.randrange(len(column.source)))
    return float(cell) if cell == cell else 0.0
