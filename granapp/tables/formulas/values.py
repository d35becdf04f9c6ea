"""The type of each part of an expression, and how one type stands in for another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import isnan, nan
from typing import TYPE_CHECKING

from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.schema import Column
from granapp.tables.columns.cells import number_text
from granapp.tables.columns.numbers import parse_number
from granapp.tables.columns.spelling import folded, is_no_number, listed, quoted
from granapp.tables.columns.typed import typed_value
from granapp.tables.columns.values import ValueMatcher
from granapp.tables.formulas.grammar import ExpressionError, fault
from granapp.tables.formulas.program import KIND_OF_TYPE, Code, Term, Type

if TYPE_CHECKING:
    from lark import Token, Tree

_TYPE_TEXTS = {
    Type.NUMBER: QT_TR_NOOP("a number"),
    Type.DATE: QT_TR_NOOP("a date"),
    Type.TIME: QT_TR_NOOP("a time"),
    Type.TEXT: QT_TR_NOOP("a category"),
    Type.TRUTH: QT_TR_NOOP("a condition"),
}
_TRUTH_WORDS = {
    **dict.fromkeys(("true", "yes", "y", "t", "是"), 1.0),
    **dict.fromkeys(("false", "no", "n", "f", "否"), 0.0),
}


@dataclass(frozen=True)
class Value:
    """A part of an expression."""

    term: Term
    type: Type | None  # None for NULL, which suits every type
    node: Tree[Token]
    column: Column | None = None  # if it is just a column
    literal: str | None = None  # as it was typed, if it is just a number or a text


def converted(value: Value, wanted: Type) -> Term:
    """The value as the wanted type, if it plainly stands for one."""
    term, builder = value.term, value.term.builder
    if value.type is wanted:
        return term
    if wanted is Type.TRUTH and value.type not in (Type.DATE, Type.TIME):
        return ~converted(value, Type.NUMBER).then(Code.EQUAL, 0)
    if value.type is None:
        return builder.missing(wanted is Type.TEXT)
    if value.type is Type.TRUTH and wanted in (Type.NUMBER, Type.TEXT):
        return term.decide(1, 0) if wanted is Type.NUMBER else term.decide("true", "false")
    if value.type is Type.NUMBER and wanted is Type.TEXT:
        return builder.constant(value.literal) if value.literal else term.then(Code.AS_TEXT)
    if value.type is Type.TEXT and value.literal is not None:
        if not isnan(number := typed_value(KIND_OF_TYPE[wanted], value.literal)):
            return builder.constant(number)
        message = tr("{text} cannot be read as {wanted}.")
        if wanted is Type.DATE:
            message += " " + tr("Write it like '2024-01-31'.")
        wanted_text = tr(_TYPE_TEXTS[wanted])
        raise fault(message.format(text=quoted(value.literal), wanted=wanted_text), value.node)
    if wanted is Type.NUMBER and (numbers := numbers_of(value)):
        return term.look_up(Code.SCORE, numbers)
    raise misfit(value, wanted)


def misfit(value: Value, wanted: Type) -> ExpressionError:
    found = tr(_TYPE_TEXTS[value.type or wanted])
    message = tr("This is {found}, and {wanted} is needed here.")
    if value.column:
        message = tr("{name} is {found}, and {wanted} is needed here.")
    name = quoted(value.column.name if value.column else "")
    return fault(message.format(name=name, found=found, wanted=tr(_TYPE_TEXTS[wanted])), value.node)


def numbers_of(value: Value) -> dict[str, float]:
    """The number of each category, if all of them are numbers or yes and no, apart from NA."""
    values = value.column.values if value.column else ()
    texts = [text for text in values if not is_no_number(text)]
    for read in (parse_number, lambda text: _TRUTH_WORDS.get(folded(text), nan)):
        if not any(isnan(read(text)) for text in texts):
            return {text: read(text) for text in texts}
    return {}


def common_type(values: Sequence[Value], are_results: bool = False) -> Type:
    """The type in which values are compared, or that the results of a CASE share."""
    typed = [value for value in values if value.type]
    decisive = [value for value in typed if value.literal is None]
    types = {value.type for value in typed}
    if len(types) < 2:
        return next(iter(types), None) or Type.NUMBER
    for timed in (Type.DATE, Type.TIME):
        if timed in types:
            return timed
    if Type.TEXT in types and (are_results or all(v.type is Type.TEXT for v in decisive)):
        return Type.TEXT
    return Type.NUMBER


def as_value_of(column: Column | None, value: Value) -> Value:
    """A literal in the spelling of the column's own value, if it is one."""
    if column is None or not column.is_nominal or value.literal is None:
        return value
    text = spelling_in(column, value.literal) or value.literal
    return replace(value, term=value.term.builder.constant(text), type=Type.TEXT, literal=text)


def absent_text(column: Column, texts: list[str]) -> str:
    message = tr("{name} has no value {wanted}. Its values are {values}.")
    values = listed(column.values, 12)
    return message.format(name=quoted(column.name), wanted=listed(texts), values=values)


def spelling_in(column: Column, text: str) -> str | None:
    matcher = _matcher(_Listed(column.values, column.convention.is_literal))
    if (code := matcher.code(text)) < 0 and not isnan(number := parse_number(text)):
        code = matcher.code(number_text(number))
    return column.values[code] if code >= 0 else None


@dataclass(frozen=True)
class _Listed:
    values: tuple[str, ...]
    is_literal: bool

    def __hash__(self) -> int:
        # A tuple works its hash out each time, and a recoding may ask about 100,000 values.
        return id(self.values)


@lru_cache(maxsize=8)
def _matcher(column: _Listed) -> ValueMatcher:
    return ValueMatcher(column.values, (), column.is_literal)
