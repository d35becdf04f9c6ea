"""Data frames and arrays from Python, read as a tree's columns say."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from granapp.engine.arrays import Cells, Floats
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.encode import arrays_of, as_measure, as_nominal, kind_of, texts_of
from granapp.engine.model.schema import MISSING, Column, Convention, Kind, Schema
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import FileCells, NumberCells, TextCells, code_type, texts_array
from granapp.tables.columns.conventions import Habits, scale_of
from granapp.tables.columns.new_cells import check_readable, read_measures
from granapp.tables.columns.notes import kind_text
from granapp.tables.columns.numbers import parse_number
from granapp.tables.columns.spelling import is_marker, quoted, tidy
from granapp.tables.columns.values import ValueMatcher
from granapp.tables.matching import place_of

_PLAIN_TYPES = (pd.DataFrame, pd.Series, np.ndarray, list, tuple)


def in_pandas(given: Any) -> Any:
    """A frame or series of polars, pyarrow and the like in pandas; anything else as it is."""
    if isinstance(given, _PLAIN_TYPES):
        return given
    import narwhals as nw

    def array(series: nw.Series[Any]) -> Any:
        kind = series.dtype
        if isinstance(kind, nw.Enum):
            return pd.Categorical(series.to_list(), list(kind.categories), ordered=True)
        is_native = kind.is_integer() or kind.is_float() or kind in (nw.Datetime, nw.Duration)
        return series.to_numpy() if is_native else pd.Series(series.to_list(), dtype=object).array

    found = nw.from_native(given, allow_series=True, pass_through=True)
    if isinstance(found, nw.LazyFrame):
        found = found.collect()
    if isinstance(found, nw.DataFrame):
        return pd.DataFrame({series.name: array(series) for series in found.iter_columns()})
    return pd.Series(array(found), name=found.name) if isinstance(found, nw.Series) else given


def with_conventions(schema: Schema, frame: pd.DataFrame) -> Schema:
    """The schema, with what `read_table` noted about the frame's file."""
    written, markers = frame.attrs.get("conventions"), frame.attrs.get("missing")
    if written:
        columns = (
            replace(column, convention=_convention(written[column.name]))
            if column.name in written and not column.is_nominal
            else column
            for column in schema.columns
        )
        schema = replace(schema, columns=tuple(columns))
    if unranked := frame.attrs.get("off_the_scale"):
        columns = (_with_unranked(c, tuple(unranked.get(c.name, ()))) for c in schema.columns)
        schema = replace(schema, columns=tuple(columns))
    return replace(schema, missing_markers=tuple(markers)) if markers else schema


def frame_cells(
    tree: Tree, frame: pd.DataFrame, by_name: bool, notes: list[str]
) -> list[Cells | None]:
    """One array for each of the tree's columns; None for those that it never asks about."""
    columns, markers = tree.schema.columns, tree.schema.missing_markers
    arrays, written = list(arrays_of(frame)), frame.attrs.get("conventions", {})
    names = [str(name) for name in frame.columns.tolist()] if by_name else None
    cells: list[Cells | None] = [None] * len(columns)
    to_read: dict[int, tuple[Column, FileCells]] = {}
    for place in tree.used_columns:
        column = columns[place]
        found = place if names is None else _place_of(column.name, names, tree.schema)
        array = arrays[found]
        if column.is_nominal:
            cells[place] = codes_in(column, array, markers)
        elif (kind := kind_of(array)) is Kind.NOMINAL:
            to_read[place] = _with_scale(tree, place), _text_cells(array, markers)
        elif kind is not column.kind and Kind.DATE in (kind, column.kind):
            if kind is not Kind.NUMERIC:
                raise _wrong_kind(column)
            to_read[place] = column, _text_cells(array, markers)  # such as 20240131
        else:
            numbers = as_measure(column.name, kind, array)
            if markers:
                numbers = np.where(np.isin(numbers, [*map(parse_number, markers)]), np.nan, numbers)
            if names and names[found] in written:
                cells[place] = _as_in_training(tree, place, numbers, written[names[found]])
            elif column.convention.fraction_limit:
                to_read[place] = column, NumberCells(numbers)
            else:
                cells[place] = numbers
    if to_read:
        all_read = read_measures(list(to_read.values()), Habits(), notes, Job())
        for place, read in zip(to_read, all_read, strict=True):
            if read.meaning.unreadable == len(frame) == 1:
                raise _wrong_kind(columns[place])
            check_readable(read, "X")
            cells[place] = read.meaning.cells()
    return cells


def codes_in(column: Column, array: Any, markers: tuple[str, ...]) -> Cells:
    """Each cell's place among a nominal column's values, MISSING or UNSEEN."""
    codes, values = as_nominal(array)
    texts = texts_of(values)
    if texts == column.values:
        return codes
    known = {text: code for code, text in enumerate(column.values)}
    if others := [text for text in texts if text not in known]:
        matcher = ValueMatcher(column.values, markers, column.convention.is_literal)
        known |= {text: matcher.code(text) for text in others}
    return np.array([*map(known.get, texts), MISSING], code_type(len(column.values)))[codes]


def _with_unranked(column: Column, last: tuple[str, ...]) -> Column:
    fits = column.is_ordered and last and column.values[-len(last) :] == last
    return replace(column, n_unranked=len(last)) if fits else column


def _convention(written: dict[str, Any]) -> Convention:
    return Convention(**{k: v for k, v in written.items() if k in Convention._fields})


def _wrong_kind(column: Column) -> InputError:
    message = tr("Column {name} must hold {kind}.")
    return InputError(message.format(name=quoted(column.name), kind=kind_text(column.kind)))


def _place_of(name: str, names: list[str], schema: Schema) -> int:
    place = place_of(name, names, schema)
    if place is not None and names.count(names[place]) == 1:
        return place
    raise InputError(tr("The tree needs exactly one column named “{name}”.").format(name=name))


def _text_cells(array: Any, markers: tuple[str, ...]) -> TextCells:
    codes, values = as_nominal(array)
    texts = ["" if is_marker(tidy(text), markers) else text for text in texts_of(values)]
    codes, used = pd.factorize(codes)
    return TextCells(codes, texts_array([*texts, ""])[used])


def _with_scale(tree: Tree, place: int) -> Column:
    """Whether a column holds fractions is judged from its thresholds, to keep `fit` quick."""
    column = tree.schema.columns[place]
    if column.kind is not Kind.NUMERIC or column.convention.fraction_limit:
        return column
    thresholds = tree.threshold[(tree.column == place) & np.isfinite(tree.threshold)]
    holds_fractions = scale_of(thresholds).holds_fractions
    return replace(column, convention=column.convention._replace(holds_fractions=holds_fractions))


def _as_in_training(tree: Tree, place: int, numbers: Floats, written: dict[str, Any]) -> Floats:
    """Numbers that `read_table` made from a file, without knowing the tree."""
    column, theirs = tree.schema.columns[place], _convention(written)
    for option in ("decimal_mark", "day_first") if written.get("is_guess") else ():
        known = getattr(column.convention, option)
        if known is not None and known != getattr(theirs, option):
            message = tr(
                "read_table had to guess how {name} is written, and the tree's training file was "
                "written the other way. Read the file with {option}={value!r}."
            )
            raise InputError(message.format(name=quoted(column.name), option=option, value=known))
    if theirs.fraction_limit and _with_scale(tree, place).convention.holds_fractions:
        return np.round(numbers / 100, 14)
    return numbers
