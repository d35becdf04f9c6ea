from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QWidget

from granapp.engine.growing.catalogue import settings_for
from granapp.ui.views.data.columns_panel import ColumnsPanel
from granapp.ui.views.data.target_chooser import TargetChooser
from granapp.ui.views.data.target_notices import GuessNotice, LeakNotice
from granapp.ui.widgets.focus import tab_stops
from tests.ui.driving import open_file, open_sample, settle

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def opened(qtbot, window, tmp_path):
    """A table that brings up every notice: a guessed target, a leak and a column set aside."""
    rows = [f"{n},{'ny'[n % 2]},{n % 5},{n % 3},{'pq'[n % 2]}" for n in range(400)]
    (tmp_path / "t.csv").write_text("\n".join(["id,churn,site,calls,refund", *rows]))
    open_file(qtbot, window, tmp_path / "t.csv")
    qtbot.waitUntil(window.isActiveWindow)
    return window


def click_tab(qtbot, bar, place):
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())


def offered(tabs):
    return {page.key for page in tabs.pages if tabs.isTabVisible(tabs.indexOf(page))}


def press(qtbot, window, title):
    keys = next(each for each in window.menus.view.actions() if each.text() == title).shortcut()
    assert not keys.isEmpty()
    qtbot.keySequence(window, keys)
    settle(qtbot, window.state)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_canvas_has_half_of_the_window_whatever_the_notices(qtbot, opened, language):
    opened.set_language(language)
    settle(qtbot, opened.state)
    canvas = opened.view("tree").canvas
    assert opened.findChild(GuessNotice).isVisible()
    assert opened.findChild(LeakNotice).isVisible()
    before = canvas.size()
    qtbot.keyClick(canvas, Qt.Key.Key_Down)
    settle(qtbot, opened.state)
    assert opened.state.node > 0
    assert opened.workspace.right.currentWidget().view.isVisible()
    assert (opened.width(), opened.height(), canvas.size()) == (1366, 768, before)
    assert canvas.width() * canvas.height() >= 1366 * 768 / 2


def test_a_low_window_still_shows_the_sliders_whole(qtbot, window):
    open_sample(qtbot, window, "tic-tac-toe")
    window.resize(910, 490)
    settle(qtbot, window.state)
    base = window.workspace.strategy_panel.form.editors["base"]
    qtbot.waitUntil(lambda: base.visibleRegion().boundingRect() == base.rect())


def test_a_warning_stays_in_view_when_its_panel_is_hidden(qtbot, opened):
    notice = opened.findChild(LeakNotice)
    for _ in range(2):
        press(qtbot, opened, "Left panel")
        assert notice.isVisible()
    assert opened.workspace.panels["left"].isAncestorOf(notice)


def test_a_lower_tab_opens_its_panel_and_a_second_click_folds_it(qtbot, opened):
    below, strip = opened.workspace.below, opened.workspace.strip
    assert not below.isVisible()
    click_tab(qtbot, strip.tabs, 0)
    click_tab(qtbot, strip.tabs, 1)
    assert below.page("segments").isVisible()
    settle(qtbot, opened.state)
    height = below.height()
    qtbot.mousePress(strip, LEFT, pos=QPoint(400, 5))
    qtbot.mouseMove(strip, QPoint(400, -35))
    qtbot.mouseRelease(strip, LEFT)
    assert below.height() == height + 40
    click_tab(qtbot, strip.tabs, 1)
    assert not below.isVisible()
    qtbot.keyClick(strip.tabs, Qt.Key.Key_Space)
    assert below.isVisible()


def test_a_panel_that_a_lesson_opened_folds_again_but_the_users_own_choice_stays(qtbot, window):
    window.menus.lessons[0].trigger()
    settle(qtbot, window.state)
    assert window.workspace.below.isVisible()
    open_sample(qtbot, window, "iris")
    assert not window.workspace.below.isVisible()
    click_tab(qtbot, window.workspace.strip.tabs, 0)
    open_sample(qtbot, window, "watermelon")
    assert window.workspace.below.isVisible()


