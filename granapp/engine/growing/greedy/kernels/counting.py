"""Counting a node's granules, and packing them densely once the node is sparse."""

from typing import Any

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.layout import CLASS_BITS, CLASS_MASK, OpenNode, Scratch
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.lanes import LANES, load_lanes, popcount_lanes, store_lanes
from granapp.engine.runtime.machine import WORD_BITS, pointer, popcount, shift, trailing_zeros

# A node is packed when that cuts its pieces to less than 2/5. So the blocks along any path
# shrink geometrically, and together need at most 5/3 of the first.
_SPARSE_PIECES, _DENSE_PIECES = 5, 2
_FEWEST_PIECES = 12
_ROUNDS = 6  # log2(WORD_BITS)


@inner
def count_granules(scratch: Scratch, node: OpenNode) -> None:
    """granule_counts[slot, granule] = popcount(node AND class AND granule)."""
    index = scratch.growth.index
    width, stride = index.width, index.stride
    pieces, block, slot_of, all_counts = (
        node.pieces,
        node.block,
        scratch.slot_of,
        scratch.granule_counts,
    )
    previous, piece, n_pieces = -1, 0, node.n_pieces
    while piece < n_pieces:
        mask, where = pieces[2 * piece], pieces[2 * piece + 1]
        granules = shift(block, (where >> CLASS_BITS) * stride)
        counts = shift(all_counts, slot_of[where & CLASS_MASK] * width)
        keep = 0 if where & CLASS_MASK != previous else -1  # a class's first piece starts afresh
        previous = where & CLASS_MASK
        if piece + 7 <= n_pieces and pieces[2 * piece + 13] & CLASS_MASK == previous:
            _count_seven(shift(pieces, 2 * piece), block, width, stride, counts, keep)
            piece += 7
            continue
        for lane in range(0, width, LANES):
            found = popcount_lanes(load_lanes(granules, lane) & mask)
            store_lanes(counts, lane, (load_lanes(counts, lane) & keep) + found)
        piece += 1


@inline
def _piece(pieces: Longs, piece: int, block: Longs, stride: int) -> tuple[Longs, int]:
    return shift(block, (pieces[2 * piece + 1] >> CLASS_BITS) * stride), pieces[2 * piece]


@inline
def _masked(piece: tuple[Longs, int], lane: int) -> Any:
    return load_lanes(piece[0], lane) & piece[1]


@inline
def _add_bits(first: Any, second: Any, third: Any) -> tuple[Any, Any]:
    """The sum of three bits in each place: its ones and its twos."""
    odd = first ^ second
    return odd ^ third, first & second | odd & third


@inline
def _count_seven(
    pieces: Longs, block: Longs, width: int, stride: int, counts: Longs, keep: int
) -> None:
    """Seven pieces of one class are added bitwise first, so they need three popcounts."""
    a, b = _piece(pieces, 0, block, stride), _piece(pieces, 1, block, stride)
    c, d = _piece(pieces, 2, block, stride), _piece(pieces, 3, block, stride)
    e, f = _piece(pieces, 4, block, stride), _piece(pieces, 5, block, stride)
    g = _piece(pieces, 6, block, stride)
    for lane in range(0, width, LANES):
        ones, first_twos = _add_bits(_masked(a, lane), _masked(b, lane), _masked(c, lane))
        ones, second_twos = _add_bits(ones, _masked(d, lane), _masked(e, lane))
        ones, twos = _add_bits(ones, _masked(f, lane), _masked(g, lane))
        twos, fours = _add_bits(twos, first_twos, second_twos)
        found = popcount_lanes(ones) + (popcount_lanes(twos) << 1) + (popcount_lanes(fours) << 2)
        store_lanes(counts, lane, (load_lanes(counts, lane) & keep) + found)


@inline
def is_sparse(node: OpenNode) -> bool:
    dense = node.n_rows // WORD_BITS + node.n_present
    return (
        node.n_pieces >= _FEWEST_PIECES and node.n_pieces * _DENSE_PIECES > dense * _SPARSE_PIECES
    )


