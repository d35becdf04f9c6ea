from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from granapp.engine.evaluation.evaluation import evaluate
from granapp.engine.evaluation.trials import cross_validation
from granapp.engine.growing.auto import chooser, finished_search, small_tables
from granapp.engine.growing.auto.imitation import Imitation
from granapp.engine.growing.auto.sizes import Sizes
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode
from granapp.engine.model.folds import Deck
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Column, Kind
from granapp.engine.runtime import threads
from granapp.engine.runtime.job import Job
from granapp.exports.tree_json import tree_from_dict, tree_to_dict
from tests.engine.search_tables import errors_and_leaves, random_table, shape, table

AUTO = settings_for("auto")


def noisy(n_rows, seed=0):
    """Two of six columns decide the class, and a tenth of the classes are flipped."""
    rng = np.random.default_rng(seed)
    cells = rng.normal(size=(6, n_rows))
    return table(list(cells), ((cells[0] > 0) & (cells[1] > -0.5)) ^ (rng.random(n_rows) < 0.1))


def accuracy(tree, dataset):
    return np.mean(tree.prediction[route(tree, dataset.cells, dataset.n_rows)] == dataset.labels)


def test_it_is_the_default():
    assert settings_for() == AUTO


def test_on_noise_it_is_far_smaller_and_more_accurate_than_id3():
    dataset, fresh = noisy(600), noisy(5000, seed=1)
    tree, greedy = grow(dataset, AUTO), grow(dataset, settings_for("id3"))
    assert tree.n_leaves <= 6 < 50 < greedy.n_leaves
    assert accuracy(tree, fresh) > 0.88 > accuracy(greedy, fresh) + 0.04
    assert tree.notes[0].startswith("Auto chose splits")


def test_it_looks_ahead_where_no_single_column_gains():
    cells = np.random.default_rng(0).integers(0, 2, (12, 300), np.int8)
    dataset = table(list(cells), cells[7] ^ cells[9])
    tree = grow(dataset, AUTO)
    assert errors_and_leaves(tree, dataset) == (0, 4)
    assert "lookahead" in tree.notes[0]


def test_it_looks_ahead_on_a_large_table_too():
    rng = np.random.default_rng(0)
    cells = rng.integers(0, 3, (30, 30_000), np.int8)
    rule = (cells[7] == cells[19]) ^ (cells[3] == 0)
    dataset = table(list(cells), rule ^ (rng.random(30_000) < 0.05))
    tree = grow(dataset, AUTO)
    assert accuracy(tree, dataset) > 0.94
    assert tree.n_leaves < 30


def test_a_table_too_small_to_validate_gets_the_id3_tree_and_a_note():
    dataset = random_table(np.random.default_rng(1), small_tables.FEWEST_ROWS - 1)
    tree = grow(dataset, AUTO)
    assert shape(tree) == shape(grow(dataset, settings_for("id3")))
    assert "too small" in tree.notes[0]
    assert tree.settings == settings_for("id3")


@pytest.mark.parametrize("split", ["multiway", "binary"])
def test_a_form_of_split_limits_the_ways_that_are_tried(split):
    cells = np.random.default_rng(0).integers(0, 4, (3, 200), np.int8)
    for dataset in (table(list(cells), cells[1]), table(list(cells[:, :20]), cells[1, :20])):
        tree = grow(dataset, settings_for("auto", split=split))
        assert len(tree.children(0)) == (4 if split == "multiway" else 2)


def test_it_prunes_the_winner_in_the_way_that_is_asked_for():
    dataset = noisy(600)
    unpruned, pessimistic, at_a_price = (
        grow(dataset, settings_for("auto", **options))
        for options in ({"prune": "none"}, {"prune": "pessimistic"}, {"ccp_alpha": 0.5})
    )
    assert unpruned.is_pure[unpruned.is_leaf].all()
    assert unpruned.n_leaves > pessimistic.n_leaves > at_a_price.n_leaves == 1


