"""From a table's columns to the dataset that trees are grown on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.dataset import MAX_CLASSES, Dataset
from granapp.engine.model.encode import check_target_size, with_precision
from granapp.engine.model.schema import Kind, Schema
from granapp.engine.runtime.job import Job
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.identifiers import group_codes
from granapp.tables.columns.role import Role
from granapp.tables.columns.spelling import quoted
from granapp.tables.columns.weights import column_weights


def encoded(columns: Sequence[TableColumn], markers: tuple[str, ...], job: Job) -> Dataset:
    by_role = {column.role: column for column in columns}
    target = by_role[Role.TARGET]
    _check_target(target)
    features, cells = [column for column in columns if column.role is Role.FEATURE], []
    for column in features:
        job.check()
        cells.append(column.meaning.cells())
    described = tuple(
        with_precision(c.for_schema, own) for c, own in zip(features, cells, strict=True)
    )
    predicted = replace(target.for_schema, spellings=(), is_ordered=False, n_unranked=0)
    schema = Schema(described, predicted, target.class_cuts, markers)
    targets = target.meaning.cells().astype(np.int32 if schema.target.is_nominal else float)
    dataset = Dataset(schema, tuple(cells), targets, file_rows=target.file_rows)
    if group := by_role.get(Role.GROUP):
        dataset = replace(dataset, groups=group_codes(group), group_name=group.name)
    if weight := by_role.get(Role.WEIGHT):
        dataset = _weighted(dataset, weight)
    return dataset


def is_usable_target(column: TableColumn) -> bool:
    if column.kind is Kind.NOMINAL:
        return 0 < len(column.values) <= MAX_CLASSES
    return column.missing < len(column.source)


def _check_target(target: TableColumn) -> None:
    if target.kind is not Kind.NOMINAL:
        check_target_size(target.name, target.meaning.cells(), target.file_rows)
    if is_usable_target(target):
        return
    if target.values or target.meaning.has_too_many_values:
        message = tr("{name} has more than the limit of {limit:,} classes. Choose another target.")
    else:
        message = tr("{name} is empty, so no row has a class. Choose another target.")
    raise InputError(message.format(name=quoted(target.name), limit=MAX_CLASSES))


def _weighted(dataset: Dataset, weight: TableColumn) -> Dataset:
    if weight.kind is not Kind.NUMERIC:
        message = tr("{name} weighs the rows, so it must be read as numbers.")
        raise InputError(message.format(name=quoted(weight.name)))
    cells, are_counts = weight.meaning.cells(), weight.choices.are_counts
    return replace(
        dataset,
        schema=replace(dataset.schema, weight=weight.for_schema, weights_are_counts=are_counts),
        weights=column_weights(weight.name, cells, dataset.labelled, are_counts, weight.file_rows),
        weights_are_counts=are_counts,
    )
