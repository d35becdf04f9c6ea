"""Finding a column's convention. Its rows vote, so a few odd cells change nothing for the rest."""

import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.model.schema import Convention
from granapp.tables.columns.cells import FileCells, NumberCells, TextCells, spaced_sample
from granapp.tables.columns.dates import AS_NUMBERS, ISO, MINUTES, TWO_PARTS, TWO_WAY, date_parts
from granapp.tables.columns.numbers import Numbers, has_percent_sign, other_mark
from granapp.tables.columns.spelling import is_no_number, tidy

_SAMPLE = 2_000  # distinct texts
# Of numbers with three decimals, a tenth lose a last zero and so show their mark.
_LEAST_SHARE = 0.03
_LEAST_SHARE_FOR_A_FILE = 0.1
_LARGEST_FRACTION = 2
_BELOW_ONE = re.compile(r"-?0[.,][0-9]{3}")
_PAST = re.compile(r"(?i)born|birth|dob\b|geburt|naissance|nacimiento|nascimento|出生|生日")
_FUTURE = re.compile(r"(?i)expir|\bdue|_due|matur|until|deadline|retire|到期|截止")
_LONGEST_GAP = 5  # years


@dataclass(frozen=True)
class Habits:
    """How the file writes what a column's own cells may leave open. None is unknown."""

    decimal_mark: str | None = None
    day_first: bool | None = None
    likely_mark: str = "."  # without any evidence
    columns_agree: bool = True  # in a workbook, stored numbers say nothing about typed ones


class Votes(NamedTuple):
    """The rows that fit only one way of writing, only the other, and both with two meanings."""

    own: int
    other: int
    either: int

    def favour_other(self, share: float = _LEAST_SHARE) -> bool:
        """Whether enough rows speak for the other way. One row does so only among very few."""
        if self.other <= self.own:
            return False
        return 3 * self.other >= self.either or self.other >= max(2, share * self.either)


def mark_votes(cells: TextCells, numbers: Numbers, mark: str | None) -> Votes:
    masks = numbers.only_with(mark), numbers.only_with(other_mark(mark)), numbers.two_way
    return Votes(*(int(cells.counts[texts].sum()) for texts in masks))


def order_votes(cells: TextCells, day_first: bool) -> Votes:
    rows = {True: 0, False: 0, None: 0}
    for text, count in _sample(cells):
        if match := TWO_WAY.fullmatch(text):
            first, second = int(match["day"]), int(match["month"])
            if min(first, second) <= 12:
                rows[first > 12 if max(first, second) > 12 else None] += count
    return Votes(rows[day_first], rows[not day_first], rows[None])


def shown_mark(cells: FileCells, numbers: Numbers | None) -> str | None:
    """The decimal mark that so many of a column's rows show that it speaks for the whole file."""
    if isinstance(cells, NumberCells):
        return cells.mark if (cells.numbers[:1000] % 1 > 0).any() else None
    if numbers is None:
        return None
    n_rows = int(cells.counts[~np.isnan(numbers.read(None))].sum())
    for mark in ".,":
        votes = mark_votes(cells, numbers, other_mark(mark))
        if votes._replace(either=n_rows - votes.other).favour_other(_LEAST_SHARE_FOR_A_FILE):
            return mark
    return None


def number_convention(
    cells: TextCells, numbers: Numbers, habits: Habits, file_mark: str | None = None
) -> tuple[Convention, bool]:
    """The convention, and whether its decimal mark is a guess."""
    mark, is_guess = habits.decimal_mark or _own_mark(cells, numbers) or file_mark, False
    if not mark and numbers.two_way.any():
        # Nearly every number looks like 1,234, or nearly every one like 1.234.
        commas = numbers.two_way & (np.abs(numbers.with_point) > np.abs(numbers.with_comma))
        have_commas = 2 * cells.counts[commas].sum() > cells.counts[numbers.two_way].sum()
        mark, is_guess = habits.likely_mark, bool(have_commas) or habits.likely_mark == ","
    values = numbers.read(mark)
    if _are_percentages(cells, values):
        largest = np.abs(values[np.isfinite(values)]).max(initial=0)
        scale = Convention(fraction_limit=float(largest or 1) / 50)
    else:
        scale = scale_of(values)
    return with_mark(scale, mark, cells, numbers), is_guess


def _are_percentages(cells: TextCells, values: Floats) -> bool:
    texts, counts = (
        spaced_sample(a[~np.isnan(values)], _SAMPLE) for a in (cells.texts, cells.counts)
    )
    if not has_percent_sign("".join(texts)):
        return False
    return 2 * counts[list(map(has_percent_sign, texts))].sum() > counts.sum()


def with_mark(
    convention: Convention, mark: str | None, cells: TextCells, numbers: Numbers
) -> Convention:
    """With this decimal mark, and with thousands if more cells group digits than have the other."""
    other = other_mark(mark)
    is_read = ~np.isnan(numbers.with_mark(mark))
    is_marked = is_read & (numbers.with_point != numbers.with_comma)
    texts, counts = (spaced_sample(a[is_marked], _SAMPLE) for a in (cells.texts, cells.counts))
    grouped = counts[np.array([other in text for text in texts.tolist()], bool)].sum()
    odd = cells.counts[numbers.only_with(other)].sum()
    return convention._replace(decimal_mark=mark, has_thousands=bool(grouped and grouped >= odd))


