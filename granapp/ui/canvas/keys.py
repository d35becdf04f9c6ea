"""What the keyboard does on a canvas."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent

from granapp.ui.canvas.scene import Scene
from granapp.ui.canvas.surface import TreeSurface

ZOOM_STEP = 1.25
_PAN_STEP = 80
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Keys(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        canvas: TreeSurface = watched  # type: ignore[assignment]
        return canvas.scene is not None and _press(canvas, canvas.scene, event)


def _press(canvas: TreeSurface, scene: Scene, event: QKeyEvent) -> bool:
    key, selected = event.key(), canvas.emphasis.selected
    item = scene.item_for(selected or 0)
    node = int(scene.nodes[item])
    if key in _ARROWS:
        x, y = _ARROWS[key]
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            canvas.stage.move(lambda camera: camera.pan(QPointF(x, y) * -_PAN_STEP))
        else:
            goal = _neighbour(scene, item, *((y, x) if scene.sideways else (x, y)))
            if canvas.emphasis.limit is None or goal < canvas.emphasis.limit:
                canvas.choose(goal)
    elif key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
        canvas.toggle(node)
    elif key == Qt.Key.Key_Asterisk:
        canvas.unfold_below(node)
    elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
        canvas.zoom(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
    elif key == Qt.Key.Key_0:
        canvas.fit()
    elif key == Qt.Key.Key_Home:
        canvas.choose(scene.root)
        canvas.reveal(scene.root)
    elif key == Qt.Key.Key_F and not scene.tree.is_leaf[node]:
        canvas.focus_on(node)
    elif key == Qt.Key.Key_Escape and scene.root:
        canvas.focus_on(0)
    else:
        return False
    return True


def _neighbour(scene: Scene, item: int, across: int, along: int) -> int:
    """The parent, the child with the most rows, or the next node across; else the same."""
    tree, node = scene.tree, int(scene.nodes[item])
    if along < 0:
        return tree.above(node)
    if along > 0:
        children = tree.children(node)
        rows = tree.n_rows[children.start : children.stop]
        return children[int(np.argmax(rows))] if children else node
    return int(scene.nodes[scene.neighbour(item, across)])
