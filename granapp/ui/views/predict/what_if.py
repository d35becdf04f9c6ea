"""The What if tab: set a row's values, and see its prediction and its path."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from granapp.engine.evaluation.calibration import calibrated
from granapp.engine.messages import tr
from granapp.engine.model.schema import Column
from granapp.engine.model.tree import Tree
from granapp.ui.session.state import State
from granapp.ui.views.predict.value_editors import MadeValue, ValueEditor, editor_for
from granapp.ui.views.predict.what_if_answer import Answer, Made, Start, Value, answer
from granapp.ui.widgets import theme
from granapp.ui.widgets.layouts import ScrollingPanel

_LANE = "predict.what-if"
_RANGES_LANE = "predict.ranges"
_FIELD_WIDTH = 150


class WhatIf(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._values: dict[Column | Made, Value] = {}
        self._row: int | None = None  # of the table, still to be copied into the form
        self._ranged_tree: Tree | None = None  # the tree whose ranges were last asked for
        self._calibrated: Tree | None = None  # that tree with its ranges, once they are there
        self.editors: dict[Column | Made, ValueEditor] = {}
        self._labels: dict[Column | Made, QLabel] = {}
        self._placed: tuple[list[Column | Made], int] = ([], 0)
        form = QWidget()
        self._grid = QGridLayout(form)
        self._grid.setContentsMargins(12, 6, 12, 6)
        self._grid.setVerticalSpacing(2)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroll = _scrolling(form)
        self.verdict = theme.label(role="title", wrap=True)
        self.details = theme.label(role="muted", wrap=True)
        result = QWidget()
        lines = QVBoxLayout(result)
        lines.setContentsMargins(12, 6, 12, 6)
        lines.addWidget(self.verdict)
        lines.addWidget(self.details)
        lines.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._scroll, 2)
        row.addWidget(_scrolling(result), 1)
        state.opened.connect(self._forget)
        state.treeChanged.connect(self._ask)
        state.growingChanged.connect(self._ask)
        state.rowChanged.connect(self._copy_row)
        self._copy_row()

    def showEvent(self, event: object) -> None:
        self._ask()

    def hideEvent(self, event: object) -> None:
        self._state.worker.cancel(_LANE)
        if self._calibrated is None:
            self._forget_ranges()
        # When the whole window goes, the views that would redraw the path may be gone already.
        if self._state.row is None and self.window().isVisible():
            self._state.light_path(None)

    def resizeEvent(self, event: object) -> None:
        self._place(self._placed[0])

    def _forget(self) -> None:
        self._values = {}

    def _copy_row(self) -> None:
        if self._state.row is not None:
            self._row = self._state.row
            self._ask()

    def _set(self, column: Column, value: Value) -> None:
        self._values = self._values | {column: value}
        self._row = None
        self._state.select_row(None)  # these are no longer its values
        self._ask()

    def _ask(self) -> None:
        state = self._state
        if state.tree is not self._ranged_tree:
            self._forget_ranges()
        if state.tree is None:
            state.worker.cancel(_LANE)
            self._place([])
            self.verdict.setText(tr("There is no tree yet."))
            self.details.clear()
        elif self.isVisible():
            tree, dataset = state.tree, state.tree_dataset
            table = state.table if dataset is state.dataset else None
            start = Start(self._values, dataset, table, self._row)
            work = partial(answer, self._calibrated or tree, start)
            state.worker.submit(_LANE, work, partial(self._show, tree))
            is_wanted = tree.target.is_numeric and not state.is_growing
            if dataset and is_wanted and self._ranged_tree is None:
                self._ranged_tree = tree
                state.worker.submit(
                    _RANGES_LANE,
                    partial(calibrated, tree, dataset),
                    self._show_ranges,
                    label=tr("Working out the ranges"),
                )

    def _forget_ranges(self) -> None:
        self._state.worker.cancel(_RANGES_LANE)
        self._ranged_tree = self._calibrated = None

    def _show_ranges(self, tree: Tree) -> None:
        self._calibrated = tree
        self._ask()

    def _show(self, tree: Tree, answer: Answer) -> None:
        if tree is not self._state.tree:
            return
        self._values = self._values | answer.values
        self._place(list(answer.values))
        for column, value in answer.values.items():
            self.editors[column].show_value(value)
            is_asked, label = column in answer.asked, self._labels[column]
            font = label.font()
            font.setBold(is_asked)
            label.setFont(font)
        self.verdict.setText(answer.verdict)
        self.details.setText(answer.details)
        self._state.light_path(answer.node)

    def _place(self, columns: list[Column | Made]) -> None:
        n_across = max(1, (self.width() * 2 // 3 - 30) // _FIELD_WIDTH)
        if (columns, n_across) == self._placed:
            return
        for across in range(max(n_across, self._placed[1])):
            self._grid.setColumnStretch(across, int(across < n_across))
        self._placed = (columns, n_across)
        while self._grid.takeAt(0):
            pass
        for column in set(self.editors) - set(columns):
            for widget in (self.editors.pop(column), self._labels.pop(column)):
                widget.hide()
                widget.deleteLater()
        previous = None
        for place, column in enumerate(columns):
            if column not in self.editors:
                self._add_field(column)
            down, across = divmod(place, n_across)
            self._grid.addWidget(self._labels[column], 2 * down, across)
            self._grid.addWidget(self.editors[column], 2 * down + 1, across)
            if previous:
                self.setTabOrder(previous, self.editors[column])
            previous = self.editors[column]

    def _add_field(self, column: Column | Made) -> None:
        if isinstance(column, Made):
            title, hint = column.title, column.definition
            self.editors[column] = MadeValue(column)
        else:
            title, hint = column.name, tr("The columns in bold decide this prediction.")
            self.editors[column] = editor_for(column, partial(self._set, column))
        name = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _FIELD_WIDTH - 25)
        self._labels[column] = label = theme.label(name)
        label.setMinimumWidth(30)
        label.setToolTip(theme.plain(f"{title}\n{hint}"))


def _scrolling(content: QWidget) -> ScrollingPanel:
    area = ScrollingPanel()
    area.setWidget(content)
    return area
