"""The nodes of a tree that predicts classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from granapp.engine.arrays import Cells, Floats, Mask
from granapp.engine.caching import cached_property
from granapp.engine.messages import abridged, tr
from granapp.engine.model.rule import TIE
from granapp.engine.model.tree import Tree
from granapp.text.class_colours import class_colours
from granapp.text.costs import rarer_label_text
from granapp.text.figures import amount, decimal, format_share
from granapp.text.summary.base import TOP_NODES, Bar, Summary

MOST_LISTED = 4  # With more classes than this, a card does not list them all.


class ClassSummary(Summary):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self.colours = class_colours(tree.schema)

    @cached_property
    def is_weighted(self) -> bool:
        counts = self.tree.values.counts[:TOP_NODES]
        return super().is_weighted or bool((np.abs(counts - np.rint(counts)) > 1e-6).any())

    def prediction(self, node: int) -> str:
        return self.tree.schema.classes[self.tree.prediction[node]]

    def predicts(self, query: str) -> Mask:
        matches = np.array([query in name.casefold() for name in self.tree.schema.classes])
        return self.tree.is_leaf & matches[self.tree.prediction]

    def colour_codes(self, nodes: Cells | int) -> Any:
        return self.tree.prediction[nodes]

    def details(self, node: int) -> tuple[str, ...]:
        if not self.tree.is_leaf[node] or (share := self._share(node)) == 1:
            return (self.rows(node),)
        if self.is_weighted:
            return format_share(share), self.rows(node)
        return (self._right_of_all(node, share),)

    def test_figures(self, node: int) -> str:
        if self.is_weighted or not self.tree.is_leaf[node]:
            return self.detail(node)
        return self._right_of_all(node, self._share(node))

    def contents(self, node: int, most: int = 12) -> list[str]:
        counts, lines = self.values.of(node), []
        present = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        for code in present[:most]:
            share = format_share(counts[code] / counts.sum())
            if self.is_weighted:
                figure = tr("{share} by weight").format(share=share)
            else:
                figure = f"{round(counts[code]):,} ({share})"
            lines.append(f"{self.tree.schema.classes[code]}: {figure}")
        if len(present) > most:
            lines.append(tr("+{count} more").format(count=len(present) - most))
        return lines

    def brief(self, node: int, most: int = 12) -> str:
        counts, classes = self.values.of(node), self.tree.schema.classes
        present, total = np.flatnonzero(counts), counts.sum()
        if not self.is_weighted:
            return abridged([f"{classes[c]}: {round(counts[c]):,}" for c in present], most)
        shares = [f"{classes[c]}: {format_share(counts[c] / total)}" for c in present]
        return tr("{share} by weight").format(share=abridged(shares, most))

    def classes_in(self, node: int) -> list[int]:
        return list(self._counts(node))

    def figures(self, node: int, classes: list[int]) -> str:
        counts = self.values.of(node)[classes].tolist()
        return " : ".join(amount(each) if self.is_weighted else f"{each:,.0f}" for each in counts)

    def certainty(self, node: int) -> str:
        return format_share(self._share(node))

    def certainty_heading(self) -> tuple[str, str]:
        if self.is_weighted:
            return tr("Confidence"), tr("The share of its rows' weight that it gets right.")
        return tr("Confidence"), tr("The share of its training rows that it gets right.")

    def training_fit(self) -> str:
        leaves = self.tree.is_leaf
        right, rows = self.values.at(self.tree.prediction)[leaves].sum(), self.n_rows[leaves].sum()
        if self.is_weighted:
            text = tr(
                "By weight, its leaves get {share:.1%} of their {rows:,} training rows right."
            )
        else:
            text = tr("Its leaves get {right:,} of their {rows:,} training rows right.")
        share = right / self.values.weight[leaves].sum()
        return text.format(right=round(right), rows=rows, share=share)

    def target_table(self) -> tuple[Sequence[str], Sequence[Sequence[str | int]]]:
        schema, counts = self.tree.schema, self.values.of(0)
        shares = [format_share(share) for share in counts / counts.sum()]
        if self.is_weighted:
            heads = (schema.target.name, tr("Share of the weight"))
            return heads, list(zip(schema.classes, shares, strict=True))
        lines = zip(schema.classes, map(round, counts.tolist()), shares, strict=True)
        return (schema.target.name, tr("Rows"), tr("Share")), list(lines)

    def remarks(self, node: int) -> list[str]:
        tree, remarks = self.tree, []
        counts, label = self.values.of(node), tree.prediction[node]
        name, commonest = self.prediction(node), int(counts.argmax())
        weights = tree.target.class_weights
        weighted = counts if weights is None else counts * weights
        best = weighted >= weighted.max() - TIE * weighted.sum()
        is_decided = tree.settings.has_costs or tree.settings.cutoff
        estimate = format_share(float(tree.probabilities.of(node)[label]))
        if estimate != self.certainty(node):
            text = tr(
                "For new rows, the chance of {name} is estimated at {estimate}. "
                "The estimate also draws on rows outside this node."
            )
            remarks.append(text.format(name=name, estimate=estimate))
        elif best[label] and best.sum() > 1 and not is_decided:
            remarks.append(tr("Its classes tie, so the earliest is predicted."))
        if is_decided and counts[label] < counts[commonest]:
            remarks.append(rarer_label_text(tree.settings, name, tree.schema.classes[commonest]))
        elif weights is not None and weights[label] > weights[commonest]:
            text = tr(
                "It predicts {name} although {other} is more common here, because class weights "
                "make {name} count {ratio:,.2f} times as much."
            )
            if counts[label] < counts[commonest]:
                other, ratio = tree.schema.classes[commonest], weights[label] / weights[commonest]
                remarks.append(text.format(name=name, other=other, ratio=ratio))
        return remarks

    def bars(self, node: int) -> list[Bar]:
        counts = self._counts(node)
        left, total, bars = 0.0, sum(counts.values()), []
        for code, count in counts.items():
            # Each class is painted to the end of the bar, which avoids antialiasing seams.
            bars.append(Bar(left, 1.0, 1.0, self.colours[code]))
            left += count / total
        return bars

    def mixture(self, node: int) -> Floats:
        return self.values.of(node)

    def mixtures(self, values: Any) -> Floats:
        return values.dense()

    def impurities(self, nodes: Cells) -> tuple[Floats, Floats]:
        counts = self.values.taken(nodes).weighted(self.tree.target.class_weights)
        shares = counts.shares().counts
        bits = -shares * np.log2(np.where(shares > 0, shares, 1))
        return counts.weight, np.bincount(counts.owner, bits, len(nodes)).astype(np.float64)

    def percentage_lines(self, node: int) -> tuple[str, ...]:
        shares = self.values.of(node) / (self.values.weight[node] or 1)
        if len(shares) <= MOST_LISTED:
            return " : ".join(map(format_share, shares)), self.share_of_all(node)
        return f"{self.certainty(node)} {self.prediction(node)}", self.share_of_all(node)

    def textbook_lines(self, node: int) -> tuple[str, ...]:
        classes = list(range(len(self.colours)))
        entropy = self.impurities(np.array([node]))[1][0]
        is_leaf = self.tree.is_leaf[node]
        return (
            self.figures(node, classes) if len(classes) <= MOST_LISTED else self.detail(node),
            tr("entropy {bits}").format(bits=decimal(entropy)),
            "" if is_leaf else tr("gain {amount}").format(amount=decimal(self.gain(node))),
        )

    def _right_of_all(self, node: int, share: float) -> str:
        rows = int(self.n_rows[node])
        return tr("{right:,} of {rows:,}").format(right=round(share * rows), rows=rows)

    def _counts(self, node: int) -> dict[int, float]:
        """Of the classes that are present. For so few numbers, Python is faster than numpy."""
        values = self.values
        start, stop = values.start[node : node + 2].tolist()
        classes, counts = values.classes[start:stop].tolist(), values.counts[start:stop].tolist()
        return dict(zip(classes, counts, strict=True))

    def _share(self, node: int) -> float:
        counts = self._counts(node)
        return counts.get(int(self.tree.prediction[node]), 0.0) / sum(counts.values())
