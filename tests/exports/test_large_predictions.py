"""A large file takes quicker ways through reading and writing. They must change nothing."""

import csv
import io
import random

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import predict_file
from granapp.exports.predictions.saving import save_prediction
from granapp.exports.sheets import Listed, Sheet, as_plain_text, delimited, save_sheets
from granapp.tables.columns.cells import NumberCells, SpeltNumbers, number_text
from granapp.tables.reading import ReadOptions, open_table
from granapp.text.rules import Rules
from granapp.text.wording import rule_text

ODD_NUMBERS = [
    "",
    "NA",
    "?",
    "1.50",
    "-0.0",
    "1e5",
    "2.5E-3",
    "-999",
    "-999.0",
    "0.10000000000000001",
]
LATE_NUMBERS = [
    "007",
    "+5",
    ".5",
    "5.",
    "7 ",
    "12345678901234567890",
    "0." + "3" * 40,
    "=1+a",
    "<5",
]


def write_rows(path, seed, mark, delimiter, late=()):
    rng = random.Random(seed)
    rows = [["amount", "count", "code", "note", "y"]]
    for _ in range(1500):
        amount, count, code = rng.gauss(0, 5), rng.randrange(5000), rng.randrange(150)
        label = "ab"[(amount > 1) ^ (count > 2500) ^ (code < 10)]
        spelt = rng.choice(ODD_NUMBERS) if rng.random() < 0.1 else f"{amount:.4f}"
        note = rng.choice(["plain", "a, b", 'say "hi"', "=SUM(A1)", "", "é"])
        rows.append([spelt.replace(".", mark), count, code, note, label])
    for row, text in enumerate(late):
        rows[-2 - row][1] = text.replace(".", mark)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


@pytest.mark.parametrize("seed", range(len(LATE_NUMBERS) + 3))
def test_a_file_gives_the_same_in_bulk_as_row_by_row(tmp_path, monkeypatch, seed):
    mark, delimiter = [(".", ","), (",", ";"), (",", ","), (".", "\t")][seed % 4]
    table = open_table(write_rows(tmp_path / "old.csv", 99, ".,"[seed % 3 == 0], ";"))
    tree = grow(table.dataset(), settings_for("id3", max_depth=5))
    path = write_rows(tmp_path / "new.csv", seed, mark, delimiter, LATE_NUMBERS[seed : seed + 1])
    options = ReadOptions(missing=("-999",) * (seed % 2))

    def outcome(ending):
        prediction = predict_file(tree, path, options)
        notes = [*prediction.notes, *save_prediction(prediction, out := tmp_path / f"o{ending}")]
        notes = [note for note in notes if "typing error" not in note]
        if ending == ".xlsx":
            sheet = CalamineWorkbook.from_path(out).get_sheet_by_index(0, load_merged_cells=False)
            return prediction, notes, sheet.to_python()
        return prediction, notes, out.read_bytes()

    ending = {0: ".xlsx", 3: ".tsv"}.get(seed, ".csv")
    _, *expected = outcome(ending)
    monkeypatch.setattr("granapp.tables.reading.delimited.BULK_BYTES", 0)
    monkeypatch.setattr("granapp.tables.reading.bulk._LONGEST_BLOCK", 20_000)
    prediction, *found = outcome(ending)
    assert isinstance(prediction.own[0][1], SpeltNumbers)
    assert found == expected


@pytest.mark.parametrize("n_columns", [1, 2, 5])
@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_text_is_written_as_the_csv_module_writes_it(tmp_path, monkeypatch, n_columns, delimiter):
    monkeypatch.setattr(delimited, "_MOST_ROWS_AT_ONCE", 7)
    rng = random.Random(n_columns)
    columns = [
        ["".join(rng.choices('ab,\t"\n\r =-1é中', k=rng.randrange(4))) for _ in range(200)]
        for _ in range(n_columns)
    ]
    named = [(texts[0], Listed(texts[1:])) for texts in columns]
    path = tmp_path / ("out.csv" if delimiter == "," else "out.tsv")
    save_sheets([Sheet("", named, 199, is_ascii=False)], path, Job(), None)
    expected = io.StringIO()
    rows = zip(*columns, strict=True)
    csv.writer(expected, delimiter=delimiter).writerows(map(as_plain_text, row) for row in rows)
    assert path.read_bytes() == expected.getvalue().encode("utf-8-sig")


@pytest.mark.parametrize("short", [False, True])
def test_shared_rules_are_each_nodes_own_rule(tmp_path, monkeypatch, short):
    monkeypatch.setattr("granapp.text.rules._MOST_KEPT_NODES", 20)
    table = open_table(write_rows(tmp_path / "old.csv", 0, ".", ","))
    tree = grow(table.dataset(), settings_for("id3", split="binary"))
    nodes = random.Random(0).sample(range(tree.n_nodes), tree.n_nodes)
    assert tree.n_nodes > 100
    rules = Rules(tree, short)
    assert list(map(rules.text, nodes)) == [rule_text(tree, node, short) for node in nodes]


def test_a_deep_tree_words_its_rules_from_the_ones_it_keeps(tmp_path):
    path = tmp_path / "deep.csv"
    path.write_text("x,y\n" + "".join(f"{x},{'ab'[x % 2]}\n" for x in range(100)))
    tree = grow(open_table(path).with_target("y").dataset(), settings_for("id3"))
    assert tree.max_depth == 99
    nodes = random.Random(0).sample(range(tree.n_nodes), tree.n_nodes)
    assert [rule_text(tree, node) for node in nodes] == list(map(Rules(tree).text, nodes))


def test_numbers_without_a_spelling_are_written_in_their_shortest_form(tmp_path):
    rng = random.Random(0)
    numbers = [0.0, -0.0, np.nan, 1e-4, 9.9e-5, 1e15, 1e15 - 1, 1e16, 0.1 + 0.2, 5e-324, 1.7e308]
    for _ in range(30_000):
        numbers.append(float(f"{rng.uniform(-10, 10):.{rng.randrange(18)}f}e{rng.randint(-7, 17)}"))
    cells, path = NumberCells(np.array(numbers)), tmp_path / "out.csv"
    save_sheets([Sheet("", [("a", cells), ("b", cells)], len(numbers))], path, Job(), None)
    assert path.read_text().splitlines()[1:] == [f"{t},{t}" for t in map(number_text, numbers)]
