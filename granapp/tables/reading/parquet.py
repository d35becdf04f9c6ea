"""Parquet, through Arrow's Rust reader."""

import io
import json
from contextlib import suppress
from typing import Any

import numpy as np
from arro3.core import Array, DataType, Schema, dictionary_dictionary
from arro3.io import read_parquet as open_parquet

from granapp.engine.errors import Cancelled, InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import MAX_ORDERED_VALUES, Kind
from granapp.tables.columns.cells import NumberCollector, TextCollector, texts_array
from granapp.tables.columns.file_column import FileColumn
from granapp.tables.columns.spelling import tidy
from granapp.tables.limits import check_size
from granapp.tables.origin import Format
from granapp.tables.reading.grid import unique_names
from granapp.tables.reading.request import Contents, ReadRequest
from granapp.tables.reading.source import Source
from granapp.tables.reading.typed import EXACT_UP_TO, duration_text, number_cells

_ROWS_AT_ONCE = 16_384
_BINARY = (
    DataType.is_binary,
    DataType.is_large_binary,
    DataType.is_binary_view,
    DataType.is_fixed_size_binary,
)
_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


def read_parquet(source: Source, request: ReadRequest) -> Contents:
    with source.open() as stream:
        stream.seek(-4, io.SEEK_END)
        if stream.read() != b"PAR1":
            raise InputError(tr("The Parquet file is cut short: its footer is missing."))
    as_text: set[int] = set()
    try:
        while (contents := _read(source, request, as_text)) is None:
            pass
    except (InputError, Cancelled, MemoryError):
        raise
    except Exception as error:  # the reader raises the base class
        message = tr("The Parquet file is damaged or cut short ({cause}).")
        raise InputError(message.format(cause=error)) from error
    return contents


def _read(source: Source, request: ReadRequest, as_text: set[int]) -> Contents | None:
    """None after adding a column to `as_text`, whose whole numbers a float would round."""
    with source.open() as stream:
        file: Any = stream if source.data is not None else str(source.path)
        reader = open_parquet(file, batch_size=request.most_rows or _ROWS_AT_ONCE)
        schema = reader.schema
        names, types = schema.names, schema.types
        parts: list[NumberCollector | TextCollector] = [
            NumberCollector()
            if DataType.is_numeric(kind) and place not in as_text
            else TextCollector()
            for place, kind in enumerate(types)
        ]
        orders: list[dict[str, None]] = [{} for _ in names]
        index, n_rows = _index_columns(schema), 0
        for batch in reader:
            n_rows += batch.num_rows
            check_size(n_rows, len(names))
            request.job.progress(None, tr("Reading"))
            for place, (part, array) in enumerate(zip(parts, batch.columns, strict=True)):
                if isinstance(part, TextCollector):
                    part.add(texts_array(_texts(array)))
                    if DataType.is_dictionary(array.type):
                        orders[place] |= dict.fromkeys(_texts(dictionary_dictionary(array)))
                    continue
                part.add(numbers := _numbers(array))
                if DataType.is_integer(array.type) and (np.abs(numbers) >= EXACT_UP_TO).any():
                    as_text.add(place)
                    return None
            if request.most_rows:
                break
    columns, ordered = [], _ordered_columns(schema)
    for place, (name, kind) in enumerate(zip(unique_names(names), types, strict=True)):
        declared = Kind.NOMINAL if DataType.is_dictionary(kind) else None
        steps = _enum_values(schema.field(place).metadata)
        order = tuple(filter(None, map(tidy, steps or orders[place])))
        is_ordered = bool(steps) or names[place] in ordered
        is_index = names[place] in index or name.startswith("__index_level_")
        is_ignored = is_index or DataType.is_nested(kind) or DataType.is_fixed_size_binary(kind)
        cells = parts[place].finish()
        columns.append(
            FileColumn(name, cells, declared, order, is_ignored=is_ignored, is_ordered=is_ordered)
        )
    return Contents(Format.PARQUET, columns, request.options)


def _index_columns(schema: Schema) -> list[Any]:
    """The columns in which pandas stored a frame's index."""
    with suppress(KeyError, TypeError, ValueError):
        return list(json.loads(schema.metadata[b"pandas"])["index_columns"])
    return []


def _ordered_columns(schema: Schema) -> list[Any]:
    """Those that were ordered Categoricals in pandas. The reader drops Arrow's own flag."""
    with suppress(KeyError, TypeError, ValueError, AttributeError):
        described = json.loads(schema.metadata[b"pandas"])["columns"]
        return [c["field_name"] for c in described if (c["metadata"] or {}).get("ordered")]
    return []


def _enum_values(metadata: dict[bytes, bytes]) -> list[str]:
    """polars lists an Enum's values, each after its length in bytes and a semicolon."""
    rest = metadata.get(b"_PL_ENUM_VALUES2", b"")
    values: list[str] = []
    while rest and len(values) <= MAX_ORDERED_VALUES:
        length, _, rest = rest.partition(b";")
        values.append(rest[: int(length)].decode())
        rest = rest[int(length) :]
    return [] if rest else values


def _numbers(array: Array) -> np.ndarray:
    floats = array.cast(DataType.float64())
    return number_cells(floats.to_pylist() if floats.null_count else floats.to_numpy()).numbers


def _texts(array: Array) -> list[str]:
    kind = array.type
    if DataType.is_duration(kind):
        per_second = _PER_SECOND[str(kind.time_unit)]
        ticks = array.cast(DataType.int64()).to_pylist()
        return ["" if n is None else duration_text(n / per_second) for n in ticks]
    if any(is_of(kind) for is_of in _BINARY):
        return ["" if cell is None else _bytes_text(cell) for cell in array.to_pylist()]
    if not DataType.is_nested(kind):
        array = array.cast(DataType.large_string())
    return ["" if cell is None else str(cell) for cell in array.to_pylist()]


def _bytes_text(cell: bytes) -> str:
    """Older writers store texts as bytes. Others, such as UUIDs, are shown in hexadecimal."""
    with suppress(UnicodeError):
        if (text := cell.decode()).isprintable():
            return text
    return cell.hex()
