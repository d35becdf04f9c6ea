"""Copying spans of bytes, from which the lines of a large text file are put together."""

import numpy as np
from numpy.typing import NDArray

from granapp.engine.arrays import Longs
from granapp.engine.runtime.jit import kernel
from granapp.engine.runtime.machine import copy, shift


@kernel
def append_spans(
    source: NDArray[np.uint8],
    starts: Longs,
    lengths: Longs,
    separator: int,
    lines: NDArray[np.uint8],
    ends: Longs,
) -> None:
    """Write span i of `source` and then the separator at lines[ends[i]], and move that end on."""
    for row in range(len(ends)):
        end = ends[row] + lengths[row]
        copy(shift(source, starts[row]), shift(lines, ends[row]), lengths[row])
        lines[end] = separator
        ends[row] = end + 1
