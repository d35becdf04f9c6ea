"""Where a threshold goes between two neighbouring values. Every strategy's are placed here."""

import math
import sys
from fractions import Fraction

import numpy as np

from granapp.engine.model.schema import Column, Kind
from granapp.engine.runtime.jit import inline, inner

# How a column's thresholds are rounded.
_DECIMAL, _DATE, _TIME, _UNROUNDED = range(4)

_FEWEST_DIGITS, _MOST_DIGITS = 3, 15
_CLOCK_UNITS = (86400.0, 3600.0, 60.0, 1.0)
_LOWEST = -sys.float_info.max
_MOST_POWER = 280
_EXACT_POWERS = [Fraction(10) ** power for power in range(-_MOST_POWER, _MOST_POWER + 1)]
_POWERS = np.array([float(power) for power in _EXACT_POWERS])
_POWER_ERRORS = np.array([float(power - Fraction(float(power))) for power in _EXACT_POWERS])


def rounding_of(column: Column) -> int:
    """A version 1 project is grown again when it opens, and must get the tree that it had."""
    if column.convention.is_literal:
        return _UNROUNDED
    return _DATE if column.kind is Kind.DATE else _TIME if column.kind is Kind.TIME else _DECIMAL


@inner
def plain_threshold(below: float, above: float, rounding: int, step: float) -> float:
    """The midpoint, as short as it can be while it is at least `below` and less than `above`.

    If all the column's cells are multiples of `step`, so is the threshold.
    """
    middle = _midpoint(below, above)
    if rounding == _UNROUNDED or not abs(middle) < 1e260:
        return middle
    if step and below <= np.floor(middle / step) * step:
        middle = np.floor(middle / step) * step
    if rounding != _DECIMAL:
        for unit in _CLOCK_UNITS:
            rounded = _nearest(middle / unit) * unit
            is_fine_enough = rounding == _DATE or unit <= max(step, abs(middle) / 60)
            if is_fine_enough and below <= rounded < above:
                return rounded
    if abs(middle) < 1e-260:
        return middle + 0.0
    first_digit = math.floor(math.log10(abs(middle)))
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        power = first_digit + 1 - digits
        rounded = _decimal(_nearest(middle * _POWERS[_MOST_POWER - power]), power)
        if below <= rounded < above:
            return rounded
    return middle


@inline
def _midpoint(below: float, above: float) -> float:
    middle = (below + above) / 2
    if abs(middle) == math.inf:
        middle = below / 2 + above / 2
    # Between neighbouring floats, or next to an infinity, there is no halfway.
    if not below <= middle < above:
        middle = below
    return _LOWEST if middle < _LOWEST < above else middle


@inline
def _nearest(number: float) -> float:
    """A half goes down, whatever its binary noise: the lower neighbour is itself a threshold."""
    return np.ceil(number - 0.5 - min(abs(number) * 1e-15, 0.01)) + 0.0


@inline
def _decimal(digits: float, power: int) -> float:
    """The float nearest to digits × 10^power, by Dekker's exact product."""
    scale = _POWERS[_MOST_POWER + power]
    product = digits * scale
    (a, b), (c, d) = _halves(digits), _halves(scale)
    lost = a * c - product + a * d + b * c + b * d
    return product + (lost + digits * _POWER_ERRORS[_MOST_POWER + power])


@inline
def _halves(number: float) -> tuple[float, float]:
    spread = number * (2.0**27 + 1)
    high = spread - (spread - number)
    return high, number - high