@inline
def _plan_moves(moves: Longs) -> None:
    """For eight masks in moves[:8]: the bits that arrive in each round of a compress.

    Each set bit must move down by the number of zeros below it. Round r moves those for which bit
    r of that number is set; a prefix parity of the zeros finds them.
    """
    mask = load_lanes(moves, 0)
    zeros = (mask ^ -1) << 1
    for round_ in range(_ROUNDS):
        parity = zeros ^ (zeros << 1)
        for step in range(1, _ROUNDS):
            parity = parity ^ (parity << (1 << step))
        leaving = parity & mask
        arriving = leaving >> (1 << round_)
        store_lanes(moves, (round_ + 1) * LANES, arriving)
        mask = (mask ^ leaving) | arriving
        zeros = zeros & (parity ^ -1)


@inner
def pack_densely(scratch: Scratch, node: OpenNode) -> None:
    """Give the node a block of its own that holds only its rows, class after class.

    Counting a full-length bitset at every node would collapse on deep trees.
    """
    index = scratch.growth.index
    width, stride = index.width, index.stride
    pieces, source, packed, moves = node.pieces, node.block, node.free_block, scratch.spare
    n_pieces, dense_pieces = node.n_pieces, scratch.child_pieces
    for lane in range(width):
        packed[lane] = 0
    n_bits = n_dense = 0
    for piece in range(n_pieces):
        turn = piece % LANES
        if turn == 0:
            for ahead in range(LANES):
                moves[ahead] = pieces[2 * min(piece + ahead, n_pieces - 1)]
            _plan_moves(moves)
        mask, where = pieces[2 * piece], pieces[2 * piece + 1]
        granules = shift(source, (where >> CLASS_BITS) * stride)
        word, offset, size = n_bits >> 6, n_bits & 63, popcount(mask)
        kept = ~(-2 << (size - 1))
        _append(
            granules, shift(packed, word * stride), width, stride, shift(moves, turn), kept, offset
        )
        if stride > width:
            rows, bit = pointer(shift(granules, width), np.int32), n_bits
            while mask:
                packed_rows = pointer(shift(packed, (bit >> 6) * stride + width), np.int32)
                packed_rows[bit & 63] = rows[trailing_zeros(mask)]
                mask &= mask - 1
                bit += 1
        here = word << CLASS_BITS | where & CLASS_MASK
        if n_dense and dense_pieces[2 * n_dense - 1] == here:
            dense_pieces[2 * n_dense - 2] |= kept << offset
        else:
            dense_pieces[2 * n_dense], dense_pieces[2 * n_dense + 1] = kept << offset, here
            n_dense += 1
        # Written always and kept only if the piece spilt into the next word: no branch to miss.
        spilt = offset + size - WORD_BITS
        dense_pieces[2 * n_dense] = ~(-1 << (spilt & 63))
        dense_pieces[2 * n_dense + 1] = here + (1 << CLASS_BITS)
        n_dense += spilt > 0
        n_bits += size
    for place in range(2 * n_dense):
        pieces[place] = dense_pieces[place]
    node.n_pieces = n_dense
    node.block = packed
    node.free_block = shift(packed, ((n_bits >> 6) + 2) * stride)


@inline
def _append(
    granules: Longs, packed: Longs, width: int, stride: int, moves: Longs, kept: int, offset: int
) -> None:
    """Compress one word of every granule by a planned mask, and add it to a block at `offset`."""
    by_1, by_2, by_4 = moves[LANES], moves[2 * LANES], moves[3 * LANES]
    by_8, by_16, by_32 = moves[4 * LANES], moves[5 * LANES], moves[6 * LANES]
    for lane in range(0, width, LANES):
        bits = load_lanes(granules, lane)
        bits = bits ^ ((bits ^ (bits >> 1)) & by_1)
        bits = bits ^ ((bits ^ (bits >> 2)) & by_2)
        bits = bits ^ ((bits ^ (bits >> 4)) & by_4)
        bits = bits ^ ((bits ^ (bits >> 8)) & by_8)
        bits = bits ^ ((bits ^ (bits >> 16)) & by_16)
        bits = (bits ^ ((bits ^ (bits >> 32)) & by_32)) & kept
        store_lanes(packed, lane, load_lanes(packed, lane) | (bits << offset))
        store_lanes(packed, stride + lane, (bits >> 1) >> (63 - offset))
