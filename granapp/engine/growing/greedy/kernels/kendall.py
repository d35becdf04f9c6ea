"""Kendall's tau-b between the branches of the tabulated split and the target.

Rows that miss the split's column, or are off its scale, are left out. A row of weight k counts as
k rows.
"""

import math

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.growing.greedy.kernels.layout import (
    GRANULES,
    NUMBERS,
    RANK_SHIFT,
    ROW_MASK,
    OpenNode,
    Scratch,
    entries_of,
)
from granapp.engine.model.schema import MISSING
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.linking import linked
from granapp.engine.runtime.machine import pointer, shift

# Concordant, discordant, in different branches, and with different targets.
Pairs = tuple[float, float, float, float]


@linked
def count_pairs(scratch: Scratch, node: OpenNode, column: int) -> Pairs:
    if scratch.growth.is_numeric:
        return _pairs_of_rows(scratch, node, column)
    return _pairs_of_table(scratch, column)


@inner
def tau_b(pairs: Pairs) -> float:
    concordant, discordant, across_branches, across_targets = pairs
    scale = math.sqrt(across_branches * across_targets)
    return (concordant - discordant) / scale if scale else 0.0


@inline
def _off_the_scale(scratch: Scratch, n_ranked: int, branch: int, cell: int) -> int:
    """One cell of the tally of a branch's values that have no place in the order."""
    count = 0
    for value in range(scratch.n_values - 1, -1, -1):
        if scratch.branch_of[value] >= 0 and MISSING < scratch.value_code[value] < n_ranked:
            break
        if scratch.branch_of[value] == branch:
            count += scratch.value_counts[cell * scratch.value_stride + value]
    return count


@inner
def _pairs_of_table(scratch: Scratch, column: int) -> Pairs:
    n_ranked = scratch.growth.index.n_ranked[column]
    above, unit = scratch.keys, 1 / scratch.weight_scale
    for slot in range(scratch.n_slots):
        above[slot] = 0.0
    concordant = discordant = total = across_branches = 0.0
    for branch in range(scratch.n_branches):
        lower = in_branch = 0.0
        for slot in range(scratch.n_slots):
            cell = scratch.first_weight + slot
            missing = scratch.missing[cell] if branch == scratch.missing_branch else 0
            if n_ranked:
                missing = _off_the_scale(scratch, n_ranked, branch, cell)
            count = (scratch.table[branch * scratch.tally_size + cell] - missing) * unit
            concordant += count * lower
            lower += above[slot]
            discordant += count * (total - lower)
            above[slot] += count
            in_branch += count
        across_branches += in_branch * total
        total += in_branch
    across_classes = lower = 0.0
    for slot in range(scratch.n_slots):
        across_classes += above[slot] * lower
        lower += above[slot]
    return concordant, discordant, across_branches, across_classes


@inline
def _branch_of_row(scratch: Scratch, column: int, below_cut: float, row: int) -> int:
    """-1 if its cell is missing, or off the scale."""
    index = scratch.growth.index
    n_placed = index.n_ranked[column] or index.n_values[column]
    if index.form[column] == GRANULES:
        code = pointer(index.cells[column], np.int8)[row]
        return scratch.branch_of[code] if 0 <= code < n_placed else -1
    cell = pointer(index.cells[column], np.float64)[row]
    if cell != cell:
        return -1
    if index.form[column] == NUMBERS:
        return int(cell > below_cut)
    if cell >= n_placed:
        return -1
    low, high = 0, scratch.n_values - 1
    while low < high:
        middle = (low + high) >> 1
        is_below = MISSING < scratch.value_code[middle] < cell
        low, high = (middle + 1, high) if is_below else (low, middle)
    return scratch.branch_of[low]


@inline
def _weight_before(fenwick: Floats, branch: int) -> float:
    weight = 0.0
    while branch:
        weight += fenwick[branch]
        branch &= branch - 1
    return weight


@inner
def _pairs_of_rows(scratch: Scratch, node: OpenNode, column: int) -> Pairs:
    """Goes through the rows in the target's order. A Fenwick tree sums the branches so far."""
    growth, index, n_branches = scratch.growth, scratch.growth.index, scratch.n_branches
    entries = shift(node.entries, index.target_list * index.n_rows + node.start)
    fenwick, in_branch, below_cut = scratch.keys, shift(scratch.keys, n_branches + 1), 0.0
    if index.form[column] == NUMBERS:
        last = node.entries[entries_of(index, node, column) + scratch.cut - 1]
        below_cut = pointer(index.cells[column], np.float64)[last & ROW_MASK]
    for place in range(2 * n_branches + 1):
        fenwick[place] = 0.0
    concordant = discordant = across_branches = across_targets = total = 0.0
    branches = scratch.side
    start = 0
    while start < node.n_rows:
        end = start
        # Rows with equal targets are all compared before any of them is added.
        while end < node.n_rows and (entries[end] ^ entries[start]) >> RANK_SHIFT == 0:
            row = entries[end] & ROW_MASK
            branch = _branch_of_row(scratch, column, below_cut, row)
            branches[end - start] = branch
            end += 1
            if branch >= 0:
                weight = growth.row_weights[row] if growth.has_weights else 1.0
                before = _weight_before(fenwick, branch)
                concordant += weight * before
                discordant += weight * (total - before - in_branch[branch])
                across_targets += weight * total
        for place in range(start, end):
            branch = branches[place - start]
            if branch >= 0:
                weight = (
                    growth.row_weights[entries[place] & ROW_MASK] if growth.has_weights else 1.0
                )
                in_branch[branch] += weight
                total += weight
                holder = branch + 1
                while holder <= n_branches:
                    fenwick[holder] += weight
                    holder += holder & -holder
        start = end
    total = 0.0
    for branch in range(n_branches):
        across_branches += in_branch[branch] * total
        total += in_branch[branch]
    return concordant, discordant, across_branches, across_targets
