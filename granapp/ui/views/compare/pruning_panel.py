"""The Pruning tab: error against size for one configuration, with a cut to drag."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent

from granapp.engine.evaluation.metrics import METRICS
from granapp.engine.evaluation.pruning_curve import PruningCurve, pruning_curve
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.pruning import unpruned
from granapp.engine.messages import tr
from granapp.text.wording import leaves_text
from granapp.ui.charts.chart import FAINT, Axis, Chart, Level, Look, Plot, Series
from granapp.ui.charts.view import PlotView
from granapp.ui.views.compare import series
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.views.compare.picker import Picker
from granapp.ui.widgets import theme

_LANE = _RESULT = "compare.pruning"
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PruningPanel(ResultPanel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self.curve: PruningCurve | None = None
        self._subject: object = None
        self._drawn: object = None
        self.plot = PlotView(
            tr("Pruning curve"),
            tr("Each point is the best subtree of its size, by cost-complexity."),
        )
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Pruning cut"))
        self.cut = pg.InfiniteLine(movable=True)
        self.cut.addMarker("<|>", 0.5, 14)
        self.cut.setCursor(Qt.CursorShape.SizeHorCursor)
        self.cut.sigDragged.connect(self._read_out)
        self.cut.sigPositionChangeFinished.connect(self._prune)
        self.readout = theme.label(wrap=True)
        hint = tr(
            "Drag the cut, or press ← and →, to prune this tree. The solid curve is "
            "cross-validated. The dashed one is on the training rows, so it is too optimistic."
        )

        self.lay_out_plot(
            self.plot, Picker(model), self.readout, theme.label(hint, "muted", wrap=True)
        )

    def refresh(self) -> None:
        state, configuration = self.model.state, self.model.configurations[self.model.current]
        can_prune = "ccp_alpha" in STRATEGIES[configuration.settings.strategy].options
        reason = self.model.why_not(configuration.settings.strategy)
        dataset = (
            state.dataset if can_prune and not configuration.learner.bias() and not reason else None
        )
        settings = unpruned(configuration.settings)
        if (dataset, settings) != self._subject:
            state.worker.cancel(_LANE)
            self._subject = (dataset, settings)
            self.curve = state.results.get(_RESULT, self._subject)
            refusal = reason or tr("Only a greedy tree without hand edits can be pruned here.")
            self.readout.setText("" if dataset else refusal)
            if dataset and not self.curve:
                work = partial(pruning_curve, dataset, settings)
                label = tr("Tracing the pruning curve")
                state.worker.submit(_LANE, work, self._take, on_error=self._fail, label=label)
        self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.curve is None:
            self.model.state.worker.cancel(_LANE)
            self._subject = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.curve and (step := _STEPS.get(Qt.Key(event.key()))):
            place = np.clip(self._place(self.curve) + step, 0, len(self.curve.leaves) - 1)
            self.cut.setValue(np.log10(self.curve.leaves[place]))
            self._prune()
        else:
            super().keyPressEvent(event)

    def _take(self, curve: PruningCurve) -> None:
        self.curve = self.model.state.results.put(_RESULT, curve, self._subject)
        self._draw()

    def _fail(self, error: Exception) -> None:
        self.readout.setText(str(error))

    def _draw(self) -> None:
        curve, index, colours = self.curve, self.model.current, theme.colours()
        statistics, name = self.model.entry(index).statistics, self.model.configurations[index].name
        # Results that arrive during a drag must not move the line.
        if (curve, index, name, statistics, colours) == self._drawn:
            return
        self._drawn = (curve, index, name, statistics, colours)
        if curve is None:
            self.plot.show_chart(None)
            return
        x = np.log10(curve.leaves)
        self.plot.show_chart(self._chart_of(curve, statistics.n_leaves if statistics else None))
        self.cut.setPen(colours.highlight, width=2)
        self.cut.setHoverPen(colours.highlight, width=4)
        self.cut.setBounds((x[0], x[-1]))
        if statistics:
            self.cut.setValue(np.log10(statistics.n_leaves))
        self.plot.addItem(self.cut)
        self._read_out()

    def _chart_of(self, curve: PruningCurve, n_leaves: int | None) -> Chart:
        index, x = self.model.current, np.log10(curve.leaves)
        look = replace(series.line(index, 7 * (len(x) < 100)), dashes=None)
        lines = [
            Series(x, 100 * curve.training_errors, FAINT, tr("On the training rows")),
            Series(x, 100 * curve.held_out_errors, look, tr("Cross-validated")),
        ]
        title = tr("Squared error left (%)") if self._is_numeric else tr("Errors (%)")
        across = Axis.of_sizes(tr("Leaves"), curve.leaves)
        up = Axis.around(title, *(line.y for line in lines))
        cut = []
        if n_leaves:
            name = tr("The cut: {leaves}").format(leaves=leaves_text(n_leaves))
            at = min(np.log10(n_leaves), x[-1])
            cut = [Level(at, Look("highlight", 2), name, is_upright=True, is_live=True)]
        numbers = [(across.title, curve.leaves), ("alpha", curve.alphas)]
        return Chart(
            f"{self.plot.accessibleName()}: {self.model.configurations[index].name}",
            [Plot(across, up, [*lines, *cut])],
            [*numbers, *((f"{line.name}: {title}", line.y) for line in lines)],
            [self.plot.explanation],
        )

    @property
    def _is_numeric(self) -> bool:
        return METRICS[self.model.metric].is_numeric

    def _place(self, curve: PruningCurve) -> int:
        return int(np.abs(np.log10(curve.leaves) - self.cut.value()).argmin())

    def _read_out(self) -> None:
        if curve := self.curve:
            place = self._place(curve)
            words = (
                tr("At the cut: {leaves}, α = {alpha:.3g}, {errors} of the squared error is left.")
                if self._is_numeric
                else tr("At the cut: {leaves}, α = {alpha:.3g}, {errors} cross-validated errors.")
            )
            self.readout.setText(
                words.format(
                    leaves=leaves_text(int(curve.leaves[place])),
                    alpha=curve.alphas[place],
                    errors=f"{curve.held_out_errors[place]:.1%}",
                )
            )

    def _prune(self) -> None:
        if curve := self.curve:
            place = self._place(curve)
            self.cut.setValue(np.log10(curve.leaves[place]))
            alpha = float(curve.alphas[place])
            settings = replace(self.model.state.settings, prune="cost-complexity", ccp_alpha=alpha)
            self.model.state.mark_tuned(settings)
            self.model.state.set_settings(settings)
