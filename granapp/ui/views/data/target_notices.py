"""The notices that the target is a guess, or that a column gives it away."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QMenu, QPushButton, QVBoxLayout, QWidget

from granapp.engine.messages import tr
from granapp.tables.columns.spelling import listed, quoted
from granapp.tables.table import Role, Table
from granapp.tables.target.leaks import Leak, find_leaks
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action

_LANE = "data.leaks"
_WIDEST_NAME = 170  # pixels
_WIDE = 500  # Above the tree there is room for the links beside the text.


class _Notice(QFrame):
    def __init__(self, state: State, parent: QWidget, is_warning: bool) -> None:
        super().__init__(parent)
        self._state = state
        self.setObjectName("banner")
        self.setProperty("failure", is_warning)
        self.text = theme.label(wrap=True)
        self.text.setMinimumWidth(100)  # A long name must not widen the panel.
        self.buttons = QHBoxLayout()
        if is_warning:
            sign = QLabel()
            sign.setPixmap(theme.icon("warning").pixmap(16))
            self.buttons.addWidget(sign)
        self.buttons.addStretch()
        layout = self._layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 3, 4, 2)
        layout.setSpacing(0)
        layout.addWidget(self.text, 1)
        layout.addLayout(self.buttons)
        self.hide()

    def resizeEvent(self, event: object) -> None:
        ways = QVBoxLayout.Direction
        self._layout.setDirection(ways.LeftToRight if self.width() > _WIDE else ways.TopToBottom)

    def _short(self, name: str) -> str:
        one_line = " ".join(name.split())
        return self.fontMetrics().elidedText(one_line, Qt.TextElideMode.ElideRight, _WIDEST_NAME)

    def _add_link(self, text: str) -> QPushButton:
        self.buttons.addWidget(button := theme.link(text))
        return button


class GuessNotice(_Notice):
    """It stays until the user confirms the target or chooses another."""

    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(state, parent, is_warning=False)
        self.confirm = self._add_link(tr("Confirm"))
        self.others = self._add_link(tr("Other guesses"))
        self.rivals = QMenu(self)
        self.confirm.clicked.connect(self._confirm)
        self.others.clicked.connect(self._show_rivals)
        state.tableChanged.connect(self._update)
        self._update()

    def _update(self) -> None:
        guesses = self._state.table.guesses if self._state.table else ()
        self.setVisible(bool(guesses))
        if not guesses:
            return
        target, *others = guesses
        self.text.setText(
            tr("The target is a guess: {name}.").format(name=quoted(self._short(target)))
        )
        self.text.setToolTip(theme.plain(target))
        self.setAccessibleName(self.text.text())
        self.others.setVisible(bool(others))
        self.rivals.clear()
        for name in others:
            add_action(self.rivals, theme.menu_text(self._short(name)), partial(self._choose, name))

    def _show_rivals(self) -> None:
        self.rivals.popup(self.others.mapToGlobal(self.others.rect().bottomLeft()))

    def _confirm(self) -> None:
        self._state.change_table(lambda table: table.with_target(table.target))

    def _choose(self, name: str) -> None:
        self._state.change_table(lambda table: table.with_target(name))


class LeakNotice(_Notice):
    """It names one likely leak at a time."""

    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(state, parent, is_warning=True)
        self.set_aside = self._add_link(tr("Set it aside"))
        self.keep = self._add_link(tr("Keep it"))
        self.set_aside.clicked.connect(self._set_aside)
        self.keep.clicked.connect(self._keep)
        self.setToolTip(
            theme.plain(
                tr(
                    "A leak is a column that is known only once the target is. It makes the "
                    "scores too good, and new rows will not have it."
                )
            )
        )
        self._leaks: list[Leak] = []
        self._kept: set[Leak] = set()
        state.opened.connect(self._kept.clear)
        state.tableChanged.connect(self._update)
        self._update()

    def _update(self) -> None:
        table = self._state.table
        self._state.worker.cancel(_LANE)
        if table is None or (self._leaks and not _applies(self._leaks[0], table)):
            self._show(())
        if table is not None:
            self._state.worker.submit(_LANE, partial(find_leaks, table), self._show)

    def _show(self, leaks: tuple[Leak, ...]) -> None:
        self._leaks = [leak for leak in leaks if leak not in self._kept]
        self.setVisible(bool(self._leaks))
        if self._leaks:
            first, *more = self._leaks
            text = Leak(self._short(first.column), self._short(first.target), first.message).text
            if more:
                names = listed([leak.column for leak in more], 2)
                text += " " + tr("Other likely leaks: {names}.").format(names=names)
            self.text.setText(text)
            self.setAccessibleName(text)

    def _set_aside(self) -> None:
        name = self._leaks[0].column
        self._state.change_table(lambda table: table.with_role(name, Role.IGNORED))

    def _keep(self) -> None:
        self._kept.add(self._leaks[0])
        self._show(tuple(self._leaks))


def _applies(leak: Leak, table: Table) -> bool:
    return leak.target == table.target and any(c.name == leak.column for c in table.features)
