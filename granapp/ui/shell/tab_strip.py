"""The lower panel's tabs, which stay in view while the panel is folded away."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout

from granapp.ui.widgets import theme
from granapp.ui.widgets.pages import Pages


class TabStrip(QFrame):
    """A click on a tab opens the panel, and a second one folds it. `row` takes further widgets."""

    openRequested = Signal(bool)
    dragged = Signal(int)  # pixels downwards

    def __init__(self, pages: Pages) -> None:
        super().__init__()
        self.setObjectName("strip")
        self._pages = pages
        self._is_open, self._held_at = False, 0
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(0, 0, 0, 0)

    def add_tabs(self) -> None:
        self.tabs = self._pages.detached_bar()
        self.row.insertWidget(0, self.tabs, 0, Qt.AlignmentFlag.AlignBottom)
        self.tabs.tabBarClicked.connect(self._click)
        self.tabs.installEventFilter(self)

    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        theme.set_style_property(self.tabs, "folded", not is_open)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_press and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):  # type: ignore[attr-defined]
            self._click(self.tabs.currentIndex())
            return True
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at = round(event.position().y())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_open:
            self.dragged.emit(round(event.position().y()) - self._held_at)

    def _click(self, place: int) -> None:
        if place >= 0:
            folds = self._is_open and place == self.tabs.currentIndex()
            self.tabs.setCurrentIndex(place)
            self.openRequested.emit(not folds)
