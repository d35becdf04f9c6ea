import csv
import json
import re
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import parse

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QFileDialog

from granapp.cli import main
from granapp.engine.evaluation.tuning import evaluate_choosing, tuning_map
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Regrow
from granapp.engine.model.predict import rows_at
from granapp.project import testing as project_testing
from granapp.project.project_file import save_project
from granapp.resource_files import resource
from granapp.ui.pictures.dialog import PictureDialog
from granapp.ui.views.score_label import AccuracyLabel
from tests.ui.driving import open_file, open_sample, settle

BOARD = resource("samples", "tic-tac-toe.arff")
EDIT = Edits((Edit((), Regrow("c45")),))
LEFT = Qt.MouseButton.LeftButton


def click_tab(qtbot, tabs, title):
    place = next(i for i in range(tabs.count()) if tabs.tabText(i).startswith(title))
    bar = tabs.tabBar() if hasattr(tabs, "tabBar") else tabs
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
    return tabs.currentWidget().view if bar is not tabs else None


def click_cell(qtbot, table, row, column):
    place = table.visualRect(table.model().index(row, column)).center()
    qtbot.mouseClick(table.viewport(), LEFT, pos=place)


def column_of(view, title):
    grid = view.scores.table.model()
    titles = [grid.headerData(i, Qt.Orientation.Horizontal) for i in range(grid.columnCount())]
    return [grid.index(row, titles.index(title)).data() for row in range(grid.rowCount())]


def add(view, title):
    next(action for action in view.commands.add_menu.actions() if action.text() == title).trigger()


@pytest.fixture
def board(qtbot, window):
    """The window, with tic-tac-toe's ID3 tree."""
    open_sample(qtbot, window, "tic-tac-toe")
    window.state.set_settings(settings_for("id3"))
    window.state.set_testing(project_testing.Testing(repeats=2))
    settle(qtbot, window.state)
    return window


@pytest.fixture
def view(qtbot, board):
    click_tab(qtbot, board.workspace.switcher, "Compare")
    settle(qtbot, board.state)
    return board.workspace.centre.currentWidget().view


def test_one_click_shows_three_trees_with_the_scores_that_the_command_prints(view, capsys):
    assert [pane.canvas.scene.tree.n_leaves for pane in view.trees.panes] == [218, 245, 185]
    assert column_of(view, "Tree") == ["ID3", "Kendall", "Lookahead", "Majority class"]
    assert main(["compare", str(BOARD), "--json", "--repeats", "2"]) == 0
    printed = json.loads(capsys.readouterr().out)
    expected = [f"{row['accuracy']:.1%}" for row in printed] + [f"{626 / 958:.1%}"]
    assert column_of(view, "Accuracy") == expected
    assert all(0.75 < row["accuracy"] < 0.9 for row in printed)  # on training rows it is 100%
    assert "could be noise" in view.scores.conclusion.text()
    assert column_of(view, "Against the best")[-1] == "Worse (p < 0.001)"


def test_configurations_are_added_changed_renamed_hidden_removed_and_undone(
    qtbot, board, view, state
):
    def names():
        return [pane.name.text() for pane in view.trees.panes]

    add(view, "ID3")
    add(view, "CART")
    assert names() == ["ID3", "Kendall", "Lookahead", "CART"]
    assert column_of(view, "Tree")[3] == "ID3 2"
    settle(qtbot, state)

    qtbot.mouseClick(view.trees.panes[1].name, LEFT)
    view.trees.panes[1].menu.actions()[0].trigger()
    view.name_dialog.setTextValue("<b>Mine")
    view.name_dialog.accept()
    qtbot.mouseClick(board.workspace.strategy_panel.form.buttons["c45"], LEFT)
    assert column_of(view, "Accuracy")[1] == ""  # not Kendall's any more
    settle(qtbot, state)
    assert view.trees.panes[1].name.text() == "<b>Mine"
    assert view.trees.panes[1].canvas.tree.settings == settings_for("c45")

    view.trees.panes[0].hide_action.trigger()
    view.trees.panes[0].remove_action.trigger()
    assert names() == ["Lookahead", "CART"]
    state.undo()
    assert "<b>Mine" in column_of(view, "Tree")


