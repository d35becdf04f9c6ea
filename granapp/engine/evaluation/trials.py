"""Which rows each trial grows on and which it is tested on. All strategies share one of these."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from granapp.engine.arrays import Floats, Ints, Longs, Mask
from granapp.engine.caching import Memo, cached_property
from granapp.engine.errors import InputError
from granapp.engine.evaluation.configuration import has_suggested_formula
from granapp.engine.messages import QT_TR_NOOP, abridged, tr
from granapp.engine.model.cost_matrix import CostMatrix
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.folds import NO_FOLD, Deck, Folds
from granapp.engine.model.groups import groups_of, rows_seen_before
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import Settings

DEFAULT_FOLDS = 10
MAX_FOLDS = 1_000
MAX_REPEATS = 100
_SEED_STEP = 0x9E3779B1  # so that the repeats of nearby seeds share no deal
_MOST_NAMES = 8
_MOST_SEEN = 0.9  # of a test file's rows; with more, too few are left to test on


class Method(StrEnum):
    FOLDS = "cross-validation"
    HOLD_OUT = "hold-out"
    TEST_FILE = "test-file"


class Note:
    """A sentence that is translated when it is shown, since results outlive a language."""

    def __init__(self, template: str, **values: object) -> None:
        self._template, self._values = template, values

    def __str__(self) -> str:
        return tr(self._template).format(**self._values)


_PICKED_FORMULA = Note(
    QT_TR_NOOP(
        "A suggested formula was picked on these rows, so scores may be a little optimistic. "
        "For a fair score, set test rows aside before you ask for suggestions."
    )
)


class TestedRows(NamedTuple):
    numbers: Ints
    weights: Floats | None


@dataclass(frozen=True, eq=False)
class Trials:
    method: Method
    dataset: Dataset
    tested: Dataset  # `dataset` itself, unless there is a test file or test rows were set aside
    folds: Folds  # of `tested`: trial i tests fold i
    remarks: tuple[Note | str, ...] = ()
    is_fair: bool = True  # false if the test rows are the training rows
    seed: int = 0
    repeats: int | None = 1  # of cross-validation; None for as many as the work budget allows
    leaves_one_out: bool = False  # then a repeat would have the same folds
    pricing: Settings = field(default_factory=Settings)  # only its costs and priors count
    _later: Memo = field(default_factory=Memo, init=False, repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(map(str, self.remarks))

    @property
    def is_apart(self) -> bool:
        """Whether the tested rows are apart from the dataset's, so any tree of it can be tested."""
        return self.tested is not self.dataset

    @property
    def has_picked_formula(self) -> bool:
        """Whether a suggested formula was picked with the tested rows in sight."""
        return _PICKED_FORMULA in self.remarks

    def repeat(self, number: int) -> "Trials":
        """The same rows, dealt afresh. Repeat 0 is this one."""

        def deal() -> Trials:
            seed = (self.seed + number * _SEED_STEP) % 2**32
            folds = Deck(self.dataset, self.folds.sample, seed).folds(self.count)
            return replace(self, folds=folds, seed=seed)

        return self._later.once(str(number), deal) if number else self

    def with_costs_of(self, settings: Settings) -> "Trials":
        """The same trials, with every tree's mistakes priced by these costs and priors."""
        pricing = Settings().with_costs_of(settings)
        return self if pricing == self.pricing else replace(self, pricing=pricing)

    @cached_property
    def cost_matrix(self) -> CostMatrix | None:
        return CostMatrix.of(self.dataset.schema, self.pricing) if self.pricing.has_costs else None

    @cached_property
    def tests(self) -> list[TestedRows]:
        samples = map(self.folds.test, range(self.count))
        return [TestedRows(sample.numbers, sample.own_weights) for sample in samples]

    @property
    def count(self) -> int:
        return self.folds.count

    @cached_property
    def tested_sample(self) -> Sample:
        return self.folds.tested()

    @cached_property
    def n_independent(self) -> float:
        return independent_rows(self.tested, self.tested_sample)

    def training(self, trial: int) -> Sample:
        return self.dataset.sample if self.is_apart else self.folds.training(trial)


def independent_rows(dataset: Dataset, sample: Sample) -> float:
    """How many independent rows the sample is worth, given its weights and groups."""
    groups = groups_of(dataset).of_row
    if groups is None:
        return sample.effective_size
    weights = np.bincount(groups[sample.rows], sample.own_weights).astype(np.float64)
    return float(weights.sum() ** 2 / (weights**2).sum())


def check_design(n_folds: int = 2, repeats: int | None = None, share: float = 0.5) -> None:
    if not 2 <= n_folds <= MAX_FOLDS:
        message = tr("The number of folds must be from 2 to {most}, not {folds}.")
        raise InputError(message.format(most=MAX_FOLDS, folds=n_folds))
    if repeats is not None and not 1 <= repeats <= MAX_REPEATS:
        message = tr("The number of repeats must be from 1 to {most}, not {repeats}.")
        raise InputError(message.format(most=MAX_REPEATS, repeats=repeats))
    if not 0 < share < 1:
        message = tr("The share to hold out must lie between 0 and 1, not {share}.")
        raise InputError(message.format(share=share))


