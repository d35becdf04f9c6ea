"""Which nodes the painter highlights or hides."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from granapp.engine.arrays import Cells, Floats, Mask
from granapp.engine.model.tree import Tree


@dataclass(frozen=True, eq=False)
class Flags:
    """Flagged nodes and their ancestors, so that a folded node can show that it hides one."""

    on: Mask
    below: Mask  # the nodes that have a flagged descendant

    @classmethod
    def of(cls, tree: Tree, nodes: Mask) -> "Flags":
        below = np.zeros(tree.n_nodes, bool)
        for level in tree.levels[:0:-1]:
            below[tree.parent[level][nodes[level] | below[level]]] = True
        return cls(nodes, below)

    def reach(self, nodes: Cells | int) -> Any:
        """Whether each node is flagged, or above one that is."""
        return self.on[nodes] | self.below[nodes]

    @classmethod
    def at(cls, tree: Tree, nodes: Iterable[int]) -> "Flags | None":
        flagged = np.zeros(tree.n_nodes, bool)
        flagged[list(nodes)] = True
        return cls.of(tree, flagged) if flagged.any() else None


@dataclass(frozen=True, eq=False)
class Tags:
    """A share to write on each card in place of its detail, unless it is NaN."""

    shares: Floats


@dataclass(frozen=True, slots=True)
class Emphasis:
    selected: int | None = None
    hovered: int | None = None
    lit: int | None = None  # The path to this node is highlighted.
    marked: Flags | None = None  # where trees differ
    common: Flags | None = None  # Where they agree, which is dimmed.
    found: Flags | None = None  # by a search
    query: str = ""  # what was searched for, casefolded
    picked: Flags | None = None  # The rest of the tree is faded beside these segments.
    tags: Tags | None = None
    limit: int | None = None  # only the nodes before this one are drawn
    onward: Mapping[int, str] | None = None  # In a picture, where folded branches go on.

    def looks_like(self, other: "Emphasis", nodes: Cells) -> bool:
        """Whether these nodes would be painted alike."""
        for name in (each.name for each in fields(self)):
            ours, theirs = getattr(self, name), getattr(other, name)
            if isinstance(ours, Flags) and isinstance(theirs, Flags):
                if ((ours.on != theirs.on) | (ours.below != theirs.below))[nodes].any():
                    return False
            elif ours != theirs:
                return False
        return True
