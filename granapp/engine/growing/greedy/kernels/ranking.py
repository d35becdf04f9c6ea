"""Sorting a column into its list of entries.

A column of few distinct numbers is sorted by counting them. Any other becomes integers for NumPy to
sort. Missing cells are put last beforehand.
"""

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.layout import (
    CLASS_MASK,
    LOWEST_RUN,
    MISSING_RANK,
    MISSING_RUN,
    NO_RUN,
    NUMBERS,
    RANK_SHIFT,
    ROW_BITS,
    ROW_MASK,
    Index,
)
from granapp.engine.runtime.jit import inline, inner, kernel
from granapp.engine.runtime.lanes import LANES, load_lanes, nonzero_lanes
from granapp.engine.runtime.machine import pointer, shift, trailing_zeros

_SLOT_BITS = 14
N_SLOTS = 1 << _SLOT_BITS
MOST_DISTINCT = N_SLOTS // 4
_GLANCE, _MOST_AT_A_GLANCE = 512, 480  # known cells, and the distinct numbers among them
_MIXER = 0x2545F4914F6CDD1D
# The bits of a float64.
_ALL_BUT_SIGN = (1 << 63) - 1
_INFINITY = 0x7FF << 52
_NAN = 0xFFF << 51


@inline
def _sort_key(float_bits: int) -> int:
    size = float_bits & _ALL_BUT_SIGN
    if size > _INFINITY:
        return _NAN
    return -size if float_bits < 0 else size


@inline
def _entry(rank: int, label: int, row: int) -> int:
    return rank << RANK_SHIFT | (label & CLASS_MASK) << ROW_BITS | row


@inline
def _tagged(key: int, tag: int, tag_mask: int) -> int:
    return key & ~tag_mask | tag & tag_mask


@kernel
def find_distinct(
    index: Index, column: int, slots: np.ndarray, keys: Longs, counts: Longs, numbers: np.ndarray
) -> int:
    """Number the distinct cells in a hash table. Gives how many there are, or 0 if too many."""
    cells, table = pointer(index.cells[column], np.int64), shift(slots, 0)
    key_of, count_of, number_of = shift(keys, 0), shift(counts, 0), shift(numbers, 0)
    for slot in range(N_SLOTS):
        table[slot] = -1
    n_distinct = n_known = 0
    for row in range(index.n_rows):
        key = _sort_key(cells[row])
        slot = (key ^ key >> 32) * _MIXER >> 64 - _SLOT_BITS & N_SLOTS - 1
        while table[slot] >= 0 and key_of[table[slot]] != key:
            slot = slot + 1 & N_SLOTS - 1
        if table[slot] < 0:
            if n_distinct == (MOST_DISTINCT if n_known > _GLANCE else _MOST_AT_A_GLANCE):
                return 0
            table[slot], key_of[n_distinct], count_of[n_distinct] = n_distinct, key, 0
            n_distinct += 1
        number_of[row] = number = table[slot]
        count_of[number] += 1
        n_known += key != _NAN
    return n_distinct


@kernel
def deal_entries(
    index: Index, column: int, ascending: Longs, keys: Longs, counts: Longs, numbers: np.ndarray
) -> None:
    """Follows `find_distinct`, given the order of its keys. `keys` and `counts` are used up."""
    entries, labels = shift(index.entries, index.place[column] * index.n_rows), index.labels
    ranks, starts, number_of, start = shift(keys, 0), shift(counts, 0), shift(numbers, 0), 0
    for rank in range(len(ascending)):
        number = ascending[rank]
        ranks[number] = MISSING_RANK if keys[number] == _NAN else rank
        starts[number], start = start, start + counts[number]
    for row in range(index.n_rows):
        number = number_of[row]
        place = starts[number]
        entries[place], starts[number] = _entry(ranks[number], labels[row], row), place + 1
    _find_run(index, column)


