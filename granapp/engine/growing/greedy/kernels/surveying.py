"""The growing loop's calculation at one node, and its scores, for Python to show."""

import math

from granapp.engine.arrays import Floats, Longs
from granapp.engine.growing.greedy.kernels.assembling import threshold_between
from granapp.engine.growing.greedy.kernels.choosing import (
    choose_column,
    find_split,
    look_ahead,
    measure_columns,
    split_information,
)
from granapp.engine.growing.greedy.kernels.criteria import discounted_sum, part, rescale, whole
from granapp.engine.growing.greedy.kernels.growing import (
    rows_around_cut,
    stop_before_measuring,
    stop_without_choice,
)
from granapp.engine.growing.greedy.kernels.kendall import Pairs, count_pairs, tau_b
from granapp.engine.growing.greedy.kernels.layout import NUMBERS, Measure, OpenNode, Scratch
from granapp.engine.growing.greedy.kernels.rounding import plain_threshold
from granapp.engine.runtime.jit import kernel
from granapp.engine.runtime.machine import popcount, shift


@kernel
def survey_node(scratch: Scratch, deeper: Scratch, node: OpenNode) -> tuple[int, int]:
    """The column that the rule prefers (or -1), and why growth would stop here (or 0)."""
    column = choose_column(scratch, deeper, node, measure_columns(scratch, node))
    stop = stop_before_measuring(scratch.growth, node)
    if not stop and column < 0:
        stop = stop_without_choice(scratch)
    return column, stop


@kernel
def survey_column(
    scratch: Scratch, deeper: Scratch, node: OpenNode, column: int, kept: Floats
) -> tuple[float, tuple[float, int], float, Pairs]:
    """Tabulate a usable column, and give its threshold, split information, τ and pairs.

    If `kept` is not empty, it gets lookahead's E in each child, for each usable column.
    """
    index = scratch.growth.index
    find_split(scratch, node, column)
    threshold, pairs = math.nan, (0.0, 0.0, 0.0, 0.0)
    if index.form[column] == NUMBERS:
        below, above = rows_around_cut(scratch, node, column)
        threshold = threshold_between(index, column, below, above)
    if index.target_list >= 0 or not scratch.growth.is_numeric:
        pairs = count_pairs(scratch, node, column)
    if len(kept):
        look_ahead(scratch, deeper, node, column, shift(kept, 0), True)
    return threshold, split_information(scratch), tau_b(pairs), pairs


@kernel
def branch_costs(measure: Measure, start: Longs, weights: Floats, costs: Floats) -> None:
    """Branch i has classes of the weights from start[i] up to start[i + 1]."""
    for branch in range(len(costs)):
        weight = parts = 0.0
        for place in range(start[branch], start[branch + 1]):
            weight += weights[place]
            parts += part(measure, 1, weights[place])
        costs[branch] = max(whole(measure, int(weight > 0), weight, parts), 0.0)


@kernel
def rescaled_value(value: float, lowest: float, highest: float, tolerance: float) -> float:
    return rescale(value, lowest, highest, tolerance)


@kernel
def child_value(ascending: Floats, base: float) -> float:
    return discounted_sum(shift(ascending, 0), len(ascending), base)


@kernel
def count_bits(words: Longs) -> int:
    count = 0
    for word in range(len(words)):
        count += popcount(words[word])
    return count


@kernel
def write_thresholds(
    below: Floats, above: Floats, rounding: int, step: float, thresholds: Floats
) -> None:
    for place in range(len(thresholds)):
        thresholds[place] = plain_threshold(below[place], above[place], rounding, step)
