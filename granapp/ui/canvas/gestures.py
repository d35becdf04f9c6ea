"""What the mouse and the touchpad do on a canvas."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from granapp.ui.canvas.camera import Camera
from granapp.ui.canvas.card_scene import CardScene
from granapp.ui.canvas.describing import node_description
from granapp.ui.canvas.icicle import Icicle
from granapp.ui.canvas.outline import Outline
from granapp.ui.canvas.scales import DISTANT, LEGIBLE
from granapp.ui.canvas.surface import TreeSurface
from granapp.ui.widgets import theme

_ZOOM_OF_A_NOTCH = 1.2
_REACH = 12.0  # When zoomed out, a click selects a node within this many pixels.


class Gestures(QObject):
    def __init__(self, canvas: TreeSurface) -> None:
        super().__init__(canvas)
        self._grip: QPointF | None = None  # where the pressed button last was
        self._is_dragging = False
        self._was_on_tab = False
        self._turned = 0.0  # how far the wheel has turned towards an icicle's next level

    @property
    def _canvas(self) -> TreeSurface:
        return self.parent()  # type: ignore[return-value]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        handle = _HANDLERS.get(event.type())
        # A canvas that is deleted under the pointer gets a last Leave, as a bare QWidget.
        if handle is None or type(watched) is QWidget or self._canvas.stage.scene is None:
            return False
        handle(self, event)  # type: ignore[operator]
        event.accept()
        return True

    def _press(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._grip, self._is_dragging = event.position(), False

    def _move(self, event: QMouseEvent) -> None:
        canvas, position = self._canvas, event.position()
        if self._grip is None or canvas.is_icicle:
            node = self._node_at(position)
            canvas.emphasise(hovered=node)
            canvas.setCursor(
                Qt.CursorShape.ArrowCursor if node is None else Qt.CursorShape.PointingHandCursor
            )
            return
        shift = position - self._grip
        if self._is_dragging or shift.manhattanLength() >= QApplication.startDragDistance() / 2:
            self._grip, self._is_dragging = position, True
            canvas.setCursor(Qt.CursorShape.ClosedHandCursor)
            canvas.stage.move(lambda camera: camera.pan(shift))

    def _release(self, event: QMouseEvent) -> None:
        is_click = self._grip is not None and not self._is_dragging
        self._grip, self._was_on_tab = None, False
        self._canvas.unsetCursor()
        node = self._node_at(event.position())
        if is_click and node is not None and event.button() == Qt.MouseButton.LeftButton:
            self._was_on_tab = self._is_on_tab(node, event.position())
            (self._canvas.toggle if self._was_on_tab else self._canvas.choose)(node)
            if self._canvas.is_icicle:
                self._zoom_icicle(node)

    def _zoom_icicle(self, node: int) -> None:
        """In on a split, and on a leaf that is too small for a label."""
        canvas, scene = self._canvas, self._canvas.scene
        if isinstance(scene, Icicle) and node != scene.root:
            if not scene.tree.is_leaf[node]:
                canvas.focus_on(node)
            elif all(scene.nodes[label.item] != node for label in scene.labels):
                canvas.focus_on(int(scene.tree.parent[node]))

    def _double_click(self, event: QMouseEvent) -> None:
        canvas, position = self._canvas, event.position()
        if event.button() != Qt.MouseButton.LeftButton or self._was_on_tab or canvas.is_icicle:
            return
        node = self._node_at(position)
        if canvas.view().scale < DISTANT:
            canvas.zoom(LEGIBLE / canvas.view().scale, position)
            if node is not None:
                canvas.reveal(node)
        elif node is None:
            canvas.fit()
        else:
            canvas.toggle(node)

    def _leave(self, event: QEvent) -> None:
        self._canvas.emphasise(hovered=None)

    def _wheel(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers, or a wheel with Shift, pan; with Ctrl they zoom.

        In an outline, the wheel scrolls.
        """
        turn, keys = QPointF(event.angleDelta()), event.modifiers()
        is_outline = isinstance(self._canvas.stage.scene, Outline)
        if self._canvas.is_icicle:
            self._turn_icicle(turn.y() / 120, event.position())
            return
        is_touch = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if keys & Qt.KeyboardModifier.ControlModifier:
            shift = None
        elif is_touch:
            shift = QPointF(event.pixelDelta())
        elif keys & Qt.KeyboardModifier.ShiftModifier or turn.x():
            shift = QPointF(turn.x() or turn.y(), 0) / 2
        else:
            shift = turn / 2 if is_outline else None
        if shift is None:
            # Zoom in larger steps when zoomed far out, where there is no detail to see.
            pace = 2 if self._canvas.view().scale < DISTANT else 1
            self._canvas.zoom(_ZOOM_OF_A_NOTCH ** (pace * turn.y() / 120), event.position())
        else:
            self._canvas.stage.move(lambda camera: camera.pan(shift))
            if is_outline:
                self._canvas.stage.move(Camera.settle)

    def _turn_icicle(self, notches: float, position: QPointF) -> None:
        self._turned += notches
        if abs(self._turned) >= 1:
            self._canvas.zoom(_ZOOM_OF_A_NOTCH**self._turned, position)
            self._turned = 0.0

    def _pinch(self, event: QNativeGestureEvent) -> None:
        if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
            return
        if self._canvas.is_icicle:
            self._turn_icicle(event.value() / (_ZOOM_OF_A_NOTCH - 1), event.position())
        else:
            self._canvas.zoom(1 + event.value(), event.position())

    def _menu(self, event: QContextMenuEvent) -> None:
        canvas, position = self._canvas, event.globalPos()
        node = self._node_at(QPointF(event.pos()))
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            node = canvas.emphasis.selected
            if node is not None and (box := canvas.node_rect(node)):
                position = canvas.mapToGlobal(box.center().toPoint())
        if node is not None:
            canvas.choose(node)
            canvas.nodeMenuRequested.emit(node, position)

    def _tooltip(self, event: QHelpEvent) -> None:
        canvas, scene = self._canvas, self._canvas.scene
        node = self._node_at(QPointF(event.pos()))
        if scene is None or node is None:
            QToolTip.hideText()
        else:
            item = None if canvas.is_icicle else scene.item_of(node)
            hidden = 0 if item is None else int(scene.hidden_leaves[item])
            text = node_description(scene.cards.summary, node, hidden)
            QToolTip.showText(event.globalPos(), theme.plain(text), canvas)

    def _node_at(self, position: QPointF) -> int | None:
        scene, camera = self._canvas.scene, self._canvas.stage.camera
        if scene is None or not camera.viewport.contains(position):
            return None
        point = camera.to_scene(position)
        if camera.view.scale < DISTANT and isinstance(scene, CardScene):
            reach = camera.to_scene(position + QPointF(_REACH, _REACH)) - point
            item = scene.item_near(point, reach)
            node = None if item is None else int(scene.nodes[item])
        else:
            node = scene.node_at(point)
        limit = self._canvas.emphasis.limit
        return None if node is None or (limit is not None and node >= limit) else node

    def _is_on_tab(self, node: int, position: QPointF) -> bool:
        scene, camera = self._canvas.scene, self._canvas.stage.camera
        if scene is None or scene.tree.is_leaf[node] or camera.view.scale < DISTANT:
            return False
        return scene.tab_rect(scene.item_of(node) or 0).contains(camera.to_scene(position))


_HANDLERS = {
    QEvent.Type.MouseButtonPress: Gestures._press,
    QEvent.Type.MouseMove: Gestures._move,
    QEvent.Type.MouseButtonRelease: Gestures._release,
    QEvent.Type.MouseButtonDblClick: Gestures._double_click,
    QEvent.Type.Leave: Gestures._leave,
    QEvent.Type.Wheel: Gestures._wheel,
    QEvent.Type.NativeGesture: Gestures._pinch,
    QEvent.Type.ContextMenu: Gestures._menu,
    QEvent.Type.ToolTip: Gestures._tooltip,
}
