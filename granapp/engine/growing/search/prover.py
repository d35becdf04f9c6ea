"""The best tree of the listed splits, by branch and bound over bitsets."""

from collections.abc import Callable, Iterator
from itertools import repeat

import numpy as np

from granapp.engine.arrays import Cells, Mask
from granapp.engine.growing.search.candidates import Candidate
from granapp.engine.growing.search.kernels import branch_and_bound as bounds
from granapp.engine.growing.search.kernels.branch_and_bound import CACHE_FULL, PAUSED, UNLIMITED
from granapp.engine.growing.search.kernels.row_sets import NO_QUESTION
from granapp.engine.growing.search.kernels.two_levels import TwoLevels
from granapp.engine.growing.search.limits import MAX_LEVELS, STEPS_PER_SLICE
from granapp.engine.growing.search.space import Space
from granapp.engine.model.tree import Tree

MAX_ENTRIES = 2**23  # 384 MiB with their hash table, touched only as they fill


class Prover:
    """`cost` is that of the best tree so far, and no tree of the listed splits is below `lower`."""

    def __init__(self, space: Space, greedy: Tree, cost: int, is_unavoidable: Mask) -> None:
        self._space, self._greedy, self._greedy_cost = space, greedy, cost
        sets, limit = space.sets, space.settings.max_depth
        n_questions, n_classes = len(space.candidates.all), len(sets.class_weights)
        # No path asks a question twice. Without a limit, a set is the same at every depth.
        self._depth = UNLIMITED if limit is None or limit >= n_questions else limit
        self._two_levels = TwoLevels(
            error_cost=space.error_cost,
            block=np.empty_like(sets.granules),
            class_start=np.empty(n_classes + 1, np.int32),
            block_shift=np.empty_like(sets.word_shift),
            counts=np.empty_like(sets.counts),
            totals=np.empty(n_classes, np.int32),
            most_inside=np.empty_like(sets.inside),
            most_outside=np.empty_like(sets.inside),
        )
        widest = int(np.diff(sets.first_granule).max(initial=2))
        reachable = (2 * len(sets.inside) + 2) ** min(max(self._depth - 2, 0), 24)
        n_entries = 1 << min(16 * widest * (reachable + 4), MAX_ENTRIES - 1).bit_length()
        self._search = bounds.Search(
            slots=np.zeros(2 * n_entries, np.int32),
            entries=np.zeros(n_entries, bounds.ENTRY),
            unavoidable=space.bits(space.positions[is_unavoidable]),
            frames=np.zeros(MAX_LEVELS, bounds.FRAME),
            merits=np.empty((MAX_LEVELS, n_questions)),
            first_weights=np.empty((MAX_LEVELS, sets.n_binary), np.int32),
            children=np.empty((MAX_LEVELS, widest), np.int32),
            level=np.zeros(1, np.int64),
            n_entries=np.zeros(1, np.int64),
            newest_slot=np.zeros(1, np.int64),
        )
        self._root_place = bounds.look_up(sets, self._two_levels, self._search, 0, self._depth)
        self._root = self._search.entries[self._root_place]

    def run(self, budget: int, report: Callable[[], None]) -> None:
        """Search until the proof, or until the budget or the cache runs out."""
        sets, search = self._space.sets, self._search
        for freedom in _freedoms(len(self._space.candidates.all), self._depth):
            if self.lower >= self.cost:
                return
            first = (
                self._root_place,
                self._depth,
                freedom,
                self._greedy_cost,
                0,
                -1,
                NO_QUESTION,
                0,
            )
            search.frames[0], search.level[0] = first, 0
            status = PAUSED
            while status == PAUSED:
                if sets.work[0] >= budget:
                    return
                until = min(int(sets.work[0]) + STEPS_PER_SLICE, budget)
                status = bounds.advance(sets, self._two_levels, search, until)
                report()
            if status == CACHE_FULL:
                return

    @property
    def cost(self) -> int:
        return int(min(self._root["upper"], self._greedy_cost))

    @property
    def lower(self) -> int:
        return int(self._root["lower"])

    @property
    def work(self) -> int:
        return int(self._space.sets.work[0])

    def tree(self) -> Tree:
        if self._greedy_cost <= self._root["upper"]:
            return self._greedy
        space, search, spare = self._space, self._search, MAX_LEVELS + 1

        def question_at(depth: int, positions: Cells) -> Candidate | None:
            space.load(space.sets, spare, positions)
            place = bounds.look_up(space.sets, self._two_levels, search, spare, depth)
            question = int(search.entries[place]["question"])
            if search.n_entries[0] > n_entries:
                # Undo the insertion, so that showing progress cannot change the search.
                search.slots[search.newest_slot[0]], search.n_entries[0] = 0, n_entries
            return space.listed(question)

        work, n_entries = space.sets.work[0], search.n_entries[0]
        tree = space.tree(
            self._depth, question_at, lambda depth: repeat(depth - (depth < UNLIMITED))
        )
        space.sets.work[0] = work
        return tree


def _freedoms(n_questions: int, depth: int) -> Iterator[int]:
    """Narrow passes first, while they cost little beside the full one."""
    freedom = 0
    while depth > 2 and freedom <= n_questions // (8 if depth <= 4 else 3):
        yield freedom
        freedom = 2 * freedom + 1 if depth <= 4 else freedom + 1 + freedom // 2
    yield UNLIMITED
