"""Evolves trees from the greedy ones, and keeps the best of each size to pick from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from granapp.engine.growing.progress import Point, Progress
from granapp.engine.growing.reporter import Reporter
from granapp.engine.growing.search.breeder import Breeder
from granapp.engine.growing.search.integer_weights import IntegerWeights
from granapp.engine.growing.search.limits import STEPS_PER_SLICE, step_limit
from granapp.engine.growing.search.seeds import greedy_seed
from granapp.engine.growing.search.space import Space
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.rule import Impurity, Ranking, Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import target_for
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

# (rule, η, Base), most useful first
_SEEDS = (
    (Rule(), 0.0, 0.0),
    (Rule(impurity=Impurity.GINI), 0.0, 0.0),
    (Rule(Ranking.GAIN_RATIO), 0.0, 0.0),
    (Rule(Ranking.KENDALL_PLUS), 0.0, 0.0),
    (Rule(Ranking.KENDALL), 0.0, 0.0),
    (Rule(Ranking.LOOKAHEAD), 0.2, 0.5),
    (Rule(Ranking.LOOKAHEAD), 0.5, 0.0),
)
_CELLS_FOR_ALL_SEEDS = 300_000  # a larger table gets the first two
_GENERATIONS = 40
_LAST_RUN = "genetic"  # in `Dataset.derived`

Front = dict[Point, Callable[[], Tree]]


@dataclass(frozen=True)
class _Evolution:
    front: Front
    notes: list[str]
    progress: Progress


def search(dataset: Dataset, settings: Settings, sample: Sample, job: Job) -> Tree:
    # Evolution does not depend on the pick, so picking from the last run's front takes no time.
    is_whole_table = sample is dataset.sample
    unpicked = replace(settings, max_leaves=None)
    run = dataset.derived.get(_LAST_RUN, unpicked) if is_whole_table else None
    if run is None:
        run = _evolve(dataset, settings, sample, job)
        if is_whole_table and job.wants_partials:
            dataset.derived.put(_LAST_RUN, run, unpicked)
    pick = _picked(run.front, settings)
    verdict = tr(
        "Picked among the best bred trees of each size (leaves: {leaves:,}; training errors: "
        "{errors:,}). It is not proven optimal."
    ).format(errors=pick.errors, leaves=pick.leaves)
    tree = replace(run.front[pick](), settings=settings, notes=(verdict, *run.notes))
    job.partial(replace(run.progress, tree=tree))
    return tree


def _evolve(dataset: Dataset, settings: Settings, sample: Sample, job: Job) -> _Evolution:
    stage = tr("Breeding trees")
    reporter = Reporter(job, stage)
    seeds: list[Tree] = []
    of_seeds: Front = {}

    def report(done: float, front: Front) -> None:
        reporter.front, best = tuple(front), _picked(front, replace(settings, max_leaves=None))
        reporter.report(done, best, front[best])

    target = target_for(dataset, settings, sample)
    weights = IntegerWeights(dataset, sample, target, settings.min_leaf)
    is_small = sample.size * len(dataset.cells) <= _CELLS_FOR_ALL_SEEDS
    for rule, eta, base in _SEEDS if is_small else _SEEDS[:2]:
        seed = greedy_seed(dataset, replace(settings, eta=eta, base=base), rule, sample, job)
        seeds.append(replace(seed, settings=settings))
        of_seeds.setdefault(weights.point_of(seed), partial(replace, seeds[-1]))
        report(0, _unbeaten(of_seeds))

    space = Space(dataset, settings, sample, weights, seeds, job)
    breeder = Breeder(space, seeds, job)
    budget = step_limit(settings)
    for generation in range(1, _GENERATIONS + 1):
        end = budget * generation // _GENERATIONS
        while space.candidates.all and breeder.work < end:
            job.progress(breeder.work / budget, stage)
            breeder.evolve(min(breeder.work + STEPS_PER_SLICE, end))
        breeder.select()
        front = _unbeaten(breeder.records() | of_seeds)
        report(generation / _GENERATIONS, front)
    progress = reporter.progress(seeds[0])
    return _Evolution(front, space.candidates.notes(), progress)


def _unbeaten(trees: Front) -> Front:
    front: Front = {}
    fewest = np.inf
    for point in sorted(trees):
        if point.errors < fewest:
            front[point], fewest = trees[point], point.errors
    return front


def _picked(front: Front, settings: Settings) -> Point:
    if settings.max_leaves is None:
        return min(front, key=lambda point: point.errors + settings.leaf_price * point.leaves)
    # Before breeding starts, even the smallest tree may be too large.
    return max(
        (point for point in front if point.leaves <= settings.max_leaves), default=min(front)
    )
