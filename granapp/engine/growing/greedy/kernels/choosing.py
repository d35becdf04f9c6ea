"""Choosing the column that a node splits on, for every greedy strategy."""

import math

from granapp.engine.arrays import Floats
from granapp.engine.growing.greedy.kernels.criteria import (
    discounted_sum,
    rescale,
    size_of,
    x_log_x,
)
from granapp.engine.growing.greedy.kernels.dividing import (
    describe_children,
    divide_pieces,
)
from granapp.engine.growing.greedy.kernels.kendall import count_pairs, tau_b
from granapp.engine.growing.greedy.kernels.layout import (
    GRANULES,
    NUMBERS,
    RANK_SHIFT,
    Growth,
    OpenNode,
    Scratch,
    entries_of,
    is_pure,
    node_at,
)
from granapp.engine.growing.greedy.kernels.partitioning import partition_all
from granapp.engine.growing.greedy.kernels.sorting import sort_by_key
from granapp.engine.growing.greedy.kernels.splitting import (
    best_split,
    enter_node,
    tabulate,
    two_class_entropy,
)
from granapp.engine.growing.greedy.kernels.summing import find_moments
from granapp.engine.model.rule import TIE, Ranking
from granapp.engine.runtime.jit import inline, inner
from granapp.engine.runtime.linking import linked
from granapp.engine.runtime.machine import load_flag, shift

_GAIN, _KENDALL, _KENDALL_PLUS = (
    Ranking.GAIN.value,
    Ranking.KENDALL.value,
    Ranking.KENDALL_PLUS.value,
)
_GAIN_RATIO, _LOOKAHEAD = Ranking.GAIN_RATIO.value, Ranking.LOOKAHEAD.value
# Noise gains this many bits, on average, for each degree of freedom in a table of counts.
_BITS_PER_FREEDOM = 1 / (2 * math.log(2))
_AVERAGE_GAIN_SLACK = 1e-3  # as in C4.5


@linked
def find_split(scratch: Scratch, node: OpenNode, column: int) -> float:
    """Find a column's best split again, and tabulate it."""
    cost = best_split(scratch, node, column, scratch.cost[column])
    if cost < math.inf:
        tabulate(scratch, node, column)
    return cost


@inner
def split_information(scratch: Scratch) -> tuple[float, int]:
    """The entropy of the tabulated branches' sizes, and how many have more than one row."""
    parts, n_filled = 0.0, 0
    for branch in range(scratch.n_branches):
        tally, weight = shift(scratch.table, branch * scratch.tally_size), 0.0
        for slot in range(scratch.n_slots):
            weight += tally[scratch.first_weight + slot] * scratch.weights[slot]
        parts += x_log_x(weight)
        n_filled += size_of(scratch, tally, 1) > scratch.row_size
    return (x_log_x(scratch.node_weight) - parts) / scratch.node_weight, n_filled


@inner
def _chance_gain(scratch: Scratch, node: OpenNode, column: int) -> float:
    """The bits that a column can gain by having more ways to split than one."""
    index = scratch.growth.index
    n_choices = 0
    if index.form[column] == NUMBERS:
        entries = shift(node.entries, entries_of(index, node, column))
        for place in range(1, node.n_rows):
            n_choices += (entries[place] ^ entries[place - 1]) >> RANK_SHIFT != 0
        return math.log2(n_choices)
    for value in range(scratch.n_values):
        n_rows = 0
        for slot in range(scratch.n_slots):
            n_rows += scratch.value_counts[slot * scratch.value_stride + value]
        n_choices += n_rows > 0
    if index.n_ranked[column] and scratch.growth.is_binary:
        return math.log2(n_choices - 1)
    return (n_choices - 2) * max(scratch.n_slots - 1, 1) * _BITS_PER_FREEDOM


