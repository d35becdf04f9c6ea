"""Joining sibling leaves that predict the same. No training row's prediction changes."""

from dataclasses import replace
from typing import Any

import numpy as np

from granapp.engine.arrays import Ints
from granapp.engine.growing.pruning.savings import without_idle_splits
from granapp.engine.model.neighbours import is_on_a_scale
from granapp.engine.model.tree import Stop, Tree


def merge_leaves(tree: Tree) -> Tree:
    parents = tree.parent[1:]
    dissenters = np.bincount(parents, tree.prediction[1:] != tree.prediction[parents], tree.n_nodes)
    return _with_shared_branches(without_idle_splits(tree, dissenters, reason=Stop.MERGED))


def _with_shared_branches(tree: Tree) -> Tree:
    """Where only some of a node's leaves agree, the first of them takes the others' values."""
    leaves = np.flatnonzero(tree.is_leaf)
    answers = np.unique(tree.prediction[leaves], return_inverse=True)[1]
    group = tree.parent[leaves].astype(np.int64) * len(leaves) + answers
    _, first, member_of = np.unique(group, return_index=True, return_inverse=True)
    if len(first) == len(leaves):
        return tree
    # On a scale, only a run of neighbours is joined.
    starts_a_run = np.append(True, (np.diff(group) != 0) | (np.diff(leaves) > 1))
    first_of_run = np.maximum.accumulate(starts_a_run * np.arange(len(leaves)))
    first = np.where(is_on_a_scale(tree)[leaves], first_of_run, first[member_of])
    heir = np.arange(tree.n_nodes)
    # Leaves that all agree stay apart, because a split must keep at least two branches.
    is_some = np.bincount(first)[first] < np.diff(tree.child_start)[tree.parent[leaves]]
    heir[leaves[is_some]] = leaves[first[is_some]]
    kept = heir == np.arange(tree.n_nodes)
    new_number = (np.cumsum(kept, dtype=np.int32) - 1)[heir]

    stop = tree.stop[kept]
    stop[new_number[~kept]] = Stop.MERGED
    parent = new_number[tree.parent[kept]]
    parent[0] = -1
    owner = np.repeat(new_number, np.diff(tree.code_start))
    order = np.argsort(owner, kind="stable")
    values = tree.values.merged(new_number, len(parent))
    return replace(
        tree,
        parent=parent,
        column=tree.column[kept],
        threshold=tree.threshold[kept],
        n_rows=np.bincount(new_number, tree.n_rows).astype(np.int64),
        values=values,
        estimates=None if tree.estimates is None else _merged_estimates(tree, new_number, values),
        stop=stop,
        code_start=np.searchsorted(owner[order], np.arange(len(parent) + 1)).astype(np.int32),
        codes=tree.codes[order],
        edited=tree.edited[kept],
    )


def _merged_estimates(tree: Tree, into: Ints, values: Any) -> Any:
    means = tree.target.sums(tree.estimates) / tree.estimates.weight[:, None]
    merged = np.zeros((len(values), means.shape[1]))
    np.add.at(merged, into, means * (tree.values.weight / values.weight[into])[:, None])
    return tree.target.estimates(values, merged)
