"""A line that names each tree's marker, as the legend of the plots beside it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from granapp.ui.charts.view import pen
from granapp.ui.views.compare import series
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.widgets import theme

_SAMPLE, _GAP = 34, 6  # the width of a sample of the line, and the room after it
_WIDEST_NAME = 200


class SeriesKey(ResultPanel):
    def sizeHint(self) -> QSize:
        widths = (
            self.fontMetrics().horizontalAdvance(each.name) for each in self.model.configurations
        )
        return QSize(min(max(widths), _WIDEST_NAME) + _SAMPLE + 2 * _GAP, 20)

    def refresh(self) -> None:
        names = [each.name for each in self.model.configurations]
        self.setAccessibleName(", ".join(names))
        self.setMinimumHeight(len(names) * (self.fontMetrics().height() + 2))
        self.updateGeometry()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, step = self.fontMetrics(), self.fontMetrics().height() + 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, each in enumerate(self.model.configurations):
                middle, left = index * step + step // 2, _SAMPLE + _GAP
                painter.setPen(pen(series.line(index)))
                painter.drawLine(0, middle, _SAMPLE, middle)
                painter.drawPixmap(_SAMPLE // 2 - 7, middle - 7, series.marker(index))
                painter.setPen(QColor(theme.colours().text))
                name = metrics.elidedText(
                    each.name, Qt.TextElideMode.ElideRight, self.width() - left
                )
                painter.drawText(left, middle + metrics.ascent() // 2 - 1, name)
