"""A tree of a prepared table gives one answer for a raw row, wherever it is asked."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QFileDialog

from granapp.cli import main
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Kind
from granapp.exports.writing import write_export
from granapp.tables.table import Role
from granapp.ui.views.predict.predict_dialog import PredictDialog
from tests.exports.running import by_python, by_sql
from tests.tables.random_steps import REGIONS, loans, random_steps
from tests.ui.driving import open_file, settle


@pytest.mark.parametrize("seed", range(8))
def test_the_window_the_command_line_python_and_sql_agree(
    qtbot, window, monkeypatch, tmp_path, seed
):
    state, rng = window.state, np.random.default_rng(seed)
    old = loans(400, seed)
    new = loans(200, seed + 100, [*REGIONS, "Peru", " eu", "?"])
    # The training rows come again, to be held against the leaves that they were grown into.
    raw = pd.concat([old, new]).drop(columns="late").iloc[:, ::-1]
    old.to_csv(tmp_path / "old.csv", index=False)
    raw.to_csv(tmp_path / "raw.csv", index=False)
    open_file(qtbot, window, tmp_path / "old.csv")
    state.set_settings(settings_for(["id3", "cart"][seed % 2], prune="none", max_depth=9))
    state.change_table(lambda table: table.with_target("late").with_steps(random_steps(seed)))
    state.change_table(
        lambda table: table.with_kind("month", [Kind.NOMINAL, Kind.NUMERIC][seed % 2])
    )
    for name in rng.choice(["debt", "income", "opened", "closed", "home"], 3, replace=False):
        state.change_table(lambda table, name=str(name): table.with_role(name, Role.IGNORED))
    settle(qtbot, state)
    tree, dataset = state.tree, state.dataset
    assert state.messages == []
    assert {"ratio", "age"} <= {tree.schema.columns[place].name for place in tree.used_columns}

    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "raw.csv"), ""))
    dialog = PredictDialog(state, tree, window)
    dialog.other_file.click()
    settle(qtbot, state)
    ends = dialog.prediction.ends
    assert (ends[state.table.file_rows] == route(tree, dataset.cells, dataset.n_rows)).all()
    in_window = dict(dialog.prediction.added())["prediction"].texts_of(slice(None))
    assert set(in_window) == {"good", "bad"}

    write_export(tree, tmp_path / "tree.json")
    paths = [str(tmp_path / name) for name in ("tree.json", "raw.csv", "out.csv")]
    assert main(["predict", *paths[:2], "-o", paths[2]]) == 0
    assert pd.read_csv(paths[2]).prediction.tolist() == in_window
    rows = raw.to_dict("records")
    assert by_python(tree, rows, tmp_path) == in_window
    assert by_sql(tree, rows, tmp_path, "sqlite") == in_window
    if seed < 2:  # DuckDB takes seconds to plan such a query
        assert by_sql(tree, rows, tmp_path, "duckdb") == in_window
