"""A confusion matrix as a table model. Rows are actual classes; columns are predicted ones."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from granapp.engine.arrays import Floats
from granapp.engine.messages import tr
from granapp.text.number_scale import format_figure
from granapp.text.wording import rows_text
from granapp.ui.widgets import theme

_Role = Qt.ItemDataRole
_TOP = QModelIndex()
_EMPTY = np.zeros((0, 0))


def count_text(count: float) -> str:
    # Weighted rows add up to fractions.
    return f"{count:,.0f}" if count.is_integer() or count >= 100 else format_figure(count)


class ConfusionModel(QAbstractTableModel):
    counts: Floats = _EMPTY
    classes: tuple[str, ...] = ()

    def show(self, counts: Floats | None, classes: tuple[str, ...]) -> None:
        self.beginResetModel()
        self.counts, self.classes = _EMPTY if counts is None else counts, classes
        self.endResetModel()

    def caption(self, actual: int, predicted: int) -> str:
        return tr("of class {actual}, predicted as {predicted}").format(
            actual=self.classes[actual], predicted=self.classes[predicted]
        )

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _TOP) -> int:
        return 0 if parent.isValid() else len(self.counts)

    def columnCount(self, parent: QModelIndex | QPersistentModelIndex = _TOP) -> int:
        return self.rowCount(parent)

    def data(
        self, index: QModelIndex | QPersistentModelIndex, role: int = _Role.DisplayRole
    ) -> Any:
        if not index.isValid():
            return None
        row, column = index.row(), index.column()
        count = float(self.counts[row, column])
        text = count_text(count)
        if role == _Role.DisplayRole:
            return text
        if role == _Role.BackgroundRole and count:
            colour = QColor(theme.colours().good if row == column else theme.colours().danger)
            colour.setAlphaF(0.08 + 0.32 * count / self.counts[row].sum())
            return colour
        if role == _Role.ToolTipRole:
            weight = tr("A weight of {weight}").format(weight=text)
            amount = rows_text(int(count)) if count.is_integer() else weight
            return theme.plain(f"{amount} {self.caption(row, column)}")
        return Qt.AlignmentFlag.AlignCenter if role == _Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if not 0 <= section < len(self.counts):
            return None
        if role == _Role.ToolTipRole:
            return theme.plain(self.classes[section])
        return self.classes[section] if role == _Role.DisplayRole else None
