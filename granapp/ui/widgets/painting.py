"""Small pieces of painting that trees, charts and the inspector's widgets share."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

if TYPE_CHECKING:
    from granapp.text.summary import Bar

_MARK_WIDTH = 1.2
_colour = lru_cache(maxsize=2048)(QColor)

LEFT, RIGHT, CENTRE = (
    Qt.AlignmentFlag.AlignLeft,
    Qt.AlignmentFlag.AlignRight,
    Qt.AlignmentFlag.AlignHCenter,
)


def mixed(colour: QColor | str, ground: QColor | str, share: float) -> QColor:
    front, back = QColor(colour), QColor(ground)
    channels = (QColor.red, QColor.green, QColor.blue)
    return QColor(*(round(each(front) * share + each(back) * (1 - share)) for each in channels))


def hatch_lines(box: QRectF, dx: int, dy: int, step: float) -> list[QLineF]:
    """Lines at multiples of `step` along an axis, so that those of neighbouring boxes join."""
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()

    def multiples(low: float, high: float) -> list[float]:
        return [n * step for n in range(math.ceil(low / step), math.ceil(high / step))]

    if not dx:
        return [QLineF(x, top, x, bottom) for x in multiples(left, right)]
    if not dy:
        return [QLineF(left, y, right, y) for y in multiples(top, bottom)]
    # Each line is y = dy * x + offset.
    lines, offsets = [], [y - dy * x for x in (left, right) for y in (top, bottom)]
    for offset in multiples(min(offsets), max(offsets)):
        enters, leaves = sorted(((top - offset) * dy, (bottom - offset) * dy))
        start, end = max(enters, left), min(leaves, right)
        lines.append(QLineF(start, dy * start + offset, end, dy * end + offset))
    return lines


def styled(font: QFont, scale: float = 1.0, is_bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if is_bold else QFont.Weight.Normal)
    return font


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    font: QFont,
    align: Qt.AlignmentFlag = LEFT,
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> int:
    """One line, elided to fit. Gives its width."""
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text.replace("\n", " "), elide, int(box.width()) + 1)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
    return metrics.horizontalAdvance(text)


def draw_rounded(painter: QPainter, box: QRectF, colour: str | QColor, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def _fill(painter: QPainter, box: QRectF, colour: str) -> None:
    painter.fillRect(box, _colour(colour))


def draw_bars(
    painter: QPainter,
    box: QRectF,
    bars: Sequence[Bar],
    ink: QColor | str,
    fill: Callable[[QPainter, QRectF, str], None] = _fill,
) -> None:
    """A summary's small chart. `ink` is for the mark of a mean."""
    x, floor, width, height = box.left(), box.bottom(), box.width(), box.height()
    for left, right, tall, colour in bars:
        part = QRectF(
            x + left * width, floor - tall * height, (right - left) * width, tall * height
        )
        if colour is None:
            painter.fillRect(part.adjusted(-_MARK_WIDTH / 2, 0, _MARK_WIDTH / 2, 0), QColor(ink))
        else:
            fill(painter, part, colour)


def breakable(text: str) -> str:
    """`text` with places to wrap inside long words, which a label would cut off."""
    return re.sub(r"\S{24}(?=\S)", "\\g<0>\u200b", text)
