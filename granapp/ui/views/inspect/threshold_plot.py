"""The target and the gain along a numeric column's values, with a threshold that can be dragged."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal

from granapp.engine.explain.column import ThresholdCurve
from granapp.engine.messages import tr
from granapp.engine.model.schema import DAY, Column, Kind
from granapp.text.figures import format_tick
from granapp.text.summary import Summary
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.views.inspect.profiles import ClassProfile, NumberProfile, add_caption, add_profile
from granapp.ui.views.inspect.threshold_chart import readout_text, threshold_chart
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import styled

_GRIP = 10  # pixels
# Fractions of the plot's height: the gap under the gain curve, and its top.
_GAP, _CURVE_TOP = 0.06, 0.88


class _ValueAxis(pg.AxisItem):
    column = Column("", Kind.NUMERIC)

    def tickValues(self, low: float, high: float, size: float) -> Any:
        if self.column.kind is Kind.NUMERIC:
            return super().tickValues(low, high, size)[:1]
        steps = (DAY,) if self.column.kind is Kind.DATE else (3600, 60, 1)
        step = next((step for step in steps if 4 * step <= high - low), steps[-1])
        return [(high - low, list(np.linspace(low, high, 5)[1::2] // step * step))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [format_tick(self.column, value) for value in values]


class ThresholdPlot(pg.PlotWidget):
    moved = Signal(float)  # by the user; always one of the profile's thresholds
    released = Signal()

    def __init__(self) -> None:
        self._axis = _ValueAxis("bottom")
        super().__init__(axisItems={"bottom": self._axis}, enableMenu=False)
        self.setAccessibleName(tr("The target and the gain along the column's values"))
        self.setToolTip(
            theme.plain(
                tr(
                    "Above, the gain of each threshold. Below, the target along the values. "
                    "Drag the line, or press Left and Right, to split there."
                )
            )
        )
        self.setMouseEnabled(False, False)
        self._axis.setStyle(tickFont=styled(self.font(), 0.88))
        self.line = pg.InfiniteLine(angle=90, span=(0, _CURVE_TOP))
        self.readout = pg.TextItem()
        self.readout.setFont(styled(self.font(), 0.88, is_bold=True))
        self._threshold_curve: ThresholdCurve | None = None
        self._column = Column("", Kind.NUMERIC)
        self._place: int | None = None
        self._is_held = False
        self.profile: ClassProfile | NumberProfile | None = None
        self._about: tuple[Summary, str] | None = None
        ChartMenu(self, is_crowded=True)

    def chart(self) -> Chart | None:
        if self._threshold_curve is None or self._about is None:
            return None
        return threshold_chart(self._column, self._threshold_curve, self._place, *self._about)

    def show_profile(
        self, column: Column, curve: ThresholdCurve, threshold: float, summary: Summary, where: str
    ) -> None:
        self._about = summary, where
        self._threshold_curve, self._column = curve, column
        self._axis.column = column
        colours, edges = theme.colours(), curve.edges
        theme.style_plot(self)
        self.clear()
        self.hideAxis("left")
        profile = self.profile = add_profile(self, curve, summary)
        self.setFixedHeight(profile.height)
        foot, highest = profile.top + _GAP, max(curve.gains.max(), 1e-9 * curve.impurity) or 1
        heights = foot + curve.gains / highest * (_CURVE_TOP - foot)
        self.plot(
            curve.thresholds,
            heights,
            pen=pg.mkPen(colours.accent, width=1.5),
            fillLevel=foot,
            fillBrush=colours.accent_soft,
            symbol="o" if len(heights) < 20 else None,
            symbolSize=4,
            symbolPen=None,
            symbolBrush=colours.accent,
            antialias=True,
        )
        for text, height in ((tr("gain"), _CURVE_TOP), (profile.caption, profile.top)):
            add_caption(self, text, colours.muted, (1, 0.3)).setPos(edges[-1], height)
        self.line.clearMarkers()
        self.line.addMarker("<|>", position=(profile.top + _GAP / 2) / _CURVE_TOP, size=8)
        self.line.setPen(pg.mkPen(colours.highlight, width=2))
        self.readout.setColor(colours.highlight)
        self.addItem(self.line)
        self.addItem(self.readout)
        self.setRange(xRange=(edges[0], edges[-1]), yRange=(0, 1), padding=0.02)
        matches = np.flatnonzero(curve.thresholds == threshold)
        self._put_line(int(matches[0]) if len(matches) else None)

    def _put_line(self, place: int | None) -> None:
        """`place` is None for a split that only sets the missing rows apart."""
        self._place, curve = place, self._threshold_curve
        self.line.setVisible(place is not None)
        self.readout.setVisible(place is not None)
        if self.profile:
            self.profile.follow(place)
        if curve is None or place is None:
            return
        threshold, edges = float(curve.thresholds[place]), curve.edges
        self.line.setValue(threshold)
        text = readout_text(self._column, curve, place)
        self.readout.setText(text)
        # The text slides along with the line, so that it is never cut off.
        at = np.clip((threshold - edges[0]) / (edges[-1] - edges[0]), 0, 1)
        self.readout.setAnchor((float(at), 0.15))
        self.readout.setPos(threshold, 1)
        self.setAccessibleDescription(text)

    def _move_to(self, place: int) -> None:
        if (
            self._threshold_curve
            and place != self._place
            and 0 <= place < len(self._threshold_curve.thresholds)
        ):
            self._put_line(place)
            self.moved.emit(float(self._threshold_curve.thresholds[place]))

    def x_of(self, value: float) -> int:
        return int(self.mapFromScene(self.getViewBox().mapViewToScene(QPointF(value, 0))).x())

    def _is_near_line(self, x: float) -> bool:
        return self._place is None or abs(x - self.x_of(self.line.value())) <= _GRIP

    def mousePressEvent(self, event: Any) -> None:
        # Only dragging the line edits the tree. A click elsewhere does not.
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._is_held = is_left and self._is_near_line(event.position().x())

    def mouseMoveEvent(self, event: Any) -> None:
        if self._threshold_curve and self._is_held:
            point = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self._move_to(int(np.abs(self._threshold_curve.thresholds - point.x()).argmin()))
        elif self._is_near_line(event.position().x()):
            self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.viewport().unsetCursor()

    def mouseReleaseEvent(self, event: Any) -> None:
        self._is_held = False
        self.released.emit()

    def hideEvent(self, event: Any) -> None:
        self.mouseReleaseEvent(event)  # or the drag would never end

    def focusOutEvent(self, event: Any) -> None:
        self.mouseReleaseEvent(event)

    def keyPressEvent(self, event: Any) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(event.key())
        if step is None:
            event.ignore()
        else:
            self._move_to(0 if self._place is None else self._place + step)

    def keyReleaseEvent(self, event: Any) -> None:
        if not event.isAutoRepeat():
            self.released.emit()

    def wheelEvent(self, event: Any) -> None:
        event.ignore()  # the panel scrolls
