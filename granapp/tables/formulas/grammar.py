"""From an expression's text to its parse tree."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.tables.columns.spelling import quoted

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_LENGTH = 20_000
MAX_DEPTH = 50
KEYWORDS = (
    *("AND", "OR", "NOT", "IN", "IS", "NULL", "TRUE", "FALSE", "BETWEEN", "LIKE"),
    *("CASE", "WHEN", "THEN", "ELSE", "END", "FROM", "AS"),
)
NAME = r"[^\W\d][\w.]*"

# Chinese input methods type full-width brackets and commas, and word processors curl quotes.
_GRAMMAR = rf"""
?either: both (_OR both)*
?both: negation (_AND negation)*
?negation: _NOT negation -> negated
    | test
?test: sum
    | sum COMPARISON sum -> comparison
    | sum [not_] _IN _OPEN listing _CLOSE -> among
    | sum [not_] _BETWEEN sum _AND sum -> between
    | sum [not_] _LIKE TEXT -> like
    | sum _IS [not_] _NULL -> is_missing
not_: _NOT
?sum: product (SIGN product)*
?product: signed (TIMES signed)*
?signed: SIGN signed | power
?power: atom (_POWER signed)?
?atom: NUMBER -> number
    | (TEXT | DAY | CLOCK) -> text
    | (NAME | QUOTED) -> column
    | NAME TEXT -> typed_text
    | _NULL -> null
    | _TRUE -> true
    | _FALSE -> false
    | NAME _OPEN listing _CLOSE -> call
    | NAME _OPEN either _FROM either _CLOSE -> extract
    | NAME _OPEN either _AS NAME+ _CLOSE -> cast
    | _CASE [either] when+ [_ELSE either] _END -> case
    | _OPEN either _CLOSE -> brackets
when: _WHEN either _THEN either
listing: either (_COMMA either)*

NAME: /{NAME}/
QUOTED: /"([^"]|"")+"|`[^`]+`|\[[^\]]+\]|“[^”]+”/
TEXT: /'([^']|'')*'|‘[^’]*’/
DAY.2: /[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?![\w.])/
CLOCK.2: /[0-9]+:[0-9]{{2}}(:[0-9]{{2}})?/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?/i
COMPARISON: /<=|>=|<>|!=|==|[=<>≤≥≠＝＜＞]/
SIGN: /[-+−＋－]/
TIMES: /[*\/%×÷＊／]/
_POWER.2: /\^|\*\*/
_OPEN: /[(（]/
_CLOSE: /[)）]/
_COMMA: /[,，]/
%ignore /\s+/
""" + "\n".join(rf"_{word}.2: /{word}(?![\w.])/i" for word in KEYWORDS)


class ExpressionError(InputError):
    """It says which characters of the expression are at fault."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.start, self.end = start, end


def fault(message: str, place: Tree[Token] | Token) -> ExpressionError:
    span: Any = getattr(place, "meta", place)
    return ExpressionError(message, span.start_pos or 0, span.end_pos or 0)


def unquoted(token: str) -> str:
    """A name or a text without its quotes."""
    if token[0] in "\"'":
        return token[1:-1].replace(2 * token[0], token[0])
    return token[1:-1] if token[0] in "`[“‘" else str(token)


@lru_cache(maxsize=64)
def parse(expression: str) -> Tree[Token]:
    from lark import Tree, UnexpectedInput

    if len(expression) > MAX_LENGTH:
        message = tr("An expression can have at most {limit:,} characters.")
        raise ExpressionError(message.format(limit=MAX_LENGTH), MAX_LENGTH, len(expression))
    if expression.encode(errors="replace").decode() != expression:
        raise ExpressionError(tr("The expression is not valid Unicode."))
    if not expression.strip():
        raise ExpressionError(tr("The expression is empty."))
    try:
        root = _parser().parse(expression)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        is_at_end = token is not None and token.type == "$END"
        start = len(expression) if is_at_end else error.pos_in_stream or 0
        raise _syntax_error(expression, start, len(token or "?"), error) from None
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [part for node in level for part in node.children if isinstance(part, Tree)]
    if level:
        message = tr("An expression can be nested at most {limit} levels deep.")
        raise fault(message.format(limit=MAX_DEPTH), level[0])
    return root


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, start="either", parser="lalr", propagate_positions=True)


def _syntax_error(expression: str, start: int, length: int, error: Exception) -> ExpressionError:
    found = expression[start : start + length]
    if not found:
        accepted = getattr(error, "accepts", ())
        message = tr("The expression ends too early.")
        if "_CLOSE" in accepted:
            message = tr("A closing bracket is missing.")
        elif "_END" in accepted:
            message = tr("CASE needs an END.")
        return ExpressionError(message, len(expression.rstrip()) - 1, len(expression.rstrip()))
    if found in "'\"`[“‘":
        return ExpressionError(tr("This quote is never closed."), start, len(expression))
    message = tr("{text} does not fit here.").format(text=quoted(found))
    if found[0].isalnum() and expression[:start].rstrip()[-1:].isalnum():
        message += " " + tr("A name with spaces needs double quotes, and a text single ones.")
    return ExpressionError(message, start, start + length)
