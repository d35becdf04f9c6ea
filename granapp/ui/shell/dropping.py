"""Takes the files and cells that are dropped on the window."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget


class DropTarget(QObject):
    hovered = Signal(bool)  # whether something that can be opened is held over the window
    dropped = Signal(object)  # its QMimeData

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDragEnterEvent) and _can_open(event):
            _accept_as_copy(event)
            self.hovered.emit(True)
        elif event.type() == QEvent.Type.DragLeave:
            self.hovered.emit(False)
        elif isinstance(event, QDropEvent) and event.type() == QEvent.Type.Drop:
            _accept_as_copy(event)
            self.hovered.emit(False)
            self.dropped.emit(event.mimeData())
        else:
            return False
        return True


def _can_open(event: QDropEvent) -> bool:
    content = event.mimeData()
    has_file = any(url.isLocalFile() for url in content.urls())
    return event.source() is None and (has_file or "\n" in content.text().strip())


def _accept_as_copy(event: QDropEvent) -> None:
    event.setDropAction(Qt.DropAction.CopyAction)  # A move would make the source delete it.
    event.accept()
