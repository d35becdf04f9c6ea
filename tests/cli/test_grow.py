import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from granapp.cli import main
from granapp.exports.formats import FORMATS
from granapp.tables.samples import SAMPLES

ROOT = Path(__file__).parents[2]
TIC_TAC_TOE = str(next(sample.path for sample in SAMPLES if sample.path.stem == "tic-tac-toe"))


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{i + 1},{'pq'[i % 2]},{'否是'[i % 2]}\n" for i in range(30))
    Path("table.txt").write_text("id,x,y\n" + rows, encoding="utf-8")
    return "table.txt"


def without_display(code):
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    environment |= {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-c", f"import sys; from granapp.cli import main; {code}"]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_grow_prints_the_tree_and_says_on_standard_error_what_it_assumed(table, capsys):
    assert main(["grow", table, "--strategy", "id3"]) == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines()[1:] == ["├─ x = p → 否 (15 rows)", "└─ x = q → 是 (15 rows)"]
    assert "Set aside: id (row number)" in printed.err


def test_options_reach_the_engine(tmp_path, capsys):
    options = ["--strategy", "lookahead", "--eta", "0.5", "--base", "0", "--seed", "3"]
    assert main(["grow", TIC_TAC_TOE, *options, "-q", "-o", str(tmp_path / "t.JSON")]) == 0
    nodes = json.loads((tmp_path / "t.JSON").read_text())["nodes"]
    assert sum(node["column"] is None for node in nodes) == 175
    assert capsys.readouterr().out == ""


def test_every_ending_is_written_without_a_display_and_qt_loads_only_for_pictures(table):
    def call(is_drawn):
        outputs = [f"-otree{each.ending}" for each in FORMATS.values() if each.is_drawn == is_drawn]
        return f"assert main({['grow', table, '--strategy', 'id3', *outputs]}) == 0"

    result = without_display(f"{call(False)}; assert 'PySide6' not in sys.modules; {call(True)}")
    assert result.returncode == 0, result.stderr
    assert "是" in result.stdout
    starts = {
        **{".png": b"\x89PNG", ".svg": b"<?xml", ".pdf": b"%PDF", ".html": b"<!DOCTYPE html>"},
        **{".json": b"{", ".txt": b"y: ID3", ".dot": b"digraph", ".py": b'"""', ".sql": b"SELECT"},
        ".tex": b"% !TEX program = xelatex",
    }
    for ending in FORMATS:
        assert Path("tree" + ending).read_bytes().startswith(starts[ending])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_without_a_display_gives_one_message(table):
    result = without_display(f"sys.exit(main([{table!r}]))")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no display" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_in_another_encoding_reaches_the_report(table):
    Path(table).rename("caf\udce9.csv")
    result = without_display("sys.exit(main(['grow', 'caf\\udce9.csv', '-o', 'report.html']))")
    assert result.returncode == 0, result.stderr
    assert "caf?.csv" in Path("report.html").read_text(encoding="utf-8")


def test_a_closed_pipe_is_no_error(table):
    close = "import os; reader, writer = os.pipe(); os.close(reader); os.dup2(writer, 1)"
    result = without_display(f"{close}; sys.exit(main(['columns', {table!r}]))")
    assert result.returncode == 0
    assert result.stderr.endswith("Set aside: id (row number).\n")


@pytest.mark.parametrize(
    ("options", "strategy"),
    [("--eta 0.5", "lookahead"), ("--leaf-price 2", "genetic"), ("--max-depth 2", "auto")],
)
def test_options_that_the_default_strategy_lacks_choose_one_that_has_them(
    options, strategy, table, capsys
):
    assert main(["grow", table, *options.split(), "-o", "t.json"]) == 0
    assert json.loads(Path("t.json").read_bytes())["settings"]["strategy"] == strategy
    assert (f"The strategy is {strategy}" in capsys.readouterr().err) == (strategy != "auto")


def test_grow_names_the_setting_that_stopped_leaves(capsys):
    assert main(["grow", TIC_TAC_TOE, "--strategy", "id3", "--max-depth", "1"]) == 0
    assert "stopped: 3. Max depth" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("grow absent.csv", "absent.csv"),
        ("grow table.txt --target z", "no column “z”"),
        ("grow table.txt --strategy id4", "no strategy 'id4'"),
        ("grow table.txt --strategy id3 --eta 0.3", "--eta is not an option of id3"),
        ("grow table.txt --strategy id3 --confidence 0.1", "only with --prune pessimistic"),
        ("grow table.txt --strategy lookahead --eta 2", "eta must be a number from 0 to 1"),
        ("grow table.txt --max-depth deep", "--max-depth"),
        ("grow table.txt --depth 3", "--depth"),
        ("grow table.txt --dpi 5", "--dpi must be"),
        ("grow table.txt -o tree.json -o tree.bmp", "tree.bmp"),
        ("grow table.txt -o absent/tree.json", "no folder absent"),
        ("grow table.txt -o table.txt", "the table itself"),
        ("grow table.txt -o " + "x" * 300 + ".json", "xxx.json"),
        ("compare table.txt --folds 1", "number of folds"),
        ("grwo table.txt", "there is 'grow'"),
    ],
)
def test_bad_input_gives_one_message_and_status_2_and_writes_nothing(
    arguments, cause, table, capsys
):
    before = Path(table).read_bytes()
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
    assert [each.read_bytes() for each in Path().iterdir()] == [before]
