"""What views may ask about a node."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple, Self

import numpy as np

from granapp.engine.arrays import Cells, Floats, Longs, Mask
from granapp.engine.caching import cached_property
from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.text.costs import labelling_notes
from granapp.text.figures import format_rate, format_share
from granapp.text.number_scale import NumberScale
from granapp.text.wording import rows_text

TOP_NODES = 1000
FLOOR = "#9aa5b3"  # the line under a histogram, which shows the whole scale


class Bar(NamedTuple):
    """A rectangle of a node's small chart. It stands on the floor of a box of size 1 × 1."""

    left: float
    right: float
    height: float
    colour: str | None  # None for the ink of text


class Shading(NamedTuple):
    """The class whose rate shades the cards."""

    name: str
    colour: str
    opposite: str | None  # the colour of the other class, if there is only one


class Summary(ABC):
    """Make one for a tree with `summary_of`, and keep it while you go through the nodes."""

    colours: tuple[str, ...]  # all that the tree may use
    scale: NumberScale | None = None  # what the colours mean, unless they are the classes

    def __init__(self, tree: Tree) -> None:
        self.tree, self.n_rows, self.values = tree, tree.n_rows, tree.values

    def of_parts(self, n_rows: Longs, values: Any) -> Self:
        """For other sets of rows, such as a split's branches. They have contents and bars only."""
        parts = copy(self)
        parts.n_rows, parts.values = n_rows, values
        return parts

    @cached_property
    def is_weighted(self) -> bool:
        """Whether rows have sampling weights, so that shares and means are not those of rows."""
        # They are scaled to a mean of 1, so they show at the top of any tree.
        weights, rows = self.tree.values.weight[:TOP_NODES], self.tree.n_rows[:TOP_NODES]
        return bool((np.abs(weights - rows) > 1e-6).any())

    def title(self, node: int) -> str:
        """The name of the column that a node splits on, or what a leaf predicts."""
        if self.tree.is_leaf[node]:
            return self.prediction(node)
        return self.tree.schema.columns[self.tree.column[node]].name

    def colour(self, node: int) -> str:
        """Of what the node predicts."""
        return self.colours[int(self.colour_codes(node))]

    def rows(self, node: int) -> str:
        return rows_text(int(self.n_rows[node]))

    def detail(self, node: int) -> str:
        """The line under a card's title: `12 of 13`, `± 3.2 · 45 rows`."""
        return " · ".join(self.details(node))

    def card_lines(self, node: int) -> tuple[str, ...]:
        """The lines under a card's chart. Every node of a tree has as many as the root."""
        return self.training_lines(node) + self.test_lines(node)

    def training_lines(self, node: int) -> tuple[str, ...]:
        return (self.detail(node),)

    def test_lines(self, node: int) -> tuple[str, ...]:
        """`test: 11 of 14`, if test rows are set aside."""
        if (tested := self.tree.tested) is None:
            return ()
        if not tested.n_rows[node]:
            return (tr("test: no rows"),)
        figures = self.of_parts(tested.n_rows, tested.values).test_figures(node)
        return (tr("test: {figures}").format(figures=figures),)

    def test_figures(self, node: int) -> str:
        return self.detail(node)

    def shading(self) -> Shading | None:
        return None

    def shade(self, node: int) -> float:
        """How much of the shading's colour the node's card has, from 0 to 1."""
        return 0.0

    @cached_property
    def shades(self) -> Floats:
        """The `shade` of every node."""
        return np.zeros(self.tree.n_nodes)

    def share_of_all(self, node: int) -> str:
        text = tr("{share} of weight") if self.is_weighted else tr("{share} of rows")
        return text.format(share=format_rate(self.weight_share(node)))

    def gain(self, node: int) -> float:
        """By how much a split lowers the `impurities`, averaged over its branches."""
        weights, impurities = self.impurities(np.array([node, *self.tree.children(node)]))
        return max(float(impurities[0] - weights[1:] @ impurities[1:] / weights[1:].sum()), 0.0)

    def coverage(self, node: int) -> str:
        """`45 rows, 11% of all`, and the share of the weight if that is another matter."""
        share = format_share(self.n_rows[node] / self.tree.n_rows[0])
        text = tr("{rows}, {share} of all").format(rows=self.rows(node), share=share)
        if not self.is_weighted:
            return text
        share = format_share(self.weight_share(node))
        return tr("{rows}; {share} of the weight").format(rows=text, share=share)

    def reading_notes(self) -> list[str]:
        """What a reader of an export must know to understand the leaves."""
        notes = []
        if self.scale:
            notes.append(tr("The figure after ± is the standard deviation of the training rows."))
        if self.is_weighted:
            notes.append(tr("Rows are counted as they are; all other figures use their weights."))
        settings = self.tree.settings
        if settings.has_costs or settings.cutoff:
            notes += labelling_notes(settings)
        elif self.tree.target.class_weights is not None:
            notes.append(
                tr("Class weights decide the labels, so a leaf may predict its rarer class.")
            )
        return notes

    def weight_share(self, node: int) -> float:
        return float(self.values.weight[node] / self.tree.values.weight[0])

    @abstractmethod
    def prediction(self, node: int) -> str:
        """`yes`, `23.5`."""

    @abstractmethod
    def predicts(self, query: str) -> Mask:
        """The leaves that a search for this casefolded text should find."""

    @abstractmethod
    def colour_codes(self, nodes: Cells | int) -> Any:
        """The place in `colours` of what each node predicts."""

    @abstractmethod
    def details(self, node: int) -> tuple[str, ...]:
        """The one or two parts of `detail`."""

    @abstractmethod
    def contents(self, node: int, most: int = 12) -> list[str]:
        """`no: 3 (60%)` for the commonest classes, or the mean and the standard deviation."""

    @abstractmethod
    def brief(self, node: int, most: int = 12) -> str:
        """The contents on one line: `no: 3, yes: 2`, `23.5 ± 7.8`."""

    @abstractmethod
    def classes_in(self, node: int) -> list[int]:
        """The codes of the classes that the node has rows of."""

    @abstractmethod
    def figures(self, node: int, classes: list[int]) -> str:
        """The contents for a column of a table: `3 : 2`, or the mean and the rows, `23.5 · 398`."""

    @abstractmethod
    def certainty(self, node: int) -> str:
        """How well the prediction fits the node's rows: `92%`, `± 3.2`."""

    @abstractmethod
    def certainty_heading(self) -> tuple[str, str]:
        """The name of `certainty`, and what it means."""

    @abstractmethod
    def training_fit(self) -> str:
        """A sentence on how well the leaves fit the rows that they were grown on."""

    @abstractmethod
    def target_table(self) -> tuple[Sequence[str], Sequence[Sequence[str | int]]]:
        """The headings and the lines of a table of the target in all training rows."""

    @abstractmethod
    def remarks(self, node: int) -> list[str]:
        """Why the prediction is not what the contents suggest, if it is not."""

    @abstractmethod
    def bars(self, node: int) -> list[Bar]:
        """The node's small chart, in painting order."""

    @abstractmethod
    def mixture(self, node: int) -> Floats:
        """How much of each of `colours` the edge into the node has."""

    @abstractmethod
    def mixtures(self, values: Any) -> Floats:
        """The weight of each of `colours` in each of some sets of rows."""

    @abstractmethod
    def impurities(self, nodes: Cells) -> tuple[Floats, Floats]:
        """The nodes' weights, and their entropy in bits or their variance."""

    @abstractmethod
    def percentage_lines(self, node: int) -> tuple[str, ...]:
        """In place of `training_lines`: `36% : 64%`, `12% of rows`."""

    @abstractmethod
    def textbook_lines(self, node: int) -> tuple[str, ...]:
        """In place of `training_lines`: `5 : 9`, `entropy 0.940`, `gain 0.247`."""
