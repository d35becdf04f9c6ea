"""Scores, each a pure function of tallies.

A branch's *cost* is its impurity times its weight. Both impurities have the form
whole(weight, Σ part(class)), which lets a sweep update one class at a time:

    entropy   weight·log2 weight − Σ n·log2 n
    Gini      weight − Σ n² / weight

With a numeric target the branches' costs add up to their squared error. Each is given its share of
the node's squared error, less (Σ deviation)² / weight, so that no squares need to be tallied.
"""

import math

from granapp.engine.arrays import Floats, Longs
from granapp.engine.growing.greedy.kernels.layout import Measure, Scratch
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.machine import shift


@inline
def x_log_x(x: float) -> float:
    return x * math.log2(x) if x > 0 else 0.0


@inline
def part(measure: Measure, count: int, class_weight: float) -> float:
    if count < measure.n_tabled:
        return measure.n_log_n[count]
    weight = count * class_weight
    return weight * weight if measure.is_gini else x_log_x(weight)


@inline
def whole(measure: Measure, n_rows: int, weight: float, parts: float) -> float:
    if n_rows < measure.n_tabled:
        return measure.n_log_n[n_rows] - parts
    if measure.is_gini:
        return weight - parts / weight if n_rows else 0.0
    return x_log_x(weight) - parts


@inline
def size_of(scratch: Scratch, tally: Longs, step: int) -> int:
    """What min_leaf applies to, in a tally whose cells lie `step` apart."""
    size = 0
    for slot in range(scratch.n_slots):
        size += tally[(scratch.first_size + slot) * step]
    return size


@inline
def numeric_cost(scratch: Scratch, fixed_weight: int, fixed_sum: int) -> float:
    weight, total = fixed_weight * scratch.weights[0], fixed_sum * scratch.sum_unit
    return scratch.variance * weight - total * (total / weight) if fixed_weight else 0.0


@inline
def class_cost(
    measure: Measure, amounts: Longs, step: int, weights: Floats, n_slots: int
) -> tuple[float, int]:
    """The cost and the total of the classes' counts or weights, which lie `step` apart."""
    total = 0
    weight = parts = 0.0
    for slot in range(n_slots):
        count = amounts[slot * step]
        total += count
        weight += count * weights[slot]
        parts += part(measure, count, weights[slot])
    return whole(measure, total, weight, parts), total


@inline
def branch_cost(scratch: Scratch, tally: Longs, step: int) -> tuple[float, int]:
    """The cost and the size of a branch."""
    amounts = shift(tally, scratch.first_weight * step)
    if scratch.growth.is_numeric:
        return numeric_cost(scratch, amounts[0], amounts[step]), tally[scratch.first_size * step]
    cost = class_cost(scratch.growth.measure, amounts, step, scratch.weights, scratch.n_slots)[0]
    return cost, size_of(scratch, tally, step)


@inline
def two_way_costs(scratch: Scratch, tally: Longs) -> tuple[float, float]:
    """The costs of the rows in a tally, and of the rest of the node."""
    measure, weights, n_slots = scratch.growth.measure, scratch.weights, scratch.n_slots
    left, total = shift(tally, scratch.first_weight), shift(scratch.total, scratch.first_weight)
    if scratch.growth.is_numeric:
        below = numeric_cost(scratch, left[0], left[1])
        return below, numeric_cost(scratch, total[0] - left[0], total[1] - left[1])
    n_left = n_right = 0
    left_weight = right_weight = left_parts = right_parts = 0.0
    for slot in range(n_slots):
        count, rest, weight = left[slot], total[slot] - left[slot], weights[slot]
        n_left += count
        n_right += rest
        left_weight += count * weight
        right_weight += rest * weight
        left_parts += part(measure, count, weight)
        right_parts += part(measure, rest, weight)
    return (
        whole(measure, n_left, left_weight, left_parts),
        whole(measure, n_right, right_weight, right_parts),
    )


@inline
def is_better(cost: float, cut: int, best: float, best_cut: int, tolerance: float) -> bool:
    return cost < best - tolerance or (cost <= best + tolerance and 0 < cut < best_cut)


@inner
def rescale(value: float, lowest: float, highest: float, tolerance: float) -> float:
    """Lookahead's place of an E between the best (0) and the worst (1); 0 if those are equal."""
    return max(value - lowest, 0.0) / (highest - lowest) if highest - lowest > tolerance else 0.0


@inner
def discounted_sum(ascending: Floats, count: int, base: float) -> float:
    """Lookahead's value of one child: Σ E(k)·Base^k, without the largest E."""
    value, factor = 0.0, 1.0
    for place in range(count - 1):
        value += ascending[place] * factor
        factor *= base
    return value
