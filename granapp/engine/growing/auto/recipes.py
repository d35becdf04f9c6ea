"""The ways of growing a tree among which Auto chooses."""

import math
from dataclasses import dataclass
from enum import Enum

from granapp.engine.growing.greedy.grower import grow_greedy
from granapp.engine.messages import QT_TR_NOOP
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.neighbours import with_whole_scales
from granapp.engine.model.rule import Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import Schema
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import Target, target_for
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

_FEW_VALUES = 16


class Recipe(Enum):
    """Each value is its title; show it with `tr`."""

    DIRECT = QT_TR_NOOP("splits by gain")
    LOOKAHEAD = QT_TR_NOOP("splits with lookahead")
    IMITATION = QT_TR_NOOP("splits that imitate a random forest")


@dataclass(frozen=True, eq=False)
class GrowingTask:
    """All that the growing loop is given for one tree. Why repeats its choices from this."""

    dataset: Dataset
    sample: Sample
    settings: Settings
    rule: Rule
    n_synthetic: int = 0  # the last rows hold each synthetic row once

    @property
    def target(self) -> Target:
        return target_for(self.dataset, Settings(), self.sample)

    def tree(self, job: Job) -> Tree:
        tree = grow_greedy(self.dataset, self.settings, self.rule, self.sample, job, self.target)
        return with_whole_scales(tree)


def row_cost(schema: Schema) -> float:
    """The work of growing on one row, where a numeric cell counts 1."""
    n_classes, cost = len(schema.classes), 2.0
    for column in schema.columns:
        n_values = len(column.values)
        cost += 0.25 if column.is_nominal and n_values <= _FEW_VALUES else 1
        if n_classes > 2:
            cost += n_classes * min(n_values, 500) / 800  # the search for two groups
    return cost * (1 + n_classes / 25 if n_classes else 2)


def forest_work(dataset: Dataset) -> float:
    """Grows with the table as the time of a random forest does, which Auto is to stay below."""
    n_rows, n_columns = dataset.n_rows, len(dataset.cells)
    n_tried = math.sqrt(n_columns) if dataset.schema.target.is_nominal else n_columns
    return 50_000 + n_rows * math.log2(n_rows) * n_tried
