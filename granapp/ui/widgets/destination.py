"""Asks where an export goes, and tells how it went."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.formats import FORMATS
from granapp.ui.session.state import State
from granapp.ui.widgets.save_dialog import ask_path

_last_folder: Path | None = None


def ask_destination(
    state: State, parent: QWidget, ending: str, name: str = "tree", title: str = ""
) -> Path | None:
    """`title` names a kind of file that is no export of a tree."""
    table = state.table
    stem = f"{Path(table.name).stem}-{name}" if table else name
    kinds = {ending: title or tr(FORMATS[ending].title)}
    return ask_among(parent, stem + ending, kinds, state.fail)


def ask_among(
    parent: QWidget, name: str, kinds: Mapping[str, str], refuse: Callable[[str], None]
) -> Path | None:
    """The dialog starts in the folder of the last export, with `name`."""
    global _last_folder
    if path := ask_path(parent, tr("Export"), (_last_folder or Path()) / name, kinds, refuse):
        _last_folder = path.parent
    return path


def export_to(state: State, path: Path, write: Callable[[Job], Sequence[str]]) -> None:
    """`write` runs on the worker and returns its notes. Each file has a lane to itself."""

    def tell(notes: Sequence[str]) -> None:
        state.notify(" ".join([tr("Exported {name}.").format(name=path.name), *notes]))

    label = tr("Exporting {name}").format(name=path.name)
    state.worker.submit(f"export.{path}", write, tell, label=label, writes_file=True)
