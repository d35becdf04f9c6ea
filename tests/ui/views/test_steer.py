import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QLabel

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.model.tree import Stop
from granapp.tables.table import Role
from granapp.text.summary import summary_of
from granapp.ui.views.inspect.steer.regroup_dialog import RegroupDialog
from granapp.ui.views.inspect.steer.threshold_dialog import ThresholdDialog
from tests.ui.driving import open_file, open_sample, settle
from tests.ui.views.test_why import pick_bar, why_of, why_of_text


def choose(qtbot, state, node, *texts):
    """Follow `texts` through the node's context menu."""
    actions = [action for provider in state.node_actions for action in provider(node)]
    for text in texts:
        action = next(action for action in actions if action.text() == text)
        actions = action.menu().actions() if action.menu() else []
    action.trigger()
    settle(qtbot, state)


def click(qtbot, state, widget):
    qtbot.mouseClick(widget, Qt.LeftButton)
    settle(qtbot, state)


def test_a_rival_can_be_made_the_split_and_undone_and_redone(qtbot, window):
    panel, state = why_of(qtbot, window, "allelectronics"), window.state
    pick_bar(qtbot, panel, 1)
    click(qtbot, state, panel.card.use)
    assert (panel.headline.text(), state.tree.edited[0]) == ("You split on student", True)
    assert "Left alone, ID3 would take age." in panel.reasons.text()
    for action, root in ((window.menus.undo, "age"), (window.menus.redo, "student")):
        action.trigger()
        settle(qtbot, state)
        assert summary_of(state.tree).title(0) == root


def test_dragging_the_threshold_regrows_at_once_and_is_one_undo_step(qtbot, window):
    panel, state = why_of(qtbot, window, "iris"), window.state
    plot, before = panel.card.plot, state.tree.threshold[0]
    qtbot.mouseClick(plot.viewport(), Qt.LeftButton, pos=QPoint(plot.x_of(6), 60))
    assert not state.edits
    qtbot.mousePress(plot.viewport(), Qt.LeftButton, pos=QPoint(plot.x_of(before), 60))
    for value in (3.85, 4.75):
        qtbot.mouseMove(plot.viewport(), QPoint(plot.x_of(value), 60))
        settle(qtbot, state)
        assert state.tree.threshold[0] == pytest.approx(value)
    qtbot.mouseRelease(plot.viewport(), Qt.LeftButton, pos=QPoint(plot.x_of(4.75), 60))
    settle(qtbot, state)
    assert panel.headline.text().startswith("You split on")
    qtbot.keyClick(plot, Qt.Key_Right)
    settle(qtbot, state)
    assert state.tree.threshold[0] == pytest.approx(4.85)
    state.undo()
    state.undo()
    settle(qtbot, state)
    assert (state.tree.threshold[0], len(state.edits)) == (before, 0)


@pytest.mark.parametrize(
    ("cells", "outside", "inside", "sizes"),
    [
        (("1.5", "2.5", "3.5"), "3.5", "3", [3, 2]),
        (("2024-01-01", "2024-02-01", "2024-03-01"), "soon", "2024-02-15", [3, 2]),
        (("09:00", "13:00", "17:30"), "15", "3:15 PM", [3, 2]),
        (("10%", "20%", "30%"), "30%", "25%", [3, 2]),
    ],
)
def test_a_typed_threshold_must_divide_the_rows(qtbot, window, cells, outside, inside, sizes):
    why_of_text(qtbot, window, "x,y / {0},a / {0},a / {1},b / {2},b / {2},b".format(*cells))
    choose(qtbot, window.state, 0, "Set the threshold…")
    dialog = window.findChild(ThresholdDialog)
    dialog.text.setText(outside)
    assert not dialog.ok.isEnabled()
    dialog.text.setText(inside)
    click(qtbot, window.state, dialog.ok)
    assert window.state.tree.n_rows[1:3].tolist() == sizes


def test_values_are_regrouped_in_a_dialog_that_shows_the_gain(qtbot, window):
    panel, state = why_of(qtbot, window, "allelectronics"), window.state
    click(qtbot, state, panel.card.adjust)
    dialog = window.findChild(RegroupDialog)
    table = dialog.table
    table.selectAll()
    click(qtbot, state, dialog.join)
    assert not dialog.ok.isEnabled()
    middle = table.visualRect(table.model().index(1, 1)).center()
    qtbot.mouseClick(table.viewport(), Qt.LeftButton, pos=middle)
    click(qtbot, state, dialog.part)
    assert dialog.summary.text() == "2 branches · gain 0.226"
    click(qtbot, state, dialog.ok)
    assert state.tree.split(0).branches == ((0, 2), (1,))


