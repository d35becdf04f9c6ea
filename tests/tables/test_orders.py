import json
import random

import pandas as pd
import polars as pl
import pyreadstat
import pytest

import granapp
from granapp.cli import main
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.exports.tree_json import tree_from_dict, tree_to_dict
from granapp.project.document import Document
from granapp.project.project_file import load_project, save_project
from granapp.tables.reading import open_table
from granapp.tables.replacing import read_like, replaced
from granapp.tables.samples import SAMPLES

LIKERT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")


def written(path, values, times=8):
    cells = list(values) * times
    random.Random(0).shuffle(cells)
    labels = ["yes" if values.index(cell) > 1 else "no" for cell in cells]
    pd.DataFrame({"q": cells, "class": labels}).to_csv(path, index=False)
    return path


@pytest.mark.parametrize(
    "scale",
    [
        "STRONGLY DISAGREE|Neither agree nor disagree|somewhat_agree|Strongly agree",
        "1 - Disagree strongly|2 - Disagree|3 - Undecided|4 - Agree",
        "Very dissatisfied|Dissatisfied|Satisfied|Very satisfied",
        "Extremely unlikely|Unlikely|Likely|Extremely likely",
        "Not at all important|Not very important|Slightly important|Very important",
        "No, not rude at all|Yes, somewhat rude|Yes, very rude",
        "Strongly oppose|Oppose|Support|Strongly support",
        "Never|Rarely|Sometimes|Often|Always",
        "Never|Once a year or less|Once a month or less|A few times per week|Every day",
        "Never|Less than monthly|Monthly|Weekly|Daily",
        "Poor|Fair|Good|Very good|Excellent",
        "very low|Low|Medium|High|Very-High",
        "low|med|high|vhigh",
        "XS|S|M|L|XL",
        "None|Mild|Moderate|Severe",
        "High school degree|Some college|Bachelor's degree|Master's|PhD",
        "非常不同意|不同意|一般|同意|非常同意",
        "强烈反对|反对|中立|赞成",
        "很不满意|不太满意|比较满意|很满意",
        "完全不可能|不可能|有点可能|非常可能",
        "从不|很少|有时|经常|总是",
        "从不|每月一次|每周一次|每周几次|每天",
        "很低|较低|中等|较高|很高",
        "差|中|良|优",
        "小|中|大",
        "640-644|735-739|830-834",
        "<=30|31…40|>40",
        "18-29|30 to 44|45–60|> 60",
        "Under 18|18-64|65+",
        "$0 - $24,999|$25,000 - $49,999|$100,000 - $149,999|150000",
        "Less than $10k|$10k to $50k|$50k or more",
        "< 1 year|1 year|2 years|10+ years",
        "0-6 months|6 months - 1 year|1-2 years|More than 2 years",
        "Under 5 ft.|5'0\"|5'9\"|5'11\"|6'6\" and above",
        "(-inf, -2.5]|(-2.5, 10]|(10, inf)",
        "18岁以下|18-25岁|26~35岁|60岁及以上",
        "3000元以下|3000-5000元|5000-1万|1-2万|2万以上",
        "1|2|3|4+",
    ],
)
def test_common_scales_are_recognised_with_stray_answers_off_them(tmp_path, scale):
    steps, strays = tuple(scale.split("|")), ("Don’t know", "Prefer not to say", "不清楚")
    column = open_table(written(tmp_path / "t.csv", steps + strays)).column("q")
    assert column.named_kind is Kind.ORDINAL
    assert (column.values[: len(steps)], set(column.unranked)) == (steps, set(strays))


@pytest.mark.parametrize(
    "values",
    [
        "red|green|blue",
        "low|high",
        "low|medium|high|purple",
        "2-1|0-3|1-1",
        "10-30|20-40|30-50",
        "007|012|013",
        "12a|14a|15a",
        "1-5 kg|6-10 cm|11-20 kg",
        "very happy|very tired|very rich",
        "yes|no|other",
        "1st street|2nd street|3rd street",
        "S|C|Q",
    ],
)
def test_other_categories_stay_unordered(tmp_path, values):
    table = open_table(written(tmp_path / "t.csv", values.split("|"), 12))
    assert table.column("q").named_kind is Kind.NOMINAL


