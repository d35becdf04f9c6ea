"""Reading new cells as a tree's columns say. Files and data frames are both read here."""

from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Cells
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import UNSEEN, Column, Convention, Kind
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    SpeltNumbers,
    TextCells,
    code_type,
    each,
)
from granapp.tables.columns.column import Choices, TableColumn
from granapp.tables.columns.conventions import (
    Habits,
    Votes,
    date_convention,
    format_as_numbers,
    mark_votes,
    number_convention,
    order_votes,
    shown_mark,
    with_mark,
)
from granapp.tables.columns.meaning import Meaning
from granapp.tables.columns.measures import read_measure, read_numbers, with_percent_sign
from granapp.tables.columns.notes import column_notes, kind_text
from granapp.tables.columns.numbers import Numbers, other_mark, parse_numbers
from granapp.tables.columns.spelling import listed, quoted, tidy
from granapp.tables.columns.values import ValueMatcher

_PLAIN_SHARE = 0.1  # of the rows that could be read in two ways


def read_values(
    column: Column, cells: TextCells, markers: tuple[str, ...], notes: list[str]
) -> Cells:
    """Each row's code in a nominal column."""
    matcher = ValueMatcher(column.values, markers, column.convention.is_literal)
    lookup = np.fromiter(map(matcher.code, each(cells.texts)), code_type(len(column.values)))
    matched = zip(each(cells.texts[lookup >= 0]), lookup[lookup >= 0].tolist(), strict=True)
    pairs = ((text, column.values[code]) for text, code in matched)
    if respelt := {tidy(text): value for text, value in pairs if value not in (text, tidy(text))}:
        theirs, ours = list(respelt), list(respelt.values())
        if all(text.endswith(".") and not value.endswith(".") for text, value in respelt.items()):
            message = tr("{column}: {theirs} end in a full stop here, and count as {ours}.")
        else:
            message = tr("{column}: {theirs} are spelt differently here, and count as {ours}.")
        notes.append(message.format(column=column.name, theirs=listed(theirs), ours=listed(ours)))
    if (unseen := lookup == UNSEEN).any():
        message = tr("{column}: the tree has never seen {values} (rows: {n:,}). It knows {known}.")
        notes.append(
            message.format(
                column=column.name,
                values=listed(cells.texts[unseen][:5].tolist()),
                n=cells.counts[unseen].sum(),
                known=listed(column.values),
            )
        )
    return cells.spread(lookup)


def read_measures(
    columns: list[tuple[Column, FileCells]], habits: Habits, notes: list[str], job: Job
) -> list[TableColumn]:
    """By the tree's conventions, unless the user names others or the cells plainly have others."""
    new = []
    for column, cells in columns:
        job.check()
        new.append(_NewColumn(column, cells))
    # What the columns show together decides for those whose own cells show nothing.
    marks = {each.mark for each in new} - {None} if habits.columns_agree else set()
    orders = {each.day_first for each in new} - {None}
    mark = marks.pop() if len(marks) == 1 else None
    day_first = orders.pop() if len(orders) == 1 else None
    changed = {each.column.kind for each in new if each.is_in_other_way}
    read = []
    for one in new:
        job.check()
        read.append(one.read(habits, mark, day_first, one.column.kind in changed, notes))
        notes += column_notes(read[-1])
    return read


def check_readable(column: TableColumn, source: str) -> None:
    """Refuse a column that mostly holds something else than the tree needs."""
    meaning = column.meaning
    if meaning.unreadable > max(len(column.source) - meaning.missing, 1):
        message = tr("The tree needs {kind} in {name}, but {file} has {text} in row {row}.")
        raise InputError(
            message.format(
                kind=kind_text(column.kind),
                name=quoted(column.name),
                file=source,
                text=quoted(column.source.text(meaning.first_unreadable)),
                row=meaning.first_unreadable + 1,
            )
        )


