"""Unpacks the release archive into a restricted environment, for the smoke test."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bundling.archive import unpack

# Nothing is read-only for root, so root runs the app as the user "nobody".
_IS_ROOT = os.name == "posix" and os.geteuid() == 0
_NOBODY = 65534
_INHERITED = ("SYSTEMROOT", "DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")


class Installation:
    """Runs the executable with an empty PATH, from another folder, without a writable home."""

    def __init__(self, archive: Path, base: Path) -> None:
        self.folder = base / "只读 program files"
        self.window_program, self.command_program = unpack(archive, self.folder)
        self.work = base / "my 数据"
        self.kernel_cache = base / "kernels"  # a kernel that is compiled lands here
        self.work.mkdir()
        self.kernel_cache.mkdir()
        # No folder can be made inside a file, on any system.
        home = str(self.command_program / "home")
        self.environment = {
            **{name: os.environ[name] for name in _INHERITED if name in os.environ},
            **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), home),
            **dict.fromkeys(("PATH", "TEMP", "TMPDIR"), str(self.work)),
            "GRANAPP_KERNEL_CACHE": str(self.kernel_cache),
            "LANG": "C.UTF-8",
        }
        if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
            self.environment["QT_QPA_PLATFORM"] = "offscreen"
        if _IS_ROOT:
            self._drop_root(base)

    def run(self, *arguments: object, status: int = 0, **environment: str) -> str:
        """Run a command, check that it exits with `status`, and return its output."""
        return self._start(self.command_program, arguments, status, environment)

    def self_check(self, option: str = "--self-check") -> dict[str, Any]:
        """The report of bundling/self_check.py."""
        report = self.work / "check" / "report.json"
        try:
            self._start(self.window_program, (option, report.parent), 0, {})
        except RuntimeError as error:
            error.add_note(report.read_text("utf-8") if report.exists() else "It left no report.")
            raise
        return json.loads(report.read_text("utf-8"))

    def _drop_root(self, base: Path) -> None:
        paths = [base, self.work, self.kernel_cache]
        if authority := self.environment.get("XAUTHORITY"):
            paths.append(Path(shutil.copy(authority, base)))
            self.environment["XAUTHORITY"] = str(paths[-1])
        for path in paths:
            os.chown(path, _NOBODY, _NOBODY)

    def _start(self, program: Path, arguments: tuple, status: int, environment: dict) -> str:
        user = {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if _IS_ROOT else {}
        ended = subprocess.run(
            [program, *map(str, arguments)],
            cwd=self.work,
            env=self.environment | environment,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
            **user,
        )
        if ended.returncode != status or "Traceback" in ended.stderr:
            raise RuntimeError(f"{ended.args} ended with {ended.returncode}:\n{ended.stderr}")
        return ended.stderr if status else ended.stdout


@contextmanager
def installed(archive: Path) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as base:
        installation = Installation(archive, Path(base))
        paths = [installation.folder, *installation.folder.rglob("*")]
        paths = [path for path in paths if not path.is_symlink()]
        for path in paths:
            path.chmod(path.stat().st_mode & ~0o222)
        try:
            yield installation
        finally:
            for path in paths:
                path.chmod(path.stat().st_mode | 0o200)
