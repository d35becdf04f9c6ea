"""What can be chosen about a drawn tree, on screen and in pictures. It imports nothing heavy."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from granapp.engine.errors import InputError
from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.exports.formats import DEFAULT_DPI, FINEST_DPI, SCREEN_DPI

SMALLEST_FONT, LARGEST_FONT = 6, 36  # points
NARROWEST, WIDEST = 5, 200  # centimetres


class Form(StrEnum):
    CARDS = "cards"
    COMPACT = "compact"
    ICICLE = "icicle"


class Figures(StrEnum):
    """What a card shows beneath its title."""

    COUNTS = "counts"
    PERCENTAGES = "percentages"
    ENTROPY = "entropy"
    HISTOGRAM = "histogram"

    def in_form(self, form: Form) -> "Figures":
        """Only a card has room for a histogram."""
        return Figures.COUNTS if self is Figures.HISTOGRAM and form is not Form.CARDS else self


class Paper(StrEnum):
    SLIDE = "slide"
    A4 = "a4"
    LETTER = "letter"


FORM_TITLES = {
    Form.CARDS: QT_TR_NOOP("Cards"),
    Form.COMPACT: QT_TR_NOOP("Compact outline"),
    Form.ICICLE: QT_TR_NOOP("Icicle"),
}
FIGURES_TITLES = {
    Figures.COUNTS: QT_TR_NOOP("Counts or rates"),
    Figures.PERCENTAGES: QT_TR_NOOP("Percentages"),
    Figures.ENTROPY: QT_TR_NOOP("Entropy and gain"),
    Figures.HISTOGRAM: QT_TR_NOOP("Histogram of the split"),
}


@dataclass(frozen=True, slots=True)
class PictureOptions:
    """What is None is chosen to suit the tree."""

    page: Paper | None = None
    width: float | None = None  # centimetres, in place of a page
    landscape: bool | None = None
    style: Form | None = None
    left_right: bool | None = None
    figures: Figures = Figures.COUNTS
    title: str | None = None
    caption: str | None = None
    depth: int | None = None
    font_size: float | None = None  # of the tree's smallest text, in points
    greyscale: bool = False
    key: bool = True
    dpi: int = DEFAULT_DPI

    @classmethod
    def of(cls, **options: Any) -> Self:
        """With each choice given by its name."""
        for name, choices in (("page", Paper), ("style", Form), ("figures", Figures)):
            if (value := options.get(name)) is not None:
                if value not in tuple(choices):
                    message = tr("{option} must be one of {names}, not {value!r}.")
                    raise InputError(
                        message.format(option=name, names=", ".join(choices), value=value)
                    )
                options[name] = choices(value)
        return cls(**options)

    def __post_init__(self) -> None:
        for name, value, low, high in (
            ("--dpi", self.dpi, SCREEN_DPI, FINEST_DPI),
            ("--width", self.width, NARROWEST, WIDEST),
            ("--font-size", self.font_size, SMALLEST_FONT, LARGEST_FONT),
            ("--depth", self.depth, 1, 10_000),
        ):
            if value is not None and not low <= value <= high:
                message = tr("{option} must be from {low} to {high}, not {value:g}.")
                raise InputError(message.format(option=name, low=low, high=high, value=value))
        if self.page and self.width:
            raise InputError(tr("Give either a page or a width, not both."))
        if self.landscape is not None and self.page not in (Paper.A4, Paper.LETTER):
            raise InputError(tr("Only an A4 or Letter page can be portrait or landscape."))
