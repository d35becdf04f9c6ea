"""One column's best split at a node, and its table of counts."""

import math

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.bundles import tally_bundles
from granapp.engine.growing.greedy.kernels.counting import count_granules
from granapp.engine.growing.greedy.kernels.criteria import branch_cost, class_cost
from granapp.engine.growing.greedy.kernels.grouping import best_grouping
from granapp.engine.growing.greedy.kernels.layout import (
    GRANULES,
    LOWEST_RUN,
    MEAN,
    MISSING_RANK,
    MISSING_RUN,
    NUMBERS,
    RANK_SHIFT,
    ROW_MASK,
    SQUARES,
    OpenNode,
    Scratch,
    class_in,
    entries_of,
    weight_of,
)
from granapp.engine.growing.greedy.kernels.summing import add_sums, fixed_point_scale
from granapp.engine.growing.greedy.kernels.thresholds import (
    add_entries,
    best_threshold,
    count_all_but,
)
from granapp.engine.model.rule import TIE
from granapp.engine.model.schema import MISSING
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.linking import linked
from granapp.engine.runtime.machine import pointer, shift


@linked
def enter_node(scratch: Scratch, node: OpenNode) -> None:
    """Make `scratch` describe this node. Every other function here relies on it."""
    growth, n_slots = scratch.growth, node.n_present
    scratch.n_slots, scratch.first_weight = n_slots, n_slots * growth.has_weights
    scratch.tally_size = n_slots + scratch.first_weight + growth.is_numeric
    for slot in range(n_slots):
        scratch.class_of[slot] = label = node.counts[2 * slot]
        scratch.slot_of[label], scratch.total[slot] = slot, node.counts[2 * slot + 1]
    scratch.first_size, scratch.row_size, scratch.min_size = 0, 1, growth.min_leaf
    scratch.weight_scale = scratch.variance = 1.0
    count_granules(scratch, node)
    if growth.is_summed:
        _enter_sums(scratch, node)
    weight = 0.0
    for slot in range(n_slots):
        scratch.weights[slot] = growth.class_weights[scratch.class_of[slot]] / scratch.weight_scale
        weight += scratch.total[scratch.first_weight + slot] * scratch.weights[slot]
    scratch.node_weight = weight
    scratch.node_cost = branch_cost(scratch, scratch.total, 1)[0]
    scratch.tie = TIE * scratch.variance
    scratch.tolerance = scratch.tie * weight
    scratch.any_varies = 0


@inner
def _enter_sums(scratch: Scratch, node: OpenNode) -> None:
    """Choose the node's fixed point, and complete its tally and those of its granules."""
    growth, weight = scratch.growth, weight_of(node)
    if growth.has_weights:
        scratch.weight_scale = fixed_point_scale(weight)
    if growth.weights_are_counts:
        scratch.first_size, scratch.row_size = scratch.first_weight, int(scratch.weight_scale)
        scratch.min_size = int(min(growth.min_leaf * scratch.weight_scale, 2.0**62))
    if growth.is_numeric:
        scratch.mean, scratch.variance = node.sums[MEAN], node.sums[SQUARES] / weight
        # By the Cauchy–Schwarz inequality, the deviations' sizes add up to no more than this.
        scratch.sum_scale = fixed_point_scale(weight * math.sqrt(scratch.variance))
        scratch.sum_unit = 1 / scratch.sum_scale
    if not growth.index.has_row_list:
        for cell in range(scratch.n_slots, scratch.tally_size):
            scratch.total[cell] = 0
        add_sums(scratch, shift(node.entries, node.start), node.n_rows, scratch.total, 1)
        return
    start = 0
    if growth.is_numeric:
        tally_bundles(scratch, node, 0, 0, scratch.first_weight + 1, False)
    for slot in range(scratch.n_slots * growth.has_weights):
        tally_bundles(scratch, node, start, slot, scratch.first_weight + slot, True)
        start += scratch.total[slot]


