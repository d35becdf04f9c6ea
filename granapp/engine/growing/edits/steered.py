"""Growing a tree around the user's edits."""

from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.errors import InputError
from granapp.engine.growing.auto import finds_nothing
from granapp.engine.growing.auto.small_tables import stand_in
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.edits.actions import Edit, Edits, PathStep, Prune, Question, Regrow
from granapp.engine.growing.edits.editing import is_same_split, settings_at, split_of
from granapp.engine.growing.grow import grow
from granapp.engine.messages import tr
from granapp.engine.model.building import Node, tree_from_nodes
from granapp.engine.model.cutoff import with_cutoff
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.histograms import with_histograms
from granapp.engine.model.neighbours import joins_only_neighbours, with_whole_scale
from granapp.engine.model.predict import branch_of, recounted
from granapp.engine.model.schema import MISSING, Column, missing_last
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import target_for
from granapp.engine.model.tree import Split, Stop, Tree
from granapp.engine.runtime.job import Job


def grow_with_edits(
    dataset: Dataset, settings: Settings, edits: Edits, job: Job | None = None
) -> Tree:
    """The whole table's tree, ready to be shown. The strategy decides what the edits leave open.

    Where it would no longer lead to an edited node, the old question is held, and marked as
    edited. An edit that does not fit the table is named in the tree's notes.
    """
    if settings.cutoff:
        return with_cutoff(grow_with_edits(dataset, settings.uncut, edits, job), settings.cutoff)
    if not edits:
        return with_histograms(grow(dataset, settings, None, job), dataset)
    job = job or Job()
    job.progress(None)
    problems = misfits(dataset, edits)
    fitting = edits.without(*problems)
    # Quiet, because a search's trees so far would be shown without the edits.
    steering = _Steering(dataset, settings, fitting, job.quiet())
    for edit in fitting.from_the_top():
        steering.apply(edit)
    notes = [
        tr("One of your edits is not applied: {reason}.").format(reason=reason)
        for reason in problems.values()
    ]
    tree = with_histograms(steering.tree, dataset)
    if not fitting:
        return replace(tree, notes=(*notes, *tree.notes))
    # The strategy's notes and its proof do not apply to the edited tree.
    return replace(tree, notes=tuple(notes), is_proven=False)


def misfits(dataset: Dataset, edits: Edits) -> dict[Edit, str]:
    """The edits that cannot be applied to this table, each with the reason."""
    problems = {}
    # What earlier edits have fixed, by the branches that lead there. None is a leaf.
    decided: dict[tuple[int, ...], Split | None] = {}
    for edit in edits.from_the_top():
        try:
            wanted = _decisions(dataset, edit)
            if not all(
                is_same_split(split, decided.get(at, split)) for at, split in wanted.items()
            ):
                raise InputError(tr("another edit has changed the way to its node"))
            decided |= wanted
        except InputError as error:
            problems[edit] = str(error)
    return problems


def _decisions(dataset: Dataset, edit: Edit) -> dict[tuple[int, ...], Split | None]:
    decisions: dict[tuple[int, ...], Split | None] = {}
    at: tuple[int, ...] = ()
    rows = dataset.labelled
    for step in edit.path:
        split = decisions[at] = _fitted(dataset, step.question, rows)
        branch, rows = _follow(dataset, step, split, rows)
        at += (branch,)
    match edit.action:
        case Question():
            decisions[at] = _fitted(dataset, edit.action, rows)
        case Prune():
            decisions[at] = None
        case Regrow(strategy) if STRATEGIES[strategy].why_not(dataset.schema):
            title = tr(STRATEGIES[strategy].title)
            raise InputError(tr("{strategy} cannot predict a number").format(strategy=title))
    return decisions


def _follow(dataset: Dataset, step: PathStep, split: Split, rows: Mask) -> tuple[int, Mask]:
    """The branch of `split` that takes the step's rows, and all the rows that it takes."""
    cells = dataset.cells[split.column]
    wanted = rows & (branch_of(split_of(dataset.schema, step.question), cells) == step.branch)
    if not wanted.any():
        raise InputError(tr("no row reaches its node"))
    branches = branch_of(split, cells)
    branch = int(branches[wanted.argmax()])
    return branch, rows & (branches == branch)


def _fitted(dataset: Dataset, question: Question, rows: Mask) -> Split:
    """The question as a split in which each of `rows` has a branch and each branch has a row."""
    split = asked = split_of(dataset.schema, question)
    cells = dataset.cells[split.column][rows]
    if question.threshold is None:
        present = set((np.flatnonzero(np.bincount(cells.astype(np.intp) + 1)) - 1).tolist())
        groups = [present.intersection(codes) for codes in split.branches]
        groups += [{code} for code in present.difference(*groups)]
        ordered = [tuple(sorted(group, key=missing_last)) for group in groups if group]
        ordered.sort(key=lambda codes: missing_last(codes[0]))
        split = replace(split, branches=tuple(ordered))
        is_usable = len(ordered) > 1
        if (column := dataset.schema.columns[split.column]).is_ordered:
            split = _on_its_scale(split, asked, column)
    else:
        if not any(split.branches) and np.isnan(cells).any():
            split = replace(split, branches=((), (MISSING,)))
        is_usable = bool(np.ptp(branch_of(split, cells)))
    if not is_usable:
        raise InputError(tr("{name} no longer divides its rows").format(name=question.column))
    return split


