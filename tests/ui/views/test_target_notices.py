import pytest
from PySide6.QtCore import Qt

from granapp.tables.table import Role
from granapp.ui.views.data.target_notices import GuessNotice, LeakNotice
from tests.ui.driving import open_file, open_sample, settle
from tests.ui.views.test_data import choose_in_menu


@pytest.fixture
def opened(qtbot, window, tmp_path):
    rows = [f"{'ny'[n % 2]},{n % 5},{n % 3},{'pq'[n % 2]}" for n in range(60)]
    (tmp_path / "t.csv").write_text("\n".join(["churn,site,calls,R&D", *rows]))
    open_file(qtbot, window, tmp_path / "t.csv")
    return window


def click(qtbot, window, button):
    assert button.isVisible()
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    settle(qtbot, window.state)


def test_the_guess_shows_until_it_is_confirmed(qtbot, opened):
    notice, state = opened.findChild(GuessNotice), opened.state
    tree = state.tree
    assert "“churn”" in notice.text.text()
    click(qtbot, opened, notice.confirm)
    assert notice.isHidden()
    assert state.tree is tree
    state.undo()
    settle(qtbot, state)
    assert notice.isVisible()


def test_a_rival_is_chosen_from_the_notice(qtbot, opened):
    notice = opened.findChild(GuessNotice)
    click(qtbot, opened, notice.others)
    first = notice.rivals.actions()[0]
    assert first.text() == "R&&D"
    place = notice.rivals.actionGeometry(first).center()
    qtbot.mouseClick(notice.rivals, Qt.MouseButton.LeftButton, pos=place)
    settle(qtbot, opened.state)
    assert (opened.state.table.target, notice.isHidden()) == ("R&D", True)


def test_a_sample_has_no_notice(qtbot, opened):
    open_sample(qtbot, opened, "iris")
    assert opened.findChild(GuessNotice).isHidden()
    assert opened.findChild(LeakNotice).isHidden()


def test_one_click_sets_a_leak_aside(qtbot, opened):
    notice = opened.findChild(LeakNotice)
    assert "“R&D” may be a leak" in notice.text.text()
    click(qtbot, opened, notice.set_aside)
    assert opened.state.table.column("R&D").role is Role.IGNORED
    assert notice.isHidden()


def test_a_leak_that_is_kept_is_not_named_again(qtbot, opened):
    notice = opened.findChild(LeakNotice)
    click(qtbot, opened, notice.keep)
    choose_in_menu(qtbot, opened, 1, "Keep its rows together in tests")
    settle(qtbot, opened.state)
    assert opened.state.dataset.group_name == "site"
    assert notice.isHidden()
