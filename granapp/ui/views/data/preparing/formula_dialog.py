"""Writing a formula column, with a preview of its cells."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import numpy as np
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from granapp.engine.arrays import Longs
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Formula
from granapp.engine.runtime.job import Job
from granapp.tables.columns.notes import contents_text, kind_text
from granapp.tables.columns.spelling import quoted, tidy
from granapp.tables.drafts import Draft
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.expression_edit import ExpressionEdit
from granapp.ui.views.data.preparing.step_dialog import Change, StepDialog
from granapp.ui.views.data.suggest_dialog import SuggestDialog
from granapp.ui.widgets import theme
from granapp.ui.widgets.grid import Grid, GridColumn

_N_ROWS, _MOST_INPUTS = 50, 8


@dataclass(frozen=True)
class _Preview:
    columns: list[GridColumn]
    rows: Longs
    text: str


class FormulaDialog(StepDialog):
    def __init__(self, state: State, draft: Draft, parent: QWidget) -> None:
        super().__init__(tr("Formula column"), state, draft, parent)
        names = (tr("formula {n}").format(n=n) for n in count(1))
        taken = draft.table.stages.recipe.shown
        self._old = draft.step if isinstance(draft.step, Formula) else None
        self.name = QLineEdit(next(name for name in names if name not in taken))
        self.name.setAccessibleName(tr("Name"))
        example = tr("Such as debt / income, or IF(age >= 18, 'adult', 'child')")
        self.expression = ExpressionEdit(draft.stages.recipe, tr("Formula"), example, 4)
        self.grid = Grid(tr("Preview"))
        self.grid.setFrameShape(Grid.Shape.StyledPanel)
        self.head = QHBoxLayout()
        self.head.addWidget(theme.label(tr("Name")))
        self.head.addWidget(self.name, 1)
        self.head.addWidget(theme.label("="), 1)
        self.suggest = theme.link(tr("Suggest formulas…"), tr("Find formulas that improve a tree"))
        self.suggest.clicked.connect(self._suggest)
        self.head.addWidget(self.suggest)
        self.body.addLayout(self.head)
        self.suggest.setVisible(self._old is None and state.dataset is not None)
        self.body.addWidget(self.expression)
        self.body.addWidget(self.message)
        self.body.addWidget(self.grid, 1)
        self.resize(640, 460)
        if self._old:
            self.name.setText(self._old.column)
            self.expression.set_text(self._old.expression)
        self.name.selectAll()
        (self.expression if self._old else self.name).setFocus()
        self.name.textChanged.connect(self._check)
        self.expression.changed.connect(self._check)
        self._check()

    def change(self) -> Change:
        return self.putting(self._step())

    def say(self, text: str, error: Exception | None = None) -> None:
        super().say(text, error)
        self.expression.mark(error)
        self.grid.setEnabled(error is None)

    def _suggest(self) -> None:
        dialog = SuggestDialog(self.state, self)
        dialog.accepted.connect(self.reject)
        dialog.open()

    def _step(self) -> Formula:
        name, expression = tidy(self.name.text()), self.expression.text().rstrip()
        if self._old:  # A suggestion that was reworded was still picked by looking at the target.
            return replace(self._old, column=name, expression=expression)
        return Formula(name, expression)

    def _check(self) -> None:
        if self.expression.text().strip():
            self.preview(partial(_preview, self.draft, self._step()), self._show)
        else:
            self.ask_for(tr("Start typing a column's name, and pick it from the list."))
            self.grid.show_cells([], range(0))

    def _show(self, preview: _Preview) -> None:
        self.say(preview.text)
        self.grid.show_cells(preview.columns, preview.rows)


def _preview(draft: Draft, step: Formula, job: Job) -> _Preview:
    stages, warnings = draft.tried(step, job)
    made, program = stages.columns[-1], stages.recipe.definitions[-1].program
    assert program is not None
    names = {place: name for name, place in draft.stages.recipe.shown.items()}
    inputs = [draft.column(names[place]).with_aside(None) for place in program.columns]
    kept = made.with_meanings(lambda meaning: meaning.kept(draft.rows).without_unused_values())
    facts = (
        kind_text(made.named_kind),
        contents_text(kept),
        tr("{n:,} missing").format(n=kept.missing),
    )
    if step.column in names.values():
        warnings.append(tr("It replaces the column {name}.").format(name=quoted(step.column)))
    result = replace(GridColumn.of(made), is_bold=True)
    if made.kind is Kind.NUMERIC:
        result = replace(result, text=lambda row: _short(made.meaning.cell(row)))
    rows = draft.training_rows()
    # Some rows without a result come into view, since they are the ones to ask about.
    cells = made.meaning.cells()[rows]
    is_missing = cells < 0 if made.kind is Kind.NOMINAL else np.isnan(cells)
    first = np.union1d(rows[is_missing][:2], rows[~is_missing][:4])
    rows = np.concatenate([first, np.setdiff1d(rows[:_N_ROWS], first)])
    text = "\n".join([" · ".join(filter(None, facts)), *warnings])
    return _Preview([result, *map(GridColumn.of, inputs[:_MOST_INPUTS])], rows, text)


def _short(number: float) -> str:
    return "" if number != number else f"{number:.10g}"
