import subprocess
import sys
import traceback

import pytest
from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QPointF, Qt, QTranslator, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QPushButton,
    QScrollBar,
)
from shiboken6 import delete

from granapp.engine.growing.catalogue import DEFAULT_STRATEGY, STRATEGIES, settings_for
from granapp.exports.tree_json.writer import json_lines
from granapp.resource_files import resource
from granapp.ui.main_window import MainWindow
from granapp.ui.shell import language
from granapp.ui.shell.bug_report import BugDialog, BugReporter
from granapp.ui.shell.preferences import profile_folder
from granapp.ui.widgets import theme
from tests.ui.driving import open_file, open_sample, settle

LEFT = Qt.MouseButton.LeftButton
IRIS = resource("samples", "iris.csv")


@pytest.fixture
def form(qtbot, window):
    open_sample(qtbot, window, "tic-tac-toe")
    return window.workspace.strategy_panel.form


def test_the_window_appears_before_anything_heavy_is_imported():
    script = """
import sys
import traceback
from PySide6.QtWidgets import QApplication
import granapp.cli
from granapp.ui.app import launch
application = QApplication([])
window = launch()
window.grab()
print(window.isVisible(), *{"numpy", "pandas", "numba", "pyqtgraph"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert run.stdout.split() == ["True"], run.stderr


def test_one_click_on_a_sample_shows_its_tree(qtbot, window):
    buttons = window.start_screen.findChildren(QPushButton)
    qtbot.mouseClick(next(b for b in buttons if b.accessibleName() == "Watermelon"), LEFT)
    settle(qtbot, window.state)
    assert window.workspace.isVisible()
    assert window.status_bar.summary.text().startswith("Kendall · 12 leaves")
    assert window.windowTitle().endswith("GranApp")


def test_an_opened_table_gets_the_default_strategy_and_becomes_recent(qtbot, window, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(IRIS), ""))
    qtbot.mouseClick(window.start_screen.open_button, LEFT)
    settle(qtbot, window.state)
    assert window.state.tree_settings.strategy == DEFAULT_STRATEGY
    window.menus.close.trigger()
    buttons = window.start_screen.findChildren(QPushButton)
    qtbot.mouseClick(next(button for button in buttons if button.text() == "iris.csv"), LEFT)
    settle(qtbot, window.state)
    assert window.state.table.n_rows == 150


def test_a_dropped_file_opens(qtbot, window):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(IRIS)])
    details = (Qt.DropAction.CopyAction, content, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(9, 99), *details))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 99), *details))
    settle(qtbot, window.state)
    assert window.state.table.n_rows == 150


def test_pasted_cells_open(qtbot, window):
    QGuiApplication.clipboard().setText("sky\tplay\nsun\tyes\nrain\tno\nsun\tyes\n")
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot, window.state)
    assert window.state.tree.schema.classes == ("yes", "no")


@pytest.mark.parametrize("name", ["gone.csv", "&amp;bad.json", "bad.granapp"])
def test_a_file_that_does_not_open_gets_a_message_and_costs_nothing(qtbot, window, tmp_path, name):
    open_sample(qtbot, window, "watermelon")
    tree, path = window.state.tree, tmp_path / name
    if "bad" in name:
        path.write_text("{]")
    open_file(qtbot, window, path)
    assert window.failure.isVisible()
    assert path.name in window.failure.message.text()
    assert (window.state.tree, window.files.recent) == (tree, [])


def test_a_saved_tree_opens_without_its_table(qtbot, window, form, tmp_path):
    path = tmp_path / "tree.json"
    path.write_text("\n".join(json_lines(window.state.tree)), encoding="utf-8")
    open_file(qtbot, window, path)
    assert (window.state.tree.n_leaves, window.state.table) == (185, None)
    assert not form.isEnabled()


def test_each_strategy_is_one_click(qtbot, window):
    open_sample(qtbot, window, "allelectronics")
    for name in STRATEGIES:
        qtbot.mouseClick(window.workspace.strategy_panel.form.buttons[name], LEFT)
        settle(qtbot, window.state)
        assert window.state.tree_settings == settings_for(name)


def test_the_tree_regrows_while_a_slider_is_held(qtbot, window, form):
    slider, state = form.editors["eta"].slider, window.state
    handle = QPoint(8 + (slider.width() - 16) // 5, slider.height() // 2)
    qtbot.mousePress(slider, LEFT, pos=handle)
    qtbot.mouseMove(slider, QPoint(slider.width() // 2, handle.y()))
    qtbot.mouseMove(slider, QPoint(0, handle.y()))
    settle(qtbot, state)
    assert slider.isSliderDown()
    assert (state.tree.n_leaves, form.editors["eta"].box.value()) == (218, 0)
    qtbot.mouseRelease(slider, LEFT, pos=QPoint(0, handle.y()))
    window.menus.undo.trigger()
    assert slider.value() == 20


def test_eta_and_base_show_for_lookahead_and_are_one_click_away_from_any_other(qtbot, window, form):
    qtbot.keyClick(form.editors["base"].slider, Qt.Key.Key_Home)
    qtbot.mouseClick(form.buttons["id3"], LEFT)
    assert not any(editor.isVisible() for editor in form.editors.values())
    qtbot.mouseClick(form.buttons["lookahead"], LEFT)
    assert [name for name, each in form.editors.items() if each.isVisible()] == ["eta", "base"]
    assert window.state.settings == settings_for("lookahead", base=0)


def test_an_option_stays_in_view_once_it_is_set(qtbot, window, form):
    qtbot.mouseClick(form.more, LEFT)
    qtbot.keyClick(form.editors["min_leaf"].box, Qt.Key.Key_Up)
    qtbot.mouseClick(form.more, LEFT)
    shown = {name for name, each in form.editors.items() if each.isVisible()}
    assert shown == {"eta", "base", "min_leaf"}


def test_typed_options_carry_over_to_another_strategy_and_presets_do_not(qtbot, window, form):
    qtbot.mouseClick(form.more, LEFT)
    box = form.editors["max_depth"].box
    box.selectAll()
    qtbot.keyClicks(box, "3\r")
    qtbot.mouseClick(form.buttons["cart"], LEFT)
    qtbot.mouseClick(form.buttons["id3"], LEFT)
    assert window.state.settings == settings_for("id3", max_depth=3)
    box.selectAll()
    qtbot.keyClick(box, Qt.Key.Key_Delete)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    assert window.state.settings == settings_for("id3")


def test_layout_and_theme_are_remembered_and_the_layout_can_be_reset(qtbot, window, form):
    window.workspace.toggle("right")
    window.set_theme("dark")
    window.close()
    again = MainWindow(window.state)
    again.showNormal()
    again.resize(1366, 768)
    qtbot.wait(1)
    assert theme.colours().is_dark
    assert not again.workspace.right.isVisible()
    again.workspace.reset_layout()
    assert again.workspace.right.isVisible()
    delete(again)


def test_the_language_changes_at_once_and_the_work_stays(qtbot, window, form, monkeypatch):
    class Bracketing(QTranslator):
        def load(self, *_):
            return True

        def isEmpty(self):
            return False

        def translate(self, context, text, *_):
            return f"「{text}」" if context == language.CONTEXT else None

    monkeypatch.setattr(language, "QTranslator", Bracketing)
    window.state.set_settings(settings_for("kendall"))
    window.menus.languages.actions()[-1].trigger()
    qtbot.waitUntil(lambda: window.menus.undo.text() == "「&Undo」")
    settle(qtbot, window.state)
    assert window.workspace.strategy_panel.form.buttons["kendall"].isChecked()
    assert window.status_bar.summary.text().startswith("「Kendall」")
    window.set_language("en")
    window.menus.undo.trigger()
    settle(qtbot, window.state)
    assert window.status_bar.summary.text().startswith("Lookahead · 185 leaves")


def test_every_control_has_a_name_for_screen_readers(qtbot, window, form):
    for _, page in window.workspace.pages():
        window.view(page.key)
    settle(qtbot, window.state)
    nameless = [
        f"{type(control).__name__} in {type(control.parent()).__name__}"
        for kind in (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox)
        for control in window.findChildren(kind)
        if not (control.accessibleName() or (kind is QAbstractButton and control.text()))
        and not isinstance(control, QScrollBar)
        and control.focusPolicy() != Qt.FocusPolicy.NoFocus
    ]
    assert nameless == []


@pytest.mark.parametrize("is_writable", [True, False])
def test_a_bug_is_shown_once_and_logged_if_it_can_be(qtbot, window, monkeypatch, is_writable):
    if not is_writable:
        monkeypatch.setenv("GRANAPP_PROFILE", str(IRIS / "no folder"))
    reporter = BugReporter(window)
    for _ in range(3):
        reporter.handle(KeyError, KeyError("<odd>"), None)
    qtbot.waitUntil(lambda: window.findChild(BugDialog) is not None)
    qtbot.mouseClick(window.findChild(BugDialog).copy, LEFT)
    assert QGuiApplication.clipboard().text().count("KeyError: '<odd>'") == 1
    assert (profile_folder() / "errors.log").exists() == is_writable


@pytest.mark.parametrize("size", [(1366, 768), (910, 500)], ids=["scale 1", "scale 1.5"])
def test_no_page_makes_the_window_larger_than_a_small_screen(qtbot, window, form, size):
    window.resize(*size)
    for _, page in window.workspace.pages():
        for keys in (("tree", page.key), (page.key, "why")):
            window.workspace.reset_layout()
            for key in keys:
                window.view(key)
            settle(qtbot, window.state)
            assert (keys, window.size().toTuple()) == (keys, size)


def test_building_the_views_flashes_no_stray_window(qtbot, window):
    strays = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                strays.append(traceback.format_stack(limit=3)[:2])
            return False

    watch = Watch()
    QApplication.instance().installEventFilter(watch)
    while window.build_workspace().build_next_page():
        pass
    open_sample(qtbot, window, "watermelon")
    window.set_language("en")
    while window.build_workspace().build_next_page():
        pass
    QApplication.instance().removeEventFilter(watch)
    assert strays == []


def test_a_window_that_shrinks_leaves_the_tree_half_its_width(qtbot, window):
    window.resize(1900, 900)
    open_sample(qtbot, window, "iris")
    window.resize(1200, 700)
    settle(qtbot, window.state)
    assert window.view("tree").width() >= 600
