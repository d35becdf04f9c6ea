"""The filter in the toolbar, where every page shows it and it takes no room from the tree."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLayout,
    QMenu,
    QSizePolicy,
    QStatusBar,
    QToolBar,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.engine.model.steps import Filter
from granapp.tables.preparing.wording import filter_text, one_line
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing import opening
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action

_NARROWEST, _WIDEST, _SPACING, _MOST_CHARACTERS = 30, 300, 2, 600


class FilterChip(QFrame):
    def __init__(
        self, state: State, toolbar: QToolBar, before: QAction, status_bar: QStatusBar
    ) -> None:
        """Where the toolbar is too short for it, it moves to the status bar."""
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
        self._toolbar, self._upper, self._lower = toolbar, _holder(), _holder()
        self._action = toolbar.insertWidget(before, self._upper)
        status_bar.addPermanentWidget(self._lower)
        toolbar.installEventFilter(self)
        self.count.clicked.connect(self._edit)
        self.remove.clicked.connect(lambda: opening.remove_filters(state))
        state.tableChanged.connect(self._update)
        self._update()

    def sizeHint(self) -> QSize:
        wanted = min(self.condition.fontMetrics().horizontalAdvance(self._text) + 4, _WIDEST)
        return self.minimumSizeHint() + QSize(0 if self.condition.isHidden() else wanted, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._text and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place()
        return False

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def mouseReleaseEvent(self, event: object) -> None:
        self._edit()

    def _update(self) -> None:
        table = self._state.table
        if table is None:
            self._text = ""
            self._place()
            return
        self._text = filter_text(table.steps)[:_MOST_CHARACTERS]
        count = tr("{n:,} of {total:,} rows").format(n=table.n_rows, total=table.n_file_rows)
        self.count.setText(count)
        tip = tr("Only rows where {condition}").format(condition=self._text)
        self.count.setAccessibleDescription(tip)
        for widget in (self, self.count):
            widget.setToolTip(theme.plain(tip + "\n" + tr("Click to change the filter.")))
        self._place()
        self.updateGeometry()
        self._fit()

    def _place(self) -> None:
        bar = self._toolbar
        others = (bar.widgetForAction(each) for each in bar.actions() if each is not self._action)
        widths = [max(each.sizeHint().width(), 0) for each in others if each]
        taken = sum(widths) + _SPACING * len(widths)
        has_room = bar.width() - taken >= self.minimumSizeHint().width() + _NARROWEST
        holder = self._upper if has_room else self._lower
        if self.parent() is not holder:
            cast(QLayout, holder.layout()).addWidget(self)
        self.condition.setVisible(has_room)
        self._action.setVisible(bool(self._text) and has_room)
        self._lower.setVisible(bool(self._text) and not has_room)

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
            add_action(menu, theme.menu_text(text), partial(edit, place), icon="edit")
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))


def _holder() -> QWidget:
    holder = QWidget()
    QHBoxLayout(holder).setContentsMargins(0, 0, 0, 0)
    return holder
