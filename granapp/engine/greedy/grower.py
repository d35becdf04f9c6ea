"""Growing a tree by a greedy rule, on all cores."""

import numpy as np

from granapp.engine.arrays import Floats, Mask
from granapp.engine.dataset import Dataset
from granapp.engine.errors import InputError
from granapp.engine.greedy.crew import Crew
from granapp.engine.greedy.workspace import new_growth, new_root
from granapp.engine.job import Job
from granapp.engine.kernels.greedy.assembling import assemble
from granapp.engine.kernels.greedy.growing import RECORD_CHUNK
from granapp.engine.kernels.greedy.layout import COUNTS
from granapp.engine.parallel import free_cores
from granapp.engine.rule import Rule
from granapp.engine.settings import Settings
from granapp.engine.text import tr
from granapp.engine.tree import Tree

_MOST_RECORDS = 2**31 - 1  # a record's place is an int32
_FIRST_RECORDS = 1 << 26


def class_weights_for(dataset: Dataset, settings: Settings, rows: Mask | None) -> Floats | None:
    """Balanced weights give each class that is present the same total, and keep the grand total."""
    if settings.class_weight == "none":
        return None
    counts = dataset.class_counts(rows)
    return counts.sum() / max(np.count_nonzero(counts), 1) / np.maximum(counts, 1)


def grow_greedy(
    dataset: Dataset,
    settings: Settings,
    rule: Rule,
    rows: Mask | None,
    job: Job,
    class_weights: Floats | None = None,
) -> Tree:
    """The unpruned tree of `rows`. The same input gives the same tree on any number of cores."""
    growth = new_growth(dataset, settings, rule, class_weights, job)
    # Ample for two nodes a row, with their codes and the unused ends of the threads' chunks.
    ample = 4 * dataset.n_rows * (COUNTS + dataset.n_classes + 8) + 2 * free_cores() * RECORD_CHUNK
    records_size = min(ample, _FIRST_RECORDS)
    while True:
        root = new_root(growth, dataset.training_rows(rows), job)
        crew = Crew(growth, root, records_size, job)
        crew.grow()
        if not crew.is_out_of_records:
            break
        if records_size == _MOST_RECORDS:
            raise InputError(tr("This tree is too large. Set a maximum depth or a minimum leaf."))
        records_size = min(8 * records_size, _MOST_RECORDS)
    n_nodes = 1 + sum(stack.n_nodes for stack in crew.stacks)
    tree = Tree(
        dataset.schema,
        parent=np.empty(n_nodes, np.int32),
        column=np.empty(n_nodes, np.int32),
        threshold=np.empty(n_nodes),
        counts=np.empty((n_nodes, dataset.n_classes), np.int32),
        stop=np.empty(n_nodes, np.int32),
        code_start=np.empty(n_nodes + 1, np.int32),
        codes=np.empty(sum(stack.n_codes for stack in crew.stacks), np.int32),
        edited=np.zeros(n_nodes, bool),
        class_weights=class_weights,
        settings=settings,
    )
    counts = tree.counts.reshape(-1)
    assemble(
        growth,
        tree.parent,
        tree.column,
        tree.threshold,
        counts,
        tree.stop,
        tree.code_start,
        tree.codes,
    )
    return tree
