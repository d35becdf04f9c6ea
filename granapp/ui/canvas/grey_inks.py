"""A tree's colours for printing in grey. Classes differ by lightness, and then by hatching."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, qGray

from granapp.text.summary import Shading, Summary
from granapp.ui.canvas.inks import ColourInks, Inks, ink_on
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import hatch_lines

_DARKEST, _LIGHTEST = 62, 196
_MOST_GREYS = 3  # More are hard to tell apart in print.
_SPACING = 3.6
_SLANTED_SPACING = 1.4 * _SPACING
# A pattern is some of the directions - | / and \, each as a step along its lines.
_FLAT, _UPRIGHT, _RISING, _FALLING = (1, 0), (0, 1), (1, -1), (1, 1)
_PATTERNS = (
    *((), (_RISING,), (_FLAT,), (_FALLING,), (_UPRIGHT,), (_RISING, _FALLING)),
    *((_FLAT, _UPRIGHT), (_FLAT, _RISING), (_UPRIGHT, _FALLING), (_FLAT, _FALLING)),
)
MOST_TOLD_APART = _MOST_GREYS * len(_PATTERNS)


class GreyInks(Inks):
    def __init__(self, summary: Summary) -> None:
        named = {name: each for name, each in asdict(theme.LIGHT).items() if isinstance(each, str)}
        greys = {name: _grey(qGray(QColor(each).rgb())) for name, each in named.items()}
        super().__init__(replace(theme.LIGHT, **greys))  # type: ignore[arg-type]
        colours = list(summary.colours)
        if shading := summary.shading():
            colours.sort(key=lambda colour: colour != shading.colour)
        n_greys = len(colours) if summary.scale else min(len(colours), _MOST_GREYS)
        levels = np.linspace(_DARKEST, _LIGHTEST, n_greys).round().astype(int).tolist()
        self._greys = {each: _grey(levels[at % n_greys]) for at, each in enumerate(colours)}
        self._patterns = {
            each: _PATTERNS[at // n_greys % len(_PATTERNS)] for at, each in enumerate(colours)
        }

    def of_colour(self, colour: str) -> ColourInks:
        return super().of_colour(self._greys.get(colour) or _grey(qGray(QColor(colour).rgb())))

    def rated(self, shading: Shading, rate: float) -> QColor:
        return super().rated(shading._replace(opposite=None), rate)

    def pale(self, colour: str) -> QColor:
        """A paler grey would be another class's."""
        return self.tab

    def is_hatched(self, colour: str) -> bool:
        return bool(self._patterns.get(colour))

    def hatch(self, painter: QPainter, boxes: Sequence[QRectF], colour: str) -> None:
        """With lines, because PDF and SVG turn Qt's own patterns into coarse bitmaps."""
        lines = [
            line
            for dx, dy in self._patterns.get(colour, ())
            for box in boxes
            for line in hatch_lines(box, dx, dy, _SLANTED_SPACING if dx and dy else _SPACING)
        ]
        if lines:
            ink = ink_on(self.of_colour(colour).solid)
            painter.setPen(QPen(ink, 0.6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
            painter.drawLines(lines)


def _grey(level: int) -> str:
    return "#" + f"{level:02x}" * 3
