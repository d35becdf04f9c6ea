"""The Costs tab, through the window."""

import re

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QStyle, QStyleOptionSlider

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.model.predict import route
from granapp.project.project_file import load_project, save_project
from granapp.tables.hold_out import HoldOut
from granapp.ui.views import score_label
from granapp.ui.views.costs.matrix_dialog import MatrixDialog
from granapp.ui.views.score_label import AccuracyLabel
from tests.ui.driving import TIMEOUT_MS, open_file, open_sample, settle

LEFT = Qt.MouseButton.LeftButton


def write_table(path, n_rows, share, names, noise):
    rng = np.random.default_rng(0)
    x, z = rng.normal(size=(2, n_rows)).round(2)
    risk = x + z / 2 + noise * rng.normal(size=n_rows)
    columns = {"x": x, "z": z, "band": np.array(list("lmh"))[np.digitize(z, (-0.5, 0.5))]}
    is_rare = risk > np.quantile(risk, 1 - share)
    pd.DataFrame(columns | {"class": np.where(is_rare, *names)}).to_csv(path, index=False)
    return path


@pytest.fixture(autouse=True)
def _one_repeat(monkeypatch):
    monkeypatch.setattr("granapp.engine.evaluation.budget.USUAL_MOST_REPEATS", 1)


@pytest.fixture
def loans(tmp_path):
    return write_table(tmp_path / "loans.csv", 400, 0.3, ("bad", "good"), 1.0)


def costs_tab(window):
    return next((tabs, page) for tabs, page in window.workspace.pages() if page.key == "costs")


def click_tab(qtbot, window):
    tabs, page = costs_tab(window)
    assert tabs.isTabVisible(tabs.indexOf(page))
    qtbot.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(tabs.indexOf(page)).center())
    return wait_for_figures(qtbot, window)


def wait_for_figures(qtbot, window):
    panel = costs_tab(window)[1].view
    settle(qtbot, window.state)
    qtbot.waitUntil(panel.results.table.isVisible, timeout=TIMEOUT_MS)
    settle(qtbot, window.state)
    return panel


def drag_left_until(qtbot, slider, is_done):
    option = QStyleOptionSlider()
    slider.initStyleOption(option)
    handle = QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, slider
    place = slider.style().subControlRect(*handle).center()
    qtbot.mousePress(slider, LEFT, pos=place)
    while not is_done() and place.x() > 0:
        place -= QPoint(2, 0)
        qtbot.mouseMove(slider, place)
    qtbot.mouseRelease(slider, LEFT, pos=place)


