"""Values in the order of their names, which does not depend on the order of a file's rows."""

from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Cells, Ints
from granapp.engine.model.schema import MISSING, UNSEEN, Column


def sorted_by_name(column: Column, cells: Cells) -> tuple[Column, Cells, Ints]:
    """The column and its cells with the values sorted, and the old code of each new one."""
    if column.is_ordered:
        return column, cells, np.arange(len(column.values), dtype=np.int32)
    old_codes = np.array(sorted(range(len(column.values)), key=column.values.__getitem__), np.int32)
    if not column.is_nominal:
        return column, cells, old_codes
    sorted_column = replace(column, values=tuple(sorted(column.values)))
    return sorted_column, recoded(cells, np.argsort(old_codes)), old_codes


def recoded(codes: Cells, new_codes: Cells) -> Cells:
    return np.append(new_codes, (UNSEEN, MISSING)).astype(codes.dtype)[codes]
