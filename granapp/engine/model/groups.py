"""The rows that no test may part: those that share a group, and copies of one row.

A tree that has seen a row's copy has seen the row. But in a table of few values, rows repeat by
chance, and new rows will too, so such repeats are treated as separate rows.
"""

import zlib
from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Cells, Floats, Ints, Longs, Mask, Words
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.kernels import mix_into
from granapp.engine.model.schema import Column
from granapp.engine.runtime.job import Job

_MOST_CHANCE_TWINS = 0.5  # a row that is expected to have more twins repeats by chance
_FEWEST_COPIES = 6
_FEWEST_DISTINCT = 8
_FEWEST_OF_A_STAPLE, _STAPLE_LEAD = 100, 10
_SATURATED = 10  # rows for each distinct row, from which the table has simply run out of values
_FEWEST_MULTIPLES = 15
_MOST_CHANCE_EXCESS = 0.05
_MOST_CONFLICTS = 0.25  # the share of copies that may have another target


@dataclass(frozen=True, eq=False)
class Groups:
    of_row: Longs | None  # None if every row stands alone
    n_copies: int = 0  # the rows that are kept with a copy


def groups_of(dataset: Dataset) -> Groups:
    return dataset.derived.once("groups", lambda: _found(dataset))


def prepare_dealing(dataset: Dataset, job: Job) -> None:
    """Work out what dealing folds needs, in steps between which a cancel is noticed."""
    for step in (row_hashes, content_order, groups_of):
        step(dataset)
        job.check()


def row_hashes(dataset: Dataset) -> Words:
    """Equal for rows with equal cells, in any table with these columns. Targets are left out."""

    def compute() -> Words:
        hashes = np.zeros(dataset.n_rows, np.uint64)
        for column, cells in zip(dataset.schema.columns, dataset.cells, strict=True):
            mix_into(hashes, cell_keys(column, cells))
        return hashes

    return dataset.derived.once("row hashes", compute)


def content_hashes(dataset: Dataset) -> Words:
    """With the class. A numeric target is left out, so that its unit and origin do not matter."""
    if not dataset.schema.target.is_nominal:
        return row_hashes(dataset)
    return _hashes_with_targets(dataset)


def content_order(dataset: Dataset) -> Ints:
    """The rows in an order that depends on what they hold, and not on their places in the file."""

    def compute() -> Ints:
        hashes, places = content_hashes(dataset), np.arange(dataset.n_rows, dtype=np.uint64)
        # A plain sort with the place in the low bits is far quicker than a stable argsort, and
        # leaves that almost nothing to do.
        low_bits = np.uint64((1 << dataset.n_rows.bit_length()) - 1)
        order = (np.sort(hashes & ~low_bits | places) & low_bits).astype(np.int32)
        order = order[np.argsort(hashes[order], kind="stable")]
        others = [] if dataset.weights is None else [dataset.weights]
        others += [] if dataset.schema.target.is_nominal else [dataset.targets]
        if others:
            follows = np.append(False, np.diff(hashes[order]) == 0)
            is_tied = follows | np.roll(follows, -1)
            tied = order[is_tied]
            order[is_tied] = tied[np.lexsort([key[tied] for key in (*others, hashes)])]
        return order

    return dataset.derived.once("content order", compute)


def rows_seen_before(dataset: Dataset, new: Dataset) -> Mask:
    """The labelled rows of `new` that are copies of the dataset's; none if chance explains them."""
    known, hashes = (
        np.sort(_hashes_with_targets(dataset)[dataset.labelled]),
        _hashes_with_targets(new),
    )
    distinct, times = np.unique(known, return_counts=True)
    seen = new.labelled & np.isin(hashes, distinct)
    # Good and Turing: a new row is new about as often as a known row is the only one of its kind.
    by_chance = 1 - np.count_nonzero(times == 1) / max(len(known), 1)
    n_rows = np.count_nonzero(new.labelled)
    excess = np.count_nonzero(seen) - by_chance * n_rows
    is_telling = excess > max(_MOST_CHANCE_EXCESS * n_rows, 2 * n_rows**0.5)
    is_same = np.array_equal(known, np.sort(hashes[new.labelled]))
    return seen & (is_same or (is_telling and not dataset.sample.are_counts))


def _hashes_with_targets(dataset: Dataset) -> Words:
    hashes = row_hashes(dataset).copy()
    mix_into(hashes, cell_keys(dataset.schema.target, dataset.targets))
    return hashes


def cell_keys(column: Column, cells: Cells) -> Words:
    """64 bits for each cell, which do not depend on the order of a column's values."""
    if not column.is_nominal:
        # Adding 0 turns -0 into 0, and there are many NaNs.
        return np.where(np.isnan(cells), np.nan, cells + 0.0).view(np.uint64)
    texts = (value.encode(errors="surrogatepass") for value in column.values)
    keys = [zlib.crc32(text) << 32 | zlib.adler32(text) for text in texts]
    return np.array([*keys, 2, 0], np.uint64)[cells]  # the last two are UNSEEN and MISSING


