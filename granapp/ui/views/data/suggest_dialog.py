"""Suggested formulas, to tick and add as columns."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from granapp.engine.messages import tr
from granapp.tables.columns.spelling import listed
from granapp.tables.formulas.suggestions import Suggestion, Suggestions, suggestions_for
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.dialog import Dialog

_LANE = "data.suggest"
_WIDTH = 680


class SuggestAction(QAction):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(tr("Su&ggest formulas…"), parent)
        self._state = state
        self.triggered.connect(lambda: SuggestDialog(state, parent).open())
        state.tableChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.setEnabled(self._state.dataset is not None)


class SuggestDialog(Dialog):
    def __init__(self, state: State, parent: QWidget | None) -> None:
        super().__init__(tr("Suggested formulas"), tr("Add columns"), parent)
        self._state = state
        self._found: tuple[Suggestion, ...] = ()
        self.verdict = theme.label(wrap=True)
        self.note = theme.label(role="muted", wrap=True)
        self.list = QTreeWidget()
        self.list.setObjectName("suggestions")
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(tr("Suggested formulas"))
        self.list.setHeaderLabels([tr("Formula"), tr("Gain of a plain tree")])
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemChanged.connect(self._enable)
        for widget in (self.verdict, self.list, self.note):
            self.body.addWidget(widget)
        self.body.addStretch()
        self.setMinimumWidth(_WIDTH)
        self.finished.connect(lambda: state.worker.cancel(_LANE))
        state.tableChanged.connect(self._search)
        self._search()

    def accept(self) -> None:
        steps = [each.step for each in self._ticked()]
        self._state.change_table(lambda table: table.with_steps((*table.steps, *steps)))
        names = listed([step.column for step in steps], 3)
        self._state.notify(tr("New columns: {names}.").format(names=names))
        super().accept()

    def _ticked(self) -> list[Suggestion]:
        items = map(self.list.topLevelItem, range(self.list.topLevelItemCount()))
        return [
            each
            for each, item in zip(self._found, items, strict=False)
            if item and item.checkState(0) is Qt.CheckState.Checked
        ]

    def _enable(self) -> None:
        self.ok.setEnabled(bool(self._ticked()))

    def _search(self) -> None:
        self._show(tr("Trying ratios, differences and equalities of two columns…"))
        if (table := self._state.table) is not None:
            self._state.worker.submit(
                _LANE,
                lambda job: suggestions_for(table.dataset(job), job, table.stages.recipe.names),
                self._take,
                on_error=self._refuse,
            )

    def _refuse(self, error: Exception) -> None:
        self._show(str(error))
        self.cancel.setText(tr("Close"))

    def _take(self, result: Suggestions) -> None:
        notes, table = list(result.limits), self._state.table
        is_fair = table and table.hold_out and not self._state.document.has_early_formula
        if result.found and is_fair:
            notes.append(tr("The test rows were not looked at, so the test score stays fair."))
        elif result.found:
            notes.append(
                tr(
                    "They were picked by looking at the target, so cross-validation may be a "
                    "little optimistic. For a fair score, set test rows aside first."
                )
            )
        self._show(result.verdict, result.found, " ".join(notes))
        self.cancel.setText(tr("Cancel") if result.found else tr("Close"))

    def _show(self, verdict: str, found: tuple[Suggestion, ...] = (), note: str = "") -> None:
        self._found = found
        self.verdict.setText(verdict)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.list.clear()
        for each in found:
            item = QTreeWidgetItem([each.expression, each.gain_text])
            item.setCheckState(0, Qt.CheckState.Checked)
            item.setToolTip(0, theme.plain(each.definition))
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 12))
            self.list.addTopLevelItem(item)
        self.list.setVisible(bool(found))
        self.ok.setVisible(bool(found))
        self._enable()
        if found:
            rows = len(found) * self.list.sizeHintForRow(0)
            self.list.setFixedHeight(rows + self.list.header().sizeHint().height() + 8)
            self.list.setFocus()
        if layout := self.layout():
            layout.activate()
            self.resize(self.width(), layout.totalHeightForWidth(self.width()))
