from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from granapp.engine.errors import InputError
from granapp.engine.evaluation.calibration import COVERAGE, calibrated
from granapp.engine.evaluation.comparison import compare
from granapp.engine.evaluation.configuration import Learner
from granapp.engine.evaluation.evaluation import evaluate, interval
from granapp.engine.evaluation.scores import score_tree, scores
from granapp.engine.evaluation.significance import difference
from granapp.engine.evaluation.trials import cross_validation, hold_out, on_test_file
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.groups import groups_of
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Column, Kind
from tests.engine.random_tables import expanded, random_dataset, with_numbers, with_weights
from tests.engine.search_tables import table

ID3 = settings_for("id3")


def noise(n_rows, n_columns=4, n_values=None, seed=0):
    random = np.random.default_rng(seed)
    shape = n_columns, n_rows
    cells = random.normal(size=shape) if n_values is None else random.integers(n_values, size=shape)
    return table(list(cells), random.integers(2, size=n_rows))


def repeated(dataset, times):
    return expanded(replace(dataset, weights=np.broadcast_to(times, dataset.n_rows)))


@pytest.mark.parametrize(
    "dataset",
    [
        repeated(noise(400), 2),
        repeated(noise(200), 30),
        repeated(noise(400), 1 + np.arange(400) % 3),
        repeated(noise(400, 12, 3), 1 + np.arange(400) % 2),
        repeated(noise(400, 9, 2), 2),
        repeated(noise(400, 9, 2), 1 + 2 * noise(400, 9, 2).labels),
    ],
)
def test_copies_of_noise_score_chance_and_a_line_says_why(dataset):
    for trials in (cross_validation(dataset), hold_out(dataset, 0.5)):
        assert scores(evaluate(trials, ID3).outcomes()).balanced_accuracy < 0.58
        assert "Duplicates are never divided" in trials.notes[0]


def test_a_lone_columns_values_recur_without_being_copies():
    random = np.random.default_rng(0)
    ages = table([random.integers(20, 70, 200).astype(float)], random.integers(2, size=200))
    assert groups_of(ages).of_row is None
    assert groups_of(repeated(noise(200, 1), 2)).n_copies == 400


@pytest.mark.parametrize("shape", [(3, 2), (5, 3), (10, 2), (14, 2), (6, 5)])
@pytest.mark.parametrize("seed", range(3))
def test_rows_that_repeat_by_chance_are_dealt_one_by_one(shape, seed):
    assert groups_of(noise(1000, *shape, seed)).of_row is None


@pytest.mark.parametrize(
    "settings", [settings_for("cart"), settings_for("auto"), replace(ID3, prune="reduced-error")]
)
def test_inner_folds_keep_copies_together_too(settings):
    assert grow(repeated(noise(300), 4), settings).n_leaves < 30


