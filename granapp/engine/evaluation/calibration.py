"""Ranges around a regression tree's predictions that hold what they claim on new rows.

A leaf's own spread is too small, since the tree was fitted to its rows. So trees are grown on
folds, and their errors on the other rows are measured in units of their leaves' spread. The
quantiles of those errors then scale the real tree's spreads (cross-conformal prediction).
"""

from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Floats, Longs
from granapp.engine.growing.grow import grow
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import Deck, for_each_fold
from granapp.engine.model.predict import ends_of
from granapp.engine.model.target import Calibration, Numbers
from granapp.engine.model.tree import Tree
from granapp.engine.model.values import Moments, per_weight
from granapp.engine.runtime.job import Job

COVERAGE = 0.9  # the share of new rows that a range is to hold
_FOLDS = 5
_FEWEST_UNITS = 19  # fewer errors have no 5% in each tail


def calibrated(tree: Tree, dataset: Dataset, job: Job | None = None) -> Tree:
    """The dataset's tree, with `range_of`. Classes, and too few rows, get no ranges."""
    if not isinstance(tree.target, Numbers) or tree.target.calibration:
        return tree
    key = tree.settings
    found = dataset.derived.get("calibration", key) or _calibration(tree, dataset, job or Job())
    dataset.derived.put("calibration", found, key)
    return replace(tree, target=replace(tree.target, calibration=found))


def _calibration(tree: Tree, dataset: Dataset, job: Job) -> Calibration | None:
    deck = Deck(dataset, dataset.sample, tree.settings.seed)
    if len(deck) < _FEWEST_UNITS:
        return None
    folds = deck.folds(_FOLDS)

    def test(fold: int) -> tuple[Floats, Floats, Longs, Moments]:
        job.progress(fold / folds.count)
        grown = grow(dataset, tree.settings, folds.training(fold), job.quiet())
        tested = folds.test(fold)
        ends, targets = ends_of(grown, dataset, tested), dataset.targets[tested.numbers]
        weights = grown.target.row_weights(targets, tested.own_weights)
        return (
            targets - grown.prediction[ends],
            weights,
            grown.n_rows[ends],
            grown.values.taken(ends),
        )

    *arrays, leaves = zip(*for_each_fold(test, folds.count), strict=True)
    errors, weights, n_rows = map(np.concatenate, arrays)
    fitted = Calibration(COVERAGE, float(np.average(errors**2, weights=weights)), 0.0, 0.0)
    scaled = per_weight(errors, fitted.deviations(leaves[0].joined(leaves[1:]), n_rows))
    # The new row counts as one more error, which may be the largest.
    inside = min((1 + COVERAGE) / 2 * (1 + 1 / len(deck)), 1)
    low, high = np.quantile(scaled, (1 - inside, inside), weights=weights, method="inverted_cdf")
    return replace(fitted, low=min(float(low), 0.0), high=max(float(high), 0.0))