def test_tabs_and_figures_are_offered_where_they_apply(qtbot, opened):
    workspace, columns = opened.workspace, opened.findChild(ColumnsPanel).columns

    def on_show():
        bars = workspace.switcher, workspace.strip.tabs
        return {b.tabText(n) for b in bars for n in range(b.count()) if b.isTabVisible(n)}

    assert (on_show() & {"Tune", "Search"}, columns.shows_figures) == ({"Search"}, False)
    opened.view("bits")
    assert columns.shows_figures
    opened.view("why")
    opened.state.set_settings(settings_for("lookahead"))
    assert (on_show() & {"Tune", "Search"}, columns.shows_figures) == ({"Tune"}, True)
    opened.view("bits")
    open_sample(qtbot, opened, "diabetes")
    assert offered(workspace.right) == {"why", "findings"}


def test_why_beside_many_panes_takes_the_left_panels_place(qtbot, opened):
    compare, left = opened.view("compare"), opened.workspace.panels["left"]
    settle(qtbot, opened.state)
    assert len(compare.model.shown) == 4
    press(qtbot, opened, "Why")
    assert not left.isVisible()
    assert compare.trees.selected.width() >= 260
    press(qtbot, opened, "Right panel")
    assert left.isVisible()


def test_every_page_and_panel_is_one_shortcut_away(qtbot, opened):
    for _, page in opened.workspace.pages():
        press(qtbot, opened, "Tree")
        press(qtbot, opened, page.title)
        assert page.isVisible()
        assert page.isAncestorOf(opened.focusWidget()), page.key
    for title, panel in (
        ("Target", opened.findChild(TargetChooser)),
        ("Strategy", opened.workspace.strategy_panel),
        ("Columns", opened.findChild(ColumnsPanel)),
    ):
        press(qtbot, opened, "Left panel")
        press(qtbot, opened, title)
        assert panel.isVisible()
        assert panel.isAncestorOf(opened.focusWidget())


def actions_in(widget):
    for action in widget.actions():
        yield action
        if action.menu():
            yield from actions_in(action.menu())


def access_keys(actions):
    return [QKeySequence.mnemonic(action.text()) for action in actions]


def repeated(keys):
    counts = Counter(key.toString() for key in keys)
    return [key for key, count in counts.items() if key and count > 1]


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_no_two_commands_share_a_key(qtbot, opened, language):
    opened.set_language(language)
    titles = opened.menus.bar.actions()
    for page in opened.workspace.centre.pages:
        opened.view(page.key)
        opened.view("why")
        settle(qtbot, opened.state)
        shown = [widget for widget in opened.findChildren(QWidget) if widget.isVisible()]
        actions = {action for widget in shown for action in actions_in(widget)}
        keys = [key for action in actions if action.isEnabled() for key in action.shortcuts()]
        keys += [widget.shortcut() for widget in shown if isinstance(widget, QAbstractButton)]
        assert repeated(keys + access_keys(titles)) == []
    for title in titles:
        assert repeated(access_keys(title.menu().actions())) == []


def test_tab_goes_through_the_panels_in_reading_order_and_comes_back(qtbot, opened):
    workspace = opened.workspace
    opened.view("data")
    settle(qtbot, opened.state)
    parts = (opened.menus.toolbar, workspace.panels["left"], workspace.centre, workspace.strip)
    parts += (workspace.below, workspace.right)
    first, visited = next(tab_stops(opened)), []
    first.setFocus()
    while not visited or opened.focusWidget() is not first:
        visited.append(next(part for part in parts if part.isAncestorOf(opened.focusWidget())))
        qtbot.keyClick(opened.focusWidget(), Qt.Key.Key_Tab)
        assert len(visited) < 80
    assert visited == sorted(visited, key=parts.index)
    assert set(visited) == set(parts)
