"""Runs work off the GUI thread. In each lane the newest request wins."""

import sys
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal
from shiboken6 import isValid

from granapp.engine.errors import Cancelled, InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.ui.session.process import GarbageCollector

Result = TypeVar("Result")

_FIRST_LANE = "shell.libraries"
_FINISHED = object()  # Queued in place of a partial result when the work has ended.


@dataclass(eq=False)
class Request:
    lane: str
    label: str
    # Both are emptied on the GUI thread, so that no widget loses its last reference elsewhere.
    work: Callable[[Job], Any] | None
    callbacks: dict[str, Callable[..., object] | None]
    writes_file: bool
    job: Job = field(default_factory=Job)
    submitted: float = field(default_factory=time.monotonic)
    progress: tuple[float | None, str] = (None, "")
    result: Any = None
    error: BaseException | None = None

    def run(self) -> None:
        try:
            self.job.check()
            assert self.work is not None
            self.result = self.work(self.job)
        except MemoryError:
            self.error = InputError(tr("There is not enough memory for this."))
        except BaseException as error:
            self.error = error

    def call(self, name: str, *arguments: object) -> None:
        callback = self.callbacks.get(name)
        # A view may have been closed while its work ran.
        if callback and isValid(getattr(callback, "__self__", None)):
            callback(*arguments)


class _Thread(QThread):
    def __init__(self, queue: "SimpleQueue[Request | None]", post: Callable[..., None]) -> None:
        super().__init__()
        self._queue = queue
        self._post = post

    def run(self) -> None:
        while request := self._queue.get():
            request.run()
            self._post(request, _FINISHED)


class Worker(QObject):
    """A lane runs one request at a time, and lanes never wait for each other."""

    activityChanged = Signal()
    failed = Signal(str)  # the message of an InputError that had no `on_error`
    _mailArrived = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._wanted: dict[str, Request] = {}  # the newest of each lane, running or next
        self._running: dict[str, Request] = {}
        self._threads: list[_Thread] = []
        self._queue: SimpleQueue[Request | None] = SimpleQueue()
        self._mail: deque[tuple[Request, object]] = deque()
        self._is_closed = False
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._start_all)
        self.garbage = GarbageCollector(self)
        self._mailArrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        lane: str,
        work: Callable[[Job], Result],
        on_done: Callable[[Result], object],
        on_partial: Callable[[Any], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
        label: str = "",
        on_cancel: Callable[[], object] | None = None,
        writes_file: bool = False,
    ) -> None:
        """Callbacks run on the GUI thread, and never for a request that a newer one replaced.

        Work with a `label` shows in the status bar, with Cancel. `on_error` gets any exception;
        one that is no InputError is also reported as a bug. `on_cancel` follows `cancel`.
        The window does not close until work that `writes_file` is done or cancelled.
        """
        if self._is_closed:
            return
        request = Request(
            lane,
            label,
            work,
            {"done": on_done, "partial": on_partial, "error": on_error, "cancel": on_cancel},
            writes_file,
        )
        request.job = Job(
            lambda fraction, stage: setattr(request, "progress", (fraction, stage)),
            (lambda result: self._post(request, result)) if on_partial else None,
        )
        if replaced := self._withdraw(lane):
            request.submitted = replaced.submitted
            self._release(replaced)
        self._wanted[lane] = request
        if label and not lane.startswith("state."):
            # A view's long work would take the cores and the GIL while that view is being painted.
            self._later.start()
        else:
            self._start_next(lane)
        self.activityChanged.emit()

    def prepare(self, work: Callable[[Job], None], on_done: Callable[[None], object]) -> None:
        """Run `work` before all else: threads that import the same packages can deadlock."""
        self.submit(_FIRST_LANE, work, on_done)

    def cancel(self, lane: str) -> None:
        if request := self._withdraw(lane):
            request.call("cancel")
            self._release(request)
            self.activityChanged.emit()

    def is_busy(self, lane: str) -> bool:
        return lane in self._wanted

    @property
    def is_idle(self) -> bool:
        return not self._wanted and not self._running

    @property
    def is_writing(self) -> bool:
        return any(request.writes_file for request in self._wanted.values())

    @property
    def requests(self) -> list[Request]:
        return list(self._wanted.values())

    def close(self) -> None:
        """Cancel everything, and wait: destroying a running QThread aborts the process."""
        self._is_closed = True
        requests = [*self._wanted.values(), *self._running.values()]
        self._wanted.clear()
        for request in requests:
            request.job.cancel()
        for _ in self._threads:
            self._queue.put(None)
        while self._threads:
            self._threads.pop().wait()
        self._running.clear()
        self._mail.clear()
        for request in requests:
            self._release(request)
        self.garbage.stop()

    def _withdraw(self, lane: str) -> Request | None:
        if request := self._wanted.pop(lane, None):
            request.job.cancel()
        return request

    def _release(self, request: Request) -> None:
        if self._running.get(request.lane) is not request:
            request.work = request.result = request.error = None
            request.callbacks.clear()

    def _start_all(self) -> None:
        for lane in list(self._wanted):
            self._start_next(lane)

    def _start_next(self, lane: str) -> None:
        if lane in self._running or lane not in self._wanted or _FIRST_LANE in self._running:
            return
        self._running[lane] = self._wanted[lane]
        if len(self._threads) < len(self._running):
            self._threads.append(_Thread(self._queue, self._post))
            self._threads[-1].start()
        self._queue.put(self._running[lane])

    def _post(self, request: Request, content: object) -> None:
        self._mail.append((request, content))
        self._mailArrived.emit()

    def _deliver(self) -> None:
        if self._mail:
            request, content = self._mail.popleft()
            if content is _FINISHED:
                self._finish(request)
            elif self._wanted.get(request.lane) is request:
                request.call("partial", content)

    def _finish(self, request: Request) -> None:
        del self._running[request.lane]
        try:
            if self._wanted.get(request.lane) is request:
                del self._wanted[request.lane]
                self._report(request)
        finally:
            self._release(request)
            self._start_all()
            self.activityChanged.emit()

    def _report(self, request: Request) -> None:
        error = request.error
        if error is None:
            request.call("done", request.result)
        elif isinstance(error, Cancelled):
            request.call("cancel")
        else:
            request.call("error", error)
            if not isinstance(error, InputError):
                sys.excepthook(type(error), error, error.__traceback__)
            elif not request.callbacks.get("error"):
                self.failed.emit(str(error))
