"""Small samples of a drawn tree's marks, for its key."""

from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from granapp.text.summary import Bar
from granapp.ui.canvas.inks import PALE, Inks
from granapp.ui.canvas.lettering import Face, font, text_width


class Sign(Enum):
    SOLID = auto()  # what a leaf's prediction stands on
    PALE = auto()  # a split in an icicle
    CUT = auto()  # one that has levels beyond the last
    BAR = auto()
    HISTOGRAM = auto()
    EDGE = auto()
    TAB = auto()
    ONWARD = auto()
    RING = auto()


def paint_sign(painter: QPainter, sign: Sign, box: QRectF, inks: Inks) -> None:
    """They are grey, so that they are not taken for a class."""
    grey, pale = inks.dimmed, inks.faded(inks.dimmed, PALE)

    lettered = {
        Sign.SOLID: ("ab", grey, inks.ground),
        Sign.TAB: ("+", inks.tab, inks.text),
        Sign.ONWARD: ("→", inks.text, inks.ground),
    }

    def fill(colour: QColor, corner: float = 2) -> None:
        painter.setBrush(colour)
        painter.drawRoundedRect(box, corner, corner)

    painter.setPen(QPen(inks.text, 1.4) if sign is Sign.RING else Qt.PenStyle.NoPen)
    if sign is Sign.EDGE:
        middle = QPointF(box.right(), box.center().y())
        painter.setBrush(inks.outline)
        painter.drawPolygon(QPolygonF([box.topLeft(), middle, box.bottomLeft()]))
    elif sign is Sign.BAR:
        painter.fillRect(box.adjusted(0, 2, 0, -2), pale)
        painter.fillRect(box.adjusted(0, 2, -7, -2), grey)
    elif sign is Sign.HISTOGRAM:
        heights = enumerate((0.4, 0.9, 0.6, 0.25))
        bars = [Bar(at / 4, (at + 1) / 4, tall, inks.outline.name()) for at, tall in heights]
        inks.draw_bars(painter, box, [*bars, Bar(0.5, 0.5, 1, None)])
    elif sign in lettered:
        text, ground, ink = lettered[sign]
        fill(ground, 2 if sign is Sign.SOLID else box.height() / 2)
        painter.setPen(ink)
        painter.setFont(font(Face.DETAIL))
        painter.drawText(box.center() + QPointF(-text_width(text, Face.DETAIL) / 2, 3.2), text)
    else:
        fill(inks.ground if sign is Sign.RING else inks.tab)
        if sign is Sign.CUT:
            painter.fillRect(box.adjusted(0, box.height() - 2, 0, 0), inks.text)
