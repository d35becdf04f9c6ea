import threading
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp.engine.errors import Cancelled, InputError
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.greedy import grower, scheduler
from granapp.engine.growing.greedy.index import index_of
from granapp.engine.growing.greedy.kernels.layout import (
    MISSING_RANK,
    RANK_SHIFT,
    ROW_BITS,
    ROW_MASK,
)
from granapp.engine.growing.greedy.survey import survey
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode
from granapp.engine.model.predict import branch_of, route, rows_at
from granapp.engine.model.rule import Impurity, Rule
from granapp.engine.model.tree import Stop
from granapp.engine.runtime import threads
from granapp.engine.runtime.job import Job
from tests.engine.oracle import Oracle, nested
from tests.engine.random_tables import random_dataset

PAPER_STRATEGIES = ["id3", "kendall", "kendall-plus", "lookahead"]


def table(**columns):
    frame = pd.DataFrame(columns)
    return encode(frame.drop(columns="y"), frame["y"])


def random_settings(strategy, seed):
    random = np.random.default_rng(seed)
    return settings_for(
        strategy,
        eta=random.choice([0, 0.2, 0.6, 1]),
        base=random.choice([0, 0.5, 1]),
        max_depth=random.choice([None, None, 3]),
        min_leaf=random.choice([1, 1, 3]),
        min_gain=random.choice([0, 0, 0.05]),
        class_weight=random.choice(["none", "none", "balanced"]),
    )


def oracle_tree(dataset, settings, rows, gini=False):
    oracle, listed = Oracle(dataset, settings, gini), np.flatnonzero(rows).tolist()
    if settings.class_weight == "balanced" and not oracle.is_numeric:
        oracle.balance(listed)
    return oracle.grow(listed)


def assert_sound(tree, dataset):
    """Each leaf holds exactly the rows that prediction sends there."""
    counts = np.zeros_like(tree.values.dense())
    np.add.at(counts, (route(tree, dataset.cells, dataset.n_rows), dataset.labels), 1)
    assert (counts == tree.values.dense() * tree.is_leaf[:, None]).all()


@pytest.mark.parametrize("strategy", PAPER_STRATEGIES)
@pytest.mark.parametrize("n_rows", [1, 2, 17, 63, 64, 65, 129])
def test_whole_trees_equal_the_oracles(strategy, n_rows):
    for seed in range(n_rows, n_rows + (10 if n_rows < 100 else 3)):
        dataset, settings = random_dataset(seed, n_rows), random_settings(strategy, seed)
        expected = oracle_tree(dataset, settings, dataset.labelled)
        assert nested(grow(dataset, settings)) == expected, seed


@pytest.mark.parametrize("seed", range(6))
def test_a_tree_of_some_rows_equals_the_oracles_on_a_table_long_enough_to_be_packed(seed):
    dataset = random_dataset(seed, 2500, ("few", "some", "some", "many", "coarse"), n_columns=5)
    rows = np.random.default_rng(seed).random(2500) < 0.7
    settings = settings_for("id3")
    assert nested(grow(dataset, settings, dataset.sample.within(rows))) == oracle_tree(
        dataset, settings, rows
    )


def with_sparse_numbers(dataset, seed):
    """Most cells of each numeric column become its lowest number, or missing."""
    random = np.random.default_rng(seed)
    cells = [
        np.where(random.random(len(each)) < 0.75, random.choice([-99, np.nan]), each)
        if each.dtype == float
        else each
        for each in dataset.cells
    ]
    return replace(dataset, cells=tuple(cells))


@pytest.mark.parametrize("strategy", PAPER_STRATEGIES)
@pytest.mark.parametrize("seed", range(8))
def test_trees_of_mostly_lowest_or_missing_numbers_equal_the_oracles(strategy, seed):
    forms = ("some", "many", "coarse", "coarse", "fine", "fine")
    dataset = with_sparse_numbers(random_dataset(seed, 140, forms, n_columns=6), seed)
    settings, rows = random_settings(strategy, seed), np.arange(140) % 10 >= seed % 2
    assert nested(grow(dataset, settings, dataset.sample.within(rows))) == oracle_tree(
        dataset, settings, rows
    )


@pytest.mark.parametrize("seed", range(6))
def test_gini_trees_of_numbers_equal_the_oracles(seed):
    dataset = random_dataset(seed, 150, ("coarse", "fine"), n_columns=3)
    settings = replace(random_settings("cart", seed), prune="none")
    assert nested(grow(dataset, settings)) == oracle_tree(dataset, settings, dataset.labelled, True)


