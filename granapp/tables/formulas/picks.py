"""The conditions on one column that can be picked from lists, and so need not be typed."""

from math import isnan
from typing import Any, NamedTuple

from granapp.engine.model.schema import Column
from granapp.tables.columns.typed import typed_value
from granapp.tables.formulas.compiling import Scope
from granapp.tables.formulas.grammar import ExpressionError, parse, unquoted
from granapp.tables.formulas.values import spelling_in
from granapp.tables.formulas.writing import literal_text, measure_text, name_text

IN, NOT_IN, BETWEEN = "IN", "NOT IN", "BETWEEN"
_ORDERINGS = (">=", ">", "<=", "<")
_AMONG = {"=": IN, "<>": NOT_IN}


class Pick(NamedTuple):
    """IN no values keeps no cell, and NOT IN no values keeps every one that is not missing."""

    column: Column
    sign: str = IN
    values: tuple[str, ...] = ()
    with_missing: bool = False

    @property
    def text(self) -> str:
        """Empty if it keeps no row or every row."""
        name, sign = name_text(self.column.name), self.sign
        literals = list(map(self._literal, self.values))
        if not literals:
            if sign == NOT_IN:
                return "" if self.with_missing else f"{name} IS NOT NULL"
            return f"{name} IS NULL" if self.with_missing else ""
        if sign == BETWEEN:
            test = f"{name} BETWEEN {' AND '.join(literals)}"
        elif len(literals) > 1:
            test = f"{name} {sign} ({', '.join(literals)})"
        else:
            test = f"{name} { {IN: '=', NOT_IN: '<>'}.get(sign, sign) } {literals[0]}"
        return f"{test} OR {name} IS NULL" if self.with_missing else test

    def _literal(self, text: str) -> str:
        column = self.column
        if column.is_nominal or isnan(value := typed_value(column.kind, text, column.convention)):
            return literal_text(text)
        return measure_text(column.kind, value)


def pick_of(expression: str, scope: Scope) -> Pick | None:
    """None if the expression says more than a pick can."""
    try:
        return _pick(parse(expression), scope)
    except ExpressionError:
        return None


def _pick(node: Any, scope: Scope) -> Pick | None:
    parts = node.children
    if node.data == "brackets":
        return _pick(parts[0], scope)
    if node.data == "either" and len(parts) == 2:
        first, second = (_pick(part, scope) for part in parts)
        is_or_missing = first and second == Pick(first.column, with_missing=True)
        return first._replace(with_missing=True) if first and is_or_missing else None
    if node.data not in ("is_missing", "among", "between", "comparison"):
        return None
    if parts[0].data != "column" or not (found := scope.find(unquoted(parts[0].children[0]))):
        return None
    column = found[1]
    if node.data == "is_missing":
        return Pick(column, NOT_IN) if parts[1] else Pick(column, with_missing=True)
    if node.data == "among":
        sign, literals = NOT_IN if parts[1] else IN, parts[2].children
    elif node.data == "between":
        sign, literals = "" if parts[1] else BETWEEN, parts[2:]
    else:
        sign, literals = _AMONG.get(parts[1], str(parts[1])), parts[2:]
    texts = [_literal(each) for each in literals]
    if column.is_nominal:
        fits = sign in (IN, NOT_IN)
        if column.values:
            texts = [text and spelling_in(column, text) for text in texts]
    else:
        fits = sign in (BETWEEN, *_ORDERINGS) or (sign in (IN, NOT_IN) and len(texts) == 1)
    return Pick(column, sign, tuple(filter(None, texts))) if fits and all(texts) else None


def _literal(node: Any) -> str | None:
    if node.data == "signed" and node.children[1].data == "number":
        return node.children[0] + node.children[1].children[0]
    return unquoted(node.children[0]) if node.data in ("number", "text") else None
