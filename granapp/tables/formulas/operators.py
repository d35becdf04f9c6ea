"""What +, -, *, / and < mean for each type."""

from granapp.engine.messages import tr
from granapp.engine.model.schema import DAY, Column
from granapp.tables.columns.spelling import listed, quoted
from granapp.tables.formulas.functions import Result, remainder
from granapp.tables.formulas.grammar import fault
from granapp.tables.formulas.program import Code, Term, Type
from granapp.tables.formulas.values import (
    Value,
    as_value_of,
    common_type,
    converted,
    misfit,
    numbers_of,
)


def in_order(*values: Value) -> list[Term]:
    """The values as numbers that compare as they do. Ordered categories give their ranks."""
    columns = [value.column for value in values if value.column and value.column.is_nominal]
    are_words = any(v.type is Type.TEXT and v.column and not numbers_of(v) for v in values)
    if columns and are_words:
        return [_rank(value, columns[0]) for value in values]
    type_ = common_type(values).as_measure
    return [converted(value, type_) for value in values]


def _rank(value: Value, column: Column) -> Term:
    scale = column.values[: column.n_ranked]
    if not scale:
        message = tr("{name} holds categories, which have no order. Name its values instead.")
        raise fault(message.format(name=quoted(column.name)), value.node)
    value = as_value_of(column, value)
    own = value.column.values[: value.column.n_ranked] if value.column else (value.literal,)
    if not own or not set(own) <= set(scale):
        message = tr("This has no place in the order of {name}, which is {values}.")
        raise fault(message.format(name=quoted(column.name), values=listed(scale, 12)), value.node)
    if value.literal:
        return value.term.builder.constant(scale.index(value.literal))
    return value.term.look_up(Code.SCORE, {text: float(rank) for rank, text in enumerate(scale)})


def added(left: Value, right: Value, adds: bool) -> Result:
    """Two dates differ by days, and a number moves a date by days."""
    if adds and right.type is Type.DATE:
        left, right = right, left
    type_ = common_type([left, right])
    if type_ is Type.DATE and (adds or right.type in (Type.NUMBER, Type.TIME)):
        shift = right.term if right.type is Type.TIME else converted(right, Type.NUMBER) * DAY
        start = converted(left, Type.DATE)
        return start + shift if adds else start - shift, Type.DATE
    type_ = type_.as_measure
    first, second = converted(left, type_), converted(right, type_)
    if type_ is Type.DATE:
        return (first - second) / DAY, Type.NUMBER
    return first + second if adds else first - second, type_


def multiplied(left: Value, right: Value, sign: str) -> Result:
    """A time can be scaled, or divided by another."""
    n_times = [left.type, right.type].count(Type.TIME)
    divides = sign in "/÷／"
    if n_times and (sign == "%" or (left.type is not Type.TIME if divides else n_times == 2)):
        raise misfit(right if right.type is Type.TIME else left, Type.NUMBER)
    first, second = (
        v.term if v.type is Type.TIME else converted(v, Type.NUMBER) for v in (left, right)
    )
    if sign == "%":
        return remainder(first, second), Type.NUMBER
    return first / second if divides else first * second, Type.TIME if n_times == 1 else Type.NUMBER
