"""Choosing which of a nominal column's values share a branch."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QStyledItemDelegate,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.arrays import Ints, Longs
from granapp.engine.explain.division import Division, Parts, divide
from granapp.engine.explain.node import Explanation
from granapp.engine.messages import tr
from granapp.engine.model.neighbours import with_whole_scale
from granapp.engine.model.schema import Column
from granapp.engine.model.tree import Split
from granapp.text.conditions import value_text
from granapp.text.explanation.formulas import gain_text
from granapp.text.summary import Summary, summary_of
from granapp.ui.session.worker import Worker
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import draw_bars

_BRANCH, _VALUE, _ROWS, _CHART, _MEAN = range(5)
_NO_PARENT = QModelIndex()
_Role = Qt.ItemDataRole


class _Values(QAbstractTableModel):
    """A line for each value, with those of one branch together."""

    def __init__(self, column: Column, summary: Summary, codes: Ints, parts: Parts):
        super().__init__()
        self._column, self.codes, self.parts = column, codes, parts
        self.summary = summary.of_parts(parts.n_rows, parts.values)
        self.is_ranked = (codes >= 0) & (codes < column.n_ranked)
        self.branches = self.order = np.arange(len(codes))

    def regroup(self, branches: Longs) -> None:
        """Branches are renumbered in the order of their first values, as the tree has them."""
        self.beginResetModel()
        if n_ranked := len(ranked := branches[self.is_ranked]):
            # What is left of a branch on either side of a gap becomes two branches.
            is_start = np.append(True, ranked[1:] != ranked[:-1])
            is_again = np.ones(n_ranked, bool)
            is_again[np.unique(ranked, return_index=True)[1]] = False
            runs = np.cumsum(is_start)
            is_moved = np.isin(runs, runs[is_start & is_again])
            branches[:n_ranked][is_moved] = branches.max() + runs[is_moved]
        _, firsts, numbered = np.unique(branches, return_index=True, return_inverse=True)
        self.branches = np.argsort(np.argsort(firsts))[numbered]
        self.order = np.argsort(self.branches, kind="stable")
        self.endResetModel()

    def rowCount(self, parent: Any = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.codes)

    def columnCount(self, parent: Any = _NO_PARENT) -> int:
        return 0 if parent.isValid() else 4 + bool(self.summary.scale)

    def headerData(self, section: int, orientation: Any, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            target = self.summary.tree.schema.target.name
            return (tr("Branch"), tr("Value"), tr("Rows"), target, tr("Mean"))[section]
        return None

    def data(self, index: Any, role: int = _Role.DisplayRole) -> Any:
        value = self.order[index.row()]
        branch = self.branches[value]
        if role == _Role.BackgroundRole and branch % 2:
            return QColor(theme.colours().window)
        if role in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            text = self.summary.brief(value)
            return theme.plain(text) if role == _Role.ToolTipRole else text
        if role == _Role.DisplayRole:
            text = value_text(self._column, int(self.codes[value]))
            if index.column() == _MEAN:
                return self.summary.brief(value)
            return (str(branch + 1), text, f"{self.parts.n_rows[value]:,}", "")[index.column()]
        return None


class _Chart(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        super().paint(painter, option, index)
        model, box = index.model(), QRectF(option.rect)
        height = box.height() - 8 if model.summary.scale else 10
        chart = QRectF(box.left() + 6, box.center().y() - height / 2, box.width() - 12, height)
        bars = model.summary.bars(model.order[index.row()])
        draw_bars(painter, chart, bars, theme.colours().text)


class RegroupDialog(QDialog):
    def __init__(
        self,
        explanation: Explanation,
        split: Split,
        codes: Ints,
        parts: Parts,
        worker: Worker,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Regroup values"))
        self._explanation, self._column, self._worker = explanation, split.column, worker
        schema = explanation.tree.schema
        column = schema.columns[split.column]
        self._values = _Values(column, summary_of(explanation.tree), codes, parts)
        self._values.setParent(self)
        self.table = QTableView(showGrid=False)
        self.table.setAccessibleName(tr("Values"))
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self._values)
        self.table.setItemDelegateForColumn(_CHART, _Chart(self))
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(_VALUE, QHeaderView.ResizeMode.Stretch)
        for section, width in ((_BRANCH, 64), (_ROWS, 80), (_CHART, 120), (_MEAN, 130)):
            header.resizeSection(section, width)
        self.join = QPushButton(tr("&Join in one branch"), autoDefault=False)
        self.part = QPushButton(tr("&Separate"), autoDefault=False)
        self.summary = theme.label()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        hint = tr("Select values of {name}, with Ctrl or Shift for several.")
        if column.is_ordered:
            hint += " " + tr("It is ordered, so the values between them are joined too.")
        row = QHBoxLayout()
        row.addWidget(self.join)
        row.addWidget(self.part)
        row.addWidget(self.summary, 1, Qt.AlignmentFlag.AlignRight)
        layout = QVBoxLayout(self)
        layout.addWidget(theme.label(hint.format(name=column.name), wrap=True))
        layout.addWidget(self.table)
        layout.addLayout(row)
        layout.addWidget(buttons)
        self.resize(560, 400)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.join.clicked.connect(self._join)
        self.part.clicked.connect(self._separate)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        branch_of = {code: i for i, group in enumerate(split.branches) for code in group}
        self._regroup(np.array([branch_of.get(code, -1) for code in codes.tolist()]))

    @property
    def split(self) -> Split:
        groups: list[list[int]] = [[] for _ in range(self._values.branches.max() + 1)]
        for code, branch in zip(self._values.codes.tolist(), self._values.branches, strict=True):
            groups[branch].append(code)
        column = self._explanation.tree.schema.columns[self._column]
        return with_whole_scale(Split(self._column, tuple(map(tuple, groups))), column)

    @property
    def _selected(self) -> Longs:
        is_selected = np.zeros(len(self._values.order), bool)
        selection = self.table.selectionModel().selection()
        for span in map(selection.at, range(selection.count())):
            is_selected[span.top() : span.bottom() + 1] = True
        return self._values.order[is_selected]

    def _join(self) -> None:
        branches, selected = self._values.branches.copy(), self._selected
        branches[selected] = -1
        if len(ranked := selected[self._values.is_ranked[selected]]):
            branches[ranked.min() : ranked.max()] = -1  # with the neighbours between them
        self._regroup(branches)

    def _separate(self) -> None:
        branches, selected = self._values.branches.copy(), self._selected
        branches[selected] = -1 - selected
        self._regroup(branches)

    def _regroup(self, branches: Longs) -> None:
        self._values.regroup(branches)
        self._enable()
        split, explanation = self.split, self._explanation
        parts = self._values.parts.merged(self._values.branches, len(split.branches))
        measure, target = explanation.rule.impurity, explanation.tree.target
        self.ok.setEnabled(len(split.branches) > 1)
        self._worker.submit(
            "steer.regroup", lambda job: divide(split, parts, target, measure), self._summarise
        )

    def _summarise(self, division: Division) -> None:
        count = len(division.split.branches)
        text = (
            tr("{count:,} branches · gain {gain}")
            if count > 1
            else tr("A split needs two branches.")
        )
        self.summary.setText(text.format(count=count, gain=gain_text(division, division.gain)))

    def _enable(self) -> None:
        count = len(self._selected)
        self.join.setEnabled(count > 1)
        self.part.setEnabled(count > 0)
