import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp.cli import main
from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Question
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import predict_file
from granapp.project.document import Document
from granapp.project.growing import tree_of
from granapp.project.project_file import load_project, save_project
from granapp.project.replacing import replacement_of
from granapp.tables.hold_out import HoldOut
from granapp.tables.reading import open_table
from granapp.tables.table import Role
from granapp.text.moves import MoveTexts
from tests.tables.test_hold_out import customers, where

BY_PLAN = Edits((Edit((), Question("plan", Kind.NOMINAL, (("a",), ("b",), ("c",)))),))


@pytest.fixture
def saved(tmp_path):
    def save(frame, name="june.csv"):
        frame.to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return save


@pytest.fixture
def may(saved):
    def document(frame=None, hold_out=None):
        table = open_table(saved(customers() if frame is None else frame, "may.csv"))
        table = table.with_target("left").with_hold_out(hold_out)
        return Document(table, settings_for("cart", max_depth=3), BY_PLAN)

    return document


def found_in(document, path):
    return replacement_of(document, tree_of(document, document.table.dataset(), Job()), path, Job())


def test_columns_and_edits_are_kept_and_changes_are_named(may, saved):
    document = may(customers().assign(shop=np.arange(300) % 5, region="north"))
    table = document.table.with_kind("shop", Kind.NOMINAL).with_role("spend", Role.IGNORED)
    document = replace(document, table=table.with_order("plan", ["c", "b", "a"]))
    june = customers(400, 1).assign(shop=np.arange(400) % 4, agent="x")
    june["plan"] = np.resize(["A", "b", "c", "d"], 400)
    found = found_in(document, saved(june.rename(columns={"age": "AGE"}).iloc[:, ::-1]))
    assert {
        "Missing columns: “region”.",
        "New columns, which are set aside: “agent”.",
        "plan has new values: “d”.",
        "shop no longer has “4”.",
    } == set(found.notes)
    after, dataset = found.applied(document, False, Job())
    columns = {column.name: column for column in dataset.schema.columns}
    assert (set(columns), columns["shop"].kind) == ({"plan", "age", "shop"}, Kind.NOMINAL)
    assert columns["plan"].values == ("c", "b", "a", "d")
    assert tree_of(after, dataset, Job()).edited[0]
    assert "match no branch are in no segment: 100" in MoveTexts(found.moves).notes()[-1]


