import csv
import io
from xml.etree import ElementTree

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.model.schema import Column, Kind
from granapp.ui.charts.chart import Axis
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.charts.on_screen import OnScreen
from granapp.ui.pictures.dialog import PictureDialog
from granapp.ui.widgets import theme
from tests.ui.driving import load, open_sample, settle

FORMULA, MARKUP = "=cmd|x", "<b>R&D"
CLASSES = f"{FORMULA},kind,y\n" + "".join(
    f"{i % 17},{('=SUM(A1)', '甲', 'c')[i % 3]},"
    f"{MARKUP if (i % 17 > 6 and i % 3) or i % 19 == 0 else 'no'}\n"
    for i in range(90)
)
NUMBERS = "day,kind,y\n" + "".join(
    f"2024-01-{1 + i % 28:02},{'abc'[i % 3]},{i % 28 * 1.5 + i % 3 * 7 + i % 5 / 7:.3f}\n"
    for i in range(90)
)
EVERYWHERE = {
    *("Rival columns", "The target and the gain along the column's values", "Granules as bits"),
    *("The target in each branch", "Gains chart", "Column importance", "Map of decisions"),
    *("Score against size", "Rows finished by each depth", "Learning curve", "Pruning curve"),
    *("Map of η and Base", "The fewest errors for each size"),
}
OF_CLASSES = {"ROC curves", "Confusion matrix", "Errors of the best tree so far"}


@pytest.fixture
def saved(qtbot, state, tmp_path, monkeypatch):
    def saved(trigger, name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        (tmp_path / name).unlink(missing_ok=True)
        trigger()
        settle(qtbot, state)
        return (tmp_path / name).read_bytes()

    return saved


def pages(qtbot, window):
    """Bring each page of the window to the front in turn."""
    state = window.state
    for _, page in window.workspace.pages():
        if page.key == "search":
            is_classes = bool(state.dataset.schema.classes)
            search = settings_for("genetic", budget=0.05) if is_classes else settings_for("auto")
            state.set_settings(search)
        window.view("tree")
        view = window.view(page.key)
        for inner in view.tabs.pages if page.key == "compare" else [None]:
            if inner:
                view.tabs.setCurrentWidget(inner)
            settle(qtbot, state)
            qtbot.wait(120)  # Compare redraws on a timer.
            settle(qtbot, state)
            yield inner or page
        state.set_settings(settings_for("id3", max_depth=3))


def svg_texts(svg):
    return [each.text for each in ElementTree.XML(svg).findall(".//{*}text")]


def right_click(qtbot, widget, point):
    qtbot.mouseClick(widget, Qt.MouseButton.RightButton, pos=point)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)
    return QApplication.activePopupWidget()


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (CLASSES, EVERYWHERE | OF_CLASSES | {"Leaves of the best tree so far"}),
        (NUMBERS, EVERYWHERE | {"Predicted against actual"}),
    ],
    ids=["classes", "numbers"],
)
def test_every_chart_in_the_window_is_exported_in_every_format(
    qtbot, window, saved, table, expected, request
):
    state, done, cells, words = window.state, {}, set(), set()
    load(qtbot, state, table, max_depth=3)
    state.set_positive(MARKUP if table is CLASSES else "")
    theme.use(theme.DARK)
    request.addfinalizer(lambda: theme.use(theme.LIGHT))
    for _ in pages(qtbot, window):
        for chart in (each for each in ChartMenu.shown_in(window) if each not in done):
            done[chart] = chart.name
            surface = getattr(chart.widget, "viewport", lambda c=chart: c.widget)()
            menu = right_click(qtbot, surface, surface.rect().center())
            picture, numbers, _, png, svg, pdf, as_csv = menu.actions()

            image = QImage.fromData(saved(png.trigger, "c.png"))
            assert (image.width() > 1200, image.pixelColor(1, 1).name()) == (True, "#ffffff")
            drawing = saved(svg.trigger, "c.svg")
            texts = svg_texts(drawing)
            assert chart.chart().title.startswith(texts[0])
            assert {axis.title for p in chart.chart().plots for axis in (p.x, p.y)} <= {"", *texts}
            assert b"<image" not in drawing
            assert theme.DARK.text.encode() not in drawing
            document = saved(pdf.trigger, "c.pdf")
            assert (b"/FontFile2" in document, b"/Subtype /Image" in document) == (True, False)
            rows = list(csv.reader(io.StringIO(saved(as_csv.trigger, "c.csv").decode("utf-8-sig"))))
            assert len(rows) > 1
            assert len({len(row) for row in rows}) == 1

            numbers.trigger()
            settle(qtbot, state)
            copied = io.StringIO(QApplication.clipboard().text())
            assert list(csv.reader(copied, delimiter="\t")) == rows
            picture.trigger()
            settle(qtbot, state)
            assert QApplication.clipboard().image().size() == image.size()
            menu.close()
            cells.update(*rows)
            words.update(texts)
    assert set(done.values()) == expected
    assert state.messages == []
    plots = window.findChildren(pg.GraphicsView)
    assert [each for each in plots if not each.findChild(ChartMenu)] == []
    assert not [cell for cell in cells if cell.startswith("=")]
    if table is CLASSES:
        assert {"'" + FORMULA, "'=SUM(A1)", "甲"} <= cells
        assert {FORMULA, MARKUP} <= words


