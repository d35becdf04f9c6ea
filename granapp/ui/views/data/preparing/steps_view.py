"""The Steps tab: how the table was prepared, in order."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from granapp.engine.messages import tr
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename, Step
from granapp.tables.preparing.wording import step_text
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing import opening
from granapp.ui.widgets import theme
from granapp.ui.widgets.elided_label import ElidedLabel
from granapp.ui.widgets.layouts import stack

_ICONS = {Rename: "edit", Recode: "recode", Bands: "bands", Formula: "formula", Filter: "filter"}
_MOST_CHARACTERS = 1_000


def step_icon(step: Step) -> str:
    return _ICONS[type(step)]


def steps_of(state: State) -> tuple[Step, ...]:
    """The table's, or those that a tree without its table carries."""
    if state.table:
        return state.table.steps
    tree = state.document.kept_tree
    return tree.schema.preparation.steps if tree and tree.schema.preparation else ()


class StepsView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setObjectName("steps")
        self.list.setAccessibleName(tr("Steps"))
        self.list.setFrameShape(QListWidget.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.caption = ElidedLabel("muted")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.edit = theme.tool_button("edit", tr("Change…"), tr("Change the selected step"), True)
        self.remove = theme.tool_button("close", tr("Remove"), tr("Remove the selected step"), True)
        bar = QHBoxLayout()
        bar.setContentsMargins(12, 2, 8, 2)
        bar.addWidget(self.caption, 1)
        bar.addWidget(self.edit)
        bar.addWidget(self.remove)
        stack(self, bar, self.list, main=self.list)
        self.setFocusProxy(self.list)
        self.edit.clicked.connect(self._edit)
        self.list.itemActivated.connect(self._edit)
        self.remove.clicked.connect(self._remove)
        state.tableChanged.connect(self._update)
        self._update()

    def showEvent(self, event: object) -> None:
        QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            self._remove()
        else:
            super().keyPressEvent(event)

    def _update(self) -> None:
        table, steps = self._state.table, steps_of(self._state)
        warnings: dict[int, str] = {}
        if table and table.prepared:
            recipe = table.prepared.stages.recipe
            warnings = dict(zip(recipe.warned_steps, recipe.warnings, strict=True))
        current = len(steps) if len(steps) > self.list.count() else self.list.currentRow()
        self.list.clear()
        for place, step in enumerate(steps):
            lines = [step_text(step)[:_MOST_CHARACTERS], *filter(None, [warnings.get(place)])]
            icon = theme.icon("warning" if place in warnings else step_icon(step))
            item = QListWidgetItem(icon, f"{place + 1}.  {'  ·  '.join(lines)}", self.list)
            item.setToolTip(theme.plain("\n".join(lines)))
        self.list.setCurrentRow(min(current, len(steps) - 1))
        caption = tr("They apply in this order. The file itself is never changed.")
        if not steps:
            caption = tr("There are no steps. The Data menu and each column's menu add them.")
        elif table is None:
            caption = tr("The tree applies these steps to each file that it predicts.")
        self.caption.setText(caption)
        for button in (self.edit, self.remove):
            button.setVisible(table is not None and bool(steps))

    def _edit(self) -> None:
        if self._state.table and (place := self.list.currentRow()) >= 0:
            opening.edit_step(self._state, self, place)

    def _remove(self) -> None:
        if self._state.table and (place := self.list.currentRow()) >= 0:
            opening.remove_step(self._state, place)
