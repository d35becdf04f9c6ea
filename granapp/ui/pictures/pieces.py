"""Cuts a tree that is too large for a page into pieces that fit.

A piece is a subtree, in which branches that do not fit are folded. Each of them starts a piece of
its own. A piece that is still too long is drawn in slices, each with the way to its branches.
"""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np
from PySide6.QtCore import QSizeF

from granapp.engine.arrays import Longs
from granapp.ui.canvas import outline
from granapp.ui.canvas.arranging import build_scene
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.lettering import Face, text_width
from granapp.ui.canvas.outline import Outline, build_outline
from granapp.ui.canvas.scene import Items, Scene
from granapp.ui.canvas.wrapping import FROM_FORK, NARROWEST_END, TO_FORK, split_ways
from granapp.ui.pictures.panel import Part, with_paths

_ONWARD_WIDTH = 70.0  # of the mark that says where a branch goes on
_LINES_FOR_A_SPARE = 12  # One line in so many may be left empty for a better page break.
_MOST_TRIES = 8  # of branches that turn out not to fit
_MOST_SIBLINGS = 150


class DoesNotFit(Exception):
    """The page has no room for even the smallest piece."""


class Cutter:
    def __init__(self, part: Part) -> None:
        self.cards = part.cards.variant(part.cards.label_room, _ONWARD_WIDTH)
        self.nodes = part.nodes
        parent = Items.of(part.cards, part.nodes).parent
        self._child_start = parent.searchsorted(np.arange(len(parent) + 1)).tolist()

    def children(self, item: int) -> range:
        return range(self._child_start[item], self._child_start[item + 1])

    def onward(self, scene: Scene) -> list[int]:
        """The nodes that are folded in `scene` only for lack of room, in the order of reading."""
        folded = np.flatnonzero(scene.hidden_leaves).tolist()
        folded.sort(key=lambda item: scene.card_rect(item).center().toTuple()[scene.sideways])
        nodes = scene.nodes[folded].tolist()
        return [node for node in nodes if self.children(self._item_of(node))]

    def _item_of(self, node: int) -> int:
        return int(self.nodes.searchsorted(node))


class OutlineCutter(Cutter):
    def __init__(self, part: Part, width: float) -> None:
        super().__init__(part)
        cards, nodes, items = self.cards, self.nodes, Items.of(part.cards, part.nodes)
        is_narrow = outline.lacks_room(cards, nodes, width)
        self._width, self._whole = width, build_outline(cards, nodes, width, 0, is_narrow)
        self._needs: list[float] | None = None
        if self._whole.bounds.width() <= width + 0.01:
            return
        # Any node may come to close a line.
        columns = outline.columns_for(
            cards,
            items._replace(hidden_leaves=cards.leaves[nodes]),
            np.arange(len(nodes)),
            is_narrow,
        )
        self._room = width - 2 * outline.MARGIN - columns.width - TO_FORK
        if self._room < NARROWEST_END + TO_FORK + FROM_FORK:
            raise DoesNotFit
        texts = [cards.condition(node) for node in nodes.tolist()]
        ways = map(split_ways, texts, cards.leaves[nodes].tolist())
        narrowest = np.array([way.neat.width for way in ways])
        left = outline.lefts_of(items, narrowest)
        as_end = np.minimum([text_width(text, Face.DETAIL) for text in texts], NARROWEST_END)
        self._needs, self._forks = (left + as_end).tolist(), left + narrowest

    def piece(self, root: int) -> Outline:
        needs, top = self._needs, self._item_of(root)
        if needs is None:
            return self._whole
        items, limit = [top], self._forks[top] + self._room
        for item in items:
            children = self.children(item)
            if item == top or all(needs[child] <= limit for child in children):
                items += children
        nodes, columns = self.nodes[items], self._whole.columns
        return build_outline(self.cards, nodes, self._width, columns.most_rows, columns.is_narrow)


def outline_slice(piece: Outline, start: int, height: float) -> tuple[Outline | None, int]:
    """The ends from number `start` that fit `height`, and the number of the next."""
    ends = piece.ends
    bottoms = (piece.top + piece.height)[ends] - piece.top[ends[start]]
    most = int(bottoms.searchsorted(height - 2 * outline.MARGIN, "right"))
    for last in range(most, start, -1):
        first = last - (last - start) // _LINES_FOR_A_SPARE
        stop = _natural_break(piece, first, last) if last < len(ends) else last
        scene = piece.part(with_paths(piece, ends[start:stop]))
        if scene.bounds.height() <= height:
            return scene, stop
    return None, start


def _natural_break(piece: Outline, first: int, last: int) -> int:
    """Of these ends, the last of those whose line starts nearest to the root."""
    places = range(last, first - 1, -1)
    return min(places, key=lambda at: piece.level[piece.top == piece.top[piece.ends[at]]].min())


class CardCutter(Cutter):
    def __init__(self, part: Part, sideways: bool) -> None:
        super().__init__(part)
        self._sideways = sideways

    def slices(self, root: int, room: QSizeF) -> Iterator[CardScene]:
        """Each has the root and some of its branches, unfolded as far as they fit."""
        top = self._item_of(root)
        waiting = list(self.children(top))
        while waiting:
            counts = range(1, min(len(waiting), _MOST_SIBLINGS) + 1)
            count = bisect_left(
                counts, True, key=lambda n: not self._fits([top, *waiting[:n]], room)
            )
            if not count:
                raise DoesNotFit
            yield self._scene(self._unfolded([top, *waiting[:count]], room))
            del waiting[:count]

    def _unfolded(self, items: list[int], room: QSizeF) -> list[int]:
        rows, failures = self.cards.tree.n_rows, 0
        waiting: list[tuple[int, int]] = []
        added = items[1:]
        while failures < _MOST_TRIES:
            for item in filter(self.children, added):
                heappush(waiting, (-int(rows[self.nodes[item]]), item))
            if not waiting:
                break
            added = list(self.children(heappop(waiting)[1]))
            if len(added) <= _MOST_SIBLINGS and self._fits(items + added, room):
                items = items + added
            else:
                added, failures = [], failures + 1
        return items

    def _scene(self, items: list[int]) -> CardScene:
        nodes: Longs = self.nodes[sorted(items)]
        return build_scene(self.cards, nodes, self._sideways)

    def _fits(self, items: list[int], room: QSizeF) -> bool:
        bounds = self._scene(items).bounds
        return bounds.width() <= room.width() and bounds.height() <= room.height()
