"""Tabs whose views are built when they are first looked at."""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QSizePolicy, QTabBar, QTabWidget, QVBoxLayout, QWidget

from granapp.ui.widgets import theme


class Page(QWidget):
    def __init__(
        self,
        key: str,
        title: str,
        tip: str,
        build: Callable[[], QWidget],
        crowds_out: tuple[str, ...],
        applies: Callable[[], object],
    ) -> None:
        super().__init__()
        self.key, self.title, self.tip = key, title, tip
        self.crowds_out = crowds_out  # The panels that are hidden while this page is shown.
        self.applies = applies  # While it does not, its tab is hidden unless it is in front.
        self._build = build
        self._view: QWidget | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._ignore_size_hint()

    @property
    def is_built(self) -> bool:
        return self._view is not None

    @property
    def view(self) -> Any:
        if self._view is None:
            self._view = self._build()
            self._layout.addWidget(self._view)
        return self._view

    def showEvent(self, event: object) -> None:
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        try:
            self.view.show()
        except Exception:
            # An exception that propagated through Qt's show event would crash PySide.
            sys.excepthook(*sys.exc_info())

    def hideEvent(self, event: object) -> None:
        self._ignore_size_hint()

    def _ignore_size_hint(self) -> None:
        """Ignore the size hint, or the widest page could make the window too wide."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)


class Pages(QTabWidget):
    def __init__(self, name: str) -> None:
        super().__init__(documentMode=True)
        self.setAccessibleName(name)
        self.tabBar().setAccessibleName(name)
        self.tabBar().setExpanding(False)
        self.pages: list[Page] = []
        self._bar = self.tabBar()
        self.currentChanged.connect(self.offer_pages)

    def add(
        self,
        key: str,
        title: str,
        tip: str,
        build: Callable[[], QWidget],
        crowds_out: tuple[str, ...] = (),
        applies: Callable[[], object] = lambda: True,
    ) -> Page:
        page = Page(key, title, tip, build, crowds_out, applies)
        self.pages.append(page)
        self.setTabToolTip(self.addTab(page, title), theme.plain(tip))
        return page

    def page(self, key: str) -> Page:
        return next(page for page in self.pages if page.key == key)

    def offer_pages(self) -> None:
        """Show the tabs of the pages that apply now."""
        self._bar.setCurrentIndex(self.currentIndex())
        for place, page in enumerate(self.pages):
            is_offered = place == self.currentIndex() or bool(page.applies())
            if self._bar.isTabVisible(place) != is_offered:
                self._bar.setTabVisible(place, is_offered)
                self._bar.updateGeometry()

    def leave_page_that_does_not_apply(self) -> None:
        if not self.pages[self.currentIndex()].applies():
            self.setCurrentIndex(0)
        self.offer_pages()

    def name_shortcut(self, page: Page, keys: QKeySequence) -> None:
        tip = f"{page.tip} ({keys.toString(QKeySequence.SequenceFormat.NativeText)})"
        self._bar.setTabToolTip(self.indexOf(page), theme.plain(tip))

    def detached_bar(self) -> QTabBar:
        """A bar to put elsewhere, in place of the one above the pages."""
        bar = self._bar = QTabBar(expanding=False, usesScrollButtons=False)
        bar.setAccessibleName(self.accessibleName())
        for place in range(self.count()):
            bar.setTabToolTip(bar.addTab(self.tabText(place)), self.tabToolTip(place))
        bar.currentChanged.connect(self.setCurrentIndex)
        self.tabBar().hide()
        # Otherwise Tab would stick here, passing the focus to the bar that is hidden.
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return bar
