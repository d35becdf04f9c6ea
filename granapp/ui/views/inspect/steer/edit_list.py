"""The user's edits, each with its place, and with the reason if it is not applied."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from granapp.engine.growing.edits.actions import Edit, Edits
from granapp.engine.growing.edits.editing import locate
from granapp.engine.growing.edits.steered import misfits
from granapp.engine.messages import tr
from granapp.text.explanation.edits import action_text, place_text
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import breakable

_LANE = "steer.list"


class EditList(QFrame):
    """The list of edits, hidden when it is empty."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("notes")
        self._state = state
        self._shown: tuple[Edits, dict[Edit, str]] = (Edits(), {})
        self.clear = theme.link(tr("Remove all"))
        self.clear.clicked.connect(self._remove_all)
        head = QHBoxLayout()
        head.addWidget(theme.label(tr("Your edits"), "heading"), 1)
        head.addWidget(self.clear)
        self.lines = QWidget()
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 4, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addLayout(head)
        self._layout.addWidget(self.lines)
        self.hide()
        state.editsChanged.connect(self._refresh)
        state.tableChanged.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        edits, dataset = self._state.edits, self._state.dataset
        if edits and dataset is not None:
            self._state.worker.submit(
                _LANE, lambda job: (edits, misfits(dataset, edits)), self._show
            )
        else:
            self._state.worker.cancel(_LANE)
            self._show((edits, {}))

    def _show(self, shown: tuple[Edits, dict[Edit, str]]) -> None:
        if shown == self._shown:
            return
        edits, problems = self._shown = shown
        old, self.lines = self.lines, QWidget()
        grid = QGridLayout(self.lines)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(0)
        grid.setColumnStretch(0, 1)
        for row, edit in enumerate(edits.from_the_top()):
            text = f"{action_text(edit.action)} · {place_text(edit)}"
            go = theme.tool_button("search", tr("Select its node"))
            go.clicked.connect(partial(self._select, edit))
            if edit in problems:
                text += "\n" + tr("⚠ Not applied: {reason}.").format(reason=problems[edit])
                go.setEnabled(False)
            remove = theme.tool_button("close", tr("Remove this edit"))
            remove.clicked.connect(partial(self._remove, edit))
            for column, widget in enumerate((theme.label(breakable(text), wrap=True), go, remove)):
                grid.addWidget(widget, row, column)
        self._layout.replaceWidget(old, self.lines)
        old.hide()
        old.deleteLater()
        self.setVisible(bool(edits))

    def _select(self, edit: Edit) -> None:
        if self._state.tree and (node := locate(self._state.tree, edit.path)) is not None:
            self._state.select_node(node)

    def _remove(self, edit: Edit) -> None:
        self._state.set_edits(self._state.edits.without(edit))

    def _remove_all(self) -> None:
        self._state.set_edits(Edits())
