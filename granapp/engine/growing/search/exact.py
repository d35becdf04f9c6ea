"""The search over all thresholds for one set of rows. Its last two levels run in a kernel."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from granapp.engine.arrays import Ints, Longs
from granapp.engine.growing.search.candidates import Candidate
from granapp.engine.growing.search.kernels import intervals
from granapp.engine.growing.search.kernels.intervals import INTERVAL, NO_ORDERING, STATE, Bisection
from granapp.engine.growing.search.kernels.sorted_rows import ROW, SortedRows
from granapp.engine.growing.search.kernels.stumps import CLASSES, Stumps
from granapp.engine.growing.search.limits import MAX_LEVELS, STEPS_PER_SLICE
from granapp.engine.growing.search.orderings import MAX_CELLS, Orderings
from granapp.engine.runtime.tallies import WIDTH
from granapp.engine.runtime.threads import for_each_range

MAX_QUEUE = 4096
_BATCH = 8  # cuts tried side by side, however many cores there are
_STEPS_PER_SET = 35_000  # in Python


class Subtree(NamedTuple):
    question: Candidate | None = None
    children: Sequence["Subtree | int"] = ()  # a number is a node of the tree being improved


class ExactSearch:
    """For the parent's rows whose `places` are within `span`.

    Only a tree cheaper than `limit` is sought, and none is cheaper than `floor`.
    """

    _rows: SortedRows

    def __init__(
        self,
        parent: "ExactSearch | Orderings",
        places: Ints,
        span: tuple[int, int],
        depth: int,
        floor: int,
        limit: int,
        work: Longs,
    ) -> None:
        source: Orderings | SortedRows
        if isinstance(parent, Orderings):
            self._orderings, source, self._level, held = parent, parent, 0, 0
        else:
            self._orderings, source = parent._orderings, parent._rows
            self._level, held = parent._level + 1, parent._held
        problem, n_rows = self._orderings.problem, span[1] - span[0]
        n_orderings = len(problem.is_multiway)
        self._held: int = held + n_orderings * n_rows  # cells, with those of the levels above
        lists = np.empty((3, n_orderings, n_rows), np.int32)
        members = np.empty(len(source.rows), np.int32)
        self._rows = SortedRows(np.empty(n_rows, ROW), lists[0], lists[1], lists[2], members, work)
        self._search = Bisection(
            np.array([(depth, 0, NO_ORDERING, 0, limit, floor, 0, 0, 0)], STATE),
            np.empty(2 * n_orderings + min(n_orderings * n_rows, MAX_QUEUE), INTERVAL),
            np.empty(WIDTH // 2, INTERVAL),
        )
        class_weights = np.zeros(problem.n_classes, np.int64)
        intervals.begin(
            problem,
            source.rows,
            source.entries,
            places,
            span[0],
            self._rows,
            self._search,
            class_weights,
        )
        self._orderings.job.check()
        work[0] += _STEPS_PER_SET
        self._state = self._search.state[0]
        self._depth = int(self._state["depth"])
        self._best = Subtree()

    @property
    def cost(self) -> int:
        """Of the best tree found."""
        return int(self._state["upper"])

    @property
    def lower(self) -> int:
        return intervals.lower_bound(self._orderings.problem, self._search)

    def run(self, until: int, watch: Callable[[], None] | None = None) -> None:
        """Search to the end, or until the work counter reaches `until`. `watch` is called often."""
        problem, work = self._orderings.problem, self._rows.work
        if self._depth > 2 and (self._held > 2 * MAX_CELLS or self._level + 2 >= MAX_LEVELS):
            return
        while self._state["length"] and work[0] < until:
            if self._depth <= 2:
                stumps = _stumps(problem.n_classes)
                pause = min(int(work[0]) + STEPS_PER_SLICE, until)
                owners = np.empty(WIDTH, np.int32)
                intervals.search_two_levels(
                    problem, self._rows, self._search, stumps, owners, pause
                )
            else:
                self._try_batch(until, watch)
            self._orderings.job.check()
            if watch:
                watch()

    def _try_batch(self, until: int, watch: Callable[[], None] | None) -> None:
        problem, rows = self._orderings.problem, self._rows
        count = intervals.take(problem, rows, self._search, _BATCH if self._depth == 3 else 1)
        found: dict[int, list[ExactSearch]] = {}
        if self._depth == 3:
            # Each cut has a counter and a share of the work to itself, so threads change nothing.
            counters = np.zeros((count, 1), np.int64)
            share = (until - int(rows.work[0])) // max(count, 1)

            def try_cuts(first: int, end: int) -> None:
                for place in range(first, end):
                    found[place] = self._try_cut(place, counters[place], share, None)

            cost = rows.entries.size * len(rows.entries) // 2
            for_each_range(try_cuts, count, cost, self._orderings.job)
            is_spent = (counters >= share).any()
            rows.work[0] = until if is_spent else rows.work[0] + counters.sum()
        elif count:
            found[0] = self._try_cut(0, rows.work, until, watch)
        if any(found.values()):
            best = self._search.batch["upper"][:count].argmin()
            question = self._question(*self._search.batch[["ordering", "cut"]][best].item())
            self._best = Subtree(question, [child.subtree() for child in found[int(best)]])
        intervals.settle(problem, rows, self._search, count)

    def _try_cut(
        self, place: int, work: Longs, until: int, watch: Callable[[], None] | None
    ) -> list["ExactSearch"]:
        """Search below a cut of the batch. Returns its branches, if they beat the limit."""
        interval, limit = self._search.batch[place], int(self._state["limit"])
        ordering, low, high, cut, first, second, _, _, left_first, _, _, _, right_second = (
            interval.item()
        )
        spans = self._spans(ordering, cut)
        lowers = [first, second] + [1] * (len(spans) - 2)
        lower, upper, below = sum(lowers), 0, []
        for branch, span in enumerate(spans):
            others = lower - lowers[branch]
            # A branch that rules out this cut is searched on, to rule out those that enlarge it.
            if branch == 0 and cut < high:
                others = right_second
            elif branch == 1 and cut > low:
                others = left_first
            if (
                lowers[branch] + others >= limit
                or (lower >= limit and cut == low)
                or work[0] >= until
            ):
                continue
            places = self._rows.places[ordering]
            child = ExactSearch(
                self, places, span, self._depth - 1, lowers[branch], limit - others, work
            )
            child.run(until, watch)
            lower -= lowers[branch]
            lowers[branch] = max(lowers[branch], child.lower)
            lower += lowers[branch]
            upper += child.cost
            below.append(child)
        is_better = len(below) == len(spans) and upper < limit
        interval["first"], interval["second"] = lowers[0], lower - lowers[0]
        interval["upper"] = upper if is_better else self.cost
        return below if is_better else []

    def _spans(self, ordering: int, cut: int) -> list[tuple[int, int]]:
        entries = self._rows.entries[ordering]
        if self._orderings.families[ordering].is_multiway:
            return list(pairwise([*np.flatnonzero(entries & 1).tolist(), len(entries)]))
        return [(0, cut), (cut, len(entries))]

    def _question(self, ordering: int, cut: int) -> Candidate:
        last = self._rows.rows["number"][self._rows.entries[ordering, cut - 1] >> 1]
        return self._orderings.question(ordering, last)

    def subtree(self) -> Subtree:
        """The best tree found."""
        ordering, cut = int(self._state["ordering"]), int(self._state["cut"])
        if self._depth > 2 or ordering == NO_ORDERING:
            return self._best
        children = []
        for span in self._spans(ordering, cut):
            children.append(self._stump(ordering, span) if self._depth == 2 else Subtree())
        return Subtree(self._question(ordering, cut), children)

    def _stump(self, ordering: int, span: tuple[int, int]) -> Subtree:
        """The kernel knows only what it costs, so it is found again, outside the budget."""
        places, work = self._rows.places[ordering], np.zeros(1, np.int64)
        stump = ExactSearch(self, places, span, 1, 1, self.cost, work)
        stump.run(2**62)
        return stump.subtree()


def _stumps(n_classes: int) -> Stumps:
    # A vector that straddles two cache lines is slow to store.
    n_cells = (CLASSES + 2 * n_classes) * WIDTH
    memory = np.empty(n_cells + 16, np.int32)
    start = -memory.__array_interface__["data"][0] // 4 % 16
    tallies = memory[start : start + n_cells].reshape(-1, WIDTH)
    return Stumps(tallies, np.empty(WIDTH, np.int64), np.empty(WIDTH, np.int64))
