"""A whole table, with the user's choices, as NumPy arrays and JSON: for project files."""

import json
import zipfile
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.model.settings import OPTIONS
from granapp.engine.runtime.job import Job
from granapp.exports.tree_json.checks import is_number
from granapp.exports.tree_json.reader import convention_from_dict
from granapp.exports.tree_json.writer import convention_to_dict
from granapp.project.members import check_sizes, parsed, read_array, write_array
from granapp.tables.columns.cells import FileCells, NumberCells, TextCells, TextCollector, slices
from granapp.tables.columns.column import Choices, TableColumn
from granapp.tables.columns.conventions import order_of
from granapp.tables.columns.dates import ISO
from granapp.tables.columns.role import Aside
from granapp.tables.columns.target_kind import are_measurements
from granapp.tables.formulas.writing import among_text, literal_text, name_text
from granapp.tables.hold_out import HoldOut
from granapp.tables.limits import check_size
from granapp.tables.origin import Format, Origin, ReadOptions
from granapp.tables.preparing.prepared import shown
from granapp.tables.preparing.stages import staged
from granapp.tables.preparing.storing import step_from_dict, step_to_dict
from granapp.tables.table import Table

Record = TypeVar("Record")
_hints = cache(get_type_hints)
_RANGES_OF_VERSION_1 = 4
_TEST_ROWS, _DECIDED_ROWS = "table/test-rows.npy", "table/decided-rows.npy"


def dump_table(table: Table, archive: zipfile.ZipFile, job: Job | None = None) -> None:
    """Add the table to `archive`, as members under table/."""
    job = job or Job()
    stages = table.stages
    for place, column in enumerate(stages.file_columns):
        job.progress(place / len(stages.file_columns), tr("Saving the table"))
        source = column.source
        array = source.codes if isinstance(source, TextCells) else source.numbers
        write_array(archive, f"table/{place}.npy", array)
        if isinstance(source, TextCells):
            with archive.open(f"table/{place}.jsonl", "w", force_zip64=True) as member:
                for part in slices(len(source.texts)):
                    member.write(json.dumps(source.texts[part].tolist()).encode() + b"\n")
    description = {
        "name": table.name,
        "target": table.target,
        "guesses": table.guesses,
        "hold_out": _dump_hold_out(table, archive),
        "origin": asdict(table.origin) | {"path": table.path and str(table.path)},
        "columns": [
            {"name": c.name, "choices": _choices_to_dict(c.choices)} for c in stages.file_columns
        ],
        "steps": list(map(step_to_dict, table.steps)),
        "choices_by_step": {at: _choices_to_dict(c) for at, c in stages.choices_by_step.items()},
    }
    archive.writestr("table/table.json", json.dumps(description))


