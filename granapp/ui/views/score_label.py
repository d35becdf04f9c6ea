"""The tested score of the tree on show, for the status bar. It is the one that Compare gives."""

from PySide6.QtCore import QTimer

from granapp.engine.evaluation.comparison import Comparison, Entry, compare
from granapp.engine.evaluation.configuration import Bias, Learner
from granapp.engine.evaluation.cutoffs import relabelled
from granapp.engine.evaluation.metrics import metric_keys
from granapp.engine.evaluation.trials import Method
from granapp.engine.messages import tr
from granapp.engine.model.cutoff import with_cutoff
from granapp.engine.model.groups import groups_of
from granapp.engine.runtime.job import Job
from granapp.project.testing import Testing
from granapp.text.scoreboard.headline import (
    baseline_text,
    headline,
    headline_on_test_rows,
    interest_text,
    score_writer,
)
from granapp.text.scoreboard.verdicts import metric_note, tested_by
from granapp.ui.session.state import State
from granapp.ui.session.validation import Validation
from granapp.ui.widgets import theme
from granapp.ui.widgets.elided_label import ElidedLabel

_LANE = _RESULT = "accuracy"
_CUTOFF_LANE = "accuracy.cutoff"
_PAUSE_MS = 250  # Waiting leaves the CPU to the fits while a slider is dragged.
_PAINTING_MS = 40  # Otherwise only the new tree's first paint is waited for.


