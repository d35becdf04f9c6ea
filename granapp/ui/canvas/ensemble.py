"""Canvases side by side that fold, zoom and scroll together where their trees agree."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QPointF, QSizeF

from granapp.exports.picture_options import Form
from granapp.ui.canvas.folding import Folding
from granapp.ui.canvas.framing import Framing
from granapp.ui.canvas.outline import Outline
from granapp.ui.canvas.overlay import overlaid_scenes
from granapp.ui.canvas.scales import SIDE_BY_SIDE
from granapp.ui.canvas.stage import Stage
from granapp.ui.canvas.surface import TreeSurface
from granapp.ui.session.selection import same_place


class Ensemble:
    def __init__(self, canvases: list[TreeSurface]) -> None:
        self.is_linked = True  # whether the cameras move together
        self._canvases = canvases
        self._due: list[Stage] | None = None  # while several changes are gathered
        self._is_moving = False
        for canvas in canvases:
            canvas.stage.director = self._rebuild
            canvas.stage.legible_scale = SIDE_BY_SIDE

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Lay out once for all the changes within. The last with a selection leads."""
        if self._due is not None:
            yield
            return
        self._due = due = list[Stage]()
        try:
            yield
        finally:
            self._due = None
        for group in self._groups():
            if changed := [stage for stage in reversed(due) if stage in group]:
                self._lay_out(group, max(changed, key=lambda stage: bool(stage.selected)), due)

    def share_view(self, source: TreeSurface) -> None:
        """Trees that part at the root have no position in common, and share only the scale."""
        if not self.is_linked or self._is_moving or not source.scene:
            return
        if source.stage.look.form is not Form.CARDS and source.stage.framing is not Framing.FREE:
            return
        self._is_moving = True
        group, view, framing = self._group_of(source.stage), source.view(), source.stage.framing
        for canvas in self._canvases:
            if canvas is source or not canvas.scene:
                continue
            if isinstance(source.scene, Outline) and isinstance(canvas.scene, Outline):
                shift = _lines_apart(source.scene, canvas.scene, view.y)
                canvas.set_view(replace(view, y=view.y + shift))
            elif canvas.stage in group:
                canvas.set_view(view, framing)
            elif framing is Framing.FREE and canvas.view().scale != view.scale:
                canvas.set_view(replace(canvas.view(), scale=view.scale))
        self._is_moving = False

    def _groups(self) -> list[list[Stage]]:
        groups: dict[object, list[Stage]] = {}
        for stage in (canvas.stage for canvas in self._canvases):
            if stage.is_awake and (folding := stage.folding):
                tree = folding.tree
                key = (int(tree.column[0]), len(tree.children(0)), stage.sideways)
                groups.setdefault(key, []).append(stage)
        return list(groups.values())

    def _group_of(self, stage: Stage) -> list[Stage]:
        return next((group for group in self._groups() if stage in group), [stage])

    def _rebuild(self, stage: Stage, is_refolded: bool) -> None:
        if is_refolded:
            for other in self._group_of(stage):
                if other is not stage and other.folding and stage.folding:
                    other.folding = _following(other.folding, stage.folding)
        with self.at_once():
            assert self._due is not None
            self._due.append(stage)

    def _lay_out(self, group: list[Stage], leader: Stage, due: list[Stage]) -> None:
        foldings = [stage.folding for stage in group if stage.folding]
        # Panes differ by a pixel, and must not fold differently for it.
        room = QSizeF(group[0].camera.viewport.size()) / SIDE_BY_SIDE
        can_overlay = all(
            each.form is Form.CARDS and not each.cards.histograms for each in foldings
        )
        scenes = overlaid_scenes(foldings, room) if can_overlay else None
        self._is_moving = True
        for place, stage in enumerate(group):
            if scenes:
                if self.is_linked and stage is not leader:
                    stage.framing = leader.framing
                if stage in due or not scenes[place].is_like(stage.scene):
                    stage.show_scene(scenes[place])
            elif can_overlay or not stage.is_laid_out:
                stage.lay_out()
        self._is_moving = False
        for canvas in self._canvases:
            if scenes and self.is_linked and canvas.stage in group and canvas.stage is not leader:
                canvas.set_view(leader.camera.view, leader.framing)


def _lines_apart(leader: Outline, other: Outline, y: float) -> float:
    """How much lower `other` has the nearest node above the leader's line at `y` that both have."""
    node = int(leader.nodes[leader.nearest_item(QPointF(0, y))])
    theirs = other.items_on_path(same_place(leader.tree, node, other.tree))
    pairs = list(zip(leader.items_on_path(node), theirs, strict=False)) or [(0, 0)]
    return float(other.top[pairs[-1][1]] - leader.top[pairs[-1][0]])


def _following(own: Folding, leader: Folding) -> Folding:
    """The leader's folds for the nodes that both trees have, and its own for the rest."""
    if not (leader.opened or leader.whole or leader.closed or leader.root):
        return replace(own.reset(), root=0)
    tree, carried = own.tree, leader.carried_to(own.cards)

    def apart(nodes: frozenset[int]) -> frozenset[int]:
        depth = leader.tree.depth
        return frozenset(
            node for node in nodes if depth[same_place(tree, node, leader.tree)] < tree.depth[node]
        )

    return replace(
        carried,
        opened=carried.opened | apart(own.opened),
        whole=carried.whole | apart(own.whole),
        closed=carried.closed | apart(own.closed),
        lit=own.lit if carried.root == own.root else None,
    )
