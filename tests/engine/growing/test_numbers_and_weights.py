from dataclasses import replace

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from granapp.engine.errors import InputError
from granapp.engine.explain.column import study
from granapp.engine.explain.node import Author, explain
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.growing.greedy import scheduler
from granapp.engine.growing.greedy.survey import survey
from granapp.engine.growing.grow import grow
from granapp.engine.growing.pruning.cost_complexity import Path
from granapp.engine.model.predict import recounted, route
from granapp.engine.model.rule import Rule
from granapp.engine.runtime import threads
from granapp.engine.runtime.job import Job
from tests.engine.growing.test_growing import (
    PAPER_STRATEGIES,
    oracle_tree,
    random_settings,
    with_sparse_numbers,
)
from tests.engine.guards import guarded_buffers
from tests.engine.oracle import Oracle, nested
from tests.engine.random_tables import expanded, random_dataset, with_numbers, with_weights

KINDS = ["numbers", "weighted numbers", "counted numbers", "weighted classes", "counted classes"]
PRUNINGS = ["pessimistic", "cost-complexity", "reduced-error"]


def of_kind(kind, dataset, seed):
    dataset = with_numbers(dataset, seed) if "numbers" in kind else dataset
    return dataset if kind == "numbers" else with_weights(dataset, seed, "counted" in kind)


def splits(tree):
    return [repr(tree.split(node)) for node in range(tree.n_nodes)]


