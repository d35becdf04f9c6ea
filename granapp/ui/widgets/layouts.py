"""Arrangements that many views share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget


def stack(parent: QWidget, *parts: QWidget | QLayout, main: QWidget | None = None) -> QVBoxLayout:
    """One under another, without margins or gaps. The part `main` takes the spare height."""
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, int(part is main))
        else:
            layout.addLayout(part)
    return layout


class ScrollingPanel(QScrollArea):
    """It has no frame, and scrolls only up and down."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class ButtonColumn(QVBoxLayout):
    """The buttons beside a dialog's list. None of them takes Enter from the dialog."""

    def __init__(self) -> None:
        super().__init__()
        self.addStretch()

    def add(self, text: str, run: Callable[[], object]) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(lambda: run())
        self.insertWidget(self.count() - 1, button)
        return button
