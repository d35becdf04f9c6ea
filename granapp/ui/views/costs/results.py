"""Recall, precision, the cost and the confusion matrix of the tree on show, on tested rows."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QVBoxLayout, QWidget

from granapp.engine.evaluation.cutoffs import Confusions
from granapp.engine.evaluation.interest import positive_of
from granapp.engine.messages import tr
from granapp.engine.model.cutoff import two_classes
from granapp.engine.model.target import Classes
from granapp.engine.runtime.job import Job
from granapp.text.decision import basis_text, cost_lines, detection_lines
from granapp.ui.charts.confusion import ConfusionView
from granapp.ui.session.state import State
from granapp.ui.session.validation import Validation
from granapp.ui.widgets import theme
from granapp.ui.widgets.confusion import ConfusionModel
from granapp.ui.widgets.painting import breakable

_LANE = "costs.results"
_MOST_ROWS = 8  # of the confusion matrix; more scroll


class Results(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._found: tuple[Validation, Confusions] | None = None
        self.recall, self.precision, self.cost, self.constant = (
            theme.label(wrap=True) for _ in range(4)
        )
        self.basis = theme.label(role="muted", wrap=True)
        self.confusion, self.table = ConfusionModel(self), ConfusionView()
        self.table.setModel(self.confusion)
        self.table.setAccessibleName(tr("Confusion matrix"))
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setMinimumSectionSize(48)
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.table.verticalHeader().setMaximumWidth(110)
        self.table.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self._figures = QWidget()
        figures, layout = QVBoxLayout(self._figures), QVBoxLayout(self)
        key = theme.label(tr("Actual classes down, predicted ones across"), "muted", wrap=True)
        for part in (self.recall, self.precision, self.cost, self.constant, key, self.table):
            figures.addWidget(part)
        figures.insertSpacing(4, 4)
        for section in (theme.label(tr("On held-out rows"), "heading"), self._figures, self.basis):
            layout.addWidget(section)
        for each in (figures, layout):
            each.setContentsMargins(0, 0, 0, 0)
            each.setSpacing(4)
        state.validationChanged.connect(self._prepare)
        state.treeChanged.connect(self._show)

    def showEvent(self, event: object) -> None:
        self._prepare()

    def _prepare(self) -> None:
        validation, tree = self._state.validation, self._state.tree
        self._state.worker.cancel(_LANE)
        if not validation.repeats or not self.isVisible() or not tree or tree.target.is_numeric:
            self._take(None)
            return

        def prepare(job: Job) -> tuple[Validation, Confusions]:
            return validation, Confusions(validation.repeats, two_classes(tree))

        if self._found and self._found[0].repeats[0] is not validation.repeats[0]:
            self._take(None)
        self._state.worker.submit(_LANE, prepare, self._take)

    def _take(self, found: tuple[Validation, Confusions] | None) -> None:
        self._found = found
        self._show()

    def _show(self) -> None:
        state, tree = self._state, self._state.tree
        if not self.isVisible():
            return
        if not (
            self._found and tree and state.is_tree_current and isinstance(tree.target, Classes)
        ):
            self._figures.hide()
            waiting = tr("testing…") if state.dataset else tr("Open a table to test the tree on.")
            self.basis.setText(state.validation.remark or waiting)
            return
        validation, confusions = self._found
        confusion, classes = confusions.at(tree.target.cutoff), tree.schema.classes
        has_interest = bool(two_classes(tree)) or tree.positive is not None
        lines = (
            *detection_lines(confusion, positive_of(tree), classes),
            *cost_lines(confusion, tree),
        )
        labels = self.recall, self.precision, self.cost, self.constant
        for label, line in zip(labels, lines, strict=True):
            label.setText(breakable(line))
        self.recall.setVisible(has_interest)
        self.precision.setVisible(has_interest)
        self.confusion.show(np.rint(confusion), classes)
        rows = min(len(classes), _MOST_ROWS) * self.table.verticalHeader().defaultSectionSize()
        bar = self.table.horizontalScrollBar().sizeHint().height() * (len(classes) > 3)
        self.table.setFixedHeight(
            rows + bar + self.table.horizontalHeader().sizeHint().height() + 4
        )
        basis = basis_text(validation.repeats[0].trials, len(validation.repeats), tree)
        self.table.basis = basis
        self.basis.setText(f"{basis} {validation.remark}".strip())
        self._figures.show()
