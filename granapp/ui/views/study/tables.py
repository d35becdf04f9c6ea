"""The study's grid of tables × strategies, and its list of pairs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QMenu, QTableView

from granapp.engine.evaluation.metrics import METRICS
from granapp.engine.messages import tr
from granapp.project.study import Source, Study
from granapp.text.scoreboard.headings import metric_name
from granapp.text.scoreboard.study import Grid, TableScores
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.result_table import set_up

_FIRST_SCORE = 2  # the column after the name and the target
_WIDEST = 290


class TextTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.items = QStandardItemModel(self)
        set_up(self, self.items, name)
        self.setShowGrid(False)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().hide()

    def fill(self, titles: Sequence[str], lines: Sequence[Sequence[str]], n_texts: int = 1) -> None:
        """The columns after the first `n_texts` hold numbers."""
        self.items.setColumnCount(len(titles))
        self.items.setRowCount(len(lines))
        for column, title in enumerate(titles):
            self.items.setHorizontalHeaderItem(column, _item(title, column >= n_texts))
            for row, line in enumerate(lines):
                self.items.setItem(row, column, _item(line[column], column >= n_texts))
        self.resizeColumnsToContents()
        for column in range(len(titles)):
            self.setColumnWidth(column, min(self.columnWidth(column) + 8, _WIDEST))


class StudyGrid(TextTable):
    opened = Signal(object, int)  # a source, and a configuration's place
    changed = Signal(object, object)  # a source, and what replaces it or None

    def __init__(self) -> None:
        super().__init__(tr("Scores of each table and strategy"))
        self._study = Study()
        self._sources: list[Source | None] = []  # of each row
        self._names: Sequence[str] = ()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)
        self.activated.connect(self._open)

    def show_study(self, study: Study, grid: Grid) -> None:
        """The ranked tables come first, then their totals, and then the others with the reason."""
        self._study, self._names = study, grid.names or [c.name for c in study.configurations]
        source_of = {table: source for source, table in study.results.items()}
        ranked = [source_of[table] for table in grid.tables]
        others = [source for source in study.sources if source not in ranked]
        lines = [
            [line[0], t.target, *line[1:]]
            for t, line in zip(grid.tables, grid.cells(), strict=True)
        ]
        lines += [[line[0], "", *line[1:]] for line in grid.totals()]
        n_scored = len(lines)
        for source in others:
            table = study.results.get(source) or TableScores(study.name_of(source))
            lines.append([table.name, table.target, *[""] * (len(self._names) + 1)])
        self._sources = [*ranked, *[None] * (n_scored - len(ranked)), *others]
        self.clearSpans()
        self.fill([tr("Table"), tr("Target"), *self._names, tr("Baseline")], lines, _FIRST_SCORE)
        muted, bold = QColor(theme.colours().muted), self.font()
        bold.setBold(True)
        for row, each in enumerate(self._sources):
            found = study.results.get(each) if each else None
            if each:
                about = [str(each.path), *(found.notes if found else ())]
                self.items.item(row, 0).setToolTip(theme.plain("\n".join(about)))
            if row >= n_scored:
                item = _item(_reason(found, grid.metric), False)
                item.setForeground(muted)
                item.setToolTip(theme.plain(item.text()))
                self.items.setItem(row, _FIRST_SCORE, item)
                self.setSpan(row, _FIRST_SCORE, 1, len(self._names) + 1)
                continue
            self.items.item(row, len(lines[row]) - 1).setForeground(muted)
            for column in range(len(lines[row])):
                place = column - _FIRST_SCORE
                if each is None:
                    self.items.item(row, column).setBackground(QColor(theme.colours().window))
                elif 0 <= place < len(self._names) and grid.is_best[row, place]:
                    self.items.item(row, column).setFont(bold)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete and (source := self._source_at(self.currentIndex())):
            self.changed.emit(source, None)
        else:
            super().keyPressEvent(event)

    def _source_at(self, index: QModelIndex) -> Source | None:
        return self._sources[index.row()] if index.isValid() else None

    def _open(self, index: QModelIndex) -> None:
        if source := self._source_at(index):
            place, names = (
                index.column() - _FIRST_SCORE,
                [c.name for c in self._study.configurations],
            )
            is_score = 0 <= place < len(self._names)
            self.opened.emit(source, names.index(self._names[place]) if is_score else 0)

    def _offer_menu(self, point: QPoint) -> None:
        index = self.indexAt(point)
        if not (source := self._source_at(index)):
            return
        menu = self.menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_action(menu, tr("Open its comparison"), partial(self._open, index))
        table = self._study.results.get(source)
        if table and table.columns:
            targets = menu.addMenu(tr("Target"))
            for name in table.columns:
                other = Source(source.location, source.is_sample, name)
                choose = partial(self.changed.emit, source, other)
                action = add_action(targets, theme.menu_text(name[:60]), choose)
                action.setCheckable(True)
                action.setChecked(name == table.target)
        add_action(menu, tr("Remove"), partial(self.changed.emit, source, None))
        menu.popup(self.viewport().mapToGlobal(point))


def _reason(table: TableScores | None, metric: str) -> str:
    if table is None:
        return tr("Not scored yet")
    if table.problem:
        return table.problem
    if METRICS[table.metric].is_numeric != METRICS[metric].is_numeric:
        return tr("Rank by {metric} to see it").format(metric=metric_name(table.metric))
    return tr("It has no {metric}").format(metric=metric_name(metric))


def _item(text: str, is_number: bool) -> QStandardItem:
    item = QStandardItem(text)
    item.setEditable(False)
    side = Qt.AlignmentFlag.AlignRight if is_number else Qt.AlignmentFlag.AlignLeft
    item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
    return item
