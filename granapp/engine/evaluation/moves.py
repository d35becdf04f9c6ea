"""How each segment's size and rate differ in new rows, and which moves are more than noise."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from granapp.engine.arrays import Cells, Floats, Ints, Longs, Mask
from granapp.engine.evaluation.distributions import fisher_exact, welch
from granapp.engine.evaluation.evaluation import LEVEL
from granapp.engine.evaluation.segments import Basis, node_rates, ranked_leaves
from granapp.engine.evaluation.significance import holm
from granapp.engine.evaluation.trials import independent_rows
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.groups import rows_seen_before
from granapp.engine.model.predict import route
from granapp.engine.model.schema import MISSING, Column, Schema
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

# A leaf was chosen because its training rows were extreme, so new rows fall back towards the
# average even if nothing has changed. So many standard errors of such a move are not counted.
ALLOWANCE = 2.0
_FEWEST_NEW_ROWS = 30  # with fewer, a file is the old one with some corrections
_FEWEST_FOR_MEANS = 10  # rows on each side; the mean of fewer is too far from normal


@dataclass(frozen=True, eq=False)
class Figures:
    """Of each segment in the tree's order, and last of all rows. NaN is no figure."""

    rows: Longs
    share: Floats  # of all rows, by weight
    n_independent: float  # how many independent rows the shares rest on
    rate: Floats  # or the mean; of the rows that have a target
    variance: Floats
    rated: Longs  # the rows that each rate rests on
    size: Floats  # how many independent rows those are worth


@dataclass(frozen=True, eq=False)
class Moves:
    tree: Tree
    nodes: Longs
    basis: Basis  # of the rates before
    before: Figures
    after: Figures
    # Adjusted together, so that the chance of any false alarm is at most the level.
    size_p: Floats
    rate_p: Floats
    n_old: int = 0  # rows of the new file that the old table had too

    @property
    def has_rates(self) -> bool:
        return not np.isnan(self.after.rate[-1])

    @property
    def size_moved(self) -> Mask:
        return self.size_p < LEVEL

    @property
    def rate_moved(self) -> Mask:
        return self.rate_p < LEVEL


def moves_of(
    tree: Tree, old: Dataset | None, new: Dataset, ends: Ints, job: Job, outside: Mask | None = None
) -> Moves:
    """`ends` are those of all rows of `new`, which may lack cells and targets.

    `old` is the tree's own dataset, if it is at hand. Rows that are in both are left out of the
    new ones, since the tests need two separate samples. So are those `outside` the tree's filter.
    """
    nodes = ranked_leaves(tree)
    basis = Basis.HELD_OUT if old and old.test else Basis.TRAINING
    before = _old_figures(tree, nodes, old, job) if old else _training_figures(tree, nodes)
    is_old = np.zeros(new.n_rows, bool)
    if old is not None and new.cells and new.labelled.any():
        is_old = rows_seen_before(old.whole, new)
    n_old = int(np.count_nonzero(is_old))
    if is_same := n_old > 0 and np.count_nonzero(new.labelled & ~is_old) < _FEWEST_NEW_ROWS:
        is_old[:] = False
    after = _figures(tree, nodes, new, ends, ~is_old if outside is None else ~is_old & ~outside)
    p_values = np.full((2, len(nodes) + 1), np.nan)
    if not is_same:
        p_values[:] = _p_values(tree, nodes, basis, before, after, job)
    is_tested = ~np.isnan(p_values)
    p_values[is_tested] = holm(p_values[is_tested].tolist())
    return Moves(tree, nodes, basis, before, after, p_values[0], p_values[1], n_old)


def without_targets(schema: Schema, n_rows: int) -> Dataset:
    """Rows of which only the number is known."""
    return Dataset(schema, (), missing_cells(schema.target, n_rows))


def missing_cells(column: Column, n_rows: int) -> Cells:
    return np.full(n_rows, np.int32(MISSING) if column.is_nominal else np.nan)