def test_groups_and_copies_are_never_parted_even_where_they_chain():
    dataset = repeated(noise(300), 2)
    groups = np.where(np.arange(600) % 12 < 11, (np.arange(600) + 1) // 2, -1).astype(np.int32)
    trials = cross_validation(replace(dataset, groups=groups, group_name="patient"))
    fold = trials.folds.fold
    assert (fold[::2] == fold[1::2]).all()
    assert all(len(set(fold[groups == group])) == 1 for group in set(groups) - {-1})
    assert np.ptp(np.bincount(fold)) <= 12
    assert "the same patient" in trials.notes[0]


def test_one_group_cannot_be_tested_but_still_gets_a_tree():
    dataset = replace(noise(80), groups=np.zeros(80, np.int32))
    with pytest.raises(InputError, match="one group"):
        cross_validation(dataset)
    assert all(grow(dataset, settings_for(name)).n_rows[0] == 80 for name in ("cart", "auto"))


@pytest.mark.parametrize("dataset", [noise(300), noise(300, 3, 2)])
def test_the_training_rows_as_a_test_file_get_no_verdict(dataset):
    trials = on_test_file(dataset, replace(dataset))
    comparison = compare(trials, [Learner(ID3), Learner(settings_for("c45"))])
    assert (comparison.best, comparison.behind) == (None, {})
    assert "This is no test" in trials.notes[0]


def test_training_rows_in_a_test_file_are_left_out_unless_they_repeat_by_chance():
    whole = noise(600)
    first, second = (whole.copy_of(whole.sample.within(np.arange(600) // 200 != n)) for n in (2, 0))
    assert on_test_file(first, second).tested_sample.size == 200
    assert on_test_file(noise(300, 4, 3), noise(300, 4, 3, seed=1)).notes == ()


def test_counts_are_tested_as_their_expanded_table_is():
    dataset = with_weights(random_dataset(1, 80, ("few", "some"), n_columns=2), 0, True)
    ours, theirs = (evaluate(cross_validation(each), ID3) for each in (dataset, expanded(dataset)))
    assert ours.by_fold("accuracy").tolist() == theirs.by_fold("accuracy").tolist()
    assert interval([ours], "accuracy") == pytest.approx(interval([theirs], "accuracy"))


def test_sampling_weights_never_put_a_row_on_both_sides_nor_narrow_an_interval():
    dataset = replace(noise(500), weights=np.random.default_rng(0).integers(100, 9000, 500) * 1.0)
    weighted, plain = (evaluate(cross_validation(each), ID3) for each in (dataset, noise(500)))
    assert weighted.score == pytest.approx(0.5, abs=0.07)
    assert weighted.trials.n_independent < plain.trials.n_independent == 500


@pytest.mark.parametrize("is_numeric", [False, True])
def test_weighted_scores_equal_scikit_learns(is_numeric):
    dataset = with_weights(random_dataset(2, 400, n_classes=3), 0)
    dataset = with_numbers(dataset, 0) if is_numeric else dataset
    tree = grow(dataset, replace(ID3, max_depth=3), dataset.sample.within(np.arange(400) < 200))
    ends, y, weights = route(tree, dataset.cells, 400), dataset.targets, dataset.weights
    answers = tree.prediction[ends]
    if is_numeric:
        peers = {
            "rmse": (metrics.root_mean_squared_error, y, answers),
            "mae": (metrics.mean_absolute_error, y, answers),
            "r2": (metrics.r2_score, y, answers),
        }
    else:
        chances = tree.probabilities.dense()[ends]
        peers = {
            "accuracy": (metrics.accuracy_score, y, answers),
            "kappa": (metrics.cohen_kappa_score, y, answers),
            "auc": (metrics.roc_auc_score, np.eye(3)[y], chances),
        }
    figures = score_tree(tree, ends, y, weights).figures()
    for name, (peer, *arguments) in peers.items():
        assert figures[name] == pytest.approx(peer(*arguments, sample_weight=weights))


def test_a_regression_trees_score_is_r2_and_beats_the_mean_by_more_than_noise():
    dataset = with_numbers(random_dataset(0, 3000, ("fine",), n_columns=2), 0)
    for trials in (cross_validation(dataset), hold_out(dataset, 0.4)):
        tree, mean = (evaluate(trials, replace(ID3, max_depth=depth)) for depth in (2, 0))
        assert tree.score == pytest.approx(scores(tree.outcomes()).r2)
        assert interval([tree], "r2")[0] < tree.score < interval([tree], "r2")[1]
        assert difference([tree], [mean]).is_more_than_noise
        assert difference([tree], [tree]).p_value == 1


def test_class_weights_decide_the_label_and_leave_the_probability_real():
    codes = (np.arange(2000) < 80).astype(np.int8)
    dataset = table([codes], (np.arange(2000) < 4) | (np.arange(2000) > 1990))
    tree = grow(dataset, settings_for("id3", class_weight="balanced"))
    assert (tree.prediction[2], tree.probabilities.of(2)[1]) == (1, 4 / 80)


@pytest.mark.parametrize("strategy", ["id3", "cart", "auto"])
def test_ranges_hold_what_they_claim_of_new_rows(strategy):
    def skewed(seed, n_rows):
        random = np.random.default_rng(seed)
        x = random.random((2, n_rows))
        dataset = table(list(x), np.zeros(n_rows, int))
        schema = replace(dataset.schema, target=Column("y", Kind.NUMERIC))
        return replace(dataset, schema=schema, targets=9 * x[0] + random.exponential(0.2 + x[0]))

    dataset, new = skewed(0, 1000), skewed(1, 5000)
    tree = calibrated(grow(dataset, settings_for(strategy)), dataset)
    low, high = tree.range_of(route(tree, new.cells, 5000))
    assert np.mean((low <= new.targets) & (new.targets <= high)) == pytest.approx(
        COVERAGE, abs=0.03
    )
