"""The Scores tab: the scoreboard, what it means in words, and accuracy against size."""

from typing import Any

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from granapp.engine.text import tr
from granapp.io.scoreboard.headings import Heading, Record, cell_text, headings_for
from granapp.io.scoreboard.records import conclusion
from granapp.ui import theme
from granapp.ui.compare import series
from granapp.ui.compare.model import CompareModel
from granapp.ui.compare.panel import Panel
from granapp.ui.compare.plots import SizePlot
from granapp.ui.compare.tables import LEFT, RIGHT, Grid, Index, Role, table_view

_WIDEST = 190
_SLACK = 6


class ScoreGrid(Grid):
    """The box before a name says whether that tree has a canvas."""

    def __init__(self, model: CompareModel) -> None:
        super().__init__()
        self._model = model
        self.records: list[Record] = []
        self.headings: list[Heading] = []
        self._shown: list[int] = []
        self._n_trees = 0  # the row after them is the baseline's

    def follow(self) -> None:
        self.records, self._shown = self._model.records(), self._model.shown
        self.headings, self._n_trees = headings_for(self.records), len(self._model.configurations)
        self.renew(len(self.records), len(self.headings))

    def cell(self, row: int, column: int, role: int) -> Any:
        heading, is_tree = self.headings[column], row < self._n_trees
        if role == Role.DisplayRole:
            return cell_text(self.records[row], heading)
        if role == Role.TextAlignmentRole:
            return RIGHT if heading.is_number else LEFT
        if role == Role.ToolTipRole and not heading.is_number:
            return theme.plain(cell_text(self.records[row], heading))
        if role == Role.ForegroundRole and (not is_tree or heading.key == "interval"):
            return QColor(theme.colours().muted)
        if role == Role.FontRole and is_tree and heading.key == "accuracy":
            font = QFont()
            font.setBold(True)
            return font
        if role == Role.DecorationRole and is_tree and column == 0:
            return series.marker(row)
        if role == Role.CheckStateRole and is_tree and column == 0:
            return Qt.CheckState.Checked if row in self._shown else Qt.CheckState.Unchecked
        return None

    def column_heading(self, column: int, role: int) -> Any:
        heading = self.headings[column]
        if role == Role.TextAlignmentRole:
            return RIGHT if heading.is_number else LEFT
        if role == Role.ToolTipRole:
            return theme.plain(tr(heading.help) if column else tr("Tick up to four trees to show."))
        return tr(heading.title) if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.row() >= self._n_trees:
            return Qt.ItemFlag.ItemIsEnabled
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if index.column() == 0 else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self._model.set_shown(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        return role == Role.CheckStateRole


class ScoresPanel(Panel):
    editRequested = Signal(int)
    outgrown = Signal(int)  # the scoreboard is this much taller than its room

    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self.grid = ScoreGrid(model)
        self.table = table_view(self.grid, tr("Scoreboard"))
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setMinimumSectionSize(30)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.table.doubleClicked.connect(self._edit)
        self.conclusion = theme.label(wrap=True)
        self.notes = theme.label(role="muted", wrap=True)
        self.plot = SizePlot()
        self._fitted = (0, 0)  # the rows and columns that room was last made for
        # After the layout has placed the words below the table.
        self._fitting = QTimer(self, singleShot=True, interval=30)
        self._fitting.timeout.connect(self._fit)

        board = QWidget()
        column = QVBoxLayout(board)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        column.addWidget(self.table, 1)
        column.addWidget(self.conclusion)
        column.addWidget(self.notes)
        splitter = self._splitter = QSplitter()
        splitter.addWidget(board)
        splitter.addWidget(self.plot)
        splitter.setSizes([1020, 320])
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 4)
        layout.addWidget(splitter)

    def refresh(self) -> None:
        model, comparison = self.model, self.model.comparison
        self.grid.follow()
        self.table.resizeColumnsToContents()
        for column in range(len(self.grid.headings) - 1):
            self.table.setColumnWidth(column, min(self.table.columnWidth(column) + 5, _WIDEST))
        if self.table.currentIndex().row() != model.current:
            self.table.selectRow(model.current)
        self.conclusion.setText(conclusion(comparison, model.configurations) if comparison else "")
        tuned = tr("{name} was tuned on these rows, so only a test file can score it fairly.")
        notes = [tuned.format(name=c.name) for c in model.configurations if model.is_tuned(c)]
        self.notes.setText(" ".join([*notes, *(comparison.trials.notes if comparison else ())]))
        self.notes.setVisible(bool(self.notes.text()))
        self.plot.draw(model.entries(), self.grid.records[-1].get("accuracy"))
        if model.is_complete and self._fitted != (self.grid.rowCount(), self.grid.columnCount()):
            self._fitted = (self.grid.rowCount(), self.grid.columnCount())
            self._fitting.start()

    def _fit(self) -> None:
        """Take from the plot and the trees what it takes to show every score without scrolling."""
        table, last = self.table, self.grid.columnCount() - 1
        width = table.horizontalHeader().sectionPosition(last) + table.sizeHintForColumn(last)
        left, right = self._splitter.sizes()
        extra = max(width + _SLACK - table.width(), 0)
        self._splitter.setSizes([left + extra, max(right - extra, self.plot.minimumWidth())])
        height = table.verticalHeader().length() + table.horizontalHeader().height()
        self.outgrown.emit(height + _SLACK - table.height())

    def _select(self, index: QModelIndex) -> None:
        if index.isValid():
            self.model.select(index.row())

    def _edit(self, index: QModelIndex) -> None:
        if index.row() < len(self.model.configurations):
            self.editRequested.emit(index.row())
