"""Asks where a file is to be written."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from granapp.engine.text import tr
from granapp.ui.state import State


def ask_save_path(
    state: State, parent: QWidget, title: str, suggested: Path, kind: str
) -> Path | None:
    """A path with the ending of `suggested`, or None if the user gave none that can be used."""
    ending = suggested.suffix.lower()
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), f"{kind} (*{ending})")
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() != ending:
        path = path.with_name(path.name + ending)
        if path.exists():  # the dialog asked about the name without its ending
            message = tr("{name} exists already. To replace it, choose it by its full name.")
            state.fail(message.format(name=path.name))
            return None
    return path