def test_the_samples_and_exercises_from_books_are_left_as_they_are(tmp_path):
    tables = [open_table(sample.path) for sample in SAMPLES]
    tables.append(open_table(written(tmp_path / "t.csv", ["high", "medium", "low"], 5)))
    assert not any(column.is_ordered for table in tables for column in table.columns)


def test_the_guess_is_told_and_can_be_taken_back(tmp_path):
    path = written(tmp_path / "t.csv", LIKERT)
    table = open_table(path)
    assert "“Neutral” < “Agree”" in table.notes[-1]
    plain = table.with_kind("q", Kind.NOMINAL).column("q")
    assert (plain.is_ordered, list(plain.values)) == (False, list(pd.read_csv(path).q.unique()))


def test_files_declare_orders_with_steps_that_no_row_has(tmp_path):
    labels = {1: "zinc", 2: "tin", 3: "gold", 4: "ruby", 9: "Refused"}
    frame = pd.DataFrame({"q": [3, 1, 4, 9], "plain": [3, 1, 4, 9], "class": list("abab")})
    pyreadstat.write_sav(
        frame,
        tmp_path / "t.sav",
        variable_value_labels={"q": labels, "plain": labels},
        variable_measure={"q": "ordinal", "plain": "nominal"},
    )
    texts = pl.Series(frame.q.map(labels).tolist())
    columns = {"q": texts.cast(pl.Enum(labels.values())), "plain": texts, "class": list("abab")}
    pl.DataFrame(columns).write_parquet(tmp_path / "t.parquet")
    for name in ("t.sav", "t.parquet"):
        table = open_table(tmp_path / name)
        column = table.column("q")
        assert (column.values, column.unranked) == (tuple(labels.values()), ("Refused",))
        assert not table.column("plain").is_ordered
        assert "tin" not in table.with_target("q").dataset().schema.classes


def test_the_order_is_saved_in_projects_and_trees_and_kept_for_new_data(tmp_path):
    bands = ["10-19", "30-39", "40-49", "n/a"]
    table = open_table(written(tmp_path / "t.csv", bands))
    schema = table.dataset().schema
    save_project(tmp_path / "t.granapp", Document(table))
    assert load_project(tmp_path / "t.granapp").table.dataset().schema == schema
    tree = grow(table.dataset(), settings_for("cart"))
    assert tree_from_dict(tree_to_dict(tree)).schema == schema
    new = read_like(table, written(tmp_path / "new.csv", ["50+", "20-29", "10-19", "huh"]), Job())
    column = replaced(table, new, Job())[0].column("q")
    assert column.values == ("10-19", "20-29", "30-39", "40-49", "50+", "huh")
    assert column.unranked == ("huh",)


def test_any_column_can_be_ordered_on_the_command_line_and_in_python(tmp_path, capsys):
    steps = ["level 1", "level 2", "level 10", "unknown"]
    path = written(tmp_path / "t.csv", steps)
    main(["columns", str(path), "--json", "--ordinal", "q"])
    entry = json.loads(capsys.readouterr().out)["columns"][0]
    assert (entry["kind"], entry["values"], entry["off_the_scale"]) == ("ordinal", steps, steps[3:])
    frame = granapp.read_table(path, ordinal="q")
    [column] = granapp.TreeClassifier().fit(frame[["q"]], frame["class"]).tree_.schema.columns
    assert (column.values, column.n_ranked) == (tuple(steps), 3)


def test_a_polars_enum_is_ordered():
    frame = pl.DataFrame({"q": pl.Series(["z", "x"], dtype=pl.Enum(list("zyxw")))})
    model = granapp.TreeClassifier("id3").fit(frame, ["a", "b"])
    assert model.predict(pl.DataFrame({"q": ["y", "w"]})).tolist() == ["a", "b"]
