"""What a chart shows. It is a value, so a worker can paint it in any theme, or write its numbers.

A colour is "#rrggbb", or the name of one of the theme's, such as "accent".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from granapp.engine.messages import tr
from granapp.engine.model.schema import DAY, Column, Kind
from granapp.text.figures import format_value
from granapp.text.number_scale import NumberScale
from granapp.ui.pictures.devices import Paintable

Cells = Sequence[Any] | np.ndarray
Numbers = Sequence[tuple[str, Cells]]  # columns of the same length, each with its heading

# The labelled multiples of each power of ten, on an axis that spans more than so many powers.
_LOG_TICKS = ((2.5, (1,)), (0.9, (1, 2, 5)), (0, (1, 1.5, 2, 3, 4, 6, 8)))
_SECONDS = (1, 5, 15, 60, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200, DAY)  # between ticks
_PLAIN = Column("", Kind.NUMERIC)


@dataclass(frozen=True)
class Axis:
    title: str
    low: float  # at the left or the bottom; it may be the larger
    high: float
    ticks: Sequence[tuple[float, str]]
    has_grid: bool = True

    @classmethod
    def between(
        cls, title: str, low: float, high: float, column: Column = _PLAIN, most_ticks: int = 7
    ) -> "Axis":
        scale = NumberScale(column, low, high, (high - low) / 4)
        if column.kind is Kind.NUMERIC:
            return cls(title, low, high, scale.ticks(most_ticks))
        steps = [step for step in _SECONDS if column.kind is Kind.TIME or step >= DAY]
        least = (high - low) / min(most_ticks, 5)
        step = next((step for step in steps if step >= least), DAY * math.ceil(least / DAY))
        places = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        ticks = [(float(at), format_value(column.kind, at)) for at in places]
        return cls(title, low, high, ticks if len(ticks) > 1 else scale.ticks())

    @classmethod
    def around(
        cls, title: str, *values: ArrayLike, column: Column = _PLAIN, most_ticks: int = 7
    ) -> "Axis":
        """With a margin on both sides."""
        known = np.concatenate([[], *map(np.ravel, values)])
        known = known[np.isfinite(known)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        margin = 0.04 * (high - low) or 0.04 * abs(high) or 1.0
        return cls.between(title, low - margin, high + margin, column, most_ticks)

    @classmethod
    def of_sizes(cls, title: str, sizes: Cells) -> "Axis":
        """Sizes differ by orders of magnitude, so a place on it is their decimal logarithm."""
        low, high = math.log10(min(sizes)) - 0.12, math.log10(max(sizes)) + 0.12
        steps = next(steps for span, steps in _LOG_TICKS if high - low > span)
        ticks = sorted({int(step * 10**power) for power in range(8) for step in steps})
        return cls(title, low, high, [(math.log10(n), f"{n:,}") for n in ticks])

    @classmethod
    def of_names(cls, title: str, names: Sequence[str], is_reversed: bool = False) -> "Axis":
        """Name i is centred on i."""
        ends = (-0.5, max(len(names), 1) - 0.5)
        low, high = ends[::-1] if is_reversed else ends
        return cls(title, low, high, list(enumerate(names)), has_grid=False)


@dataclass(frozen=True)
class Look:
    colour: str
    width: float = 0.0  # of the line; 0 for none
    dashes: tuple[float, ...] | None = None
    shape: str = ""  # of the markers; one of `SHAPES`
    size: float = 7.0
    opacity: float = 1.0
    is_hollow: bool = False


FAINT = Look("muted", 1, (4, 2))


@dataclass(frozen=True, eq=False)
class Series:
    """A line, markers, or both. NaN breaks the line. Every mark with a name is in the key."""

    x: Cells
    y: Cells
    look: Look
    name: str = ""


@dataclass(frozen=True)
class Level:
    """A line across the whole plot."""

    at: float
    look: Look
    name: str = ""
    is_upright: bool = False
    is_live: bool = False  # on screen its owner draws it, so that it can be dragged


@dataclass(frozen=True)
class Box:
    x: tuple[float, float]
    y: tuple[float, float]
    colour: str = ""  # of the fill
    strength: float = 1.0  # how much of that colour is mixed into the ground
    text: str = ""  # shown if it fits
    # Where in the box the text goes, from 0 to 1 each way. If given, it is painted on the ground.
    text_at: tuple[float, float] | None = None
    outline: Look | None = None
    is_hatched: bool = False
    name: str = ""


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    text: str  # it starts just right of the point


Mark = Series | Level | Box | Text


@dataclass(frozen=True, eq=False)
class Plot:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    height: float = 280.0  # between the axes' ends, in an export


class Ramp(NamedTuple):
    """The key of a numeric target's colours."""

    name: str
    scale: NumberScale


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    plots: Sequence[Plot]  # one under another
    numbers: Numbers
    notes: Sequence[str] = ()  # under the title
    key: Sequence[Mark | Ramp] = ()  # besides the marks that have a name
    width: float = 620.0
    drawing: Paintable | None = None  # in place of plots


class ChartWidget(Protocol):
    def chart(self) -> Chart | None:
        """What is on show, or None if nothing is yet."""


def columns_of(headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> Numbers:
    return [(heading, [row[at] for row in rows]) for at, heading in enumerate(headings)]


def side_by_side(*tables: Numbers) -> Numbers:
    """The shorter ones end in empty cells."""
    columns = [column for table in tables for column in table]
    longest = max(len(cells) for _, cells in columns)
    return [(name, [*cells, *[None] * (longest - len(cells))]) for name, cells in columns]


def cells_of(column: Column, values: np.ndarray) -> Cells:
    """A column's cells for a table of numbers: names for codes, and dates for seconds."""
    if column.is_nominal:
        return [column.values[code] if code >= 0 else None for code in values.tolist()]
    if column.kind is Kind.NUMERIC:
        return values
    return [None if x != x else format_value(column.kind, x) for x in values.tolist()]


def sample_note(n_shown: int, n_rows: int) -> str:
    words = tr("A sample of {shown:,} of the {count:,} rows.")
    return words.format(shown=n_shown, count=n_rows) if n_shown < n_rows else ""


def bar_plot(
    names: Sequence[str], measure: str, bars: Sequence[tuple[float, str, str]], key: str = ""
) -> Plot:
    """Each bar is a length, a colour and its figure. `key` names those in the accent colour."""
    marks: list[Mark] = []
    for place, (length, colour, figure) in enumerate(bars):
        end = length if length > 0 else 0.0
        name = key if colour == "accent" else ""
        marks += [Box((0, end), (place - 0.32, place + 0.32), colour, name=name)]
        marks += [Text(end, place, figure)]
    longest = max((length for length, _, _ in bars if length > 0), default=1.0)
    across = Axis.between(measure, 0, 1.22 * longest)
    return Plot(across, Axis.of_names("", names, is_reversed=True), marks, 22 * len(names))