def _on_its_scale(fitted: Split, asked: Split, column: Column) -> Split:
    """Values without rows keep the side that they were given, unless the branches have changed."""
    if not joins_only_neighbours(fitted, column):
        message = tr("it joins values of {name} that are not neighbours in its order")
        raise InputError(message.format(name=column.name))
    pairs = list(zip(fitted.branches, asked.branches, strict=False))
    is_intact = len(fitted.branches) == len(asked.branches) and all({*a} <= {*b} for a, b in pairs)
    if is_intact and joins_only_neighbours(asked, column):
        branches = tuple(tuple(sorted(codes, key=missing_last)) for codes in asked.branches)
        fitted = replace(fitted, branches=branches)
    return with_whole_scale(fitted, column)


def _unedited(dataset: Dataset, settings: Settings, job: Job) -> Tree:
    """The strategy's own tree. The last is kept, since each move of a threshold needs it again."""
    tree = dataset.derived.get("unedited tree", settings) or grow(dataset, settings, None, job)
    return dataset.derived.put("unedited tree", tree, settings)


class _Steering:
    """Applies edits that fit, from the top down."""

    def __init__(self, dataset: Dataset, settings: Settings, edits: Edits, job: Job) -> None:
        self._dataset, self._edits, self._job = dataset, edits, job
        self._target = target_for(dataset, settings, dataset.sample)
        if all(edit.path for edit in edits):
            self.tree = _unedited(dataset, settings, job)
        else:  # the root is decided by hand, so the strategy's own tree would be thrown away
            self.tree = replace(self._stump(dataset.labelled), settings=settings)

    def apply(self, edit: Edit) -> None:
        dataset = self._dataset
        node, rows = 0, dataset.labelled
        for step in edit.path:
            self._job.check()
            split, fitted = self.tree.split(node), _fitted(dataset, step.question, rows)
            # The two forms differ where a split has no branch for rows that pruning held back.
            forms = (fitted, split_of(dataset.schema, step.question))
            if split is None or not any(is_same_split(split, form) for form in forms):
                split = fitted
                self._replace(node, self._split(node, rows, split))
            branch, rows = _follow(dataset, step, split, rows)
            node = self.tree.children(node)[branch]
        match edit.action:
            case Question():
                part = self._split(node, rows, _fitted(dataset, edit.action, rows))
            case Regrow():
                settings = settings_at(self.tree, self._edits, node)
                part = self._grow(settings, rows, len(edit.path))
            case Prune():
                part = self._stump(rows)
        self._replace(node, part)

    def _replace(self, node: int, part: Tree) -> None:
        edited = np.arange(part.n_nodes) == 0
        self.tree = self.tree.grafted({node: replace(part, edited=edited)})

    def _split(self, node: int, rows: Mask, split: Split) -> Tree:
        settings = settings_at(self.tree, self._edits, node)
        branches = branch_of(split, self._dataset.cells[split.column])
        parts = {
            1 + branch: self._grow(settings, rows & (branches == branch), self.tree.depth[node] + 1)
            for branch in range(len(split.branches))
        }
        return self._stump(rows, split).grafted(parts)

    def _stump(self, rows: Mask, split: Split | None = None) -> Tree:
        """A tree of these rows with one split, or with none."""
        dataset, root = self._dataset, Node(-1, split, Stop.NONE if split else Stop.BY_HAND)
        nodes = [root, *(Node(0) for _ in (split.branches if split else ()))]
        shape = tree_from_nodes(dataset.schema, nodes, self._target)
        return recounted(shape, dataset, dataset.sample.within(rows))

    def _grow(self, settings: Settings, rows: Mask, depth: int) -> Tree:
        """Grow `rows` as a part of the whole tree: its depth, leaf cost and class weights hold."""
        dataset, job, sample = self._dataset, self._job, self._dataset.sample.within(rows)
        job.check()
        if settings.max_depth is not None:
            settings = replace(settings, max_depth=max(settings.max_depth - int(depth), 0))
        if settings.ccp_alpha is not None:
            # α is a share of the whole tree's loss, which is larger than this part's.
            stump = self._stump(rows)
            share = stump.weight * stump.loss_unit / (self.tree.weight * self.tree.loss_unit)
            settings = replace(settings, ccp_alpha=min(settings.ccp_alpha / share, 1.0))
        if settings.max_leaves is not None and settings.strategy == "auto":
            leaves = settings.max_leaves * sample.size // dataset.sample.size
            settings = replace(settings, max_leaves=max(leaves, 1))
        settings = stand_in(dataset, settings, sample)
        part = grow(dataset, settings, sample, job, self._target)
        # Where nothing helps, Auto shows one split all the same, which a branch does not need.
        is_idle = settings.strategy == "auto" and depth and finds_nothing(part)
        return part.pruned(part.parent < 0) if is_idle else part
