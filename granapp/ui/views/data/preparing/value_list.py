"""Lists of values or names, in which each line is ticked or gets a new name."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtCore import QPersistentModelIndex as Persistent
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QTableView, QWidget

from granapp.engine.messages import tr
from granapp.tables.columns.spelling import tidy
from granapp.ui.widgets import theme

_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_Index = QModelIndex | Persistent
_NO_PARENT = QModelIndex()
_MOST_CHARACTERS = 300
NEW_NAME = 2  # the column that is typed in


class ValueModel(QAbstractTableModel):
    """Each value, and a count or a text beside it."""

    edited = Signal()

    def __init__(self, heads: Sequence[str]) -> None:
        super().__init__()
        self._heads = heads
        self.values: Sequence[str] = ()
        self.shown: Sequence[str] = ()
        self._detail: Callable[[str], int | str] = str

    def fill(self, values: Iterable[str], detail: Callable[[str], int | str]) -> None:
        self.values, self._detail = list(values), detail
        self.search("")

    def search(self, text: str) -> None:
        wanted = text.strip().casefold()
        self.beginResetModel()
        self.shown = [v for v in self.values if wanted in v.casefold()] if wanted else self.values
        self.endResetModel()

    def rowCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._heads)

    def headerData(self, section: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole and section == 1 and self.shown:
            return self.data(self.index(0, 1), role)
        is_asked = role == _Role.DisplayRole and way == Qt.Orientation.Horizontal
        return self._heads[section] if is_asked else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        value = self.shown[index.row()]
        content = self._detail(value) if index.column() else value
        if role == _Role.DisplayRole:
            return f"{content:,}" if isinstance(content, int) else content[:_MOST_CHARACTERS]
        if role == _Role.ToolTipRole and len(str(content)) > 20:
            return theme.plain(str(content)[:2000])
        if role == _Role.TextAlignmentRole and isinstance(content, int):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        is_muted = role == _Role.ForegroundRole and index.column()
        return QColor(theme.colours().muted) if is_muted else None

    def _tell(self) -> None:
        if self.shown:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, 1))
        self.edited.emit()


class TickModel(ValueModel):
    def __init__(self) -> None:
        super().__init__((tr("Value"), tr("Rows")))
        self.ticked: set[str] = set()

    def tick(self, values: Iterable[str], is_ticked: bool) -> None:
        (self.ticked.update if is_ticked else self.ticked.difference_update)(values)
        self._tell()

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.CheckStateRole or index.column():
            return super().data(index, role)
        is_ticked = self.shown[index.row()] in self.ticked
        return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked


class NameModel(ValueModel):
    def __init__(self, heads: Sequence[str]) -> None:
        super().__init__(heads)
        self.changes: dict[str, str | None] = {}  # None is missing

    def name(self, pairs: Iterable[tuple[str, str | None]]) -> None:
        """An empty name takes a change back."""
        for value, typed in pairs:
            if (name := typed and tidy(typed)) in ("", value):
                self.changes.pop(value, None)
            else:
                self.changes[value] = name
        self._tell()

    def flags(self, index: _Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | _Flag.ItemIsEditable if index.column() == NEW_NAME else flags

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if index.column() != NEW_NAME:
            return super().data(index, role)
        value = self.shown[index.row()]
        name = self.changes.get(value, "")
        if role == _Role.ForegroundRole:
            return QColor(theme.colours().accent if name else theme.colours().highlight)
        if role == _Role.EditRole:
            return name or value
        return (tr("(missing)") if name is None else name) if role == _Role.DisplayRole else None


class ValueList(QTableView):
    def __init__(self, model: ValueModel, name: str, has_counts: bool = True) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setObjectName("values")
        self.setAccessibleName(name)
        model.setParent(self)
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        down, across = self.verticalHeader(), self.horizontalHeader()
        down.hide()
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setDefaultSectionSize(self.fontMetrics().height() + 7)
        across.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        across.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        # A header that shares the selection asks, for each row, whether its column is selected.
        across.setSelectionModel(QItemSelectionModel(model, self))
        if has_counts:
            across.setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
            across.resizeSection(1, self.fontMetrics().horizontalAdvance("0,000,000") + 24)
        self._lines = model
        model.edited.connect(self.viewport().update)

    @property
    def selected(self) -> list[str]:
        # Qt's own list of selected rows takes seconds for 100,000.
        selection, shown = self.selectionModel().selection(), self._lines.shown
        spans = map(selection.at, range(selection.count()))
        return list(dict.fromkeys(v for s in spans for v in shown[s.top() : s.bottom() + 1]))


class TickList(ValueList):
    """A click anywhere on a line ticks it, and so does Space."""

    def __init__(self, name: str) -> None:
        self.ticks = TickModel()
        super().__init__(self.ticks, name)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.clicked.connect(self._toggle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _toggle(self, index: QModelIndex) -> None:
        value = self.ticks.shown[index.row()]
        self.ticks.tick([value], value not in self.ticks.ticked)


class NameList(ValueList):
    """What is typed names all selected lines. Enter goes down, and a pasted list fills down."""

    def __init__(self, heads: Sequence[str], name: str, has_counts: bool = True) -> None:
        self.names = NameModel(heads)
        super().__init__(self.names, name, has_counts)
        # An arrow key moves the selection before the typed name is taken.
        self._typed_at, self._typed_for = 0, list[str]()
        self.clicked.connect(self._go_to_name)
        self.doubleClicked.connect(self.start_typing)

    def go_to(self, line: int) -> None:
        self.setCurrentIndex(self.names.index(line, NEW_NAME))

    def start_typing(self) -> None:
        if self.state() != QTableView.State.EditingState and self.currentIndex().isValid():
            self._go_to_name()
            self.edit(self.currentIndex())

    def finish_typing(self) -> None:
        """On macOS a button takes no focus, so its click would leave the last name out."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)

    def edit(self, index: _Index, *how: Any) -> Any:
        was_typing = self.state() == QTableView.State.EditingState
        has_started = super().edit(index, *how)
        if not was_typing and self.state() == QTableView.State.EditingState:
            self._typed_at = index.row()
            self._typed_for = self.selected or [self.names.shown[index.row()]]
        return has_started

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._go_to_name()
        if event.matches(QKeySequence.StandardKey.Paste):
            self._fill_down(self.currentIndex().row(), QGuiApplication.clipboard().text())
        elif event.matches(QKeySequence.StandardKey.Delete):
            self.names.name((value, "") for value in self.selected)
        else:
            super().keyPressEvent(event)

    def commitData(self, editor: QWidget) -> None:
        assert isinstance(editor, QLineEdit)
        if re.search(r"[\t\n]", editor.text().strip()):
            self._fill_down(self._typed_at, editor.text())
        elif editor.isModified():
            self.names.name((value, editor.text()) for value in self._typed_for)
        editor.setModified(False)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hints, line = QAbstractItemDelegate.EndEditHint, self.currentIndex().row()
        super().closeEditor(editor, hints.NoHint)
        step = {hints.SubmitModelCache: 1, hints.EditNextItem: 1, hints.EditPreviousItem: -1}
        if hint in step and 0 <= line + step[hint] < self.names.rowCount():
            self.go_to(line + step[hint])

    def _go_to_name(self) -> None:
        index = self.currentIndex().siblingAtColumn(NEW_NAME)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _fill_down(self, line: int, text: str) -> None:
        text = text.strip()
        names = re.split(r"\r?\n|\t" if re.search(r"[\t\n]", text) else r"[,;，]", text)
        values = self.names.shown[max(line, 0) :]
        self.names.name(zip(values, names, strict=False))
