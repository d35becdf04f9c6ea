"""The window. It only connects its parts, and imports nothing heavy."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget
from shiboken6 import delete

from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.messages import tr
from granapp.ui.session.state import State
from granapp.ui.shell.appearance import Appearance
from granapp.ui.shell.banner import Banner
from granapp.ui.shell.dropping import DropTarget
from granapp.ui.shell.files import Files
from granapp.ui.shell.first_launch import FirstLaunchNotice
from granapp.ui.shell.language import Language
from granapp.ui.shell.lesson_strip import LessonStrip
from granapp.ui.shell.menus import Menus
from granapp.ui.shell.preferences import Preferences
from granapp.ui.shell.recovery import Recovery, discard
from granapp.ui.shell.start_screen import StartScreen
from granapp.ui.shell.status_bar import StatusBar
from granapp.ui.shell.workspace import Workspace
from granapp.ui.widgets import theme
from granapp.ui.widgets.focus import tab_stops
from granapp.ui.widgets.layouts import stack

if TYPE_CHECKING:
    from granapp.project.testing import Testing

_PREFERRED_SIZE = (1440, 900)
_BARS_HEIGHT = 80  # roughly, of the menus, the toolbar and the status bar


class MainWindow(QMainWindow):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.preferences = Preferences()
        self._appearance = Appearance(self.preferences.text("theme"), self)
        self._language = Language(self.preferences.text("language"), self)
        self.files = Files(state, self.preferences, self)
        self.recovery = Recovery(state, self.files, self)
        self.workspace: Workspace | None = None
        self.study_window: Any = None
        self.manual: Any = None
        self._may_close = self._waits_to_close = False
        self.setWindowIcon(theme.icon("granapp"))
        self._drops = DropTarget(self)
        self._drops.dropped.connect(self.files.open_dropped)
        self._build()
        if not self.restoreGeometry(self.preferences.data("layout/window")):
            self._fit_screen()
        state.opened.connect(self._show_document)
        state.opened.connect(self._show_lone_study)
        state.failed.connect(self._show_failure)
        self.files.unreadable.connect(self._offer_import_options)
        self.files.changed.connect(self._show_title)
        state.worker.activityChanged.connect(self._close_once_written)

    def view(self, key: str) -> Any:
        """Bring the page `key` of `wiring` to the front, and return its view."""
        assert self.workspace is not None
        return self.workspace.view(key)

    def _build(self) -> None:
        self.menus = Menus(self.state, self.files, self.preferences, self)
        self.menus.themeChosen.connect(self.set_theme)
        # The connection is queued because changing the language deletes the menu that emits it.
        self.menus.languageChosen.connect(self.set_language, Qt.ConnectionType.QueuedConnection)
        self.menus.studyRequested.connect(self.show_study)
        self.menus.manualRequested.connect(self.show_manual)
        self.status_bar = StatusBar(self.state)
        self.failure, self.offer = Banner(is_failure=True), Banner(is_failure=False)
        self.lesson = LessonStrip(self.state, self.files, self.view, self._raise_study)
        self.menus.lessonChosen.connect(self.lesson.start)
        self.start_screen = StartScreen(self.files)
        self._drops.hovered.connect(self.start_screen.set_hovered)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start_screen)
        self._content = QWidget()
        stack(
            self._content,
            FirstLaunchNotice(self.state.worker),
            self.offer,
            self.failure,
            self.lesson,
            self._stack,
            main=self._stack,
        )
        self.setMenuBar(self.menus.bar)
        self.addToolBar(self.menus.toolbar)
        self.setStatusBar(self.status_bar)
        self.setCentralWidget(self._content)
        self._offer_recovery()
        self._show_document()

    def build_workspace(self) -> Workspace:
        if self.workspace is None:
            from granapp.ui.wiring import wire

            self.workspace = Workspace(self.state, self.preferences)
            self._stack.addWidget(self.workspace)
            self.workspace.resize(self.size() - QSize(0, _BARS_HEIGHT))
            wire(self.state, self.workspace, self.menus, self.status_bar, self._study_comparison)
        return self.workspace

    def show_manual(self) -> Any:
        if self.manual is None:
            from granapp.ui.shell.manual import Manual

            self.manual = Manual(self)
        return _raised(self.manual)

    def show_study(self) -> None:
        # The worker answers once the libraries have been loaded.
        self.state.worker.submit("shell.study", lambda _: None, self._raise_study)

    def _study_comparison(self, configurations: list[Configuration], testing: "Testing") -> None:
        runner = self._raise_study().runner
        runner.change(runner.study.with_design(configurations, testing))

    def _raise_study(self, _: None = None) -> Any:
        if self.study_window is None:
            from granapp.ui.wiring import study_window

            self.study_window = study_window(self.state, self.files, self.view, self)
        return _raised(self.study_window)

    def set_theme(self, choice: str) -> None:
        self.preferences.set("theme", choice)
        self._appearance.choose(choice)

    def set_language(self, choice: str) -> None:
        """Build every view afresh. The work is in the state, which stays."""
        self.preferences.set("language", choice)
        self._language.choose(choice)
        lesson_place = self.lesson.place
        place = self.workspace.place if self.workspace else None
        if self.workspace:
            self.workspace.remember()
        for request in self.state.worker.requests:
            if not (request.writes_file or request.lane.startswith(("state.", "shell."))):
                self.state.worker.cancel(request.lane)
        self.state.node_actions.clear()
        if self.study_window is not None:
            if self.study_window.isVisible():
                self.show_study()
            delete(self.study_window)
        if self.manual is not None:
            delete(self.manual)
        self.workspace = self.study_window = self.manual = None
        for old in (self.menus.toolbar, self._content, self.status_bar, self.menus.bar):
            delete(old)
        self._build()
        self.lesson.show_place(lesson_place)
        if place:
            self.build_workspace().go_to(place)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        stops, current = list(tab_stops(self)), self.focusWidget()
        if current not in stops:
            return super().focusNextPrevChild(is_forward)
        following = stops[(stops.index(current) + (1 if is_forward else -1)) % len(stops)]
        reasons = Qt.FocusReason
        following.setFocus(reasons.TabFocusReason if is_forward else reasons.BacktabFocusReason)
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        self._waits_to_close = self.state.worker.is_writing
        if self._waits_to_close:
            event.ignore()
            return
        if self.files.has_unsaved_work and not self._may_close:
            event.ignore()
            self.files.after_asking(self._close_anyway)
            return
        self.preferences.set("layout/window", self.saveGeometry())
        if self.workspace:
            self.workspace.remember()
        self.preferences.write()
        for other in filter(None, (self.study_window, self.manual)):
            other.hide()
        self.hide()  # at once, even if a kernel that is being compiled must be waited for
        self.state.worker.close()
        self.recovery.close()
        event.accept()

    def _close_once_written(self) -> None:
        if self._waits_to_close and not self.state.worker.is_writing:
            self._waits_to_close = False
            QTimer.singleShot(0, self, self.close)

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def _fit_screen(self) -> None:
        room = self.screen().availableSize()
        self.resize(room.boundedTo(QSize(*_PREFERRED_SIZE)))
        if self.size() == room:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _show_document(self) -> None:
        self.failure.hide()
        page = self.build_workspace() if self.state.is_open else self.start_screen
        self._stack.setCurrentWidget(page)
        self.menus.toolbar.setVisible(self.state.is_open)
        page.setFocus()
        self._show_title()

    def _show_lone_study(self) -> None:
        if self.state.document.study and not self.state.is_open:
            self.show_study()

    def _show_title(self) -> None:
        # Qt reads "[*]" as the place of the mark for unsaved work, and a doubled one as text.
        name = self.files.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – GranApp" if name else "GranApp[*]")
        self.setWindowModified(self.files.has_unsaved_work)

    def _show_failure(self, message: str) -> None:
        # A file that could not be written must not go unnoticed.
        self._may_close = self._waits_to_close = False
        self.failure.say(message)

    def _offer_import_options(self, message: str, offer: Callable[[], object]) -> None:
        self.failure.say(message, {tr("Import options…"): offer})

    def _offer_recovery(self) -> None:
        if path := self.recovery.abandoned():
            self.offer.say(
                tr("GranApp did not close properly, and kept a copy of your unsaved work."),
                {
                    tr("Recover it"): partial(self.recovery.recover, path),
                    tr("Discard it"): partial(discard, path),
                },
            )


def _raised(window: QWidget) -> QWidget:
    window.show()
    window.raise_()
    window.activateWindow()
    return window
