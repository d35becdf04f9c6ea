from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from granapp.engine.evaluation.budget import repeats_for
from granapp.engine.evaluation.comparison import compare
from granapp.engine.evaluation.configuration import Learner
from granapp.engine.evaluation.distributions import chi_squared_tail
from granapp.engine.evaluation.influence import influence
from granapp.engine.evaluation.learning_curve import learning_curve
from granapp.engine.evaluation.metrics import METRICS, metric_for
from granapp.engine.evaluation.outcomes import NumberOutcomes, outcomes_of
from granapp.engine.evaluation.ranks import Ranking, wilcoxon
from granapp.engine.evaluation.scores import scores
from granapp.engine.evaluation.significance import holm
from granapp.engine.evaluation.stability import shared_splits, stability
from granapp.engine.evaluation.trials import cross_validation, hold_out
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.cost_matrix import CostMatrix
from granapp.engine.model.encode import encode
from granapp.engine.model.predict import ends_of
from granapp.engine.runtime.job import Job
from granapp.resource_files import resource
from granapp.tables.reading import open_table
from tests.engine.random_trees import random_table

PAPERS = [Learner(settings_for(name)) for name in ("id3", "kendall", "lookahead")]
ID3 = settings_for("id3")


@pytest.fixture(scope="module")
def board():
    return open_table(resource("samples", "tic-tac-toe.arff")).dataset()


def answers(seed):
    dataset = random_table(seed, 200, n_classes=3)
    tree = grow(
        dataset, settings_for("id3", max_depth=3), dataset.sample.within(np.arange(200) < 90)
    )
    return tree, ends_of(tree, dataset, dataset.sample), dataset.labels[dataset.labelled]


def test_the_brier_score_and_log_loss_equal_scikit_learns():
    tree, ends, actual = answers(0)
    found, chances = scores(outcomes_of(tree, ends, actual)), tree.probabilities.dense()[ends]
    assert found.log_loss == pytest.approx(metrics.log_loss(actual, chances))
    assert found.brier == pytest.approx(((chances - np.eye(3)[actual]) ** 2).sum(axis=1).mean())


@pytest.mark.parametrize("metric", METRICS)
def test_a_rows_influence_is_the_slope_of_the_score_in_its_weight(metric):
    tree, ends, actual = answers(1)
    random = np.random.default_rng(0)
    weights, (said, numbers) = random.uniform(1, 3, len(ends)), random.normal(size=(2, len(ends)))

    def outcomes(weights):
        if METRICS[metric].is_numeric:
            return NumberOutcomes(said, numbers, weights)
        return outcomes_of(tree, ends, actual, weights)

    costs = {tree.schema.classes[:2]: 5}
    matrix = CostMatrix.of(tree.schema, settings_for("id3", costs=costs))
    score = getattr(scores(outcomes(weights), matrix), metric)
    found = influence(outcomes(weights), metric, score, matrix)[outcomes(weights).cells_of(actual)]
    for row in range(0, len(ends), 7):
        heavier = outcomes(weights + 1e-5 * (np.arange(len(ends)) == row))
        nudged = getattr(scores(heavier, matrix), metric)
        assert found[row] == pytest.approx((nudged - score) / 1e-5 * weights.sum(), abs=1e-4)


def test_p_values_are_the_corrected_repeated_t_tests_adjusted_over_all_pairs(board):
    trials = cross_validation(board, 5, repeats=3)
    result = compare(trials, PAPERS)

    def by_fold(learner):
        return np.array(
            [
                np.mean((each.predicted() == board.labels)[each.trials.folds.test(fold).rows])
                for each in result.entries[learner].summary.evaluations
                for fold in range(5)
            ]
        )

    def raw(pair):
        leads = by_fold(pair[0]) - by_fold(pair[1])
        return 2 * stats.t.sf(abs(leads.mean()) / np.sqrt((1 / 15 + 1 / 4) * leads.var(ddof=1)), 14)

    pairs = list(combinations(PAPERS, 2))
    for pair, expected in zip(pairs, holm([raw(pair) for pair in pairs]), strict=True):
        if result.best in pair:
            (other,) = set(pair) - {result.best}
            assert result.behind[other].p_value == pytest.approx(expected, abs=0.005)
    assert len({tuple(trials.repeat(number).folds.fold) for number in range(3)}) == 3


