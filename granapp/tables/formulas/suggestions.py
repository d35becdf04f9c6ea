"""Suggested formulas, with the names and expressions that make them columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.schema import Column, Kind
from granapp.engine.model.steps import Formula
from granapp.engine.runtime.job import Job
from granapp.engine.suggesting.pairs import Operator, Pair
from granapp.engine.suggesting.search import Search, search
from granapp.tables.columns.spelling import find_name
from granapp.tables.formulas.writing import name_text
from granapp.text.figures import decimal

_LONGEST_PART = 30  # of a name
_NAMES = {
    Operator.EQUALITY: QT_TR_NOOP("{left} equals {right}"),
    Operator.DIFFERENCE: QT_TR_NOOP("{left} minus {right}"),
    Operator.RATIO: QT_TR_NOOP("{left} per {right}"),
}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The figures are those of a plain tree on held-out rows, with this formula alone."""

    name: str
    expression: str
    columns: tuple[str, str]
    operator: str
    gain: float  # the share of the squared error that it removes
    metric: str  # "accuracy" or "r2"
    score_without: float
    score_with: float

    @property
    def step(self) -> Formula:
        return Formula(self.name, self.expression, is_suggested=True)

    @property
    def definition(self) -> str:
        """As `--derive` takes it."""
        return f"{name_text(self.name)} = {self.expression}"

    @property
    def gain_text(self) -> str:
        scores = self.score_without, self.score_with
        if self.metric == "r2":
            words = tr("{gain:.0%} less error; R² from {before} to {after}")
            before, after = map(decimal, scores)
        else:
            words = tr("{gain:.0%} less error; accuracy from {before} to {after}")
            before, after = (f"{score:.1%}" for score in scores)
        return words.format(gain=self.gain, before=before, after=after)


@dataclass(frozen=True, slots=True)
class Suggestions:
    found: tuple[Suggestion, ...]  # the best first
    n_tried: int
    verdict: str
    limits: tuple[str, ...]  # sentences on the rows and columns that were left out


def suggestions_for(dataset: Dataset, job: Job, names: Iterable[str] = ()) -> Suggestions:
    """`names` are those of the table's columns, which a new one must not replace."""
    result, schema = search(dataset, job), dataset.schema
    taken = sorted({*names, *(column.name for column in (*schema.columns, schema.target))})
    found = []
    for finding in result.findings:
        pair = finding.pair
        taken.append(_new_name(_name(pair, schema.columns), taken))
        left, right = schema.columns[pair.left].name, schema.columns[pair.right].name
        found.append(
            Suggestion(
                taken[-1],
                f"{name_text(left)} {pair.operator} {name_text(right)}",
                (left, right),
                pair.operator.value,
                finding.gain,
                "accuracy" if schema.target.is_nominal else "r2",
                finding.score_without,
                finding.score_with,
            )
        )
    return Suggestions(tuple(found), result.n_formulas, _verdict(result), _limits(result, dataset))


def _name(pair: Pair, columns: Sequence[Column]) -> str:
    words = tr(_NAMES[pair.operator])
    if pair.operator is Operator.DIFFERENCE and columns[pair.left].kind is Kind.DATE:
        words = tr("days from {right} to {left}")
    left, right = (_shortened(columns[place].name) for place in (pair.left, pair.right))
    return words.format(left=left, right=right)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_PART else name[: _LONGEST_PART - 1].rstrip() + "…"


def _new_name(wanted: str, taken: Sequence[str]) -> str:
    name, number = wanted, 1
    while find_name(name, taken) is not None:
        number += 1
        name = f"{wanted} ({number})"
    return name


def _verdict(result: Search) -> str:
    if not result.has_enough_rows:
        return tr("There are too few rows, or groups of rows, to tell a good formula from luck.")
    if not result.n_formulas:
        return tr(
            "There is nothing to try. A formula needs two columns of numbers, two of dates, or "
            "two of categories that share values."
        )
    words = tr("No formula clearly improves a tree on held-out rows. Formulas tried: {n:,}.")
    if result.findings:
        words = tr("These formulas improve a tree on held-out rows. Formulas tried: {n:,}.")
    return words.format(n=result.n_formulas)


def _limits(result: Search, dataset: Dataset) -> tuple[str, ...]:
    rows = tr("Only {n:,} of the {total:,} rows were used.")
    columns = tr("Only the {n:,} most useful of the {total:,} columns were paired.")
    return tuple(
        words.format(n=n, total=total)
        for words, n, total in (
            (rows, result.n_rows, dataset.sample.size),
            (columns, result.n_columns, len(dataset.cells)),
        )
        if 0 < n < total
    )
