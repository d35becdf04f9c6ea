"""A small tree with good probabilities, chosen by inner validation in bounded work."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from granapp.engine.growing.auto.chooser import Choice, Chooser, Trial
from granapp.engine.growing.auto.sizes import Sizes
from granapp.engine.growing.auto.small_tables import as_id3, is_too_small
from granapp.engine.growing.grow import grow
from granapp.engine.growing.progress import Progress, Way
from granapp.engine.growing.pruning.merging import merge_leaves
from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import recounted
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

_PREVIEW_CELLS, _PREVIEW_DEPTH = 200_000, 3
_TINY_SHRINKAGE = 0.3  # keeps probabilities off 0 and 1, and changes no label but a tied one
_KEPT_SEARCHES = 32
_LEAST_SKILL = 0.002
_NO_SKILL = QT_TR_NOOP(
    "On held-out rows, none of the trees that it tried did clearly better than no split."
)


def search(dataset: Dataset, settings: Settings, sample: Sample, job: Job) -> Tree:
    is_small = is_too_small(dataset, sample)
    if is_small or np.ptp(dataset.targets[sample.rows]) == 0 or not dataset.cells:
        note = tr("The table is too small to validate on, so the splits are ID3's.")
        tree = grow(dataset, as_id3(settings), sample, job)
        if settings.max_leaves:
            tree = Sizes.of(tree).cut(settings.max_leaves, 0)[0]
        return replace(_with_soft_probabilities(tree), notes=(note,) if is_small else ())
    choice = choice_for(dataset, settings, sample, job)
    size = settings.max_leaves or choice.n_leaves
    tree, means = choice.sizes.cut(size, choice.trials[0].shrinkage)
    tree = choice.copy.restored(tree, means, dataset, sample)
    tree = merge_leaves(tree) if settings.merge_leaves else tree
    return replace(tree, settings=settings, notes=_notes(choice, sample))


def choice_for(dataset: Dataset, settings: Settings, sample: Sample, job: Job) -> Choice:
    """The whole table's last choice is kept, so that another size, or Why, takes no time."""
    key, is_whole = _key(settings), sample is dataset.sample
    if is_whole and (kept := dataset.derived.get("auto", key)):
        return kept
    preview = _preview(dataset, settings, sample, job) if job.wants_partials else None

    def report(done: float, trials: list[Trial]) -> None:
        job.progress(done, tr("Trying ways to grow the tree"))
        if preview:
            job.partial(Progress(preview, (), ways=_ways(trials)))

    report(0, [])
    choice = Chooser(dataset, key, sample, job).run(report)
    if is_whole:
        dataset.derived.put("auto", choice, key)
        if len(choice.sizes.splits):
            _searches(dataset).append((key, choice.curve, _ways(choice.trials), choice.n_leaves))
    return choice


def finished_search(dataset: Dataset, settings: Settings, tree: Tree) -> Progress | None:
    """What the search behind a whole table's tree found, while that is still kept."""
    for key, *found in tuple(_searches(dataset)):
        if key == _key(settings):
            return Progress(tree, (), *found)
    return None


def finds_nothing(tree: Tree) -> bool:
    return tr(_NO_SKILL) in tree.notes


def _searches(dataset: Dataset) -> deque[tuple[Any, ...]]:
    """The figures of the last few searches outlive their choice, for the trees in Compare."""
    return dataset.derived.once("auto's searches", lambda: deque(maxlen=_KEPT_SEARCHES))


def _key(settings: Settings) -> Settings:
    return replace(settings, max_leaves=None, merge_leaves=False, cutoff=None)


def _preview(dataset: Dataset, settings: Settings, sample: Sample, job: Job) -> Tree:
    """A few levels from a few rows, to look at meanwhile."""
    rows = np.zeros_like(sample.rows)
    rows[sample.numbers[:: 1 + len(sample.numbers) * len(dataset.cells) // _PREVIEW_CELLS]] = True
    depth = (
        _PREVIEW_DEPTH if settings.max_depth is None else min(settings.max_depth, _PREVIEW_DEPTH)
    )
    shallow = replace(as_id3(settings), split="binary", max_depth=depth, prune="none")
    tree = grow(dataset.copy_of(sample.within(rows)), shallow, job=job.quiet())
    note = tr("This is a preview. Auto is still searching.")
    return replace(recounted(tree, dataset, sample), notes=(note,))


def _with_soft_probabilities(tree: Tree) -> Tree:
    if tree.target.is_numeric or tree.is_pure[0]:
        return tree
    sizes = Sizes.of(tree)
    estimates = tree.target.estimates(sizes.tree.values, sizes.estimates(_TINY_SHRINKAGE))
    return replace(sizes.tree, estimates=estimates)


def _ways(trials: Sequence[Trial]) -> tuple[Way, ...]:
    return tuple(Way(trial.recipe.value, trial.best) for trial in trials)


def _notes(choice: Choice, sample: Sample) -> tuple[str, ...]:
    winner, n_used = choice.trials[0], choice.n_rows
    notes = [tr("Auto chose {recipe}.").format(recipe=tr(winner.recipe.value))]
    if winner.losses.min() > 1 - _LEAST_SKILL and choice.n_leaves > 1:
        notes.append(tr(_NO_SKILL))
    if n_used < sample.size:
        note = tr("The splits were found on {some:,} of the {all:,} rows; the counts are of all.")
        notes.append(note.format(some=n_used, all=sample.size))
    return tuple(notes)
