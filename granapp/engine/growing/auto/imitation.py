"""A tree that imitates a forest, on synthetic rows to which the forest has given probabilities.

Its deep splits rest on hundreds of rows where the table has only a few, so they follow less noise.
"""

from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Cells, Floats, Mask
from granapp.engine.growing.auto.forest_kernels import (
    RANKS,
    STACK_SLOTS,
    Forest,
    add_votes,
    make_up_rows,
)
from granapp.engine.growing.auto.recipes import GrowingTask, forest_work
from granapp.engine.growing.auto.sizes import Sizes
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import Folds
from granapp.engine.model.kernels import add_upwards
from granapp.engine.model.predict import recounted, route, rows_at
from granapp.engine.model.rule import Impurity, Ranking, Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import Column, Kind
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import target_for
from granapp.engine.model.tree import Stop, Tree
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.threads import parallel_map

TREES_A_FOLD = 12
_MOST_ROWS, _MOST_ROWS_A_ROW, _MOST_CELLS = 12_000, 30, 400_000
_CELLS_A_UNIT = 6  # of `forest_work`
_FOLD_SHARE = 0.4  # of the synthetic rows, for a quick tree
_DRAWS_FOR_A_NEIGHBOUR = 24
_MOVED, _SWAPPED = 80, 30  # of 100 numbers, and of 100 categories
_REAL_SHARE = 0.5  # the real rows weigh this much of the synthetic ones, and at least 1 each
_WEIGHTED_REAL_SHARE = 0.1  # with class weights, a few heavy rows would make the splits noisy
_MIN_LEAF, _MAX_DEPTH, _ETA = 10, 13, 0.1
_LABELS_A_ROW = 2
_FEWEST_ROWS_A_VALUE = 8
_MOST_REPAIRS = 3
_LEAST_REPAIRED = 0.03  # of the rows; a smaller node that starves a branch becomes a leaf
_FOREST_ROWS = 20  # an estimate is the mean of a node's real rows and so many of the forest's


def n_synthetic(dataset: Dataset) -> int:
    """0 if the work allowed would not let synthetic rows outnumber the table's own."""
    width = cost = max(len(dataset.cells), dataset.n_classes / 4)
    if dataset.n_classes > 2:
        cost *= _LABELS_A_ROW * (1 + dataset.n_classes / 12)
    allowed = min(_CELLS_A_UNIT * forest_work(dataset) / cost, _MOST_CELLS / width)
    count = min(_MOST_ROWS, _MOST_ROWS_A_ROW * dataset.n_rows, int(allowed))
    return count if count >= dataset.n_rows else 0


