"""A test on one column, in plain text. `short` asks for the form that fits on a label."""

import math
import re
from dataclasses import dataclass, replace

from granapp.engine.messages import tr
from granapp.engine.model.schema import MISSING, Column
from granapp.text.figures import format_threshold
from granapp.text.scales import direction

_SHORT_VALUES = 3
_OPEN_ENDED = re.compile(r" or (less|more)$|以[上下]$")  # “or above” would read badly after these
_COMPARISON = re.compile(r"(?:[<>]=?|[≤≥＜＞])\s*[^\s<>=][^<>]*")  # `<=30`, but not `<none>`


def value_text(column: Column, code: int) -> str:
    return tr("(missing)") if code == MISSING else column.values[code]


def equality_text(name: str, value: str) -> str:
    """`outlook = sunny`, but `age <=30` for a value that brings its own sign."""
    return f"{name} {value}" if _COMPARISON.fullmatch(value) else f"{name} = {value}"


@dataclass(frozen=True, slots=True)
class Condition:
    """A test on one column: membership in `codes`, or `low` < value ≤ `high` for a number."""

    column: Column
    codes: tuple[int, ...]
    low: float = -math.inf
    high: float = math.inf

    @property
    def has_or(self) -> bool:
        """Whether it reads `x > 1 or missing`, which needs brackets beside an AND."""
        if self._span:
            return len(self._span) < len(self.codes)
        return not self.column.is_nominal and bool(self.codes) and self.low < self.high

    @property
    def is_a_list(self) -> bool:
        """Whether it names each of its values."""
        return self.column.is_nominal and not self._span

    @property
    def _span(self) -> range:
        """Its values on an ordered column's scale, if they are two or more neighbours."""
        if len(self.codes) < 2 or not (n_ranked := self.column.n_ranked):
            return range(0)
        ranked = [code for code in self.codes if 0 <= code < n_ranked]
        span = range(min(ranked, default=0), max(ranked, default=0) + 1)
        return span if 1 < len(ranked) == len(span) else range(0)

    @property
    def _flag(self) -> str:
        """The one number that it leaves of a column of 0 and 1, if it leaves one."""
        if not self.column.is_flag:
            return ""
        passing = [str(number) for number in (0, 1) if self.low < number <= self.high]
        return passing[0] if len(passing) == 1 else ""

    def narrowed(self, other: "Condition") -> "Condition":
        kept = set(other.codes)
        codes = tuple(code for code in self.codes if code in kept)
        return Condition(self.column, codes, max(self.low, other.low), min(self.high, other.high))

    def answer(self, short: bool = False) -> str:
        """The condition without its column: `sunny`, `≤ 2.45 or missing`."""
        if span := self._span:
            if len(self.codes) == len(self.column.values) and MISSING not in self.codes:
                return tr("not missing")
            text = _span_text(self.column, span)
            others = replace(self, codes=tuple(code for code in self.codes if code not in span))
            if others.codes == (MISSING,):
                return tr("{range} or missing").format(range=text)
            either = tr("{range} or {others}")
            return either.format(range=text, others=others.answer(short)) if others.codes else text
        if self.column.is_nominal:
            shown = self.codes
            if short and len(shown) > _SHORT_VALUES + 1:
                shown = shown[:_SHORT_VALUES]
            text = ", ".join(value_text(self.column, code) for code in shown)
            return text if shown is self.codes else f"{text} +{len(self.codes) - len(shown)}"
        if self.low >= self.high:
            return value_text(self.column, MISSING)
        bounds = [
            f"{sign} {format_threshold(self.column, bound)}"
            for sign, bound in ((">", self.low), ("≤", self.high))
            if math.isfinite(bound)
        ]
        if not bounds:
            return tr("not missing")
        text = self._flag or ", ".join(bounds)
        return tr("{range} or missing").format(range=text) if self.codes else text

    def text(self, short: bool = False, literal: bool = False) -> str:
        """`outlook = sunny`, `colour in {red, blue}`, `1.5 < width ≤ 2.45`.

        `literal` keeps the `=` before any value, for text that scripts may read: `age = <=30`.
        """
        name = self.column.name
        if self.codes == (MISSING,) and (self.column.is_nominal or self.low >= self.high):
            return tr("{column} is missing").format(column=name)
        if self._span:
            return tr("{column} is {range}").format(column=name, range=self.answer(short))
        if self._flag:
            return f"{name} = {self.answer()}"
        if self.column.is_nominal:
            if len(self.codes) == 1:
                value = self.answer()
                return f"{name} = {value}" if literal else equality_text(name, value)
            return tr("{column} in {values}").format(
                column=name, values=f"{{{self.answer(short)}}}"
            )
        if math.isinf(self.low) and math.isinf(self.high):
            return tr("{column} is not missing").format(column=name)
        if math.isinf(self.low) or math.isinf(self.high):
            return f"{name} {self.answer(short)}"
        low = format_threshold(self.column, self.low)
        return f"{low} < {name} {replace(self, low=-math.inf).answer(short)}"


def _span_text(column: Column, span: range) -> str:
    """“Above” and “below” are said only of a scale whose direction is known."""
    ranked = column.values[: column.n_ranked]
    way, first, last = direction(ranked), ranked[span[0]], ranked[span[-1]]
    is_from_start, is_to_end = span.start == 0, span.stop == len(ranked)
    inner_end = last if is_from_start else first
    if way and is_from_start != is_to_end and not _OPEN_ENDED.search(inner_end):
        is_above = is_to_end == (way > 0)
        text = tr("{value} or above") if is_above else tr("{value} or below")
        return text.format(value=inner_end)
    return tr("{low} to {high}").format(low=first, high=last)
