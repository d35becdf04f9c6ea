"""Telling the user what was made of a column."""

from collections.abc import Iterator, Sequence

import numpy as np

from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.dataset import row_number
from granapp.engine.model.schema import Kind
from granapp.tables.columns.cells import TextCells
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.dates import SERIAL
from granapp.tables.columns.meaning import Remark
from granapp.tables.columns.numbers import is_code, parse_number
from granapp.tables.columns.role import REASONS, Aside, Role
from granapp.tables.columns.spelling import is_no_number, listed, quoted
from granapp.tables.limits import MAX_VALUES
from granapp.text.figures import format_value

_KINDS = {
    Kind.NOMINAL: QT_TR_NOOP("categories"),
    Kind.ORDINAL: QT_TR_NOOP("ordered categories"),
    Kind.NUMERIC: QT_TR_NOOP("numbers"),
    Kind.DATE: QT_TR_NOOP("dates"),
    Kind.TIME: QT_TR_NOOP("times"),
}
READ_AS = {
    Kind.NOMINAL: QT_TR_NOOP("Read as categories"),
    Kind.ORDINAL: QT_TR_NOOP("Read as ordered categories"),
    Kind.NUMERIC: QT_TR_NOOP("Read as numbers"),
    Kind.DATE: QT_TR_NOOP("Read as dates"),
    Kind.TIME: QT_TR_NOOP("Read as times"),
}
_REMARKS = {
    Remark.LIMIT: QT_TR_NOOP(
        "cells with < or > are read as just beyond their number ({n:,}; the first is {text} in "
        "row {row})."
    ),
    Remark.OTHER_MARK: QT_TR_NOOP(
        "some cells have the other decimal mark ({n:,}); {text} in row {row} is read as {value}."
    ),
    Remark.CENTURY: QT_TR_NOOP(
        "its years have two digits, so their century is a guess; {text} is read as {value}."
    ),
}
_MOST_TEXTS_SEARCHED = 2_000
_FEW_CLASSES = 10
_MOST_STEPS, _MOST_SCALES = 7, 3  # that a note spells out


def kind_text(kind: Kind) -> str:
    return tr(_KINDS[kind])


def reason_text(column: TableColumn) -> str:
    """Why the column is set aside; empty if it is not."""
    aside = column.choices.aside
    return tr(REASONS[aside]) if aside and column.role is Role.IGNORED else ""


def weight_text(column: TableColumn) -> str:
    return tr("counts of rows") if column.choices.are_counts else tr("sampling weights")


def contents_text(column: TableColumn) -> str:
    """A column's first values, or its smallest and largest."""
    meaning = column.meaning
    if meaning.has_too_many_values:
        return tr("more than {limit:,} values").format(limit=MAX_VALUES)
    if meaning.missing == len(column.source):
        return ""
    if column.is_ordered:
        return f"{len(column.values):,}: {_scale_text(column)}"
    if column.kind is Kind.NOMINAL:
        return f"{len(column.values):,}: {listed(column.values)}"
    return span_text(column)


def _scale_text(column: TableColumn) -> str:
    steps = list(map(quoted, column.values[: len(column.values) - len(column.unranked)]))
    text = " < ".join(steps if len(steps) <= _MOST_STEPS else [*steps[:3], "…", *steps[-2:]])
    if not column.unranked:
        return text
    return tr("{scale}; off the scale: {values}").format(scale=text, values=listed(column.unranked))


def order_notes(columns: Sequence[TableColumn]) -> Iterator[str]:
    """A survey has many scales, so they share a note."""
    ordered = [c for c in columns if c.is_ordered and c.role in (Role.FEATURE, Role.TARGET)]
    if len(ordered) > _MOST_SCALES:
        message = tr("Read as ordered categories: {columns}.")
        yield message.format(columns=listed([column.name for column in ordered], 8))
        return
    for column in ordered:
        message = tr("{column}: read as ordered categories, {scale}.")
        yield message.format(column=column.name, scale=_scale_text(column))


def span_text(column: TableColumn) -> str:
    """From the smallest number or date to the largest."""
    kind, numbers = column.choices.kind, column.own_meaning.lookup
    low, high = (format_value(kind, float(end.reduce(numbers))) for end in (np.fmin, np.fmax))
    return tr("{low} to {high}").format(low=low, high=high)


