"""The best threshold at a node that has two classes and no row weights.

The sorted entries' classes become a bitset, so a popcount gives the counts below any cut. The cost
is concave in those counts. So a span of words is passed over if no corner of its box of counts can
win, and within a word only the cuts where the class changes are tried (Fayyad and Irani, 1992).
"""

import math

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.criteria import is_better, part, whole
from granapp.engine.growing.greedy.kernels.layout import (
    CLASS_MASK,
    LOWEST_RUN,
    RANK_SHIFT,
    ROW_BITS,
    Scratch,
)
from granapp.engine.growing.greedy.kernels.sorting import first_of_rank
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.lanes import LANES, load_lanes, nonzero_lanes
from granapp.engine.runtime.machine import WORD_BITS, popcount, shift, trailing_zeros

_FIRST_GUESSES = 8


@inline
def _cost(scratch: Scratch, n_first: int, n_second: int) -> float:
    """With so many rows of each class on the left."""
    measure = scratch.growth.measure
    other_first, other_second = scratch.total[0] - n_first, scratch.total[1] - n_second
    if scratch.total[0] + scratch.total[1] < measure.n_tabled:
        table = measure.n_log_n
        left = table[n_first + n_second] - (table[n_first] + table[n_second])
        return left + (
            table[other_first + other_second] - (table[other_first] + table[other_second])
        )
    return _side_cost(scratch, n_first, n_second) + _side_cost(scratch, other_first, other_second)


@inner
def _side_cost(scratch: Scratch, n_first: int, n_second: int) -> float:
    measure, first, second = scratch.growth.measure, scratch.weights[0], scratch.weights[1]
    parts = part(measure, n_first, first) + part(measure, n_second, second)
    return whole(measure, n_first + n_second, n_first * first + n_second * second, parts)


@inline
def _lowest_bits(count: int) -> int:
    return -1 if count >= WORD_BITS else ~(-1 << max(count, 0))


@inline
def _eight_seconds(entries: Longs, place: int, first_class: int) -> int:
    return nonzero_lanes((load_lanes(entries, place) ^ first_class) & CLASS_MASK << ROW_BITS)


@inner
def _write_classes(scratch: Scratch, entries: Longs, count: int) -> int:
    """Set `second_bits` and `seconds_before` for these entries. Gives how many bits are set."""
    bits, before = scratch.second_bits, scratch.seconds_before
    first_class, n_seconds, n_whole = scratch.class_of[0] << ROW_BITS, 0, count >> 6
    for word in range(n_whole):
        found = 0
        for lane in range(0, WORD_BITS, LANES):
            found |= _eight_seconds(entries, word * WORD_BITS + lane, first_class) << lane
        bits[word], before[word] = found, n_seconds
        n_seconds += popcount(found)
    found = 0
    for lane in range(0, count & 63, LANES):
        found |= _eight_seconds(entries, n_whole * WORD_BITS + lane, first_class) << lane
    bits[n_whole], before[n_whole] = found & _lowest_bits(count & 63), n_seconds
    before[n_whole + 1] = n_seconds + popcount(bits[n_whole])
    return before[n_whole + 1]


@inline
def _cuts_to_try(entries: Longs, seconds: int, fewest: int, most: int) -> int:
    """Bit i is the cut after entry i of a word. From `fewest` to `most` may be below a cut."""
    cuts = 0
    for lane in range(0, min(most, WORD_BITS), LANES):
        ranks = (load_lanes(entries, lane) ^ load_lanes(entries, lane + 1)) >> RANK_SHIFT
        cuts |= nonzero_lanes(ranks) << lane
    cuts &= _lowest_bits(most) & ~_lowest_bits(fewest - 1)
    has_cuts_around = cuts << 1 & cuts >> 1 & _lowest_bits(WORD_BITS - 1)
    return cuts & (seconds ^ seconds >> 1 | ~has_cuts_around)


@inner
def _best_cut(
    scratch: Scratch, entries: Longs, count: int, n_first: int, n_second: int, limit: float
) -> tuple[float, int]:
    """The lowest cost, and the entries below it. The counts are of other rows that go left."""
    bits, before, tolerance = scratch.second_bits, scratch.seconds_before, scratch.tolerance
    n_left, n_words = n_first + n_second, (count + 63) >> 6
    fewest = scratch.min_size - n_left
    most = min(scratch.total[0] + scratch.total[1] - scratch.min_size - n_left, count)
    # A few cuts from all over the column give the search a bound to begin with.
    for guess in range(1, _FIRST_GUESSES if n_words > _FIRST_GUESSES else 0):
        word = guess * n_words // _FIRST_GUESSES
        cut = word * WORD_BITS
        if fewest <= cut <= most and (entries[cut - 1] ^ entries[cut]) >> RANK_SHIFT:
            limit = min(
                limit, _cost(scratch, n_first + cut - before[word], n_second + before[word])
            )
    best, best_cut, word, span = math.inf, 0, 0, 1
    while word < n_words:
        start, end = word * WORD_BITS, min(word + span, n_words)
        firsts, seconds = n_first + start - before[word], n_second + before[word]
        if n_words > 1:
            last_firsts = n_first + min(end * WORD_BITS, count) - before[end]
            last_seconds = n_second + before[end]
            lowest = min(
                min(_cost(scratch, firsts, last_seconds), _cost(scratch, last_firsts, seconds)),
                min(_cost(scratch, firsts, seconds), _cost(scratch, last_firsts, last_seconds)),
            )
            if lowest > min(limit, best) + 2 * tolerance:
                word, span = end, span + (span + 1) // 2
                continue
            if end > word + 1:
                span = (end - word) // 2
                continue
        cuts = _cuts_to_try(shift(entries, start), bits[word], fewest - start, most - start)
        while cuts:
            below = trailing_zeros(cuts) + 1
            n_seconds = popcount(bits[word] & (cuts ^ cuts - 1))
            cost = _cost(scratch, firsts + below - n_seconds, seconds + n_seconds)
            if cost < best - tolerance:
                best, best_cut = cost, start + below
            cuts &= cuts - 1
        word += 1
    return best, best_cut


@inner
def best_of_two_classes(scratch: Scratch, entries: Longs, n_rows: int, limit: float) -> float:
    """As `best_threshold`, once `n_known` is set."""
    n_known, n_missing = scratch.n_known, n_rows - scratch.n_known
    start = in_run = 0
    if scratch.sparse_run == LOWEST_RUN:
        if entries[0] >> RANK_SHIFT == 0:
            start = first_of_rank(entries, 0, n_known, 1)
        in_run = scratch.total[1] - _write_classes(scratch, shift(entries, n_known), n_missing)
    listed = _write_classes(scratch, shift(entries, start), n_known - start)
    in_run = in_run - listed if start else 0
    missing_seconds = scratch.total[1] - in_run - listed
    best, scratch.cut, scratch.missing_branch = math.inf, 0, 1 if n_missing else -1
    for goes_left in range(2 if n_missing else 1):
        n_left, n_second = start + n_missing * goes_left, in_run + missing_seconds * goes_left
        cost, cut = _best_cut(
            scratch,
            shift(entries, start),
            n_known - start,
            n_left - n_second,
            n_second,
            min(limit, best),
        )
        if start and min(n_left, n_rows - n_left) >= scratch.min_size:
            after_run = _cost(scratch, n_left - n_second, n_second)
            if after_run <= cost + scratch.tolerance:
                cost, cut = after_run, 0
        if is_better(cost, start + cut, best, scratch.cut, scratch.tolerance):
            best, scratch.cut = cost, start + cut
            scratch.missing_branch -= goes_left
    return best
