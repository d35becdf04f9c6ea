"""The field for an expression: it completes names and values, and underlines a fault."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QStandardItem,
    QStandardItemModel,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import (
    QCompleter,
    QHBoxLayout,
    QPlainTextEdit,
    QSizePolicy,
    QTextEdit,
    QTreeView,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.tables.formulas import completing
from granapp.tables.formulas.compiling import Scope
from granapp.tables.formulas.completing import Completion
from granapp.tables.formulas.grammar import MAX_LENGTH, ExpressionError
from granapp.ui.widgets import theme
from granapp.ui.widgets.elided_label import ElidedLabel
from granapp.ui.widgets.layouts import stack

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_WIDEST = 480  # of the names in the list


class ExpressionField(QPlainTextEdit):
    """Enter is left to the dialog, and Shift+Enter starts a new line."""

    def __init__(self, scope: Scope) -> None:
        super().__init__(tabChangesFocus=True)
        self._scope, self._start = scope, 0
        self.offered = QStandardItemModel(self)
        self.popup = QTreeView(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        self._completer = QCompleter(self.offered, self, maxVisibleItems=10)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setPopup(self.popup)
        self._completer.setWidget(self)
        self.popup.setSelectionBehavior(QTreeView.SelectionBehavior.SelectRows)
        self.popup.clicked.connect(self._complete)

    @property
    def before_cursor(self) -> str:
        # Qt counts an emoji as two characters.
        text = self.toPlainText().encode("utf-16-le", "surrogatepass")
        return text[: 2 * self.textCursor().position()].decode("utf-16-le", "surrogatepass")

    def span(self, start: int, end: int) -> QTextCursor:
        cursor, text = self.textCursor(), self.toPlainText()
        first, last = (
            len(text[: max(place, 0)].encode("utf-16-le", "surrogatepass")) // 2
            for place in (start, end)
        )
        cursor.setPosition(first)
        cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def offer(self, start: int, offers: list[Completion]) -> None:
        """They would replace the text from `start` to the cursor."""
        self._start = start
        self.offered.clear()
        if [each.text for each in offers] in ([], [self.before_cursor[start:]]):
            self.popup.hide()
            return
        for text, hint in offers:
            items = [QStandardItem(text), QStandardItem(hint)]
            items[1].setForeground(QColor(theme.colours().muted))
            self.offered.appendRow(items)
        widths = [
            max(self.fontMetrics().horizontalAdvance(each[part][:100]) for each in offers) + 16
            for part in (0, 1)
        ]
        self.popup.setColumnWidth(0, min(widths[0], _WIDEST))
        place = self.cursorRect(self.span(start, start))
        place.setWidth(min(widths[0], _WIDEST) + widths[1] + 20)
        self._completer.complete(place.adjusted(0, 0, 0, 4))
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() in _ENTER and self.popup.isVisible():
            self._complete(self.popup.currentIndex())
        elif event.key() in _ENTER and is_shifted:
            self.insertPlainText("\n")
        elif event.key() in (*_ENTER, Qt.Key.Key_Escape):
            event.ignore()
        else:
            old = self.before_cursor
            super().keyPressEvent(event)
            if self.before_cursor != old and (event.text() or self.popup.isVisible()):
                self._suggest()

    def inputMethodEvent(self, event: object) -> None:
        old = self.before_cursor
        super().inputMethodEvent(event)  # type: ignore[arg-type]
        if self.before_cursor != old:
            self._suggest()

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        if not self.popup.isVisible():
            return super().focusNextPrevChild(is_forward)
        self._complete(self.popup.currentIndex())
        return True

    def _suggest(self) -> None:
        if len(before := self.before_cursor) <= MAX_LENGTH:
            self.offer(*completing.completions(before, self._scope))

    def _complete(self, index: QModelIndex) -> None:
        self.popup.hide()
        if index.isValid():
            text, end = index.siblingAtColumn(0).data(), len(self.before_cursor)
            # The closing quote may be there already.
            end += text[-1] in "'\"" and self.toPlainText()[end : end + 1] == text[-1]
            cursor = self.span(self._start, end)
            cursor.insertText(text)
            self.setTextCursor(cursor)


class ExpressionEdit(QWidget):
    """The field, with the lists of columns and functions, and the current function's help."""

    changed = Signal()

    def __init__(self, scope: Scope, name: str, example: str, n_lines: int) -> None:
        super().__init__()
        self.field = field = ExpressionField(scope)
        field.setAccessibleName(name)
        field.setPlaceholderText(example)
        field.setFixedHeight(n_lines * field.fontMetrics().lineSpacing() + 14)
        self.columns = theme.link(tr("Columns"), tr("Insert a column's name"))
        self.functions = theme.link(tr("Functions"), tr("Insert a function"))
        self.help = ElidedLabel("muted")
        self.help.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.links = QHBoxLayout()
        self.links.addWidget(self.help, 1)
        self.links.addWidget(self.columns)
        self.links.addWidget(self.functions)
        stack(self, field, self.links)
        self.setFocusProxy(field)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.columns.clicked.connect(
            lambda: self._list(completing.column_completions(scope, scope.names))
        )
        self.functions.clicked.connect(lambda: self._list(completing.function_completions()))
        field.textChanged.connect(self.changed)
        field.cursorPositionChanged.connect(self._show_help)

    def text(self) -> str:
        return self.field.toPlainText()

    def set_text(self, text: str) -> None:
        self.field.setPlainText(text)
        self.field.moveCursor(QTextCursor.MoveOperation.End)

    def mark(self, error: Exception | None) -> None:
        """Underline the characters at fault, if the error names some."""
        marks = []
        if isinstance(error, ExpressionError):
            style = QTextCharFormat()
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(QColor(theme.colours().danger))
            style.setBackground(QColor(theme.colours().danger_soft))
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = self.field.span(error.start, error.end), style
            marks.append(mark)
        self.field.setExtraSelections(marks)

    def _list(self, offers: list[Completion]) -> None:
        self.field.setFocus()
        self.field.offer(len(self.field.before_cursor), offers)

    def _show_help(self) -> None:
        name = completing.open_function(self.field.before_cursor[-MAX_LENGTH:])
        self.help.setText(completing.function_help(name) if name else "")
