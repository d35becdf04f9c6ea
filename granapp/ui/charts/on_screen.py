"""The Export menu's entries for whatever is on screen."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from granapp.engine.messages import tr
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.pages import Page

Command = Callable[[], object]


class OnScreen(QObject):
    def __init__(
        self, menu: QMenu, window: QWidget, centre: QWidget, save_trees: Command, copy_tree: Command
    ) -> None:
        """A centre page without a chart shows trees."""
        super().__init__(window)
        self._window, self._centre = window, centre
        self.save = add_action(
            menu,
            tr("What is on &screen…"),
            lambda: self._run(ChartMenu.save, save_trees, self._beside_focus()),
            "Ctrl+E",
        )
        self.copy = add_action(
            menu,
            tr("&Copy picture"),
            lambda: self._run(ChartMenu.copy_picture, copy_tree),
            "Ctrl+Shift+C",
            "copy",
        )
        self.charts = menu.addMenu(tr("C&harts"))
        self.choice = QMenu(window)
        menu.addSeparator()
        menu.aboutToShow.connect(self._list_charts)

    def _list_charts(self) -> None:
        for action in self.charts.actions():
            action.menu().deleteLater()
        self.charts.clear()
        for chart in ChartMenu.shown_in(self._window):
            self.charts.addMenu(chart.build(self.charts))
        self.charts.menuAction().setVisible(not self.charts.isEmpty())

    def _beside_focus(self) -> list[ChartMenu]:
        """The charts of the side panel that has the focus."""
        page = QApplication.focusWidget()
        while page is not None and not isinstance(page, Page):
            page = page.parentWidget()
        return ChartMenu.shown_in(page) if page and not self._centre.isAncestorOf(page) else []

    def _run(
        self,
        for_chart: Callable[[ChartMenu], None],
        for_trees: Command,
        beside: Sequence[ChartMenu] = (),
    ) -> None:
        """It asks which, if there are several things."""
        in_centre = ChartMenu.shown_in(self._centre)
        commands: list[tuple[str, Command]] = [] if in_centre else [(tr("Tree"), for_trees)]
        commands += [(each.name, partial(for_chart, each)) for each in (*in_centre, *beside)]
        if len(commands) == 1:
            commands[0][1]()
            return
        self.choice.clear()
        for name, command in commands:
            add_action(self.choice, name, command)
        self.choice.setActiveAction(self.choice.actions()[0])
        middle = self._centre.mapToGlobal(self._centre.rect().center())
        self.choice.popup(middle - self.choice.rect().center())