def test_a_part_regrown_with_another_strategy_is_explained_by_that_strategy(qtbot, window):
    panel, state = why_of(qtbot, window, "tic-tac-toe"), window.state
    choose(qtbot, state, 1, "Regrow from here with", "Kendall")
    headlines = []
    for node in (1, state.tree.children(1)[1], 2):
        state.select_node(node)
        settle(qtbot, state)
        headlines.append(panel.headline.text().split()[0])
    assert headlines == ["Kendall", "Kendall", "ID3"]


def test_edits_survive_other_settings_and_a_saved_project(qtbot, window, tmp_path, monkeypatch):
    panel, state = why_of(qtbot, window, "watermelon"), window.state
    choose(qtbot, state, 1, "Prune here")
    state.set_settings(settings_for("kendall"))
    state.select_node(0)
    settle(qtbot, state)
    assert panel.headline.text() == "The split on 纹理 is locked"
    edits, path = state.edits, tmp_path / "steered.granapp"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    window.files.save_as()
    settle(qtbot, state)
    open_sample(qtbot, window, "iris")
    assert not state.edits
    open_file(qtbot, window, path)
    assert (state.edits, state.tree.stop[1]) == (edits, Stop.BY_HAND)
    choose(qtbot, state, 1, "Remove this node's edit")
    assert summary_of(state.tree).title(0) == "脐部"


def test_an_edit_that_does_not_fit_is_listed_and_comes_back_with_its_column(qtbot, window):
    panel, state = why_of(qtbot, window, "allelectronics"), window.state
    choose(qtbot, state, 0, "Split on", "income")
    state.change_table(lambda table: table.with_role("income", Role.IGNORED))
    settle(qtbot, state)
    assert "Not applied: the column income" in panel.edits.lines.findChild(QLabel).text()
    assert "income" in state.tree.notes[0]
    state.change_table(lambda table: table.with_role("income", Role.FEATURE))
    settle(qtbot, state)
    assert summary_of(state.tree).title(0) == "income"
    click(qtbot, state, panel.edits.clear)
    assert (summary_of(state.tree).title(0), panel.edits.isVisible()) == ("age", False)


def test_a_column_that_cannot_divide_the_node_is_refused_by_name(qtbot, window):
    why_of(qtbot, window, "allelectronics")
    choose(qtbot, window.state, 1, "Split on", "age")
    assert window.state.messages == ["age has only one value here."]
    assert not window.state.edits


def test_replacing_edits_below_a_node_is_announced(qtbot, window):
    why_of(qtbot, window, "allelectronics")
    choose(qtbot, window.state, 1, "Prune here")
    with qtbot.waitSignal(window.state.notified) as said:
        choose(qtbot, window.state, 0, "Split on", "student")
    assert "Undo brings them back" in said.args[0]


def test_a_fold_tells_that_it_hides_an_edit(qtbot, window):
    why_of(qtbot, window, "allelectronics")
    choose(qtbot, window.state, 1, "Prune here")
    canvas = window.view("tree").canvas
    assert not canvas.scene.hides_edit.any()
    canvas.toggle(0)
    settle(qtbot, window.state)
    assert canvas.scene.hides_edit.tolist() == [True]


def test_under_auto_a_small_branch_of_a_hand_split_is_pruned(qtbot, window, tmp_path):
    # In the 12 rows of "few", one stray "yes" could be cut out by x.
    rows = [f"few,{x},{'yes' if x == 5 else 'no'}" for x in range(12)]
    rows += [f"many,{x % 12},{'yes' if x % 12 > 3 else 'no'}" for x in range(60)]
    (tmp_path / "t.csv").write_text("\n".join(["group,x,y", *rows]))
    open_file(qtbot, window, tmp_path / "t.csv")
    choose(qtbot, window.state, 0, "Split on", "group")
    tree = window.state.tree
    assert (tree.n_rows[1], tree.is_leaf[1], tree.n_leaves) == (12, True, 3)


def test_arrow_and_page_keys_step_through_the_growth(qtbot, window):
    panel, visited = why_of(qtbot, window, "allelectronics"), []
    with qtbot.waitActive(window):
        window.activateWindow()
    click(qtbot, window.state, panel.step)
    for key in (Qt.Key_Right, Qt.Key_PageDown, Qt.Key_Left, Qt.Key_PageUp, Qt.Key_Right):
        qtbot.keyClick(window.focusWidget(), key)
        visited.append(window.state.node)
    assert visited == [1, 2, 1, 0, 1]
