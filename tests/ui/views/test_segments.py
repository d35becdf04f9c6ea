import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from granapp.engine.evaluation.leaves import Key
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import predict_table
from granapp.project.project_file import load_project, save_project
from granapp.tables.hold_out import HoldOut
from granapp.ui.session import growth
from granapp.ui.views.compare.curves_panel import CurvesPanel
from granapp.ui.views.predict.predict_dialog import PredictDialog
from granapp.ui.views.score_label import AccuracyLabel
from tests.ui.driving import TIMEOUT_MS, load, open_file, open_sample, settle


def rules_of(qtbot, window, **options):
    open_sample(qtbot, window, "allelectronics")
    window.state.set_settings(settings_for("id3", **options))
    rules = window.view("segments").table
    settle(qtbot, window.state)
    return rules


def lines(table):
    model, keys = table.model(), [key for key in Key if not table.isColumnHidden(key)]
    return [[model.index(row, key).data() for key in keys] for row in range(model.rowCount())]


def click_line(qtbot, table, line, modifier=Qt.NoModifier):
    at = table.visualRect(table.model().index(line, Key.RULE)).center()
    qtbot.mouseClick(table.viewport(), Qt.LeftButton, modifier, at)


def click_header(qtbot, state, table, column):
    header = table.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + 20, 8)
    qtbot.mouseClick(header.viewport(), Qt.LeftButton, pos=at)
    settle(qtbot, state)


def customers():
    """Five plans of 60 customers, of whom 54, 24, 12, 6 and 0 leave."""
    leavers = {"=basic": 54, "plus": 24, "pro": 12, "team": 6, "free": 0}
    rows = [(plan, "yes" if i < n else "no") for plan, n in leavers.items() for i in range(60)]
    frame = pd.DataFrame(rows, columns=["plan", "churn"]).sample(frac=1, random_state=0)
    frame.insert(0, "customer_id", np.arange(1, 301))
    return frame


@pytest.fixture
def segments(qtbot, window):
    load(qtbot, window.state, customers().to_csv(index=False))
    view = window.view("segments")
    settle(qtbot, window.state)
    return view


def test_a_sample_has_plain_rules_that_sort_by_a_click(qtbot, window, qtmodeltester):
    rules = rules_of(qtbot, window, max_depth=1)
    qtmodeltester.check(rules.model())
    assert [line[1:] for line in lines(rules)] == [
        ["no", "5 · 36%", "60%"],
        ["yes", "5 · 36%", "60%"],
        ["yes", "4 · 29%", "100%"],
    ]
    assert window.workspace.right.currentWidget().key == "why"
    assert window.view("tree").canvas.scene.cards[0].details == ("14 rows",)
    firsts = set()
    for _ in range(2):
        click_header(qtbot, window.state, rules, Key.CONFIDENCE)
        firsts.add(lines(rules)[0][3])
    assert firsts == {"60%", "100%"}


def test_the_list_and_the_tree_share_one_selection(qtbot, window):
    rules, state = rules_of(qtbot, window), window.state
    click_line(qtbot, rules, 1)
    assert lines(rules)[1][0].endswith("AND student = no")
    assert state.node == 4
    state.select_node(7)
    assert rules.selectedIndexes()[0].data().endswith("AND credit_rating = excellent")
    state.select_node(1)
    tints = [rules.model().index(row, Key.RULE).data(Qt.BackgroundRole) for row in range(5)]
    assert [tint is not None for tint in tints] == [False, True, False, True, False]
    assert rules.selectedIndexes() == []


def test_segments_and_cards_show_the_rate_of_the_guessed_class(window, segments):
    assert lines(segments.table)[:2] == [
        ["1", "plan = =basic", "yes", "60 · 20%", "90%", "80% – 95%", "2.81×", "56%"],
        ["2", "plan = plus", "no", "60 · 20%", "40%", "29% – 53%", "1.25×", "81%"],
    ]
    assert segments.basis.text() == "On 300 training rows"
    assert window.view("tree").canvas.scene.cards[0].details == ("rate 32%", "100% of rows")
    assert window.view("findings").importance.shares == [("plan", 1.0)]


def test_the_status_bar_and_roc_follow_the_class_of_interest(qtbot, window, segments):
    label = window.findChild(AccuracyLabel)
    qtbot.waitUntil(lambda: "finds 56% of “yes”, precision 90%" in label.text(), timeout=TIMEOUT_MS)
    curves = CurvesPanel(window.view("compare").model)
    qtbot.addWidget(curves)
    curves.show()
    assert curves.positive.currentText() == "yes"
    curves.positive.setCurrentText("no")
    curves.positive.activated.emit(curves.positive.currentIndex())
    assert segments.chooser.box.currentText() == "no"
    qtbot.waitUntil(lambda: "finds 97% of “no”, precision 82%" in label.text(), timeout=TIMEOUT_MS)


def test_with_test_rows_the_figures_are_theirs(qtbot, window, segments):
    state = window.state
    state.change_table(lambda table: table.with_hold_out(HoldOut()))
    settle(qtbot, state)
    assert segments.basis.text().startswith("On 90 held-out rows")
    assert sum(int(line[3].split()[0]) for line in lines(segments.table)) == 90
    prediction = predict_table(state.tree, state.table, None, Job())
    assert (prediction.n_rows, prediction.scoring.n_rows) == (300, 90)


