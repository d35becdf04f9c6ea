"""When something reaches the screen. It imports little, so that launches can be timed with it."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QWidget

from bundling.waiting import wait_until
from granapp.ui.main_window import MainWindow


def when_painted(widget: QWidget, is_wanted: Callable[[], object]) -> float:
    """The time at which the first wanted paint of `widget` has reached the screen."""
    loop, ends = QEventLoop(), []

    class Watch(QObject):
        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint and is_wanted():
                QTimer.singleShot(0, lambda: (ends.append(time.time()), loop.quit()))
            return False

    watch = Watch()
    widget.installEventFilter(watch)
    loop.exec()
    widget.removeEventFilter(watch)
    return ends[0]


def when_tree_is_painted(window: MainWindow) -> float:
    """On a page that draws no tree, it is the status bar's figures that are painted."""
    workspace, state = window.build_workspace(), window.state
    page = workspace.centre.currentWidget()
    if page.key not in ("tree", "compare"):
        wait_until(lambda: state.is_tree_current)
        window.status_bar.update()
        return when_painted(window.status_bar, lambda: True)
    canvas = page.view.trees.selected.canvas if page.key == "compare" else page.view.canvas
    return when_painted(
        canvas, lambda: state.is_tree_current and canvas.scene and canvas.scene.tree is state.tree
    )
