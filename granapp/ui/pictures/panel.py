"""One tree of a picture: what is asked for, and the nodes of it that are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF

from granapp.engine.arrays import Longs
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Form, PictureOptions
from granapp.text import wording
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.emphasis import Emphasis, Flags
from granapp.ui.canvas.lettering import Face
from granapp.ui.canvas.overview import largest_first
from granapp.ui.canvas.scene import MOST_MEASURED, Scene, shown_nodes
from granapp.ui.pictures.printed_cards import PrintedCards


@dataclass(frozen=True, eq=False)
class Panel:
    """A tree to be drawn: its subtree at `root`, or what a `scene` shows of it in an `area`."""

    tree: Tree
    title: str = ""  # of several lines, the first is bold
    root: int = 0
    marked: Sequence[int] = ()
    scene: Scene | None = None
    area: QRectF | None = None
    picked: Flags | None = None  # the segments that are lit up
    dataset: Dataset | None = None  # for the histograms of splits

    def nodes(self, depth: int | None) -> Longs:
        tree, scene = self.tree, self.scene
        if scene is None:
            nodes = shown_nodes(tree, root=self.root)
        elif self.area is None:
            nodes = scene.nodes
        else:
            items = scene.items_in(self.area)
            if isinstance(scene, CardScene):
                items = scene.with_card_in(items, self.area)
            nodes = scene.nodes[with_paths(scene, items)]
        return nodes if depth is None else nodes[tree.depth[nodes] <= tree.depth[nodes[0]] + depth]


def with_paths(scene: Scene, items: Longs) -> Longs:
    """These items, and all that lead to them."""
    is_kept = np.zeros(len(scene.nodes), bool)
    is_kept[0] = True
    while len(items := items[~is_kept[items]]):
        is_kept[items] = True
        items = scene.parent[items]
    return np.flatnonzero(is_kept)


@dataclass(frozen=True, eq=False)
class Part:
    """A panel that is ready to be laid out in some form."""

    panel: Panel
    cards: PrintedCards
    nodes: Longs
    is_reduced: bool  # less is drawn than was asked for
    onward: dict[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, panel: Panel, options: PictureOptions, form: Form, notes: dict[str, int]) -> "Part":
        tree, nodes, figures = panel.tree, panel.nodes(options.depth), options.figures.in_form(form)
        if is_reduced := form is not Form.ICICLE and len(nodes) > MOST_MEASURED:
            unfolded = largest_first(tree, int(nodes[0]), MOST_MEASURED // 4)
            nodes = nodes[np.isin(nodes, shown_nodes(tree, unfolded, int(nodes[0])), kind="table")]
            # Even the root's own branches may be too many.
            nodes = np.sort(nodes[np.argsort(-tree.n_rows[nodes], kind="stable")[:MOST_MEASURED]])
        if form is Form.ICICLE:
            cards = PrintedCards(tree, figures, None, nodes[:0], None)
        else:
            cards = PrintedCards(tree, figures, panel.dataset, nodes, notes)
        return cls(panel, cards, nodes, is_reduced)

    @property
    def emphasis(self) -> Emphasis:
        marked = Flags.at(self.panel.tree, self.panel.marked) if self.panel.marked else None
        return Emphasis(marked=marked, picked=self.panel.picked, onward=self.onward)

    @property
    def reduction(self) -> str:
        text = tr("The largest branches: {shown:,} of the tree's {count:,} nodes are drawn.")
        return text.format(shown=len(self.nodes), count=self.panel.tree.n_nodes)

    @property
    def heading(self) -> list[tuple[str, Face]]:
        tree, titles = self.panel.tree, self.panel.title.splitlines()
        lines = [(text, Face.LABEL if number else Face.TITLE) for number, text in enumerate(titles)]
        if root := int(self.nodes[0]):
            lines.append((wording.rule_text(tree, root), Face.LABEL))
        if self.is_reduced:
            lines.append((self.reduction, Face.LABEL))
        elif self.panel.area is not None and len(self.nodes) < tree.n_nodes:
            text = tr("A part of the tree: {shown:,} of its {count:,} nodes.")
            lines.append((text.format(shown=len(self.nodes), count=tree.n_nodes), Face.LABEL))
        return lines
