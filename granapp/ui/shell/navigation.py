"""The View menu's commands, which go to each page and panel, and hide or show the panels."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.messages import tr
from granapp.ui.session.state import State
from granapp.ui.shell.menus import Menus
from granapp.ui.shell.workspace import Workspace
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.focus import focus_first


class Navigation(QObject):
    def __init__(
        self, state: State, workspace: Workspace, menus: Menus, target: QWidget, columns: QWidget
    ) -> None:
        super().__init__(workspace)
        self._state, self._workspace = state, workspace
        self._menu = menu = QMenu(workspace)
        # In the toolbar, the tabs take no height from the tree and do not move when panels toggle.
        menus.add_switcher(workspace.switcher)
        numbers = {"Ctrl": 0, "Alt": 0}
        for tabs, key in (
            (workspace.centre, "Ctrl"),
            (workspace.below, "Ctrl"),
            (workspace.right, "Alt"),
        ):
            for page in tabs.pages:
                numbers[key] += 1
                keys = f"{key}+{numbers[key]}"
                action = add_action(menu, page.title, partial(self._go_to_page, page.key), keys)
                tabs.name_shortcut(page, action.shortcut())
            menu.addSeparator()
        form = workspace.strategy_panel.form
        for text, keys, find in (
            (tr("Target"), "Ctrl+T", lambda: target),
            (tr("Strategy"), "Ctrl+G", lambda: form.buttons[form.settings.strategy]),
            (tr("Columns"), "Ctrl+K", lambda: columns),
        ):
            add_action(menu, text, partial(self._go_left, find), keys)
        menu.addSeparator()
        self.toggles = {
            "left": self._add_toggle("left", tr("Left panel"), "F7", "panel-left"),
            "below": self._add_toggle("below", tr("Lower panel"), "F8", "panel-bottom"),
            "right": self._add_toggle("right", tr("Right panel"), "F9", "panel-right"),
        }
        for action in self.toggles.values():
            menus.add_icon_tool(action)
        add_action(menu, tr("Hide or show all panels"), workspace.toggle_all, "F11")
        add_action(menu, tr("&Reset layout"), workspace.reset_layout)
        menu.addSeparator()
        menus.view.insertActions(menus.themes.menuAction(), menu.actions())
        workspace.arranged.connect(self._follow)
        self._follow()

    def _add_toggle(self, name: str, text: str, keys: str, icon: str) -> QAction:
        action = add_action(self._menu, text, partial(self._workspace.toggle, name), keys, icon)
        action.setCheckable(True)
        action.setIconVisibleInMenu(False)
        return action

    def _go_to_page(self, key: str) -> None:
        focus_first(self._workspace.view(key))

    def _go_left(self, find: Callable[[], QWidget]) -> None:
        self._workspace.show_for_now("left", True)
        find().setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _follow(self) -> None:
        for action in self._menu.actions():
            action.setEnabled(self._state.is_open)
        for name, action in self.toggles.items():
            action.setChecked(not self._workspace.panels[name].isHidden())
