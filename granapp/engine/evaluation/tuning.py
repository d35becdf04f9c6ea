"""The map of lookahead's η and Base, and choosing a cell of it."""

import math
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.comparison import baseline_score
from granapp.engine.evaluation.evaluation import Evaluation, evaluate, run_trial
from granapp.engine.evaluation.metrics import METRICS, plain_metric
from granapp.engine.evaluation.trials import Note, Trials, cross_validation
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.rule import TIE
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.threads import parallel_map

ETAS = tuple(step / 20 for step in range(21))
BASES = tuple(step / 10 for step in range(11))
TUNING_FOLDS = 5
_SECONDS_BETWEEN_REPORTS = 0.1

Cell = tuple[int, int]  # places in the map's etas and bases


@dataclass(frozen=True, eq=False)
class TuningMap:
    """Arrays are η × Base, and NaN where they are not worked out."""

    settings: Settings  # the options that all cells share
    etas: Sequence[float]
    bases: Sequence[float]
    mean_depth: Floats
    leaves: Floats
    score: Floats  # negated, if less of the metric is better
    standard_error: Floats
    baseline: float = math.nan  # its score, never negated
    remarks: tuple[Note | str, ...] = ()  # on the folds

    def settings_at(self, cell: Cell) -> Settings:
        return replace(self.settings, eta=self.etas[cell[0]], base=self.bases[cell[1]])

    def choice(self) -> Cell:
        """Of the cells within one standard error of the best score, the simplest tree's."""
        best = np.unravel_index(np.argmax(self.score), self.score.shape)
        least = self.score[best] - self.standard_error[best] - TIE * abs(self.score[best])
        good_enough = ~(self.score < least)  # all, if the score is undefined
        cells = [(int(eta), int(base)) for eta, base in np.argwhere(good_enough)]
        return min(cells, key=lambda c: (self.leaves[c], self.mean_depth[c], -self.score[c]))


def lookahead_like(settings: Settings, eta: float = 0.0, base: float = 0.0) -> Settings:
    """Lookahead, with the limits and pruning of `settings` if theirs is a greedy strategy too."""
    strategy = STRATEGIES[settings.strategy]
    shared = {name: getattr(settings, name) for name in strategy.options if strategy.rule}
    return settings_for("lookahead", **shared | {"eta": eta, "base": base}).with_costs_of(settings)


def tuning_map(
    dataset: Dataset,
    settings: Settings,
    with_score: bool,
    sample: Sample | None = None,
    job: Job | None = None,
    etas: Sequence[float] = ETAS,
    bases: Sequence[float] = BASES,
    metric: str | None = None,
) -> TuningMap:
    """Grow lookahead's tree in each cell, on all cores. `job.partial` gets the map as it fills."""
    job = job or Job()
    quiet, lock = job.quiet(), threading.Lock()
    trials = cross_validation(dataset, TUNING_FOLDS, settings.seed, sample) if with_score else None
    trials = trials and trials.with_costs_of(settings)
    metric = metric or plain_metric(dataset)
    figures = np.full((4, len(etas), len(bases)), np.nan)
    baseline = baseline_score(trials, metric) if trials else math.nan
    remarks = trials.remarks if trials else ()

    def map_of(values: Floats) -> TuningMap:
        depth, leaves, score, error = values
        return TuningMap(settings, etas, bases, depth, leaves, score, error, baseline, remarks)

    result = map_of(figures)
    # At η = 0 there is one candidate, so Base has no effect, and one tree fills the column.
    cells = [(e, b) for e, b in product(range(len(etas)), range(len(bases))) if etas[e] or not b]
    n_done, reported = 0, time.monotonic()

    def fill(cell: Cell) -> None:
        nonlocal n_done, reported
        quiet.check()
        measured = _measure(dataset, result.settings_at(cell), sample, trials, metric, quiet)
        eta, base = cell
        with lock:
            figures[:, eta, slice(base, base + 1) if etas[eta] else slice(None)] = measured
            n_done += 1
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                job.progress(n_done / len(cells))
                job.partial(map_of(figures.copy()))

    # Scattered cells first, so that a slow map shows its outline early.
    parallel_map(fill, sorted(cells, key=lambda cell: -math.gcd(*cell, 4)))
    return result


def _measure(
    dataset: Dataset,
    settings: Settings,
    sample: Sample | None,
    trials: Trials | None,
    metric: str,
    job: Job,
) -> list[list[float]]:
    tree = grow(dataset, settings, sample, job)
    score = error = math.nan
    if trials:
        evaluation = evaluate(trials, settings, job)
        score = METRICS[metric].sign * evaluation.figures.get(metric, math.nan)
        error = evaluation.by_fold(metric).std(ddof=1) / math.sqrt(trials.count)
    return [[tree.mean_depth], [tree.n_leaves], [score], [error]]


def evaluate_choosing(
    trials: Trials,
    settings: Settings,
    job: Job,
    etas: Sequence[float] = ETAS,
    bases: Sequence[float] = BASES,
    metric: str | None = None,
) -> Evaluation:
    """Nested cross-validation: each trial draws its own map from its training rows and chooses.

    This, and not the score of a chosen cell, says how the choice will do on new rows.
    """

    def learn(trial: int, dataset: Dataset, sample: Sample) -> Tree:
        part = Job(lambda fraction, _: job.progress((trial + (fraction or 0)) / trials.count))
        part.flag = job.flag
        drawn = tuning_map(dataset, settings, True, sample, part, etas, bases, metric)
        return grow(dataset, drawn.settings_at(drawn.choice()), sample, job.quiet())

    results = (run_trial(trials, n, settings, job, partial(learn, n)) for n in range(trials.count))
    return Evaluation(trials, tuple(results))
