"""The menus and the toolbar. Views add their own actions to `data`, `tree` and `export`."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QToolBar, QToolButton, QWidget

from granapp.engine.messages import tr
from granapp.tables.samples import SAMPLES
from granapp.ui.session.state import State
from granapp.ui.shell.about import AboutDialog
from granapp.ui.shell.files import Files
from granapp.ui.shell.language import LANGUAGES
from granapp.ui.shell.lessons import LESSONS
from granapp.ui.shell.preferences import Preferences
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action

_Key = QKeySequence.StandardKey


class Menus(QObject):
    themeChosen = Signal(str)
    languageChosen = Signal(str)
    studyRequested = Signal()
    manualRequested = Signal()
    lessonChosen = Signal(object)

    def __init__(self, state: State, files: Files, preferences: Preferences, window: QWidget):
        self.bar = QMenuBar()
        super().__init__(self.bar)
        self._state, self._files, self._window = state, files, window
        self._add_file_menu()
        edit = self.bar.addMenu(tr("&Edit"))
        self.undo = add_action(edit, tr("&Undo"), state.undo, _Key.Undo, "undo")
        self.redo = add_action(edit, tr("&Redo"), state.redo, _Key.Redo, "redo")
        edit.addSeparator()
        add_action(edit, tr("&Paste table"), files.paste, _Key.Paste, "paste")
        self.data = self.bar.addMenu(tr("&Data"))
        self.tree = self.bar.addMenu(tr("&Tree"))
        self.regrow = add_action(self.tree, tr("&Grow again"), state.regrow, "F5", "refresh")
        self.stop = add_action(self.tree, tr("&Stop growing"), state.stop, "Ctrl+.", "stop")
        self.tree.addSeparator()
        self._add_view_menu(preferences)
        help_menu = self.bar.addMenu(tr("&Help"))
        self.manual = add_action(help_menu, tr("&Manual"), self.manualRequested.emit, "F1", "info")
        help_menu.addSeparator()
        self.lessons = [
            add_action(
                help_menu, tr(each.title), partial(self.lessonChosen.emit, each), icon="play"
            )
            for each in LESSONS
        ]
        help_menu.addSeparator()
        about = add_action(help_menu, tr("&About GranApp"), self._show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self._add_toolbar()
        for signal in (state.documentChanged, state.treeChanged, state.growingChanged):
            signal.connect(self._enable)
        self._enable()

    def add_tool(self, action: QAction) -> None:
        """Put an action on the toolbar, before Export."""
        self.toolbar.insertAction(self._export_tool, action)

    def _add_file_menu(self) -> None:
        menu, files = self.bar.addMenu(tr("&File")), self._files
        self.open = add_action(menu, tr("&Open…"), files.choose_and_open, _Key.Open, "open")
        self.open.setIconText(tr("Open"))
        self.recent = menu.addMenu(tr("Open &recent"))
        self.recent.setToolTipsVisible(True)
        self.recent.aboutToShow.connect(self._list_recent)
        self.samples = menu.addMenu(theme.icon("samples"), tr("Sa&mples"))
        self.samples.setToolTipsVisible(True)
        for sample in SAMPLES:
            action = add_action(self.samples, tr(sample.title), partial(files.open_sample, sample))
            action.setToolTip(theme.plain(f"{tr(sample.description)}\n{tr(sample.credit)}"))
        self.study = add_action(
            menu, tr("Study of many tables") + "…", self.studyRequested.emit, icon="compare"
        )
        menu.addSeparator()
        self.save = add_action(menu, tr("&Save project"), files.save, _Key.Save, "save")
        self.save.setIconText(tr("Save"))
        self.save_as = add_action(menu, tr("Save project &as…"), files.save_as, "Ctrl+Shift+S")
        self.export = menu.addMenu(theme.icon("export"), tr("&Export"))
        menu.addSeparator()
        self.close = add_action(menu, tr("&Close"), files.close_document, "Ctrl+W")
        leave = add_action(menu, tr("&Quit"), self._window.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _add_view_menu(self, preferences: Preferences) -> None:
        self.view = self.bar.addMenu(tr("&View"))
        system = {"": tr("Like the system")}
        self.themes = self.view.addMenu(tr("T&heme"))
        themes = {**system, "light": tr("Light"), "dark": tr("Dark")}
        _add_choices(self.themes, themes, preferences.text("theme"), self.themeChosen.emit)
        self.languages = self.view.addMenu(tr("Lan&guage"))
        chosen = preferences.text("language")
        _add_choices(self.languages, {**system, **LANGUAGES}, chosen, self.languageChosen.emit)

    def _add_toolbar(self) -> None:
        bar = self.toolbar = QToolBar(tr("Toolbar"), movable=False)
        bar.setIconSize(QSize(17, 17))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        bar.addAction(self.open)
        self._add_menu_tool(self.samples, tr("Samples"))
        bar.addAction(self.save)
        bar.addSeparator()
        self.add_icon_tool(self.undo)
        self.add_icon_tool(self.redo)
        bar.addSeparator()
        self._export_tool = self._add_menu_tool(self.export, tr("Export"))

    def add_switcher(self, switcher: QWidget) -> None:
        """Put the tabs of the main views after the tools. What is added later goes to the right."""
        switcher.setObjectName("switcher")
        self.toolbar.addSeparator()
        self.toolbar.addWidget(switcher)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.toolbar.addWidget(gap)

    def add_icon_tool(self, action: QAction) -> None:
        self._button_for(action).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def _add_menu_tool(self, menu: QMenu, text: str) -> QAction:
        menu.menuAction().setIconText(text)  # a Chinese title ends in its access key, as in "(M)"
        button = self._button_for(menu.menuAction())
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return menu.menuAction()

    def _button_for(self, action: QAction) -> QToolButton:
        self.toolbar.addAction(action)
        button = self.toolbar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        return button

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._files.recent:
            name = theme.menu_text(path.name)
            action = add_action(self.recent, name, partial(self._files.open, path))
            action.setToolTip(theme.plain(str(path)))
        self.recent.addSeparator()
        clear = add_action(self.recent, tr("Clear this list"), self._files.clear_recent)
        clear.setEnabled(bool(self._files.recent))

    def _show_about(self) -> None:
        AboutDialog(self._window).open()

    def _enable(self) -> None:
        state = self._state
        for action in (self.save, self.save_as, self.close):
            action.setEnabled(state.is_open or state.document.study is not None)
        for menu in (self.data, self.tree, self.export):
            menu.menuAction().setEnabled(state.is_open)
        self.undo.setEnabled(state.history.can_undo)
        self.redo.setEnabled(state.history.can_redo)
        self.stop.setEnabled(state.is_growing)
        self.regrow.setEnabled(state.can_regrow)


def _add_choices(
    menu: QMenu, choices: Mapping[str, str], current: str, choose: Callable[[str], object]
) -> None:
    group = QActionGroup(menu)
    for value, text in choices.items():
        action = add_action(menu, text, partial(choose, value))
        action.setCheckable(True)
        action.setChecked(value == (current if current in choices else ""))
        group.addAction(action)
