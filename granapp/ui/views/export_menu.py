"""The Export menu's actions for the tree on show."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.formats import (
    DEFAULT_DIALECT,
    FORMATS,
    PICTURE_ENDINGS,
    PREDICTING_ENDINGS,
    SQL_DIALECTS,
)
from granapp.text.figures import format_share
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.canvas.emphasis import Flags
from granapp.ui.charts.exporting import ChartExporter
from granapp.ui.charts.on_screen import OnScreen
from granapp.ui.pictures.dialog import PictureDialog, copy_picture, options_like
from granapp.ui.pictures.panel import Panel
from granapp.ui.pictures.sheets import sheet_for
from granapp.ui.session.state import State
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.destination import ask_destination, export_to


class ExportActions(QObject):
    def __init__(
        self,
        state: State,
        canvas: Callable[[], TreeCanvas],
        comparison: Callable[[], QAction | None],
        menu: QMenu,
        centre: QWidget,
        parent: QWidget,
    ) -> None:
        """`canvas` gives the one that shows the current tree, and `comparison` the action that
        draws the compared trees, while they are on show."""
        super().__init__(parent)
        self._state, self._find_canvas, self._window = state, canvas, parent
        self._comparison = comparison
        ChartExporter(state, parent)
        self.on_screen = OnScreen(menu, parent, centre, self._save_trees, self._copy)
        self.copy = self.on_screen.copy
        self.by_ending = {}
        for ending, kind in FORMATS.items():
            if ending == ".sql":
                self._add_dialects(menu.addMenu(tr(kind.title)))
                continue
            run = self.open_dialog if ending in PICTURE_ENDINGS else self.export
            self.by_ending[ending] = add_action(menu, tr(kind.title) + "…", partial(run, ending))
            if ending == PICTURE_ENDINGS[-1]:
                menu.addSeparator()
        state.treeChanged.connect(self._enable)
        self._enable()

    @property
    def _canvas(self) -> TreeCanvas:
        return self._find_canvas()

    def _add_dialects(self, menu: QMenu) -> None:
        self.sql_menu = menu
        self.by_dialect = {
            dialect: add_action(menu, f"{title}…", partial(self.export, ".sql", dialect))
            for dialect, title in SQL_DIALECTS.items()
        }
        self.by_ending[".sql"] = self.by_dialect[DEFAULT_DIALECT]

    def _save_trees(self) -> None:
        together = self._comparison()
        (together if together and together.isEnabled() else self.by_ending[".png"]).trigger()

    def open_dialog(self, ending: str) -> None:
        start = options_like(self._canvas.stage)
        PictureDialog(self._state, self._parts(), self._window, ending, start=start).open()

    def export(self, ending: str, dialect: str = DEFAULT_DIALECT) -> None:
        state = self._state
        # The tree is captured before the dialog opens, because a running search may replace it.
        tree, table, dataset = state.tree, state.table, state.tree_dataset
        if tree is None:
            return
        settings = state.settings if state.is_tree_current and not state.bias else None
        table = table if dataset is not None and dataset is state.dataset else None
        options = options_like(self._canvas.stage)
        if (path := ask_destination(state, self._window, ending)) is None:
            return

        def write(job: Job) -> tuple[str, ...]:
            from granapp.engine.evaluation.calibration import calibrated
            from granapp.exports.report import Subject
            from granapp.ui.pictures.writing import write_any

            saved = (
                calibrated(tree, dataset, job) if dataset and ending in PREDICTING_ENDINGS else tree
            )
            return write_any(Subject(saved, table, settings), path, job, options, dialect, dataset)

        export_to(state, path, write)

    def _parts(self) -> dict[str, list[Panel]]:
        """What can be drawn, starting with the whole tree."""
        tree, node, scene = self._state.tree, self._state.node, self._canvas.scene
        assert tree is not None
        panel = partial(Panel, tree, dataset=self._state.tree_dataset)
        parts = {tr("The whole tree"): panel()}
        if scene is not None and scene.tree is tree:
            if len(scene.nodes) < tree.n_nodes:
                parts[tr("As folded on screen")] = panel(scene=scene)
            if not self._canvas.is_icicle:
                area = self._canvas.stage.camera.area
                parts[tr("The visible part")] = panel(scene=scene, area=area)
        if node and not tree.is_leaf[node]:
            parts[tr("The selected subtree")] = panel(root=node)
        if (picked := self._state.picked) is not None:
            share = format_share(tree.n_rows[picked].sum() / tree.n_rows[0])
            text = tr("The selected segments are ringed. They hold {share} of the training rows.")
            lit = partial(replace, title=text.format(share=share), picked=Flags.of(tree, picked))
            parts = {title: lit(panel) for title, panel in parts.items()}
        return {title: [panel] for title, panel in parts.items()}

    def _copy(self) -> None:
        panels = next(iter(self._parts().values()))
        options = options_like(self._canvas.stage)
        copy_picture(self._state, partial(sheet_for, panels, ".png", options))

    def _enable(self) -> None:
        others = self.on_screen.save, self.copy, self.sql_menu.menuAction()
        for action in (*self.by_ending.values(), *others):
            action.setEnabled(self._state.tree is not None)
