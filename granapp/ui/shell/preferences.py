"""What is remembered between launches. Without a writable home it lasts until the window closes."""

import os
from pathlib import Path

from platformdirs import user_data_path
from PySide6.QtCore import QByteArray, QSettings

MAX_RECENT = 8


def profile_folder() -> Path:
    """Holds the preferences, the log and unsaved work. GRANAPP_PROFILE names another folder."""
    return Path(os.environ.get("GRANAPP_PROFILE") or user_data_path("GranApp", appauthor=False))


class Preferences:
    def __init__(self) -> None:
        self._store = QSettings(str(profile_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str) -> str:
        return str(self._store.value(key, ""))

    def data(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def set(self, key: str, value: str | QByteArray | list[str]) -> None:
        self._store.setValue(key, value)

    def write(self) -> None:
        self._store.sync()

    @property
    def recent(self) -> list[Path]:
        paths = self._store.value("recent", [], list)
        return [Path(str(path)) for path in paths if path] if isinstance(paths, list) else []

    def set_recent(self, paths: list[Path]) -> None:
        self.set("recent", [str(path) for path in dict.fromkeys(paths)][:MAX_RECENT])
