"""What a column's cells mean when they are read as one kind."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import compress

import numpy as np

from granapp.engine.arrays import Cells, Floats, Longs, Mask
from granapp.engine.caching import cached_property
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import MISSING
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    TextCells,
    code_type,
    each,
    slices,
    spaced_sample,
    texts_array,
)
from granapp.tables.columns.numbers import is_code, parse_number, parse_numbers
from granapp.tables.columns.spelling import are_no_value, folded, is_no_number, is_no_value, tidy
from granapp.tables.limits import MAX_VALUES


class Remark(Enum):
    LIMIT = auto()
    OTHER_MARK = auto()
    CENTURY = auto()


@dataclass(frozen=True, eq=False)
class Meaning:
    source: FileCells
    lookup: Cells  # the code or number of each of the source's texts, or of each of its numbers
    missing: int  # rows, the unreadable among them
    values: tuple[str, ...] = ()
    # For each value that the file spells in several ways, those ways.
    spellings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    unreadable: int = 0  # rows that hold something, but no number or date
    first_unreadable: int = 0
    has_too_many_values: bool = False  # to be listed; every code is then MISSING
    # For each way of reading a cell that is worth a note, the texts that were read in it.
    remarked: dict[Remark, Mask] = field(default_factory=dict)
    n_unlisted: int = 0  # the last values, which the given order did not have

    @cached_property
    def remarks(self) -> dict[Remark, tuple[int, int]]:
        """For each remark, its rows and the first of them."""
        source = self.source
        return {
            remark: (int(source.counts[texts].sum()), source.first_row(texts))
            for remark, texts in self.remarked.items()
            if isinstance(source, TextCells)
        }

    def cells(self) -> Cells:
        """One code or number for each row."""
        return self.source.spread(self.lookup)

    def cell(self, row: int) -> float:
        source = self.source
        return self.lookup[source.codes[row] if isinstance(source, TextCells) else row].item()

    def kept(self, rows: Longs) -> "Meaning":
        """Of these rows alone, with the same values."""
        source = self.source
        if isinstance(source, NumberCells):
            numbers = replace(source, numbers=source.numbers.take(rows))
            if self.lookup is source.numbers:
                return as_measure(numbers, numbers.numbers)
            lookup = self.lookup.take(rows)
            return replace(self, source=numbers, lookup=lookup, missing=int((lookup < 0).sum()))
        texts, used = TextCells(source.codes.take(rows), source.texts).without_unused()
        lookup = self.lookup[used]
        if lookup.dtype.kind == "f":
            remarked = {remark: of_each[used] for remark, of_each in self.remarked.items()}
            return as_measure(texts, lookup, remarked)
        is_absent = lookup < 0
        if self.has_too_many_values:
            is_absent = are_no_value(texts.texts) if self.missing else np.zeros(len(lookup), bool)
        missing = int(texts.counts[is_absent].sum()) if is_absent.any() else 0
        return replace(self, source=texts, lookup=lookup, missing=missing)

    def without_unused_values(self) -> "Meaning":
        if not self.values:
            return self
        used = np.zeros(len(self.values) + 1, bool)
        used[self.lookup] = True
        if (used := used[:-1]).all():
            return self
        codes = np.append(np.cumsum(used) - 1, MISSING).astype(self.lookup.dtype)
        values = dict.fromkeys(compress(self.values, used.tolist()))
        return replace(
            self,
            lookup=codes[self.lookup],
            values=tuple(values),
            spellings={value: texts for value, texts in self.spellings.items() if value in values},
            n_unlisted=int(used[len(used) - self.n_unlisted :].sum()),
        )


def as_measure(
    source: FileCells, parsed: Floats, remarks: dict[Remark, Mask] | None = None
) -> Meaning:
    """Numbers, dates or times, given what each of the source's texts parses to."""
    if isinstance(source, NumberCells):
        return Meaning(source, parsed, int(np.isnan(parsed).sum()))
    absent = ~np.isfinite(parsed)
    unreadable = absent.copy()
    unreadable[absent] = [not is_no_number(tidy(text)) for text in each(source.texts[absent])]
    return Meaning(
        source,
        np.where(absent, np.nan, parsed + 0.0),  # adding zero turns -0 into 0
        int(source.counts[absent].sum()),
        unreadable=int(source.counts[unreadable].sum()),
        first_unreadable=source.first_row(unreadable) if unreadable.any() else 0,
        remarked={remark: texts for remark, texts in (remarks or {}).items() if texts.any()},
    )