def cross_validation(
    dataset: Dataset,
    n_folds: int = DEFAULT_FOLDS,
    seed: int = 0,
    sample: Sample | None = None,
    repeats: int | None = 1,
) -> Trials:
    check_design(n_folds, repeats)
    sample = sample or dataset.sample
    deck, notes = deck_to_test(dataset, sample, seed), _kept_together(dataset)
    folds = deck.folds(n_folds)
    if folds.count < n_folds:
        words = (
            QT_TR_NOOP("There are only {rows} groups of rows, so each is a fold.")
            if notes
            else QT_TR_NOOP("There are only {rows} rows, so each is a fold.")
        )
        notes.append(Note(words, rows=folds.count))
    weights = sample.own_weights if sample.are_counts else None
    counts = np.bincount(dataset.labels[sample.rows], weights).astype(np.int64)
    if len(rare := np.flatnonzero((counts > 0) & (counts < folds.count))):
        words = QT_TR_NOOP("Some folds test no row of these rare classes: {classes}.")
        notes.append(Note(words, classes=_class_list(dataset, rare, counts)))
    notes += _picked_formula(dataset)
    return Trials(
        Method.FOLDS,
        dataset,
        dataset,
        folds,
        tuple(notes),
        seed=seed,
        repeats=repeats,
        leaves_one_out=folds.count == len(deck),
    )


def hold_out(dataset: Dataset, share: float, seed: int = 0) -> Trials:
    """One trial, tested on this share of each class."""
    check_design(share=share)
    folds = evenly_held_out(deck_to_test(dataset, dataset.sample, seed), share)
    notes = (*_kept_together(dataset), *_picked_formula(dataset))
    return Trials(Method.HOLD_OUT, dataset, dataset, folds, notes, seed=seed)


def on_test_rows(dataset: Dataset) -> Trials:
    """One trial, tested on the rows that were set aside."""
    test = dataset.test
    assert test is not None
    notes = []
    if n_copies := np.count_nonzero(dataset.whole.labelled & ~dataset.labelled & ~test.labelled):
        note = QT_TR_NOOP("Test rows that duplicate training rows are left out: {count:,}.")
        notes.append(Note(note, count=n_copies))
    return Trials(Method.HOLD_OUT, dataset, test, _one_fold(test, test.labelled), tuple(notes))


def evenly_held_out(deck: Deck, share: float) -> Folds:
    count = max(min(round(share * len(deck)), len(deck) - 1), 1)
    return deck.held_out((2 * np.arange(count) + 1) * len(deck) // (2 * count))


def on_test_file(dataset: Dataset, tested: Dataset, notes: tuple[Note | str, ...] = ()) -> Trials:
    """One trial, grown on every row. `tested` has the schema of `dataset`."""
    rows, is_fair = tested.labelled, True
    if left_out := np.count_nonzero(tested.labels < 0):
        note = QT_TR_NOOP(
            "Rows of the test file whose target is missing or new are left out: {count:,}."
        )
        notes += (Note(note, count=left_out),)
    seen = rows_seen_before(dataset, tested)
    n_seen, n_rows = np.count_nonzero(seen), np.count_nonzero(rows)
    if n_seen > _MOST_SEEN * n_rows:
        is_fair = False
        note = QT_TR_NOOP(
            "This is no test: {seen:,} of the test file's {rows:,} rows are rows that the trees "
            "were grown on, so the scores say nothing about new rows."
        )
        notes += (Note(note, seen=n_seen, rows=n_rows),)
    elif n_seen:
        rows = rows & ~seen
        note = QT_TR_NOOP(
            "Rows of the test file that are also training rows are left out: {count:,}."
        )
        notes += (Note(note, count=n_seen),)
    return Trials(Method.TEST_FILE, dataset, tested, _one_fold(tested, rows), notes, is_fair)


def deck_to_test(dataset: Dataset, sample: Sample, seed: int) -> Deck:
    deck = Deck(dataset, sample, seed)
    if len(deck) >= 2:
        return deck
    if sample.size < 2:
        raise InputError(tr("Testing needs two rows with a target: one to grow on, one to test."))
    raise InputError(tr("All the rows are kept together as one group, so none are left to test."))


def _one_fold(tested: Dataset, rows: Mask) -> Folds:
    return Folds(tested.sample, 1, np.where(rows, np.int32(0), np.int32(NO_FOLD)))


def _picked_formula(dataset: Dataset) -> list[Note]:
    preparation = dataset.schema.preparation
    return [_PICKED_FORMULA] if preparation and has_suggested_formula(preparation.steps) else []


def _kept_together(dataset: Dataset) -> list[Note]:
    notes = []
    if dataset.groups is not None:
        note = QT_TR_NOOP(
            "Rows with the same {column} are never divided between training and testing."
        )
        notes.append(Note(note, column=dataset.group_name))
    if n_copies := groups_of(dataset).n_copies:
        note = QT_TR_NOOP(
            "{count:,} rows have a duplicate. Duplicates are never divided between training and "
            "testing."
        )
        notes.append(Note(note, count=n_copies))
    return notes


def _class_list(dataset: Dataset, classes: np.ndarray, counts: Longs) -> str:
    rarest = classes[np.argsort(counts[classes], kind="stable")][: _MOST_NAMES + 1]
    names = [f"{dataset.schema.classes[code]} ({counts[code]})" for code in rarest]
    return abridged(names, _MOST_NAMES)
