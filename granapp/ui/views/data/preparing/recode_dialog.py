"""Renaming a column's values, merging them, or making them missing."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Recode
from granapp.tables.columns.counts import ValueCounts
from granapp.tables.columns.spelling import listed, quoted
from granapp.tables.drafts import Draft, with_step_at
from granapp.tables.preparing.codes import are_codes, names_for_numbers
from granapp.tables.preparing.recipe import new_values
from granapp.tables.table import Table
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.step_dialog import Change, StepDialog
from granapp.ui.views.data.preparing.value_list import NameList
from granapp.ui.widgets import theme
from granapp.ui.widgets.layouts import ButtonColumn


class RecodeDialog(StepDialog):
    def __init__(self, state: State, draft: Draft, parent: QWidget, values: ValueCounts) -> None:
        self._values, self._column = values, values.column
        super().__init__(tr("Recode {name}").format(name=self._column.name), state, draft, parent)
        self._counts, self._kind = dict(values.counts), self._column.choices.kind
        self.search = QLineEdit(placeholderText=tr("Find a value"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find a value"))
        self.list = NameList((tr("Value"), tr("Rows"), tr("Becomes")), tr("Values"))
        self._side = ButtonColumn()
        self.rename = self._add_button(tr("&Rename"), self.list.start_typing)
        self.merge = self._add_button(tr("&Merge"), self._merge)
        self.missing = self._add_button(tr("Make m&issing"), lambda: self._name_selected(None))
        self.keep = self._add_button(tr("&Keep as it is"), lambda: self._name_selected(""))
        self._codes = values.likely_codes()
        offer = tr("Likely codes for missing cells: {codes}. Make them missing")
        self.offer = theme.link(offer.format(codes="; ".join(self._codes)))
        self.offer.setMinimumWidth(1)
        self._arrange()

        names = self.list.names
        if isinstance(step := draft.step, Recode):
            is_nominal = self._kind is Kind.NOMINAL
            pairs = (
                new_values(step, self._column.for_schema).items() if is_nominal else step.changes
            )
            for old, new in pairs:
                value, count = values.find(old) or (old, 0)
                self._counts.setdefault(value, count)
                names.changes[value] = new
        names.fill(self._counts, self._counts.__getitem__)
        self.ok.pressed.connect(self.list.finish_typing)
        names.edited.connect(self._check)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.search.textChanged.connect(self._search)
        self.offer.clicked.connect(lambda: names.name((code, None) for code in self._codes))
        self.list.go_to(0)
        self.list.setFocus()
        self._check()

    def change(self) -> Change:
        name, draft, is_new = self._column.name, self.draft, self.draft.step is None
        changes = tuple(self.list.names.changes.items())
        if not changes:
            return (lambda table: table) if is_new else self.putting(None)
        if not self._names_numbers():
            return self.putting(Recode(name, changes))

        def as_categories(table: Table) -> Table:
            steps, place = table.steps, draft.place_in(table)
            table = table if is_new else with_step_at(table, place, None)
            table = table.with_kind(name, Kind.NOMINAL)
            return table.with_steps([*steps[:place], Recode(name, changes), *steps[place + 1 :]])

        return as_categories

    def _arrange(self) -> None:
        left = QVBoxLayout()
        left.addWidget(self.search)
        left.addWidget(self.list, 1)
        row = QHBoxLayout()
        row.addLayout(left, 1)
        row.addLayout(self._side)
        hint = tr("Type a value's new name. Values that get the same name are merged.")
        if not self._values.is_whole:
            hint = tr("These are the smallest, largest and commonest values. Find any other.")
        self.body.addWidget(theme.label(hint, "muted", wrap=True))
        self.body.addLayout(row, 1)
        self.body.addWidget(self.offer)
        self.body.addWidget(self.message)
        self.resize(640, 480)

    def _add_button(self, text: str, run: Callable[[], None]) -> QPushButton:
        def run_in_list() -> None:
            self.list.setFocus()
            run()

        return self._side.add(text, run_in_list)

    def _name_selected(self, name: str | None) -> None:
        self.list.names.name((value, name) for value in self.list.selected)

    def _merge(self) -> None:
        """They take the name of the commonest, which can be typed over at once."""
        commonest = max(self.list.selected, key=self._counts.__getitem__)
        self._name_selected(self.list.names.changes.get(commonest) or commonest)
        self.list.start_typing()

    def _search(self, text: str) -> None:
        value, count = self._values.find(text) or ("", 0)
        if count and value not in self._counts:
            self._counts = {value: count} | self._counts
            self.list.names.fill(self._counts, self._counts.__getitem__)
        self.list.names.search(value if count else text)
        self.list.go_to(0)
        self._enable()

    def _names_numbers(self) -> list[str]:
        return names_for_numbers(self._column, self.list.names.changes.values())

    def _enable(self) -> None:
        n_selected = len(self.list.selected)
        for button in (self.rename, self.missing, self.keep):
            button.setEnabled(n_selected > 0)
        self.merge.setEnabled(n_selected > 1)

    def _check(self) -> None:
        changes, numbers = self.list.names.changes, self._values.numbers
        words = self._names_numbers()
        self.offer.setVisible(any(code not in changes for code in self._codes))
        self._enable()
        if words and not are_codes(self._kind, numbers):
            message = tr(
                "Only a column of a few whole numbers can get names such as {text}. "
                "Cut {name} into bands, and then name those."
            )
            name = quoted(self._column.name)
            self.refuse(InputError(message.format(text=listed(words[:1]), name=name)))
            return
        lost = sum(self._counts[value] for value, new in changes.items() if new is None)
        kept = self._counts.keys() - changes.keys()
        n_before = len(numbers) or len(self._counts)
        n_values = len(kept.union(filter(None, changes.values()))) + n_before - len(self._counts)
        text = tr("Values: {before:,} before, {after:,} after. Missing cells: {n:,}.").format(
            before=n_before, after=n_values, n=self._values.n_missing + lost
        )
        self.say(text + " " + tr("The column will be read as categories.") if words else text)
