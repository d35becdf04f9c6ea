"""The greedy trees from which a search starts, and which it never does worse than."""

from dataclasses import replace

from granapp.engine.arrays import Mask
from granapp.engine.dataset import Dataset
from granapp.engine.greedy.grower import class_weights_for, grow_greedy
from granapp.engine.job import Job
from granapp.engine.pruning.savings import cost_savings, weights_and_errors, without_idle_splits
from granapp.engine.rule import Rule
from granapp.engine.settings import Settings
from granapp.engine.strategies.progress import Point
from granapp.engine.strategies.searching.weighing import Weighing
from granapp.engine.tree import Stop, Tree

STEPS_PER_BUDGET = 1_000_000_000
STEPS_PER_SLICE = 10_000_000  # between two looks at the job


def greedy_seed(dataset: Dataset, settings: Settings, rule: Rule, rows: Mask, job: Job) -> Tree:
    """The rule's tree, less the subtrees that save no error."""
    weights = class_weights_for(dataset, settings, rows)
    tree = grow_greedy(dataset, settings, rule, rows, job.quiet(), weights)
    cost = weights_and_errors(tree)[1]
    tree = without_idle_splits(tree, cost_savings(tree, cost), reason=Stop.NOT_WORTH_IT)
    return replace(tree, settings=settings)


def point_of(tree: Tree) -> Point:
    weighing = Weighing.of(tree)
    return weighing.point(tree.n_leaves, weighing.errors(tree.counts[tree.is_leaf]))
