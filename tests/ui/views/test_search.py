from PySide6.QtCore import Qt

from granapp.engine.growing.catalogue import settings_for
from granapp.ui.widgets.size_slider import SizeEditor
from tests.ui.driving import open_sample, settle


def search_with(qtbot, window, strategy, **options):
    open_sample(qtbot, window, "tic-tac-toe")
    window.state.set_settings(settings_for(strategy, **options))
    return window.view("search")


def test_clicking_the_front_shows_that_tree_and_can_be_undone(qtbot, window, state):
    view = search_with(qtbot, window, "genetic", budget=0.05)
    settle(qtbot, state)
    fittest, point = state.tree.n_leaves, state.partial.front[5]
    place = view.front.mapFromScene(view.front.scene_position(point))
    qtbot.mouseClick(view.front.viewport(), Qt.MouseButton.LeftButton, pos=place)
    settle(qtbot, state)
    assert state.tree.n_leaves == view.choices.currentData() == point.leaves < fittest
    qtbot.keyClick(view.choices, Qt.Key.Key_Down)
    settle(qtbot, state)
    assert state.tree.n_leaves == state.partial.front[6].leaves
    state.undo()
    state.undo()
    settle(qtbot, state)
    assert state.tree.n_leaves == fittest


def test_stop_keeps_the_best_tree_so_far(qtbot, window, state):
    view = search_with(qtbot, window, "optimal", split="binary", budget=100_000)
    qtbot.waitUntil(lambda: bool(state.partial and len(state.partial.steps) > 1), timeout=60_000)
    best = state.partial.tree
    assert view.leaves.listDataItems()[0].yData[-1] == best.n_leaves
    qtbot.mouseClick(view.stop_button, Qt.MouseButton.LeftButton)
    settle(qtbot, state)
    assert state.tree.n_leaves == best.n_leaves
    assert "stopped early" in state.tree.notes[-1]
    assert not view.stop_button.isVisible()
    assert not view.front.isVisible()


def test_the_tab_comes_forward_for_a_search_and_has_no_plots_for_id3(qtbot, window, state):
    view = search_with(qtbot, window, "id3")
    settle(qtbot, state)
    assert not view.errors.isVisible()
    window.workspace.below.setCurrentIndex(0)
    state.set_settings(settings_for("optimal"))
    settle(qtbot, state)
    assert view.errors.isVisible()
    assert view.leaves.listDataItems()[0].yData[[0, -1]].tolist() == [218, 155]


def test_auto_lists_the_ways_it_tried_with_its_choice_first(qtbot, window, state):
    view = search_with(qtbot, window, "auto")
    settle(qtbot, state)
    assert view.ways.isVisible()
    assert view.ways.topLevelItemCount() == 3
    assert view.ways.topLevelItem(0).text(0) in state.tree.notes[0]
    assert view.front.isVisible()


def test_the_size_slider_is_live_is_one_undo_step_and_goes_back(qtbot, window, state):
    search_with(qtbot, window, "auto")
    settle(qtbot, state)
    editor, own_size = window.findChild(SizeEditor), state.tree.n_leaves
    slider, left = editor.slider, Qt.MouseButton.LeftButton
    assert editor.isVisible()
    assert slider.value() == slider.own_size == own_size
    qtbot.mousePress(slider, left, pos=slider.point_of(8).toPoint())
    settle(qtbot, state)
    assert state.tree.n_leaves == 8
    qtbot.mouseMove(slider, slider.point_of(2).toPoint())
    qtbot.mouseRelease(slider, left, pos=slider.point_of(2).toPoint())
    settle(qtbot, state)
    assert state.tree.n_leaves == 2
    state.undo()
    settle(qtbot, state)
    assert state.tree.n_leaves == slider.value() == own_size
    qtbot.keyClick(slider, Qt.Key.Key_Right)
    settle(qtbot, state)
    assert state.tree.n_leaves == own_size + 1
    qtbot.mouseClick(editor.reset, left)
    settle(qtbot, state)
    assert state.settings == settings_for("auto")


def test_there_is_no_size_slider_where_auto_tested_no_sizes(qtbot, window, state):
    search_with(qtbot, window, "auto")
    settle(qtbot, state)
    open_sample(qtbot, window, "allelectronics")
    assert not window.findChild(SizeEditor).isVisible()
