"""A part of the Compare view that follows the model only while it can be seen."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from granapp.ui.views.compare.model import CompareModel
from granapp.ui.widgets import theme


class ResultPanel(QWidget):
    def __init__(self, model: CompareModel) -> None:
        super().__init__()
        self.model = model
        model.changed.connect(self._refresh_if_visible)
        theme.signals.changed.connect(self._refresh_if_visible)

    def refresh(self) -> None:
        raise NotImplementedError

    def lay_out_plot(self, plot: QWidget, *beside: QWidget) -> None:
        side = QVBoxLayout()
        for widget in beside:
            side.addWidget(widget)
        side.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 4)
        layout.addLayout(side, 1)
        layout.addWidget(plot, 3)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()
