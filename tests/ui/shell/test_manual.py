import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument

from bundling import ROOT, contents
from granapp.resource_files import MANUAL_INDEX

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def manual(window, tmp_path, monkeypatch):
    folder = tmp_path / "my (own) docs"
    folder.mkdir()
    (folder / "README.md").write_text("# Index\n\n[Cutting](trees.md#pruning-by-α)\n", "utf-8")
    filler = "Words.\n\n" * 80
    page = f"# Trees\n\n![A tree](wide.png)\n\n{filler}## Pruning, by `α`\n\nShears.\n\n{filler}"
    (folder / "trees.md").write_text(page, "utf-8")
    QImage(3000, 300, QImage.Format.Format_RGB32).save(str(folder / "wide.png"))
    monkeypatch.setattr("granapp.ui.shell.manual.MANUAL_INDEX", folder / "README.md")
    return window.show_manual()


def place_of(view, words):
    cursor = view.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    return view.cursorRect(cursor).center()


def click_link(qtbot, view, words):
    qtbot.mouseClick(view.viewport(), LEFT, pos=place_of(view, words))


def test_f1_opens_the_index_of_the_manual(qtbot, window):
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_F1)
    assert window.manual.isVisible()
    title = MANUAL_INDEX.read_text("utf-8").splitlines()[0]
    assert window.manual.text.toPlainText().startswith(title.removeprefix("# "))


def test_a_link_leads_to_its_heading_and_back(qtbot, manual):
    click_link(qtbot, manual.text, "Cutting")
    assert 0 <= place_of(manual.text, "Pruning").y() < 60
    picture = manual.text.document().resource(QTextDocument.ImageResource, QUrl("wide.png"))
    assert manual.width() / 2 < picture.width() < manual.width()
    qtbot.mouseClick(manual.back, LEFT)
    assert (manual.page.name, manual.back.isEnabled()) == ("README.md", False)


def test_a_search_lists_the_sections_that_have_every_word(qtbot, manual):
    qtbot.keyClicks(manual.query, "SHEARS words")
    assert manual.text.toPlainText() == "Trees ▸ Pruning, by α"
    click_link(qtbot, manual.text, "Trees")
    assert 0 <= place_of(manual.text, "Pruning").y() < 60


def test_the_executable_carries_the_manual(tmp_path):
    assert (str(ROOT / "docs"), "granapp/docs") in contents.data_files(tmp_path)
