from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSizeF

from granapp.ui.canvas import layout, ribbons
from granapp.ui.canvas.arranging import build_scene
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.legend import Legend
from granapp.ui.canvas.overview import overview
from granapp.ui.canvas.scales import LEGIBLE
from granapp.ui.canvas.scene import MOST_MEASURED, shown_nodes
from granapp.ui.views.tree.finding import matching_nodes
from tests.exports.awkward_trees import awkward_tree, full_tree, tree_of

pytestmark = pytest.mark.usefixtures("qapp")


def scene_of(cards, unfolded=None, sideways=False):
    return build_scene(cards, shown_nodes(cards.tree, unfolded), sideways)


def random_parents(random, n_nodes):
    parent = [-1]
    for node in range(1, n_nodes):
        parent.append(min(max(parent[-1], 0) + random.choice([0, 0, 1, 3]), node - 1))
    return parent


def slow_tidy(parent, breadth, node=0):
    """{node: (level, place)} of a subtree, by comparing every pair of nodes."""
    placed, places = {}, []
    for child in (child for child, above in enumerate(parent) if above == node):
        part = slow_tidy(parent, breadth, child)
        needs = [
            x - y + (breadth[a] + breadth[b]) / 2
            for a, (level, x) in placed.items()
            for b, (other, y) in part.items()
            if level == other
        ]
        places.append(max(needs, default=0))
        placed |= {each: (level, x + places[-1]) for each, (level, x) in part.items()}
    return {node: (0, 0)} | {n: (level + 1, x - places[-1] / 2) for n, (level, x) in placed.items()}


@pytest.mark.parametrize("seed", range(10))
def test_the_layout_is_as_tight_as_comparing_every_pair_of_nodes(seed):
    random = np.random.default_rng(seed)
    parent, breadth = random_parents(random, 70), random.uniform(20, 150, 70).tolist()
    expected = slow_tidy(parent, breadth)
    assert layout.tidy(parent, breadth) == pytest.approx([expected[n][1] for n in range(70)])


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_no_card_label_or_tab_overlaps_another_nodes_however_the_tree_is_folded(seed, sideways):
    tree = awkward_tree(seed)
    unfolded = np.random.default_rng(seed).random(tree.n_nodes) < 0.85
    unfolded[0] = True
    scene = scene_of(Cards(tree), unfolded, sideways=sideways)
    items = range(len(scene.nodes))
    boxes = [(item, scene.card_rect(item)) for item in items]
    boxes += [(item, scene.label_rect(item)) for item in items[1:]]
    boxes += [(item, scene.tab_rect(item)) for item in items if scene.hidden_leaves[item]]
    for item, box in boxes:
        assert scene.bounds.contains(box)
        assert scene.item_at(box.center()) == item
        assert not [other for other, each in boxes if other != item and each.intersects(box)]
    assert scene.hidden_leaves.sum() + tree.is_leaf[scene.nodes].sum() == tree.n_leaves


def test_a_tree_too_large_to_measure_is_laid_out_without_overlaps_under_its_parents():
    whole = full_tree(13)
    tree = whole.pruned((np.random.default_rng(0).random(whole.n_nodes) < 0.1) & (whole.depth > 8))
    scene = scene_of(Cards(tree))
    assert len(scene.nodes) > MOST_MEASURED
    for level in tree.levels:
        assert (np.diff(scene.across[level]) >= scene.breadth[0]).all()
    splits = np.flatnonzero(~tree.is_leaf)
    first = tree.child_start[splits]
    assert (scene.across[first] < scene.across[splits]).all()
    assert (scene.across[splits] < scene.across[first + 1]).all()


@pytest.mark.parametrize("sideways", [False, True])
def test_culling_keeps_all_that_reaches_into_the_view(sideways):
    scene, random = scene_of(Cards(awkward_tree(1)), sideways=sideways), np.random.default_rng(0)
    for item in random.integers(0, len(scene.nodes), 20):
        area = QRectF(scene.card_rect(item).center(), QSizeF(*random.uniform(5, 200, 2)))
        kept = set(scene.items_in(area))
        for other in range(1, len(scene.nodes)):
            box = scene.card_rect(other) | scene.label_rect(other)
            edge = ribbons.ribbon_into(scene, other, True).shape(0, 0.1).boundingRect()
            edge = QRectF(edge.y(), edge.x(), edge.height(), edge.width()) if sideways else edge
            assert other in kept or not (area.intersects(box) or area.intersects(edge))
        assert len(kept) < len(scene.nodes)


def test_edges_are_as_wide_as_their_rows_and_leave_their_parent_side_by_side():
    scene = scene_of(Cards(tree_of("x,y" + " / p,a" * 6 + " / q,b" * 3 + " / r,c")))
    edges = [ribbons.ribbon_into(scene, item, True) for item in (1, 2, 3)]
    assert [edge.width / edges[2].width for edge in edges] == pytest.approx([6, 3, 1])
    for one, other in pairwise(edges):
        assert one.source + one.width / 2 == pytest.approx(other.source - other.width / 2)


def test_an_overview_fits_its_room_and_uses_it():
    cards, sizes = Cards(full_tree(10)), []
    for room in (QSizeF(500, 400), QSizeF(1500, 900)):
        scene = scene_of(cards, overview(cards, room))
        assert 0.8 * room.width() < scene.bounds.width() * LEGIBLE < 1.03 * room.width()
        sizes.append(len(scene.nodes))
    assert 7 < sizes[0] < sizes[1] < 200


def test_tiny_thresholds_get_labels_that_differ():
    cards = Cards(tree_of("x,y / 0.000001,a / 0.000003,b / 0.000005,c"))
    labels = [cards[node].label[0] for node in range(1, 5)]
    assert labels == ["≤ 0.000002", "> 0.000002", "≤ 0.000004", "> 0.000004"]


def test_a_legend_of_many_classes_keeps_to_its_room():
    tree = tree_of(" / ".join(["x,y", *(f"v{i % 3},class {i % 80}" for i in range(400))]))
    short, full = Legend(tree, 400, most_lines=2), Legend(tree, 400)
    assert max(short.width, full.width) <= 400
    assert short.height * 5 < full.height


@pytest.mark.parametrize("query", ["CLASS", "it's", "7", "straße", "nothing"])
def test_search_finds_columns_classes_and_values(query):
    tree = awkward_tree(1)
    columns, expected = tree.schema.columns, []
    for node in range(tree.n_nodes):
        is_leaf, asked = tree.is_leaf[node], columns[tree.column[tree.parent[node]]]
        texts = [
            tree.schema.classes[tree.prediction[node]]
            if is_leaf
            else columns[tree.column[node]].name
        ]
        texts += [asked.values[code] for code in tree.branch_codes(node) if code >= 0]
        expected.append(any(query.casefold() in text.casefold() for text in texts))
    assert matching_nodes(tree, query).tolist() == expected
