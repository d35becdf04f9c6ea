"""Putting a column's values, or the classes, in order."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QHBoxLayout,
    QListView,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.columns.orders import natural_key
from granapp.tables.table import Table, TableColumn
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.dialog import Dialog
from granapp.ui.widgets.layouts import ButtonColumn


class _OrderedValues(QStringListModel):
    def flags(self, index: QModelIndex | QPersistentModelIndex) -> Qt.ItemFlag:
        """Allow drops only between values, because a drop on a value would replace it."""
        flags = super().flags(index)
        return flags & ~Qt.ItemFlag.ItemIsDropEnabled if index.isValid() else flags


class OrderDialog(Dialog):
    def __init__(self, state: State, column: TableColumn, parent: QWidget) -> None:
        super().__init__(tr("Order of {name}").format(name=column.name), tr("Apply"), parent)
        self._state, self._name = state, column.name
        # No value begins with a space.
        self._divider = " ── " + tr("off the scale") + " ──"
        self._unranked = set(column.unranked)
        self.values = _OrderedValues(list(column.values), self)
        self.list = QListView()
        self.list.setAccessibleName(tr("Values, first to last"))
        self.list.setModel(self.values)
        self.list.setUniformItemSizes(True)
        self.list.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.list.setCurrentIndex(self.values.index(0))
        self._side = ButtonColumn()
        self.up = self._side.add(tr("Move &up"), lambda: self._move(-1))
        self.down = self._side.add(tr("Move &down"), lambda: self._move(1))
        self.sort = self._side.add(tr("&Sort"), self._sort)
        self.reverse = self._side.add(tr("&Reverse"), self._reverse)
        row = QHBoxLayout()
        row.addWidget(self.list, 1)
        row.addLayout(self._side)
        self.is_scale = QCheckBox(tr("&Ordered: a branch takes only neighbouring values"))
        self.is_scale.setVisible(column.choices.kind is Kind.NOMINAL)
        self.is_scale.toggled.connect(self._show_divider)
        self.is_scale.setChecked(column.is_ordered)
        hint = tr(
            "Drag the values into their natural order, such as low, medium, high. "
            "Branches are drawn in this order, and Kendall's τ depends on it."
        )
        self.body.addWidget(theme.label(hint, "muted", wrap=True))
        self.body.addLayout(row, 1)
        self.body.addWidget(self.is_scale)
        self.resize(440, 380)

    def accept(self) -> None:
        name, (values, _) = self._name, self._parts()
        is_scale = self.is_scale.isChecked() and bool(values)

        def change(table: Table) -> Table:
            if is_scale != table.column(name).is_ordered:
                table = table.with_kind(name, Kind.ORDINAL if is_scale else Kind.NOMINAL)
            return table.with_order(name, values)

        self._state.change_table(change)
        super().accept()

    def _parts(self) -> tuple[list[str], list[str]]:
        """The values in order, and the divider with those below it."""
        lines = self.values.stringList()
        place = lines.index(self._divider) if self._divider in lines else len(lines)
        return lines[:place], lines[place:]

    def _show_divider(self, is_scale: bool) -> None:
        lines = [line for line in self.values.stringList() if line != self._divider]
        if is_scale:
            lines.sort(key=self._unranked.__contains__)
            lines.insert(len(lines) - len(self._unranked), self._divider)
        self.values.setStringList(lines)

    def _move(self, step: int) -> None:
        row = self.list.currentIndex().row()
        if row >= 0 and 0 <= row + step < self.values.rowCount():
            self.values.moveRow(QModelIndex(), row, QModelIndex(), row + step + (step > 0))

    def _sort(self) -> None:
        values, rest = self._parts()
        self.values.setStringList(sorted(values, key=natural_key) + rest)

    def _reverse(self) -> None:
        values, rest = self._parts()
        self.values.setStringList(values[::-1] + rest)
