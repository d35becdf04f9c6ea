from PySide6.QtCore import QItemSelectionModel

from granapp.text.wording import branch_text
from granapp.ui.views.data.order_dialog import OrderDialog
from granapp.ui.views.inspect.steer.regroup_dialog import RegroupDialog
from tests.tables.test_orders import LIKERT, written
from tests.ui.driving import open_file, settle
from tests.ui.views.test_data import choose_in_menu
from tests.ui.views.test_steer import click
from tests.ui.views.test_why import why_of_text


def test_any_column_is_ordered_in_a_dialog_and_that_is_undone(qtbot, window, tmp_path):
    open_file(qtbot, window, written(tmp_path / "t.csv", ["a", "b", "c", "d", "x"]))
    state = window.state
    choose_in_menu(qtbot, window, 0, "Order the values…")
    dialog = window.findChild(OrderDialog)
    click(qtbot, state, dialog.sort)
    dialog.is_scale.click()
    dialog.list.setCurrentIndex(dialog.values.index(4))
    click(qtbot, state, dialog.down)
    click(qtbot, state, dialog.reverse)
    click(qtbot, state, dialog.ok)
    [column] = state.tree.schema.columns
    assert (column.values, column.n_ranked) == (tuple("dcbax"), 4)
    assert [branch_text(state.tree, node) for node in (1, 2)] == ["d to c or x", "b to a"]
    choose_in_menu(qtbot, window, 0, "Read as categories")
    assert not state.tree.schema.columns[0].is_ordered
    window.menus.undo.trigger()
    settle(qtbot, state)
    assert state.tree.schema.columns == (column,)


def test_regrouping_joins_only_neighbours(qtbot, window, tmp_path):
    text = written(tmp_path / "t.csv", LIKERT).read_text()
    panel, state = why_of_text(qtbot, window, text, strategy="id3"), window.state
    click(qtbot, state, panel.card.adjust)
    dialog = window.findChild(RegroupDialog)

    def press(button, *rows):
        flags = QItemSelectionModel.Select | QItemSelectionModel.Rows
        for row in rows:
            dialog.table.selectionModel().select(dialog.table.model().index(row, 0), flags)
        click(qtbot, state, button)
        return dialog.split.branches

    assert press(dialog.join, 0, 3) == ((0, 1, 2, 3), (4,))
    assert press(dialog.part, 1) == ((0,), (1,), (2, 3), (4,))
    click(qtbot, state, dialog.ok)
    assert branch_text(state.tree, 3) == "Neutral to Agree"
