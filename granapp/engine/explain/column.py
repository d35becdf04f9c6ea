"""One column at one node: the split that it offers, and the others that it could make."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs
from granapp.engine.explain.dimension import LARGEST
from granapp.engine.explain.division import Division, Parts, branches_of, divide
from granapp.engine.explain.node import Explanation
from granapp.engine.growing.edits.editing import is_same_split
from granapp.engine.growing.greedy import measures
from granapp.engine.growing.greedy.survey import ColumnScore
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.rule import TIE, Impurity
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import MISSING
from granapp.engine.model.tree import Split

MOST_THRESHOLDS = 400  # about one for each pixel of the plot
MOST_POINTS = 1500
_MOST_BINS = 32


@dataclass(frozen=True, eq=False)
class Scatter:
    """A numeric target against a column: all the rows that have a value, or a random sample."""

    values: Floats
    targets: Floats
    weights: Floats
    n_rows: int  # that the points were drawn from
    means: Floats  # 2 × thresholds: of all the rows that go below each, and above it


@dataclass(frozen=True, eq=False)
class ThresholdCurve:
    """A numeric column's targets along its values, and its gain along its thresholds."""

    column: int
    span: tuple[float, float]  # the lowest and highest finite value
    edges: Floats
    profile: Parts | Scatter  # the classes in each bin, or the numbers themselves
    thresholds: Floats  # all, or a sample that is even in rows and holds the shown split's
    gains: Floats
    n_missing: int
    missing_sides: Longs  # where the missing rows score better, at each threshold
    measure: Impurity
    impurity: float  # of the node

    def split_at(self, threshold: float) -> Split:
        nearest = int(np.abs(self.thresholds - threshold).argmin())
        branches: list[tuple[int, ...]] = [(), ()]
        if self.n_missing:
            branches[self.missing_sides[nearest]] = (MISSING,)
        return Split(self.column, tuple(branches), threshold)


@dataclass(frozen=True, eq=False)
class ColumnAnalysis:
    division: Division
    is_own: bool  # whether that is the node's split, and not just what the column offers
    curve: ThresholdCurve | None = None
    # The rule's calculation, where the rule ranked this very split.
    rival: ColumnScore | None = None
    child_values: tuple[float, ...] = ()  # lookahead's sum in each branch


def shown_column(explanation: Explanation, wanted: int | None) -> int | None:
    if wanted is not None and explanation.dataset is not None:
        return wanted
    if explanation.division:
        return explanation.division.split.column
    return explanation.rivals[0].column if explanation.rivals else None


def study(explanation: Explanation, column: int) -> ColumnAnalysis:
    division = division_on(explanation, column)
    found = ColumnAnalysis(division, division is explanation.division)
    if explanation.dataset is None:
        return found
    if not explanation.tree.schema.columns[column].is_nominal:
        found = replace(
            found, curve=_threshold_curve(explanation, column, division.split.threshold)
        )
    rival = explanation.rival(column)
    if rival is None or not is_same_split(rival.split, division.split):
        return found
    found = replace(found, rival=rival)
    if rival.child_entropies is not None:
        base = explanation.settings.base
        values = tuple(measures.lookahead_value(child, base) for child in rival.child_entropies)
        return replace(found, child_values=values)
    return found


def division_on(explanation: Explanation, column: int) -> Division:
    """The node's own split if it is on `column`, else the best that the column offers."""
    if (own := explanation.division) and own.split.column == column:
        return own
    rival = explanation.rival(column)
    split = (rival and rival.split) or _unrestricted_split(explanation, column)
    target = explanation.tree.target
    branches = branches_of(*explanation.table_rows(), target, split)
    return divide(split, branches, target, explanation.rule.impurity)


def _unrestricted_split(explanation: Explanation, column: int) -> Split:
    """It has rows in only one branch if the column cannot divide the node."""
    if explanation.tree.schema.columns[column].is_nominal:
        codes, _ = values_at(explanation, column)
        return Split(column, tuple((code,) for code in codes.tolist()))
    if curve := _threshold_curve(explanation, column):
        best = np.flatnonzero(curve.gains >= curve.gains.max() * (1 - TIE))[0]
        return curve.split_at(float(curve.thresholds[best]))
    return Split(column, ((), (MISSING,)), np.inf)


