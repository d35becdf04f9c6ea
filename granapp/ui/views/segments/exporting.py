"""Copies and saves the selected segments, or their rows."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.arrays import Mask
from granapp.engine.evaluation.segments import best_segments
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import Prediction, predict_table
from granapp.exports.predictions.saving import rows_sheet, save_prediction
from granapp.exports.segments import segment_sheets
from granapp.exports.sheets import Sheet, clipboard_text, save_sheets
from granapp.tables.table import Table
from granapp.ui.session.state import State
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.destination import export_to
from granapp.ui.widgets.save_dialog import ask_path

_LANE = "segments.copy"


class SegmentExports(QObject):
    """They act on the lit segments, or else on those at and below the selected node."""

    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self._state, self._widget = state, parent
        add = partial(add_action, QMenu(parent))
        self.copy_segments = add(tr("Copy the segments"), partial(self._copy, False))
        self.copy_rows = add(tr("Copy their rows"), partial(self._copy, True))
        self.save_segments = add(tr("Save the segments…"), partial(self._save, False))
        self.save_rows = add(tr("Save their rows…"), partial(self._save, True))
        state.treeChanged.connect(self._enable)
        state.tableChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        state = self._state
        for action in (self.copy_segments, self.save_segments):
            action.setEnabled(state.tree is not None)
        for action in (self.copy_rows, self.save_rows):
            action.setEnabled(
                state.tree_dataset is not None and state.tree_dataset is state.dataset
            )

    def _selection(self) -> "_Selection":
        """It is captured at once, because a running search may replace the tree."""
        state = self._state
        assert state.tree is not None
        return _Selection(state.tree, state.tree_dataset, state.table, state.picked, state.node)

    def _copy(self, of_rows: bool) -> None:
        selection = self._selection()

        def write(job: Job) -> tuple[str, int]:
            sheet = rows_sheet(selection.rows(job)) if of_rows else selection.segments(job)[0]
            return clipboard_text(sheet, job), sheet.n_rows

        self._state.worker.submit(_LANE, write, self._put_on_clipboard, label=tr("Copying"))

    def _put_on_clipboard(self, result: tuple[str, int]) -> None:
        QGuiApplication.clipboard().setText(result[0])
        self._state.notify(tr("Lines copied: {count:,}.").format(count=result[1]))

    def _save(self, of_rows: bool) -> None:
        state, selection = self._state, self._selection()
        source = state.table.path if state.table else None
        stem = f"{Path(state.table.name).stem}-" if state.table else ""
        name = stem + ("rows.xlsx" if of_rows else "segments.xlsx")
        suggested = source.with_name(name) if source else Path(name)
        kinds = {".xlsx": "Excel", ".csv": "CSV"}
        if (path := ask_path(self._widget, tr("Export"), suggested, kinds, state.fail)) is None:
            return

        def write(job: Job) -> list[str]:
            if of_rows:
                return save_prediction(selection.rows(job), path, job)
            return save_sheets(selection.segments(job), path, job, source)

        export_to(state, path, write)


@dataclass(frozen=True, eq=False)
class _Selection:
    tree: Tree
    dataset: Dataset | None
    table: Table | None
    picked: Mask | None
    node: int

    def segments(self, job: Job) -> list[Sheet]:
        return segment_sheets(best_segments(self.tree, self.dataset), self._nodes(), job)

    def rows(self, job: Job) -> Prediction:
        assert self.table is not None
        return predict_table(self.tree, self.table, self._nodes(), job)

    def _nodes(self) -> Mask | None:
        if self.picked is not None or not self.node:
            return self.picked
        return self.tree.at_or_below(self.node)
