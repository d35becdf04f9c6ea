"""The memory that the growing kernels work in. They check no bounds: every size is decided here.

Most buffers are sized for the worst case and never filled, so they cost address space, not memory.
"""

import math
from functools import partial

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.errors import InputError
from granapp.engine.growing.greedy.granules import n_words, pack
from granapp.engine.growing.greedy.index import index_of, new_lists
from granapp.engine.growing.greedy.kernels import rooting
from granapp.engine.growing.greedy.kernels.layout import (
    BUNDLE_CODES,
    BUNDLES_A_WORD,
    N_MOMENTS,
    Growth,
    Index,
    OpenNode,
    Scratch,
)
from granapp.engine.growing.greedy.measures import measure_for
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.rule import Ranking, Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import Target
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.lanes import LANES
from granapp.engine.runtime.linking import link_parts
from granapp.engine.runtime.struct import new_room
from granapp.engine.runtime.threads import for_each_range

_NO_DEPTH_LIMIT = 1 << 40


def new_growth(
    dataset: Dataset, settings: Settings, rule: Rule, sample: Sample, target: Target, job: Job
) -> Growth:
    has_weights, class_weights = sample.weights is not None, target.class_weights
    is_summed = has_weights or target.is_numeric
    ranks_target = target.is_numeric and rule.ranking in (Ranking.KENDALL, Ranking.KENDALL_PLUS)
    index = index_of(dataset, job, is_summed, ranks_target)
    looks_ahead = rule.ranking == Ranking.LOOKAHEAD
    weights = np.ones(index.n_classes) if class_weights is None else np.array(class_weights, float)
    assert len(weights) == index.n_classes
    n_carried = index.has_row_list * (index.n_bundle_words + target.is_numeric + has_weights)
    n_lists = index.n_sorted + n_carried
    growth = Growth(
        index=index,
        measure=measure_for(rule.impurity, is_summed or class_weights is not None),
        is_numeric=target.is_numeric,
        has_weights=has_weights,
        weights_are_counts=sample.are_counts,
        is_summed=is_summed,
        class_weights=weights,
        ranking=rule.ranking,
        penalty=rule.penalty,
        eta=settings.eta,
        base=settings.base,
        is_binary=settings.split != "multiway",
        max_depth=_NO_DEPTH_LIMIT if settings.max_depth is None else settings.max_depth,
        min_leaf=max(settings.min_leaf, 1),
        min_gain=settings.min_gain,
        n_carried=n_carried,
        entries=new_lists(n_lists, index.n_rows),
        trial_entries=new_lists(n_lists * looks_ahead, index.n_rows),
        cancelled=np.frombuffer(job.flag, np.int64),
    )
    if target.is_numeric:
        growth.targets = np.ascontiguousarray(dataset.targets, np.float64)
    if has_weights:
        growth.row_weights = np.ascontiguousarray(sample.weights, np.float64)
    link_parts()  # every kernel that calls a part is given a Growth
    return growth


def new_root(growth: Growth, rows: Mask, job: Job) -> OpenNode:
    """The node of `rows`, which must all have a target."""
    index = growth.index
    assert len(rows) == index.n_rows
    words = pack(rows).view(np.int64)
    most_pieces = min(index.n_rows, len(words) * index.n_classes) if index.stride else 0
    root = OpenNode(
        counts=np.zeros(2 * index.n_classes, np.int32),
        pieces=new_room(2 * most_pieces),
        block=index.block,
        entries=index.entries,
    )
    rooting.find_pieces(index, words, root, *np.zeros((2, index.n_classes), np.int64))
    if not root.n_rows:
        raise InputError(tr("There is no row with a target to learn from."))
    if (root.n_rows < index.n_rows and index.n_sorted) or growth.n_carried:
        root.entries = growth.entries
        for_each_range(
            lambda first, end: rooting.keep_entries(index, words, growth.entries, first, end),
            index.n_sorted,
            index.n_rows,
            job,
        )
    if growth.n_carried:
        for_each_range(
            partial(rooting.fill_carried, growth, root), root.n_rows, growth.n_carried, job
        )
    root.sums = np.empty(N_MOMENTS * growth.is_numeric)
    if growth.is_numeric:
        rooting.find_root_moments(growth, root)
    elif growth.has_weights:
        root.sums = np.zeros(index.n_classes)
        rooting.add_class_weights(growth, words, root.sums)
        root.sums = root.sums[root.sums > 0]
    return root


def most_branches(index: Index, n_rows: int) -> int:
    """Also the most values of one column: a granule counts even if it is empty."""
    n_values = int(index.n_values.max(initial=0)) + 1
    return max(min(n_values, n_rows), int(index.n_granules.max(initial=0)), 3)


def new_scratch(growth: Growth, n_rows: int, divides: bool = True) -> Scratch:
    """Room for any node of up to `n_rows` rows. One that only measures need not `divide`."""
    index = growth.index
    n_classes, n_columns = index.n_classes, index.n_columns
    n_values = most_branches(index, n_rows)
    n_edges = 2 * math.isqrt(n_rows) + 8
    n_keys = max(2 * n_values, n_columns, n_classes) + 1
    tally_size = n_classes * (1 + growth.has_weights) + growth.is_numeric
    has_sorted = index.n_sorted > 0
    scratch = Scratch(growth=growth)
    scratch.allocate(
        granule_counts=tally_size * index.width,
        class_of=n_classes,
        slot_of=n_classes,
        total=tally_size,
        weights=n_classes,
        cost=n_columns,
        chance_gain=n_columns,
        correction=n_columns,
        score=n_columns,
        value_code=n_values,
        value_start=n_values + 1,
        branch_of=n_values,
        table=n_values * tally_size,
        missing=tally_size,
        run_counts=n_values * tally_size,
        second_bits=n_words(n_rows) + 1,
        seconds_before=n_words(n_rows) + 2,
        edge_at=n_edges,
        edge_counts=n_edges * tally_size * has_sorted,
        edge_costs=2 * n_edges,
        edge_spreads=n_edges,
        left=tally_size,
        keys=n_keys,
        order=n_keys,
        spare=8 * LANES,
        spare_entries=(n_rows + 2) * has_sorted * divides,
        bundle_sums=2 * (index.n_bundle_words * BUNDLES_A_WORD * BUNDLE_CODES + index.width),
        child_counts=(2 * min(n_values * n_classes, n_rows) + N_MOMENTS * n_values + 1) * divides,
    )
    if divides:
        scratch.children = np.empty(n_values * OpenNode.size, np.int64)
        scratch.child_pieces = new_room(2 * (n_rows + n_values + 1) * (index.stride > 0))
        scratch.new_place = np.empty(n_rows * index.has_row_list, np.int32)
        scratch.side = np.empty(index.n_rows * has_sorted, np.int32)
    return scratch


def new_scratches(growth: Growth, n_rows: int) -> tuple[Scratch, Scratch]:
    """One for a node, and one for the children that lookahead tries."""
    scratch = new_scratch(growth, n_rows)
    looks_ahead = growth.ranking == Ranking.LOOKAHEAD
    return scratch, new_scratch(growth, n_rows, divides=False) if looks_ahead else scratch


def new_block_room(index: Index, n_rows: int) -> np.ndarray:
    """Room for the blocks along any path below a node: they shrink geometrically."""
    spare_words = 3 * n_rows.bit_length() + 3
    return new_room((2 * n_words(n_rows) + spare_words) * index.stride)
