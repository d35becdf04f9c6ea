"""Naming one column or many."""

from collections import Counter
from functools import cache

from PySide6.QtWidgets import QHeaderView, QWidget

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.steps import Rename
from granapp.tables.columns.spelling import quoted, tidy
from granapp.tables.drafts import Draft
from granapp.tables.preparing.editing import renaming_steps
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.step_dialog import Change, StepDialog
from granapp.ui.views.data.preparing.value_list import NameList

_N_CELLS = 12


class RenameDialog(StepDialog):
    def __init__(self, state: State, draft: Draft, parent: QWidget, name: str | None) -> None:
        super().__init__(tr("Rename columns"), state, draft, parent)
        heads = (tr("Column"), tr("First values"), tr("New name"))
        self.list = NameList(heads, tr("Columns"), has_counts=False)
        self.list.setSelectionMode(NameList.SelectionMode.SingleSelection)
        self._names = names = draft.stages.recipe.names
        if isinstance(step := draft.step, Rename):
            name = draft.column(step.column).name
            names, self.list.names.changes = [name], {name: step.name}
        self.list.names.fill(names, cache(self._first_values))
        self.body.addWidget(self.list, 1)
        self.body.addWidget(self.message)
        # A survey's columns are named by whole questions.
        longest = self.fontMetrics().horizontalAdvance(max(names, key=len)[:200])
        width, header = min(max(longest + 24, 160), 520), self.list.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        header.resizeSection(0, width)
        self.resize(width + 460, min(190 + len(names) * self.list.rowHeight(0), 580))
        self.ok.pressed.connect(self.list.finish_typing)
        self.list.names.edited.connect(self._check)
        self.list.go_to(names.index(name) if name in names else 0)
        self._starts_typing = name is not None
        self._check()

    def open(self) -> None:
        super().open()
        self.list.setFocus()
        if self._starts_typing:
            self.list.start_typing()

    def change(self) -> Change:
        steps = renaming_steps(self._names, {k: v or k for k, v in self.list.names.changes.items()})
        if self.draft.step:
            return self.putting(next(iter(steps), None))
        return lambda table: table.with_steps([*table.steps, *steps]) if steps else table

    def _first_values(self, name: str) -> str:
        source = self.draft.column(name).source
        texts = (tidy(source.text(row)[:60]) for row in self.draft.rows[:_N_CELLS])
        return ", ".join(dict.fromkeys(filter(None, texts)))

    def _check(self) -> None:
        changes = self.list.names.changes
        [(name, n)] = Counter(changes.get(name) or name for name in self._names).most_common(1)
        if n > 1:
            self.refuse(
                InputError(tr("There is already a column {name}.").format(name=quoted(name)))
            )
        else:
            self.say(
                tr("Type a name and press Enter to go on to the next, or paste a list of names.")
            )
