"""Finding the tested rows that the Errors tab lists. It runs on the worker."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from granapp.engine.arrays import Cells, Longs, Mask
from granapp.engine.evaluation.differences import disagreement
from granapp.engine.evaluation.evaluation import Evaluation
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.schema import MISSING, UNSEEN, Column
from granapp.text.class_colours import class_colours
from granapp.text.conditions import value_text
from granapp.text.figures import format_threshold
from granapp.text.scoreboard.headline import target_scale
from granapp.ui.widgets.grid import GridColumn


@dataclass(frozen=True, eq=False)
class Listing:
    cell: tuple[int, int] | None  # of the confusion matrix
    tested: Dataset
    numbers: Longs  # in the order of the list
    columns: list[GridColumn]
    predicted: Cells  # by the current tree
    rows: Mask | None = None  # those of the cell


def listing(
    evaluations: dict[str, Evaluation], current: str, cell: tuple[int, int] | None
) -> Listing:
    """The rows of a cell; or else those on which the trees disagree.

    For a numeric target it is all rows, from the current tree's largest error down.
    """
    tested = next(iter(evaluations.values())).trials.tested
    answers = {name: each.predicted() for name, each in evaluations.items()}
    said, rows = answers.get(current, next(iter(answers.values()))), None
    if not tested.schema.target.is_nominal:
        numbers = np.flatnonzero(~np.isnan(said))
        numbers = numbers[np.argsort(-np.abs(said - tested.targets)[numbers], kind="stable")]
    elif cell:
        numbers = np.flatnonzero(rows := (tested.labels == cell[0]) & (said == cell[1]))
    else:
        numbers = np.flatnonzero(disagreement(list(answers.values())))
    write = _class_columns if tested.schema.target.is_nominal else _number_columns
    features = (
        GridColumn(column.name, partial(_cell_text, column, cells), is_number=not column.is_nominal)
        for column, cells in zip(tested.schema.columns, tested.cells, strict=True)
    )
    return Listing(cell, tested, numbers, [*write(tested, answers), *features], said, rows)


def _class_columns(tested: Dataset, answers: dict[str, Cells]) -> list[GridColumn]:
    schema, labels = tested.schema, tested.labels

    def answer(name: str, said: Cells) -> GridColumn:
        return GridColumn(
            name,
            lambda row: ("✓ " if said[row] == labels[row] else "✗ ") + schema.classes[said[row]],
            is_muted=lambda row: bool(said[row] == labels[row]),
        )

    actual = GridColumn(
        schema.target.name,
        lambda row: schema.classes[labels[row]],
        is_bold=True,
        swatch=lambda row: class_colours(schema)[labels[row]],
    )
    return [actual, *(answer(name, said) for name, said in answers.items())]


def _number_columns(tested: Dataset, answers: dict[str, Cells]) -> list[GridColumn]:
    target, actual, scale = tested.schema.target, tested.targets, target_scale(tested)

    def text(said: Cells, row: int) -> str:
        error = said[row] - actual[row]
        sign = "−" if error < 0 else "+"
        return f"{scale.text(said[row])} ({sign}{scale.distance_text(abs(error))})"

    return [
        GridColumn(target.name, partial(_cell_text, target, actual), is_number=True, is_bold=True),
        *(GridColumn(name, partial(text, said), is_number=True) for name, said in answers.items()),
    ]


def _cell_text(column: Column, cells: Cells, row: int) -> str:
    cell = cells[row]
    if column.is_nominal:
        return tr("(unseen)") if cell == UNSEEN else value_text(column, cell)
    return value_text(column, MISSING) if np.isnan(cell) else format_threshold(column, cell)
