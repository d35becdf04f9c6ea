"""Which columns of categories are ordered, and how."""

import re
from collections.abc import Sequence
from math import isnan

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import MAX_ORDERED_VALUES, Kind
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.numbers import parse_number
from granapp.tables.columns.spelling import quoted
from granapp.text.scales import direction, is_off_the_scale, scale_order

# A smaller table is an exercise from a book, whose worked tree takes the values as they come.
_FEWEST_ROWS = 20


def with_found_order(column: TableColumn, is_declared: bool) -> TableColumn:
    """Ordered if the file says so, or if its values are a known scale."""
    choices, values = column.choices, column.values
    if choices.kind is not Kind.NOMINAL or not 0 < len(values) <= MAX_ORDERED_VALUES:
        return column
    if is_declared:
        ranked = _on_the_scale(choices.order or values)
        return column.with_choices(is_ordered=True, order=ranked[:MAX_ORDERED_VALUES])
    if choices.aside or len(column.source) < _FEWEST_ROWS or not (order := scale_order(values)):
        return column
    if _are_labels(order):
        return column
    if choices.order and direction(ranked := _on_the_scale(values)):
        order = ranked
    return column.with_choices(is_ordered=True, order=order, is_guess=not choices.order)


def as_ordered(column: TableColumn) -> TableColumn:
    """In the order that it was given, else as a known scale, else by its names and numbers."""
    values = column.own_meaning.values
    check_ordered_size(column.name, values)
    order = _on_the_scale(values)
    if not column.choices.order and any(isnan(parse_number(value)) for value in order):
        order = scale_order(values) or tuple(sorted(order, key=natural_key))
    return column.with_choices(is_ordered=True, order=order)


def check_ordered_size(name: str, values: Sequence[str]) -> None:
    if len(values) > MAX_ORDERED_VALUES:
        message = tr("{name} has more than the limit of {limit:,} values for an ordered column.")
        raise InputError(message.format(name=quoted(name), limit=MAX_ORDERED_VALUES))


def with_new_values_placed(column: TableColumn) -> TableColumn:
    """Values that another file added to a known scale get their places on it."""
    old = column.choices.order
    new = [value for value in column.own_meaning.values if value not in old][:MAX_ORDERED_VALUES]
    fitting = [value for value in new if scale_order([*old[:3], value])]
    found = scale_order([*old, *fitting])[:: direction(old) or 1]
    is_consistent = tuple(value for value in found if value in old) == old
    fits = is_consistent and len(found) <= MAX_ORDERED_VALUES
    return column.with_choices(order=found) if fits else column


def natural_key(value: str) -> tuple[float, list[str]]:
    """Numbers come first, by size, and “level 2” comes before “level 10”."""
    number, parts = parse_number(value), re.split(r"(\d+)", value.casefold())
    padded = [part.zfill(20) if part.isdecimal() else part for part in parts]
    return float("inf") if isnan(number) else number, padded


def _on_the_scale(values: Sequence[str]) -> tuple[str, ...]:
    return tuple(value for value in values if not is_off_the_scale(value)) or tuple(values)


def _are_labels(values: Sequence[str]) -> bool:
    """Codes such as 007 and 12b have sizes, but only a band shows that the sizes are meant."""
    return all(re.fullmatch(r"[\d.,]+ ?\w?", value) for value in values)
