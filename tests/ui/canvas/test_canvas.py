from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QHelpEvent, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from granapp.engine.growing.catalogue import settings_for
from granapp.resource_files import resource
from granapp.tables.reading import open_table
from granapp.text.class_colours import class_colours
from granapp.ui.canvas import ribbons
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.canvas.scales import DISTANT, SMALLEST_WHOLE
from granapp.ui.views.tree.view import TreeView
from tests.exports.awkward_trees import DEEP_CSV, full_tree
from tests.ui.driving import load, settle

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def view(qtbot, state):
    """The Tree tab by itself, as large as it is in a 1366 × 768 window."""
    view = TreeView(state)
    qtbot.addWidget(view)
    view.resize(784, 490)
    view.show()
    load(qtbot, state, open_table(resource("samples", "tic-tac-toe.arff")))
    return view


@pytest.fixture
def show(qtbot, window):
    def show(text):
        load(qtbot, window.state, text.replace(" / ", "\n"))
        return window.view("tree").canvas

    return show


def middle(canvas, node):
    return canvas.node_rect(node).center().toPoint()


def is_in_view(canvas, node):
    box = canvas.node_rect(node)
    return box is not None and canvas.stage.camera.viewport.contains(box)


def drag(qtbot, canvas, x, y):
    start = QPoint(20, canvas.height() // 2)
    qtbot.mousePress(canvas, LEFT, pos=start)
    qtbot.mouseMove(canvas, start + QPoint(x, y))
    qtbot.mouseRelease(canvas, LEFT, pos=start + QPoint(x, y))


def turn_wheel(canvas, position, notches):
    event = QWheelEvent(
        *(QPointF(position), QPointF(canvas.mapToGlobal(position)), QPoint()),
        *(QPoint(0, 120 * notches), Qt.MouseButton.NoButton, NO_KEYS),
        *(Qt.ScrollPhase.NoScrollPhase, False),
    )
    QApplication.sendEvent(canvas, event)


def tooltip_at(canvas, position):
    QApplication.sendEvent(
        canvas, QHelpEvent(QEvent.Type.ToolTip, position, canvas.mapToGlobal(position))
    )
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()


def folded_node(canvas):
    return int(canvas.scene.nodes[canvas.scene.hidden_leaves.argmax()])


def test_a_big_tree_opens_folded_legible_and_in_view_and_says_what_it_hides(view):
    canvas, scene = view.canvas, view.canvas.scene
    assert canvas.view().scale >= SMALLEST_WHOLE
    assert all(is_in_view(canvas, node) for node in scene.nodes)
    assert view.shown.text() == f"{len(scene.nodes)} of 343 nodes"
    assert f"{scene.hidden_leaves.max()} leaves below" in tooltip_at(
        canvas, middle(canvas, folded_node(canvas))
    )
    assert canvas.minimap.isHidden()


def test_a_click_selects_a_node_and_the_breadcrumb_leads_back_up(qtbot, view, state):
    qtbot.mouseClick(view.canvas, LEFT, pos=middle(view.canvas, 2))
    assert state.node == 2
    assert " = o</a>" in view.breadcrumb.text()
    qtbot.mouseClick(view.breadcrumb, LEFT, pos=QPoint(12, view.breadcrumb.height() // 2))
    assert state.node == 0


def test_a_tab_unfolds_and_a_double_click_folds_again(qtbot, view):
    canvas = view.canvas
    node = folded_node(canvas)
    children = canvas.tree.children(node)
    tab = canvas.stage.camera.transform.mapRect(canvas.scene.tab_rect(canvas.scene.item_of(node)))
    qtbot.mouseClick(canvas, LEFT, pos=tab.center().toPoint())
    assert all(is_in_view(canvas, each) for each in (node, *children))
    qtbot.mouseClick(canvas, LEFT, pos=middle(canvas, node))
    qtbot.mouseDClick(canvas, LEFT, pos=middle(canvas, node))
    assert canvas.node_rect(children[0]) is None


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans_without_selecting(qtbot, view, state):
    canvas = view.canvas
    before, width = middle(canvas, 1), canvas.node_rect(1).width()
    turn_wheel(canvas, before, 3)
    assert (middle(canvas, 1) - before).manhattanLength() <= 2
    assert canvas.node_rect(1).width() == pytest.approx(width * 1.2**3)
    drag(qtbot, canvas, -40, 25)
    assert (middle(canvas, 1) - before - QPoint(-40, 25)).manhattanLength() <= 2
    assert state.node == 0
    view.fit.trigger()
    assert canvas.node_rect(1).width() == pytest.approx(width)


def test_folding_while_scrolled_away_keeps_the_tree_in_view(qtbot, view, state):
    canvas = view.canvas
    view.unfold_all.trigger()
    settle(qtbot, state)
    canvas.zoom(1 / canvas.view().scale)
    drag(qtbot, canvas, 50_000, -50_000)
    assert not is_in_view(canvas, 0)
    qtbot.keyClick(canvas, Qt.Key.Key_Space)
    settle(qtbot, state)
    assert canvas.scene.nodes.tolist() == [0]
    assert is_in_view(canvas, 0)


def test_the_view_keeps_its_place_and_its_folds_when_the_tree_regrows(qtbot, view, state):
    canvas = view.canvas
    canvas.toggle(3)
    canvas.reveal(1)
    turn_wheel(canvas, middle(canvas, 1), 5)
    qtbot.mouseClick(canvas, LEFT, pos=middle(canvas, 1))
    before, is_unfolded = canvas.node_rect(1), canvas.scene.shows_children(3)
    for depth in (5, 2, None):
        state.set_settings(settings_for("id3", max_depth=depth))
        settle(qtbot, state)
        assert canvas.tree is state.tree
        assert (canvas.node_rect(1).center() - before.center()).manhattanLength() < 1
        assert canvas.scene.shows_children(3) == is_unfolded


def test_another_table_starts_with_a_fresh_view(show):
    show("x,y / p,a / q,b / r,c").zoom(4)
    canvas = show("x,y / p,a / q,b")
    assert all(is_in_view(canvas, node) for node in range(3))


def test_the_trees_shortcuts_rest_while_another_tab_is_in_front(qtbot, show, window):
    show("x,y / p,a / q,b")
    turn = window.view("tree").sideways
    assert turn.isEnabled()
    window.view("tune")
    qtbot.waitUntil(lambda: not turn.isEnabled())


def test_the_keyboard_walks_the_tree_in_either_direction(qtbot, view, state):
    def walk(*keys):
        for key in keys:
            qtbot.keyClick(view.canvas, getattr(Qt.Key, f"Key_{key}"))
            assert is_in_view(view.canvas, state.node)
        return state.node

    assert walk("Down") == 3  # the branch with the most rows
    assert walk("Left", "Left", "Left") == 1
    assert state.tree.is_leaf[walk(*["Down"] * 8)]
    assert walk("Home") == 0
    view.sideways.trigger()
    assert middle(view.canvas, 1).x() > middle(view.canvas, 0).x()
    assert walk("Right", "Up") == 2
    assert walk("Left") == 0


def test_focus_shows_one_subtree_until_a_node_outside_it_is_selected(qtbot, view, state):
    state.select_node(2)
    qtbot.keyClick(view.canvas, Qt.Key.Key_F)
    assert all(2 in state.tree.path(node) for node in view.canvas.scene.nodes)
    assert view.leave_focus.isEnabled()
    state.select_node(1)
    assert view.canvas.scene.root == 0
    assert is_in_view(view.canvas, 1)


def test_search_steps_through_matches_and_unfolds_to_them(qtbot, view, state):
    tree = state.tree
    matches = np.flatnonzero(tree.is_leaf & (tree.prediction == tree.schema.classes.index("no")))
    qtbot.keyClicks(view.find_box, "NO")
    settle(qtbot, state)
    assert view.find_box.tally.text() == f"{len(matches)} found"
    qtbot.keyClick(view.find_box, Qt.Key.Key_Return)
    assert state.node == matches[0]
    qtbot.keyClick(view.find_box, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert state.node == matches[-1]
    assert is_in_view(view.canvas, state.node)


def test_a_rows_path_is_unfolded_only_while_it_is_lit(qtbot, view, state):
    before, deepest = view.canvas.scene.nodes.tolist(), state.tree.n_nodes - 1
    state.light_path(deepest)
    assert is_in_view(view.canvas, deepest)
    state.light_path(None)
    assert view.canvas.scene.nodes.tolist() == before


def test_a_click_on_the_minimap_moves_the_view_there(qtbot, view):
    canvas = view.canvas
    canvas.zoom(3)
    assert canvas.minimap.isVisible()
    qtbot.mouseClick(canvas.minimap, LEFT, pos=QPoint(2, 2))
    assert QPointF(canvas.view().x, canvas.view().y) == canvas.scene.bounds.topLeft()


def test_a_nodes_menu_has_the_actions_that_other_views_add(view, state):
    state.node_actions.append(lambda node: [QAction(f"For node {node}")])
    actions = {action.text(): action for action in view.node_menu(2).actions()}
    assert "For node 2" in actions
    actions["Copy rule"].trigger()
    assert QApplication.clipboard().text().endswith(" = o")


def test_stepping_edits_and_marks_change_only_their_own_nodes(show, state):
    canvas = show("x,y / p,a / q,b")

    def looks():
        areas = (canvas.node_rect(node).adjusted(-3, -9, 3, 3).toRect() for node in (1, 2))
        return [canvas.grab(area).toImage() for area in areas]

    plain = looks()
    for change in (
        lambda: state.limit_nodes(2),
        lambda: (state.limit_nodes(None), canvas.mark([2])),
        lambda: canvas.set_tree(replace(state.tree, edited=np.array([False, False, True]))),
    ):
        change()
        assert [one == other for one, other in zip(plain, looks(), strict=True)] == [True, False]


def test_labels_that_look_like_markup_stay_text(qtbot, show, window):
    canvas = show('dept,y / R&D,<=50K / "5"" disk",>50K / R&D,<=50K / <b>x</b>,>50K')
    cards = canvas.scene.cards
    assert [cards[node].label for node in (1, 2, 3)] == [("R&D",), ('5" disk',), ("<b>x</b>",)]
    assert "Predicts <=50K\nBranch: dept = R&D" in tooltip_at(canvas, middle(canvas, 1))
    qtbot.mouseClick(canvas, LEFT, pos=middle(canvas, 3))
    crumbs = QTextDocumentFragment.fromHtml(window.view("tree").breadcrumb.text())
    assert crumbs.toPlainText().endswith("dept = <b>x</b>")


def test_the_low_edge_leads_to_the_low_rows_in_the_picture(show):
    canvas = show("x,y / 1,7 / 2,7 / 8,3 / 9,3 / 9,3")
    left, right = sorted((1, 2), key=lambda node: middle(canvas, node).x())
    cards = canvas.scene.cards
    assert [(cards[n].label, *cards[n].titles) for n in (left, right)] == [
        (("≤ 5",), "7"),
        (("> 5",), "3"),
    ]


def test_a_thin_branch_is_visible_and_a_long_name_can_be_read(show):
    name = "a column name of sixty characters that goes on and on and on"
    canvas = show(f"{name},y" + " / p,a" * 999 + " / q,b")
    image, transform = canvas.grab().toImage(), canvas.stage.camera.transform
    for item in (1, 2):
        edge = ribbons.ribbon_into(canvas.scene, item, True)
        colour = image.pixelColor(transform.map(QPointF(edge.target, edge.end - 1.5)).toPoint())
        assert colour.hsvSaturation() > 40
        assert (
            abs(colour.hsvHue() - QColor(class_colours(canvas.tree.schema)[item - 1]).hsvHue()) < 10
        )
    assert name in tooltip_at(canvas, middle(canvas, 0))


def test_a_tree_3000_deep_is_drawn_down_to_its_last_node(qtbot, show, state):
    canvas = show(DEEP_CSV)
    state.select_node(state.tree.n_nodes - 1)
    settle(qtbot, state)
    assert is_in_view(canvas, state.node)
    canvas.fit()
    assert is_in_view(canvas, 0)
    assert not canvas.grab().isNull()


def test_a_large_tree_is_laid_out_on_the_worker_and_fills_the_view_from_afar(qtbot, state):
    canvas = TreeCanvas(worker=state.worker)
    qtbot.addWidget(canvas)
    canvas.set_tree(full_tree(14))
    assert state.worker.is_idle  # it is hidden
    canvas.show()
    canvas.unfold_all()
    assert canvas.scene is None
    settle(qtbot, state)
    assert len(canvas.scene.nodes) == 2**15 - 1
    assert canvas.view().scale < DISTANT
    drawn = canvas.stage.camera.transform.mapRect(canvas.scene.bounds)
    assert QRectF(canvas.rect()).contains(drawn)
    assert drawn.height() > canvas.height() / 2
    leaves = QPoint(canvas.width() // 2, middle(canvas, 2**15 - 2).y())
    assert canvas.grab().toImage().pixelColor(leaves).name() in class_colours(canvas.tree.schema)
    with qtbot.waitSignal(canvas.nodeSelected) as selected:
        qtbot.mouseClick(canvas, LEFT, pos=leaves)
    assert canvas.tree.is_leaf[selected.args[0]]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_done_in_any_order_a_tree_stays_in_view(qtbot, view, state, seed):
    canvas, random = view.canvas, np.random.default_rng(seed)

    def any_node():
        return int(random.integers(state.tree.n_nodes))

    def shown_node():
        return int(random.choice(canvas.stage.scene.nodes)) % state.tree.n_nodes

    moves = [
        lambda: state.select_node(any_node()),
        lambda: state.light_path(any_node() if random.random() < 0.6 else None),
        lambda: canvas.toggle(shown_node()),
        lambda: canvas.unfold_below(shown_node()),
        lambda: canvas.focus_on(shown_node()),
        lambda: state.set_settings(settings_for("id3", max_depth=int(random.integers(8)))),
        lambda: state.set_settings(settings_for("lookahead", eta=random.random(), split="binary")),
        lambda: (canvas.zoom(random.uniform(0.2, 4)), canvas.reveal(any_node())),
        *(view.sideways.trigger, view.fit.trigger, view.overview.trigger, view.unfold_all.trigger),
    ]
    for step in range(30):
        for move in random.integers(len(moves), size=2):
            moves[move]()
        settle(qtbot, state)
        scene, area = canvas.scene, canvas.stage.camera.area
        assert scene.tree is state.tree
        assert any(area.intersects(scene.card_rect(item)) for item in scene.items_in(area)), step
