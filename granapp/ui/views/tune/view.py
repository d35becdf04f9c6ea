"""The Tune tab."""

import math
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from granapp.engine.evaluation.comparison import baseline_score
from granapp.engine.evaluation.evaluation import interval
from granapp.engine.evaluation.metrics import METRICS, metric_for
from granapp.engine.evaluation.trials import cross_validation
from granapp.engine.evaluation.tuning import (
    BASES,
    ETAS,
    TUNING_FOLDS,
    TuningMap,
    evaluate_choosing,
    lookahead_like,
    tuning_map,
)
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.text.scoreboard.headings import metric_name
from granapp.text.scoreboard.headline import score_writer, with_baseline
from granapp.text.wording import leaves_text
from granapp.ui.session.state import State
from granapp.ui.views.tune.heat_map import HeatMap
from granapp.ui.widgets import theme

_MAP_LANE = _RESULT = "tune.map"
_ESTIMATE_LANE = "tune.estimate"
_DEPTH, _LEAVES, _SCORE = range(3)  # what the map can show


class TuneView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._subject: object = None  # the dataset and the other options that the map is for
        self._map: TuningMap | None = None
        self._has_score = self._is_complete = self._wants_choice = False

        self.measure = QComboBox()
        self.measure.setAccessibleName(tr("What the map shows"))
        self.measure.addItems([tr("Mean depth"), tr("Leaves"), ""])
        self.measure.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.choose_button = QPushButton(tr("Choose for me"))
        self.choose_button.setToolTip(
            tr("Take the simplest tree within one standard error of the best score.")
        )
        self.estimate_button = QPushButton(tr("Estimate for new data"))
        self.estimate_button.setToolTip(
            theme.plain(
                tr(
                    "Nested cross-validation of “Choose for me”: each of ten folds draws its own "
                    "map without its test rows. It takes ten times as long as the map of scores."
                )
            )
        )
        self.heat_map = HeatMap()
        self.readout = theme.label(wrap=True)
        self.explanation = theme.label(role="muted", wrap=True)
        self.outcome = theme.label(wrap=True)
        self._lay_out()

        self.measure.currentIndexChanged.connect(self._follow)
        self.choose_button.clicked.connect(self._choose)
        self.estimate_button.clicked.connect(self._estimate)
        self.heat_map.picked.connect(self._pick)
        self.heat_map.pointedAt.connect(self._read_out)
        state.tableChanged.connect(self._follow)
        state.settingsChanged.connect(self._follow)

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.addWidget(self.measure)
        bar.addStretch()
        bar.addWidget(self.choose_button)
        bar.addWidget(self.estimate_button)
        layout = QVBoxLayout(self)
        layout.addLayout(bar)
        layout.addWidget(self.heat_map, 1)
        for label in (self.readout, self.outcome, self.explanation):
            layout.addWidget(label)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._cancel()

    @property
    def _shows_score(self) -> bool:
        return self.measure.currentIndex() == _SCORE

    @property
    def _metric(self) -> str:
        """The one that Compare ranks by."""
        dataset, testing = self._state.dataset, self._state.document.testing
        wanted, has_costs = testing.metric if testing else None, self._state.settings.has_costs
        return metric_for(dataset, wanted, has_costs) if dataset else "accuracy"

    def _cancel(self) -> None:
        self._state.worker.cancel(_MAP_LANE)
        self._state.worker.cancel(_ESTIMATE_LANE)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        state = self._state
        dataset, settings = state.dataset, lookahead_like(state.settings)
        metric = self._metric
        title = tr("Cross-validated {metric}").format(metric=metric_name(metric))
        self.measure.setItemText(_SCORE, title)
        if (dataset, settings, metric) != self._subject:
            self._cancel()
            self._subject = (dataset, settings, metric)
            self._map, self._has_score = state.results.get(_RESULT, self._subject) or (None, False)
            self._is_complete = self._map is not None
            self.outcome.clear()
        self.setEnabled(dataset is not None)
        with_score = self._shows_score
        is_in_hand = self._is_complete or state.worker.is_busy(_MAP_LANE)
        if dataset and (not is_in_hand or (with_score and not self._has_score)):
            self._has_score, self._is_complete = with_score, False
            state.worker.submit(
                _MAP_LANE,
                partial(tuning_map, dataset, settings, with_score, None, metric=metric),
                self._take_map,
                self._take_part,
                on_error=self._stop,
                on_cancel=self._stop,
                label=tr("Mapping η and Base"),
            )
        self._draw()

    def _take_part(self, part: TuningMap) -> None:
        self._map = part
        self._draw()

    def _take_map(self, whole: TuningMap) -> None:
        self._is_complete = True
        self._state.results.put(_RESULT, (whole, self._has_score), self._subject)
        self._take_part(whole)
        if self._wants_choice:
            self._choose()

    def _stop(self, error: Exception | None = None) -> None:
        self._wants_choice = False
        self.outcome.setText(str(error or ""))

    def _draw(self) -> None:
        settings, drawn = self._state.settings, self._map
        if self._shows_score:
            sign, write = (
                METRICS[self._metric].sign,
                score_writer(self._metric, self._state.dataset),
            )
            values = sign * drawn.score if drawn else None
            self.heat_map.show_values(values, lambda x: write(x).removesuffix("%"), sign)
        elif self.measure.currentIndex() == _LEAVES:
            self.heat_map.show_values(drawn.leaves if drawn else None, "{:.0f}".format, -1)
        else:
            self.heat_map.show_values(drawn.mean_depth if drawn else None, "{:.2f}".format, -1)
        nearest = round(settings.eta * (len(ETAS) - 1)), round(settings.base * (len(BASES) - 1))
        self.heat_map.mark(nearest if settings.strategy == "lookahead" else None)
        self._read_out(*nearest)
        words = [tr("Click a cell to use it. Stronger colour is better. η = 0 is plain ID3.")]
        if self._shows_score:
            words.append(
                tr(
                    "These {folds}-fold scores are for choosing only: the best of many is partly "
                    "luck, so it is no estimate for new data."
                ).format(folds=TUNING_FOLDS)
            )
            words += map(str, drawn.remarks if drawn else ())
        self.heat_map.measure, self.heat_map.remark = (
            self.measure.currentText(),
            " ".join(words[1:]),
        )
        if self._state.dataset is None:
            words = [tr("Tuning needs a table with a target.")]
        self.explanation.setText(" ".join(words))

    def _read_out(self, eta: int, base: int) -> None:
        text = tr("η {eta:g}, Base {base:g}").format(eta=ETAS[eta], base=BASES[base])
        if self._map and not math.isnan(leaves := self._map.leaves[eta, base]):
            text = tr("{cell}: {leaves}, mean depth {depth:.3f}").format(
                cell=text, leaves=leaves_text(int(leaves)), depth=self._map.mean_depth[eta, base]
            )
            if self._shows_score and not math.isnan(merit := self._map.score[eta, base]):
                text += ", " + self._score_text(
                    METRICS[self._metric].sign * merit, self._map.baseline
                )
        self.readout.setText(text)

    def _score_text(self, score: float, baseline: float) -> str:
        return with_baseline(self._metric, score, baseline, self._state.dataset)

    def _pick(self, eta: int, base: int) -> None:
        settings = lookahead_like(self._state.settings, ETAS[eta], BASES[base])
        if self._shows_score:
            self._state.mark_tuned(settings)
        self._state.set_settings(settings)

    def _choose(self) -> None:
        self.measure.setCurrentIndex(_SCORE)
        self._follow()
        self._wants_choice = not self._is_complete
        if self._map and self._is_complete:
            eta, base = self._map.choice()
            self._pick(eta, base)
            self.outcome.setText(
                tr(
                    "Chose η {eta:g} and Base {base:g}: the fewest leaves within one standard "
                    "error of the best score."
                ).format(eta=ETAS[eta], base=BASES[base])
            )

    def _estimate(self) -> None:
        dataset, settings = self._state.dataset, lookahead_like(self._state.settings)
        assert dataset is not None

        metric = self._metric

        def estimate(job: Job) -> tuple[float, ...]:
            trials = cross_validation(dataset).with_costs_of(settings)
            evaluation = evaluate_choosing(trials, settings, job, metric=metric)
            score = evaluation.figures.get(metric, math.nan)
            return score, baseline_score(trials, metric), *interval([evaluation], metric)

        self._state.worker.submit(
            _ESTIMATE_LANE, estimate, self._show_estimate, label=tr("Nested cross-validation")
        )

    def _show_estimate(self, figures: tuple[float, ...]) -> None:
        low, high = map(score_writer(self._metric, self._state.dataset), figures[2:])
        words = tr(
            "On rows that it never saw, “Choose for me” has {score}, with a 95% interval of {low} "
            "to {high}."
        )
        self.outcome.setText(words.format(score=self._score_text(*figures[:2]), low=low, high=high))
