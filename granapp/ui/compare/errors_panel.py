"""The Errors tab: a confusion matrix, and the rows of one of its cells or of a disagreement."""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QHeaderView, QPushButton, QTableView

from granapp.engine.arrays import Ints, Longs, Mask
from granapp.engine.comparing.differences import disagreement
from granapp.engine.dataset import Dataset
from granapp.engine.job import Job
from granapp.engine.schema import MISSING, UNSEEN
from granapp.engine.text import tr
from granapp.io.wording import format_threshold, rows_text, value_text
from granapp.ui import theme
from granapp.ui.compare import series
from granapp.ui.compare.model import CompareModel
from granapp.ui.compare.panel import Panel
from granapp.ui.compare.picker import Picker
from granapp.ui.compare.tables import LEFT, Grid, Role, set_up

_LANE = "compare.rows"
_MOST_FITTED = 60  # columns whose width follows their name


class ConfusionGrid(Grid):
    _counts: Longs = np.zeros((0, 0), np.int64)
    _classes: tuple[str, ...] = ()

    def show(self, counts: Longs | None, classes: tuple[str, ...]) -> None:
        self._counts = np.zeros((0, 0), np.int64) if counts is None else counts
        self._classes = classes
        self.renew(len(self._counts), len(self._counts))

    def cell(self, row: int, column: int, role: int) -> Any:
        count = int(self._counts[row, column])
        if role == Role.DisplayRole:
            return f"{count:,}"
        if role == Role.BackgroundRole and count:
            colour = QColor(theme.colours().good if row == column else theme.colours().danger)
            colour.setAlphaF(0.08 + 0.32 * count / self._counts[row].sum())
            return colour
        if role == Role.ToolTipRole:
            return theme.plain(cell_caption(self._classes, row, column))
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None

    def column_heading(self, column: int, role: int) -> Any:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        return self.row_heading(column, role)

    def row_heading(self, row: int, role: int) -> Any:
        if role == Role.ToolTipRole:
            return theme.plain(self._classes[row])
        return self._classes[row] if role == Role.DisplayRole else None


def cell_caption(classes: tuple[str, ...], actual: int, predicted: int) -> str:
    return tr("of class {actual}, predicted as {predicted}").format(
        actual=classes[actual], predicted=classes[predicted]
    )


class RowsGrid(Grid):
    """Each row's number and class, what each tree said of it, and its cells."""

    rows: Longs = np.zeros(0, np.int64)
    _dataset: Dataset
    _answers: list[tuple[int, str, Ints]]

    def show(self, rows: Longs, dataset: Dataset, answers: list[tuple[int, str, Ints]]) -> None:
        self.rows, self._dataset, self._answers = rows, dataset, answers
        self.renew(len(rows), 2 + len(answers) + len(dataset.cells))

    def clear(self) -> None:
        self.renew(0, 0)

    def cell(self, row: int, column: int, role: int) -> Any:
        if role not in (Role.DisplayRole, Role.ForegroundRole):
            return None
        dataset, number, answer = self._dataset, int(self.rows[row]), column - 2
        actual = dataset.labels[number]
        if 0 <= answer < len(self._answers):
            said = self._answers[answer][2][number]
            if role == Role.ForegroundRole:
                return QColor(theme.colours().good if said == actual else theme.colours().danger)
            return ("✓ " if said == actual else "✗ ") + dataset.schema.classes[said]
        if role == Role.ForegroundRole:
            return None
        if answer < 0:
            return dataset.schema.classes[actual] if column else f"{number + 1:,}"
        return _cell_text(dataset, number, answer - len(self._answers))

    def column_heading(self, column: int, role: int) -> Any:
        answer, schema = column - 2, self._dataset.schema
        if role == Role.DecorationRole and 0 <= answer < len(self._answers):
            return series.marker(self._answers[answer][0])
        if role != Role.DisplayRole:
            return LEFT if role == Role.TextAlignmentRole else None
        if answer < 0:
            return schema.target.name if column else tr("Row")
        if answer < len(self._answers):
            return self._answers[answer][1]
        return schema.columns[answer - len(self._answers)].name


def _cell_text(dataset: Dataset, row: int, place: int) -> str:
    column, cell = dataset.schema.columns[place], dataset.cells[place][row]
    if column.is_nominal:
        return tr("(unseen)") if cell == UNSEEN else value_text(column, cell)
    return value_text(column, MISSING) if np.isnan(cell) else format_threshold(column, cell)


