"""Making up rows, and randomised trees that vote on them as they grow, and are not stored."""

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs, Shorts
from granapp.engine.runtime.jit import inline, inner, kernel
from granapp.engine.runtime.machine import shift
from granapp.engine.runtime.struct import Struct

MAX_DEPTH = 60
STACK_SLOTS = 5 * (MAX_DEPTH + 2)
RANKS = 256  # a number's rank among the real rows is scaled to this, for distances


class Forest(Struct):
    """The first `n_real` rows have a target. The others are synthetic, and get votes."""

    n_rows: int
    n_real: int
    n_columns: int
    n_outputs: int  # the classes, or 1 for a number
    cells: Floats  # columns × rows
    is_nominal: Ints
    labels: Ints
    amounts: Floats  # each real row's weight; times its target, if that is a number
    weights: Floats
    targets: Floats
    n_tries: int  # random splits, of which a node takes the best
    random_state: int
    votes: Floats  # (n_rows - n_real) × outputs
    # Working space.
    order: Ints  # the rows, with each node's real ones, and its others, in a range
    stack: Longs
    totals: Floats
    inside: Floats


@inline
def _random_below(forest: Forest, bound: int) -> int:
    forest.random_state = forest.random_state * 6364136223846793005 + 1442695040888963407
    return ((forest.random_state >> 32) & 0xFFFFFFFF) * bound >> 32


