import base64
import json
import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.runtime.job import Job
from granapp.exports.picture_options import Form, Paper, PictureOptions
from granapp.ui.pictures import devices
from granapp.ui.pictures.dialog import PictureDialog
from granapp.ui.pictures.panel import Panel
from granapp.ui.pictures.sheets import sheet_for
from granapp.ui.views.export_menu import ExportActions
from granapp.ui.widgets import theme
from tests.exports.awkward_trees import DEEP_CSV, awkward_tree, full_tree, tree_of
from tests.ui.driving import load, open_file, open_sample, settle

pytestmark = pytest.mark.usefixtures("qapp")
MARKUP = 'dept,y / R&D,<=50K / "5"" disk",>50K / R&D,<=50K / <script>,>50K'


@pytest.fixture
def export(qtbot, window, tmp_path, monkeypatch):
    """Go through the menu, and for a picture through its dialog."""

    def export(ending, part=None, name="out", **choices):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        window.findChild(ExportActions).by_ending[ending].trigger()
        for dialog in filter(PictureDialog.isVisible, window.findChildren(PictureDialog)):
            if part:
                dialog.choices.part.choose(part)
                assert dialog.choices.part.value == part
            for field, value in choices.items():
                getattr(dialog.choices, field).choose(value)
            settle(qtbot, window.state)
            assert dialog.preview.image is not None
            qtbot.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
        settle(qtbot, window.state)
        return tmp_path / (name + ending)

    return export


def svg_texts(svg):
    return [each.text for each in ElementTree.XML(svg).findall(".//{*}text")]


def drawn_texts(tree, **panel):
    return svg_texts(devices.svg_of(sheet_for([Panel(tree, **panel)], ".svg").picture, Job()))


def count_cards(texts):
    return sum(bool(re.fullmatch(r"[\d,]+ (rows?|of [\d,]+)", text)) for text in texts)


def test_a_tree_exports_as_png_svg_pdf_and_json_and_the_json_reopens(qtbot, window, export):
    open_sample(qtbot, window, "tic-tac-toe")
    window.state.set_settings(settings_for("id3"))
    settle(qtbot, window.state)
    assert QImage(str(export(".png"))).width() > 2000
    assert count_cards(svg_texts(export(".svg").read_bytes())) == 218
    assert export(".pdf").read_bytes().startswith(b"%PDF")
    path = export(".json")
    assert len(json.loads(path.read_text())["nodes"]) == 343
    open_file(qtbot, window, path)
    assert window.state.table is None
    assert window.view("tree").canvas.scene.tree.n_leaves == 218
    assert "without its table" in export(".html").read_text(encoding="utf-8")


def test_a_picture_can_show_the_folds_the_visible_part_or_a_subtree(qtbot, window, export):
    open_sample(qtbot, window, "tic-tac-toe")
    state, canvas = window.state, window.view("tree").canvas
    state.select_node(2)

    def texts(part):
        return svg_texts(export(".svg", part, name=part, form=Form.CARDS).read_bytes())

    assert count_cards(texts("As folded on screen")) == len(canvas.scene.nodes)
    subtree = texts("The selected subtree")
    assert count_cards(subtree) == state.tree.subtree(2).n_nodes
    assert any(text.endswith(" = o") for text in subtree)
    canvas.zoom(2)
    assert 0 < count_cards(texts("The visible part")) < len(canvas.scene.nodes)


def test_a_copied_picture_is_light_in_the_dark_theme(qtbot, window):
    load(qtbot, window.state, "x,y\np,a\nq,b")
    theme.use(theme.DARK)
    try:
        window.findChild(ExportActions).copy.trigger()
        settle(qtbot, window.state)
    finally:
        theme.use(theme.LIGHT)
    assert QApplication.clipboard().image().pixelColor(1, 1).name() == "#ffffff"


def test_a_failed_export_says_why_and_keeps_the_work(qtbot, window, export):
    load(qtbot, window.state, "x,y\np,a\nq,b")
    tree = window.state.tree
    assert not export(".png", name="absent/out").exists()
    assert "Cannot write" in window.state.messages[0]
    assert window.state.tree is tree


def test_the_report_is_self_contained_and_keeps_text_as_text(qtbot, window, export):
    load(qtbot, window.state, MARKUP.replace(" / ", "\n"))
    page = export(".html").read_text(encoding="utf-8")
    headings = ", ".join(re.findall("<h2>(.*?)</h2>", page))
    assert headings == "Findings, Rules, Column importance, Tree, Scores, Data, Settings"
    assert "<script" not in page
    assert "dept = <script>" in unescape(page)
    assert "4-fold cross-validation" in page
    (source,) = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert "R&D" in svg_texts(base64.b64decode(source.removeprefix("data:image/svg+xml;base64,")))


