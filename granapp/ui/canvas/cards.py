"""What is written on each node's card and on the edge into it, and how much room that takes."""

import textwrap
from dataclasses import dataclass, replace

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.caching import cached_property
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Figures
from granapp.text import wording
from granapp.text.conditions import value_text
from granapp.text.summary import Bar, summary_of
from granapp.text.summary.split_histograms import SplitHistograms
from granapp.ui.canvas.lettering import Face, comma_lines, fitted, text_width, widest_of

CARD_HEIGHT = 44.0
TITLE_LINE = 14.0
DETAIL_LINE = 11.0
LABEL_LINE = 13.0
LABEL_PADDING = 7.0
CARD_PADDING = 12.0
TAB_HEIGHT = 15.0  # of the tab that says what a folded node hides

_NARROWEST = 44.0
_HISTOGRAM_ROOM = 10.0  # what it needs beyond the height of a bar of classes
_NARROWEST_HISTOGRAM = 62.0
_SPLIT_ROOM, _NARROWEST_SPLIT = 20.0, 78.0  # the same for the histogram of a split
_WIDEST_DETAIL = 124.0  # if that of the root is wider, all cards get a second line
_LABEL_LINES = 3
_WIDEST_LINE = 136.0  # of a list of values
_LONGEST_CONDITION = 1100.0
_MOST_KEPT = 30_000


@dataclass(frozen=True, slots=True)
class Card:
    titles: tuple[str, ...]
    details: tuple[str, ...]
    width: float
    label: tuple[str, ...]  # the lines on the edge into the node
    label_width: float
    label_height: float


class Cards:
    """A tree's cards, each made when it is first needed. Text that is too long is shortened."""

    widest = 168.0  # of a card or a label
    title_lines = 1
    narrowest_tab = 0.0
    is_printed = False

    def __init__(
        self, tree: Tree, figures: Figures = Figures.COUNTS, dataset: Dataset | None = None
    ) -> None:
        """Only histograms of the splits need the `dataset`."""
        self.tree, self.figures = tree, figures
        self.summary = summary_of(tree)
        self.histograms = None
        self._chart_room, self._narrowest, self._is_wrapped = 0.0, _NARROWEST, False
        if self.summary.scale:
            self._is_wrapped = text_width(self.summary.detail(0), Face.DETAIL) > _WIDEST_DETAIL
            self._chart_room, self._narrowest = _HISTOGRAM_ROOM, _NARROWEST_HISTOGRAM
        if figures is Figures.HISTOGRAM:
            self.histograms = SplitHistograms(self.summary, dataset)
            self._chart_room, self._narrowest = _SPLIT_ROOM, _NARROWEST_SPLIT
        self.detail_lines = len(self.details(0))
        self._made: dict[int, Card] = {}

    @cached_property
    def height(self) -> float:
        more_text = (self.detail_lines - 1) * DETAIL_LINE + (self.title_lines - 1) * TITLE_LINE
        return CARD_HEIGHT + self._chart_room + more_text

    @property
    def is_ready(self) -> bool:
        return self.histograms is None or self.histograms.is_ready

    def prepare(self) -> None:
        """Work out what painting needs, so that the GUI thread does not have to."""
        _ = self.tree.prediction, self.tree.n_leaves
        if self.histograms:
            self.histograms.prepare()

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

    def details(self, node: int) -> tuple[str, ...]:
        """The lines of figures. Every node has as many as the root, but some may be empty."""
        summary = self.summary
        if self.figures is Figures.PERCENTAGES:
            own = summary.percentage_lines(node)
        elif self.figures is Figures.ENTROPY:
            own = summary.textbook_lines(node)
        elif self._is_wrapped:
            own = (*summary.details(node), "")[:2]
        else:
            own = summary.training_lines(node)
        return own + summary.test_lines(node)

    def bars(self, node: int) -> list[Bar]:
        if self.histograms and not self.tree.is_leaf[node]:
            return self.histograms.bars(node)
        bars = self.summary.bars(node)
        if self.histograms and not self.summary.scale:
            # A low bar of classes is not taken for a histogram.
            return [bar._replace(height=0.25) for bar in bars]
        return bars

    def condition(self, node: int) -> str:
        """The branch into the node, with its column."""
        text = wording.condition_text(self.tree, node)
        if text_width(text, Face.DETAIL) <= _LONGEST_CONDITION:
            return text
        text = wording.condition_text(self.tree, node, short=True)
        return fitted(text, Face.DETAIL, _LONGEST_CONDITION)

    def lines(self, text: str, face: Face, room: float) -> tuple[str, ...]:
        """A name or a figure, within `room`."""
        return (fitted(text, face, room),)

    def tab_width(self, hidden_leaves: int) -> float:
        return max(text_width(tab_text(hidden_leaves), Face.DETAIL) + 9, self.narrowest_tab)

    def _make(self, node: int) -> Card:
        room = self.widest - CARD_PADDING
        titles = self.lines(self.summary.title(node), Face.TITLE, room)
        details = tuple(self._detail(line) for line in self.details(node))
        text = max(widest_of(titles, Face.TITLE), widest_of(details, Face.DETAIL))
        label = self._label(node) if node else ()
        return Card(
            titles,
            details,
            max(self._narrowest, text + CARD_PADDING),
            label,
            widest_of(label, Face.LABEL) + LABEL_PADDING if label else 0,
            len(label) * LABEL_LINE + 2,
        )

    def _detail(self, line: str) -> str:
        return fitted(line, Face.DETAIL, self.widest - CARD_PADDING)

    def _label(self, node: int) -> tuple[str, ...]:
        condition = wording.branch_condition(self.tree, node)
        if condition.is_a_list:
            values = [value_text(condition.column, code) for code in condition.codes]
            lines = comma_lines(values, Face.LABEL, _WIDEST_LINE, _LABEL_LINES)
        elif condition.column.is_nominal:
            lines = textwrap.wrap(condition.answer(), 24, break_on_hyphens=False)
        elif condition.has_or:
            lines = [replace(condition, codes=()).answer(short=True), tr("or missing")]
        else:
            lines = [condition.answer(short=True)]
        return tuple(fitted(line, Face.LABEL, self.widest - LABEL_PADDING) for line in lines)


def tab_text(hidden_leaves: int) -> str:
    return "+" + wording.leaves_text(hidden_leaves)
