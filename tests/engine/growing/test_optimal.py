import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from granapp.engine.errors import Cancelled
from granapp.engine.evaluation.tree_statistics import TreeStatistics
from granapp.engine.growing import reporter
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.growing.search import candidates, exact, integer_weights, orderings, prover
from granapp.engine.model.predict import route
from granapp.engine.runtime import threads
from granapp.engine.runtime.job import Job
from tests.engine.search_tables import errors_and_leaves, random_table, shape, table, tic_tac_toe


def partitions(cells, rows, split):
    if cells.dtype.kind == "f":
        missing = {row for row in rows if np.isnan(cells[row])}
        lows = [{row for row in rows if cells[row] <= cells[cut]} for cut in rows]
        firsts = lows + [low | missing for low in lows]
    else:
        groups = [{row for row in rows if cells[row] == code} for code in set(cells[list(rows)])]
        if split == "multiway":
            return [groups]
        sizes = range(1, len(groups))
        firsts = [set().union(*some) for size in sizes for some in combinations(groups, size)]
    return [(first, rows - first) for first in set(map(frozenset, firsts))]


def brute_force(dataset, settings, rows, weights=1):
    row_weights = np.ones(dataset.n_rows) if dataset.weights is None else dataset.weights
    sizes = row_weights if dataset.weights_are_counts else np.ones(dataset.n_rows)

    @cache
    def best(rows, depth):
        counts = np.bincount(dataset.labels[list(rows)], row_weights[list(rows)], dataset.n_classes)
        counts *= weights
        results = [(counts.sum() - counts.max(), 1)]
        for cells in dataset.cells if depth else ():
            for parts in partitions(cells, rows, settings.split):
                if len(parts) > 1 and min(sizes[list(p)].sum() for p in parts) >= settings.min_leaf:
                    below = [best(frozenset(part), depth - 1) for part in parts]
                    results.append(tuple(map(sum, zip(*below, strict=True))))
        return min(results)

    depth = float("inf") if settings.max_depth is None else settings.max_depth
    return best(frozenset(np.flatnonzero(rows).tolist()), depth)


@pytest.mark.parametrize("seed", range(60))
def test_it_equals_brute_force(seed):
    rng = np.random.default_rng(seed)
    dataset = random_table(rng, rng.choice([1, 7, 20, 63, 64, 65, 200]), n_values=3 + seed % 2)
    rows = rng.random(dataset.n_rows) < rng.choice([0.7, 1])
    rows[0] = True
    settings = settings_for(
        "optimal",
        split=str(rng.choice(["multiway", "binary"])),
        max_depth=[0, 1, 2, 2, 3, 3, 4, None][seed % 8],
        min_leaf=rng.choice([1, 1, 3]),
    )
    tree = grow(dataset, settings, dataset.sample.within(rows))
    assert errors_and_leaves(tree, dataset, rows) == brute_force(dataset, settings, rows)
    assert tree.is_proven


@pytest.mark.parametrize("seed", range(30))
def test_with_balanced_classes_it_equals_brute_force(seed):
    rng = np.random.default_rng(seed)
    cells = random_table(rng, 70, 2 + seed % 2, 5 - seed % 2).cells
    dataset = table(cells, rng.choice(3, 70, p=[0.7, 0.2, 0.1]))
    options = {"split": "binary" if seed % 3 else "multiway", "min_leaf": rng.choice([1, 1, 3])}
    depth = [1, 2, 3, 2, None][seed % 5]
    settings = settings_for("optimal", class_weight="balanced", max_depth=depth, **options)
    sizes = dataset.class_counts()
    weights = sizes.prod() // sizes
    tree = grow(dataset, settings)
    predicted = tree.prediction[route(tree, dataset.cells, 70)]
    errors = weights[dataset.labels[predicted != dataset.labels]].sum()
    assert (errors, tree.n_leaves) == brute_force(dataset, settings, dataset.labelled, weights)
    assert tree.is_proven


@pytest.mark.parametrize("strategy", ["optimal", "genetic"])
def test_balanced_weights_make_a_search_find_a_rare_class(strategy):
    codes = (np.arange(100) < 20).astype(np.int8)
    dataset = table([codes], np.arange(100) < 5)
    assert grow(dataset, settings_for(strategy, budget=0.01)).n_nodes == 1
    seen, settings = [], settings_for(strategy, budget=0.01, class_weight="balanced")
    tree = grow(dataset, settings, job=Job(on_partial=seen.append))
    assert tree.prediction[1:].tolist() == [0, 1]
    assert "weighted" in tree.notes[-1]
    assert seen[-1].steps[-1].best == (2, round(15 * 50 / 95, 2))


