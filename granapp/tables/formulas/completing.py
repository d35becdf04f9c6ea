"""What may be typed next in an expression."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from granapp.engine.messages import tr
from granapp.engine.model.schema import Column
from granapp.tables.columns.notes import kind_text
from granapp.tables.formulas.compiling import Scope
from granapp.tables.formulas.functions import FUNCTIONS
from granapp.tables.formulas.grammar import KEYWORDS, unquoted
from granapp.tables.formulas.writing import literal_text, name_text

MOST_OFFERED = 200
_MOST_WORDS = 8  # of a name that is typed without its quotes
_TOKEN = re.compile(r"""'(?:[^']|'')*'?|"(?:[^"]|"")*"?|[\w.]+|\S""")


class Completion(NamedTuple):
    text: str
    hint: str = ""


def completions(before: str, scope: Scope) -> tuple[int, list[Completion]]:
    """Given the text before the cursor: where the part to replace starts, and with what."""
    tokens = list(_TOKEN.finditer(before))
    if not tokens:
        return len(before), []
    last, start = tokens[-1][0], tokens[-1].start()
    if last[0] in "'\"":
        if last.count(last[0]) % 2 == 0:
            return len(before), []
        typed = unquoted(last + last[0])
        if last[0] == '"':
            return start, column_completions(scope, _matching(scope.names, typed))
        column = _compared_column([token[0] for token in tokens[:-1]], scope)
        values = _matching(column.values if column else (), typed)
        return start, [Completion(literal_text(value)) for value in values]
    if tokens[-1].end() < len(before) or not re.match(r"\w", last):
        return len(before), []
    for token in tokens[-_MOST_WORDS:-1]:
        typed = before[token.start() :].casefold()
        if names := [name for name in scope.names if name.casefold().startswith(typed)]:
            return token.start(), column_completions(scope, names)
    # Enter after a number, END or NULL must not bring a column.
    if last[0].isdigit() or last.upper() in KEYWORDS:
        return len(before), []
    words = [Completion(word) for word in KEYWORDS if word.startswith(last.upper())]
    columns = column_completions(scope, _matching(scope.names, last))
    n_first = sum(unquoted(each.text).casefold().startswith(last.casefold()) for each in columns)
    return start, [*columns[:n_first], *function_completions(last), *words, *columns[n_first:]]


def column_completions(scope: Scope, names: Iterable[str]) -> list[Completion]:
    columns = (found[1] for name in islice(names, MOST_OFFERED) if (found := scope.find(name)))
    return [Completion(name_text(c.name), kind_text(c.named_kind)) for c in columns]


def function_completions(typed: str = "") -> list[Completion]:
    return [
        Completion(f"{name}(", function_help(name))
        for name, function in FUNCTIONS.items()
        if function.help and name.startswith(typed.upper())
    ]


def function_help(name: str) -> str:
    function = FUNCTIONS[name]
    return f"{function.example}: {tr(function.help)}" if function.help else function.example


def open_function(before: str) -> str | None:
    """The function whose brackets the cursor is in."""
    tokens, opened = ["", *_TOKEN.findall(before)], []
    for place, token in enumerate(tokens):
        if token == "(":
            opened.append(tokens[place - 1].upper())
        elif token == ")" and opened:
            opened.pop()
    return next((name for name in reversed(opened) if name in FUNCTIONS), None)


def _matching(texts: Sequence[str], typed: str) -> list[str]:
    """Those that start with it, and then those that contain it."""
    typed = typed.casefold()
    starting = (text for text in texts if text.casefold().startswith(typed))
    containing = (text for text in texts if text.casefold().find(typed) > 0)
    return list(islice(chain(starting, containing), MOST_OFFERED))


def _compared_column(tokens: list[str], scope: Scope) -> Column | None:
    """The column that a text is about to be compared with."""
    if not tokens or tokens[-1].upper() in ("THEN", "ELSE", "LIKE"):
        return None
    for token in reversed(tokens):
        if re.match(r'[\w"]', token) and (found := scope.find(unquoted(token))):
            return found[1]
    return None
