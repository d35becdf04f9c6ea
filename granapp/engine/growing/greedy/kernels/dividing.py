"""Dividing a node's rows among the branches of the split that was just tabulated."""

import math

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.bundles import place_rows
from granapp.engine.growing.greedy.kernels.layout import (
    CLASS_BITS,
    GRANULES,
    LOWEST_RUN,
    MISSING_RUN,
    NO_RUN,
    NUMBERS,
    ROW_MASK,
    SQUARES,
    WEIGHT,
    OpenNode,
    Scratch,
    entries_of,
    node_at,
    row_numbers,
    set_side,
    side_of,
    summary_size,
)
from granapp.engine.runtime.jit import inner
from granapp.engine.runtime.linking import linked
from granapp.engine.runtime.machine import pointer, shift, trailing_zeros

_ROWS_A_FILL = 128  # setting this many rows' sides at once costs as much as setting one


@inner
def describe_children(scratch: Scratch, node: OpenNode) -> None:
    """Fill `scratch.children` with all that the table tells: not their rows, nor moments."""
    counts, offset = scratch.child_counts, 0
    for branch in range(scratch.n_branches):
        child = node_at(scratch.children, branch)
        n_rows = n_present = 0
        for slot in range(scratch.n_slots):
            count = scratch.table[branch * scratch.tally_size + slot]
            counts[2 * n_present], counts[2 * n_present + 1] = scratch.class_of[slot], count
            n_present += count > 0
            n_rows += count
        child.counts, child.n_present = counts, n_present
        child.sums = pointer(shift(counts, 2 * n_present), np.float64)
        if scratch.growth.is_numeric:
            child.sums[WEIGHT] = child.sums[SQUARES] = math.inf  # so far, they stop no growth
        elif scratch.growth.has_weights:
            weights = shift(scratch.table, branch * scratch.tally_size + scratch.first_weight)
            for place in range(n_present):
                slot = scratch.slot_of[counts[2 * place]]
                child.sums[place] = weights[slot] / scratch.weight_scale
        counts = shift(counts, summary_size(scratch.growth, child))
        child.n_rows, child.start, child.depth = n_rows, node.start + offset, node.depth + 1
        child.block, child.free_block = node.block, node.free_block
        # A piece has at least one row; one more place lets a loop write before it decides.
        child.pieces, child.n_pieces = shift(scratch.child_pieces, 2 * (offset + branch)), 0
        offset += n_rows


@inner
def _pieces_by_granules(scratch: Scratch, node: OpenNode, column: int) -> None:
    index, pieces, n_pieces = scratch.growth.index, node.pieces, node.n_pieces
    granules, stride = shift(node.block, index.place[column]), index.stride
    values, last = scratch.order, scratch.n_values - 1
    for branch in range(scratch.n_branches):
        # The branch of the granule that is not stored has the rows of no other branch.
        n_values, has_last = 0, scratch.branch_of[last] == branch
        for value in range(last):
            values[n_values] = value
            is_own = scratch.branch_of[value] == branch
            n_values += scratch.branch_of[value] >= 0 and is_own != has_last
        child = node_at(scratch.children, branch)
        kept, n_kept, first = child.pieces, 0, values[0]
        for piece in range(n_pieces):
            where = pieces[2 * piece + 1]
            word = shift(granules, (where >> CLASS_BITS) * stride)
            mask = word[first]
            for place in range(1, n_values):
                mask |= word[values[place]]
            mask = (~mask if has_last else mask) & pieces[2 * piece]
            kept[2 * n_kept], kept[2 * n_kept + 1] = mask, where
            n_kept += mask != 0
        child.n_pieces = n_kept


