"""A formula, and how it is written in plain text. `latex.py` has all that differs in LaTeX."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

from granapp.engine.messages import tr
from granapp.engine.model.rule import Impurity
from granapp.text.figures import decimal
from granapp.text.number_scale import format_figure


@dataclass(frozen=True, slots=True)
class Formula:
    """`name = expression = result`. The expression is empty where there is nothing to work out."""

    name: str
    expression: str
    result: str
    adds_up: bool = True  # the expression, with its numbers as they are shown, gives the result

    def worked(self, expression: str | None = None, about: str = "≈") -> str:
        """All that follows the name's equals sign."""
        expression = self.expression if expression is None else expression
        sign = "=" if self.adds_up else about
        return f"{expression} {sign} {self.result}" if expression else self.result


def rounding_note(formulas: Sequence[Formula]) -> str:
    if all(each.adds_up for each in formulas):
        return ""
    return tr("≈ marks a result that was worked out before its parts were rounded.")


def as_shown(plain_text: str) -> float:
    return float(plain_text.replace("−", "-"))


class Measured(Protocol):
    """A node's explanation, a division or a curve."""

    @property
    def measure(self) -> Impurity: ...

    @property
    def impurity(self) -> float: ...


@dataclass(frozen=True)
class Notation:
    """Plain text."""

    # Longer sums and lists are shortened with an ellipsis in the middle.
    most_terms: int | None = None
    variance: float = 0.0  # of the node, if that is the measure; it decides how gains are rounded

    sum = "Σ"
    times, minus, tau, dots, log = " × ", " − ", "τ", "…", "·log₂"

    def about(self, subject: Measured) -> Self:
        is_variance = subject.measure is Impurity.VARIANCE
        return replace(self, variance=subject.impurity if is_variance else 0.0)

    def words(self, text: str) -> str:
        return text

    def impurity(self, number: float, places: int = 3) -> str:
        """An impurity or a gain. All variances of a node share their decimals and power of ten."""
        if not self.variance or not math.isfinite(number):
            return self.number(number, places)
        size = math.floor(math.log10(self.variance))
        exponent = 0 if -2 <= size < 6 else size // 3 * 3
        text = self.number(number / 10.0**exponent, max(places - size + exponent, 0))
        return self.scaled(text, exponent) if exponent and text != "0" else text

    def rounded(self, impurity: float, places: int = 3) -> float:
        """The number that `impurity` shows."""
        return as_shown(Notation(None, self.variance).impurity(impurity, places))

    def figure(self, number: float, deviation: float = 0.0) -> str:
        """A sum or a mean of the target, which may be of any size."""
        text = format_figure(number, deviation / 10, 4).replace(",", "")
        mantissa, _, exponent = text.partition("e")
        mantissa = mantissa.replace("-", self.minus.strip())
        return self.scaled(mantissa, int(exponent)) if exponent else mantissa

    def scaled(self, mantissa: str, exponent: int) -> str:
        return f"{mantissa}e{exponent}"

    def number(self, number: float, places: int = 3) -> str:
        return decimal(number, places).replace("-", "−")

    def over(self, top: str, bottom: str) -> str:
        """A fraction of two single terms."""
        return f"{top}/{bottom}"

    def grouped(self, terms: str) -> str:
        """Format terms as a numerator or a denominator."""
        return f"({terms})"

    def bracketed(self, terms: str) -> str:
        return f"({terms})"

    def power(self, base: str, exponent: int) -> str:
        return base + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))

    def root(self, terms: str) -> str:
        return f"√({terms})"

    def joined(self, joint: str, count: int, term: Callable[[int], str]) -> str:
        if self.most_terms is None or count <= self.most_terms:
            return joint.join(term(place) for place in range(count))
        return joint.join([*map(term, range(self.most_terms - 2)), self.dots, term(count - 1)])

    def paragraph(self, text: str) -> str:
        return text

    def formulas(self, formulas: Sequence[Formula]) -> str:
        return "\n".join(f"  {each.name} = {each.worked()}" for each in formulas)

    def table(self, rows: Sequence[Sequence[str]], is_numeric: bool = False) -> str:
        """Unless it `is_numeric`, its last column holds words."""
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
