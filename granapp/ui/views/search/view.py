"""Follows a running search, and lets the user stop it or pick a tree from its front."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.progress import Point, Progress
from granapp.engine.messages import tr
from granapp.ui.session.searches import finished_search
from granapp.ui.session.state import State
from granapp.ui.views.search.plots import FrontPlot, HistoryPlot
from granapp.ui.views.search.ways import WaysList
from granapp.ui.widgets import theme


class SearchView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._progress: Progress | None = None
        self.summary = theme.label(wrap=True)
        self.stop_button = QPushButton(tr("Stop"))
        self.stop_button.setToolTip(tr("End the search now, and keep the best tree so far."))
        self.choices = QComboBox()
        self.choices.setAccessibleName(tr("Best tree of each size"))
        self.choices.setToolTip(tr("The best tree found of each size."))
        self.choices.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.errors = HistoryPlot(tr("Errors of the best tree so far"))
        self.leaves = HistoryPlot(tr("Leaves of the best tree so far"))
        self.front = FrontPlot()
        self.ways = WaysList()
        self._hint = theme.label(role="muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)

        bar = QHBoxLayout()
        bar.addWidget(self.summary, 1)
        bar.addWidget(self.choices)
        bar.addWidget(self.stop_button)
        plots = QHBoxLayout()
        for widget, stretch in (
            (self.errors, 2),
            (self.leaves, 2),
            (self.front, 3),
            (self.ways, 4),
            (self._hint, 1),
        ):
            plots.addWidget(widget, stretch)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 4, 8, 4)
        layout.setSpacing(4)
        layout.addLayout(bar)
        layout.addLayout(plots, 1)

        self.stop_button.clicked.connect(state.stop)
        self.front.picked.connect(self._pick)
        self.choices.activated.connect(self._pick_choice)
        for signal in (
            *(state.partialChanged, state.growingChanged, state.settingsChanged),
            state.treeChanged,
        ):
            signal.connect(self._refresh)
        theme.signals.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._progress = None
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        state = self._state
        is_search = STRATEGIES[state.settings.strategy].rule is None
        if not state.is_growing and (finished := finished_search(state)):
            self._progress = finished
        elif isinstance(state.partial, Progress):
            self._progress = state.partial
        elif not (is_search and state.is_growing):  # else the old plots stay until new ones come
            self._progress = None
        progress = self._progress
        self.stop_button.setVisible(is_search and state.is_growing)
        self.summary.setVisible(progress is not None)
        for history in (self.errors, self.leaves):
            history.setVisible(bool(progress and progress.steps))
        self.ways.setVisible(bool(progress and progress.ways))
        self.front.setVisible(bool(progress and progress.front))
        self.choices.setVisible(bool(progress and progress.front and progress.steps))
        self._hint.setVisible(progress is None)
        if progress:
            self._show(progress)
        elif is_search:
            self._hint.setText(tr("Starting…") if state.is_growing else tr("No search was run."))
        else:
            self._hint.setText(tr("Auto, Genetic and Optimal show their search here."))

    def _show(self, progress: Progress) -> None:
        if not progress.steps:
            self.summary.setText(
                tr(
                    "Squared error on rows that were held out during the search. A tree without "
                    "splits has 100%."
                )
            )
            self.ways.show_ways(progress.ways)
            if progress.front:
                curve = [Point(leaves, 100 * share) for leaves, share in progress.front]
                self.front.show_front(
                    curve, progress.tree.n_leaves, tr("Error (%)"), self.summary.text()
                )
            return
        done = [step.done for step in progress.steps]
        errors = [step.best.errors for step in progress.steps]
        self.summary.setText(tr("The best tree so far, and its errors on the training rows."))
        basis = tr("Errors are those on the training rows.")
        self.errors.show_history(done, errors, tr("Errors"), basis)
        self.leaves.show_history(
            done, [step.best.leaves for step in progress.steps], tr("Leaves"), ""
        )
        if not progress.front:
            return
        self.front.show_front(progress.front, progress.tree.n_leaves, tr("Errors"), basis)
        if self.choices.view().isVisible():
            return
        self.choices.clear()
        for point in progress.front:
            text = tr("Leaves: {leaves:,}, errors: {errors:,}").format(**point._asdict())
            self.choices.addItem(text, point.leaves)
        self.choices.setCurrentIndex(self.choices.findData(progress.tree.n_leaves))

    def _pick_choice(self, place: int) -> None:
        self._pick(self.choices.itemData(place))

    def _pick(self, leaves: int) -> None:
        if "max_leaves" in STRATEGIES[self._state.settings.strategy].options:
            self._state.set_settings(replace(self._state.settings, max_leaves=leaves))
