"""One legend of the classes for all the canvases."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent

from granapp.ui import theme
from granapp.ui.canvas.inks import inks_for
from granapp.ui.canvas.legend import Legend
from granapp.ui.compare.panel import Panel


class ClassKey(Panel):
    def refresh(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if tree := next((entry.tree for entry in self.model.entries() if entry.tree), None):
            legend = Legend(tree, self.width(), most_lines=1)
            corner = QPointF(self.width() - legend.width, self.height() - legend.height) / 2
            with QPainter(self) as painter:
                legend.paint(painter, corner, inks_for(theme.colours()))