def _found(dataset: Dataset) -> Groups:
    copies = None if dataset.sample.are_counts or not dataset.cells else _copies(dataset)
    named = None
    if dataset.groups is not None:
        named = _first_rows(dataset.groups, dataset.groups >= 0)
    if copies is None:
        return Groups(named)
    n_copies = int(np.count_nonzero(np.bincount(copies)[copies] > 1))
    return Groups(copies if named is None else _connected(copies, named), n_copies)


def _first_rows(keys: Cells, rows: Mask) -> Longs:
    """For each of `rows`, the first of them with its key. Any other row gets itself."""
    first_rows, numbers = np.arange(len(keys)), np.flatnonzero(rows)
    _, first, member_of = np.unique(keys[numbers], return_index=True, return_inverse=True)
    first_rows[numbers] = numbers[first[member_of]]
    return first_rows


def _copies(dataset: Dataset) -> Longs | None:
    """For each row, the first row that it is a copy of; None if there are too few to matter."""
    hashes, labelled = row_hashes(dataset), dataset.labelled
    ordered = np.sort(hashes[labelled])
    if np.count_nonzero(ordered[1:] == ordered[:-1]) < _FEWEST_COPIES // 2:
        return None
    first = _first_rows(hashes, labelled)
    times = np.bincount(first[labelled], minlength=dataset.n_rows)
    distinct = np.flatnonzero(times)
    twins, is_fine = _chance_twins(dataset, distinct, times[distinct])
    # A handful of distinct rows, or the values of one nominal column, are meant to recur.
    is_lone_category = len(dataset.cells) == 1 and dataset.schema.columns[0].is_nominal
    if len(distinct) < _FEWEST_DISTINCT or is_lone_category:
        return None
    if not _are_replicates(dataset, first) and (
        len(ordered) < _SATURATED * len(distinct) or is_fine
    ):
        is_rare = twins < _MOST_CHANCE_TWINS
        # One row that dwarfs all other repeats, such as a row of zeros, is in new data too.
        runner_up = np.partition(times[distinct], -2)[-2]
        is_rare &= times[distinct] < max(_FEWEST_OF_A_STAPLE, _STAPLE_LEAD * runner_up)
        copied = distinct[is_rare & (times[distinct] > 1)]
        if times[copied].sum() >= _FEWEST_COPIES + 2 * twins[is_rare].sum():
            is_copied = np.zeros(dataset.n_rows, bool)
            is_copied[copied] = True
            multiples = _multiples(dataset)
            copies = np.where(is_copied[first], first, np.arange(dataset.n_rows))
            return copies if multiples is None else _connected(copies, multiples)
    return _multiples(dataset)


def _are_replicates(dataset: Dataset, first: Longs) -> bool:
    """Whether a lone column's values recur with other targets, as a dose or an age does."""
    if len(dataset.cells) > 1:
        return False
    repeats = np.flatnonzero(first != np.arange(dataset.n_rows))
    differ = dataset.targets[repeats] != dataset.targets[first[repeats]]
    return bool(differ.mean() > _MOST_CONFLICTS)


def _chance_twins(dataset: Dataset, distinct: Longs, times: Longs) -> tuple[Floats, bool]:
    """How many equal rows each distinct row would have if the columns were independent.

    Also whether some column is so fine that most of the distinct rows differ in it.
    """
    n_others, is_fine = np.maximum(times.sum() - times, 1), False
    twins = n_others.astype(np.float64)
    for cells in dataset.cells:
        values, value_of = np.unique(cells[distinct], return_inverse=True)
        twins *= (np.bincount(value_of, times)[value_of] - times) / n_others
        is_fine |= len(values) > max(len(distinct) / 2, 20) and len(dataset.cells) > 1
    return twins, is_fine


def _multiples(dataset: Dataset) -> Longs | None:
    """Finds a class whose rows were all written k times, and puts them into groups of k.

    Chance repeats can hide that, but they do not make every row's number of repeats a multiple.
    """
    first = _first_rows(_hashes_with_targets(dataset), dataset.labelled)
    times = np.bincount(first[dataset.labelled], minlength=dataset.n_rows)
    distinct = np.flatnonzero(times)
    labels, factors = dataset.labels[distinct], np.zeros(dataset.n_classes, np.int64)
    np.gcd.at(factors, labels, times[distinct])
    n_distinct = np.bincount(labels, minlength=dataset.n_classes)
    is_sparse = (
        np.bincount(labels, times[distinct], len(factors)) < _SATURATED * factors * n_distinct
    )
    factors[(n_distinct < _FEWEST_MULTIPLES) | ~is_sparse] = 1
    if factors.max() == 1:
        return None
    order = np.argsort(first, kind="stable")
    places = np.arange(len(order))
    turn = places - np.searchsorted(first[order], first[order])
    groups = np.empty_like(order)
    groups[order] = order[places - turn % factors[np.maximum(dataset.labels[order], 0)]]
    return groups


def _connected(first: Longs, second: Longs) -> Longs:
    """Joins two groupings, each of which names a group by its first row."""
    root = np.arange(len(first))
    while True:
        before = root.copy()
        for linked in (first, second):
            lower, higher = np.minimum(root, root[linked]), np.maximum(root, root[linked])
            np.minimum.at(root, higher, lower)
            while ((jumped := root[root]) != root).any():
                root = jumped
        if (root == before).all():
            return root
