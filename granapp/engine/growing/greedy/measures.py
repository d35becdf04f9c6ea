"""Entropy and its relatives for Python, worked out by the kernels' own functions."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from granapp.engine.arrays import Floats
from granapp.engine.growing.greedy.kernels.layout import Measure
from granapp.engine.growing.greedy.kernels.rounding import rounding_of
from granapp.engine.growing.greedy.kernels.surveying import (
    branch_costs,
    child_value,
    rescaled_value,
    write_thresholds,
)
from granapp.engine.model.rule import TIE, Impurity
from granapp.engine.model.schema import Column
from granapp.engine.model.target import Classes, Target
from granapp.engine.model.values import ClassCounts, per_weight

_TABLED_COUNTS = 1 << 16


@cache
def measure_for(kind: Impurity, is_weighted: bool) -> Measure:
    is_tabled = kind == Impurity.ENTROPY and not is_weighted
    counts = np.arange(_TABLED_COUNTS if is_tabled else 0, dtype=np.float64)
    return Measure(
        is_gini=kind == Impurity.GINI,
        n_tabled=len(counts),
        n_log_n=counts * np.log2(np.maximum(counts, 1)),
    )


def costs(values: Any, target: Target, kind: Impurity = Impurity.ENTROPY) -> Floats:
    """Each set's impurity times its weight. For numbers, that is the squared error."""
    if target.is_numeric:
        return values.squares
    weighted, result = values.weighted(target.class_weights), np.empty(len(values))
    branch_costs(measure_for(kind, True), weighted.start, weighted.counts, result)
    return result


def impurities(values: Any, target: Target, kind: Impurity = Impurity.ENTROPY) -> Floats:
    """Each set's entropy in bits, Gini or variance. An empty set has none."""
    return per_weight(costs(values, target, kind), target.weights(values))


def impurity(counts: ArrayLike, kind: Impurity = Impurity.ENTROPY) -> float:
    """I of one set, given its rows of each class."""
    n_classes = np.size(counts)
    return float(impurities(ClassCounts.from_dense(counts, n_classes), Classes(n_classes), kind)[0])


def granularity(sizes: ArrayLike) -> float:
    """Knowledge granularity GD: Σ (rows in branch / rows)², which is 1 − Gini."""
    return 1 - impurity(sizes, Impurity.GINI)


def rescaled(expected: float, lowest: float, highest: float) -> float:
    """Where lookahead places an E between the lowest (0) and the highest (1)."""
    return rescaled_value(float(expected), float(lowest), float(highest), TIE)


def lookahead_value(entropies: ArrayLike, base: float) -> float:
    """One child's value from the E of all columns in it. The largest is dropped."""
    return child_value(np.sort(np.asarray(entropies, np.float64)), float(base))


def thresholds_between(column: Column, below: ArrayLike, above: ArrayLike) -> Floats:
    """The thresholds that growing puts between these neighbouring values."""
    low, high = (np.array(values, np.float64, ndmin=1) for values in (below, above))
    thresholds = np.empty(len(low))
    write_thresholds(low, high, rounding_of(column), float(column.step), thresholds)
    return thresholds