def predicted(tree, dataset):
    return tree.prediction[route(tree, dataset.cells, dataset.n_rows)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("strategy", PAPER_STRATEGIES)
def test_whole_trees_equal_the_oracles(kind, strategy, monkeypatch):
    for seed, n_rows in enumerate([1, 2, 3, 17, 30, 40, 50, 64, 65, 90]):
        dataset = of_kind(kind, random_dataset(seed, n_rows), seed)
        dataset = with_sparse_numbers(dataset, seed) if seed % 3 == 2 else dataset
        settings = random_settings(strategy, seed)
        with guarded_buffers(monkeypatch):
            tree = grow(dataset, settings)
        assert nested(tree) == oracle_tree(dataset, settings, dataset.labelled), seed


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("forms", [("few", "some", "many", "coarse"), ("coarse",), ("some",)])
def test_a_tree_of_a_long_table_equals_the_oracles(kind, forms):
    dataset = of_kind(kind, random_dataset(5, 2500, forms, n_columns=4), 1)
    sample, settings = (
        dataset.sample.within(np.arange(2500) % 4 > 0),
        settings_for("id3", max_depth=4),
    )
    assert nested(grow(dataset, settings, sample)) == oracle_tree(dataset, settings, sample.rows)


@pytest.mark.parametrize("kind", KINDS)
def test_two_groups_of_values_are_the_best_that_there_are(kind):
    for seed in range(8):
        dataset = of_kind(kind, random_dataset(seed, 80, ("few", "some", "many")), seed)
        settings = settings_for("id3", split="binary", min_leaf=1 + seed % 2 * 4)
        oracle, rows = Oracle(dataset, settings), dataset.sample.numbers.tolist()
        for found in survey(dataset, settings, Rule()).columns:
            best = oracle.best_split(found.column, rows)
            assert found.expected == pytest.approx(best[0] if best else np.nan, nan_ok=True)


@pytest.mark.parametrize("kind", ["numbers", "weighted numbers", "weighted classes"])
def test_without_ties_the_tree_is_scikit_learns(kind):
    dataset = random_dataset(0, 3000, ("fine",), n_columns=4, n_classes=3)
    # Whole numbers, which scikit-learn's 32 bits keep apart.
    X = np.random.default_rng(0).permuted(np.tile(np.arange(3000.0), (4, 1)), axis=1)
    labels = (X[0] > 900).astype(np.int32) + (X[1] + X[2] > 2500) * (dataset.labels > 0)
    dataset = of_kind(kind, replace(dataset, cells=tuple(X), targets=labels.astype(np.int32)), 0)
    rows, peer = (
        dataset.labelled,
        DecisionTreeRegressor if "numbers" in kind else DecisionTreeClassifier,
    )
    weights = None if dataset.weights is None else dataset.weights[rows]
    # Without a least decrease, rounding makes it split pure nodes.
    theirs = peer(max_depth=6, min_samples_leaf=20, min_impurity_decrease=1e-12, random_state=0)
    theirs.fit(X.T[rows], dataset.targets[rows], weights)
    ours = grow(dataset, settings_for("cart", prune="none", max_depth=6, min_leaf=20))
    assert ours.n_leaves == theirs.get_n_leaves() > 10
    # Its thresholds are not rounded, so a row of weight 0 may lie between theirs and ours.
    assert predicted(ours, dataset)[rows] == pytest.approx(theirs.predict(X.T[rows]))


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("kind", ["counted classes", "counted numbers"])
@pytest.mark.parametrize("seed", range(3))
def test_counts_give_the_expanded_tables_tree(strategy, kind, seed):
    dataset = of_kind(kind, random_dataset(seed, 90, ("few", "some"), n_columns=2), 1)
    options = [{}, {"prune": "reduced-error", "min_leaf": 9}, {"class_weight": "balanced"}][seed]
    settings = settings_for(strategy, budget=0.01, **options)
    if STRATEGIES[strategy].why_not(dataset.schema):
        with pytest.raises(InputError, match="into ranges"):
            grow(dataset, settings)
        return
    tree, whole = grow(dataset, settings), grow(expanded(dataset), settings)
    assert splits(tree) == splits(whole)
    assert tree.n_rows.tolist() == whole.n_rows.tolist()
    assert tree.prediction == pytest.approx(whole.prediction)


def test_counts_in_the_billions_take_no_more_room_than_their_table():
    dataset = with_weights(random_dataset(2, 60, ("few", "some"), n_columns=2), 0, True)
    dataset = replace(dataset, weights=dataset.weights * 1e9)
    for strategy in STRATEGIES:
        tree = grow(dataset, settings_for(strategy, min_leaf=2_000_000_000, budget=0.01))
        assert tree.n_rows[0] == dataset.weights.sum()
        assert tree.n_rows.min() >= 2e9


@pytest.mark.parametrize("strategy", ["id3", "c45", "cart", "auto"])
def test_only_the_ratios_of_sampling_weights_matter(strategy):
    dataset, settings = with_weights(random_dataset(3, 200), 0), settings_for(strategy, min_leaf=3)
    scaled = replace(dataset, weights=dataset.weights / 2**20)
    assert splits(grow(scaled, settings)) == splits(grow(dataset, settings))


@pytest.mark.parametrize("strategy", [*PAPER_STRATEGIES, "cart", "auto"])
@pytest.mark.parametrize("change", [lambda y: y + 1e9, lambda y: y / 2**60, lambda y: y * 2**90])
def test_the_targets_origin_and_unit_change_no_split(strategy, change):
    dataset, settings = with_numbers(random_dataset(4, 300, n_columns=5), 1), settings_for(strategy)
    moved = replace(dataset, targets=change(dataset.targets))
    assert splits(grow(moved, settings)) == splits(grow(dataset, settings))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("strategy", ["id3", "kendall", "lookahead"])
def test_threads_change_nothing_and_the_values_are_those_of_the_rows(kind, strategy, monkeypatch):
    monkeypatch.setattr(scheduler, "_WORTH_SHARING", 50)
    monkeypatch.setattr(scheduler, "_WORTH_A_COLUMN_TASK", 2000)
    trees = []
    for cores in (1, 4):
        monkeypatch.setattr(threads, "_CORES", cores)
        dataset = of_kind(kind, random_dataset(1, 9000, n_columns=7), 0)
        trees.append(grow(dataset, settings_for(strategy, max_depth=6)))
    assert splits(trees[0]) == splits(trees[1])
    again = recounted(trees[1], dataset, dataset.sample)
    assert again.n_rows.tolist() == trees[1].n_rows.tolist()
    assert again.losses == pytest.approx(trees[1].losses)


def test_the_squared_errors_along_the_path_are_those_of_each_pruned_tree():
    dataset = with_weights(with_numbers(random_dataset(0, 200, n_columns=4), 0), 0)
    held_out = dataset.sample.within(np.arange(200) % 3 == 0)
    path = Path.of(grow(dataset, settings_for("id3"), dataset.sample.within(~held_out.rows)))
    errors = [predicted(path.pruned(a), dataset) - dataset.targets for a in path.typical_alphas]
    expected = [each[held_out.rows] ** 2 @ held_out.own_weights for each in errors]
    assert path.losses(dataset, held_out, path.typical_alphas) == pytest.approx(expected)


@pytest.mark.parametrize("method", PRUNINGS)
def test_every_pruning_makes_a_regression_tree_smaller_and_better(method):
    dataset = with_numbers(random_dataset(7, 2000, ("fine",), n_columns=3), 0)
    training, test = dataset.sample.within(np.arange(2000) < 1000), np.arange(2000) >= 1000
    full, pruned = (grow(dataset, settings_for("id3", prune=m), training) for m in ("none", method))
    errors = [np.mean((predicted(t, dataset) - dataset.targets)[test] ** 2) for t in (full, pruned)]
    assert pruned.n_leaves < full.n_leaves / 2
    assert errors[1] < errors[0] * 0.95


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("strategy", PAPER_STRATEGIES)
def test_why_repeats_the_split_and_its_gain_over_thresholds_peaks_there(kind, strategy):
    dataset = of_kind(kind, random_dataset(11, 150, ("some", "fine"), n_columns=4), 0)
    tree = grow(dataset, settings_for(strategy))
    for node in np.flatnonzero(~tree.is_leaf)[:3].tolist():
        explanation = explain(tree, node, dataset, Edits(), Job())
        assert explanation.author is Author.RULE
        for rival in explanation.rivals:
            found = study(explanation, rival.column)
            assert found.division.gain == pytest.approx(rival.gain)
            if found.curve and np.isfinite(rival.split.threshold):
                assert found.curve.gains.max() == pytest.approx(rival.gain)


def test_a_tree_for_show_has_each_nodes_histogram_on_one_scale():
    dataset = with_numbers(random_dataset(1, 500), 0)
    tree = grow_with_edits(dataset, settings_for("id3", max_depth=2), Edits())
    ends, edges = route(tree, dataset.cells, 500), [-np.inf, *tree.target.bin_edges[1:-1], np.inf]
    for leaf in np.flatnonzero(tree.is_leaf):
        expected = np.histogram(dataset.targets[ends == leaf], edges)[0]
        assert tree.values.histogram.of(leaf).tolist() == expected.tolist()
    assert tree.values.histogram.weight.tolist() == tree.n_rows.tolist()
