"""The filter in the toolbar, where every page shows it and it takes no room from the tree."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QSizePolicy, QToolBar

from granapp.engine.messages import tr
from granapp.engine.model.steps import Filter
from granapp.tables.preparing.wording import filter_text, one_line
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing import opening
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action

_WIDEST, _MOST_CHARACTERS = 300, 600


class FilterChip(QFrame):
    def __init__(self, state: State, toolbar: QToolBar, before: QAction) -> None:
        super().__init__()
        self.setObjectName("filter")
        self._state, self._text = state, ""
        self.count = theme.link()
        self.count.setIcon(theme.icon("filter"))
        self.condition = theme.label(role="muted")
        self.condition.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.remove = theme.tool_button("close", tr("Remove the filter"))
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 0, 2, 0)
        row.setSpacing(2)
        row.addWidget(self.count)
        row.addWidget(self.condition, 1)
        row.addWidget(self.remove)
        self._action = toolbar.insertWidget(before, self)
        self.count.clicked.connect(self._edit)
        self.remove.clicked.connect(lambda: opening.remove_filters(state))
        state.tableChanged.connect(self._update)
        self._update()

    def sizeHint(self) -> QSize:
        wanted = min(self.condition.fontMetrics().horizontalAdvance(self._text) + 4, _WIDEST)
        return self.minimumSizeHint() + QSize(wanted, 0)

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def mouseReleaseEvent(self, event: object) -> None:
        self._edit()

    def _update(self) -> None:
        table = self._state.table
        self._action.setVisible(table is not None and table.file_rows is not None)
        if table is None:
            return
        self._text = filter_text(table.steps)[:_MOST_CHARACTERS]
        count = tr("{n:,} of {total:,} rows").format(n=table.n_rows, total=table.n_file_rows)
        self.count.setText(count)
        tip = tr("Only rows where {condition}").format(condition=self._text)
        self.count.setAccessibleDescription(tip)
        for widget in (self, self.count):
            widget.setToolTip(theme.plain(f"{tip}\n{tr('Click to change the filter.')}"))
        self.updateGeometry()
        self._fit()

    def _fit(self) -> None:
        room, metrics = self.width() - self.minimumSizeHint().width(), self.condition.fontMetrics()
        self.condition.setText(metrics.elidedText(self._text, Qt.TextElideMode.ElideRight, room))

    def _edit(self) -> None:
        steps = self._state.table.steps if self._state.table else ()
        filters = {place: step for place, step in enumerate(steps) if isinstance(step, Filter)}
        edit = partial(opening.edit_step, self._state, self)
        if len(filters) == 1:
            edit(*filters)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for place, step in filters.items():
            text = self.fontMetrics().elidedText(
                one_line(step.expression)[:_MOST_CHARACTERS], Qt.TextElideMode.ElideRight, 420
            )
            add_action(menu, text.replace("&", "&&"), partial(edit, place), icon="edit")
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
