"""What the strategy has to say about its tree, or why there is no tree."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from granapp.engine.messages import abridged, tr
from granapp.ui.session.state import State
from granapp.ui.widgets import theme

_MAX_NOTES = 3


class TreeNotes(QFrame):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)  # without one, showing itself would open a window
        self._state = state
        self.text = theme.label(wrap=True)
        self.text.setMinimumWidth(100)
        self.regrow = theme.link(tr("Grow again"))
        self.regrow.clicked.connect(state.regrow)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 0, 8, 5)
        layout.setSpacing(0)
        layout.addWidget(self.text)
        layout.addWidget(self.regrow, 0, Qt.AlignmentFlag.AlignRight)
        for signal in (state.treeChanged, state.growingChanged, state.documentChanged):
            signal.connect(self._show)
        self._show()

    def _show(self) -> None:
        state = self._state
        notes = list(dict.fromkeys(state.tree.notes)) if state.tree else []
        if state.table is None:
            notes.insert(0, tr("This is a saved tree. It has no rows, so it cannot be regrown."))
        elif state.dataset is None:
            notes.append(tr("No tree can be grown yet. Check the target and the columns."))
        elif state.tree is None and not state.is_growing:
            notes.append(tr("Growing stopped before there was a tree."))
        elif len(state.dataset.schema.classes) == 1:
            notes = [tr("The target has only one class. Choose another target.")]
        elif not state.dataset.cells:
            notes = [tr("No column besides the target is in use, so there is nothing to split on.")]
        self.text.setText(abridged(notes, _MAX_NOTES, " "))
        self.text.setToolTip(theme.plain("\n".join(notes)))
        self.regrow.setVisible(state.can_regrow)
        self.setVisible(bool(notes) or state.can_regrow)
