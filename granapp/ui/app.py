"""Starts the window, and only then loads the libraries."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from granapp import __version__
from granapp.ui.main_window import MainWindow
from granapp.ui.session import warm_up
from granapp.ui.session.process import tune_process
from granapp.ui.session.state import State
from granapp.ui.shell.application import Application
from granapp.ui.shell.bug_report import BugReporter

_IDLE_MS = 40


def run(path: Path | None = None) -> int:
    application = QApplication.instance() or Application(sys.argv[:1])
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
    tune_process()
    state = State()
    window = MainWindow(state)
    reporter = BugReporter(window)
    reporter.refused.connect(state.failed)
    sys.excepthook = reporter.handle
    window.show()

    QTimer.singleShot(0, window, lambda: _warm_up(window, path))
    return window


def _warm_up(window: MainWindow, path: Path | None) -> None:
    worker = window.state.worker

    def load_kernels(_: None) -> None:
        worker.submit(warm_up.LANE, warm_up.load_kernels, lambda _: worker.garbage.settle())
        window.build_workspace()
        build_when_idle()

    def build_when_idle() -> None:
        # Building a view takes up to 0.1 s, so the views are built before the user clicks on them.
        is_idle = worker.is_idle and QApplication.mouseButtons() == Qt.MouseButton.NoButton
        if not is_idle or window.build_workspace().build_next_page():
            QTimer.singleShot(_IDLE_MS, window, build_when_idle)
        else:
            worker.submit("shell.reader", warm_up.load_text_reader, lambda _: None)

    worker.prepare(warm_up.load_libraries, load_kernels)
    if path:
        window.files.open(path)
    if isinstance(application := QApplication.instance(), Application):
        application.open_files_with(window.files.open)
