import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from granapp.engine.growing.catalogue import settings_for
from granapp.ui.views.data.assumed_line import AssumedLine
from granapp.ui.views.data.columns_panel import ColumnsPanel
from granapp.ui.views.data.order_dialog import OrderDialog
from granapp.ui.views.data.ranges_dialog import RangesDialog
from granapp.ui.views.data.target_chooser import TargetChooser
from granapp.ui.views.predict.predict_dialog import PredictAction, PredictDialog
from granapp.ui.widgets.import_dialog import ImportDialog
from tests.ui.driving import open_file, open_sample, settle

LEFT = Qt.MouseButton.LeftButton
TEXT = "id,sky,heat,y\n1,sun,30,no\n2,rain,9,yes\n3,sun,,no\n4,fog,12,yes\n5,sun,10,yes\n"


@pytest.fixture
def opened(qtbot, window, tmp_path):
    (tmp_path / "t.csv").write_text(TEXT)
    open_file(qtbot, window, tmp_path / "t.csv")
    window.state.set_settings(settings_for("id3"))
    settle(qtbot, window.state)
    return window


def shown(grid, column):
    model = grid.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def click_box(qtbot, panel, row):
    corner = panel.list.visualRect(panel.columns.index(row)).topLeft()
    qtbot.mouseClick(panel.list.viewport(), LEFT, pos=corner + QPoint(10, 8))


def choose_in_menu(qtbot, window, row, text):
    panel = window.findChild(ColumnsPanel)
    panel.list.setCurrentIndex(panel.columns.index(row))
    qtbot.mouseClick(panel.change, LEFT)
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    action = next(action for action in menu.findChildren(QAction) if action.text() == text)
    if action not in menu.actions():
        opener, menu = menu, action.parent()
        opener.setActiveAction(menu.menuAction())
        qtbot.waitUntil(menu.isVisible)
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    settle(qtbot, window.state)


def test_a_click_on_a_header_sorts_with_missing_cells_last(qtbot, opened, qtmodeltester):
    grid = opened.view("data").grid
    header = grid.horizontalHeader()
    orders = []
    for column in (2, 2, 2, 1):
        point = QPoint(header.sectionViewportPosition(column) + 15, 8)
        qtbot.mouseClick(header.viewport(), LEFT, pos=point)
        settle(qtbot, opened.state)
        orders.append("".join(shown(grid, 0)))
    assert orders == ["25413", "14523", "12345", "42135"]
    qtmodeltester.check(grid.model())


def test_the_table_shows_the_nodes_rows_and_a_row_lights_its_path(qtbot, opened):
    state, view = opened.state, opened.view("data")
    state.select_node(2)
    settle(qtbot, state)
    assert shown(view.grid, 0) == ["1", "3"]
    assert view.caption.text().startswith("2 of 5 rows")
    cell = view.grid.visualRect(view.grid.model().index(1, 1))
    qtbot.mouseClick(view.grid.viewport(), LEFT, pos=cell.center())
    settle(qtbot, state)
    assert (state.row, state.lit_node) == (2, 2)
    qtbot.mouseClick(view.show_all, LEFT)
    settle(qtbot, state)
    assert (len(shown(view.grid, 0)), view.grid.currentIndex().row()) == (5, 2)


def test_an_identifier_is_set_aside_visibly_and_reversibly(qtbot, window, tmp_path):
    state = window.state
    open_sample(qtbot, window, "watermelon")
    table = state.table
    names = [column.name for column in table.columns if column.name != "编号"]
    rows = [
        ",".join([str(row + 1), *(table.column(name).source.text(row) for name in names)])
        for row in range(table.n_rows)
    ]
    (tmp_path / "t.csv").write_text("\n".join([",".join(["编号", *names]), *rows]), "gbk")
    open_file(qtbot, window, tmp_path / "t.csv")
    assert state.tree.schema.columns[state.tree.column[0]].name == "纹理"
    assert "编号 (row number)" in window.findChild(AssumedLine).text.toolTip()
    click_box(qtbot, window.findChild(ColumnsPanel), 0)
    settle(qtbot, state)
    assert state.tree.schema.columns[0].name == "编号"


def test_the_column_list_has_distribution_entropy_and_granularity(opened, qtmodeltester):
    model = opened.findChild(ColumnsPanel).columns
    sky = model.profiles["sky"]
    assert sky.bars.tolist() == [[2, 1], [0, 1], [0, 1]]
    assert (sky.entropy, sky.granularity) == pytest.approx((1.370951, 11 / 25))
    assert "1 missing" in model.index(2).data(Qt.ItemDataRole.AccessibleDescriptionRole)
    qtmodeltester.check(model)


def test_kind_and_order_are_changed_from_the_columns_menu(qtbot, opened):
    choose_in_menu(qtbot, opened, 2, "Read as categories")
    assert opened.state.tree.schema.columns[1].values == ("9", "10", "12", "30")
    choose_in_menu(qtbot, opened, 1, "Order the values…")
    dialog = opened.findChild(OrderDialog)
    qtbot.mouseClick(dialog.down, LEFT)
    qtbot.mouseClick(dialog.down, LEFT)
    qtbot.mouseClick(dialog.ok, LEFT)
    settle(qtbot, opened.state)
    assert opened.state.tree.schema.columns[0].values == ("rain", "fog", "sun")


