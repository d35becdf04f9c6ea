"""The Compare tab: its bar of commands, the trees, and the tabs of results below them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QInputDialog,
    QMenu,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.exports.picture_options import Form
from granapp.project.testing import Testing
from granapp.ui.canvas.chooser import LookButton
from granapp.ui.canvas.stage import Look
from granapp.ui.session.state import State
from granapp.ui.views.compare.class_key import ClassKey
from granapp.ui.views.compare.curves_panel import CurvesPanel
from granapp.ui.views.compare.errors_panel import ErrorsPanel
from granapp.ui.views.compare.exporting import ExportMenu
from granapp.ui.views.compare.learning_panel import LearningPanel
from granapp.ui.views.compare.limits import LimitsButton
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.pruning_panel import PruningPanel
from granapp.ui.views.compare.scores_panel import ScoresPanel, SizePanel
from granapp.ui.views.compare.stability_marks import StabilityBox
from granapp.ui.views.compare.trees_panel import TreesPanel
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action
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
        self.scores = ScoresPanel(model)
        self.testing_bar = self.scores.testing_bar
        self.tabs = Pages(tr("Results"))
        self.tabs.add("scores", tr("Scores"), "", lambda: self.scores)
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
        self._key = ClassKey(model)
        self.tabs.setCornerWidget(self._key)
        self.problem = theme.label(wrap=True)
        self.retry_button = _button(tr("Try again"), "refresh", tr("Go on with the comparison."))

        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._splitter = splitter
        splitter.addWidget(self.trees)
        splitter.addWidget(self.tabs)
        splitter.setStretchFactor(0, 3)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([440, 175])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(self._commands())
        layout.addWidget(self._problem_line())
        layout.addWidget(splitter, 1)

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

    def _commands(self) -> QHBoxLayout:
        self.add_button = _button(tr("Add"), "add", tr("Add a strategy to the comparison."))
        self.add_menu = QMenu(self, toolTipsVisible=True)
        self._add_actions = {
            name: add_action(
                self.add_menu, tr(strategy.title), partial(self.model.add_strategy, name)
            )
            for name, strategy in STRATEGIES.items()
        }
        self.add_menu.addSeparator()
        add_action(self.add_menu, tr("Every strategy"), self.model.add_every_strategy)
        self.copy_action = add_action(
            self.add_menu, tr("A copy of the selected tree"), self._add_copy, icon="copy"
        )
        self.add_button.setMenu(self.add_menu)
        self.limits_button = LimitsButton(self.model)
        self.previous_button = theme.tool_button("left", tr("Previous difference"))
        self.next_button = _button(
            tr("Next difference"),
            "right",
            tr("Go to the next node at which another tree differs from the selected one."),
        )
        for button, step, keys in (
            (self.previous_button, -1, "Shift+F3"),
            (self.next_button, 1, "F3"),
        ):
            button.clicked.connect(lambda _=False, step=step: self.go_to_difference(step))
            button.setShortcut(keys)
        self.place = theme.label(role="muted")
        self.place.setMinimumWidth(1)
        self.stability_box = StabilityBox(self.model, self.trees)
        self.link_box = QCheckBox(tr("Move together"))
        self.link_box.setChecked(True)
        self.link_box.setToolTip(tr("Zooming or panning one tree moves them all."))
        self.link_box.toggled.connect(self.trees.set_linked)
        self.sideways_button = theme.tool_button(
            "tree-sideways", tr("Draw the trees from left to right")
        )
        self.sideways_button.setCheckable(True)
        self.sideways_button.toggled.connect(self.trees.set_sideways)
        self.look_button = LookButton()
        self.look_button.changed.connect(self._follow_look)
        self.fit_button = theme.tool_button(
            "fit", tr("Clear the selection, and show each tree's overview")
        )
        self.fit_button.clicked.connect(self.trees.fit)
        self.export_menu = ExportMenu(self.model, self.trees, self)
        self.export_button = _button(tr("Export"), "export", tr("Save this comparison."))
        self.export_button.setMenu(self.export_menu)

        bar = QHBoxLayout()
        bar.setContentsMargins(8, 5, 8, 5)
        bar.setSpacing(3)
        bar.addWidget(self.add_button)
        for part in (self.limits_button, self.previous_button, self.next_button, self.place):
            bar.addWidget(part)
        bar.addStretch()
        bar.addWidget(self.stability_box)
        for widget in (
            self.link_box,
            self.sideways_button,
            self.look_button,
            self.fit_button,
            self.export_button,
        ):
            bar.addWidget(widget)
        return bar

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
        self.tabs.setCurrentWidget(next(page for page in self.tabs.pages if page.key == results))
        self._seeks_difference = finds_difference
        self._show_place()

    def _show_place(self) -> None:
        stops, node = self.trees.stops, self._state.node
        if self._seeks_difference and stops and self._state.is_tree_current:
            self._seeks_difference = False
            self.go_to_difference(0)
            return
        words = tr("{place:,} of {count:,}") if node in stops else tr("{count:,} in all")
        place = stops.index(node) + 1 if node in stops else 0
        self.place.setText(words.format(place=place, count=len(stops)) if stops else "")
        for button in (self.previous_button, self.next_button):
            button.setEnabled(bool(stops))

    def _follow_if_visible(self) -> None:
        if self.isVisible():
            self._follow()

    def _follow(self) -> None:
        has_rows = self._state.dataset is not None
        problem = self.model.problem if has_rows else tr("Comparing needs a table with a target.")
        self.problem.setText(problem)
        self._banner.setVisible(bool(problem))
        self.retry_button.setVisible(has_rows)
        for widget in (self.add_button, self.limits_button, self.trees, self.tabs):
            widget.setEnabled(has_rows)
        for name, action in self._add_actions.items():
            reason = self.model.why_not(name)
            action.setEnabled(not reason)
            action.setToolTip(theme.plain(reason or tr(STRATEGIES[name].description)))
        self.export_button.setEnabled(self.model.is_complete)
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
        extra = max(min(extra, above - _LEAST_TREES_HEIGHT), 0)
        self._splitter.setSizes([above - extra, below + extra])

    def _follow_look(self, look: Look) -> None:
        self.trees.set_look(look)
        self._key.set_look(look)
        self.sideways_button.setEnabled(look.form is not Form.COMPACT)

    def _add_copy(self) -> None:
        self.model.add_copy(self.model.current)

    def _open(self, index: int) -> None:
        self.model.select(index)
        self._show_page("tree")


def _button(text: str, icon: str, tip: str) -> QPushButton:
    button = QPushButton(theme.icon(icon), text)
    button.setToolTip(theme.plain(tip))
    return button
