"""Colours, light and dark, and the few helpers that keep all views alike."""

import html
from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QLabel, QPushButton, QToolButton, QWidget

from granapp.resource_files import resource


@dataclass(frozen=True)
class Colours:
    """Each is "#rrggbb"."""

    is_dark: bool
    window: str  # behind panels and bars
    base: str  # behind the tree, tables and plots
    raised: str  # cards and buttons
    border: str
    text: str
    muted: str  # secondary text and axes
    accent: str  # selection, and what was chosen
    on_accent: str
    accent_soft: str  # a background that marks selection
    highlight: str  # a lit path, or a difference
    good: str
    danger: str
    danger_soft: str


LIGHT = Colours(
    is_dark=False,
    window="#f4f5f7",
    base="#ffffff",
    raised="#ffffff",
    border="#d8dce2",
    text="#1d232b",
    muted="#5f6a78",
    accent="#2563c9",
    on_accent="#ffffff",
    accent_soft="#e3ecfb",
    highlight="#b85c00",
    good="#1a7f4b",
    danger="#b3261e",
    danger_soft="#fdecea",
)
DARK = Colours(
    is_dark=True,
    window="#22262c",
    base="#191c21",
    raised="#2d323a",
    border="#3c434d",
    text="#e6e9ee",
    muted="#9aa5b3",
    accent="#6ea8fe",
    on_accent="#0d1726",
    accent_soft="#263a58",
    highlight="#ffb454",
    good="#5fd198",
    danger="#ff8a80",
    danger_soft="#472826",
)


class _Signals(QObject):
    changed = Signal()


signals = _Signals()
_current = LIGHT


def colours() -> Colours:
    return _current


def use(scheme: Colours) -> None:
    global _current
    if scheme is not _current:
        _current = scheme
        signals.changed.emit()


def plain(text: str) -> str:
    """A tooltip that shows `text` as it is, wrapped: Qt would read some text as markup."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    """For a menu or a button, in which Qt would take "&" for the mark of an access key."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that never reads markup. Roles: "heading" (of a section), "title" and "muted"."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def link(text: str = "", tip: str = "") -> QPushButton:
    """A button that looks like a link."""
    button = QPushButton(text, autoDefault=False)
    button.setObjectName("link")
    button.setToolTip(plain(tip))
    return button


def set_style_property(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet reads, which Qt does not notice by itself."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


@cache
def icon(name: str) -> QIcon:
    """One of resources/icons, whose grey suits both themes."""
    drawn = QIcon(str(resource("icons", f"{name}.svg")))
    # In the dark theme Qt's own disabled look is no fainter. A pixmap is used only at its own size.
    for side in (16, 17, 32, 34):
        faded = drawn.pixmap(QSize(side, side), 1)
        painter = QPainter(faded)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(faded.rect(), QColor(0, 0, 0, 100))
        painter.end()
        drawn.addPixmap(faded, QIcon.Mode.Disabled)
    return drawn


def style_plot(plot: Any) -> None:
    """Give a pyqtgraph PlotWidget the current colours. Call it again when the theme changes."""
    plot.setBackground(_current.base)
    item = plot.getPlotItem()
    item.hideButtons()
    for side in ("left", "bottom", "right", "top"):
        item.getAxis(side).setPen(_current.border)
        item.getAxis(side).setTextPen(_current.muted)
    if item.legend is not None:
        item.legend.setLabelTextColor(_current.text)


def tool_button(picture: str, name: str, tip: str = "", shows_name: bool = False) -> QToolButton:
    button = QToolButton()
    button.setText(name)
    button.setIcon(icon(picture))
    button.setAccessibleName(name)
    button.setToolTip(plain(tip or name))
    if shows_name:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button
