"""Builds a table's granules and bundles."""

import numpy as np

from granapp.engine.arrays import Cells, Ints, Longs
from granapp.engine.growing.greedy.kernels.layout import (
    BUNDLES_A_WORD,
    GRANULES,
    ROW_BITS,
    Index,
)
from granapp.engine.runtime.jit import inline, kernel
from granapp.engine.runtime.lanes import LANES
from granapp.engine.runtime.machine import WORD_BITS, equal_bits, pointer, shift

_TILE = 32  # words that are built together, so that their part of the block stays in cache
BUNDLE_TILE = 2048


@inline
def matching(cells: Ints, word: int, n_rows: int, value: int) -> int:
    """One word of the granule of `value`."""
    first = word * WORD_BITS
    if first + WORD_BITS <= n_rows:
        return equal_bits(shift(cells, first), value)
    bits = 0
    for bit in range(n_rows - first):
        if cells[first + bit] == value:
            bits |= 1 << bit
    return bits


@kernel
def place_columns(index: Index) -> None:
    """Decide where each column goes. Only one with missing cells gets a granule for them."""
    n_granules, n_sorted, has_granules = 0, index.has_row_list, False
    for column in range(index.n_columns):
        if index.form[column] != GRANULES:
            index.place[column] = n_sorted
            n_sorted += 1
            continue
        cells = pointer(index.cells[column], np.uint8)
        highest = np.uint8(0)
        for row in range(index.n_rows):
            highest = max(highest, cells[row])
        index.n_granules[column] = index.n_values[column] + (highest >= index.n_values[column])
        index.place[column] = n_granules
        n_granules += index.n_granules[column] - (not index.has_row_list)
        has_granules = True
    index.n_sorted = n_sorted
    index.width = (max(n_granules, has_granules) + LANES - 1) // LANES * LANES
    index.stride = index.width + (WORD_BITS // 2 if n_sorted and has_granules else 0)
    index.stride *= not index.has_row_list


@kernel
def build_granules(index: Index, first_word: int, end_word: int) -> None:
    block, stride, n_rows = index.block, index.stride, index.n_rows
    for tile in range(first_word, end_word, _TILE):
        tile_end = min(tile + _TILE, end_word)
        for column in range(index.n_columns):
            if index.form[column] != GRANULES:
                continue
            cells = pointer(index.cells[column], np.int8)
            n_stored = index.n_granules[column] - 1
            for word in range(tile, tile_end):
                granules = shift(block, word * stride + index.place[column])
                for value in range(n_stored):
                    granules[value] = matching(cells, word, n_rows, value)
        if index.n_sorted:
            for word in range(tile, tile_end):
                rows = pointer(shift(block, word * stride + index.width), np.int32)
                for bit in range(WORD_BITS):
                    rows[bit] = word * WORD_BITS + bit


@kernel
def list_by_class(index: Index, cursors: Longs) -> None:
    """Write list 0, by a counting sort. `cursors` holds n_classes + 2 zeros."""
    labels, entries, starts = index.labels, index.entries, shift(cursors, 0)
    for row in range(index.n_rows):
        starts[max(labels[row], -1) + 2] += 1
    for place in range(1, len(cursors)):
        starts[place] += starts[place - 1]
    for row in range(index.n_rows):
        place = max(labels[row], -1) + 1
        entries[starts[place]] = max(labels[row], 0) << ROW_BITS | row
        starts[place] += 1


@kernel
def build_bundles(index: Index, first_row: int, end_row: int, codes: Cells) -> None:
    """`codes` is room for one bundle's codes in a tile of rows."""
    for tile in range(first_row, end_row, BUNDLE_TILE):
        n_rows, member = min(BUNDLE_TILE, end_row - tile), 0
        while member < index.n_members:
            bundle, tile_codes = index.bundle_of[member], shift(codes, 0)
            for row in range(n_rows):
                tile_codes[row] = 0
            while member < index.n_members and index.bundle_of[member] == bundle:
                column, step = index.member_column[member], np.uint8(index.member_step[member])
                cells = pointer(index.cells[column] + tile, np.uint8)
                missing = np.uint8(index.n_values[column])
                for row in range(n_rows):
                    tile_codes[row] += np.uint8(min(cells[row], missing) * step)
                member += 1
            words = shift(index.bundles, bundle // BUNDLES_A_WORD * index.n_rows + tile)
            for row in range(n_rows):
                words[row] |= np.int64(tile_codes[row]) << 8 * (bundle % BUNDLES_A_WORD)
