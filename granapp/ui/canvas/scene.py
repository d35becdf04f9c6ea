"""The part of a tree that is shown, and what the geometries of the three forms have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from granapp.engine.arrays import Ints, Longs, Mask, starts_of
from granapp.engine.caching import cached_property
from granapp.engine.model.tree import Tree
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.emphasis import Flags

MOST_MEASURED = 6000  # With more nodes than this, a layout measures no text.

# Kept for each tree, since the GUI thread counts leaves at each change of a pane's size.
_leaves_before: WeakKeyDictionary[Tree, Ints] = WeakKeyDictionary()


class Items(NamedTuple):
    """The fields of a scene that need no geometry."""

    nodes: Longs
    parent: Longs
    level: Longs
    hidden_leaves: Longs

    @classmethod
    def of(cls, cards: Cards, nodes: Longs) -> "Items":
        """`nodes` are sorted, and all but the first have their parent among them."""
        tree = cards.tree
        parent = nodes.searchsorted(tree.parent[nodes])
        parent[0] = -1
        is_folded = ~tree.is_leaf[nodes]
        is_folded[parent[1:]] = False
        hidden = np.zeros(len(nodes), np.int64)
        # A picture lays out many pieces of one tree, for which it pays to count all leaves once.
        folded = nodes[is_folded]
        hidden[is_folded] = cards.leaves[folded] if cards.is_printed else leaves_below(tree, folded)
        level = (tree.depth[nodes] - tree.depth[nodes[0]]).astype(np.int64)
        return cls(nodes, parent, level, hidden)

    @property
    def level_start(self) -> Longs:
        return self.level.searchsorted(np.arange(self.level[-1] + 2))


def shown_nodes(tree: Tree, unfolded: Mask | None = None, root: int = 0) -> Longs:
    """The subtree at `root`, in which a node shows its children if it is `unfolded` (None: all)."""
    shown = tree.at_or_below(root) if root else np.ones(tree.n_nodes, bool)
    if unfolded is not None:
        shown &= ~tree.below(shown & ~unfolded)
    return np.flatnonzero(shown)


def leaves_below(tree: Tree, nodes: Longs) -> Longs:
    """Count the leaves below nodes with prefix sums. A subtree is contiguous at each level."""
    if (leaves_before := _leaves_before.get(tree)) is None:
        leaves_before = _leaves_before[tree] = starts_of(tree.is_leaf)
    ranges = np.stack((nodes, nodes + 1))
    leaves = np.zeros(len(nodes), np.int64)
    while (ranges[0] < ranges[1]).any():
        before, through = leaves_before[ranges]
        leaves += through - before
        ranges[:] = tree.child_start[ranges]
    return leaves


@dataclass(frozen=True, eq=False)
class Scene(ABC):
    """An *item* is a node that is shown; items are numbered breadth first, like nodes.

    *Along* runs from the root to the leaves, and *across* from sibling to sibling: y and x, or if
    the tree lies `sideways`, x and y.
    """

    cards: Cards
    sideways: bool
    nodes: Longs  # each item's node
    parent: Longs  # each item's parent item
    level: Longs
    hidden_leaves: Longs  # 0 unless the item is folded

    @property
    def tree(self) -> Tree:
        return self.cards.tree

    @property
    def root(self) -> int:
        return int(self.nodes[0])

    @cached_property
    def bounds(self) -> QRectF:
        return self._bounds()

    @cached_property
    def hides_edit(self) -> Mask:
        """The items that are folded over a node that was edited by hand."""
        if not self.tree.edited.any():
            return np.zeros(len(self.nodes), bool)
        return Flags.of(self.tree, self.tree.edited).below[self.nodes] & (self.hidden_leaves > 0)

    def item_of(self, node: int) -> int | None:
        item = int(self.nodes.searchsorted(node))
        return item if item < len(self.nodes) and self.nodes[item] == node else None

    def shows_children(self, node: int) -> bool:
        children = self.tree.children(node)
        return bool(children) and children[0] != self.root and self.item_of(children[0]) is not None

    def items_on_path(self, node: int) -> list[int]:
        """Return the visible items on the path to `node`, or to its folded ancestor."""
        path = np.array(self.tree.path(node))
        items = np.minimum(self.nodes.searchsorted(path), len(self.nodes) - 1)
        return items[self.nodes[items] == path].tolist()

    def item_for(self, node: int) -> int:
        """The node's item, or that of its folded ancestor. The root's if there is neither."""
        return (self.items_on_path(node) or [0])[-1]

    def node_at(self, point: QPointF) -> int | None:
        item = self.item_at(point)
        return None if item is None else int(self.nodes[item])

    def neighbour(self, item: int, step: int) -> int:
        """The item that an arrow key leads to across the tree, or else the same."""
        other = item + step
        is_in_level = 0 <= other < len(self.nodes) and self.level[other] == self.level[item]
        return other if is_in_level else item

    def tab_rect(self, item: int) -> QRectF:
        """Where a click folds or unfolds the item."""
        return QRectF()

    def is_like(self, other: "Scene | None") -> bool:
        """Whether both are known to draw the same."""
        return False

    def nearest_item(self, point: QPointF) -> int:
        return self.item_at(point) or 0

    @abstractmethod
    def _bounds(self) -> QRectF: ...

    @abstractmethod
    def items_in(self, area: QRectF) -> Longs:
        """The items that may reach into `area`."""

    @abstractmethod
    def item_at(self, point: QPointF) -> int | None: ...

    @abstractmethod
    def card_rect(self, item: int) -> QRectF:
        """What stands for the item: its card, its condition or its cell."""