class Imitation:
    """Each fold has a forest that has not seen it. Together they teach the final tree."""

    def __init__(
        self,
        dataset: Dataset,
        folds: Folds,
        settings: Settings,
        job: Job,
        class_weights: Floats | None = None,
    ) -> None:
        """`class_weights` are those that are a part of the dataset's row weights."""
        dataset = _without_rare_values(dataset)
        self._dataset, self._folds, self._count = dataset, folds, n_synthetic(dataset)
        # With more classes, weighting the votes gave no better trees.
        self._class_weights = class_weights if dataset.n_classes == 2 else None
        self._real_share = _REAL_SHARE if self._class_weights is None else _WEIGHTED_REAL_SHARE
        depth = _MAX_DEPTH if settings.max_depth is None else min(settings.max_depth, _MAX_DEPTH)
        self._settings, self._min_leaf = (
            replace(settings, max_depth=depth, eta=_ETA, base=0.0),
            max(settings.min_leaf, 2),
        )
        matrix = _with_synthetic_rows(dataset, self._count, settings.seed)
        self._cells = tuple(
            new.astype(old.dtype, copy=False)
            for new, old in zip(matrix, dataset.cells, strict=True)
        )

        def vote(fold: int) -> Floats:
            seed = settings.seed * folds.count + fold
            return _votes(dataset, matrix, folds.training(fold), seed, job)

        self._votes = parallel_map(vote, range(folds.count))
        # Two classes are taught as one number, the second's probability, and share one index.
        schema = replace(dataset.schema, target=Column("", Kind.NUMERIC))
        self._as_numbers = Dataset(schema, self._cells, np.zeros(len(matrix[0])))

    def task(self, fold: int | None) -> GrowingTask:
        """What the tree of a fold, or else the final tree, is grown on."""
        dataset, n_real = self._dataset, self._dataset.n_rows
        real, votes = self._rows_and_votes(fold)
        count = round(self._count * _FOLD_SHARE) if self._is_quick(fold) else self._count
        weights = real.rows.astype(np.float64) * max(self._real_share * count / real.size, 1)
        weights = weights if real.weights is None else weights * real.weights
        min_leaf = max(_MIN_LEAF, round(0.6 * self._min_leaf * count / n_real))
        settings, rule = replace(self._settings, min_leaf=min_leaf), Rule(impurity=Impurity.GINI)
        if fold is None:  # it costs twice as much, which only the final tree is worth
            rule = replace(rule, ranking=Ranking.LOOKAHEAD)
        if dataset.n_classes <= 2:
            taught = self._as_numbers.with_targets(np.append(dataset.targets, votes[:, -1]))
            weights = np.append(weights, np.arange(self._count) < count)
            return GrowingTask(taught, Sample(weights > 0, weights), settings, rule, count)
        # More classes are drawn from the probabilities, evenly, a few times for each row.
        spread = np.arange(count)[:, None] * 0.6180339887498949 % 1
        bounds = votes[:count].cumsum(axis=1)[:, :-1] * _LABELS_A_ROW
        labels = [(bounds <= spread + draw).sum(axis=1) for draw in range(_LABELS_A_ROW)]
        copies = np.repeat(np.arange(n_real), np.rint(weights * _LABELS_A_ROW).astype(np.int64))
        rows = np.append(copies, np.tile(n_real + np.arange(count), _LABELS_A_ROW))
        targets = np.concatenate([dataset.labels[copies], *labels], dtype=np.int32)
        taught = Dataset(dataset.schema, tuple(cells[rows] for cells in self._cells), targets)
        settings = replace(settings, min_leaf=min_leaf * _LABELS_A_ROW)
        return GrowingTask(taught, taught.sample, settings, rule, count)

    def sizes(self, fold: int | None, job: Job) -> tuple[Sizes, list[GrowingTask]]:
        """The tree of a fold, or else the final one, and the tasks that grew it and its parts."""
        dataset, (real, votes) = self._dataset, self._rows_and_votes(fold)
        tasks = [self.task(fold)]
        taught = tasks[0].tree(job)
        tree, is_starved = self._with_real_rows(taught, real)
        for _ in range(1 if self._is_quick(fold) else _MOST_REPAIRS):
            is_large = tree.n_rows >= max(4 * self._min_leaf, real.size * _LEAST_REPAIRED)
            nodes = np.flatnonzero(is_starved & is_large & ~tree.is_pure & ~tree.below(is_starved))
            if not len(nodes):
                break
            repairs = {node: self._repair(tasks[0], taught, tree, node) for node in nodes.tolist()}
            tasks += repairs.values()
            taught = taught.grafted({node: task.tree(job) for node, task in repairs.items()})
            tree, is_starved = self._with_real_rows(taught, real)
        tree = tree.pruned(is_starved | tree.is_pure)
        synthetic = _sums_at_nodes(tree, [cells[dataset.n_rows :] for cells in self._cells], votes)
        sums, weights = tree.target.sums(tree.values), tree.values.weight
        factor = max(self._real_share * self._count / real.size, 1)
        sizes = Sizes.of(tree, factor * sums + synthetic[:, 1:], factor * weights + synthetic[:, 0])
        means = (sums + _FOREST_ROWS * sizes.means) / (weights + _FOREST_ROWS)[:, None]
        return replace(sizes, means=means), tasks

    def _with_real_rows(self, taught: Tree, real: Sample) -> tuple[Tree, Mask]:
        """The tree with the real rows' values, and its splits that leave a branch too few."""
        dataset, stop = self._dataset, np.where(taught.is_leaf, np.int32(Stop.PRUNED), taught.stop)
        target = target_for(dataset, Settings(), real)
        tree = recounted(
            replace(taught, schema=dataset.schema, target=target, stop=stop), dataset, real
        )
        is_starved = np.zeros(tree.n_nodes, bool)
        is_starved[tree.parent[1:][tree.n_rows[1:] < self._min_leaf]] = True
        return tree, is_starved

    def _repair(self, whole: GrowingTask, taught: Tree, tree: Tree, node: int) -> GrowingTask:
        """Grows a starved node again, with branches larger than the one that had too few rows."""
        children = np.array(tree.children(node))
        starved = taught.n_rows[children[tree.n_rows[children] < self._min_leaf]].max()
        depth = (whole.settings.max_depth or 0) - int(tree.depth[node])
        settings = replace(whole.settings, min_leaf=int(starved) * 3 // 2, max_depth=depth)
        sample = whole.sample.within(rows_at(taught, whole.dataset, node))
        return replace(whole, sample=sample, settings=settings)

    def _is_quick(self, fold: int | None) -> bool:
        """A fold's tree only finds the size. For classes, a rougher one does that as well."""
        return fold is not None and self._dataset.schema.target.is_nominal

    def _rows_and_votes(self, fold: int | None) -> tuple[Sample, Floats]:
        real = self._dataset.sample if fold is None else self._folds.training(fold)
        votes = np.mean(self._votes, axis=0) if fold is None else self._votes[fold]
        if self._class_weights is None:
            return real, votes
        # The forest's leaves are pure, so row weights hardly move its votes. Bayes' rule does.
        weighted = votes * self._class_weights
        return real, weighted / weighted.sum(axis=1, keepdims=True)


def _without_rare_values(dataset: Dataset) -> Dataset:
    """Blanks each column that nearly names its rows: synthetic rows would only repeat them."""
    most = max(dataset.n_rows // _FEWEST_ROWS_A_VALUE, 10)
    cells = [
        np.zeros_like(cells)
        if not column.is_ordered and len(column.values) > most and len(np.unique(cells)) > most
        else cells
        for column, cells in zip(dataset.schema.columns, dataset.cells, strict=True)
    ]
    return replace(dataset, cells=tuple(cells))


def _sums_at_nodes(tree: Tree, cells: list[Cells], votes: Floats) -> Floats:
    """For each node, the number of synthetic rows and the sums of their votes."""
    ends = route(tree, cells, len(votes))
    columns = [np.bincount(ends, each, tree.n_nodes) for each in (None, *votes.T)]
    sums = np.column_stack(columns).astype(np.float64)
    add_upwards(tree.parent, sums)
    return sums


def _new_forest(dataset: Dataset, matrix: Floats, seed: int) -> Forest:
    return Forest(
        n_rows=matrix.shape[1],
        n_real=dataset.n_rows,
        n_columns=len(matrix),
        cells=matrix,
        is_nominal=np.array(
            [c.is_nominal and not c.is_ordered for c in dataset.schema.columns], np.int32
        ),
        random_state=seed,
    )


def _with_synthetic_rows(dataset: Dataset, count: int, seed: int) -> Floats:
    """Columns × rows: the real rows, and then the synthetic ones."""
    n_real = dataset.n_rows
    matrix = np.empty((len(dataset.cells), n_real + count))
    real = matrix[:, :n_real]
    real[:] = dataset.cells
    order = np.argsort(real, axis=1)
    ascending = np.take_along_axis(real, order, axis=1)
    ranks = np.empty(real.shape, np.int32)  # of equal numbers, the middle one's
    for of_column, places, values in zip(ranks, order, ascending, strict=True):
        of_column[places] = (
            values.searchsorted(values) + values.searchsorted(values, "right") - 1
        ) // 2
    forest = _new_forest(dataset, matrix, seed)
    # Two categories, or a number and a missing cell, are as far apart as any cells can be.
    positions = np.where(np.isnan(real), -RANKS, ranks * RANKS // n_real)
    positions[forest.is_nominal > 0] = real[forest.is_nominal > 0] % 100 * RANKS // 2
    # The rows are in the order of their hashes, which is as good as random.
    origins = np.resize(np.roll(np.arange(n_real, dtype=np.int32), seed), count)
    flat = positions.T.astype(np.int16).ravel(), ranks.ravel(), ascending.ravel()
    make_up_rows(forest, origins, *flat, _DRAWS_FOR_A_NEIGHBOUR, _MOVED, _SWAPPED)
    return matrix


def _votes(dataset: Dataset, matrix: Floats, sample: Sample, seed: int, job: Job) -> Floats:
    """Synthetic rows × outputs: the mean answer of extremely randomised trees of the sample."""
    forest, n_outputs = _new_forest(dataset, matrix, seed + 1), dataset.n_classes
    is_numeric = not dataset.schema.target.is_nominal
    forest.n_outputs, forest.labels = n_outputs, dataset.labels
    forest.targets = dataset.targets.astype(np.float64)
    forest.weights = np.ones(dataset.n_rows) if sample.weights is None else sample.weights
    forest.amounts = forest.weights * forest.targets if is_numeric else forest.weights
    forest.n_tries = max(round(len(matrix) / 2 if is_numeric else len(matrix) ** 0.5), 1)
    forest.votes = np.zeros((forest.n_rows - forest.n_real, n_outputs))
    forest.allocate(stack=STACK_SLOTS, totals=n_outputs, inside=n_outputs)
    forest.order = np.arange(forest.n_rows, dtype=np.int32)
    forest.order[: sample.size] = sample.numbers
    for _ in range(TREES_A_FOLD):
        job.check()
        add_votes(forest, sample.size)
    return forest.votes / TREES_A_FOLD
