"""A dataset's granules and sorted columns, built once and shared by every tree grown from it."""

import numpy as np

from granapp.engine.arrays import Cells, Longs
from granapp.engine.errors import InputError
from granapp.engine.growing.greedy.granules import n_words
from granapp.engine.growing.greedy.kernels import indexing, ranking
from granapp.engine.growing.greedy.kernels.layout import (
    BUNDLE_CODES,
    BUNDLES_A_WORD,
    GRANULES,
    MANY_VALUES,
    NO_RUN,
    NUMBERS,
    Index,
)
from granapp.engine.growing.greedy.kernels.rounding import rounding_of
from granapp.engine.messages import tr
from granapp.engine.model.dataset import MAX_CLASSES, MAX_ROWS, MAX_TARGET, Dataset
from granapp.engine.model.schema import Column
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.lanes import LANES
from granapp.engine.runtime.struct import address_of, new_room
from granapp.engine.runtime.threads import for_each_range

# Up to here a column's granules take no more memory, or time, than sorting it would.
_MOST_GRANULES = 64
_FEWEST_COUNTED = 2_000  # rows; fewer are sorted before a hash table is set up
_MOST_TABLE_CELLS = 1 << 27  # values × classes of one column


def new_lists(count: int, n_rows: int) -> Longs:
    """Room for lists of entries. The last one's end may be read in whole lanes."""
    return new_room(count * n_rows + LANES + 1)


def index_of(dataset: Dataset, job: Job, is_summed: bool, ranks_target: bool) -> Index:
    """Sums need bundles in place of granules, and Kendall's τ needs a numeric target's order."""
    name = f"index {is_summed} {ranks_target}"
    return dataset.derived.once(name, lambda: _built(dataset, job, is_summed, ranks_target))


def _check_size(dataset: Dataset) -> None:
    if dataset.n_rows > MAX_ROWS:
        message = tr("The table has {rows:,} rows; the limit is {limit:,}.")
        raise InputError(message.format(rows=dataset.n_rows, limit=MAX_ROWS))
    if dataset.n_classes > MAX_CLASSES:
        message = tr("The target has {classes:,} classes; the limit is {limit:,}.")
        raise InputError(message.format(classes=dataset.n_classes, limit=MAX_CLASSES))
    if not dataset.schema.target.is_nominal and (np.abs(dataset.targets) > MAX_TARGET).any():
        message = tr("The target has numbers beyond the limit of ±{limit:g}.")
        raise InputError(message.format(limit=MAX_TARGET))
    for column in dataset.schema.columns:
        if len(column.values) * dataset.n_classes > _MOST_TABLE_CELLS:
            message = tr("Column “{name}” has {values:,} values: too many for {classes:,} classes.")
            raise InputError(
                message.format(
                    name=column.name, values=len(column.values), classes=dataset.n_classes
                )
            )


def _form(column: Column) -> int:
    if not column.is_nominal:
        return NUMBERS
    return GRANULES if len(column.values) <= _MOST_GRANULES else MANY_VALUES


def _in_form(cells: Cells, form: int) -> Cells:
    if form == MANY_VALUES:
        return np.where(cells < 0, np.nan, cells).astype(np.float64, copy=False)
    return np.ascontiguousarray(cells, np.int8 if form == GRANULES else np.float64)


