"""The greedy trees from which a search starts, and which it never does worse than."""

from dataclasses import replace

from granapp.engine.arrays import Mask
from granapp.engine.dataset import Dataset
from granapp.engine.greedy.grower import grow_greedy
from granapp.engine.job import Job
from granapp.engine.pruning.savings import cost_savings, weights_and_errors, without_idle_splits
from granapp.engine.rule import Rule
from granapp.engine.settings import Settings
from granapp.engine.strategies.progress import Point
from granapp.engine.tree import Stop, Tree

STEPS_PER_BUDGET = 1_000_000_000
STEPS_PER_SLICE = 10_000_000  # between two looks at the job


def greedy_seed(dataset: Dataset, settings: Settings, rule: Rule, rows: Mask, job: Job) -> Tree:
    """The rule's tree, less the subtrees that save no error."""
    tree = grow_greedy(dataset, settings, rule, rows, job.quiet())
    cost = weights_and_errors(tree)[1]
    tree = without_idle_splits(tree, cost_savings(tree, cost), reason=Stop.NOT_WORTH_IT)
    return replace(tree, settings=settings)


def point_of(tree: Tree) -> Point:
    right = tree.counts[tree.is_leaf].max(axis=1).sum()
    return Point(tree.n_leaves, int(tree.n_rows[0] - right))
