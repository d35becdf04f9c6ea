import numpy as np
import pytest
from PySide6.QtCore import QPoint, QSizeF, Qt

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.predict import rows_at
from granapp.engine.model.schema import Kind
from granapp.exports.picture_options import Figures, Form
from granapp.resource_files import resource
from granapp.tables.reading import open_table, table_from_text
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.icicle import build_icicle
from granapp.ui.canvas.outline import LINE, build_outline
from granapp.ui.canvas.scene import shown_nodes
from granapp.ui.canvas.stage import Look
from tests.exports.awkward_trees import DEEP_CSV, awkward_tree, full_tree, tree_of
from tests.ui.canvas.test_canvas import LEFT, is_in_view, middle, tooltip_at, turn_wheel, view
from tests.ui.driving import load, open_sample, settle

__all__ = ["view"]
pytestmark = pytest.mark.usefixtures("qapp")
NEW_FORMS = pytest.mark.parametrize("form", [Form.COMPACT, Form.ICICLE])


def looks(canvas):
    return canvas.grab().toImage()


@pytest.mark.parametrize("widest", [300, 700, 5000])
@pytest.mark.parametrize("seed", range(3))
def test_nothing_overlaps_in_an_outline_and_no_condition_loses_a_letter(seed, widest):
    cards = Cards(awkward_tree(seed, 80, [Kind.NOMINAL, Kind.NUMERIC][seed % 2]))
    scene = build_outline(cards, shown_nodes(cards.tree), widest)
    boxes = [scene.card_rect(item).adjusted(0, 0.01, 0, 0) for item in range(len(scene.nodes))]
    for item, box in enumerate(boxes):
        assert scene.bounds.contains(box)
        assert scene.item_at(box.center()) == item
        assert sum(box.intersects(other) for other in boxes) == 1
        letters = "".join(scene.condition(item)).replace(" ", "")
        assert letters == "".join(cards.condition(item).replace("\0", "").split())


def test_an_outline_has_one_line_for_each_leaf_in_the_trees_order():
    tree = full_tree(5)
    scene = build_outline(Cards(tree), shown_nodes(tree), 2000)
    assert (scene.top[tree.is_leaf] / LINE).tolist() == list(range(32))


@pytest.mark.parametrize("sideways", [False, True])
def test_an_icicles_cells_have_the_area_of_their_rows_within_their_parent(sideways):
    tree = awkward_tree(0)
    scene = build_icicle(Cards(tree), shown_nodes(tree), sideways, QSizeF(900, 900))
    assert scene.high - scene.low == pytest.approx(tree.n_rows * 900 / tree.n_rows[0])
    assert (scene.low[1:] >= scene.low[tree.parent[1:]] - 1e-9).all()
    assert (scene.high[1:] <= scene.high[tree.parent[1:]] + 1e-9).all()
    for node in range(tree.n_nodes):
        assert scene.node_at(scene.card_rect(node).center()) == node


