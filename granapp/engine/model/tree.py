"""A grown tree: immutable, and held in arrays."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import pairwise
from typing import Any

import numpy as np

from granapp.engine.arrays import Cells, Floats, Ints, Longs, Mask, ranges, read_only, starts_of
from granapp.engine.caching import cached_property
from granapp.engine.model.schema import Schema
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import Numbers, Target
from granapp.engine.model.values import ClassCounts

LEAF = -1  # the column of a node that does not split


class Stop(IntEnum):
    """Why a node is a leaf."""

    NONE = 0  # it is not one
    PURE = 1
    NO_COLUMN = 2
    MAX_DEPTH = 3
    MIN_LEAF = 4
    MIN_GAIN = 5
    PRUNED = 6
    MERGED = 7
    BY_HAND = 8
    NOT_WORTH_IT = 9  # the strategy's own test found no split that pays for itself
    KEPT = 10  # the tree was kept when the data was replaced


@dataclass(frozen=True, slots=True)
class Split:
    """One node's question.

    `branches` has the codes that lead to each child. A numeric or date split has two children,
    `<= threshold` and `> threshold`, and MISSING as the only code of at most one of them. If the
    missing rows form a side of their own, it is the second, and the threshold is infinity.
    """

    column: int
    branches: tuple[tuple[int, ...], ...]
    threshold: float = float("nan")


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes are numbered breadth first, so each level and each node's children are a range."""

    schema: Schema
    parent: Ints  # -1 for the root
    column: Ints
    threshold: Floats
    n_rows: Longs  # the training rows; a row with a count is that many
    values: Any  # `ClassCounts` or `Moments`, as the target needs
    stop: Ints
    # codes[code_start[i]:code_start[i + 1]] lead from node i's parent to it.
    code_start: Ints
    codes: Ints
    edited: Mask  # the nodes that the user decided
    target: Target
    settings: Settings = field(default_factory=Settings)
    positive: int | None = None  # the class of interest, which growing never looks at
    notes: tuple[str, ...] = ()  # what the strategy has to say about this result
    is_proven: bool = False  # no tree within its settings fits the training rows better
    tested: "Tree | None" = None  # the same nodes, with the rows and values of the test rows
    # What predictions follow, if a strategy has better estimates than each node's own `values`.
    estimates: Any = None

    def __post_init__(self) -> None:
        # Threads and the undo history share a tree, so nothing may write to it.
        for name in ("parent", "code_start", "codes", *_NODE_FIELDS):
            read_only(getattr(self, name))

    @property
    def n_nodes(self) -> int:
        return len(self.parent)

    @cached_property
    def is_leaf(self) -> Mask:
        return read_only(self.column == LEAF)

    @cached_property
    def n_leaves(self) -> int:
        return int(np.count_nonzero(self.is_leaf))

    @cached_property
    def used_columns(self) -> list[int]:
        return np.flatnonzero(np.bincount(self.column + 1)[1:]).tolist()

    @cached_property
    def child_start(self) -> Ints:
        """Node i's children are child_start[i] up to child_start[i + 1]."""
        return read_only(
            starts_of(np.bincount(self.parent[1:], minlength=self.n_nodes)) + np.int32(1)
        )

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        bounds = [0, 1]
        while bounds[-1] < self.n_nodes:
            bounds.append(int(self.child_start[bounds[-1]]))
        return [slice(start, stop) for start, stop in pairwise(bounds)]

    @cached_property
    def depth(self) -> Ints:
        sizes = [level.stop - level.start for level in self.levels]
        return read_only(np.repeat(np.arange(len(sizes), dtype=np.int32), sizes))

    @property
    def max_depth(self) -> int:
        return len(self.levels) - 1

    @cached_property
    def mean_depth(self) -> float:
        # A row is counted once at each node below the root that it passes.
        return float(self.n_rows[1:].sum() / self.n_rows[0])

    @cached_property
    def estimated(self) -> Any:
        return self.target.estimates(self.values) if self.estimates is None else self.estimates

    @cached_property
    def prediction(self) -> Cells:
        """The class or the number that each node predicts."""
        basis = self.values if self.estimates is None else self.estimates
        return read_only(self.target.predictions(basis))

    @property
    def probabilities(self) -> ClassCounts:
        """Each node's estimate of the classes' real rates, whatever the class weights."""
        return self.estimated

    @cached_property
    def losses(self) -> Floats:
        """Each node's loss on its training rows if it were a leaf, in the target's unit."""
        return read_only(self.target.losses(self.values, self.prediction) / self.loss_unit)

    @cached_property
    def loss_unit(self) -> float:
        return self.target.loss_unit(self.values)

    @cached_property
    def weight(self) -> float:
        """Of all training rows, with the class weights."""
        return float(self.target.weights(self.values.taken(np.zeros(1, np.intp)))[0])

    @cached_property
    def is_pure(self) -> Mask:
        if self.target.is_numeric:
            return read_only(self.values.squares == 0)
        return read_only(np.diff(self.values.start) == 1)

    def range_of(self, nodes: Cells) -> tuple[Floats, Floats] | None:
        """Where a new row's number is likely to lie; None unless the tree has been calibrated."""
        if not isinstance(self.target, Numbers) or (fitted := self.target.calibration) is None:
            return None
        middle = self.prediction[nodes]
        deviations = fitted.deviations(self.values.taken(nodes), self.n_rows[nodes])
        return middle + fitted.low * deviations, middle + fitted.high * deviations

    def children(self, node: int) -> range:
        return range(self.child_start[node], self.child_start[node + 1])

    def branch_codes(self, node: int) -> tuple[int, ...]:
        return tuple(self.codes[self.code_start[node] : self.code_start[node + 1]].tolist())

    def split(self, node: int) -> Split | None:
        if self.is_leaf[node]:
            return None
        branches = tuple(self.branch_codes(child) for child in self.children(node))
        return Split(int(self.column[node]), branches, float(self.threshold[node]))

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        path = [int(node)]
        while path[-1] > 0:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def below(self, nodes: Mask) -> Mask:
        """The nodes that have an ancestor among `nodes`."""
        below = np.zeros(self.n_nodes, bool)
        for level in self.levels[1:]:
            parents = self.parent[level]
            below[level] = below[parents] | nodes[parents]
        return below

    def at_or_below(self, node: int) -> Mask:
        is_node = np.arange(self.n_nodes) == node
        return is_node | self.below(is_node)

    def above(self, node: int) -> int:
        """The node's parent. The root stays where it is."""
        return max(int(self.parent[node]), 0)

    def pruned(self, nodes: Mask, reason: Stop = Stop.PRUNED) -> "Tree":
        """This tree with `nodes` turned into leaves."""
        cut = nodes & ~self.is_leaf
        with_leaves = replace(
            self,
            column=np.where(cut, np.int32(LEAF), self.column),
            threshold=np.where(cut, np.nan, self.threshold),
            stop=np.where(cut, np.int32(reason), self.stop),
        )
        return with_leaves._taken(np.flatnonzero(~self.below(cut)))

    def grafted(self, subtrees: dict[int, "Tree"]) -> "Tree":
        """This tree with each given node replaced by a tree. No node may be below another."""
        parts = [self, *subtrees.values()]
        offsets = np.cumsum([0] + [part.n_nodes for part in parts])
        joined: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts])
            for name in ("parent", "codes", *_NODE_FIELDS)
        }
        parent = joined["parent"]
        for (node, subtree), offset in zip(subtrees.items(), offsets[1:], strict=False):
            # The old node stays, for its branch, and takes over the new root's question.
            for name in _NODE_FIELDS:
                joined[name][node] = joined[name][offset]
            parent[self.children(node)] = -1
            added = slice(offset + 1, offset + subtree.n_nodes)
            parent[added] = np.where(parent[added] == 0, node, parent[added] + offset)
        lengths = np.concatenate([np.diff(part.code_start) for part in parts])
        source = np.arange(offsets[-1])
        source[list(subtrees)] = offsets[1:-1]
        joined["values"] = self.values.joined([part.values for part in parts[1:]]).taken(source)
        if any(part.estimates is not None for part in parts):
            others = [part.estimated for part in parts[1:]]
            joined["estimates"] = self.estimated.joined(others).taken(source)
        return replace(self, code_start=starts_of(lengths), **joined).subtree(0)

    def with_siblings_by(self, keys: Cells) -> "Tree":
        """This tree with each node's children in the order of their keys."""
        return self._taken(np.append(0, 1 + np.argsort(keys[1:], kind="stable"))).subtree(0)

    def subtree(self, root: int) -> "Tree":
        """Numbered breadth first. Only here may `self` be in another order, or hold orphans."""
        by_parent = np.argsort(self.parent, kind="stable")
        bounds = np.searchsorted(self.parent[by_parent], np.arange(self.n_nodes + 1))
        levels = [np.array([root])]
        while len(level := levels[-1]):
            levels.append(by_parent[ranges(bounds[level], bounds[level + 1] - bounds[level])])
        return self._taken(np.concatenate(levels))

    def _taken(self, nodes: np.ndarray) -> "Tree":
        new_number = np.empty(self.n_nodes, np.int32)
        new_number[nodes] = np.arange(len(nodes))
        parent = new_number[self.parent[nodes]]
        parent[0] = -1
        lengths = self.code_start[nodes + 1] - self.code_start[nodes]
        lengths[0] = 0
        return replace(
            self,
            parent=parent,
            code_start=starts_of(lengths),
            codes=self.codes[ranges(self.code_start[nodes], lengths)],
            values=self.values.taken(nodes),
            tested=None,
            estimates=None if self.estimates is None else self.estimates.taken(nodes),
            **{name: getattr(self, name)[nodes] for name in _NODE_FIELDS},
        )


_NODE_FIELDS = ("column", "threshold", "n_rows", "stop", "edited")
