"""What the What if tab shows for one row. Its fields hold the file's own, raw values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from granapp.engine.arrays import Cells
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import route
from granapp.engine.model.schema import DAY, MISSING, UNSEEN, Column, Kind, Schema
from granapp.engine.model.steps import Bands, Recode
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import TextCells, texts_array
from granapp.tables.columns.spelling import tidy
from granapp.tables.formulas.evaluation import Labels, Operand
from granapp.tables.preparing.cells import as_operand
from granapp.tables.preparing.new_rows import Maker
from granapp.tables.preparing.recipe import Recipe
from granapp.tables.preparing.wording import step_text
from granapp.tables.table import Table
from granapp.text.conditions import value_text
from granapp.text.figures import format_value
from granapp.ui.views.predict.verdict import verdict_of

_MOST_FIELDS = 24  # and whichever others are on the path
_SOME_DAY = 1_704_067_200.0  # 2024-01-01

# A code, a number or a date's seconds; the text itself where a column's values are not listed.
Value: TypeAlias = float | str


@dataclass(frozen=True)
class Made:
    """A column whose value follows from the fields."""

    title: str
    definition: str


@dataclass(frozen=True)
class Answer:
    node: int
    values: dict[Column | Made, Value]  # of the fields to show, in the order to show them
    asked: set[Column | Made]
    verdict: str
    details: str


@dataclass(frozen=True)
class Start:
    """Where the fields get their values."""

    known: Mapping[Column | Made, Value]
    dataset: Dataset | None
    table: Table | None  # the dataset's
    row: int | None  # of the table, to be copied over the known values


def answer(tree: Tree, start: Start, job: Job) -> Answer:
    columns, (recipe, inputs) = tree.schema.columns, _inputs(tree.schema)
    splits = np.flatnonzero(~tree.is_leaf)
    used, first = np.unique(tree.column[splits], return_index=True)
    values: dict[Column | Made, Value] = {}
    fields: dict[int, list[Column | Made]] = {}  # of each column that the tree uses
    maker = Maker(recipe, lambda at: _operand(inputs[at], values[inputs[at]]), 1, job)
    cells: list[Cells | None] = [None] * len(columns)
    for place, node in zip(used.tolist(), splits[first].tolist(), strict=True):
        column = columns[place]
        if (definition := recipe.shown.get(column.name)) is None:
            values[column], fields[place] = _plain_value(tree, node, start), [column]
            cells[place] = np.array([values[column]])
            continue
        needed = recipe.inputs([definition])
        fields[place] = [inputs[at] for at in needed]
        for at in needed:
            if inputs[at] not in values:
                values[inputs[at]] = _raw_value(recipe, at, inputs[at], tree, start)
        if recipe.made(column.name):
            made = _made(recipe, column.name, inputs)
            cells[place] = maker.cells(column, [])
            values[made] = _made_text(column, maker)
            fields[place].append(made)
        else:
            cells[place] = _as_cells(column, maker.operand(definition))
    end = int(route(tree, cells, 1, job=job)[0])
    asked = {int(tree.column[node]) for node in tree.path(end) if not tree.is_leaf[node]}
    # In the table's order, so that fields stay where they are while the tree regrows.
    shown = sorted({*used[np.argsort(first)][:_MOST_FIELDS].tolist(), *asked})
    verdict, details = verdict_of(tree, end)
    for program in recipe.filters:
        can_tell = all(inputs[at] in values for at in recipe.inputs(program.columns))
        if can_tell and not maker.rows_where(program)[0]:
            details = tr("The filter leaves out rows like this one.") + f"\n{details}"
            break
    filled = {field: values[field] for place in shown for field in fields[place]}
    return Answer(end, filled, {field for p in asked for field in fields[p]}, verdict, details)


@lru_cache(maxsize=1)
def _inputs(schema: Schema) -> tuple[Recipe, dict[int, Column]]:
    """The tree's recipe, and the file's columns in it under their current names."""
    recipe = Recipe.of(schema)
    roots = ((recipe.definitions[place].root, name) for name, place in recipe.shown.items())
    return recipe, {
        root: replace(recipe.definitions[root].column, name=name)
        for root, name in roots
        if recipe.definitions[root].program is None
    }


def _made(recipe: Recipe, name: str, inputs: dict[int, Column]) -> Made:
    steps = [recipe.steps[place] for place in recipe.steps_of(name)]
    title = name
    if recipe.definitions[recipe.shown[name]].root in inputs:
        form = tr("{name}, recoded") if isinstance(steps[-1], Recode) else tr("{name}, by formula")
        form = tr("{name}, in bands") if any(isinstance(s, Bands) for s in steps) else form
        title = form.format(name=name)
    return Made(title, "\n".join(step_text(step)[:600] for step in steps))


def _made_text(column: Column, maker: Maker) -> str:
    if not (text := maker.made(column.name).text(0)):
        return value_text(column, MISSING)
    if column.is_nominal:
        return text
    value = maker.cells(column, [])[0]
    short = format_value(column.kind, value, short=True)
    return short if short == format_value(column.kind, value) else f"≈ {short}"


def _operand(field: Column, value: Value) -> Operand:
    if isinstance(value, str):
        return as_operand(field, TextCells(np.zeros(1, np.int8), texts_array([value])))
    return Labels(np.array([int(value)]), field.values) if field.is_nominal else np.array([value])


def _as_cells(column: Column, operand: Operand) -> Cells:
    """A filter may have left the tree's column fewer values than the file's."""
    if not isinstance(operand, Labels):
        return operand
    code = int(operand.codes[0])
    return np.array([_code(column, operand.texts[code]) if code >= 0 else MISSING])


def _code(column: Column, text: str) -> int:
    return column.values.index(text) if text in column.values else UNSEEN


def _row_to_copy(field: Column, start: Start) -> int | None:
    if start.dataset is None:
        return None
    if start.row is not None and start.row < start.dataset.n_rows:
        return start.row
    return None if field in start.known else 0


def _plain_value(tree: Tree, node: int, start: Start) -> Value:
    place = int(tree.column[node])
    column = tree.schema.columns[place]
    if start.dataset and (row := _row_to_copy(column, start)) is not None:
        return start.dataset.cells[place][row].item()
    return start.known[column] if column in start.known else _typical(tree, node)


def _raw_value(recipe: Recipe, at: int, field: Column, tree: Tree, start: Start) -> Value:
    table, row, name = start.table, _row_to_copy(field, start), recipe.definitions[at].column.name
    own = next((c for c in table.stages.file_columns if c.name == name), None) if table else None
    if table is None or row is None or own is None or own.choices.kind is not field.kind:
        return start.known[field] if field in start.known else _first_guess(recipe, at, field, tree)
    row = row if table.file_rows is None else int(table.file_rows[row])
    if field.is_nominal and not field.values:
        return tidy(own.source.text(row))
    cell = own.own_meaning.cell(row)
    if not field.is_nominal or cell < 0:
        return cell
    return _code(field, own.own_meaning.values[int(cell)])


def _first_guess(recipe: Recipe, at: int, field: Column, tree: Tree) -> Value:
    """With no rows to start from: a value that the tree or a step names, or else any."""
    for place, column in enumerate(tree.schema.columns):
        if (column.name, column.kind) != (field.name, field.kind):
            continue
        if len(nodes := np.flatnonzero((tree.column == place) & ~tree.is_leaf)):
            value = _typical(tree, int(nodes[0]))
            if not field.is_nominal:
                return value
            if value >= 0 and (code := _code(field, column.values[int(value)])) >= 0:
                return code
    if field.is_nominal:
        return 0 if field.values else ""
    steps = (each.step for each in recipe.definitions if each.root == at)
    cuts = (step.cuts[0] for step in steps if isinstance(step, Bands))
    return next(cuts, _SOME_DAY if field.kind is Kind.DATE else 1.0)


def _typical(tree: Tree, node: int) -> float:
    """The value of the node's fullest branch, or its threshold."""
    if tree.schema.columns[tree.column[node]].is_nominal:
        return tree.branch_codes(max(tree.children(node), key=tree.n_rows.__getitem__))[0]
    threshold = float(tree.threshold[node])
    if not np.isfinite(threshold):
        return 0.0
    is_date = tree.schema.columns[tree.column[node]].kind is Kind.DATE
    return threshold - threshold % DAY if is_date else threshold
