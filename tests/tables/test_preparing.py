import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from granapp import TreeClassifier, read_table
from granapp.cli import main
from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Question
from granapp.engine.growing.grow import grow
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import predict_file
from granapp.exports.tree_json import tree_to_dict
from granapp.exports.tree_json.reader import tree_from_dict
from granapp.project.changing import with_changed_table
from granapp.project.document import Document
from granapp.project.growing import tree_of
from granapp.project.project_file import load_project, save_project
from granapp.project.replacing import replacement_of
from granapp.tables.formulas.writing import conditions_text
from granapp.tables.hold_out import HoldOut
from granapp.tables.preparing.editing import with_step_replaced
from granapp.tables.reading import table_from_text
from granapp.tables.rereading import with_choices_of
from granapp.tables.table import Role
from granapp.text.wording import rule_conditions
from tests.tables.random_steps import loans, random_steps


def table_of(frame):
    return table_from_text(frame.to_csv(index=False), "loans").with_target("late")


def contents(table):
    """All that a tree could learn from."""
    dataset = table.dataset()
    schema = replace(dataset.schema, preparation=None)
    return schema, repr([each.tolist() for each in (*dataset.cells, dataset.targets)])


def texts(table, name):
    return table.column(name).source.texts_of(slice(None))


def test_a_filtered_table_has_only_its_rows_and_their_values():
    frame = loans(300, 0)
    table = table_of(frame).with_step(Filter("region IN ('eu', 'UK') AND age >= 18"))
    kept = frame[frame.region.isin(["EU", "UK"]) & (pd.to_numeric(frame.age) >= 18)]
    assert (table.file_rows.tolist(), table.n_file_rows) == (list(kept.index), 300)
    assert {name: texts(table, name) for name in frame} == kept.to_dict("list")
    assert set(table.column("region").values) == {"EU", "UK"}
    assert [c.missing for c in table.columns] == (kept == "").sum().tolist()
    assert f"keeps {len(kept)} of the 300 rows" in table.notes[0]
    assert contents(table.with_steps([])) == contents(table_of(frame))
    with pytest.raises(InputError, match=r"keeps no row.*no value “Mars”"):
        table.with_step(Filter("region = 'Mars'"))


def test_values_are_merged_made_missing_and_cut_into_bands():
    table = table_from_text("n,w,y\n5,a,p\n999,b,q\n30,c,p\n31,d,q\n,A,p\n", "t").with_target("y")
    table = table.with_kind("w", Kind.ORDINAL).with_order("w", "dcba")
    table = table.with_steps(
        [
            Recode("n", (("999", None),)),
            Bands("n", (30, 10)),
            Recode("w", (("b", "mid"), ("c", "mid"), ("d", None))),
        ]
    )
    assert texts(table, "n") == ["<= 10", "", "(10, 30]", "> 30", ""]
    assert texts(table, "w") == ["a", "mid", "mid", "", "A"]
    bands, words = table.dataset().schema.columns
    assert (bands.is_ordered, words.values[: words.n_ranked]) == (True, ("mid", "a"))


def test_roles_and_kinds_outlast_changes_of_the_steps():
    table = table_of(loans(200, 1)).with_steps(random_steps(1))
    table = table.with_kind("month", Kind.NOMINAL).with_role("income", Role.IGNORED)
    table = table.with_role("home", Role.GROUP).with_target("flag")
    steps = with_step_replaced(table.steps, 0, Rename("net income", "pay"))
    assert steps[3] == Formula("ratio", "debt / pay")
    steps = with_step_replaced(steps, 7, Formula("is odd", "debt % 500 <> 0"))
    table = table.with_steps(with_step_replaced(with_step_replaced(steps, 4, None), 1, None))
    assert (table.target, table.n_rows, table.group_column.name) == ("is odd", 200, "home; 'town'")
    assert table.column("pay").role is Role.IGNORED
    assert table.column("month").kind is Kind.NOMINAL
    with pytest.raises(InputError, match="is the target"):
        table.with_steps(table.steps[:2])


def test_reading_a_column_another_way_reaches_the_steps_that_use_it():
    table = table_from_text("a,y\nnone,p\none,q\n2,p\n", "t").with_target("y")
    table = table.with_step(Recode("a", (("none", "0"), ("one", "1")))).with_kind("a", Kind.NUMERIC)
    assert texts(table.with_step(Formula("b", "a * 2")), "b") == ["0", "2", "4"]


