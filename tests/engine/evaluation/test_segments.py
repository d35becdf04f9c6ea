from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp.engine.errors import InputError
from granapp.engine.evaluation.interest import class_named, guess_positive, with_interest
from granapp.engine.evaluation.segments import (
    Basis,
    best_segments,
    segment_numbers,
    segments_at,
    segments_of,
)
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode_with_classes
from granapp.engine.model.predict import ends_of, route
from granapp.engine.model.schema import UNSEEN, Column, Kind
from granapp.exports.tree_json.reader import tree_from_dict
from granapp.exports.tree_json.writer import tree_to_dict


def customers(seed=0, n=600, numeric=False):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"plan": random.choice(list("abc"), n), "age": random.integers(18, 80, n)})
    chance = 0.05 + 0.4 * (frame.plan == "a") + 0.3 * (frame.age > 60)
    dataset, _ = encode_with_classes(frame, np.where(random.random(n) < chance, "left", "stayed"))
    if not numeric:
        return dataset
    schema = replace(dataset.schema, target=Column("spend", Kind.NUMERIC))
    return replace(dataset, schema=schema, targets=10 * chance.to_numpy() + random.random(n))


def tree_for(dataset):
    return grow(dataset, settings_for("id3", max_depth=3))


@pytest.mark.parametrize(
    ("classes", "counts", "guess"),
    [
        (("No", "Yes"), (1, 9), "Yes"),
        (("0", "1"), (1, 9), "1"),
        (("'-1'", "'1'"), (1, 9), "'1'"),
        (("1", "2"), (7, 3), "2"),
        (("X", "Y"), (1, 9), "X"),
        (("good", "bad"), (7, 3), "bad"),
        (("a", "b", "c"), (5, 0, 2), "c"),
        (("0", "1", "2"), (5, 4, 2), "2"),
    ],
)
def test_the_guess_is_the_class_that_says_yes_or_else_the_rarest(classes, counts, guess):
    assert classes[guess_positive(classes, np.array(counts, float))] == guess


def test_a_class_of_interest_is_on_for_two_classes_of_some_size_and_is_saved():
    tree, small = tree_for(customers()), tree_for(customers(n=60))
    left, stayed = map(tree.schema.classes.index, ("left", "stayed"))
    choices = (None, "gone", "", "stayed")
    assert [with_interest(tree, each).positive for each in choices] == [left, left, None, stayed]
    assert with_interest(small, None).positive is None
    saved = tree_to_dict(with_interest(tree, class_named(tree.schema, "STAYED")))
    assert (saved["positive"], tree_from_dict(saved).positive) == ("stayed", stayed)
    with pytest.raises(InputError, match="one of the classes"):
        tree_from_dict(saved | {"positive": "gone"})
    with pytest.raises(InputError, match="no class “gone”"):
        class_named(tree.schema, "gone")


@pytest.mark.parametrize("numeric", [False, True])
@pytest.mark.parametrize("weights", [None, "sampling", "counts"])
def test_figures_on_other_rows_match_a_plain_count(numeric, weights):
    dataset, random = customers(n=900, numeric=numeric), np.random.default_rng(1)
    is_early = np.arange(900) < 600
    tree = tree_for(dataset.copy_of(dataset.sample.within(is_early)))
    plan = np.where(np.arange(900) >= 890, UNSEEN, dataset.cells[0]).astype(np.int32)
    w = random.integers(1, 5, 900).astype(float) if weights else np.ones(900)
    dataset = replace(
        dataset, cells=(plan, dataset.cells[1]), weights=w, weights_are_counts=weights == "counts"
    )
    late = dataset.sample.within(~is_early)
    found = segments_at(tree, ends_of(tree, dataset, late), dataset, late, Basis.FILE)

    trained = segments_of(tree)
    assert found.nodes.tolist() == trained.nodes.tolist()
    assert (np.diff(trained.rate) <= 0).all()
    assert segment_numbers(tree)[found.nodes].tolist() == list(range(1, tree.n_leaves + 1))
    y = dataset.targets if numeric else dataset.targets == dataset.schema.classes.index("left")
    ends, y, w = route(tree, dataset.cells, 900)[600:], y[600:], w[600:]
    counted, so_far = w if weights == "counts" else np.ones(300), 0
    assert found.unmatched == counted[-10:].sum()
    for place, node in enumerate(found.nodes):
        at = ends == node
        so_far += w[at] @ y[at]
        rate = np.average(y[at], weights=w[at]) if at.any() else np.nan
        assert found.rows[place] == counted[at].sum()
        assert (found.rate[place], found.lift[place], found.captured[place]) == pytest.approx(
            (rate, rate / np.average(y, weights=w), so_far / (w @ y)), nan_ok=True
        )


def test_intervals_have_the_textbook_values():
    dataset, _ = encode_with_classes(pd.DataFrame({"x": [0] * 10}), ["yes"] * 2 + ["no"] * 8)
    rates = segments_of(tree_for(dataset))
    assert (rates.low[0], rates.high[0]) == pytest.approx((0.0567, 0.5098), abs=1e-4)
    schema = replace(dataset.schema, target=Column("y", Kind.NUMERIC))
    means = segments_of(tree_for(replace(dataset, schema=schema, targets=np.arange(10.0) - 9)))
    assert (means.low[0], means.high[0]) == pytest.approx((-6.666, -2.334), abs=2e-3)
    assert np.isnan([means.lift[0], means.captured[0]]).all()


def test_uneven_sampling_weights_widen_the_interval():
    plain = customers()
    uneven = replace(plain, weights=np.random.default_rng(0).exponential(size=600))
    found = best_segments(tree_for(uneven), uneven)
    assert found.basis is Basis.TRAINING
    assert 0.4 < found.size.sum() / found.rows.sum() < 0.7
