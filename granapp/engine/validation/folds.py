"""Dealing rows into folds."""

import numpy as np

from granapp.engine.arrays import Ints, Mask

NO_FOLD = -1


def dealing_order(labels: Ints, seed: int, rows: Mask | None = None) -> np.ndarray:
    """The labelled `rows`, class by class, and shuffled within each class."""
    labelled = np.flatnonzero(labels >= 0 if rows is None else rows & (labels >= 0))
    # RandomState, because its stream is the same in every version of numpy.
    shuffled = labelled[np.random.RandomState(seed).permutation(len(labelled))]
    # Codes of 16 bits are sorted by radix.
    return shuffled[np.argsort(labels[shuffled].astype(np.int16), kind="stable")]


def stratified_folds(labels: Ints, n_folds: int, seed: int = 0, rows: Mask | None = None) -> Ints:
    """The fold of each row; NO_FOLD if it has no class or is not among `rows`.

    With fewer rows than folds, the last folds stay empty.
    """
    order = dealing_order(labels, seed, rows)
    folds = np.full(len(labels), NO_FOLD, np.int32)
    folds[order] = np.arange(len(order), dtype=np.int32) % n_folds
    return folds
