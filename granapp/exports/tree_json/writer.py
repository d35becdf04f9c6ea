"""From a tree to its JSON."""

import json
import math
from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.model.schema import MISSING, Column, Convention, Preparation
from granapp.engine.model.target import Numbers
from granapp.engine.model.tree import LEAF, Stop, Tree
from granapp.engine.model.values import ClassCounts
from granapp.tables.preparing.storing import step_to_dict

FORMAT = "granapp-tree"
VERSION = 2
STOP_NAMES = {int(stop): stop.name.lower().replace("_", "-") for stop in Stop if stop}

_BATCH = 4096  # nodes that are Python objects at one time
_MOST_LISTED_COUNTS = 100_000_000  # past this, lists of mostly zeros would make the file too large


def tree_to_dict(tree: Tree) -> dict[str, Any]:
    return {**_header(tree), "nodes": list(_nodes(tree))}


def json_lines(tree: Tree) -> Iterator[str]:
    """The same document as text, with a line for each node, so that it reads and diffs well."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode
    yield "{"
    for key, value in _header(tree).items():
        yield f' "{key}": {encode(value)},'
    yield ' "nodes": ['
    for number, node in enumerate(_nodes(tree), 1):
        yield f"  {encode(node)}{',' if number < tree.n_nodes else ''}"
    yield " ]"
    yield "}"


def convention_to_dict(convention: Convention) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    defaults = Convention._field_defaults
    return {name: value for name, value in convention._asdict().items() if value != defaults[name]}


def _preparation(preparation: Preparation) -> dict[str, Any]:
    return {
        "inputs": list(map(_column, preparation.inputs)),
        "steps": list(map(step_to_dict, preparation.steps)),
        "results": list(map(_column, preparation.results)),
    }


def _header(tree: Tree) -> dict[str, Any]:
    schema, target = tree.schema, tree.target
    header = {
        "format": FORMAT,
        "version": VERSION,
        "target": schema.target.name,
        **(
            {"target_kind": schema.target.kind.value}
            if target.is_numeric
            else {"classes": list(schema.classes)}
        ),
        "columns": [_column(column) for column in schema.columns],
        "settings": tree.settings.to_dict(),
    }
    optional = {
        "target_ignore_case": schema.target.ignore_case,
        "target_convention": convention_to_dict(schema.target.convention),
        "class_cuts": list(schema.class_cuts),
        "missing_markers": list(schema.missing_markers),
        "preparation": schema.preparation and _preparation(schema.preparation),
        "class_weights": None if target.class_weights is None else target.class_weights.tolist(),
        "mistakes": None if target.mistakes is None else target.mistakes.tolist(),
        "weight": schema.weight and _column(schema.weight),
        "weights_are_counts": schema.weights_are_counts,
        "positive": tree.positive is not None and schema.classes[tree.positive],
        "notes": list(tree.notes),
        "is_proven": bool(tree.is_proven),
    }
    if isinstance(target, Numbers):
        optional["bin_edges"] = tree.values.histogram is not None and list(target.bin_edges)
        optional["calibration"] = target.calibration and asdict(target.calibration)
    return header | {key: value for key, value in optional.items() if value}


def _column(column: Column) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": column.name, "kind": column.named_kind.value}
    if column.is_nominal:
        entry["values"] = list(column.values)
    entry |= {key: x for key in ("n_unranked", "step", "is_flag") if (x := getattr(column, key))}
    if column.ignore_case:
        entry["ignore_case"] = True
    if column.spellings:
        entry["spellings"] = list(column.spellings)
    if convention := convention_to_dict(column.convention):
        entry["convention"] = convention
    return entry


def _nodes(tree: Tree) -> Iterator[dict[str, Any]]:
    columns = tree.schema.columns
    values_of = _numbers if tree.target.is_numeric else _classes
    codes, code_start = tree.codes.tolist(), tree.code_start.tolist()
    fields = (
        *(tree.parent, tree.column[tree.parent], tree.column, tree.threshold),
        *(tree.stop, tree.edited),
    )
    for start in range(0, tree.n_nodes, _BATCH):
        nodes = np.arange(start, min(start + _BATCH, tree.n_nodes))
        batch = zip(
            values_of(tree, nodes), *(field[nodes].tolist() for field in fields), strict=True
        )
        for index, row in enumerate(batch, start):
            values, parent, asked, column, threshold, stop, edited = row
            node: dict[str, Any] = {"parent": parent if index else None}
            branch = codes[code_start[index] : code_start[index + 1]]
            if index and columns[asked].is_nominal:
                node["values"] = [columns[asked].values[code] for code in branch if code >= 0]
            if MISSING in branch:
                node["missing"] = True
            node["column"] = None if column == LEAF else columns[column].name
            if column != LEAF and not columns[column].is_nominal:
                # JSON has no infinity.
                node["threshold"] = threshold if math.isfinite(threshold) else str(threshold)
            node |= values
            if stop and column == LEAF:
                node["stop"] = STOP_NAMES[stop]
            if edited:
                node["edited"] = True
            yield node


def _classes(tree: Tree, nodes: Longs) -> Iterator[dict[str, Any]]:
    classes = tree.schema.classes
    is_listed = tree.n_nodes * len(classes) <= _MOST_LISTED_COUNTS
    details = tree.n_rows[nodes].tolist(), tree.prediction[nodes].tolist()
    estimates = None if tree.estimates is None else _stored(tree.estimates.taken(nodes))

    def by_class(amounts: dict[int, float]) -> list[float] | dict[str, float]:
        if is_listed:
            return _listed(amounts, len(classes))
        return {classes[code]: amount for code, amount in amounts.items()}

    for counts, rows, label in zip(_stored(tree.values.taken(nodes)), *details, strict=True):
        entry: dict[str, Any] = {} if sum(counts.values()) == rows else {"rows": rows}
        entry["counts"] = by_class(counts)
        if estimates:
            entry["probabilities"] = by_class(next(estimates))
        yield entry | {"label": classes[label]}


def _numbers(tree: Tree, nodes: Longs) -> Iterator[dict[str, Any]]:
    values = tree.values.taken(nodes)
    fields = {
        "rows": tree.n_rows[nodes].tolist(),
        "weight": list(map(_plain, values.weight.tolist())),
        "mean": values.mean.tolist(),
        "variance": values.variance.tolist(),
    }
    if tree.estimates is not None:
        fields["prediction"] = tree.prediction[nodes].tolist()
    if bounds := tree.range_of(nodes):
        fields["range"] = np.column_stack(bounds).tolist()
    if (histogram := values.histogram) is not None:
        fields["histogram"] = [_listed(each, histogram.n_classes) for each in _stored(histogram)]
    return (dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True))


def _stored(counts: ClassCounts) -> Iterator[dict[int, float]]:
    """Each set's counts by class, without the zeros."""
    pairs = list(zip(counts.classes.tolist(), map(_plain, counts.counts.tolist()), strict=True))
    return (dict(pairs[start:end]) for start, end in pairwise(counts.start.tolist()))


def _listed(counts: dict[int, float], length: int) -> list[float]:
    listed: list[float] = [0] * length
    for place, count in counts.items():
        listed[place] = count
    return listed


def _plain(amount: float) -> float:
    return int(amount) if amount.is_integer() else amount
