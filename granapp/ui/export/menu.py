"""The Export menu's actions for the tree on show."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from granapp.engine.job import Job
from granapp.engine.text import tr
from granapp.io.exports.formats import FORMATS, PICTURE_ENDINGS
from granapp.ui.canvas import TreeCanvas
from granapp.ui.export.destination import ask_destination, export_to
from granapp.ui.export.devices import sheet_for
from granapp.ui.export.dialog import PictureDialog, copy_picture
from granapp.ui.export.panel import Panel
from granapp.ui.shell.menus import add_action
from granapp.ui.state import State


class ExportActions(QObject):
    def __init__(self, state: State, canvas: TreeCanvas, menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent)
        self._state, self._canvas, self._window = state, canvas, parent
        self.by_ending = {}
        for ending, kind in FORMATS.items():
            run = self.open_dialog if ending in PICTURE_ENDINGS else self.export
            keys = "Ctrl+E" if ending == ".png" else ""
            self.by_ending[ending] = add_action(
                menu, tr(kind.title) + "…", partial(run, ending), keys
            )
            if ending == PICTURE_ENDINGS[-1]:
                self.copy = add_action(
                    menu, tr("&Copy picture"), self._copy, "Ctrl+Shift+C", "copy"
                )
                menu.addSeparator()
        state.treeChanged.connect(self._enable)
        self._enable()

    def open_dialog(self, ending: str) -> None:
        PictureDialog(self._state, self._parts(), self._window, ending).open()

    def export(self, ending: str) -> None:
        state = self._state
        # Taken before the question: the tree may go on improving while it is open.
        tree, table, dataset = state.tree, state.table, state.tree_dataset
        if tree is None:
            return
        is_chosen = state.document.kept_tree or state.edits or state.settings in state.tuned
        recipe = state.settings if state.is_tree_current and not is_chosen else None
        table = table if dataset is not None and dataset is state.dataset else None
        sideways = self._canvas.stage.sideways
        if (path := ask_destination(state, self._window, ending)) is None:
            return

        def write(job: Job) -> tuple[str, ...]:
            from granapp.io.exports.report import Subject
            from granapp.ui.export.writing import write_any

            return write_any(Subject(tree, table, recipe), path, job, sideways=sideways)

        export_to(state, path, write)

    def _parts(self) -> dict[str, list[Panel]]:
        """What can be drawn, starting with what the user is looking at."""
        tree, node, scene = self._state.tree, self._state.node, self._canvas.scene
        assert tree is not None
        sideways = self._canvas.stage.sideways
        parts = {tr("The whole tree"): Panel(tree, sideways=sideways)}
        if scene is not None and scene.tree is tree:
            shown = partial(Panel, tree, root=scene.root, sideways=sideways, scene=scene)
            if len(scene.nodes) < tree.n_nodes:
                parts = {tr("As folded on screen"): shown(), **parts}
            parts[tr("The visible part")] = shown(area=self._canvas.stage.camera.area)
        if node and not tree.is_leaf[node]:
            parts[tr("The selected subtree")] = Panel(tree, root=node, sideways=sideways)
        return {title: [panel] for title, panel in parts.items()}

    def _copy(self) -> None:
        panels = next(iter(self._parts().values()))
        copy_picture(self._state, partial(sheet_for, panels, ".png"))

    def _enable(self) -> None:
        for action in (*self.by_ending.values(), self.copy):
            action.setEnabled(self._state.tree is not None)
