"""Asks where a file is to be written."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from granapp.engine.messages import tr


def ask_path(
    parent: QWidget,
    title: str,
    suggested: Path,
    kinds: Mapping[str, str],
    refuse: Callable[[str], None],
) -> Path | None:
    """A path with one of the endings that `kinds` names. That of `suggested` is offered first."""
    first = suggested.suffix.lower()
    endings = {f"{kinds[ending]} (*{ending})": ending for ending in (first, *kinds)}
    chosen, kind = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(endings))
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() not in kinds:
        path = path.with_name(path.name + endings.get(kind, first))
        if path.exists():  # the dialog asked about the name without its ending
            message = tr("{name} exists already. To replace it, choose it by its full name.")
            refuse(message.format(name=path.name))
            return None
    return path
