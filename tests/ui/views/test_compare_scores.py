"""Compare, Tune and the status bar: numbers, honest scores, the measure and kept results."""

import csv
import json

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QFileDialog

from granapp.cli import main
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.growing.catalogue import settings_for
from granapp.project import testing as project_testing
from granapp.ui.views.score_label import AccuracyLabel
from tests.ui.driving import open_file, settle
from tests.ui.views.test_compare import LEFT, click_tab, column_of


@pytest.fixture
def compare(qtbot, window, tmp_path):
    def compare(frame):
        frame.to_csv(tmp_path / "table.csv", index=False)
        open_file(qtbot, window, tmp_path / "table.csv")
        window.state.set_settings(settings_for("id3"))
        window.state.set_testing(project_testing.Testing(n_folds=5, repeats=2))
        view = window.view("compare")
        settle(qtbot, window.state)
        return view

    return compare


def status(qtbot, window):
    label = window.findChild(AccuracyLabel)
    qtbot.waitUntil(lambda: bool(label.text()) and "…" not in label.text(), timeout=60_000)
    return label.text()


def measurements(n_rows=200):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(n_rows, 3)), columns=list("abc"))


def prices():
    return measurements().eval("price = 100 + 20 * a + 3 * b * c").round(3)


def rare_class():
    return measurements(300).eval("label = a + b > 2")


def test_numbers_have_their_scores_and_the_mean_as_baseline(qtbot, window, compare):
    view = compare(prices())
    assert column_of(view, "Tree")[-1] == "Always the mean"
    assert float(column_of(view, "RMSE")[-1]) == pytest.approx(prices().price.std(ddof=0), 1e-3)
    r2 = column_of(view, "R²")[0]
    assert 0.8 < float(r2) < 1
    assert status(qtbot, window).endswith(f"cross-validated R² {r2} (baseline 0.000)")
    assert view.trees.panes[0].figures.text().endswith(f"{r2} vs 0.000")


def test_a_strategy_that_does_not_apply_shows_its_reason(qtbot, state, compare):
    view = compare(prices())
    action = next(each for each in view.commands.add_menu.actions() if each.text() == "C4.5")
    assert not action.isEnabled()
    assert "only for classes" in action.toolTip()
    view.model.add(Configuration("Old", settings_for("c45")))
    settle(qtbot, state)
    assert "only for classes" in column_of(view, "Against the best")[3]
    assert "only for classes" in view.trees.panes[3].canvas.placeholder
    for tab in ("Curves", "Errors", "Learning", "Pruning"):
        click_tab(qtbot, view.tabs, tab)
        settle(qtbot, state)
    assert view.model.current == 0


def test_a_point_of_predicted_against_actual_selects_its_row(qtbot, state, compare):
    view = compare(prices())
    panel = click_tab(qtbot, view.tabs, "Errors")
    settle(qtbot, state)
    said, actual = view.model.entry(0).summary.first.predicted(), state.dataset.targets
    assert panel.listing.cells.file_row(0) == np.abs(said - actual).argmax()
    row = actual.argmin()
    panel.fit.grab()  # pyqtgraph sets the range when it paints
    point = panel.fit.getViewBox().mapViewToScene(QPointF(actual[row], said[row]))
    qtbot.mouseClick(panel.fit.viewport(), LEFT, pos=point.toPoint())
    assert state.row == row


def test_tune_and_pruning_work_on_numbers(qtbot, window, state, compare):
    view = compare(prices().head(40))
    panel = click_tab(qtbot, view.tabs, "Pruning")
    settle(qtbot, state)
    assert "squared error" in panel.readout.text()
    assert panel.curve.training_errors[[0, -1]] == pytest.approx([1, 0])
    tune = window.view("tune")
    qtbot.mouseClick(tune.choose_button, LEFT)
    settle(qtbot, state)
    assert tune.measure.currentText() == "Cross-validated R²"
    assert "(baseline 0.000)" in tune.readout.text()


