"""Granules one under another: as bits where they fit, and as strips of density where not."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, qGray

from granapp.engine.messages import tr
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.views.inspect.bits_chart import Line, bits_chart
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import CENTRE, RIGHT, draw_rounded, draw_text, styled

_RULER, _EDGE = 20, 8  # pixels above the first line, and within the card's sides
_NARROWEST_CELL, _NARROWEST_DIGIT = 3, 8
_FEWEST_ROWS = 8
_FAINTEST = 0.2  # so that a lone bit among thousands still shows


class _Ruler(pg.AxisItem):
    def tickValues(self, low: float, high: float, size: float) -> Any:
        wanted = (high - low) / size * (8 * len(self.tickStrings([high], 1, 1)[0]) + 10)
        step = next(f * 10**p for p in range(10) for f in (1, 2, 5) if f * 10**p >= wanted)
        return [(step, list(range(int(np.ceil(low / step)) * step, int(high) + 1, step)))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{value:,.0f}" for value in values]


class BitStrips(pg.GraphicsView):
    """Along x, the bit of the table's first row is centred on 1."""

    pointed = Signal(object)  # a row, or None
    picked = Signal(int)
    zoomed = Signal()

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.box = pg.ViewBox(invertY=True, enableMenu=False)
        self._ruler = _Ruler("top", linkView=self.box, maxTickLength=-3)
        self._density = pg.ImageItem(axisOrder="row-major")
        self._n_rows, self._tops = 0, [0]
        self._label_width = self._count_width = 0.0
        self.row: int | None = None
        self._marked: int | None = None
        super().__init__(background=None)
        self.setAccessibleName(tr("Granules as bits"))
        self.box.setMouseEnabled(y=False)
        self.box.addItem(self._density)
        self.addItem(self.box)
        self.addItem(self._ruler)
        self._ruler.setStyle(tickFont=styled(self.font(), 0.8), tickTextOffset=1)
        self.box.sigXRangeChanged.connect(self._redraw)
        self.scene().sigMouseClicked.connect(self._click)
        self._where = ""
        ChartMenu(self)

    def chart(self) -> Chart | None:
        return bits_chart(self.lines, self._rows_in_view, self._where) if self.lines else None

    @property
    def _rows_in_view(self) -> range:
        low, high = self.box.viewRange()[0]
        return range(max(int(low - 0.5), 0), min(int(np.ceil(high - 0.5)), self._n_rows))

    def show_lines(self, lines: list[Line], n_rows: int, where: str) -> None:
        self._where = where
        if n_rows != self._n_rows:
            self.lines, self._n_rows, self.row = [], n_rows, None
            self.box.setLimits(xMin=0.5, xMax=n_rows + 0.5, minXRange=min(_FEWEST_ROWS, n_rows))
            self.show_all()
        metrics, self.lines = self.fontMetrics(), lines
        strips = [line for line in lines if line.granule]
        heights = [metrics.height() + (9 if line.is_heading else 2) for line in lines]
        self._tops = np.cumsum([_RULER, *heights]).tolist()
        self._label_width = (
            min(max(metrics.horizontalAdvance(each.label) for each in strips), 76) + 6
        )
        self._count_width = metrics.horizontalAdvance(f"{n_rows:,}") + 10
        self._ruler.setPen(theme.colours().border)
        self._ruler.setTextPen(theme.colours().muted)
        self.setFixedHeight(self._tops[-1] + _EDGE)
        self.resizeEvent(None)

    def mark(self, row: int | None) -> None:
        """Outline the row that is selected in the table."""
        self._marked = row
        self.viewport().update()

    def show_all(self) -> None:
        self.box.setXRange(0.5, self._n_rows + 0.5, padding=0)

    def zoom(self, factor: float) -> None:
        row = self._marked if self.row is None else self.row
        low, high = self.box.viewRange()[0]
        centre = row + 1.0 if row is not None and low <= row + 1 <= high else None
        if centre is None and low <= 0.5:
            centre = 0.5
        self.box.scaleBy(x=1 / factor, center=None if centre is None else (centre, 0))

    @property
    def shows_digits(self) -> bool:
        return self._cell_width >= _NARROWEST_DIGIT

    @property
    def _cell_width(self) -> float:
        low, high = self.box.viewRange()[0]
        return float(self.box.width() / (high - low))

    def x_of(self, row: float) -> float:
        """The left edge of a row's bits."""
        return float(self.box.x() + (row + 0.5 - self.box.viewRange()[0][0]) * self._cell_width)

    def _row_at(self, x: float) -> int | None:
        if not self.box.x() <= x < self.box.x() + self.box.width():
            return None
        return min(int((x - self.x_of(0)) / self._cell_width), self._n_rows - 1)

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        left = _EDGE + self._label_width
        width = max(self.width() - left - self._count_width - _EDGE, 20)
        self.box.setGeometry(QRectF(left, _RULER, width, max(self._tops[-1] - _RULER, 1)))
        self._ruler.setGeometry(QRectF(left, 0, width, _RULER))
        self.box.setYRange(_RULER, max(self._tops[-1], _RULER + 1), padding=0)
        self._redraw()

    def _colour(self, line: Line) -> QColor:
        return QColor(line.colour or theme.colours().muted)

    def _redraw(self) -> None:
        is_dense = bool(self.lines) and self._cell_width < _NARROWEST_CELL
        self._density.setVisible(is_dense)
        if is_dense:
            first, last = self._rows_in_view.start, self._rows_in_view.stop
            n_bins = min(last - first, int(self.box.width()))
            bounds = np.linspace(first, last, n_bins + 1).astype(np.int64)
            image = np.zeros((self._tops[-1], n_bins, 4), np.uint8)
            for line, top, foot in zip(self.lines, self._tops, self._tops[1:], strict=False):
                if line.granule:
                    share = line.granule.counts_between(bounds) / np.diff(bounds)
                    alpha = np.where(share > 0, _FAINTEST + (1 - _FAINTEST) * share, 0.04)
                    image[top + 1 : foot - 1, :, :3] = self._colour(line).getRgb()[:3]  # type: ignore[index]
                    image[top + 1 : foot - 1, :, 3] = alpha * 255
            self._density.setImage(image, levels=(0, 255))
            self._density.setRect(QRectF(first + 0.5, 0, last - first, len(image)))
        self.viewport().update()
        self.zoomed.emit()

    def drawBackground(self, painter: QPainter, rect: Any) -> None:
        painter.fillRect(rect, QColor(theme.colours().window))
        draw_rounded(painter, QRectF(self.rect()), theme.colours().base, 6)

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        colours, font, bold = theme.colours(), self.font(), styled(self.font(), is_bold=True)
        width = self.width() - 2 * _EDGE
        draw_text(
            painter,
            QRectF(_EDGE, 0, self._label_width, _RULER - 2),
            tr("row"),
            colours.muted,
            styled(font, 0.8),
        )
        for line, top, foot in zip(self.lines, self._tops, self._tops[1:], strict=False):
            box = QRectF(_EDGE, top, width, foot - top)
            if not box.intersects(rect):
                continue
            if line.granule is None:
                box.adjust(0, 6 * line.is_heading, 0, 0)
                used = draw_text(
                    painter,
                    box.adjusted(width * 0.3, 0, 0, 0),
                    line.figure,
                    colours.text,
                    font,
                    RIGHT,
                )
                # The value, at the end, is what tells one heading from the next.
                box.adjust(0, 0, -used - 8, 0)
                middle = Qt.TextElideMode.ElideMiddle
                ink, face = (colours.text, bold) if line.is_heading else (colours.muted, font)
                draw_text(painter, box, line.label, ink, face, elide=middle)
                continue
            draw_text(painter, box, f"{line.granule.count:,}", colours.text, bold, RIGHT)
            box.setWidth(self._label_width - 5)
            draw_text(painter, box, line.label, colours.muted, font)
            self._paint_bits(
                painter, line, QRectF(self.box.x(), top + 1, self.box.width(), foot - top - 2)
            )

    def _paint_bits(self, painter: QPainter, line: Line, strip: QRectF) -> None:
        assert line.granule
        colours, width, small = theme.colours(), self._cell_width, styled(self.font(), 0.88)
        painter.save()
        painter.setClipRect(strip.adjusted(-1, -1, 1, 1))
        first, last = self._row_at(strip.left()) or 0, self._row_at(strip.right() - 0.01) or 0
        colour = self._colour(line)
        on_colour = "#ffffff" if qGray(colour.rgb()) < 110 else "#10141a"
        for row in range(first, last + 1) if width >= _NARROWEST_CELL else ():
            cell, is_set = (
                QRectF(self.x_of(row), strip.top(), width - 1, strip.height()),
                row in line.granule,
            )
            draw_rounded(painter, cell, colour if is_set else colours.window, 2 * self.shows_digits)
            if self.shows_digits:
                ink = on_colour if is_set else colours.muted
                draw_text(painter, cell, str(int(is_set)), ink, small, CENTRE)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for outlined, pen in ((self._marked, colours.highlight), (self.row, colours.text)):
            if outlined is not None:
                painter.setPen(pg.mkPen(pen, width=1.5))
                painter.drawRect(
                    QRectF(self.x_of(outlined), strip.top(), max(width - 1, 0.5), strip.height())
                )
        painter.restore()

    def _point_at(self, row: int | None) -> None:
        if row != self.row:
            self.row = row
            self.viewport().update()
            self.pointed.emit(row)

    def _click(self, event: Any) -> None:
        if (row := self._row_at(event.scenePos().x())) is not None:
            self.picked.emit(row)

    def mouseMoveEvent(self, event: Any) -> None:
        super().mouseMoveEvent(event)
        self._point_at(self._row_at(event.position().x()))

    def leaveEvent(self, event: Any) -> None:
        super().leaveEvent(event)
        self._point_at(None)

    def wheelEvent(self, event: Any) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.004 ** event.angleDelta().y())
        else:
            event.ignore()  # the panel scrolls

    def keyPressEvent(self, event: Any) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if key == Qt.Key.Key_Right else -1
            row = (self._row_at(self.box.x()) or 0) if self.row is None else self.row + step
            self._point_at(row := min(max(row, 0), self._n_rows - 1))
            low, high = self.box.viewRange()[0]
            self.box.translateBy(x=min(row + 0.5 - low, 0) + max(row + 1.5 - high, 0))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Space) and self.row is not None:
            self.picked.emit(self.row)
        else:
            event.ignore()
