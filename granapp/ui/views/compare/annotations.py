"""What to mark on each canvas, and to say below it. It runs on the worker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.evaluation.differences import Pairing, destinations, pairing
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset, row_number
from granapp.engine.model.predict import route, rows_at
from granapp.engine.model.tree import Tree
from granapp.text.wording import rows_text, rule_text
from granapp.ui.canvas.emphasis import Flags


@dataclass(frozen=True, eq=False)
class Annotation:
    caption: str = ""
    flags: Flags | None = None
    lit: int | None = None


@dataclass(frozen=True, eq=False)
class Differences:
    """How trees differ from one of them. The lists have an item for each tree."""

    pairings: list[Pairing | None]  # of that tree with each; None for itself
    marks: list[Annotation]
    common: list[Flags | None]
    stops: list[int]  # its nodes at which any other parts from it, from the top down


def differences(trees: Sequence[Tree], chosen: int, name: str) -> Differences:
    own = trees[chosen]
    pairings = [None if i == chosen else pairing(own, tree) for i, tree in enumerate(trees)]
    parted, shared = np.zeros((2, own.n_nodes), bool)
    for pairs in filter(None, pairings):
        parted[pairs.ours[~pairs.agree]] = True
        shared[pairs.ours[pairs.agree]] = True
    marks, common = [], []
    for tree, paired in zip(trees, pairings, strict=True):
        if paired is None:
            hint = tr("Selected: the panels act on this tree.")
            marks.append(Annotation(hint, Flags.of(own, parted)))
            common.append(Flags.of(own, shared & ~parted) if parted.any() else None)
        else:
            ours, theirs = paired.ours[~paired.agree], paired.theirs[~paired.agree]
            caption = _parting_text(own, name, tree, ours, theirs)
            marks.append(Annotation(caption, Flags.at(tree, theirs)))
            common.append(Flags.at(tree, paired.theirs[paired.agree]) if parted.any() else None)
    return Differences(pairings, marks, common, np.flatnonzero(parted).tolist())


def _parting_text(first: Tree, name: str, other: Tree, ours: Longs, theirs: Longs) -> str:
    if not len(ours) and first.settings.cutoff != other.settings.cutoff:
        return tr("The same splits as {name}, with another cut-off.").format(name=name)
    if not len(ours):
        return tr("The same tree as {name}.").format(name=name)
    depth = int(other.depth[theirs[0]])
    if len(ours) > 1:
        words = tr("≠ Differs from {name} in {count:,} places.")
        return words.format(name=name, count=len(ours))
    words = (
        tr("≠ Differs from {name} at depth {depth}: {own}, not {other}.")
        if depth
        else tr("≠ Differs from {name} at the root: {own}, not {other}.")
    )
    own, others = _question(other, theirs[0]), _question(first, ours[0])
    if own == others:
        own, others = tr("another split of {column}").format(column=own), tr("the same one")
    return words.format(name=name, depth=depth, own=own, other=others)


def _question(tree: Tree, node: int) -> str:
    return tr("a leaf") if tree.is_leaf[node] else tree.schema.columns[tree.column[node]].name


def where_rows_go(
    trees: Sequence[Tree], dataset: Dataset, source: int, node: int, twins: Sequence[int | None]
) -> list[Annotation]:
    """For a node of `trees[source]`: the parts of the other trees that take its rows.

    A tree that has a twin of the node needs no more said.
    """
    rows = rows_at(trees[source], dataset, node)
    count = int(np.count_nonzero(rows))
    annotations = []
    for place, tree in enumerate(trees):
        if place == source:
            annotations.append(Annotation(f"{rows_text(count)}: {rule_text(tree, node, True)}"))
            continue
        if twins[place] is not None:
            annotations.append(Annotation())
            continue
        nodes, counts = destinations(tree, dataset, rows)
        words = (
            tr("All go to one node: {rule}")
            if len(nodes) == 1
            else tr("These rows go to {places:,} nodes here, {most:,} of them to {rule}")
        )
        largest = int(nodes[0])
        caption = words.format(
            places=len(nodes), most=counts[0], rule=rule_text(tree, largest, True)
        )
        annotations.append(Annotation(caption, Flags.at(tree, nodes), largest))
    return annotations


def paths_of_row(trees: Sequence[Tree], dataset: Dataset, row: int) -> list[Annotation]:
    annotations = []
    for tree in trees:
        end = int(route(tree, [cells[row : row + 1] for cells in dataset.cells], 1)[0])
        caption = tr("Row {row:,} in the whole table's tree: {rule}")
        rule = rule_text(tree, end, True)
        number = row_number(row, dataset.file_rows)
        annotations.append(Annotation(caption.format(row=number, rule=rule), lit=end))
    return annotations