@NEW_FORMS
def test_selection_keys_tooltips_find_and_a_rows_path_work(qtbot, view, state, form):
    canvas, tree = view.canvas, state.tree
    view.look_button.choose(form=form)
    assert len(canvas.scene.nodes) == 343
    assert "Splits on top-left" in tooltip_at(canvas, middle(canvas, 1))
    qtbot.mouseClick(canvas, LEFT, pos=middle(canvas, 1))
    assert state.node == 1
    assert "Copy rule" in [action.text() for action in view.node_menu(1).actions()]
    deeper, onward = ("Right", "Down") if form is Form.COMPACT else ("Down", "Right")
    for key in [deeper] * 7 + [onward]:
        before = state.node
        qtbot.keyClick(canvas, getattr(Qt.Key, f"Key_{key}"))
        assert is_in_view(canvas, state.node)
        assert state.node != before or tree.is_leaf[before]
    plain = looks(canvas)
    qtbot.keyClicks(view.find_box, "no")
    settle(qtbot, state)
    assert looks(canvas) != plain
    qtbot.keyClick(view.find_box, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert tree.schema.classes[tree.prediction[state.node]] == "no"
    assert is_in_view(canvas, state.node)
    plain = looks(canvas)
    state.light_path(tree.n_nodes - 1)
    assert is_in_view(canvas, tree.n_nodes - 1)
    assert looks(canvas) != plain


def test_an_icicle_zooms_in_on_a_click_and_has_ways_back_out(qtbot, view, state):
    canvas = view.canvas
    view.look_button.choose(form=Form.ICICLE)
    whole = canvas.node_rect(0).width()
    for way_out in (
        lambda: qtbot.mouseClick(canvas, LEFT, pos=QPoint(30, 12)),
        lambda: qtbot.keyClick(canvas, Qt.Key.Key_Escape),
        lambda: turn_wheel(canvas, QPoint(30, 90), -1),
        view.fit.trigger,
    ):
        qtbot.mouseClick(canvas, LEFT, pos=middle(canvas, 2))
        assert (state.node, canvas.node_rect(2).width()) == (2, whole)
        way_out()
        assert canvas.scene.root == 0
    turn_wheel(canvas, middle(canvas, state.tree.children(3)[0]), 1)
    assert canvas.scene.root == 3


def test_an_outline_scrolls_with_the_wheel_and_folds(qtbot, view):
    canvas = view.canvas
    view.look_button.choose(form=Form.COMPACT)
    top = canvas.node_rect(0)
    turn_wheel(canvas, QPoint(30, 90), -2)
    assert canvas.node_rect(0) == top.translated(0, -120)
    turn_wheel(canvas, QPoint(30, 90), 9)
    qtbot.mouseDClick(canvas, LEFT, pos=middle(canvas, 1))
    assert len(canvas.scene.nodes) == 343 - canvas.tree.subtree(1).n_nodes + 1


@NEW_FORMS
@pytest.mark.parametrize("make_tree", [lambda: full_tree(14), lambda: tree_of(DEEP_CSV)])
def test_the_last_node_of_a_huge_tree_can_be_reached_and_clicked(qtbot, state, form, make_tree):
    canvas, tree = TreeCanvas(worker=state.worker), make_tree()
    qtbot.addWidget(canvas)
    canvas.set_look(Look(form))
    canvas.set_tree(tree)
    canvas.show()
    settle(qtbot, state)
    assert not looks(canvas).isNull()
    canvas.select(tree.n_nodes - 1)
    settle(qtbot, state)
    assert is_in_view(canvas, tree.n_nodes - 1)
    with qtbot.waitSignal(canvas.nodeSelected) as selected:
        qtbot.mouseClick(canvas, LEFT, pos=middle(canvas, tree.n_nodes - 1))
    assert selected.args == [tree.n_nodes - 1]


@pytest.mark.parametrize("seed", range(3))
def test_forms_can_be_changed_in_the_middle_of_anything(qtbot, view, state, seed):
    canvas, random = view.canvas, np.random.default_rng(seed)

    def any_node():
        return int(random.integers(state.tree.n_nodes))

    moves = [
        lambda: state.select_node(any_node()),
        lambda: state.light_path(any_node() if random.random() < 0.6 else None),
        lambda: state.limit_nodes(any_node() + 1 if random.random() < 0.5 else None),
        lambda: canvas.toggle(int(random.choice(canvas.stage.scene.nodes)) % state.tree.n_nodes),
        lambda: canvas.focus_on(any_node()),
        lambda: state.set_settings(settings_for("id3", max_depth=int(random.integers(8)))),
        lambda: canvas.zoom(random.uniform(0.2, 4)),
        lambda: view.look_button.choose(figures=list(Figures)[random.integers(4)]),
        *[view.look_button.next_form.trigger] * 2,
        *(view.sideways.trigger, view.fit.trigger, view.overview.trigger, view.unfold_all.trigger),
    ]
    for _ in range(30):
        for move in random.integers(len(moves), size=2):
            moves[move]()
        settle(qtbot, state)
        assert canvas.scene.tree is state.tree
        assert len(canvas.scene.items_in(canvas.stage.camera.area))
        assert not looks(canvas).isNull()


@NEW_FORMS
def test_compare_shows_whole_trees_and_walks_their_differences(qtbot, window, form):
    open_sample(qtbot, window, "tic-tac-toe")
    compare = window.view("compare")
    compare.look_button.choose(form=form)
    settle(qtbot, window.state)
    canvases = [pane.canvas for pane in compare.trees.panes]
    assert len(canvases) >= 3
    for canvas in canvases:
        assert len(canvas.scene.nodes) == canvas.tree.n_nodes
        marked = looks(canvas)
        canvas.emphasise(marked=None)
        assert looks(canvas) != marked
        if form is Form.ICICLE:
            assert all(is_in_view(canvas, node) for node in range(canvas.tree.n_nodes))
    compare.go_to_difference()
    settle(qtbot, window.state)
    assert window.state.node in compare.trees.stops
    for _ in range(4):
        compare.go_to_difference()
        settle(qtbot, window.state)
        twins = [(each, each.emphasis.selected) for each in canvases if each.emphasis.selected]
        assert len(twins) > 1
        assert all(is_in_view(*twin) for twin in twins)


def test_the_shortcut_changes_the_form_and_the_choice_is_remembered(qtbot, window):
    load(qtbot, window.state, "x,y\np,a\nq,b")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window.view("tree").canvas, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    window.view("tree").look_button.choices[Figures.ENTROPY].trigger()
    button, compare = window.view("tree").look_button, window.view("compare")
    qtbot.waitUntil(lambda: not button.next_form.isEnabled())
    for _ in range(2):
        qtbot.keyClick(compare, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    assert compare.look_button.look.form is Form.ICICLE
    window.set_language("zh_CN")  # This builds the views afresh.
    try:
        assert window.view("tree").canvas.stage.look == Look(Form.COMPACT, Figures.ENTROPY)
        assert window.view("compare").trees.selected.canvas.is_icicle
    finally:
        window.set_language("en")


def test_cards_show_the_textbooks_figures():
    tree = grow(
        open_table(resource("samples", "allelectronics.csv")).dataset(), settings_for("id3")
    )
    assert Cards(tree, Figures.ENTROPY)[0].details == ("5 : 9", "entropy 0.940", "gain 0.247")
    assert Cards(tree, Figures.PERCENTAGES)[0].details == ("36% : 64%", "100% of rows")
    tree = awkward_tree(1, kind=Kind.NUMERIC)
    variances, rows = tree.values.variance, tree.n_rows
    gain = variances[0] - (rows[1] * variances[1] + rows[2] * variances[2]) / rows[0]
    shown = [
        float(line.split()[1].replace(",", ""))
        for line in Cards(tree, Figures.ENTROPY).details(0)[1:]
    ]
    assert shown == pytest.approx([variances[0], gain], rel=0.005)


def test_a_splits_histogram_has_each_branchs_rows_on_its_side_of_the_threshold():
    random = np.random.default_rng(0)
    rows = [
        f"{x:.3f},{z},{'ab'[int(x + z / 9 > 1)]}"
        for x, z in zip(random.random(2500), random.integers(9, size=2500), strict=True)
    ]
    dataset = table_from_text("\n".join(["x,z,y", *rows]), "table").dataset()
    tree = grow(dataset, settings_for("id3", max_depth=3))
    cards = Cards(tree, Figures.HISTOGRAM, dataset)
    cards.prepare()
    for node in np.flatnonzero(~tree.is_leaf):
        _, *bars, cut = cards.bars(node)
        heights = {bar.left: bar.height - 0.1 for bar in reversed(bars)}
        low = sum(height for left, height in heights.items() if left < cut.left - 1e-9)
        share = rows_at(tree, dataset, tree.children(node)[0]).sum() / tree.n_rows[node]
        assert low / sum(heights.values()) == pytest.approx(share)