class AccuracyLabel(ElidedLabel):
    """Shows the score beside its baseline, and clears it when the tree or the test changes."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAccessibleName(tr("Score on rows that the tree was not grown on"))
        self._state = state
        self._subject: object = None
        self._uncut: Comparison | None = None  # the test of the tree without its cut-off
        self._cutoff = state.settings.cutoff
        self._relabelling = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._relabelling.timeout.connect(self._apply_cutoff)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._validate)
        for signal in (state.documentChanged, state.treeChanged, state.growingChanged):
            signal.connect(self._follow)
        state.tunedChanged.connect(self._follow)
        self._follow()

    @property
    def _testing(self) -> Testing:
        testing, dataset = self._state.document.testing or Testing(), self._state.dataset
        if dataset and dataset.test and not testing.path:
            return Testing(Method.HOLD_OUT, metric=testing.metric)
        return testing

    @property
    def _key(self) -> tuple[object, ...]:
        return self._state.document.splits_key, self._testing

    @property
    def _learner(self) -> Learner:
        """Without the cut-off, which relabels the tested rows and so needs no new test."""
        return Learner(self._state.settings.uncut, self._state.edits or None)

    def _follow(self) -> None:
        state = self._state
        is_ready = state.dataset is not None and state.is_tree_current
        reason = self._reason_not_scored() if is_ready else None
        # The results are dropped with the dataset, and when a test file is read again.
        positive = state.tree.positive if state.tree else None
        subject = (state.results, self._key, reason, positive) if is_ready else None
        before, self._cutoff = self._cutoff, state.settings.cutoff
        if subject == self._subject:
            if before != self._cutoff and not self._relabelling.isActive():
                self._relabelling.start()
            return
        self._subject, self._uncut = subject, None
        state.worker.cancel(_CUTOFF_LANE)
        state.set_validation(Validation(remark=reason[1] if reason else ""))
        self._pause.stop()
        state.worker.cancel(_LANE)
        if reason:
            self._set_text(*reason)
        elif not is_ready:
            self._set_text("")
        elif kept := state.results.get(_RESULT, self._key):
            self._take(kept)
        else:
            self._set_text(tr("testing…"))
            self._pause.start(_PAUSE_MS if state.is_dragged else _PAINTING_MS)

    def _reason_not_scored(self) -> tuple[str, str] | None:
        """Return the reason why the test does not apply to this tree, if there is one."""
        bias, dataset = self._state.bias, self._state.dataset
        if dataset and dataset.test:
            return None
        if self._state.document.kept_tree is not None:
            return tr("not cross-validated"), tr(
                "This tree came from a file, a pick or a stopped search, so growing again would "
                "give another tree."
            )
        if self._testing.path:
            return None
        if bias is Bias.EDITED:
            return tr("not cross-validated"), tr(
                "You edited the tree with all the rows in view, so none are left to test it on. "
                "Set test rows aside before you edit, or choose a test file in Compare."
            )
        if bias is Bias.TUNED:
            return tr("tuned on these rows: not cross-validated"), tr(
                "These settings were chosen by their score on these rows, so that score is too "
                "optimistic. “Estimate for new data” in Tune gives a fair figure for η and Base."
            )
        return None

    def _validate(self) -> None:
        dataset, learner, testing = self._state.dataset, self._learner, self._testing
        assert dataset is not None
        assert self._state.tree is not None
        grown = {learner: Entry(learner, with_cutoff(self._state.tree, None))}

        def validate(job: Job) -> Comparison:
            trials = testing.trials(dataset, job)
            return compare(trials, [learner], job, Comparison(trials, grown, ""), testing.metric)

        self._state.worker.submit(
            _LANE,
            validate,
            self._finish,
            self._take,
            on_error=self._show_failure,
            on_cancel=self._show_failure,
            label=tr("Testing the tree"),
        )

    def _finish(self, comparison: Comparison) -> None:
        self._take(self._state.results.put(_RESULT, comparison, self._key))

    def _take(self, comparison: Comparison) -> None:
        state, trials, self._uncut = self._state, comparison.trials, comparison
        summary = comparison.entries[self._learner].summary
        if not trials.is_fair:
            state.set_validation(Validation(remark=" ".join(trials.notes)))
        elif summary and summary.evaluations != state.validation.repeats:
            is_set_aside = trials.tested is trials.dataset.test
            is_flattered = is_set_aside and state.document.has_seen_test_rows(self._learner)
            remark = tr("The tree was edited or tuned before these rows were set aside.")
            if state.document.has_early_formula:
                remark = tr("A formula was suggested before these rows were set aside.")
            remark *= is_flattered
            if trials.has_picked_formula:
                remark = tr(
                    "A formula was picked on these rows, so this may be a little optimistic."
                )
            state.set_validation(Validation(summary.evaluations, remark))
        self._apply_cutoff()

    def _apply_cutoff(self) -> None:
        comparison, learner, cutoff = self._uncut, self._learner, self._cutoff
        self._state.worker.cancel(_CUTOFF_LANE)
        if comparison and cutoff:
            self._state.worker.submit(
                _CUTOFF_LANE, lambda job: relabelled(comparison, learner, cutoff), self._show
            )
        elif comparison:
            self._show(comparison)

    def _show(self, comparison: Comparison) -> None:
        learner, trials, metric = self._learner, comparison.trials, comparison.metric
        summary = comparison.entries[learner].summary
        if not trials.is_fair:
            self._set_text(tr("not tested: the test file repeats this table"), *trials.notes)
        elif summary and metric not in summary.figures:
            self._set_text(tr("no score: the tested rows all have the same target"))
        elif summary and (score := headline(comparison, learner)):
            words = {
                Method.FOLDS: tr("cross-validated {score}"),
                Method.HOLD_OUT: tr("held-out {score}"),
                Method.TEST_FILE: tr("on the test file, {score}"),
            }[trials.method].format(score=score)
            if trials.tested is trials.dataset.test:
                words = headline_on_test_rows(comparison, learner)
                if self._state.document.has_seen_test_rows(learner):
                    words = tr("too optimistic: {score}").format(score=words)
            if trials.has_picked_formula:
                words = tr("may be optimistic: {score}").format(score=words)
            if len(summary.evaluations) < comparison.repeats(learner):
                words += "…"
            low, high = map(score_writer(metric, trials.dataset), summary.intervals[metric])
            interest = interest_text(summary, self._state.tree)
            picked = tr("cut-off picked on these rows") if self._cutoff else ""
            keys = metric_keys(
                not trials.dataset.schema.target.is_nominal, learner.settings.has_costs
            )
            self._set_text(
                " · ".join([words, *filter(None, [interest, picked]), *_kept_together(comparison)]),
                tr("Tested by: {method}.").format(method=tested_by(comparison)),
                tr("95% interval: {low} to {high}.").format(low=low, high=high),
                *filter(None, (headline(comparison, learner, k) for k in keys if k != metric)),
                baseline_text(comparison),
                *metric_note(comparison, self._testing.metric),
                *trials.notes,
            )

    def _show_failure(self, error: Exception | None = None) -> None:
        self._uncut = None
        self._state.worker.cancel(_CUTOFF_LANE)
        self._state.set_validation(Validation(remark=str(error or tr("The test was stopped."))))
        self._set_text(tr("not cross-validated"), str(error or ""))

    def _set_text(self, text: str, *explanation: str) -> None:
        self.setText(f"·  {text}" if text else "")
        self.setToolTip(theme.plain("\n".join(explanation)))


def _kept_together(comparison: Comparison) -> list[str]:
    dataset = comparison.trials.dataset
    if comparison.trials.is_apart:
        return []
    if dataset.groups is not None:
        return [tr("each {column} kept together").format(column=dataset.group_name[:24])]
    return [tr("duplicate rows kept together")] if groups_of(dataset).n_copies else []
