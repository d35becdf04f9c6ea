"""The Compare tab: its bar of commands, the trees, and the tabs of results below them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QInputDialog,
    QMenu,
    QPushButton,
    QSplitter,
    QWidget,
)

from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.messages import tr
from granapp.project.testing import Testing
from granapp.ui.session.state import State
from granapp.ui.views.compare.class_key import ClassKey
from granapp.ui.views.compare.command_bar import CommandBar
from granapp.ui.views.compare.curves_panel import CurvesPanel
from granapp.ui.views.compare.errors_panel import ErrorsPanel
from granapp.ui.views.compare.exporting import ExportMenu
from granapp.ui.views.compare.learning_panel import LearningPanel
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.pruning_panel import PruningPanel
from granapp.ui.views.compare.scores_panel import ScoresPanel, SizePanel
from granapp.ui.views.compare.trees_panel import TreesPanel
from granapp.ui.widgets import theme
from granapp.ui.widgets.layouts import stack
from granapp.ui.widgets.pages import Pages

_LEAST_TREES_HEIGHT = 240
_PLOTS_HEIGHT = 340
_PANE_WIDTH = 260


class CompareView(QWidget):
    def __init__(
        self,
        state: State,
        show_page: Callable[[str], object],
        exports: QMenu,
        study: Callable[[list[Configuration], Testing], None],
    ) -> None:
        """While the view is visible, its export actions are also in the menu `exports`."""
        super().__init__()
        self._state, self._show_page = state, show_page
        self._seeks_difference = False  # while the trees are growing
        self.model = model = CompareModel(state, self)
        self.trees = TreesPanel(model)
        self.commands = CommandBar(model, self.trees)
        self.look_button = self.commands.look_button
        self.export_menu = ExportMenu(model, self.trees, self)
        self.scores = ScoresPanel(model)
        self.testing_bar = self.scores.testing_bar
        self.tabs = Pages(tr("Results"))
        # Until its page is built, the panel has no parent, and would outlive the window.
        _ = self.tabs.add("scores", tr("Scores"), "", lambda: self.scores).view
        for key, title, tip, build in (
            ("size", tr("Size"), tr("Score against size"), SizePanel),
            (
                "curves",
                tr("Curves"),
                tr("Rows finished by each depth, ROC and column importance"),
                CurvesPanel,
            ),
            (
                "errors",
                tr("Errors and disagreements"),
                tr("Confusion matrix, or predicted against actual, and the rows"),
                ErrorsPanel,
            ),
            ("learning", tr("Learning curve"), tr("Would more rows help?"), LearningPanel),
            ("pruning", tr("Pruning"), tr("Errors against size, and where to prune"), PruningPanel),
        ):
            self.tabs.add(key, title, tip, partial(build, model))
        class_key = ClassKey(model)
        self.look_button.changed.connect(class_key.set_look)
        self.tabs.setCornerWidget(class_key)
        self.problem = theme.label(wrap=True)
        self.retry_button = QPushButton(theme.icon("refresh"), tr("Try again"))

        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._splitter = splitter
        splitter.addWidget(self.trees)
        splitter.addWidget(self.tabs)
        splitter.setStretchFactor(0, 3)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([440, 175])
        stack(self, self.commands, self._problem_line(), splitter, main=splitter)

        self.commands.differenceRequested.connect(self.go_to_difference)
        self.trees.renameRequested.connect(self.rename)
        self.trees.walked.connect(self._show_place)
        self.trees.openRequested.connect(self._open)
        self.scores.table.renameRequested.connect(self.rename)
        self.scores.study_button.clicked.connect(lambda: study(model.configurations, model.testing))
        self.scores.outgrown.connect(self._make_room)
        self.tabs.currentChanged.connect(self._turn_tab)
        self._scores_sizes: list[int] | None = None  # while another tab has taken more room
        model.changed.connect(self._follow_if_visible)
        self.export_menu.addSeparator()
        exports.insertActions(exports.actions()[0], self.export_menu.actions())
        self._offer_exports(False)
        self._follow()

    @property
    def wanted_width(self) -> int:
        return _PANE_WIDTH * len(self.model.shown)

    def _problem_line(self) -> QWidget:
        self._banner = QFrame()
        self._banner.setObjectName("banner")
        line = QHBoxLayout(self._banner)
        line.setContentsMargins(8, 3, 8, 3)
        line.addWidget(self.problem, 1)
        line.addWidget(self.retry_button)
        self.retry_button.clicked.connect(self.model.restart)
        return self._banner

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.model.set_active(True)
            self._follow()
            self._offer_exports(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # it goes on while the window is minimised
            self.model.set_active(False)
            self._seeks_difference = False
            self._offer_exports(False)

    def _offer_exports(self, is_offered: bool) -> None:
        for action in self.export_menu.actions():
            action.setVisible(is_offered)

    def rename(self, index: int) -> None:
        self.name_dialog = dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Rename a tree"))
        dialog.setLabelText(tr("Without a name, a tree is named after what sets it apart."))
        dialog.setTextValue(self.model.configurations[index].name)
        dialog.textValueSelected.connect(partial(self.model.rename, index))
        dialog.open()

    def go_to_difference(self, step: int = 1) -> None:
        self._show_page("why")
        self.trees.walk(step)

    def start_over(self, results: str, finds_difference: bool) -> None:
        """Show every tree's overview and a tab of results, and perhaps the first difference."""
        self.model.show_all()
        self.trees.fit()
        self.tabs.setCurrentWidget(self.tabs.page(results))
        self._seeks_difference = finds_difference
        self._show_place()

    def _show_place(self) -> None:
        if self._seeks_difference and self.trees.stops and self._state.is_tree_current:
            self._seeks_difference = False
            self.go_to_difference(0)
        else:
            self.commands.show_place()

    def _follow_if_visible(self) -> None:
        if self.isVisible():
            self._follow()

    def _follow(self) -> None:
        has_rows = self._state.dataset is not None
        problem = self.model.problem if has_rows else tr("Comparing needs a table with a target.")
        self.problem.setText(problem)
        self._banner.setVisible(bool(problem))
        self.retry_button.setVisible(has_rows)
        for widget in (self.trees, self.tabs):
            widget.setEnabled(has_rows)
        self.commands.follow()
        for action in self.export_menu.actions():
            action.setEnabled(self.model.is_complete)

    def _turn_tab(self, place: int) -> None:
        """Plots get more height than the scoreboard needs, and give it back."""
        if place and self._scores_sizes is None:
            self._scores_sizes = self._splitter.sizes()
            self._make_room(_PLOTS_HEIGHT - self.tabs.height())
        elif not place and self._scores_sizes:
            self._splitter.setSizes(self._scores_sizes)
            self._scores_sizes = None

    def _make_room(self, extra: int) -> None:
        """Enlarge the scoreboard's area as far as the trees stay legible."""
        above, below = self._splitter.sizes()
        least = min(_LEAST_TREES_HEIGHT, round(0.4 * (above + below)))
        extra = max(min(extra, above - least), 0)
        self._splitter.setSizes([above - extra, below + extra])

    def _open(self, index: int) -> None:
        self.model.select(index)
        self._show_page("tree")
