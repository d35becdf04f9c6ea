"""What the parts of the Compare view share: the configurations, and the results so far."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer

from granapp.engine.caching import Memo
from granapp.engine.evaluation.comparison import Comparison, Entry, compare
from granapp.engine.evaluation.configuration import Bias, Configuration
from granapp.engine.evaluation.metrics import metric_for
from granapp.engine.evaluation.trials import Method
from granapp.engine.messages import tr
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.project.testing import Testing
from granapp.text.scoreboard.headings import Record
from granapp.text.scoreboard.records import records
from granapp.ui.session.state import State
from granapp.ui.views.compare.roster import Roster

_LANE = _RESULT = "compare"
_USUAL_TESTING = Testing()
_REDRAW_MS = 60  # folds can finish far more often than is worth drawing
_PAUSE_MS = 150  # Waiting leaves the CPU to the fits while a slider is dragged.


class CompareModel(Roster):
    """Adds the results, which are keyed by their inputs so that none goes stale."""

    def __init__(self, state: State, parent: QObject) -> None:
        super().__init__(state, parent)
        self.problem = ""  # why the work stopped, if it did
        self._asked: object = self._request  # the request that was last followed
        self._testing = self.testing
        # The latest results, with the way of testing and, once complete, what they were asked for.
        kept = state.results.get(_RESULT) or (None, self.testing, None)
        self._latest: Comparison | None = kept[0]
        self._latest_testing: Testing = kept[1]
        self._finished: object = kept[2]
        self._is_active = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.restart)
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self.changed)
        self._pricing = Settings().with_costs_of(state.settings)
        for signal in (state.tableChanged, state.documentChanged, state.tunedChanged):
            signal.connect(self._follow)

    @property
    def testing(self) -> Testing:
        return self.state.document.testing or _USUAL_TESTING

    @property
    def comparison(self) -> Comparison | None:
        return self._latest if self._latest_testing.is_like(self.testing) else None

    @property
    def metric(self) -> str:
        """The score that ranks and tests."""
        dataset, has_costs = self.state.dataset, self.state.settings.has_costs
        return metric_for(dataset, self.testing.metric, has_costs) if dataset else "accuracy"

    @property
    def is_complete(self) -> bool:
        return self._finished == self._request

    @property
    def is_waiting(self) -> bool:
        """For a dragged slider to pause."""
        return self._pause.isActive()

    @property
    def _request(self) -> object:
        learners = [each.learner for each in self.configurations]
        return self.state.dataset, self.testing, learners, frozenset(self.state.tuned)

    def entry(self, index: int) -> Entry:
        learner = self.configurations[index].learner
        entry = (self._latest and self._latest.entries.get(learner)) or Entry(learner)
        return entry if self.comparison else replace(entry, results={}, summary=None)

    def _grown(self, index: int) -> tuple[Tree | None, Any]:
        entry = self.entry(index)
        is_stale = self._latest and self._latest.trials.dataset is not self.state.dataset
        return (None, None) if is_stale else (entry.tree, entry.report)

    def entries(self) -> list[Entry]:
        return [self.entry(index) for index in range(len(self.configurations))]

    def records(self) -> list[Record]:
        if self.comparison is None:
            return [{"name": each.name} for each in self.configurations]
        rows = records(self.comparison, self.configurations)
        for row, each in zip(rows, self.configurations, strict=False):
            if self.is_tuned(each):
                row["verdict"] = tr("Tuned on these rows: too optimistic")
                if self.state.document.has_early_formula and each.settings not in self.state.tuned:
                    row["verdict"] = tr("Formula picked on these rows: too optimistic")
        return rows

    def is_tuned(self, configuration: Configuration) -> bool:
        """Whether a configuration was tuned on the rows that it is tested on."""
        dataset, learner = self.state.dataset, configuration.learner
        if dataset and dataset.test and self.testing.method is Method.HOLD_OUT:
            return self.state.document.has_seen_test_rows(learner)
        return learner.bias(self.state.tuned) is Bias.TUNED and self.testing.path is None

    def set_testing(self, testing: Testing) -> None:
        if testing != self.testing:
            self.state.set_testing(testing)

    def set_test_file(self, path: Path) -> None:
        self._latest = self._finished = None  # a file that is chosen again may have changed
        self.state.results = Memo()
        self.state.set_testing(replace(self.testing, method=Method.TEST_FILE, path=path))

    def set_active(self, is_active: bool) -> None:
        """Nothing is computed while the view is hidden. What was finished is kept."""
        self._is_active = self.state.is_comparing = is_active
        if not is_active:
            self._pause.stop()
            self.state.worker.cancel(_LANE)
        elif not self.is_complete:
            # The panels have just been refreshed by being shown.
            self.blockSignals(not self.problem)
            self.restart()
            self.blockSignals(False)

    def _follow(self) -> None:
        if (pricing := Settings().with_costs_of(self.state.settings)) != self._pricing:
            self._pricing, self._latest = pricing, None
        if self._request == self._asked:
            self.changed.emit()
        elif self._is_active and self.state.is_dragged and self._testing is self.testing:
            was_waiting = self.is_waiting
            self._pause.start()
            self.state.worker.cancel(_LANE)
            self._redraw.stop()
            self.problem, self._asked = "", None
            self._forget_ranking()
            if not was_waiting:  # After that, only the tree changes until the pause.
                self.changed.emit()
        else:
            self.restart()

    def _forget_ranking(self) -> None:
        """It was among other configurations."""
        self._finished = None
        if self._latest:
            self._latest = Comparison(self._latest.trials, self._latest.entries, self.metric)

    def restart(self) -> None:
        self._pause.stop()
        self.state.worker.cancel(_LANE)
        self.problem, self._asked = "", self._request
        dataset, testing = self.state.dataset, self.testing
        self._testing = testing
        if self._latest and self._latest.trials.dataset is not dataset:
            self._latest = None
        self._forget_ranking()
        if self._is_active and dataset is not None:
            earlier, same_trials = self._latest, self.comparison and self.comparison.trials
            learners = [each.learner for each in self.configurations]
            tuned = frozenset(self.state.tuned)

            def work(job: Job) -> Comparison:
                trials = same_trials or testing.trials(dataset, job)
                return compare(trials, learners, job, earlier, testing.metric, tuned)

            self.state.worker.submit(
                _LANE,
                work,
                self._finish,
                self._take,
                on_error=self._stop,
                on_cancel=self._stop,
                label=tr("Comparing"),
            )
        self.changed.emit()

    def _take(self, comparison: Comparison) -> None:
        self._latest, self._latest_testing = comparison, self.testing
        self.state.results.put(_RESULT, (comparison, self.testing, None))
        if not self._redraw.isActive():
            self._redraw.start()

    def _finish(self, comparison: Comparison) -> None:
        self._latest, self._latest_testing, self._finished = comparison, self.testing, self._request
        self.state.results.put(_RESULT, (comparison, self.testing, self._finished))
        self._redraw.stop()
        self.changed.emit()

    def _stop(self, error: Exception | None = None) -> None:
        self.problem = str(error or tr("The comparison was stopped."))
        self._redraw.start()
