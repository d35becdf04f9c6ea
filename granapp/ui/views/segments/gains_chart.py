"""The gains chart. A drag across it chooses how many of the top segments are lit up."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.text.figures import format_share
from granapp.text.gains import QUARTERS, Gains
from granapp.ui.charts.chart import FAINT, Axis, Chart, Level, Look, Mark, Plot, Series
from granapp.ui.charts.menu import BUTTON, ChartMenu
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_text, styled

_MOST_DOTS = 60
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class GainsChart(QWidget):
    dragged = Signal(float)  # to this share of the rows; 0 or less lights nothing
    stepped = Signal(int)  # to this many segments

    def __init__(self) -> None:
        super().__init__()
        self._gains: Gains | None = None
        self._n_top, self._basis = 0, ""
        self.setFixedHeight(215)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setAccessibleName(tr("Gains chart"))
        self.setToolTip(
            theme.plain(tr("The dashed line is what rows picked at random would give."))
        )

        ChartMenu(self)

    def show_gains(self, gains: Gains | None, n_top: int, basis: str) -> None:
        self._gains, self._n_top, self._basis = gains, n_top, basis
        self.update()

    def chart(self) -> Chart | None:
        if (gains := self._gains) is None:
            return None
        x, y = np.array(gains.curve).T
        look = Look("text", 1.6, shape="o" * (len(x) <= _MOST_DOTS), size=4)
        marks: list[Mark] = [
            Series([0, 1], gains.chance, FAINT, tr("Rows picked at random")),
            Series(x, y, look, tr("Segments")),
        ]
        if self._n_top:
            share = gains.x[self._n_top - 1]
            name = tr("top {share}").format(share=format_share(share))
            marks.append(Level(share, Look("accent", 2), name, is_upright=True))
        across, up = Axis(gains.x_title, 0, 1, QUARTERS), Axis(gains.y_title, 0, 1, gains.y_ticks)
        numbers = [
            (tr("Segments"), np.arange(len(gains.x)) + 1),
            (gains.x_title, gains.x),
            (gains.y_title, gains.values),
        ]
        plots = [Plot(across, up, marks, 320)]
        return Chart(self.accessibleName(), plots, numbers, [self._basis], width=480)

    def point(self, x: float, y: float) -> QPointF:
        box = self._box
        return QPointF(box.left() + x * box.width(), box.bottom() - y * box.height())

    @property
    def _box(self) -> QRectF:
        ticks = self._gains.y_ticks if self._gains else QUARTERS
        left = max(self.fontMetrics().horizontalAdvance(text) for _, text in ticks) + 4
        return QRectF(self.rect()).adjusted(left, 26, -16, -36)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit((event.position().x() - self._box.left()) / self._box.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.stepped.emit(self._n_top + _STEPS[event.key()])
        elif event.key() == Qt.Key.Key_Escape:
            self.stepped.emit(0)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (gains := self._gains) is None:
            return
        colours, box, point = theme.colours(), self._box, self.point
        with QPainter(self) as painter:
            painter.fillRect(box, QColor(colours.base))
            if self._n_top:
                end = point(gains.x[self._n_top - 1], 0)
                painter.fillRect(QRectF(box.topLeft(), end), QColor(colours.accent_soft))
            self._paint_axes(painter, gains)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.muted), 1, Qt.PenStyle.DashLine))
            painter.drawLine(point(0, gains.chance[0]), point(1, gains.chance[1]))
            points = [
                QPointF(box.left() + x * box.width(), box.bottom() - y * box.height())
                for x, y in gains.curve
            ]
            painter.setPen(QPen(QColor(colours.text), 1.6))
            painter.drawPolyline(points)
            painter.setBrush(QColor(colours.text))
            for each in points[1:] if len(points) <= _MOST_DOTS else ():
                painter.drawEllipse(each, 1.4, 1.4)
            if self._n_top:
                self._paint_handle(painter, gains.x[self._n_top - 1], gains.y[self._n_top - 1])

    def _paint_axes(self, painter: QPainter, gains: Gains) -> None:
        colours, box, small = theme.colours(), self._box, styled(self.font(), 0.88)
        for at, text in gains.y_ticks:
            y = self.point(0, at).y()
            painter.setPen(QColor(colours.border))
            painter.drawLine(QLineF(box.left(), y, box.right(), y))
            draw_text(
                painter, QRectF(0, y - 8, box.left() - 4, 16), text, colours.muted, small, RIGHT
            )
        for at, text in QUARTERS:
            label = QRectF(self.point(at, 0).x() - 25, box.bottom() + 3, 50, 16)
            draw_text(painter, label, text, colours.muted, small, CENTRE)
        painter.setPen(QColor(colours.accent if self.hasFocus() else colours.border))
        painter.drawRect(box)
        draw_text(
            painter, QRectF(0, 0, self.width() - BUTTON, 18), gains.y_title, colours.muted, small
        )
        foot = QRectF(0, self.height() - 17, self.width(), 16)
        draw_text(painter, foot, gains.x_title, colours.muted, small, CENTRE)

    def _paint_handle(self, painter: QPainter, x: float, y: float) -> None:
        colours = theme.colours()
        painter.setPen(QPen(QColor(colours.accent), 2))
        painter.setBrush(QColor(colours.base))
        painter.drawLine(self.point(x, 0), self.point(x, 1))
        painter.drawEllipse(self.point(x, y), 5, 5)
        foot, is_right = self.point(x, 0), x > 0.6
        label = QRectF(foot.x() + (-106 if is_right else 6), foot.y() - 19, 100, 18)
        text, font = (
            tr("top {share}").format(share=format_share(x)),
            styled(self.font(), is_bold=True),
        )
        draw_text(painter, label, text, colours.accent, font, RIGHT if is_right else LEFT)
