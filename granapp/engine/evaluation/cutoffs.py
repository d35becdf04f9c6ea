"""What any cut-off does to rows that were tested. No tree is grown again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.comparison import Comparison
from granapp.engine.evaluation.configuration import Learner
from granapp.engine.evaluation.evaluation import Evaluation, TrialResult
from granapp.engine.evaluation.scores import confusion_of
from granapp.engine.evaluation.summary import Summary
from granapp.engine.model.costs import Cutoff, class_code
from granapp.engine.model.target import labels_by_cutoff, lowered


def relabelled(comparison: Comparison, learner: Learner, cutoff: Cutoff) -> Comparison:
    """With the scores that `learner` has under this cut-off."""
    entry = comparison.entries[learner]
    positive = class_code(comparison.trials.dataset.schema, cutoff[0])
    if (summary := entry.summary) is None:
        return comparison

    def cut(result: TrialResult) -> TrialResult:
        labels = labels_by_cutoff(result.outcomes.probabilities, positive, cutoff[1])
        return replace(result, outcomes=replace(result.outcomes, predicted=labels))

    repeats = [Evaluation(e.trials, tuple(map(cut, e.results))) for e in summary.evaluations]
    entry = replace(entry, results={}, summary=Summary.of(repeats, list(summary.intervals)))
    return Comparison(comparison.trials, {**comparison.entries, learner: entry}, comparison.metric)


class Confusions:
    """The confusion matrix, as a mean over the repeats; for a `pair` of classes, at any cut-off."""

    def __init__(self, repeats: Sequence[Evaluation], pair: Sequence[int] = ()) -> None:
        first, *others = (each.outcomes() for each in repeats)
        outcomes = first.joined(others)
        self._uncut, self._pair = confusion_of(outcomes) / len(repeats), pair
        self._occurring = np.flatnonzero(self._uncut.sum(axis=1))
        # For each class, its probabilities from the lowest up, and the rows below each of them.
        self._below: dict[int, tuple[Floats, Floats]] = {}
        n_groups = len(outcomes.actual)
        for positive in pair:
            levels = outcomes.probabilities.at(np.full(n_groups, positive))
            order = np.argsort(levels)
            rows = [outcomes.actual.at(np.full(n_groups, c))[order] for c in self._occurring]
            below = np.pad(np.cumsum(rows, axis=1), ((0, 0), (1, 0))) / len(repeats)
            self._below[positive] = levels[order], below

    def at(self, cutoff: tuple[int, float] | None) -> Floats:
        if cutoff is None:
            return self._uncut
        (positive, level), confusion = cutoff, np.zeros_like(self._uncut)
        levels, below = self._below[positive]
        passed_over = below[:, np.searchsorted(levels, lowered(level))]
        confusion[self._occurring, sum(self._pair) - positive] = passed_over
        confusion[self._occurring, positive] = below[:, -1] - passed_over
        return confusion