def scale_of(numbers: Floats) -> Convention:
    """For numbers without percent signs: whether they are small enough to be fractions."""
    sizes = np.abs(spaced_sample(numbers, _SAMPLE))
    small = np.count_nonzero((sizes > 0) & (sizes <= _LARGEST_FRACTION))
    return Convention(holds_fractions=bool(small > 3 * np.count_nonzero(sizes > _LARGEST_FRACTION)))


def date_convention(
    name: str, cells: TextCells, day_first: bool | None, declared: str = ""
) -> tuple[Convention, bool]:
    """The convention, and whether its order of day and month is a guess."""
    if declared and declared != ISO:
        first_year = date.today().year - 80  # as Java, whose patterns ARFF files declare
        return Convention(None, day_first=order_of(declared), first_year=first_year,
                          date_format=declared), False  # fmt: skip
    sample = [text for text, _ in _sample(cells)]
    dates = [parts for text in sample if (parts := date_parts(text))]
    if not dates:
        return Convention(date_format=format_as_numbers(cells)), False
    convention = Convention(first_year=_first_year(name, [parts["year"] for parts in dates]))
    votes = order_votes(cells, True)
    if not any(votes):
        return convention, False
    shown = max(votes.own, votes.other)
    if votes.own != votes.other and shown >= _LEAST_SHARE * votes.either:
        is_told = day_first is not None
        if shown > 1 or votes.either <= 3 or not is_told:
            is_guess = shown == 1 and votes.either > 3
            return convention._replace(day_first=votes.own > votes.other), is_guess
    if day_first is not None:
        return convention._replace(day_first=day_first), False
    mark = next(parts["mark"] for parts in dates if parts.re is TWO_WAY)
    return convention._replace(day_first=mark != "/"), True


def time_convention(cells: TextCells) -> Convention:
    """Two parts are minutes and seconds if they mostly end in a fraction, as a stopwatch's do."""
    rows = {True: 0, False: 0}
    for text, count in _sample(cells):
        if match := TWO_PARTS.fullmatch(text):
            rows[bool(match["fraction"])] += count
    return Convention(date_format=MINUTES if rows[True] >= max(rows[False], 1) else "")


def order_of(date_format: str) -> bool | None:
    """Whether a strptime pattern has the day first; None if it cannot be taken for the month."""
    return {"%d%m": True, "%m%d": False}.get(date_format[:2] + date_format[3:5])


def format_as_numbers(cells: TextCells) -> str:
    """The format of a column that is said to hold dates but looks like numbers, if it has one."""
    sample = [text for text, _ in _sample(cells)]
    for pattern, shape in AS_NUMBERS.items():
        if 2 * sum(bool(re.fullmatch(shape, text)) for text in sample) >= max(len(sample), 1):
            return pattern
    return ""


def _sample(cells: TextCells) -> list[tuple[str, int]]:
    """Some of the filled texts, each with its number of rows."""
    texts, counts = (spaced_sample(a, _SAMPLE).tolist() for a in (cells.texts, cells.counts))
    pairs = zip(map(tidy, texts), counts, strict=True)
    return [(text, count) for text, count in pairs if not is_no_number(text)]


def _own_mark(cells: TextCells, numbers: Numbers) -> str | None:
    if not numbers.two_way.any():
        return shown_mark(cells, numbers)
    for mark in ".,":
        votes = mark_votes(cells, numbers, other_mark(mark))
        # Numbers that always have three decimals show their mark only when they are below one.
        texts = spaced_sample(cells.texts[numbers.only_with(mark)], _SAMPLE)
        n_below_one = sum(bool(_BELOW_ONE.fullmatch(text)) for text in texts)
        if votes.favour_other() or n_below_one > max(1, votes.own):
            return mark
    return None


def _first_year(name: str, years: list[str]) -> int:
    """The start of a century with the column's years in its middle, so that new ones fit too."""
    short = {int(year) for year in years if len(year) == 2}
    if 2 * sum(len(year) == 2 for year in years) <= len(years):
        return int(np.median([int(year) for year in years if len(year) == 4])) - 50
    last = _last_year(name, short)
    full = [last - (last - year) % 100 for year in short]
    return min(full) - (99 - (max(full) - min(full))) // 2


def _last_year(name: str, short: set[int]) -> int:
    """Years are past ones, except for an unbroken run of them that ends in the near future."""
    now = date.today().year
    if _FUTURE.search(name):
        return now + 60

    def run_end(step: int) -> int:
        end = now
        for year in range(now + step, now + 100 * step, step):
            if year % 100 in short and abs(year - end) <= _LONGEST_GAP:
                end = year
        return end

    start, end = run_end(-1), run_end(1)
    if end <= now + (0 if _PAST.search(name) else 15):
        return end
    # The run is too long to be the future, so all of it is a century ago, unless it never breaks.
    return start - 1 if now - 30 < start < now else now
