"""A bar for each column that the tree gains from."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import tr
from granapp.text.figures import format_share
from granapp.text.segments import importance_meaning
from granapp.ui.charts.chart import Chart, bar_plot, columns_of
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import RIGHT, draw_rounded, draw_text

_MOST_BARS = 40
_FIGURE = 42.0


class ImportanceBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: list[tuple[str, float]] = []
        self.setAccessibleName(tr("Column importance"))
        self._all: list[tuple[str, float]] = []
        ChartMenu(self, is_crowded=True)

    def chart(self) -> Chart | None:
        if not self.shares:
            return None
        title = tr("Importance (%)")
        bars = [(100 * share, "accent", format_share(share)) for _, share in self.shares]
        plot = bar_plot([name for name, _ in self.shares], title, bars)
        numbers = columns_of((tr("Column"), title), [(name, 100 * x) for name, x in self._all])
        return Chart(self.accessibleName(), [plot], numbers, [importance_meaning()], width=520)

    def show_shares(self, shares: list[tuple[str, float]]) -> None:
        """Each is a column's name and its importance, from the largest down."""
        self._all = shares
        self.shares, rest = shares[:_MOST_BARS], shares[_MOST_BARS:]
        if rest:
            more = tr("+{count} more").format(count=len(rest))
            self.shares.append((more, sum(share for _, share in rest)))
        lines = "\n".join(f"{name}: {format_share(share)}" for name, share in self.shares)
        self.setAccessibleDescription(lines)
        self.setToolTip(theme.plain(lines))
        self.setFixedHeight(len(self.shares) * self._line)
        self.update()

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 4

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shares:
            return
        colours, font, line = theme.colours(), self.font(), self._line
        longest = max(self.fontMetrics().horizontalAdvance(name) for name, _ in self.shares)
        left = min(longest + 8, self.width() / 2)
        unit = (self.width() - left - _FIGURE) / max(share for _, share in self.shares)
        with QPainter(self) as painter:
            for place, (name, share) in enumerate(self.shares):
                top = place * line
                draw_text(painter, QRectF(0, top, left - 6, line), name, colours.text, font)
                bar = QRectF(left, top + 5, max(share * unit, 1), line - 10)
                draw_rounded(painter, bar, colours.muted, 2)
                figure = QRectF(self.width() - _FIGURE, top, _FIGURE, line)
                draw_text(painter, figure, format_share(share), colours.text, font, RIGHT)
