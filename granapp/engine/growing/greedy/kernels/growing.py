"""The one growing loop: depth first, on an explicit stack."""

import math

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.choosing import (
    choose_column,
    find_split,
    measure_column,
    measure_columns,
)
from granapp.engine.growing.greedy.kernels.counting import is_sparse, pack_densely
from granapp.engine.growing.greedy.kernels.dividing import (
    describe_children,
    divide_pieces,
)
from granapp.engine.growing.greedy.kernels.layout import (
    CHILDREN,
    CODES,
    COLUMN,
    COUNTS,
    N_CHILDREN,
    N_CODES,
    N_PRESENT,
    NUMBERS,
    RECORD_SIZE,
    ROW_ABOVE,
    ROW_BELOW,
    ROW_MASK,
    STOP,
    Growth,
    OpenNode,
    Scratch,
    entries_of,
    is_pure,
    node_at,
    summary_size,
    weight_of,
)
from granapp.engine.growing.greedy.kernels.partitioning import partition, partition_all
from granapp.engine.growing.greedy.kernels.splitting import enter_node
from granapp.engine.growing.greedy.kernels.summing import find_moments
from granapp.engine.model.schema import MISSING
from granapp.engine.model.tree import LEAF, Stop
from granapp.engine.runtime.jit import inner, kernel
from granapp.engine.runtime.machine import copy, fetch_add, load_flag, pointer, shift
from granapp.engine.runtime.struct import Struct

# Why `grow_stack` returned.
PAUSED = 0  # to report progress, to share work, or because there is none left
OUT_OF_RECORDS = 1
# The top node is so large that all free threads should `run_column_task` on it, a column each.
MEASURE = 2
PARTITION = 3

RECORD_CHUNK = 1 << 12  # taken from the shared pool at a time, so that threads rarely meet there
_NODE_SIZE = OpenNode.size
_GROWS, _PURE, _NO_COLUMN = Stop.NONE.value, Stop.PURE.value, Stop.NO_COLUMN.value
_MAX_DEPTH, _MIN_LEAF, _MIN_GAIN = Stop.MAX_DEPTH.value, Stop.MIN_LEAF.value, Stop.MIN_GAIN.value


class Stack(Struct):
    """The nodes that one thread has yet to split, and its tallies."""

    scratch: Scratch
    deeper: Scratch
    nodes: Longs
    height: int
    n_rows: int  # in all its nodes
    rows_to_share: int  # the fewest that are worth handing to another thread
    rows_to_pause: int  # how many rows to split before returning
    rows_for_column_tasks: int  # the fewest in a node that is worth them
    column_task: int  # the last one that was asked for on the top node, or 0
    next_column: Longs  # one atomic counter, for the column task
    any_varies: int  # in any thread's columns
    next_record: int
    last_record: int
    n_nodes: int
    n_codes: int
    n_present: int  # the classes of all its nodes


@inner
def stop_before_measuring(growth: Growth, node: OpenNode) -> int:
    if is_pure(growth, node):
        return _PURE
    if node.depth >= growth.max_depth:
        return _MAX_DEPTH
    size = weight_of(node) if growth.weights_are_counts else node.n_rows
    return _MIN_LEAF if size < 2 * growth.min_leaf else _GROWS


@inner
def stop_without_choice(scratch: Scratch) -> int:
    for column in range(scratch.growth.index.n_columns):
        if scratch.cost[column] < math.inf:
            return _MIN_GAIN
    return _MIN_LEAF if scratch.any_varies else _NO_COLUMN


@inner
def rows_around_cut(scratch: Scratch, node: OpenNode, column: int) -> tuple[int, int]:
    entries = shift(node.entries, entries_of(scratch.growth.index, node, column))
    above = entries[scratch.cut] & ROW_MASK if scratch.cut < scratch.n_known else -1
    return entries[scratch.cut - 1] & ROW_MASK, above


@inner
def _reserve(stack: Stack, size: int) -> int:
    """Where `size` free places of the pool begin, or -1 if it is full."""
    growth = stack.scratch.growth
    if stack.next_record + size > stack.last_record:
        chunk = max(size, RECORD_CHUNK)
        stack.next_record = fetch_add(growth.records_used, chunk)
        stack.last_record = stack.next_record + chunk
        if stack.last_record > growth.records_size:
            return -1
    stack.next_record += size
    return stack.next_record - size


