"""What is written on each node's card and on the edge into it, and how much room that takes."""

import textwrap
from dataclasses import dataclass, replace

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.caching import cached_property
from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.text import wording
from granapp.text.summary import summary_of
from granapp.ui.canvas.lettering import Face, fitted, text_width, wrapped

CARD_HEIGHT = 42.0
DETAIL_LINE = 11.0
LABEL_LINE = 13.0
LABEL_PADDING = 7.0
TAB_HEIGHT = 15.0  # of the tab that says what a folded node hides
SCREEN_WIDEST = 168.0

_NARROWEST = 44.0
_HISTOGRAM_ROOM = 10.0  # what it needs beyond the height of a bar of classes
_NARROWEST_HISTOGRAM = 62.0
_WIDEST_DETAIL = 124.0  # if that of the root is wider, all cards get a second line
_CARD_PADDING = 12.0
_LABEL_LINES = 3
_WIDEST_LINE = 136.0  # of a list of values
_MOST_KEPT = 30_000


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    details: tuple[str, ...]
    width: float
    label: tuple[str, ...]  # the lines on the edge into the node
    label_width: float
    label_height: float


class Cards:
    """A tree's cards, each made when it is first needed. No card or label is over `widest`."""

    def __init__(self, tree: Tree, widest: float = SCREEN_WIDEST) -> None:
        self.tree = tree
        self.summary = summary_of(tree)
        self.widest = widest
        self.height, self._narrowest, self._is_wrapped = CARD_HEIGHT, _NARROWEST, False
        if self.summary.scale:
            self._is_wrapped = text_width(self.summary.detail(0), Face.DETAIL) > _WIDEST_DETAIL
            self.height += _HISTOGRAM_ROOM
            self._narrowest = _NARROWEST_HISTOGRAM
        self.detail_lines = len(self.summary.card_lines(0)) + self._is_wrapped
        self.height += (self.detail_lines - 1) * DETAIL_LINE
        self._made: dict[int, Card] = {}

    @cached_property
    def leaves(self) -> Longs:
        """How many leaves each node stands for."""
        tree = self.tree
        counts = tree.is_leaf.astype(np.int64)
        for level in tree.levels[:0:-1]:
            np.add.at(counts, tree.parent[level], counts[level].copy())
        return counts

    def __getitem__(self, node: int) -> Card:
        card = self._made.get(node)
        if card is None:
            if len(self._made) > _MOST_KEPT:
                self._made.clear()
            card = self._made[node] = self._make(node)
        return card

    def _make(self, node: int) -> Card:
        room = self.widest - _CARD_PADDING
        title = fitted(self.summary.title(node), Face.TITLE, room)
        details = self.summary.card_lines(node)
        if self._is_wrapped:
            lines = (*self.summary.details(node), *details[1:])
            details = tuple(fitted(line, Face.DETAIL, room) for line in lines)
        text = max(text_width(title, Face.TITLE), *[text_width(d, Face.DETAIL) for d in details])
        label = self._label(node) if node else ()
        return Card(
            title,
            details,
            max(self._narrowest, text + _CARD_PADDING),
            label,
            max((text_width(line, Face.LABEL) + LABEL_PADDING for line in label), default=0),
            len(label) * LABEL_LINE + 2,
        )

    def _label(self, node: int) -> tuple[str, ...]:
        condition = wording.branch_condition(self.tree, node)
        if condition.is_a_list:
            values = [wording.value_text(condition.column, code) for code in condition.codes]
            lines = wrapped(values, Face.LABEL, _WIDEST_LINE, _LABEL_LINES)
        elif condition.column.is_nominal:
            lines = textwrap.wrap(condition.answer(), 24, break_on_hyphens=False)
        elif condition.has_or:
            lines = [replace(condition, codes=()).answer(short=True), tr("or missing")]
        else:
            lines = [condition.answer(short=True)]
        return tuple(fitted(line, Face.LABEL, self.widest - LABEL_PADDING) for line in lines)


def tab_text(hidden_leaves: int) -> str:
    return "+" + wording.leaves_text(hidden_leaves)


def tab_width(hidden_leaves: int) -> float:
    return text_width(tab_text(hidden_leaves), Face.DETAIL) + 9
