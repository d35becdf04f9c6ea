"""The functions of the language."""

from collections.abc import Callable, Sequence
from functools import partial
from math import nan
from typing import NamedTuple

from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.schema import DAY
from granapp.tables.formulas.calendar import (
    CLOCK_PARTS,
    DATE_PARTS,
    MONTHS_IN,
    SECONDS_IN,
    units_between,
    whole_years,
)
from granapp.tables.formulas.grammar import fault
from granapp.tables.formulas.program import Code, Term, Type
from granapp.tables.formulas.values import Value, as_value_of, common_type, converted, misfit

Result = tuple[Term, Type]
_MANY = 1_000
_DECIMALS = range(-15, 16)


class Function(NamedTuple):
    build: Callable[..., Result]  # from its arguments' values
    counts: range  # of arguments
    example: str
    help: str = ""  # show it with `tr`. Another name for a function has none.


def truncated(number: Term) -> Term:
    return (number < 0).pick(-(-number).then(Code.FLOOR), number.then(Code.FLOOR))


def remainder(number: Term, divisor: Term) -> Term:
    """It has the sign of the number, as in SQL."""
    return number - truncated(number / divisor) * divisor


def date_part(part: str, value: Value) -> Result:
    if value.type is Type.TIME and part in CLOCK_PARTS:
        # A duration may last longer than a day.
        return value.term // 3_600 if part == "hour" else CLOCK_PARTS[part](value.term), Type.NUMBER
    return DATE_PARTS[part](converted(value, Type.DATE)), Type.NUMBER


def unit_of(value: Value, units: Sequence[str]) -> str:
    word = (value.literal or "").lower().removesuffix("s").replace("isodow", "weekday")
    if word not in units:
        raise fault(tr("One of {names} is needed here.").format(names=", ".join(units)), value.node)
    return word


def _numeric(build: Callable[..., Term]) -> Callable[..., Result]:
    return lambda *values: (build(*(converted(v, Type.NUMBER) for v in values)), Type.NUMBER)


def _plain(code: Code) -> Callable[..., Result]:
    return _numeric(lambda first, *others: first.then(code, *others))


def _round(value: Value, digits: Value | None = None) -> Result:
    """Halves go away from zero."""
    places = float(digits.literal or nan) if digits and digits.type is Type.NUMBER else 0
    if digits and (digits.type is not Type.NUMBER or places not in _DECIMALS):
        raise fault(tr("A whole number from -15 to 15 is needed here."), digits.node)
    number, scale = converted(value, Type.NUMBER), 10.0 ** abs(places)
    size = abs(number) * scale if places > 0 else abs(number) / scale
    size = (size + 0.5).then(Code.FLOOR)
    size = size / scale if places > 0 else size * scale
    return (number < 0).pick(-size, size), Type.NUMBER


def _log(first: Term, second: Term | None = None) -> Term:
    if second is None:
        return first.then(Code.LOG10)
    return second.then(Code.LN) / first.then(Code.LN)


def _coalesce(*values: Value) -> Result:
    type_ = common_type(values, are_results=True).as_value
    *first, last = (converted(value, type_) for value in values)
    return last.builder.case(((~term.then(Code.IS_MISSING), term) for term in first), last), type_


def _null_if(value: Value, other: Value) -> Result:
    values = value, as_value_of(value.column, other)
    type_ = common_type(values).as_value
    term, unwanted = (converted(each, type_) for each in values)
    missing = term.builder.missing(type_ is Type.TEXT)
    return term.then(Code.EQUAL, unwanted).pick(missing, term), type_


def chosen(tests: Sequence[Term], results: Sequence[Value]) -> Result:
    """The result of the first test that is true; the last result if none is."""
    type_ = common_type(results, are_results=True)
    *terms, last = (converted(r, type_.as_value) for r in results)
    term = last.builder.case(zip(tests, terms, strict=True), last)
    return term.then(Code.EQUAL, 1) if type_ is Type.TRUTH else term, type_


def _extreme(is_least: bool, *values: Value) -> Result:
    type_ = common_type(values).as_measure
    best, *others = (converted(value, type_) for value in values)
    for other in others:
        low, high = (best, other) if is_least else (other, best)
        best = (best <= other).then(Code.CASE, low, other < best, high, nan)
    return best, type_


def _date_difference(*values: Value) -> Result:
    unit, (start, end) = "day", values[::-1][:2]
    if len(values) == 3:
        unit, start, end = unit_of(values[0], [*MONTHS_IN, *SECONDS_IN]), *values[1:]
    type_ = Type.TIME if start.type is Type.TIME and unit in CLOCK_PARTS else Type.DATE
    return units_between(unit, converted(start, type_), converted(end, type_)), Type.NUMBER


def _part(unit: Value, value: Value) -> Result:
    return date_part(unit_of(unit, list(DATE_PARTS)), value)


def _age(start: Value, end: Value) -> Result:
    return whole_years(converted(start, Type.DATE), converted(end, Type.DATE)), Type.NUMBER