@inner
def _record_split(stack: Stack, node: OpenNode, column: int) -> int:
    """Record the node's split and its children. Gives how many will grow, or -1 if out of room."""
    scratch = stack.scratch
    growth, n_branches = scratch.growth, scratch.n_branches
    is_numeric, size = growth.index.form[column] == NUMBERS, n_branches * RECORD_SIZE
    for branch in range(n_branches):
        size += summary_size(growth, node_at(scratch.children, branch))
    most_codes = 1 if is_numeric else scratch.n_values if growth.is_binary else n_branches
    first = _reserve(stack, (size + most_codes + 1) & -2)  # even, so that sums are aligned
    if first < 0:
        return -1
    record = shift(growth.records, node.record)
    record[COLUMN], record[N_CHILDREN], record[CHILDREN] = column, n_branches, first
    if is_numeric:
        record[ROW_BELOW], record[ROW_ABOVE] = rows_around_cut(scratch, node, column)
    next_summary, next_code, n_growing, value = first + n_branches * RECORD_SIZE, first + size, 0, 0
    for branch in range(n_branches):
        child = node_at(scratch.children, branch)
        child.record = first + branch * RECORD_SIZE
        record = shift(growth.records, child.record)
        record[COUNTS], record[N_PRESENT] = next_summary, child.n_present
        summary = shift(growth.records, next_summary)
        for place in range(summary_size(growth, child)):
            summary[place] = child.counts[place]
        child.counts, child.sums = summary, pointer(shift(summary, 2 * child.n_present), np.float64)
        next_summary += summary_size(growth, child)
        stack.n_present += child.n_present
        stop = stop_before_measuring(growth, child)
        n_growing += stop == _GROWS
        record[COLUMN], record[STOP], record[N_CHILDREN], record[CODES] = LEAF, stop, 0, next_code
        if is_numeric:
            if scratch.missing_branch == branch:
                growth.records[next_code] = MISSING
                next_code += 1
        elif growth.is_binary:
            for member in range(scratch.n_values):
                if scratch.branch_of[member] == branch:
                    growth.records[next_code] = scratch.value_code[member]
                    next_code += 1
        else:
            while scratch.branch_of[value] != branch:
                value += 1
            growth.records[next_code] = scratch.value_code[value]
            next_code += 1
        record[N_CODES] = next_code - record[CODES]
    stack.n_nodes += n_branches
    stack.n_codes += next_code - (first + size)
    return n_growing


@inner
def _push_children(stack: Stack, free_pieces: Longs) -> None:
    """The children take their parent's place, on the stack and among the pieces."""
    scratch, growth = stack.scratch, stack.scratch.growth
    for branch in range(scratch.n_branches):
        child = node_at(scratch.children, branch)
        if growth.is_numeric:
            find_moments(growth, child)
            growth.records[child.record + STOP] = stop_before_measuring(growth, child)
        if growth.records[child.record + STOP] == _GROWS:
            copy(child.pieces, free_pieces, 2 * child.n_pieces)
            child.pieces = child.free_pieces = free_pieces
            free_pieces = shift(free_pieces, 2 * child.n_pieces)
            top = shift(stack.nodes, stack.height * _NODE_SIZE)
            copy(shift(scratch.children, branch * _NODE_SIZE), top, _NODE_SIZE)
            stack.height += 1
            stack.n_rows += child.n_rows


@inner
def _ask_for(stack: Stack, column_task: int) -> int:
    stack.column_task, stack.next_column[0], stack.any_varies = column_task, 0, 0
    return column_task


@inner
def _pop(stack: Stack, node: OpenNode) -> None:
    stack.height -= 1
    stack.n_rows -= node.n_rows
    stack.column_task = 0


@kernel
def grow_stack(stack: Stack) -> int:
    """After a column task, it goes on with the top node where it left off."""
    scratch, growth = stack.scratch, stack.scratch.growth
    rows_split = 0
    while stack.height and rows_split < stack.rows_to_pause:
        node = node_at(stack.nodes, stack.height - 1)
        record = shift(growth.records, node.record)
        n_columns = growth.index.n_columns
        if stack.column_task == 0:
            has_spare_work = stack.n_rows - node.n_rows >= stack.rows_to_share
            if rows_split and has_spare_work and load_flag(growth.idle_threads):
                break
            record[STOP] = stop_before_measuring(growth, node)  # only the root's is not known yet
            if record[STOP] != _GROWS:
                _pop(stack, node)
                continue
            # Packing costs several counts, which the last levels would not earn back.
            if node.depth + 2 < growth.max_depth and is_sparse(node):
                pack_densely(scratch, node)
            if node.n_rows >= stack.rows_for_column_tasks:
                return _ask_for(stack, MEASURE)
            n_columns = measure_columns(scratch, node)
        rows_split += node.n_rows
        if stack.column_task != PARTITION:
            scratch.any_varies |= stack.any_varies & (stack.column_task == MEASURE)
            column = choose_column(scratch, stack.deeper, node, n_columns)
            if load_flag(growth.cancelled):
                break
            if column < 0:
                record[STOP] = stop_without_choice(scratch)
                _pop(stack, node)
                continue
            find_split(scratch, node, column)
            describe_children(scratch, node)
            n_growing = _record_split(stack, node, column)
            if n_growing < 0:
                return OUT_OF_RECORDS
            if n_growing or growth.is_numeric:
                divide_pieces(scratch, node, column, growth.entries)
            if n_growing:
                if stack.column_task == MEASURE:
                    return _ask_for(stack, PARTITION)
                partition_all(scratch, node)
            elif growth.is_numeric:
                partition(scratch, scratch, node, 0)  # leaves need their rows only to be summed
        if load_flag(growth.cancelled):
            break
        _pop(stack, node)
        _push_children(stack, node.free_pieces)
    return PAUSED


@kernel
def run_column_task(stack: Stack, scratch: Scratch) -> None:
    """Take columns of the stack's task until none is left. The stack's own thread must join."""
    growth, node = scratch.growth, node_at(stack.nodes, stack.height - 1)
    is_measuring, limit = stack.column_task == MEASURE, math.inf
    if is_measuring:
        enter_node(scratch, node)
    while not load_flag(growth.cancelled):
        column = fetch_add(stack.next_column, 1)
        if column >= (growth.index.n_columns if is_measuring else growth.index.n_sorted):
            break
        if is_measuring:
            limit = measure_column(scratch, stack.scratch, node, column, limit)
        else:
            partition(stack.scratch, scratch, node, column)
    if is_measuring and scratch.any_varies:
        stack.any_varies = 1