class _NewColumn:
    """New cells for a column of numbers, dates or times, and what they show of their writing."""

    def __init__(self, column: Column, cells: FileCells) -> None:
        self.column, known = column, column.convention
        is_in_doubt = isinstance(cells, SpeltNumbers) and known.decimal_mark == other_mark(
            cells.mark
        )
        self._cells = cells if column.kind is Kind.NUMERIC and not is_in_doubt else cells.as_text()
        self._numbers: Numbers | None = None
        self._votes = Votes(0, 0, 0)
        self.mark: str | None = None
        self.day_first: bool | None = None
        self.is_in_other_way = False
        if isinstance(self._cells, NumberCells):
            self.mark = shown_mark(cells, None) if isinstance(cells, SpeltNumbers) else None
            return
        if column.kind is Kind.NUMERIC:
            self._numbers = parse_numbers(self._cells.texts)
            self._votes = mark_votes(self._cells, self._numbers, known.decimal_mark)
            self.mark = shown_mark(self._cells, self._numbers)
            if known.decimal_mark and self._is_plain():
                self.mark, self.is_in_other_way = other_mark(known.decimal_mark), True
        elif column.kind is Kind.DATE:
            self._votes = votes = order_votes(self._cells, bool(known.day_first))
            if self._is_plain():
                self.day_first = not known.day_first
                self.is_in_other_way = known.day_first is not None
            elif votes.own > votes.other:
                self.day_first = bool(known.day_first)

    def _is_plain(self) -> bool:
        """Whether the cells are plainly written the other way. One odd cell does not show that."""
        is_more_than_one = self._votes.other > 1 or len(self._cells) == 1
        return is_more_than_one and self._votes.favour_other(_PLAIN_SHARE)

    def read(
        self,
        habits: Habits,
        file_mark: str | None,
        file_order: bool | None,
        is_file_other: bool,
        notes: list[str],
    ) -> TableColumn:
        name, kind, cells = self.column.name, self.column.kind, self._cells
        convention, is_guess = self.column.convention, False
        follows_file = is_file_other and self._votes.either and not self._votes.own
        if isinstance(cells, TextCells) and self._numbers:
            mark = habits.decimal_mark or convention.decimal_mark
            if mark is None:
                found, is_guess = number_convention(cells, self._numbers, habits, file_mark)
                mark = found.decimal_mark
            elif not habits.decimal_mark and (self.is_in_other_way or follows_file):
                mark = self.mark if self.is_in_other_way else file_mark or mark
                if mark != convention.decimal_mark:
                    notes.append(_other_mark_note(mark).format(column=name))
            if mark != convention.decimal_mark:
                convention = with_mark(convention, mark, cells, self._numbers)
                if convention.is_literal:
                    convention = convention._replace(has_thousands=False)
            meaning = read_numbers(cells, convention, self._numbers)
        else:
            if isinstance(cells, TextCells) and kind is Kind.DATE:
                follows = self.is_in_other_way or bool(follows_file)
                convention, is_guess = self._for_dates(cells, habits, file_order, follows, notes)
            meaning = read_measure(cells, kind, convention)
        if _holds_bare_fractions(meaning, convention):
            meaning = replace(meaning, lookup=np.round(meaning.lookup * 100, 10))
            message = tr("{column}: the tree knows percentages, so 0.5 here is read as 50%.")
            notes.append(message.format(column=name))
        choices = Choices(kind, convention=convention, is_guess=is_guess)
        return TableColumn(name, cells, choices, meaning)

    def _for_dates(
        self,
        cells: TextCells,
        habits: Habits,
        file_order: bool | None,
        follows_file: bool,
        notes: list[str],
    ) -> tuple[Convention, bool]:
        known, is_guess = self.column.convention, False
        day_first = known.day_first if habits.day_first is None else habits.day_first
        if day_first is None:
            found, is_guess = date_convention(self.column.name, cells, file_order)
            day_first = found.day_first
        elif habits.day_first is None and follows_file:
            shown = self.day_first if self.is_in_other_way else file_order
            if shown not in (None, day_first):
                day_first = shown
                notes.append(_other_order_note(day_first).format(column=self.column.name))
        date_format = known.date_format if day_first == known.day_first else ""
        date_format = date_format or format_as_numbers(cells)
        return known._replace(day_first=day_first, date_format=date_format), is_guess


def _other_mark_note(mark: str | None) -> str:
    if mark == ",":
        return tr("{column}: read with a decimal comma here, unlike in training.")
    return tr("{column}: read with a decimal point here, unlike in training.")


def _other_order_note(day_first: bool | None) -> str:
    if day_first:
        return tr("{column}: read with the day first here, unlike in training.")
    return tr("{column}: read with the month first here, unlike in training.")


def _holds_bare_fractions(meaning: Meaning, convention: Convention) -> bool:
    """Whether a column of percentages has come as 0.5 for 50%."""
    if not convention.fraction_limit:
        return False
    if isinstance(meaning.source, TextCells) and with_percent_sign(meaning.source).any():
        return False
    sizes = np.abs(meaning.cells())
    n_small = np.count_nonzero((sizes > 0) & (sizes <= convention.fraction_limit))
    return bool(n_small > 19 * np.count_nonzero(sizes > convention.fraction_limit))
