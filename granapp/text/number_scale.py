"""How the numbers of a numeric target are written and coloured, in both themes and in exports."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from granapp.engine.arrays import Longs
from granapp.engine.messages import tr
from granapp.engine.model.schema import DAY, Column, Kind
from granapp.text.figures import format_date, format_time

# Lightness rises evenly, so the order survives colour blindness and grey print. The ends stop
# short of black and white, so that they show on either ground.
_ANCHORS = ((92, 70, 166), (54, 118, 178), (31, 158, 154), (104, 191, 106), (222, 205, 52))
_STEPS = 33


def _ramp() -> tuple[str, ...]:
    at = np.linspace(0, len(_ANCHORS) - 1, _STEPS)
    channels = (np.interp(at, range(len(_ANCHORS)), each) for each in zip(*_ANCHORS, strict=True))
    return tuple("#" + bytes(map(round, rgb)).hex() for rgb in zip(*channels, strict=True))


SCALE_COLOURS = _ramp()  # from low to high


@dataclass(frozen=True, slots=True)
class NumberScale:
    column: Column
    low: float  # numbers beyond the ends get the ends' colours
    high: float
    deviation: float  # the standard deviation of all rows, which decides the digits

    def places(self, numbers: ArrayLike) -> np.ndarray:
        """From 0 at the low end to 1 at the high end."""
        if self.high <= self.low:
            return np.full(np.shape(numbers), 0.5)
        return np.clip((np.asarray(numbers) - self.low) / (self.high - self.low), 0, 1)

    def codes(self, numbers: ArrayLike) -> Longs:
        """Places in `SCALE_COLOURS`."""
        return np.rint(self.places(numbers) * (_STEPS - 1)).astype(np.int64)

    def colour(self, number: float) -> str:
        return SCALE_COLOURS[int(self.codes(number))]

    def text(self, number: float) -> str:
        """A mean or a prediction: `23.5`, `206,856`, `12.5%`, `2021-03-04`, `09:30`."""
        if not math.isfinite(number):
            return "–"
        if self.column.kind is Kind.DATE:
            return format_date(self._rounded_seconds(number, DAY))
        if self.column.kind is Kind.TIME:
            return format_time(self._rounded_seconds(number, 60))
        return self._figure(number, 3)

    def distance_text(self, distance: float, digits: int = 2) -> str:
        """A spread or an error, in the target's unit: `3.2`, `12 days`, `00:45`."""
        if self.column.kind is Kind.NUMERIC or not math.isfinite(distance):
            return self._figure(distance, digits)
        if self.column.kind is Kind.DATE and self.deviation >= 2 * DAY:
            days = distance / DAY
            return tr("{count} days").format(count=format_figure(days, days, digits))
        return format_time(self._rounded_seconds(distance, 60))

    def ticks(self, most: int = 5) -> list[tuple[float, str]]:
        """A few round numbers between the ends, each with its text."""
        span = self.high - self.low
        if self.column.kind is not Kind.NUMERIC or not span > 1e-12 * abs(self.high):
            marks = dict.fromkeys(self.low + span * share for share in (0.2, 0.8))
            return [(mark, self.text(mark)) for mark in marks]
        unit = 10.0 ** _magnitude(span / most)
        step = next(unit * factor for factor in (1, 2, 5, 10) if span <= unit * factor * most)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(k * step, format_figure(k * step, 10 * step, 1) + self._sign) for k in counts]

    @property
    def _sign(self) -> str:
        return "%" if self.column.convention.fraction_limit else ""

    def _figure(self, number: float, digits: int) -> str:
        return format_figure(number, self.deviation, digits) + self._sign * math.isfinite(number)

    def _rounded_seconds(self, seconds: float, coarsest: int) -> float:
        for step, least in ((DAY, 2 * DAY), (60, 1200), (1, 20)):
            if step <= coarsest and self.deviation >= least:
                return float(round(seconds / step) * step)
        return round(float(seconds), 3)


def format_figure(number: float, deviation: float = 0.0, digits: int = 3) -> str:
    """Round to `digits` significant digits, or to more if `deviation` needs them to show two."""
    if not math.isfinite(number):
        return "–"
    if not number:
        return "0"
    size = _magnitude(float(f"{number:.{digits}g}"))
    if 0 < deviation < 3e-5 or deviation >= 1e9:
        # Figures that share their power of ten can be compared at a glance.
        power = round(math.log10(deviation) / 3) * 3
        if -2 <= size - power <= 3:
            return f"{format_figure(number / 10.0**power, deviation / 10.0**power, digits)}e{power}"
    places = digits - 1 - size
    if deviation > 0:
        needed = 1 - _magnitude(deviation)
        # A mean that is next to zero gets no endless tail of digits.
        places = min(max(places, needed), max(needed, 0) + 3, 14 - size)
    if not round(number, places):
        return "0"
    if size < -5 or size >= 15 or (size >= 9 and places < -3):
        mantissa, exponent = f"{number:.{max(places + size, 0)}e}".split("e")
        return f"{mantissa}e{int(exponent)}"
    # Four digits are not grouped, because they may be a year.
    return f"{number:{',' * (size >= 4)}.{max(places, 0)}f}"


def _magnitude(number: float) -> int:
    return math.floor(math.log10(abs(number)))
