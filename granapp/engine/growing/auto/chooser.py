"""Tests each recipe at every size on inner folds, and grows the winner on all rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.growing.auto.imitation import Imitation, n_synthetic
from granapp.engine.growing.auto.recipes import GrowingTask, Recipe, forest_work, row_cost
from granapp.engine.growing.auto.sizes import Sizes
from granapp.engine.growing.auto.small_tables import chooses_pruning
from granapp.engine.growing.auto.working_copy import WorkingCopy
from granapp.engine.growing.progress import Point
from granapp.engine.growing.pruning import prune
from granapp.engine.growing.pruning.reduced_error import growing_and_pruning_rows
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import Deck
from granapp.engine.model.rule import Ranking, Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import EITHER_SPLIT, Settings
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.threads import parallel_map

_FOLDS = 5
# Work is in the units of `row_cost`; a million take some tens of milliseconds.
_MOST_WORK = 10_000_000  # for one tree; a larger table is sampled
_FOLDS_WORK = 4_000_000  # as many folds are tested as this pays for, and at least one
_LOOKAHEAD_WORK = 400_000
_FEWEST_PROBED, _CLEAR_WIN = 1000, 0.85
_MOST_NODES = 20_000  # in a large table, leaves have enough rows to stay near this
_SHRINKAGES = np.array([0.3, 3, 10, 30, 100, 300])
_SIZES = np.unique(np.rint(2 ** (np.arange(57) / 4)).astype(np.int64))
_CLASS_PRICE, _NUMBER_PRICE = 0.021, 0.04  # of doubling the leaves; see `_judged`
# A fold's forest is smaller than the final one, so inner folds underrate imitation.
_HANDICAPS = {Recipe.IMITATION: 0.95, Recipe.DIRECT: 1.0, Recipe.LOOKAHEAD: 1.02}
_LARGER_STEPS = 2
_CLEAN = 0.005  # a tree that leaves less of the training loss may have leaves of one row


@dataclass(frozen=True, eq=False)
class Trial:
    """A recipe's results on the inner folds."""

    recipe: Recipe
    losses: Floats  # for each of `_SIZES`, as a share of one leaf's
    shrinkage: float
    best: Point  # the size that it is best at, and its loss there
    cost: float  # with the price of that size


@dataclass(frozen=True, eq=False)
class Choice:
    """The winner's tree at every size."""

    copy: WorkingCopy
    trials: tuple[Trial, ...]  # the winner first
    tasks: list[GrowingTask]  # what grew the tree, and then any parts of it that were grown again
    sizes: Sizes
    n_rows: int  # that the splits were found on

    @property
    def n_leaves(self) -> int:
        """Auto's own size. It has at least one split, if there is any."""
        leaves = self.sizes.leaves
        if not chooses_pruning(self.tasks[0].settings):
            return int(leaves[-1])
        n_splits = int(self.sizes.n_splits(self.trials[0].best.leaves))
        return int(leaves[max(n_splits, min(len(leaves) - 1, 1))])

    @property
    def curve(self) -> tuple[Point, ...]:
        """The held-out loss from one split up to twice the best size, or to the whole tree."""
        losses, whole = self.trials[0].losses, int(self.sizes.leaves[-1])
        largest = min(max(2 * _SIZES[losses.argmin()], 2 * self.n_leaves, 8), whole)
        sizes = [*_SIZES[1:][_SIZES[1:] < largest].tolist(), int(largest)]
        return tuple(Point(size, float(np.interp(size, _SIZES, losses))) for size in sizes)


