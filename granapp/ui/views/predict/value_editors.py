"""Fields in which one cell's value is chosen or typed."""

from collections.abc import Callable
from math import isnan
from typing import TypeAlias

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QLineEdit, QListView

from granapp.engine.messages import tr
from granapp.engine.model.schema import MISSING, Column, Kind
from granapp.tables.columns.typed import typed_value
from granapp.text.conditions import value_text
from granapp.text.figures import format_threshold
from granapp.ui.views.predict.what_if_answer import Made, Value
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import NarrowBox


class CategoryEditor(NarrowBox):
    def __init__(self, column: Column, on_edit: Callable[[float], None]) -> None:
        super().__init__(6)
        self._has_list = False
        self.setModel(QStringListModel([*column.values, value_text(column, MISSING)], self))
        n_values = len(column.values)
        self.activated.connect(lambda place: on_edit(place if place < n_values else MISSING))

    def showPopup(self) -> None:
        if not self._has_list:  # A form of many columns would take long to make all their lists.
            self._has_list = True
            self.setView(QListView(uniformItemSizes=True))
        super().showPopup()

    def show_value(self, code: Value) -> None:
        self.setCurrentIndex(int(code) if int(code) >= 0 else self.count() - 1)


class MeasureEditor(QLineEdit):
    def __init__(self, column: Column, on_edit: Callable[[float], None]) -> None:
        super().__init__(placeholderText=value_text(column, MISSING))
        self._column, self._on_edit = column, on_edit
        hints = {
            Kind.DATE: tr("A date such as 2024-01-31"),
            Kind.TIME: tr("A time such as 13:05"),
        }
        self.setToolTip(hints.get(column.kind, tr("A number")))
        self.textEdited.connect(self._edit)

    def show_value(self, value: Value) -> None:
        typed, value = self._value(), float(value)
        if typed != value and not (isnan(typed) and isnan(value)):
            self.setText("" if isnan(value) else format_threshold(self._column, value))
            self.setCursorPosition(0)
            self.setStyleSheet("")

    def _value(self) -> float:
        return typed_value(self._column.kind, self.text(), self._column.convention)

    def _edit(self) -> None:
        value = self._value()
        is_unreadable = isnan(value) and self.text().strip()
        struck_out = f"color: {theme.colours().danger}; text-decoration: line-through"
        self.setStyleSheet(f"QLineEdit {{ {struck_out} }}" if is_unreadable else "")
        self._on_edit(value)


class TextEditor(QLineEdit):
    """For names and other texts that hardly repeat, which a tree does not list."""

    def __init__(self, column: Column, on_edit: Callable[[str], None]) -> None:
        super().__init__(placeholderText=value_text(column, MISSING))
        self.textEdited.connect(on_edit)

    def show_value(self, text: Value) -> None:
        if text != self.text():
            self.setText(str(text))
            self.setCursorPosition(0)


class MadeValue(QLineEdit):
    def __init__(self, made: Made) -> None:
        super().__init__(readOnly=True)
        self.setObjectName("made")
        self.setAccessibleName(made.title)
        self.setToolTip(theme.plain(made.definition))
        self.addAction(theme.icon("right"), QLineEdit.ActionPosition.LeadingPosition)

    def show_value(self, text: Value) -> None:
        self.setText(str(text))
        self.setCursorPosition(0)


ValueEditor: TypeAlias = CategoryEditor | MeasureEditor | TextEditor | MadeValue


def editor_for(column: Column, on_edit: Callable[[Value], None]) -> ValueEditor:
    for_categories = CategoryEditor if column.values else TextEditor
    editor = (for_categories if column.is_nominal else MeasureEditor)(column, on_edit)
    editor.setAccessibleName(column.name)
    return editor
