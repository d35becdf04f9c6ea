"""Arranges the views around the tree, and remembers how the user left them."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSplitter, QVBoxLayout, QWidget

from granapp.engine.messages import tr
from granapp.ui.session.state import State
from granapp.ui.shell.preferences import Preferences
from granapp.ui.shell.strategy_panel import StrategyPanel
from granapp.ui.shell.tab_strip import TabStrip
from granapp.ui.shell.tree_notes import TreeNotes
from granapp.ui.widgets.layouts import stack
from granapp.ui.widgets.pages import Page, Pages

_LEFT, _RIGHT = 232, 290  # the panels' widths on a small screen; they grow with a larger one
_LEFT_SHARE, _RIGHT_SHARE, _BELOW_SHARE = 0.15, 0.2, 0.36
_NARROW = 1100  # In a narrower window the right panel is hidden until it is asked for.
_LOW = 520  # In a lower one the strategy's description is left to its tooltip.

Place = tuple[list[int], dict[str, bool]]  # the pages in front, and the panels shown for now


class Workspace(QSplitter):
    """`left` and `notices` are layouts; `centre`, `below` and `right` are tabs."""

    arranged = Signal()  # A panel was shown or hidden, or a page was turned.

    def __init__(self, state: State, preferences: Preferences) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self._state, self._preferences = state, preferences
        self.strategy_panel = StrategyPanel(state)
        self.centre = Pages(tr("Main views"))
        self.below = Pages(tr("Rows and segments"))
        self.right = Pages(tr("The selected node"))
        self.strip = TabStrip(self.below)
        divider = QFrame()
        divider.setObjectName("divider")
        notices, self.notices = _column()
        notes, _ = _column(TreeNotes(state, self.centre))
        notices_place, notices_home = _column(notices)
        notes_place, notes_home = _column(notes)
        self._homes = {notes: notes_home, notices: notices_home}
        left, self.left = _column(notices_place, self.strategy_panel, notes_place, divider)
        main, self._main = _column(self.centre, self.strip)
        self._main.setStretchFactor(self.centre, 1)
        self._middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._middle.addWidget(main)
        self._middle.addWidget(self.below)
        self._middle.setStretchFactor(0, 1)
        for part in (left, self._middle, self.right):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.panels: dict[str, QWidget] = {"left": left, "below": self.below, "right": self.right}
        self._wanted: dict[str, bool] = {}  # the panels that the user has shown or hidden
        # These override the user's choice until another document opens, or the page is turned.
        self._for_this_document: dict[str, bool] = {}
        self._for_this_page: dict[str, bool] = {}

    def finish(self) -> None:
        """Call it once all views are added."""
        self.switcher = self.centre.detached_bar()
        self.strip.add_tabs()
        self.strip.openRequested.connect(lambda is_open: self.set_shown("below", is_open))
        self.strip.dragged.connect(self._move_strip)
        self._set_default_sizes()
        for name in self.panels:
            if choice := self._preferences.text(f"panels/{name}"):
                self._wanted[name] = choice == "shown"
        self.restoreState(self._preferences.data("panels/across"))
        self._middle.restoreState(self._preferences.data("panels/down"))
        self.centre.currentChanged.connect(self._turn_page)
        self.right.currentChanged.connect(self.arranged)
        state = self._state
        for signal in (state.tableChanged, state.settingsChanged, state.treeChanged):
            for tabs in self._tabs:
                signal.connect(tabs.offer_pages)
        state.opened.connect(self._show_tree)
        self._show_tree()

    def view(self, key: str) -> Any:
        """Bring a page to the front, and return its view."""
        tabs, page = next((tabs, page) for tabs, page in self.pages() if page.key == key)
        tabs.setCurrentWidget(page)
        for name, panel in self.panels.items():
            if panel is tabs:
                self.show_for_now(name, True)
        return page.view

    def pages(self) -> list[tuple[Pages, Page]]:
        return [(tabs, page) for tabs in self._tabs for page in tabs.pages]

    @property
    def place(self) -> Place:
        return [tabs.currentIndex() for tabs in self._tabs], self._for_this_document

    def go_to(self, place: Place) -> None:
        front_pages, self._for_this_document = place
        for tabs, index in zip(self._tabs, front_pages, strict=True):
            tabs.setCurrentIndex(index)
        self._arrange()

    def build_next_page(self) -> bool:
        """Build one view before it is asked for, those in front first. False if all are built."""
        pages = ((tabs, page) for tabs in self.findChildren(Pages) for page in tabs.pages)
        waiting = [(tabs, page) for tabs, page in pages if not page.is_built]
        if waiting:
            _, page = max(waiting, key=lambda entry: entry[0].currentWidget() is entry[1])
            page.view.ensurePolished()
        return bool(waiting)

    def set_shown(self, name: str, is_shown: bool) -> None:
        """The user's own choice, which is remembered."""
        if name not in self._for_this_page:
            self._wanted[name] = is_shown
        self.show_for_now(name, is_shown)

    def show_for_now(self, name: str, is_shown: bool) -> None:
        if name not in self._for_this_page:
            self._for_this_document[name] = is_shown
        else:
            self._for_this_page[name] = is_shown
            if name == "right":
                self._make_room_for_page(is_shown)
        self._arrange()

    def toggle(self, name: str) -> None:
        self.set_shown(name, self.panels[name].isHidden())

    def toggle_all(self) -> None:
        are_hidden = all(panel.isHidden() for panel in self.panels.values())
        self._wanted = {} if are_hidden else dict.fromkeys(self.panels, False)
        self._for_this_document = {}
        self._turn_page()

    def remember(self) -> None:
        self._preferences.set("panels/across", self.saveState())
        self._preferences.set("panels/down", self._middle.saveState())
        for name in self.panels:
            choice = {True: "shown", False: "hidden", None: ""}[self._wanted.get(name)]
            self._preferences.set(f"panels/{name}", choice)

    def reset_layout(self) -> None:
        self._wanted = {}
        self.go_to(([0, 0, 0], {}))
        self._set_default_sizes()

    def focusInEvent(self, event: object) -> None:
        # A focus proxy would send Tab back to the tree before it had visited the other widgets.
        self.view("tree").setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (event.size().width() < _NARROW) != (event.oldSize().width() < _NARROW):
            self._arrange()
        self.strategy_panel.form.description.setVisible(self.height() >= _LOW)
        # The panels keep their widths, so a window that shrinks would squeeze only the tree.
        if event.size().width() < event.oldSize().width() and 2 * self.sizes()[1] < self.width():
            self._set_default_widths()

    @property
    def _tabs(self) -> tuple[Pages, ...]:
        return self.centre, self.below, self.right

    @property
    def _page(self) -> Page:
        return self.centre.pages[self.centre.currentIndex()]

    def _set_default_sizes(self) -> None:
        self._set_default_widths()
        below = round(self.height() * _BELOW_SHARE)
        self._middle.setSizes([self.height() - below, below])

    def _set_default_widths(self) -> None:
        width = self.width()
        left, right = (
            round(max(_LEFT, width * _LEFT_SHARE)),
            round(max(_RIGHT, width * _RIGHT_SHARE)),
        )
        self.setSizes([left, width - left - right - 2 * self.handleWidth(), right])

    def _make_room_for_page(self, has_right_panel: bool) -> None:
        """Put the left panel away while the page would be too narrow between the two."""
        room = self.width() - self.panels["left"].width() - _RIGHT
        if has_right_panel and room < getattr(self._page.view, "wanted_width", 0):
            self._for_this_page.setdefault("left", False)
        else:
            self._for_this_page.pop("left", None)

    def _move_strip(self, pixels: int) -> None:
        above, below = self._middle.sizes()
        self._middle.setSizes([above + pixels, max(below - pixels, 1)])

    def _turn_page(self) -> None:
        self._for_this_page = dict.fromkeys(self._page.crowds_out, False)
        self._arrange()

    def _show_tree(self) -> None:
        self._for_this_document = {}
        self.centre.setCurrentIndex(0)
        if self._state.is_open and self._state.table is None:  # A saved tree has no rows to show.
            self.below.setCurrentWidget(self.below.page("segments"))
        for tabs in self._tabs:
            tabs.leave_page_that_does_not_apply()
        self._arrange()

    def _arrange(self) -> None:
        shown = {"left": True, "below": False, "right": self.width() >= _NARROW}
        shown |= self._wanted | self._for_this_document | self._for_this_page
        for name, panel in self.panels.items():
            panel.setHidden(not shown[name])
        self.strip.set_open(shown["below"])
        self.strip.setVisible(self._for_this_page.get("below", True))
        # Warnings stay in view, above the page, when their panel is hidden.
        for widget, home in self._homes.items():
            layout = home if shown["left"] else self._main
            if layout.indexOf(widget) < 0:
                layout.insertWidget(0, widget)
        self.arranged.emit()


def _column(*widgets: QWidget) -> tuple[QWidget, QVBoxLayout]:
    column = QWidget()
    return column, stack(column, *widgets)