@pytest.mark.parametrize("seed", range(20))
def test_two_groups_of_a_few_values_are_the_best_that_there_are(seed):
    dataset = random_dataset(seed, 80, ("few", "some", "many"))
    settings = settings_for("id3", split="binary", min_leaf=1 + seed % 2 * 4)
    oracle = Oracle(dataset, settings)
    for found in survey(dataset, settings, Rule(), None).columns:
        best = oracle.best_split(found.column, range(80))
        assert (found.split is None) == (best is None)
        if best:
            assert found.expected == pytest.approx(best[0], abs=1e-9)
            assert found.split.branches in [
                tuple(codes for codes, _ in branches)
                for _, branches in oracle.splits(found.column, range(80))
                if oracle.expected(branches) < best[0] + 1e-9
            ]
    assert_sound(grow(dataset, settings), dataset)


@pytest.mark.parametrize("n_values", [40, 600])
def test_many_values_and_classes_are_grouped_along_their_true_divide(n_values):
    random = np.random.default_rng(0)
    values = random.integers(0, n_values, 20_000)
    side = random.integers(0, 2, n_values)
    dataset = table(x=pd.Categorical(values), y=side[values] * 6 + random.integers(0, 6, 20_000))
    tree = grow(dataset, settings_for("id3", split="binary", max_depth=1))
    assert [len(set(side[list(codes)])) for codes in tree.split(0).branches] == [1, 1]


@pytest.mark.parametrize("strategy", ["id3", "kendall", "lookahead", "c45"])
@pytest.mark.parametrize("seed", range(4))
def test_the_tree_is_the_same_on_any_number_of_threads(strategy, seed, monkeypatch):
    split, min_leaf = ["multiway", "binary"][seed % 2], [1, 1, 1, 700][seed]
    settings = settings_for(strategy, prune="none", split=split, min_leaf=min_leaf)
    monkeypatch.setattr(scheduler, "_WORTH_SHARING", 50)
    monkeypatch.setattr(scheduler, "_WORTH_A_COLUMN_TASK", 2000)
    trees = []
    for cores in (1, 4):
        monkeypatch.setattr(threads, "_CORES", cores)
        dataset = random_dataset(seed, 40_000, n_columns=9)
        dataset = with_sparse_numbers(dataset, seed) if seed == 2 else dataset
        trees.append(grow(dataset, settings))
    assert_sound(trees[1], dataset)
    for name in ("parent", "column", "threshold", "n_rows", "stop", "codes"):
        np.testing.assert_array_equal(getattr(trees[0], name), getattr(trees[1], name))


def test_a_tree_that_outgrows_its_first_room_is_grown_again_whole(monkeypatch):
    dataset, settings = random_dataset(1, 20_000, n_columns=8), settings_for("id3")
    expected = grow(dataset, settings)
    monkeypatch.setattr(grower, "_FIRST_RECORDS", 5000)
    assert expected.n_nodes > 1000
    np.testing.assert_array_equal(grow(dataset, settings).values.dense(), expected.values.dense())


def test_rows_at_a_node_are_those_that_each_split_on_its_path_lets_through():
    dataset = random_dataset(3, 300, n_columns=6)
    tree = grow(dataset, settings_for("id3"))
    for node in range(1, tree.n_nodes, 7):
        parent = tree.parent[node]
        branches = branch_of(tree.split(parent), dataset.cells[tree.column[parent]])
        taken = rows_at(tree, dataset, parent) & (branches == node - tree.child_start[parent])
        assert (rows_at(tree, dataset, node) == taken).all()
        assert (
            dataset.class_counts(dataset.sample.within(taken)) == tree.values.dense()[node]
        ).all()


@pytest.mark.parametrize("strategy", [*PAPER_STRATEGIES, "c45", "cart"])
def test_zero_gain_does_not_stop_growth(strategy):
    dataset = table(k=list("zzzz"), a=list("0011"), b=list("0101"), y=list("nyyn"))
    tree = grow(dataset, settings_for(strategy, prune="none"))
    assert tree.stop[tree.is_leaf].tolist() == [Stop.PURE] * 4
    assert tree.used_columns == [1, 2]


def test_a_tie_goes_to_the_earlier_column_and_is_reported():
    dataset = table(a=list("pqp"), b=list("pqp"), y=["no", "yes", "no"])
    found = survey(dataset, settings_for("id3"), Rule(), None)
    assert found.chosen == grow(dataset, settings_for("id3")).column[0] == 0
    assert [column.tied for column in found.columns] == [True, True]


@pytest.mark.parametrize(
    ("options", "stops"),
    [
        ({}, [Stop.NONE, Stop.PURE, Stop.NO_COLUMN]),
        ({"max_depth": 0}, [Stop.MAX_DEPTH]),
        ({"min_leaf": 4}, [Stop.MIN_LEAF]),
        ({"min_gain": 0.5}, [Stop.MIN_GAIN]),
    ],
)
def test_each_leaf_records_what_stopped_it(options, stops):
    dataset = table(x=list("pppqqq"), y=list("nnnnny"))
    assert grow(dataset, settings_for("id3", **options)).stop.tolist() == stops


