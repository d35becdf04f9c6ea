"""Tables on which tree tools go wrong, from the file to the prediction, by the command line."""

import csv
import json
import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from granapp.cli import main

# Each table, and the branches that it must give.
TABLES = {
    "region,y / NA,a / NA,a / EU,b / None,c": "region = NA → a|region = EU → b|region = None → c",
    "x,y / 1.5,a / ?,a / NA,a / 2.5,b / 3.5,b": "x ≤ 2 or missing → a|x > 2 → b",
    "t;y / 36,5;ok / 36,9;ok / 39,1;ill": "t ≤ 38 → ok|t > 38 → ill",
    "zip,y / 007,a / 7,b / 007,a / 7,b": "zip = 007 → a|zip = 7 → b",
    "x,y / p,0 / p,0 / q,1 / q,1": "x = p → 0|x = q → 1",
    "a,b,y / p,p,no / q,q,yes / p,p,no": "a = p → no|a = q → yes",
    "k,a,b,y / z,0,0,n / z,0,1,y / z,1,0,y / z,1,1,n": (
        "a = 0|b = 0 → n|b = 1 → y|a = 1|b = 0 → y|b = 1 → n"
    ),
    "x,y / p,n / p,n / p,n / q,n / q,n / q,y": "x = p → n|x = q → n",
    "x,y / 16777216.5,a / 16777216.75,b": "x ≤ 16777216.6 → a|x > 16777216.6 → b",
    "x,y / 0.000001,a / 0.000003,b / 0.000005,c": (
        "x ≤ 0.000002 → a|x > 0.000002|x ≤ 0.000004 → b|x > 0.000004 → c"
    ),
    'dept,y / R&D,<=50K / "5"" disk",>50K / R&D,<=50K': 'dept = R&D → <=50K|dept = 5" disk → >50K',
    "x,y / 1,7 / 2,7 / 8,3 / 9,3 / 9,3": "x ≤ 5 → 7|x > 5 → 3",
    "x,y" + " / p,a" * 999 + " / q,b": "x = p → a|x = q → b",
}


@pytest.fixture(params=[[], ["--strategy", "id3"]], ids=["default", "id3"])
def grow(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(lines, *options):
        assert main(["grow", saved(lines), *request.param, "-o", "tree.json", *options]) == 0

    return run


def saved(lines):
    Path("table.csv").write_text(lines.replace(" / ", "\n") + "\n", encoding="utf-8")
    return "table.csv"


def predicted(lines):
    assert main(["predict", "tree.json", saved(lines), "-o", "out.csv"]) == 0
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return [(row["prediction"], row["flags"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize("lines", TABLES, ids=lambda lines: lines[:30])
def test_the_printed_tree_is_the_right_one(lines, grow, capsys):
    grow(lines)
    printed = capsys.readouterr().out.splitlines()[1:]
    assert "|".join(line.lstrip("├└─│ ").split(" (")[0] for line in printed) == TABLES[lines]


def test_an_unseen_value_is_flagged_and_columns_may_come_in_another_order(grow):
    grow("c,d,y / red,u,a / blue,u,b / red,u,a")
    assert predicted("d,c / u,blue / u,red / u,green") == [("b", ""), ("a", ""), ("a", "unseen: c")]


def test_classes_with_a_full_stop_are_named_and_scored(grow, capsys):
    grow("c,y / red,<=50K / blue,>50K")
    predicted("c,y / red,<=50K. / blue,>50K.")
    printed = capsys.readouterr()
    assert "end in a full stop" in printed.err
    assert "Accuracy 100.0%" in printed.out


def test_labels_that_look_like_code_stay_text_in_both_programs(grow):
    cells, classes = ["it's", "b\\c", "=1+1"], ["p", "q", "r"]
    grow("class,y / it's,p / b\\c,q / =1+1,r", "-o", "tree.py", "-o", "tree.sql")
    predict = runpy.run_path("tree.py")["predict"]
    assert [predict({"class": cell}) for cell in cells] == classes
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE data (class)")
        database.executemany("INSERT INTO data VALUES (?)", zip(cells))
        rows = database.execute(Path("tree.sql").read_text(encoding="utf-8")).fetchall()
    assert rows == list(zip(cells, classes, strict=True))


def test_a_rare_class_is_named_and_the_json_stays_clean(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    table = saved("x,y" + " / p,a" * 5 + " / q,b" * 5 + " / r,c")
    assert main(["compare", table, "--strategy", "auto", "--strategy", "id3", "--json"]) == 0
    printed = capsys.readouterr()
    scores = [(each["strategy"], each["accuracy"]) for each in json.loads(printed.out)]
    assert scores == [("auto", pytest.approx(10 / 11)), ("id3", pytest.approx(10 / 11))]
    assert "c (1)" in printed.err