def description(column: TableColumn) -> str:
    """The column's kind, contents and notes, on separate lines."""
    lines = [column.name, f"{kind_text(column.named_kind)} · {contents_text(column)}"]
    if column.missing:
        lines.append(tr("Missing: {n:,}.").format(n=column.missing))
    if reason := reason_text(column):
        lines.append(tr("Set aside: {reason}.").format(reason=reason))
    merged = [" = ".join(map(quoted, group)) for group in column.meaning.spellings.values()]
    return "\n".join([*lines, *column_notes(column), *merged[1:10]])


def is_noted(column: TableColumn) -> bool:
    """Whether its notes matter to the tree."""
    return column.role not in (Role.IGNORED, Role.GROUP) or column.choices.aside is Aside.EMPTY


def column_notes(column: TableColumn) -> list[str]:
    """Whatever was done to the cells that the user might not expect."""
    is_nominal = column.choices.kind is Kind.NOMINAL
    notes = [] if is_nominal else list(_measure_notes(column))
    if column.role is Role.TARGET and not is_nominal:
        notes += _target_notes(column)
    if column.kind is Kind.NOMINAL:
        notes += _category_notes(column)
    return [tr("{column}: {note}").format(column=column.name, note=note) for note in notes]


def _target_notes(column: TableColumn) -> Iterator[str]:
    if column.choices.cuts is None and len(column.values) > _FEW_CLASSES:
        yield tr(
            "each of its {n:,} numbers is taken as a class. It can also be predicted as a number."
        ).format(n=len(column.values))


def _measure_notes(column: TableColumn) -> Iterator[str]:
    meaning, choices, source = column.own_meaning, column.choices, column.source
    if meaning.unreadable:
        yield tr(
            "cells that are not {kind} count as missing ({n:,}; the first is {text} in row {row})."
        ).format(
            kind=kind_text(choices.kind),
            n=meaning.unreadable,
            text=quoted(source.text(meaning.first_unreadable)),
            row=row_number(meaning.first_unreadable, column.file_rows),
        )
    for remark, (n_rows, row) in meaning.remarks.items():
        text, value = quoted(source.text(row)), format_value(choices.kind, meaning.cell(row))
        number = row_number(row, column.file_rows)
        yield tr(_REMARKS[remark]).format(n=n_rows, text=text, row=number, value=value)
    if choices.kind is Kind.DATE and choices.convention.date_format == SERIAL:
        yield tr("its numbers are read as a spreadsheet's dates, where 45292 is 2024-01-01.")
    elif choices.is_guess and choices.kind is Kind.DATE:
        if choices.convention.day_first:
            yield tr("read with the day first; the month first would fit too.")
        else:
            yield tr("read with the month first; the day first would fit too.")
    elif choices.is_guess and choices.decimal_mark == ",":
        yield tr("read with a decimal comma; a decimal point would fit too.")
    elif choices.is_guess:
        yield tr("read with a decimal point; a decimal comma would fit too.")
    if choices.kind is Kind.NUMERIC and isinstance(source, TextCells):
        padded = [t for t in source.texts[:_MOST_TEXTS_SEARCHED] if t[:1] == "0" and is_code(t)]
        if len(padded) == 1:
            yield tr("{text} is read as a number; is it a typing error?").format(
                text=quoted(padded[0])
            )


def _category_notes(column: TableColumn) -> Iterator[str]:
    if column.class_cuts:
        yield tr("cut into {n} ranges, which are the classes.").format(n=len(column.values))
        return
    if spellings := list(column.meaning.spellings.values()):
        yield tr("{spellings} count as one value.").format(spellings=listed(spellings[0]))
    if len(spellings) > 1:
        yield tr("other values with several spellings: {n:,}.").format(n=len(spellings) - 1)
    if column.role is Role.TARGET and len(column.values) == len(column.source) >= 10:
        yield tr("every row has a class of its own. Is another column the target?")
    values = column.values[:_MOST_TEXTS_SEARCHED]
    known = set(values)
    if twin := next((v for v in values if v[-1:] == "." and v[:-1] in known), None):
        yield tr("{values} differ only in a full stop, and are kept apart.").format(
            values=listed([twin[:-1], twin])
        )
    if column.role is Role.FEATURE and not column.choices.order:
        are_numbers = ~np.isnan([parse_number(value) for value in values[:50]])
        words = [values[p] for p in np.flatnonzero(~are_numbers) if not is_no_number(values[p])]
        if words and are_numbers.sum() >= 3 * len(words):
            yield tr("read as categories, because {text} is not a number.").format(
                text=quoted(words[0])
            )
