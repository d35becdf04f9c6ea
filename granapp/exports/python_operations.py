"""The operations of formulas in exported Python. These are copied into it. None is missing."""

import math
import operator
from collections.abc import Callable
from typing import Any

from granapp.tables.formulas.patterns import is_like


def _unless_missing(operation: Callable[..., Any]) -> Callable[..., Any]:
    """The operation, but missing where an operand is, or where it has no finite result."""

    def result(*operands: Any) -> Any:
        try:
            value = None if None in operands else operation(*operands)
        except (ArithmeticError, ValueError):
            return None
        return None if isinstance(value, float) and not math.isfinite(value) else value

    return result


add = _unless_missing(operator.add)
subtract = _unless_missing(operator.sub)
multiply = _unless_missing(operator.mul)
divide = _unless_missing(operator.truediv)
power = _unless_missing(math.pow)
floor = _unless_missing(lambda x: float(math.floor(x)))
absolute = _unless_missing(abs)
square_root = _unless_missing(math.sqrt)
exponential = _unless_missing(math.exp)
natural_log = _unless_missing(math.log)
decimal_log = _unless_missing(math.log10)
less = _unless_missing(operator.lt)
at_most = _unless_missing(operator.le)
equal = _unless_missing(operator.eq)
negated = _unless_missing(operator.not_)
among = _unless_missing(lambda value, values: value in values)
like = _unless_missing(is_like)
score = _unless_missing(lambda text, numbers: numbers.get(text))
reword = _unless_missing(lambda text, words: words.get(text, text))
as_text = _unless_missing(lambda x: repr(x + 0.0).removesuffix(".0"))


def is_missing(value: Any) -> bool:
    return value is None


def all_of(*tests: bool | None) -> bool | None:
    return False if False in tests else None if None in tests else True


def any_of(*tests: bool | None) -> bool | None:
    return True if True in tests else None if None in tests else False


def first_true(*parts: Any) -> Any:
    """Tests and their results in turn, and then the result if no test is true."""
    return next((parts[at + 1] for at in range(0, len(parts) - 1, 2) if parts[at]), parts[-1])
