"""The open document's name and file: saving it, and asking before work is lost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.project.document import PROJECT_SUFFIX, Document
from granapp.ui.session.state import State
from granapp.ui.shell.preferences import Preferences
from granapp.ui.shell.save_questions import ask_to_overwrite, ask_to_save
from granapp.ui.shell.unsaved import has_unsaved_tree
from granapp.ui.widgets.save_dialog import ask_path

if TYPE_CHECKING:
    from granapp.project.study import Study

_SAVE_LANE = "shell.save"

Stamp = tuple[int, int]  # a file's modification time and size


class Saving(QObject):
    changed = Signal()  # the name, the recent files, or whether there is unsaved work

    def __init__(self, state: State, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._preferences, self._window = state, preferences, window
        self.name = self._opened_name = ""
        self.project_path: Path | None = None
        self._saved: Document | None = state.document  # None if the document has no saved copy.
        self._stamps: dict[Path, Stamp | None] = {}  # of each file when last opened or saved
        self._is_sample = False
        self._then: Callable[[], object] | None = None  # Called when the running save has finished.
        state.tableChanged.connect(self._follow_table)
        state.documentChanged.connect(self.changed)

    @property
    def has_unsaved_work(self) -> bool:
        """Whether to ask before closing."""
        return self._has_unsaved_tree or self._state.document.study is not self._saved_study

    @property
    def _saved_study(self) -> "Study | None":
        return self._saved.study if self._saved else None

    @property
    def _has_unsaved_tree(self) -> bool:
        now, is_project = self._state.document, self.project_path is not None
        return not self._saved or has_unsaved_tree(now, self._saved, is_project, self._is_sample)

    @property
    def recent(self) -> list[Path]:
        return self._preferences.recent

    def clear_recent(self) -> None:
        self._preferences.set_recent([])
        self.changed.emit()

    @contextmanager
    def unnoticed(self) -> Iterator[None]:
        """For changes that are not the user's work, and so are no reason to ask about saving."""
        is_clean = not self.has_unsaved_work and self.project_path is None
        yield
        if is_clean:
            self._saved = self._state.document
            self.changed.emit()

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.project_path:
            self._save_to(self.project_path, then, overwrite=False)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        stem = Path(self.name).stem or "study"
        suggested = self.project_path or self._folder() / (stem + PROJECT_SUFFIX)
        kinds = {PROJECT_SUFFIX: tr("GranApp project")}
        if path := ask_path(self._window, tr("Save project"), suggested, kinds, self._state.fail):
            self._save_to(path, then)

    def after_asking(self, then: Callable[[], object], keeps_study: bool = False) -> None:
        """Call `then` once the current work has been saved or discarded."""
        if self._state.worker.is_busy(_SAVE_LANE):
            self._then = partial(self.after_asking, then, keeps_study)
            return
        if self._has_unsaved_tree if keeps_study else self.has_unsaved_work:
            ask_to_save(
                self._window,
                self.name or tr("Study of many tables"),
                partial(self.save, then),
                discard=then,
            )
        else:
            then()

    def _folder(self) -> Path:
        return self.recent[0].parent if self.recent else Path()

    def _follow_table(self) -> None:
        """Replace data, and its undo, change the file that an unsaved document is named after."""
        table, saved = self._state.table, self._saved
        if table and saved and saved.table and self.project_path is None:
            self.name = self._opened_name if table.path == saved.table.path else table.name

    def _remember(self, path: Path) -> None:
        self._preferences.set_recent([path, *self.recent])

    def _save_to(
        self, path: Path, then: Callable[[], object] | None, overwrite: bool = True
    ) -> None:
        document = self._state.document
        self._then = then

        def write(job: Job) -> bool:
            from granapp.project.project_file import save_project

            # Stamps are compared and recorded here, because a save that a newer one replaces may
            # write the file without reaching `finish`.
            if not overwrite and stamp_of(path) not in (None, self._stamps.get(path)):
                return False
            save_project(path, document, job)
            self._stamps[path] = stamp_of(path)
            return True

        def finish(is_saved: bool) -> None:
            if not is_saved:
                save_as, again = (
                    partial(self.save_as, self._then),
                    partial(self._save_to, path, self._then),
                )
                ask_to_overwrite(self._window, path.name, save_as, again)
                return
            self.name, self.project_path, self._saved = path.name, path, document
            self._remember(path)
            self.changed.emit()
            self._state.notify(tr("Saved {name}.").format(name=path.name))
            if self._then:
                self._then()

        label = tr("Saving {name}").format(name=path.name)
        self._state.worker.submit(_SAVE_LANE, write, finish, label=label, writes_file=True)


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
