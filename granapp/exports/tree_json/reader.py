"""From JSON to a tree. The file is not trusted: kernels index by what is read here."""

import json
from dataclasses import fields, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import DEFAULT_STRATEGY, settings_for
from granapp.engine.messages import tr
from granapp.engine.model.cost_matrix import CostMatrix
from granapp.engine.model.costs import class_code
from granapp.engine.model.dataset import MAX_CLASSES, MAX_TARGET
from granapp.engine.model.schema import DAY, Column, Convention, Kind, Preparation, Schema
from granapp.engine.model.settings import Settings
from granapp.engine.model.steps import Making
from granapp.engine.model.target import Calibration, Classes, Numbers, Target
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.tree_json.checks import damaged, distinct_texts, expect, is_number
from granapp.exports.tree_json.nodes import read_nodes
from granapp.exports.tree_json.values import sparse
from granapp.exports.tree_json.writer import FORMAT, VERSION
from granapp.tables.preparing.storing import step_from_dict

MAX_BYTES = 1 << 30


def load_tree(path: Path | str, job: Job | None = None) -> Tree:
    path = Path(path)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(tr("A tree file can be at most 1 GB."))
        return tree_from_bytes(path.read_bytes(), job or Job())
    except OSError as error:
        cause = f"{error.strerror or error}."
    except InputError as error:
        cause = str(error)
    except json.JSONDecodeError as error:
        cause = tr("It is not valid JSON at line {line}, column {column}.").format(
            line=error.lineno, column=error.colno
        )
    except (ValueError, RecursionError):
        cause = tr("It is not a GranApp tree.")
    raise InputError(tr("Cannot open {name}. {cause}").format(name=path.name, cause=cause))


def tree_from_bytes(data: bytes, job: Job) -> Tree:
    # Calling back into Python lets other threads run, and a cancel arrive, while the parser works.
    def parsed(entry: dict[str, Any]) -> dict[str, Any]:
        job.check()
        if "counts" in entry:
            entry["counts"] = sparse(entry["counts"])  # of 1,000 classes, a leaf has a few
        return entry

    document = json.loads(data, object_hook=parsed)
    tree = tree_from_dict(document, job)
    while document["nodes"]:
        del document["nodes"][-4096:]  # freeing all at once would hold up the other threads
    return tree


def tree_from_dict(document: Any, job: Job | None = None) -> Tree:
    if type(document) is not dict or document.get("format") != FORMAT:
        raise InputError(tr("It is not a GranApp tree."))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise damaged("version", tr("a whole number is needed here."))
    if version > VERSION:
        raise InputError(
            tr(
                "It has format version {version}, and this GranApp reads up to version {known}. "
                "Open it with a newer GranApp."
            ).format(version=version, known=VERSION)
        )
    if version == 1:
        document = _from_version_1(document)
    schema = _schema(document)
    settings = settings_from_dict(document.get("settings", {}))
    notes = expect(document.get("notes", []), list, "notes")
    return read_nodes(
        expect(document.get("nodes"), list, "nodes"),
        schema,
        _target(document, schema, settings),
        job or Job(),
        settings=settings,
        positive=_positive(document.get("positive"), schema),
        notes=tuple(expect(note, str, "notes") for note in notes),
        is_proven=expect(document.get("is_proven", False), bool, "is_proven"),
    )


def settings_from_dict(entry: Any) -> Settings:
    """The inverse of `Settings.to_dict`, checked."""
    options = dict(expect(entry, dict, "settings"))
    return settings_for(options.pop("strategy", DEFAULT_STRATEGY), **options)


