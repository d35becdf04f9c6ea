"""Turning the records that the threads left into one tree, numbered breadth first."""

import math

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs
from granapp.engine.growing.greedy.kernels.layout import (
    CHILDREN,
    CODES,
    COLUMN,
    COUNTS,
    N_CHILDREN,
    N_CODES,
    N_MOMENTS,
    N_PRESENT,
    NUMBERS,
    RECORD_SIZE,
    ROW_ABOVE,
    ROW_BELOW,
    STOP,
    Growth,
    Index,
)
from granapp.engine.growing.greedy.kernels.rounding import plain_threshold
from granapp.engine.runtime.jit import inner, kernel
from granapp.engine.runtime.machine import pointer, prefetch, shift

_AHEAD = 16  # nodes


@inner
def threshold_between(index: Index, column: int, row_below: int, row_above: int) -> float:
    if row_above < 0:
        return math.inf
    cells = pointer(index.cells[column], np.float64)
    below, above = cells[row_below], cells[row_above]
    return plain_threshold(below, above, index.rounding[column], float(index.step[column]))


@kernel
def assemble(
    growth: Growth,
    parent: Ints,
    column: Ints,
    threshold: Floats,
    stop: Ints,
    code_start: Ints,
    codes: Ints,
    n_rows: Longs,
    class_start: Longs,
    classes: Ints,
    amounts: Floats,
) -> None:
    """`amounts` gets the weight of each of `classes`, or else each node's moments."""
    index, records = growth.index, growth.records
    n_present = n_amounts = 0
    # Until a node's turn comes, `stop` holds where its record is.
    parent[0], stop[0], n_queued, n_codes = -1, 0, 1, 0
    for node in range(len(parent)):
        # The records lie in the order of growth, which the CPU cannot foresee.
        prefetch(shift(records, stop[min(node + 2 * _AHEAD, n_queued - 1)]))
        prefetch(shift(records, records[stop[min(node + _AHEAD, n_queued - 1)] + COUNTS]))
        record = shift(records, stop[node])
        column[node], stop[node], code_start[node] = record[COLUMN], record[STOP], n_codes
        counts, n_slots = shift(records, record[COUNTS]), record[N_PRESENT]
        sums = pointer(shift(counts, 2 * n_slots), np.float64)
        n_rows[node], class_start[node] = 0, n_present
        for slot in range(n_slots):
            classes[n_present + slot] = counts[2 * slot]
            n_rows[node] += counts[2 * slot + 1]
        n_present += n_slots
        for place in range(N_MOMENTS if growth.is_numeric else n_slots):
            amounts[n_amounts] = sums[place] if growth.is_summed else counts[2 * place + 1]
            n_amounts += 1
        for place in range(record[N_CODES]):
            codes[n_codes] = records[record[CODES] + place]
            n_codes += 1
        threshold[node] = math.nan
        if record[N_CHILDREN] and index.form[record[COLUMN]] == NUMBERS:
            threshold[node] = threshold_between(
                index, record[COLUMN], record[ROW_BELOW], record[ROW_ABOVE]
            )
        for branch in range(record[N_CHILDREN]):
            parent[n_queued] = node
            stop[n_queued] = record[CHILDREN] + branch * RECORD_SIZE
            n_queued += 1
    code_start[len(parent)], class_start[len(parent)] = n_codes, n_present