@inner
def _measure_extras(scratch: Scratch, results: Scratch, node: OpenNode, column: int) -> None:
    growth = scratch.growth
    factor = growth.penalty
    if growth.ranking == _GAIN_RATIO and growth.index.form[column] == NUMBERS:
        factor = max(factor, 1.0)  # C4.5's charge for choosing a threshold
    if factor:
        bits = factor * _chance_gain(scratch, node, column)
        n_rows = size_of(scratch, scratch.total, 1) / scratch.row_size
        # Under normal noise, a split that gains one bit explains this much squared error.
        per_bit = scratch.variance / _BITS_PER_FREEDOM if growth.is_numeric else 1.0
        results.chance_gain[column] = bits * per_bit * scratch.node_weight / n_rows
    if growth.ranking == _GAIN_RATIO:
        tabulate(scratch, node, column)
        information, n_filled = split_information(scratch)
        results.correction[column] = information if n_filled > 1 else math.nan
    elif growth.ranking in (_KENDALL, _KENDALL_PLUS):
        tabulate(scratch, node, column)
        results.correction[column] = tau_b(count_pairs(scratch, node, column))


@inline
def measure_column(
    scratch: Scratch, results: Scratch, node: OpenNode, column: int, limit: float
) -> float:
    """Set a column's cost, chance gain and correction in `results`. Gives the next limit."""
    growth = scratch.growth
    results.cost[column] = cost = best_split(scratch, node, column, limit)
    results.chance_gain[column] = 0.0
    if not _needs_only_costs(growth) and cost < math.inf:
        _measure_extras(scratch, results, node, column)
    return _next_limit(growth, limit, cost + results.chance_gain[column])


@inline
def _needs_only_costs(growth: Growth) -> bool:
    return ((growth.ranking == _GAIN) | (growth.ranking == _LOOKAHEAD)) & (growth.penalty == 0)


@inline
def _next_limit(growth: Growth, limit: float, cost: float) -> float:
    """By plain gain only the best matters, so a column need only be shown to be worse."""
    return min(limit, cost) if growth.ranking == _GAIN and not growth.is_survey else limit


@linked
def measure_columns(scratch: Scratch, node: OpenNode) -> int:
    """Gives how many columns were measured: none after one that cannot be beaten."""
    enter_node(scratch, node)
    growth, limit, n_columns = scratch.growth, math.inf, scratch.growth.index.n_columns
    # Most nodes of a large tree are small and have two classes, and this is most of their time.
    is_simple = node.n_present == 2 and node.n_rows < growth.measure.n_tabled
    is_simple &= _needs_only_costs(growth) and not growth.is_binary
    for column in range(n_columns):
        if is_simple and growth.index.form[column] == GRANULES:
            cost = two_class_entropy(scratch, column)
            scratch.cost[column], scratch.chance_gain[column] = cost, 0.0
            limit = _next_limit(growth, limit, cost)
        elif load_flag(growth.cancelled):
            return 0
        else:
            limit = measure_column(scratch, scratch, node, column, limit)
        if limit <= scratch.tolerance:
            return column + 1
    return n_columns


@inner
def _score_by_gain(scratch: Scratch, n_columns: int) -> None:
    growth, per_weight = scratch.growth, 1 / scratch.node_weight
    highest_cost = scratch.node_cost - growth.min_gain * scratch.node_weight + scratch.tolerance
    for column in range(n_columns):
        cost = scratch.cost[column]
        gain = (scratch.node_cost - cost - scratch.chance_gain[column]) * per_weight
        scratch.score[column] = gain if cost <= highest_cost else math.nan


@inner
def _correct_by_tau(scratch: Scratch, n_columns: int) -> None:
    sign = -1 if scratch.growth.ranking == _KENDALL else 1
    for column in range(n_columns):
        scratch.score[column] *= 1 + sign * abs(scratch.correction[column])


@inner
def _score_by_ratio(scratch: Scratch, n_columns: int) -> None:
    """C4.5 ranks by gain ratio the columns that gain at least the average, with two branches of
    two rows. Where there is none, plain gain decides."""
    total, n_sound, best = 0.0, 0, 0.0
    for column in range(n_columns):
        gain = scratch.score[column]
        is_spent = scratch.chance_gain[column] > 0 and gain <= 0
        if gain == gain and scratch.correction[column] > 0 and not is_spent:
            total, n_sound, best = total + gain, n_sound + 1, max(best, gain)
    if best > TIE:
        least = max(total / n_sound - _AVERAGE_GAIN_SLACK, TIE)
        for column in range(n_columns):
            gain = scratch.score[column]
            scratch.score[column] = gain / scratch.correction[column] if gain >= least else math.nan