@inline
def _near_row(forest: Forest, positions: Shorts, row: int, n_draws: int) -> int:
    """The nearest of some random real rows."""
    n_columns, nearest, least = forest.n_columns, row, 1 << 30
    own = shift(positions, row * n_columns)
    for _ in range(n_draws):
        other = _random_below(forest, forest.n_real)
        theirs, distance = shift(positions, other * n_columns), np.int32(0)
        for column in range(n_columns):
            distance += np.int32(
                min(abs(np.int16(own[column] - theirs[column])), np.int16(RANKS // 2))
            )
        if distance < least and other != row:
            nearest, least = other, int(distance)
    return nearest


@kernel
def make_up_rows(
    forest: Forest,
    origins: Ints,
    positions: Shorts,
    ranks: Ints,
    ascending: Floats,
    n_draws: int,
    moved: int,
    swapped: int,
) -> None:
    """Each synthetic row is its origin, moved part of the way towards a near row.

    A number moves in ranks, so it is always one of its column's real values. Of every 100 cells,
    `moved` numbers and `swapped` categories change.
    """
    n_real, n_rows, cells = forest.n_real, forest.n_rows, forest.cells
    for made in range(len(origins)):
        row = origins[made]
        other = _near_row(forest, shift(positions, 0), row, n_draws)
        for column in range(forest.n_columns):
            own, theirs = cells[column * n_rows + row], cells[column * n_rows + other]
            draw = _random_below(forest, 100)
            if forest.is_nominal[column] or own != own or theirs != theirs:
                own = theirs if draw < swapped else own
            elif draw < moved and own != theirs:
                low, high = ranks[column * n_real + row], ranks[column * n_real + other]
                rank = min(low, high) + _random_below(forest, abs(high - low) + 1)
                own = ascending[column * n_real + rank]
            cells[column * n_rows + n_real + made] = own


@inner
def _partition(forest: Forest, start: int, end: int, offset: int, low: float, high: float) -> int:
    """Move the rows whose cell lies from low to high to the front, and return where they end."""
    order, cells, middle = forest.order, shift(forest.cells, offset), start
    for place in range(start, end):
        row = order[place]
        order[place] = order[middle]
        order[middle] = row
        middle += (cells[row] >= low) & (cells[row] <= high)
    return middle


@inner
def _merit(
    forest: Forest, start: int, end: int, cells: Floats, low: float, high: float, weight: float
) -> float:
    """The higher, the lower the Gini impurity or squared error that the split leaves."""
    order, labels, amounts, weights, inside = (
        forest.order,
        forest.labels,
        forest.amounts,
        forest.weights,
        forest.inside,
    )
    weight_in = 0.0
    if forest.n_outputs <= 2:
        last_in = 0.0
        for place in range(start, end):
            row = order[place]
            is_in = (cells[row] >= low) & (cells[row] <= high)
            weight_in += weights[row] * is_in
            last_in += amounts[row] * (is_in & (labels[row] == forest.n_outputs - 1))
        inside[0] = weight_in - last_in
        inside[forest.n_outputs - 1] = last_in
    else:
        for label in range(forest.n_outputs):
            inside[label] = 0.0
        for place in range(start, end):
            row = order[place]
            amount = weights[row] * ((cells[row] >= low) & (cells[row] <= high))
            inside[labels[row]] += amount
            weight_in += amount
    squares_in = squares_out = 0.0
    for label in range(forest.n_outputs):
        squares_in += inside[label] ** 2
        squares_out += (forest.totals[label] - inside[label]) ** 2
    if min(weight_in, weight - weight_in) <= 1e-12 * weight:
        return -1.0
    return squares_in / weight_in + squares_out / (weight - weight_in)


@inner
def _random_split(forest: Forest, start: int, end: int, weight: float) -> tuple[int, float, float]:
    """The best of some splits that each part two random rows with different targets.

    Gives where its column starts in `cells` (-1 if none was found), and its first branch's range.
    """
    order, cells, targets = forest.order, forest.cells, forest.targets
    best_merit, best_offset, best_low, best_high = -1.0, -1, 0.0, 0.0
    tries = 0
    for _ in range(16 * forest.n_tries):
        one = order[start + _random_below(forest, end - start)]
        place = start + _random_below(forest, end - start)
        while targets[order[place]] == targets[one]:
            place = place + 1 if place + 1 < end else start
        column = _random_below(forest, forest.n_columns)
        offset = column * forest.n_rows
        first, second = cells[offset + one], cells[offset + order[place]]
        if first == second or (first != first and second != second):
            continue
        low = high = first
        if first != first or second != second:
            low, high = -np.inf, np.inf  # known against missing
        elif not forest.is_nominal[column]:
            cut = first + (second - first) * (_random_below(forest, 1024) / 1024)
            low, high = (-np.inf, cut) if first < second else (cut, np.inf)
        merit = _merit(forest, start, end, shift(cells, offset), low, high, weight)
        if merit > best_merit:
            best_merit, best_offset, best_low, best_high = merit, offset, low, high
        tries += 1
        if tries == min(forest.n_tries, 2 * (end - start)):
            break
    return best_offset, best_low, best_high


@kernel
def add_votes(forest: Forest, n_taught: int) -> None:
    """Grow a tree on the first `n_taught` rows of `order`. Synthetic rows get their leaf's mean."""
    order, stack, totals, n_outputs = forest.order, forest.stack, forest.totals, forest.n_outputs
    start, end, first, last, depth = 0, n_taught, forest.n_real, forest.n_rows, 0
    top = 0
    while True:
        for label in range(n_outputs):
            totals[label] = 0.0
        weight, is_mixed = 0.0, False
        for place in range(start, end):
            row = order[place]
            totals[forest.labels[row]] += forest.amounts[row]
            weight += forest.weights[row]
            is_mixed |= forest.targets[row] != forest.targets[order[start]]
        if is_mixed and first < last and depth < MAX_DEPTH:
            offset, low, high = _random_split(forest, start, end, weight)
            if offset >= 0:
                middle = _partition(forest, start, end, offset, low, high)
                between = _partition(forest, first, last, offset, low, high)
                depth += 1
                stack[top], stack[top + 1], stack[top + 2] = middle, end, between
                stack[top + 3], stack[top + 4] = last, depth
                end, last, top = middle, between, top + 5
                continue
        for label in range(n_outputs):
            mean = totals[label] / weight
            if mean != 0:
                votes = shift(forest.votes, label - forest.n_real * n_outputs)
                for place in range(first, last):
                    votes[order[place] * n_outputs] += mean
        if top == 0:
            return
        top -= 5
        start, end, first = stack[top], stack[top + 1], stack[top + 2]
        last, depth = stack[top + 3], stack[top + 4]
