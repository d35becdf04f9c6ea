"""Which part of a scene is in the viewport, and how large."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from granapp.ui.canvas.scales import DISTANT, LARGEST, LARGEST_FIT, MARGIN


@dataclass(frozen=True, slots=True)
class View:
    """A zoom and a centre point. The point is relative to the root, so it applies to any tree."""

    scale: float = 1.0
    x: float = 0.0
    y: float = 0.0


class Camera:
    def __init__(self) -> None:
        self.view = View()
        self.viewport = QRectF(0, 0, 1, 1)  # in the widget
        self.bounds = QRectF(0, 0, 1, 1)  # of the scene
        self.smallest = 0.0  # the scale below which the scene cannot be drawn

    @property
    def transform(self) -> QTransform:
        # A huge tree would shrink to a thin line, so each axis stops shrinking once it fits.
        sx, sy = (max(self.view.scale, min(DISTANT, fit)) for fit in self._fits())
        middle = self.viewport.center()
        return QTransform(
            sx, 0, 0, sy, middle.x() - self.view.x * sx, middle.y() - self.view.y * sy
        )

    @property
    def area(self) -> QRectF:
        """The part of the scene that is in view."""
        return QRectF(
            self.to_scene(self.viewport.topLeft()), self.to_scene(self.viewport.bottomRight())
        )

    @property
    def fit_scale(self) -> float:
        return max(min(*self._fits(), LARGEST_FIT), self.smallest)

    def to_scene(self, point: QPointF) -> QPointF:
        # `QTransform.inverted` would treat the tiny determinant of a huge tree as zero.
        matrix = self.transform
        return QPointF(
            (point.x() - matrix.dx()) / matrix.m11(), (point.y() - matrix.dy()) / matrix.m22()
        )

    def fit(self) -> None:
        middle = self.bounds.center()
        self.view = View(self.fit_scale, middle.x(), middle.y())

    def look_at(self, point: QPointF, scale: float | None = None) -> None:
        """Centre the view on a point, clamped to the scene."""
        box = self.bounds
        self.view = View(
            scale or self.view.scale,
            min(max(point.x(), box.left()), box.right()),
            min(max(point.y(), box.top()), box.bottom()),
        )

    def look_from(self, point: QPointF) -> None:
        """Centre the view on a point, which may lie beyond the scene."""
        self.view = View(self.view.scale, point.x(), point.y())

    def pin(self, point: QPointF, position: QPointF) -> None:
        """Put a point of the scene at a position in the widget."""
        self.look_at(QPointF(self.view.x, self.view.y) + point - self.to_scene(position))

    def pan(self, shift: QPointF) -> None:
        self.look_at(self.to_scene(self.viewport.center() - shift))

    def zoom(self, factor: float, position: QPointF) -> None:
        point = self.to_scene(position)
        smallest = max(min(self.fit_scale, 0.5, self.view.scale), self.smallest)
        scale = min(max(self.view.scale * factor, smallest), LARGEST)
        self.view = View(scale, self.view.x, self.view.y)
        self.pin(point, position)
        if factor < 1:
            self.settle()

    def bring_into_view(self, box: QRectF) -> None:
        """Scroll the least distance that shows `box`, or fills the view if `box` is larger."""
        area = self.area
        self.look_at(
            QPointF(
                self.view.x + _shift(area.left(), area.right(), box.left(), box.right()),
                self.view.y + _shift(area.top(), area.bottom(), box.top(), box.bottom()),
            )
        )

    def settle(self) -> None:
        """Leave no empty space on one side while the tree is cut off on the other."""
        self.bring_into_view(self.bounds)

    def _fits(self) -> tuple[float, float]:
        return (
            max(self.viewport.width() - 2 * MARGIN, 1) / self.bounds.width(),
            max(self.viewport.height() - 2 * MARGIN, 1) / self.bounds.height(),
        )


def _shift(view_low: float, view_high: float, low: float, high: float) -> float:
    """The smallest move after which one of the two ranges lies within the other."""
    least, most = sorted((low - view_low, high - view_high))
    return min(max(0.0, least), most)
