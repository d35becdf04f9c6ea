"""Lays out a tree of cards. It touches no widget, so a worker can do it."""

import numpy as np
from PySide6.QtCore import QSizeF

from granapp.engine.arrays import Longs
from granapp.ui.canvas import layout
from granapp.ui.canvas.card_scene import GAP, LABEL_GAP, WIDEST_EDGE, CardScene
from granapp.ui.canvas.cards import LABEL_LINE, Cards
from granapp.ui.canvas.scales import LARGEST_FIT, LEGIBLE
from granapp.ui.canvas.scene import MOST_MEASURED, Items

SHORTEST_BEND = 24.0
_LONGEST_BEND = 72.0
_LONGEST_STRETCH = 36.0
_WIDEST_SPREAD = 1.45
_FILL = 0.9  # The fraction of the available space that a small tree spreads over.


def build_scene(
    cards: Cards, nodes: Longs, sideways: bool = False, room: QSizeF | None = None
) -> CardScene:
    """Lay out `nodes`. The scene spreads out if it would otherwise leave much of `room` empty."""
    tree, root, items = cards.tree, nodes[0], Items.of(cards, nodes)
    (_, parent, level, hidden), level_start = items, items.level_start
    if len(nodes) <= MOST_MEASURED:
        pairs = zip(nodes.tolist(), hidden.tolist(), strict=True)
        sizes = np.array([room_for(cards, node, leaves, sideways) for node, leaves in pairs])
        breadth = sizes[:, 0]
        across = np.array(layout.tidy(parent.tolist(), breadth.tolist()))
        label_room, card_room = np.maximum.reduceat(sizes[:, 1:], level_start[:-1]).T
    else:
        lane, *lengths = _largest_room(cards, sideways)
        breadth = np.full(len(nodes), lane)
        across = layout.by_leaves(parent, level_start, lane)
        label_room, card_room = (np.full(level[-1] + 1, length) for length in lengths)

    # A wide edge, or one with a large sideways offset, needs more space between levels.
    travel = np.maximum.reduceat(np.abs(across - across[parent]), level_start[:-1])
    bend = np.clip(travel * 0.13, SHORTEST_BEND, _LONGEST_BEND)
    bend += np.maximum.reduceat(tree.n_rows[nodes], level_start[:-1]) * (
        0.8 * WIDEST_EDGE / tree.n_rows[root]
    )
    bend[0] = label_room[0] = 0
    if room is not None and len(bend) > 1:
        room = room.transposed() if sideways else room
        extent, length = np.ptp(across) + breadth.max(), (bend + label_room + card_room).sum()
        scale = np.clip(min(room.width() / extent, room.height() / length), LEGIBLE, LARGEST_FIT)
        spare = _FILL * room.height() / scale - length
        bend[1:] += np.clip(spare / (len(bend) - 1), 0, _LONGEST_STRETCH)
        across *= np.clip(_FILL * room.width() / scale / extent, 1, _WIDEST_SPREAD)
    card_end = np.cumsum(bend + label_room + card_room)
    card_start = card_end - card_room
    starts = card_start - label_room, card_start, card_end
    return CardScene(cards, sideways, *items, across, breadth, *starts)


def room_for(
    cards: Cards, node: int, hidden_leaves: int, sideways: bool
) -> tuple[float, float, float]:
    """Return an item's breadth, and the extents of its label and card along the depth axis."""
    card = cards[node]
    tab = cards.tab_width(hidden_leaves) if hidden_leaves else 0
    if sideways:
        return (
            max(cards.height, card.label_height) + GAP,
            card.label_width + LABEL_GAP,
            card.width + tab,
        )
    return max(card.width, card.label_width, tab) + GAP, card.label_height + LABEL_GAP, cards.height


def _largest_room(cards: Cards, sideways: bool) -> tuple[float, float, float]:
    if sideways:
        card = cards.widest + cards.tab_width(cards.tree.n_leaves)
        return cards.height + GAP, cards.widest + LABEL_GAP, card
    return cards.widest + GAP, 3 * LABEL_LINE + 2 + LABEL_GAP, cards.height
