"""The threads that grow one tree."""

import threading
from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.growing.greedy.kernels.growing import (
    OUT_OF_RECORDS,
    PAUSED,
    Stack,
    grow_stack,
    run_column_task,
)
from granapp.engine.growing.greedy.kernels.layout import (
    COLUMN,
    COUNTS,
    N_PRESENT,
    RECORD_SIZE,
    Growth,
    OpenNode,
)
from granapp.engine.growing.greedy.workspace import most_branches, new_block_room, new_scratches
from granapp.engine.messages import tr
from granapp.engine.model.dataset import MAX_ROWS
from granapp.engine.model.rule import Ranking
from granapp.engine.model.tree import LEAF
from granapp.engine.runtime.job import Job
from granapp.engine.runtime.struct import address_of, new_room
from granapp.engine.runtime.threads import free_cores, on_each_core

# In the units of `_row_cost`.
_WORTH_SHARING = 20_000
_WORTH_A_THREAD = 150_000
_WORTH_A_COLUMN_TASK = 400_000
_BETWEEN_REPORTS = 30_000_000

_ROWS, _FREE_PIECES, _FREE_BLOCK = map(OpenNode.slot, ("n_rows", "free_pieces", "free_block"))


def _row_cost(growth: Growth) -> int:
    """Very roughly, the nanoseconds that one row takes at one level."""
    cost = 2 + growth.index.width // 16 + growth.index.n_sorted
    cost *= 1 + growth.is_summed
    return cost * (4 if growth.ranking == Ranking.LOOKAHEAD else 1)


@dataclass
class _Task:
    nodes: Longs  # one Node in each row
    memory: tuple[object, ...]  # what they point into


class Scheduler:
    """Shares one tree among threads. An idle thread takes the older half of another's stack.

    Those nodes' pieces and blocks lie below the newer nodes', so their first owner never writes
    over them, and each task gets fresh room for its own. Near the root there is no such half, and
    it helps with column tasks instead: the sorted columns of one large node.
    """

    def __init__(self, growth: Growth, root: OpenNode, records_size: int, job: Job) -> None:
        self._growth, self._job, self._n_rows = growth, job, root.n_rows
        self._row_cost = _row_cost(growth)
        self._n_threads = min(free_cores(), 1 + root.n_rows * self._row_cost // _WORTH_A_THREAD)
        self._changed = threading.Condition()
        self._tasks = [_Task(np.array(root.slots).reshape(1, -1), (root,))]
        self._n_busy = 0
        self._column_tasks: list[Stack] = []  # the stacks whose column task has columns left
        self._helped: list[Stack] = []  # a stack, once for each thread that is on its column task
        self._is_stopped = False
        self.is_out_of_records = False
        self.stacks: list[Stack] = []

        counts = root.counts[: 2 * root.n_present]
        summary = np.concatenate((counts, root.sums.view(np.int32)))
        size = RECORD_SIZE + len(summary)
        growth.records, growth.records_size = new_room(records_size, np.int32), records_size
        growth.records[:RECORD_SIZE], growth.records[RECORD_SIZE:size] = 0, summary
        growth.records[COUNTS], growth.records[N_PRESENT] = RECORD_SIZE, root.n_present
        growth.records[COLUMN] = LEAF
        growth.records_used = np.array([size], np.int64)
        growth.idle_threads = np.zeros(1, np.int64)

    def grow(self) -> None:
        on_each_core(self._work, self._n_threads)
        self._job.check()

    def _work(self) -> None:
        try:
            stack = self._new_stack()
            while task := self._next_task(stack):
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
        has_column_tasks = self._n_threads > 1 and growth.index.n_sorted > 1
        rows_for_column_tasks = (
            _WORTH_A_COLUMN_TASK // growth.index.n_sorted if has_column_tasks else MAX_ROWS + 1
        )
        stack = Stack(
            scratch=scratch,
            deeper=deeper,
            nodes=np.empty((most + 1, OpenNode.size), np.int64),
            rows_to_share=1 + _WORTH_SHARING // self._row_cost,
            rows_to_pause=1 + _BETWEEN_REPORTS // self._row_cost,
            rows_for_column_tasks=rows_for_column_tasks,
        )
        if has_column_tasks:
            stack.next_column = np.zeros(1, np.int64)
        self.stacks.append(stack)
        return stack

    def _next_task(self, own: Stack) -> _Task | None:
        with self._changed:
            while not self._tasks and self._n_busy and not self._is_stopped:
                self._growth.idle_threads[0] = 1
                if self._column_tasks:
                    self._help(self._column_tasks[0], own)
                else:
                    self._changed.wait()
            if self._is_stopped or not self._tasks:
                return None
            self._n_busy += 1
            return self._tasks.pop()

    def _help(self, stack: Stack, own: Stack) -> None:
        """Work on a stack's column task. The caller holds the lock, which is let go meanwhile."""
        self._helped.append(stack)
        self._changed.release()
        try:
            run_column_task(stack, own.scratch)
        finally:
            self._changed.acquire()
            self._helped.remove(stack)
            if stack in self._column_tasks:
                self._column_tasks.remove(stack)
            self._changed.notify_all()

    def _run_column_task(self, stack: Stack) -> None:
        with self._changed:
            self._column_tasks.append(stack)
            self._changed.notify_all()
            self._help(stack, stack)
            self._changed.wait_for(lambda: stack not in self._helped)

    def _finish(self, stack: Stack, task: _Task) -> None:
        index, height = self._growth.index, len(task.nodes)
        n_rows = int(task.nodes[:, _ROWS].sum())
        pieces = new_room(2 * n_rows * (index.stride > 0))
        blocks = new_block_room(index, n_rows)
        stack.nodes[:height] = task.nodes
        stack.nodes[:height, _FREE_PIECES] = address_of(pieces)
        stack.nodes[:height, _FREE_BLOCK] = address_of(blocks)
        stack.height, stack.n_rows = height, n_rows
        while stack.height and not self._is_stopped:
            outcome = grow_stack(stack)
            if outcome == OUT_OF_RECORDS:
                self.is_out_of_records = self._is_stopped = True
            elif outcome != PAUSED:
                self._run_column_task(stack)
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
