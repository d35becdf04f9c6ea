"""The application, which takes the files that are opened in the macOS Finder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """Finder names a file in an event, which may come before there is a window to open it."""

    _early: Path | None = None
    _open: Callable[[Path], object] | None = None

    def open_files_with(self, open_file: Callable[[Path], object]) -> None:
        self._open = open_file
        if self._early:
            open_file(self._early)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return super().event(event)
        if self._open:
            self._open(Path(event.file()))
        else:
            self._early = Path(event.file())
        return True
