"""The list of splits from which a search builds its trees."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from granapp.engine.arrays import Cells, Ints
from granapp.engine.messages import abridged, tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.schema import MISSING
from granapp.engine.model.settings import Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job

MAX_GRANULES = 8192
MAX_GRANULE_BITS = 2**31  # 256 MiB
MAX_VALUES_FOR_ALL_GROUPS = 6  # 31 ways to make two groups
_FEW = 8  # a table with no more values than this many times `thresholds` has them all listed
_NAMES_SHOWN = 6


class Candidate(NamedTuple):
    """Multiway: a branch for each code. Binary: the first branch has the codes and the numbers
    up to the threshold, and the second has the rest. Sorted, thresholds that nest are neighbours.
    """

    is_multiway: bool
    column: int
    codes: tuple[int, ...]
    threshold: float = -np.inf  # an existing cell, so that equal questions compare equal

    @property
    def n_granules(self) -> int:
        return len(self.codes) if self.is_multiway else 1


@dataclass(frozen=True)
class Offer:
    """What one column can be asked."""

    questions: list[Candidate]
    values: Cells  # those present, ascending; a nominal column's end with MISSING
    is_complete: bool  # whether the questions are all that there are


class Candidates:
    """Every split of the training rows, or a spread of them plus the best of the greedy trees'."""

    def __init__(
        self, dataset: Dataset, settings: Settings, rows: Ints, seeds: Iterable[Tree], job: Job
    ) -> None:
        self._columns = dataset.schema.columns
        room = min(MAX_GRANULES, MAX_GRANULE_BITS // (len(rows) + 64 * dataset.n_classes))
        share = max(1, room // 2 // max(1, len(self._columns)))
        self._offers: list[Offer] = []
        for place, column in enumerate(self._columns):
            job.check()
            cells = dataset.cells[place][rows]
            if column.is_nominal:
                is_multiway = settings.split == "multiway"
                self._offers.append(_nominal(place, cells, is_multiway, column.n_ranked, share))
            else:
                self._offers.append(_numeric(place, cells, min(settings.thresholds, share)))
        numeric = [place for place, column in enumerate(self._columns) if not column.is_nominal]
        if sum(len(self._offers[at].values) for at in numeric) <= _FEW * settings.thresholds:
            for place in numeric:
                if not self._offers[place].is_complete:
                    job.check()
                    self._offers[place] = _numeric(place, dataset.cells[place][rows], share)

        chosen: set[Candidate] = set()
        self._left_out: list[int] = []
        widths = [sum(each.n_granules for each in offer.questions) for offer in self._offers]
        for place in sorted(range(len(widths)), key=widths.__getitem__):
            if widths[place] <= room:
                chosen.update(self._offers[place].questions)
                room -= widths[place]
            else:
                self._left_out.append(place)
        self._incomplete = [at for at, offer in enumerate(self._offers) if not offer.is_complete]
        if self._incomplete:
            # No more than doubling the list, since a search slows with a power of its length.
            most = len(chosen) + min(room, len(chosen))
            for tree, node in _largest_splits(seeds, most):
                if len(chosen) < most and not self._offers[tree.column[node]].is_complete:
                    chosen.add(self.asked_at(tree, node)[0])
        self.all = sorted(chosen)
        self.place = {question: place for place, question in enumerate(self.all)}
        self.thresholds: dict[int, set[float]] = {}  # of each column that is asked about
        for question in self.all:
            self.thresholds.setdefault(question.column, set()).add(question.threshold)

    def asked_at(self, tree: Tree, node: int) -> tuple[Candidate, list[int]]:
        """The question that splits the node's rows as it does, and the branch of each child."""
        column = int(tree.column[node])
        offer, codes = self._offers[column], tree.branch_codes(tree.child_start[node])
        if not self._columns[column].is_nominal:
            below = np.searchsorted(offer.values, tree.threshold[node], "right")
            return Candidate(False, column, codes, float(offer.values[below - 1])), [0, 1]
        first = offer.questions[0]
        if first.is_multiway:
            branch_of = {code: branch for branch, code in enumerate(first.codes)}
            return first, [branch_of[tree.branch_codes(child)[0]] for child in tree.children(node)]
        ranked = [c for c in offer.values.tolist() if 0 <= c < self._columns[column].n_ranked]
        if ranked and len(offer.values) > 2:
            last = max(set(ranked).intersection(codes), default=ranked[-1])
            free = (code for code in codes if code not in ranked)
            return Candidate(False, column, (*ranked[: ranked.index(last) + 1], *free)), [0, 1]
        if offer.is_complete and offer.values[0] not in codes:
            others = tuple(code for code in offer.values.tolist() if code not in codes)
            return Candidate(False, column, others), [1, 0]
        return Candidate(False, column, codes), [0, 1]

    def notes(self, of_thresholds: bool = True) -> list[str]:
        """Which splits were considered, where that is not simply all of them."""
        complete, spread, grouped = [], [], []
        for place, (column, offer) in enumerate(zip(self._columns, self._offers, strict=True)):
            if place in self._left_out or not offer.questions:
                continue
            if not column.is_nominal and not of_thresholds:
                continue
            if not column.is_nominal and offer.is_complete:
                complete.append(column.name)
            elif not column.is_nominal:
                spread.append(
                    tr("{column} ({tried} of {total})").format(
                        column=column.name,
                        tried=len(self.thresholds[place] - {offer.values[-1]}),
                        total=len(offer.values) - 1,
                    )
                )
            elif not offer.is_complete:
                grouped.append(column.name)
        left_out = [self._columns[place].name for place in sorted(self._left_out)]
        sentences = (
            (complete, tr("Every threshold was considered for {columns}.")),
            (spread, tr("Thresholds at quantiles and from greedy trees: {columns}.")),
            (grouped, tr("Only some groups of values were tried for {columns}.")),
            (left_out, tr("Left out, to fit in memory: {columns}.")),
        )
        return [
            text.format(columns=abridged(names, _NAMES_SHOWN)) for names, text in sentences if names
        ]

    @property
    def lack_thresholds(self) -> bool:
        return any(not self._columns[place].is_nominal for place in self._incomplete)

    @property
    def lack_groups_or_columns(self) -> bool:
        return bool(self._left_out) or any(self._columns[at].is_nominal for at in self._incomplete)


def _nominal(column: int, cells: Cells, is_multiway: bool, n_ranked: int, most: int) -> Offer:
    sizes = np.bincount(cells.astype(np.intp) - MISSING)
    present = [code for code, size in enumerate(sizes.tolist(), MISSING) if size]
    codes = (*present[1:], MISSING) if present[0] == MISSING else tuple(present)
    values = np.array(codes)
    if len(codes) < 2:
        return Offer([], values, True)
    if len(codes) == 2:
        return Offer([Candidate(False, column, codes[:1])], values, True)
    if is_multiway:
        return Offer([Candidate(True, column, codes)], values, True)
    if ranked := tuple(code for code in codes if 0 <= code < n_ranked):
        return _ordered(column, ranked, codes[len(ranked) :], most)
    if len(codes) <= MAX_VALUES_FOR_ALL_GROUPS and 2 ** (len(codes) - 1) - 1 <= most:
        groups = [
            (codes[0], *others)
            for size in range(len(codes) - 1)
            for others in combinations(codes[1:], size)
        ]
        return Offer([Candidate(False, column, group) for group in groups], values, True)
    commonest = values[np.argsort(-sizes[values - MISSING], kind="stable")[:most]]
    return Offer([Candidate(False, column, (code,)) for code in commonest.tolist()], values, False)


def _ordered(column: int, ranked: tuple[int, ...], free: tuple[int, ...], most: int) -> Offer:
    """Cuts of the scale, with each of the values that are off it on either side."""
    cuts = list(range(1, len(ranked) + 1))
    if is_complete := (len(ranked) << len(free)) - 1 <= most:
        extras = [some for size in range(len(free) + 1) for some in combinations(free, size)]
    else:
        extras = list({(), free})
        cuts = cuts[:: -(-len(cuts) * len(extras) // most)]
    groups = {ranked[:cut] + extra for cut in cuts for extra in extras} - {ranked + free}
    questions = [Candidate(False, column, group) for group in sorted(groups)]
    return Offer(questions, np.array(ranked + free), is_complete)


def _numeric(column: int, cells: Cells, most: int) -> Offer:
    known = np.sort(cells[~np.isnan(cells)])
    if len(known) == 0:
        return Offer([], known, True)
    values = known[np.append(True, known[1:] != known[:-1])]
    cuts = values[:-1]
    is_complete = len(cuts) <= most
    if not is_complete:
        # Quantiles of the rows, topped up with quantiles of the values where many rows are equal.
        cuts = np.intersect1d(cuts, known[np.arange(1, most + 1) * len(known) // (most + 1)])
        spare = most - len(cuts)
        cuts = np.union1d(cuts, values[np.arange(1, spare + 1) * (len(values) - 1) // (spare + 1)])
    questions = [Candidate(False, column, (), cut) for cut in cuts.tolist()]
    if len(known) < len(cells):
        questions += [Candidate(False, column, (MISSING,), cut) for cut in cuts.tolist()]
        questions.append(Candidate(False, column, (), float(values[-1])))
    return Offer(questions, values, is_complete)


def _largest_splits(trees: Iterable[Tree], most: int) -> list[tuple[Tree, int]]:
    found = []
    for tree in trees:
        nodes = np.flatnonzero(~tree.is_leaf)
        nodes = nodes[np.argsort(-tree.n_rows[nodes], kind="stable")[:most]]
        found += [(tree, node) for node in nodes.tolist()]
    return sorted(found, key=lambda split: -split[0].n_rows[split[1]])
