"""The steps by which SQL reads a cell, and how it reads a nominal one.

SQL reads the usual spellings exactly as GranApp does. It refuses the rest, and never guesses.
"""

from collections import defaultdict
from collections.abc import Iterable

from granapp.engine.model.schema import MISSING, UNSEEN, Column, Kind
from granapp.exports.sql.dialects import Dialect, Step
from granapp.tables.columns.spelling import NO_NUMBER, NO_VALUE, TRUTHS, folded, tidy, whole_number
from granapp.tables.columns.values import ValueMatcher

NOT_PLAIN = "*[^ -~]*"  # it has more than printable ASCII


class CellReader:
    """Gathers one column's steps. Each name that it gives is an expression for later steps."""

    def __init__(
        self,
        sql: Dialect,
        column: Column,
        place: int,
        markers: tuple[str, ...],
        made: str | None = None,
    ) -> None:
        """`made` is the cell, if an earlier step made it."""
        self.sql, self.column, self._place = sql, column, place
        self.markers = (*markers, *(f"{m}.0" for m in markers if whole_number(f"{m}.0")))
        self.steps: list[Step] = []
        # With the table's name, an absent column is an error. Without it, SQLite reads it as text.
        self.cell = made or f"data.{sql.name(column.name)}"
        is_date = column.kind in (Kind.DATE, Kind.TIME)
        self.raw = f"COALESCE({sql.as_text(self.cell, is_date)}, '')"
        self.trimmed = f"LTRIM(RTRIM(REPLACE({self.raw}, {sql.text(chr(0xA0))}, ' ')))"

    def step(self, **expressions: str) -> list[str]:
        self.steps.append({f"_{self._place}_{name}": sql for name, sql in expressions.items()})
        return list(self.steps[-1])

    def like(self, text: str, *globs: str) -> str:
        """Whether it matches any of the globs, in which # stands for a digit."""
        tests = [self.sql.matches(text, glob.replace("#", "[0-9]")) for glob in globs]
        return f"({' OR '.join(tests)})"

    def among(self, text: str, choices: Iterable[str]) -> str:
        return f"{text} IN ({', '.join(map(self.sql.text, sorted(set(choices))))})"


def case(*pairs: tuple[str, str], otherwise: str = "NULL") -> str:
    whens = "".join(f"\n    WHEN {test} THEN {result}" for test, result in pairs)
    return f"CASE{whens}\n    ELSE {otherwise} END" if pairs else otherwise


def read_code(reader: CellReader) -> str:
    """The value's code, MISSING or UNSEEN; or NULL if SQL cannot tell."""
    column, sql = reader.column, reader.sql
    matcher = ValueMatcher(column.values, reader.markers, column.convention.is_literal)
    # Values from Python may be empty or have spaces around them. Spaces at the end count in a
    # comparison only if something follows them.
    untidy = {v: code for code, v in enumerate(column.values) if v != tidy(v) or not v}
    untidy = {v: code for v, code in untidy.items() if sql.stores_nul or "\0" not in v}
    whole = case((f"{reader.cell} IS NULL", "''"), otherwise=sql.joined(reader.raw, "'|'"))
    text, *raw = reader.step(text=reader.trimmed, **({"raw": whole} if untidy else {}))
    whens = [(f"{raw[0]} = ''", str(MISSING))] if untidy else []
    whens += [(f"{raw[0]} = {sql.text(v + '|')}", str(code)) for v, code in untidy.items()]

    # Databases disagree on the case of letters beyond ASCII, so those spellings are listed.
    spellings = {*column.values, *column.spellings, *NO_VALUE, *NO_NUMBER, *reader.markers, "NA"}
    spellings |= {
        change(value)
        for value in column.values
        if not value.isascii()
        for change in (str.lower, str.upper, str.title)
    }
    exact = {
        spelling: matcher.code(spelling)
        for spelling in spellings
        if spelling == spelling.strip(" ") and "\0" not in spelling
        if not _is_plain(spelling) or matcher.code(spelling) != matcher.loose_code(spelling)
    }
    keys = {whole_number(value) or folded(value) for value in column.values}
    keys |= {*TRUTHS, *TRUTHS.values()}
    keys |= {end for key in keys for end in (f"{key}.", f"{key}.0")} | NO_NUMBER
    loose = {key: code for key in keys if (code := matcher.loose_code(key)) != UNSEEN}
    whens += _by_code(reader, text, exact)
    whens.append((reader.like(text, NOT_PLAIN), "NULL"))
    whens += _by_code(reader, f"LOWER({text})", {k: c for k, c in loose.items() if _is_plain(k)})
    if any(map(whole_number, (*loose, *reader.markers))):
        whens.append((reader.like(text, "*#[.,]0*"), "NULL"))  # it may be 7 written as 7,00
    return reader.step(value=case(*whens, otherwise=str(UNSEEN)))[0]


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable() and text == text.strip()


def _by_code(reader: CellReader, text: str, codes: dict[str, int]) -> list[tuple[str, str]]:
    groups = defaultdict(list)
    for spelling, code in codes.items():
        groups[code].append(spelling)
    return [(reader.among(text, groups[code]), str(code)) for code in sorted(groups)]
