"""What the repeats of a test add up to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from granapp.engine.evaluation.evaluation import Evaluation, interval


@dataclass(frozen=True, eq=False)
class Summary:
    evaluations: tuple[Evaluation, ...]  # one for each repeat so far
    figures: dict[str, float]  # the mean over the repeats of each score that is defined
    intervals: dict[str, tuple[float, float]]  # of the metric, and of the plain score
    mean_leaves: float

    @classmethod
    def of(cls, evaluations: Sequence[Evaluation], metrics: Sequence[str]) -> "Summary":
        figures = {
            key: math.fsum(each.figures[key] for each in evaluations) / len(evaluations)
            for key in evaluations[0].figures
            if all(key in each.figures for each in evaluations)
        }
        intervals = {key: interval(evaluations, key) for key in metrics if key in figures}
        leaves = math.fsum(each.mean_leaves for each in evaluations) / len(evaluations)
        return cls(tuple(evaluations), figures, intervals, leaves)

    @property
    def first(self) -> Evaluation:
        """A row's own answer is that of the first repeat, which tests each row once."""
        return self.evaluations[0]
