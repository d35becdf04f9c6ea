"""The nodes of a tree that predicts a number, a date or a time."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from granapp.engine.arrays import Cells, Floats, Mask
from granapp.engine.messages import tr
from granapp.engine.model.target import Numbers
from granapp.engine.model.tree import Tree
from granapp.text.number_scale import SCALE_COLOURS, NumberScale, format_figure
from granapp.text.summary.base import FLOOR, Bar, Summary


class NumberSummary(Summary):
    colours = SCALE_COLOURS
    scale: NumberScale

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        assert isinstance(tree.target, Numbers)
        # A tree that is still growing, or from a file, may have no histograms.
        edges = tree.target.bin_edges or (tree.values.mean.min(), tree.values.mean.max())
        deviation = self._deviation(0)
        self.scale = NumberScale(tree.schema.target, float(edges[0]), float(edges[-1]), deviation)

    def prediction(self, node: int) -> str:
        return self.scale.text(self.tree.prediction[node])

    def predicts(self, query: str) -> Mask:
        found, start = np.zeros(self.tree.n_nodes, bool), query.replace(",", "")
        if any(map(str.isdigit, start)):
            for leaf in np.flatnonzero(self.tree.is_leaf).tolist():
                found[leaf] = self.prediction(leaf).replace(",", "").startswith(start)
        return found

    def colour_codes(self, nodes: Cells | int) -> Any:
        return self.scale.codes(self.tree.prediction[nodes])

    def details(self, node: int) -> tuple[str, ...]:
        if not self.tree.is_leaf[node]:
            return self.brief(node), self.rows(node)
        if self.prediction(node) != self._mean(node):
            return tr("mean {figures}").format(figures=self.brief(node)), self.rows(node)
        if not self.values.squares[node]:
            return (self.rows(node),)
        return self.certainty(node), self.rows(node)

    def test_figures(self, node: int) -> str:
        return f"{self._mean(node)} · {self.rows(node)}"

    def contents(self, node: int, most: int = 12) -> list[str]:
        mean = tr("Weighted mean: {mean}") if self.is_weighted else tr("Mean: {mean}")
        spread = self.scale.distance_text(self._deviation(node))
        return [
            mean.format(mean=self._mean(node)),
            tr("Standard deviation: {spread}").format(spread=spread),
        ]

    def brief(self, node: int, most: int = 12) -> str:
        if not self.values.weight[node]:
            return ""
        return self._mean(node) + (f" {self.certainty(node)}" if self.values.squares[node] else "")

    def classes_in(self, node: int) -> list[int]:
        return []

    def figures(self, node: int, classes: list[int]) -> str:
        return f"{self._mean(node) if self.n_rows[node] else '–'} · {self.n_rows[node]:,}"

    def certainty(self, node: int) -> str:
        return "± " + self.scale.distance_text(self._deviation(node))

    def certainty_heading(self) -> tuple[str, str]:
        return tr("Spread"), tr("The standard deviation of its training rows.")

    def training_fit(self) -> str:
        tree, leaves = self.tree, self.tree.is_leaf
        error = tree.losses[leaves].sum() * tree.loss_unit / self.values.weight[leaves].sum()
        return tr("Its leaves have an RMSE of {error} on their {rows:,} training rows.").format(
            error=self.scale.distance_text(math.sqrt(error), 3), rows=self.n_rows[leaves].sum()
        )

    def target_table(self) -> tuple[Sequence[str], Sequence[Sequence[str | int]]]:
        spread = self.scale.distance_text(self._deviation(0))
        heads = (tr("Target"), tr("Rows"), tr("Mean"), tr("Standard deviation"))
        return heads, [(self.scale.column.name, int(self.n_rows[0]), self._mean(0), spread)]

    def remarks(self, node: int) -> list[str]:
        if self.prediction(node) == self._mean(node):
            return []
        text = tr(
            "Its rows have the mean {mean}. The prediction, {estimate}, is an estimate that also "
            "draws on rows outside this node."
        )
        return [text.format(mean=self._mean(node), estimate=self.prediction(node))]

    def bars(self, node: int) -> list[Bar]:
        if not self.values.weight[node]:
            return []
        mean, deviation = self.values.mean[node], self._deviation(node)
        low, middle, high = self.scale.places([mean - deviation, mean, mean + deviation]).tolist()
        if self.values.histogram is None:
            bars = [Bar(low, high, 0.55, self.scale.colour(mean))]
        else:
            counts = self.values.histogram.of(node)
            step, last = 1 / len(counts), len(self.colours) - 1
            bars = [
                Bar(
                    at * step,
                    (at + 1) * step,
                    height,
                    self.colours[round((at + 0.5) * step * last)],
                )
                for at, height in enumerate((0.1 + 0.9 * counts / counts.max()).tolist())
                if counts[at]
            ]
        return [Bar(0.0, 1.0, 0.05, FLOOR), *bars, Bar(middle, middle, 1.0, None)]

    def mixture(self, node: int) -> Floats:
        return (np.arange(len(self.colours)) == self.colour_codes(node)).astype(np.float64)

    def mixtures(self, values: Any) -> Floats:
        has_colour = self.scale.codes(values.mean)[:, None] == np.arange(len(self.colours))
        return has_colour * values.weight[:, None]

    def impurities(self, nodes: Cells) -> tuple[Floats, Floats]:
        moments = self.values.taken(nodes)
        return moments.weight, moments.variance

    def percentage_lines(self, node: int) -> tuple[str, ...]:
        return self.brief(node), self.share_of_all(node)

    def textbook_lines(self, node: int) -> tuple[str, ...]:
        is_leaf = self.tree.is_leaf[node]
        return (
            f"{self._mean(node)} · {self.rows(node)}",
            tr("variance {amount}").format(amount=format_figure(self._deviation(node) ** 2)),
            "" if is_leaf else tr("gain {amount}").format(amount=format_figure(self.gain(node))),
        )

    def _mean(self, node: int) -> str:
        return self.scale.text(self.values.mean[node])

    def _deviation(self, node: int) -> float:
        return math.sqrt(self.values.squares[node] / (self.values.weight[node] or 1))
