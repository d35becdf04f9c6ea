import datetime
import runpy
import sqlite3

import numpy as np
import pandas as pd
import pytest
import sqlglot

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Kind
from granapp.exports.sql.query import sql_lines
from granapp.exports.tree_json import tree_from_dict, tree_to_dict
from granapp.tables.reading import table_from_text
from tests.exports.awkward_trees import (
    DEEP_CSV,
    awkward_tree,
    engine_predictions,
    full_tree,
    python_rows,
    random_cells,
    tree_of,
)
from tests.exports.running import by_python, by_sql


def by_duckdb(tree, rows, folder):
    return by_sql(tree, rows, folder, "duckdb")


everywhere = pytest.mark.parametrize("run", [by_python, by_sql, by_duckdb])


@everywhere
@pytest.mark.parametrize("seed", range(12))
def test_exported_code_agrees_with_the_engine_on_awkward_missing_and_unseen_cells(
    run, seed, tmp_path
):
    tree, random = awkward_tree(seed), np.random.default_rng(seed)
    cells = random_cells(random, 600, unseen=True)
    rows = python_rows(random, tree.schema, cells)
    assert run(tree, rows, tmp_path) == engine_predictions(tree, cells)


@everywhere
def test_a_step_of_a_scale_that_had_no_rows_follows_its_side(run, tmp_path):
    scale = pd.Categorical(["b", "e"], list("abcdef"), ordered=True)
    tree = grow(encode(pd.DataFrame({"q": scale}), ["low", "high"]), settings_for("id3"))
    assert run(tree, [{"q": step} for step in "abcdef"], tmp_path) == ["low"] * 3 + ["high"] * 3


@everywhere
@pytest.mark.parametrize("seed", range(6))
def test_exported_code_gives_the_engines_numbers(run, seed, tmp_path):
    tree, random = awkward_tree(seed, kind=Kind.NUMERIC), np.random.default_rng(seed)
    cells = random_cells(random, 300, unseen=True)
    rows, ends = python_rows(random, tree.schema, cells), route(tree, cells, 300)
    assert run(tree, rows, tmp_path) == pytest.approx(tree.prediction[ends], rel=1e-15, abs=0)
    if run is by_python:
        predict_range = runpy.run_path(str(tmp_path / "tree.py"))["predict_range"]
        assert list(map(predict_range, rows)) == list(zip(*tree.range_of(ends), strict=True))


@everywhere
@pytest.mark.parametrize("answers", [["2020-01-31", "2021-03-04"], ["09:30", "17:45"]])
def test_exported_code_gives_dates_and_times_as_text(run, answers, tmp_path):
    table = table_from_text("x,y\np,{}\nq,{}".format(*answers), "table").with_target("y")
    tree = grow(table.with_target_as_number().dataset(), settings_for("id3"))
    assert tree.target.is_numeric
    assert run(tree, [{"x": "p"}, {"x": "q"}], tmp_path) == answers


@pytest.mark.parametrize("dialect", ["postgresql", "sqlserver"])
def test_a_regression_tree_parses_in_postgresql_and_sql_server(dialect):
    tree = awkward_tree(0, 30, Kind.NUMERIC)
    name = {"postgresql": "postgres", "sqlserver": "tsql"}[dialect]
    query = sqlglot.parse_one("\n".join(sql_lines(tree, dialect)), name)
    literals = {float(each.this) for each in query.find_all(sqlglot.exp.Literal) if each.is_number}
    assert set(np.abs(tree.prediction).tolist()) <= literals


@everywhere
def test_exported_code_agrees_on_cells_at_and_beside_each_threshold(run, tmp_path):
    numbers = np.random.default_rng(0).normal(size=300) * 10.0 ** np.arange(-6, 9).repeat(20)
    lines = [f"{number!r},{'ab'[i % 2]}" for i, number in enumerate(sorted(numbers.tolist()))]
    tree = tree_of(" / ".join(["x,y", *lines]))
    cuts = tree.threshold[~tree.is_leaf]
    x = np.concatenate([cuts, np.nextafter(cuts, np.inf), np.nextafter(cuts, -np.inf)])
    rows = [{"x": cell} for cell in x.tolist()]
    assert len(cuts) == 299
    assert run(tree, rows, tmp_path) == engine_predictions(tree, [x])


@everywhere
def test_exported_code_runs_on_a_tree_3000_deep(run, tmp_path):
    tree = tree_of(DEEP_CSV)
    x = np.append(np.arange(0, 3000, 7) + 0.5, np.nan)
    rows = python_rows(None, tree.schema, [x])
    assert tree.max_depth == 2999
    assert run(tree, rows, tmp_path) == engine_predictions(tree, [x])


@everywhere
def test_exported_code_runs_on_a_tree_that_is_bushier_than_sql_can_nest(run, tmp_path):
    tree = full_tree(12)
    cells = list(np.random.default_rng(0).choice([0, 1, np.nan], (12, 400), p=[0.48, 0.48, 0.04]))
    rows = python_rows(None, tree.schema, cells)
    assert run(tree, rows, tmp_path) == engine_predictions(tree, cells)


@everywhere
def test_a_single_leaf_exports_as_code_that_runs(run, tmp_path):
    assert run(tree_of("x,y / p,a / q,a"), [{"x": "r"}], tmp_path) == ["a"]


@everywhere
def test_numbers_that_stand_for_values_match_whatever_their_type(run, tmp_path):
    tree = tree_of("zip,y / 007,a / 7,b / 007,a / 7,b / 007,a")
    rows = [{"zip": cell} for cell in ("007", "7", 7, 7.0)]
    assert run(tree, rows, tmp_path) == ["a", "b", "b", "b"]


def test_sql_reads_a_table_that_was_imported_as_text(tmp_path):
    tree = tree_of("x,y / 2,low / 9,low / 10,high / 100,high / ,gap")
    rows = [{"x": cell} for cell in ("9", "10", "")]
    assert by_sql(tree, rows, tmp_path, as_text=True) == ["low", "high", "gap"]


def test_an_absent_column_is_an_error_and_not_a_prediction(tmp_path):
    tree = tree_of("x,y / p,a / q,b")
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        by_sql(tree, [{"other": "p"}], tmp_path)
    with pytest.raises(KeyError, match="x"):
        by_python(tree, [{"other": "p"}], tmp_path)


def test_python_takes_dates_as_objects_or_text(tmp_path):
    tree = tree_of("day,y / 2020-01-01,old / 2020-01-03,old / 2020-01-05,new / 2020-01-05,new")
    days = [datetime.date(2020, 1, 4), datetime.datetime(2020, 1, 4, 0, 1), "2020-01-06"]
    assert by_python(tree, [{"day": day} for day in days], tmp_path) == ["old", "new", "new"]


@everywhere
def test_exported_code_knows_each_spelling_that_training_merged(run, tmp_path):
    cells = ["none"] * 8 + ["Yes", "Yes", "ＹＥＳ", "STRASSE", "STRASSE", "Straße"]
    classes = ["n"] * 8 + ["y"] * 3 + ["s"] * 3
    tree = tree_of(" / ".join(["c,y", *map(",".join, zip(cells, classes, strict=True))]))
    tree = tree_from_dict(tree_to_dict(tree))
    assert run(tree, [{"c": cell} for cell in cells], tmp_path) == classes
