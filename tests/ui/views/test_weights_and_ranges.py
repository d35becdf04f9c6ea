from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from granapp.engine.evaluation.calibration import calibrated
from granapp.exports.tree_json import load_tree
from granapp.ui.views import export_menu
from granapp.ui.views.data.column_menu import column_menu
from granapp.ui.views.data.columns_panel import ColumnsPanel
from granapp.ui.views.data.ranges_dialog import RangesDialog
from granapp.ui.views.data.target_chooser import TargetChooser
from granapp.ui.views.predict import predict_dialog
from granapp.ui.views.predict.what_if import WhatIf
from tests.tables.test_weights_and_numbers import aggregated
from tests.ui.driving import load, open_sample, settle


def test_counts_are_shown_and_can_be_changed_in_the_columns_menu(qtbot, window):
    load(qtbot, state := window.state, aggregated())
    panel = window.findChild(ColumnsPanel)

    def choose(text):
        menu = column_menu(state, state.table.column("Freq"), window)
        next(action for action in menu.findChildren(QAction) if action.text() == text).trigger()
        settle(qtbot, state)
        return state.tree.n_rows[0]

    assert "holds counts" in panel.weights.text()
    assert panel.columns.profiles["sex"].bars.sum() == state.tree.n_rows[0] == 820
    assert choose("They are sampling weights") == 11
    assert choose("Use in the tree") == 12
    assert panel.weights.isHidden()
    assert choose("Weigh the rows by it") == 820


def test_a_number_becomes_ranges_and_a_number_again(qtbot, window):
    open_sample(qtbot, window, "diabetes")
    chooser = window.findChild(TargetChooser)
    for choice, text, n_classes in (("by_quantiles", "Number…", 4), ("as_number", "Ranges…", 0)):
        assert chooser.classes.text() == text
        qtbot.mouseClick(chooser.classes, Qt.MouseButton.LeftButton)
        dialog = next(each for each in window.findChildren(RangesDialog) if each.isVisible())
        getattr(dialog, choice).click()
        dialog.ok.click()
        settle(qtbot, window.state)
        assert len(window.state.tree.schema.classes) == n_classes


def test_what_if_predict_and_a_saved_tree_give_the_same_range(qtbot, window, monkeypatch, tmp_path):
    state = window.state
    open_sample(qtbot, window, "diabetes")
    what_if = WhatIf(state)
    qtbot.addWidget(what_if)
    what_if.show()
    monkeypatch.setattr(
        predict_dialog.QFileDialog, "getOpenFileName", lambda *_: (str(state.table.path), "")
    )
    dialog = predict_dialog.PredictDialog(state, state.tree, window)
    dialog.choose_file()
    monkeypatch.setattr(export_menu, "ask_destination", lambda *_: tmp_path / "tree.json")
    window.findChild(export_menu.ExportActions).export(".json")
    settle(qtbot, state)
    answer, bounds = (column.text(0) for column in dialog.grid.cells.columns[:2])
    assert what_if.verdict.text() == f"progression → {answer}"
    assert what_if.details.text().startswith(f"90% range: {bounds} ·")
    assert "RMSE" in dialog.scores.text()
    assert dialog.message.text().startswith("Baseline, always 152")
    expected = calibrated(state.tree, state.dataset).target.calibration
    assert load_tree(tmp_path / "tree.json").target.calibration == expected
