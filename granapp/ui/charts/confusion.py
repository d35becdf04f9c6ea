"""A confusion matrix as a table on screen, and as a chart."""

import numpy as np
from PySide6.QtWidgets import QTableView

from granapp.engine.messages import tr
from granapp.ui.charts.chart import Axis, Box, Chart, Look, Plot
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.widgets.confusion import ConfusionModel, count_text

_MOST_DRAWN = 30  # classes
_CELL = Look("border", 0.6)


class ConfusionView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.basis = ""  # whose predictions they are, and on which rows
        ChartMenu(self, is_crowded=True)

    def chart(self) -> Chart | None:
        model = self.model()
        if not isinstance(model, ConfusionModel) or not len(counts := model.counts):
            return None
        totals, classes = counts.sum(axis=1), model.classes
        drawn = np.sort(np.argsort(-totals, kind="stable")[:_MOST_DRAWN]).tolist()
        cells = [
            Box(
                (x - 0.5, x + 0.5),
                (y - 0.5, y + 0.5),
                "good" if x == y else "danger",
                0.08 + 0.32 * count / totals[actual] if (count := counts[actual, said]) else 0,
                count_text(float(count)),
                outline=_CELL,
            )
            for y, actual in enumerate(drawn)
            for x, said in enumerate(drawn)
        ]
        names, notes = [classes[code] for code in drawn], [self.basis]
        if len(drawn) < len(classes):
            words = tr("The {shown} commonest of {count:,} classes.")
            notes.append(words.format(shown=len(drawn), count=len(classes)))
        across, down = (
            Axis.of_names(tr("Predicted"), names),
            Axis.of_names(tr("Actual"), names, True),
        )
        side = max(len(cell.text) for cell in cells) * 7 + 8
        return Chart(
            tr("Confusion matrix"),
            [Plot(across, down, cells, max(24 * len(names), 140))],
            [(tr("actual ↓  predicted →"), classes), *zip(classes, counts.T, strict=True)],
            notes,
            [
                Box((0, 0), (0, 0), "good", 0.4, name=tr("Predicted rightly")),
                Box((0, 0), (0, 0), "danger", 0.4, name=tr("Predicted wrongly")),
            ],
            width=max(1.5 * side * len(names), 440),
        )