@pytest.mark.parametrize(
    ("kind", "words"), [("copies", "duplicate rows"), ("patients", "each patient_id")]
)
def test_repeated_noise_scores_at_chance_and_the_window_says_why(
    qtbot, window, compare, kind, words
):
    frame = measurements(150).assign(label=np.random.default_rng(1).choice(["no", "yes"], 150))
    frame = pd.concat([frame] * 3)
    if kind == "patients":
        frame[list("abc")] += np.random.default_rng(2).normal(0, 0.001, (450, 3))
        frame.insert(0, "patient_id", [f"P{number:04}" for number in frame.index])
    view = compare(frame)
    assert all(float(text[:-1]) < 62 for text in column_of(view, "Accuracy"))
    assert "No tree clearly beats" in view.scores.conclusion.text()
    assert "never divided between training" in view.scores.notes.text()
    assert status(qtbot, window).endswith(f"{words} kept together")


def test_the_training_file_as_test_file_gets_no_verdict(qtbot, window, compare, tmp_path):
    view = compare(rare_class())
    view.model.set_test_file(tmp_path / "table.csv")
    settle(qtbot, window.state)
    assert view.scores.conclusion.text().startswith("This is no test")
    assert all(text.startswith("No verdict") for text in column_of(view, "Against the best"))
    assert "%" not in status(qtbot, window) + view.trees.panes[0].figures.text()


def test_the_measure_is_chosen_and_the_board_sorts_and_marks_the_best(qtbot, window, compare):
    view = compare(rare_class())
    assert view.testing_bar.measure.currentText() == "Balanced accuracy"
    assert "balanced accuracy" in status(qtbot, window)
    view.model.change(0, Configuration("Stump", settings_for("id3", max_depth=1)))
    settle(qtbot, window.state)
    grown = view.model.entry(1).results
    qtbot.keyClicks(view.testing_bar.measure, "Br")
    settle(qtbot, window.state)
    assert (view.model.comparison.metric, view.model.entry(1).results is grown) == ("brier", True)
    header = view.scores.table.horizontalHeader()
    for arrow, order in (("▾", 1), ("▴", -1)):
        qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(1) + 15, 5))
        scores = column_of(view, f"Brier {arrow}")[:3][::order]
        assert scores == sorted(scores)
    best = column_of(view, "Against the best").index("★ Best")
    assert column_of(view, "Brier ▴")[best] == scores[0]
    view.scores.table.selectRow(column_of(view, "Tree").index("Stump"))
    assert view.model.current == 0


def test_a_change_of_language_or_theme_recomputes_nothing(qtbot, window, compare, monkeypatch):
    view = compare(pd.concat([rare_class()] * 2))
    status(qtbot, window)
    settle(qtbot, window.state)
    before = view.model.comparison
    monkeypatch.setattr(window.state.worker, "submit", lambda lane, *_, **__: lanes.append(lane))
    lanes = []
    window.set_theme("dark")
    window.set_language("zh_CN")
    qtbot.wait(300)
    view = window.view("compare")
    assert (view.model.comparison, view.model.is_complete) == (before, True)
    assert not {"compare", "accuracy"} & set(lanes)
    assert "Copies" not in view.scores.notes.text()
    assert "%" in window.findChild(AccuracyLabel).text()
    window.set_theme("light")


def test_learning_curves_and_stability_are_drawn_for_each_tree(qtbot, state, compare):
    view = compare(prices())
    panel = click_tab(qtbot, view.tabs, "Learning")
    view.commands.stability_box.click()
    settle(qtbot, state)
    assert [curve.xData[-1] for curve in panel.plot.listDataItems()] == [160] * 3
    assert view.trees.panes[0].canvas.emphasis.tags.shares[0] == 1
    for pane in view.trees.panes:
        assert np.array_equal(np.isnan(pane.canvas.emphasis.tags.shares), pane.canvas.tree.is_leaf)
    view.commands.stability_box.click()
    assert view.trees.panes[0].canvas.emphasis.tags is None


def test_the_csv_is_enough_to_repeat_the_run(qtbot, state, compare, tmp_path, monkeypatch, capsys):
    view = compare(rare_class())
    view.model.change(0, Configuration("Mine", settings_for("id3", min_leaf=9)))
    view.testing_bar.seed.setValue(7)
    settle(qtbot, state)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "s.csv"), ""))
    view.export_menu.actions()[1].trigger()
    settle(qtbot, state)
    row = next(csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    names = ("target", "strategy", "folds", "repeats", "seed", "metric")
    options = [f"--{name}={row[name]}" for name in names]
    options.append(f"--min-leaf={json.loads(row['options'])['min_leaf']}")
    assert main(["compare", row["file"], *options, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["brier"] == float(row["brier"])