def test_columns_that_a_formula_ties_to_the_target_are_set_aside():
    table = table_of(loans(100, 0)).with_step(Formula("bad", "late = 'yes' AND age > 30"))
    assert table.column("bad").role is Role.IGNORED
    table = table.with_target("bad")
    assert {c.name for c in table.columns if c.role is Role.IGNORED} == {"late", "age"}
    table = table.with_role("age", Role.FEATURE).with_step(Rename("age", "years"))
    assert table.column("years").role is Role.FEATURE
    assert table.with_target("region").column("late").role is Role.FEATURE


def test_no_filter_turns_a_training_row_into_a_test_row(tmp_path):
    table = table_of(loans(600, 2)).with_step(Filter("age < 40")).with_hold_out(HoldOut())
    is_test = dict(zip(table.file_rows.tolist(), table.test_shares().tolist(), strict=True))
    table = table.with_steps([Filter("age > 60")])
    assert table.test_shares().mean() == pytest.approx(0.3, abs=0.02)
    save_project(tmp_path / "a.granapp", Document(table))
    shares = load_project(tmp_path / "a.granapp").table.with_steps([]).test_shares()
    assert {row: shares[row] for row in is_test} == is_test
    assert shares.mean() == pytest.approx(0.3, abs=0.02)


def test_test_rows_follow_their_column_and_its_formula():
    frame = loans(200, 0)
    table = table_of(frame).with_step(Formula("year", "YEAR(opened)"))
    table = table.with_hold_out(HoldOut(where="year >= 2020 AND age > 20"))
    renamed = table.with_step(Rename("year", "first year"))
    assert (renamed.hold_out.where, renamed.dealt) == (
        '"first year" >= 2020 AND age > 20',
        table.dealt,
    )
    moved = table.with_steps([Formula("year", "YEAR(closed)")])
    expected = (frame.closed >= "2020") & (pd.to_numeric(frame.age) > 20)
    assert moved.test_shares().tolist() == expected.tolist()
    with pytest.raises(InputError, match="test rows are chosen by"):
        table.with_steps([])


@pytest.mark.parametrize("seed", range(3))
def test_only_these_rows_keeps_the_rows_of_any_node(seed):
    table = table_of(loans(150, seed))
    table = table.with_steps([*random_steps(seed)[:4], Bands("age", (30, 50))])
    dataset = table.dataset()
    tree = grow(dataset, settings_for("id3", split="binary", max_depth=5))
    ends = route(tree, dataset.cells, dataset.n_rows)
    for node in range(1, tree.n_nodes):
        kept = table.with_step(Filter(conditions_text(rule_conditions(tree, node)))).file_rows
        assert kept.tolist() == [row for row, end in enumerate(ends) if node in tree.path(end)]


def test_edits_and_costs_follow_new_names():
    table = table_of(loans(200, 0))
    groups = (("EU", "UK"), ("US", "Asia", "Côte d'Or", "华东", None))
    edits = Edits((Edit((), Question("region", Kind.NOMINAL, groups)),))
    settings = settings_for("cart", costs={("yes", "no"): 5})
    document = Document(table, settings, edits, positive="yes")
    before = tree_of(document, table.dataset(), Job())
    changed = table.with_steps(
        [
            Rename("region", "area"),
            Recode("area", (("EU", "Europe"), ("UK", "Europe"))),
            Rename("late", "outcome"),
            Recode("outcome", (("yes", "bad"),)),
        ]
    )
    document, change = with_changed_table(document, changed, table.dataset(), changed.dataset())
    after = tree_of(document, changed.dataset(), Job())
    assert (change, document.positive, document.settings.costs) == ("", "bad", (("bad", "no", 5),))
    assert (after.edited[0], after.n_rows[1]) == (True, before.n_rows[1])
    kept = replace(document, kept_tree=after)
    renamed = changed.with_step(Rename("area", "zone"))
    kept, _ = with_changed_table(kept, renamed, changed.dataset(), renamed.dataset())
    assert tree_to_dict(kept.kept_tree)["nodes"][0]["column"] == "zone"


