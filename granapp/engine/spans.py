"""Making and copying the spans of bytes from which the lines of a large text file are joined."""

import numpy as np
from numpy.typing import NDArray

from granapp.engine.arrays import Floats, Longs
from granapp.engine.runtime.jit import kernel
from granapp.engine.runtime.machine import copy, shift

DECIMAL_BYTES = 24
_ZERO, _POINT, _MINUS = b"0.-"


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


@kernel
def spell_decimals(numbers: Floats, octets: NDArray[np.uint8], lengths: Longs) -> None:
    """Write each number as `repr` does but for a final .0, at the end of its DECIMAL_BYTES.

    NaN gets no text. The length is -1 if a number needs an exponent or more than 15 digits. Up to
    that many, no two decimals give the same float, so the first one that fits is the shortest.
    """
    for row in range(len(numbers)):
        number = numbers[row]
        size, scale, n_decimals = abs(number), 1.0, 0
        lengths[row] = -1 if number == number else 0
        if not (size >= 1e-4 or (size == 0 and 1 / number > 0)):
            continue
        while size * scale < 1e15 and np.rint(size * scale) / scale != size:
            scale, n_decimals = scale * 10, n_decimals + 1
        if size * scale >= 1e15:
            continue
        digits = int(np.rint(size * scale))
        place = end = (row + 1) * DECIMAL_BYTES
        while digits or end - place <= n_decimals:
            if n_decimals and end - place == n_decimals:
                place -= 1
                octets[place] = _POINT
            place -= 1
            octets[place], digits = _ZERO + digits % 10, digits // 10
        if number < 0:
            place -= 1
            octets[place] = _MINUS
        lengths[row] = end - place
