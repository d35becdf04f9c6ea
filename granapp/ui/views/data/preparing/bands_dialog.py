"""Cutting a number, a date or a time into bands."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QWidget

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Bands
from granapp.engine.runtime.job import Job
from granapp.tables.columns.notes import span_text
from granapp.tables.columns.ranges import DEFAULT_RANGES, cut_text, quantile_cuts
from granapp.tables.columns.typed import cut_texts, typed_cuts
from granapp.tables.drafts import Draft, with_step_at
from granapp.tables.preparing.recipe import MAX_BANDS
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.step_dialog import Change, StepDialog
from granapp.ui.views.data.preparing.value_list import ValueList, ValueModel

_Counted = tuple[Bands, dict[str, int], str]


class BandsDialog(StepDialog):
    def __init__(self, state: State, draft: Draft, parent: QWidget, name: str) -> None:
        self._column = column = draft.column(name)
        super().__init__(tr("Bands of {name}").format(name=column.name), state, draft, parent)
        self.count = QSpinBox(minimum=2, maximum=MAX_BANDS, value=DEFAULT_RANGES)
        self.cuts = QLineEdit()
        is_date = column.kind is Kind.DATE
        self.cuts.setPlaceholderText("2024-01-31; 2024-06-30" if is_date else "18; 40; 65")
        rows = tr("Training rows") if draft.table.hold_out else tr("Rows")
        self.bands = ValueModel((tr("Band"), rows))
        form = QFormLayout()
        form.addRow(tr("&Equally filled bands"), self.count)
        form.addRow(tr("&Cut at"), self.cuts)
        self.body.addLayout(form)
        self.body.addWidget(ValueList(self.bands, tr("Band")), 1)
        self.body.addWidget(self.message)
        self.resize(460, 380)
        self._is_typed = isinstance(draft.step, Bands)
        if isinstance(draft.step, Bands):
            self._write(draft.step)
            self.count.setValue(len(draft.step.cuts) + 1)
        self.count.valueChanged.connect(lambda: self._check(is_typed=False))
        self.cuts.textEdited.connect(lambda: self._check(is_typed=True))
        self._check(self._is_typed)

    def change(self) -> Change:
        step, draft = partial(self._step, self._wanted()), self.draft
        return lambda table: with_step_at(table, draft.place_in(table), step())

    def _wanted(self) -> str | int:
        """The typed cuts, or the number of bands."""
        return self.cuts.text() if self._is_typed else self.count.value()

    def _step(self, wanted: str | int) -> Bands:
        column = self._column
        if isinstance(wanted, str):
            cuts = typed_cuts(column.kind, cut_texts(wanted), column.choices.convention)
            return Bands(column.name, cuts)
        numbers = column.meaning.cells()[self.draft.training_rows()]
        if not (cuts := quantile_cuts(numbers, column.kind, wanted)):
            raise InputError(tr("{name} has only one value here.").format(name=column.name))
        return Bands(column.name, cuts)

    def _count(self, wanted: str | int, job: Job) -> _Counted:
        step = self._step(wanted)
        made = self.draft.tried(step, job)[0].columns[-1]
        codes = made.meaning.cells()[self.draft.training_rows()]
        counts = np.bincount(codes[codes >= 0], minlength=len(made.values)).tolist()
        return step, dict(zip(made.values, counts, strict=True)), span_text(self._column)

    def _check(self, is_typed: bool) -> None:
        self._is_typed = is_typed
        self.preview(partial(self._count, self._wanted()), self._show)

    def _show(self, counted: _Counted) -> None:
        step, counts, span = counted
        if not self._is_typed:
            self._write(step)
        self.bands.fill(counts, counts.__getitem__)
        hint = tr("This column runs from {span}. A value on a cut belongs to the lower range.")
        self.say(hint.format(span=span))

    def _write(self, step: Bands) -> None:
        self.cuts.setText("; ".join(cut_text(cut, self._column.kind) for cut in step.cuts))
