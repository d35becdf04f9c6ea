"""A column's numbers as bars, with the part that a range keeps."""

from dataclasses import dataclass
from math import isnan

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame

from granapp.engine.arrays import Floats, Longs
from granapp.engine.messages import tr
from granapp.tables.columns.counts import ValueCounts
from granapp.tables.columns.typed import typed_value
from granapp.tables.formulas.picks import BETWEEN, IN, NOT_IN, Pick
from granapp.text.figures import format_value
from granapp.ui.widgets import theme

_N_BARS, _MARGIN = 40, 10


@dataclass(frozen=True, eq=False)
class Bars:
    numbers: Floats  # each once, ascending
    rows_before: Longs  # for each number, and then for all
    edges: Longs  # places among the numbers

    @classmethod
    def of(cls, values: ValueCounts) -> "Bars":
        numbers, edges = values.numbers, np.arange(len(values.numbers) + 1)
        if len(numbers) > _N_BARS:
            shares = np.arange(_N_BARS) / _N_BARS
            starts = numbers[0] * (1 - shares) + numbers[-1] * shares
            edges = np.append(np.searchsorted(numbers, starts), len(numbers))
        return cls(numbers, np.append(0, np.cumsum(values.rows_of_numbers)), edges)

    def rows(self, start: int = 0, end: int | None = None) -> Longs:
        return np.diff(self.rows_before[np.clip(self.edges, start, end)])

    def kept(self, pick: Pick) -> Longs:
        column, sign = pick.column, pick.sign
        ends = [typed_value(column.kind, text, column.convention) for text in pick.values]
        start = end = 0
        if ends and not any(map(isnan, ends)):
            first = int(self.numbers.searchsorted(ends[0], "left"))
            past, n = int(self.numbers.searchsorted(ends[-1], "right")), len(self.numbers)
            spans = {">=": (first, n), ">": (past, n), "<=": (0, past), "<": (0, first)}
            start, end = (first, past) if sign in (IN, NOT_IN, BETWEEN) else spans[sign]
        within = self.rows(start, max(start, end))
        return self.rows() - within if sign == NOT_IN else within


class RangeChart(QFrame):
    """Without a pick it says how to make one."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.bars: Bars | None = None
        self.pick: Pick | None = None

    def paintEvent(self, event: object) -> None:
        super().paintEvent(event)  # type: ignore[arg-type]
        painter, colours, side = QPainter(self), theme.colours(), Qt.AlignmentFlag
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -4)
        painter.setPen(QColor(colours.muted))
        if self.pick is None:
            hint = tr("Pick a column above, or type any condition below.")
            painter.drawText(room, side.AlignCenter, hint)
        elif (bars := self.bars) and len(bars.numbers):
            for end, place in ((0, side.AlignLeft), (-1, side.AlignRight)):
                text = format_value(self.pick.column.kind, float(bars.numbers[end]))
                painter.drawText(room, place | side.AlignBottom, text)
            room.setBottom(room.bottom() - painter.fontMetrics().height() - 2)
            every = bars.rows()
            width, scale = room.width() / len(every), room.height() / every.max()
            for counts, colour in ((every, colours.border), (bars.kept(self.pick), colours.accent)):
                for at in np.flatnonzero(counts).tolist():
                    height = max(counts[at] * scale, 2)
                    bar = QRectF(room.left() + at * width, room.bottom(), width - 2, -height)
                    painter.fillRect(bar.normalized(), QColor(colour))
