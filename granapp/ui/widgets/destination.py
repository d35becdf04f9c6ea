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


def export_to(
    state: State,
    path: Path,
    write: Callable[[Job], Sequence[str] | None],
    say: Callable[[str], None] | None = None,
) -> None:
    """`write` runs on the worker and returns any notes. Each file has a lane to itself.

    A window that has no status bar passes `say`, which then gets errors too.
    """

    def tell(notes: Sequence[str] | None) -> None:
        done = tr("Exported {name}.").format(name=path.name)
        (say or state.notify)(" ".join([done, *(notes or ())]))

    state.worker.submit(
        f"export.{path}",
        write,
        tell,
        on_error=(lambda error: say(str(error))) if say else None,
        label=tr("Exporting {name}").format(name=path.name),
        writes_file=True,
    )
