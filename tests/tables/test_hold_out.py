import json
from dataclasses import fields, is_dataclass, replace
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from granapp.engine.errors import InputError
from granapp.engine.evaluation.calibration import calibrated
from granapp.engine.evaluation.evaluation import evaluate
from granapp.engine.evaluation.held_out import with_test_figures
from granapp.engine.evaluation.segments import Basis, best_segments
from granapp.engine.evaluation.trials import cross_validation, on_test_rows
from granapp.engine.explain.bits import bits_of
from granapp.engine.explain.column import study
from granapp.engine.explain.node import explain
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Question
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Convention, Kind
from granapp.engine.runtime.job import Job
from granapp.project.document import Document
from granapp.project.project_file import load_project, save_project
from granapp.tables.hold_out import HoldOut
from granapp.tables.reading import table_from_text
from granapp.tables.table import Role
from granapp.ui.views.data.columns_panel import _profiles_of


def customers(n=300, seed=0, is_numeric=False):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "plan": np.resize(["a", "b", "c"], n),
            "age": rng.integers(18, 80, n),
            "spend": np.where(rng.random(n) < 0.1, np.nan, rng.normal(50, 20, n).round(2)),
        }
    )
    risk = (frame.plan == "a") * 1.5 + (frame.age < 35) * 1.5 + rng.normal(size=n)
    left = np.where(risk > 1.5, "yes", "no")
    left[:2] = "yes", "no"
    return frame.assign(left=risk.round(3) if is_numeric else left)


def table_of(frame):
    return table_from_text(frame.to_csv(index=False), "customers").with_target("left")


def where(text):
    return HoldOut(where=text)


def test_random_rows_are_stratified_and_do_not_depend_on_the_order_of_the_file():
    frame, chosen = customers(), []
    for each in (frame, frame.sample(frac=1, random_state=1)):
        dataset = table_of(each).with_hold_out(HoldOut()).dataset()
        assert (dataset.labelled != dataset.test.labelled).all()
        assert dataset.test.class_counts() == pytest.approx(
            0.3 * dataset.whole.class_counts(), abs=1
        )
        chosen.append(sorted(each[dataset.test.labelled].to_csv(index=False, header=False).split()))
    assert chosen[0] == chosen[1]
    assert len(chosen[0]) == 90


def test_the_rows_stay_through_changes_of_columns_and_in_a_project(tmp_path):
    table = table_of(customers()).with_hold_out(HoldOut())
    rows = table.dataset().test.labelled
    changed = table.with_role("age", Role.IGNORED).with_target("plan")
    save_project(tmp_path / "a.granapp", Document(changed))
    for each in (changed, load_project(tmp_path / "a.granapp").table):
        assert (each.dataset().test.labelled == rows).all()
    assert changed.with_hold_out(None).dataset().labelled.all()


def test_groups_and_copies_stay_on_one_side():
    frame = customers().assign(shop=np.arange(300) % 40)
    table = table_of(frame).with_hold_out(HoldOut())
    table.dataset()
    is_test = table.with_role("shop", Role.GROUP).dataset().test.labelled
    assert not set(frame.shop[is_test]) & set(frame.shop[~is_test])
    twice = table_of(pd.concat([customers()] * 2)).with_hold_out(HoldOut())
    first, second = twice.dataset().test.labelled.reshape(2, -1)
    assert (first == second).all()


def test_one_very_common_row_is_on_both_sides():
    frame = customers(600)
    frame.loc[400:, ["plan", "age", "spend", "left"]] = "a", 0, 0.0, "no"
    is_test = table_of(frame).with_hold_out(HoldOut()).dataset().test.labelled
    assert is_test.sum() == pytest.approx(180, abs=5)
    assert 40 < is_test[400:].sum() < 80


def test_counts_are_divided():
    text = "plan,left,n\na,yes,100\na,no,300\nb,yes,200\nb,no,400\n"
    table = table_from_text(text, "t").with_target("left").with_role("n", Role.WEIGHT)
    table = table.with_weights_as_counts(True).with_hold_out(HoldOut())
    dataset = table.dataset()
    assert (dataset.weights + dataset.test.weights).tolist() == [100, 300, 200, 400]
    assert dataset.test.sample.size == 300
    assert on_test_rows(dataset).tested_sample.size == 300
    assert (table.training_part().dataset().weights == dataset.weights).all()


@pytest.mark.parametrize(
    ("text", "query", "role"),
    [
        ("age >= 60", "age >= 60", Role.FEATURE),
        ("spend<30.5", "spend < 30.5", Role.FEATURE),
        ("plan IN ('a', 'C')", "plan in ('a', 'c')", Role.IGNORED),
        ("\"plan\" = 'b'", "plan == 'b'", Role.IGNORED),
        ("[joined on] >= '2024-07-01'", "`joined on` >= '2024-07-01'", Role.FEATURE),
    ],
)
def test_rows_are_chosen_by_a_column(text, query, role):
    frame = customers()
    frame["joined on"] = pd.date_range("2024-01-01", periods=100, freq="3D").repeat(3)
    table = table_of(frame).with_hold_out(where(text))
    assert np.flatnonzero(table.dataset().test.labelled).tolist() == list(frame.query(query).index)
    (name,) = table.hold_out.deciding_names(table.stages)
    assert table.column(name).role is role
    assert table.with_hold_out(None).column(name).role is Role.FEATURE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("age >= 0", "every row"),
        ("age > 200", "No row"),
        ("age >= 'old'", "cannot be read"),
        ("plan > 'a'", "no order"),
        ("plan = 'z'", "no value"),
        ("left = 'yes'", "is the target"),
        ("height > 1", "no column"),
        ("age > 1 AND", "ends too early"),
    ],
)
def test_a_useless_choice_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        table_of(customers()).with_hold_out(where(text)).dataset()


