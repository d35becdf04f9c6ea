"""The plane of two columns, cut into rectangles by the tree's splits on them.

A rectangle lies in one node only if no other column matters there. Otherwise it is said to be
mixed, and all that is told of it comes from the rows that lie in it.
"""

import heapq
from dataclasses import dataclass
from itertools import count

import numpy as np

from granapp.engine.arrays import Cells, Floats, Ints, Longs, Mask
from granapp.engine.explain.dimension import Dimension
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import branch_of, route
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

MOST_ROWS = 3000
MOST_REGIONS = 500
MOST_SPLITS = 1000  # those with the most rows; below them every region is mixed

Slots = tuple[range, range]


@dataclass(frozen=True, eq=False)
class Region:
    slots: Slots
    is_mixed: bool
    # Where every row here ends. If it is mixed, where most of `rows` end or, if there are none,
    # the deepest node that any row here would pass.
    node: int
    prediction: float  # if it is mixed, the commonest or the mean for `rows`; NaN without any
    rows: Longs  # places among the map's rows


@dataclass(frozen=True, eq=False)
class DecisionMap:
    tree: Tree
    dataset: Dataset
    sides: tuple[Dimension, Dimension]
    rows: Longs  # of the table; all the training rows, or a sample of them
    n_rows: int  # that they were drawn from
    ends: Ints  # the node of each row
    regions: list[Region]
    is_simplified: bool  # some regions are mixed only because the tree is too large

    def region_at(self, x: float, y: float) -> Region:
        across, up = (int(side.slot_of(at)) for side, at in zip(self.sides, (x, y), strict=True))
        return next(r for r in self.regions if across in r.slots[0] and up in r.slots[1])

    def rows_at(self, node: int) -> Mask:
        return self.tree.at_or_below(node)[self.ends]


def decision_map(tree: Tree, dataset: Dataset, columns: tuple[int, int], job: Job) -> DecisionMap:
    known = np.flatnonzero(dataset.labelled)
    rows = np.random.default_rng(0).choice(known, min(len(known), MOST_ROWS), replace=False)
    ends = route(tree, dataset.cells, dataset.n_rows, rows.astype(np.int32), job)
    inner = np.flatnonzero(~tree.is_leaf)
    # A stable sort keeps each parent before its children.
    splits = np.sort(inner[np.argsort(-tree.n_rows[inner], kind="stable")[:MOST_SPLITS]])
    across, up = (
        Dimension.of(
            index,
            tree.schema.columns[index],
            dataset.cells[index][rows],
            dataset.targets[rows],
            tree.threshold[splits[tree.column[splits] == index]],
        )
        for index in columns
    )
    weights = np.ones(len(rows)) if dataset.weights is None else dataset.weights[rows]
    cutter = _Cutter(tree, splits, (across, up), ends, weights)
    regions, is_cut_short = cutter.regions(job)
    is_simplified = is_cut_short or len(splits) < len(inner)
    return DecisionMap(tree, dataset, (across, up), rows, len(known), ends, regions, is_simplified)


class _Cutter:
    def __init__(
        self,
        tree: Tree,
        splits: Longs,
        sides: tuple[Dimension, Dimension],
        ends: Ints,
        weights: Floats,
    ) -> None:
        self._tree, self._sides, self._ends, self._weights = tree, sides, ends, weights
        # An entry is a node, with the slots on each side from which a row can reach it. Rows that
        # match no branch of a node end there, and have an entry of their own.
        nodes, masks = [0], [[np.ones(len(side.cells), bool) for side in sides]]
        is_end, entry_of = [True], {0: 0}
        for node in splits.tolist():
            is_end[entry_of[node]], own, split = False, masks[entry_of[node]], tree.split(node)
            assert split is not None
            taken = [branch_of(split, s.cells) if s.index == split.column else None for s in sides]
            for branch, child in (*enumerate(tree.children(node)), (-1, node)):
                if branch < 0 and all(each is None for each in taken):
                    continue
                if branch >= 0:
                    entry_of[child] = len(nodes)
                nodes.append(child)
                is_end.append(True)
                masks.append(
                    [m if t is None else m & (t == branch) for m, t in zip(own, taken, strict=True)]
                )
        self._nodes, self._is_end = np.array(nodes), np.array(is_end)
        self._reach = [np.array(each) for each in zip(*masks, strict=True)]
        self._is_unopened = ~tree.is_leaf[self._nodes] & ~np.isin(self._nodes, splits)
        self._slots = [side.slot_of(side.places) for side in sides]

    def regions(self, job: Job) -> tuple[list[Region], bool]:
        """Those with the most rows are cut first. Also tells whether some were left uncut."""
        across, up = self._sides
        whole = (range(len(across.cells)), range(len(up.cells)))
        rows, order = np.flatnonzero(~np.isnan(across.places + up.places)), count()
        waiting = [(0, next(order), whole, np.arange(len(self._nodes)), rows)]
        done: list[Region] = []
        is_cut_short = False
        while waiting:
            job.check()
            _, _, slots, entries, rows = heapq.heappop(waiting)
            parts = [r[entries, s.start : s.stop] for r, s in zip(self._reach, slots, strict=True)]
            is_near = parts[0].any(axis=1) & parts[1].any(axis=1)
            entries, parts = entries[is_near], [part[is_near] for part in parts]
            covers = parts[0].all(axis=1) & parts[1].all(axis=1)
            if covers.all() or len(done) + len(waiting) + 1 >= MOST_REGIONS:
                is_cut_short |= not covers.all()
                done.append(self._region(slots, entries, rows))
                continue
            # The largest node that has an edge in here gives the cut.
            guide = np.where(covers, -1, self._tree.n_rows[self._nodes[entries]]).argmax()
            side = int(parts[0][guide].all())
            mask, old = parts[side][guide], slots[side]
            cut = old.start + int((mask != mask[0]).argmax())
            is_before = self._slots[side][rows] < cut
            for new, own in (
                (range(old.start, cut), is_before),
                (range(cut, old.stop), ~is_before),
            ):
                half = (slots[0], new) if side else (new, slots[1])
                heapq.heappush(waiting, (-int(own.sum()), next(order), half, entries, rows[own]))
        return done, is_cut_short

    def _region(self, slots: Slots, entries: Longs, rows: Longs) -> Region:
        tree, entries = self._tree, entries[self._is_end[entries]]
        nodes = self._nodes[entries]
        if len(nodes) == 1 and not self._is_unopened[entries[0]]:
            return Region(slots, False, int(nodes[0]), float(tree.prediction[nodes[0]]), rows)
        if not len(rows):
            while nodes.min() < (last := nodes.max()):  # a parent has a lower number
                nodes = np.where(tree.depth[nodes] == tree.depth[last], tree.parent[nodes], nodes)
            return Region(slots, True, int(nodes[0]), np.nan, rows)
        ends, weights = self._ends[rows], self._weights[rows]
        said = tree.prediction[ends]
        if tree.target.is_numeric:
            mean = float(np.average(said, weights=weights))
            return Region(slots, True, _commonest(ends, weights), mean, rows)
        label = _commonest(said, weights)
        # The node must agree with the colour, or a click would seem to contradict the map.
        return Region(slots, True, _commonest(ends, weights * (said == label)), label, rows)


def _commonest(codes: Cells, weights: Floats) -> int:
    distinct, which = np.unique(codes, return_inverse=True)
    return int(distinct[np.bincount(which, weights).argmax()])
