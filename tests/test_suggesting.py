import itertools
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp import suggest_formulas
from granapp.cli import main
from granapp.engine.evaluation import trials
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Formula
from granapp.engine.runtime.job import Job
from granapp.engine.suggesting.pairs import pairs_of
from granapp.project.document import Document
from granapp.project.project_file import load_project, save_project
from granapp.tables.formulas.suggestions import suggestions_for
from granapp.tables.formulas.writing import name_text
from granapp.tables.hold_out import HoldOut
from granapp.tables.reading import table_from_text
from granapp.tables.table import Role


def loans(n_rows=600, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "income": rng.lognormal(10, 0.8, n_rows).round(),
            "debt": rng.lognormal(9, 0.8, n_rows).round(),
            "age": rng.integers(18, 80, n_rows),
        }
    )
    is_bad = (frame.debt / frame.income > 0.4) ^ (rng.random(n_rows) < 0.03)
    return frame.assign(default=np.where(is_bad, "yes", "no"))


def table_of(frame, target="default"):
    return table_from_text(frame.to_csv(index=False), "t").with_target(target)


def found_in(table):
    return suggestions_for(table.dataset(), Job(), table.stages.recipe.names).found


def expressions(X, y, **options):
    return [each.expression for each in suggest_formulas(X, y, **options)]


def test_a_ratio_is_listed_once_and_becomes_a_column_with_a_free_name():
    frame = loans().assign(**{"Debt per income": "x"})
    table = table_of(frame.assign(monthly=frame.income / 12))
    (found,) = found_in(table)
    assert found.expression in ("debt / income", "monthly / debt")
    assert found.gain > 0.3
    assert found.score_with > max(found.score_without, 0.93)
    table = table_of(frame)
    (found,) = found_in(table)
    assert found.name == "debt per income (2)"
    assert table.with_step(found.step).column(found.name).role is Role.FEATURE
    assert not found_in(table.with_step(found.step))


def test_the_days_between_two_dates_are_found_for_a_numeric_target():
    rng = np.random.default_rng(0)
    start = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 1500, 400), "D")
    days = rng.integers(1, 30, 400)
    frame = pd.DataFrame({"start": start, "end": start + pd.to_timedelta(days, "D")})
    table = table_of(frame.assign(bill=100 * days + rng.normal(0, 50, 400)), "bill")
    (found,) = found_in(table)
    assert (found.name, found.expression) == ("days from start to end", '"end" - start')
    assert found.metric == "r2"
    assert found.score_with > 0.95
    assert table.with_step(found.step).column(found.name).meaning.cells().tolist() == list(days)


@pytest.mark.parametrize("kind", [int, str])
def test_the_equality_of_the_first_monks_problem(kind):
    values = (range(n) for n in (3, 3, 2, 3, 4, 2))
    X = pd.DataFrame(itertools.product(*values), columns=list("abcdef"))
    assert expressions(X.astype(kind), (X.a == X.b) | (X.e == 0)) == ["a = b"]


def test_a_balance_scale_gets_a_ratio_of_its_two_sides():
    X = pd.DataFrame(itertools.product(range(1, 6), repeat=4), columns=["lw", "ld", "rw", "rd"])
    found = suggest_formulas(X, np.sign(X.lw * X.ld - X.rw * X.rd))
    assert "/" in {each.operator for each in found}
    assert all({name[0] for name in each.columns} == {"l", "r"} for each in found)
    assert len({frozenset(each.columns) for each in found}) == len(found)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("has_signal", [False, True])
def test_nothing_is_suggested_where_no_pair_adds_anything(seed, has_signal):
    rng = np.random.default_rng(seed)
    shape = (60, 200, 900)[seed % 3], (3, 8, 25, 5)[seed % 4]
    X = pd.DataFrame(rng.lognormal(size=shape) if seed % 5 else rng.integers(0, 4, shape))
    y = rng.normal(size=len(X)) + has_signal * (2 * ((X[0] > 1) & (X[1] > 0.7)) + (X[2] > 1.5))
    assert not suggest_formulas(X, y if seed % 2 else y > 0.7)


@pytest.mark.parametrize("seed", range(3))
def test_copies_and_groups_do_not_confirm_their_own_noise(seed):
    rng = np.random.default_rng(seed)
    patient = np.repeat(np.arange(80), 12)
    X, y = rng.lognormal(size=(80, 6))[patient], rng.integers(0, 2, 80)[patient]
    assert not suggest_formulas(X, y)
    # Visits differ by a common factor, so only a ratio tells which patient it is.
    X = X * rng.lognormal(0, 2, (len(X), 1))
    assert suggest_formulas(X, y)
    assert not suggest_formulas(X, y, groups=patient)


