"""What the dialogs share that try a change of the table before they make it."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from granapp.engine.messages import tr
from granapp.engine.model.steps import Step
from granapp.engine.runtime.job import Job
from granapp.tables.drafts import Draft, with_step_at
from granapp.tables.table import Table
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.dialog import Dialog

Change: TypeAlias = Callable[[Table], Table]
Result = TypeVar("Result")

_PREVIEW_LANE, _APPLY_LANE = "data.step.preview", "data.step.apply"
_MOST_CHARACTERS = 400


class StepDialog(Dialog):
    """It stays open until the change has worked, so a refusal loses nothing that was typed."""

    def __init__(self, title: str, state: State, draft: Draft, parent: QWidget) -> None:
        super().__init__(title, tr("Apply"), parent)
        self.state, self.draft = state, draft
        self.message = theme.label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message.setMinimumHeight(2 * self.message.fontMetrics().lineSpacing())
        self.finished.connect(self._stop)

    def change(self) -> Change:
        """What Apply does. It runs on the worker, so it must not look at the widgets."""
        raise NotImplementedError

    def putting(self, step: Step | None) -> Change:
        draft = self.draft
        return lambda table: with_step_at(table, draft.place_in(table), step)

    def preview(self, work: Callable[[Job], Result], show: Callable[[Result], object]) -> None:
        self.state.worker.cancel(_APPLY_LANE)
        self.ok.setEnabled(True)  # Enter must not be lost while the preview is on its way.
        self.state.worker.submit(_PREVIEW_LANE, work, show, on_error=self.refuse)

    def ask_for(self, hint: str) -> None:
        """There is nothing to apply yet."""
        self._stop()
        self.say(hint)
        self.ok.setEnabled(False)

    def say(self, text: str, error: Exception | None = None) -> None:
        is_long = len(text) > _MOST_CHARACTERS
        self.message.setText(text[:_MOST_CHARACTERS] + "…" if is_long else text)
        theme.set_style_property(self.message, "failure", error is not None)
        self.ok.setEnabled(error is None)

    def refuse(self, error: Exception) -> None:
        self.say(str(error), error)

    def accept(self) -> None:
        state, table, change = self.state, self.state.table or self.draft.table, self.change()
        could_grow = state.dataset is not None

        def apply(job: Job) -> Change:
            changed = change(table)
            if could_grow:
                changed.dataset(job)
            return lambda now: changed if now is table else change(now)

        state.worker.cancel(_PREVIEW_LANE)
        state.worker.submit(
            _APPLY_LANE, apply, self._take, on_error=self.refuse, label=tr("Updating the table")
        )

    def _take(self, change: Change) -> None:
        self.state.change_table(change)
        super().accept()

    def _stop(self) -> None:
        self.state.worker.cancel(_PREVIEW_LANE)
        self.state.worker.cancel(_APPLY_LANE)
