"""The parts of dates and times, as arithmetic on their seconds."""

from collections.abc import Callable

from granapp.engine.model.schema import DAY
from granapp.tables.formulas.program import Term

SECONDS_IN = {"week": 7 * DAY, "day": DAY, "hour": 3_600, "minute": 60, "second": 1}
MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}

_DAYS_TO_1970 = 719_468  # from 1 March of the year 0


def _from_march(seconds: Term) -> tuple[Term, Term]:
    """The year and the day in it, from 0. Such years start on 1 March, so a leap day comes last."""
    quarter_days = (seconds // DAY + _DAYS_TO_1970) * 4 + 3
    century = quarter_days // 146_097
    in_century = quarter_days % 146_097 // 4 * 4 + 3
    return century * 100 + in_century // 1_461, in_century % 1_461 // 4


def _months(seconds: Term) -> Term:
    """Since January of the year 0."""
    year, day = _from_march(seconds)
    # From March on, every five months have 153 days.
    return year * 12 + (day * 5 + 2) // 153 + 2


def _day_of_month(seconds: Term) -> Term:
    return (_from_march(seconds)[1] * 5 + 2) % 153 // 5 + 1


CLOCK_PARTS: dict[str, Callable[[Term], Term]] = {
    "hour": lambda seconds: seconds % DAY // 3_600,
    "minute": lambda seconds: seconds % 3_600 // 60,
    "second": lambda seconds: seconds % 60 // 1,
}
DATE_PARTS: dict[str, Callable[[Term], Term]] = {
    "year": lambda seconds: _months(seconds) // 12,
    "quarter": lambda seconds: _months(seconds) % 12 // 3 + 1,
    "month": lambda seconds: _months(seconds) % 12 + 1,
    "day": _day_of_month,
    "weekday": lambda seconds: (seconds // DAY + 3) % 7 + 1,  # 1 is Monday
    "dow": lambda seconds: (seconds // DAY + 4) % 7,  # 0 is Sunday, as in PostgreSQL
    **CLOCK_PARTS,
}


def units_between(unit: str, start: Term, end: Term) -> Term:
    """As SQL's DATEDIFF, it counts the starts of a unit: 31 December to 1 January is one year."""
    if unit in MONTHS_IN:
        return _months(end) // MONTHS_IN[unit] - _months(start) // MONTHS_IN[unit]
    shift = 3 * DAY if unit == "week" else 0  # weeks start on Monday
    return (end + shift) // SECONDS_IN[unit] - (start + shift) // SECONDS_IN[unit]


def whole_years(start: Term, end: Term) -> Term:
    """Someone's age: it grows on their birthday."""

    def in_days(seconds: Term) -> Term:
        return _months(seconds) * 32 + _day_of_month(seconds)

    return (in_days(end) - in_days(start)) // (12 * 32)
