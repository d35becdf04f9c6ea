"""The canvases side by side: their differences, and the state's selection across them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout

from granapp.engine.evaluation.differences import Choice
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Form
from granapp.ui.canvas.emphasis import Flags
from granapp.ui.canvas.ensemble import Ensemble
from granapp.ui.canvas.framing import Framing
from granapp.ui.canvas.node_menu import node_menu
from granapp.ui.canvas.stage import Look
from granapp.ui.views.compare.annotations import (
    Annotation,
    Differences,
    differences,
    paths_of_row,
    where_rows_go,
)
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.pane import Pane
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.views.compare.roster import MOST_SHOWN

_DIFFERENCES_LANE = "compare.differences"
_SELECTION_LANE = "compare.selection"
_QUICK_NODES = 20_000  # Smaller trees are compared at once, so that their marks never flicker.


class TreesPanel(ResultPanel):
    renameRequested = Signal(int)
    openRequested = Signal(int)
    walked = Signal()  # the differences have changed, or the selected node

    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self._panes = [Pane(model) for _ in range(MOST_SHOWN)]
        self._ensemble = Ensemble([pane.canvas for pane in self._panes])
        self._grown: list[Pane] = []  # those on show that have their tree
        self._subject: object = None
        self._differences: Differences | None = None
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for pane in self._panes:
            layout.addWidget(pane, 1)
            pane.hide()
            pane.renameRequested.connect(self.renameRequested)
            pane.openRequested.connect(self.openRequested)
            pane.canvas.nodeSelected.connect(self._choose_node)
            pane.canvas.nodeMenuRequested.connect(self._open_node_menu)
            pane.canvas.viewChanged.connect(self._share_view)
            pane.canvas.installEventFilter(self)
        state = model.state
        model.treesChanged.connect(self._follow_tree)
        state.nodeChanged.connect(self._follow_node)
        state.rowChanged.connect(self._trace_row)
        for signal in (state.pickedChanged, state.visibleNodesChanged, state.litNodeChanged):
            signal.connect(self._follow_panels)

    @property
    def panes(self) -> list[Pane]:
        return [pane for pane in self._panes if not pane.isHidden()]

    @property
    def selected(self) -> Pane:
        return next((pane for pane in self.panes if pane.is_selected), self._panes[0])

    @property
    def stops(self) -> list[int]:
        """The selected tree's nodes at which another tree parts from it."""
        return self._differences.stops if self._differences and self._is_live else []

    @property
    def _is_live(self) -> bool:
        """Whether the state's node is one of the selected canvas's."""
        tree = self.model.state.tree
        return self.isVisible() and tree is not None and self.selected.canvas.tree is tree

    def refresh(self) -> None:
        shown = self.model.shown
        with self._ensemble.at_once():
            for place, pane in enumerate(self._panes):
                pane.setVisible(place < len(shown))
                if place < len(shown):
                    pane.follow(shown[place])
                else:
                    pane.canvas.set_tree(None)
        self._follow_shapes()

    def _follow_tree(self) -> None:
        """During a drag only the selected pane changes, and every millisecond counts."""
        pane = self.selected
        if self.isVisible() and self.model.is_waiting and pane.index == self.model.current:
            pane.follow(pane.index)
            self._follow_shapes()
        else:
            self._refresh_if_visible()

    def _follow_shapes(self) -> None:
        subject = [(pane.canvas.tree, pane.name.text(), pane.is_selected) for pane in self.panes]
        if subject != self._subject:
            self._subject = subject
            self._compare_shapes()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._subject = None
            self.model.state.show_parting(())

    def eventFilter(self, watched: QObject, event: Any) -> bool:
        if (
            event.type() == QEvent.Type.MouseButtonPress
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self.model.select(self._pane_of(watched).index)
        return False

    def set_linked(self, is_linked: bool) -> None:
        self._ensemble.is_linked = is_linked

    def set_sideways(self, is_sideways: bool) -> None:
        with self._ensemble.at_once():
            for pane in self._panes:
                pane.canvas.set_sideways(is_sideways)

    def set_look(self, look: Look) -> None:
        with self._ensemble.at_once():
            for pane in self._panes:
                pane.canvas.set_look(look)

    def fit(self) -> None:
        """Back to the overview, with the root selected."""
        self.model.state.select_node(0)
        self._show_traces([])
        with self._ensemble.at_once():
            for pane in self.panes:
                pane.canvas.show_overview()

    def walk(self, step: int) -> None:
        """Go to the next difference, the one before or (0) the first, and unfold the way to it."""
        state, stops = self.model.state, self.stops
        if stops:
            place = (
                bisect_right(stops, state.node) if step > 0 else bisect_left(stops, state.node) - 1
            )
            node = stops[place % len(stops) if step else 0]
            state.select_node(node)
            self.selected.canvas.stage.reframe(
                Framing.LEGIBLE,
                lambda folding: replace(folding.reset(), root=0).unfolded(node),
                node,
            )

    def _pane_of(self, canvas: QObject | None) -> Pane:
        return next(pane for pane in self._panes if pane.canvas is canvas)

    @property
    def _trees(self) -> list[Tree]:
        return [pane.canvas.tree for pane in self._grown if pane.canvas.tree]

    def _compare_shapes(self) -> None:
        worker, selected = self.model.state.worker, self.selected
        worker.cancel(_DIFFERENCES_LANE)
        self._grown = [pane for pane in self.panes if pane.canvas.tree]
        self._differences = None
        for pane in self.panes:
            if pane not in self._grown:
                pane.caption.say("")
        if selected in self._grown:
            trees = self._trees
            work = partial(differences, trees, self._grown.index(selected), selected.name.text())
            if sum(tree.n_nodes for tree in trees) <= _QUICK_NODES:
                self._differences = work()
            else:
                worker.submit(_DIFFERENCES_LANE, lambda _: work(), self._mark)
        self._follow_node()

    def _mark(self, found: Differences) -> None:
        self._differences = found
        self._follow_node()

    def _choose_node(self, node: int) -> None:
        pane = self._pane_of(self.sender())
        self.model.select(pane.index)
        if self._is_live:
            self.model.state.select_node(node)

    def _open_node_menu(self, node: int, position: QPoint) -> None:
        node_menu(self.model.state, self._pane_of(self.sender()).canvas, node).popup(position)

    def _twins(self) -> list[int | None]:
        """In each tree, the node with the same path as the selected node."""
        node, found = self.model.state.node, self._differences
        if not self._is_live:
            return [None] * len(self._grown)
        pairings = found.pairings if found else [None] * len(self._grown)
        return [
            node if pane.is_selected else (pairs.twin_of(node) if pairs else None)
            for pane, pairs in zip(self._grown, pairings, strict=True)
        ]

    def _follow_node(self) -> None:
        state = self.model.state
        if not self.isVisible():
            return
        twins = self._twins()
        for pane, twin in zip(self._grown, twins, strict=True):
            # Outlines have their common nodes on different lines, so each must scroll by itself.
            is_outline = pane.canvas.stage.look.form is Form.COMPACT
            pane.canvas.select(twin, reveal=pane.is_selected or is_outline)
        self._show_parting(twins)
        self._follow_panels()
        if self._is_live and state.node and self.selected in self._grown:
            source = self._grown.index(self.selected)
            self._show_traces([], keeps_paths=None in twins)
            self._trace(partial(where_rows_go, source=source, node=state.node, twins=twins))
        else:
            self._trace(None)
        self.walked.emit()

    def _show_parting(self, twins: list[int | None]) -> None:
        state, found, choices = self.model.state, self._differences, list[Choice]()
        if found and state.node in self.stops:
            for pane, twin, marks in zip(self._grown, twins, found.marks, strict=True):
                if twin is not None and pane.canvas.tree and marks.flags and marks.flags.on[twin]:
                    edits = self.model.configurations[pane.index].edits or Edits()
                    edits = state.tree_edits if pane.is_selected else edits
                    choice = Choice(pane.name.text(), pane.canvas.tree, twin, edits)
                    choices.insert(0 if pane.is_selected else len(choices), choice)
        state.show_parting(tuple(choices))

    def _follow_panels(self) -> None:
        """Show what Segments, What if and Step through ask of the current tree."""
        state = self.model.state
        for pane in self._grown if self.isVisible() else ():
            is_live = pane.is_selected and self._is_live
            picked = state.picked if is_live else None
            flags = Flags.of(state.tree, picked) if picked is not None and state.tree else None
            pane.canvas.emphasise(picked=flags, limit=state.visible_nodes if is_live else None)
            if is_live and state.row is None:
                pane.canvas.light_path(state.lit_node)

    def _trace_row(self) -> None:
        if (row := self.model.state.row) is None:
            self._follow_node()
        elif self.isVisible():
            self._trace(partial(paths_of_row, row=row))

    def _trace(self, annotate: Callable[..., list[Annotation]] | None) -> None:
        state, trees = self.model.state, self._trees
        state.worker.cancel(_SELECTION_LANE)
        if annotate and (dataset := state.dataset):
            state.worker.submit(
                _SELECTION_LANE, lambda _: annotate(trees, dataset), self._show_traces
            )
        else:
            self._show_traces([])

    def _show_traces(self, traces: list[Annotation], keeps_paths: bool = False) -> None:
        """The rings around the nodes that take some rows replace the marks of the differences."""
        found, state = self._differences, self.model.state
        with self._ensemble.at_once():
            for place, pane in enumerate(self._grown):
                trace = traces[place] if traces else Annotation()
                marks = found.marks[place] if found and not trace.flags else Annotation()
                common = found.common[place] if found else None
                pane.caption.say(trace.caption or marks.caption)
                pane.canvas.emphasise(marked=marks.flags, found=trace.flags, common=common)
                is_lit_by_state = pane.is_selected and state.lit_node is not None
                if trace.lit is not None or not (is_lit_by_state or keeps_paths):
                    pane.canvas.light_path(trace.lit)

    def _share_view(self) -> None:
        source = self._pane_of(self.sender()).canvas
        if source.underMouse() or source.hasFocus() or source is self.selected.canvas:
            self._ensemble.share_view(source)
