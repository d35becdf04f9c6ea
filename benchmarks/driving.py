"""Driving the real window and timing its answers. Times are on the clock, in ms."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QAbstractSlider, QApplication

from benchmarks.painting import when_tree_is_painted
from bundling.waiting import spin, wait_until, wait_until_idle
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.runtime.kernel_cache import completion_mark
from granapp.ui.app import launch
from granapp.ui.main_window import MainWindow
from granapp.ui.widgets.pages import Page, Pages

Action = Callable[[], object]


@contextmanager
def opened_window() -> Iterator[tuple[MainWindow, Path]]:
    """The window with its kernels compiled and its views built, and a scratch folder."""
    _ = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRANAPP_PROFILE"] = folder
        window = launch()
        sys.excepthook = sys.__excepthook__  # in place of the window's dialog
        wait_until(lambda: window.workspace)
        wait_until(lambda: all(page.is_built for page in window.findChildren(Page)))
        wait_until(completion_mark().exists)
        wait_until_idle(window.state.worker)
        try:
            yield window, Path(folder)
        finally:
            window.state.worker.close()


def open_with(window: MainWindow, path: Path, strategy: str) -> None:
    before = window.state.table
    with patch.object(type(window.files), "has_unsaved_work", False):
        window.files.open(path)
        wait_until(lambda: window.state.table not in (None, before))
    window.state.set_settings(settings_for(strategy))


def places(window: MainWindow) -> Iterator[tuple[str, Action]]:
    """Each page, each tab inside one, and each choice of how one is drawn, with the way there."""
    for _, page in window.workspace.pages():
        window.view("tree")
        yield page.key, partial(window.view, page.key)
        for tabs in page.findChildren(Pages):
            for inner in tabs.pages[1:]:
                yield f"{page.key} › {inner.key}", partial(tabs.setCurrentWidget, inner)
            tabs.setCurrentIndex(0)
        for group in page.findChildren(QActionGroup):
            if chosen := group.checkedAction():
                for action in group.actions():
                    if action is not chosen and action.isEnabled():
                        yield f"{page.key} › {action.text().replace('&', '')}", action.trigger
                chosen.trigger()
    window.view("tree")


def drag_time(window: MainWindow, slider: QAbstractSlider, positions: Iterable[int]) -> float:
    """The median time from a move of the slider to the repainted tree."""
    state, times = window.state, []
    slider.setSliderDown(True)
    for position in positions:
        start, before = time.time(), state.settings
        slider.setValue(position)
        if state.settings != before:  # neighbouring positions may round to one value
            times.append(1000 * (when_tree_is_painted(window) - start))
        spin(16)
    slider.setSliderDown(False)
    state.undo()
    wait_until(lambda: state.is_tree_current)
    return statistics.median(times)


def settle(window: MainWindow, most_seconds: float) -> None:
    """Wait until the work is done, or for so long."""
    try:
        wait_until_idle(window.state.worker, most_seconds)
    except TimeoutError:
        return


def longest_stall(window: MainWindow, start: Action, most_seconds: float) -> float:
    """The longest gap between the beats of a 1 ms timer, while what `start` set off goes on."""
    beats, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    start()
    settle(window, most_seconds)
    timer.stop()
    return 1000 * max(later - earlier for earlier, later in pairwise(beats))


def cancel_latency(window: MainWindow) -> float | None:
    """From cancelling all that offers it until the threads have let go; None if nothing does."""
    worker = window.state.worker
    labelled = [request.lane for request in worker.requests if request.label]
    running = [worker._running[lane] for lane in labelled if lane in worker._running]
    begin = time.perf_counter()
    for lane in labelled:
        worker.cancel(lane)
    wait_until(lambda: not set(running) & set(worker._running.values()))
    return 1000 * (time.perf_counter() - begin) if running else None
