"""Which nodes are shown: an automatic overview, plus the user's folding and unfolding."""

from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtCore import QSizeF

from granapp.engine.arrays import Mask
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Form
from granapp.ui.canvas.arranging import build_scene
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.icicle import build_icicle, root_that_shows
from granapp.ui.canvas.outline import build_outline
from granapp.ui.canvas.overview import overview
from granapp.ui.canvas.scales import LEGIBLE_OUTLINE, MARGIN, STRIP
from granapp.ui.canvas.scene import Scene, shown_nodes
from granapp.ui.session.selection import same_place

# Up to these sizes, a scene is built in a few milliseconds.
_QUICK_NODES = 20_000
_QUICK_ITEMS = 400


@dataclass(frozen=True)
class Folding:
    """Immutable, so that a worker can build its scene while the user goes on."""

    cards: Cards
    room: QSizeF = field(default_factory=QSizeF)  # that the overview has to fit
    root: int = 0
    sideways: bool = False
    form: Form = Form.CARDS
    opened: frozenset[int] = frozenset()  # unfolded, with all above them
    whole: frozenset[int] = frozenset()  # unfolded, with all below them
    closed: frozenset[int] = frozenset()  # Folded. This overrides the other fields.
    lit: int | None = None  # Unfolded only while the path to it is highlighted.

    @property
    def tree(self) -> Tree:
        return self.cards.tree

    @property
    def is_quick(self) -> bool:
        if self.tree.n_nodes > _QUICK_NODES or not self.cards.is_ready:
            return False
        if self.form is not Form.CARDS:
            return self.tree.n_nodes <= _QUICK_ITEMS
        if self.tree.max_depth > _QUICK_ITEMS or len(self.tree.children(self.root)) > _QUICK_ITEMS:
            return False
        return not self.whole or self.tree.n_nodes <= _QUICK_ITEMS

    @property
    def _inner(self) -> QSizeF:
        return self.room - QSizeF(2 * MARGIN, 2 * MARGIN)

    def scene(self) -> Scene:
        """It touches no widget, so a worker can build it."""
        cards, inner = self.cards, self._inner
        cards.prepare()
        nodes = shown_nodes(self.tree, self._unfolded(), self.root)
        scene: Scene
        if self.form is Form.ICICLE:
            scene = build_icicle(cards, nodes, self.sideways, inner)
        elif self.form is Form.COMPACT:
            scene = build_outline(cards, nodes, (inner.width() - STRIP) / LEGIBLE_OUTLINE)
        else:
            scene = build_scene(cards, nodes, self.sideways, self.room)
        # These cached properties are computed here so that the GUI thread need not compute them.
        _ = scene.bounds, scene.hides_edit
        return scene

    def _unfolded(self) -> Mask | None:
        """An icicle is never folded, and an outline only by the user."""
        if self.form is Form.ICICLE:
            return None
        unfolded = self._overview() if self.form is Form.CARDS else ~self.tree.is_leaf
        unfolded[list(self.closed)] = False
        return unfolded

    def _overview(self) -> Mask:
        tree = self.tree
        unfolded = overview(self.cards, self.room, self.root, self.sideways)
        lit = [] if self.lit is None else tree.path(self.lit)[:-1]
        if self.root in lit and not unfolded[lit[-1]] and not self.whole:
            # Other branches are folded so that the whole path fits in the view.
            first = lit[lit.index(self.root) :]
            unfolded = overview(self.cards, self.room, self.root, self.sideways, first)
        if self.whole:
            tops = np.zeros(tree.n_nodes, bool)
            tops[list(self.whole)] = True
            unfolded |= tops | tree.below(tops)
        for node in self.opened:
            unfolded[tree.path(node)] = True
        unfolded[lit] = True
        return unfolded

    def folded(self, node: int) -> "Folding":
        return replace(self, closed=self.closed | {node})

    def unfolded(self, node: int) -> "Folding":
        path = set(self.tree.path(node))
        return replace(self, opened=self.opened - path | {node}, closed=self.closed - path)

    def unfolded_whole(self, node: int) -> "Folding":
        closed = frozenset(other for other in self.closed if node not in self.tree.path(other))
        return replace(self, whole=self.whole | {node}, closed=closed).unfolded(node)

    def showing(self, node: int) -> "Folding":
        if self.form is Form.ICICLE:
            root = root_that_shows(self.cards, node, self.root, self.sideways, self._inner)
            return replace(self, root=root)
        inside = self._around(node)
        return inside if node == inside.root else inside.unfolded(int(self.tree.parent[node]))

    def lighting(self, node: int | None) -> "Folding":
        if node is None:
            return replace(self, lit=None)
        above = set(self.tree.path(node)[:-1])
        return replace(self._around(node), lit=node, closed=self.closed - above)

    def reset(self) -> "Folding":
        return Folding(self.cards, self.room, self.root, self.sideways, self.form, lit=self.lit)

    def carried_to(self, cards: Cards) -> "Folding":
        """Return this folding for another tree, keeping the choices for nodes that it also has."""
        old, tree = self.tree, cards.tree

        def surviving(nodes: frozenset[int]) -> frozenset[int]:
            places = {node: same_place(old, node, tree) for node in nodes}
            return frozenset(
                place for node, place in places.items() if tree.depth[place] == old.depth[node]
            )

        return Folding(
            cards,
            self.room,
            same_place(old, self.root, tree),
            self.sideways,
            self.form,
            frozenset(same_place(old, node, tree) for node in self.opened),
            surviving(self.whole),
            surviving(self.closed),
        )

    def _around(self, node: int) -> "Folding":
        """Leave the subtree in focus if `node` is outside it."""
        return self if self.root in self.tree.path(node) else replace(self, root=0)
