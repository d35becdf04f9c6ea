"""The Scores tab: the way of testing, the scoreboard, and what it means in words."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from granapp.engine.messages import tr
from granapp.text.scoreboard.verdicts import conclusion, listed, metric_note
from granapp.ui.views.compare.key import SeriesKey
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.views.compare.plots import SizePlot, testing_note
from granapp.ui.views.compare.scoreboard import Scoreboard
from granapp.ui.views.compare.testing_bar import TestingBar
from granapp.ui.widgets import theme


class ScoresPanel(ResultPanel):
    outgrown = Signal(int)  # the scoreboard is this much taller than its room

    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self.table = Scoreboard(model)
        self.conclusion = theme.label(wrap=True)
        self.notes = theme.label(role="muted", wrap=True)
        self.study_button = theme.link(tr("Compare on many tables…"))
        self.testing_bar = TestingBar(model)
        self._fitted = (0, 0, False)  # what room was last made for: rows, columns, all scores
        # After the layout has placed the words below the table.
        self._fitting = QTimer(self, singleShot=True, interval=30)
        self._fitting.timeout.connect(self._fit)

        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(8, 4, 8, 2)
        column.setSpacing(3)
        column.addWidget(self.testing_bar, 0, Qt.AlignmentFlag.AlignLeft)
        column.addWidget(self.table, 1)
        foot = self._foot = QHBoxLayout()
        foot.setSpacing(14)
        foot.addWidget(self.conclusion, 1)
        foot.addWidget(self.notes, 1)
        foot.addWidget(self.study_button)
        column.addLayout(foot)

    def refresh(self) -> None:
        model, comparison = self.model, self.model.comparison
        records = model.records()
        self.table.show_records(records)
        self.conclusion.setText(conclusion(comparison, model.configurations) if comparison else "")
        tuned = tr("{name} was tuned on these rows, so only a test file can score it fairly.")
        notes = [tuned.format(name=c.name) for c in model.configurations if model.is_tuned(c)]
        notes += _pruning_note(model)
        if comparison:
            notes += [*comparison.trials.notes, *metric_note(comparison, model.testing.metric)]
            notes.append(testing_note(model))
        if comparison and not comparison.trials.is_fair:  # it is all that there is to conclude
            self.conclusion.setText(comparison.trials.notes[-1])
            notes.remove(self.conclusion.text())
        self.notes.setText(" ".join(notes))
        # Widths that follow the texts' lengths take the fewest lines.
        for label in (self.conclusion, self.notes):
            self._foot.setStretchFactor(label, max(len(label.text()), 1))
        size = self.table.items.rowCount(), self.table.items.columnCount(), model.is_complete
        if size != self._fitted:
            self._fitted = size
            self._fitting.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fitting.start()

    def _fit(self) -> None:
        """Shrink the trees until every row of scores is visible without scrolling."""
        self._column.activate()
        self.outgrown.emit(self.table.wanted_height() - self.table.height())


class SizePanel(ResultPanel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self.plot = SizePlot()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 4)
        layout.addWidget(SeriesKey(model), 1)
        layout.addWidget(self.plot, 3)

    def refresh(self) -> None:
        self.plot.draw(self.model)


def _pruning_note(model: CompareModel) -> list[str]:
    pruned = [each.name for each in model.configurations if each.settings.prune != "none"]
    if len(pruned) in (0, len(model.configurations)):
        return []
    words = tr("Pruned, unlike the others: {names}. “Limits for all” makes them alike.")
    return [words.format(names=listed(pruned))]
