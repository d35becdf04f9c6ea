"""Predicted against actual: for numbers, what the confusion matrix is for classes."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from granapp.engine.messages import tr
from granapp.engine.model.dataset import row_number
from granapp.text.scoreboard.headline import target_scale
from granapp.ui.charts.chart import FAINT, Axis, Chart, Look, Plot, Series, cells_of, sample_note
from granapp.ui.charts.view import PlotView
from granapp.ui.views.compare import series
from granapp.ui.views.compare.listings import Listing
from granapp.ui.widgets import theme

_MOST_POINTS = 3000


class FitPlot(PlotView):
    rowPicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(
            tr("Predicted against actual"),
            tr("Each point is a tested row; click it to list it. The dashed diagonal is exact."),
        )
        self._ring = pg.ScatterPlotItem(size=14, brush=None)

    def draw(self, index: int, name: str, found: Listing, basis: str) -> None:
        # The list is in the order of the errors, so every nth row is a fair sample of them.
        rows = self._rows = found.numbers[:: len(found.numbers) // _MOST_POINTS + 1]
        actual, predicted = found.tested.targets[rows], found.predicted[rows]
        scale, target = target_scale(found.tested), found.tested.schema.target
        ends, look = [scale.low, scale.high], Look(series.colour(index), 0, None, "o", 6, 0.45)
        marks = [Series(ends, ends, FAINT, tr("Exact")), Series(actual, predicted, look, name)]
        across, up = (
            Axis.around(title, ends, actual, predicted, column=target)
            for title in (tr("Actual"), tr("Predicted"))
        )
        numbers = [
            (tr("Row"), row_number(rows, found.tested.file_rows)),
            (across.title, cells_of(target, actual)),
            (up.title, cells_of(target, predicted)),
        ]
        title = f"{self.accessibleName()}: {target.name}"
        notes = [basis, sample_note(len(rows), len(found.numbers))]
        self.show_chart(Chart(title, [Plot(across, up, marks, 360)], numbers, notes, width=450))
        self.listDataItems()[-1].sigPointsClicked.connect(
            self._pick, Qt.ConnectionType.UniqueConnection
        )
        self._ring.setData([], [])
        self.addItem(self._ring)

    def ring(self, actual: float, predicted: float) -> None:
        self._ring.setData([actual], [predicted], pen=pg.mkPen(theme.colours().text, width=2))

    def _pick(self, _: object, points: Any) -> None:
        self.rowPicked.emit(int(self._rows[points[0].index()]))
