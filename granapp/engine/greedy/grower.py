"""Growing a tree by a greedy rule, on all cores."""

import threading
from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Floats, Longs, Mask
from granapp.engine.dataset import Dataset
from granapp.engine.errors import InputError
from granapp.engine.greedy.workspace import (
    most_branches,
    new_block_room,
    new_growth,
    new_root,
    new_scratches,
)
from granapp.engine.job import Job
from granapp.engine.kernels.greedy.assembling import assemble
from granapp.engine.kernels.greedy.growing import OUT_OF_RECORDS, RECORD_CHUNK, Stack, grow_stack
from granapp.engine.kernels.greedy.layout import COLUMN, COUNTS, Growth, Node
from granapp.engine.kernels.struct import address_of
from granapp.engine.parallel import free_cores, on_each_core
from granapp.engine.rule import Ranking, Rule
from granapp.engine.settings import Settings
from granapp.engine.text import tr
from granapp.engine.tree import LEAF, Tree

_MOST_RECORDS = 2**31 - 1  # a record's place is an int32
_FIRST_RECORDS = 1 << 26
# In the units of `_row_cost`.
_WORTH_SHARING = 20_000
_WORTH_A_THREAD = 150_000
_BETWEEN_REPORTS = 30_000_000

_ROWS, _FREE_PIECES, _FREE_BLOCK = map(Node.slot, ("n_rows", "free_pieces", "free_block"))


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
    records_size = _FIRST_RECORDS
    while True:
        root = new_root(growth, dataset.training_rows(rows), job)
        crew = _Crew(growth, root, records_size, job)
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


def _row_cost(growth: Growth) -> int:
    """Very roughly, the nanoseconds that one row takes at one level."""
    cost = 2 + growth.index.width // 16 + growth.index.n_sorted
    return cost * (4 if growth.ranking == Ranking.LOOKAHEAD else 1)


@dataclass
class _Task:
    nodes: Longs  # one Node in each row
    memory: tuple[object, ...]  # what they point into


class _Crew:
    """The threads that grow one tree. One that runs dry takes the older half of another's stack.

    Those nodes' pieces and blocks lie below the newer nodes', so their first owner never writes
    over them, and each task gets fresh room for its own.
    """

    def __init__(self, growth: Growth, root: Node, records_size: int, job: Job) -> None:
        self._growth, self._job, self._n_rows = growth, job, root.n_rows
        self._row_cost = _row_cost(growth)
        self._n_threads = min(free_cores(), 1 + root.n_rows * self._row_cost // _WORTH_A_THREAD)
        self._changed = threading.Condition()
        self._tasks = [_Task(np.array(root.slots).reshape(1, -1), (root,))]
        self._n_busy = 0
        self._is_stopped = False
        self.is_out_of_records = False
        self.stacks: list[Stack] = []

        size = COUNTS + growth.index.n_classes
        if records_size == _FIRST_RECORDS:
            # Ample for two nodes a row, with their codes and the unused ends of chunks.
            ample = 4 * root.n_rows * (size + 8) + 2 * self._n_threads * RECORD_CHUNK
            records_size = min(records_size, ample)
        growth.records, growth.records_size = np.empty(records_size, np.int32), records_size
        growth.records[:COUNTS], growth.records[COUNTS:size] = 0, root.counts
        growth.records[COLUMN] = LEAF
        growth.records_used = np.array([size], np.int64)
        growth.idle_threads = np.zeros(1, np.int64)

    def grow(self) -> None:
        on_each_core(self._work, self._n_threads)
        self._job.check()

    def _work(self) -> None:
        try:
            stack = self._new_stack()
            while task := self._next_task():
                self._finish(stack, task)
                with self._changed:
                    self._n_busy -= 1
        finally:
            # Whether the tree is done or this thread failed, nobody should wait for more.
            with self._changed:
                self._is_stopped = True
                self._changed.notify_all()

    def _new_stack(self) -> Stack:
        growth = self._growth
        scratch, deeper = new_scratches(growth, self._n_rows)
        # Nodes that wait have two rows or more, and are siblings of the path to the current one.
        most = min(self._n_rows // 2, growth.max_depth * most_branches(growth.index, self._n_rows))
        stack = Stack(
            scratch=scratch,
            deeper=deeper,
            nodes=np.empty((most + 1, Node.size), np.int64),
            rows_to_share=1 + _WORTH_SHARING // self._row_cost,
            rows_to_pause=1 + _BETWEEN_REPORTS // self._row_cost,
        )
        self.stacks.append(stack)
        return stack

    def _next_task(self) -> _Task | None:
        with self._changed:
            while not self._tasks and self._n_busy and not self._is_stopped:
                self._growth.idle_threads[0] = 1
                self._changed.wait()
            if self._is_stopped or not self._tasks:
                return None
            self._n_busy += 1
            return self._tasks.pop()

    def _finish(self, stack: Stack, task: _Task) -> None:
        index, height = self._growth.index, len(task.nodes)
        n_rows = int(task.nodes[:, _ROWS].sum())
        pieces = np.empty(2 * n_rows * (index.width > 0), np.int64)
        blocks = new_block_room(index, n_rows)
        stack.nodes[:height] = task.nodes
        stack.nodes[:height, _FREE_PIECES] = address_of(pieces)
        stack.nodes[:height, _FREE_BLOCK] = address_of(blocks)
        stack.height, stack.n_rows = height, n_rows
        while stack.height and not self._is_stopped:
            if grow_stack(stack) == OUT_OF_RECORDS:
                self.is_out_of_records = self._is_stopped = True
            elif stack.height:
                if self._growth.idle_threads[0] and stack.height > 1:
                    self._share(stack, (*task.memory, pieces, blocks))
                waiting = sum(other.n_rows for other in self.stacks)
                self._job.progress(1 - waiting / self._n_rows, tr("Growing"))
            self._job.check()

    def _share(self, stack: Stack, memory: tuple[object, ...]) -> None:
        nodes = stack.nodes[: stack.height]
        rows_up_to = nodes[:-1, _ROWS].cumsum()
        n_shared = int(np.abs(rows_up_to - stack.n_rows / 2).argmin()) + 1
        task = _Task(nodes[:n_shared].copy(), memory)
        nodes[:-n_shared] = nodes[n_shared:]
        stack.height -= n_shared
        stack.n_rows -= int(rows_up_to[n_shared - 1])
        with self._changed:
            self._tasks.append(task)
            self._growth.idle_threads[0] = 0
            self._changed.notify_all()
