"""Asks where an export goes, and tells how it went."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from granapp.engine.job import Job
from granapp.engine.text import tr
from granapp.io.exports.formats import FORMATS
from granapp.ui.state import State

_last_folder: Path | None = None


def ask_destination(state: State, parent: QWidget, ending: str, name: str = "tree") -> Path | None:
    global _last_folder
    table = state.table
    stem = f"{Path(table.name).stem}-{name}" if table else name
    folder = _last_folder or Path()
    kind = f"{tr(FORMATS[ending].title)} (*{ending})"
    chosen, _ = QFileDialog.getSaveFileName(
        parent, tr("Export"), str(folder / (stem + ending)), kind
    )
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() != ending:
        path = path.with_name(path.name + ending)
        if path.exists():  # the dialog asked about the name without its ending
            message = tr("{name} exists already. To replace it, choose it by its full name.")
            state.fail(message.format(name=path.name))
            return None
    _last_folder = path.parent
    return path


def export_to(state: State, path: Path, write: Callable[[Job], Sequence[str]]) -> None:
    """`write` runs on the worker and returns its notes. Each file has a lane to itself."""

    def tell(notes: Sequence[str]) -> None:
        state.notify(" ".join([tr("Exported {name}.").format(name=path.name), *notes]))

    label = tr("Exporting {name}").format(name=path.name)
    state.worker.submit(f"export.{path}", write, tell, label=label)
