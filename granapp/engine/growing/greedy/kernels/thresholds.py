"""The best exact threshold of a numeric column at a node.

The sorted entries are cut into stretches, and each is only tallied. That gives the cost
at every edge, and a lower bound on the cost of any threshold between two edges. Only a stretch
whose bound could beat the best so far is swept row by row.
"""

import math

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.criteria import (
    is_better,
    numeric_cost,
    part,
    size_of,
    two_way_costs,
    whole,
)
from granapp.engine.growing.greedy.kernels.layout import (
    LOWEST_RUN,
    MISSING_RANK,
    RANK_SHIFT,
    ROW_MASK,
    Scratch,
    class_in,
)
from granapp.engine.growing.greedy.kernels.sorting import first_of_rank
from granapp.engine.growing.greedy.kernels.summing import (
    add_sums,
    fixed_deviation,
    fixed_point_by_row,
    fixed_weight,
)
from granapp.engine.growing.greedy.kernels.two_classes import best_of_two_classes
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.linking import linked
from granapp.engine.runtime.machine import shift

_SHORTEST_STRETCH = 16
_MOST_CORNER_SLOTS = 3


@inline
def add_entries(scratch: Scratch, entries: Longs, count: int, tally: Longs) -> int:
    """Add entries to a tally. With a numeric target, gives the sum of their deviations' sizes."""
    if scratch.n_slots == 1:
        tally[0] += count
    elif scratch.n_slots == 2:
        second, n_second = scratch.class_of[1], 0
        for place in range(count):
            n_second += class_in(entries[place]) == second
        tally[0] += count - n_second
        tally[1] += n_second
    else:
        slot_of = scratch.slot_of
        for place in range(count):
            tally[slot_of[class_in(entries[place])]] += 1
    return add_sums(scratch, entries, count, tally, 1) if scratch.growth.is_summed else 0


@inner
def count_all_but(scratch: Scratch, entries: Longs, count: int, tally: Longs) -> None:
    """Set `tally` to that of the node's other rows."""
    for cell in range(scratch.tally_size):
        tally[cell] = 0
    add_entries(scratch, entries, count, tally)
    for cell in range(scratch.tally_size):
        tally[cell] = scratch.total[cell] - tally[cell]


@inner
def _mark_edges(scratch: Scratch, entries: Longs, n_known: int, n_rows: int) -> int:
    """Set `edge_at` and the tally below each edge. An edge never parts equal values."""
    size, tally = scratch.tally_size, scratch.edge_counts
    length = max(_SHORTEST_STRETCH, 2 * scratch.n_slots, int(math.sqrt(n_known)))
    for cell in range(size):
        tally[cell] = 0
    scratch.edge_at[0] = start = n_edges = 0
    if scratch.sparse_run == LOWEST_RUN and entries[0] >> RANK_SHIFT == 0:
        scratch.edge_at[1] = start = first_of_rank(entries, 0, n_known, 1)
        tally, n_edges = shift(tally, size), 1
        count_all_but(scratch, shift(entries, start), n_rows - start, tally)
    while start < n_known:
        end = start + length
        if end >= n_known:
            end = n_known
        else:
            rank = entries[end] >> RANK_SHIFT
            if entries[start] >> RANK_SHIFT == rank:
                end = first_of_rank(entries, end, n_known, rank + 1)
            elif entries[end - 1] >> RANK_SHIFT == rank:
                end = first_of_rank(entries, start, end, rank)
        for cell in range(size):
            tally[size + cell] = tally[cell]
        tally = shift(tally, size)
        spread = add_entries(scratch, shift(entries, start), end - start, tally)
        scratch.edge_spreads[n_edges] = spread
        n_edges += 1
        scratch.edge_at[n_edges] = start = end
    return n_edges


