"""The worked calculation in LaTeX, laid out to fit the line of a standard article."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from granapp.text.explanation.notation import Formula, Notation
from granapp.text.figures import decimal
from granapp.text.latex import PAGE_WIDTH, escaped, width_of

_TERMS_A_LINE = 3
_WIDEST_ALIGNED_NAME = 90.0  # points; a wider one would push the other lines' sums off the page
_CELL_MARGINS = 12.0
_BODY_SIZE = 1.1  # times that of footnotes
_MARKUP = re.compile(r"\\[a-z]+|[{}]")


def _width(text: str) -> float:
    return _BODY_SIZE * width_of(text)


def _has_wide_name(formula: Formula) -> bool:
    return _width(_MARKUP.sub("", formula.name)) > _WIDEST_ALIGNED_NAME


def _column_groups(columns: Sequence[Sequence[str]]) -> list[list[Sequence[str]]]:
    """Deal the columns into tables that fit the page. Each table repeats the first column."""
    first, *widths = (max(map(_width, column)) + _CELL_MARGINS for column in columns)
    groups: list[list[Sequence[str]]] = []
    room = 0.0
    for column, width in zip(columns[1:], widths, strict=True):
        if width > room:
            groups.append([columns[0]])
            room = PAGE_WIDTH - first
        groups[-1].append(column)
        room -= width
    return groups


def _fitted_widths(columns: Sequence[Sequence[str]]) -> list[float]:
    """Narrow columns keep their width, and the others share the rest. No word is broken."""
    widths = [max(map(_width, column)) for column in columns]
    room = PAGE_WIDTH - _CELL_MARGINS * len(columns)
    for done, place in enumerate(sorted(range(len(columns)), key=widths.__getitem__)):
        word = max(map(_width, " ".join(columns[place]).split(" ")))
        widths[place] = min(widths[place], max(room / (len(columns) - done), word))
        room -= widths[place]
    return widths


def _cell(text: str, width: float, alignment: str) -> str:
    if _width(text) <= width:
        return escaped(text)
    ragged = r"\raggedleft" if alignment == "r" else r"\raggedright"
    return f"\\parbox[t]{{{width:.0f}pt}}{{{ragged} {escaped(text)}\\strut}}"


def _tabular(columns: Sequence[Sequence[str]], is_numeric: bool) -> str:
    alignments = "l" + "r" * (len(columns) - 2) + ("r" if is_numeric else "l")
    widths = _fitted_widths(columns)
    head, *body = (
        "  " + " & ".join(map(_cell, row, widths, alignments)) + r" \\"
        for row in zip(*columns, strict=True)
    )
    begin = f"\\noindent\\begin{{tabular}}{{{alignments}}}"
    return "\n".join((begin, head + r" \hline", *body, r"\end{tabular}"))


def _aligned(formulas: Iterable[Formula]) -> str:
    lines = (
        f"  {each.name} &= " + each.worked(_folded(each.expression), r"\approx")
        for each in formulas
    )
    return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}"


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
        return "\n".join(_aligned(run) for _, run in groupby(formulas, _has_wide_name))

    def table(self, rows: Sequence[Sequence[str]], is_numeric: bool = False) -> str:
        columns: list[Sequence[str]] = list(zip(*rows, strict=True))
        groups = _column_groups(columns) if is_numeric else [columns]
        return "\n\n\\medskip\n".join(_tabular(group, is_numeric) for group in groups)
