"""Keeping a whole tree for a table of other rows."""

from collections import deque
from dataclasses import replace
from typing import Any

import numpy as np

from granapp.engine.arrays import Ints
from granapp.engine.model.building import Node, tree_from_nodes
from granapp.engine.model.cutoff import fits_classes, with_cutoff
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.histograms import with_histograms
from granapp.engine.model.neighbours import with_whole_scale, with_whole_scales
from granapp.engine.model.predict import branch_of, recounted
from granapp.engine.model.schema import MISSING, Column
from granapp.engine.model.target import Classes, target_for
from granapp.engine.model.tree import Split, Stop, Tree
from granapp.engine.runtime.job import Job


def kept_for(tree: Tree, dataset: Dataset, job: Job) -> Tree:
    """The same questions and answers, with the dataset's rows. It has the columns that they ask.

    Branches that no row takes are left out, since every node of a tree has rows.
    """
    places = {column.name: place for place, column in enumerate(dataset.schema.columns)}
    moved = {old: places[tree.schema.columns[old].name] for old in tree.used_columns}
    codes = {
        old: new_codes(tree.schema.columns[old], dataset.schema.columns[new]).tolist()
        for old, new in moved.items()
    }
    nodes: list[Node] = []
    sources: list[int] = []  # the old node that each new one stands for
    # Breadth first, which is how a tree numbers its nodes.
    waiting = deque([(-1, 0, dataset.sample.numbers)])
    while waiting:
        job.check()
        place = len(nodes)
        parent, old, rows = waiting.popleft()
        split: Split | None = None
        parts: dict[int, Ints] = {}
        while (asked := tree.split(old)) is not None:
            split = _translated(asked, moved[asked.column], codes[asked.column])
            if np.isnan(split.threshold) and not any(split.branches):
                parts = {}
                break
            split = with_whole_scale(split, dataset.schema.columns[split.column])
            taken = branch_of(split, dataset.cells[split.column][rows])
            parts = {branch: rows[taken == branch] for branch in np.unique(taken[taken >= 0])}
            if len(parts) != 1:
                break
            old, parts = tree.children(old)[next(iter(parts))], {}
        sources.append(old)
        is_edited = bool(tree.edited[old])
        if split is None or not parts:
            nodes.append(Node(parent, None, Stop.KEPT, is_edited))
            continue
        split = replace(split, branches=tuple(split.branches[branch] for branch in parts))
        nodes.append(Node(parent, split, Stop.NONE, is_edited))
        waiting += [(place, tree.children(old)[branch], part) for branch, part in parts.items()]
    fits = fits_classes(tree.settings, dataset)
    settings = tree.settings if fits else tree.settings.without_decision()
    target = target_for(dataset, settings, dataset.sample)
    if isinstance(tree.target, Classes) and dataset.schema.classes == tree.schema.classes:
        target = replace(tree.target, cutoff=None)  # its class weights decide the answers too
    shape = tree_from_nodes(dataset.schema, nodes, target, settings=settings.uncut)
    kept = with_histograms(recounted(with_whole_scales(shape), dataset, dataset.sample), dataset)
    kept = replace(kept, estimates=_estimates(tree, np.array(sources), kept))
    return with_cutoff(kept, settings.cutoff)


def new_codes(old: Column, new: Column, absent: int = MISSING) -> Ints:
    """The code that each of the old column's values has in the new one."""
    code_of = {value: code for code, value in enumerate(new.values)}
    return np.array([code_of.get(value, absent) for value in old.values], np.int32)


def _translated(split: Split, column: int, codes: list[int]) -> Split:
    def branch(old: tuple[int, ...]) -> tuple[int, ...]:
        present = sorted(codes[code] for code in old if code != MISSING and codes[code] >= 0)
        return (*present, *(MISSING,) * (MISSING in old))

    return Split(column, tuple(map(branch, split.branches)), split.threshold)


def _estimates(tree: Tree, sources: Ints, kept: Tree) -> Any:
    old, new = tree.estimated.taken(sources), kept.values
    if tree.target.is_numeric:
        return replace(new, mean=old.mean, histogram=None)
    classes = new_codes(tree.schema.target, kept.schema.target)[old.classes]
    known = classes >= 0
    owners, classes, shares = old.owner[known], classes[known], old.counts[known]
    left = np.bincount(owners, shares, kept.n_nodes)
    # Where all of a node's old classes are gone, its new rows decide.
    gone = (left == 0)[new.owner]
    return kept.target.tally(
        np.append(owners, new.owner[gone]),
        kept.n_nodes,
        np.append(classes, new.classes[gone]),
        np.append(shares / left[owners], new.shares().counts[gone]),
    )