def test_the_boxes_of_the_scoreboard_choose_the_canvases_and_keep_two(qtbot, view):
    table = view.scores.table
    for row in (0, 1):
        box = table.visualRect(table.items.index(row, 0))
        qtbot.mouseClick(table.viewport(), LEFT, pos=QPoint(box.left() + 9, box.center().y()))
    assert [pane.name.text() for pane in view.trees.panes] == ["Kendall", "Lookahead"]
    assert table.items.item(1, 0).checkState() == Qt.CheckState.Checked


def test_scores_go_the_moment_that_the_folds_or_the_table_change(qtbot, view, state):
    before = column_of(view, "Accuracy")
    qtbot.keyClick(view.testing_bar.seed, Qt.Key.Key_Up)
    assert set(column_of(view, "Accuracy")) == {""}
    assert all("%" not in pane.figures.text() for pane in view.trees.panes)
    settle(qtbot, state)
    assert column_of(view, "Accuracy")[:3] != before[:3]

    seen = []
    state.tableChanged.connect(lambda: seen.extend(column_of(view, "Leaves")))
    state.change_table(lambda table: table.with_target(table.columns[0].name))
    settle(qtbot, state)
    assert set(seen) == {""}
    assert view.trees.panes[0].canvas.tree.schema is state.dataset.schema


def test_a_cancelled_comparison_says_so_and_can_go_on(qtbot, view, state):
    view.testing_bar.folds.setValue(20)
    state.worker.cancel("compare")
    qtbot.waitUntil(view.retry_button.isVisible)
    assert not view.export_menu.picture.isEnabled()
    qtbot.mouseClick(view.retry_button, LEFT)
    settle(qtbot, state)
    assert view.model.comparison.trials.count == 20
    assert not view.retry_button.isVisible()


def test_marks_show_where_trees_part_and_a_node_shows_where_its_rows_go(qtbot, view, state):
    id3, kendall, lookahead = view.trees.panes
    assert lookahead.canvas.emphasis.marked.on.sum() == 5
    assert "Differs from ID3 in 5 places" in lookahead.caption.text()
    node = id3.canvas.scene.nodes[-1]
    qtbot.mouseClick(id3.canvas, LEFT, pos=id3.canvas.node_rect(node).center().toPoint())
    settle(qtbot, state)
    rows = rows_at(id3.canvas.tree, state.dataset, node)
    found = np.flatnonzero(kendall.canvas.emphasis.found.on)
    taken = [rows_at(kendall.canvas.tree, state.dataset, each) & rows for each in found]
    assert sum(each.sum() for each in taken) == rows.sum()
    assert all(each.any() for each in taken)


def test_zoom_is_linked_until_it_is_unlinked(qtbot, view):
    first, second, _ = (pane.canvas for pane in view.trees.panes)
    first.setFocus()
    first.zoom(1.5)
    assert second.view().scale == first.view().scale
    qtbot.mouseClick(view.commands.link_button, LEFT)
    first.setFocus()
    first.zoom(1.5)
    assert second.view().scale < first.view().scale


def test_disagreements_are_listed_and_a_confusion_cell_selects_its_rows(qtbot, view, state):
    panel = click_tab(qtbot, view.tabs, "Errors")
    settle(qtbot, state)
    said = np.array([entry.summary.first.predicted() for entry in view.model.entries()])
    cells = panel.listing.cells
    listed = [cells.file_row(place) for place in range(cells.rowCount())]
    assert listed == np.flatnonzero(np.ptp(said, axis=0)).tolist()
    click_cell(qtbot, panel.matrix, 0, 1)
    settle(qtbot, state)
    assert state.shown_rows.tolist() == ((state.dataset.labels == 0) & (said[0] == 1)).tolist()
    assert panel.matrix.currentIndex().data() == str(cells.rowCount())
    QAbstractItemModelTester(panel.confusion, QAbstractItemModelTester.FailureReportingMode.Fatal)
    click_cell(qtbot, panel.listing, 1, 0)
    settle(qtbot, state)
    assert state.row == np.flatnonzero(state.shown_rows)[1]
    assert all(pane.canvas.tree.is_leaf[pane.canvas.emphasis.lit] for pane in view.trees.panes)


def test_the_curves_end_at_all_rows_and_at_the_top_corner(qtbot, view, state):
    panel = click_tab(qtbot, view.tabs, "Curves")
    settle(qtbot, state)
    assert [curve.yData[-1] for curve in panel.depths.listDataItems()] == [958] * 3
    curves = [curve for curve in panel.roc.listDataItems() if len(curve.xData) > 2]
    areas = [np.trapezoid(curve.yData, curve.xData) for curve in curves]
    assert areas == pytest.approx(list(map(float, column_of(view, "AUC")[:3])), abs=0.002)