def _built(dataset: Dataset, job: Job, is_summed: bool, ranks_target: bool) -> Index:
    _check_size(dataset)
    # The target is sorted as one more column, which the tree cannot split on.
    columns = dataset.schema.columns + (dataset.schema.target,) * ranks_target
    all_cells, n_rows = dataset.cells + (dataset.targets,) * ranks_target, dataset.n_rows
    forms = [_form(column) for column in columns]
    cells = [_in_form(column, form) for column, form in zip(all_cells, forms, strict=True)]
    assert all(len(column) == n_rows for column in cells)
    index = Index(
        n_rows=n_rows,
        n_columns=len(columns),
        n_classes=dataset.n_classes,
        labels=np.ascontiguousarray(dataset.labels, np.int32),
        cells=np.array([address_of(column) for column in cells], np.int64),
        form=np.array(forms, np.int64),
        n_values=np.array([len(column.values) for column in columns], np.int64),
        n_ranked=np.array([column.n_ranked for column in columns], np.int64),
        rounding=np.array([rounding_of(column) for column in columns], np.int64),
        step=np.array([column.step for column in columns], np.int64),
        place=np.empty(len(columns), np.int64),
        n_granules=np.zeros(len(columns), np.int64),
        has_row_list=is_summed and GRANULES in forms,
        target_list=-1,
    )
    index.keep(cells)
    indexing.place_columns(index)
    index.block = new_room(n_words(n_rows) * index.stride)
    index.entries = new_lists(index.n_sorted, n_rows)
    index.sparse_run = np.full(index.n_sorted, NO_RUN, np.int64)
    if index.stride:
        for_each_range(
            lambda first, end: indexing.build_granules(index, first, end),
            n_words(n_rows),
            index.stride,
            job,
        )
    if index.has_row_list:
        indexing.list_by_class(index, np.zeros(index.n_classes + 2, np.int64))
        _bundle_columns(index, job)
    if index.n_sorted > index.has_row_list:
        _sort_columns(index, cells, job)
    if ranks_target:
        index.n_columns, index.target_list = len(columns) - 1, index.n_sorted - 1
        index.sparse_run[-1] = NO_RUN
    return index


def _bundle_columns(index: Index, job: Job) -> None:
    members = np.flatnonzero(index.n_granules)
    sizes = index.n_granules[members]
    bundle_of, steps = np.empty_like(members), np.empty_like(members)
    bundle, step = 0, 1
    for member, size in reversed(list(enumerate(sizes.tolist()))):
        if step * size > BUNDLE_CODES:
            bundle, step = bundle + 1, 1
        bundle_of[member], steps[member], step = bundle, step, step * size
    bundle_of = bundle - bundle_of
    index.n_bundle_words = count = bundle // BUNDLES_A_WORD + 1
    index.bundles = np.zeros(count * index.n_rows, np.int64)
    index.first_member = np.searchsorted(bundle_of, BUNDLES_A_WORD * np.arange(count + 1))
    index.n_members, index.member_column = len(members), members
    index.member_step, index.bundle_of = steps, bundle_of
    digits = np.arange(BUNDLE_CODES) // steps[:, None] % sizes[:, None]
    index.granule_of = (index.place[members, None] + digits).astype(np.int32)

    def build(first: int, end: int) -> None:
        indexing.build_bundles(index, first, end, np.empty(indexing.BUNDLE_TILE, np.uint8))

    for_each_range(build, index.n_rows, 1 + len(members) // 4, job)


def _sort_columns(index: Index, cells: list[Cells], job: Job) -> None:
    columns = np.flatnonzero(index.form != GRANULES).tolist()
    index.row_bits = index.n_rows.bit_length()
    index.tag_mask = (1 << index.row_bits + index.n_classes.bit_length()) - 1

    def sort(first: int, end: int) -> None:
        for column in columns[first:end]:
            if index.n_rows < _FEWEST_COUNTED or not _sort_by_counting(index, column):
                _sort_as_integers(index, column, cells[column])

    for_each_range(sort, len(columns), 8 * index.n_rows, job)


def _sort_by_counting(index: Index, column: int) -> bool:
    """False if the column has too many distinct numbers."""
    slots, numbers = np.empty(ranking.N_SLOTS, np.int16), np.empty(index.n_rows, np.int16)
    keys, counts = np.empty((2, ranking.MOST_DISTINCT), np.int64)
    if count := ranking.find_distinct(index, column, slots, keys, counts, numbers):
        ranking.deal_entries(index, column, keys[:count].argsort(), keys, counts, numbers)
    return count > 0


def _sort_as_integers(index: Index, column: int, cells: Cells) -> None:
    n_known, is_exact = ranking.write_sort_keys(index, column)
    keys = index.entries[index.place[column] * index.n_rows :][:n_known]
    keys.sort()
    if not ranking.rank_entries(index, column, n_known, is_exact):
        keys[:] = keys[np.argsort(cells[keys & (1 << index.row_bits) - 1])]
        ranking.rank_entries(index, column, n_known, False)
