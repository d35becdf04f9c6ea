"""Saving the comparison: as one picture, or its scoreboard as CSV."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.messages import tr
from granapp.exports.atomic import write_text
from granapp.exports.scoreboard import BYTE_ORDER_MARK, csv_rows, csv_text, text_table
from granapp.text.scoreboard.names import settings_text
from granapp.text.scoreboard.verdicts import tested_by
from granapp.ui.pictures.dialog import PictureDialog, options_like
from granapp.ui.pictures.panel import Panel
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.trees_panel import TreesPanel
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.destination import ask_destination, export_to


class ExportMenu(QMenu):
    def __init__(self, model: CompareModel, trees: TreesPanel, view: QWidget) -> None:
        super().__init__(view)
        self._model, self._trees, self._view = model, trees, view
        self.picture = add_action(self, tr("Trees and scores as a picture…"), self._draw)
        add_action(self, tr("Scoreboard as CSV…"), self._save_csv)

    def _draw(self) -> None:
        model, folded, whole = self._model, [], []
        assert model.comparison is not None
        for pane in self._trees.panes:
            configuration, tree = model.configurations[pane.index], pane.canvas.tree
            if tree is None:  # its strategy does not apply
                continue
            title = f"{configuration.name}\n{settings_text(configuration)}".strip()
            flags = pane.canvas.emphasis.marked
            marked = np.flatnonzero(flags.on).tolist() if flags else []
            whole.append(Panel(tree, title, marked=marked, dataset=model.state.dataset))
            folded.append(replace(whole[-1], scene=pane.canvas.scene))
        table = text_table(model.comparison, model.records())
        table[0][0] = tested_by(model.comparison)
        parts = {tr("The whole trees"): whole, tr("As folded on screen"): folded}
        start = options_like(self._trees.selected.canvas.stage)
        PictureDialog(
            model.state, parts, self._view, name="comparison", table=table, start=start
        ).open()

    def _save_csv(self) -> None:
        model = self._model
        assert model.comparison is not None
        assert model.state.table is not None
        recipe = model.testing.recipe(model.state.table)
        rows = csv_rows(model.comparison, model.configurations, model.records(), recipe)
        text = BYTE_ORDER_MARK + csv_text(rows)
        if path := ask_destination(model.state, self._view, ".csv", "scores", tr("CSV table")):
            export_to(model.state, path, lambda job: write_text(path, text))
