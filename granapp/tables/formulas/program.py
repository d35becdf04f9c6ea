"""A program: a list of the few operations that NumPy, exported Python and SQL all carry out.

Every function of the language is built from these, so the three cannot disagree about it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from math import nan
from typing import Any, NamedTuple, TypeAlias

from granapp.engine.model.schema import Kind


class Type(Enum):
    NUMBER = auto()
    DATE = auto()  # seconds since 1970
    TIME = auto()  # seconds
    TEXT = auto()
    TRUTH = auto()

    @property
    def as_measure(self) -> "Type":
        """In sums and orderings, all but dates and times are numbers."""
        return self if self in (Type.DATE, Type.TIME) else Type.NUMBER

    @property
    def as_value(self) -> "Type":
        """Outside a condition, a truth is 1 or 0."""
        return Type.NUMBER if self is Type.TRUTH else self


TYPE_OF_KIND = {
    Kind.NOMINAL: Type.TEXT,
    Kind.NUMERIC: Type.NUMBER,
    Kind.DATE: Type.DATE,
    Kind.TIME: Type.TIME,
}
KIND_OF_TYPE = {Type.TRUTH: Kind.NOMINAL} | {type_: kind for kind, type_ in TYPE_OF_KIND.items()}


class Code(Enum):
    """A missing or undefined operand or result is missing, unless the comment says otherwise."""

    COLUMN = auto()  # `given` is the number of its definition
    NUMBER = auto()  # `given`, or missing for None
    TEXT = auto()  # likewise
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    POWER = auto()
    FLOOR = auto()
    ABS = auto()
    SQRT = auto()
    EXP = auto()
    LN = auto()
    LOG10 = auto()
    LESS = auto()
    AT_MOST = auto()
    EQUAL = auto()  # of two numbers or of two texts
    AND = auto()  # false if any operand is
    OR = auto()  # true if any operand is
    NOT = auto()
    IS_MISSING = auto()  # never missing
    CASE = auto()  # pairs of a test and a result, and then the result if no test is true
    AMONG = auto()  # whether a number or a text is one of `given`
    LIKE = auto()  # `given` is SQL's pattern in lower case
    SCORE = auto()  # the number that the pairs in `given` have for a text
    REWORD = auto()  # the text that they have for it, or else the text itself
    AS_TEXT = auto()  # a number's shortest digits


TESTS = {
    *(Code.LESS, Code.AT_MOST, Code.EQUAL, Code.AND, Code.OR, Code.NOT),
    *(Code.IS_MISSING, Code.AMONG, Code.LIKE),
}


class Operation(NamedTuple):
    code: Code
    operands: tuple[int, ...]  # the places of earlier operations
    given: Any = None
    is_text: bool = False


@dataclass(frozen=True)
class Program:
    operations: tuple[Operation, ...]  # the last one gives the result
    type: Type

    @property
    def columns(self) -> tuple[int, ...]:
        """The definitions that it reads."""
        return tuple(each.given for each in self.operations if each.code is Code.COLUMN)


@dataclass(frozen=True, eq=False)
class Term:
    """An operation of a program that is being built. Arithmetic on terms adds operations."""

    builder: "Builder"
    place: int

    def then(self, code: Code, *others: "Operand", given: Any = None) -> "Term":
        return self.builder.add(code, self, *others, given=given)

    def __add__(self, other: "Operand") -> "Term":
        return self.then(Code.ADD, other)

    def __sub__(self, other: "Operand") -> "Term":
        return self.then(Code.SUBTRACT, other)

    def __mul__(self, other: "Operand") -> "Term":
        return self.then(Code.MULTIPLY, other)

    def __truediv__(self, other: "Operand") -> "Term":
        return self.then(Code.DIVIDE, other)

    def __floordiv__(self, other: "Operand") -> "Term":
        return (self / other).then(Code.FLOOR)

    def __mod__(self, other: "Operand") -> "Term":
        return self - self // other * other

    def __neg__(self) -> "Term":
        return self.builder.add(Code.SUBTRACT, 0, self)

    def __abs__(self) -> "Term":
        return self.then(Code.ABS)

    def __lt__(self, other: "Operand") -> "Term":
        return self.then(Code.LESS, other)

    def __le__(self, other: "Operand") -> "Term":
        return self.then(Code.AT_MOST, other)

    def __gt__(self, other: "Operand") -> "Term":
        return self.builder.add(Code.LESS, other, self)

    def __ge__(self, other: "Operand") -> "Term":
        return self.builder.add(Code.AT_MOST, other, self)

    def __invert__(self) -> "Term":
        return self.then(Code.NOT)

    def pick(self, if_true: "Operand", otherwise: "Operand") -> "Term":
        return self.then(Code.CASE, if_true, otherwise)

    def decide(self, if_true: float | str, if_false: float | str) -> "Term":
        """Missing where this test is."""
        missing = self.builder.missing(isinstance(if_true, str))
        return self.then(Code.CASE, if_true, ~self, if_false, missing)

    def look_up(self, code: Code, pairs: Mapping[str, Any]) -> "Term":
        return self.then(code, given=tuple(pairs.items()))


Operand: TypeAlias = Term | float | str  # NaN is a missing number


class Builder:
    """An operation that is asked for twice is made once."""

    def __init__(self) -> None:
        self._places: dict[Operation, int] = {}
        self._operations: list[Operation] = []

    def column(self, definition: int, is_text: bool) -> Term:
        return self._term(Operation(Code.COLUMN, (), definition, is_text))

    def missing(self, is_text: bool) -> Term:
        return self._term(Operation(Code.TEXT, (), None, True)) if is_text else self.constant(nan)

    def constant(self, operand: Operand) -> Term:
        if isinstance(operand, Term):
            return operand
        if isinstance(operand, str):
            return self._term(Operation(Code.TEXT, (), operand, True))
        number = float(operand) if operand == operand else None
        return self._term(Operation(Code.NUMBER, (), number))

    def given(self, term: Term) -> float | str | None:
        """The term's value, if it is a constant."""
        operation = self._operations[term.place]
        return operation.given if operation.code in (Code.NUMBER, Code.TEXT) else None

    def add(self, code: Code, *operands: Operand, given: Any = None) -> Term:
        places = tuple(self.constant(operand).place for operand in operands)
        is_text = code in (Code.REWORD, Code.AS_TEXT) or (
            code is Code.CASE and self._operations[places[-1]].is_text
        )
        return self._term(Operation(code, places, given, is_text))

    def case(self, pairs: Iterable[tuple[Term, Operand]], otherwise: Operand) -> Term:
        operands = [operand for pair in pairs for operand in pair]
        return self.add(Code.CASE, *operands, otherwise) if operands else self.constant(otherwise)

    def program(self, result: Term, type_: Type) -> Program:
        """Of the operations that the result needs."""
        needed = {result.place}
        for place in range(result.place, -1, -1):
            if place in needed:
                needed.update(self._operations[place].operands)
        moved = {old: new for new, old in enumerate(sorted(needed))}
        kept = (self._operations[place] for place in moved)
        return Program(
            tuple(o._replace(operands=tuple(moved[p] for p in o.operands)) for o in kept), type_
        )

    def _term(self, operation: Operation) -> Term:
        if operation not in self._places:
            self._places[operation] = len(self._operations)
            self._operations.append(operation)
        return Term(self, self._places[operation])
