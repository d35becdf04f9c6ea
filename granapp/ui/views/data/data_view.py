"""The Data tab: the rows of the selected node, sortable by any column."""

from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from granapp.engine.arrays import Longs, Mask
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.tables.columns.sorting import sorted_rows
from granapp.tables.table import Table
from granapp.ui.session.state import State
from granapp.ui.views.data.column_menu import column_menu
from granapp.ui.views.data.preparing.cell_filters import add_cell_filters
from granapp.ui.widgets import theme
from granapp.ui.widgets.grid import Grid, GridColumn
from granapp.ui.widgets.layouts import stack

_LANE = "data.rows"


class DataView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._is_stale = True
        self._table: Table | None = None  # the table that the grid shows
        self.grid = Grid(tr("Rows of the table"))
        self.caption = theme.label(role="muted")
        self.caption.setMinimumWidth(50)
        self.show_all = theme.link(tr("Show all rows"))
        self.show_all.clicked.connect(self._show_all)
        self._bar = QWidget()
        bar = QHBoxLayout(self._bar)
        bar.setContentsMargins(12, 0, 8, 0)
        bar.addWidget(self.caption, 1)
        bar.addWidget(self.show_all)
        stack(self, self._bar, self.grid)
        self.setFocusProxy(self.grid)

        header = self.grid.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._update)
        for widget in (header, self.grid):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(self._show_menu)
        self.grid.selectionModel().selectionChanged.connect(self._select_row)
        state.opened.connect(self._forget_sorting)
        state.tableChanged.connect(self._update)
        state.shownRowsChanged.connect(self._update)
        state.rowChanged.connect(self._show_selected_row)

    @property
    def current_name(self) -> str | None:
        index = self.grid.currentIndex()
        return self.grid.cells.columns[index.column()].title if index.isValid() else None

    def showEvent(self, event: object) -> None:
        if self._is_stale:
            self._update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._state.select_row(None)
        else:
            super().keyPressEvent(event)

    def _forget_sorting(self) -> None:
        self.grid.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _update(self) -> None:
        state, header = self._state, self.grid.horizontalHeader()
        table, mask = state.table, state.shown_rows
        state.worker.cancel(_LANE)
        self._is_stale = not self.isVisible()
        if self._is_stale:
            return
        if table is None:
            self._table = None
            self.grid.show_cells([], range(0))
            self._say(tr("A saved tree holds no rows. Open a table to see some."), False)
            return
        if mask is not None and len(mask) != table.n_rows:
            mask = None  # the mask is of the previous table, and a new one is on its way
        by = header.sortIndicatorSection()
        by = by if by < len(table.columns) else -1
        caption = "" if mask is None else tr(state.shown_caption)
        if mask is None and by < 0:
            self._show(table, caption, range(table.n_rows))
            return
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        state.worker.submit(
            _LANE,
            partial(_rows_to_show, table, mask, by, descending),
            partial(self._show, table, caption),
            label=tr("Sorting") if by >= 0 else "",
        )

    def _show(self, table: Table, caption: str, rows: Longs | range) -> None:
        columns = self.grid.cells.columns
        if table is not self._table:
            self._table, columns = table, [GridColumn.of(column) for column in table.columns]
        self.grid.cells.file_rows = table.file_rows
        self.grid.show_cells(columns, rows)
        is_part = bool(caption) or len(rows) < table.n_rows
        message = tr("{n:,} of {total:,} rows {where}")
        self._say(message.format(n=len(rows), total=table.n_rows, where=caption) * is_part, is_part)
        self._show_selected_row()

    def _say(self, caption: str, is_part: bool) -> None:
        self.caption.setText(caption)
        self.show_all.setVisible(is_part)
        self._bar.setVisible(bool(caption))

    def _show_all(self) -> None:
        self._state.select_node(0)
        self._state.show_rows(None)

    def _selected_row(self) -> int | None:
        selection = self.grid.selectionModel().selection()
        return self.grid.cells.file_row(selection.first().top()) if selection.count() else None

    def _select_row(self) -> None:
        self._state.select_row(self._selected_row())

    def _show_selected_row(self) -> None:
        row = self._state.row
        if row == self._selected_row():
            return
        place = None if row is None else self.grid.cells.place_of(row)
        if place is None:
            self.grid.selectionModel().reset()  # without a signal: the row stays selected elsewhere
            self.grid.viewport().update()
        else:
            column = max(self.grid.columnAt(0), 0)
            self.grid.setCurrentIndex(self.grid.cells.index(place, column, QModelIndex()))

    def _show_menu(self, point: QPoint) -> None:
        place, header = self.grid.columnAt(point.x()), self.grid.horizontalHeader()
        if self._table is None or place < 0:
            return
        column, is_cell = self._table.columns[place], self.sender() is not header
        menu = column_menu(self._state, column, self)
        if is_cell and (line := self.grid.rowAt(point.y())) >= 0:
            add_cell_filters(self._state, menu, column, self.grid.cells.file_row(line))
        menu.addSeparator()
        sorting = menu.addMenu(tr("Sort"))
        for text, by, order in (
            (tr("Sort ascending"), place, Qt.SortOrder.AscendingOrder),
            (tr("Sort descending"), place, Qt.SortOrder.DescendingOrder),
            (tr("Order of the file"), -1, Qt.SortOrder.AscendingOrder),
        ):
            sorting.addAction(text, partial(header.setSortIndicator, by, order))
        clicked = self.grid.viewport() if is_cell else header
        menu.popup(clicked.mapToGlobal(point))


def _rows_to_show(table: Table, mask: Mask | None, by: int, descending: bool, _: Job) -> Longs:
    rows = np.arange(table.n_rows) if mask is None else np.flatnonzero(mask)
    return rows if by < 0 else sorted_rows(table.columns[by], rows, descending)
