"""What is selected in the tree and the table. `State` adds the document to it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from granapp.engine.messages import QT_TR_NOOP
from granapp.engine.runtime.job import Job
from granapp.ui.session.worker import Worker

if TYPE_CHECKING:
    from PySide6.QtGui import QAction

    from granapp.engine.arrays import Mask
    from granapp.engine.evaluation.differences import Choice
    from granapp.engine.model.dataset import Dataset
    from granapp.engine.model.tree import Tree

_ROWS_LANE = "state.rows"
_PATH_LANE = "state.path"


class Selection(QObject):
    treeChanged = Signal()
    nodeChanged = Signal()  # also follows each treeChanged
    shownRowsChanged = Signal()
    rowChanged = Signal()
    litNodeChanged = Signal()
    pickedChanged = Signal()
    columnChanged = Signal()
    visibleNodesChanged = Signal()
    partingChanged = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.tree: Tree | None = None
        self.tree_dataset: Dataset | None = None  # None for a tree opened without its table
        self.node = 0
        self.shown_rows: Mask | None = None  # None shows all
        self.shown_caption = ""
        self.row: int | None = None
        self.lit_node: int | None = None
        self.picked: Mask | None = None  # the leaves of the segments that are lit up
        self.column: int | None = None  # the one inspected at the node; None is the node's own
        self.visible_nodes: int | None = None  # while stepping, only the first so many are drawn
        # Where compared trees part at the selected node: its own choice, and then the others.
        self.parting: tuple[Choice, ...] = ()
        # Each gives the actions that it adds to a node's context menu.
        self.node_actions: list[Callable[[int], list[QAction]]] = []

    def select_node(self, node: int) -> None:
        if self.tree is None or not 0 <= node < self.tree.n_nodes:
            return
        if node != self.node:
            self.node, self.column = int(node), None
            self.nodeChanged.emit()
        self._show_node_rows()

    def select_row(self, row: int | None) -> None:
        """Select a row of the table, and light up its path."""
        if row != self.row:
            self.row = None if row is None else int(row)
            self.rowChanged.emit()
            self._light_row()

    def show_rows(self, rows: Mask | None, caption: str = "") -> None:
        self.worker.cancel(_ROWS_LANE)
        if rows is not self.shown_rows or caption != self.shown_caption:
            self.shown_rows, self.shown_caption = rows, caption
            self.shownRowsChanged.emit()

    def light_path(self, node: int | None) -> None:
        self.worker.cancel(_PATH_LANE)
        if node != self.lit_node:
            self.lit_node = node
            self.litNodeChanged.emit()

    def pick_segments(self, leaves: Mask | None) -> None:
        if leaves is not self.picked:
            self.picked = leaves
            self.pickedChanged.emit()

    def select_column(self, column: int | None) -> None:
        # A panel goes on offering the last tree's columns until it has caught up.
        n_columns = len(self.tree.schema.columns) if self.tree else 0
        if column != self.column and (column is None or column < n_columns):
            self.column = column
            self.columnChanged.emit()

    def limit_nodes(self, count: int | None) -> None:
        if count != self.visible_nodes:
            self.visible_nodes = count
            self.visibleNodesChanged.emit()

    def show_parting(self, choices: tuple[Choice, ...]) -> None:
        if choices != self.parting:
            self.parting = choices
            self.partingChanged.emit()

    def _put_tree(self, tree: Tree | None, dataset: Dataset | None) -> None:
        if tree is self.tree and dataset is self.tree_dataset:
            return
        self.light_path(None)
        self.limit_nodes(None)
        self.pick_segments(None)
        if not (self.tree and tree and self.tree.schema == tree.schema):
            self.column = None
        self.node = same_place(self.tree, self.node, tree) if self.tree and tree else 0
        self.tree, self.tree_dataset = tree, dataset
        self.treeChanged.emit()
        self.nodeChanged.emit()
        self._show_node_rows()
        if self.row is not None:
            self._light_row()

    def _show_node_rows(self) -> None:
        tree, dataset, node = self.tree, self.tree_dataset, self.node
        if tree is None or dataset is None or node == 0:
            is_divided = tree and dataset and dataset.test
            rows = dataset.labelled if dataset and is_divided else None
            self.show_rows(rows, QT_TR_NOOP("for training") if is_divided else "")
            return

        def find(job: Job) -> Mask:
            from granapp.engine.model.predict import rows_at

            return rows_at(tree, dataset, node)

        self.worker.submit(
            _ROWS_LANE, find, lambda rows: self.show_rows(rows, QT_TR_NOOP("at the selected node"))
        )

    def _light_row(self) -> None:
        tree, dataset, row = self.tree, self.tree_dataset, self.row
        if tree is None or dataset is None or row is None or not 0 <= row < dataset.n_rows:
            self.light_path(None)
            return

        def find(job: Job) -> int:
            from granapp.engine.model.predict import route

            return int(route(tree, [cells[row : row + 1] for cells in dataset.cells], 1)[0])

        self.worker.submit(_PATH_LANE, find, self.light_path)


def same_place(old: Tree, node: int, new: Tree) -> int:
    """Return the deepest node of `new` on the same path of splits and branches."""
    place = 0
    for step in old.path(node)[1:]:
        parent = int(old.parent[step])
        branch = step - old.children(parent).start
        children = new.children(place)
        if len(children) != len(old.children(parent)):
            break
        if new.schema.columns[new.column[place]] != old.schema.columns[old.column[parent]]:
            break
        place = children[branch]
    return place