def convention_from_dict(entry: Any, place: str) -> Convention:
    """Keys that this version does not know are ignored."""
    given = {k: v for k, v in expect(entry, dict, place).items() if k in Convention._fields}
    convention = Convention(**given)
    for name in ("has_thousands", "holds_fractions", "is_literal"):
        expect(getattr(convention, name), bool, f"{place}.{name}")
    if convention.day_first is not None:
        expect(convention.day_first, bool, f"{place}.day_first")
    expect(convention.date_format, str, f"{place}.date_format")
    if convention.decimal_mark not in (None, ".", ","):
        raise damaged(place, tr("The decimal mark must be “.” or “,”."))
    if type(convention.first_year) is not int or abs(convention.first_year) > 10_000:
        raise damaged(f"{place}.first_year", tr("a whole number is needed here."))
    if not is_number(convention.fraction_limit) or convention.fraction_limit < 0:
        raise damaged(f"{place}.fraction_limit", tr("a number of 0 or more is needed here."))
    return convention


def _from_version_1(document: dict[str, Any]) -> dict[str, Any]:
    """Its trees were grown with <5 as a missing cell and 50% as 50, and go on reading them so."""
    columns = []
    for index, entry in enumerate(expect(document.get("columns"), list, "columns")):
        place = f"columns[{index}]"
        comma = expect(entry, dict, place).get("decimal_comma", False)
        convention = {
            "decimal_mark": "," if expect(comma, bool, f"{place}.decimal_comma") else None,
            "day_first": entry.get("day_first"),
            "is_literal": True,
        }
        columns.append(entry | {"convention": convention})
    return document | {"columns": columns, "target_convention": {"is_literal": True}}


def _positive(name: Any, schema: Schema) -> int | None:
    if name is not None and name not in schema.classes:
        raise damaged("positive", tr("one of the classes is needed here."))
    return None if name is None else schema.classes.index(name)


def _schema(document: dict[str, Any]) -> Schema:
    kind = _kind(document.get("target_kind", Kind.NOMINAL.value), "target_kind")
    kind = Kind.NOMINAL if kind is Kind.ORDINAL else kind
    classes = distinct_texts(document.get("classes"), "classes") if kind is Kind.NOMINAL else ()
    if kind is Kind.NOMINAL and not 1 <= len(classes) <= MAX_CLASSES:
        raise damaged("classes", tr("a tree has 1 to {most:,} classes.").format(most=MAX_CLASSES))
    target = Column(
        expect(document.get("target"), str, "target"),
        kind,
        classes,
        expect(document.get("target_ignore_case", False), bool, "target_ignore_case"),
        convention_from_dict(document.get("target_convention", {}), "target_convention"),
    )
    entries = expect(document.get("columns"), list, "columns")
    columns = tuple(_column(entry, f"columns[{index}]") for index, entry in enumerate(entries))
    distinct_texts([column.name for column in columns], "columns")
    cuts = expect(document.get("class_cuts", []), list, "class_cuts")
    if cuts and not (len(cuts) == len(classes) - 1 and _are_rising(cuts)):
        raise damaged("class_cuts", tr("rising numbers are needed, one fewer than the classes."))
    markers = distinct_texts(document.get("missing_markers", []), "missing_markers")
    weight = None if "weight" not in document else _column(document["weight"], "weight")
    if weight and weight.kind is not Kind.NUMERIC:
        raise damaged("weight", tr("there is no kind {kind!r}.").format(kind=weight.kind.value))
    are_counts = expect(document.get("weights_are_counts", False), bool, "weights_are_counts")
    schema = Schema(columns, target, tuple(map(float, cuts)), markers, weight, are_counts)
    return (
        _with_preparation(schema, document["preparation"]) if "preparation" in document else schema
    )


def _with_preparation(schema: Schema, entry: Any) -> Schema:
    """Its steps are compiled now, so that a damaged one is refused when the file is opened."""
    # Trees without steps open without the readers of tables, which take a while to import.
    from granapp.tables.preparing.recipe import Recipe

    place = "preparation"
    inputs, steps, results = (
        expect(expect(entry, dict, place).get(key), list, f"{place}.{key}")
        for key in ("inputs", "steps", "results")
    )
    inputs, results = (tuple(_column(each, place) for each in part) for part in (inputs, results))
    distinct_texts([column.name for column in inputs], f"{place}.inputs")
    try:
        steps = tuple(map(step_from_dict, steps))
        if len(results) != sum(isinstance(step, Making) for step in steps):
            raise ValueError(place)
    except ValueError:
        raise damaged(f"{place}.steps", tr("one of them is no step.")) from None
    schema = replace(schema, preparation=Preparation(inputs, steps, results))
    Recipe.of(schema)
    return schema