def test_holms_adjustment():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_seeds_hardly_move_the_accuracy_on_tic_tac_toe(board):
    found = [compare(cross_validation(board, 10, s, repeats=None), PAPERS[:1]) for s in range(5)]
    summaries = [each.entries[PAPERS[0]].summary for each in found]
    assert {len(each.evaluations) for each in summaries} == {10}
    assert 0 < np.ptp([each.figures["accuracy"] for each in summaries]) < 0.015


def test_the_first_scores_come_before_the_repeats_end(board):
    parts = []
    compare(cross_validation(board, 3, repeats=3), PAPERS[:1], Job(on_partial=parts.append))
    summaries = [part.entries[PAPERS[0]].summary for part in parts]
    assert {len(each.evaluations) for each in summaries if each} >= {1, 3}


def test_more_work_gets_fewer_repeats(board):
    def repeats(dataset, strategy="id3", folds=10):
        return repeats_for(cross_validation(dataset, folds, repeats=None), settings_for(strategy))

    assert 10 == repeats(board) > repeats(board, "auto") > repeats(board, "optimal") == 1
    assert repeats(random_table(0, 100_000)) == repeats(random_table(0, 8), folds=8) == 1


@pytest.mark.parametrize("metric", ["balanced_accuracy", "auc", "brier", "macro_f1"])
@pytest.mark.parametrize("design", [cross_validation, lambda dataset: hold_out(dataset, 0.5)])
def test_the_metric_ranks_and_tests(metric, design):
    x = np.random.default_rng(0).normal(size=(600, 2))
    dataset = encode(pd.DataFrame(x), x.sum(axis=1) > 2)
    stump, full = Learner(settings_for("id3", max_depth=1)), PAPERS[0]
    result = compare(design(dataset), [stump, full], metric=metric)
    assert result.best == full
    assert result.behind[stump].lead > 0
    low, high = result.entries[full].summary.intervals[metric]
    assert low < result.entries[full].summary.figures[metric] < high


@pytest.mark.parametrize(
    ("counts", "metric"),
    [
        ((60, 40), "accuracy"),
        ((97, 3), "balanced_accuracy"),
        ((300, 300, 20), "balanced_accuracy"),
        ((300, 300, 2), "accuracy"),
    ],
)
def test_a_rare_class_changes_the_default_metric(counts, metric):
    labels = np.repeat(np.arange(len(counts)), counts)
    dataset = encode(pd.DataFrame({"x": np.arange(len(labels))}), labels)
    assert metric_for(dataset) == metric_for(dataset, "rmse") == metric
    assert metric_for(dataset, "auc") == "auc"


def test_the_learning_curve_rises_to_the_first_repeats_score(board):
    trials = cross_validation(board, 4)
    curve = learning_curve(trials, ID3, Job())
    summary = compare(trials, PAPERS[:1]).entries[PAPERS[0]].summary
    assert curve.of("accuracy")[0] + 0.1 < curve.of("accuracy")[-1] == summary.figures["accuracy"]
    assert curve.rows[[0, -1]] == pytest.approx([36, 718.5])


def test_the_learning_curves_progress_runs_once_through_all_its_points(board):
    fractions = []
    curve = learning_curve(hold_out(board, 0.3), ID3, Job(lambda done, _: fractions.append(done)))
    assert fractions == [point / len(curve.rows) for point in range(len(curve.rows))]