def test_test_rows_that_copy_training_rows_are_left_out():
    frame = customers().assign(part=["train"] * 200 + ["test"] * 100)
    frame = pd.concat([frame, frame[:60].assign(part="test")])
    trials = on_test_rows(table_of(frame).with_hold_out(where("part = 'test'")).dataset())
    assert trials.tested_sample.size == 100
    assert "60" in trials.notes[0]


def test_every_node_has_the_figures_of_the_test_rows_that_reach_it():
    dataset = table_of(customers()).with_hold_out(HoldOut()).dataset()
    tree = grow_with_edits(dataset, settings_for("cart", max_depth=3), Edits())
    tree, expected = with_test_figures(tree, dataset), np.zeros((tree.n_nodes, 2))
    ends = route(tree, dataset.cells, dataset.n_rows)
    for row in np.flatnonzero(~dataset.labelled):
        expected[tree.path(ends[row]), dataset.whole.targets[row]] += 1
    assert (tree.tested.values.dense() == expected).all()
    assert (tree.n_rows[0], tree.tested.n_rows[0]) == (210, 90)
    segments = best_segments(tree, dataset)
    assert segments.basis is Basis.HELD_OUT
    assert (segments.rows == expected.sum(axis=1)[segments.nodes]).all()


def _twins(is_numeric):
    """Two tables with the same training rows. The test rows have other cells and targets."""
    training, rng = customers(is_numeric=is_numeric).assign(part="train"), np.random.default_rng(5)
    places = np.append(np.arange(300), rng.uniform(3, 300, 120))
    for seed, scale in ((1, 1), (2, -40)):
        test = customers(120, seed, is_numeric).assign(part="test")
        test["plan"] = rng.permutation(test.plan)
        numbers = ["age", "spend", *["left"] * is_numeric]
        test[numbers] *= scale
        frame = pd.concat([training, test]).iloc[np.argsort(places, kind="stable")]
        yield table_of(frame).with_hold_out(where("part = 'test'"))


def _flat(thing):
    """All the numbers and texts in a result, apart from its dataset and how the file spells."""
    if isinstance(thing, Dataset | Convention):
        return None
    if is_dataclass(thing):
        return [_flat(getattr(thing, each.name)) for each in fields(thing)]
    if isinstance(thing, dict):
        return _flat(list(thing.items()))
    if isinstance(thing, list | tuple):
        return list(map(_flat, thing))
    if isinstance(thing, np.ndarray):
        return repr(thing.tolist())
    return _flat(vars(thing)) if type(thing).__name__ == "Granule" else repr(thing)


@pytest.mark.parametrize("is_numeric", [False, True])
@pytest.mark.parametrize("strategy", list(STRATEGIES))
def test_test_rows_change_no_tree_and_no_cross_validation(strategy, is_numeric):
    datasets = [table.dataset() for table in _twins(is_numeric)]
    if STRATEGIES[strategy].why_not(datasets[0].schema):
        pytest.skip("it predicts only classes")
    settings = settings_for(strategy, max_depth=2 if STRATEGIES[strategy].rule is None else 4)
    steered = Edits((Edit((), Question("age", Kind.NUMERIC, ((), ()), 50.5)),))
    results = []
    for dataset in datasets:
        trees = [grow_with_edits(dataset, settings, edits) for edits in (Edits(), steered)]
        results.append([_flat(replace(tree, notes=())) for tree in trees])
        if strategy in ("cart", "auto"):
            results[-1] += [
                evaluate(cross_validation(dataset, 3), settings).figures,
                _flat(calibrated(trees[0], dataset).target),
            ]
    assert results[0] == results[1]


@pytest.mark.parametrize("is_numeric", [False, True])
def test_test_rows_change_no_explanation_and_no_plot(is_numeric):
    results = []
    for table in _twins(is_numeric):
        dataset, job = table.dataset(), Job()
        tree = grow_with_edits(dataset, settings_for("cart", max_depth=3), Edits())
        seen = [*_profiles_of(table, {}, job).values()]
        for node in range(3):
            why = explain(tree, node, dataset, Edits(), job)
            seen += [why, *(study(why, column) for column in range(3)), bits_of(why, 1, 0, 0, job)]
        results.append(_flat(seen))
    assert results[0] == results[1]


@pytest.mark.parametrize("parts", [["age", ">=", ["60"]], ["plan", "=", ["a", "c"]]])
def test_a_condition_that_was_saved_in_parts_is_still_followed(tmp_path, parts):
    text = "age >= 60" if parts[1] == ">=" else "plan IN ('a', 'c')"
    table = table_of(customers()).with_hold_out(where(text))
    save_project(tmp_path / "a.granapp", Document(table))
    with ZipFile(tmp_path / "a.granapp") as new, ZipFile(tmp_path / "b.granapp", "w") as old:
        for name in set(new.namelist()) - {"table/decided-rows.npy"}:
            content = new.read(name).replace(json.dumps(text).encode(), json.dumps(parts).encode())
            old.writestr(name, content)
    opened = load_project(tmp_path / "b.granapp").table
    assert opened.hold_out.rows_where(opened.stages).tolist() == table.test_shares().tolist()
