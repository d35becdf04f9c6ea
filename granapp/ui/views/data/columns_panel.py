"""The Columns panel: each column's role, kind and distribution."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListView,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.tables.columns.distribution import (
    Distribution,
    colour_codes,
    profile_of,
    target_colours,
)
from granapp.tables.columns.weights import weights_text
from granapp.tables.encoding import is_usable_target
from granapp.tables.table import Role, Table, TableColumn
from granapp.ui.session.state import State
from granapp.ui.views.data.column_list import ColumnDelegate, ColumnModel
from granapp.ui.views.data.column_menu import column_menu
from granapp.ui.views.data.preparing import opening
from granapp.ui.widgets import theme

_LANE = "data.profiles"
_Key = tuple[object, ...]  # the meanings of the column, the target and the weights; the test rows
_Profiles = dict[_Key, Distribution]


class ColumnsPanel(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._profiles: _Profiles = {}
        self.change = QToolButton()
        self.change.setText(tr("Change"))
        self.change.setToolTip(
            tr("Rename, recode or filter the selected column, or change its role")
        )
        self.add = theme.tool_button("add", tr("Add a formula column"))
        self.weights = theme.label(role="muted", wrap=True)
        self.weights.setContentsMargins(10, 0, 6, 2)
        self.weights.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.weights.setToolTip(tr("Change this in that column's menu."))
        self.columns = ColumnModel(self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName(tr("Columns"))
        self.list.setFrameShape(QListView.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.setModel(self.columns)
        self.list.setItemDelegate(ColumnDelegate(self))
        self._arrange()

        self.change.clicked.connect(self._show_menu_at_button)
        self.add.clicked.connect(lambda: opening.add_formula(state, self))
        self.columns.useToggled.connect(self._set_used)
        self.list.customContextMenuRequested.connect(self._show_menu_at)
        self.list.activated.connect(self._show_menu_of)
        state.tableChanged.connect(self._update)
        state.opened.connect(self.list.scrollToTop)
        self._update()

    @property
    def current_name(self) -> str | None:
        return next((index.data() for index in self.list.selectedIndexes()), None)

    def showEvent(self, event: object) -> None:
        self._update()

    def show_figures(self, is_shown: bool) -> None:
        if self.columns.shows_figures != is_shown:
            self.columns.shows_figures = is_shown
            self.list.viewport().update()

    def _arrange(self) -> None:
        heading = QHBoxLayout()
        heading.setContentsMargins(8, 0, 4, 0)
        heading.addWidget(theme.label(tr("Columns"), "heading"), 1)
        heading.addWidget(self.add)
        heading.addWidget(self.change)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        layout.addLayout(heading)
        layout.addWidget(self.weights)
        layout.addWidget(self.list, 1)

    def _update(self) -> None:
        table = self._state.table
        self.setEnabled(table is not None)
        weight = table.weight_column if table else None
        self.weights.setText(weights_text(weight.name, weight.choices.are_counts) if weight else "")
        self.weights.setVisible(weight is not None)
        if table is None:
            self._state.worker.cancel(_LANE)
            self._profiles = {}
            self.columns.show((), {})
            return
        self._show(table, self._profiles)
        if self.isVisible():
            work = partial(_profiles_of, table, self._profiles)
            self._state.worker.submit(_LANE, work, partial(self._show, table))

    def _show(self, table: Table, profiles: _Profiles) -> None:
        self._profiles = profiles
        found = ((c.name, profiles.get(_key(table, c))) for c in table.columns)
        self.columns.class_colours = target_colours(table.target_column)
        self.columns.recipe = table.prepared.stages.recipe if table.prepared else None
        self.columns.show(table.columns, {name: profile for name, profile in found if profile})

    def _set_used(self, name: str, is_used: bool) -> None:
        role = Role.FEATURE if is_used else Role.IGNORED
        self._state.change_table(lambda table: table.with_role(name, role))

    def _show_menu_at(self, point: QPoint) -> None:
        self._show_menu(self.list.indexAt(point), self.list.viewport().mapToGlobal(point))

    def _show_menu_of(self, index: QModelIndex) -> None:
        self._show_menu_at(self.list.visualRect(index).center())

    def _show_menu_at_button(self) -> None:
        if not self.list.currentIndex().isValid():
            self.list.setCurrentIndex(self.columns.index(0))
        self._show_menu(
            self.list.currentIndex(), self.change.mapToGlobal(self.change.rect().bottomRight())
        )

    def _show_menu(self, index: QModelIndex, place: QPoint) -> None:
        if index.isValid():
            self.list.setCurrentIndex(index)
            column_menu(self._state, self.columns.columns[index.row()], self).popup(place)


def _key(table: Table, column: TableColumn) -> _Key:
    weight = table.weight_column
    meanings = column.meaning, table.target_column.meaning, weight.meaning if weight else None
    return *meanings, table.dealt


def _profiles_of(table: Table, known: _Profiles, job: Job) -> _Profiles:
    target = table.target_column
    if not is_usable_target(target):
        return {}
    if all(_key(table, column) in known for column in (*table.features, target)):
        return known
    training = table.training_part()
    target, weight = training.target_column, training.weight_column
    weights = weight.meaning.cells() if weight else None
    if weights is not None:  # even those that no tree accepts
        weights = np.where(weights > 0, weights, 0.0) if (weights > 0).any() else None
    labels, n_colours, profiles = colour_codes(target), len(target_colours(target)), {}
    for whole, column in zip(table.columns, training.columns, strict=True):
        job.check()
        key = _key(table, whole)
        if column.role in (Role.FEATURE, Role.TARGET) and column.missing < training.n_rows:
            profile = known.get(key) or profile_of(column.meaning, labels, n_colours, weights)
            # A regression tree never treats a column's numbers as separate values.
            if Kind.NOMINAL not in (column.kind, target.kind):
                profile = replace(profile, entropy=None, granularity=None)
            profiles[key] = profile
    return profiles
