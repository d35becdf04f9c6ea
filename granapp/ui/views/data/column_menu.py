"""What can be done to a column, from the column list and from the table's header alike."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Bands, Formula
from granapp.tables.columns.notes import READ_AS, kind_text
from granapp.tables.table import Role, Table, TableColumn
from granapp.ui.session.state import State
from granapp.ui.views.data.order_dialog import OrderDialog
from granapp.ui.views.data.preparing import opening
from granapp.ui.views.data.preparing.step_dialog import Change
from granapp.ui.views.data.ranges_dialog import RangesDialog
from granapp.ui.widgets.actions import add_action


def column_menu(state: State, column: TableColumn, parent: QWidget) -> QMenu:
    """Its role, then what prepares it, then how it is read."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    name, role = column.name, column.role

    def add(
        to: QMenu, text: str, is_checked: bool, change: Change, is_enabled: bool = True
    ) -> None:
        action = to.addAction(text, lambda: state.change_table(change))
        action.setCheckable(True)
        action.setChecked(is_checked)
        action.setEnabled(is_enabled)

    def add_role(to: QMenu, text: str, wanted: Role, is_enabled: bool = True) -> None:
        other = Role.IGNORED if role is wanted else wanted
        add(to, text, role is wanted, lambda t: t.with_role(name, other), is_enabled)

    is_target = role is Role.TARGET
    add_role(menu, tr("Use in the tree"), Role.FEATURE, not is_target)
    add(menu, tr("Predict this column"), is_target, lambda t: t.with_target(name), not is_target)
    roles = menu.addMenu(tr("Other roles"))
    roles.setEnabled(not is_target)
    add_role(roles, tr("Keep its rows together in tests"), Role.GROUP)
    can_weigh = role is Role.WEIGHT or column.kind is Kind.NUMERIC
    add_role(roles, tr("Weigh the rows by it"), Role.WEIGHT, can_weigh)
    if role is Role.WEIGHT:
        roles.addSeparator()
        for text, counts in (
            (tr("They are counts of rows"), True),
            (tr("They are sampling weights"), False),
        ):
            change = partial(Table.with_weights_as_counts, are_counts=counts)
            add(roles, text, counts == column.choices.are_counts, change)
    menu.addSeparator()
    _add_steps(menu, state, column, parent)
    menu.addSeparator()
    kinds = menu.addMenu(tr("Kind: {kind}").format(kind=kind_text(column.chosen_kind)))
    for kind, text in READ_AS.items():
        add(kinds, tr(text), kind is column.chosen_kind, _with_kind(name, kind))
    if column.choices.kind is Kind.NOMINAL:
        merged = column.choices.merge_case
        kinds.addSeparator()
        add(kinds, tr("Ignore letter case"), merged, lambda t: t.with_case_merged(name, not merged))
    if can_order(column):
        text = tr("Order the classes…") if is_target else tr("Order the values…")
        menu.addAction(text, lambda: OrderDialog(state, column, parent).open())
    if is_target and column.choices.kind is not Kind.NOMINAL:
        menu.addAction(
            tr("Number, ranges or classes…"), lambda: RangesDialog(state, column, parent).open()
        )
    return menu


def _add_steps(menu: QMenu, state: State, column: TableColumn, parent: QWidget) -> None:
    def add(text: str, icon: str, run: Callable[[State, QWidget, str], None]) -> None:
        add_action(menu, text, partial(run, state, parent, column.name), icon=icon)

    add(tr("Rename…") + "\tF2", "edit", opening.rename)
    if opening.can_recode(column):
        add(tr("Recode values…"), "recode", opening.recode)
    if opening.step_of(state, column.name, Bands) is not None:
        add(tr("Change the bands…"), "bands", opening.cut)
    elif opening.can_cut(column):
        add(tr("Cut into bands…"), "bands", opening.cut)
    if (place := opening.step_of(state, column.name, Formula)) is not None:
        run = partial(opening.edit_step, state, parent, place)
        add_action(menu, tr("Change the formula…"), run, icon="formula")
    else:
        add(tr("Use in a formula…"), "formula", opening.add_formula)
    add(tr("Filter rows…"), "filter", opening.filter_by)


def can_order(column: TableColumn) -> bool:
    return len(column.values) > 1 and not column.class_cuts


def _with_kind(name: str, kind: Kind) -> Change:
    return lambda t: t if t.column(name).chosen_kind is kind else t.with_kind(name, kind)
