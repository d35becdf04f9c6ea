"""The most accurate small tree that inner validation can find, in bounded work."""

from dataclasses import replace
from functools import partial

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.dataset import Dataset
from granapp.engine.greedy.grower import class_weights_for, grow_greedy
from granapp.engine.job import Job
from granapp.engine.pruning import prune
from granapp.engine.rule import Rule
from granapp.engine.settings import Settings
from granapp.engine.strategies.auto.chooser import Chooser
from granapp.engine.strategies.auto.small_tables import as_id3, is_too_small
from granapp.engine.text import tr
from granapp.engine.tree import Tree


def search(dataset: Dataset, settings: Settings, rows: Mask | None, job: Job) -> Tree:
    rows = dataset.training_rows(rows)
    is_small = is_too_small(dataset, rows)
    if is_small or np.count_nonzero(dataset.class_counts(rows)) == 1 or not dataset.cells:
        weights = class_weights_for(dataset, settings, rows)
        id3 = as_id3(settings)
        regrow = partial(grow_greedy, dataset, id3, Rule(), job=job, class_weights=weights)
        tree = prune(regrow, dataset, id3, rows, job)
        note = tr("The table is too small to validate on, so this is the plain ID3 tree.")
        return replace(tree, notes=(note,) if is_small else ())
    return Chooser(dataset, settings, rows, job).run()