def load_table(archive: zipfile.ZipFile, job: Job | None = None) -> Table:
    job = job or Job()
    try:
        check_sizes(archive)
        description = parsed(archive.read("table/table.json"))
        columns: list[TableColumn] = []
        for place, entry in enumerate(description["columns"]):
            job.progress(place / len(description["columns"]), tr("Reading the table"))
            source = _load_cells(archive, place)
            check_size(len(source), len(description["columns"]))
            if columns and len(source) != len(columns[0].source):
                raise ValueError(tr("its columns differ in length"))
            columns.append(TableColumn.read(str(entry["name"]), source, _choices(entry["choices"])))
        if len({column.name for column in columns}) < len(columns):
            raise ValueError(tr("two of its columns have the same name"))
        table = Table(str(description["name"]), tuple(columns), _origin(description["origin"]))
        if description.get("steps"):
            table = _with_saved_steps(table, description, job)
        guesses = description.get("guesses")
        table = table.with_guesses(guesses) if guesses else table.with_target(description["target"])
        if saved := description.get("hold_out"):
            table = _with_saved_hold_out(table, saved, archive)
        return _with_classes_of_version_1(table) if guesses is None else table
    except (ValueError, KeyError, TypeError, AttributeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(tr("The saved table is damaged: {cause}").format(cause=error)) from error


def _with_saved_steps(table: Table, description: dict[str, Any], job: Job) -> Table:
    steps = list(map(step_from_dict, description["steps"]))
    choices = {int(at): _choices(saved) for at, saved in description["choices_by_step"].items()}
    stages = staged(table.columns, steps, job, choices=choices)
    prepared = shown(stages, description["target"], job)
    return replace(table, columns=prepared.columns, prepared=prepared)


def _dump_hold_out(table: Table, archive: zipfile.ZipFile) -> dict[str, Any] | None:
    """With the rows themselves, which depend on how the columns were read at the time."""
    if (hold_out := table.hold_out) is None or (dealt := table.dealt) is None:
        return None
    table.test_shares()
    # Rows that a filter has always hidden are neither test rows nor training rows yet.
    arrays = {_TEST_ROWS: dealt.shares, _DECIDED_ROWS: dealt.is_decided}
    for name, array in arrays.items():
        write_array(archive, name, array)
    return {"share": hold_out.share, "seed": hold_out.seed, "where": hold_out.where}


def _with_saved_hold_out(table: Table, saved: dict[str, Any], archive: zipfile.ZipFile) -> Table:
    shares = read_array(archive, _TEST_ROWS)
    is_decided = np.ones(table.n_file_rows, bool)
    if _DECIDED_ROWS in archive.namelist():
        is_decided = read_array(archive, _DECIDED_ROWS).astype(bool)
    is_of_each_row = shares.shape == is_decided.shape == (table.n_file_rows,)
    if not is_of_each_row or not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError(tr("its test rows are not rows of it"))
    where = saved["where"]
    where = _as_condition(*where) if type(where) is list else where and str(where)
    hold_out = HoldOut(float(saved["share"]), OPTIONS["seed"].checked(saved["seed"]), where or None)
    table = replace(table, hold_out=hold_out)
    dealt = hold_out.dealt(table.test_units, table.n_file_rows)
    dealt.shares, dealt.is_decided = shares, is_decided
    return table


def _as_condition(column: str, sign: str, values: list[str]) -> str:
    """Release 0.2.0 saved a column, a sign and values."""
    if sign == "=":
        return among_text(column, values)
    return f"{name_text(column)} {sign} {literal_text(''.join(values))}"


def _with_classes_of_version_1(table: Table) -> Table:
    """It predicted only classes, and cut a target of many numbers into ranges by default."""
    target = table.target_column
    if target.kind is Kind.NOMINAL:
        return table
    if are_measurements(target.meaning.cells()):
        return table.with_class_quantiles(_RANGES_OF_VERSION_1)
    return table.with_class_cuts(())


def _load_cells(archive: zipfile.ZipFile, place: int) -> FileCells:
    array = read_array(archive, f"table/{place}.npy")
    if array.ndim == 1 and array.dtype == np.float64 and not np.isinf(array).any():
        return NumberCells(array)
    with archive.open(f"table/{place}.jsonl") as member:
        texts = _load_texts(member)
    if array.ndim != 1 or array.dtype.kind != "i" or array.min() < 0 or array.max() >= len(texts):
        raise ValueError(tr("column {n} refers to values that it lacks").format(n=place + 1))
    return TextCells(array, texts.spread(texts.texts))


def _load_texts(member: IO[bytes]) -> TextCells:
    collector = TextCollector()
    for line in member:
        collector.add(np.array([str(text) for text in parsed(line)], object))
    return collector.finish()


def _built(record: type[Record], saved: dict[str, Any]) -> Record:
    """A dataclass from its saved fields. Keys that this version does not know are ignored."""
    hints = _hints(record)  # type: ignore[arg-type]
    given = {k: tuple(v) if type(v) is list else v for k, v in saved.items() if k in hints}
    if misfit := next((key for key, value in given.items() if not _fits(value, hints[key])), None):
        raise TypeError(misfit)
    return record(**given)


def _fits(value: Any, hint: Any) -> bool:
    if get_origin(hint) is tuple:
        return type(value) is tuple and all(_fits(each, get_args(hint)[0]) for each in value)
    if options := get_args(hint):
        return any(_fits(value, option) for option in options)
    return is_number(value) if hint is float else isinstance(value, hint)


def _choices_to_dict(choices: Choices) -> dict[str, Any]:
    return asdict(choices) | {"convention": convention_to_dict(choices.convention)}


def _choices(saved: dict[str, Any]) -> Choices:
    convention = saved["convention"] if "convention" in saved else _convention_of_version_1(saved)
    named = {
        "kind": Kind(saved["kind"]),
        "aside": saved["aside"] and Aside(saved["aside"]),
        "convention": convention_from_dict(convention, "convention"),
    }
    return _built(Choices, saved | named)


def _convention_of_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """What gives each cell the value that it had then, so that edits and a kept tree still fit."""
    pattern = saved["date_format"]
    return {
        "decimal_mark": "," if saved["decimal_mark"] == "," else None,
        "day_first": order_of(pattern),
        "date_format": "" if pattern == ISO else pattern,
        "is_literal": True,
    }


def _origin(saved: dict[str, Any]) -> Origin:
    named = {
        "path": saved["path"] and Path(saved["path"]),
        "format": Format(saved["format"]),
        "options": _built(ReadOptions, saved["options"]),
        "assumed": _built(ReadOptions, saved["assumed"]),
    }
    return _built(Origin, saved | named)
