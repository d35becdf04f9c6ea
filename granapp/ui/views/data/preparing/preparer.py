"""The entries of the Data menu that prepare the table, and a node's Only these rows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from granapp.engine.messages import tr
from granapp.engine.model.steps import Bands
from granapp.tables.formulas.writing import conditions_text
from granapp.tables.table import TableColumn
from granapp.text.wording import rule_conditions
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing import opening
from granapp.ui.views.data.preparing.steps_view import steps_of
from granapp.ui.views.data.suggest_dialog import SuggestAction
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action


class Preparer(QObject):
    def __init__(
        self,
        state: State,
        menu: QMenu,
        selected: Callable[[], str | None],
        view: Callable[[str], QWidget],
        parent: QWidget,
    ) -> None:
        """`selected` gives the name of the column that the user has selected."""
        super().__init__(parent)
        self._state, self._selected, self._widget = state, selected, parent
        recode = partial(self._with_column, opening.recode, opening.can_recode)
        cut = partial(self._with_column, opening.cut, self._can_cut)
        self._for_tables = [
            add_action(menu, text, run, keys, icon)
            for text, run, keys, icon in (
                (tr("Re&name columns…"), self._rename, "F2", "edit"),
                (tr("Re&code values…"), recode, "Ctrl+Shift+E", "recode"),
                (tr("Cut into &bands…"), cut, "Ctrl+B", "bands"),
                (tr("Add a f&ormula column…"), self._add_formula, "Ctrl+M", "formula"),
                (tr("&Filter rows…"), self._filter, "Ctrl+Shift+L", "filter"),
            )
        ]
        menu.insertAction(self._for_tables[-1], SuggestAction(state, parent))
        self.unfilter = add_action(
            menu, tr("Remove the filter"), partial(opening.remove_filters, state)
        )
        self.steps = add_action(menu, tr("Steps"), lambda: view("steps").setFocus())
        menu.addSeparator()
        self.only_node = self._node_action(lambda: state.node)
        self.only_node.setParent(self)
        self.only_node.setShortcut("Ctrl+Shift+N")
        for signal in (state.tableChanged, state.nodeChanged, state.growingChanged):
            signal.connect(self._enable)
        self._enable()

    def add_node_action(self, menu: QMenu) -> None:
        """To this menu, and to each node's own."""
        menu.addAction(self.only_node)
        self._state.node_actions.append(self._actions_for)

    def _actions_for(self, node: int) -> list[QAction]:
        return [self._node_action(lambda: node)] if self._can_keep(node) else []

    def _node_action(self, node: Callable[[], int]) -> QAction:
        action = QAction(theme.icon("filter"), tr("Only these rows"))
        action.setToolTip(tr("Filter the table to this node's rows, and grow a tree on them"))
        action.triggered.connect(lambda: self._keep(node()))
        return action

    def _can_keep(self, node: int) -> bool:
        state = self._state
        return node > 0 and state.table is not None and state.tree_dataset is state.dataset

    def _keep(self, node: int) -> None:
        if (tree := self._state.tree) and self._can_keep(node):
            opening.add_filter(self._state, conditions_text(rule_conditions(tree, node)))

    def _rename(self) -> None:
        opening.rename(self._state, self._widget, self._selected())

    def _add_formula(self) -> None:
        opening.add_formula(self._state, self._widget)

    def _filter(self) -> None:
        opening.filter_by(self._state, self._widget, self._selected())

    def _can_cut(self, column: TableColumn) -> bool:
        has_bands = opening.step_of(self._state, column.name, Bands) is not None
        return has_bands or opening.can_cut(column)

    def _with_column(
        self, run: Callable[[State, QWidget, str], None], suits: Callable[[TableColumn], bool]
    ) -> None:
        """It asks for a column, unless the selected one suits."""
        state = self._state
        names = [c.name for c in (state.table.columns if state.table else ()) if suits(c)]
        if (name := self._selected()) and name in names:
            run(state, self._widget, name)
        elif names:
            dialog = QInputDialog(self._widget)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setWindowTitle(tr("Pick a column"))
            dialog.setLabelText(tr("Column"))
            dialog.setOkButtonText(tr("Next"))
            dialog.setCancelButtonText(tr("Cancel"))
            dialog.setOption(QInputDialog.InputDialogOption.UseListViewForComboBoxItems)
            dialog.setComboBoxItems(names)
            dialog.textValueSelected.connect(partial(run, state, self._widget))
            dialog.open()
        else:
            state.notify(tr("No column suits this step."))

    def _enable(self) -> None:
        state, table = self._state, self._state.table
        for action in self._for_tables:
            action.setEnabled(table is not None)
        self.unfilter.setEnabled(table is not None and table.file_rows is not None)
        self.steps.setEnabled(bool(steps_of(state)))
        self.only_node.setEnabled(self._can_keep(state.node))
