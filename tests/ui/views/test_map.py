from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from granapp.engine.growing.catalogue import settings_for
from granapp.text.wording import rule_text
from granapp.ui.charts.chart import Box, Series
from tests.ui.driving import load, open_sample, settle


@pytest.fixture
def iris(qtbot, window):
    open_sample(qtbot, window, "iris")
    window.state.set_settings(settings_for("id3", max_depth=2))
    view = window.view("map")
    settle(qtbot, window.state)
    return view


def marks(view, kind):
    return [mark for mark in view.surface.chart().plots[0].marks if isinstance(mark, kind)]


def choose(qtbot, state, box, name):
    box.activated.emit(box.findText(name))
    settle(qtbot, state)


def test_a_click_selects_a_regions_node_and_the_selection_is_marked(qtbot, state, iris):
    assert (iris.across.currentText(), iris.up.currentText()) == ("petal_length", "petal_width")
    assert sorted(box.text for box in marks(iris, Box)) == ["setosa", "versicolor", "virginica"]
    qtbot.mouseClick(
        iris.surface, Qt.MouseButton.LeftButton, pos=iris.surface.point_of(4, 1).toPoint()
    )
    settle(qtbot, state)
    assert rule_text(state.tree, state.node) == "petal_length > 2.45 AND petal_width ≤ 1.75"
    outline = marks(iris, Box)[-1]
    assert (outline.x[0], outline.y[1]) == (2.45, 1.75)
    assert sum(len(each.x) for each in marks(iris, Series) if each.look.opacity > 0.5) == 54
    assert len({each.look.shape for each in marks(iris, Series)}) == 3

    state.select_node(1)
    settle(qtbot, state)
    assert marks(iris, Box)[-1].x[1] == 2.45
    qtbot.keyClick(iris.surface, Qt.Key.Key_Right)
    assert state.tree.is_leaf[state.node]
    assert state.node != 1
    qtbot.keyClick(iris.surface, Qt.Key.Key_Escape)
    assert state.node == 0


def test_other_columns_are_admitted_to_and_the_map_follows_the_settings(qtbot, state, iris):
    choose(qtbot, state, iris.up, "sepal_width")
    assert sorted(box.is_hatched for box in marks(iris, Box)) == [False, True]
    assert "Hatched regions hold several leaves" in iris.meaning.text()
    for depth in (5, 4, 3, 1):
        state.set_settings(replace(state.settings, max_depth=depth), "drag")
        qtbot.wait(5)
    settle(qtbot, state)
    assert iris.surface.found.tree is state.tree
    assert [box.is_hatched for box in marks(iris, Box)] == [False, False]
    choose(qtbot, state, iris.across, "sepal_width")
    assert (iris.across.currentText(), iris.up.currentText()) == ("sepal_width", "petal_length")
    state.set_settings(replace(state.settings, max_depth=2))
    settle(qtbot, state)
    qtbot.mouseClick(iris.reset, Qt.MouseButton.LeftButton)
    settle(qtbot, state)
    assert (iris.across.currentText(), iris.up.currentText()) == ("petal_length", "petal_width")


def test_the_map_is_painted_again_for_another_size(qtbot, window, iris):
    before = iris.surface.size()
    window.resize(1200, 700)
    qtbot.waitUntil(lambda: iris.surface.drawn.image.size() == iris.surface.size() != before)


def test_dates_categories_missing_cells_and_a_sample_of_a_numeric_target(qtbot, window):
    rows = (
        f"{'' if i % 10 == 0 else f'2024-01-{1 + i % 28:02}'},{'ab?'[i % 3]},{i % 28 + i % 3 * 9.5}"
        for i in range(4000)
    )
    load(qtbot, window.state, "day,kind,y\n" + "\n".join(rows), max_depth=3)
    view = window.view("map")
    settle(qtbot, window.state)
    plot = view.surface.chart().plots[0]
    assert [text for _, text in plot.y.ticks] == ["a", "b", "(missing)"]
    assert (plot.x.ticks[0][1][:8], plot.x.ticks[-1][1]) == ("2024-01-", "(missing)")
    assert "A sample of 3,000 of the 4,000 rows." in view.meaning.text()
    assert sum(np.isfinite(each.x + each.y).sum() for each in marks(view, Series)) == 3000


def test_one_column_gives_no_map(qtbot, window):
    load(qtbot, window.state, "a,y\n1,p\n2,q\n1,p\n2,q")
    view = window.view("map")
    settle(qtbot, window.state)
    assert (view.surface.chart(), "two other columns" in view.meaning.text()) == (None, True)