def _are_rising(numbers: list[Any]) -> bool:
    return all(map(is_number, numbers)) and all(low < high for low, high in pairwise(numbers))


def _kind(name: Any, place: str) -> Kind:
    if expect(name, str, place) not in list(Kind):
        raise damaged(place, tr("there is no kind {kind!r}.").format(kind=name))
    return Kind(name)


def _target(document: dict[str, Any], schema: Schema, settings: Settings) -> Target:
    if settings.has_costs:
        CostMatrix.of(schema, settings)  # which refuses a class that the tree lacks
    cutoff = settings.cutoff and (class_code(schema, settings.cutoff[0]), settings.cutoff[1])
    if n_classes := len(schema.classes):
        weights = _class_weights(document.get("class_weights"), n_classes)
        return Classes(n_classes, weights, _mistakes(document.get("mistakes"), n_classes), cutoff)
    edges = expect(document.get("bin_edges", []), list, "bin_edges")
    # The edges of bins around a huge number may be equal.
    if len(edges) == 1 or not all(map(is_number, edges)) or edges != sorted(edges):
        raise damaged("bin_edges", tr("two or more rising numbers are needed."))
    return Numbers(tuple(map(float, edges)), _calibration(document.get("calibration")))


def _calibration(entry: Any) -> Calibration | None:
    if entry is None:
        return None
    numbers = [expect(entry, dict, "calibration").get(field.name) for field in fields(Calibration)]
    if all(is_number(number) and abs(number) <= 4 * MAX_TARGET**2 for number in numbers):
        found = Calibration(*map(float, numbers))
        if 0 < found.level < 1 and found.prior_variance >= 0 and found.low <= 0 <= found.high:
            return found
    raise damaged("calibration", tr("its numbers describe no range."))


def _column(entry: Any, place: str) -> Column:
    kind = _kind(expect(entry, dict, place).get("kind"), f"{place}.kind")
    is_ordered = kind is Kind.ORDINAL
    kind = Kind.NOMINAL if is_ordered else kind
    values = distinct_texts(entry.get("values"), f"{place}.values") if kind is Kind.NOMINAL else ()
    return Column(
        expect(entry.get("name"), str, f"{place}.name"),
        kind,
        values,
        expect(entry.get("ignore_case", False), bool, f"{place}.ignore_case"),
        convention_from_dict(entry.get("convention", {}), f"{place}.convention"),
        distinct_texts(entry.get("spellings", []), f"{place}.spellings"),
        is_ordered,
        _count(entry.get("n_unranked", 0), len(values), f"{place}.n_unranked"),
        _count(entry.get("step", 0), DAY, f"{place}.step"),
        expect(entry.get("is_flag", False), bool, f"{place}.is_flag"),
    )


def _count(number: Any, most: int, place: str) -> int:
    if type(number) is not int or not 0 <= number <= most:
        raise damaged(place, tr("a whole number from 0 to {most:,} is needed.").format(most=most))
    return number


def _mistakes(rows: Any, n_classes: int) -> Floats | None:
    if rows is None:
        return None
    if len(expect(rows, list, "mistakes")) != n_classes or None in rows:
        raise damaged("mistakes", tr("each class needs one weight of 0 or more."))
    return np.array([_class_weights(row, n_classes, "mistakes") for row in rows])


def _class_weights(weights: Any, n_classes: int, place: str = "class_weights") -> Floats | None:
    if weights is None:
        return None
    expect(weights, list, place)
    if len(weights) != n_classes or not all(is_number(w) and 0 <= w < 1e100 for w in weights):
        raise damaged(place, tr("each class needs one weight of 0 or more."))
    return np.array(weights, np.float64)
