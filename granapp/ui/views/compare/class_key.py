"""One legend of the classes for all the canvases."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabWidget

from granapp.engine.evaluation.interest import with_interest
from granapp.exports.picture_options import Form
from granapp.ui.canvas.inks import inks_for
from granapp.ui.canvas.legend import LINE, Legend
from granapp.ui.canvas.stage import Look
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.widgets import theme

_WIDEST = 520
_MARGIN = 10


class ClassKey(ResultPanel):
    _is_icicle = False

    def set_look(self, look: Look) -> None:
        self._is_icicle = look.form is Form.ICICLE
        self.update()

    def sizeHint(self) -> QSize:
        tabs = self.parent()
        spare = (
            tabs.width() - tabs.tabBar().sizeHint().width() if isinstance(tabs, QTabWidget) else 0
        )
        return QSize(min(max(spare, 0), _WIDEST), int(LINE) + 10)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def refresh(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if tree := self.model.state.tree:
            legend = Legend(tree, self.width() - _MARGIN, most_lines=1, is_icicle=self._is_icicle)
            if legend.height > self.height():  # There is no room for the scale of rates.
                legend = Legend(with_interest(tree, ""), self.width() - _MARGIN, most_lines=1)
            if legend.height > self.height() or legend.width > self.width():
                return
            left = self.width() - _MARGIN - legend.width
            corner = QPointF(left, (self.height() - legend.height) / 2)
            with QPainter(self) as painter:
                legend.paint(painter, corner, inks_for(theme.colours()))
