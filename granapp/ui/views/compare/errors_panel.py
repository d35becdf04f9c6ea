"""The Errors tab: a confusion matrix or predicted against actual, and the rows behind it."""

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QHeaderView, QPushButton

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.scores import confusion_of
from granapp.engine.messages import tr
from granapp.text.wording import rows_text
from granapp.ui.charts.confusion import ConfusionView
from granapp.ui.views.compare.fit_plot import FitPlot
from granapp.ui.views.compare.listings import Listing, listing
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.views.compare.picker import Picker
from granapp.ui.views.compare.plots import testing_note
from granapp.ui.widgets.confusion import ConfusionModel
from granapp.ui.widgets.elided_label import ElidedLabel
from granapp.ui.widgets.grid import Grid
from granapp.ui.widgets.result_table import set_up

_LANE = "compare.rows"
_MATRIX_LANE = "compare.confusion"


class ErrorsPanel(ResultPanel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self._subject: object = None
        self._listed: Listing | None = None
        self.confusion, self.fit = ConfusionModel(), FitPlot()
        self.fit.rowPicked.connect(self._find_row)
        self.matrix, self.listing = ConfusionView(), Grid(tr("Tested rows"))
        set_up(self.matrix, self.confusion, tr("Confusion matrix"))
        self.matrix.verticalHeader().setMaximumWidth(120)
        self.matrix.horizontalHeader().setMinimumSectionSize(48)
        self.matrix.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.matrix.selectionModel().currentChanged.connect(self._pick_cell)
        self.listing.selectionModel().currentRowChanged.connect(self._pick_row)
        self.key = ElidedLabel("muted")
        self.caption = ElidedLabel()
        self.disagree_button = QPushButton(tr("List the disagreements"))
        self.disagree_button.clicked.connect(self._list_disagreements)

        left, right = QHBoxLayout(), QHBoxLayout()
        left.setSpacing(8)
        left.addWidget(Picker(model))
        left.addWidget(self.key, 1)
        right.addWidget(self.caption, 1)
        right.addWidget(self.disagree_button)
        layout = QGridLayout(self)
        layout.setContentsMargins(8, 4, 8, 4)
        layout.setVerticalSpacing(4)
        for place, (bar, view) in enumerate(((left, self.matrix), (right, self.listing))):
            layout.addLayout(bar, 0, place)
            layout.addWidget(view, 1, place)
            layout.setColumnStretch(place, 1 + place)
        layout.addWidget(self.fit, 1, 0)

    def refresh(self) -> None:
        model, dataset = self.model, self.model.state.dataset
        summaries = {index: model.entry(index).summary for index in {*model.shown, model.current}}
        firsts = {index: summary and summary.first for index, summary in summaries.items()}
        subject = (dataset, firsts, model.current, model.shown, model.configurations)
        if subject == self._subject:
            self._draw_fit()
            return
        self._subject, first = subject, firsts[model.current]
        is_numeric = dataset is not None and not dataset.schema.target.is_nominal
        self.fit.setVisible(is_numeric)
        self.matrix.setVisible(not is_numeric)
        self.disagree_button.setVisible(not is_numeric)
        self._show_matrix(None)
        model.state.worker.cancel(_MATRIX_LANE)
        if first and not is_numeric:
            model.state.worker.submit(
                _MATRIX_LANE, lambda _: confusion_of(first.outcomes()), self._show_matrix
            )
        learner, comparison = model.configurations[model.current].learner, model.comparison
        words = [] if is_numeric else [tr("actual ↓  predicted →")]
        basis = f"{model.configurations[model.current].name}. {testing_note(model)}"
        if comparison and comparison.repeats(learner) > 1:
            words.append(tr("first repeat"))
            basis += f" ({words[-1]})"
        self.matrix.basis = basis
        if not first and learner.edits:
            words = [tr("Edited by hand: needs a test file")]
        self.key.setText(model.why_not(learner.settings.strategy) or " · ".join(words))
        self._list_disagreements()

    def _show_matrix(self, counts: Floats | None) -> None:
        dataset = self.model.state.dataset
        self.confusion.show(counts, dataset.schema.classes if dataset else ())

    def _draw_fit(self) -> None:
        found, index = self._listed, self.model.current
        if found and not found.tested.schema.target.is_nominal and self.model.entry(index).summary:
            self.fit.draw(index, self.model.configurations[index].name, found, self.matrix.basis)
        else:
            self.fit.show_chart(None)

    def _list_disagreements(self) -> None:
        self.matrix.selectionModel().clear()
        self._list(None)

    def _pick_cell(self, index: QModelIndex) -> None:
        if index.isValid():
            self._list((index.row(), index.column()))

    def _list(self, cell: tuple[int, int] | None) -> None:
        """The rows of a cell of the matrix, or with None, those on which the trees disagree."""
        model, state = self.model, self.model.state
        state.worker.cancel(_LANE)
        self.listing.show_cells([], range(0))
        self.caption.clear()
        self.disagree_button.setEnabled(cell is not None)
        self._listed = None
        self._draw_fit()
        names, current = [each.name for each in model.configurations], model.current
        with_current = cell or self.matrix.isHidden()
        tested = {
            names[index]: summary.first
            for index in sorted({*model.shown, current} if with_current else model.shown)
            if (summary := model.entry(index).summary)
        }
        if tested:
            state.worker.submit(_LANE, lambda _: listing(tested, names[current], cell), self._show)

    def _show(self, found: Listing) -> None:
        self._listed = found
        self.listing.cells.file_rows = found.tested.file_rows
        self.listing.show_cells(found.columns, found.numbers)
        self._draw_fit()
        caption = tr("on which the trees on show disagree, when tested")
        if not found.tested.schema.target.is_nominal:
            caption = tr("as predicted when tested, the largest errors first")
        elif found.cell:
            caption = self.confusion.caption(*found.cell)
            if found.tested is self.model.state.dataset:
                self.model.state.show_rows(found.rows, caption)
        rows = rows_text(len(found.numbers))
        self.caption.setText(tr("{rows} {where}").format(rows=rows, where=caption))

    def _find_row(self, row: int) -> None:
        if self._listed:
            self.listing.selectRow(int(np.argmax(self._listed.numbers == row)))

    def _pick_row(self, index: QModelIndex) -> None:
        if index.isValid() and (found := self._listed):
            row = self.listing.cells.file_row(index.row())
            self.fit.ring(found.tested.targets[row], found.predicted[row])
            if found.tested is self.model.state.dataset:
                self.model.state.select_row(row)