def test_steps_are_saved_read_again_and_applied_to_new_data(tmp_path):
    def prepared(frame):
        table = table_of(frame).with_steps(random_steps(4)).with_kind("month", Kind.NOMINAL)
        return table.with_role("debt", Role.IGNORED).with_role("sort", Role.IGNORED)

    may, june = loans(300, 0), loans(400, 1)
    table = prepared(may)
    save_project(tmp_path / "a.granapp", Document(table, settings_for("cart", max_depth=3)))
    document = load_project(tmp_path / "a.granapp")
    for same in (document.table, with_choices_of(table_of(may), table)):
        assert (same.steps, contents(same)) == (table.steps, contents(table))
    assert texts(document.table.with_steps([]), "net income") == list(may["net income"])

    june.to_csv(tmp_path / "june.csv", index=False)
    tree = tree_of(document, document.table.dataset(), Job())
    new, expected = replacement_of(document, tree, tmp_path / "june.csv", Job()), prepared(june)
    assert (new.table.steps, new.can_keep_tree) == (table.steps, True)
    for column in expected.columns:
        assert texts(new.table, column.name) == texts(expected, column.name)
        assert new.table.column(column.name).role is column.role
    june.drop(columns="age").to_csv(tmp_path / "june.csv", index=False)
    with pytest.raises(InputError, match=r"Only rows where.*no column “age”"):
        replacement_of(document, tree, tmp_path / "june.csv", Job())


def test_new_rows_outside_the_filter_are_flagged_and_not_scored(tmp_path):
    table = table_of(loans(300, 0)).with_steps([Filter("age >= 40"), Rename("late", "y")])
    tree, new = grow(table.dataset(), settings_for("cart", max_depth=2)), loans(100, 1)
    new.to_csv(tmp_path / "new.csv", index=False)
    prediction, is_inside = predict_file(tree, tmp_path / "new.csv"), pd.to_numeric(new.age) >= 40
    flags = prediction.flags.texts_of(slice(None))
    assert ["outside the filter" not in flag for flag in flags] == is_inside.tolist()
    assert prediction.scoring.n_rows == is_inside.sum()


def test_a_tree_carries_no_names_that_a_formula_read():
    frame = loans(200, 0).assign(name=[f"{'Mrs' if n % 3 else 'Dr'} Person{n}" for n in range(200)])
    table = table_of(frame).with_role("name", Role.IGNORED)
    table = table.with_step(Formula("doctor", "name LIKE 'dr %'"))
    assert "Person" not in json.dumps(tree_to_dict(grow(table.dataset(), settings_for("id3"))))


@pytest.mark.parametrize(
    "step",
    [
        {"step": "formula", "column": "r", "expression": "__import__('os').system('x')"},
        {"step": "formula", "column": "r", "expression": "(" * 5_000},
        {"step": "formula", "column": "r", "expression": 1},
        {"step": "bands", "column": "debt", "cuts": ["1"]},
        {"step": "rename", "column": "debt", "name": "age"},
        {"step": "run", "column": "r"},
    ],
)
def test_a_tree_with_a_damaged_step_is_refused(step):
    table = table_of(loans(50, 0)).with_step(Formula("r", "debt / age"))
    saved = tree_to_dict(grow(table.dataset(), settings_for("id3")))
    assert tree_from_dict(saved).schema == table.dataset().schema
    saved["preparation"]["steps"] = [step]
    with pytest.raises(InputError):
        tree_from_dict(saved)


