"""The critical-difference diagram: mean ranks, and bars over those that do not differ."""

import math

from PySide6.QtCore import QLineF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.text.scoreboard.headings import metric_title
from granapp.text.scoreboard.study import Grid
from granapp.ui.canvas.lettering import Face, fitted, text_width
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.marks import write
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.widgets import theme

_AXIS, _LINE, _BAR_STEP, _MARGIN = 46.0, 21.0, 8.0, 12.0
_LONGEST_NAME = 110
_FACE = Face.LABEL


def bars_meaning() -> str:
    return tr(
        "A bar joins strategies that cannot be told apart by Wilcoxon's signed-rank tests "
        "with Holm's adjustment, at p < 0.05."
    )


class Diagram:
    def __init__(self, grid: Grid, width: float = 620, ink: str = "#000000") -> None:
        assert grid.ranking is not None
        self._ranking, self._ink = grid.ranking, QColor(ink)
        self.labels = [
            f"{fitted(name, _FACE, _LONGEST_NAME)} ({rank:.2f})"
            for name, rank in zip(grid.names, grid.ranking.mean_ranks, strict=True)
        ]
        self._side = max(text_width(label, _FACE) for label in self.labels) + _MARGIN + 14
        self._cliques, self._n_left = grid.ranking.cliques(), math.ceil(len(self.labels) / 2)
        self._first_label = _AXIS + 24 + _BAR_STEP * len(self._cliques)
        self.size = QSizeF(width, self._first_label + _LINE * self._n_left)

    def x_of(self, rank: float) -> float:
        room = self.size.width() - 2 * self._side
        return self._side + room * (rank - 1) / (len(self.labels) - 1)

    def paint(self, painter: QPainter, job: Job | None = None) -> None:
        count, ranks = len(self.labels), self._ranking.mean_ranks.tolist()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(self._ink, 1))
        write(painter, tr("Mean rank (1 is the best)"), self.size.width() / 2, 13, self._ink, 0.5)
        painter.drawLine(QLineF(self.x_of(1), _AXIS, self.x_of(count), _AXIS))
        for rank in range(1, count + 1):
            painter.drawLine(QLineF(self.x_of(rank), _AXIS - 5, self.x_of(rank), _AXIS))
            write(painter, str(rank), self.x_of(rank), _AXIS - 14, self._ink, 0.5)
        for place, index in enumerate(self._ranking.order):
            is_left = place < self._n_left
            y = self._first_label + _LINE * (place if is_left else count - 1 - place)
            x, end = self.x_of(ranks[index]), self.x_of(1) - 8 if is_left else self.x_of(count) + 8
            painter.drawLines([QLineF(x, _AXIS, x, y), QLineF(x, y, end, y)])
            write(painter, self.labels[index], end + (-4 if is_left else 4), y, self._ink, is_left)
        painter.setPen(QPen(self._ink, 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
        for place, clique in enumerate(self._cliques):
            y, low, high = _AXIS + 12 + _BAR_STEP * place, ranks[clique[0]], ranks[clique[-1]]
            painter.drawLine(QLineF(self.x_of(low) - 4, y, self.x_of(high) + 4, y))


class DiagramView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Critical-difference diagram"))
        self.setMinimumWidth(400)
        self.grid: Grid | None = None
        self.menu = ChartMenu(self)

    def chart(self) -> Chart | None:
        if (grid := self.grid) is None or grid.ranking is None:
            return None
        return Chart(
            f"{self.accessibleName()}: {metric_title(grid.metric)}",
            (),
            [(tr("Strategy"), grid.names), (tr("Mean rank"), grid.ranking.mean_ranks)],
            [grid.conclusion(), bars_meaning()],
            drawing=Diagram(grid),
        )

    def show_grid(self, grid: Grid | None) -> None:
        self.grid = grid if grid and grid.ranking else None
        self.setAccessibleDescription(self.grid.conclusion() if self.grid else "")
        self.setFixedHeight(math.ceil(Diagram(self.grid).size.height()) if self.grid else 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.grid:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(theme.colours().base))
                Diagram(self.grid, self.width(), theme.colours().text).paint(painter)
