"""Growing and testing several configurations on the same trials."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from statistics import median_low

from granapp.engine.evaluation.budget import repeats_for
from granapp.engine.evaluation.configuration import Learner
from granapp.engine.evaluation.differences import partings
from granapp.engine.evaluation.evaluation import Evaluation, TrialResult, result_of, run_trial
from granapp.engine.evaluation.held_out import with_test_figures
from granapp.engine.evaluation.metrics import METRICS, metric_for, plain_metric
from granapp.engine.evaluation.significance import Difference, difference, holm
from granapp.engine.evaluation.summary import Summary
from granapp.engine.evaluation.tree_statistics import TreeStatistics
from granapp.engine.evaluation.trials import Trials
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.threads import parallel_map

# Always gives the table's largest class, or its mean; when the measure is cost, the cheapest class.
# Learnt afresh for each fold, it would fall below chance on balanced classes, and make every tree
# look better than it is.
BASELINE = Learner(Settings(max_depth=0))


@dataclass(frozen=True, eq=False)
class Entry:
    """What is known so far about one learner."""

    learner: Learner
    tree: Tree | None = None  # grown on the whole table
    statistics: TreeStatistics | None = None
    tree_seconds: float = 0.0
    results: dict[int, TrialResult] = field(default_factory=dict)  # numbered through the repeats
    summary: Summary | None = None  # of the repeats that are complete
    report: object = None  # the last that the search for `tree` passed to `job.partial`

    @property
    def seconds(self) -> float:
        """To grow one tree. A median, because the first may have had to compile the kernels."""
        return median_low([self.tree_seconds, *(r.seconds for r in self.results.values())])


@dataclass(frozen=True, eq=False)
class Comparison:
    trials: Trials
    entries: dict[Learner, Entry]  # with the baseline
    metric: str  # it ranks and tests
    # Known once all is done: the best-scoring learner, and how far it leads each of the others.
    best: Learner | None = None
    behind: dict[Learner, Difference] = field(default_factory=dict)  # with adjusted p-values
    # Learners with the same tree on the whole table, and yet other scores.
    twins: tuple[Learner, Learner] | None = None

    def repeats(self, learner: Learner) -> int:
        return repeats_for(self.trials, learner.settings)

    def can_score(self, learner: Learner) -> bool:
        """An edited tree can be scored only on a test file or on the rows that were set aside."""
        is_testable = learner.bias() is None or self.trials.is_apart
        return is_testable and not self.why_not(learner)

    def why_not(self, learner: Learner) -> str:
        """Why it cannot be grown on this table; empty if it can."""
        return STRATEGIES[learner.settings.strategy].why_not(self.trials.dataset.schema)


def compare(
    trials: Trials,
    learners: Sequence[Learner],
    job: Job | None = None,
    earlier: Comparison | None = None,
    metric: str | None = None,
    tuned: Container[Settings] = (),
) -> Comparison:
    """Grow and test each learner, on all cores. Each step is handed to `job.partial`.

    Whatever `earlier` has worked out that still holds is kept. Settings that were `tuned` on the
    tested rows are scored but not ranked. All are scored by the costs of the first learner.
    """
    trials = trials.with_costs_of(learners[0].settings) if learners else trials
    metric = metric_for(trials.dataset, metric, trials.pricing.has_costs)
    entries = {learner: _kept(learner, trials, earlier) for learner in [*learners, BASELINE]}
    if (tree := entries[BASELINE].tree) and tree.settings != _baseline_settings(trials, metric):
        entries[BASELINE] = Entry(BASELINE)
    run = _Run(Comparison(trials, entries, metric), job or Job())
    rivals = [each for each in dict.fromkeys(learners) if trials.is_apart or not each.bias(tuned)]
    return _ranked(run.finish(), rivals)


def scored_apart(tree: Tree, trials: Trials, job: Job) -> Comparison:
    """A finished tree and the baseline, on rows apart from its own. Its learner is its settings."""
    assert trials.is_apart
    learner = Learner(tree.settings)
    return compare(trials, [learner], job, Comparison(trials, {learner: Entry(learner, tree)}, ""))


def baseline_score(trials: Trials, metric: str) -> float:
    summary = compare(trials, [], metric=metric).entries[BASELINE].summary
    return summary.figures.get(metric, math.nan) if summary else math.nan


def _baseline_settings(trials: Trials, metric: str) -> Settings:
    settings = BASELINE.settings
    return settings.with_costs_of(trials.pricing) if metric == "cost" else settings


def _kept(learner: Learner, trials: Trials, earlier: Comparison | None) -> Entry:
    if (
        not earlier
        or earlier.trials.dataset is not trials.dataset
        or learner not in earlier.entries
    ):
        return Entry(learner)
    entry = earlier.entries[learner]
    return entry if earlier.trials is trials else replace(entry, results={}, summary=None)


def _ranked(comparison: Comparison, learners: Sequence[Learner]) -> Comparison:
    metric, entries = comparison.metric, comparison.entries
    scored = {k: e.summary for k, e in entries.items() if e.summary and metric in e.summary.figures}
    rivals = [learner for learner in learners if learner in scored]
    if not rivals or not comparison.trials.is_fair:
        return comparison
    merit = {
        k: METRICS[metric].sign * float(f"{s.figures[metric]:.12g}") for k, s in scored.items()
    }
    rivals.sort(key=lambda learner: (-merit[learner], scored[learner].mean_leaves))

    def gap(first: Learner, second: Learner) -> Difference:
        return difference(scored[first].evaluations, scored[second].evaluations, metric)

    # The best is picked after the scores are seen, so any pair could have been the one tested.
    best, pairs = rivals[0], list(combinations(rivals, 2))
    gaps = [gap(*pair) for pair in pairs]
    adjusted = holm([each.p_value for each in gaps])
    behind = {
        second: replace(each, p_value=p_value)
        for (first, second), each, p_value in zip(pairs, gaps, adjusted, strict=True)
        if first == best
    }
    if BASELINE in scored and BASELINE not in rivals:
        over = gap(best, BASELINE)
        behind[BASELINE] = replace(over, p_value=min(over.p_value * len(rivals), 1.0))
    unequal = ((a, b) for a, b in pairs if merit[a] != merit[b])
    twins = next(((a, b) for a, b in unequal if _have_one_tree(entries[a], entries[b])), None)
    return replace(comparison, best=best, behind=behind, twins=twins)


def _have_one_tree(first: Entry, second: Entry) -> bool:
    ours, theirs = first.tree, second.tree
    if ours is None or theirs is None or ours.n_nodes != theirs.n_nodes:
        return False
    return bool((ours.prediction == theirs.prediction).all()) and not len(partings(ours, theirs)[0])


class _Run:
    """The steps of one comparison, and the result that they add to from several threads."""

    def __init__(self, comparison: Comparison, job: Job) -> None:
        self._comparison = comparison
        self._trials = comparison.trials
        self._job = job
        self._lock = threading.Lock()
        self._n_steps = self._n_done = 0

    def finish(self) -> Comparison:
        comparison = self._comparison
        entries = {key: self._summarised(entry) for key, entry in comparison.entries.items()}
        self._comparison = replace(comparison, entries=entries)
        steps: list[tuple[int, Callable[[], None]]] = []
        for learner, entry in entries.items():
            if entry.tree is None and learner != BASELINE and not comparison.why_not(learner):
                steps.append((-1, partial(self._grow, learner)))
            if comparison.can_score(learner):
                numbers = range(comparison.repeats(learner) * self._trials.count)
                missing = (number for number in numbers if number not in entry.results)
                steps += [(number, partial(self._test, learner, number)) for number in missing]
        steps.sort(key=lambda step: step[0])
        self._n_steps = len(steps) + (entries[BASELINE].tree is None)
        self._job.partial(self._comparison)
        if entries[BASELINE].tree is None:  # it takes no time, and all its trials need it
            self._grow(BASELINE)
        # Rows that are apart test the whole table's trees, so those must be grown first.
        n_first = sum(number < 0 for number, _ in steps) if self._trials.is_apart else 0
        for part in (steps[:n_first], steps[n_first:]):
            parallel_map(lambda step: step[1](), part)
        return self._comparison

    def _tests_whole_tree(self, learner: Learner) -> bool:
        return learner == BASELINE or self._trials.is_apart

    def _grow(self, learner: Learner) -> None:
        self._job.check()
        dataset, reports = self._trials.dataset, deque[object]([None], maxlen=1)
        job = self._job.quiet(reports.append if self._job.wants_partials else None)
        started, settings = time.perf_counter(), learner.settings
        if learner == BASELINE:
            settings = _baseline_settings(self._trials, self._comparison.metric)
        tree = learner.kept_tree or grow_with_edits(
            dataset, settings, learner.edits or Edits(), job
        )
        seconds, statistics = time.perf_counter() - started, TreeStatistics.of(tree)
        tree = with_test_figures(tree, dataset)
        self._update(
            learner,
            lambda e: replace(
                e, tree=tree, statistics=statistics, tree_seconds=seconds, report=reports[0]
            ),
        )

    def _test(self, learner: Learner, number: int) -> None:
        self._job.check()
        entry = self._comparison.entries[learner]
        repeat, fold = divmod(number, self._trials.count)
        trials = self._trials.repeat(repeat)
        if self._tests_whole_tree(learner) and (tree := entry.tree):
            result = replace(result_of(tree, trials, fold), seconds=entry.tree_seconds)
        else:
            result = run_trial(trials, fold, learner.settings, self._job.quiet())
        self._update(learner, lambda entry: self._with_result(entry, number, result))

    def _with_result(self, entry: Entry, number: int, result: TrialResult) -> Entry:
        entry, count = replace(entry, results={**entry.results, number: result}), self._trials.count
        done, added = entry.summary.evaluations if entry.summary else (), list[Evaluation]()
        while True:
            repeat = len(done) + len(added)
            numbers = range(repeat * count, (repeat + 1) * count)
            if not all(number in entry.results for number in numbers):
                return self._summarised(entry, added) if added else entry
            results = tuple(entry.results[number] for number in numbers)
            added.append(Evaluation(self._trials.repeat(repeat), results))

    def _summarised(self, entry: Entry, added: Sequence[Evaluation] = ()) -> Entry:
        evaluations = (*(entry.summary.evaluations if entry.summary else ()), *added)
        metrics = (self._comparison.metric, plain_metric(self._trials.dataset))
        return replace(entry, summary=Summary.of(evaluations, metrics)) if evaluations else entry

    def _update(self, learner: Learner, change: Callable[[Entry], Entry]) -> None:
        with self._lock:
            entries = self._comparison.entries
            changed = {**entries, learner: change(entries[learner])}
            self._comparison = replace(self._comparison, entries=changed)
            self._n_done += 1
            self._job.progress(self._n_done / self._n_steps)
            self._job.partial(self._comparison)
