"""The widget that shows a tree. `TreeCanvas` adds the mouse and the keyboard."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Form
from granapp.text.summary import summary_of
from granapp.ui.canvas.camera import View
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.describing import node_description
from granapp.ui.canvas.distant import paint_distant
from granapp.ui.canvas.emphasis import Emphasis, Flags
from granapp.ui.canvas.folding import Folding
from granapp.ui.canvas.framing import Framing
from granapp.ui.canvas.icicle import Icicle
from granapp.ui.canvas.inks import inks_for
from granapp.ui.canvas.legend import Legend
from granapp.ui.canvas.minimap import Minimap
from granapp.ui.canvas.painter import paint_scene
from granapp.ui.canvas.scales import DISTANT
from granapp.ui.canvas.scene import Scene
from granapp.ui.canvas.stage import Look, Stage
from granapp.ui.session.worker import Worker
from granapp.ui.widgets import theme

_LEGEND_MARGIN = QPointF(10, 3)
_LEGEND_LINES = 2


class TreeSurface(QWidget):
    """With a `worker`, large trees are laid out on it, and the old one stays up meanwhile."""

    nodeSelected = Signal(int)  # by the user
    nodeMenuRequested = Signal(int, QPoint)  # at a global position
    viewChanged = Signal()  # by anything but `set_view`

    def __init__(
        self, parent: QWidget | None = None, worker: Worker | None = None, legend: bool = True
    ) -> None:
        super().__init__(parent)
        self.stage = Stage(worker, self)
        self.emphasis = Emphasis()
        self.placeholder = ""  # written in place of a tree
        self._has_legend = legend
        self._legend: Legend | None = None
        self.minimap = Minimap(self.stage, self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(120, 100)
        self.setAccessibleName(tr("Tree"))
        self.stage.sceneChanged.connect(self._repaint)
        self.stage.moved.connect(self._repaint)
        self.stage.moved.connect(self.viewChanged)
        theme.signals.changed.connect(self._repaint)

    @property
    def tree(self) -> Tree | None:
        return self.stage.folding.tree if self.stage.folding else None

    @property
    def scene(self) -> Scene | None:
        """None until the tree that was set has been laid out."""
        return self.stage.scene if self.stage.is_current else None

    @property
    def is_icicle(self) -> bool:
        return self.stage.look.form is Form.ICICLE

    def set_look(self, look: Look) -> None:
        self.stage.set_look(look)
        self._lay_out_legend(self.tree)

    def set_tree(self, tree: Tree | None, dataset: Dataset | None = None) -> None:
        """Show `tree`, and clear the selection, highlights, marks and node limit."""
        if tree is not self.tree:
            selected, self.emphasis = self.emphasis.selected, Emphasis()
            self.minimap.show_flags(self.emphasis)
            self._lay_out_legend(tree)
            self.stage.dataset = dataset
            self.stage.set_tree(tree, selected)

    def select(self, node: int | None, reveal: bool = True) -> None:
        if self.tree is None or node == self.emphasis.selected:
            return
        self.emphasise(selected=node)
        self.stage.selected = node
        if node is not None:
            self.setAccessibleDescription(node_description(summary_of(self.tree), node))
            if reveal:
                self.reveal(node)

    def choose(self, node: int) -> None:
        """Select `node` as the user does."""
        self.select(node)
        self.nodeSelected.emit(node)

    def reveal(self, node: int) -> None:
        self.stage.reveal(node, lambda folding: folding.showing(node))

    def light_path(self, node: int | None) -> None:
        if self.tree is not None and node != self.emphasis.lit:
            self.emphasise(lit=node)
            self.stage.reveal(node, lambda folding: folding.lighting(node))

    def mark(self, nodes: Iterable[int]) -> None:
        """Mark nodes as differing from another tree's."""
        if self.tree is not None:
            self.emphasise(marked=Flags.at(self.tree, nodes))

    def set_limit(self, n_nodes: int | None) -> None:
        """Draw only the first `n_nodes` nodes, each in its final place."""
        self.emphasise(limit=n_nodes)

    def emphasise(self, **changes: Any) -> None:
        changed = replace(self.emphasis, **changes)
        before, self.emphasis, scene = self.emphasis, changed, self.scene
        self.minimap.show_flags(changed)
        # Without a scene, the last tree stays up as it is until the new one has been laid out.
        if scene and changed != before and not changed.looks_like(before, scene.nodes):
            self.update()

    def toggle(self, node: int) -> None:
        """Fold a node that shows its children, or unfold one that does not.

        An icicle zooms in on it instead, or out if it has.
        """
        scene = self.scene
        if scene and self.is_icicle:
            is_top = scene.tree.is_leaf[node] or node == scene.root
            self.focus_on(scene.tree.above(node) if is_top else node)
        elif scene and not scene.tree.is_leaf[node]:
            change = Folding.folded if scene.shows_children(node) else Folding.unfolded
            self.stage.refold(node, lambda folding: change(folding, node))

    def unfold_below(self, node: int) -> None:
        if not self.is_icicle:
            self.stage.refold(node, lambda folding: folding.unfolded_whole(node))

    def unfold_all(self) -> None:
        self.stage.reframe(Framing.WHOLE, lambda folding: folding.unfolded_whole(folding.root))

    def show_overview(self) -> None:
        if self.is_icicle:
            self.focus_on(0)
        else:
            self.stage.reframe(Framing.LEGIBLE, Folding.reset)

    def focus_on(self, node: int) -> None:
        """Show only the subtree at `node`."""
        self.stage.reframe(
            Framing.LEGIBLE, lambda folding: replace(folding.unfolded(node), root=node)
        )

    def set_sideways(self, sideways: bool) -> None:
        self.stage.set_sideways(sideways)

    def fit(self) -> None:
        if self.is_icicle:
            self.focus_on(0)
        else:
            self.stage.reframe(Framing.WHOLE)

    def zoom(self, factor: float, position: QPointF | None = None) -> None:
        """An icicle zooms by one level, towards the pointer or else the selected node."""
        if isinstance(scene := self.scene, Icicle):
            goal = self.emphasis.selected
            if position is not None:
                goal = scene.node_at(self.stage.camera.to_scene(position))
            self.focus_on(scene.root_below(goal or 0) if factor > 1 else scene.root_above)
            return
        middle = self.stage.camera.viewport.center()
        self.stage.move(
            lambda camera: camera.zoom(factor, middle if position is None else position)
        )

    def view(self) -> View:
        return self.stage.camera.view

    def set_view(self, view: View, framing: Framing = Framing.FREE) -> None:
        if (view, framing) == (self.view(), self.stage.framing):
            return
        self.stage.framing = framing
        self.stage.camera.view = view
        self.minimap.follow()
        self.update()

    def node_rect(self, node: int) -> QRectF | None:
        """Where the node's card is in the widget; None if it is folded away."""
        scene = self.scene
        if scene is None or (item := scene.item_of(node)) is None:
            return None
        return self.stage.camera.transform.mapRect(scene.card_rect(item))

    def showEvent(self, event: QShowEvent) -> None:
        self.stage.set_awake(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.stage.set_awake(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_legend(self.tree)
        self.minimap.follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, scene, camera = inks_for(theme.colours()), self.stage.scene, self.stage.camera
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), inks.ground)
            if scene is None:
                painter.setPen(inks.muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(24, 0, -24, 0), flags, self.placeholder)
                return
            if self._legend:
                self._legend.paint(painter, camera.viewport.bottomLeft() + _LEGEND_MARGIN, inks)
            painter.setClipRect(camera.viewport)
            scale = camera.view.scale
            emphasis = self.emphasis if self.stage.is_current else Emphasis()
            if scale < DISTANT and isinstance(scene, CardScene):
                paint_distant(painter, scene, camera.area, camera.transform, inks, emphasis)
            else:
                painter.setTransform(camera.transform)
                paint_scene(painter, scene, camera.area, inks, emphasis, scale)

    def _lay_out_legend(self, tree: Tree | None) -> None:
        viewport = QRectF(self.rect())
        self._legend = None
        if tree is not None and self._has_legend:
            room = self.width() - 2 * _LEGEND_MARGIN.x()
            self._legend = Legend(tree, room, _LEGEND_LINES, is_icicle=self.is_icicle)
            viewport.adjust(0, 0, 0, -round(self._legend.height + 2 * _LEGEND_MARGIN.y()))
        self.stage.set_viewport(viewport)

    def _repaint(self) -> None:
        self.update()