def test_merging_changes_no_prediction_and_the_proof_is_said_to_be_of_the_unmerged_tree():
    dataset = tic_tac_toe()
    tree = grow(dataset, settings_for("optimal", merge_leaves=True))
    errors, leaves = errors_and_leaves(tree, dataset)
    assert errors == 0 < leaves < 155
    assert not tree.is_proven
    assert "before it was pruned or merged" in tree.notes[-1]


@pytest.mark.parametrize("seed", range(4))
def test_skipping_thresholds_loses_no_tree(seed):
    rng = np.random.default_rng(seed)
    cells = [rng.integers(0, 9, 40).astype(float) for _ in range(2)]
    dataset = table(cells, (cells[0] + cells[1] + rng.integers(0, 4, 40)).astype(int) // 7)
    settings = settings_for("optimal", max_depth=2 + seed % 2)
    expected = brute_force(dataset, settings, dataset.labelled)
    assert errors_and_leaves(grow(dataset, settings), dataset) == expected


@pytest.mark.parametrize("seed", range(12))
def test_among_faultless_trees_it_finds_the_smallest(seed):
    rng = np.random.default_rng(seed)
    cells = rng.integers(0, 2, (6, 24), np.int8)
    dataset = table(list(cells), rng.integers(0, 2 + seed % 2, (2, 2, 2))[tuple(cells[3:])])
    settings = settings_for("optimal", max_depth=[3, 4, None][seed % 3])
    expected = brute_force(dataset, settings, dataset.labelled)
    assert errors_and_leaves(grow(dataset, settings), dataset) == expected


def test_its_defaults_prove_155_leaves_on_tic_tac_toe():
    dataset = tic_tac_toe()
    tree = grow(dataset, settings_for("optimal"))
    assert errors_and_leaves(tree, dataset) == (0, 155)
    assert tree.notes[0].startswith("Proven optimal:")


def test_out_of_budget_it_says_so_and_is_no_worse_than_id3():
    dataset = tic_tac_toe()
    tree = grow(dataset, settings_for("optimal", split="binary", budget=0.01))
    greedy = grow(dataset, settings_for("id3", split="binary"))
    assert not tree.is_proven
    assert "budget ran out" in tree.notes[0]
    assert errors_and_leaves(tree, dataset) < errors_and_leaves(greedy, dataset)


def test_out_of_memory_it_says_so(monkeypatch):
    monkeypatch.setattr(prover, "MAX_ENTRIES", 1024)
    dataset = tic_tac_toe()
    tree = grow(dataset, settings_for("optimal"))
    assert "memory ran out" in tree.notes[0]
    assert errors_and_leaves(tree, dataset) <= (0, 218)


def measurements(rng, n_rows, n_numeric=2):
    """Numbers with many values, of which some tie or are missing, and maybe a nominal column."""
    cells = [rng.normal(size=n_rows).round(rng.integers(1, 4)) for _ in range(n_numeric)]
    score = cells[0] * cells[1] + rng.normal(size=n_rows) * rng.choice([0, 0.3, 2])
    cells[0][rng.random(n_rows) < rng.choice([0, 0.2])] = np.nan
    if rng.random() < 0.6:
        cells.append(rng.integers(-1, 3, n_rows, np.int8))
        score += cells[-1] % 2
    return table(cells, score.argsort().argsort() * rng.integers(2, 5) // n_rows)


def varied(seed, n_rows, depth, n_numeric=2):
    """A table and settings with any mix of splits, min leaf and weights."""
    rng = np.random.default_rng(seed)
    dataset = measurements(rng, n_rows, n_numeric)
    if rng.random() < 0.4:
        weights = rng.integers(1, 6, n_rows) * 1.0
        dataset = replace(dataset, weights=weights, weights_are_counts=rng.random() < 0.5)
    options = {"split": str(rng.choice(["multiway", "binary"])), "min_leaf": rng.choice([1, 1, 3])}
    return dataset, settings_for("optimal", max_depth=depth, thresholds=1, **options)


def weighted_errors_and_leaves(tree, dataset):
    is_wrong = tree.prediction[route(tree, dataset.cells, dataset.n_rows)] != dataset.labels
    return (is_wrong * (1 if dataset.weights is None else dataset.weights)).sum(), tree.n_leaves


@pytest.mark.parametrize("seed", range(48))
def test_on_thresholds_that_are_not_listed_it_equals_brute_force(seed):
    n_rows, depth = [(60, 1), (30, 2), (30, 2), (16, 3), (12, 4), (11, None)][seed % 6]
    dataset, settings = varied(seed, n_rows, depth)
    tree = grow(dataset, settings)
    expected = brute_force(dataset, settings, dataset.labelled)
    assert weighted_errors_and_leaves(tree, dataset) == expected
    assert tree.is_proven
    assert tree.n_leaves == 1 or tree.n_rows.min() >= settings.min_leaf


@pytest.mark.parametrize("seed", range(36))
def test_bounds_over_intervals_find_what_listing_every_threshold_finds(seed, monkeypatch):
    monkeypatch.setattr(exact, "MAX_QUEUE", 200)
    dataset, settings = varied(seed, *[(400, 2), (70, 3), (26, 4)][seed % 3], 3)
    settings = replace(settings, class_weight="balanced" if seed % 4 == 0 else "none")
    trees = [grow(dataset, replace(settings, thresholds=count)) for count in (1, 4096)]
    assert trees[0].is_proven == trees[1].is_proven
    assert trees[0].is_proven or "rounded weights" in trees[0].notes[0]
    ours, listed = ((tree.losses[tree.is_leaf].sum(), tree.n_leaves) for tree in trees)
    assert ours == pytest.approx(listed)


def test_a_multiway_split_with_more_branches_than_lanes_is_found():
    rng = np.random.default_rng(0)
    codes, numbers = rng.integers(0, 50, 1000, np.int8), rng.random(1000)
    dataset = table([rng.random(1000), codes, numbers], (numbers > codes / 50) ^ (codes % 2 == 0))
    tree = grow(dataset, settings_for("optimal", max_depth=2))
    assert (errors_and_leaves(tree, dataset)[0], tree.column[0], tree.is_proven) == (0, 1, True)


def test_its_bound_is_true_and_rises_with_the_budget():
    dataset = measurements(np.random.default_rng(1), 5000, 8)
    settings, gaps = settings_for("optimal", max_depth=3), []
    best = grow(dataset, settings)
    assert best.is_proven
    for budget in (0.01, 0.03, 0.06):
        tree = grow(dataset, replace(settings, budget=budget))
        found = re.search(
            r"errors: (\d+); no tree has fewer than (\d+)", tree.notes[0].replace(",", "")
        )
        errors, bound = map(int, found.groups())
        assert not tree.is_proven
        assert bound <= errors_and_leaves(best, dataset)[0] <= errors
        assert errors == errors_and_leaves(tree, dataset)[0]
        gaps.append(errors - bound)
    assert gaps[0] > gaps[-1]


@pytest.mark.parametrize("budget", [0.01, 3])
def test_cores_and_watching_do_not_change_the_search_over_thresholds(budget, monkeypatch):
    monkeypatch.setattr(reporter, "_PAUSE", 0)
    monkeypatch.setattr(threads, "_SLICE_COST", 1)
    dataset, seen = measurements(np.random.default_rng(1), 1500, 5), []
    settings = settings_for("optimal", max_depth=3, budget=budget)
    monkeypatch.setattr(threads, "_CORES", 1)
    alone = grow(dataset, settings)
    monkeypatch.setattr(threads, "_CORES", 3)
    watched = grow(dataset, settings, job=Job(on_partial=seen.append))
    assert (shape(watched), watched.notes) == (shape(alone), alone.notes)
    results = [errors_and_leaves(progress.tree, dataset) for progress in seen]
    assert results == sorted(results, reverse=True)
    assert results[0] > results[-1]


def test_a_cancel_ends_a_search_over_thresholds(monkeypatch):
    job, run = Job(), exact.ExactSearch.run
    monkeypatch.setattr(exact.ExactSearch, "run", lambda *args: (job.cancel(), run(*args)))
    with pytest.raises(Cancelled):
        grow(*varied(0, 400, 3), job=job)


def test_a_table_too_large_for_all_thresholds_is_not_called_proven(monkeypatch):
    monkeypatch.setattr(orderings, "MAX_CELLS", 100)
    rng = np.random.default_rng(0)
    dataset = table([rng.random(100), rng.integers(0, 3, 100) / 2], rng.integers(0, 2, 100))
    tree = grow(dataset, settings_for("optimal", max_depth=2, thresholds=8))
    verdict, complete, spread = tree.notes
    assert not tree.is_proven
    assert verdict.startswith("Not proven optimal: it is the best tree with the splits that")
    assert complete == "Every threshold was considered for x1."
    assert "of 99)" in spread


@pytest.mark.parametrize("has_numbers", [False, True])
def test_with_only_some_groups_tried_it_is_not_called_proven(has_numbers):
    rng = np.random.default_rng(0)
    cells = [rng.integers(0, 9, 200, np.int8)] + [rng.random(200)] * has_numbers
    settings = settings_for("optimal", max_depth=2, split="binary")
    tree = grow(table(cells, rng.integers(0, 3, 200)), settings)
    assert not tree.is_proven
    assert tree.notes[0].endswith("no tree has fewer than 0.")
    assert "groups of values were tried for x0" in tree.notes[-1]


def test_a_table_with_few_thresholds_has_them_all_listed():
    rng = np.random.default_rng(0)
    dataset = table([rng.random(60), rng.random(60)], rng.integers(0, 2, 60))
    tree = grow(dataset, settings_for("genetic", budget=0.01))
    assert tree.notes[1:] == ("Every threshold was considered for x0, x1.",)


def test_a_deep_search_stops_at_its_memory_limit(monkeypatch):
    monkeypatch.setattr(exact, "MAX_CELLS", 10)
    tree = grow(*varied(0, 100, 3))
    assert not tree.is_proven
    assert "memory ran out" in tree.notes[0]


def test_a_column_too_wide_for_memory_is_named(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_GRANULES", 10)
    codes = np.arange(40, dtype=np.int8)
    tree = grow(table([codes, codes % 2], codes % 3), settings_for("optimal"))
    assert tree.notes[-1] == "Left out, to fit in memory: x0."
    assert not tree.is_proven


def test_watching_it_does_not_change_the_result(monkeypatch):
    monkeypatch.setattr(reporter, "_PAUSE", 0)
    dataset, seen = tic_tac_toe(), []
    settings = settings_for("optimal", split="binary", max_depth=7, budget=0.1)
    watched = grow(dataset, settings, job=Job(on_partial=seen.append))
    assert shape(watched) == shape(grow(dataset, settings))
    results = [errors_and_leaves(progress.tree, dataset) for progress in seen]
    assert results[0] > results[-1] == errors_and_leaves(watched, dataset)


@pytest.mark.parametrize("strategy", ["optimal", "genetic"])
def test_a_cancel_ends_a_search_that_would_take_hours(strategy):
    job = Job(on_progress=lambda done, stage: done and job.cancel())
    with pytest.raises(Cancelled):
        grow(tic_tac_toe(), settings_for(strategy, split="binary", budget=100_000), job=job)


@pytest.mark.parametrize("seed", range(24))
def test_with_any_row_weights_it_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr(integer_weights, "_MOST_EXPANDED", 0)
    rng = np.random.default_rng(seed)
    weights = [rng.integers(1, 300, 70), rng.integers(1, 99, 70) / 8, rng.lognormal(size=70)]
    dataset = replace(
        random_table(rng, 70), weights=weights[seed % 3] * 1.0, weights_are_counts=seed % 6 == 0
    )
    min_leaf = (1 + seed % 4 // 2 * 3) * (200 if dataset.weights_are_counts else 1)
    settings = settings_for("optimal", max_depth=1 + seed // 8, min_leaf=min_leaf)
    tree = grow(dataset, settings)
    is_wrong = tree.prediction[route(tree, dataset.cells, 70)] != dataset.labels
    fewest = brute_force(dataset, settings, dataset.labelled)[0]
    assert dataset.weights[is_wrong].sum() == pytest.approx(fewest)
    assert tree.is_proven == (seed % 3 < 2)
    assert tree.n_rows.min() >= min_leaf
    bred = grow(dataset, replace(settings, strategy="genetic", budget=0.01))
    greedy = grow(dataset, replace(settings, strategy="id3"))
    least, ours, most = (TreeStatistics.of(each).training_errors for each in (tree, bred, greedy))
    assert least - 1e-6 <= ours <= most + 1e-6
