"""Writing expressions: names, values and conditions, as users would type them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import MISSING, Column, Kind
from granapp.tables.columns.ranges import cut_text
from granapp.tables.columns.spelling import find_name, quoted
from granapp.tables.formulas.grammar import KEYWORDS, NAME, parse, unquoted
from granapp.text.conditions import Condition

_DEFINITION = re.compile(
    r'\s*(?:("(?:[^"]|"")+")|([^"=＝<>!]*[^\s"=＝<>!]))\s*[=＝](?!=)(.*)', re.DOTALL
)


def name_text(name: str) -> str:
    if re.fullmatch(NAME, name) and name.upper() not in KEYWORDS:
        return name
    return '"' + name.replace('"', '""') + '"'


def literal_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def measure_text(kind: Kind, value: float) -> str:
    """A number, a date or a time, with all of its digits."""
    text = cut_text(value, kind)
    return text if kind is Kind.NUMERIC else literal_text(text)


def among_text(name: str, values: Sequence[str], with_missing: bool = False) -> str:
    """The condition that a column has one of these values."""
    name, literals = name_text(name), ", ".join(map(literal_text, values))
    tests = [f"{name} = {literals}" if len(values) == 1 else f"{name} IN ({literals})"]
    return _any(tests if values else [], name, with_missing)


def conditions_text(conditions: Iterable[Condition]) -> str:
    """The filter that keeps the rows of a node, given the conditions on its path."""
    return " AND ".join(map(_condition_text, conditions))


def _condition_text(condition: Condition) -> str:
    column: Column = condition.column
    name, with_missing = name_text(column.name), MISSING in condition.codes
    if column.is_nominal:
        values = [column.values[code] for code in condition.codes if code >= 0]
        return among_text(column.name, values, with_missing)
    tests = [
        f"{name} {sign} {measure_text(column.kind, bound)}"
        for sign, bound in ((">", condition.low), ("<=", condition.high))
        if isfinite(bound)
    ]
    if condition.low >= condition.high:
        return _any([], name, with_missing)
    return _any([" AND ".join(tests) or f"{name} IS NOT NULL"], name, with_missing)


def _any(tests: list[str], name: str, with_missing: bool) -> str:
    tests = [*tests, *([f"{name} IS NULL"] if with_missing else [])]
    return f"({' OR '.join(tests)})" if len(tests) > 1 else next(iter(tests), "FALSE")


def split_definition(text: str) -> tuple[str, str]:
    """The name and the expression in `ratio = debt / income`."""
    if (found := _DEFINITION.fullmatch(text)) is None:
        message = tr("Cannot read the formula {text}. Write it like ratio = debt / income.")
        raise InputError(message.format(text=quoted(text)))
    return unquoted(found[1]) if found[1] else found[2], found[3].strip()


def names_in(expression: str) -> list[str]:
    """The names of columns in it, as they are typed."""
    return [unquoted(str(node.children[0])) for node in parse(expression).find_data("column")]


def with_names(expression: str, new_names: Mapping[str, str]) -> str:
    """The expression with some columns renamed."""
    old_names = list(new_names)
    nodes = sorted(parse(expression).find_data("column"), key=lambda node: -node.meta.start_pos)
    for start, end in ((node.meta.start_pos, node.meta.end_pos) for node in nodes):
        if (place := find_name(unquoted(expression[start:end]), old_names)) is not None:
            name = name_text(new_names[old_names[place]])
            expression = expression[:start] + name + expression[end:]
    return expression