def _absolute(value: Value) -> Result:
    if value.type is Type.DATE:
        raise misfit(value, Type.NUMBER)
    type_ = Type.TIME if value.type is Type.TIME else Type.NUMBER
    return abs(converted(value, type_)), type_


def day_of(value: Value) -> Result:
    return converted(value, Type.DATE) // DAY * DAY, Type.DATE


def _part_function(part: str, help_: str) -> Function:
    return Function(partial(date_part, part), _ONE, f"{part.upper()}(date)", help_)


_ONE, _TWO, _SOME = range(1, 2), range(2, 3), range(2, _MANY)
FUNCTIONS = {
    "ABS": Function(_absolute, _ONE, "ABS(x)", QT_TR_NOOP("x without its sign")),
    "ROUND": Function(_round, range(1, 3), "ROUND(x, 2)", QT_TR_NOOP("x to so many decimals")),
    "FLOOR": Function(_plain(Code.FLOOR), _ONE, "FLOOR(x)", QT_TR_NOOP("x rounded down")),
    "CEIL": Function(
        _numeric(lambda x: -(-x).then(Code.FLOOR)), _ONE, "CEIL(x)", QT_TR_NOOP("x rounded up")
    ),
    "SIGN": Function(
        _numeric(lambda x: (x < 0).pick(-1, (x > 0).decide(1, 0))),
        _ONE,
        "SIGN(x)",
        QT_TR_NOOP("-1, 0 or 1"),
    ),
    "MOD": Function(_numeric(remainder), _TWO, "MOD(x, 10)", QT_TR_NOOP("the remainder")),
    "SQRT": Function(_plain(Code.SQRT), _ONE, "SQRT(x)", QT_TR_NOOP("the square root")),
    "POWER": Function(_plain(Code.POWER), _TWO, "POWER(x, 2)", QT_TR_NOOP("x to a power")),
    "EXP": Function(_plain(Code.EXP), _ONE, "EXP(x)", QT_TR_NOOP("e to the power of x")),
    "LN": Function(_plain(Code.LN), _ONE, "LN(x)", QT_TR_NOOP("the natural logarithm")),
    "LOG": Function(_numeric(_log), range(1, 3), "LOG(x)", QT_TR_NOOP("the logarithm to base 10")),
    "LEAST": Function(partial(_extreme, True), _SOME, "LEAST(x, y)", QT_TR_NOOP("the smallest")),
    "GREATEST": Function(
        partial(_extreme, False), _SOME, "GREATEST(x, y)", QT_TR_NOOP("the largest")
    ),
    "COALESCE": Function(
        _coalesce, _SOME, "COALESCE(x, 0)", QT_TR_NOOP("the first that is not missing")
    ),
    "NULLIF": Function(
        _null_if, _TWO, "NULLIF(x, 999)", QT_TR_NOOP("x, but missing where it has this value")
    ),
    "IF": Function(
        lambda test, *results: chosen([converted(test, Type.TRUTH)], results),
        range(3, 4),
        "IF(x > 0, 'yes', 'no')",
        QT_TR_NOOP("one of two results"),
    ),
    "YEAR": _part_function("year", QT_TR_NOOP("the year")),
    "QUARTER": _part_function("quarter", QT_TR_NOOP("the quarter, from 1 to 4")),
    "MONTH": _part_function("month", QT_TR_NOOP("the month, from 1 to 12")),
    "DAY": _part_function("day", QT_TR_NOOP("the day of the month")),
    "WEEKDAY": _part_function("weekday", QT_TR_NOOP("from 1 for Monday to 7 for Sunday")),
    "HOUR": _part_function("hour", QT_TR_NOOP("the hour")),
    "MINUTE": _part_function("minute", QT_TR_NOOP("the minute")),
    "SECOND": _part_function("second", QT_TR_NOOP("the second")),
    "DATE": Function(day_of, _ONE, "DATE(date)", QT_TR_NOOP("the day without its time")),
    "DATEDIFF": Function(
        _date_difference,
        range(2, 4),
        "DATEDIFF('day', start, end)",
        QT_TR_NOOP("the days, months or other units from start to end"),
    ),
    "AGE": Function(_age, _TWO, "AGE(born, date)", QT_TR_NOOP("whole years, as birthdays count")),
    "DATE_PART": Function(_part, _TWO, "DATE_PART('year', date)"),
    "LOG10": Function(_plain(Code.LOG10), _ONE, "LOG10(x)"),
    "LOG2": Function(_numeric(lambda x: _log(x.builder.constant(2), x)), _ONE, "LOG2(x)"),
}
for _name, _same in {
    "CEILING": "CEIL",
    "POW": "POWER",
    "MIN": "LEAST",
    "MAX": "GREATEST",
    "IFNULL": "COALESCE",
    "IIF": "IF",
    "DATE_DIFF": "DATEDIFF",
    "DATEPART": "DATE_PART",
}.items():
    FUNCTIONS[_name] = FUNCTIONS[_same]._replace(help="")
# With so many arguments, the first is a unit such as "day".
TAKE_A_UNIT = {"DATEDIFF": 3, "DATE_DIFF": 3, "DATE_PART": 2, "DATEPART": 2}