def test_dragging_the_cut_prunes_the_tree_and_flags_its_score(qtbot, view, state):
    panel = click_tab(qtbot, view.tabs, "Pruning")
    settle(qtbot, state)
    box = panel.plot.getViewBox()
    wanted = int(panel.curve.leaves[5])
    start, end = (box.mapViewToScene(QPointF(np.log10(n), 10)).toPoint() for n in (218, wanted))
    viewport = panel.plot.viewport()
    QTest.mouseMove(viewport, start)
    QTest.mousePress(viewport, LEFT, pos=start)
    for point in ((start + end) / 2, end):
        qtbot.wait(20)  # pyqtgraph drops moves that come faster
        QTest.mouseMove(viewport, point)
    QTest.mouseRelease(viewport, LEFT, pos=end)
    settle(qtbot, state)
    assert view.trees.panes[0].canvas.tree.n_leaves == wanted
    qtbot.keyClick(panel, Qt.Key.Key_Left)
    settle(qtbot, state)
    assert view.trees.panes[0].canvas.tree.n_leaves == panel.curve.leaves[4]
    click_tab(qtbot, view.tabs, "Scores")
    assert column_of(view, "Against the best")[0].startswith("Tuned on these rows")


def test_a_copied_hand_edited_tree_is_scored_only_by_a_test_file(qtbot, view, state, monkeypatch):
    state.set_edits(EDIT)
    settle(qtbot, state)
    view.commands.copy_action.trigger()
    settle(qtbot, state)
    assert view.trees.panes[3].canvas.tree.n_leaves == state.tree.n_leaves < 218
    assert column_of(view, "Accuracy")[3] == ""
    assert column_of(view, "Against the best")[3].startswith("Edited by hand")

    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(BOARD), ""))
    qtbot.keyClick(view.testing_bar.method, Qt.Key.Key_End)
    settle(qtbot, state)
    errors = view.model.entry(3).statistics.training_errors
    assert column_of(view, "Accuracy")[3] == f"{1 - errors / 958:.1%}"


def test_beside_the_optimal_tree_each_heuristic_shows_its_distance(qtbot, view, state):
    qtbot.keyClick(view.testing_bar.method, Qt.Key.Key_Down)
    add(view, "Optimal")
    settle(qtbot, state)
    assert view.model.comparison.trials.tested_sample.size == 287
    gaps = [f"errors +0, leaves +{leaves - 155}" for leaves in (218, 245, 185)]
    assert column_of(view, "From optimal")[:4] == [*gaps, "Proven (multiway)"]


def test_the_scoreboard_is_saved_as_csv_with_names_as_text(
    qtbot, view, state, tmp_path, monkeypatch
):
    view.model.change(0, replace(view.model.configurations[0], name="=1+1"))
    settle(qtbot, state)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "s.csv"), ""))
    view.export_menu.actions()[1].trigger()
    settle(qtbot, state)
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "Kendall", "Lookahead", "Majority class"]
    assert [f"{float(row['accuracy']):.1%}" for row in rows] == column_of(view, "Accuracy")


def test_the_picture_holds_the_trees_and_the_scoreboard(qtbot, view, state, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "c.svg"), ""))
    view.export_menu.actions()[0].trigger()
    dialog = view.findChild(PictureDialog)
    dialog.choices.format.choose(".svg")
    qtbot.mouseClick(dialog.save, LEFT)
    settle(qtbot, state)
    texts = [
        "".join(each.itertext()).strip()
        for each in parse(tmp_path / "c.svg").iterfind(".//{*}text")
    ]
    assert texts.count("958 rows") == 3
    assert set(column_of(view, "Accuracy")) <= set(texts)


def test_a_hidden_compare_tab_computes_nothing(qtbot, board, view, state):
    click_tab(qtbot, board.workspace.switcher, "Tree")
    state.change_table(lambda table: table.with_target(table.columns[0].name))
    settle(qtbot, state)
    assert view.model.comparison is None


def test_the_status_bar_has_compares_accuracy_and_only_for_its_settings(qtbot, board, view, state):
    label, scores = board.findChild(AccuracyLabel), column_of(view, "Accuracy")
    qtbot.waitUntil(lambda: label.text().endswith(f"accuracy {scores[0]} (baseline 65.3%)"))
    state.set_settings(settings_for("kendall"))
    assert "%" not in label.text()
    qtbot.waitUntil(lambda: label.text().endswith(f"accuracy {scores[1]} (baseline 65.3%)"))
    state.set_edits(EDIT)
    assert "%" not in label.text()
    settle(qtbot, state)
    assert "not cross-validated" in label.text()


