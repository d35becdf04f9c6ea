"""Compare as one workspace: the selected pane is the current tree, and the panes move together."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog

from granapp.engine.evaluation.differences import pairing, partings
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.project import testing as project_testing
from granapp.ui.canvas.lettering import Face
from granapp.ui.pictures.dialog import PictureDialog
from tests.ui.driving import open_file, open_sample, settle
from tests.ui.views.test_compare import EDIT, LEFT, column_of


@pytest.fixture
def view(qtbot, window, state):
    open_sample(qtbot, window, "tic-tac-toe")
    state.set_testing(project_testing.Testing(n_folds=3, repeats=1))
    view = window.view("compare")
    settle(qtbot, state)
    return view


def leaves(view):
    return [pane.canvas.tree.n_leaves for pane in view.trees.panes]


def click_node(qtbot, pane, node):
    qtbot.mouseClick(pane.canvas, LEFT, pos=pane.canvas.node_rect(node).center().toPoint())


def test_dragging_eta_regrows_the_selected_pane_and_its_scores_follow(qtbot, window, view, state):
    before, drag = column_of(view, "Accuracy"), object()
    assert window.workspace.strategy_panel.isVisible()
    for eta in (0.1, 0.05, 0):
        state.set_settings(settings_for("lookahead", eta=eta), drag)
    assert column_of(view, "Accuracy")[:3] == [*before[:2], ""]
    qtbot.waitUntil(lambda: view.model.is_complete)
    assert leaves(view) == [218, 245, 218]
    assert column_of(view, "Accuracy")[2] == before[0]
    state.undo()
    settle(qtbot, state)
    assert (leaves(view), column_of(view, "Accuracy")) == ([218, 245, 185], before)


def test_a_click_gives_the_panels_steering_and_export_that_tree(qtbot, window, view, state):
    kendall = view.trees.panes[1]
    click_node(qtbot, kendall, 2)
    assert (state.tree, state.node, state.is_growing) == (kendall.canvas.tree, 2, False)
    why = window.view("why")
    settle(qtbot, state)
    assert why.headline.text().startswith("Kendall splits")
    assert not window.files.has_unsaved_work
    next(a for a in window.menus.export.actions() if a.text().startswith("PNG")).trigger()
    dialog = window.findChild(PictureDialog)
    assert next(iter(dialog._parts.values()))[0].tree is kendall.canvas.tree
    dialog.reject()

    state.set_edits(EDIT)
    settle(qtbot, state)
    assert kendall.name.text() == "Kendall, edited by hand"
    edited = leaves(view)
    assert edited[1] < 245
    view.model.select(0)
    assert (bool(state.edits), leaves(view)) == (False, edited)
    state.undo()
    settle(qtbot, state)
    assert (view.model.current, leaves(view)) == (1, [218, 245, 185])


def test_the_users_tree_stands_beside_the_papers_under_its_limits(qtbot, window, view, state):
    window.view("tree")
    state.set_settings(settings_for("c45", max_depth=3))
    window.view("compare")
    settle(qtbot, state)
    assert column_of(view, "Tree")[:4] == ["C4.5", "ID3", "Kendall", "Lookahead"]
    every = [pane.canvas.tree.settings for pane in view.trees.panes]
    assert {(each.max_depth, each.prune) for each in every} == {(3, "pessimistic")}

    state.set_settings(settings_for("c45", max_depth=2, prune="none", class_weight="balanced"))
    assert column_of(view, "Tree")[0] == "C4.5, max depth 2, unpruned, balanced"
    assert "unlike the others" in view.scores.notes.text()
    view.commands.limits_button.editors["max_depth"].edited.emit("max_depth", 1)
    settle(qtbot, state)
    assert [pane.canvas.tree.max_depth for pane in view.trees.panes] == [1] * 4
    view.commands.limits_button.match_button.click()
    assert column_of(view, "Tree")[:4] == ["C4.5", "ID3", "Kendall", "Lookahead"]
    state.undo()
    assert view.model.lineup.values_of("prune") == {"none", "pessimistic"}


def test_a_kept_tree_survives_another_selection_and_the_project(
    qtbot, window, view, tmp_path, monkeypatch
):
    state = window.state
    stump = grow(state.dataset, replace(state.settings, max_depth=1))
    state.open(replace(state.document, kept_tree=stump), state.dataset)
    window.view("compare")
    settle(qtbot, state)
    view.model.select(2)
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "work.granapp"), "")
    )
    window.files.save()
    settle(qtbot, state)
    open_file(qtbot, window, tmp_path / "work.granapp")
    window.view("compare")
    settle(qtbot, state)
    assert (leaves(view), view.model.current) == ([3, 218, 245, 185], 2)
    assert column_of(view, "Accuracy")[0] == ""


def assert_aligned(view):
    first, *others = (pane.canvas for pane in view.trees.panes)
    for other in others:
        pairs = pairing(first.tree, other.tree)
        for ours, theirs in zip(pairs.ours, pairs.theirs, strict=True):
            here, there = first.node_rect(ours), other.node_rect(theirs)
            assert (here is None) == (there is None)
            assert here is None or (here.center() - there.center()).manhattanLength() < 2
        assert other.view().scale == first.view().scale >= 11 / Face.DETAIL.value[0]


def test_panes_fold_and_scroll_together_and_dim_what_is_common(view):
    assert_aligned(view)
    id3, kendall, _ = (pane.canvas for pane in view.trees.panes)
    for node in (1, 1, 3):
        was_open = id3.scene.shows_children(node)
        kendall.toggle(node)
        assert id3.scene.shows_children(node) != was_open
        assert_aligned(view)
    assert id3.emphasis.common.on[0]
    assert not (id3.emphasis.common.on & id3.emphasis.marked.on).any()


def test_next_difference_shows_each_of_kendalls_with_both_choices(qtbot, window, view, state):
    view.model.remove(2)
    view.model.select(1)
    id3, kendall = (pane.canvas for pane in view.trees.panes)
    ours, theirs = partings(kendall.tree, id3.tree)
    assert len(ours) == 22
    for place, nodes in enumerate(zip(ours, theirs, strict=True), 1):
        qtbot.mouseClick(view.commands.next_button, LEFT)
        settle(qtbot, state)
        assert view.commands.place.text() == f"{place} of 22"
        for canvas, node, side in zip(
            (kendall, id3), nodes, window.view("why").parting.sides, strict=True
        ):
            assert canvas.rect().contains(canvas.node_rect(node).toRect())
            assert side.choice == canvas.tree.schema.columns[canvas.tree.column[node]].name
            figures = {is_taken: float(figure) for _, figure, is_taken in side.figures}
            assert figures[True] >= figures[False]
    qtbot.mouseClick(view.commands.next_button, LEFT)
    qtbot.mouseClick(view.commands.previous_button, LEFT)
    assert state.node == ours[-1]
    window.view("tree")
    assert not window.view("why").parting.isVisible()


def test_a_difference_stays_in_view_when_why_narrows_the_panes(qtbot, view, state):
    view.model.select(1)
    view.go_to_difference()
    settle(qtbot, state)
    for canvas in (pane.canvas for pane in view.trees.panes):
        assert canvas.emphasis.selected
        assert canvas.rect().contains(canvas.node_rect(canvas.emphasis.selected).toRect())


@pytest.mark.parametrize("number", range(3))
def test_each_lesson_leads_to_its_papers_experiment(qtbot, window, state, number):
    window.menus.lessons[number].trigger()
    settle(qtbot, state)
    lesson, _ = window.lesson.place
    for place, step in enumerate(lesson.steps):
        if place:
            qtbot.mouseClick(window.lesson.forward, LEFT, pos=QPoint(9, 9))
        settle(qtbot, state)
        assert (window.lesson.text.text(), state.tree.settings) == (step.text, step.trees[-1])
        if step.finds_difference:
            assert len(window.view("why").parting.sides) == 2
    if step.study:
        tables = state.document.study.tables
        assert [table.problem for table in tables] == [""] * 6
    else:
        entries = window.view("compare").model.entries()
        found = [entry.tree.n_leaves for entry in entries]
        assert found[-1] == 5 if number == 0 else np.array_equal(found, [218, 175, 179, 185])
        assert not window.files.has_unsaved_work
    window.lesson.forward.click()
    assert not window.lesson.isVisible()


def test_each_of_two_auto_panes_has_its_size_slider(qtbot, window, view, state):
    for place, depth in enumerate((3, 4)):
        view.model.select(place)
        state.set_settings(settings_for("auto", max_depth=depth))
        settle(qtbot, state)
    for place in (0, 1):
        view.model.select(place)
        settle(qtbot, state)
        editor = window.workspace.strategy_panel.form.size_editor
        assert editor.isVisible()
        assert editor.slider.value() == state.tree.n_leaves
