"""Costs, priors and the cut-off, against plain arithmetic."""

import itertools
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp import TreeClassifier, TreeRegressor
from granapp.engine.errors import InputError
from granapp.engine.evaluation.comparison import BASELINE, compare
from granapp.engine.evaluation.configuration import Learner
from granapp.engine.evaluation.cutoffs import Confusions, relabelled
from granapp.engine.evaluation.evaluation import evaluate
from granapp.engine.evaluation.scores import confusion_of
from granapp.engine.evaluation.trials import cross_validation
from granapp.engine.growing.auto import chooser
from granapp.engine.growing.auto.recipes import Recipe
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.growing.pruning.cost_complexity import Path
from granapp.engine.model.encode import encode_with_classes
from granapp.engine.model.predict import route
from granapp.exports.tree_json.reader import tree_from_dict
from granapp.exports.tree_json.writer import tree_to_dict


def rows(n_classes, seed=0, n=300):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"x": rng.normal(size=n).round(1), "k": rng.choice(list("pqrs"), n)})
    score = X.x + (X.k == "p") + rng.normal(size=n)
    codes = np.searchsorted(np.quantile(score, [0.75, 0.9][: n_classes - 1]), score)
    return X, pd.Series(pd.Categorical.from_codes(codes, list("abc")[:n_classes]))


def table(n_classes, seed=0, n=300):
    return encode_with_classes(*rows(n_classes, seed, n))[0]


def random_costs(n_classes, seed):
    matrix = np.random.default_rng(seed).integers(1, 12, (n_classes, n_classes)).astype(float)
    np.fill_diagonal(matrix, 0)
    pairs = itertools.permutations(range(n_classes), 2)
    return matrix, {("abc"[a], "abc"[p]): matrix[a, p] for a, p in pairs}


def labels_of(tree, dataset):
    return tree.prediction[route(tree, dataset.cells, dataset.n_rows)]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("n_classes", [2, 3])
def test_each_label_has_the_least_expected_cost_and_survives_json(strategy, n_classes):
    dataset, (matrix, costs) = table(n_classes), random_costs(n_classes, 1)
    tree = grow(dataset, settings_for(strategy, costs=costs, max_depth=3, budget=0.05))
    expected = tree.probabilities.dense() @ matrix
    assert np.allclose(expected[np.arange(tree.n_nodes), tree.prediction], expected.min(axis=1))
    assert np.allclose(tree.probabilities.of(0), dataset.class_counts() / 300, atol=0.05)
    again = tree_from_dict(json.loads(json.dumps(tree_to_dict(tree))))
    assert again.settings == tree.settings
    assert (again.prediction == tree.prediction).all()


def test_the_whole_matrix_can_choose_a_class_that_a_node_lacks():
    X, y = pd.DataFrame({"x": [0] * 10 + [1] * 5}), ["a", "b"] * 5 + ["c"] * 5
    model = TreeClassifier("id3", costs={("a", "b"): 9, ("b", "a"): 9}).fit(X, y)
    assert set(model.predict(X)) == {"c"}


@pytest.mark.parametrize("classes", ["ab", "abc"])
def test_a_class_without_rows_is_never_the_answer(classes):
    y = pd.Categorical(list(classes) * 4, categories=[*classes, "unused"])
    costs = {(a, p): 5 + i for i, (a, p) in enumerate(itertools.permutations(classes, 2))}
    X = pd.DataFrame({"x": [0] * len(y)})
    assert "unused" not in TreeClassifier("id3", costs=costs).fit(X, y).predict(X)


@pytest.mark.parametrize("seed", range(4))
def test_pruning_weighs_the_true_cost(seed):
    dataset, (matrix, costs) = table(3, seed), random_costs(3, seed)
    path = Path.of(grow(dataset, settings_for("cart", costs=costs, prune="none")))
    alphas, other = path.typical_alphas, table(3, seed + 10)
    other = replace(dataset, targets=other.targets)
    for rows_ in (dataset, other):
        true = [matrix[rows_.targets, labels_of(path.pruned(a), rows_)].sum() for a in alphas]
        losses = path.losses(rows_, rows_.sample, alphas)
        assert np.allclose(losses / losses[-1], np.array(true) / true[-1])


def test_optimal_finds_the_cheapest_stump():
    dataset, (matrix, costs) = table(2), random_costs(2, 3)
    tree = grow(dataset, settings_for("optimal", costs=costs, max_depth=1))
    (x, k), y = dataset.cells, dataset.targets
    stumps = [k, *(x <= value for value in np.unique(x))]
    best = min(sum(matrix[y[s == v]].sum(axis=0).min() for v in np.unique(s)) for s in stumps)
    assert tree.is_proven
    assert matrix[y, labels_of(tree, dataset)].sum() == best


def test_priors_act_like_more_rows_of_a_class():
    X, y = rows(2)
    share = 3 * (y == "b").sum() / (len(y) + 2 * (y == "b").sum())
    by_prior = TreeClassifier("id3", max_depth=3, priors={"b": share}).fit(X, y)
    by_weight = TreeClassifier("id3", max_depth=3).fit(X, y, np.where(y == "b", 3, 1))
    assert (by_prior.predict(X) == by_weight.predict(X)).all()
    assert by_prior.predict_proba(X)[:, 1].mean() == pytest.approx((y == "b").mean())


