"""The list of segments or, while classes have none of interest, of plain rules."""

from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from granapp.engine.evaluation.interest import is_ranked
from granapp.engine.evaluation.leaves import Key, list_leaves
from granapp.engine.evaluation.segments import best_segments, segments_of
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.text.segments import SegmentTexts
from granapp.text.wording import rule_text
from granapp.ui.session.state import State
from granapp.ui.views.segments.model import PLAIN_KEYS, Listing, SegmentModel

_LANE = "segments"
_SAMPLED_LINES = 20
_DEEP = 8  # A rule with more conditions is taken to be long, without being put into words.
_WIDEST = 190


class SegmentTable(QTableView):
    listed = Signal(object)  # the new Listing, or None
    copyRequested = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(showGrid=False, wordWrap=True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(tr("Segments"))
        self._state, self._lines = state, SegmentModel(self, self._fits)
        self._is_stale, self._is_syncing = True, False
        self._is_ranked: bool | None = None
        self.setModel(self._lines)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setIconSize(QSize(9, 9))
        self.verticalHeader().hide()
        self._rule_lines = 1
        header = self.horizontalHeader()
        # With the view's own selection model, painting a header would look at every line.
        for each in (header, self.verticalHeader()):
            each.setSelectionModel(QItemSelectionModel(self._lines, each))
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._refresh)
        header.sectionResized.connect(self._fit_rules)
        state.treeChanged.connect(self._refresh)
        state.nodeChanged.connect(self._follow_node)
        state.pickedChanged.connect(self._follow_picked)

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        if self._is_stale:
            self._refresh()

    def keyPressEvent(self, event: Any) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copyRequested.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self._state.pick_segments(None)
        elif event.key() == Qt.Key.Key_Space:
            header, key = self.horizontalHeader(), max(self.currentIndex().column(), 0)
            is_up = header.sortIndicatorSection() == key and not header.sortIndicatorOrder().value
            header.setSortIndicator(key, Qt.SortOrder(int(is_up)))
        else:
            super().keyPressEvent(event)

    def selectionChanged(self, selected: Any, deselected: Any) -> None:
        """One line selects its leaf, and several are lit up in the tree."""
        # Qt's own method would visit every selected cell.
        self.viewport().update()
        if (listing := self._current) is None or self._is_syncing:
            return
        picked = np.zeros(listing.leaves.tree.n_nodes, bool)
        selection = self.selectionModel().selection()
        for lines in map(selection.at, range(selection.count())):
            picked[listing.leaves.nodes[lines.top() : lines.bottom() + 1]] = True
        count = np.count_nonzero(picked)
        self._is_syncing = True
        self._state.pick_segments(picked if count > 1 else None)
        if count == 1:
            self._state.select_node(int(picked.argmax()))
        self._is_syncing = False

    @property
    def _current(self) -> Listing | None:
        listing = self._lines.listing
        return listing if listing and listing.leaves.tree is self._state.tree else None

    def _fits(self, text: str) -> bool:
        return self._lines_for(text) <= self._rule_lines

    def _lines_for(self, text: str) -> int:
        metrics, room = self.fontMetrics(), self.columnWidth(Key.RULE) - 10
        box = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text)
        return round(box.height() / metrics.lineSpacing()) + (box.width() > room)

    def _fit_rules(self) -> None:
        """Give each segment a second line of text if the first rules need it."""
        self._lines.forget_rules()
        if listing := self._lines.listing:
            tree, leaves = listing.leaves.tree, listing.leaves.nodes[:_SAMPLED_LINES].tolist()
            is_long = any(
                tree.depth[leaf] > _DEEP or self._lines_for(rule_text(tree, leaf)) > 1
                for leaf in leaves
            )
            self._rule_lines = 2 if is_long else 1
            height = self._rule_lines * self.fontMetrics().lineSpacing() + 6
            self.verticalHeader().setDefaultSectionSize(height)

    def _refresh(self) -> None:
        tree, dataset, header = self._state.tree, self._state.tree_dataset, self.horizontalHeader()
        self._is_stale = not self.isVisible()
        if self._is_stale or tree is None:
            self._state.worker.cancel(_LANE)
            self._lines.show(None)
            self.listed.emit(None)
            return
        ranked = is_ranked(tree)
        if ranked != self._is_ranked:
            self._is_ranked = ranked
            first = Key.SEGMENT if ranked else Key.ROWS
            header.setSortIndicator(first, Qt.SortOrder(int(not ranked)))
        key = Key(header.sortIndicatorSection())
        is_descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

        def list_them(job: Job) -> Listing:
            texts = SegmentTexts(best_segments(tree, dataset) if ranked else segments_of(tree))
            leaves = list_leaves(texts.segments, key, is_descending)
            return Listing(leaves, texts, texts.keys if ranked else PLAIN_KEYS)

        self._state.worker.submit(_LANE, list_them, self._show)

    def _show(self, listing: Listing) -> None:
        self._lines.show(listing)
        self.horizontalHeader().setSectionResizeMode(Key.RULE, QHeaderView.ResizeMode.Stretch)
        for key in Key:
            self.setColumnHidden(key, key not in listing.keys)
            if key is not Key.RULE and key in listing.keys:
                self.setColumnWidth(key, self._width_for(key))
        self._fit_rules()
        self.listed.emit(listing)
        self._follow_node()
        self._follow_picked()

    def _width_for(self, key: Key) -> int:
        model, advance = self._lines, self.fontMetrics().horizontalAdvance
        lines = set(np.linspace(0, model.rowCount() - 1, _SAMPLED_LINES).astype(int).tolist())
        cell = max(advance(model.index(line, key).data()) for line in lines)
        cell += 34 if key is Key.PREDICTION else 14
        return min(
            max(cell, advance(model.headerData(key, Qt.Orientation.Horizontal)) + 22), _WIDEST
        )

    def _follow_node(self) -> None:
        if (listing := self._current) is None:
            return
        node = self._lines.node = self._state.node
        line = int(listing.leaves.line_of[node])
        if not self._is_syncing and self._state.picked is None:
            self._is_syncing = True
            if line < 0:
                self.clearSelection()
            else:
                index = self._lines.index(line, max(self.currentIndex().column(), Key.RULE))
                flags = QItemSelectionModel.SelectionFlag
                self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
            self._is_syncing = False
        self.viewport().update()

    def _follow_picked(self) -> None:
        if self._current is None:
            return
        had_picked, self._lines.picked = self._lines.picked is not None, self._state.picked
        if not self._is_syncing and (had_picked or self._state.picked is not None):
            self._is_syncing = True
            self.clearSelection()
            self._is_syncing = False
            self._follow_node()
        self.viewport().update()
