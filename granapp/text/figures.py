"""Numbers, shares, dates and times as they are shown.

Everything returned is plain text. `short` asks for the form that fits on a label.
"""

import math
from datetime import datetime, timedelta

import numpy as np

from granapp.engine.model.schema import DAY, Column, Kind

_EPOCH = datetime(1970, 1, 1)
_TYPED_DIGITS = 13  # a number with more significant digits was computed, not typed


def format_number(number: float, short: bool = False) -> str:
    """Format a number with all its significant digits, without floating-point noise."""
    if not math.isfinite(number):
        return {math.inf: "∞", -math.inf: "-∞"}.get(number, "?")
    typed = float(f"{number:.{_TYPED_DIGITS}g}")
    if typed == float(f"{number:.15g}") and not float(number).is_integer():
        number = typed
    elif short and number:
        whole_digits = math.floor(math.log10(abs(number))) + 1
        number = float(f"{number:.{max(5, whole_digits + 2)}g}")
    return _with_all_digits(number)


def _with_all_digits(number: float) -> str:
    if number and not 1e-9 <= abs(number) < 1e16:
        return np.format_float_scientific(number, trim="-")
    return np.format_float_positional(number + 0.0, trim="-")


def decimal(number: float, places: int = 3) -> str:
    """Rounded to `places`, or to more where that would make a small number look like zero."""
    if abs(number) < 1e-12:
        return "0"
    places = max(places, min(1 - math.floor(math.log10(abs(number))), 12))
    return f"{number:.{places}f}"


def amount(weight: float) -> str:
    """A number of rows, which weights may have made fractional."""
    return f"{weight:.0f}" if abs(weight - round(weight)) < 1e-9 else decimal(weight, 2)


def format_date(seconds: float, short: bool = False) -> str:
    try:
        moment = _EPOCH + timedelta(seconds=seconds)
    except (OverflowError, ValueError):
        return format_number(seconds, short)
    if seconds % DAY == 0:
        return moment.date().isoformat()
    return moment.isoformat(" ", "minutes" if seconds % 60 == 0 else "auto")


def format_time(seconds: float, short: bool = False) -> str:
    """A time of day or a duration: `09:30`, `36:15:20.5`."""
    if not abs(seconds) < 1e12:
        return format_number(seconds, short)
    minutes, microseconds = divmod(round(abs(seconds) * 1e6), 60_000_000)
    rest = f":{microseconds / 1e6:09.6f}".rstrip("0").rstrip(".") if microseconds else ""
    return f"{'-' * (seconds < 0)}{minutes // 60:02}:{minutes % 60:02}{rest}"


def format_value(kind: Kind, value: float, short: bool = False) -> str:
    write = {Kind.DATE: format_date, Kind.TIME: format_time}.get(kind, format_number)
    return write(float(value), short)


def format_threshold(column: Column, threshold: float) -> str:
    """Never rounded, so that the threshold shown is the threshold used."""
    if column.kind is Kind.NUMERIC and math.isfinite(threshold):
        return _with_all_digits(threshold) + _unit(column)
    text = format_value(column.kind, threshold)
    # Where cells have times, “≤ 2024-03-05” would seem to take in all of that day.
    is_midnight = column.kind is Kind.DATE and text.count("-") == 2 and " " not in text
    return f"{text} 00:00" if is_midnight and column.step != DAY else text


def format_tick(column: Column, value: float) -> str:
    return format_value(column.kind, value, short=True) + _unit(column)


def _unit(column: Column) -> str:
    return "%" if column.convention.fraction_limit else ""


def format_share(share: float) -> str:
    """Format a percentage, never rounding to 0% or 100%."""
    if 0 < share < 0.005 + 1e-12:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def format_rate(rate: float) -> str:
    """A percentage with enough digits to tell small ones apart: `74%`, `2.3%`, `0.04%`."""
    if math.isnan(rate):
        return "–"
    if not 0 < rate < 0.0995:
        return format_share(rate)
    return f"{rate:.1%}" if rate >= 0.00095 else f"{rate:.2%}" if rate >= 0.0001 else "<0.01%"
