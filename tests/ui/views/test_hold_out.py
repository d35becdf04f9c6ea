import re

import pytest
from PySide6.QtCore import Qt

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Question
from granapp.engine.model.predict import route
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import predict_table
from granapp.exports.report import Subject, report_lines
from granapp.text.summary import summary_of
from granapp.ui.views.data.hold_out_dialog import HoldOutDialog
from granapp.ui.views.data.hold_out_line import HoldOutLine
from granapp.ui.views.score_label import AccuracyLabel
from tests.tables.test_hold_out import customers
from tests.ui.driving import TIMEOUT_MS, open_file, open_sample, settle

STEERED = Edits((Edit((), Question("age", Kind.NUMERIC, ((), ()), 50.5)),))


@pytest.fixture
def opened(qtbot, window, tmp_path):
    frame = customers().assign(day=[f"2024-{1 + row // 25:02}-15" for row in range(300)])
    frame.to_csv(tmp_path / "may.csv", index=False)
    open_file(qtbot, window, tmp_path / "may.csv")
    window.state.change_table(lambda table: table.with_target("left"))
    window.state.set_settings(settings_for("cart", max_depth=2))
    settle(qtbot, window.state)
    return window


def set_aside(qtbot, window):
    qtbot.mouseClick(window.findChild(HoldOutLine).at_random, Qt.MouseButton.LeftButton)
    settle(qtbot, window.state)


def score(qtbot, window):
    settle(qtbot, window.state)
    label = window.findChild(AccuracyLabel)
    qtbot.waitUntil(lambda: "%" in label.text(), timeout=TIMEOUT_MS)
    settle(qtbot, window.state)
    return label.text()


def test_one_click_sets_rows_aside_and_a_steered_tree_keeps_its_score(qtbot, opened):
    state = opened.state
    opened.view("data")
    set_aside(qtbot, opened)
    state.set_edits(STEERED)
    text, tree, test = score(qtbot, opened), state.tree, state.dataset.test
    right = (tree.prediction[route(tree, test.cells, 300)] == test.targets).sum()
    assert f"on 90 test rows, accuracy {right / 90:.1%} (baseline" in text
    assert "95% interval" in text
    assert "optimistic" not in text
    assert summary_of(tree).card_lines(0)[-1].endswith("of 90")
    assert opened.view("data").caption.text() == "210 of 300 rows for training"
    state.undo()
    state.undo()
    settle(qtbot, state)
    assert (state.tree.n_rows[0], state.tree.tested) == (300, None)


def test_edits_from_before_are_said_to_flatter_the_score(qtbot, opened):
    opened.state.set_edits(STEERED)
    set_aside(qtbot, opened)
    assert "too optimistic" in score(qtbot, opened)
    assert "too optimistic" in opened.state.tree.notes[0]
    opened.state.set_edits(Edits())
    assert "optimistic" not in score(qtbot, opened)


def test_the_report_and_predict_score_a_steered_tree_on_the_test_rows(qtbot, opened):
    state = opened.state
    set_aside(qtbot, opened)
    state.set_edits(STEERED)
    accuracy = re.search(r"accuracy (\S+)", score(qtbot, opened))[1]
    report = "".join(report_lines(Subject(state.tree, state.table), ["<svg/>"], Job()))
    assert "On 90 rows held out" in report
    assert accuracy in report.partition("On 90 rows held out")[2]
    prediction = predict_table(state.tree, state.table, None, Job())
    assert (prediction.n_rows, prediction.scoring.n_rows) == (300, 90)
    assert f"{prediction.scores.accuracy:.1%}" == accuracy


def test_the_dialog_offers_the_latest_dates(qtbot, opened):
    qtbot.mouseClick(opened.findChild(HoldOutLine).choose, Qt.MouseButton.LeftButton)
    settle(qtbot, opened.state)
    dialog = opened.findChild(HoldOutDialog)
    dialog.by_column.click()
    settle(qtbot, opened.state)
    assert dialog.condition.text() == "day >= '2024-09-15'"
    assert dialog.message.text().startswith("100 of the 300")
    qtbot.keyClicks(dialog.condition.low, "x")
    settle(qtbot, opened.state)
    assert not dialog.ok.isEnabled()
    qtbot.keyClick(dialog.condition.low, Qt.Key.Key_Backspace)
    settle(qtbot, opened.state)
    dialog.ok.click()
    assert "on 100 test rows" in score(qtbot, opened)


def test_a_small_table_shows_nothing_of_it(qtbot, window):
    open_sample(qtbot, window, "allelectronics")
    line = window.findChild(HoldOutLine)
    assert not line.isVisible()
    assert line.action.isEnabled()
