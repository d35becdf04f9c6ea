"""The table of scores. The box before a name says whether that tree has a canvas."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTableView

from granapp.engine.evaluation.metrics import METRICS
from granapp.engine.messages import tr
from granapp.text.scoreboard.headings import Heading, Record, cell_text
from granapp.text.scoreboard.records import headings_for
from granapp.ui.views.compare import series
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.widgets import theme
from granapp.ui.widgets.result_table import set_up

_WIDEST = 190
_PADDING = 5


class Scoreboard(QTableView):
    renameRequested = Signal(int)

    def __init__(self, model: CompareModel) -> None:
        super().__init__()
        self._model = model
        self._shape: object = None
        # Qt's own items are used because a Python model would wait for the GIL at every cell.
        self.items = QStandardItemModel(self)
        set_up(self, self.items, tr("Scoreboard"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setMinimumSectionSize(30)
        self._is_filling = False
        self._sorting: tuple[str, bool] | None = None  # a heading's key, and whether it is reversed
        self._order: list[int] = []  # the configuration in each row; the baseline stays last
        self._headings: list[Heading] = []
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.items.itemChanged.connect(self._tick)
        self.selectionModel().currentRowChanged.connect(self._select)
        self.doubleClicked.connect(self._rename)

    def show_records(self, records: list[Record]) -> None:
        model, shown = self._model, self._model.shown
        headings = self._headings = headings_for(records, model.metric, model.state.dataset)
        n_trees = len(model.configurations)  # the row after them is the baseline's
        self._order = self._sorted(records[:n_trees])
        self._is_filling = True
        keys = [heading.key for heading in headings]
        if (
            shape := (len(records), self._order, keys, self._sorting, theme.colours())
        ) != self._shape:
            self._shape = shape
            self._lay_out(len(records), n_trees, headings)
        best = model.comparison and model.comparison.best
        rivals = [
            record
            for record, each in zip(records, model.configurations, strict=False)
            if best and not model.is_tuned(each)
        ]
        for column, heading in enumerate(headings):
            leading = _leading_text(rivals, heading)
            for row, index in enumerate([*self._order, *range(n_trees, len(records))]):
                item, text = self.items.item(row, column), cell_text(records[index], heading)
                is_best = index < n_trees and model.configurations[index].learner == best
                item.setText(f"★ {text}" if is_best and heading.key == "verdict" else text)
                font = self.font()
                font.setBold(index < n_trees and text == leading)
                item.setFont(font)
                if not heading.is_number:
                    item.setToolTip(theme.plain(text))
        for row, index in enumerate(self._order):
            ticked = Qt.CheckState.Checked if index in shown else Qt.CheckState.Unchecked
            self.items.item(row, 0).setCheckState(ticked)
        self.resizeColumnsToContents()
        for column in range(len(headings) - 1):
            self.setColumnWidth(column, min(self.columnWidth(column) + _PADDING, _WIDEST))
        if self.currentIndex().row() != (current := self._order.index(model.current)):
            self.selectRow(current)
        self._is_filling = False

    def _sorted(self, records: list[Record]) -> list[int]:
        """Trees that lack the figure come last."""
        if self._sorting is None:
            return list(range(len(records)))
        key, is_reversed = self._sorting
        key = {"verdict": self._model.metric, "metric_interval": self._model.metric}.get(key, key)
        key = "training_errors" if key == "from_optimal" else key
        is_falling = (key in METRICS and METRICS[key].sign > 0) != is_reversed
        having = [index for index, record in enumerate(records) if key in record]
        having.sort(key=lambda index: records[index][key], reverse=is_falling)
        return having + [index for index in range(len(records)) if index not in having]

    def _sort(self, column: int) -> None:
        """Clicks go through the best first, the worst first, and the order of adding."""
        key = self._headings[column].key
        following: dict[object, tuple[str, bool] | None] = {
            (key, False): (key, True),
            (key, True): None,
        }
        self._sorting = following.get(self._sorting, (key, False))
        self.show_records(self._model.records())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:  # selecting a row takes up its settings
            super().mousePressEvent(event)

    def wanted_height(self) -> int:
        """At which no row has to be scrolled to."""
        bar = self.horizontalScrollBar()
        edges = self.horizontalHeader().height() + bar.height() * bar.isVisible()
        return self.verticalHeader().length() + edges + _PADDING

    def _lay_out(self, n_rows: int, n_trees: int, headings: list[Heading]) -> None:
        self.items.setRowCount(n_rows)
        self.items.setColumnCount(len(headings))
        muted = QBrush(QColor(theme.colours().muted))
        for column, heading in enumerate(headings):
            title = _item(heading)
            arrows: dict[object, str] = {(heading.key, False): " ▾", (heading.key, True): " ▴"}
            title.setText(tr(heading.title) + arrows.get(self._sorting, ""))
            help_text = tr(heading.help) if column else tr("Tick up to four trees to show.")
            title.setToolTip(theme.plain(help_text))
            self.items.setHorizontalHeaderItem(column, title)
            for row in range(n_rows):
                item = _item(heading)
                item.setSelectable(row < n_trees)
                if row >= n_trees or heading.key == "metric_interval":
                    item.setForeground(muted)
                elif heading.key == "name":
                    item.setIcon(series.marker(self._order[row]))
                    item.setCheckable(True)
                self.items.setItem(row, column, item)

    def _tick(self, item: QStandardItem) -> None:
        if not self._is_filling:
            self._model.set_shown(
                self._order[item.row()], item.checkState() == Qt.CheckState.Checked
            )

    def _select(self, index: QModelIndex) -> None:
        if 0 <= index.row() < len(self._order) and not self._is_filling:
            self._model.select(self._order[index.row()])

    def _rename(self, index: QModelIndex) -> None:
        if index.row() < len(self._model.configurations):
            self.renameRequested.emit(self._order[index.row()])


def _leading_text(records: list[Record], heading: Heading) -> str | None:
    """The best figure of a score's column, as it is written."""
    figures = [record[heading.key] for record in records if heading.key in record]
    if heading.key not in METRICS or not figures:
        return None
    return heading.text((max if METRICS[heading.key].sign > 0 else min)(figures))


def _item(heading: Heading) -> QStandardItem:
    item = QStandardItem()
    item.setEditable(False)
    side = Qt.AlignmentFlag.AlignRight if heading.is_number else Qt.AlignmentFlag.AlignLeft
    item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
    return item