@inner
def _sides_by_pieces(scratch: Scratch, node: OpenNode) -> None:
    index, side, is_two_way = scratch.growth.index, scratch.side, scratch.n_branches == 2
    for branch in range(scratch.n_branches):
        child = node_at(scratch.children, branch)
        for piece in range(child.n_pieces):
            mask, word = child.pieces[2 * piece], child.pieces[2 * piece + 1] >> CLASS_BITS
            rows = row_numbers(index, node, word)
            while mask:
                set_side(side, rows[trailing_zeros(mask)], branch, is_two_way)
                mask &= mask - 1


@inner
def _sides_by_entries(scratch: Scratch, node: OpenNode, column: int) -> None:
    index, side, is_two_way = scratch.growth.index, scratch.side, scratch.n_branches == 2
    entries = shift(node.entries, entries_of(index, node, column))
    starts, branch_of, n_runs = scratch.value_start, scratch.branch_of, scratch.n_values
    usual = -1
    if index.form[column] == NUMBERS:
        # Three runs: below the threshold, above it, and missing.
        starts[0], starts[1], starts[2], starts[3] = 0, scratch.cut, scratch.n_known, node.n_rows
        branch_of[0], branch_of[1], branch_of[2], n_runs = 0, 1, scratch.missing_branch, 3
        # Every row goes to one side, unless it is listed on the other. A sparse run is not listed.
        is_large = node.n_rows * _ROWS_A_FILL > index.n_rows
        if scratch.sparse_run == MISSING_RUN:
            usual = max(scratch.missing_branch, 0)
        elif scratch.sparse_run == LOWEST_RUN or is_large:
            usual = int(scratch.sparse_run == NO_RUN and 2 * scratch.cut < node.n_rows)
        if is_large:
            for word in range((index.n_rows + 31) >> 5):
                side[word] = -usual
        elif usual >= 0:
            for place in range(node.start, node.start + node.n_rows):
                set_side(side, node.entries[place] & ROW_MASK, usual, True)
    for run in range(n_runs):
        branch = branch_of[run]
        for place in range(starts[run], starts[run + 1] if branch != usual else 0):
            set_side(side, entries[place] & ROW_MASK, branch, is_two_way)


@inner
def _pieces_by_sides(scratch: Scratch, node: OpenNode) -> None:
    index, side, is_two_way = scratch.growth.index, scratch.side, scratch.n_branches == 2
    masks = scratch.order
    for branch in range(scratch.n_branches):
        masks[branch] = 0
    for piece in range(node.n_pieces):
        mask, where = node.pieces[2 * piece], node.pieces[2 * piece + 1]
        rows = row_numbers(index, node, where >> CLASS_BITS)
        rest = mask
        while rest:
            masks[side_of(side, rows[trailing_zeros(rest)], is_two_way)] |= rest & -rest
            rest &= rest - 1
        while mask:
            branch = side_of(side, rows[trailing_zeros(mask)], is_two_way)
            child = node_at(scratch.children, branch)
            child.pieces[2 * child.n_pieces] = masks[branch]
            child.pieces[2 * child.n_pieces + 1] = where
            child.n_pieces += 1
            mask ^= masks[branch]
            masks[branch] = 0


@linked
def divide_pieces(scratch: Scratch, node: OpenNode, column: int, destination: Longs) -> None:
    """Give the described children their pieces, and say where `partition` is to put their lists."""
    index = scratch.growth.index
    is_cut_in_two = index.form[column] == NUMBERS and scratch.missing_branch != 0
    scratch.divided_list = index.place[column] if is_cut_in_two else -1
    if index.form[column] == GRANULES and index.has_row_list:
        place_rows(scratch, node, column, False)
    elif index.form[column] == GRANULES:
        _pieces_by_granules(scratch, node, column)
        if index.n_sorted:
            _sides_by_pieces(scratch, node)
    else:
        _sides_by_entries(scratch, node, column)
        if index.stride:
            _pieces_by_sides(scratch, node)
        elif index.has_row_list:
            place_rows(scratch, node, column, True)
    for branch in range(scratch.n_branches):
        node_at(scratch.children, branch).entries = destination
