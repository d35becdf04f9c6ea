"""Keeps a scene and a camera in step with what the user asks for. It paints nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Figures, Form
from granapp.ui.canvas.camera import Camera
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.folding import Folding
from granapp.ui.canvas.framing import Framing, bring_into_view, frame
from granapp.ui.canvas.icicle import Icicle
from granapp.ui.canvas.outline import Outline
from granapp.ui.canvas.scales import SMALLEST_OUTLINE, STRIP
from granapp.ui.canvas.scene import Scene
from granapp.ui.session.selection import same_place
from granapp.ui.session.worker import Worker


@dataclass(frozen=True, slots=True)
class Look:
    form: Form = Form.CARDS
    figures: Figures = Figures.COUNTS


class Stage(QObject):
    sceneChanged = Signal()
    moved = Signal()

    def __init__(self, worker: Worker | None, parent: QObject) -> None:
        super().__init__(parent)
        self.camera = Camera()
        self.framing = Framing.LEGIBLE
        self.folding: Folding | None = None  # what is asked for
        self.scene: Scene | None = None  # what is on show, which may lag behind
        self.sideways, self.look = False, Look()
        self.dataset: Dataset | None = None  # the rows that the tree was grown on
        # An ensemble lays out its stages together. It is told whether the user changed the folds.
        self.director: Callable[[Stage, bool], None] | None = None
        self.legible_scale: float | None = None  # if set, an overview is never smaller
        self.selected: int | None = None  # such an overview keeps it in view
        self._worker, self._lane = worker, f"canvas.{id(self)}"
        self.is_awake = self._is_due = False
        # For the next scene: a node and where it stays in the widget, and a node to show.
        self._anchor: tuple[int, QPointF] | None = None
        self._goal: int | None = None
        self._laid_out: Folding | None = None

    @property
    def is_current(self) -> bool:
        """Whether the scene's node numbers are those of the tree that was asked for."""
        return bool(self.scene and self.folding and self.scene.tree is self.folding.tree)

    @property
    def is_laid_out(self) -> bool:
        """Whether `lay_out` has been given the folding that is asked for."""
        return self.folding is self._laid_out

    def set_awake(self, is_awake: bool) -> None:
        """Enable or suspend layout. It is suspended while the canvas is hidden."""
        self.is_awake = is_awake
        if is_awake and self._is_due:
            self._rebuild()

    def set_viewport(self, viewport: QRectF) -> None:
        if viewport != self.camera.viewport:
            self.camera.viewport = viewport
            if self.framing is not Framing.FREE:
                self._frame()
                self._rebuild()

    def set_tree(self, tree: Tree | None, selected: int | None) -> None:
        """Show a tree, keeping the folds and the position of `selected` or the middle node."""
        old, self._goal, self.selected = self.folding, None, None
        if tree is None or old is None or old.tree.schema.target.name != tree.schema.target.name:
            self.framing, self._anchor = Framing.LEGIBLE, None
            self.folding = None if tree is None else self._fresh(tree)
        else:
            if self.framing is Framing.FREE and self.is_current:
                self._anchor = self._anchor_in_view(selected)
            self.folding = old.carried_to(self._cards(tree))
            if self._anchor:
                node = same_place(old.tree, self._anchor[0], tree)
                self._anchor = (node, self._anchor[1])
                self.folding = self.folding.showing(node)
        self._rebuild()

    def set_sideways(self, sideways: bool) -> None:
        self.sideways = sideways
        self.reframe(Framing.LEGIBLE, lambda folding: replace(folding, sideways=sideways))

    def set_look(self, look: Look) -> None:
        """The selected node stays in view. Another form starts from the whole tree."""
        before, self.look = self.look, look
        if self.folding is None or look == before:
            return
        tree = self.folding.tree
        if look.form is before.form:
            folding = replace(self.folding, cards=self._cards(tree))
        else:
            folding = replace(self._fresh(tree), lit=self.folding.lit)
        if self.selected and look.form is not Form.ICICLE:
            folding = folding.showing(self.selected)
        self.folding, self.framing = folding, Framing.LEGIBLE
        self._anchor, self._goal = None, self.selected
        self._rebuild()

    def reframe(
        self,
        framing: Framing,
        change: Callable[[Folding], Folding] | None = None,
        goal: int | None = None,
    ) -> None:
        self.framing, self._anchor, self._goal = framing, None, goal
        if self.folding and change:
            self.folding = change(self.folding)
            self._rebuild(is_refolded=True)
        else:
            self._frame()

    def refold(self, node: int, change: Callable[[Folding], Folding]) -> None:
        """Fold or unfold at `node`, keeping its position on screen where possible."""
        if self.folding:
            self.framing, self._goal = Framing.FREE, node
            self._anchor = self._anchor_near(node)
            self.folding = change(self.folding)
            self._rebuild(is_refolded=True)

    def reveal(self, node: int | None, change: Callable[[Folding], Folding]) -> None:
        """Bring `node` into view, with a `change` to the folds that shows it."""
        if not self.folding:
            return
        before, self.folding = self.folding, change(self.folding)
        item = self.scene.item_of(node) if self.scene and node is not None else None
        if (
            item is not None
            and self.is_current
            and before.lit in (None, self.folding.lit)
            and before.root == self.folding.root
        ):
            self._bring_into_view(item)
        elif self.folding != before:
            self._goal = node
            if self.framing is Framing.FREE:
                self._anchor = self._anchor or self._anchor_near(node or before.lit or 0)
            self._rebuild(is_refolded=self.folding.lit == before.lit)
        elif node is not None:
            self._goal = node

    def move(self, motion: Callable[[Camera], object]) -> None:
        """An icicle always fills the view."""
        if not isinstance(self.scene, Icicle):
            self.framing = Framing.FREE
            motion(self.camera)
            self.moved.emit()

    def _cards(self, tree: Tree) -> Cards:
        return Cards(tree, self.look.figures.in_form(self.look.form), self.dataset)

    def _fresh(self, tree: Tree) -> Folding:
        return Folding(self._cards(tree), sideways=self.sideways, form=self.look.form)

    def _rebuild(self, is_refolded: bool = False) -> None:
        self._is_due, self._laid_out = not self.is_awake and self.folding is not None, None
        if self._worker and self._worker.is_busy(self._lane):
            self._worker.cancel(self._lane)
        if self.folding is None:
            self.scene = None
            self.sceneChanged.emit()
        elif self.is_awake and self.director:
            self.director(self, is_refolded)
        elif self.is_awake:
            self.lay_out()

    def lay_out(self) -> None:
        """Build the scene of this tree alone."""
        assert self.folding is not None
        if self.framing is not Framing.FREE or self.folding.room.isEmpty():
            self.folding = replace(self.folding, room=self.camera.viewport.size())
        self._laid_out = folding = self.folding
        if self._worker and not folding.is_quick:
            self._worker.submit(self._lane, lambda job: folding.scene(), self.show_scene)
        else:
            self.show_scene(folding.scene())

    def show_scene(self, scene: Scene) -> None:
        if self._worker and self._worker.is_busy(self._lane):
            self._worker.cancel(self._lane)
        self.scene, camera = scene, self.camera
        camera.bounds, camera.smallest = scene.bounds, 0.0
        if isinstance(scene, Outline):
            camera.bounds, camera.smallest = scene.bounds.adjusted(0, 0, STRIP, 0), SMALLEST_OUTLINE
        anchor, goal, self._anchor, self._goal = self._anchor, self._goal, None, None
        if self.framing is not Framing.FREE:
            self._frame()
        elif anchor:
            item = scene.item_for(anchor[0])
            camera.pin(scene.card_rect(item).center(), anchor[1])
            if goal is not None:
                camera.settle()
            elif not camera.area.intersects(scene.card_rect(item)):
                goal = anchor[0]
        if goal is not None:
            self._bring_into_view(scene.item_for(goal), with_children=True)
        self.sceneChanged.emit()
        self.moved.emit()

    def _frame(self) -> None:
        if self.scene is not None:
            if isinstance(self.scene, Icicle):
                self.framing = Framing.LEGIBLE
            kept = self.scene.item_for(self.selected) if self.selected and self.is_current else None
            frame(self.camera, self.scene, self.framing, self.legible_scale, kept)
        self.moved.emit()

    def _bring_into_view(self, item: int, with_children: bool = False) -> None:
        assert self.scene is not None
        bring_into_view(self.camera, self.scene, item, with_children)
        self.moved.emit()

    def _anchor_near(self, node: int) -> tuple[int, QPointF] | None:
        return (
            self._anchor_at(self.scene.item_for(node)) if self.scene and self.is_current else None
        )

    def _anchor_in_view(self, selected: int | None) -> tuple[int, QPointF]:
        assert self.scene is not None
        area = self.camera.area
        item = self.scene.item_of(selected) if selected else None
        if item is None or not area.intersects(self.scene.card_rect(item)):
            item = self.scene.nearest_item(area.center())
        return self._anchor_at(item)

    def _anchor_at(self, item: int) -> tuple[int, QPointF]:
        assert self.scene is not None
        middle = self.scene.card_rect(item).center()
        return int(self.scene.nodes[item]), self.camera.transform.map(middle)
