"""The order in which Tab visits widgets.

Qt's own order is that of creation, which is arbitrary when views are built on demand.
"""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QWidget


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """The widgets in `widget` that Tab can reach, in reading order."""
    if not (widget.isVisible() and widget.isEnabled()):
        return
    if _is_stop(widget):
        yield widget
    children = [
        each for each in widget.children() if isinstance(each, QWidget) and each.isVisible()
    ]
    for child in sorted(children, key=cmp_to_key(_reading_order)):
        if not child.isWindow():
            yield from tab_stops(child)


def focus_first(view: QWidget) -> None:
    """Give the focus to the view's main widget if it names one, and otherwise to its first."""
    first = view.focusProxy() or next(tab_stops(view), view)
    first.setFocus(Qt.FocusReason.ShortcutFocusReason)


def _is_stop(widget: QWidget) -> bool:
    if isinstance(widget, QAbstractButton) and widget.group():
        return widget.isChecked()  # The arrow keys reach the rest of its group.
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.focusProxy() is None


def _reading_order(one: QWidget, other: QWidget) -> int:
    a, b = one.geometry(), other.geometry()
    share_a_line = a.top() <= b.bottom() and b.top() <= a.bottom()
    return a.left() - b.left() if share_a_line else a.top() - b.top()
