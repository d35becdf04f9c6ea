"""A tree's colours, mixed once for each theme. All are opaque, so they print as they look."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from granapp.text.summary import Bar, Shading
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import draw_bars, mixed

FADED = 0.3  # how much is left of the colours that lead to no picked segment
DIMMED = 0.45  # and of those that compared trees have in common
PALE = 0.3


@dataclass(frozen=True, slots=True)
class ColourInks:
    solid: QColor
    ribbon: QColor
    tint: QColor  # behind a leaf's figures
    on_solid: QColor  # for text


def ink_on(fill: QColor) -> QColor:
    """Black or white, whichever has more contrast."""
    shares = zip((0.2126, 0.7152, 0.0722), (fill.redF(), fill.greenF(), fill.blueF()), strict=True)
    luminance = sum(share * channel**2.2 for share, channel in shares)
    return QColor("#000000" if luminance > 0.26 else "#ffffff")


class Inks:
    def __init__(self, colours: theme.Colours) -> None:
        self.ground = QColor(colours.base)
        self.card = QColor(colours.raised)
        self.outline = mixed(colours.muted, colours.base, 0.55)
        self.text = QColor(colours.text)
        self.muted = mixed(colours.text, colours.muted, 0.25)
        self.dimmed = QColor(colours.muted)
        self.accent = QColor(colours.accent)
        self.on_accent = QColor(colours.on_accent)
        self.accent_soft = QColor(colours.accent_soft)
        self.highlight = QColor(colours.highlight)
        self.tab = mixed(colours.muted, colours.base, 0.3 if colours.is_dark else 0.14)
        self.other_classes = mixed(colours.muted, colours.base, 0.4)
        self._tint_share = 0.26 if colours.is_dark else 0.16
        self._ribbon_share = 0.82 if colours.is_dark else 0.62
        self._deepest_shade = 0.5 if colours.is_dark else 0.62  # text and the bar stay clear on it
        self._no_rate = mixed(colours.muted, colours.base, 0.22)
        self._mixed: dict[str, ColourInks] = {}

    def shaded(self, colour: str, rate: float) -> QColor:
        """The ground of a card."""
        return mixed(self.of_colour(colour).solid, self.ground, self._deepest_shade * rate)

    def rated(self, shading: Shading, rate: float) -> QColor:
        """A cell of an icicle. It has no outline, so it is never the colour of the ground."""
        colour = shading.colour
        if shading.opposite:
            colour, rate = colour if rate > 0.5 else shading.opposite, abs(2 * rate - 1)
        return mixed(self.of_colour(colour).solid, self._no_rate, rate)

    def pale(self, colour: str) -> QColor:
        """A split in an icicle, beside the leaves."""
        return self.faded(self.of_colour(colour).solid, PALE)

    def faded(self, colour: QColor, strength: float) -> QColor:
        return mixed(colour, self.ground, strength)

    def of_colour(self, colour: str) -> ColourInks:
        if colour not in self._mixed:
            solid = QColor(colour)
            self._mixed[colour] = ColourInks(
                solid,
                mixed(solid, self.ground, self._ribbon_share),
                mixed(solid, self.ground, self._tint_share),
                ink_on(solid),
            )
        return self._mixed[colour]

    def is_hatched(self, colour: str) -> bool:
        return False

    def hatch(self, painter: QPainter, boxes: Sequence[QRectF], colour: str) -> None:
        """Add the pattern that stands for a colour in grey, to boxes that are filled with it."""

    def fill(self, painter: QPainter, box: QRectF, colour: str) -> None:
        painter.fillRect(box, self.of_colour(colour).solid)
        self.hatch(painter, (box,), colour)

    def draw_bars(self, painter: QPainter, box: QRectF, bars: Sequence[Bar]) -> None:
        draw_bars(painter, box, bars, self.text, self.fill)


@cache
def inks_for(colours: theme.Colours) -> Inks:
    return Inks(colours)