def test_on_random_classes_it_scores_chance_and_stays_small():
    rng = np.random.default_rng(0)
    dataset = table(list(rng.normal(size=(5, 400))), rng.integers(0, 2, 400))
    evaluation = evaluate(cross_validation(dataset, 5), AUTO)
    assert 0.42 < evaluation.score < 0.58
    assert evaluation.mean_leaves < 40


def test_one_row_of_a_class_among_a_thousand_still_gets_its_branch():
    codes = (np.arange(1000) == 500).astype(np.int8)
    dataset = table([codes], codes)
    tree = grow(dataset, AUTO)
    assert errors_and_leaves(tree, dataset) == (0, 2)


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ([np.zeros(40)], np.arange(40) % 2),
        ([np.full(40, np.nan), np.full(40, -1, np.int8)], np.arange(40) % 2),
        ([np.arange(40.0)], np.zeros(40, int)),
    ],
)
def test_a_table_with_nothing_to_split_gives_one_leaf(cells, labels):
    assert grow(table(cells, labels), AUTO).n_nodes == 1


def test_rows_outside_the_training_rows_have_no_influence():
    dataset, rows = noisy(300), np.arange(300) % 3 > 0
    other = table(
        [np.where(rows, cells, 9.0) for cells in dataset.cells], np.where(rows, dataset.labels, 0)
    )
    assert shape(grow(dataset, AUTO, dataset.sample.within(rows))) == shape(
        grow(other, AUTO, other.sample.within(rows))
    )


def test_neither_cores_nor_watching_change_the_tree(monkeypatch):
    dataset, seen = noisy(300), []
    watched = grow(dataset, AUTO, job=Job(on_partial=seen.append))
    monkeypatch.setattr(threads, "_CORES", 1)
    assert shape(watched) == shape(grow(noisy(300), AUTO))
    assert len(seen[0].ways) == 0 < len(seen[-1].ways)


@pytest.mark.parametrize("seed", range(8))
def test_it_keeps_the_limits_and_its_tree_can_be_saved(seed):
    rng = np.random.default_rng(seed)
    cells = random_table(rng, 150, 4, 6).cells
    dataset = table(cells, (cells[0] > 0) + (cells[1] > 1) * (rng.random(150) < 0.8).astype(int))
    limits = {"max_depth": seed % 4, "min_leaf": 1 + seed * 2}
    tree = grow(
        dataset, settings_for("auto", class_weight=["none", "balanced"][seed % 2], **limits)
    )
    errors_and_leaves(tree, dataset)
    assert tree.max_depth <= limits["max_depth"]
    assert tree.n_rows.min() >= limits["min_leaf"]
    saved = tree_from_dict(tree_to_dict(tree))
    assert shape(saved) == shape(tree)
    assert np.array_equal(saved.probabilities.dense(), tree.probabilities.dense())


def test_balanced_weights_find_a_rare_class_that_is_nowhere_the_majority():
    rng = np.random.default_rng(0)
    cells = rng.normal(size=(3, 2000))
    dataset = table(list(cells), (cells[0] > 1) & (rng.random(2000) < 0.2))
    tree = grow(dataset, settings_for("auto", class_weight="balanced"))
    predicted = tree.prediction[route(tree, dataset.cells, 2000)]
    assert predicted[dataset.labels == 1].mean() > 0.9 > 0.2 > predicted.mean()


def test_a_large_table_is_sampled_and_yet_every_row_is_counted(monkeypatch):
    monkeypatch.setattr(chooser, "_MOST_WORK", 20_000)
    dataset, seen = noisy(10_000), []
    tree = grow(dataset, AUTO, job=Job(on_partial=seen.append))
    for each in (seen[0].tree, tree):
        assert errors_and_leaves(each, dataset)[0] < 1_400
    assert "of the 10,000 rows" in tree.notes[1]


def as_numbers(dataset, targets):
    schema = replace(dataset.schema, target=Column("y", Kind.NUMERIC))
    return replace(dataset, schema=schema, targets=targets)


