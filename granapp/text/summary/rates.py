"""The nodes of a tree that has a class of interest."""

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.caching import cached_property
from granapp.engine.evaluation.interest import positive_of
from granapp.engine.messages import tr
from granapp.engine.model.values import per_weight
from granapp.text.figures import format_rate
from granapp.text.summary.base import Shading
from granapp.text.summary.classes import ClassSummary


class RateSummary(ClassSummary):
    def shading(self) -> Shading:
        code = positive_of(self.tree)
        opposite = self.colours[1 - code] if len(self.colours) == 2 else None
        return Shading(self.tree.schema.classes[code], self.colours[code], opposite)

    def shade(self, node: int) -> float:
        return self._counts(node).get(positive_of(self.tree), 0.0) / (self.values.weight[node] or 1)

    @cached_property
    def shades(self) -> Floats:
        counts = self.values.at(np.full(self.tree.n_nodes, positive_of(self.tree)))
        return per_weight(counts, self.values.weight)

    def test_figures(self, node: int) -> str:
        return tr("{rate} of {rows:,}").format(
            rate=format_rate(self.shade(node)), rows=self.n_rows[node]
        )

    def training_lines(self, node: int) -> tuple[str, ...]:
        return (
            tr("rate {rate}").format(rate=format_rate(self.shade(node))),
            self.share_of_all(node),
        )
