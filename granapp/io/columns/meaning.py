"""What a column's cells mean when they are read as one kind."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from granapp.engine.arrays import Cells, Floats
from granapp.engine.errors import InputError
from granapp.engine.schema import MISSING
from granapp.engine.text import tr
from granapp.io.columns.cells import (
    FileCells,
    NumberCells,
    TextCells,
    code_type,
    each,
    slices,
    spaced_sample,
    texts_array,
)
from granapp.io.columns.numbers import is_code, parse_number, parse_numbers
from granapp.io.columns.spelling import are_no_value, folded, is_no_number, is_no_value, tidy
from granapp.io.limits import MAX_VALUES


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

    def cells(self) -> Cells:
        """One code or number for each row."""
        return self.source.spread(self.lookup)

    def cell(self, row: int) -> float:
        source = self.source
        return self.lookup[source.codes[row] if isinstance(source, TextCells) else row].item()


def as_measure(source: FileCells, parsed: Floats) -> Meaning:
    """Numbers or dates, given what each of the source's texts parses to."""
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
    )


def as_categories(
    cells: FileCells, order: tuple[str, ...], merge_case: bool, mark: str = "."
) -> Meaning:
    """Values in `order`, and then the rest: by size if all are numbers, else as they appear."""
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
    groups = _same_numbers(list(rows_of), mark, set(order))
    if groups is None:
        by_key = defaultdict(list)
        for text in rows_of:
            by_key[folded(text) if merge_case else text].append(text)
        groups = {max(group, key=rows_of.__getitem__): group for group in by_key.values()}

    values = tuple(dict.fromkeys([*(value for value in order if value in groups), *groups]))
    code_of = {text: code for code, value in enumerate(values) for text in groups[value]}
    lookup = np.array([code_of.get(text, MISSING) for text in texts], code_type(len(values)))
    spellings = {value: tuple(group) for value, group in groups.items() if len(group) > 1}
    return Meaning(source, lookup, int(source.counts[lookup < 0].sum()), values, spellings)


def _same_numbers(texts: list[str], mark: str, declared: set[str]) -> dict[str, list[str]] | None:
    """If all texts are numbers: them in ascending order, with 1 and 1.0 as one value."""
    texts = [text for text in texts if text in declared or not is_no_number(text)]
    sample = spaced_sample(texts_array(texts), 20)
    if not texts or any(np.isnan(parse_number(text)) for text in sample):
        return None
    numbers = parse_numbers(texts_array(texts)).read(mark)
    if np.isnan(numbers).any():
        return None
    groups = defaultdict(list)
    for place in np.argsort(numbers, kind="stable").tolist():
        whole, _, decimals = (text := texts[place]).replace(mark, ".").partition(".")
        # Only noughts after the mark are disregarded: 007 is not 7, and version 1.10 is not 1.1.
        is_whole = not decimals.strip("0") and not is_code(whole) and text not in declared
        groups[whole if is_whole else text].append(text)
    return {min(group, key=len): group for group in groups.values()}


def check_values_are_listed(name: str, meaning: Meaning) -> None:
    if meaning.has_too_many_values:
        message = tr("Column {name} has more than the limit of {limit:,} distinct values.")
        raise InputError(message.format(name=name, limit=MAX_VALUES))
