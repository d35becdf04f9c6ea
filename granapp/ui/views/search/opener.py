"""Opens the Search tab while a strategy with a time budget is chosen."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QTabWidget, QWidget

from granapp.engine.growing.catalogue import STRATEGIES
from granapp.ui.session.state import State


class SearchOpener(QObject):
    def __init__(
        self, state: State, tabs: QTabWidget, page: QWidget, set_open: Callable[[bool], None]
    ) -> None:
        super().__init__(tabs)
        self._state, self._tabs, self._page = state, tabs, page
        self._strategy = state.settings.strategy
        self._set_open = set_open
        self._earlier_place, self._was_open = 0, False
        state.settingsChanged.connect(self._follow_strategy)

    def _follow_strategy(self) -> None:
        before, self._strategy = self._strategy, self._state.settings.strategy
        if before == self._strategy:
            return
        is_in_front = self._tabs.currentWidget() is self._page
        if _has_budget(self._strategy) and not _has_budget(before):
            self._earlier_place, self._was_open = self._tabs.currentIndex(), self._tabs.isVisible()
            self._tabs.setCurrentWidget(self._page)
            self._set_open(True)
        elif is_in_front and _has_budget(before) and not _has_budget(self._strategy):
            self._tabs.setCurrentIndex(self._earlier_place)
            self._set_open(self._was_open)


def _has_budget(strategy: str) -> bool:
    return "budget" in STRATEGIES[strategy].options
