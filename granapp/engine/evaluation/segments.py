"""A tree's leaves as segments: ranked by rate or mean, with their figures on any rows."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs, Mask
from granapp.engine.caching import cached_property
from granapp.engine.evaluation.distributions import t_critical
from granapp.engine.evaluation.interest import positive_of
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import ends_of
from granapp.engine.model.rates import wilson_interval
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import Kind
from granapp.engine.model.tree import Tree

_Z = 1.959963984540054  # for 95% intervals
_DEGREES = (60, 30, 20, 14, 10, 8, 7, 6, 5, 4, 3, 2, 1)  # Student's t is interpolated between these


class Basis(Enum):
    """The rows that the figures come from."""

    TRAINING = auto()
    HELD_OUT = auto()
    FILE = auto()


@dataclass(frozen=True, eq=False)
class Segments:
    """Each array follows `nodes`. For a numeric target a rate is a mean. NaN is no figure."""

    tree: Tree
    basis: Basis
    nodes: Longs
    rows: Longs
    weight: Floats
    size: Floats  # the number of equally weighted rows that would tell as much
    rate: Floats
    low: Floats  # the ends of the rate's 95% interval
    high: Floats
    # These three include the rows that match no branch, and so are in no segment.
    n_rows: int
    total_weight: float
    overall: float  # the rate of all rows

    @property
    def unmatched(self) -> int:
        return self.n_rows - int(self.rows.sum())

    @cached_property
    def has_lift(self) -> bool:
        """Ratios and shares of a total mean nothing for dates, or for numbers of both signs."""
        is_amount = self.tree.schema.target.kind is not Kind.DATE and not (self.rate < 0).any()
        return is_amount and self.overall > 0

    @cached_property
    def amount(self) -> Floats:
        """The weight of the class of interest, or the sum of the numbers."""
        return np.nan_to_num(self.rate) * self.weight

    @cached_property
    def lift(self) -> Floats:
        return self.rate / (self.overall if self.has_lift else np.nan)

    @cached_property
    def covered(self) -> Floats:
        """The share of all rows, by weight, in each segment and those above it."""
        return np.minimum(_ratio(self.weight.cumsum(), self.total_weight), 1)

    @cached_property
    def captured(self) -> Floats:
        """The share of all positives, or of the numbers' sum, in each segment and those above."""
        total = self.overall * self.total_weight if self.has_lift else 0.0
        return np.minimum(_ratio(self.amount.cumsum(), total).round(14), 1)

    @cached_property
    def running_rate(self) -> Floats:
        """The rate of each segment together with those above it."""
        return _ratio(self.amount.cumsum(), self.weight.cumsum())

    def top(self, share: float) -> int:
        """How many of the first segments come nearest to this share of the rows; at least one."""
        distance = np.where(self.covered > 0, np.abs(self.covered - share), np.inf)
        return int(distance.argmin()) + 1

    def flags(self, places: Longs | slice) -> Mask:
        """For each node, whether it is one of these segments."""
        flags = np.zeros(self.tree.n_nodes, bool)
        flags[self.nodes[places]] = True
        return flags


def node_rates(tree: Tree, values: Any = None) -> Floats:
    """The rate or the mean of each set of `values`, which are by default the tree's own."""
    values = tree.values if values is None else values
    if tree.target.is_numeric:
        return np.where(values.weight > 0, values.mean, np.nan)
    return _ratio(values.at(np.full(len(values), positive_of(tree))), values.weight)


def ranked_leaves(tree: Tree) -> Longs:
    """By falling training rate. Of equal rates, the one that rests on more rows is further out."""
    leaves, rates = np.flatnonzero(tree.is_leaf), node_rates(tree)
    outwards = np.where(rates[leaves] >= rates[0], -1, 1) * tree.n_rows[leaves]
    return leaves[np.lexsort((outwards, -rates[leaves]))]


def segment_numbers(tree: Tree) -> Longs:
    """Each leaf's rank, from 1. Other nodes have 0."""
    numbers = np.zeros(tree.n_nodes, np.int64)
    numbers[ranked_leaves(tree)] = np.arange(1, tree.n_leaves + 1)
    return numbers


def best_segments(tree: Tree, dataset: Dataset | None) -> Segments:
    """The fairest figures that the tree's own dataset can give."""
    if dataset is None or (dataset.test is None and dataset.sample.weights is None):
        return segments_of(tree)
    rows, basis = (dataset.test, Basis.HELD_OUT) if dataset.test else (dataset, Basis.TRAINING)
    return segments_at(tree, ends_of(tree, rows, rows.sample), rows, rows.sample, basis)


def segments_of(tree: Tree) -> Segments:
    """On the training rows, from the tree's own figures."""
    # The tree does not keep how uneven its sampling weights were, so then there is no interval.
    is_counted = np.allclose(tree.values.weight, tree.n_rows)
    size = np.where(is_counted, tree.n_rows, np.nan)
    whole = tree.values.taken(np.zeros(1, np.intp))
    return _ranked(tree, Basis.TRAINING, tree.values, tree.n_rows, size, whole, tree.n_rows[0])


def segments_at(tree: Tree, ends: Ints, dataset: Dataset, sample: Sample, basis: Basis) -> Segments:
    """From the node where each row of the sample ends. Only the dataset's targets are read."""
    weights, n_nodes = sample.own_weights, tree.n_nodes
    values = tree.target.tally(ends, n_nodes, dataset.targets[sample.numbers], weights)
    size = rows = np.bincount(ends, weights if sample.are_counts else None, n_nodes).astype(float)
    if weights is not None and not sample.are_counts:
        size = _ratio(values.weight**2, np.bincount(ends, weights**2, n_nodes))
    whole = values.merged(np.zeros(n_nodes, np.intp), 1)
    return _ranked(tree, basis, values, np.rint(rows).astype(np.int64), size, whole, sample.size)


def _ranked(
    tree: Tree, basis: Basis, values: Any, rows: Longs, size: Floats, whole: Any, n_rows: int
) -> Segments:
    nodes = ranked_leaves(tree)
    rate, size = node_rates(tree, values)[nodes], size[nodes]
    if tree.target.is_numeric:
        low, high = _mean_interval(rate, values.variance[nodes], size)
    else:
        low, high = wilson_interval(rate, size, _Z)
    figures = rows[nodes], values.weight[nodes], size, rate, low, high
    totals = int(n_rows), float(whole.weight[0]), float(node_rates(tree, whole)[0])
    return Segments(tree, basis, nodes, *figures, *totals)


def _mean_interval(mean: Floats, variance: Floats, size: Floats) -> tuple[Floats, Floats]:
    degrees = np.where(size >= 2, size - 1, np.nan)
    known = [t_critical(0.05, each) for each in _DEGREES]
    t = np.interp(1 / degrees, [0, *(1 / each for each in _DEGREES)], [_Z, *known])
    reach = t * np.sqrt(variance / degrees)
    return mean - reach, mean + reach


def _ratio(amounts: Floats, totals: Any) -> Floats:
    return amounts / np.where(totals > 0, totals, np.nan)
