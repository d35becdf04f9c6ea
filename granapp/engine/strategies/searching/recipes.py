"""The ways of growing a tree among which `auto` chooses."""

from dataclasses import dataclass, replace

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.dataset import Dataset
from granapp.engine.greedy import class_weights_for, grow_greedy
from granapp.engine.job import Job
from granapp.engine.pruning.cost_complexity import Path
from granapp.engine.pruning.reduced_error import with_rows_added
from granapp.engine.rule import Impurity, Ranking, Rule
from granapp.engine.settings import Settings
from granapp.engine.strategies.searching.imitation import with_made_up_rows
from granapp.engine.text import QT_TR_NOOP
from granapp.engine.tree import Tree
from granapp.engine.validation.outcomes import ends_and_labels

_MIN_MADE_UP_LEAF = 4


@dataclass(frozen=True)
class Recipe:
    title: str  # show with `tr`
    rule: Rule
    split: str = "binary"
    eta: float = 0.0
    base: float = 0.0
    n_made_up: int = 0

    def path(self, dataset: Dataset, settings: Settings, rows: Mask, job: Job) -> Path:
        """The tree for these rows, with all its prunings."""
        settings = replace(settings, split=self.split, eta=self.eta, base=self.base)
        weights = class_weights_for(dataset, settings, rows)
        if not self.n_made_up:
            return Path.of(grow_greedy(dataset, settings, self.rule, rows, job, weights))
        mixed = with_made_up_rows(dataset, rows, self.n_made_up, weights, settings.seed, job)
        loose = replace(settings, min_leaf=max(settings.min_leaf, _MIN_MADE_UP_LEAF))
        path = Path.of(grow_greedy(mixed, loose, self.rule, mixed.labelled, job, weights))
        # The made-up rows decide the shape and the order of pruning. The counts are the real rows'.
        tree = recounted(path.tree, dataset, rows)
        is_starved = np.zeros(tree.n_nodes, bool)
        is_starved[tree.parent[1:][tree.n_rows[1:] < settings.min_leaf]] = True
        return Path(tree.pruned(is_starved), path.price[~tree.below(is_starved)])


def recounted(tree: Tree, dataset: Dataset, rows: Mask) -> Tree:
    empty = replace(tree, counts=np.zeros_like(tree.counts))
    return with_rows_added(empty, *ends_and_labels(tree, dataset, rows))
