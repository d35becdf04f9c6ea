"""Starts the window, and only then loads the libraries."""

import signal
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from granapp import __version__
from granapp.engine.job import Job
from granapp.ui.main_window import MainWindow
from granapp.ui.shell.bug_report import BugReporter
from granapp.ui.state import State

# The GUI thread needs the GIL for each event, and by default waits 5 ms for it each time.
_GIL_SECONDS = 0.0002


def run(path: Path | None = None) -> int:
    application = QApplication.instance() or QApplication(sys.argv[:1])
    # Ctrl+C in the terminal ends the program, as a crash would: unsaved work is offered back.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = launch(path)
    try:
        return application.exec()
    finally:
        window.state.worker.close()
        sys.excepthook = sys.__excepthook__


def launch(path: Path | None = None) -> MainWindow:
    """Show the window in the existing QApplication."""
    QApplication.setApplicationName("GranApp")
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName("granapp")
    sys.setswitchinterval(_GIL_SECONDS)
    state = State()
    window = MainWindow(state)
    reporter = BugReporter(window)
    reporter.refused.connect(state.failed)
    sys.excepthook = reporter.handle
    window.show()

    def load() -> None:
        state.worker.submit("shell.libraries", _import_libraries, prepare)
        if path:
            window.files.open(path)

    def prepare(_: None) -> None:
        window.build_workspace()
        state.worker.garbage.settle()

    QTimer.singleShot(0, window, load)
    return window


def _import_libraries(job: Job) -> None:
    for name in ("granapp.io.reading", "granapp.engine.steering", "granapp.ui.wiring"):
        job.check()
        import_module(name)