def customers(n_rows, seed=0):
    """Few leave, in no segment the most: 30% of new monthly ones, and 3% of the others."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "contract": rng.choice(["monthly", "yearly", "two years"], n_rows),
            "region": rng.choice(["north", "south", "east", "west", None], n_rows),
            "months": rng.integers(0, 60, n_rows).astype(float),
            "bill": rng.normal(50, 10, n_rows).round(),
        }
    )
    rate = np.where((frame.contract == "monthly") & (frame.months < 20), 0.3, 0.03)
    return frame, np.where(rng.random(n_rows) < rate, "left", "stayed")


def answers(tree, dataset):
    ends = route(tree, dataset.cells, dataset.n_rows)
    if tree.target.is_numeric:
        return tree.prediction[ends]
    return tree.probabilities.dense()[ends][:, np.argsort(tree.schema.classes)]


def test_the_forest_gives_synthetic_rows_the_rule_and_not_the_noise():
    dataset = noisy(1000)
    folds = Deck(dataset, dataset.sample, 0).folds(5)
    taught = Imitation(dataset, folds, AUTO, Job(), None).task(None).dataset
    rule = (taught.cells[0] > 0) & (taught.cells[1] > -0.5)
    assert np.array_equal(taught.targets[:1000], dataset.labels)
    assert np.mean(((taught.targets > 0.5) == rule)[1000:]) > 0.95


def test_it_keeps_splits_that_separate_rates_without_changing_the_label():
    frame, labels = customers(3000)
    dataset = encode(frame, labels)
    tree = grow(dataset, AUTO)
    left = answers(tree, dataset)[:, 0]
    is_at_risk = ((frame.contract == "monthly") & (frame.months < 20)).to_numpy()
    assert len(set(tree.prediction)) == 1
    assert left[is_at_risk].mean() > 0.24 > 0.045 > left[~is_at_risk].mean()


@pytest.mark.parametrize("target", ["two classes", "four classes", "number"])
def test_the_same_rows_in_any_order_give_the_same_tree(target):
    frame, labels = customers(400)
    if target != "two classes":
        labels = np.char.add(labels, np.where(frame.bill > 55, " dear", " cheap"))
    found = []
    for order in (np.arange(400), np.random.default_rng(1).permutation(400)):
        dataset = encode(frame.iloc[order], labels[order])
        if target == "number":
            numbers = frame.months.to_numpy() / 10 + np.char.str_len(labels)
            dataset = as_numbers(dataset, numbers[order])
        tree = grow(dataset, AUTO)
        found.append((tree.n_nodes, answers(tree, dataset)[np.argsort(order)]))
    assert found[0][0] == found[1][0] > 1
    assert np.allclose(found[0][1], found[1][1], rtol=1e-12, atol=0)


def test_seeds_change_the_size_by_no_more_than_half():
    dataset = encode(*customers(3000))
    sizes = [grow(dataset, settings_for("auto", seed=seed)).n_leaves for seed in range(4)]
    assert max(sizes) <= 1.5 * min(sizes)


@pytest.mark.parametrize("n_rows", [12, 300])
def test_no_probability_is_0_or_1(n_rows):
    codes = (np.arange(n_rows) % 3).astype(np.int8)
    tree = grow(table([codes], codes), AUTO)
    probabilities = tree.probabilities.dense()
    assert tree.n_leaves == 3
    assert probabilities.min() > 0
    assert probabilities.max() < 1
    assert np.allclose(probabilities.sum(axis=1), 1)


@pytest.mark.parametrize("seed", range(3))
def test_no_leaf_rests_on_one_row_of_a_noisy_table_at_any_size(seed):
    tree = grow(noisy(200, seed), settings_for("auto", max_leaves=1000))
    assert tree.n_leaves > 6
    assert tree.n_rows.min() > 1


def test_it_finds_what_there_is_among_a_hundred_overlapping_classes():
    rng = np.random.default_rng(0)
    centres, labels = rng.normal(size=(100, 4)), rng.integers(0, 100, (2, 3000))
    train, test = (table(list((centres[y] + rng.normal(size=(3000, 4))).T), y) for y in labels)
    cart = accuracy(grow(train, settings_for("cart")), test)
    assert accuracy(grow(train, AUTO), test) > max(0.8 * cart, 0.05)


def test_without_pruning_no_leaves_are_merged():
    assert grow(noisy(2000), settings_for("auto", prune="none", max_depth=3)).n_leaves == 8


def test_each_size_holds_the_smaller_ones():
    dataset = noisy(600)
    trees = [grow(dataset, settings_for("auto", max_leaves=size)) for size in range(2, 9)]
    assert [tree.n_leaves for tree in trees] == list(range(2, 9))
    for smaller, larger in pairwise(trees):
        pairs = {*zip(*(route(t, dataset.cells, 600) for t in (larger, smaller)), strict=True)}
        assert len(pairs) == larger.n_leaves


def test_merged_leaves_get_the_mean_of_their_estimates():
    dataset = encode(*customers(1000))
    apart, merged = (
        grow(dataset, settings_for("auto", split="multiway", class_weight="balanced", **options))
        for options in ({"max_leaves": 20}, {"max_leaves": 20, "merge_leaves": True})
    )
    assert merged.n_leaves < apart.n_leaves
    assert np.allclose(merged.probabilities.dense().sum(axis=1), 1)
    ends = [route(tree, dataset.cells, 1000) for tree in (apart, merged)]
    assert np.array_equal(apart.prediction[ends[0]], merged.prediction[ends[1]])


def test_a_number_is_estimated_between_a_leaf_and_those_above_it_and_is_saved_so():
    dataset = noisy(400)
    numbers = dataset.cells[0] + np.random.default_rng(0).normal(size=400)
    tree = grow(as_numbers(dataset, numbers), AUTO)
    highest = tree.values.mean.argmax()
    assert numbers.mean() < tree.prediction[highest] < tree.values.mean[highest]
    assert np.array_equal(tree_from_dict(tree_to_dict(tree)).prediction, tree.prediction)


@pytest.mark.parametrize("is_numeric", [False, True])
def test_the_held_out_loss_of_each_size_is_that_of_its_predictions(is_numeric):
    dataset = noisy(300)
    if is_numeric:
        dataset = as_numbers(dataset, dataset.cells[0] + dataset.labels)
    is_test = np.arange(300) % 3 == 0
    sizes = Sizes.of(grow(dataset, settings_for("id3"), dataset.sample.within(~is_test)))
    truth = dataset.targets[:, None] if is_numeric else np.eye(2)[dataset.labels]
    leaves = np.array([1, 2, 5, 11, 1000])
    found = sizes.losses(dataset, dataset.sample.within(is_test), np.array([10.0]), leaves)[0]
    for size, loss in zip(leaves, found, strict=True):
        tree, means = sizes.cut(size, 10.0)
        errors = means[route(tree, dataset.cells, 300)] - truth
        assert loss == pytest.approx((errors[is_test] ** 2).sum())


def test_a_large_table_is_not_tested_on_rows_that_it_was_grown_on(monkeypatch):
    monkeypatch.setattr(chooser, "_FOLDS_WORK", 1)
    rng = np.random.default_rng(0)
    dataset = table(list(rng.normal(size=(4, 20_000))), rng.integers(0, 2, 20_000))
    tree = grow(dataset, AUTO)
    assert min(point.errors for point in finished_search(dataset, AUTO, tree).front) > 0.995
    assert tree.n_leaves < 10


def test_no_shrinkage_overturns_nine_rows_of_nine():
    codes = (np.arange(500) < 9).astype(np.int8)
    tree = grow(table([codes], codes | (np.arange(500) % 5 == 0)), settings_for("id3"))
    estimates = Sizes.of(tree).estimates(1e6)
    assert estimates[2, 1] == pytest.approx(9 / (9 + 2.576**2), abs=1e-5)
    assert np.allclose(estimates.sum(axis=1), 1)
