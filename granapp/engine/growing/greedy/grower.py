"""Growing a tree by a greedy rule, on all cores."""

import numpy as np

from granapp.engine.errors import InputError
from granapp.engine.growing.greedy.kernels.assembling import assemble
from granapp.engine.growing.greedy.kernels.growing import RECORD_CHUNK
from granapp.engine.growing.greedy.kernels.layout import N_MOMENTS, RECORD_SIZE
from granapp.engine.growing.greedy.scheduler import Scheduler
from granapp.engine.growing.greedy.workspace import new_growth, new_root
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.rule import Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings
from granapp.engine.model.target import Target
from granapp.engine.model.tree import Tree
from granapp.engine.model.values import ClassCounts, Moments, Values
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.struct import new_room
from granapp.engine.runtime.threads import free_cores

_MOST_RECORDS = 2**31 - 1  # a record's place is an int32
_FIRST_RECORDS = 1 << 26


def grow_greedy(
    dataset: Dataset, settings: Settings, rule: Rule, sample: Sample, job: Job, target: Target
) -> Tree:
    """The unpruned tree of a sample. The same input gives the same tree on any number of cores."""
    growth = new_growth(dataset, settings, rule, sample, target, job)
    # Ample for two nodes a row, with their codes and the unused ends of the threads' chunks.
    per_node = RECORD_SIZE + 8 + 4 * min(dataset.n_classes, 8)
    ample = 4 * dataset.n_rows * per_node + 4 * dataset.n_classes + 2 * free_cores() * RECORD_CHUNK
    records_size = min(ample, _FIRST_RECORDS)
    while True:
        root = new_root(growth, sample.rows, job)
        scheduler = Scheduler(growth, root, records_size, job)
        scheduler.grow()
        if not scheduler.is_out_of_records:
            break
        if records_size == _MOST_RECORDS:
            raise InputError(tr("This tree is too large. Set a maximum depth or a minimum leaf."))
        records_size = min(8 * records_size, _MOST_RECORDS)

    n_nodes = 1 + sum(stack.n_nodes for stack in scheduler.stacks)
    n_present = root.n_present + sum(stack.n_present for stack in scheduler.stacks)
    parent, column, stop = (new_room(n_nodes, np.int32) for _ in range(3))
    threshold, n_rows = new_room(n_nodes, np.float64), new_room(n_nodes, np.int64)
    code_start, class_start = new_room(n_nodes + 1, np.int32), new_room(n_nodes + 1, np.int64)
    codes = new_room(sum(stack.n_codes for stack in scheduler.stacks), np.int32)
    classes = new_room(n_present, np.int32)
    amounts = new_room(N_MOMENTS * n_nodes if target.is_numeric else n_present, np.float64)
    shape = parent, column, threshold, stop, code_start, codes
    assemble(growth, *shape, n_rows, class_start, classes, amounts)
    values: Values
    if target.is_numeric:
        values = Moments(*amounts.reshape(-1, N_MOMENTS).T)
    else:
        values = ClassCounts(class_start, classes, amounts, dataset.n_classes)
    if sample.are_counts:
        n_rows = values.weight.astype(np.int64)
    edited = np.zeros(n_nodes, bool)
    arrays = parent, column, threshold, n_rows, values, stop, code_start, codes, edited
    return Tree(dataset.schema, *arrays, target, settings)
