"""Screens formulas on two fifths of the rows, and confirms the best few on the rest."""

from dataclasses import dataclass

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.evaluation.evaluation import LEVEL
from granapp.engine.evaluation.significance import holm
from granapp.engine.growing.auto.recipes import row_cost
from granapp.engine.growing.auto.working_copy import WorkingCopy
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import Deck
from granapp.engine.model.groups import Groups, groups_of
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import Kind
from granapp.engine.model.settings import Settings
from granapp.engine.runtime.job import Job
from granapp.engine.suggesting.confirming import Confirmation, Errors
from granapp.engine.suggesting.pairs import Pair, pairs_of, with_columns
from granapp.engine.suggesting.screening import Screen

FEWEST_ROWS = 50
_FOLDS, _SCREENING_FOLDS = 5, 2
_MOST_ROWS, _FEWEST_SAMPLED = 40_000, 1_500
_MOST_WORK = 350_000  # for one tree, in the units of `row_cost`
_MOST_OF_A_KIND = 60  # columns
_SCREENED_CELLS, _FEWEST_SCREENED = 2_000_000, 600
_MOST_CONFIRMED, _MOST_DEALS = 10, 4
_LEAST_GAIN, _LEAST_OF_ALL = 0.01, 0.002  # of the tree's error, and of one leaf's


@dataclass(frozen=True, slots=True)
class Finding:
    pair: Pair
    gain: float  # the share of the tree's squared error that it removes, on held-out rows
    score_without: float  # accuracy, or R²
    score_with: float


@dataclass(frozen=True, slots=True)
class Search:
    findings: tuple[Finding, ...] = ()  # the best first
    n_formulas: int = 0  # that were tried
    n_rows: int = 0  # that they were tried on
    n_columns: int = 0  # that they were made of
    has_enough_rows: bool = True


def search(dataset: Dataset, job: Job) -> Search:
    """Only the rows of the dataset's sample are looked at, so never its test rows."""
    if dataset.sample.size < FEWEST_ROWS:
        return Search(has_enough_rows=False)
    if len(dataset.cells) < 2:
        return Search()
    rows = _working_rows(dataset, job)
    deck = Deck(rows, rows.sample, 0)
    if len(deck) < _FOLDS:
        return Search(has_enough_rows=False)
    is_screened = deck.folds(_FOLDS).fold < _SCREENING_FOLDS
    screening = rows.copy_of(rows.sample.within(is_screened))
    kinds = _by_kind(screening, Screen(screening, job).columns_by_merit())
    kept = sorted(place for places in kinds for place in places)
    screening = with_columns(screening, kept)
    rows = _grouped(with_columns(rows, kept), groups_of(rows).of_row)
    pairs = [
        pair for places in kinds for pair in pairs_of(screening, sorted(map(kept.index, places)))
    ]
    most_screened = max(_SCREENED_CELLS // max(len(pairs), 1), _FEWEST_SCREENED)
    screening = screening.copy_of(_thinned(screening.sample, most_screened))
    best = Screen(screening, job).best(pairs, _MOST_CONFIRMED)
    findings = tuple(
        Finding(
            Pair(kept[pair.left], pair.operator, kept[pair.right]),
            1 - after.mean / before.mean,
            before.score,
            after.score,
        )
        for pair, before, after in _confirmed(best, rows, rows.sample.within(~is_screened), job)
    )
    return Search(findings, len(pairs), min(rows.n_rows, dataset.sample.size), len(kept))


def _working_rows(dataset: Dataset, job: Job) -> Dataset:
    """As many rows as a quick search can afford."""
    most = int(np.clip(_MOST_WORK / row_cost(dataset.schema), _FEWEST_SAMPLED, _MOST_ROWS))
    rows = WorkingCopy(dataset, dataset.sample, Settings(), most, job).dataset
    groups = groups_of(rows).of_row
    if groups is None or rows.n_rows <= 2 * most:
        return rows
    # A working copy takes whole groups, and a few of them may hold far too many rows.
    few = _thinned(rows.sample, most)
    return _grouped(rows.copy_of(few), groups[few.rows])


def _grouped(part: Dataset, groups: Longs | None) -> Dataset:
    """With the groups of the whole table, since a part of it may show other copies."""
    part.derived.put("groups", Groups(groups))
    return part


def _thinned(sample: Sample, most: int) -> Sample:
    """Evenly spaced rows of a working copy, whose order is as good as random."""
    count = min(most, n_rows := len(sample.rows))
    chosen = np.zeros(n_rows, bool)
    chosen[np.arange(count) * n_rows // count] = True
    return sample.within(chosen)


def _by_kind(dataset: Dataset, by_merit: list[int]) -> list[list[int]]:
    """The best columns of each kind."""
    kinds: dict[Kind, list[int]] = {}
    for place in by_merit:
        kinds.setdefault(dataset.schema.columns[place].kind, []).append(place)
    return [places[:_MOST_OF_A_KIND] for places in kinds.values()]


def _confirmed(
    pairs: list[Pair], rows: Dataset, tested: Sample, job: Job
) -> list[tuple[Pair, Errors, Errors]]:
    """Each formula that is worth having, with the tree's errors without it and with it."""
    if not pairs:
        return []
    n_deals = int(np.clip(_MOST_WORK / (rows.n_rows * row_cost(rows.schema)), 1, _MOST_DEALS))
    confirmation = Confirmation(rows, tested, n_deals, job)
    without = confirmation.errors([])
    tried: list[Errors] = []
    for pair in pairs:
        job.progress(0.5 + len(tried) / len(pairs) / 2)
        tried.append(confirmation.errors([pair]))
    p_values = holm([confirmation.p_value(without, errors) for errors in tried])
    kept: dict[Pair, Errors] = {}
    so_far = without
    for place in sorted(range(len(pairs)), key=lambda place: tried[place].mean):
        pair, alone = pairs[place], tried[place]
        is_new = all(pair.places != other.places for other in kept)
        if is_new and p_values[place] < LEVEL and _is_worth_having(without, alone):
            # One that adds nothing to those above it only says the same in another way.
            together = confirmation.errors([*kept, pair]) if kept else alone
            if _is_worth_having(so_far, together):
                kept[pair], so_far = alone, together
    return [(pair, without, alone) for pair, alone in kept.items()]


def _is_worth_having(before: Errors, after: Errors) -> bool:
    least = max(_LEAST_GAIN * before.mean, _LEAST_OF_ALL * before.of_one_leaf)
    return before.mean - after.mean > least
