"""What can be done to a column, from the column list and from the table's header alike."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.columns.notes import READ_AS
from granapp.tables.table import Role, Table, TableColumn
from granapp.ui.session.state import State
from granapp.ui.views.data.order_dialog import OrderDialog
from granapp.ui.views.data.ranges_dialog import RangesDialog


def column_menu(state: State, column: TableColumn, parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    name = column.name

    def add(
        text: str, is_checked: bool, change: Callable[[Table], Table], is_enabled: bool = True
    ) -> None:
        action = menu.addAction(text, lambda: state.change_table(change))
        action.setCheckable(True)
        action.setChecked(is_checked)
        action.setEnabled(is_enabled)

    is_target, is_used = column.role is Role.TARGET, column.role is Role.FEATURE
    other_role = Role.IGNORED if is_used else Role.FEATURE
    add(tr("Use in the tree"), is_used, lambda t: t.with_role(name, other_role), not is_target)
    add(tr("Predict this column"), is_target, lambda t: t.with_target(name), not is_target)
    is_group = column.role is Role.GROUP
    group_role = Role.IGNORED if is_group else Role.GROUP
    add(
        tr("Keep its rows together in tests"),
        is_group,
        lambda t: t.with_role(name, group_role),
        not is_target,
    )
    is_weight = column.role is Role.WEIGHT
    weight_role = Role.IGNORED if is_weight else Role.WEIGHT
    can_weigh = is_weight or (not is_target and column.kind is Kind.NUMERIC)
    add(tr("Weigh the rows by it"), is_weight, lambda t: t.with_role(name, weight_role), can_weigh)
    if is_weight:
        menu.addSeparator()
        are_counts = column.choices.are_counts
        add(tr("They are counts of rows"), are_counts, lambda t: t.with_weights_as_counts(True))
        add(
            tr("They are sampling weights"),
            not are_counts,
            lambda t: t.with_weights_as_counts(False),
        )
    menu.addSeparator()
    for kind, text in READ_AS.items():
        add(tr(text), kind is column.chosen_kind, _with_kind(name, kind))
    menu.addSeparator()
    if column.choices.kind is Kind.NOMINAL:
        merged = column.choices.merge_case
        add(tr("Ignore letter case"), merged, lambda t: t.with_case_merged(name, not merged))
    if can_order(column):
        text = tr("Order the classes…") if is_target else tr("Order the values…")
        menu.addAction(text, lambda: OrderDialog(state, column, parent).open())
    if is_target and column.choices.kind is not Kind.NOMINAL:
        menu.addAction(
            tr("Number, ranges or classes…"), lambda: RangesDialog(state, column, parent).open()
        )
    return menu


def can_order(column: TableColumn) -> bool:
    return len(column.values) > 1 and not column.class_cuts


def _with_kind(name: str, kind: Kind) -> Callable[[Table], Table]:
    return lambda t: t if t.column(name).chosen_kind is kind else t.with_kind(name, kind)
