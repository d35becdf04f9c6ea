"""The target in a node and in each branch of a split, as small charts with their figures."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from granapp.engine.explain.division import Division
from granapp.engine.messages import tr
from granapp.engine.model.rule import Impurity
from granapp.text.conditions import Condition
from granapp.text.explanation.formulas import branch_conditions, gain_text
from granapp.text.summary import Summary
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.views.inspect.branch_chart import branch_chart
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import (
    RIGHT,
    draw_bars,
    draw_rounded,
    draw_text,
    styled,
)

_MOST_BRANCHES = 12
_MOST_EXPORTED = 50
_NARROWEST_CHART = 16


@dataclass(frozen=True)
class _Line:
    label: str
    parts: Summary
    place: int
    impurity: str


class BranchBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The target in each branch"))
        self._lines: list[_Line] = []
        self._measure = self._more = self._where = ""
        self._conditions: list[Condition] = []
        ChartMenu(self, is_crowded=True)

    def chart(self) -> Chart | None:
        if len(self._lines) < 2:
            return None
        shown = self._conditions[:_MOST_EXPORTED]
        more = len(self._conditions) - len(shown)
        notes = [self._where, tr("and {count:,} more").format(count=more) * bool(more)]
        return branch_chart(self.accessibleName(), shown, self._lines[1].parts, notes)

    def show_division(self, summary: Summary, division: Division, where: str) -> None:
        conditions = branch_conditions(summary.tree.schema, division.split)
        self._conditions, self._where = conditions, where
        names = {Impurity.GINI: "Gini", Impurity.VARIANCE: tr("variance")}
        self._measure = names.get(division.measure, tr("entropy"))
        whole, branches = (
            summary.of_parts(parts.n_rows, parts.values)
            for parts in (division.branches.whole(), division.branches)
        )
        self._lines = [_Line(tr("This node"), whole, 0, gain_text(division, division.impurity))]
        for place, condition in enumerate(conditions[:_MOST_BRANCHES]):
            impurity = gain_text(division, division.impurities[place])
            self._lines.append(_Line(condition.answer(short=True), branches, place, impurity))
        more = len(conditions) - _MOST_BRANCHES
        self._more = tr("and {count:,} more").format(count=more) if more > 0 else ""
        self.setFixedHeight((len(self._lines) + 1 + bool(self._more)) * self._line_height)
        self.setAccessibleDescription("\n".join(map(self._describe, self._lines)))
        self.update()

    @property
    def _line_height(self) -> int:
        return self.fontMetrics().height() + 3

    def _describe(self, line: _Line) -> str:
        contents = f"{line.parts.rows(line.place)} ({line.parts.brief(line.place)})"
        return f"{line.label}: {contents}; {self._measure} {line.impurity}"

    def event(self, event: Any) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            place = event.pos().y() // self._line_height - 1
            text = self._describe(self._lines[place]) if 0 <= place < len(self._lines) else ""
            QToolTip.showText(event.globalPos(), theme.plain(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: object) -> None:
        if not self._lines:
            return
        painter, colours, height = QPainter(self), theme.colours(), self._line_height
        font, metrics, node = self.font(), self.fontMetrics(), self._lines[0]
        scale, present = node.parts.scale, node.parts.classes_in(0)
        figures = [line.parts.figures(line.place, present) for line in self._lines]
        if not scale and metrics.horizontalAdvance(figures[0]) > self.width() * 0.33:
            figures = [f"{line.parts.n_rows[line.place]:,}" for line in self._lines]
        last = max(metrics.horizontalAdvance(line.impurity) for line in self._lines) + 12
        figure = max(map(metrics.horizontalAdvance, figures)) + 8
        widest = max(metrics.horizontalAdvance(line.label) for line in self._lines)
        label = min(widest + 8, self.width() * 0.36, self.width() - figure - last)
        room = max(self.width() - label - figure - last, 0)
        box = QRectF(0, 0, self.width(), height)
        used = draw_text(painter, box, self._measure, colours.muted, styled(font, 0.88), RIGHT)
        if scale:
            heading = box.adjusted(0, 0, -max(last, used + 8), 0)
            draw_text(painter, heading, tr("mean · rows"), colours.muted, styled(font, 0.88), RIGHT)
        self._paint_legend(painter, box.adjusted(0, 0, -used - 4, 0), node.parts, present)
        for line, text in zip(self._lines, figures, strict=True):
            box.translate(0, height)
            ink = colours.muted if line is node else colours.text
            draw_text(painter, QRectF(0, box.top(), label - 6, height), line.label, ink, font)
            if scale:
                chart = QRectF(label, box.top() + 2, room, height - 5)
            else:
                width = room * line.parts.values.weight[line.place] / node.parts.values.weight[0]
                chart = QRectF(label, box.center().y() - 5, max(width, 2), 10)
            if room >= _NARROWEST_CHART:
                draw_bars(painter, chart, line.parts.bars(line.place), colours.text)
            draw_text(painter, box.adjusted(0, 0, -last, 0), text, ink, font, RIGHT)
            draw_text(painter, box, line.impurity, ink, font, RIGHT)
        draw_text(painter, box.translated(0, height), self._more, colours.muted, font)

    def _paint_legend(
        self, painter: QPainter, box: QRectF, summary: Summary, present: list[int]
    ) -> None:
        classes = summary.tree.schema.classes
        font, muted = styled(self.font(), 0.88), theme.colours().muted
        widths = [QFontMetrics(font).horizontalAdvance(classes[c]) + 20 for c in present[:9]]
        for place, code in enumerate(present):
            if box.width() < (64 if place + 1 < len(present) else 40):
                draw_text(painter, box, f"+{len(present) - place}", muted, font)
                return
            swatch = QRectF(box.left(), box.center().y() - 4, 8, 8)
            draw_rounded(painter, swatch, summary.colours[code], 2)
            rest = sum(widths[place + 1 :])
            share = max(box.width() - rest - 11, box.width() / (len(present) - place) - 11, 40)
            words = QRectF(box.left() + 11, box.top(), share, box.height())
            box.setLeft(words.left() + draw_text(painter, words, classes[code], muted, font) + 9)
