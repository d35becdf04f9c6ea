from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp.engine.explain.column import study
from granapp.engine.explain.node import Author, explain
from granapp.engine.growing.auto import choice_for, chooser
from granapp.engine.growing.auto.recipes import Recipe
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edits, Question
from granapp.engine.growing.edits.editing import with_action
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.model.encode import encode
from granapp.engine.model.schema import Column, Kind
from granapp.engine.runtime.job import Job
from granapp.text.explanation.notation import Notation
from granapp.text.explanation.sheet import worked_sheet


def mixed(target, n_rows=300):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "colour": rng.choice(["red", "green", "blue", "amber", None], n_rows),
            "size": np.where(rng.random(n_rows) < 0.05, np.nan, rng.normal(size=n_rows)),
            "shape": rng.choice(["square", "round", "long"], n_rows),
            "age": rng.integers(0, 50, n_rows).astype(float),
        }
    )
    score = frame.colour.isin(["red", "amber"]) + frame["size"].fillna(1) + rng.normal(size=n_rows)
    score = (score + (frame["shape"] == "long")).to_numpy()
    cuts = [0.5] if target == "two classes" else [0, 1.5]
    dataset = encode(frame, np.array(["c", "a", "b"])[np.searchsorted(cuts, score)])
    if target != "number":
        return dataset
    schema = replace(dataset.schema, target=Column("y", Kind.NUMERIC))
    return replace(dataset, schema=schema, targets=score)


def only(monkeypatch, recipe):
    monkeypatch.setattr(chooser.Chooser, "_recipes", lambda self: [recipe])


def explain_all(dataset, settings, edits=None):
    edits = edits or Edits()
    tree = grow_with_edits(dataset, settings, edits)
    return [explain(tree, node, dataset, edits, Job()) for node in range(tree.n_nodes)]


@pytest.mark.parametrize("recipe", Recipe)
@pytest.mark.parametrize("target", ["two classes", "three classes", "number"])
def test_every_split_is_the_first_in_its_ranking(monkeypatch, recipe, target):
    only(monkeypatch, recipe)
    found = explain_all(mixed(target), settings_for("auto", max_leaves=25))
    splits = [each for each in found if each.division]
    assert len(splits) > 10
    for each in splits:
        best = each.rivals[0]
        assert each.author is Author.RULE
        assert each.is_in_use(best)
        assert best.score >= np.nanmax([rival.score for rival in each.rivals]) - each.tie
        if recipe is not Recipe.IMITATION:
            assert best.gain == pytest.approx(each.division.gain)
    assert all(worked_sheet(Notation(), each) for each in found)
    assert ("synthetic" in worked_sheet(Notation(), found[0])) == (recipe is Recipe.IMITATION)


def test_a_synthetic_gain_is_the_gini_gain_of_the_forests_probabilities(monkeypatch):
    only(monkeypatch, Recipe.IMITATION)
    dataset, settings = mixed("two classes"), settings_for("auto")
    rival = explain_all(dataset, settings)[0].rival(3)
    task = choice_for(dataset, settings, dataset.sample, Job()).tasks[0]
    weights, is_low = task.sample.weights, task.dataset.cells[3] <= rival.split.threshold

    def cost(rows):
        share = np.average(task.dataset.targets[rows], weights=weights[rows])
        return weights[rows].sum() * 2 * share * (1 - share) / weights.sum()

    assert rival.gain == pytest.approx(cost(weights > 0) - cost(is_low) - cost(~is_low))


def test_the_second_level_of_lookahead_is_in_the_order_of_the_branches(monkeypatch):
    only(monkeypatch, Recipe.LOOKAHEAD)
    root = explain_all(mixed("two classes"), settings_for("auto", split="multiway"))[0]
    found = study(root, 2)
    mean = np.average(found.child_values, weights=found.division.weights)
    assert mean == pytest.approx(found.rival.lookahead_value)


@pytest.mark.parametrize(
    "options", [{"class_weight": "balanced"}, {"prune": "reduced-error"}, {"max_depth": 3}]
)
def test_it_holds_under_options_and_below_an_edit(options):
    dataset, settings = mixed("two classes", 500), settings_for("auto", **options)
    found = explain_all(dataset, settings)
    question = Question("age", Kind.NUMERIC, ((), ()), 20.5)
    edits = with_action(found[0].tree, Edits(), 0, question)[0]
    root, *below = explain_all(dataset, settings, edits)
    assert root.author is Author.HAND
    assert root.is_in_use(root.rival(3))
    assert {each.author for each in found + below if each.division} == {Author.RULE}