def test_a_numeric_target_is_cut_where_the_user_types(qtbot, opened):
    panel = opened.findChild(TargetChooser)
    qtbot.keyClick(panel.target, Qt.Key.Key_Up)
    settle(qtbot, opened.state)
    qtbot.mouseClick(panel.classes, LEFT)
    dialog = opened.findChild(RangesDialog)
    qtbot.keyClicks(dialog.cuts, "9.5; x")
    assert not dialog.ok.isEnabled()
    qtbot.keyClick(dialog.cuts, Qt.Key.Key_Backspace)
    qtbot.keyClicks(dialog.cuts, "20")
    qtbot.mouseClick(dialog.ok, LEFT)
    settle(qtbot, opened.state)
    assert opened.state.tree.schema.classes == ("<= 9.5", "(9.5, 20]", "> 20")


def test_a_targets_cuts_are_typed_as_its_file_writes_dates(qtbot, window, tmp_path):
    rows = "".join(f"{day % 3},{day:02}/04/2024\n" for day in range(1, 29))
    (tmp_path / "due.csv").write_text("size,due\n" + rows)
    open_file(qtbot, window, tmp_path / "due.csv")
    state = window.state
    dialog = RangesDialog(state, state.table.with_target("due").target_column, window)
    state.change_table(lambda table: table.with_target("due"))
    qtbot.keyClicks(dialog.cuts, "03/04/2024")
    qtbot.mouseClick(dialog.ok, LEFT)
    settle(qtbot, state)
    assert state.tree.schema.classes == ("<= 2024-04-03", "> 2024-04-03")


def test_the_import_dialog_previews_and_corrects_and_can_be_undone(qtbot, opened):
    state = opened.state
    qtbot.mouseClick(opened.findChild(AssumedLine).options, LEFT)
    dialog = opened.findChild(ImportDialog)
    dialog.boxes["header"].setCurrentText("data")
    settle(qtbot, state)
    assert shown(dialog.grid, 1)[:2] == ["sky", "sun"]
    qtbot.mouseClick(dialog.ok, LEFT)
    settle(qtbot, state)
    assert (state.table.n_rows, state.tree.n_rows[0]) == (6, 6)
    state.undo()
    settle(qtbot, state)
    assert state.tree.n_rows[0] == 5


def test_a_refused_file_offers_the_options_that_open_it(qtbot, window, tmp_path):
    (tmp_path / "t.csv").write_text(TEXT + "6,sun\n")
    open_file(qtbot, window, tmp_path / "t.csv")
    assert "Line 7" in window.failure.message.text()
    qtbot.mouseClick(window.failure.buttons[0], LEFT)
    dialog = window.findChild(ImportDialog)
    dialog.pad_short_rows.click()
    settle(qtbot, window.state)
    qtbot.mouseClick(dialog.ok, LEFT)
    settle(qtbot, window.state)
    assert window.state.table.n_rows == 6


def test_a_file_is_predicted_scored_and_saved(qtbot, opened, tmp_path, monkeypatch):
    new, out = tmp_path / "new.csv", tmp_path / "out.csv"
    new.write_text("y,heat\nno,40\nno,1\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(new), ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    opened.findChild(PredictAction).trigger()
    dialog = opened.findChild(PredictDialog)
    qtbot.mouseClick(dialog.other_file, LEFT)
    settle(qtbot, opened.state)
    assert shown(dialog.grid, 0) == ["no", "yes"]
    assert dialog.scores.text().startswith("Accuracy 50.0%")
    qtbot.mouseClick(dialog.ok, LEFT)
    settle(qtbot, opened.state)
    assert out.read_text().splitlines()[2].startswith("no,1,yes,0,1")
    new.write_text("sky\nsun\n")
    qtbot.mouseClick(dialog.other_file, LEFT)
    settle(qtbot, opened.state)
    assert "“heat”" in dialog.message.text()
    assert not dialog.ok.isEnabled()


def test_what_if_lights_the_path_of_the_typed_values(qtbot, opened):
    state, form = opened.state, opened.view("what-if")
    settle(qtbot, state)
    (editor,) = form.editors.values()
    assert editor.text() == "30"  # the first row's, and not a threshold that no row has
    for typed, node, verdict in (("35", 2, "y → no"), ("5", 1, "y → yes")):
        editor.selectAll()
        qtbot.keyClicks(editor, typed)
        settle(qtbot, state)
        assert (state.lit_node, form.verdict.text()) == (node, verdict)
    state.select_row(0)
    settle(qtbot, state)
    assert (editor.text(), state.lit_node) == ("30", 2)


def test_reading_the_file_again_keeps_a_chosen_kind(qtbot, opened):
    choose_in_menu(qtbot, opened, 2, "Read as categories")
    before = opened.state.table
    qtbot.mouseClick(opened.findChild(AssumedLine).options, LEFT)
    opened.findChild(ImportDialog).chosen.emit(before.origin.options)
    settle(qtbot, opened.state)
    assert opened.state.table is not before
    assert opened.state.table.column("heat").values == ("9", "10", "12", "30")