@inline
def _could_explain(scratch: Scratch, deviation: int, weight: int, limit: float) -> bool:
    """Whether a left side with this weight, and a sum of at most this size, could cost `limit`."""
    total = shift(scratch.total, scratch.first_weight)
    needed = max(scratch.variance * scratch.node_weight - limit, 0.0) * scratch.weights[0]
    largest = (deviation + abs(total[1])) * scratch.sum_unit
    return largest * largest * total[0] >= needed * weight * (total[0] - weight)


@inline
def _could_reach(scratch: Scratch, edge: int, limit: float) -> bool:
    """Whether a threshold between this edge and the next could cost `limit` or less."""
    costs, n_slots = shift(scratch.edge_costs, 2 * edge), scratch.n_slots
    if scratch.growth.is_numeric:
        low = shift(scratch.edge_counts, edge * scratch.tally_size + scratch.first_weight)
        high, weight = shift(low, scratch.tally_size), scratch.total[scratch.first_weight]
        # The left side's sum is largest if all the deviations of one sign come first.
        deviation = (abs(low[1] + high[1]) + scratch.edge_spreads[edge]) // 2 + 1
        return _could_explain(scratch, deviation, min(low[0], weight - high[0]), limit)
    # Adding rows to a side never lowers its cost.
    if costs[0] + costs[3] > limit:
        return False
    if n_slots > _MOST_CORNER_SLOTS or min(costs[0] + costs[1], costs[2] + costs[3]) <= limit:
        return True
    # The cost is concave in the class counts, so it is lowest at a corner of their box.
    size, left = scratch.tally_size, shift(scratch.left, scratch.first_weight)
    counts = shift(scratch.edge_counts, edge * size + scratch.first_weight)
    for corner in range(1, (1 << n_slots) - 1):
        for slot in range(n_slots):
            left[slot] = counts[slot + (corner >> slot & 1) * size]
        below, above = two_way_costs(scratch, scratch.left)
        if below + above <= limit:
            return True
    return False


@inner
def _sweep_classes(scratch: Scratch, entries: Longs, edge: int, size: int) -> tuple[float, int]:
    """The lowest cost strictly between an edge and the next, and the entries below it."""
    measure, point = scratch.growth.measure, fixed_point_by_row(scratch)
    left, weights, slot_of = scratch.left, scratch.weights, scratch.slot_of
    tally = shift(scratch.edge_counts, edge * scratch.tally_size)
    total = shift(scratch.total, scratch.first_weight)
    node_weight, tolerance, min_size = scratch.node_weight, scratch.tolerance, scratch.min_size
    left_size, by_weight = size_of(scratch, tally, 1), scratch.first_size > 0
    left_parts = right_parts = left_weight = 0.0
    for slot in range(scratch.n_slots):
        left[slot] = count = tally[scratch.first_weight + slot]
        left_weight += count * weights[slot]
        left_parts += part(measure, count, weights[slot])
        right_parts += part(measure, total[slot] - count, weights[slot])
    best, best_cut = math.inf, 0
    for cut in range(scratch.edge_at[edge] + 1, scratch.edge_at[edge + 1]):
        entry = entries[cut - 1]
        slot = slot_of[class_in(entry)]
        amount = fixed_weight(point, entry & ROW_MASK)
        count, weight = left[slot], weights[slot]
        rest = total[slot] - count
        left[slot] = count + amount
        left_size += amount if by_weight else 1
        left_weight += amount * weight
        left_parts += part(measure, count + amount, weight) - part(measure, count, weight)
        right_parts += part(measure, rest - amount, weight) - part(measure, rest, weight)
        if (entry ^ entries[cut]) >> RANK_SHIFT and min(left_size, size - left_size) >= min_size:
            cost = whole(measure, left_size, left_weight, left_parts)
            cost += whole(measure, size - left_size, node_weight - left_weight, right_parts)
            if cost < best - tolerance:
                best, best_cut = cost, cut
    return best, best_cut


