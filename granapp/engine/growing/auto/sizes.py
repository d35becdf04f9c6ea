"""One grown tree at every size, with estimates for its nodes."""

from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Floats, Longs
from granapp.engine.caching import cached_property
from granapp.engine.growing.pruning.cost_complexity import Path
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.kernels import add_downwards
from granapp.engine.model.predict import recounted
from granapp.engine.model.rates import wilson_interval
from granapp.engine.model.sample import Sample
from granapp.engine.model.tree import Tree
from granapp.engine.model.values import per_weight

_MOST_ESTIMATES = 1_000_000  # nodes × classes
_LEAST_PROBABILITY = 1e-6
_Z_OF_99 = 2.576


@dataclass(frozen=True, eq=False)
class Sizes:
    """Splits enter one by one, in the order of the squared error that they and those below save.

    For classes, squared error is the Brier score. Unlike a count of mistakes, it values a split
    that separates rates without changing the label.
    """

    tree: Tree
    means: Floats  # nodes × outputs: the classes' shares, or the number
    splits: Longs

    @classmethod
    def of(cls, tree: Tree, sums: Floats | None = None, weights: Floats | None = None) -> "Sizes":
        """The means are the tree's own, unless its nodes' `sums` and `weights` are given."""
        if sums is None or weights is None:
            tree = _within_memory(tree)
            sums, weights = tree.target.sums(tree.values), tree.values.weight
        means = per_weight(sums, weights[:, None])
        price = Path.of(tree, -(sums * means).sum(axis=1)).price
        splits = np.flatnonzero(~tree.is_leaf)
        return cls(tree, means, splits[np.argsort(-price[splits], kind="stable")])

    @cached_property
    def leaves(self) -> Longs:
        """With no split, with the first, and so on."""
        return np.cumsum(np.append(1, np.diff(self.tree.child_start)[self.splits] - 1))

    def n_splits(self, most_leaves: Longs | int) -> Longs:
        return np.searchsorted(self.leaves, most_leaves, "right") - 1

    def estimates(self, shrinkage: float) -> Floats:
        """Hierarchical shrinkage (Agarwal et al., 2022): a step from a small node counts less."""
        tree, parent = self.tree, self.tree.parent
        estimates = self._steps * (1 / (1 + shrinkage / tree.n_rows.take(parent)))[:, None]
        estimates[0] = self.means[0]
        add_downwards(parent, estimates)
        if tree.target.is_numeric:
            return estimates
        # What lifts a class to its least rate comes from the others' room above theirs.
        room = np.maximum(estimates - self._least_rates, 0)
        spare = 1 - _row_sums(self._least_rates)
        estimates = self._least_rates + room * spare / _row_sums(room)
        return estimates * (1 - _LEAST_PROBABILITY * estimates.shape[1]) + _LEAST_PROBABILITY

    @cached_property
    def _steps(self) -> Floats:
        return self.means - self.means.take(self.tree.parent, axis=0)

    @cached_property
    def _least_rates(self) -> Floats:
        """No estimate may contradict its node's counts, as a low one for 9 rows of 9 would."""
        rates = self.tree.values.shares().dense()
        return wilson_interval(rates, self.tree.n_rows[:, None], _Z_OF_99)[0]

    def cut(self, most_leaves: int, shrinkage: float) -> tuple[Tree, Floats]:
        """The tree of this size, and its estimates."""
        is_cut = np.ones(self.tree.n_nodes, bool)
        is_cut[self.splits[: int(self.n_splits(most_leaves))]] = False
        return self.tree.pruned(is_cut), self.estimates(shrinkage)[~self.tree.below(is_cut)]

    def losses(self, dataset: Dataset, test: Sample, shrinkages: Floats, sizes: Longs) -> Floats:
        """Shrinkages × sizes: the squared error on a sample."""
        tree, parent = self.tree, self.tree.parent
        values = recounted(tree, dataset, test).values
        sums, weights = tree.target.sums(values), values.weight
        # A class that is written as a 1 among 0s has the square 1.
        squares = (
            values.squares[0] + sums[0, 0] * values.mean[0]
            if tree.target.is_numeric
            else weights[0]
        )

        def excess(estimates: Floats) -> Floats:
            return np.einsum("ij,ij->i", estimates, weights[:, None] * estimates - 2 * sums)

        def by_size(shrinkage: float) -> Floats:
            estimates = self.estimates(shrinkage)
            own = excess(estimates)
            of_parent = excess(estimates.take(parent, axis=0))
            saved = np.bincount(parent[1:], (of_parent - own)[1:], tree.n_nodes)
            return (
                squares + own[0] - np.append(0, saved[self.splits].cumsum())[self.n_splits(sizes)]
            )

        return np.array([by_size(shrinkage) for shrinkage in shrinkages])


def _row_sums(matrix: Floats) -> Floats:
    """`sum` is several times slower on short rows."""
    return np.einsum("ij->i", matrix)[:, None]


def _within_memory(tree: Tree) -> Tree:
    """With many classes, only the nodes with the most rows."""
    most_nodes = _MOST_ESTIMATES // max(len(tree.schema.classes), 1)
    if tree.n_nodes <= most_nodes:
        return tree
    return tree.pruned((tree.n_rows <= np.sort(tree.n_rows)[-most_nodes // 2]) & (tree.parent >= 0))
