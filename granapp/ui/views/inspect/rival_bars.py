"""A node's candidate columns as ranked bars. Only the visible lines are formatted."""

import math
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QFrame, QStyle, QStyledItemDelegate, QTableView

from granapp.engine.explain.node import Author, Explanation
from granapp.engine.messages import tr
from granapp.engine.model.rule import Ranking
from granapp.text.explanation.formulas import is_by_lookahead
from granapp.text.explanation.ranking import Standing, heading, standing
from granapp.ui.charts.chart import Chart, bar_plot, columns_of
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.views.inspect.node_panel import node_note
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import RIGHT, draw_rounded, draw_text, styled

_MOST_LINES = 6.5  # half a line shows that there are more
_MOST_EXPORTED = 50
_NO_PARENT = QModelIndex()


class _Rivals(QAbstractListModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.explanation: Explanation | None = None
        self.longest = 1.0
        self._standings: dict[int, Standing] = {}
        self.name_width = self.figure_width = 0

    def show(self, explanation: Explanation) -> None:
        self.beginResetModel()
        self.explanation, self._standings = explanation, {}
        lengths = (rival.score for rival in explanation.rivals)
        if explanation.rule.ranking is Ranking.GAIN:
            lengths = (rival.gain for rival in explanation.rivals)
        elif is_by_lookahead(explanation):
            lengths = (rival.lookahead_value for rival in explanation.rivals)
        self.longest = max((length for length in lengths if length > explanation.tie), default=1.0)
        self.endResetModel()

    def rowCount(self, parent: Any = _NO_PARENT) -> int:
        return len(self.explanation.rivals) if self.explanation and not parent.isValid() else 0

    def standing(self, row: int) -> Standing:
        assert self.explanation
        if row not in self._standings:
            self._standings[row] = standing(self.explanation, self.explanation.rivals[row])
        return self._standings[row]

    def marks(self, row: int) -> list[str]:
        assert self.explanation
        rival, own = self.explanation.rivals[row], self.explanation.division
        marks = []
        if own and own.split.column == rival.column:
            if self.explanation.author is Author.RULE:
                marks.append(tr("chosen"))
            elif self.explanation.is_in_use(rival):
                marks.append(tr("in use"))
        if rival.tied:
            marks.append(tr("tie"))
        return marks

    def data(self, index: Any, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        line = self.standing(index.row())
        text = "\n".join(
            (f"{line.name}: {line.figure}", line.calculation, *self.marks(index.row()))
        )
        return theme.plain(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _Bar(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        model, colours = index.model(), theme.colours()
        line, marks = model.standing(index.row()), model.marks(index.row())
        explanation = model.explanation
        is_own = bool(explanation.division and explanation.division.split.column == line.column)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            has_focus = option.state & QStyle.StateFlag.State_HasFocus
            card = QRectF(option.rect)
            draw_rounded(painter, card, colours.accent if has_focus else colours.accent_soft, 5)
            draw_rounded(painter, card.adjusted(1, 1, -1, -1), colours.accent_soft, 4)
        box = QRectF(option.rect).adjusted(6, 3, -6, -3)
        top = QRectF(box.left(), box.top(), box.width(), box.height() / 2)
        font, small = styled(option.font, is_bold=is_own), styled(option.font, 0.88)
        ink = colours.text if line.is_running else colours.muted
        figure = max(option.fontMetrics.horizontalAdvance("0.0000"), model.figure_width) + 10
        name = min(max(model.name_width + 8, box.width() * 0.3), box.width() * 0.56)
        draw_text(painter, top.adjusted(0, 0, name - box.width() - 6, 0), line.name, ink, font)
        draw_text(painter, top, line.figure, ink, font, RIGHT)

        track = QRectF(box.left() + name, top.center().y() - 4.5, box.width() - name - figure, 9)
        draw_rounded(painter, track, colours.base, 2)
        if not math.isnan(line.length) and line.length >= -explanation.tie:
            bar = QRectF(track)
            bar.setWidth(max(track.width() * line.length / model.longest, 3))
            fill = QColor(colours.accent if is_own else colours.muted)
            fill.setAlphaF(1 if is_own else 0.7 if line.is_running else 0.3)
            draw_rounded(painter, bar, fill, 2)

        below = top.translated(0, top.height())
        badges = " · ".join(marks)
        tint = colours.accent if is_own else colours.highlight
        used = draw_text(painter, below, badges, tint, styled(option.font, 0.88, True), RIGHT)
        draw_text(
            painter, below.adjusted(0, 0, -used - 4, 0), line.calculation, colours.muted, small
        )
        painter.restore()


class RivalBars(QTableView):
    """A table of one column, because a list view would visit every line to lay them out."""

    columnPicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setObjectName("rivals")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 6)
        self.setAccessibleName(tr("Rival columns"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._rivals, self._is_filling = _Rivals(self), False
        self.setModel(self._rivals)
        self.setItemDelegate(_Bar(self))
        ChartMenu(self, is_crowded=True)

    def chart(self) -> Chart | None:
        model, explanation = self._rivals, self._rivals.explanation
        if explanation is None or not explanation.rivals:
            return None
        lines = [model.standing(row) for row in range(min(model.rowCount(), _MOST_EXPORTED))]
        own = explanation.division.split.column if explanation.division else None
        bars = [
            (each.length, "accent" if each.column == own else "muted", each.figure)
            for each in lines
        ]
        names, measure = [each.name for each in lines], heading(explanation)
        plot = bar_plot(names, measure, bars, tr("The node's column"))
        rows = [(each.name, each.length, each.calculation) for each in lines]
        notes = [node_note(explanation)]
        if len(lines) < model.rowCount():
            words = tr("The first {shown} of {count:,} columns.")
            notes.append(words.format(shown=len(lines), count=model.rowCount()))
        numbers = columns_of((tr("Column"), measure, tr("Calculation")), rows)
        return Chart(self.accessibleName(), [plot], numbers, notes, width=520)

    def show_rivals(self, explanation: Explanation, column: int | None) -> None:
        self._is_filling = True
        if explanation is not self._rivals.explanation:
            self._rivals.show(explanation)
            metrics = QFontMetrics(styled(self.font(), is_bold=True))
            first = range(len(explanation.rivals))[: math.ceil(_MOST_LINES)]
            top = [self._rivals.standing(row) for row in first]
            width = metrics.horizontalAdvance
            self._rivals.name_width = max((width(each.name) for each in top), default=0)
            self._rivals.figure_width = max((width(each.figure) for each in top), default=0)
            lines = min(len(explanation.rivals), _MOST_LINES)
            self.setFixedHeight(int(lines * self.verticalHeader().defaultSectionSize()))
        rows = [i for i, rival in enumerate(explanation.rivals) if rival.column == column]
        self.setCurrentIndex(self._rivals.index(rows[0]) if rows else _NO_PARENT)
        self._is_filling = False

    def selectionChanged(self, selected: Any, deselected: Any) -> None:
        super().selectionChanged(selected, deselected)
        if not self._is_filling and (picked := selected.indexes()):
            self.columnPicked.emit(self._rivals.standing(picked[0].row()).column)