@inner
def _sweep_numbers(
    scratch: Scratch, entries: Longs, edge: int, size: int, limit: float
) -> tuple[float, int]:
    tally = shift(scratch.edge_counts, edge * scratch.tally_size)
    point, first = fixed_point_by_row(scratch), scratch.first_weight
    n_left, weight, deviation = tally[0], tally[first], tally[first + 1]
    all_weight, all_deviation = scratch.total[first], scratch.total[first + 1]
    best, best_cut = math.inf, 0
    for cut in range(scratch.edge_at[edge] + 1, scratch.edge_at[edge + 1]):
        entry = entries[cut - 1]
        n_left += 1
        weight += fixed_weight(point, entry & ROW_MASK)
        deviation += fixed_deviation(point, entry & ROW_MASK)
        if not _could_explain(scratch, abs(deviation), weight, limit):
            continue
        left_size = weight if scratch.first_size else n_left
        is_allowed = min(left_size, size - left_size) >= scratch.min_size
        if (entry ^ entries[cut]) >> RANK_SHIFT and is_allowed:
            cost = numeric_cost(scratch, weight, deviation)
            cost += numeric_cost(scratch, all_weight - weight, all_deviation - deviation)
            if cost < best - scratch.tolerance:
                best, best_cut = cost, cut
    return best, best_cut


@inner
def _best_cut(scratch: Scratch, entries: Longs, n_edges: int, limit: float) -> tuple[float, int]:
    """The best cut. Missing rows are on the right, unless the edges' tallies include them."""
    costs, edge_at, tolerance = scratch.edge_costs, scratch.edge_at, scratch.tolerance
    size, best, best_cut = size_of(scratch, scratch.total, 1), math.inf, 0
    for edge in range(n_edges + 1):
        tally = shift(scratch.edge_counts, edge * scratch.tally_size)
        below, above = two_way_costs(scratch, tally)
        costs[2 * edge], costs[2 * edge + 1] = below, above
        if edge and below + above < best - tolerance:
            left_size = size_of(scratch, tally, 1)
            if min(left_size, size - left_size) >= scratch.min_size:
                best, best_cut = below + above, edge_at[edge]
    for edge in range(n_edges):
        varies = (entries[edge_at[edge]] ^ entries[edge_at[edge + 1] - 1]) >> RANK_SHIFT
        reach = min(limit, best) + 2 * tolerance
        if varies and _could_reach(scratch, edge, reach):
            if scratch.growth.is_numeric:
                cost, cut = _sweep_numbers(scratch, entries, edge, size, reach)
            else:
                cost, cut = _sweep_classes(scratch, entries, edge, size)
            if is_better(cost, cut, best, best_cut, tolerance):
                best, best_cut = cost, cut
    return best, best_cut


@linked
def best_threshold(scratch: Scratch, entries: Longs, n_rows: int, limit: float) -> float:
    """The lowest cost, if it is at most `limit`; otherwise some higher cost."""
    n_known = n_rows
    if entries[n_rows - 1] >> RANK_SHIFT == MISSING_RANK:
        n_known = first_of_rank(entries, 0, n_rows, MISSING_RANK)
    scratch.n_known = n_known
    if scratch.n_slots == 2 and not scratch.growth.is_summed:
        return best_of_two_classes(scratch, entries, n_rows, limit)
    n_edges = _mark_edges(scratch, entries, n_known, n_rows)
    best, scratch.cut = _best_cut(scratch, entries, n_edges, limit)
    scratch.missing_branch = 1 if n_known < n_rows else -1
    if n_known < n_rows:
        size, tallies = scratch.tally_size, scratch.edge_counts
        for cell in range(size):
            missing = scratch.total[cell] - tallies[n_edges * size + cell]
            for edge in range(n_edges + 1):
                tallies[edge * size + cell] += missing
        cost, cut = _best_cut(scratch, entries, n_edges, min(limit, best))
        if is_better(cost, cut, best, scratch.cut, scratch.tolerance):
            best, scratch.cut, scratch.missing_branch = cost, cut, 0
    return best
