"""Chooses the nodes to unfold so that a tree of any size is legible in the room that it has."""

from bisect import bisect_left
from collections.abc import Sequence
from heapq import heappop, heappush

import numpy as np
from PySide6.QtCore import QSizeF

from granapp.engine.arrays import Mask
from granapp.engine.model.tree import Tree
from granapp.ui.canvas import layout
from granapp.ui.canvas.arranging import SHORTEST_BEND, room_for
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.scales import LEGIBLE, SMALLEST_OVERVIEW, SMALLEST_WHOLE
from granapp.ui.canvas.scene import leaves_below

_AREA_OF_A_NODE = 7000  # In square pixels, including spacing. It bounds the search.
_MOST_NODES = 400
_FEWEST_SPLITS = 7  # An overview with fewer splits than this may use a smaller scale.
_SECOND_CHANCES = 5


def overview(
    cards: Cards, room: QSizeF, root: int = 0, sideways: bool = False, first: Sequence[int] = ()
) -> Mask:
    """Unfold the nodes with the most rows first, for as long as the tree is legible in `room`.

    `first` is a path down from `root` that is unfolded before all others, legible or not.
    """
    tree = cards.tree
    area = room.width() * room.height() / SMALLEST_WHOLE**2
    most = min(int(area / _AREA_OF_A_NODE), _MOST_NODES)
    order, is_whole = _largest_first(tree, root, most)
    order = list(dict.fromkeys([*first, *order]))
    trial = _Trial(cards, order, root, sideways, room)
    if not order or (is_whole and trial.fits(order, SMALLEST_WHOLE)):
        chosen = order
    else:
        chosen = trial.most_that_fit(order, max(len(first), 1), LEGIBLE)
        if len(chosen) < _FEWEST_SPLITS:
            chosen = trial.most_that_fit(order, max(len(first), 1), SMALLEST_OVERVIEW)
    unfolded = np.zeros(tree.n_nodes, bool)
    unfolded[chosen] = True
    return unfolded


def largest_first(tree: Tree, root: int, most_nodes: int) -> Mask:
    """Unfold the nodes with the most rows until about `most_nodes` are shown."""
    unfolded = np.zeros(tree.n_nodes, bool)
    unfolded[_largest_first(tree, root, most_nodes)[0]] = True
    return unfolded


def _largest_first(tree: Tree, root: int, most_nodes: int) -> tuple[list[int], bool]:
    """The splits in the order of unfolding, and whether that is all of them."""
    waiting = [] if tree.is_leaf[root] else [(0, root)]
    order: list[int] = []
    shown = 1
    while waiting and (shown < most_nodes or not order):
        order.append(heappop(waiting)[1])
        children = tree.children(order[-1])
        shown += len(children)
        for child in children:
            if not tree.is_leaf[child]:
                heappush(waiting, (-int(tree.n_rows[child]), child))
    return order, not waiting


class _Trial:
    """Tells whether a choice of unfolded nodes fits, at a fraction of the cost of a scene."""

    def __init__(
        self, cards: Cards, order: list[int], root: int, sideways: bool, room: QSizeF
    ) -> None:
        self._cards, self._root, self._sideways = cards, root, sideways
        self._room = room.transposed() if sideways else room
        self._children = {node: cards.tree.children(node) for node in order}
        nodes = [root, *(child for children in self._children.values() for child in children)]
        leaves = leaves_below(cards.tree, np.array(nodes)).tolist()
        self._leaves = dict(zip(nodes, leaves, strict=True))
        self._rooms: dict[tuple[int, bool], tuple[float, float, float]] = {}

    def most_that_fit(self, order: list[int], least: int, scale: float) -> list[int]:
        counts = range(least + 1, len(order) + 1)
        count = least + bisect_left(counts, True, key=lambda n: not self.fits(order[:n], scale))
        chosen, tree = order[:count], self._cards.tree
        # One node that is too wide or too deep to unfold need not keep the smaller ones folded.
        deepest, failures = tree.depth[chosen].max(), 0
        for node in order[count + 1 :]:
            is_near = tree.depth[node] <= deepest or not failures
            if failures < _SECOND_CHANCES and is_near and tree.parent[node] in chosen:
                if self.fits([*chosen, node], scale):
                    chosen.append(node)
                else:
                    failures += 1
        return chosen

    def fits(self, unfolded: list[int], scale: float) -> bool:
        is_unfolded = set(unfolded)
        parent, length = [-1], 0.0
        breadth: list[float] = []
        level = [self._root]
        while level:
            rooms = [self._room_for(node, node in is_unfolded) for node in level]
            breadths, labels, cards = zip(*rooms, strict=True)
            length += max(labels) + max(cards) + 1.3 * SHORTEST_BEND
            if length * scale > self._room.height() or sum(breadths) * scale > self._room.width():
                return False
            below: list[int] = []
            for item, node in enumerate(level, len(breadth)):
                if node in is_unfolded:
                    below += self._children[node]
                    parent += [item] * len(self._children[node])
            breadth += breadths
            level = below
        items = list(zip(layout.tidy(parent, breadth), breadth, strict=True))
        extent = max([x + b / 2 for x, b in items]) - min([x - b / 2 for x, b in items])
        return extent * scale <= self._room.width()

    def _room_for(self, node: int, is_unfolded: bool) -> tuple[float, float, float]:
        key = (node, is_unfolded)
        if key not in self._rooms:
            hidden = 0 if is_unfolded or self._leaves[node] == 1 else self._leaves[node]
            self._rooms[key] = room_for(self._cards, node, hidden, self._sideways)
        return self._rooms[key]
