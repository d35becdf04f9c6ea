"""Opens files, samples and pasted cells in place of the open document."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.project.document import PROJECT_SUFFIX, Document
from granapp.project.loading import Loaded, load_file, load_sample, load_text
from granapp.tables.origin import TABLE_ENDINGS, Origin, ReadOptions
from granapp.tables.samples import Sample
from granapp.ui.shell.saving import Saving, stamp_of
from granapp.ui.widgets.open_dialog import file_filter

_OPEN_LANE = "shell.open"


class Files(Saving):
    # The error message, and a callback that opens the import options.
    unreadable = Signal(str, object)

    def choose_and_open(self) -> None:
        kinds = file_filter(tr("Tables, trees and projects"), (*TABLE_ENDINGS, PROJECT_SUFFIX))
        chosen, _ = QFileDialog.getOpenFileName(
            self._window, tr("Open"), str(self._folder()), kinds
        )
        if chosen:
            self.open(Path(chosen))

    def open(self, path: Path, options: ReadOptions | None = None) -> None:
        path = path.absolute()
        origin = Origin(path, options=options or ReadOptions())
        load = partial(load_file, path, options=options)
        is_table = path.suffix.lower() not in (".json", PROJECT_SUFFIX) and path.is_file()
        stamp = stamp_of(path)

        def take(loaded: Loaded) -> None:
            self._stamps[path] = stamp
            self._take(loaded, path)

        self._load(path.name, load, take, origin if is_table else None)

    def _offer_options(self, origin: Origin, error: Exception) -> None:
        if isinstance(error, InputError):
            self._state.fail(str(error))
            self.unreadable.emit(str(error), partial(self._choose_options, origin))

    def _choose_options(self, origin: Origin) -> None:
        from granapp.ui.widgets.import_dialog import ImportDialog

        assert origin.path is not None
        dialog = ImportDialog(self._state.worker, origin, origin.path.name, self._window)
        dialog.chosen.connect(partial(self.open, origin.path))
        dialog.open()

    def open_sample(self, sample: Sample, then: Callable[[], object] | None = None) -> None:
        def take(loaded: Loaded) -> None:
            self._take(loaded, is_sample=True)
            if then:
                then()

        self._load(tr(sample.title), partial(load_sample, sample), take)

    def open_in_study(
        self, name: str, load: Callable[[Job], Loaded], then: Callable[[], object]
    ) -> None:
        """Open one of the study's tables. The study stays, and is as unsaved as it was."""

        def take(loaded: Loaded) -> None:
            saved = replace(loaded.document, study=self._saved_study)
            document = replace(loaded.document, study=self._state.document.study)
            self._take(replace(loaded, document=document))
            self._saved = saved
            self.changed.emit()
            then()

        self._load(name, load, take, keeps_study=True)

    def paste(self) -> None:
        self.open_dropped(QGuiApplication.clipboard().mimeData())

    def open_dropped(self, content: QMimeData | None) -> None:
        paths = (
            [url.toLocalFile() for url in content.urls() if url.isLocalFile()] if content else []
        )
        if paths:
            self.open(Path(paths[0]))
            if len(paths) > 1:
                self._state.notify(tr("GranApp opens one file at a time, and took the first."))
        elif content and (text := content.text()).strip():
            self._load(tr("Pasted table"), partial(load_text, text), self._take)
        else:
            self._state.fail(tr("There is no table to paste. Copy some cells first."))

    def recover(self, path: Path, then: Callable[[], object]) -> None:
        def take(loaded: Loaded) -> None:
            self._take(loaded)
            table = loaded.document.table
            self.name, self._saved = table.name if table else tr("Recovered work"), None
            self.changed.emit()
            then()

        self._load(tr("Recovered work"), partial(load_file, path), take)

    def close_document(self) -> None:
        self._state.worker.cancel(_OPEN_LANE)
        self.after_asking(lambda: self._take(Loaded("", Document(), None)))

    def _load(
        self,
        name: str,
        load: Callable[[Job], Loaded],
        take: Callable[[Loaded], None],
        origin: Origin | None = None,
        keeps_study: bool = False,
    ) -> None:
        # Ask about unsaved work only after loading, so that a file that fails to open loses
        # nothing.
        self._state.worker.submit(
            _OPEN_LANE,
            load,
            lambda loaded: self.after_asking(partial(take, loaded), keeps_study),
            on_error=partial(self._offer_options, origin) if origin else None,
            label=tr("Opening {name}").format(name=name),
        )

    def _take(self, loaded: Loaded, path: Path | None = None, is_sample: bool = False) -> None:
        self.name, self._saved, self._is_sample = loaded.name, loaded.document, is_sample
        self._opened_name = loaded.name
        self.project_path = path if path and path.suffix.lower() == PROJECT_SUFFIX else None
        if path:
            self._remember(path)
        self._state.open(loaded.document, loaded.dataset)
        if loaded.problem:
            self._state.fail(loaded.problem)
