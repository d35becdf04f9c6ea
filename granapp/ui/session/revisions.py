"""The open document and its undo history. A change of its table is made on the worker."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from granapp.engine.caching import Memo
from granapp.engine.errors import InputError
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.messages import tr
from granapp.engine.model.settings import Settings
from granapp.engine.runtime.job import Job
from granapp.project.changing import with_changed_table
from granapp.project.document import Document
from granapp.project.history import History
from granapp.project.lineup import carried_to, reverted
from granapp.project.retargeting import suited_settings
from granapp.ui.session import growth
from granapp.ui.session.growth import Revision
from granapp.ui.session.shown_tree import ShownTree, same_tree

if TYPE_CHECKING:
    from granapp.engine.model.dataset import Dataset
    from granapp.tables.table import Table

_TABLE_LANE = "state.table"
_HISTORY_LANE = "state.history"


class Revisions(ShownTree):
    opened = Signal()  # another document, with a new history
    documentChanged = Signal()
    tableChanged = Signal()  # and the dataset
    settingsChanged = Signal()
    editsChanged = Signal()
    configurationsChanged = Signal()  # or how they are tested
    notified = Signal(str)
    failed = Signal(str)

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(Document(), parent)
        self.history = History(self.document)
        self.tuned: set[Settings] = set()  # chosen by their score on this table's rows
        # What views worked out from the dataset. A change of language builds the views afresh.
        self.results = Memo()
        self._table_changes: list[Callable[[Table], Table]] = []
        self._pending_steps = 0  # Undo or redo steps that wait for their table to be encoded.
        self._growth.abandoned.connect(self._keep_shown_tree)
        self.worker.failed.connect(self.failed)

    @property
    def table(self) -> Table | None:
        return self.document.table

    @property
    def settings(self) -> Settings:
        return self.document.settings

    @property
    def edits(self) -> Edits:
        return self.document.edits

    @property
    def configurations(self) -> tuple[Configuration, ...]:
        return self.document.configurations

    @property
    def is_open(self) -> bool:
        return self.table is not None or self.document.kept_tree is not None

    def open(self, document: Document, dataset: Dataset | None) -> None:
        self.worker.cancel(_TABLE_LANE)
        self._cancel_move()
        self._growth.drop()
        self.select_row(None)
        self._is_tree_final = False
        self._put_tree(None, None)
        self.show_rows(None)
        self.tuned = set(document.tuned)
        settings, change = suited_settings(document.settings, None, dataset)
        self.history = History(replace(document, settings=settings) if change else document)
        self._adopt(dataset, is_new=True)
        self.opened.emit()
        if change:
            self.notify(change)

    def change_table(self, change: Callable[[Table], Table]) -> None:
        """Apply `change` on the worker. If it fails, the table is kept and views are refreshed."""
        if (table := self.table) is None:
            return
        self._cancel_move()
        self._table_changes.append(change)
        changes, could_grow = tuple(self._table_changes), self.dataset is not None

        def apply(job: Job) -> tuple[Table, Dataset | None]:
            changed = table
            for each in changes:
                changed = each(changed)
            try:
                return changed, changed.dataset(job)
            except InputError:
                if could_grow:
                    raise
                # The change is kept, because making the table usable may take several.
                return changed, None

        self.worker.submit(
            _TABLE_LANE,
            apply,
            self._take_table,
            on_error=self._keep_table,
            on_cancel=self._keep_table,
            label=tr("Updating the table"),
        )

    def replace_data(self, document: Document, dataset: Dataset) -> None:
        """Go on with the document that a `Replacement` gave, as one undo step."""
        self.worker.cancel(_TABLE_LANE)
        self._cancel_move()
        self.select_row(None)
        settings, change = suited_settings(document.settings, self.dataset, dataset)
        carried, self.tuned = carried_to(document, dataset), set(document.tuned)
        self.history.push(replace(carried, settings=settings, kept_tree=document.kept_tree))
        self._adopt(dataset)
        if change:
            self.notify(change)

    def undo(self) -> None:
        if self._table_changes:  # The newest change is not in the history yet.
            self.worker.cancel(_TABLE_LANE)
        else:
            self._move(-1)

    def redo(self) -> None:
        self._move(1)

    def notify(self, message: str) -> None:
        """Show a temporary message in the status bar."""
        self.notified.emit(message)

    def fail(self, message: str) -> None:
        """Show an error message until the user dismisses it."""
        self.failed.emit(message)

    def _move(self, steps: int) -> None:
        """Undo or redo. A table whose dataset is no longer cached is first encoded again."""
        self.worker.cancel(_TABLE_LANE)
        steps = self.history.reachable(self._pending_steps + steps)
        self._cancel_move()

        def arrive(table: Table | None, dataset: Dataset | None) -> None:
            self._pending_steps = 0
            self.history.move(steps, table)
            self.tuned |= self.history.current.tuned  # Replace data may have cleared them.
            self._adopt(dataset)

        table = self.history.peek(steps).table
        if table is None or table is self.table:
            arrive(table, self.dataset)
        elif dataset := table.cached_dataset:
            arrive(table, dataset)
        else:
            self._pending_steps = steps
            self.worker.submit(
                _HISTORY_LANE,
                partial(_made_ready, table),
                lambda ready: arrive(*ready),
                on_error=self._fail_move,
                on_cancel=self._cancel_move,
                label=tr("Updating the table"),
            )

    def _fail_move(self, error: Exception) -> None:
        self._pending_steps = 0
        if isinstance(error, InputError):
            self.fail(str(error))

    def _cancel_move(self) -> None:
        self._pending_steps = 0
        self.worker.cancel(_HISTORY_LANE)

    def _push(self, document: Document, gesture: object) -> None:
        self._cancel_move()
        self.history.push(replace(document, tuned=frozenset(self.tuned)), gesture)
        self._adopt(self.dataset, gesture)

    def _take_table(self, result: tuple[Table, Dataset | None]) -> None:
        table, dataset = result
        self._table_changes.clear()
        if table is not self.table:
            document, change = with_changed_table(self.document, table, self.dataset, dataset)
            self.history.push(document)
            self._adopt(dataset)
            if change:
                self.notify(change)

    def _keep_table(self, error: Exception | None = None) -> None:
        self._table_changes.clear()
        self.tableChanged.emit()
        if isinstance(error, InputError):
            self.fail(str(error))

    def _adopt(
        self,
        dataset: Dataset | None,
        gesture: object = None,
        is_new: bool = False,
        regrows: bool = True,
    ) -> None:
        """Make the history's current document the state, and tell the views what differs."""
        before, self._revision = self._revision, Revision(self.history.current, dataset, gesture)
        old, new = before.document, self.document
        if dataset is not before.dataset:
            self.results = Memo()
        if not _have_the_same_rows(old.table, new.table):
            self._growth.drop()
            self.select_row(None)
            self._put_tree(None, None)
            self._is_tree_final = False
        if regrows and (is_new or not same_tree(before, self._revision)):
            self._update_tree()
        if old.positive != new.positive:
            self._put_tree(self.tree, self.tree_dataset)
        for differs, signal in (
            (old.table is not new.table, self.tableChanged),
            (old.settings != new.settings, self.settingsChanged),
            (old.edits != new.edits, self.editsChanged),
            (
                (old.configurations, old.selected) != (new.configurations, new.selected)
                or old.testing is not new.testing,
                self.configurationsChanged,
            ),
        ):
            if differs or is_new:
                signal.emit()
        self.documentChanged.emit()

    def _keep_shown_tree(self, error: Exception | None) -> None:
        """After growth ends early, restore the document that produced the displayed tree."""
        if self.tree is not None:
            shown = self._tree_revision
            document = replace(
                reverted(self.document, shown.document),
                testing=self.document.testing,
                positive=self.document.positive,
                study=self.document.study,
            )
            if not self._is_tree_final:
                document = replace(document, kept_tree=growth.stopped_early(self.tree))
            self._cancel_move()
            self.history.push(document)  # Undo then restores the requested settings.
            self._adopt(shown.dataset, regrows=False)
            self._show_grown(self._revision, document.kept_tree or self.tree)
            if document.kept_tree and self.tree.tested is None:
                self._update_tree()  # for its figures on the test rows
        self._sync_growing()
        if isinstance(error, InputError):
            self.fail(str(error))


def _have_the_same_rows(old: Table | None, new: Table | None) -> bool:
    if old is None or new is None:
        return old is new
    return old.n_rows == new.n_rows and old.file_rows is new.file_rows


def _made_ready(table: Table, job: Job) -> tuple[Table, Dataset | None]:
    table = table.unshelved(job)
    try:
        return table, table.dataset(job)
    except InputError:
        return table, None
