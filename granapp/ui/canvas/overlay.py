"""Lays out trees with the same root as one, so that a node is at the same spot in all of them.

Each level is pushed together until it fits the room, so a narrow pane can still go deep.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from heapq import heappop, heappush
from itertools import count
from operator import or_

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from granapp.ui.canvas import layout
from granapp.ui.canvas.arranging import room_for
from granapp.ui.canvas.card_scene import WIDEST_EDGE, CardScene
from granapp.ui.canvas.cards import TAB_HEIGHT
from granapp.ui.canvas.folding import Folding
from granapp.ui.canvas.scene import Items

_MOST_SPOTS = 600  # With more, each tree is laid out by itself on the worker.
_MOST_TRIES = 12  # of branches that turn out not to fit
_EDGES = 10.0  # for outlines and badges
_SHORTEST_BEND = 16.0
_LONGEST_STRETCH = 30.0
_WIDEST_SPREAD = 1.45


@dataclass(eq=False)
class _Spot:
    """A place in the layout, with the node that each tree has there."""

    nodes: dict[int, int]  # by the tree's number
    level: int
    parent: "_Spot | None"
    room: tuple[float, ...] = ()
    children: list["_Spot"] = field(default_factory=list)
    across: float = 0.0


class _Overlay:
    def __init__(self, foldings: Sequence[Folding], room: QSizeF) -> None:
        self.foldings, self.sideways = foldings, foldings[0].sideways
        room = room.transposed() if self.sideways else room
        self.breadth, self.length = room.width() - _EDGES, room.height() - _EDGES - TAB_HEIGHT
        self.root = self._spot({n: each.root for n, each in enumerate(foldings)}, None)
        self.levels = [[self.root]]

    def _spot(self, nodes: dict[int, int], parent: _Spot | None) -> _Spot:
        spot = _Spot(nodes, parent.level + 1 if parent else 0, parent)
        self._measure(spot)
        return spot

    def _measure(self, spot: _Spot) -> None:
        rooms = []
        for number, node in spot.nodes.items():
            folding = self.foldings[number]
            is_folded = not folding.tree.is_leaf[node] and (
                not spot.children or node in folding.closed
            )
            hidden = int(folding.cards.leaves[node]) if is_folded else 0
            rooms.append(room_for(folding.cards, node, hidden, self.sideways))
        spot.room = tuple(map(max, zip(*rooms, strict=True)))

    def _branches(self, spot: _Spot) -> dict[int, range]:
        every = {n: self.foldings[n].tree.children(node) for n, node in spot.nodes.items()}
        return {
            n: r for n, r in every.items() if r and spot.nodes[n] not in self.foldings[n].closed
        }

    def _unfold(self, spot: _Spot, branches: dict[int, range]) -> None:
        """A split with fewer branches than another takes the middle places."""
        most = max(map(len, branches.values()))
        places: list[dict[int, int]] = [{} for _ in range(most)]
        for number, children in branches.items():
            for place, child in enumerate(children, (most - len(children)) // 2):
                places[place][number] = child
        spot.children = [self._spot(nodes, spot) for nodes in places]
        self._measure(spot)
        if len(self.levels) == spot.level + 1:
            self.levels.append([])
        self.levels[spot.level + 1] += spot.children

    def _fold(self, spot: _Spot) -> None:
        del self.levels[spot.level + 1][-len(spot.children) :]
        spot.children = []
        self._measure(spot)
        if not self.levels[-1]:
            self.levels.pop()

    def unfold_asked(self) -> bool:
        """Unfold the root and what the user asked for. False if that is too much."""
        asked = []
        for each in self.foldings:
            lit = [] if each.lit is None else each.tree.path(each.lit)[:-1]
            asked.append({each.root, *lit}.union(*map(each.tree.path, each.opened)))
        waiting, n_spots = [(self.root, False)], 1
        for spot, is_whole in waiting:
            is_whole |= any(node in self.foldings[n].whole for n, node in spot.nodes.items())
            is_asked = is_whole or any(node in asked[n] for n, node in spot.nodes.items())
            if is_asked and (branches := self._branches(spot)):
                n_spots += max(map(len, branches.values()))
                if n_spots > _MOST_SPOTS:
                    return False
                self._unfold(spot, branches)
                waiting += [(child, is_whole) for child in spot.children]
        return True

    def fill(self) -> None:
        """Unfold what shows a difference and then what has the most rows, while it fits."""
        waiting: list[tuple[bool, int, int, _Spot]] = []
        order, failures = count(), 0

        def offer(spots: list[_Spot]) -> None:
            for spot in spots:
                if not spot.children and (branches := self._branches(spot)):
                    rows = max(self.foldings[n].tree.n_rows[spot.nodes[n]] for n in branches)
                    heappush(waiting, (self._are_alike(branches), -int(rows), next(order), spot))

        for level in self.levels:
            offer(level)
        longest = max(self.length, self._spacing().sum())
        while waiting and failures < _MOST_TRIES:
            spot = heappop(waiting)[-1]
            branches = self._branches(spot)
            if max(map(len, branches.values())) > self.breadth / TAB_HEIGHT:
                continue
            self._unfold(spot, branches)
            breadth = sum(each.room[0] for each in self.levels[spot.level + 1])
            if breadth <= self.breadth and self._spacing().sum() <= longest:
                offer(spot.children)
            else:
                self._fold(spot)
                failures += 1

    def _are_alike(self, branches: dict[int, range]) -> bool:
        columns = (self.foldings[n].tree.column[r.start : r.stop] for n, r in branches.items())
        return len({each.tobytes() for each in columns}) == 1

    def _spacing(self) -> np.ndarray:
        """For each level, the room for its edges, its labels and its cards."""
        rooms = [
            [
                _SHORTEST_BEND + WIDEST_EDGE / 2**depth,
                *(max(s.room[k] for s in row) for k in (1, 2)),
            ]
            for depth, row in enumerate(self.levels)
        ]
        rooms[0][:2] = 0, 0
        return np.array(rooms)

    def scenes(self) -> list[CardScene]:
        spots = [self.root]
        for spot in spots:
            spots += spot.children
        self._place(spots)
        spacing = self._spacing()
        if len(spacing) > 1:
            spare = (self.length - spacing.sum()) / (len(spacing) - 1)
            spacing[1:, 0] += min(max(spare, 0), _LONGEST_STRETCH)
        ends = spacing.cumsum().reshape(spacing.shape).T
        scenes = [self._scene(number, spots, ends) for number in range(len(self.foldings))]
        frame: QRectF = reduce(or_, (scene.bounds for scene in scenes))
        return [replace(scene, frame=frame) for scene in scenes]

    def _place(self, spots: list[_Spot]) -> None:
        item_of = {spot: item for item, spot in enumerate(spots)}
        parents = [item_of[spot.parent] if spot.parent else -1 for spot in spots]
        halves = np.array([spot.room[0] for spot in spots]) / 2
        across = np.array(layout.tidy(parents, (2 * halves).tolist()))
        low, high = (across - halves).min(), (across + halves).max()
        spread = min(self.breadth / (high - low), _WIDEST_SPREAD)
        for spot, place in zip(spots, (across - (low + high) / 2) * spread, strict=True):
            spot.across = float(place)
        for level in self.levels:
            level.sort(key=item_of.__getitem__)
            half = max(self.breadth, sum(spot.room[0] for spot in level)) / 2
            for sign, row in ((1, level), (-1, level[::-1])):
                edge = -half
                for spot in row:
                    middle = max(sign * spot.across, edge + spot.room[0] / 2)
                    spot.across, edge = sign * middle, middle + spot.room[0] / 2

    def _scene(self, number: int, spots: list[_Spot], ends: np.ndarray) -> CardScene:
        cards = self.foldings[number].cards
        own = [spot for spot in spots if number in spot.nodes]
        nodes = np.array([spot.nodes[number] for spot in own], np.int64)
        across = np.array([spot.across - self.root.across for spot in own])
        breadth = np.array([spot.room[0] for spot in own])
        starts = ends[:, : own[-1].level + 1]
        return CardScene(cards, self.sideways, *Items.of(cards, nodes), across, breadth, *starts)


def overlaid_scenes(foldings: Sequence[Folding], room: QSizeF) -> list[CardScene] | None:
    """A scene for each tree, to fill `room` at a scale of 1. None if too much is unfolded."""
    overlay = _Overlay(foldings, room)
    if not overlay.unfold_asked():
        return None
    overlay.fill()
    return overlay.scenes()