def test_a_right_click_changes_no_setting_anywhere(qtbot, window):
    state, seen = window.state, set()
    load(qtbot, state, CLASSES, max_depth=3)
    state.set_positive(MARKUP)
    for page in pages(qtbot, window):
        document, charts = state.document, {each.widget for each in ChartMenu.shown_in(window)}
        for widget in window.findChildren(QWidget):
            if widget.isVisible() and widget not in seen and not isinstance(widget, QMenu):
                seen.add(widget)
                before = state.node, state.picked, state.column, state.row
                for share in (0.2, 0.5, 0.8):
                    point = QPoint(int(widget.width() * share), int(widget.height() * share))
                    qtbot.mouseClick(widget, Qt.MouseButton.RightButton, pos=point)
                assert state.document is document, (page.key, widget)
                # A list selects the line under a right click. A chart does not even do that.
                if {widget, widget.parent()} & charts:
                    after = state.node, state.picked, state.column, state.row
                    assert all(a is b for a, b in zip(before, after, strict=True)), widget
    assert len(seen) > 300


def test_the_numbers_are_those_of_the_tree(qtbot, window, saved):
    open_sample(qtbot, window, "allelectronics")
    window.state.set_settings(settings_for("id3"))
    why = window.view("why")
    settle(qtbot, window.state)

    def rows(widget):
        text = saved(lambda: widget.findChild(ChartMenu).save(".csv"), "n.csv").decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    gains = {row["Column"]: round(float(row["Information gain"]), 3) for row in rows(why.rivals)}
    assert gains == {"age": 0.247, "student": 0.152, "credit_rating": 0.048, "income": 0.029}
    counts = sorted((row["no"], row["yes"]) for row in rows(why.card.branches))
    assert counts == [("0", "4"), ("2", "3"), ("3", "2")]


def test_times_and_dates_get_round_ticks():
    def ticks(kind, low, high):
        return [text for _, text in Axis.between("", low, high, Column("", kind)).ticks]

    assert ticks(Kind.TIME, 1000, 85000) == ["06:00", "12:00", "18:00"]
    assert ticks(Kind.DATE, 5000, 200_000) == ["1970-01-02", "1970-01-03"]


def test_ctrl_e_exports_what_is_on_screen(qtbot, window, saved):
    open_sample(qtbot, window, "iris")
    state, on_screen = window.state, window.findChild(OnScreen)

    def show(key, inner=None):
        view = window.view(key)
        if inner is not None:
            view.tabs.setCurrentIndex(inner)
        view.setFocus()
        settle(qtbot, state)
        qtbot.wait(120)

    def press():
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        qtbot.keyClick(window, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)

    for key in ("tree", "compare"):
        show(key)
        press()
        (dialog,) = filter(PictureDialog.isVisible, window.findChildren(PictureDialog))
        dialog.reject()
    show("compare", 1)
    assert svg_texts(saved(press, "e.svg"))[0] == "Score against size"
    show("map")
    assert svg_texts(saved(press, "e.svg"))[0] == "Map of decisions: species"
    show("compare", 2)
    press()
    names = [action.text() for action in on_screen.choice.actions()]
    assert sorted(names) == ["Column importance", "ROC curves", "Rows finished by each depth"]
    roc = on_screen.choice.actions()[names.index("ROC curves")]
    assert "False positive rate" in svg_texts(saved(roc.trigger, "e.svg"))
    on_screen.choice.close()


def test_a_chart_has_a_button_and_a_place_in_the_export_menu(qtbot, window):
    open_sample(qtbot, window, "iris")
    chart = window.view("map").findChild(ChartMenu)
    settle(qtbot, window.state)
    assert chart.button.isVisible()
    qtbot.mouseClick(chart.button, Qt.MouseButton.LeftButton)
    assert QApplication.activePopupWidget().title() == "Map of decisions"
    QApplication.activePopupWidget().close()
    charts = window.findChild(OnScreen).charts
    for _ in range(2):
        charts.parent().aboutToShow.emit()
    listed = [action.text() for action in charts.actions()]
    assert (listed.count("Map of decisions"), listed.count("Rival columns")) == (1, 1)
