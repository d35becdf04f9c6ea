"""Saving a study's scores, and its diagram."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.messages import tr
from granapp.exports.study import KINDS, save_study
from granapp.project.study import Study
from granapp.text.scoreboard.study import Grid
from granapp.ui.charts.exporting import ChartExporter
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.session.state import State
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.destination import ask_among, export_to


class StudyExportMenu(QMenu):
    def __init__(
        self, state: State, diagram: ChartMenu, say: Callable[[str], None], window: QWidget
    ) -> None:
        super().__init__(window)
        self._state, self._say, self._window = state, say, window
        self._shown: tuple[Study, Grid] | None = None
        self.scores = add_action(self, tr("Scores as CSV, Excel or LaTeX…"), self._save_scores)
        ChartExporter(state, window, say)
        save = partial(diagram.save, ".pdf")
        self.diagram = add_action(self, tr("Diagram as PDF, SVG or PNG…"), save, "Ctrl+E")
        window.addAction(self.diagram)

    def follow(self, study: Study, grid: Grid) -> None:
        self._shown = study, grid
        self.diagram.setEnabled(grid.ranking is not None)

    def _save_scores(self) -> None:
        assert self._shown is not None
        tables, metric = self._shown[0].tables, self._shown[1].metric
        titles, say = {ending: tr(title) for ending, title in KINDS.items()}, self._say
        if path := ask_among(self._window, "study.csv", titles, say):
            export_to(self._state, path, lambda job: save_study(tables, metric, path), say)
