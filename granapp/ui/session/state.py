"""All that the views share. They change it through its methods, and follow its signals."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from granapp.engine.evaluation.configuration import Bias
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.model.costs import Cutoff
from granapp.engine.model.settings import Settings
from granapp.project.lineup import Lineup
from granapp.ui.session import growth
from granapp.ui.session.revisions import Revisions
from granapp.ui.session.validation import Validation

if TYPE_CHECKING:
    from granapp.engine.model.tree import Tree
    from granapp.project.study import Study
    from granapp.project.testing import Testing


class State(Revisions):
    """`table`, `settings` and `edits` are what is asked for. `tree` stays up until the next one is
    grown, so pair it only with `tree_dataset` and `tree_settings`."""

    tunedChanged = Signal()
    validationChanged = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.validation = Validation()  # the status bar's, for other views to read
        self.is_comparing = False  # If so, a changed tree keeps its place among the others.

    @property
    def bias(self) -> Bias | None:
        return replace(self.document, tuned=frozenset(self.tuned)).bias

    def set_settings(self, settings: Settings, gesture: object = None) -> None:
        """Changes that pass the same `gesture`, such as those of one drag, are one undo step."""
        if self.table is not None and settings != self.settings:
            self._change(gesture, settings=settings, kept_tree=None)

    def set_cutoff(self, cutoff: Cutoff | None, gesture: object = None) -> None:
        """Relabel the tree, even one that is kept. It is not regrown."""
        from granapp.engine.model.cutoff import with_cutoff

        if cutoff != self.settings.cutoff:
            kept, settings = self.document.kept_tree, replace(self.settings, cutoff=cutoff)
            self._change(gesture, settings=settings, kept_tree=kept and with_cutoff(kept, cutoff))

    def set_validation(self, validation: Validation) -> None:
        self.validation = validation
        self.validationChanged.emit()

    def set_edits(self, edits: Edits, gesture: object = None) -> None:
        if self.table is not None and edits != self.edits:
            self._change(gesture, edits=edits, kept_tree=None)

    def set_lineup(self, lineup: Lineup, gesture: object = None) -> None:
        if lineup != Lineup.of(self.document):
            self._push(lineup.put_into(self.document), gesture)

    def select_compared(self, index: int, tree: Tree | None = None, partial: Any = None) -> None:
        """Make a compared tree the current one, with no undo step. Pass `tree` if it is grown."""
        self._cancel_move()
        lineup = replace(Lineup.of(self.document), selected=index)
        self.history.amend(lineup.put_into(self.document))
        if tree is not None:
            self._growth.drop()
        self._adopt(self.dataset, regrows=tree is None)
        if tree is not None:
            self._show_grown(self._revision, tree)
            self._set_partial(partial)

    def set_testing(self, testing: Testing) -> None:
        self._change("testing", testing=testing)

    def set_positive(self, name: str) -> None:
        """Choose the class of interest, or none with an empty name. The tree is not regrown."""
        if name != self.document.positive:
            self._change(None, positive=name)

    def set_study(self, study: Study | None) -> None:
        self.history.amend_all(study=study)
        self._adopt(self.dataset)

    def mark_tuned(self, settings: Settings) -> None:
        """Record settings as tuned on this table, so views warn that their score is optimistic."""
        self.tuned.add(settings)
        document = replace(self.document, tuned=frozenset(self.tuned))
        self.history.amend(document)
        self._adopt(self.dataset)
        self.tunedChanged.emit()

    def regrow(self) -> None:
        """Grow the tree afresh, in place of one that was kept or cancelled."""
        if self.dataset is not None and self.document.kept_tree:
            self._change(None, kept_tree=None)
        elif not self.is_tree_current:
            self._update_tree()

    def stop(self) -> None:
        """Stop growing, and keep the best tree so far."""
        self.worker.cancel(growth.LANE)

    def _change(self, gesture: object, **changes: Any) -> None:
        document = self.document
        if self.is_comparing and "kept_tree" in changes:
            document = Lineup.of(document).put_into(document)
        self._push(replace(document, **changes), gesture)
