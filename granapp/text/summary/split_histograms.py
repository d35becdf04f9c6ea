"""The small chart of a split: how the node's rows lie along the column that it asks about."""

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import ends_of
from granapp.text.summary.base import FLOOR, Bar, Summary

_BINS = 16
_MOST_BRANCHES = 40  # Narrower bars could not be seen.
_MANY_ROWS = 2000
_LOWEST = 0.1  # so that a bin with one row is seen


class SplitHistograms:
    """Without the rows, and for categories, a chart has a bar for each branch."""

    def __init__(self, summary: Summary, dataset: Dataset | None) -> None:
        self._summary, self._tree = summary, summary.tree
        is_usable = dataset is not None and dataset.schema == summary.tree.schema
        self._dataset = dataset if is_usable else None
        self._rows: tuple[Ints, Longs, Longs] | None = None  # in order, and each node's range
        self._made: dict[int, list[Bar]] = {}

    @property
    def is_ready(self) -> bool:
        return self._dataset is None or self._rows is not None

    def prepare(self) -> None:
        """Do all the work that grows with the rows, so that painting has none."""
        if (dataset := self._dataset) is None or self.is_ready:
            return
        tree = self._tree
        ends = ends_of(tree, dataset, dataset.sample)
        own = np.bincount(ends, minlength=tree.n_nodes)
        count, start = own.copy(), np.zeros(tree.n_nodes, np.int64)
        for level in tree.levels[:0:-1]:
            np.add.at(count, tree.parent[level], count[level].copy())
        before = np.cumsum(count) - count
        for level in tree.levels[1:]:
            parent = tree.parent[level]
            earlier = before[level] - before[tree.child_start[parent]]
            start[level] = start[parent] + own[parent] + earlier
        rows = dataset.sample.numbers[np.argsort(start[ends], kind="stable")], start, start + count
        for node in np.flatnonzero((count > _MANY_ROWS) & ~tree.is_leaf).tolist():
            self._made[node] = self._make(node, rows)
        self._rows = rows

    def bars(self, node: int) -> list[Bar]:
        if node not in self._made:
            self._made[node] = self._make(node, self._rows)
        return self._made[node]

    def _make(self, node: int, rows: tuple[Ints, Longs, Longs] | None) -> list[Bar]:
        tree, dataset = self._tree, self._dataset
        threshold = float(tree.threshold[node])
        if rows is None or dataset is None or not np.isfinite(threshold):
            return self._of_branches(node)
        own = rows[0][rows[1][node] : rows[2][node]]
        cells = dataset.cells[tree.column[node]][own]
        own, cells = own[np.isfinite(cells)], cells[np.isfinite(cells)]
        if not len(cells) or cells.min() == cells.max():
            return self._of_branches(node)
        # The threshold is an edge between bins, so that no bin has rows of both branches.
        step = float(np.ptp(np.append(cells, threshold))) / (_BINS - 1)
        if (cells % 1 == 0).all():
            step = float(np.ceil(step))
        bins = np.ceil((cells - threshold) / step).astype(np.int64)
        first = min(int(bins.min()), 0)
        n_bins = max(int(bins.max()), 1) - first + 1
        weights = None if dataset.weights is None else dataset.weights[own]
        values = tree.target.tally(bins - first, n_bins, dataset.targets[own], weights)
        cut = (1 - first) / n_bins
        return [*self._stacked(self._summary.mixtures(values), 0), Bar(cut, cut, 1.0, None)]

    def _of_branches(self, node: int) -> list[Bar]:
        children = np.array(self._tree.children(node))
        if len(children) > _MOST_BRANCHES:
            return self._summary.bars(node)
        return self._stacked(self._summary.mixtures(self._tree.values.taken(children)), 0.12)

    def _stacked(self, mixtures: Floats, gap: float) -> list[Bar]:
        """Each colour is painted down to the floor, the highest first."""
        totals, colours = mixtures.sum(axis=1), self._summary.colours
        bars, step = [Bar(0.0, 1.0, 0.04, FLOOR)], 1 / len(totals)
        for at in np.flatnonzero(totals).tolist():
            height = _LOWEST + (1 - _LOWEST) * totals[at] / totals.max()
            codes = np.flatnonzero(mixtures[at])
            tops = np.cumsum(mixtures[at, codes]) * (height / totals[at])
            for code, top in zip(codes[::-1].tolist(), tops[::-1].tolist(), strict=True):
                bars.append(Bar((at + gap) * step, (at + 1 - gap) * step, top, colours[code]))
        return bars
