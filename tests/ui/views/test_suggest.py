import pytest
from PySide6.QtCore import Qt

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.runtime.job import Job
from granapp.tables.drafts import Draft
from granapp.ui.views.data.preparing.formula_dialog import FormulaDialog
from granapp.ui.views.data.suggest_dialog import SuggestAction, SuggestDialog
from tests.test_suggesting import loans
from tests.ui.driving import open_file, open_sample, settle
from tests.ui.views.test_hold_out import score, set_aside

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def opened(qtbot, window, tmp_path):
    loans().to_csv(tmp_path / "loans.csv", index=False)
    open_file(qtbot, window, tmp_path / "loans.csv")
    window.state.change_table(lambda table: table.with_target("default"))
    window.state.set_settings(settings_for("cart", max_depth=2))
    settle(qtbot, window.state)
    return window


def ask(qtbot, window):
    window.findChild(SuggestAction).trigger()
    settle(qtbot, window.state)
    return window.findChild(SuggestDialog)


def test_a_suggestion_is_one_undo_step_and_marks_the_score(qtbot, opened):
    state, dialog = opened.state, ask(qtbot, opened)
    item = dialog.list.topLevelItem(0)
    assert item.text(0) == "debt / income"
    item.setCheckState(0, Qt.CheckState.Unchecked)
    assert not dialog.ok.isEnabled()
    item.setCheckState(0, Qt.CheckState.Checked)
    qtbot.mouseClick(dialog.ok, LEFT)
    assert "may be optimistic" in score(qtbot, opened)
    assert state.tree.schema.columns[state.tree.column[0]].name == "debt per income"
    set_aside(qtbot, opened)
    assert "too optimistic" in score(qtbot, opened)
    assert "A formula was suggested before" in state.tree.notes[0]
    state.undo()
    state.undo()
    assert "optimistic" not in score(qtbot, opened)
    assert not state.table.steps


def test_rows_that_were_set_aside_first_give_a_fair_score(qtbot, opened):
    set_aside(qtbot, opened)
    formula = FormulaDialog(opened.state, Draft.of(opened.state.table, None, Job()), opened)
    formula.open()
    qtbot.mouseClick(formula.suggest, LEFT)
    settle(qtbot, opened.state)
    dialog = formula.findChild(SuggestDialog)
    assert "stays fair" in dialog.note.text()
    with qtbot.waitSignal(formula.finished):
        qtbot.mouseClick(dialog.ok, LEFT)
    assert "optimistic" not in score(qtbot, opened)
    assert opened.state.table.steps[0].is_suggested


def test_one_sentence_says_that_there_is_nothing_to_suggest(qtbot, window):
    open_sample(qtbot, window, "iris")
    dialog = ask(qtbot, window)
    assert dialog.verdict.text().startswith("No formula clearly improves")
    assert not dialog.ok.isVisible()
    assert not dialog.list.isVisible()