@kernel
def write_sort_keys(index: Index, column: int) -> tuple[int, bool]:
    """Make each known cell an integer that sorts as its number does, with its class and row in the
    lowest bits: sorting plain integers is several times as fast as an argsort. Gives how many there
    are, and whether those bits were all 0, as they are for whole numbers."""
    labels, row_bits, tag_mask, n_rows = index.labels, index.row_bits, index.tag_mask, index.n_rows
    cells = pointer(index.cells[column], np.int64)
    keys, lost, n_known = shift(index.entries, index.place[column] * n_rows), 0, 0
    for row in range(n_rows):
        n_known += cells[row] & _ALL_BUT_SIGN <= _INFINITY
    if n_known == n_rows:
        for row in range(n_rows):
            key = _sort_key(cells[row])
            keys[row], lost = _tagged(key, labels[row] << row_bits | row, tag_mask), lost | key
        return n_known, lost & tag_mask == 0
    # The missing rows go last, and only the known ones need keys.
    known = 0
    for row in range(n_rows):
        is_known = cells[row] & _ALL_BUT_SIGN <= _INFINITY
        place = n_known + row - known
        keys[place + (known - place) * is_known] = _entry(MISSING_RANK, labels[row], row)
        known += is_known
    for place in range(n_known):
        row = keys[place] & ROW_MASK
        key = _sort_key(cells[row])
        keys[place], lost = _tagged(key, labels[row] << row_bits | row, tag_mask), lost | key
    return n_known, lost & tag_mask == 0


@inline
def _next_alike(keys: Longs, place: int, end: int, value_mask: int) -> int:
    """The first key from `place` on that has the value bits of the one before it, or `end`."""
    while place < end:
        differences = (load_lanes(keys, place) ^ load_lanes(keys, place - 1)) & value_mask
        n_unlike = trailing_zeros(~nonzero_lanes(differences))
        if n_unlike < LANES:
            return min(place + n_unlike, end)
        place += LANES
    return end


@inner
def _finish_sorting(index: Index, keys: Longs, cells: Longs, n_known: int) -> bool:
    """An insertion sort of the neighbours that only the overwritten bits tell apart. False if there
    is too much to do."""
    row_mask, value_mask = (1 << index.row_bits) - 1, ~index.tag_mask
    moves_left = 4 * n_known
    place = _next_alike(keys, 1, n_known, value_mask)
    while place < n_known:
        key = keys[place]
        exact, hole = _sort_key(cells[key & row_mask]), place
        while hole > 0 and _sort_key(cells[keys[hole - 1] & row_mask]) > exact:
            keys[hole] = keys[hole - 1]
            hole -= 1
        keys[hole] = key
        moves_left -= place - hole
        if moves_left < 0:
            return False
        place = _next_alike(keys, place + 1, n_known, value_mask)
    return True


@kernel
def rank_entries(index: Index, column: int, n_known: int, is_exact: bool) -> bool:
    """Turn a column's sorted keys into entries. False if they need a full argsort first."""
    row_bits, tag_mask = index.row_bits, index.tag_mask
    row_mask = (1 << row_bits) - 1
    cells = pointer(index.cells[column], np.int64)
    keys = shift(index.entries, index.place[column] * index.n_rows)
    if not is_exact and not _finish_sorting(index, keys, cells, n_known):
        return False
    rank, previous = 0, keys[0]
    for place in range(n_known):
        key = keys[place]
        differs = (key ^ previous) & ~tag_mask != 0
        if is_exact or differs:
            rank += differs
        else:
            rank += _sort_key(cells[key & row_mask]) != _sort_key(cells[previous & row_mask])
        keys[place] = _entry(rank, (key & tag_mask) >> row_bits, key & row_mask)
        previous = key
    _find_run(index, column)
    return True


@inner
def _find_run(index: Index, column: int) -> None:
    number, most = index.place[column], index.n_rows * 2 // 3
    entries = shift(index.entries, number * index.n_rows)
    index.sparse_run[number] = NO_RUN
    if number and index.form[column] == NUMBERS:
        if entries[most] >> RANK_SHIFT == 0:
            index.sparse_run[number] = LOWEST_RUN
        elif entries[index.n_rows - 1 - most] >> RANK_SHIFT == MISSING_RANK:
            index.sparse_run[number] = MISSING_RUN
