"""The Replace data and Reload actions."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from granapp.engine.evaluation.interest import FEWEST_ROWS
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.runtime.job import Job
from granapp.project.document import Document
from granapp.project.replacing import Replacement, replacement_of
from granapp.text.moves import MoveTexts
from granapp.ui.session.state import State
from granapp.ui.views.data.moves_dialog import MovesDialog
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.open_dialog import ask_table

_LANE = "data.replace"
_Found = tuple[Replacement, MoveTexts | None]


class Replacer(QObject):
    """Its `button` is hidden for a small table; the actions are always in the menu."""

    def __init__(self, state: State, menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent)
        self._state, self._widget = state, parent
        self._last: _Found | None = None
        self.replace = add_action(menu, tr("Replace &data…"), self._choose, "Ctrl+Shift+O")
        self.reload = add_action(menu, tr("Re&load"), self._reload, "Ctrl+Shift+R")
        self.moves = add_action(menu, tr("What &moved…"), self._show_last)
        self.button = QPushButton(tr("Replace data…"), parent)
        self.button.setObjectName("link")
        self.button.setToolTip(tr("Go on with a newer file, and see how each segment moved"))
        self.button.clicked.connect(self._choose)
        for signal in (state.documentChanged, state.treeChanged, state.growingChanged):
            signal.connect(self._enable)
        state.opened.connect(self._forget)
        self._enable()

    def read(self, path: Path) -> None:
        state = self._state
        document, tree = state.document, state.tree
        if document.table is None or tree is None or not state.is_tree_current:
            return

        def compare(job: Job) -> _Found:
            found = replacement_of(document, tree, path, job)
            return found, MoveTexts(found.moves) if found.moves else None

        def show(found: _Found) -> None:
            if state.table is not document.table or state.tree is not tree:
                state.notify(tr("The tree has changed meanwhile, so the data was not replaced."))
                return
            self._last = found
            self._enable()
            MovesDialog(state, *found, partial(self._apply, found[0]), self._widget).open()

        label = tr("Opening {name}").format(name=path.name)
        state.worker.submit(_LANE, compare, show, label=label)

    def _apply(self, found: Replacement, keeps_tree: bool) -> None:
        state, before = self._state, self._state.document

        def take(result: tuple[Document, Dataset]) -> None:
            document, dataset = result
            if state.document is not before:
                state.notify(tr("The tree has changed meanwhile, so the data was not replaced."))
                return
            state.replace_data(document, dataset)
            text = tr("The data is now {new}. Undo brings {old} back.")
            state.notify(text.format(new=found.name, old=found.old_name))

        work = partial(found.applied, replace(before, tuned=frozenset(state.tuned)), keeps_tree)
        state.worker.submit(_LANE, work, take, label=tr("Updating the table"))

    def _choose(self) -> None:
        table = self._state.table
        folder = table.path.parent if table and table.path else None
        if path := ask_table(self._widget, tr("Replace data"), folder):
            self.read(path)

    def _reload(self) -> None:
        if (table := self._state.table) and table.path:
            self.read(table.path)

    def _show_last(self) -> None:
        if self._last:
            MovesDialog(self._state, *self._last, None, self._widget).open()

    def _forget(self) -> None:
        self._state.worker.cancel(_LANE)
        self._last = None
        self._enable()

    def _enable(self) -> None:
        state, table = self._state, self._state.table
        is_ready = table is not None and state.is_tree_current
        self.replace.setEnabled(is_ready)
        self.reload.setEnabled(is_ready and table is not None and table.path is not None)
        self.moves.setVisible(self._last is not None)
        self.button.setEnabled(is_ready)
        self.button.setVisible(table is not None and table.n_rows >= FEWEST_ROWS)
