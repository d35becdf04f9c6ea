"""The filters that a cell of the Data tab offers."""

from functools import partial
from math import isnan

from PySide6.QtWidgets import QMenu

from granapp.engine.messages import tr
from granapp.engine.model.schema import Column, Kind
from granapp.tables.columns.ranges import cut_text
from granapp.tables.columns.spelling import is_no_value, quoted, tidy
from granapp.tables.formulas.picks import IN, NOT_IN, Pick
from granapp.tables.table import TableColumn
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.opening import add_filter
from granapp.ui.widgets import theme


def add_cell_filters(state: State, menu: QMenu, column: TableColumn, row: int) -> None:
    """They go to the top of the column's menu."""
    described, first = Column(column.name, column.choices.kind), menu.actions()[0]
    if (value := _value(column, row)) is None:
        picks = {
            tr("Only rows where it is missing"): Pick(described, with_missing=True),
            tr("Leave out rows where it is missing"): Pick(described, NOT_IN),
        }
    else:
        picks = {
            tr("Only rows with {value}"): Pick(described, IN, (value,)),
            tr("Leave out rows with {value}"): Pick(
                described, NOT_IN, (value,), column.missing > 0
            ),
        }
        if not described.is_nominal:
            picks[tr("Only rows with at least {value}")] = Pick(described, ">=", (value,))
            picks[tr("Only rows with at most {value}")] = Pick(described, "<=", (value,))
    shown = theme.menu_text(quoted(value or "", 24)) if described.is_nominal else value
    for text, pick in picks.items():
        action = menu.addAction(text.format(value=shown), partial(add_filter, state, pick.text))
        action.setIcon(theme.icon("filter"))
        menu.insertAction(first, action)
    menu.insertSeparator(first)


def _value(column: TableColumn, row: int) -> str | None:
    meaning = column.own_meaning
    if meaning.has_too_many_values:
        return None if is_no_value(text := tidy(column.source.text(row))) else text
    cell = meaning.cell(row)
    if column.choices.kind is Kind.NOMINAL:
        return meaning.values[int(cell)] if cell >= 0 else None
    return None if isnan(cell) else cut_text(cell, column.choices.kind)
