"""A table encoded for growing."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from granapp.engine.arrays import Cells, Floats, Ints, Longs, Mask
from granapp.engine.caching import Memo, cached_property
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import MISSING, Schema

MAX_ROWS = 50_000_000
MAX_CLASSES = 1_000
MAX_TARGET = 1e100  # so that squared errors stay finite


def row_number(rows: Any, file_rows: Longs | None) -> Any:
    """What users call a row, or each of an array of them: its place in the file, from 1."""
    return (rows if file_rows is None else file_rows[rows]) + 1


@dataclass(frozen=True, eq=False)
class Dataset:
    """Row i is the table's row i. Folds and nodes are samples of these rows, never copies."""

    schema: Schema
    cells: tuple[Cells, ...]  # one for each of the schema's columns
    targets: Cells  # int32 class codes, negative if unknown; or numbers, NaN if unknown
    # Rows with the same code stay on one side of every test. A negative code is no group.
    groups: Ints | None = None
    group_name: str = ""  # the column that they come from
    weights: Floats | None = None  # none is negative
    weights_are_counts: bool = False
    # The rows that are set aside for testing have a target only in `test`, which has the same
    # cells. So nothing that is given this dataset can learn from them.
    test: "Dataset | None" = None
    undivided: "Dataset | None" = None
    file_rows: Longs | None = None  # the file's own row for each, if a filter left some out
    # What the engine derives from the cells and keeps, so that it is worked out once.
    derived: Memo = field(default_factory=Memo, init=False, repr=False)

    @property
    def n_rows(self) -> int:
        return len(self.targets)

    @property
    def whole(self) -> "Dataset":
        """With the targets of the training and the test rows. No tree may be grown on it."""
        return self.undivided or self

    @property
    def n_classes(self) -> int:
        """A numeric target counts as one class."""
        return len(self.schema.classes) if self.schema.target.is_nominal else 1

    @cached_property
    def labels(self) -> Ints:
        """Each row's class, or a negative code."""
        if self.schema.target.is_nominal:
            return self.targets
        return np.isnan(self.targets) * np.int32(MISSING)

    @cached_property
    def labelled(self) -> Mask:
        """The rows that trees can learn from: they have a target, and some weight."""
        is_known = self.labels >= 0
        return is_known if self.weights is None else is_known & (self.weights > 0)

    @cached_property
    def sample(self) -> Sample:
        """All the labelled rows. Sampling weights are scaled to a mean of 1."""
        weights = self.weights
        if weights is None or not self.labelled.any():
            return Sample(self.labelled)
        own = weights[self.labelled]
        if not self.weights_are_counts:
            weights, own = weights / own.mean(), own / own.max()
        if (own == 1).all():
            return Sample(self.labelled)
        return Sample(self.labelled, weights, self.weights_are_counts)

    def class_counts(self, sample: Sample | None = None) -> Floats:
        """The weight of each class."""
        sample = sample or self.sample
        counts = np.bincount(self.labels[sample.rows], sample.own_weights, self.n_classes)
        return counts.astype(np.float64)

    def with_targets(self, numbers: Floats) -> "Dataset":
        """For a numeric target with no missing cell. The two share their index."""
        other = replace(self, targets=numbers)
        object.__setattr__(other, "derived", self.derived)
        return other

    def copy_of(self, sample: Sample) -> "Dataset":
        """A dataset of these rows alone."""
        rows = sample.numbers
        return Dataset(
            self.schema,
            tuple(column[rows] for column in self.cells),
            self.targets[rows],
            None if self.groups is None else self.groups[rows],
            self.group_name,
            sample.own_weights,
            sample.are_counts,
        )
