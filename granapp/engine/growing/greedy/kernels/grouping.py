"""The best way to put a nominal column's values into two groups.

With two classes, the best grouping is a cut in the values' order by class share (Breiman), and
with a numeric target, by mean (Fisher). With more classes, a few values are tried in every way;
many are cut in the order of each class's share, and the best of those is then improved by moving
one value at a time. An ordered column is only cut in its own order.
"""

import math

from granapp.engine.growing.greedy.kernels.criteria import size_of, two_way_costs
from granapp.engine.growing.greedy.kernels.layout import Scratch
from granapp.engine.growing.greedy.kernels.sorting import sort_by_key
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.linking import linked
from granapp.engine.runtime.machine import shift, trailing_zeros

_MOST_VALUES_IN_FULL = 8
_MOST_ORDERS = 8
_MOST_PASSES = 4
_MOST_FREE_VALUES = 4  # off the scale; any more go to one side together


@inner
def _move(scratch: Scratch, value: int, direction: int) -> float:
    """Move a value into the left group (1) or out of it (-1), and give the new cost."""
    left = scratch.left
    for cell in range(scratch.tally_size):
        left[cell] += direction * scratch.value_counts[cell * scratch.value_stride + value]
    left_size = size_of(scratch, left, 1)
    if min(left_size, size_of(scratch, scratch.total, 1) - left_size) < scratch.min_size:
        return math.inf
    below, above = two_way_costs(scratch, left)
    return below + above


@inner
def _empty_left(scratch: Scratch) -> None:
    for cell in range(scratch.tally_size):
        scratch.left[cell] = 0


@inner
def _try_all(scratch: Scratch, n_present: int) -> float:
    """In Gray-code order, so that each step moves one value. The last value stays on the right."""
    _empty_left(scratch)
    best, best_group = math.inf, 0
    for step in range(1, 1 << (n_present - 1)):
        place, group = trailing_zeros(step), step ^ (step >> 1)
        cost = _move(scratch, scratch.order[place], 2 * (group >> place & 1) - 1)
        if cost < best - scratch.tolerance:
            best, best_group = cost, group
    for place in range(n_present):
        scratch.branch_of[scratch.order[place]] = 1 - (best_group >> place & 1)
    return best


@inner
def _try_order(scratch: Scratch, slot: int, n_present: int, best: float) -> float:
    """Take the best cut in the order of one class's share, or of the mean, if it beats `best`."""
    order, stride = scratch.order, scratch.value_stride
    counts = shift(scratch.value_counts, scratch.first_weight * stride)
    slot += scratch.growth.is_numeric  # the sum of deviations follows the one weight
    for place in range(n_present):
        weight = 0.0
        for other in range(scratch.n_slots):
            weight += counts[other * stride + order[place]] * scratch.weights[other]
        scratch.keys[place] = counts[slot * stride + order[place]] / weight
    sort_by_key(scratch.keys, order, n_present)
    _empty_left(scratch)
    best_cut = 0
    for cut in range(1, n_present):
        cost = _move(scratch, order[cut - 1], 1)
        if cost < best - scratch.tolerance:
            best, best_cut = cost, cut
    if best_cut:
        for place in range(n_present):
            scratch.branch_of[order[place]] = place >= best_cut
    return best


@inner
def _improve(scratch: Scratch, n_present: int, best: float) -> float:
    _empty_left(scratch)
    for place in range(n_present):
        if scratch.branch_of[scratch.order[place]] == 0:
            _move(scratch, scratch.order[place], 1)
    for _ in range(_MOST_PASSES):
        before = best
        for place in range(n_present):
            value = scratch.order[place]
            direction = 2 * scratch.branch_of[value] - 1
            cost = _move(scratch, value, direction)
            if cost < best - scratch.tolerance:
                best = cost
                scratch.branch_of[value] ^= 1
            else:
                _move(scratch, value, -direction)
        if best == before:
            break
    return best


@inline
def _is_left(sides: int, n_after: int) -> int:
    return sides >> min(n_after, _MOST_FREE_VALUES - 1) & 1


@inner
def _try_scale(scratch: Scratch, n_ranked: int, n_present: int) -> float:
    """Every cut of the first `n_ranked` values, with each of the others on either side."""
    order, tolerance = scratch.order, scratch.tolerance
    best, best_cut, best_sides = math.inf, 0, 0
    for sides in range(1 << min(n_present - n_ranked, _MOST_FREE_VALUES)):
        _empty_left(scratch)
        for place in range(n_ranked, n_present):
            if _is_left(sides, n_present - 1 - place):
                _move(scratch, order[place], 1)
        for cut in range(1, n_ranked + 1):
            cost = _move(scratch, order[cut - 1], 1)
            if cost < best - tolerance or (cost <= best + tolerance and cut < best_cut):
                best, best_cut, best_sides = cost, cut, sides
    for place in range(n_present):
        is_free_and_left = place >= n_ranked and _is_left(best_sides, n_present - 1 - place) > 0
        scratch.branch_of[order[place]] = not (place < best_cut or is_free_and_left)
    return best


@linked
def best_grouping(scratch: Scratch, n_ranked: int) -> float:
    """The lowest cost found. It sets `branch_of`, with the earliest value in branch 0.

    The values below `n_ranked` are in an order.
    """
    n_present = 0
    for value in range(scratch.n_values):
        count = 0
        for slot in range(scratch.n_slots):
            count += scratch.value_counts[slot * scratch.value_stride + value]
        scratch.branch_of[value] = 0 if count else -1
        scratch.order[n_present] = value
        n_present += count > 0
    if n_present < 2:
        return math.inf
    scratch.any_varies = 1
    earliest = scratch.order[0]
    if earliest < n_ranked:
        n_on_scale = 0
        for place in range(n_present):
            n_on_scale += scratch.order[place] < n_ranked
        return _try_scale(scratch, n_on_scale, n_present)
    order_is_enough = scratch.n_slots <= 2 and scratch.growth.min_leaf == 1
    if n_present <= (3 if order_is_enough else _MOST_VALUES_IN_FULL):
        best = _try_all(scratch, n_present)
    else:
        best, totals = math.inf, shift(scratch.total, scratch.first_weight)
        for slot in range(1 if scratch.n_slots <= 2 else scratch.n_slots):
            n_larger = 0
            for other in range(scratch.n_slots):
                n_larger += totals[other] + (other < slot) > totals[slot]
            if n_larger < _MOST_ORDERS:
                best = _try_order(scratch, slot, n_present, best)
        if not order_is_enough:
            best = _improve(scratch, n_present, best)
    if scratch.branch_of[earliest] == 1:
        for place in range(n_present):
            scratch.branch_of[scratch.order[place]] ^= 1
    return best
