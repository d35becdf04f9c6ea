"""The one entry point through which the window, the command line and Python grow a tree."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.greedy.grower import grow_greedy
from granapp.engine.growing.pruning import prune, unpruned
from granapp.engine.messages import tr
from granapp.engine.model.cutoff import with_cutoff
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.neighbours import with_whole_scales
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import Target, target_for
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job


def grow(
    dataset: Dataset,
    settings: Settings,
    sample: Sample | None = None,
    job: Job | None = None,
    target: Target | None = None,
) -> Tree:
    """The tree of a sample (by default, of all rows with a target). Nothing else is looked at.

    A greedy strategy that grows a part of a larger tree is given that tree's `target`.
    """
    if settings.cutoff:
        return with_cutoff(grow(dataset, settings.uncut, sample, job, target), settings.cutoff)
    job, sample = job or Job(), sample or dataset.sample
    strategy = STRATEGIES[settings.strategy]
    if reason := strategy.why_not(dataset.schema):
        raise InputError(reason)
    if (rule := strategy.rule) is None:
        search = import_module(f"{__package__}.{strategy.module}").search
        if strategy.prunes_itself:
            return search(dataset, settings, sample, job)
        return _searched_and_pruned(search, dataset, settings, sample, job)
    target = target or target_for(dataset, settings, sample)

    def regrow(part: Sample) -> Tree:
        return with_whole_scales(grow_greedy(dataset, settings, rule, part, job, target))

    return prune(regrow, dataset, settings, sample, job)


def _searched_and_pruned(
    search: Callable[..., Tree], dataset: Dataset, settings: Settings, sample: Sample, job: Job
) -> Tree:
    found: Tree | None = None  # on all the rows; reduced-error pruning never asks for that

    def regrow(part: Sample) -> Tree:
        nonlocal found
        if part is sample:
            found = with_whole_scales(search(dataset, unpruned(settings), part, job))
            return found
        return with_whole_scales(search(dataset, unpruned(settings), part, job.quiet()))

    tree = replace(prune(regrow, dataset, settings, sample, job), settings=settings)
    if tree.target.mistakes is not None:
        note = tr(
            "The search weighed each error by the mean cost of the mistakes on its class. "
            "Labels and pruning use the whole cost matrix."
        )
        tree = replace(tree, notes=(*tree.notes, note), is_proven=False)
    elif settings.has_costs:
        tree = replace(tree, notes=(*tree.notes, tr("Errors are weighted by their cost.")))
    elif tree.target.class_weights is not None:
        tree = replace(tree, notes=(*tree.notes, tr("Errors are weighted to balance the classes.")))
    if found and found.n_nodes == tree.n_nodes:
        return tree
    note = tr("These notes describe the tree before it was pruned or merged.")
    return replace(tree, notes=(*tree.notes, note), is_proven=False)
