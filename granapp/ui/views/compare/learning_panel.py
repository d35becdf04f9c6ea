"""The Learning tab: each tree's score against the number of rows that it is grown on."""

from functools import partial

from PySide6.QtGui import QHideEvent

from granapp.engine.evaluation.configuration import Learner
from granapp.engine.evaluation.learning_curve import LearningCurve, learning_curve
from granapp.engine.evaluation.trials import Trials
from granapp.engine.messages import tr
from granapp.ui.charts.chart import Axis, Plot, Series
from granapp.ui.charts.view import PlotView
from granapp.ui.views.compare import series
from granapp.ui.views.compare.key import SeriesKey
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.views.compare.plots import baseline_of, score_axis
from granapp.ui.widgets import theme

_LANE = _RESULT = "compare.learning"


class LearningPanel(ResultPanel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self._pending: tuple[Trials, Learner] | None = None
        hint = tr(
            "Trees grown on more and more rows, and tested on the same others. If a curve is "
            "still improving at the right, more rows would help. The dashed line is the baseline."
        )
        self.plot = PlotView(tr("Learning curve"), hint)
        self.lay_out_plot(self.plot, SeriesKey(model), theme.label(hint, "muted", wrap=True))

    def _curves(self, trials: Trials) -> dict[Learner, LearningCurve]:
        results = self.model.state.results
        return results.get(_RESULT, trials) or results.put(_RESULT, {}, trials)

    def refresh(self) -> None:
        model, comparison = self.model, self.model.comparison
        if comparison is None:
            self.plot.show_chart(None)
            return
        curves = self._curves(comparison.trials)
        learners = [each.learner for each in model.configurations]
        self._draw(curves, comparison.metric)
        wanted = (each for each in learners if not each.bias() and comparison.can_score(each))
        missing = next((each for each in wanted if each not in curves), None)
        if missing and (subject := (comparison.trials, missing)) != self._pending:
            self._pending = subject
            work = partial(learning_curve, comparison.trials, missing.settings)
            model.state.worker.submit(_LANE, work, self._take, label=tr("Tracing learning curves"))

    def _draw(self, curves: dict[Learner, LearningCurve], metric: str) -> None:
        model, (title, scale) = self.model, score_axis(metric)
        lines = [
            Series(curve.rows, scale * curve.of(metric), series.line(index, 8), each.name)
            for index, each in enumerate(model.configurations)
            if (curve := curves.get(each.learner))
        ]
        if not lines:
            self.plot.show_chart(None)
            return
        baseline = baseline_of(model, metric)
        across = Axis.around(tr("Rows that the tree is grown on"), *(line.x for line in lines))
        up = Axis.around(title, *(line.y for line in lines), [each.at for each in baseline])
        plot = Plot(across, up, [*lines, *baseline])
        note = tr("Trees grown on more and more rows, and tested on the same others.")
        self.plot.show_plot(plot, series.numbers(lines, across, up), note)

    def hideEvent(self, event: QHideEvent) -> None:
        self.model.state.worker.cancel(_LANE)
        self._pending = None

    def _take(self, curve: LearningCurve) -> None:
        assert self._pending is not None
        (trials, learner), self._pending = self._pending, None
        self._curves(trials)[learner] = curve
        self.refresh()
