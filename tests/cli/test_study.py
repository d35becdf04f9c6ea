import csv
import json
import shutil

import pandas as pd
import pytest
from scipy import stats

from granapp.cli import main
from granapp.resource_files import resource

NAMES = ["iris.csv", "monks-1.arff", "monks-2.arff", "watermelon.csv"]
QUICK = ("--folds", 3, "--repeats", 1)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(["compare", *map(str, (*arguments, *QUICK))]), *capsys.readouterr()

    return run


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tables").mkdir()
    for name in NAMES:
        shutil.copy(resource("samples", name), tmp_path / "tables")
    return tmp_path / "tables"


def test_each_table_has_the_entries_that_it_has_alone(run, folder):
    entries = json.loads(run(*(folder / name for name in NAMES), "--json")[1])
    assert [entry["table"] for entry in entries] == [name for name in NAMES for _ in range(3)]
    for ours, alone in zip(
        entries[3:], json.loads(run(folder / NAMES[1], "--json")[1]), strict=False
    ):
        assert all(ours[key] == alone[key] for key in alone.keys() - {"seconds"})
    columns = [[entry["accuracy"] for entry in entries[place::3]] for place in range(3)]
    assert f"χ² = {stats.friedmanchisquare(*columns).statistic:.2f}" in run(folder)[1]
    assert sum(entry["mean_rank"] for entry in entries[:3]) == pytest.approx(6)


def test_a_bad_file_and_a_repeated_one_do_not_spoil_the_rest(run, folder):
    (folder / "broken.xlsx").write_bytes(b"PK\x03\x04 no workbook")
    status, printed, notes = run(folder, folder / "absent.csv", folder / "iris.csv", "--json")
    assert (status, len(json.loads(printed))) == (0, 12)
    assert "broken.xlsx is left out" in notes
    assert "absent.csv is left out" in notes
    assert run(folder / "absent.csv", folder / "broken.xlsx")[:2] == (2, "")


def test_a_mixed_folder_ranks_classes_and_numbers_apart(run, tmp_path):
    for number in range(10):
        rows = (
            f"{i % 7},{i % 3},{'ab'[i % 2] if number < 7 else i * 1.5 + number}" for i in range(40)
        )
        (tmp_path / f"{number}.csv").write_text("\n".join(["p,q,y", *rows]))
    (tmp_path / "results.tsv").write_text("table\tscore\na\t1\nb\t2\n")
    (tmp_path / "README.txt").write_text("Some tables.")
    strategies = ("--strategy", "id3", "--strategy", "c45", "--strategy", "kendall")
    _, printed, notes = run(tmp_path, *strategies)
    classes, numbers = printed.split("\nR²\n")
    assert ("Over 7 tables" in classes, "C4.5" in classes) == (True, True)
    assert ("Over 3 tables" in numbers, "C4.5" in numbers) == (True, False)
    assert "README.txt, results.tsv" in notes


def test_exports_hold_the_scores_and_keep_names_as_text(run, folder, tmp_path):
    (folder / "iris.csv").rename(folder / "=a_b&c.csv")
    accuracy = json.loads(run(folder, "--json")[1])[0]["accuracy"]
    for ending in ("csv", "xlsx", "tex"):
        assert run(folder, "-o", tmp_path / f"study.{ending}")[0] == 0
    row = next(csv.DictReader((tmp_path / "study.csv").read_text("utf-8-sig").splitlines()))
    assert (row["table"], float(row["accuracy"]), row["folds"]) == ("'=a_b&c.csv", accuracy, "3")
    first = pd.read_excel(tmp_path / "study.xlsx", "accuracy", engine="calamine").iloc[0]
    assert (first["Table"], first["ID3"]) == ("=a_b&c.csv", pytest.approx(accuracy))
    lines = (tmp_path / "study.tex").read_text("utf-8").splitlines()
    line = next(line for line in lines if line.startswith(r"=a\_b\&c.csv & "))
    assert f"{100 * accuracy:.1f}\\%" in line
    assert r"\textbf" in line


def test_a_long_or_wide_latex_table_is_continued_and_scaled(run, folder, tmp_path, monkeypatch):
    monkeypatch.setattr("granapp.exports.study._LATEX_ROWS", 2)
    (folder / "iris.csv").rename(folder / ("鸢尾花" * 12 + ".csv"))
    assert run(folder, "-o", tmp_path / "study.tex")[0] == 0
    source = (tmp_path / "study.tex").read_text("utf-8")
    assert source.startswith(r"% It needs \usepackage{booktabs,graphicx,ctex} and XeLaTeX.")
    assert (r"\caption{Continued.}" in source, source.count("Mean rank")) == (True, 1)


def test_what_a_study_cannot_do_is_refused(run, folder):
    assert "must end in" in run(folder, "-o", "study.doc")[2]
    assert "the table itself" in run(folder, "-o", folder / "iris.csv")[2]
    (folder / "empty").mkdir()
    assert "no table in the folder" in run(folder / "empty")[2]