@inline
def _count_values(scratch: Scratch, column: int) -> None:
    """Of a GRANULES column. Its last value has the rows that the others leave."""
    index = scratch.growth.index
    n_values, width, counts = index.n_granules[column], index.width, scratch.run_counts
    stored = shift(scratch.granule_counts, index.place[column])
    scratch.value_counts, scratch.value_stride, scratch.n_values = stored, width, n_values
    if index.has_row_list:
        return
    for slot in range(scratch.n_slots):
        rest = scratch.total[slot]
        for value in range(n_values):
            count = stored[slot * width + value] if value + 1 < n_values else rest
            counts[slot * n_values + value], rest = count, rest - count
    scratch.value_counts, scratch.value_stride = counts, n_values


@inline
def two_class_entropy(scratch: Scratch, column: int) -> float:
    """`best_split` for a multiway split of GRANULES, where the node's counts are all tabled."""
    index, table, min_size = scratch.growth.index, scratch.growth.measure.n_log_n, scratch.min_size
    firsts = shift(scratch.granule_counts, index.place[column])
    seconds, first_left, second_left = (
        shift(firsts, index.width),
        scratch.total[0],
        scratch.total[1],
    )
    n_rows, cost, largest, is_too_small = first_left + second_left, 0.0, 0, False
    for value in range(index.n_granules[column] - 1):
        first, second = firsts[value], seconds[value]
        first_left, second_left, size = first_left - first, second_left - second, first + second
        cost += table[size] - (table[first] + table[second])
        largest, is_too_small = max(largest, size), is_too_small | (size > 0) & (size < min_size)
    size = first_left + second_left
    cost += table[size] - (table[first_left] + table[second_left])
    varies = max(largest, size) < n_rows
    scratch.any_varies |= varies
    return cost if varies & ~(is_too_small | (size > 0) & (size < min_size)) else math.inf


@inner
def _count_runs(scratch: Scratch, entries: Longs, n_rows: int, column: int) -> None:
    """Count the values of a MANY_VALUES column that are present: each is one run of entries."""
    stride = min(n_rows, scratch.growth.index.n_values[column] + 1)
    counts, slot_of, starts = scratch.run_counts, scratch.slot_of, scratch.value_start
    for place in range(scratch.tally_size * stride):
        counts[place] = 0
    value, previous = 0, entries[0]
    starts[0] = 0
    for place in range(n_rows):
        entry = entries[place]
        value += (entry ^ previous) >> RANK_SHIFT != 0
        previous = entry
        counts[slot_of[class_in(entry)] * stride + value] += 1
        starts[value + 1] = place + 1
    for run in range(value + 1 if scratch.growth.is_summed else 0):
        length = starts[run + 1] - starts[run]
        add_sums(scratch, shift(entries, starts[run]), length, shift(counts, run), stride)
    scratch.value_counts, scratch.value_stride, scratch.n_values = counts, stride, value + 1


@inner
def _n_ranked(scratch: Scratch, node: OpenNode, column: int) -> int:
    """How many of the counted values have a place in the column's order."""
    index = scratch.growth.index
    n_ranked = index.n_ranked[column]
    if n_ranked == 0 or index.form[column] == GRANULES:
        return n_ranked
    entries = shift(node.entries, entries_of(index, node, column))
    codes, count = pointer(index.cells[column], np.float64), 0
    for value in range(scratch.n_values):
        count += codes[entries[scratch.value_start[value]] & ROW_MASK] < n_ranked
    return count


@inline
def _multiway_cost(scratch: Scratch, counts: Longs, stride: int, n_values: int) -> float:
    measure, weights, n_slots = scratch.growth.measure, scratch.weights, scratch.n_slots
    is_summed, min_size = scratch.growth.is_summed, scratch.min_size
    total, n_branches, n_too_small = 0.0, 0, 0
    for value in range(n_values):
        if is_summed:
            cost, size = branch_cost(scratch, shift(counts, value), stride)
        else:
            cost, size = class_cost(measure, shift(counts, value), stride, weights, n_slots)
        total += cost
        n_branches += size > 0
        n_too_small += (size > 0) & (size < min_size)
    scratch.any_varies |= n_branches > 1
    return total if (n_branches > 1) & (n_too_small == 0) else math.inf