def test_the_report_gives_no_score_to_a_tree_that_did_not_earn_it(qtbot, window, export):
    load(qtbot, window.state, MARKUP.replace(" / ", "\n"))
    state = window.state
    stump = state.tree.pruned(np.arange(4) == 0)
    state.open(replace(state.document, kept_tree=stump), state.dataset)
    page = export(".html").read_text(encoding="utf-8")
    assert "no cross-validated score" in page
    assert "Accuracy" not in page


def test_svg_holds_the_exact_text():
    assert {"R&D", '5" disk', "<=50K", ">50K", "<script>"} <= set(drawn_texts(tree_of(MARKUP)))
    assert "b\\c" in drawn_texts(awkward_tree(0))  # and control characters do not spoil the XML


def test_a_picture_shortens_no_long_name():
    name = "a column name of sixty characters that goes on and on and on"
    assert name in " ".join(drawn_texts(tree_of(f"{name},y / p,a / q,b")))


def test_resolution_and_legend_decide_a_bitmaps_size(tmp_path):
    def image(dpi, has_legend=True):
        options = PictureOptions(dpi=dpi, key=has_legend)
        sheet = sheet_for([Panel(tree_of("x,y / p,a / q,b"))], ".png", options)
        devices.write_sheet(sheet, tmp_path / "tree.png", Job())
        return QImage(str(tmp_path / "tree.png"))

    assert image(384).size() == image(96).size() * 4
    assert round(image(384).dotsPerMeterX() * 0.0254) == 384
    assert image(96, has_legend=False).height() < image(96).height()


@pytest.mark.parametrize(
    "make_tree",
    [
        lambda: full_tree(10),
        lambda: tree_of(DEEP_CSV),
        lambda: tree_of(" / ".join(["x,y", *(f"v{i % 900},{'ab'[i % 2]}" for i in range(5400))])),
    ],
    ids=["bushy", "deep", "900 branches"],
)
def test_a_tree_too_large_for_a_bitmap_is_an_icicle_and_says_so(make_tree):
    sheet = sheet_for([Panel(make_tree())], ".png")
    width, height = devices.pixel_size(sheet.picture, sheet.dpi)
    assert width * height <= devices.MOST_PIXELS
    assert max(width, height) <= devices.LONGEST_SIDE
    assert sheet.dpi >= 96
    assert "icicle" in sheet.notes[0]
    assert not sheet.further


def test_a_huge_tree_in_a_chosen_form_gives_its_largest_branches_and_says_so():
    sheet = sheet_for([Panel(full_tree(12))], ".pdf", PictureOptions(style=Form.COMPACT))
    assert "largest branches" in sheet.notes[0]
    assert sheet.notes[0] in sheet.picture.texts


def test_the_dialog_previews_each_page_and_asks_before_replacing_numbered_files(
    qtbot, window, export, tmp_path, monkeypatch
):
    open_sample(qtbot, window, "tic-tac-toe")
    window.state.set_settings(settings_for("id3"))
    settle(qtbot, window.state)
    (tmp_path / "out-2.svg").write_text("mine")
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.No)
    export(".svg", page=Paper.A4)
    assert [path.read_text() for path in tmp_path.glob("out*")] == ["mine"]
    dialog = window.findChild(PictureDialog)
    first = dialog.preview.image
    qtbot.mouseClick(dialog.next, Qt.MouseButton.LeftButton)
    settle(qtbot, window.state)
    assert dialog.place.text() == "Page 2 of 3"
    assert dialog.preview.image != first
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    qtbot.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
    settle(qtbot, window.state)
    pages = [svg_texts((tmp_path / f"out-{number}.svg").read_bytes()) for number in (1, 2, 3)]
    assert sum(map(count_cards, pages)) == 218
    assert {"Decision tree for x-wins", "Page 3 of 3"} <= set(pages[2])


def test_the_report_has_the_form_that_is_on_screen(qtbot, window, export):
    load(qtbot, window.state, "x,y\np,a\nq,b")
    window.view("tree").look_button.choose(form=Form.ICICLE)
    (source,) = re.findall(r'base64,([^"]*)"', export(".html").read_text(encoding="utf-8"))
    assert {"x = p", "→ a", "area: rows"} <= set(svg_texts(base64.b64decode(source)))


def test_chinese_is_drawn_or_the_font_to_install_is_named(monkeypatch):
    def notes():
        return sheet_for([Panel(tree_of("纹理,好瓜 / 清晰,是 / 模糊,否"))], ".png").notes

    has_font = QFontMetricsF(QApplication.font()).inFontUcs4(ord("纹"))
    assert bool(notes()) != has_font
    monkeypatch.setattr(QFontMetricsF, "inFontUcs4", lambda self, letter: letter < 256)
    assert "Install Noto Sans CJK" in notes()[0]
