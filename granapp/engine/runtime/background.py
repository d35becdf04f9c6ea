"""Fills the kernel cache from a second process.

A thread would not do: numba compiles one thing at a time, in Python, and cannot be interrupted.
"""

import atexit
import os
import subprocess
import sys
from contextlib import suppress

from granapp.engine.runtime.kernel_cache import SHIPPED_FOLDER, completion_mark

_LOWEST_PRIORITY = 19


def mark_complete() -> None:
    completion_mark().touch()


class BackgroundCompiler:
    """Runs `engine.workload` at the lowest priority, unless it has once run to its end."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        if not SHIPPED_FOLDER.is_dir():
            with suppress(OSError):  # each kernel is then compiled on first use
                self._start()

    def _start(self) -> None:
        mark = completion_mark()
        mark.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if mark.exists() or not os.access(mark.parent, os.W_OK):
            return
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        self._process = subprocess.Popen(
            # With -P, nothing is imported from the folder that the user happens to be in.
            [sys.executable, "-P", "-m", "granapp.engine.workload"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=flags,
        )
        atexit.register(self.stop)
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _LOWEST_PRIORITY)

    def stop(self) -> None:
        """What has been compiled stays cached, and the next launch does the rest."""
        if self._process:
            self._process.kill()
            self._process.wait()
