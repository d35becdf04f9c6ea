"""Runs Qt's event loop until a condition holds, for the self-check and the benchmarks."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QTimer

from granapp.ui.session.worker import Worker

_LONGEST_VIEW_DELAY_MS = 400


def spin(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(is_done: Callable[[], object], seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"The window was not ready after {seconds:g} seconds.")
        spin(2)


def wait_until_idle(worker: Worker, seconds: float = 300) -> None:
    """Wait until the worker is idle and the views' timers have started no more work."""
    last_busy = time.monotonic()

    def is_idle() -> bool:
        nonlocal last_busy
        if not worker.is_idle:
            last_busy = time.monotonic()
        return 1000 * (time.monotonic() - last_busy) > _LONGEST_VIEW_DELAY_MS

    wait_until(is_idle, seconds)