@pytest.mark.parametrize("split", ["multiway", "binary"])
@pytest.mark.parametrize("seed", range(4))
def test_shared_splits_are_those_of_a_walk_down_both_trees(seed, split):
    dataset, settings = random_table(seed, 150), replace(ID3, split=split)
    tree = grow(dataset, settings)
    other = grow(dataset, settings, dataset.sample.within(np.arange(150) > 6))

    def walk(ours, theirs):
        if tree.is_leaf[ours] or tree.column[ours] != other.column[theirs]:
            return
        yield ours
        for side, child in enumerate(tree.children(ours)):
            for their_side, twin in enumerate(other.children(theirs)):
                if (
                    tree.branch_codes(child)[0] in other.branch_codes(twin)
                    if tree.schema.columns[tree.column[ours]].is_nominal
                    else side == their_side
                ):
                    yield from walk(child, twin)

    assert np.flatnonzero(shared_splits(tree, other)).tolist() == sorted(walk(0, 0))
    assert np.array_equal(shared_splits(tree, tree), ~tree.is_leaf)


def test_a_real_split_is_stable_and_splits_on_noise_are_not():
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 8))
    dataset = encode(pd.DataFrame(x), (x[:, 3] > 0) ^ (random.random(300) < 0.15))
    tree = grow(dataset, ID3)
    shares = stability(tree, dataset, ID3, 0, Job())
    assert shares[0] == 1
    assert np.nanmean(shares[tree.depth > 2]) < 0.2


@pytest.mark.parametrize(("n_tables", "count"), [(5, 3), (12, 4), (32, 6)])
def test_friedman_and_wilcoxon_equal_scipys(n_tables, count):
    merits = np.random.default_rng(count).normal(size=(n_tables, count)) + np.arange(count) / 3
    for table in (merits.round(), merits):
        ranking, expected = Ranking.of(table), stats.friedmanchisquare(*table.T)
        assert (ranking.statistic, ranking.p_value) == pytest.approx(tuple(expected))
        assert ranking.mean_ranks == pytest.approx(stats.rankdata(-table, axis=1).mean(axis=0))
        assert ranking.wins[0, 1] == np.count_nonzero(table[:, 0] > table[:, 1])
    pairs = list(combinations(range(count), 2))
    raw = [stats.wilcoxon(merits[:, a], merits[:, b], method="exact").pvalue for a, b in pairs]
    assert [ranking.pair_p_values[pair] for pair in pairs] == pytest.approx(holm(raw))


def test_wilcoxon_with_ties_zeros_and_many_tables():
    leads = np.array([1.0, 1, -1, 2, 0, 3, 3, -2, 4])
    assert wilcoxon(leads) == pytest.approx(
        stats.wilcoxon(leads, method=stats.PermutationMethod()).pvalue
    )
    leads = np.random.default_rng(0).normal(0.1, size=400).round(1)
    assert wilcoxon(leads) == pytest.approx(stats.wilcoxon(leads).pvalue)
    assert wilcoxon(np.zeros(4)) == 1
    for degrees in range(1, 9):
        assert chi_squared_tail(7.5, degrees) == pytest.approx(stats.chi2.sf(7.5, degrees))


def test_cliques_join_the_strategies_that_do_not_differ():
    merits = np.random.default_rng(1).normal(size=(30, 4)) + np.array([0, 9, 0, 9])
    assert [sorted(each) for each in Ranking.of(merits).cliques()] == [[1, 3], [0, 2]]
    assert Ranking.of(np.ones((5, 3))).cliques() == [[0, 1, 2]]


@pytest.mark.parametrize(("n_values", "n_columns"), [(3, 1), (3, 3), (40, 1)])
def test_categories_that_recur_are_no_copies(n_values, n_columns):
    values = np.arange(n_values).repeat(5)
    frame = pd.DataFrame(dict.fromkeys(range(n_columns), values)).astype("category")
    result = compare(cross_validation(encode(frame, values % 2)), PAPERS[:1])
    assert result.entries[PAPERS[0]].summary.figures["accuracy"] == 1
