"""The settings of the tree, at the top left of the window."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from granapp.ui.session.searches import finished_search
from granapp.ui.session.state import State
from granapp.ui.widgets.layouts import ScrollingPanel
from granapp.ui.widgets.settings_form import SettingsForm


class StrategyPanel(ScrollingPanel):
    """As tall as its form; it scrolls only on a screen that is too low for that."""

    settingsShown = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.form = SettingsForm(state.settings)
        self._page = QWidget()
        layout = QVBoxLayout(self._page)
        layout.setContentsMargins(8, 3, 8, 5)
        layout.addWidget(self.form)
        layout.addStretch()
        self.setWidget(self._page)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.form.edited.connect(state.set_settings)
        state.settingsChanged.connect(self._show_settings)
        for signal in (state.tableChanged, state.treeChanged):
            signal.connect(self._show_target)
        state.treeChanged.connect(self._show_sizes)
        state.opened.connect(self._start_afresh)
        self._start_afresh()

    def sizeHint(self) -> QSize:
        width = max(self.width(), self.minimumSizeHint().width())
        # Without the description, the page has no height for a width.
        return QSize(
            width, max(self._page.heightForWidth(width), self._page.minimumSizeHint().height())
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(self._page.minimumSizeHint().width(), 120)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A scroll bar that was needed for a moment would narrow the text, and so stay needed.
        fits, policies = self.height() >= self.sizeHint().height(), Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policies.ScrollBarAlwaysOff if fits else policies.ScrollBarAsNeeded
        )
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def _start_afresh(self) -> None:
        self.form.forget_choices()
        self.form.show_sizes(finished_search(self._state))
        self.form.setEnabled(self._state.table is not None)
        self._show_target()
        self._show_settings()

    def _show_target(self) -> None:
        dataset, tree = self._state.dataset, self._state.tree
        known = dataset or tree
        self.form.show_target(known.schema if known else None, tree.loss_unit if tree else 1.0)

    def _show_sizes(self) -> None:
        # The old curve stays during a new search, so that the form does not jump.
        if not self._state.is_growing:
            self.form.show_sizes(finished_search(self._state))

    def _show_settings(self) -> None:
        self.form.show_settings(self._state.settings)
        self.settingsShown.emit()
