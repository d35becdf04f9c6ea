"""Asks which table is to be read."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from granapp.engine.messages import tr
from granapp.tables.origin import TABLE_ENDINGS


def file_filter(title: str, endings: Sequence[str] = TABLE_ENDINGS) -> str:
    patterns = " ".join(f"*{ending}" for ending in endings)
    return f"{title} ({patterns});;" + tr("All files") + " (*)"


def ask_table(parent: QWidget, title: str, folder: Path | None) -> Path | None:
    kinds = file_filter(tr("Tables"))
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(folder or ""), kinds)
    return Path(chosen) if chosen else None
