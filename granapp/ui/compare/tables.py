"""What Compare's three tables have in common."""

from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

Index: TypeAlias = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_TOP = QModelIndex()


class Grid(QAbstractTableModel):
    """A table of a known size, which says what is in a cell or a heading when asked."""

    _size = (0, 0)

    def cell(self, row: int, column: int, role: int) -> Any:
        raise NotImplementedError

    def column_heading(self, column: int, role: int) -> Any:
        raise NotImplementedError

    def row_heading(self, row: int, role: int) -> Any:
        return None

    def renew(self, n_rows: int, n_columns: int) -> None:
        self.beginResetModel()
        self._size = (n_rows, n_columns)
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._size[0]

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._size[1]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.cell(index.row(), index.column(), role) if index.isValid() else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            return self.column_heading(section, role) if section < self._size[1] else None
        return self.row_heading(section, role) if section < self._size[0] else None


def set_up(
    view: QTableView, model: QAbstractItemModel, name: str, selects_rows: bool = True
) -> None:
    view.setWordWrap(False)
    view.setAccessibleName(name)
    view.setTabKeyNavigation(False)
    model.setParent(view)
    view.setModel(model)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    view.setCornerButtonEnabled(False)
    view.setObjectName("results")
    for header in (view.horizontalHeader(), view.verticalHeader()):
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 8)
    if selects_rows:
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.verticalHeader().hide()
        view.setShowGrid(False)
