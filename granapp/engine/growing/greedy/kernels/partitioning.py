"""Sorting a node's lists of entries stably by branch, once its rows have their sides."""

from granapp.engine.arrays import Ints, Longs
from granapp.engine.growing.greedy.kernels.bundles import move_rows
from granapp.engine.growing.greedy.kernels.layout import (
    LOWEST_RUN,
    MISSING_RANK,
    NO_RUN,
    RANK_SHIFT,
    ROW_MASK,
    OpenNode,
    Scratch,
    node_at,
    side_of,
)
from granapp.engine.growing.greedy.kernels.sorting import first_of_rank
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.linking import linked
from granapp.engine.runtime.machine import copy, is_same, load_flag, shift


@inline
def _is_in_place(scratch: Scratch, node: OpenNode) -> bool:
    return is_same(node.entries, node_at(scratch.children, 0).entries)


@inner
def _in_two(side: Ints, source: Longs, count: int, left: Longs, right: Longs) -> int:
    """Gives how many went right. `left` may be `source`."""
    n_right = 0
    for place in range(count):
        # Each entry is written to both sides, and one side moves on: no branch to mispredict.
        entry = source[place]
        left[place - n_right] = right[n_right] = entry
        n_right += side_of(side, entry & ROW_MASK, True)
    return n_right


@inner
def _partition_sparse(
    scratch: Scratch,
    room: Scratch,
    node: OpenNode,
    source: Longs,
    destination: Longs,
    is_lowest: bool,
) -> None:
    """Deal out only the entries outside the run."""
    side, spare, ends, n_rows = scratch.side, room.spare_entries, room.order, node.n_rows
    if is_lowest:
        filler, first, last = source[0], first_of_rank(source, 0, n_rows, 1), n_rows
    else:
        filler, first, last = source[n_rows - 1], 0, first_of_rank(source, 0, n_rows, MISSING_RANK)
    # Each branch's entries go to its own place in `spare`, and end at `ends`.
    for branch in range(scratch.n_branches):
        ends[branch] = node_at(scratch.children, branch).start - node.start
    if scratch.n_branches == 2:
        right = shift(spare, ends[1] + 1)  # the left may be written one place too far
        n_right = _in_two(side, shift(source, first), last - first, spare, right)
        copy(right, shift(spare, ends[1]), n_right)
        ends[0], ends[1] = last - first - n_right, ends[1] + n_right
    else:
        _in_many(side, shift(source, first), last - first, spare, ends)
    if not _is_in_place(scratch, node):
        first, last = 0, n_rows
    for place in range(first, last):  # in place, the rest holds the run already
        destination[place] = filler
    for branch in range(scratch.n_branches):
        child = node_at(scratch.children, branch)
        start = child.start - node.start
        count = ends[branch] - start
        to = start + child.n_rows - count if is_lowest else start
        copy(shift(spare, start), shift(destination, to), count)


@inner
def _in_many(side: Ints, source: Longs, count: int, destination: Longs, cursors: Longs) -> None:
    for place in range(count):
        entry = source[place]
        branch = side_of(side, entry & ROW_MASK, False)
        destination[cursors[branch]] = entry
        cursors[branch] += 1


@linked
def partition(scratch: Scratch, room: Scratch, node: OpenNode, number: int) -> None:
    """Sort one list's entries stably by branch, into the children's lists, which may be the node's.

    It only reads `scratch`, and works in `room`, so that threads can take a list each.
    """
    side, spare, n_rows = scratch.side, room.spare_entries, node.n_rows
    if number == 0 and scratch.growth.index.has_row_list:
        move_rows(scratch, spare, node)
        return
    start = number * scratch.growth.index.n_rows + node.start
    source = shift(node.entries, start)
    destination = shift(node_at(scratch.children, 0).entries, start)
    # A column that is constant here stays so, and nothing but its rank is read again.
    is_constant = number > 0 and (source[0] ^ source[n_rows - 1]) >> RANK_SHIFT == 0
    if is_constant or number == scratch.divided_list:
        if not _is_in_place(scratch, node):
            copy(source, destination, n_rows)
        return
    sparse_run = scratch.growth.index.sparse_run[number]
    if sparse_run != NO_RUN:
        _partition_sparse(scratch, room, node, source, destination, sparse_run == LOWEST_RUN)
        return
    if scratch.n_branches == 2:
        n_right = _in_two(side, source, n_rows, destination, spare)
        copy(spare, shift(destination, n_rows - n_right), n_right)
        return
    cursors = room.order
    for branch in range(scratch.n_branches):
        cursors[branch] = node_at(scratch.children, branch).start - node.start
    _in_many(side, source, n_rows, spare, cursors)
    copy(spare, destination, n_rows)


@inner
def partition_all(scratch: Scratch, node: OpenNode) -> None:
    """A cancel leaves the lists half done, so check for one before reading them."""
    for number in range(scratch.growth.index.n_sorted):
        if not load_flag(scratch.growth.cancelled):
            partition(scratch, scratch, node, number)
