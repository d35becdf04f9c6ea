"""The ways of writing a formula down. Only here do plain text and LaTeX differ."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

from granapp.engine.messages import tr
from granapp.engine.model.rule import Impurity
from granapp.text.figures import decimal
from granapp.text.latex import escaped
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


_TERMS_A_LINE = 3


def _folded(expression: str) -> str:
    """Break a long sum over several lines of an align environment, only outside braces."""
    lines, terms = [""], 0
    for piece in re.split(r"(?= [+-] )", expression):
        if terms >= _TERMS_A_LINE and lines[-1].count("{") == lines[-1].count("}"):
            lines.append("")
            terms = 0
        lines[-1] += piece
        terms += 1
    return " \\\\\n  &\\quad".join(lines)


class Latex(Notation):
    """A fragment for a document that loads amsmath."""

    times, minus, tau, dots, log = r" \times ", " - ", r"\tau", r"\cdots", r"\log_2"
    sum = r"\textstyle\sum "

    def scaled(self, mantissa: str, exponent: int) -> str:
        return f"{mantissa} \\cdot 10^{{{exponent}}}"

    def words(self, text: str) -> str:
        return f"\\text{{{self.paragraph(text)}}}"

    def number(self, number: float, places: int = 3) -> str:
        return decimal(number, places)

    def over(self, top: str, bottom: str) -> str:
        return f"\\tfrac{{{top}}}{{{bottom}}}"

    def grouped(self, terms: str) -> str:
        return terms

    def power(self, base: str, exponent: int) -> str:
        return f"{base}^{{{exponent}}}"

    def root(self, terms: str) -> str:
        return f"\\sqrt{{{terms}}}"

    def paragraph(self, text: str) -> str:
        return escaped(text)

    def formulas(self, formulas: Sequence[Formula]) -> str:
        lines = (
            f"  {each.name} &= " + each.worked(_folded(each.expression), r"\approx")
            for each in formulas
        )
        return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}"

    def table(self, rows: Sequence[Sequence[str]], is_numeric: bool = False) -> str:
        head, *body = ("  " + " & ".join(map(self.paragraph, row)) + r" \\" for row in rows)
        begin = "\\begin{tabular}{l" + "r" * (len(rows[0]) - 2) + ("r}" if is_numeric else "l}")
        return "\n".join((begin, head + r" \hline", *body, r"\end{tabular}"))