def pick(qtbot, box, text):
    qtbot.mouseClick(box, LEFT, pos=QPoint(box.width() - 8, box.height() // 2))
    view = box.view()
    qtbot.waitUntil(view.isVisible)
    place = view.visualRect(view.model().index(box.findText(text), 0)).center()
    qtbot.mouseMove(view.viewport(), place)
    qtbot.mouseClick(view.viewport(), LEFT, pos=place)


def confusion(panel):
    model = panel.results.confusion
    size = range(model.rowCount())
    return np.array(
        [[float(model.index(a, p).data().replace(",", "")) for p in size] for a in size]
    )


def recall(panel):
    return float(re.search(r"([\d.]+)%", panel.results.recall.text())[1])


def test_three_actions_find_most_of_a_rare_class(qtbot, window, tmp_path, monkeypatch):
    state = window.state
    open_file(qtbot, window, write_table(tmp_path / "scans.csv", 2000, 0.04, ("yes", "no"), 0.6))
    panel, before = click_tab(qtbot, window), state.tree
    assert recall(panel) < 80
    monkeypatch.setattr(score_label, "compare", None)  # nothing is tested or grown again
    monkeypatch.setattr("granapp.project.growing.tree_of", None)
    drag_left_until(qtbot, panel.slider.slider, lambda: recall(panel) >= 80)

    (name, level), tree, counts = state.settings.cutoff, state.tree, confusion(panel)
    yes = tree.schema.classes.index(name)
    assert name == "yes"
    assert tree.parent is before.parent
    assert ((tree.prediction == yes) == (tree.probabilities.dense()[:, yes] >= level)).all()
    assert counts.sum() == 2000
    assert 0.8 * 80 <= counts[yes, yes] <= 80
    assert 0 < counts[1 - yes, yes] < 1000
    assert f"{counts[1 - yes, yes]:,.0f} false alarms" in panel.results.precision.text()
    assert "picked on these rows" in panel.results.basis.text()
    status = window.findChild(AccuracyLabel)
    qtbot.waitUntil(lambda: f"finds {recall(panel):.0f}%" in status.text(), timeout=TIMEOUT_MS)
    state.undo()  # the whole drag
    assert state.settings.cutoff is None
    assert (state.tree.prediction == before.prediction).all()


def test_four_actions_price_a_missed_bad_loan(qtbot, window, loans, tmp_path):
    state = window.state
    open_file(qtbot, window, loans)
    panel = click_tab(qtbot, window)
    pick(qtbot, panel.miss, "5")
    wait_for_figures(qtbot, window)

    assert state.settings.costs == (("bad", "good", 5.0),)
    assert panel.slider.box.value() == pytest.approx(100 / 6, abs=0.01)
    counts, bad = confusion(panel), state.tree.schema.classes.index("bad")
    total = 5 * counts[bad, 1 - bad] + counts[1 - bad, bad]
    assert total < 280
    assert panel.results.cost.text().startswith(f"Cost {total:.0f} ")
    assert "“bad” costs 280 " in panel.results.constant.text().replace("\u200b", "")
    status = window.findChild(AccuracyLabel).text()
    assert f"cost per row {total / 400:.3f} (baseline 0.700)" in status

    qtbot.mouseClick(window.workspace.strategy_panel.form.buttons["c45"], LEFT)
    panel.slider.box.setValue(30)
    assert state.settings == settings_for("c45", costs={("bad", "good"): 5}, cutoff=("bad", 0.3))
    save_project(tmp_path / "loans.granapp", state.document)
    assert load_project(tmp_path / "loans.granapp").settings == state.settings

    model = window.view("compare").model
    qtbot.waitUntil(lambda: model.is_complete, timeout=TIMEOUT_MS)
    assert model.metric == "cost"
    assert all(each.settings.costs == state.settings.costs for each in model.configurations)
    assert model.records()[-1]["cost"] == pytest.approx(0.7)


def test_test_rows_score_the_cutoff_of_a_kept_tree(qtbot, window, loans):
    state = window.state
    open_file(qtbot, window, loans)
    state.change_table(lambda table: table.with_hold_out(HoldOut()))
    settle(qtbot, state)
    state._change(None, kept_tree=state.tree)
    panel = click_tab(qtbot, window)
    panel.slider.box.setValue(15)
    tree, test = state.tree, state.dataset.test
    said = tree.prediction[route(tree, test.cells, test.n_rows)][test.labelled]
    assert state.document.kept_tree.settings.cutoff == tree.settings.cutoff == ("bad", 0.15)
    assert (confusion(panel).ravel() == np.bincount(2 * test.targets[test.labelled] + said)).all()


def test_the_matrix_takes_priors_and_a_new_target_clears_them(qtbot, window, loans):
    state, notes = window.state, []
    state.notified.connect(notes.append)
    open_file(qtbot, window, loans)
    state.set_settings(settings_for("c45"))
    panel = click_tab(qtbot, window)
    qtbot.mouseClick(panel.matrix, LEFT)
    dialog, classes = panel.findChild(MatrixDialog), state.tree.schema.classes
    for row, column, text in ((0, 2, "4"), (1, 1, "many"), (0, 0, "70"), (1, 0, "70%")):
        assert dialog.model.setData(dialog.model.index(row, column), text) == (text != "many")
    qtbot.mouseClick(dialog.ok, LEFT)
    assert "add up to 1.4" in dialog.problem.text()
    dialog.model.setData(dialog.model.index(1, 0), "")
    qtbot.mouseClick(dialog.ok, LEFT)
    assert (state.settings.costs, state.settings.priors) == (((*classes, 4),), ((classes[0], 0.7),))

    state.change_table(lambda table: table.with_target("band"))
    wait_for_figures(qtbot, window)
    assert state.settings == settings_for("c45")
    assert "cleared" in notes[-1]
    assert not panel.slider.isVisible()
    assert confusion(panel).shape == (3, 3)
    state.undo()
    wait_for_figures(qtbot, window)
    assert state.tree.settings.priors
    assert not state.messages


def test_a_small_sample_has_no_tab_until_it_is_asked_for(qtbot, window):
    open_sample(qtbot, window, "tic-tac-toe")
    tabs, page = costs_tab(window)
    assert not tabs.isTabVisible(tabs.indexOf(page))
    next(each for each in window.menus.view.actions() if each.text() == "Costs").trigger()
    assert tabs.isTabVisible(tabs.indexOf(page))
    assert wait_for_figures(qtbot, window).slider.isVisible()
