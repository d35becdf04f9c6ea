"""Choosing the rows that the table keeps."""

from functools import partial

from PySide6.QtWidgets import QWidget

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.steps import Filter
from granapp.engine.runtime.job import Job
from granapp.tables.drafts import Draft
from granapp.tables.formulas.writing import name_text
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.condition_edit import ConditionEdit
from granapp.ui.views.data.preparing.step_dialog import Change, StepDialog
from granapp.ui.widgets import theme


class FilterDialog(StepDialog):
    def __init__(self, state: State, draft: Draft, parent: QWidget, name: str | None) -> None:
        super().__init__(tr("Filter rows"), state, draft, parent)
        stages = draft.stages
        names = [
            name
            for name, place in stages.recipe.shown.items()
            if not stages.columns[place].own_meaning.has_too_many_values
        ]
        self.condition = ConditionEdit(state.worker, draft, names)
        self.body.addWidget(theme.label(tr("Keep only the rows where"), "title"))
        self.body.addWidget(self.condition, 1)
        self.body.addWidget(self.message)
        self.resize(560, 480)
        self.condition.changed.connect(self._check)
        if isinstance(draft.step, Filter):
            self.condition.expression.set_text(draft.step.expression)
        elif name in names:
            self.condition.start_with(name)
        elif name:
            self.condition.expression.set_text(f"{name_text(name)} LIKE '%'")
        self._check()

    def change(self) -> Change:
        text = self.condition.text()
        return self.putting(Filter(text) if text else None)

    def say(self, text: str, error: Exception | None = None) -> None:
        super().say(text, error)
        self.condition.expression.mark(error)

    def _check(self) -> None:
        if text := self.condition.text():
            self.preview(partial(_count, self.draft, Filter(text)), self.say)
        else:
            self.ask_for(tr("With no condition, every row is kept."))
            self.ok.setEnabled(self.draft.step is not None)


def _count(draft: Draft, step: Filter, job: Job) -> str:
    stages, warnings = draft.tried(step, job)
    n_kept = int(stages.rows_where(stages.recipe.filters[-1:], job)[draft.rows].sum())
    if not n_kept:
        raise InputError(" ".join([tr("The filter keeps no row."), *warnings]))
    text = tr("It keeps {n:,} of {total:,} rows.")
    if len(draft.rows) < stages.n_rows:
        text = tr("It keeps {n:,} of the {total:,} rows that the other filters leave.")
    return "\n".join([text.format(n=n_kept, total=len(draft.rows)), *warnings])
