"""Applying the current tree, or a saved one, to a file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFileDialog,
    QGridLayout,
    QProgressBar,
    QPushButton,
    QWidget,
)

from granapp.engine.evaluation.calibration import calibrated
from granapp.engine.messages import abridged, tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import Prediction, predict_file, predict_table
from granapp.exports.predictions.saving import save_prediction
from granapp.exports.tree_json import load_tree
from granapp.tables.origin import Origin, ReadOptions
from granapp.text.wording import tree_summary
from granapp.ui.session.state import State
from granapp.ui.session.worker import Result
from granapp.ui.views.predict.prediction_grid import PredictionGrid
from granapp.ui.widgets import theme
from granapp.ui.widgets.dialog import Dialog
from granapp.ui.widgets.import_dialog import ImportDialog
from granapp.ui.widgets.open_dialog import ask_table
from granapp.ui.widgets.save_dialog import ask_path

_LANE = "predict.work"
_MOST_NOTES = 5


class PredictAction(QAction):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(theme.icon("predict"), tr("&Predict…"), parent)
        self._state, self._parent = state, parent
        self.setIconText(tr("Predict"))
        self.setToolTip(tr("Apply this tree, or a saved one, to the open table or another file"))
        self.setShortcut("Ctrl+R")
        self.triggered.connect(self._open)
        state.treeChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.setEnabled(self._state.tree is not None)

    def _open(self) -> None:
        if self._state.tree is not None:
            dialog = PredictDialog(self._state, self._state.tree, self._parent)
            dialog.open()
            if not dialog.open_table.isEnabled():
                dialog.choose_file()


class PredictDialog(Dialog):
    def __init__(self, state: State, tree: Tree, parent: QWidget) -> None:
        super().__init__(tr("Predict"), tr("&Save predictions…"), parent)
        self._state, self._tree = state, tree
        self._dataset = state.tree_dataset if tree is state.tree else None  # for the ranges
        self._table = state.table if self._dataset and self._dataset is state.dataset else None
        self._origin = Origin()  # without a path, the open table is predicted
        self.prediction: Prediction | None = None
        self.cancel.setText(tr("Close"))
        self.tree_name, self.file_name = theme.label(), theme.label()
        self.other_tree = QPushButton(tr("Saved &tree…"), autoDefault=False)
        self.other_file = QPushButton(tr("Choose &file…"), autoDefault=False)
        self.open_table = QPushButton(tr("The &open table"), autoDefault=False)
        self.options = self.buttons.addButton(
            tr("&Import options…"), QDialogButtonBox.ButtonRole.ResetRole
        )
        self.options.setAutoDefault(False)
        choices = QGridLayout()
        for row, (title, name, button) in enumerate(
            (
                (tr("Tree"), self.tree_name, self.other_tree),
                (tr("File"), self.file_name, self.other_file),
            )
        ):
            name.setMinimumWidth(100)
            choices.addWidget(theme.label(title, "heading"), row, 0)
            choices.addWidget(name, row, 1)
            choices.addWidget(button, row, 3)
        choices.addWidget(self.open_table, 1, 2)
        choices.setColumnStretch(1, 1)
        self.scores, self.message = theme.label(role="title", wrap=True), theme.label(wrap=True)
        self.grid = PredictionGrid(state.worker)
        self.grid.setFrameShape(PredictionGrid.Shape.StyledPanel)
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setMaximumHeight(6)
        self.body.addLayout(choices)
        for widget in (self.scores, self.message, self._busy):
            self.body.addWidget(widget)
        self.body.addWidget(self.grid, 1)
        self.resize(1020, 580)

        self.other_tree.clicked.connect(self._choose_tree)
        self.other_file.clicked.connect(self.choose_file)
        self.open_table.clicked.connect(self._choose_open_table)
        self.options.clicked.connect(self._choose_options)
        self.grid.selectionModel().currentRowChanged.connect(self._light_path)
        self._use_tree(tr("The current tree"), tree)

    def choose_file(self) -> None:
        if path := ask_table(self, tr("Rows to predict"), self._folder()):
            self._origin = Origin(path)
            self.file_name.setText(path.name)
            self._predict(ReadOptions())

    def accept(self) -> None:
        """Save, and stay open."""
        if (prediction := self.prediction) is None:
            return
        source = self._origin.path or Path(self._table.name if self._table else "")
        is_workbook = prediction.is_from_workbook or self._origin.path is None
        ending = ".xlsx" if is_workbook else ".csv"
        suggested = self._folder() / f"{source.stem}-predictions{ending}"
        kinds = {".csv": "CSV", ".xlsx": "Excel"}
        if not (
            path := ask_path(self, tr("Save predictions"), suggested, kinds, self._show_refusal)
        ):
            return
        label = tr("Saving {name}").format(name=path.name)
        self._start(
            label, partial(save_prediction, prediction, path), partial(self._show_saved, path)
        )

    def done(self, result: int) -> None:
        self._state.worker.cancel(_LANE)
        self.grid.show_prediction(None)
        super().done(result)

    def _folder(self) -> Path:
        table = self._state.table
        path = self._origin.path or (table.path if table else None)
        return path.parent if path else Path()

    def _start(
        self, label: str, work: Callable[[Job], Result], on_done: Callable[[Result], None]
    ) -> None:
        self._say(label + "…", is_busy=True)
        self._state.worker.submit(
            _LANE, work, on_done, on_error=self._show_error, label=label, on_cancel=self._busy.hide
        )

    def _choose_tree(self) -> None:
        kinds = tr("Trees") + " (*.json)"
        chosen, _ = QFileDialog.getOpenFileName(self, tr("Saved tree"), str(self._folder()), kinds)
        if chosen:
            path = Path(chosen)
            label = tr("Opening {name}").format(name=path.name)
            self._start(label, partial(load_tree, path), partial(self._use_tree, path.name))

    def _choose_open_table(self) -> None:
        self._origin = Origin()
        self._predict(ReadOptions())

    def _choose_options(self) -> None:
        if path := self._origin.path:
            dialog = ImportDialog(self._state.worker, self._origin, path.name, self)
            dialog.chosen.connect(self._predict)
            dialog.open()

    def _use_tree(self, name: str, tree: Tree) -> None:
        self._dataset = self._dataset if tree is self._tree else None
        self._table = self._table if self._dataset else None
        self.open_table.setEnabled(self._table is not None)
        self._tree = tree
        self.tree_name.setText(
            tr("{name}, for {target}: {summary}").format(
                name=name, target=tree.schema.target.name, summary=tree_summary(tree)
            )
        )
        self._predict(self._origin.options)

    def _predict(self, options: ReadOptions) -> None:
        self._origin = replace(self._origin, options=options)
        self.prediction = None
        self.scores.hide()
        self.grid.show_prediction(None)
        self.options.setEnabled(self._origin.path is not None)
        if self._origin.path is None and self._table:
            self.file_name.setText(tr("The open table, {name}").format(name=self._table.name))
            work = partial(predict_table, self._tree, self._table, None)
            self._start(tr("Predicting"), work, self._show)
        elif self._origin.path is None:
            self.file_name.setText(tr("None chosen yet"))
            self._say(tr("Choose a file. Its columns are matched by name, in any order."))
        else:
            work = partial(_predicted, self._tree, self._dataset, self._origin.path, options)
            self._start(tr("Predicting"), work, self._show)

    def _show(self, prediction: Prediction) -> None:
        self.prediction = prediction
        if self._origin.path:
            self._origin = prediction.origin
        self.grid.show_prediction(prediction)
        scores, _, baseline = prediction.scores_text().partition("\n")
        self.scores.setText(scores)
        self.scores.setVisible(prediction.scores is not None)
        notes, table = prediction.notes, self._state.table
        is_own_file = table and self._origin.path and table.path == self._origin.path
        if prediction.scores and is_own_file and self._tree is self._state.tree:
            notes = (
                tr("The tree was grown on these rows, so the scores are too optimistic."),
                *notes,
            )
        lines = [*filter(None, [baseline]), prediction.summary()]
        self._say(abridged([*lines, *notes], len(lines) + _MOST_NOTES, "\n"))
        self.message.setToolTip(theme.plain("\n".join(notes[:40])))

    def _show_saved(self, path: Path, notes: list[str]) -> None:
        self._say(" ".join([tr("Saved {name}.").format(name=path.name), *notes]))

    def _show_error(self, error: Exception) -> None:
        self._show_refusal(str(error))

    def _show_refusal(self, message: str) -> None:
        self._say(message, is_error=True)

    def _say(self, text: str, is_error: bool = False, is_busy: bool = False) -> None:
        colours = theme.colours()
        self.message.setText(text)
        self.message.setToolTip("")
        self.message.setStyleSheet(f"color: {colours.danger if is_error else colours.muted}")
        self._busy.setVisible(is_busy)
        self.ok.setEnabled(self.prediction is not None and not is_busy)

    def _light_path(self, index: QModelIndex) -> None:
        if self.prediction and index.isValid() and self._tree is self._state.tree:
            self._state.light_path(int(self.prediction.ends[self.grid.cells.file_row(index.row())]))


def _predicted(
    tree: Tree, dataset: Dataset | None, path: Path, options: ReadOptions, job: Job
) -> Prediction:
    return predict_file(calibrated(tree, dataset, job) if dataset else tree, path, options, job)
