"""Testing formulas on rows that had no part in picking them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.distributions import t_two_sided
from granapp.engine.growing.auto.sizes import Sizes
from granapp.engine.growing.greedy.grower import grow_greedy
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import Deck
from granapp.engine.model.groups import groups_of
from granapp.engine.model.predict import ends_of
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import target_for
from granapp.engine.runtime.job import Job
from granapp.engine.suggesting.pairs import Pair, with_pairs
from granapp.engine.suggesting.screening import RULE

_FOLDS = 3
_SHRINKAGES = np.array([3.0, 50])
_SIZES = np.unique(np.rint(2 ** (np.arange(21) / 2)).astype(np.int64))
_MOST_LEAVES = 600


@dataclass(frozen=True, eq=False)
class Errors:
    """A tree's results on the confirming rows."""

    by_row: Floats  # the squared error, which for classes is the Brier score
    mean: float
    of_one_leaf: float
    score: float  # accuracy, or R²


class Confirmation:
    """The tested rows are dealt into folds, and each is predicted by a tree of all other rows.

    A row's error is its mean over several deals, which evens out the luck of single trees.
    """

    def __init__(self, dataset: Dataset, tested: Sample, n_deals: int, job: Job) -> None:
        self._dataset, self._job, self._n_deals = dataset, job, n_deals
        deals = [Deck(dataset, tested, seed).folds(_FOLDS) for seed in range(n_deals)]
        self._tests = [folds.test(fold) for folds in deals for fold in range(folds.count)]
        self._trainings = [dataset.sample.within(~test.rows) for test in self._tests]
        self._settings = Settings(split="binary", min_leaf=max(dataset.n_rows // _MOST_LEAVES, 3))
        self._target = target_for(dataset, self._settings, dataset.sample)
        self._rows, self._weight, own = tested.numbers, tested.weight, tested.own_weights
        self._shares = (np.ones(len(self._rows)) if own is None else own) / tested.weight
        groups = groups_of(dataset).of_row
        units = self._rows if groups is None else groups[self._rows]
        self._unit = np.unique(units, return_inverse=True)[1]

    def errors(self, pairs: Sequence[Pair]) -> Errors:
        """Of the tree with these formulas, at the size and shrinkage that suit it best."""
        dataset, job = with_pairs(self._dataset, pairs), self._job
        grown = [
            Sizes.of(grow_greedy(dataset, self._settings, RULE, training, job, self._target))
            for training in self._trainings
        ]
        trials = list(zip(grown, self._tests, strict=True))
        losses = np.sum([s.losses(dataset, test, _SHRINKAGES, _SIZES) for s, test in trials], 0)
        shrinkage, size = np.unravel_index(losses.argmin(), losses.shape)
        squares, hits = np.zeros((2, dataset.n_rows))
        for sizes, test in trials:
            tree, estimates = sizes.cut(int(_SIZES[size]), _SHRINKAGES[shrinkage])
            rows, ends = test.numbers, ends_of(tree, dataset, test)
            targets = dataset.targets[rows]
            if self._target.is_numeric:
                squares[rows] += (estimates[ends, 0] - targets) ** 2
            else:
                squares[rows] += (estimates**2).sum(axis=1)[ends] - 2 * estimates[ends, targets] + 1
                hits[rows] += estimates.argmax(axis=1)[ends] == targets
        by_row = squares[self._rows] / self._n_deals
        mean = float(self._shares @ by_row)
        of_one_leaf = float(losses[0, 0]) / self._weight / self._n_deals
        score = float(self._shares @ hits[self._rows]) / self._n_deals
        if self._target.is_numeric and of_one_leaf:
            score = 1 - mean / of_one_leaf
        return Errors(by_row, mean, of_one_leaf, score)

    def p_value(self, before: Errors, after: Errors) -> float:
        """Of a one-sided paired t-test that the error fell. A group of rows is one observation."""
        lead = before.mean - after.mean
        of_units = np.bincount(self._unit, self._shares)
        degrees = 1 / float(of_units @ of_units) - 1
        if lead <= 0 or degrees < 1:
            return 1.0
        # In units of the lead, so that the squares of a huge target's errors stay finite.
        spread = np.bincount(self._unit, self._shares * ((before.by_row - after.by_row) / lead - 1))
        error = math.sqrt(float(spread @ spread) * (1 + 1 / degrees))
        return t_two_sided(1 / max(error, 1e-9), degrees) / 2
