"""Data frames and arrays from Python, read as a tree's columns say."""

from dataclasses import replace
from typing import Any, NamedTuple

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
from granapp.tables.formulas.evaluation import Operand
from granapp.tables.preparing.cells import as_operand
from granapp.tables.preparing.new_rows import Maker, Sources, file_names
from granapp.tables.preparing.recipe import Recipe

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
    if preparation := getattr(frame.attrs.get("steps"), "preparation", None):
        schema = replace(schema, preparation=preparation)
    return replace(schema, missing_markers=tuple(markers)) if markers else schema


def frame_cells(
    tree: Tree, frame: pd.DataFrame, by_name: bool, notes: list[str]
) -> list[Cells | None]:
    """One array for each of the tree's columns; None for those that it never asks about."""
    schema, arrays = tree.schema, list(arrays_of(frame))
    used = {place: schema.columns[place] for place in tree.used_columns}
    found, made, inputs = {place: place for place in used}, {}, {}
    names = [str(name) for name in frame.columns.tolist()] if by_name else None
    if names is not None:
        sources = _sources(schema, frame, names)
        made = {place: column for place, column in used.items() if sources.is_made(column)}
        inputs = sources.inputs_of(made.values())
        found = {at: _place_of(c, sources, names) for at, c in used.items() if at not in made}
    cells: list[Cells | None] = [None] * len(schema.columns)
    written = frame.attrs.get("conventions", {})

    def measure(column: Column, at: int, place: int | None = None) -> _Measure:
        return _Measure(column, arrays[at], written.get(names[at]) if names else None, place)

    measures = {}
    for place, at in found.items():
        if used[place].is_nominal:
            cells[place] = codes_in(used[place], arrays[at], schema.missing_markers)
        else:
            measures[place] = measure(used[place], at, place)
    for place, numbers in _read(tree, measures, notes).items():
        cells[place] = numbers
    if made:
        held = {key: (column, at) for key, (column, at) in inputs.items() if at is not None}
        measures = {key: measure(*pair) for key, pair in held.items() if not pair[0].is_nominal}
        operands: dict[int, Operand] = dict(_read(tree, measures, notes))
        for key, (column, at) in held.items():
            if column.is_nominal:
                operands[key] = as_operand(column, _text_cells(arrays[at], schema.missing_markers))
        maker = Maker(sources.recipe, operands.__getitem__, len(frame), Job())
        for place, column in made.items():
            cells[place] = maker.cells(column, notes)
    return cells


class _Measure(NamedTuple):
    column: Column
    array: Any
    written: dict[str, Any] | None  # how its file wrote it, if `read_table` read one
    place: int | None  # among the tree's columns


def _sources(schema: Schema, frame: pd.DataFrame, names: list[str]) -> Sources:
    """The steps are followed on a raw frame, and not again on one that has been through them."""
    recipe = Recipe.of(schema)
    raw = set(file_names(schema, recipe))
    new = {column.name for column in schema.columns} - raw
    if frame.attrs.get("steps") or (new and new <= set(names)):
        recipe = Recipe(())
    return Sources(schema, recipe, names)


def _read(tree: Tree, measures: dict[int, _Measure], notes: list[str]) -> dict[int, Floats]:
    markers, numbers = tree.schema.missing_markers, {}
    to_read: dict[int, tuple[Column, FileCells]] = {}
    for key, measure in measures.items():
        column, array = measure.column, measure.array
        if (kind := kind_of(array)) is Kind.NOMINAL:
            to_read[key] = _with_scale(tree, measure), _text_cells(array, markers)
        elif kind is not column.kind and Kind.DATE in (kind, column.kind):
            if kind is not Kind.NUMERIC:
                raise _wrong_kind(column)
            to_read[key] = column, _text_cells(array, markers)  # such as 20240131
        else:
            own = as_measure(column.name, kind, array)
            if markers:
                own = np.where(np.isin(own, [*map(parse_number, markers)]), np.nan, own)
            if measure.written:
                numbers[key] = _as_in_training(_with_scale(tree, measure), own, measure.written)
            elif column.convention.fraction_limit:
                to_read[key] = column, NumberCells(own)
            else:
                numbers[key] = own
    if to_read:
        all_read = read_measures(list(to_read.values()), Habits(), notes, Job())
        for key, read in zip(to_read, all_read, strict=True):
            if read.meaning.unreadable == len(read.source) == 1:
                raise _wrong_kind(measures[key].column)
            check_readable(read, "X")
            numbers[key] = read.meaning.cells()
    return numbers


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


def _place_of(column: Column, sources: Sources, names: list[str]) -> int:
    place = sources.place_of(column)
    if place is not None and names.count(names[place]) == 1:
        return place
    name = next(iter(sources.absent(column)), column.name)
    raise InputError(tr("The tree needs exactly one column named “{name}”.").format(name=name))


def _text_cells(array: Any, markers: tuple[str, ...]) -> TextCells:
    codes, values = as_nominal(array)
    texts = ["" if is_marker(tidy(text), markers) else text for text in texts_of(values)]
    codes, used = pd.factorize(codes)
    return TextCells(codes, texts_array([*texts, ""])[used])


def _with_scale(tree: Tree, measure: _Measure) -> Column:
    """Whether a column holds fractions is judged from its thresholds, to keep `fit` quick."""
    column, place = measure.column, measure.place
    if place is None or column.kind is not Kind.NUMERIC or column.convention.fraction_limit:
        return column
    thresholds = tree.threshold[(tree.column == place) & np.isfinite(tree.threshold)]
    holds_fractions = scale_of(thresholds).holds_fractions
    return replace(column, convention=column.convention._replace(holds_fractions=holds_fractions))


def _as_in_training(column: Column, numbers: Floats, written: dict[str, Any]) -> Floats:
    """Numbers that `read_table` made from a file, without knowing the tree."""
    theirs = _convention(written)
    for option in ("decimal_mark", "day_first") if written.get("is_guess") else ():
        known = getattr(column.convention, option)
        if known is not None and known != getattr(theirs, option):
            message = tr(
                "read_table had to guess how {name} is written, and the tree's training file was "
                "written the other way. Read the file with {option}={value!r}."
            )
            raise InputError(message.format(name=quoted(column.name), option=option, value=known))
    if theirs.fraction_limit and column.convention.holds_fractions:
        return np.round(numbers / 100, 14)
    return numbers
