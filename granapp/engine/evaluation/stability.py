"""How often trees that are grown on other samples of a table choose each of a tree's splits."""

import numpy as np

from granapp.engine.arrays import Floats, Longs, Mask, ranges
from granapp.engine.evaluation.budget import repeats_for
from granapp.engine.evaluation.trials import cross_validation
from granapp.engine.growing.grow import grow
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.threads import parallel_map

_FOLDS = 5  # so each tree sees 80% of the rows
_FEWEST_REPEATS = 2


def stability(tree: Tree, dataset: Dataset, settings: Settings, seed: int, job: Job) -> Floats:
    """For each node, the share of regrown trees that have its split. It is NaN in a leaf.

    Rows are left out, not drawn twice: a copy would be on both sides of the inner folds.
    """
    trials, quiet = cross_validation(dataset, _FOLDS, seed, repeats=None), job.quiet()
    n_trees = trials.count * max(repeats_for(trials, settings), _FEWEST_REPEATS)

    def regrow(number: int) -> Longs:
        job.progress(number / n_trees)
        repeat, fold = divmod(number, trials.count)
        other = grow(dataset, settings, trials.repeat(repeat).training(fold), quiet)
        return np.flatnonzero(shared_splits(tree, other))

    times = np.bincount(np.concatenate(parallel_map(regrow, range(n_trees))), None, tree.n_nodes)
    return np.where(tree.is_leaf, np.nan, times / n_trees)


def shared_splits(tree: Tree, other: Tree) -> Mask:
    """The nodes where `other` asks about the same column, after the same columns and answers.

    Thresholds may differ. A branch of several values is followed by its first one.
    """
    shared = np.zeros(tree.n_nodes, bool)
    our_nodes, our_keys = _branch_keys(tree)
    first_keys = np.zeros(tree.n_nodes, np.int64)
    nodes, first = np.unique(our_nodes, return_index=True)
    first_keys[nodes] = our_keys[first]
    their_nodes, their_keys = _branch_keys(other)
    keys = other.parent[their_nodes].astype(np.int64) << 32 | their_keys
    order = np.argsort(keys)
    keys, their_nodes = keys[order], their_nodes[order]
    ours = theirs = np.zeros(1, np.int64)
    while (same := ~tree.is_leaf[ours] & (tree.column[ours] == other.column[theirs])).any():
        ours, theirs = ours[same], theirs[same]
        shared[ours] = True
        n_children = tree.child_start[ours + 1] - tree.child_start[ours]
        children = ranges(tree.child_start[ours], n_children)
        wanted = theirs.repeat(n_children) << 32 | first_keys[children]
        places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        is_found = keys[places] == wanted
        ours, theirs = children[is_found], their_nodes[places[is_found]]
    return shared


def _branch_keys(tree: Tree) -> tuple[Longs, Longs]:
    """Pairs of a node and what leads to it: each of its values, or its side of a threshold."""
    by_value = np.repeat(np.arange(tree.n_nodes), np.diff(tree.code_start))
    is_nominal = np.isnan(tree.threshold[tree.parent])
    by_side = np.flatnonzero(~is_nominal[1:]) + 1
    values = tree.codes[is_nominal[by_value]].astype(np.int64) + 1  # MISSING becomes 0
    sides = by_side - tree.child_start[tree.parent[by_side]]
    return np.concatenate((by_value[is_nominal[by_value]], by_side)), np.append(values, sides)
