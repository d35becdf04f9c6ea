"""All that the window changes in the whole process: the GIL, imports, malloc and collection."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 100
_TICKS_PER_GENERATION = 10
_SWITCH_SECONDS = 0.0002
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_BLOCK_BYTES = 4 << 20


def tune_process() -> None:
    # The GUI thread needs the GIL for each event, and by default waits 5 ms for it each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # For `__feature__`, which GranApp does not use, PySide reads each imported module's source.
    if feature := sys.modules.get("shibokensupport.feature"):
        vars(feature)["_mod_uses_pyside"] = lambda module: False
    if sys.platform == "linux":
        # glibc gives each thread a heap that keeps what is freed: hundreds of MB over a long day.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 2)
        # By default, arrays of up to 32 MB come from the heap, and fragment it as tables change.
        # Mapped blocks go back to the system as soon as they are freed.
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BLOCK_BYTES)


class GarbageCollector(QObject):
    """Collects reference cycles on the GUI thread only.

    Python collects on whichever thread happens to allocate, and a widget that is finalised on a
    worker thread crashes Qt.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._was_enabled = gc.isenabled()
        self._is_settled = False
        gc.disable()
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def settle(self) -> None:
        """Exclude existing objects from collection.

        Scanning the libraries' objects causes a pause.
        """
        gc.freeze()
        self._is_settled = True

    def stop(self) -> None:
        self._timer.stop()
        if self._was_enabled:
            gc.enable()

    def _collect(self) -> None:
        _, young_passes, middle_passes = gc.get_count()
        if self._is_settled and middle_passes >= _TICKS_PER_GENERATION:
            gc.collect(2)
        else:
            gc.collect(1 if young_passes >= _TICKS_PER_GENERATION else 0)
