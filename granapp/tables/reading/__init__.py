"""Opening a table from a file or from pasted text. `formats.py` chooses the reader."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.tables.formulas.writing import split_definition
from granapp.tables.hold_out import HoldOut
from granapp.tables.options import Preparing
from granapp.tables.origin import Origin, ReadOptions
from granapp.tables.reading.assemble import assemble
from granapp.tables.reading.formats import naming, read_contents
from granapp.tables.reading.frame import to_frame
from granapp.tables.reading.packing import open_source
from granapp.tables.reading.request import ReadRequest
from granapp.tables.reading.source import Source
from granapp.tables.table import Table

__all__ = ["ReadOptions", "open_table", "read_table", "reopen", "table_from_text"]


def open_table(
    path: str | os.PathLike[str],
    options: ReadOptions | None = None,
    job: Job | None = None,
    *,
    most_rows: int | None = None,
) -> Table:
    """The table in a file; or, for a preview, its first `most_rows` rows."""
    request = ReadRequest(options or ReadOptions(), job or Job(), most_rows)
    with naming(Path(path).name or str(path)):
        return _table(open_source(Path(path), request.job), request)


def table_from_text(
    text: str,
    name: str,
    options: ReadOptions | None = None,
    job: Job | None = None,
    *,
    most_rows: int | None = None,
) -> Table:
    request = ReadRequest(
        replace(options or ReadOptions(), encoding="utf-8"), job or Job(), most_rows
    )
    with naming(name):
        table = _table(Source(name, data=text.encode(errors="replace")), request)
    return replace(table, origin=replace(table.origin, text=text))


def reopen(
    origin: Origin, name: str, options: ReadOptions, job: Job, most_rows: int | None = None
) -> Table:
    """The same file or pasted text, read with other options."""
    if origin.path is None:
        return table_from_text(origin.text or "", name, options, job, most_rows=most_rows)
    return open_table(origin.path, options, job, most_rows=most_rows)


def read_table(
    path: str | os.PathLike[str],
    target: str | None = None,
    *,
    rename: Mapping[str, str] | None = None,
    recode: Mapping[str, Mapping[Any, Any]] | None = None,
    derive: Mapping[str, str] | Iterable[str] = (),
    where: Iterable[str] = (),
    bands: Mapping[str, Iterable[Any]] | None = None,
    ordinal: Iterable[str] = (),
    hold_out_where: str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Every column of a file: nominal ones categorical, numbers float64 and dates datetime64.

    The named options prepare the table as those of the command line do, and `options` are the
    fields of ReadOptions. The frame's `attrs` name the "target", the "features" that the window
    would use and the "ignored" columns, and hold the reader's "notes".
    """
    missing = options.pop("missing", ())
    markers = [missing] if isinstance(missing, str | int | float) else missing
    preparing = Preparing(
        list(dict(rename or {}).items()),
        {
            name: {str(old): None if new is None else str(new) for old, new in changes.items()}
            for name, changes in (recode or {}).items()
        },
        list(
            derive.items() if isinstance(derive, Mapping) else map(split_definition, _all(derive))
        ),
        _all(where),
        {name: list(map(str, cuts)) for name, cuts in (bands or {}).items()},
        [(name, Kind.ORDINAL) for name in _all(ordinal)],
    )
    table = open_table(path, ReadOptions(missing=tuple(map(str, markers)), **options))
    table = preparing.applied(table)
    table = table if target is None else table.with_target(target)
    return to_frame(table.with_hold_out(HoldOut(where=hold_out_where)) if hold_out_where else table)


def _all(given: Iterable[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _table(source: Source, request: ReadRequest) -> Table:
    return assemble(source, read_contents(source, request), request)
