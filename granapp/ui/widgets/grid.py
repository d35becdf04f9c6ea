"""A table view that asks for only the cells on screen, so any number of rows costs the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QObject, Qt
from PySide6.QtCore import QPersistentModelIndex as Persistent
from PySide6.QtGui import QColor, QFont, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from granapp.engine.arrays import Longs
from granapp.engine.model.dataset import row_number
from granapp.engine.model.schema import Kind
from granapp.tables.columns.distribution import scale_of_target
from granapp.tables.columns.notes import description
from granapp.tables.table import Role, TableColumn
from granapp.text.class_colours import colours_of
from granapp.ui.widgets import theme

_Role = Qt.ItemDataRole
_NO_PARENT = QModelIndex()
_MOST_CHARACTERS = 300
_SAMPLED_ROWS, _SAMPLED_COLUMNS = 12, 60
_WIDEST, _SWATCH = 260, 22


@dataclass(frozen=True)
class GridColumn:
    """A column of the grid. Its callbacks take a row index of the table."""

    title: str
    text: Callable[[int], str]
    tip: Callable[[], str] = str
    is_number: bool = False
    is_bold: bool = False
    is_muted: Callable[[int], bool] = lambda _: False
    swatch: Callable[[int], str] = lambda _: ""  # the colour of the row's target
    width: int = 0  # in pixels, where the first rows are no guide

    @classmethod
    def of(cls, column: TableColumn, title: str = "") -> "GridColumn":
        meaning, is_target = column.meaning, column.role is Role.TARGET

        def is_muted(row: int) -> bool:
            cell = meaning.cell(row)
            is_missing = cell < 0 if column.kind is Kind.NOMINAL else cell != cell
            return is_missing or column.role is Role.IGNORED

        scale = scale_of_target(column) if is_target and column.kind is not Kind.NOMINAL else None

        def swatch(row: int) -> str:
            if scale:
                return "" if is_muted(row) else scale.colour(meaning.cell(row))
            if not is_target or (code := int(meaning.cell(row))) < 0:
                return ""
            return colours_of(column.values, bool(column.class_cuts))[code]

        return cls(
            title or column.name,
            column.source.text,
            lambda: description(column),
            column.kind is Kind.NUMERIC,
            is_target,
            is_muted,
            swatch,
        )


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns: Sequence[GridColumn] = ()
        self._rows: Longs | range = range(0)
        self.file_rows: Longs | None = None  # the file's own row for each, if there is a filter
        self._bold = QFont()
        self._bold.setBold(True)

    def show(self, columns: Sequence[GridColumn], rows: Longs | range) -> None:
        self.beginResetModel()
        self.columns, self._rows = columns, rows
        self.endResetModel()

    def file_row(self, place: int) -> int:
        return int(self._rows[place])

    def place_of(self, file_row: int) -> int | None:
        if isinstance(self._rows, range):
            return file_row if file_row in self._rows else None
        is_it = self._rows == file_row
        return int(is_it.argmax()) if is_it.any() else None

    def rowCount(self, parent: QModelIndex | Persistent = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: QModelIndex | Persistent = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: QModelIndex | Persistent, role: int = _Role.DisplayRole) -> Any:
        if (answer := _ANSWERS.get(role)) is None or not index.isValid():
            return None
        return answer(self.columns[index.column()], self.file_row(index.row()))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_asked = role == _Role.DisplayRole and 0 <= section < len(self._rows)
            if not is_asked:
                return None
            return str(row_number(self.file_row(section), self.file_rows))
        if not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == _Role.ToolTipRole:
            return theme.plain(column.tip() or column.title)
        if role == _Role.TextAlignmentRole and column.is_number:
            return _RIGHT
        if role == _Role.FontRole and column.is_bold:
            return self._bold
        return column.title if role == _Role.DisplayRole else None


def _shown_text(column: GridColumn, row: int) -> str:
    return column.text(row)[:_MOST_CHARACTERS].strip().replace("\n", " ⏎ ")


_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ANSWERS: dict[int, Callable[[GridColumn, int], Any]] = {
    _Role.DisplayRole: _shown_text,
    _Role.ToolTipRole: lambda c, row: (
        theme.plain(text[:2000]) if len(text := c.text(row)) > 12 else None
    ),
    _Role.TextAlignmentRole: lambda c, _: _RIGHT if c.is_number else None,
    _Role.ForegroundRole: lambda c, row: QColor(theme.colours().muted) if c.is_muted(row) else None,
    _Role.DecorationRole: lambda c, row: QColor(colour) if (colour := c.swatch(row)) else None,
}


class Grid(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setObjectName("grid")
        down, across = self.verticalHeader(), self.horizontalHeader()
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setMinimumSectionSize(10)
        down.setDefaultSectionSize(self.fontMetrics().height() + 5)
        down.setDefaultAlignment(_RIGHT)
        across.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        # A header that shares the selection asks, for each row, whether its column is selected.
        for header in (down, across):
            header.setHighlightSections(False)
            header.setSelectionModel(QItemSelectionModel(self.cells, self))

    def show_cells(self, columns: Sequence[GridColumn], rows: Longs | range) -> None:
        """Show these columns and rows. Widths are kept unless the titles or the target change."""
        shown = [(c.title, c.is_bold) for c in self.cells.columns]
        is_same = [(c.title, c.is_bold) for c in columns] == shown
        self.cells.show(columns, rows)
        if not is_same:
            # Qt would elide a title of two lines as if it were one.
            has_two_lines, mode = any("\n" in c.title for c in columns), Qt.TextElideMode
            self.horizontalHeader().setTextElideMode(
                mode.ElideNone if has_two_lines else mode.ElideRight
            )
            self._fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.currentIndex().isValid():
            row = self.cells.file_row(self.currentIndex().row())
            QGuiApplication.clipboard().setText("\t".join(c.text(row) for c in self.cells.columns))
        else:
            super().keyPressEvent(event)

    def _fit_columns(self) -> None:
        metrics, n_rows = self.fontMetrics(), self.cells.rowCount()
        places = {*range(min(n_rows, _SAMPLED_ROWS)), *range(max(n_rows - 2, 0), n_rows)}
        rows = [self.cells.file_row(place) for place in places]
        for place, column in enumerate(self.cells.columns[:_SAMPLED_COLUMNS]):
            longest = max((_shown_text(column, row) for row in rows), key=len, default="")
            cell = metrics.horizontalAdvance(longest) + 16 + _SWATCH * column.is_bold
            title = max(map(metrics.horizontalAdvance, column.title.split("\n")))
            self.setColumnWidth(
                place, column.width or min(max(cell, round(title * 1.1) + 26), _WIDEST)
            )
