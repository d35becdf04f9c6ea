"""Carries out a program on whole columns, with NumPy."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from granapp.engine.arrays import Cells, Floats, Mask
from granapp.engine.model.schema import MISSING
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import NumberCells, code_type
from granapp.tables.formulas.patterns import is_like
from granapp.tables.formulas.program import Code, Operation, Program

# With truths in this order, AND is the least of its operands and OR the greatest.
_FALSE, _UNKNOWN, _TRUE = np.int8(0), np.int8(1), np.int8(2)


class Labels(NamedTuple):
    """Texts, as codes into a list of them. The list may have repeats and unused texts."""

    codes: Cells
    texts: tuple[str, ...]

    def each(self, of_texts: list[Any], missing: Any, dtype: Any) -> np.ndarray:
        return np.array([*of_texts, missing], dtype).take(self.codes)


Operand: TypeAlias = Floats | Labels

_ARITHMETIC: dict[Code, Callable[..., Any]] = {
    Code.ADD: np.add,
    Code.SUBTRACT: np.subtract,
    Code.MULTIPLY: np.multiply,
    Code.DIVIDE: np.divide,
    Code.POWER: lambda x, y: np.power(x, y) + (x * 0 + y * 0),  # NumPy has NaN ** 0 = 1
    Code.FLOOR: np.floor,
    Code.ABS: np.abs,
    Code.SQRT: np.sqrt,
    Code.EXP: np.exp,
    Code.LN: np.log,
    Code.LOG10: np.log10,
}
_STAY_FINITE = (Code.FLOOR, Code.ABS, Code.SQRT)
_COMPARISONS = {Code.LESS: np.less, Code.AT_MOST: np.less_equal, Code.EQUAL: np.equal}


def cells_of(program: Program, column: Callable[[int], Operand], n_rows: int, job: Job) -> Operand:
    """`column` gives the cells of a definition."""
    result = _run(program, column, job)
    if isinstance(result, Labels):
        return Labels(np.broadcast_to(result.codes, n_rows), result.texts)
    return np.broadcast_to(result, n_rows) + 0.0  # adding zero turns -0 into 0


def rows_where(program: Program, column: Callable[[int], Operand], n_rows: int, job: Job) -> Mask:
    return np.broadcast_to(_run(program, column, job), n_rows) == _TRUE


def _run(program: Program, column: Callable[[int], Operand], job: Job) -> Any:
    operations, results = program.operations, {}
    last_use = {used: place for place, each in enumerate(operations) for used in each.operands}
    with np.errstate(all="ignore"):
        for place, operation in enumerate(operations):
            job.check()
            if operation.code is Code.COLUMN:
                results[place] = column(operation.given)
            else:
                results[place] = _result(operation, [results[p] for p in operation.operands])
            for used in set(operation.operands):
                if last_use[used] == place:
                    del results[used]
    return results[len(operations) - 1]


def _result(operation: Operation, operands: list[Any]) -> Any:
    code, given = operation.code, operation.given
    match code:
        case Code.NUMBER:
            return np.array([np.nan if given is None else given])
        case Code.TEXT:
            texts = () if given is None else (given,)
            return Labels(np.array([0 if texts else MISSING], np.int8), texts)
        case Code.AND | Code.OR:
            return reduce(np.minimum if code is Code.AND else np.maximum, operands)
        case Code.NOT:
            return _TRUE - operands[0]
        case Code.CASE:
            return _case(operands)
    if isinstance(operands[0], Labels):
        return _of_texts(code, given, *operands)
    if code in _ARITHMETIC:
        result = _ARITHMETIC[code](*operands)
        if code not in _STAY_FINITE and (is_infinite := np.isinf(result)).any():
            result[is_infinite] = np.nan
        return result
    if code is Code.AS_TEXT:
        cells = NumberCells(operands[0] + 0.0).as_text()
        codes = np.where(np.isnan(operands[0]), MISSING, cells.codes)
        return Labels(codes, tuple(cells.texts))
    is_missing = reduce(np.logical_or, map(np.isnan, operands))
    if code is Code.IS_MISSING:
        return _truths(is_missing)
    if code is Code.AMONG:
        return _truths(np.isin(operands[0], given), is_missing)
    return _truths(_COMPARISONS[code](*operands), is_missing)


def _truths(is_true: Mask, is_unknown: Mask | None = None) -> Cells:
    """No row may be both."""
    truths = is_true.view(np.int8) * _TRUE
    return truths if is_unknown is None else truths + is_unknown.view(np.int8)


def _of_texts(code: Code, given: Any, labels: Labels, other: Labels | None = None) -> Any:
    if code is Code.IS_MISSING:
        return _truths(labels.codes < 0)
    if code is Code.SCORE:
        numbers = dict(given)
        return labels.each([numbers.get(text, np.nan) for text in labels.texts], np.nan, float)
    if code is Code.REWORD:
        words = dict(given)
        return _in_one_list([labels], lambda text: words.get(text, text))[0]
    if other is not None:
        first, second = (each.codes for each in _in_one_list([labels, other]))
        is_unknown = (first < 0) | (second < 0)
        return _truths((first == second) & ~is_unknown, is_unknown)
    test = set(given).__contains__ if code is Code.AMONG else lambda text: is_like(text, given)
    return labels.each([_TRUE if test(text) else _FALSE for text in labels.texts], _UNKNOWN, "i1")


def _in_one_list(every: list[Labels], reword: Callable[[str], str | None] = str) -> list[Labels]:
    code_of: dict[str | None, int] = {None: MISSING}
    moves = [
        [code_of.setdefault(reword(text), len(code_of) - 1) for text in labels.texts]
        for labels in every
    ]
    texts = tuple(text for text in code_of if text is not None)
    dtype = code_type(len(texts))
    pairs = zip(every, moves, strict=True)
    return [Labels(labels.each(moved, MISSING, dtype), texts) for labels, moved in pairs]


def _case(operands: list[Any]) -> Operand:
    tests = [test == _TRUE for test in operands[:-1:2]]
    results = [*operands[1::2], operands[-1]]
    if not isinstance(results[0], Labels):
        return np.select(tests, results[:-1], results[-1])
    *first, last = _in_one_list(results)
    return Labels(np.select(tests, [each.codes for each in first], last.codes), last.texts)