@pytest.mark.parametrize("priors", [None, {"a": 0.2, "b": 0.3, "c": 0.5}])
def test_compare_ranks_by_cost_beside_the_cheapest_class(priors):
    dataset, (matrix, costs) = table(3), random_costs(3, 2)
    learner = Learner(settings_for("c45", costs=costs, priors=priors))
    comparison = compare(cross_validation(dataset, 5), [learner])
    summary, y = comparison.entries[learner].summary, dataset.targets
    shares = np.bincount(y) / len(y)
    wanted = np.array(list(priors.values())) if priors else shares
    by_row = matrix[y, summary.first.predicted()] * (wanted / shares)[y]
    assert comparison.metric == "cost"
    assert summary.figures["cost"] == pytest.approx(by_row.mean())
    assert summary.figures["total_cost"] == pytest.approx(by_row.sum())
    assert summary.intervals["cost"][0] < by_row.mean() < summary.intervals["cost"][1]
    baseline = comparison.entries[BASELINE].summary
    assert baseline.figures["cost"] == pytest.approx((wanted @ matrix).min())
    by_accuracy = compare(comparison.trials, [learner], earlier=comparison, metric="accuracy")
    assert by_accuracy.entries[BASELINE].summary.figures["accuracy"] == pytest.approx(0.75)


@pytest.mark.parametrize("cutoff", [("b", 0.0), ("b", 0.2), ("a", 0.5), ("b", 1.0)])
def test_a_cutoff_relabels_as_growing_again_would(cutoff):
    dataset, uncut = table(2), settings_for("id3", min_leaf=5, costs={("b", "a"): 3})
    settings, code = replace(uncut, cutoff=cutoff), "ab".index(cutoff[0])
    tree = grow(dataset, settings)
    assert (tree.parent == grow(dataset, uncut).parent).all()
    assert ((tree.prediction == code) == (tree.probabilities.dense()[:, code] >= cutoff[1])).all()
    assert (tree_from_dict(tree_to_dict(tree)).prediction == tree.prediction).all()

    comparison = compare(cross_validation(dataset, 5), [Learner(uncut)])
    afresh = evaluate(comparison.trials, settings)
    cut = relabelled(comparison, Learner(uncut), cutoff).entries[Learner(uncut)].summary
    assert cut.figures == pytest.approx(afresh.figures)
    confusions = Confusions(comparison.entries[Learner(uncut)].summary.evaluations, (0, 1))
    assert np.allclose(confusions.at((code, cutoff[1])), confusion_of(afresh.outcomes()))


@pytest.mark.parametrize("labels", [[0, 1], [False, True], [1.0, 2.0], ["no", "yes"]])
def test_python_names_classes_as_y_does(labels):
    (X, y), (no, yes) = rows(2), labels
    y = np.array(labels)[y.cat.codes]
    for option in ({"costs": {(yes, no): 9}}, {"priors": {yes: 0.9}}, {"cutoff": (yes, 0.1)}):
        assert set(TreeClassifier("id3", max_depth=0, **option).fit(X, y).predict(X)) == {yes}


@pytest.mark.parametrize("cost", [0, 1e-9, 1e9])
@pytest.mark.parametrize("strategy", ["auto", "c45", "cart", "optimal"])
def test_extreme_costs_give_the_cheap_answer(strategy, cost):
    X, y = rows(2)
    model = TreeClassifier(strategy, costs={("b", "a"): cost}, max_depth=2).fit(X, y)
    spared = "b" if cost > 1 else "a"
    assert (model.predict(X)[y == spared] == spared).all()


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ({"costs": {("a", "z"): 2}}, "no class “z”"),
        ({"costs": {("a", "a"): 2}}, "no mistake"),
        ({"costs": {("a", "b"): -1}}, "from 0 to"),
        ({"costs": {("a", "b"): float("nan")}}, "from 0 to"),
        ({"costs": {"a": 2}}, "an actual class, a predicted class"),
        ({"costs": np.ones((3, 3))}, "an actual class, a predicted class"),
        ({"priors": {"a": 0.7, "b": 0.7}}, "add up to 1.4"),
        ({"priors": {"a": 0}}, "between 0 and 1"),
        ({"cutoff": 0.3}, "a class and a probability"),
        ({"cutoff": ("a", 0.3)}, "needs two classes"),
    ],
)
def test_bad_input_names_its_cause(option, cause):
    with pytest.raises(InputError, match=cause):
        TreeClassifier("id3", **option).fit(*rows(3))


def test_a_number_has_no_costs():
    X, _ = rows(2)
    with pytest.raises(InputError, match="is a number"):
        TreeRegressor("id3", costs={(1, 2): 3}).fit(X, X.x)


def test_auto_keeps_real_probabilities_when_it_imitates_a_forest_with_costs(monkeypatch):
    monkeypatch.setitem(chooser._HANDICAPS, Recipe.IMITATION, 0.1)
    dataset = table(2)
    tree = grow(dataset, settings_for(costs={("b", "a"): 8}))
    assert "imitate a random forest" in tree.notes[0]
    assert tree.probabilities.of(0)[1] == pytest.approx(0.25, abs=0.05)
    ends = route(tree, dataset.cells, dataset.n_rows)
    assert tree.probabilities.dense()[ends, 1].mean() == pytest.approx(0.25, abs=0.05)