def test_clicking_a_cell_of_the_map_sets_the_sliders(qtbot, board, state):
    click_tab(qtbot, board.workspace.switcher, "Tune")
    settle(qtbot, state)
    tune = board.view("tune")
    centre = tune.heat_map.getViewBox().mapViewToScene(QPointF(10, 0))
    qtbot.mouseClick(tune.heat_map.viewport(), LEFT, pos=centre.toPoint())
    assert state.settings == settings_for("lookahead", eta=0.5, base=0)
    assert not state.worker.is_busy("tune.map")  # the map holds for every η and Base
    settle(qtbot, state)
    assert state.tree.n_leaves == 175
    assert tune.readout.text() == "η 0.5, Base 0: 175 leaves, mean depth 4.438"
    qtbot.keyClick(tune.heat_map, Qt.Key.Key_Up)
    assert state.settings.base == 0.1


def test_the_estimate_is_at_chance_on_random_labels(qtbot, window, tmp_path, monkeypatch):
    on_a_small_map = partial(evaluate_choosing, etas=(0, 0.5, 1), bases=(0, 1))
    monkeypatch.setattr("granapp.ui.views.tune.view.evaluate_choosing", on_a_small_map)
    cells = np.random.default_rng(0).choice(["p", "q"], (150, 7))
    (tmp_path / "noise.csv").write_text("\n".join(map(",".join, ["abcdefy", *cells])))
    open_file(qtbot, window, tmp_path / "noise.csv")
    window.state.set_settings(settings_for("lookahead"))
    tune = window.view("tune")
    qtbot.mouseClick(tune.estimate_button, LEFT)
    settle(qtbot, window.state)
    accuracy, baseline, low, high = map(float, re.findall(r"(\d+\.\d)%", tune.outcome.text()))
    assert low < 50 <= baseline < high
    assert accuracy == pytest.approx(50, abs=10)


def test_choose_for_me_does_not_pass_the_winning_score_off_as_an_estimate(qtbot, board, state):
    tune = board.view("tune")
    qtbot.mouseClick(tune.choose_button, LEFT)
    settle(qtbot, state)
    drawn = tuning_map(state.dataset, settings_for("lookahead"), True)
    assert state.settings == drawn.settings_at(drawn.choice())
    assert "no estimate for new data" in tune.explanation.text()
    assert "tuned on these rows" in board.findChild(AccuracyLabel).text()
    assert "%" not in tune.outcome.text() + board.findChild(AccuracyLabel).text()


def test_every_strategy_is_added_at_once_and_the_canvases_stay(qtbot, window):
    open_sample(qtbot, window, "allelectronics")
    window.state.set_testing(project_testing.Testing(n_folds=2, repeats=1))
    view = window.view("compare")
    for _ in range(2):
        add(view, "Every strategy")
    settle(qtbot, window.state)
    strategies = [each.settings.strategy for each in view.model.configurations]
    assert (sorted(strategies), view.model.shown) == (sorted(STRATEGIES), [0, 1, 2])


def test_the_way_of_testing_is_undone_and_saved_with_the_project(qtbot, board, view, tmp_path):
    before = column_of(view, "Accuracy")
    board.state.set_positive("no")  # a new step to undo begins
    view.testing_bar.seed.setValue(3)
    settle(qtbot, board.state)
    seeded = column_of(view, "Accuracy")
    save_project(tmp_path / "work.granapp", board.state.document)
    board.state.undo()
    settle(qtbot, board.state)
    assert (view.testing_bar.seed.value(), column_of(view, "Accuracy")) == (0, before)
    open_file(qtbot, board, tmp_path / "work.granapp")
    board.view("compare")
    settle(qtbot, board.state)
    assert view.testing_bar.seed.value() == 3
    assert column_of(view, "Accuracy") == seeded != before


def test_the_windows_export_menu_offers_the_comparison_while_it_is_on_show(board, view):
    def first():
        return next(action for action in board.menus.export.actions() if action.isVisible())

    assert (first(), first().isEnabled()) == (view.export_menu.actions()[0], True)
    board.view("tree")
    assert first().text().startswith("What is on")
