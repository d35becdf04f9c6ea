"""The query: steps that read the cells, and a CASE that follows the tree."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from granapp.engine.model.tree import Tree
from granapp.exports.answers import Answers
from granapp.exports.formats import DEFAULT_DIALECT
from granapp.exports.sql.columns import SqlColumns
from granapp.exports.sql.dialects import DIALECTS, Dialect
from granapp.text.wording import branch_condition, condition_text

_DEEPEST_CASE = 8  # SQL Server allows 10, and before 3.46 SQLite's parser overflows soon after
_LONGEST_COMMENT = 60


@dataclass(frozen=True, slots=True)
class _Clauses:
    """The WHEN clauses that are still to be written for a node."""

    node: int
    nesting: int
    given: tuple[str, ...] = ()  # tests that each clause must repeat
    checked: frozenset[int] = frozenset()  # columns whose refused cells cannot reach the node


def sql_lines(tree: Tree, dialect: str = DEFAULT_DIALECT) -> Iterator[str]:
    return _Query(tree, DIALECTS[dialect]).lines()


class _Query:
    def __init__(self, tree: Tree, sql: Dialect) -> None:
        self._tree, self._sql, self._answers = tree, sql, Answers(tree)
        columns = SqlColumns(sql, tree.schema)
        read = {at: columns.read(tree.schema.columns[at], at + 1) for at in tree.used_columns}
        self._value = {place: each.value for place, each in read.items()}
        self._is_refused = {place: each.is_refused for place, each in read.items()}
        self._steps = columns.steps

    def lines(self) -> Iterator[str]:
        yield from self._sql.opening(self._steps)
        yield "CASE -- NULL where the tree asks about a cell that this query cannot read"
        waiting: list[_Clauses | str] = [_Clauses(0, 1)]
        if self._tree.is_leaf[0]:
            waiting = [f"  WHEN 1 = 1 THEN {self._verdict(0)}"]
        while waiting:
            part = waiting.pop()
            if isinstance(part, str):
                yield part
            else:
                waiting += reversed(list(self._clauses(part)))
        yield "END"
        yield from self._sql.closing(self._steps)

    def _clauses(self, part: _Clauses) -> Iterator[_Clauses | str]:
        """Near the root each split is a CASE of its own. Deeper ones share the innermost CASE.

        There the largest branch comes last and repeats no test, since the clauses before it have
        taken all other rows. Any other branch has at most half the rows, so no clause has over 31
        tests.
        """
        tree, node, indent = self._tree, part.node, "  " * part.nesting
        can_nest, children = part.nesting < _DEEPEST_CASE, tree.children(node)
        place = int(tree.column[node])
        checked = part.checked | {place}
        tests = {child: self._test(child, child == children[0]) for child in children}
        largest = children[int(np.argmax(tree.n_rows[children.start : children.stop]))]
        goes_last = not can_nest and not tree.is_leaf[largest]

        def when(*more: str) -> str:
            return f"{indent}WHEN {' AND '.join((*part.given, *more))} THEN"

        if place not in part.checked:
            yield f"{when(self._is_refused[place])} NULL"
        for child, test in tests.items():
            if tree.is_leaf[child]:
                comment = self._comment(child) + self._range(child)
                yield f"{when(test)} {self._verdict(child)} {comment}"
            elif can_nest:
                yield f"{when(test)} CASE {self._comment(child)}"
                yield from (_Clauses(child, part.nesting + 1, (), checked), f"{indent}END")
            elif child != largest:
                yield _Clauses(child, part.nesting, (*part.given, test), checked)
        if goes_last:
            fails = f"CASE WHEN {tests[largest]} THEN 0 ELSE 1 END = 1"
            yield f"{when(fails)} {self._verdict(node)}"
            yield _Clauses(largest, part.nesting, part.given, checked)
        else:
            yield f"{when() if part.given else indent + 'ELSE'} {self._verdict(node)}"

    def _verdict(self, node: int) -> str:
        answer = self._answers.prediction(node)
        return self._sql.text(answer) if isinstance(answer, str) else self._sql.number(answer)

    def _comment(self, node: int) -> str:
        text = condition_text(self._tree, node, short=True, literal=True)
        text = text[:_LONGEST_COMMENT].replace("≤", "<=")
        # Clients split a script at semicolons and look for placeholders, even in comments.
        return "-- " + re.sub(r"[^\w <=>.,+-]", " ", text)

    def _range(self, node: int) -> str:
        """The end of a leaf's comment."""
        if not (answers := self._answers).level:
            return ""
        ends = answers.low(node), answers.high(node)
        low, high = (
            end.replace(":", ".") if isinstance(end, str) else f"{end:.10g}" for end in ends
        )
        return f", {answers.level.removesuffix('%')} percent range {low} to {high}"

    def _test(self, node: int, is_first: bool) -> str:
        condition = branch_condition(self._tree, node)
        value = self._value[int(self._tree.column[self._tree.parent[node]])]
        if condition.column.is_nominal:
            return f"{value} IN ({', '.join(map(str, condition.codes))})"
        sign, bound = ("<=", condition.high) if is_first else (">", condition.low)
        if math.isfinite(bound):
            test = f"{value} {sign} {self._sql.number(bound)}"
        else:
            test = f"{value} IS NOT NULL" if (bound > 0) == is_first else "1 = 0"
        return f"({test} OR {value} IS NULL)" if condition.codes else test