@inline
def best_split(scratch: Scratch, node: OpenNode, column: int, limit: float) -> float:
    """The cost of the column's best split; infinite if it has none. Above `limit`, it is only
    known to be above it."""
    index = scratch.growth.index
    if index.form[column] == GRANULES:
        _count_values(scratch, column)
    else:
        entries = shift(node.entries, entries_of(index, node, column))
        if (entries[0] ^ entries[node.n_rows - 1]) >> RANK_SHIFT == 0:
            return math.inf
        scratch.any_varies = 1
        if index.form[column] == NUMBERS:
            scratch.sparse_run = index.sparse_run[index.place[column]]
            return best_threshold(scratch, entries, node.n_rows, limit)
        _count_runs(scratch, entries, node.n_rows, column)
    if scratch.growth.is_binary:
        return best_grouping(scratch, _n_ranked(scratch, node, column))
    return _multiway_cost(scratch, scratch.value_counts, scratch.value_stride, scratch.n_values)


@inner
def _tabulate_threshold(scratch: Scratch, entries: Longs, n_rows: int) -> None:
    size, below, missing = scratch.tally_size, scratch.table, scratch.missing
    for cell in range(size):
        below[cell] = 0
    cut, n_known = scratch.cut, scratch.n_known
    if scratch.sparse_run == LOWEST_RUN:
        count_all_but(scratch, shift(entries, cut), n_rows - cut, below)
    else:
        add_entries(scratch, entries, cut, below)
    if scratch.sparse_run == MISSING_RUN:
        count_all_but(scratch, entries, n_known, missing)
    else:
        add_entries(scratch, shift(entries, n_known), n_rows - n_known, missing)
    for cell in range(size):
        below[cell] += missing[cell] if scratch.missing_branch == 0 else 0
        scratch.table[size + cell] = scratch.total[cell] - below[cell]
    scratch.n_branches = 2


@linked
def tabulate(scratch: Scratch, node: OpenNode, column: int) -> None:
    """Write out the split that `best_split` has just found for this column."""
    index = scratch.growth.index
    size, table = scratch.tally_size, scratch.table
    entries = shift(node.entries, entries_of(index, node, column))
    for cell in range(size):
        scratch.missing[cell] = 0
    if index.form[column] == NUMBERS:
        _tabulate_threshold(scratch, entries, node.n_rows)
        return
    counts, stride = scratch.value_counts, scratch.value_stride
    n_branches, scratch.missing_branch = 0, -1
    for value in range(scratch.n_values):
        n_rows = 0
        for slot in range(scratch.n_slots):
            n_rows += counts[slot * stride + value]
        if not scratch.growth.is_binary:
            scratch.branch_of[value] = n_branches if n_rows else -1
        branch = scratch.branch_of[value]
        if branch < 0:
            continue
        if branch == n_branches:
            n_branches += 1
            for cell in range(size):
                table[branch * size + cell] = 0
        if index.form[column] == GRANULES:
            code = value if value < index.n_values[column] else MISSING
        else:
            entry = entries[scratch.value_start[value]]
            number = pointer(index.cells[column], np.float64)[entry & ROW_MASK]
            code = int(number) if entry >> RANK_SHIFT != MISSING_RANK else MISSING
        scratch.value_code[value] = code
        for cell in range(size):
            table[branch * size + cell] += counts[cell * stride + value]
            if code == MISSING:
                scratch.missing[cell] = counts[cell * stride + value]
                scratch.missing_branch = branch
    scratch.n_branches = n_branches
