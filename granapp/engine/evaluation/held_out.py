"""Test rows that are set aside before any tree is grown or steered."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Cells, Floats, Mask
from granapp.engine.errors import InputError
from granapp.engine.evaluation.trials import check_design, deck_to_test, evenly_held_out
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.groups import groups_of, rows_seen_before
from granapp.engine.model.predict import recounted
from granapp.engine.model.sample import Sample
from granapp.engine.model.schema import MISSING
from granapp.engine.model.tree import Tree


def random_shares(dataset: Dataset, share: float, seed: int, among: Sample | None = None) -> Cells:
    """How much of each row is set aside: a mask or, where counts are divided, fractions."""
    check_design(share=share)
    test = evenly_held_out(deck_to_test(dataset, among or dataset.sample, seed), share).test(0)
    if not test.are_counts or test.weights is None or dataset.weights is None:
        return test.rows
    return test.rows * test.weights / np.maximum(dataset.weights, 1)


def carried_over(dataset: Dataset, is_old: Mask, was_test: Mask, share: float, seed: int) -> Mask:
    """Test rows for a newer table. A row that trees have been grown on never becomes one."""
    groups = groups_of(dataset).of_row

    def with_their_groups(rows: Mask) -> Mask:
        return rows if groups is None else np.isin(groups, groups[rows])

    training = with_their_groups(is_old & ~was_test)
    test = with_their_groups(is_old & was_test) & ~training
    with suppress(InputError):  # there may be too few new rows to divide
        test |= random_shares(dataset, share, seed, dataset.sample.within(~training & ~test))
    return test


def divided(whole: Dataset, shares: Cells, drops_copies: bool = False) -> Dataset:
    """The training rows, with the others as its `test`. Neither has the other's targets."""
    if shares.dtype == bool or whole.weights is None:
        is_test = shares > 0
        training, test = _only(whole, ~is_test), _only(whole, is_test)
    else:
        held = np.rint(whole.weights * shares)
        left = whole.weights - held
        training, test = _only(whole, left > 0, left), _only(whole, held > 0, held)
    if not training.labelled.any():
        raise InputError(tr("That would set every row aside, and leave none to grow a tree on."))
    if not test.labelled.any():
        raise InputError(tr("No row with a target would be set aside for testing."))
    if drops_copies and not whole.weights_are_counts:
        test = _only(test, ~rows_seen_before(training, test))
        if not test.labelled.any():
            raise InputError(
                tr("Every test row duplicates a training row, so none is left to test on.")
            )
    return replace(training, test=test, undivided=whole)


def _only(dataset: Dataset, rows: Mask, weights: Floats | None = None) -> Dataset:
    targets = dataset.targets.copy()
    targets[~rows] = MISSING if dataset.schema.target.is_nominal else np.nan
    if weights is None and dataset.weights is not None:
        weights = dataset.weights * rows
    return replace(dataset, targets=targets, weights=weights)


def with_test_figures(tree: Tree, dataset: Dataset | None) -> Tree:
    """For a finished tree that is to be shown."""
    if dataset is None or dataset.test is None or tree.tested is not None:
        return tree
    return replace(tree, tested=recounted(tree, dataset.test, dataset.test.sample))