def values_at(explanation: Explanation, column: int) -> tuple[Ints, Parts]:
    """A nominal column's codes at the node, in branch order, and the rows of each."""
    dataset, sample = explanation.table_rows()
    cells = dataset.cells[column][sample.numbers]
    n_values = len(dataset.schema.columns[column].values)
    places = np.where(cells == MISSING, n_values, cells.astype(np.intp))
    is_present = np.bincount(places, minlength=n_values + 1) > 0
    present, part = np.flatnonzero(is_present), (np.cumsum(is_present) - 1)[places]
    parts = Parts.of(dataset, sample, explanation.tree.target, part, len(present), is_shown=True)
    return np.where(present == n_values, MISSING, present).astype(np.int32), parts


def _threshold_curve(
    explanation: Explanation, column: int, including: float = np.nan
) -> ThresholdCurve | None:
    """None if the column has fewer than two finite values at the node."""
    dataset, sample = explanation.table_rows()
    target, values = explanation.tree.target, dataset.cells[column][sample.numbers]
    ordered = np.sort(values[np.abs(values) < LARGEST])
    steps = np.flatnonzero(ordered[1:] > ordered[:-1])
    if not len(steps):
        return None
    edges = _bin_edges(ordered, len(steps) + 1)
    if len(steps) > MOST_THRESHOLDS:
        steps = steps[np.linspace(0, len(steps) - 1, MOST_THRESHOLDS).astype(np.intp)]
    low, high = ordered[steps], ordered[steps + 1]
    thresholds = measures.thresholds_between(dataset.schema.columns[column], low, high)
    if abs(including) < LARGEST:
        thresholds = np.union1d(thresholds[(including < low) | (including >= high)], [including])

    is_missing, n_parts = np.isnan(values), len(thresholds) + 2
    part = np.where(is_missing, n_parts - 1, np.searchsorted(thresholds, values))
    parts = Parts.of(dataset, sample, target, part, n_parts)
    sides, measure, whole = _sides(parts), explanation.measure, parts.whole().values
    costs = np.array([sum(measures.costs(side, target, measure) for side in way) for way in sides])
    node_cost, weight = measures.costs(whole, target, measure)[0], target.weights(whole)[0]
    missing_sides = (costs[1] < costs[0] - TIE * node_cost).astype(np.int64)
    profile: Parts | Scatter
    if target.is_numeric:
        low_way, high_way = ([side.mean for side in way] for way in sides)
        profile = _scatter(dataset, sample, values, np.where(missing_sides, high_way, low_way))
    else:
        bins = np.where(is_missing, -1, np.searchsorted(edges[1:-1], values))
        profile = Parts.of(dataset, sample, target, bins, len(edges) - 1)
    return ThresholdCurve(
        column,
        (float(ordered[0]), float(ordered[-1])),
        edges,
        profile,
        thresholds,
        np.maximum(node_cost - costs.min(axis=0), 0) / weight,
        int(parts.n_rows[-1]),
        missing_sides,
        measure,
        float(node_cost / weight),
    )


def _scatter(dataset: Dataset, sample: Sample, values: Floats, means: Floats) -> Scatter:
    known = shown = np.flatnonzero(np.abs(values) < LARGEST)
    if len(known) > MOST_POINTS:
        shown = np.random.default_rng(0).choice(known, MOST_POINTS, replace=False)
    weights = np.ones(len(shown)) if sample.own_weights is None else sample.own_weights[shown]
    targets = dataset.targets[sample.numbers[shown]]
    return Scatter(values[shown].astype(np.float64), targets, weights, len(known), means)


def _sides(parts: Parts) -> list[tuple[Any, Any]]:
    """The values below and above each threshold: with the missing rows below, and then above.

    `parts` are the rows between neighbouring thresholds, and last the missing rows.
    """
    missing = len(parts.n_rows) - 1
    ascending = np.arange(missing)

    def running(order: Longs, wanted: Longs) -> Any:
        # In a chain of nodes, each accumulates all that follow it.
        chain = np.arange(len(order), dtype=np.int32) - 1
        return parts.values.taken(order).accumulated(chain).taken(wanted)

    below, below_with_missing = (
        running(np.append(ascending[::-1], last), ascending[:0:-1])
        for last in (ascending[:0], missing)
    )
    above, above_with_missing = (
        running(np.append(ascending, last), ascending[1:]) for last in (ascending[:0], missing)
    )
    return [(below_with_missing, above), (below, above_with_missing)]


def _bin_edges(ordered: Floats, n_distinct: int) -> Floats:
    """Even bins, lined up with the values' own grid, so that none is empty by accident."""
    gaps = np.diff(ordered)
    span = ordered[-1] - ordered[0]
    grid = max(gaps[gaps > 0].min(), span * 1e-6)
    width = grid * max(np.ceil(span / grid / min(_MOST_BINS, 2 * n_distinct) - TIE), 1)
    return ordered[0] - grid / 2 + width * np.arange(int((span + grid / 2) // width) + 2)