def _figures(tree: Tree, nodes: Longs, dataset: Dataset, ends: Ints, rows: Mask) -> Figures:
    weights = np.ones(dataset.n_rows) if dataset.weights is None else dataset.weights
    rows, are_counts = rows & (weights > 0), dataset.weights_are_counts
    # Rows that are kept together, such as a customer's, tell less than as many separate ones.
    worth = 1.0
    if dataset.labelled.any():
        worth = independent_rows(dataset, dataset.sample) / dataset.sample.effective_size

    def summed(chosen: Mask, amounts: Floats) -> Floats:
        sums = np.bincount(ends[chosen], amounts[chosen], tree.n_nodes)
        return np.append(sums[nodes], sums.sum())

    def effective(chosen: Mask) -> Floats:
        weight = summed(chosen, weights)
        squares = weight if are_counts else summed(chosen, weights**2)
        return worth * weight**2 / np.where(squares > 0, squares, 1)

    known, weight = rows & dataset.labelled, summed(rows, weights)
    counts = weights if are_counts else np.ones(len(rows))
    counted, rated = (np.rint(summed(each, counts)).astype(np.int64) for each in (rows, known))
    values = tree.target.tally(ends[known], tree.n_nodes, dataset.targets[known], weights[known])
    whole = values.merged(np.zeros(tree.n_nodes, np.intp), 1)
    rate, variance = _rates(tree, values.taken(nodes).joined([whole]))
    share, total = weight / (weight[-1] or 1), float(effective(rows)[-1])
    return Figures(counted, share, total, rate, variance, rated, effective(known))


def _old_figures(tree: Tree, nodes: Longs, old: Dataset, job: Job) -> Figures:
    """Sizes are those of all rows, and rates those of the test rows if there are any."""
    ends = route(tree, old.cells, old.n_rows, job=job)
    whole = _figures(tree, nodes, old.whole, ends, old.whole.labelled)
    if old.test is None:
        return whole
    test = _figures(tree, nodes, old.test, ends, old.test.labelled)
    return replace(test, rows=whole.rows, share=whole.share, n_independent=whole.n_independent)


def _training_figures(tree: Tree, nodes: Longs) -> Figures:
    places = np.append(nodes, 0)
    values, rows = tree.values.taken(places), tree.n_rows[places]
    figures = Figures(
        rows, values.weight / values.weight[-1], rows[-1], *_rates(tree, values), rows, rows * 1.0
    )
    if np.allclose(values.weight, rows):
        return figures
    # The tree does not keep how uneven its sampling weights were, so nothing can be tested.
    return replace(figures, n_independent=0.0, size=np.zeros(len(rows)))


def _rates(tree: Tree, values: Any) -> tuple[Floats, Floats]:
    rate = node_rates(tree, values)
    return rate, values.variance if tree.target.is_numeric else rate * (1 - rate)


def _p_values(
    tree: Tree, nodes: Longs, basis: Basis, before: Figures, after: Figures, job: Job
) -> tuple[Floats, Floats]:
    rates, variances = before.rate, before.variance
    if basis is Basis.TRAINING:
        rates, variances = _allowed_for_choice(tree, nodes, before, after)
    exact = cache(fisher_exact)  # a large tree has many small leaves with the same counts

    def two_shares(first: float, n_first: float, second: float, n_second: float) -> float:
        n, m = round(n_first), round(n_second)
        return exact(round(first * n), n, round(second * m), m) if n and m else math.nan

    size_p, rate_p = np.full((2, len(rates)), np.nan)
    for place in range(len(rates)):
        job.check()
        if place < len(nodes) > 1:
            size_p[place] = two_shares(
                before.share[place], before.n_independent, after.share[place], after.n_independent
            )
        n, m = before.size[place], after.size[place]
        if not tree.target.is_numeric:
            rate_p[place] = two_shares(rates[place], n, after.rate[place], m)
        elif min(n, m) >= _FEWEST_FOR_MEANS:
            move = after.rate[place] - rates[place]
            rate_p[place] = welch(move, variances[place], n, after.variance[place], m)
    return size_p, rate_p


def _allowed_for_choice(
    tree: Tree, nodes: Longs, before: Figures, after: Figures
) -> tuple[Floats, Floats]:
    """The training rates, moved by as much of the move as the choice of the leaves explains."""
    move, own = after.rate - before.rate, node_rates(tree)
    parents = np.append(own[np.maximum(tree.parent[nodes], 0)], own[0])
    leaves = np.append(own[nodes], own[0])
    falls_back = (move * (parents - leaves) > 0) | (move * (own[0] - leaves) > 0)
    # The leaves were also chosen for their small spread.
    variance = np.fmax(before.variance, after.variance)
    reach = falls_back * ALLOWANCE * np.sqrt(variance / np.maximum(before.size, 1))
    return before.rate + np.nan_to_num(np.clip(move, -reach, reach)), variance