def test_weights_decide_which_rows_matter():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.lognormal(size=(1600, 4)), columns=list("abcd"))
    is_first = np.arange(1600) < 800
    y = np.where(is_first, X.a > X.b, X.c > X.d)
    for chosen, columns in ((is_first, {"a", "b"}), (~is_first, {"c", "d"})):
        found = suggest_formulas(X, y, np.where(chosen, 1.5, 0.001))
        assert [set(each.columns) for each in found] == [columns]


def test_counts_stand_for_their_rows():
    X = pd.DataFrame(itertools.product("uvwxyz", repeat=2), columns=["a", "b"])
    y, counts = X.a == X.b, np.full(len(X), 5)
    assert not suggest_formulas(X, y, counts, weights_are_counts=False)
    assert expressions(X, y, sample_weight=counts, weights_are_counts=True) == ["a = b"]


def test_neither_test_rows_nor_the_order_of_rows_change_anything():
    frame = loans(900).assign(part=["train", "train", "test"] * 300)
    spoiled = frame.copy()
    spoiled.loc[frame.part == "test", ["debt", "default"]] = 0, "no"
    first, *others = (
        found_in(table_of(each).with_hold_out(HoldOut(where="part = 'test'")))
        for each in (frame, spoiled, frame[::-1])
    )
    assert first
    assert others == [first, first]


def test_each_pair_has_the_cells_of_its_expression():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "a": rng.choice([-1.5, 0, 2, 3, np.nan], 200),
            "b c": rng.choice([0, 2, 3.5, np.nan], 200),
            "from": rng.choice(["x", "y", "z", ""], 200),
            "to": rng.choice(["w", "z", "y", ""], 200),
            "y": rng.choice(["p", "q"], 200),
        }
    )
    table = table_of(frame, "y")
    dataset = table.dataset()
    pairs = [*pairs_of(dataset, [0, 1]), *pairs_of(dataset, [2, 3])]
    assert "".join(pair.operator for pair in pairs) == "=-//="
    for pair in pairs:
        left, right = (name_text(table.features[i].name) for i in (pair.left, pair.right))
        made = table.with_step(Formula("new", f"{left} {pair.operator} {right}")).column("new")
        cells = made.meaning.cells()
        if made.kind is Kind.NOMINAL:
            cells = np.array([*(value == "true" for value in made.values), -1])[cells]
        np.testing.assert_array_equal(pair.cells(dataset), cells)


def test_a_wide_table_says_what_was_left_out():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.lognormal(size=(500, 300))).add_prefix("x")
    with pytest.warns(UserWarning, match="60 most useful of the 300 columns"):
        assert set(suggest_formulas(X, X.x250 > X.x7)[0].columns) == {"x250", "x7"}


@pytest.mark.parametrize("n_rows", [0, 1, 49, 80])
def test_tables_with_nothing_to_learn(n_rows):
    X = pd.DataFrame({"a": np.arange(n_rows), "b": np.nan, "c": 1.0, "d": np.arange(n_rows) % 7})
    for numeric in (False, True):
        assert not suggest_formulas(X, np.ones(n_rows), numeric=numeric)


def test_scores_on_rows_that_picked_a_formula_are_marked(tmp_path):
    plain = table_of(loans())
    step = found_in(plain)[0].step
    for each, is_marked in ((step, True), (replace(step, is_suggested=False), False)):
        dataset = plain.with_step(each).dataset()
        for design in (trials.cross_validation(dataset), trials.hold_out(dataset, 0.3)):
            assert ("optimistic" in " ".join(design.notes)) == is_marked

    def changed(document, change):
        return document.with_table(change(document.table))

    def add(table):
        return table.with_step(step)

    def set_aside(table):
        return table.with_hold_out(HoldOut())

    fair = changed(changed(Document(plain), set_aside), add)
    late = changed(changed(Document(plain), add), set_aside)
    dealt_again = changed(fair, lambda table: table.with_hold_out(HoldOut(0.4)))
    redone = changed(changed(late, lambda table: table.with_steps(())), add)
    save_project(tmp_path / "p.granapp", late)
    documents = fair, redone, late, dealt_again, load_project(tmp_path / "p.granapp")
    assert [each.has_seen_test_rows(each.learner) for each in documents] == [0, 0, 1, 1, 1]
    assert not trials.on_test_rows(fair.table.dataset()).has_picked_formula


def test_the_command_prints_what_derive_takes(tmp_path, capsys):
    path = str(tmp_path / "loans.csv")
    loans().rename(columns={"debt": 'debt = "all"'}).to_csv(path, index=False)
    assert main(["suggest", path, "--target", "default"]) == 0
    printed = capsys.readouterr()
    assert "less error; accuracy from" in printed.err
    assert "optimistic" in printed.err
    (line,) = printed.out.splitlines()
    assert main(["suggest", path, "--target", "default", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["suggestions"][0]["derive"] == line
    assert main(["suggest", path, "--target", "default", "--derive", line]) == 0
    printed = capsys.readouterr()
    assert not printed.out
    assert "No formula clearly improves" in printed.err
