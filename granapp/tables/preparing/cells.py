"""Between a column's cells and the operands of programs."""

import numpy as np

from granapp.engine.model.schema import MISSING, UNSEEN, Column
from granapp.tables.columns.cells import (
    FileCells,
    NumberCells,
    TextCells,
    code_type,
    each,
    texts_array,
)
from granapp.tables.columns.measures import read_measure
from granapp.tables.columns.spelling import tidy
from granapp.tables.columns.values import ValueMatcher
from granapp.tables.formulas.evaluation import Labels, Operand
from granapp.tables.formulas.program import KIND_OF_TYPE, Type


def as_operand(column: Column, cells: FileCells, markers: tuple[str, ...] = ()) -> Operand:
    """A known category gets the column's spelling, and any other keeps its own."""
    if not column.is_nominal:
        return read_measure(cells, column.kind, column.convention).cells()
    source = cells.as_text()
    matcher = ValueMatcher(column.values, markers, column.convention.is_literal)
    lookup = np.fromiter(map(matcher.code, each(source.texts)), np.int64, len(source.texts))
    is_new = lookup == UNSEEN
    texts = (*column.values, *map(tidy, each(source.texts[is_new])))
    lookup[is_new] = np.arange(len(column.values), len(texts))
    return Labels(source.spread(lookup.astype(code_type(len(texts)))), texts)


def as_cells(result: Operand, type_: Type) -> FileCells:
    """What a program made, as a file would hold it."""
    if not isinstance(result, Labels):
        return NumberCells(result, kind=KIND_OF_TYPE[type_])
    texts = texts_array([*result.texts, ""])
    codes = result.codes.astype(code_type(len(texts)))
    codes[codes == MISSING] = len(result.texts)
    return TextCells(codes, texts).without_unused()[0]
