"""Turns what the user asks of a node into edits of the document."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from granapp.engine.errors import InputError
from granapp.engine.explain.column import ColumnAnalysis, study, values_at
from granapp.engine.explain.node import Explanation, explain
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.edits.actions import Action, Prune, Regrow
from granapp.engine.growing.edits.editing import edits_at, question_of, with_action
from granapp.engine.messages import tr
from granapp.engine.model.tree import Split, Tree
from granapp.engine.runtime.job import Job
from granapp.text.options import strategy_text
from granapp.ui.session.state import State
from granapp.ui.views.inspect.steer.regroup_dialog import RegroupDialog
from granapp.ui.views.inspect.steer.threshold_dialog import ThresholdDialog
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action

_LANE = "steer"
_MOST_IN_A_MENU = 30


class Steerer(QObject):
    def __init__(self, state: State, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window
        self._menu = QMenu(window)  # it owns the actions of a node's context menu
        state.node_actions.append(self.actions_for)

    def attach(self, menu: QMenu) -> None:
        """Make `menu` offer the actions of whichever node is selected when it opens."""
        menu.aboutToShow.connect(lambda: self._fill(menu, self._state.node))

    def actions_for(self, node: int) -> list[QAction]:
        self._fill(self._menu, node)
        return self._menu.actions()

    def split(self, explanation: Explanation, split: Split, gesture: object = None) -> None:
        tree = explanation.tree
        self._apply(tree, explanation.node, question_of(tree.schema, split), gesture)

    def adjust(self, explanation: Explanation, column: int) -> None:
        """Let the user regroup a nominal column's values, or type a threshold."""
        worker, described = self._state.worker, explanation.tree.schema.columns[column]

        def prepare(job: Job) -> Callable[[], RegroupDialog | ThresholdDialog]:
            found = _dividing_study(explanation, column)
            split = found.division.split
            if described.is_nominal:
                values = values_at(explanation, column)
                return partial(RegroupDialog, explanation, split, *values, worker, self._window)
            if found.curve is None:
                raise _one_value(explanation, column)
            return partial(ThresholdDialog, described, found.curve, split, self._window)

        def ask(build: Callable[[], RegroupDialog | ThresholdDialog]) -> None:
            dialog = build()
            dialog.accepted.connect(lambda: self.split(explanation, dialog.split))
            dialog.finished.connect(dialog.deleteLater)
            dialog.open()

        worker.submit(_LANE, prepare, ask)

    def _fill(self, menu: QMenu, node: int) -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        state, tree = self._state, self._state.tree
        if tree is None or state.tree_dataset is None:
            return
        columns, split = tree.schema.columns, tree.split(node)
        if len(columns) > _MOST_IN_A_MENU:
            add_action(menu, tr("Split on…"), partial(self._ask_for_column, tree, node))
        else:
            choices = menu.addMenu(tr("Split on"))
            for place, column in enumerate(columns):
                run = partial(self._with_explanation, tree, node, self._split_on, place)
                add_action(choices, theme.menu_text(column.name).replace("\t", " "), run)
        if split:
            is_nominal = columns[split.column].is_nominal
            text = tr("Regroup values…") if is_nominal else tr("Set the threshold…")
            run = partial(self._with_explanation, tree, node, self.adjust, split.column)
            add_action(menu, text, run)
            add_action(menu, tr("Prune here"), partial(self._apply, tree, node, Prune()))
        strategies = menu.addMenu(tr("Regrow from here with"))
        strategies.setToolTipsVisible(True)
        for name, strategy in STRATEGIES.items():
            run = partial(self._apply, tree, node, Regrow(name))
            action = add_action(strategies, tr(strategy.title), run)
            action.setToolTip(theme.plain(strategy_text(strategy, tree.schema)))
            action.setEnabled(not strategy.why_not(tree.schema))
        if here := edits_at(tree, state.edits, node):
            run = partial(state.set_edits, state.edits.without(*here))
            add_action(menu, tr("Remove this node's edit"), run)

    def _ask_for_column(self, tree: Tree, node: int) -> None:
        names = [column.name for column in tree.schema.columns]
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle(tr("Split on"))
        dialog.setLabelText(tr("Column:"))
        dialog.setComboBoxItems(names)
        dialog.setOption(QInputDialog.InputDialogOption.UseListViewForComboBoxItems)
        dialog.textValueSelected.connect(
            lambda name: self._with_explanation(tree, node, self._split_on, names.index(name))
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _with_explanation(
        self, tree: Tree, node: int, then: Callable[[Explanation, int], None], column: int
    ) -> None:
        dataset, edits = self._state.tree_dataset, self._state.tree_edits
        if dataset is not None and dataset.schema == tree.schema:
            self._state.worker.submit(
                _LANE,
                lambda job: explain(tree, node, dataset, edits, job),
                lambda explanation: then(explanation, column),
            )

    def _split_on(self, explanation: Explanation, column: int) -> None:
        self._state.worker.submit(
            _LANE,
            lambda job: _dividing_study(explanation, column).division.split,
            partial(self.split, explanation),
        )

    def _apply(self, tree: Tree, node: int, action: Action, gesture: object = None) -> None:
        state = self._state
        edits, lost = with_action(tree, state.edits, node, action)
        state.select_node(node)
        state.select_column(None)
        state.set_edits(edits, gesture)
        if lost:
            state.notify(
                tr(
                    "This replaced your edits below the node ({count}). Undo brings them back."
                ).format(count=lost)
            )


def _dividing_study(explanation: Explanation, column: int) -> ColumnAnalysis:
    found = study(explanation, column)
    if not found.division.divides:
        raise _one_value(explanation, column)
    return found


def _one_value(explanation: Explanation, column: int) -> InputError:
    name = explanation.tree.schema.columns[column].name
    return InputError(tr("{name} has only one value here.").format(name=name))