def test_another_class_is_undoable_and_saved_and_grows_nothing(
    qtbot, window, segments, monkeypatch, tmp_path
):
    state, box = window.state, segments.chooser.box
    monkeypatch.setattr(growth, "_grow", lambda *_, **__: pytest.fail("The tree was regrown."))
    box.activated.emit(box.findText("no"))
    settle(qtbot, state)
    assert lines(segments.table)[0][1:5] == ["plan = free", "no", "60 · 20%", "100%"]
    save_project(tmp_path / "work.granapp", state.document)
    assert load_project(tmp_path / "work.granapp").positive == "no"
    box.activated.emit(0)
    settle(qtbot, state)
    assert len(lines(segments.table)[0]) == 4
    state.undo()
    state.undo()
    assert (box.currentText(), state.is_tree_current) == ("yes", True)


def test_selected_lines_light_up_and_are_copied(qtbot, window, segments):
    state, table = window.state, segments.table
    click_line(qtbot, table, 0)
    click_line(qtbot, table, 2, Qt.ControlModifier)
    assert window.view("tree").canvas.emphasis.picked.on.sum() == 2
    assert window.view("findings").sentence.text() == (
        "2 segments: 120 rows (40% of rows), with a rate of 55%. "
        "That captures 69% of all with churn = yes, a lift of 1.72×."
    )
    qtbot.keyClick(table, Qt.Key_C, Qt.ControlModifier)
    settle(qtbot, state)
    copied = [line.split("\t")[:2] for line in QGuiApplication.clipboard().text().splitlines()]
    assert copied == [["segment", "rule"], ["1", "plan = =basic"], ["3", "plan = pro"]]
    segments.exports.copy_rows.trigger()
    settle(qtbot, state)
    plans = [line.split("\t")[1] for line in QGuiApplication.clipboard().text().splitlines()[1:]]
    assert sorted(plans) == ["'=basic"] * 60 + ["pro"] * 60
    qtbot.keyClick(table, Qt.Key_Escape)
    assert window.view("tree").canvas.emphasis.picked is None


def test_a_picture_and_a_workbook_of_the_top_fifth_take_seven_actions(
    qtbot, window, monkeypatch, tmp_path
):
    frame, saved, state = customers(), tmp_path / "top.xlsx", window.state
    frame.to_csv(tmp_path / "customers.csv", index=False)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(saved), ""))
    QGuiApplication.clipboard().clear()

    def click(widget, at):
        qtbot.mouseClick(widget, Qt.LeftButton, pos=at)
        settle(qtbot, state)

    open_file(qtbot, window, tmp_path / "customers.csv")  # 1
    tabs = window.workspace.below.tabBar()
    click(tabs, tabs.tabRect(1).center())  # 2
    findings = window.workspace.right.currentWidget().view
    click(findings.chart, findings.chart.point(0.2, 0.5).toPoint())  # 3
    click(findings.save, findings.save.rect().center())  # 4, and 5 accepts the name
    menu = window.menus.export
    menu.popup(QPoint())  # 6
    copy = next(action for action in menu.actions() if action.text() == "&Copy picture")
    click(menu, menu.actionGeometry(copy).center())  # 7

    lit = QGuiApplication.clipboard().image()
    click(findings.clear, findings.clear.rect().center())
    copy.trigger()
    settle(qtbot, state)
    assert lit.height() > QGuiApplication.clipboard().image().height() > 0  # it names the selection
    sheets = pd.read_excel(saved, sheet_name=None, engine="calamine")
    assert list(sheets) == ["predictions", "segments", "summary"]
    rows = sheets["predictions"]
    assert rows.customer_id.tolist() == frame.customer_id[frame.plan == "=basic"].tolist()
    assert (rows.columns[-1], set(rows.segment)) == ("segment", {1})
    assert sheets["segments"][["rows", "rate", "basis"]].values.tolist() == [[60, 0.9, "training"]]
    assert "Selected: Segment 1: 60 rows (20% of rows)" in " ".join(sheets["summary"].iloc[:, 0])


def test_predict_scores_the_open_table_and_sorts_by_any_column(qtbot, window, segments):
    state = window.state
    dialog = PredictDialog(state, state.tree, window)
    dialog.open()
    settle(qtbot, state)
    assert dialog.scores.text().startswith("Accuracy 84.0%")
    assert "too optimistic" in dialog.message.text()
    cells = dialog.grid.cells
    for column, first, last in ((3, "1", "5"), (6, "1", "300"), (7, "=basic", "team")):
        dialog.grid.scrollTo(cells.index(0, column))
        for ends in ([first, last], [last, first]):
            click_header(qtbot, state, dialog.grid, column)
            assert [cells.index(row, column).data() for row in (0, 299)] == ends
    dialog.grid.setCurrentIndex(cells.index(0, 0))
    assert state.tree.n_rows[state.lit_node] - state.tree.values.of(state.lit_node).max() == 6
    dialog.reject()
