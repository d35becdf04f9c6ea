"""The one entry point through which the window, the command line and Python grow a tree."""

from importlib import import_module

from granapp.engine.arrays import Mask
from granapp.engine.dataset import Dataset
from granapp.engine.greedy.grower import class_weights_for, grow_greedy
from granapp.engine.job import Job
from granapp.engine.pruning import prune
from granapp.engine.settings import Settings
from granapp.engine.strategies.catalogue import STRATEGIES
from granapp.engine.tree import Tree


def grow(
    dataset: Dataset, settings: Settings, rows: Mask | None = None, job: Job | None = None
) -> Tree:
    """The tree of `rows` (by default, of all that have a class). Nothing else is looked at."""
    job = job or Job()
    rows = dataset.training_rows(rows)
    rule = STRATEGIES[settings.strategy].rule
    if rule is None:
        strategy = import_module(f"granapp.engine.strategies.{settings.strategy}")
        return strategy.search(dataset, settings, rows, job)
    weights = class_weights_for(dataset, settings, rows)

    def regrow(part: Mask) -> Tree:
        return grow_greedy(dataset, settings, rule, part, job, weights)

    return prune(regrow, dataset, settings, rows, job)