class ErrorsPanel(Panel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self._cell: tuple[int, int] | None = None  # None lists the disagreements
        self._subject: object = None
        self.confusion, self.rows = ConfusionGrid(), RowsGrid()
        self.matrix, self.listing = QTableView(), QTableView()
        set_up(self.matrix, self.confusion, tr("Confusion matrix"), selects_rows=False)
        self.matrix.verticalHeader().setMaximumWidth(120)
        self.matrix.horizontalHeader().setMinimumSectionSize(48)
        self.matrix.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.matrix.selectionModel().currentChanged.connect(self._pick_cell)
        set_up(self.listing, self.rows, tr("Tested rows"))
        self.listing.selectionModel().currentRowChanged.connect(self._pick_row)
        self.caption = theme.label()
        self.caption.setMinimumWidth(1)
        self.disagree_button = QPushButton(tr("List the disagreements"))
        self.disagree_button.clicked.connect(self._list_disagreements)

        left, right = QHBoxLayout(), QHBoxLayout()
        left.setSpacing(8)
        left.addWidget(Picker(model))
        left.addWidget(theme.label(tr("actual ↓  predicted →"), "muted"), 1)
        right.addWidget(self.caption, 1)
        right.addWidget(self.disagree_button)
        layout = QGridLayout(self)
        layout.setContentsMargins(8, 4, 8, 4)
        layout.setVerticalSpacing(4)
        for place, (bar, view) in enumerate(((left, self.matrix), (right, self.listing))):
            layout.addLayout(bar, 0, place)
            layout.addWidget(view, 1, place)
            layout.setColumnStretch(place, 1 + place)

    def refresh(self) -> None:
        model = self.model
        summaries = {index: model.entry(index).summary for index in {*model.shown, model.current}}
        subject = (summaries, model.current, model.shown, model.configurations)
        if subject != self._subject:
            self._subject = subject
            summary, dataset = summaries[model.current], model.state.dataset
            classes = dataset.schema.classes if dataset else ()
            self.confusion.show(summary.scores.confusion if summary else None, classes)
            self._list_disagreements()

    def _list_disagreements(self) -> None:
        self.matrix.selectionModel().clear()
        self._list(None)

    def _pick_cell(self, index: QModelIndex) -> None:
        if index.isValid():
            self._list((index.row(), index.column()))

    def _list(self, cell: tuple[int, int] | None) -> None:
        model, worker = self.model, self.model.state.worker
        worker.cancel(_LANE)
        self._cell = cell
        self.rows.clear()
        self.caption.clear()
        self.disagree_button.setEnabled(cell is not None)
        shown, current = model.shown, model.current
        answers = [
            (index, model.configurations[index].name, summary.predicted)
            for index in sorted({*shown, current} if cell else shown)
            if (summary := model.entry(index).summary)
        ]
        if not answers or not model.comparison:
            return
        tested, said = model.comparison.trials.tested, {a[0]: a[2] for a in answers}

        def find(job: Job) -> tuple[Mask, Longs, Dataset, list[tuple[int, str, Ints]]]:
            if cell:
                rows = (tested.labels == cell[0]) & (said[current] == cell[1])
            else:
                rows = disagreement(list(said.values()))
            return rows, np.flatnonzero(rows), tested, answers

        worker.submit(_LANE, find, self._show_rows)

    def _show_rows(self, found: tuple[Mask, Longs, Dataset, list[tuple[int, str, Ints]]]) -> None:
        mask, rows, tested, answers = found
        self.rows.show(rows, tested, answers)
        self.listing.setColumnWidth(0, 70)
        header = self.listing.horizontalHeader()
        for column in range(1, min(header.count(), _MOST_FITTED)):
            header.resizeSection(column, max(header.sectionSizeHint(column), 96))
        caption = tr("on which the trees on show disagree, when tested")
        if self._cell:
            caption = cell_caption(tested.schema.classes, *self._cell)
        self.caption.setText(f"{rows_text(len(rows))} {caption}")
        if self._cell and tested is self.model.state.dataset:
            self.model.state.show_rows(mask, caption)

    def _pick_row(self, index: QModelIndex) -> None:
        comparison, state = self.model.comparison, self.model.state
        if index.isValid() and comparison and comparison.trials.tested is state.dataset:
            state.select_row(int(self.rows.rows[index.row()]))
