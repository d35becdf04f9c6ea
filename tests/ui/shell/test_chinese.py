import re

from PySide6.QtWidgets import QAbstractButton, QLabel

from granapp.engine.growing.catalogue import settings_for
from granapp.tables.reading import table_from_text
from granapp.ui.shell.preferences import Preferences
from scripts.update_translations import CATALOGUE, translations_in
from tests.ui.driving import open_sample, settle


def choose_language(qtbot, window, name):
    menus = window.menus
    next(each for each in menus.languages.actions() if each.text().startswith(name)).trigger()
    qtbot.waitUntil(lambda: window.menus is not menus)
    settle(qtbot, window.state)


def test_switching_to_chinese_and_back_keeps_all_the_work(qtbot, window):
    open_sample(qtbot, window, "tic-tac-toe")
    state = window.state
    state.set_settings(settings_for("kendall", max_depth=3))
    settle(qtbot, state)
    state.select_node(2)
    next(each for each in state.node_actions[0](2) if each.text() == "Prune here").trigger()
    window.view("segments")
    settle(qtbot, state)
    document, tree = state.document, state.tree
    assert document.edits

    for name, undo, strategy in (
        ("简体中文", "撤销(&U)", "肯德尔"),
        ("English", "&Undo", "Kendall"),
    ):
        choose_language(qtbot, window, name)
        assert window.menus.undo.text() == undo
        assert window.status_bar.summary.text().startswith(strategy)
        assert (state.document, state.node) == (document, 2)
        assert window.view("tree").canvas.tree is tree
        assert window.workspace.below.currentWidget().key == "segments"
        assert window.isWindowModified()
    window.menus.undo.trigger()
    assert not state.edits
    assert Preferences().text("language") == "en"


def test_notes_and_captions_follow_the_language(qtbot, window):
    open_sample(qtbot, window, "watermelon")
    table = table_from_text("a,b\n1,x\n2,y\n3,\n", "table")
    assert "Rows without a class are left out: 1." in table.notes
    window.view("data")
    window.state.select_node(1)
    settle(qtbot, window.state)
    choose_language(qtbot, window, "简体中文")
    assert "已略去没有类别的行：1。" in table.notes
    assert window.view("data").caption.text() == "17 行中的 7 行：位于所选节点"


def test_no_label_or_button_stays_english(qtbot, window):
    """Catches a constant that is shown without `tr`, or translated before the language is set."""
    open_sample(qtbot, window, "watermelon")
    choose_language(qtbot, window, "简体中文")
    for _, page in window.workspace.pages():
        window.view(page.key)
        settle(qtbot, window.state)
    widgets = window.findChildren(QLabel) + window.findChildren(QAbstractButton)
    shown = {text for each in widgets for text in (each.text(), each.accessibleName())}
    assert len([text for text in shown if re.search("[一-鿿]", text)]) > 100
    translations = translations_in(CATALOGUE)
    assert not [text for text in shown if translations.get(text) not in (None, "", text)]
