"""The greedy trees from which a search starts, and which it never does worse than."""

from dataclasses import replace

from granapp.engine.growing.greedy.grower import grow_greedy
from granapp.engine.growing.pruning.savings import (
    cost_savings,
    without_idle_splits,
)
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.rule import Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import target_for
from granapp.engine.model.tree import Stop, Tree
from granapp.engine.runtime.job import Job


def greedy_seed(dataset: Dataset, settings: Settings, rule: Rule, sample: Sample, job: Job) -> Tree:
    """The rule's tree, less the subtrees that save no error."""
    target = target_for(dataset, settings, sample)
    tree = grow_greedy(dataset, settings, rule, sample, job.quiet(), target)
    tree = without_idle_splits(tree, cost_savings(tree, tree.losses), reason=Stop.NOT_WORTH_IT)
    return replace(tree, settings=settings)