@pytest.mark.parametrize(
    "numbers",
    [
        [16777216.5, 16777216.75],
        [1.0, np.nextafter(1.0, 2)],
        [np.nextafter(1.0, 0), 1.0],
        [1e308, 1.7e308],
        [-np.inf, 0.0, np.inf],
        [-np.inf, np.inf, np.nan],
        [-5e-324, 0.0, 5e-324],
    ],
)
def test_any_two_different_numbers_can_be_told_apart(numbers):
    dataset = table(x=numbers, y=range(len(numbers)))
    tree = grow(dataset, settings_for("id3"))
    assert tree.n_leaves == len(numbers)
    assert_sound(tree, dataset)


def test_zero_and_minus_zero_are_one_value():
    assert grow(table(x=[0.0, -0.0], y=[0, 1]), settings_for("id3")).n_nodes == 1


def test_numbers_that_differ_only_in_their_last_bits_are_sorted_exactly():
    steps = np.random.default_rng(0).permutation(3000)
    dataset = table(x=1 + steps * np.finfo(float).eps, y=steps >= 1234)
    assert grow(dataset, settings_for("id3")).values.dense().tolist() == [
        [1234, 1766],
        [1234, 0],
        [0, 1766],
    ]


def test_a_tree_thousands_of_levels_deep_grows():
    dataset = table(x=np.arange(3000) + 0.5, y=np.arange(3000) % 2)
    tree = grow(dataset, settings_for("id3"))
    assert (tree.n_leaves, tree.max_depth) == (3000, 2999)
    assert_sound(tree, dataset)


def test_rows_without_a_class_are_left_out():
    tree = grow(table(x=[1.0, 2, 3, 4], y=["a", None, "b", None]), settings_for("id3"))
    assert (tree.values.dense()[0].tolist(), tree.threshold[0]) == ([1, 1], 2)
    with pytest.raises(InputError, match="no row with a target"):
        grow(table(x=[1.0], y=[None]), settings_for("id3"))


def test_growth_reports_progress_and_stops_when_cancelled(monkeypatch):
    monkeypatch.setattr(scheduler, "_BETWEEN_REPORTS", 1000)
    fractions, lock = [], threading.Lock()

    def cancel_soon(fraction, stage):
        with lock:
            fractions.append(fraction)
            if len(fractions) == 5:
                job.cancel()

    job = Job(cancel_soon)
    with pytest.raises(Cancelled):
        grow(random_dataset(0, 50_000, n_columns=9), settings_for("id3"), job=job)
    assert 5 <= len(fractions) < 5 + threads.free_cores()
    assert all(0 <= fraction < 1 for fraction in fractions)


@pytest.mark.parametrize("seed", range(24))
def test_the_best_threshold_of_a_long_column_of_two_classes_is_the_oracles(seed):
    """Long enough to be searched by spans of words, with rare classes, ties and sparse runs."""
    random = np.random.default_rng(seed)
    cells = np.round(random.normal(size=700), random.choice([0, 1, 2, 9]))
    labels = random.random(700) < random.choice([0.02, 0.4]) + random.choice([0, 0.3]) * (cells > 1)
    cells[random.random(700) < random.choice([0, 0.8])] = -9
    cells[random.random(700) < random.choice([0, 0.1, 0.8])] = np.nan
    dataset = table(x=cells, y=labels)
    settings = settings_for("id3", min_leaf=random.choice([1, 1, 7, 100]))
    rule = Rule(impurity=Impurity.GINI if seed % 3 == 0 else Impurity.ENTROPY)
    [found] = survey(dataset, settings, rule).columns
    expected, threshold, _ = Oracle(dataset, settings, seed % 3 == 0).best_split(0, range(700))
    assert (found.expected, found.split.threshold) == (pytest.approx(expected), threshold)


@pytest.mark.parametrize("n_distinct", [1, 3, 400, 3000, 30_000])
@pytest.mark.parametrize("scale", [1.0, 1e-13])
def test_columns_are_ranked_exactly_whether_they_are_counted_or_sorted(n_distinct, scale):
    random = np.random.default_rng(n_distinct)
    cells = 1 + random.integers(0, n_distinct, 30_000) * scale
    cells[:600] = cells[0]  # so that a glance does not show how many there are
    cells[random.integers(0, 30_000, 60)] = [np.nan, -np.nan, 0.0, -0.0, np.inf, -np.inf] * 10
    dataset = table(x=cells, y=random.integers(0, 3, 30_000))
    entries = index_of(dataset, Job(), False, False).entries[:30_000]
    rows, ranks = entries & ROW_MASK, entries >> RANK_SHIFT
    expected = np.where(np.isnan(cells), MISSING_RANK, np.unique(cells, return_inverse=True)[1])
    assert (np.sort(rows) == np.arange(30_000)).all()
    assert (ranks == np.sort(expected)).all()
    assert (ranks == expected[rows]).all()
    assert (entries >> ROW_BITS & 7 == dataset.labels[rows]).all()
