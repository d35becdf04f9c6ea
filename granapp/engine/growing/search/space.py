"""The training rows as bitsets for the kernels, and the way back from their answers to a tree."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import groupby
from typing import TypeVar

import numpy as np

from granapp.engine.arrays import Cells, Mask, Words
from granapp.engine.caching import cached_property
from granapp.engine.growing.greedy.granules import pack
from granapp.engine.growing.greedy.measures import thresholds_between
from granapp.engine.growing.search.candidates import Candidate, Candidates
from granapp.engine.growing.search.integer_weights import IntegerWeights
from granapp.engine.growing.search.kernels.row_sets import NO_QUESTION, RowSets
from granapp.engine.growing.search.limits import MAX_LEVELS
from granapp.engine.model.building import Node, tree_from_nodes
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import recounted
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import MISSING, Column, missing_last
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Split, Stop, Tree
from granapp.engine.runtime.job import Job

_SHIFTS = 32
_WORDS_AT_A_TIME = 128
_FEW_CODES = 16  # are quicker to compare one by one than to look up
Token = TypeVar("Token")


class Space:
    """Each training row has a *position*: its bit in the sets."""

    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        sample: Sample,
        weights: IntegerWeights,
        seeds: list[Tree],
        job: Job,
    ) -> None:
        self.dataset, self.settings, self.weights = dataset, settings, weights
        self.sample, self._target = sample, seeds[0].target
        self._job = job
        # Rows of one label and one shift share words, and each such kind starts a new word.
        kinds = (weights.labels * _SHIFTS + weights.shifts).astype(np.int16)
        order = np.argsort(kinds, kind="stable")
        chosen, sizes = weights.rows[order], np.bincount(kinds)
        words = -(-sizes // 64)
        padding = 64 * words - sizes
        self.positions = np.empty(len(chosen), np.int64)  # of each of `weights.rows`
        self.positions[order] = (
            np.arange(len(chosen)) + (np.cumsum(padding) - padding)[kinds[order]]
        )
        # Padding repeats a real row, and is in no set.
        self.row_at = np.full(64 * words.sum(), chosen[0])
        self.row_at[self.positions] = weights.rows
        self.error_cost = len(chosen) + 1
        rows = sample.numbers if weights.shifts.any() else chosen
        self.candidates = Candidates(dataset, settings, rows, seeds, job)
        self._word_kind = np.repeat(np.arange(len(sizes), dtype=np.int32), words)

    @cached_property
    def sets(self) -> RowSets:
        """With all the rows at level 0."""
        (word_class, word_shift), job = np.divmod(self._word_kind, _SHIFTS), self._job
        candidates, n_words = self.candidates.all, len(word_class)
        first_granule = np.cumsum([0] + [each.n_granules for each in candidates], dtype=np.int32)
        n_granules, n_classes = int(first_granule[-1]), len(self.weights.class_weights)
        families: dict[object, int] = {}
        family = [families.setdefault(each[:3], len(families)) for each in candidates]
        levels = MAX_LEVELS + 2  # the last is for reading a tree out
        sets = RowSets(
            granules=self._granules(n_granules, job),
            first_granule=first_granule,
            n_binary=sum(not each.is_multiway for each in candidates),
            family=np.array(family, np.int32),
            word_class=word_class,
            word_shift=word_shift,
            class_weights=self.weights.class_weights,
            class_sizes=self.weights.class_sizes,
            min_leaf=self.weights.min_leaf,
            cancelled=np.frombuffer(job.flag, np.int64),
            words=np.empty((levels, n_words), np.int32),
            masks=np.empty((levels, n_words), np.uint64),
            n_words=np.zeros(levels, np.int32),
            totals=np.zeros((levels, n_classes), np.int32),
            counts=np.empty((n_classes, n_granules), np.int32),
            inside=np.empty(n_granules, np.int32),
            weight_inside=np.empty(n_granules),
            purity_inside=np.empty(n_granules),
            purity_outside=np.empty(n_granules),
            work=np.zeros(1, np.int64),
        )
        self.load(sets, 0, self.positions)
        return sets

    def _granules(self, count: int, job: Job) -> Words:
        by_granule = np.empty((count, len(self.row_at) // 64), np.uint64)
        filled = 0
        for column, candidates in groupby(
            self.candidates.all, key=lambda question: question.column
        ):
            cells = self.dataset.cells[column][self.row_at]
            for question in candidates:
                for members in members_of(question, cells):
                    job.check()
                    by_granule[filled] = np.packbits(members, bitorder="little").view(np.uint64)
                    filled += 1
        by_word = np.empty(by_granule.shape[::-1], np.uint64)
        for start in range(0, len(by_word), _WORDS_AT_A_TIME):
            job.check()
            part = slice(start, start + _WORDS_AT_A_TIME)
            by_word[part] = by_granule[:, part].T
        return by_word

    def bits(self, positions: Cells) -> Words:
        members = np.zeros(len(self.row_at), bool)
        members[positions] = True
        return pack(members)

    def load(self, sets: RowSets, level: int, positions: Cells) -> None:
        """Make these rows the set at `level`."""
        bits = self.bits(positions)
        words = np.flatnonzero(bits)
        sets.n_words[level] = len(words)
        sets.words[level, : len(words)] = words
        sets.masks[level, : len(words)] = bits[words]
        counts = np.bincount(positions >> 6, minlength=len(bits)) << sets.word_shift
        sets.totals[level] = np.bincount(sets.word_class, counts, sets.totals.shape[1])

    def listed(self, place: int) -> Candidate | None:
        """The question that a kernel knows by its place in the list."""
        return None if place == NO_QUESTION else self.candidates.all[place]

    def tree(
        self,
        root: Token,
        question_at: Callable[[Token, Cells], Candidate | None],
        tokens_below: Callable[[Token], Iterable[Token]],
    ) -> Tree:
        """The tree of a search that knows each node by a token of its own.

        `question_at` also gets the node's positions; `tokens_below` follows the non-empty branches.
        """
        nodes: list[Node] = []
        waiting = deque([(-1, 0, root, self.positions)])
        while waiting:
            self._job.check()
            parent, depth, token, positions = waiting.popleft()
            is_pure = np.ptp(self.dataset.labels[self.row_at[positions]]) == 0
            is_too_deep = depth == self.settings.max_depth
            question = None if is_pure or is_too_deep else question_at(token, positions)
            if question is None:
                stop = (
                    Stop.PURE if is_pure else Stop.MAX_DEPTH if is_too_deep else Stop.NOT_WORTH_IT
                )
                nodes.append(Node(parent, stop=stop))
                continue
            cells = self.dataset.cells[question.column][self.row_at[positions]]
            split, branches = _split(question, self.dataset.schema.columns[question.column], cells)
            children = list(zip(tokens_below(token), branches, strict=False))
            if split.threshold == np.inf and question.codes:
                children.reverse()  # missing rows on their own always come second
            for below, members in children:
                waiting.append((len(nodes), depth + 1, below, positions[members]))
            nodes.append(Node(parent, split))
        shape = tree_from_nodes(self.dataset.schema, nodes, self._target, settings=self.settings)
        return recounted(shape, self.dataset, self.sample)


def members_of(question: Candidate, cells: Cells) -> Iterable[Mask]:
    """The cells in each of the question's granules."""
    if question.is_multiway:
        return (cells == code for code in question.codes)
    if cells.dtype.kind == "f":
        return [~(cells > question.threshold) if question.codes else cells <= question.threshold]
    if len(question.codes) > _FEW_CODES:
        return [np.isin(cells, question.codes)]
    return [reduce(np.logical_or, (cells == code for code in question.codes))]


def _split(question: Candidate, described: Column, cells: Cells) -> tuple[Split, list[Mask]]:
    """The question as a node with these cells asks it, and the cells in each branch."""
    column = question.column
    if question.is_multiway:
        codes = _codes_in(cells)
        return Split(column, tuple((code,) for code in codes)), [cells == code for code in codes]
    [first] = members_of(question, cells)
    if cells.dtype.kind != "f":
        return Split(column, (_codes_in(cells[first]), _codes_in(cells[~first]))), [first, ~first]
    is_missing = np.isnan(cells)
    low, high = cells[first & ~is_missing], cells[~first & ~is_missing]
    if len(low) == 0 or len(high) == 0:
        return Split(column, ((), (MISSING,)), np.inf), [first, ~first]
    [threshold] = thresholds_between(described, low.max(), high.min()).tolist()
    missing = (MISSING,) if is_missing.any() else ()
    branches = (missing, ()) if question.codes else ((), missing)
    return Split(column, branches, threshold), [first, ~first]


def _codes_in(cells: Cells) -> tuple[int, ...]:
    return tuple(sorted(np.unique(cells).tolist(), key=missing_last))
