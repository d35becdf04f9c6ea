"""Repeats Auto's choice at one node, on the rows and by the rule that really made it."""

from dataclasses import dataclass, replace

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.growing.auto import choice_for
from granapp.engine.growing.auto.chooser import Choice
from granapp.engine.growing.auto.recipes import Recipe
from granapp.engine.growing.greedy.survey import ColumnScore, Survey, survey
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import branch_of, rows_at
from granapp.engine.model.rule import Impurity, Rule
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job


@dataclass(frozen=True, eq=False)
class AutoSurvey:
    rule: Rule
    settings: Settings
    found: Survey
    n_rows: int  # that the survey is of, if they are all real
    n_synthetic: int


def survey_auto(
    tree: Tree, node: int, top: int, dataset: Dataset, settings: Settings, job: Job
) -> AutoSurvey | None:
    """`top` is where Auto's run began. None if that run had no rows at the node."""
    choice = _choice_at(tree, top, dataset, settings, job)
    rows = _rows_at(tree, node, choice)
    tasks = [task for task in choice.tasks if not (rows & ~task.sample.rows).any()]
    task = tasks[-1] if tasks else choice.tasks[0]
    sample = task.sample.within(rows)
    if not sample.size:
        return None
    limits = replace(task.settings, max_depth=None)
    found = survey(task.dataset, limits, task.rule, sample, task.target, job)
    columns = [_in_original_codes(rival, choice) for rival in found.columns]
    rule = task.rule
    if choice.trials[0].recipe is Recipe.IMITATION:
        # For two classes, a fall in the variance of the probability is half the Gini gain.
        scale = 2 if task.target.is_numeric and not tree.target.is_numeric else 1
        columns = [_as_gains(rival, found.impurity, scale) for rival in columns]
        rule = Rule(impurity=Impurity.GINI)
    settings = replace(settings, eta=limits.eta, base=limits.base)
    n_synthetic = np.count_nonzero(rows[len(rows) - task.n_synthetic :])
    return AutoSurvey(
        rule, settings, replace(found, columns=columns), sample.size, int(n_synthetic)
    )


def _choice_at(tree: Tree, top: int, dataset: Dataset, settings: Settings, job: Job) -> Choice:
    if top == 0:
        return choice_for(dataset, settings, dataset.sample, job.quiet())
    if settings.max_depth is not None:
        settings = replace(settings, max_depth=max(settings.max_depth - int(tree.depth[top]), 0))
    rows = rows_at(tree, dataset, top)
    key = settings, np.packbits(rows).tobytes()
    choice = dataset.derived.get("auto in a part", key) or choice_for(
        dataset, settings, dataset.sample.within(rows), job.quiet()
    )
    return dataset.derived.put("auto in a part", choice, key)


def _rows_at(tree: Tree, node: int, choice: Choice) -> Mask:
    dataset = choice.tasks[0].dataset
    rows = np.ones(dataset.n_rows, bool)
    for child in tree.path(node)[1:]:
        parent = int(tree.parent[child])
        split = tree.split(parent)
        assert split
        cells = choice.copy.original_cells(split.column, dataset.cells[split.column])
        rows &= branch_of(split, cells) == child - tree.children(parent).start
    return rows


def _in_original_codes(rival: ColumnScore, choice: Choice) -> ColumnScore:
    if rival.split is None:
        return rival
    split, places = choice.copy.original_split(rival.split)
    entropies = None if rival.child_entropies is None else rival.child_entropies[places]
    return replace(rival, split=split, child_entropies=entropies)


def _as_gains(rival: ColumnScore, impurity: float, scale: float) -> ColumnScore:
    """A candidate's score becomes what it gains together with the best splits below it."""
    return replace(
        rival,
        gain=scale * rival.gain,
        score=scale * (impurity - rival.lookahead_value),
        child_entropies=None,
    )
