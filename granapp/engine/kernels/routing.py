"""Sending rows down a tree."""

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs
from granapp.engine.kernels.jit import kernel
from granapp.engine.kernels.machine import pointer
from granapp.engine.kernels.struct import Struct
from granapp.engine.schema import MISSING

_EMPTY = -(2**31)


class Router(Struct):
    """Each split has a small hash table from code to child. Codes are small integers, so a code is
    its own hash, and a lookup is usually one read."""

    n_nodes: int
    column: Ints
    threshold: Floats
    child_start: Ints
    code_start: Ints
    codes: Ints
    table_start: Longs
    table_mask: Ints
    tables: Ints  # pairs: code, child


class Cells(Struct):
    addresses: Longs
    code_bytes: Longs  # for each column; 0 if it holds numbers


@kernel
def build_tables(router: Router) -> None:
    """`tables` needs 8 places for each code, and 2 for each node."""
    tables, start = router.tables, 0
    for node in range(router.n_nodes):
        first, end = router.child_start[node], router.child_start[node + 1]
        if first == end:
            continue
        size = 1
        while size < 2 * (router.code_start[end] - router.code_start[first]):
            size *= 2
        router.table_start[node], router.table_mask[node] = start, size - 1
        for slot in range(size):
            tables[start + 2 * slot], tables[start + 2 * slot + 1] = _EMPTY, node
        for child in range(first, end):
            for place in range(router.code_start[child], router.code_start[child + 1]):
                slot = router.codes[place] & (size - 1)
                while tables[start + 2 * slot] != _EMPTY:
                    slot = (slot + 1) & (size - 1)
                tables[start + 2 * slot], tables[start + 2 * slot + 1] = router.codes[place], child
        start += 2 * size


@kernel
def route_rows(
    router: Router, cells: Cells, rows: Ints, first_row: int, ends: Ints, moving: Longs
) -> None:
    """Set ends[i] to the node where rows[i] stops, or row `first_row + i` if `rows` is empty.

    A tile of rows descends one level at a time, so that the reads of different rows overlap.
    `moving` is working space for one tile.
    """
    columns, thresholds, child_start = router.column, router.threshold, router.child_start
    tables, table_start, table_mask = router.tables, router.table_start, router.table_mask
    addresses, code_bytes, is_listed = cells.addresses, cells.code_bytes, len(rows) > 0
    for tile in range(0, len(ends), len(moving)):
        n_moving = min(len(moving), len(ends) - tile)
        for turn in range(n_moving):
            moving[turn], ends[tile + turn] = tile + turn, 0
        while n_moving and columns[0] >= 0:
            n_still = 0
            for turn in range(n_moving):
                place = np.uint64(moving[turn])
                node = np.int64(ends[place])
                row = rows[place] if is_listed else first_row + np.int64(place)
                column = columns[node]
                size, code, child = code_bytes[column], MISSING, -1
                if size == 0:
                    number = pointer(addresses[column], np.float64)[row]
                    if number == number:
                        child = child_start[node] + (number > thresholds[node])
                elif size == 1:
                    code = pointer(addresses[column], np.int8)[row]
                elif size == 2:
                    code = pointer(addresses[column], np.int16)[row]
                else:
                    code = pointer(addresses[column], np.int32)[row]
                if child < 0:
                    start, mask = table_start[node], table_mask[node]
                    slot = code & mask
                    while tables[start + 2 * slot] != code and tables[start + 2 * slot] != _EMPTY:
                        slot = (slot + 1) & mask
                    child = tables[start + 2 * slot + 1]
                ends[place] = child
                moving[n_still] = place
                n_still += (child != node) & (columns[child] >= 0)
            n_moving = n_still