def as_categories(
    cells: FileCells,
    order: tuple[str, ...],
    merge_case: bool,
    mark: str = ".",
    is_scale: bool = False,
) -> Meaning:
    """Values in `order`, and then the rest: by size if all are numbers, else as they appear.

    A scale keeps the steps that no row has, so that a new row with one of them has its place.
    """
    source = cells.as_text()
    if len(source.texts) > MAX_VALUES:
        absent = np.concatenate([are_no_value(source.texts[p]) for p in slices(len(source.texts))])
        lookup = np.full(len(absent), MISSING, np.int8)
        return Meaning(source, lookup, int(source.counts[absent].sum()), has_too_many_values=True)

    texts = [tidy(text) for text in source.texts]
    rows_of: dict[str, int] = defaultdict(int)
    for text, count in zip(texts, source.counts.tolist(), strict=True):
        if not is_no_value(text):
            rows_of[text] += count
    if is_scale:
        spelt = {folded(text) if merge_case else text for text in rows_of}
        rows_of |= {t: 0 for t in order if (folded(t) if merge_case else t) not in spelt}
    key_of = _number_keys(list(rows_of), mark, set(order))
    # A value is shown in its shortest spelling if it is a number, else in its commonest.
    merit = rows_of if key_of is None else {text: -len(text) for text in key_of}
    if key_of is None:
        key_of = {text: folded(text) if merge_case else text for text in rows_of}
    value_of: dict[str, str] = {}
    merged: dict[str, list[str]] = {}
    for text, key in key_of.items():
        if (best := value_of.setdefault(key, text)) != text:
            merged.setdefault(key, [best]).append(text)
            value_of[key] = max(best, text, key=merit.__getitem__)

    keys = (key_of.get(text, folded(text) if merge_case else text) for text in order)
    ordered = dict.fromkeys(value_of[key] for key in keys if key in value_of)
    values = tuple(dict.fromkeys([*ordered, *value_of.values()]))
    code_of = {key_of[value]: code for code, value in enumerate(values)}
    codes = [code_of[key_of[text]] if text in key_of else MISSING for text in texts]
    lookup = np.array(codes, code_type(len(values)))
    spellings = {value_of[key]: tuple(group) for key, group in merged.items()}
    missing, n_unlisted = int(source.counts[lookup < 0].sum()), len(values) - len(ordered)
    return Meaning(source, lookup, missing, values, spellings, n_unlisted=n_unlisted)


def _number_keys(texts: list[str], mark: str, declared: set[str]) -> dict[str, str] | None:
    """If all texts are numbers: them in ascending order, with one key for 1 and 1.0."""
    texts = [text for text in texts if text in declared or not is_no_number(text)]
    sample = spaced_sample(texts_array(texts), 20)
    if not texts or any(np.isnan(parse_number(text)) for text in sample):
        return None
    numbers = parse_numbers(texts_array(texts)).read(mark)
    if np.isnan(numbers).any():
        return None
    key_of = {}
    for place in np.argsort(numbers, kind="stable").tolist():
        whole, _, decimals = (text := texts[place]).replace(mark, ".").partition(".")
        # 7.0 is 7, but 007 is not, and version 1.10 is not 1.1.
        is_whole = not decimals.strip("0") and not is_code(whole) and text not in declared
        key_of[text] = whole if is_whole else text
    return key_of


def check_values_are_listed(name: str, meaning: Meaning) -> None:
    if meaning.has_too_many_values:
        message = tr("Column {name} has more than the limit of {limit:,} distinct values.")
        raise InputError(message.format(name=name, limit=MAX_VALUES))