@inner
def _best_column(scratch: Scratch, n_columns: int) -> int:
    """The highest score; of equal ones, the lowest cost, and then the earliest."""
    best, best_score, best_cost = -1, -math.inf, math.inf
    for column in range(n_columns):
        score = scratch.score[column]
        if score >= best_score - scratch.tie:
            cost = scratch.cost[column] + scratch.chance_gain[column]
            if score > best_score + scratch.tie or cost < best_cost - scratch.tolerance:
                best, best_score, best_cost = column, score, cost
    return best


@inner
def look_ahead(
    scratch: Scratch, deeper: Scratch, node: OpenNode, column: int, kept: Floats, keeps: bool
) -> float:
    """The value of the tabulated split. If it `keeps`, `kept` gets each child's E by column."""
    growth, n_columns = scratch.growth, scratch.growth.index.n_columns
    describe_children(scratch, node)
    divide_pieces(scratch, node, column, growth.trial_entries)
    partition_all(scratch, node)
    value = 0.0
    for branch in range(scratch.n_branches):
        child = node_at(scratch.children, branch)
        if load_flag(growth.cancelled):
            break
        if growth.is_numeric:
            find_moments(growth, child)
        if is_pure(growth, child):
            continue
        n_usable = 0
        if measure_columns(deeper, child) == 0:
            break
        for other in range(n_columns):
            if scratch.cost[other] < math.inf:
                cost = min(deeper.cost[other] + deeper.chance_gain[other], deeper.node_cost)
                deeper.keys[n_usable] = max(cost, 0.0) / deeper.node_weight
                deeper.order[n_usable] = 0
                n_usable += 1
        if keeps:
            for place in range(n_usable):
                kept[branch * n_usable + place] = deeper.keys[place]
        sort_by_key(deeper.keys, deeper.order, n_usable)
        value += deeper.node_weight * discounted_sum(deeper.keys, n_usable, growth.base)
    return value / scratch.node_weight


@inner
def _score_by_lookahead(scratch: Scratch, deeper: Scratch, node: OpenNode, best: int) -> None:
    """The candidates score minus their value. `correction` gets the rescaled E."""
    growth, n_columns = scratch.growth, scratch.growth.index.n_columns
    lowest, highest = scratch.cost[best] + scratch.chance_gain[best], -math.inf
    for column in range(n_columns):
        if scratch.cost[column] < math.inf:
            highest = max(highest, scratch.cost[column] + scratch.chance_gain[column])
    n_candidates = 0
    for column in range(n_columns):
        cost = scratch.cost[column] + scratch.chance_gain[column]
        rescaled = rescale(cost, lowest, highest, scratch.tolerance)
        scratch.correction[column] = rescaled
        if not (column == best or growth.eta >= 1 or rescaled < growth.eta - TIE):
            scratch.score[column] = math.nan
        n_candidates += scratch.score[column] == scratch.score[column]
    # Nothing can beat a lone candidate, or one that leaves only pure children.
    if (n_candidates == 1 or lowest <= scratch.tolerance) and not growth.is_survey:
        return
    for column in range(n_columns):
        if scratch.score[column] == scratch.score[column]:
            find_split(scratch, node, column)
            scratch.score[column] = -look_ahead(scratch, deeper, node, column, deeper.keys, False)


@linked
def choose_column(scratch: Scratch, deeper: Scratch, node: OpenNode, n_columns: int) -> int:
    """The measured column to split on, or -1. `deeper` is for lookahead's second level."""
    ranking = scratch.growth.ranking
    _score_by_gain(scratch, n_columns)
    if ranking == _GAIN_RATIO:
        _score_by_ratio(scratch, n_columns)
    elif ranking in (_KENDALL, _KENDALL_PLUS):
        _correct_by_tau(scratch, n_columns)
    best = _best_column(scratch, n_columns)
    if ranking == _LOOKAHEAD and best >= 0:
        _score_by_lookahead(scratch, deeper, node, best)
        best = _best_column(scratch, n_columns)
    return best
