"""What a prediction should be read with: cells that were missing, unreadable or never seen."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from granapp.engine.arrays import Cells, Ints, Mask
from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.kernels import add_downwards
from granapp.engine.model.schema import MISSING, UNSEEN
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import TextCells, texts_array

_UNSEEN = QT_TR_NOOP("unseen: {column}")
_MISSING = QT_TR_NOOP("missing: {column}")
_UNREADABLE = QT_TR_NOOP("unreadable: {column}")
_NO_BRANCH = QT_TR_NOOP("no branch: {column}")


def flags_of(
    tree: Tree,
    cells: Sequence[Cells | None],
    unreadable: dict[int, Mask],
    ends: Ints,
    job: Job,
    outside: Mask | None = None,
) -> TextCells:
    """What was wrong with the cells that each row's path asked about."""
    codes, texts = np.zeros(len(ends), np.int64), texts_array([""])
    if outside is not None:
        codes, is_outside = pd.factorize(outside)
        texts = texts_array([tr("outside the filter") * each for each in is_outside.tolist()])
    stopped_at = tree.column[ends]
    for place in tree.used_columns:
        job.check()
        own = cells[place]
        assert own is not None
        faults = _faults(tree, own, unreadable.get(place), ends, place, stopped_at == place)
        for template, flagged in faults:
            if flagged.any():
                flag = tr(template).format(column=tree.schema.columns[place].name)
                codes, pairs = pd.factorize(2 * codes + flagged)
                texts, is_flagged = texts[pairs // 2], pairs % 2 == 1
                is_first = is_flagged & (texts == "")
                texts[is_flagged] += f"; {flag}"
                texts[is_first] = flag
    return TextCells(codes, texts)


def _faults(
    tree: Tree, cells: Cells, unread: Mask | None, ends: Ints, place: int, stopped: Mask
) -> list[tuple[str, Mask]]:
    missing = cells == MISSING if tree.schema.columns[place].is_nominal else np.isnan(cells)
    if not stopped.any() and not missing.any():
        return []
    times_asked = (tree.column == place).astype(np.float64)
    add_downwards(tree.parent, times_asked.reshape(-1, 1))
    missing &= (times_asked > 0)[ends]
    unseen = stopped & ~missing & (cells == UNSEEN)
    unreadable = missing & (False if unread is None else unread)
    return [
        (_UNSEEN, unseen),
        (_UNREADABLE, unreadable),
        (_MISSING, missing & ~unreadable),
        (_NO_BRANCH, stopped & ~unseen & ~missing),
    ]
