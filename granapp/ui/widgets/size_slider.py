"""Auto's Size slider, whose track is the curve of the held-out score."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QAbstractSlider

from granapp.engine.growing.progress import Point
from granapp.engine.messages import tr
from granapp.engine.model.settings import OPTIONS
from granapp.ui.widgets import theme
from granapp.ui.widgets.option_editors import Editor

_MARGIN, _HEIGHT, _KNOB = 7, 36, 5.5
_SNAP = 3  # pixels within which a drag takes Auto's own size


class CurveSlider(QAbstractSlider):
    """Its value is a number of leaves. Small trees differ most, so the axis is logarithmic."""

    def __init__(self) -> None:
        super().__init__()
        self.curve: Sequence[Point] = (Point(2, 1.0),)
        self.own_size = 2
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_curve(self, curve: Sequence[Point], own_size: int) -> None:
        self.curve, self.own_size = curve, own_size
        self.setRange(curve[0].leaves, curve[-1].leaves)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, _HEIGHT)

    def point_of(self, leaves: float) -> QPointF:
        sizes, losses = zip(*self.curve, strict=True)
        leaves = min(max(leaves, sizes[0]), sizes[-1])
        after = next(place for place, size in enumerate(sizes) if size >= leaves)
        before = max(after - 1, 0)
        step = math.log(leaves / sizes[before]) / (math.log(sizes[after] / sizes[before]) or 1)
        loss = losses[before] + step * (losses[after] - losses[before])
        across = math.log(leaves / sizes[0]) / (math.log(sizes[-1] / sizes[0]) or 1)
        # The scale spans at least a twentieth, so that a flat curve looks flat.
        down = (loss - min(losses)) / max(max(losses) - min(losses), 0.05)
        return QPointF(
            _MARGIN + across * (self.width() - 2 * _MARGIN),
            _MARGIN + down * (self.height() - 2 * _MARGIN),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        line, floor = [self.point_of(point.leaves) for point in self.curve], self.height() - 1
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent_soft))
        corners = QPointF(line[-1].x(), floor), QPointF(line[0].x(), floor)
        painter.drawPolygon(QPolygonF([*line, *corners]))
        painter.setPen(QPen(QColor(colours.accent), 1.5))
        painter.drawPolyline(QPolygonF(line))
        own = self.point_of(self.own_size)
        painter.setPen(QPen(QColor(colours.highlight), 2))
        painter.drawLine(own, QPointF(own.x(), floor))
        painter.setPen(QPen(QColor(colours.text if self.hasFocus() else colours.base), 1.5))
        painter.setBrush(QColor(colours.accent))
        painter.drawEllipse(self.point_of(self.value()), _KNOB, _KNOB)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.isSliderDown():
            return
        x = event.position().x()
        across = min(max((x - _MARGIN) / max(self.width() - 2 * _MARGIN, 1), 0), 1)
        leaves = round(self.minimum() * (self.maximum() / self.minimum()) ** across)
        is_near = abs(x - self.point_of(self.own_size).x()) <= _SNAP
        self.setSliderPosition(self.own_size if is_near else leaves)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class SizeEditor(Editor):
    """Edits `max_leaves`, which is None at Auto's own size."""

    def __init__(self) -> None:
        slider, reset = CurveSlider(), theme.link()
        super().__init__(OPTIONS["max_leaves"], slider, reset)
        self.slider, self.reset = slider, reset
        slider.setAccessibleName(tr("Size"))
        reset.setAccessibleName(tr("Back to Auto's size"))
        reset.setFixedWidth(reset.fontMetrics().horizontalAdvance("0.000") + 32)
        self.set_help(
            tr(
                "Drag for a smaller or a larger tree. The higher the curve, the better trees of "
                "that size did on held-out rows. The upright line marks Auto's choice."
            )
        )
        slider.valueChanged.connect(self._tell_size)
        slider.sliderPressed.connect(self._start_gesture)
        slider.sliderReleased.connect(self._end_gesture)
        reset.clicked.connect(lambda: self._emit_edited(None))

    def show_curve(self, curve: Sequence[Point], own_size: int, leaves: int | None) -> None:
        with QSignalBlocker(self.slider):
            self.slider.show_curve(curve, own_size)
        self.show_value(leaves)

    def _show(self, value: int | None) -> None:
        own = self.slider.own_size
        self.slider.setValue(value or own)
        self.reset.setEnabled(value is not None)
        self.reset.setText(f"{value:,} ↺" if value else f"{own:,}")
        self.reset.setToolTip(
            tr("Leaves. Click to go back to Auto's {count:,}.").format(count=own)
            if value
            else tr("Leaves, as Auto chose them.")
        )

    def _tell_size(self, leaves: int) -> None:
        self._emit_edited(None if leaves == self.slider.own_size else leaves)
