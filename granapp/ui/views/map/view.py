"""The Map tab: the choice of two columns, the map, and a line on what it shows."""

from functools import partial

import numpy as np
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from granapp.engine.evaluation.tree_statistics import TreeStatistics
from granapp.engine.explain.regions import DecisionMap, decision_map
from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.text.wording import rule_text
from granapp.ui.session.state import State
from granapp.ui.views.map.chart import map_chart, meaning
from granapp.ui.views.map.surface import Drawn, MapSurface
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import NarrowBox
from granapp.ui.widgets.elided_label import ElidedLabel
from granapp.ui.widgets.layouts import stack

_LANE = "map"


def map_applies(state: State) -> bool:
    return state.dataset is not None and len(state.dataset.schema.columns) > 1


def _leading_columns(tree: Tree) -> list[int]:
    """The two that matter most, in the table's order, so that they keep their sides."""
    return sorted(np.argsort(-TreeStatistics.of(tree).importance, kind="stable")[:2].tolist())


class MapView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._chosen: tuple[str, ...] = ()  # by the user; names outlast changes of the columns
        self._is_stale = False
        self._names = QStringListModel(self)
        self.across, self.up = self._boxes = NarrowBox(16), NarrowBox(16)
        self.reset = theme.link(tr("Use the two that matter most"))
        self.reset.setMinimumWidth(1)
        self.reset.hide()
        self.surface = MapSurface()
        self.meaning, self.selected = theme.label(role="muted", wrap=True), ElidedLabel()

        bar = QHBoxLayout()
        bar.setContentsMargins(8, 5, 8, 5)
        bar.setSpacing(8)
        for side, name in enumerate((tr("Across"), tr("Upwards"))):
            box = self._boxes[side]
            box.setModel(self._names)
            box.setAccessibleName(name)
            box.setMinimumWidth(80)
            box.activated.connect(partial(self._choose, side))
            bar.addWidget(theme.label(name, "muted"))
            bar.addWidget(box)
            bar.addSpacing(8)
        bar.addWidget(self.reset)
        bar.addStretch()
        foot = QVBoxLayout()
        foot.setContentsMargins(8, 4, 8, 4)
        foot.addWidget(self.selected)
        foot.addWidget(self.meaning)
        stack(self, bar, self.surface, foot, main=self.surface)
        self.setFocusProxy(self.surface)

        self.reset.clicked.connect(self._forget_choice)
        self.surface.picked.connect(self._pick)
        self.surface.outdated.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        state.opened.connect(self._forget_choice)
        state.nodeChanged.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _choose(self, side: int, place: int) -> None:
        if (found := self.surface.found) is None:
            return
        names = list(self._chosen or (each.column.name for each in found.sides))
        name = self._names.stringList()[place]
        if name == names[1 - side]:
            names.reverse()
        names[side] = name
        self._chosen = tuple(names)
        self._refresh()

    def _forget_choice(self) -> None:
        self._chosen = ()
        self._refresh()

    def _pick(self, node: int) -> None:
        if self.surface.found and self.surface.found.tree is self._state.tree:
            self._state.select_node(node)

    def _refresh(self) -> None:
        state, old = self._state, self.surface.found
        tree, dataset, node = state.tree, state.tree_dataset, state.node
        if not self.isVisible() or not tree or not dataset or len(tree.schema.columns) < 2:
            state.worker.cancel(_LANE)
            self.surface.show_map(None)
            self._show_words(None, 0)
            return
        # Work under way is left to finish, or a drag would cancel every map before it showed.
        self._is_stale = state.worker.is_busy(_LANE)
        if self._is_stale:
            return
        names = [column.name for column in tree.schema.columns]
        if not set(self._chosen) <= set(names):
            self._chosen = ()
        wanted = self._chosen
        if (
            not wanted
            and old
            and old.dataset is dataset
            and state.is_dragged
            and self.reset.isHidden()
        ):
            wanted = tuple(side.column.name for side in old.sides)  # the sides keep still

        screen = self.surface.wanted_screen

        def draw(job: Job) -> Drawn:
            x, y = map(names.index, wanted) if wanted else _leading_columns(tree)
            if old and old.tree is tree and [side.index for side in old.sides] == [x, y]:
                found = old
            else:
                found = decision_map(tree, dataset, (x, y), job)
            chart = map_chart(found, node)
            return Drawn(found, node, chart, screen, screen.image_of(chart))

        state.worker.submit(_LANE, draw, self._show)

    def _show(self, drawn: Drawn) -> None:
        found, node = drawn.found, drawn.node
        self.surface.show_map(drawn)
        names = [column.name for column in found.tree.schema.columns]
        if names != self._names.stringList():
            self._names.setStringList(names)
        for box, side in zip(self._boxes, found.sides, strict=True):
            box.setCurrentIndex(side.index)
        self._show_words(found, node)
        if self._is_stale:
            self._refresh()

    def _show_words(self, found: DecisionMap | None, node: int) -> None:
        for widget in (*self._boxes, self.surface):
            widget.setEnabled(map_applies(self._state))
        self.reset.setVisible(bool(self._chosen))
        needs = tr("A map needs a table with a target and two other columns.")
        self.meaning.setText(meaning(found) if found else needs * (not map_applies(self._state)))
        text = tr("Click a region to select its node.") if found else ""
        if found and node:
            text = tr("The selected node: {rule}").format(rule=rule_text(found.tree, node, True))
        self.selected.setText(text)
