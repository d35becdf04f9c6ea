import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp.engine.explain.node import Author, explain
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Question
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.text.wording import branch_text, condition_text
from tests.engine.growing.test_growing import (
    PAPER_STRATEGIES,
    assert_sound,
    oracle_tree,
    random_settings,
)
from tests.engine.oracle import Oracle, nested
from tests.engine.random_tables import random_dataset, with_numbers, with_orders, with_weights
from tests.engine.search_tables import errors_and_leaves

LIKERT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def assert_only_neighbours(tree):
    """The branches of each split on an ordered column are runs that cover its whole scale."""
    for node in np.flatnonzero(~tree.is_leaf):
        split = tree.split(node)
        scale = range(tree.schema.columns[split.column].n_ranked)
        runs = sorted([code for code in codes if code in scale] for codes in split.branches)
        assert list(itertools.chain(*runs)) in ([], list(scale)), split


def survey(answers, labels, steps=LIKERT):
    return encode(pd.DataFrame({"q": pd.Categorical(answers, steps, ordered=True)}), list(labels))


@pytest.mark.parametrize("strategy", PAPER_STRATEGIES)
@pytest.mark.parametrize("split", ["binary", "multiway"])
def test_whole_trees_equal_the_oracles(strategy, split):
    for seed in range(16):
        dataset = random_dataset(seed, 50, ("some", "many", "few", "coarse"), n_columns=3)
        dataset = with_orders(dataset, seed)
        # Groups of an unordered column may tie in another order than the oracle's.
        columns = [replace(c, is_ordered=c.is_nominal) for c in dataset.schema.columns]
        dataset = replace(dataset, schema=replace(dataset.schema, columns=tuple(columns)))
        dataset = with_numbers(dataset, 2 * seed) if seed % 4 == 1 else dataset
        dataset = with_weights(dataset, seed, seed % 2 == 0) if seed % 3 == 0 else dataset
        settings = replace(random_settings(strategy, seed), split=split)
        assert nested(grow(dataset, settings)) == oracle_tree(
            dataset, settings, dataset.labelled
        ), seed


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("split", ["binary", "multiway"])
def test_every_strategy_joins_only_neighbours_and_stops_no_ranked_value(strategy, split):
    for seed in range(4):
        dataset = with_orders(random_dataset(seed, 200, ("some", "many", "coarse"), 3), seed)
        options = {"budget": 0.01, "max_depth": 3, "merge_leaves": seed % 2 == 0}
        tree = grow(dataset, settings_for(strategy, split=split, **options))
        assert_only_neighbours(tree)
        assert_sound(tree, dataset)


@pytest.mark.parametrize("seed", range(12))
def test_the_optimal_tree_is_the_best_of_all_trees_of_neighbours(seed):
    dataset = with_orders(random_dataset(seed, 40, ("some", "few"), n_columns=2), seed)
    settings = settings_for("optimal", split="binary", max_depth=2)
    oracle = Oracle(dataset, settings)

    def best(rows, depth):
        costs = [(len(rows) - max(oracle.counts(rows)), 1)]
        for column in range(2 if depth else 0):
            for _, branches in oracle.splits(column, rows):
                below = [best(part, depth - 1) for _, part in branches]
                costs.append(tuple(map(sum, zip(*below, strict=True))))
        return min(costs)

    tree = grow(dataset, settings)
    assert tree.is_proven
    assert errors_and_leaves(tree, dataset) == best(list(range(40)), 2)


@pytest.mark.parametrize("strategy", ["auto", "cart", "id3"])
def test_why_repeats_the_choice(strategy):
    dataset = with_orders(random_dataset(5, 300, ("some", "many"), n_columns=3), 1)
    tree = grow(dataset, settings_for(strategy, max_depth=3))
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        assert explain(tree, node, dataset, Edits(), Job()).author is Author.RULE


def test_an_absent_value_follows_the_nearer_side():
    dataset = survey([LIKERT[1], LIKERT[4]] * 2, "nyny")
    tree = grow(dataset, settings_for("id3"))
    assert route(tree, [np.arange(5, dtype=np.int8)], 5).tolist() == [1, 1, 1, 2, 2]
    assert [condition_text(tree, node) for node in (1, 2)] == [
        "q is Neutral or below",
        "q is Agree or above",
    ]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (LIKERT[::-1], ["Agree or above", "Neutral or below or missing"]),
        (list("vwxyz"), ["v to w", "x to z or missing"]),
    ],
)
def test_above_and_below_follow_the_meaning_of_the_scale(steps, expected):
    tree = grow(survey([*steps, None], "aabbbb", steps), settings_for("id3", split="binary"))
    assert [branch_text(tree, node) for node in (1, 2)] == expected


def test_a_branch_names_only_the_values_that_can_reach_it():
    tree = grow(survey(LIKERT, "aabcc"), settings_for("id3", split="binary"))
    assert [branch_text(tree, node) for node in (2, 3)] == ["Neutral or above", "Neutral"]


def test_merging_joins_only_neighbouring_leaves():
    tree = grow(survey([*LIKERT, None], "ynnyyy"), settings_for("id3", merge_leaves=True))
    assert tree.split(0).branches == ((0, -1), (1, 2), (3, 4))
    assert branch_text(tree, 2) == "Disagree to Neutral"


def test_an_edit_keeps_the_sides_of_absent_values_and_may_not_skip_a_neighbour():
    dataset = survey([LIKERT[0], LIKERT[3], LIKERT[4]], "nyn")

    def edited(*groups):
        edits = Edits((Edit((), Question("q", Kind.NOMINAL, groups)),))
        return grow_with_edits(dataset, settings_for("id3"), edits)

    assert edited(LIKERT[:3], LIKERT[3:]).split(0).branches == ((0, 1, 2), (3, 4))
    refused = edited((LIKERT[0], LIKERT[4]), (LIKERT[3],))
    assert "not neighbours" in refused.notes[0]
    assert_only_neighbours(refused)
