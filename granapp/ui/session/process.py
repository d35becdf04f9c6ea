"""All that the window changes in the whole process: the GIL, imports, malloc and collection."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

from granapp.engine.runtime.memory import set_malloc_limits

_INTERVAL_MS = 100
_TICKS_PER_GENERATION = 10
_SWITCH_SECONDS = 0.0002
_LARGE_BLOCK_BYTES = 4 << 20


def tune_process() -> None:
    # The GUI thread needs the GIL for each event, and by default waits 5 ms for it each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # For `__feature__`, which GranApp does not use, PySide reads each imported module's source.
    if feature := sys.modules.get("shibokensupport.feature"):
        vars(feature)["_mod_uses_pyside"] = lambda module: False
    # glibc gives each thread a heap that keeps what is freed: hundreds of MB over a long day. And
    # by default, arrays of up to 32 MB come from the heap, and fragment it as tables change.
    set_malloc_limits(_LARGE_BLOCK_BYTES, 4 * _LARGE_BLOCK_BYTES, most_heaps=2)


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