def test_the_command_line_and_python_prepare_alike(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    loans(300, 0).to_csv("may.csv", index=False)
    loans(80, 1).to_csv("june.csv", index=False)
    options = [
        *("--rename", "net income", "income", "--recode", "income", "999", ""),
        *(
            "--derive",
            "ratio = debt / income",
            "--derive",
            "size = IF(debt > 3000, 'big', 'small')",
        ),
        *("--where", "age >= 18", "--bands", "age", "30,50", "--ordinal", "size"),
        *("--target", "late", "--hold-out-where", "YEAR(opened) >= 2022"),
    ]
    assert main(["columns", "may.csv", "--json", *options]) == 0
    kinds = {c["name"]: c["kind"] for c in json.loads(capsys.readouterr().out)["columns"]}
    assert (kinds["income"], kinds["age"], kinds["size"]) == ("numeric", "ordinal", "ordinal")
    assert main(["grow", "may.csv", "--strategy", "id3", "-o", "tree.json", *options]) == 0
    assert main(["predict", "tree.json", "june.csv", "-o", "out.csv"]) == 0
    same = {
        "rename": {"net income": "income"},
        "recode": {"income": {999: None}},
        "derive": ["ratio = debt / income", "size = IF(debt > 3000, 'big', 'small')"],
        "bands": {"age": [30, 50]},
        "ordinal": "size",
    }
    frame = read_table(
        "may.csv", "late", where="age >= 18", hold_out_where="YEAR(opened) >= 2022", **same
    )
    training = frame[~frame.is_test]
    model = TreeClassifier("id3").fit(training[frame.attrs["features"]], training.late)
    expected = pd.read_csv("out.csv").prediction
    for june in (pd.read_csv("june.csv"), read_table("june.csv"), read_table("june.csv", **same)):
        assert np.array_equal(model.predict(june), expected)


def test_rows_outside_the_filter_are_in_no_segment_and_no_test_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    new = loans(200, 1)
    loans(300, 0).to_csv("may.csv", index=False)
    new.to_csv("june.csv", index=False)
    new[pd.to_numeric(new.age) >= 40].to_csv("older.csv", index=False)
    options = ["may.csv", "--target", "late", "--where", "age >= 40", "--strategy", "cart"]
    assert main(["grow", *options, "-q", "-o", "tree.json"]) == 0

    def printed(*command):
        capsys.readouterr()
        assert main([*command, "--json"]) == 0
        return capsys.readouterr()

    moves = (printed("segments", "tree.json", f, "--moves").out for f in ("june.csv", "older.csv"))
    assert next(moves) == next(moves)
    whole, older = (printed("compare", *options, "--test", f) for f in ("june.csv", "older.csv"))
    assert json.loads(whole.out)[0]["accuracy"] == json.loads(older.out)[0]["accuracy"]
    assert "missing or new" not in whole.err


def test_naming_codes_makes_categories_and_naming_amounts_is_refused(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n" + "0.5,0\n1.5,1\n2.5,\n" * 5)
    frame = read_table(path, "x", recode={"y": {0: "no", 1: "yes"}})
    assert frame.y.dropna().tolist() == ["no", "yes"] * 5
    with pytest.raises(InputError, match="holds numbers"):
        read_table(path, "y", recode={"x": {0.5: "small"}})


@pytest.mark.parametrize("condition", ["works", "works = TRUE", "NOT NOT works", "works + 1 = 2"])
def test_a_flag_with_na_as_r_writes_it_is_a_condition(tmp_path, condition):
    (path := tmp_path / "t.csv").write_text("x,works,y\n" + "1,TRUE,a\n2,FALSE,b\n3,NA,a\n" * 5)
    assert read_table(path, "y", where=condition).x.tolist() == [1] * 5


def test_a_formula_may_be_typed_in_full_width_signs(tmp_path):
    (path := tmp_path / "t.csv").write_text("甲,乙,y\n" + "1,2,a\n5,4,b\n" * 5, encoding="utf-8")
    frame = read_table(path, "y", derive=["比＝（甲＋3）／乙＊2－1"])
    assert frame["比"].tolist() == [3, 3] * 5


def test_a_scale_that_is_made_under_a_filter_ranks_the_other_rows_values_too():
    table = table_of(loans(200, 0)).with_step(Filter("age >= 40")).with_kind("age", Kind.ORDINAL)
    age = table.with_steps([]).column("age")
    assert (age.unranked, list(age.values)) == ((), sorted(age.values, key=int))
    assert int(age.values[0]) < 40


def test_columns_that_were_ticked_stay_so_when_a_file_is_read_again(tmp_path):
    frame = loans(200, 0).assign(customer_id=np.arange(200) * 7 % 200 + 1_000)
    table = table_of(frame).with_step(Rename("customer_id", "size"))
    table = table.with_hold_out(HoldOut(where="home = 'EU'"))
    assert {"size", "home"}.isdisjoint(column.name for column in table.features)
    table = table.with_role("size", Role.FEATURE).with_role("home", Role.FEATURE)
    frame.to_csv(tmp_path / "june.csv", index=False)
    document = Document(table, settings_for("cart", max_depth=1))
    tree = tree_of(document, table.dataset(), Job())
    new = replacement_of(document, tree, tmp_path / "june.csv", Job()).table
    for each in (with_choices_of(table_of(frame), table), new):
        assert [c.name for c in each.features] == [c.name for c in table.features]
