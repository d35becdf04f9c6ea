"""Which part of a scene is in the viewport, and how large."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from granapp.ui.canvas.scales import DISTANT, LARGEST, LARGEST_FIT

_MARGIN = 4.0


@dataclass(frozen=True, slots=True)
class View:
    """The scale, and the point in the middle. It counts from the root, so it suits any tree."""

    scale: float = 1.0
    x: float = 0.0
    y: float = 0.0


class Camera:
    def __init__(self) -> None:
        self.view = View()
        self.viewport = QRectF(0, 0, 1, 1)  # in the widget
        self.bounds = QRectF(0, 0, 1, 1)  # of the scene

    @property
    def transform(self) -> QTransform:
        # A huge tree is a thin line at true scale. So from afar, an axis that fits stops shrinking.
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
        return min(*self._fits(), LARGEST_FIT)

    def to_scene(self, point: QPointF) -> QPointF:
        # Not `inverted`, which takes the tiny determinant of a huge tree for zero.
        matrix = self.transform
        return QPointF(
            (point.x() - matrix.dx()) / matrix.m11(), (point.y() - matrix.dy()) / matrix.m22()
        )

    def fit(self) -> None:
        middle = self.bounds.center()
        self.view = View(self.fit_scale, middle.x(), middle.y())

    def look_at(self, point: QPointF, scale: float | None = None) -> None:
        """The middle of the view never leaves the scene."""
        box = self.bounds
        self.view = View(
            scale or self.view.scale,
            min(max(point.x(), box.left()), box.right()),
            min(max(point.y(), box.top()), box.bottom()),
        )

    def pin(self, point: QPointF, position: QPointF) -> None:
        """Put a point of the scene at a position in the widget."""
        self.look_at(QPointF(self.view.x, self.view.y) + point - self.to_scene(position))

    def pan(self, shift: QPointF) -> None:
        self.look_at(self.to_scene(self.viewport.center() - shift))

    def zoom(self, factor: float, position: QPointF) -> None:
        point = self.to_scene(position)
        smallest = min(self.fit_scale, 0.5, self.view.scale)
        scale = min(max(self.view.scale * factor, smallest), LARGEST)
        self.view = View(scale, self.view.x, self.view.y)
        self.pin(point, position)
        if factor < 1:
            self.settle()

    def bring_into_view(self, box: QRectF) -> None:
        """Move as little as shows `box`, or if it is too large, as fills the view with it."""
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
            max(self.viewport.width() - 2 * _MARGIN, 1) / self.bounds.width(),
            max(self.viewport.height() - 2 * _MARGIN, 1) / self.bounds.height(),
        )


def _shift(view_low: float, view_high: float, low: float, high: float) -> float:
    """The smallest move after which one of the two ranges lies within the other."""
    least, most = sorted((low - view_low, high - view_high))
    return min(max(0.0, least), most)
