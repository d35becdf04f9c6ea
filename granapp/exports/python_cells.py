"""How exported Python reads a cell. These functions are copied into it."""

from collections.abc import Callable
from datetime import date, time, timedelta
from math import isfinite
from numbers import Number
from typing import Any

from granapp.engine.model.schema import MISSING, UNSEEN, Convention
from granapp.tables.columns.dates import date_needs_context, read_date, read_time
from granapp.tables.columns.numbers import number_needs_context, parse_number, read_number
from granapp.tables.columns.spelling import is_marker, tidy
from granapp.tables.columns.values import ValueMatcher


def category_reader(
    values: tuple[str, ...], convention: Convention, markers: tuple[str, ...]
) -> Callable[[Any], str | int | None]:
    matcher = ValueMatcher(values, markers, convention.is_literal)

    def read(cell: Any) -> str | int | None:
        code = MISSING if _is_absent(cell) else matcher.code(_as_text(cell))
        return None if code == MISSING else UNSEEN if code == UNSEEN else values[code]

    return read


def text_reader(
    values: tuple[str, ...], convention: Convention, markers: tuple[str, ...]
) -> Callable[[Any], str | int | None]:
    """For formulas: a value that the column did not have keeps its own text."""
    known = category_reader(values, convention, markers)
    return lambda cell: tidy(_as_text(cell)) if (value := known(cell)) == UNSEEN else value


def number_reader(convention: Convention, markers: tuple[str, ...]) -> Callable[[Any], Any]:
    def read(cell: Any) -> float | None:
        if _is_absent(cell) or is_marker(text := tidy(_as_text(cell)), markers):
            return None
        own = convention
        if isinstance(cell, Number):
            if parse_number(text) in map(parse_number, markers):
                return None
            own = convention._replace(decimal_mark=".")
        _refuse(text, number_needs_context(text, own))
        return _known(read_number(text, own))

    return read


def date_reader(convention: Convention, markers: tuple[str, ...]) -> Callable[[Any], Any]:
    def read(cell: Any) -> float | None:
        if _is_absent(cell) or is_marker(text := tidy(_as_text(cell)), markers):
            return None
        own = Convention() if isinstance(cell, date) else convention
        _refuse(text, date_needs_context(text, own))
        return _known(read_date(text, own))

    return read


def time_reader(convention: Convention, markers: tuple[str, ...]) -> Callable[[Any], Any]:
    def read(cell: Any) -> float | None:
        if _is_absent(cell) or is_marker(text := tidy(_as_text(cell)), markers):
            return None
        if isinstance(cell, timedelta):
            return cell.total_seconds()
        _refuse(text, isinstance(cell, Number))
        if isinstance(cell, time):
            text = str(cell.replace(tzinfo=None))
        return _known(read_time(text, convention))

    return read


def _is_absent(cell: Any) -> bool:
    """None, or the NaN, NaT or NA of NumPy and pandas."""
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "NaN", "NaT", "<NA>")


def _as_text(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, Number) else str(cell)


def _known(value: float) -> float | None:
    return value if isfinite(value) else None


def _refuse(text: str, is_ambiguous: bool) -> None:
    if is_ambiguous:
        raise ValueError(f"{text!r} is not written as the training cells were, so it is ambiguous.")
