"""The Pruning tab: error against size for one configuration, with a cut to drag."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from granapp.engine.evaluation.metrics import METRICS
from granapp.engine.evaluation.pruning_curve import PruningCurve, pruning_curve
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.pruning import unpruned
from granapp.engine.messages import tr
from granapp.text.wording import leaves_text
from granapp.ui.views.compare import series
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.views.compare.picker import Picker
from granapp.ui.views.compare.plots import Plot, faint_line
from granapp.ui.widgets import theme

_LANE = _RESULT = "compare.pruning"
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PruningPanel(ResultPanel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self.curve: PruningCurve | None = None
        self._subject: object = None
        self._drawn: object = None
        self.plot = Plot(
            tr("Pruning curve"),
            tr("Each point is the best subtree of its size, by cost-complexity."),
            tr("Leaves"),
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

        side = QVBoxLayout()
        side.addWidget(Picker(model))
        side.addWidget(self.readout)
        side.addWidget(theme.label(hint, "muted", wrap=True))
        side.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 4)
        layout.addLayout(side, 1)
        layout.addWidget(self.plot, 3)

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
        statistics = self.model.entry(index).statistics
        # Results that arrive during a drag must not move the line.
        if (curve, index, statistics, colours) == self._drawn:
            return
        self._drawn = (curve, index, statistics, colours)
        self.plot.begin()
        for side in ("left", "bottom"):
            self.plot.showAxis(side, curve is not None)
        if curve is None:
            return
        x = np.log10(curve.leaves)
        label = tr("Squared error left (%)") if self._is_numeric else tr("Errors (%)")
        self.plot.setLabel("left", label)
        self.plot.plot(x, 100 * curve.training_errors, pen=faint_line(), antialias=True)
        pen = pg.mkPen(series.colour(index), width=2)
        markers = series.points(index, 7) if len(x) < 100 else {}
        self.plot.plot(x, 100 * curve.held_out_errors, pen=pen, antialias=True, **markers)
        self.plot.use_leaves_axis(curve.leaves)
        self.cut.setPen(colours.highlight, width=2)
        self.cut.setHoverPen(colours.highlight, width=4)
        self.cut.setBounds((x[0], x[-1]))
        if statistics:
            self.cut.setValue(np.log10(statistics.n_leaves))
        self.plot.addItem(self.cut)
        self._read_out()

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
