"""From an expression's parse tree to a program, given the columns that it may name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from math import isfinite, nan
from typing import TYPE_CHECKING, Any, Protocol

from granapp.engine.messages import tr
from granapp.engine.model.schema import Column
from granapp.tables.columns.spelling import quoted, tidy
from granapp.tables.formulas.calendar import DATE_PARTS
from granapp.tables.formulas.functions import (
    FUNCTIONS,
    TAKE_A_UNIT,
    Result,
    chosen,
    date_part,
    day_of,
    truncated,
    unit_of,
)
from granapp.tables.formulas.grammar import ExpressionError, fault, parse, unquoted
from granapp.tables.formulas.operators import added, in_order, multiplied
from granapp.tables.formulas.program import TYPE_OF_KIND, Builder, Code, Program, Term, Type
from granapp.tables.formulas.values import (
    Value,
    absent_text,
    as_value_of,
    common_type,
    converted,
    numbers_of,
    spelling_in,
)
from granapp.tables.formulas.writing import name_text

if TYPE_CHECKING:
    from lark import Token, Tree

_SIGNS = {"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "＝": "=", "＜": "<", "＞": ">"}
_PLUS = "+＋"
_ORDERINGS = {"<": Term.__lt__, "<=": Term.__le__, ">": Term.__gt__, ">=": Term.__ge__}
_TYPE_WORDS = {
    **dict.fromkeys(("real", "float", "double", "numeric", "decimal", "number"), Type.NUMBER),
    **dict.fromkeys(("text", "varchar", "char", "string"), Type.TEXT),
    **dict.fromkeys(("date", "timestamp", "datetime"), Type.DATE),
    "time": Type.TIME,
    "boolean": Type.TRUTH,
}
_WHOLE_WORDS = ("int", "integer", "bigint")


class Scope(Protocol):
    """The columns that an expression may name."""

    @property
    def names(self) -> Sequence[str]: ...

    def find(self, name: str) -> tuple[int, Column] | None:
        """The number of the column's definition, and the column."""


def compile_expression(
    expression: str, scope: Scope, is_condition: bool, warnings: list[str] | None = None
) -> Program:
    """A condition gives truths. Any other expression gives the cells of a column."""
    compiler = _Compiler(expression, scope, [] if warnings is None else warnings)
    value = compiler.value(parse(expression))
    type_: Type = Type.TEXT if value.type is Type.TRUTH else value.type or Type.NUMBER
    type_ = Type.TRUTH if is_condition else type_
    if is_condition and value.type is not Type.TRUTH and not (value.column and _is_flag(value)):
        raise fault(tr("A condition is needed, such as age >= 18."), value.node)
    return compiler.builder.program(converted(value, type_), type_)


def _is_flag(value: Value) -> bool:
    return value.type is Type.NUMBER or bool(numbers_of(value))


