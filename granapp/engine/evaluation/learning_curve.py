"""A score against the number of rows that the trees are grown on."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.evaluation import evaluate
from granapp.engine.evaluation.trials import Trials, evenly_held_out
from granapp.engine.growing.grow import grow
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import Deck
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

SHARES = (0.05, 0.1, 0.2, 0.4, 0.7, 1.0)


@dataclass(frozen=True, eq=False)
class LearningCurve:
    rows: Floats  # the mean size of the training parts
    figures: tuple[dict[str, float], ...]

    def of(self, metric: str) -> Floats:
        return np.array([each.get(metric, np.nan) for each in self.figures])


def learning_curve(trials: Trials, settings: Settings, job: Job) -> LearningCurve:
    """Each point is tested on the same rows, by trees grown on a share of the other rows."""
    sizes: dict[float, list[int]] = {share: [] for share in SHARES}
    quiet = job.quiet()

    def learn(share: float, dataset: Dataset, sample: Sample) -> Tree:
        job.progress(sum(map(len, sizes.values())) / (len(SHARES) * trials.count))
        if share < 1:
            sample = evenly_held_out(Deck(dataset, sample, trials.seed), share).test(0)
        sizes[share].append(sample.size)
        return grow(dataset, settings, sample, quiet)

    figures = tuple(evaluate(trials, settings, quiet, partial(learn, s)).figures for s in SHARES)
    return LearningCurve(np.array([np.mean(sizes[share]) for share in SHARES]), figures)