@pytest.mark.parametrize("is_numeric", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_kept_tree_predicts_as_before_and_counts_the_new_rows(may, saved, is_numeric, seed):
    document = replace(may(customers(300, 0, is_numeric)), settings=settings_for("cart"))
    june = customers(150, seed + 1, is_numeric).sample(frac=1, random_state=seed)
    path = saved(june[june.plan != "b"] if seed else june)
    found = found_in(document, path)
    after, dataset = found.applied(document, True, Job())
    save_project(path.with_suffix(".granapp"), after)
    old = found.moves.tree
    expected = old.prediction[predict_file(old, path).ends]
    for tree in (after.kept_tree, load_project(path.with_suffix(".granapp")).kept_tree):
        ends = route(tree, dataset.cells, dataset.n_rows)
        is_matched = old.is_leaf[predict_file(old, path).ends]
        assert tree.prediction[ends][is_matched] == pytest.approx(expected[is_matched])
        assert (tree.n_rows[0], tree.n_rows.min() > 0) == (dataset.n_rows, True)


def test_dates_and_classes_are_read_as_in_the_old_file(may, saved):
    frame = customers().assign(day=[f"{1 + row % 28:02}/05/2024" for row in range(300)])
    frame["left"] = (frame.left == "yes") * 1
    june = frame.assign(day=np.resize(["01/06/2024", "02/06/2024"], 300), left=frame.left * 1.0)
    dataset = found_in(may(frame), saved(june)).table.dataset()
    assert pd.Timestamp(dataset.cells[-1][0], unit="s") == pd.Timestamp("2024-06-01")
    assert dataset.schema.classes == ("0", "1")


def test_a_file_without_the_target_shows_sizes_and_replaces_nothing(may, saved):
    june = customers(600, 1).drop(columns="left")
    found = found_in(may(), saved(june[june.plan != "a"]))
    assert (found.table, found.moves.has_rates, found.moves.size_moved.any()) == (None, False, True)
    assert "only sizes" in MoveTexts(found.moves).findings()[-1]


def test_a_file_without_a_column_that_the_tree_asks_can_only_grow_it_again(may, saved):
    found = found_in(may(), saved(customers(300, 1).drop(columns="plan")))
    assert (found.moves, found.can_keep_tree, found.table.n_rows) == (None, False, 300)
    assert "edits does not fit" in found.notes[-1]
    with pytest.raises(InputError, match="none of this table's columns"):
        found_in(may(), saved(pd.DataFrame({"x": ["a", "b"], "y": [1, 2]})))


def test_after_a_reload_old_rows_keep_their_side_and_only_new_ones_are_compared(may, saved):
    frame = customers(500).dropna().drop_duplicates(["plan", "age", "spend"])
    document = may(frame[:300], HoldOut())
    was_test = document.table.dataset().test.labelled
    assert (
        "too few new rows" in MoveTexts(found_in(document, document.table.path).moves).findings()[0]
    )
    found = found_in(document, saved(frame[::-1], "may.csv"))
    is_test = found.table.dataset().test.labelled[::-1]
    assert (is_test[:300] == was_test).all()
    assert is_test[300:].sum() == round(0.3 * (len(frame) - 300))
    assert (found.moves.before.rows[-1], found.moves.after.rows[-1]) == (300, len(frame) - 300)


def test_a_condition_for_test_rows_is_applied_to_the_new_file_if_it_fits(may, saved):
    document, june = may(hold_out=where("age >= 60")), customers(300, 1)
    assert (found_in(document, saved(june)).table.dataset().test.labelled == (june.age >= 60)).all()
    found = found_in(document, saved(june.assign(age=june.age + 60)))
    assert found.table.hold_out is None
    assert any("has no test rows" in note for note in found.notes)


def test_the_command_line_holds_out_replaces_and_compares(may, saved, tmp_path, capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    document, project, tree = may(), tmp_path / "may.granapp", tmp_path / "tree.json"
    save_project(project, document)
    june = saved(customers(400, 1).assign(left="no"))
    grow = ("grow", document.table.path, "--target", "left", "--strategy", "cart", "--max-depth", 1)
    assert "on 75 test rows, accuracy" in run(*grow, "--hold-out", 0.25)[1]
    count = (customers().age >= 60).sum()
    assert f"on {count} test rows" in run(*grow, "--hold-out-where", "age >= 60", "-o", tree)[1]
    assert f"{count} rows held out" in run("compare", *grow[1:], "--hold-out-where", "age>=60")[1]
    assert run(*grow, "--hold-out", 0.25, "--hold-out-where", "age >= 60")[0] == 2
    assert run(*grow, "--data", june)[0] == 2
    _, printed, notes = run("grow", project, "--data", june, "--keep-tree")
    assert "rate ▼" in printed
    assert "kept from may.csv" in notes
    records = json.loads(run("segments", tree, june, "--moves", "--json")[1])
    assert (records[0]["rate_now"], records[0]["rate_moved"]) == (0, True)


def test_test_figures_are_marked_only_while_some_test_rows_guided_the_edits(may, saved):
    early = replace(may(hold_out=HoldOut()), early_edits=BY_PLAN)
    early = replace(early, tuned=frozenset([early.settings]))

    def after(document, frame):
        new = found_in(document, saved(frame)).applied(document, False, Job())[0]
        return new.has_seen_test_rows(new.learner), bool(new.tuned)

    unseen = customers(300, 1).assign(age=lambda frame: frame.age + 0.5)
    assert after(early, pd.concat([customers(), unseen])) == (True, True)
    assert after(early, unseen) == (False, False)
    assert after(may(hold_out=HoldOut()), pd.concat([customers(), unseen])) == (False, False)


def test_counts_that_are_divided_afresh_mark_the_edits(may, saved):
    counted = customers().assign(age=lambda frame: frame.age // 20).drop(columns="spend")
    counted = counted.value_counts().reset_index()
    document = may(counted, HoldOut())
    assert document.table.weights_are_counts
    new = found_in(document, saved(counted[::-1])).applied(document, False, Job())[0]
    assert new.has_seen_test_rows(new.learner)