class Chooser:
    def __init__(self, dataset: Dataset, settings: Settings, sample: Sample, job: Job) -> None:
        split = "binary" if settings.split == EITHER_SPLIT else settings.split
        plain = settings.without_decision()  # the copy's row weights stand for costs and priors
        self._settings, self._job = replace(plain, split=split, class_weight="none"), job
        cost = row_cost(dataset.schema)
        self._copy = WorkingCopy(dataset, sample, settings, max(int(_MOST_WORK / cost), 1000), job)
        self._dataset = self._copy.dataset
        self._work = self._dataset.n_rows * cost
        self._folds = Deck(self._dataset, self._dataset.sample, settings.seed).folds(_FOLDS)
        self._imitation: Imitation | None = None

    def run(self, report: Callable[[float, list[Trial]], None]) -> Choice:
        recipes = self._recipes()
        trials: list[Trial] = []
        for recipe in recipes:
            if recipe is Recipe.IMITATION and any(each.best.errors < _CLEAN for each in trials):
                break  # there is no noise for a forest to average out
            trials.append(self._try(recipe))
            trials.sort(key=lambda trial: trial.cost)
            report(len(trials) / (len(recipes) + 1), trials)
        job = self._job.quiet()
        if trials[0].recipe is Recipe.IMITATION and self._imitation:
            sizes, tasks = self._imitation.sizes(None, job)
            if len(sizes.splits):
                return Choice(self._copy, tuple(trials), tasks, sizes, self._dataset.n_rows)
            del trials[0]  # it makes no leaf of one row, which may be all that there is to find
        task, sizes = self._grown_directly(trials[0], job)
        return Choice(self._copy, tuple(trials), [task], sizes, int(sizes.tree.n_rows[0]))

    def _recipes(self) -> list[Recipe]:
        recipes, settings = [Recipe.DIRECT], self._settings
        if self._is_lookahead_worth_trying():
            recipes.append(Recipe.LOOKAHEAD)
        # The other prunings, and a least gain, are defined on real rows.
        if n_synthetic(self._dataset) and chooses_pruning(settings) and not settings.min_gain:
            recipes.append(Recipe.IMITATION)
        return recipes

    def _is_lookahead_worth_trying(self) -> bool:
        """Where it costs too much to try anyway, it must first win clearly on a few of the rows."""
        dataset, job = self._dataset, self._job.quiet()
        share = min(forest_work(dataset), _LOOKAHEAD_WORK) / self._work_of(Recipe.LOOKAHEAD)
        if share >= 1 or share * dataset.n_rows < _FEWEST_PROBED:
            return share >= 1
        few = _first(self._folds.training(0), share)

        def loss(recipe: Recipe) -> float:
            sizes = Sizes.of(self._task(recipe, few).tree(job))
            return float(sizes.losses(dataset, self._folds.test(0), _SHRINKAGES, _SIZES).min())

        return loss(Recipe.LOOKAHEAD) < _CLEAR_WIN * loss(Recipe.DIRECT)

    def _work_of(self, recipe: Recipe) -> float:
        return self._work * (1 + len(self._dataset.cells) / 3 * (recipe is Recipe.LOOKAHEAD))

    def _task(self, recipe: Recipe, sample: Sample, min_leaf: int = 1) -> GrowingTask:
        if recipe is Recipe.LOOKAHEAD:
            sample = _first(sample, 2 * _MOST_WORK / self._work_of(recipe))
        if chooses_pruning(self._settings):
            min_leaf = max(min_leaf, self._dataset.n_rows // _MOST_NODES)
        settings = replace(self._settings, min_leaf=max(self._settings.min_leaf, min_leaf), eta=1.0)
        rule = Rule(Ranking.LOOKAHEAD) if recipe is Recipe.LOOKAHEAD else Rule(penalty=1.0)
        return GrowingTask(self._dataset, sample, settings, rule)

    def _try(self, recipe: Recipe) -> Trial:
        dataset, folds, job = self._dataset, self._folds, self._job.quiet()
        if recipe is Recipe.IMITATION:
            self._imitation = Imitation(
                dataset, folds, self._settings, job, self._copy.class_weights
            )

        def test(fold: int) -> Floats:
            job.check()
            if recipe is Recipe.IMITATION and self._imitation:
                sizes = self._imitation.sizes(fold, job)[0]
            else:
                sizes = Sizes.of(self._task(recipe, folds.training(fold)).tree(job))
            return sizes.losses(dataset, folds.test(fold), _SHRINKAGES, _SIZES)

        n_folds = int(np.clip(_FOLDS_WORK // self._work_of(recipe), 1, folds.count))
        price = _CLASS_PRICE if dataset.schema.target.is_nominal else _NUMBER_PRICE
        return _judged(recipe, np.sum(parallel_map(test, range(n_folds)), axis=0), price)

    def _grown_directly(self, trial: Trial, job: Job) -> tuple[GrowingTask, Sizes]:
        dataset, task = self._dataset, self._task(trial.recipe, self._dataset.sample)
        if not chooses_pruning(self._settings):
            settings = replace(self._settings, merge_leaves=False)
            tree = prune(
                lambda part: replace(task, sample=part).tree(job),
                dataset,
                settings,
                task.sample,
                job,
            )
            if settings.prune == "reduced-error":
                growing = growing_and_pruning_rows(dataset, task.sample, settings.seed)[0]
                task = replace(task, sample=growing)
            return task, Sizes.of(tree)
        sizes = Sizes.of(task.tree(job))
        tree = sizes.cut(trial.best.leaves, trial.shrinkage)[0]
        if task.settings.min_leaf == 1 and tree.losses[tree.is_leaf].sum() > _CLEAN * tree.weight:
            task = self._task(trial.recipe, task.sample, 2)
            sizes = Sizes.of(task.tree(job))
        return task, sizes


def _first(sample: Sample, share: float) -> Sample:
    """The rows are in the order of their hashes, so the first are as good as random."""
    n_rows = len(sample.rows)
    return sample if share >= 1 else sample.within(np.arange(n_rows) < share * n_rows)


def _judged(recipe: Recipe, losses: Floats, price: float) -> Trial:
    """Takes the shrinkage and the size with the least held-out loss, once size has its price."""
    shrinkage = int(losses.min(axis=1).argmin())
    shares = np.maximum(losses[shrinkage], 0) / (losses[0, 0] or 1)
    # Averaging over neighbouring sizes keeps the choice from jumping with the seed.
    smooth = np.convolve(np.pad(shares, 2, "edge"), np.array([1, 4, 6, 4, 1]) / 16, "valid")
    # Leaves cost less where there is little to explain, and where little is left unexplained.
    lowest = float(shares.min())
    price *= min(max(1 - lowest, 0.01), lowest + 0.001) ** 0.5
    costs = (smooth * _HANDICAPS[recipe] + price * np.log2(_SIZES))[1:]
    # The final tree has more rows than a fold's, and bears a few more leaves if they do no harm.
    place = int(costs.argmin()) + 1
    place += int(shares[place : place + _LARGER_STEPS + 1].argmin())
    best = Point(int(_SIZES[place]), float(shares[place]))
    return Trial(recipe, shares, float(_SHRINKAGES[shrinkage]), best, float(costs.min()))
