"""Building a tree in Python, node by node."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from granapp.engine.arrays import starts_of
from granapp.engine.model.schema import Schema
from granapp.engine.model.target import Target
from granapp.engine.model.tree import LEAF, Split, Stop, Tree


@dataclass(frozen=True, slots=True)
class Node:
    """`parent` is a place in the list, or -1."""

    parent: int
    split: Split | None = None
    stop: Stop = Stop.NONE
    edited: bool = False


def tree_from_nodes(schema: Schema, nodes: Sequence[Node], target: Target, **details: Any) -> Tree:
    """A tree with no rows yet, from nodes that follow their parents, siblings in branch order.

    `recounted` gives it rows.
    """
    nothing = np.empty(0, np.int32)
    children_seen = [0] * len(nodes)
    branch_codes: list[tuple[int, ...]] = [()]
    for node in nodes[1:]:
        split = nodes[node.parent].split
        assert split is not None
        branch_codes.append(split.branches[children_seen[node.parent]])
        children_seen[node.parent] += 1
    unordered = Tree(
        schema,
        parent=np.array([node.parent for node in nodes], np.int32),
        column=np.array([node.split.column if node.split else LEAF for node in nodes], np.int32),
        threshold=np.array([node.split.threshold if node.split else np.nan for node in nodes]),
        n_rows=np.zeros(len(nodes), np.int64),
        values=target.tally(nothing, len(nodes), nothing, None),
        target=target,
        stop=np.array([node.stop for node in nodes], np.int32),
        code_start=starts_of(np.array([len(codes) for codes in branch_codes])),
        codes=np.array([code for codes in branch_codes for code in codes], np.int32),
        edited=np.array([node.edited for node in nodes]),
        **details,
    )
    return unordered.subtree(0)
