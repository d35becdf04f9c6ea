"""Splits on ordered columns. A value that had no rows at a node goes with its nearest neighbour.

That is written into the branches, so predictions and exported code need no rule of their own.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from granapp.engine.arrays import Cells, Ints, Mask, ranges, starts_of
from granapp.engine.model.schema import Column
from granapp.engine.model.tree import Split, Tree


def with_whole_scales(tree: Tree) -> Tree:
    if not any(column.is_ordered for column in tree.schema.columns):
        return tree
    askers = np.repeat(tree.parent, np.diff(tree.code_start))
    codes, counts = _widened(askers, tree.codes, _n_ranked(tree, askers))
    return replace(tree, codes=codes, code_start=starts_of(counts)[tree.code_start])


def with_whole_scale(split: Split, column: Column) -> Split:
    if not column.is_ordered:
        return split
    given = np.array([code for branch in split.branches for code in branch], np.int32)
    codes, counts = _widened(np.zeros_like(given), given, np.full(len(given), column.n_ranked))
    bounds = starts_of(counts)[np.cumsum([0, *map(len, split.branches)])]
    return replace(split, branches=tuple(tuple(codes[a:b].tolist()) for a, b in pairwise(bounds)))


def joins_only_neighbours(split: Split, column: Column) -> bool:
    ranked = [[code for code in codes if 0 <= code < column.n_ranked] for codes in split.branches]
    spans = sorted((min(codes), max(codes)) for codes in ranked if codes)
    return all(lower[1] < upper[0] for lower, upper in pairwise(spans))


def is_on_a_scale(tree: Tree) -> Mask:
    """The nodes that a value with a place in an order leads to."""
    owners = np.repeat(np.arange(tree.n_nodes), np.diff(tree.code_start))
    is_ranked = (tree.codes >= 0) & (tree.codes < _n_ranked(tree, tree.parent[owners]))
    return np.bincount(owners[is_ranked], minlength=tree.n_nodes) > 0


def _n_ranked(tree: Tree, askers: Ints) -> Ints:
    by_column = np.array([column.n_ranked for column in tree.schema.columns], np.int32)
    return by_column[tree.column[askers]]


def _widened(askers: Ints, codes: Ints, n_ranked: Cells) -> tuple[Ints, Ints]:
    """Each code with the absent ones that are nearest to it, and how many each became.

    A value that is halfway between two goes with the lower, as a number on a threshold does.
    """
    places = np.flatnonzero((codes >= 0) & (codes < n_ranked))
    places = places[np.lexsort((codes[places], askers[places]))]
    first, last = codes.copy(), codes.copy()
    first[places], last[places] = 0, n_ranked[places] - 1
    are_siblings = askers[places[:-1]] == askers[places[1:]]
    lower, upper = places[:-1][are_siblings], places[1:][are_siblings]
    last[lower] = (codes[lower] + codes[upper]) // 2
    first[upper] = last[lower] + 1
    counts = last - first + 1
    return ranges(first, counts).astype(np.int32), counts
