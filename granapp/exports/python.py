"""A tree as a Python module that needs only the standard library.

Users' text enters the code only through `repr`.
"""

import math
from collections import deque
from collections.abc import Iterator

from granapp.engine.model.schema import MISSING, Kind
from granapp.engine.model.tree import Tree
from granapp.exports.answers import Answers
from granapp.exports.embedding import embedded
from granapp.exports.python_columns import PythonColumns
from granapp.text.conditions import Condition
from granapp.text.wording import branch_condition

_DEEPEST_BLOCK = 40  # Python refuses 100 levels of indentation

_HEADER = '''"""A decision tree, exported by GranApp. It needs only Python 3.9 or later.

predict(row), at the end of this file, takes a dict from column names to cells. A cell may be text
as in a file, a number, a date or None. The code above it is GranApp's own way of reading cells.
A row that matches no branch gets the answer of the last node that it reaches.
"""

from __future__ import annotations

import functools'''
_PREDICT = "\n\ndef predict(row: dict) -> {type}:"
_PREDICT_WITH_RANGE = '''

def predict(row: dict) -> {type}:
    return _answer(row)[0]


def predict_range(row: dict) -> tuple[{type}, {type}]:
    """A low and a high end. Such ranges hold {level} of new rows."""
    return _answer(row)[1:]


def _answer(row):'''
_PREDICT_IN_PARTS = """\
    # The tree is too deep for one function. Each part returns an answer, or the next part.
    result = _from_node_0
    while callable(result):
        result = result({arguments})
    return result"""


def python_lines(tree: Tree) -> Iterator[str]:
    asked = [tree.schema.columns[column] for column in tree.used_columns]
    columns = PythonColumns(tree.schema, asked)
    imports, definitions = embedded(columns.helpers)
    yield _HEADER
    yield from imports
    was_block = True
    for definition in definitions:
        is_block = definition.startswith(("def ", "class "))
        yield ("\n\n" if is_block or was_block else "") + definition
        was_block = is_block
    yield f"\n\nTARGET = {tree.schema.target.name!r}"
    yield from columns.lines(tree.schema.missing_markers)
    answers = Answers(tree)
    start = _PREDICT_WITH_RANGE if answers.level else _PREDICT
    yield start.format(type=type(answers.prediction(0)).__name__, level=answers.level)
    yield from columns.first_lines
    is_in_parts = tree.max_depth > _DEEPEST_BLOCK
    if is_in_parts:
        yield _PREDICT_IN_PARTS.format(arguments=columns.arguments)
    parts = deque([0])
    while parts:
        top = parts.popleft()
        if is_in_parts:
            yield f"\n\ndef _from_node_{top}({columns.arguments}):"
        yield from _body(tree, columns, answers, top, parts)


def _body(
    tree: Tree, columns: PythonColumns, answers: Answers, top: int, parts: deque[int]
) -> Iterator[str]:
    """Every block returns, so the next `if` needs no `elif`, which Python would nest."""
    waiting: list[int | str] = [top]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
            continue
        level = int(tree.depth[node] - tree.depth[top])
        indent = "    " * (level + 1)
        verdict = f"{indent}return {answers.prediction(node)!r}"
        if answers.level:
            verdict += f", {answers.low(node)!r}, {answers.high(node)!r}"
        if tree.is_leaf[node]:
            yield verdict
        elif level == _DEEPEST_BLOCK:
            parts.append(node)
            yield f"{indent}return _from_node_{node}"
        else:
            column = tree.schema.columns[tree.column[node]]
            yield f"{indent}value = {columns.value(column)}"
            waiting.append(verdict)
            for place, child in reversed(list(enumerate(tree.children(node)))):
                test = _test(branch_condition(tree, child), is_first=place == 0)
                waiting += [child, f"{indent}if {test}"]


def _test(condition: Condition, is_first: bool) -> str:
    """What follows `if`."""
    column = condition.column
    if column.is_nominal:
        values = [None if code == MISSING else column.values[code] for code in condition.codes]
        if len(values) > 1:
            return "value in {" + ", ".join(map(repr, values)) + "}:"
        return "value is None:" if values[0] is None else f"value == {values[0]!r}:"
    sign, bound = ("<=", condition.high) if is_first else (">", condition.low)
    number = repr(bound) if math.isfinite(bound) else f'float("{bound}")'
    guard = "value is None or" if condition.codes else "value is not None and"
    remark = f"  # {condition.answer()}" if column.kind is not Kind.NUMERIC else ""
    return f"{guard} value {sign} {number}:{remark}"