class _Compiler:
    """It has a method for each rule of the grammar."""

    def __init__(self, expression: str, scope: Scope, warnings: list[str]) -> None:
        self.builder = Builder()
        self._expression, self._scope, self._warnings = expression, scope, warnings

    def value(self, node: Any) -> Value:
        made = getattr(self, f"_{node.data}")(node, *node.children)
        return made if isinstance(made, Value) else Value(made[0], made[1], node)

    def _test(self, node: Tree[Token]) -> Term:
        return converted(self.value(node), Type.TRUTH)

    def _number(self, node: Tree[Token], digits: str) -> Value:
        if not isfinite(number := float(digits)):
            raise fault(tr("This number is too large."), node)
        return Value(self.builder.constant(number), Type.NUMBER, node, literal=str(digits))

    def _text(self, node: Tree[Token], token: str) -> Value:
        return self._literal(node, tidy(unquoted(token)))

    def _literal(self, node: Tree[Token], text: str) -> Value:
        # An empty cell is a missing one.
        term = self.builder.constant(text) if text else self.builder.missing(True)
        return Value(term, Type.TEXT, node, literal=text)

    def _typed_text(self, node: Tree[Token], word: Token, token: str) -> Result:
        if (type_ := _TYPE_WORDS.get(word.lower())) is None:
            raise fault(tr("A comparison is missing between these two."), node)
        return converted(self._text(node, token), type_), type_

    def _null(self, node: Tree[Token]) -> Value:
        return Value(self.builder.constant(nan), None, node)

    def _true(self, node: Tree[Token]) -> Result:
        return self.builder.constant(1).then(Code.EQUAL, 1), Type.TRUTH

    def _false(self, node: Tree[Token]) -> Result:
        return self.builder.constant(0).then(Code.EQUAL, 1), Type.TRUTH

    def _brackets(self, node: Tree[Token], inner: Tree[Token]) -> Value:
        return replace(self.value(inner), node=node)

    def _column(self, node: Tree[Token], token: Token) -> Value:
        if (found := self._scope.find(unquoted(token))) is None:
            raise self._no_column(token)
        definition, column = found
        term = self.builder.column(definition, column.is_nominal)
        return Value(term, TYPE_OF_KIND[column.kind], node, column)

    def _no_column(self, token: Token) -> ExpressionError:
        name, names = unquoted(token), list(self._scope.names)
        message = tr("There is no column {name}.").format(name=quoted(name))
        rest = self._expression[token.start_pos :].casefold()
        cut_short = [each for each in names if rest.startswith(each.casefold())]
        cut_short = [each for each in cut_short if len(each) > len(name)]
        if alike := cut_short or get_close_matches(name, names[:2_000], 1):
            hint = tr("Did you mean {name}?").format(name=name_text(max(alike, key=len)))
        else:
            hint = tr("A text needs single quotes, as in 'EU'.")
        return fault(f"{message} {hint}", token)

    def _compared(self, node: Any, subject: Value) -> Value:
        """Beside a column, “EU” is one of its values unless it names a column, as in SQLite."""
        if node.data == "column" and subject.column and node.children[0].type == "QUOTED":
            text = unquoted(node.children[0])
            if self._scope.find(text) is None and spelling_in(subject.column, text):
                return self._literal(node, text)
        return self.value(node)

    def _signed(self, node: Tree[Token], sign: str, inner: Tree[Token]) -> Value:
        value = self.value(inner)
        is_plus = sign in _PLUS
        if not is_plus and value.type is Type.NUMBER and value.literal:
            return self._number(node, f"-{value.literal}".removeprefix("--"))
        type_ = Type.TIME if value.type is Type.TIME else Type.NUMBER
        term = converted(value, type_)
        return Value(term if is_plus else -term, type_, node)

    def _sum(self, node: Tree[Token], first: Tree[Token], *rest: Any) -> Value:
        total = self.value(first)
        for sign, part in zip(rest[::2], rest[1::2], strict=True):
            total = Value(*added(total, self.value(part), sign in _PLUS), node)
        return total

    def _product(self, node: Tree[Token], first: Tree[Token], *rest: Any) -> Value:
        total = self.value(first)
        for sign, part in zip(rest[::2], rest[1::2], strict=True):
            total = Value(*multiplied(total, self.value(part), sign), node)
        return total

    def _power(self, node: Tree[Token], *parts: Tree[Token]) -> Result:
        return FUNCTIONS["POWER"].build(*map(self.value, parts))

    def _either(self, node: Tree[Token], *parts: Tree[Token]) -> Result:
        return self.builder.add(Code.OR, *map(self._test, parts)), Type.TRUTH

    def _both(self, node: Tree[Token], *parts: Tree[Token]) -> Result:
        return self.builder.add(Code.AND, *map(self._test, parts)), Type.TRUTH

    def _negated(self, node: Tree[Token], inner: Tree[Token]) -> Result:
        return ~self._test(inner), Type.TRUTH

    def _comparison(self, node: Tree[Token], left: Any, sign: str, right: Any) -> Result:
        subject = self.value(left)
        other, sign = self._compared(right, subject), _SIGNS.get(sign, str(sign))
        if other.type is None:
            raise fault(tr("Write IS NULL or IS NOT NULL to ask for missing cells."), node)
        if sign in _ORDERINGS:
            return _ORDERINGS[sign](*in_order(subject, other)), Type.TRUTH
        equal = self._equal(subject, [other])
        return equal if sign == "=" else ~equal, Type.TRUTH

    def _equal(self, subject: Value, others: list[Value]) -> Term:
        """Whether it equals any of the others."""
        if subject.literal is not None and len(others) == 1 and others[0].literal is None:
            subject, others = others[0], [subject]
        if (column := subject.column) and column.values:
            texts = [value.literal for value in others if value.literal is not None]
            if absent := [text for text in texts if not spelling_in(column, text)]:
                self._warnings.append(absent_text(column, absent))
        values = [subject, *(as_value_of(subject.column, value) for value in others)]
        type_ = common_type(values)
        term, *terms = (converted(v, type_.as_value) for v in values)
        constants = [self.builder.given(each) for each in terms]
        if len(terms) > 1 and None not in constants:
            return term.then(Code.AMONG, given=tuple(dict.fromkeys(constants)))
        tests = [term.then(Code.EQUAL, each) for each in terms]
        return self.builder.add(Code.OR, *tests) if len(tests) > 1 else tests[0]

    def _among(self, node: Tree[Token], left: Any, is_not: Any, listing: Any) -> Result:
        subject = self.value(left)
        test = self._equal(subject, [self._compared(each, subject) for each in listing.children])
        return ~test if is_not else test, Type.TRUTH

    def _between(self, node: Tree[Token], left: Any, is_not: Any, *ends: Any) -> Result:
        subject = self.value(left)
        term, low, high = in_order(subject, *(self._compared(end, subject) for end in ends))
        test = (term >= low).then(Code.AND, term <= high)
        return ~test if is_not else test, Type.TRUTH

    def _like(self, node: Tree[Token], left: Any, is_not: Any, pattern: str) -> Result:
        text = converted(self.value(left), Type.TEXT)
        test = text.then(Code.LIKE, given=unquoted(pattern).lower())
        return ~test if is_not else test, Type.TRUTH

    def _is_missing(self, node: Tree[Token], left: Any, is_not: Any) -> Result:
        value = self.value(left)
        term = converted(value, Type.NUMBER) if value.type is Type.TRUTH else value.term
        test = term.then(Code.IS_MISSING)
        return ~test if is_not else test, Type.TRUTH

    def _case(self, node: Tree[Token], left: Any, *parts: Any) -> Result:
        *whens, last = parts
        subject = left and self.value(left)
        tests = [
            self._equal(subject, [self._compared(test, subject)]) if subject else self._test(test)
            for test, _ in (when.children for when in whens)
        ]
        results = [self.value(when.children[1]) for when in whens]
        return chosen(tests, [*results, self.value(last) if last else self._null(node)])

    def _call(self, node: Tree[Token], word: Token, listing: Any) -> Result:
        name, parts = word.upper(), listing.children
        if (function := FUNCTIONS.get(name)) is None:
            message = tr("There is no function {name}. The functions are {names}.")
            names = ", ".join(name for name, each in FUNCTIONS.items() if each.help)
            raise fault(message.format(name=quoted(word), names=names), word)
        if len(parts) not in function.counts:
            message = tr("{name} is written like {example}.")
            raise fault(message.format(name=name, example=function.example), node)
        first = self._unit(parts[0]) if TAKE_A_UNIT.get(name) == len(parts) else None
        return function.build(first or self.value(parts[0]), *map(self.value, parts[1:]))

    def _unit(self, node: Any) -> Value:
        """It may be written with or without quotes."""
        if node.data == "column":
            return self._literal(node, unquoted(node.children[0]))
        return self.value(node)

    def _extract(self, node: Tree[Token], word: Token, unit: Any, inner: Any) -> Result:
        if word.upper() != "EXTRACT":
            raise fault(tr("Only EXTRACT takes FROM, as in EXTRACT(YEAR FROM date)."), word)
        return date_part(unit_of(self._unit(unit), list(DATE_PARTS)), self.value(inner))

    def _cast(self, node: Tree[Token], word: Token, inner: Any, name: Token, *_: Token) -> Result:
        value, wanted = self.value(inner), name.lower()
        if word.upper() != "CAST" or wanted not in (*_TYPE_WORDS, *_WHOLE_WORDS):
            raise fault(tr("CAST is written like CAST(x AS REAL), or INTEGER, TEXT or DATE."), node)
        if wanted in _WHOLE_WORDS:
            return truncated(converted(value, Type.NUMBER)), Type.NUMBER
        type_ = _TYPE_WORDS[wanted]
        return day_of(value) if wanted == "date" else (converted(value, type_), type_)
