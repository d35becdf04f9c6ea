"""Points a camera at a scene, or at one of its items."""

from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF

from granapp.ui.canvas.camera import Camera
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.cards import TAB_HEIGHT
from granapp.ui.canvas.icicle import Icicle
from granapp.ui.canvas.outline import Outline
from granapp.ui.canvas.scales import LARGEST_FIT, LEGIBLE, LEGIBLE_OUTLINE, MARGIN, SMALLEST_WHOLE
from granapp.ui.canvas.scene import Scene

_REVEAL_MARGIN = 26.0  # The margin around a node that is scrolled into view.


class Framing(Enum):
    """Where the camera goes when the scene or the viewport changes."""

    LEGIBLE = auto()  # Fit the whole scene, or show its root if the text would be too small.
    WHOLE = auto()
    FREE = auto()  # Leave the camera where the user moved it.


def frame(
    camera: Camera, scene: Scene, framing: Framing, legible_scale: float | None, kept: int | None
) -> None:
    """Cards are shown at `legible_scale`, if there is one. The item `kept` stays in view."""
    camera.fit()
    scale, is_legible = camera.fit_scale, framing is Framing.LEGIBLE
    if isinstance(scene, Outline):
        if is_legible and scale < LEGIBLE_OUTLINE:
            across = (camera.viewport.width() - 2 * MARGIN) / camera.bounds.width()
            scale = min(max(across, LEGIBLE_OUTLINE), LARGEST_FIT)
        camera.look_at(camera.bounds.center(), scale)
        camera.bring_into_view(QRectF(camera.bounds.topLeft(), camera.bounds.topLeft()))
        if is_legible and kept is not None:
            bring_into_view(camera, scene, kept)
    elif isinstance(scene, CardScene) and is_legible and legible_scale:
        camera.look_at(camera.bounds.center(), legible_scale)
        camera.bring_into_view(scene.card_rect(0))
        # Roots stand level with each other, however long their trees are.
        area, start = camera.area, camera.bounds.topLeft()
        shift = start - area.topLeft()
        shift = QPointF(shift.x(), 0) if scene.sideways else QPointF(0, shift.y())
        camera.look_from(area.center() + shift)
        if kept is not None:
            bring_into_view(camera, scene, kept, with_children=True)
    elif isinstance(scene, CardScene) and is_legible and scale < 0.9 * SMALLEST_WHOLE:
        camera.look_at(scene.card_rect(0).center(), LEGIBLE)
        camera.settle()


def bring_into_view(camera: Camera, scene: Scene, item: int, with_children: bool = False) -> None:
    if isinstance(scene, Icicle):  # All of it is always in view.
        return
    box = scene.card_rect(item)
    if isinstance(scene, CardScene) and scene.frame is not None and not scene.sideways:
        spare = (scene.breadth[item] - box.width()) / 2  # Other trees' cards may be wider.
        box.adjust(-spare, 0, spare, 0)
    if with_children:
        first, stop = scene.parent.searchsorted([item, item + 1]).tolist()
        family = box | scene.card_rect(first) | scene.card_rect(stop - 1) if first < stop else box
        _show_box(camera, family.adjusted(0, 0, 0, TAB_HEIGHT))
    _show_box(camera, box)
    if not camera.area.contains(box):
        camera.look_at(box.center())


def _show_box(camera: Camera, box: QRectF) -> None:
    if not camera.area.contains(box):
        room = _REVEAL_MARGIN
        camera.bring_into_view(box.adjusted(-room, -room, room, room) & camera.bounds)
