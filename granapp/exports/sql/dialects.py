"""What each database spells in its own way.

A query reads cells in steps. Each step names a few expressions, which later steps may use.
"""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias

Step: TypeAlias = dict[str, str]  # names, and their expressions
HELPER_NAME = re.compile(r"\b_[0-9]+_[a-z]+\b")
# A NUL ends a statement, a carriage return does not survive being read as a text file, a backslash
# is an escape under some settings, and a no-break space cannot be seen.
_UNSAFE = re.compile("([\0\r\\\\\xa0])")


class Dialect:
    """PostgreSQL, which is closest to the standard."""

    substring_function, length_function = "SUBSTR", "LENGTH"
    cast_function, double, whole = "CAST", "DOUBLE PRECISION", "BIGINT"
    character = "CHR({})"
    natural_log, bracket_in_pattern = "LN", "["
    stores_nul = False

    def name(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def text(self, text: str) -> str:
        parts = [
            self.character.format(ord(part)) if place % 2 else self._quoted(part)
            for place, part in enumerate(_UNSAFE.split(text))
            if part or not text
        ]
        return self.joined(*parts) if len(parts) > 1 else parts[0]

    def _quoted(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    def number(self, number: float) -> str:
        # With an exponent it is a double, and not a decimal that is rounded a second time.
        return repr(number) if "e" in repr(number) else f"{number!r}e0"

    def joined(self, *texts: str) -> str:
        return f"({' || '.join(texts)})"

    def part(self, text: str, start: int | str, length: int | str = 999) -> str:
        return f"{self.substring_function}({text}, {start}, {length})"

    def length(self, text: str) -> str:
        return f"{self.length_function}({text})"

    def matches(self, text: str, glob: str) -> str:
        """`glob` has * for any text, and brackets around every character that is special."""
        return f"{text} ~ '{_regex(glob)}'"

    def as_text(self, cell: str, is_date: bool) -> str:
        """Of any type, with every digit of a number, and compared character by character."""
        return f'CAST({cell} AS TEXT) COLLATE "C"'

    def is_number(self, cell: str) -> str | None:
        """Whether the cell's type is numeric. None if the dialect cannot ask."""
        return f"CAST(pg_typeof({cell}) AS TEXT) IN ('numeric', 'real', 'double precision')"

    def as_number(self, text: str) -> str:
        return f"{self.cast_function}({text} AS {self.double})"

    def whole_number_text(self, number: str) -> str:
        return self.as_text(f"CAST({number} AS {self.whole})", False)

    def exactly(self, cell: str, number: str) -> str:
        """`number`, which was read from the cell's text; or the cell, if its text loses digits."""
        return number

    def days(self, iso_date: str) -> str:
        """Since 1970."""
        return f"({self.cast_function}({iso_date} AS DATE) - DATE '1970-01-01')"

    def opening(self, steps: list[Step]) -> Iterator[str]:
        """What comes before the tree's CASE."""
        yield "SELECT data.*,"

    def closing(self, steps: list[Step]) -> Iterator[str]:
        yield "AS prediction FROM data"
        for number, step in enumerate(steps):
            yield from self._joined_step(step, f"step{number}")

    def _joined_step(self, step: Step, alias: str) -> Iterator[str]:
        # OFFSET keeps the planner from copying each expression to every place that uses it.
        yield from ("CROSS JOIN LATERAL (SELECT", _listed(step), f"OFFSET 0) AS {alias}")


class DuckDB(Dialect):
    cast_function, stores_nul = "TRY_CAST", True

    def matches(self, text: str, glob: str) -> str:
        return f"regexp_matches({text}, '{_regex(glob)}')"

    def is_number(self, cell: str) -> str:
        return f"regexp_matches(typeof({cell}), '^(DOUBLE|FLOAT|DECIMAL)')"

    def opening(self, steps: list[Step]) -> Iterator[str]:
        # A lateral join would lose the order of the rows.
        names = ", ".join(name for step in steps for name in step)
        yield f"SELECT * EXCLUDE ({names})," if names else "SELECT *,"

    def closing(self, steps: list[Step]) -> Iterator[str]:
        yield "AS prediction FROM"
        for step in reversed(steps):
            yield from ("(SELECT *,", _listed(step), "FROM")
        yield "data" + ")" * len(steps)


class SQLite(Dialect):
    double, character, stores_nul = "REAL", "char({})", True

    def number(self, number: float) -> str:
        # SQLite rounds twice, so the shortest digits can go astray when they lie almost halfway
        # between two floats.
        is_safe = abs(Fraction(repr(number)) - Fraction(number)) <= 0.495 * math.ulp(number)
        return repr(number) if is_safe else f"{number:.18g}"

    def matches(self, text: str, glob: str) -> str:
        return f"{text} GLOB '{glob}'"

    def as_text(self, cell: str, is_date: bool) -> str:
        return f"CAST({cell} AS TEXT) COLLATE BINARY"

    def is_number(self, cell: str) -> str:
        return f"typeof({cell}) = 'real'"

    def exactly(self, cell: str, number: str) -> str:
        return f"CASE WHEN {self.is_number(cell)} THEN {cell} ELSE {number} END"

    def days(self, iso_date: str) -> str:
        return f"(julianday({iso_date}) - 2440587.5)"

    def opening(self, steps: list[Step]) -> Iterator[str]:
        yield "SELECT *, ("
        # A result has at most 2,000 columns, so each step passes on only what is still needed.
        last_use = {
            name: number
            for number, step in enumerate(steps)
            for name in HELPER_NAME.findall(" ".join(step.values()))
        }
        kept: list[str] = []
        for number, step in enumerate(steps):
            kept = [n for n in kept if last_use.get(n, 0) > number or is_result(n)]
            source = f"FROM step{number - 1} " if number else ""
            yield f"{',' if number else 'WITH'} step{number} AS (SELECT" + "".join(
                f" {name}," for name in kept
            )
            # OFFSET keeps the planner from copying each expression to every place that uses it.
            yield from (_listed(step), f"{source}LIMIT 1 OFFSET 0)")
            kept += step
        yield "SELECT"

    def closing(self, steps: list[Step]) -> Iterator[str]:
        yield f"FROM step{len(steps) - 1}" * bool(steps) + ") AS prediction FROM data"


class MySQL(Dialect):
    """MariaDB too. It has no lateral subqueries, but JSON_TABLE does their work in both."""

    length_function, double, stores_nul = "CHAR_LENGTH", "DOUBLE", True
    whole = "SIGNED"

    def name(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def text(self, text: str) -> str:
        if _UNSAFE.search(text):
            return f"_utf8mb4 X'{text.encode().hex()}'"
        return ("" if text.isascii() else "_utf8mb4") + self._quoted(text)

    def joined(self, *texts: str) -> str:
        return f"CONCAT({', '.join(texts)})"

    def matches(self, text: str, glob: str) -> str:
        return f"{text} REGEXP '{_regex(glob)}'"

    def as_text(self, cell: str, is_date: bool) -> str:
        return f"CAST({cell} AS CHAR CHARACTER SET utf8mb4) COLLATE utf8mb4_bin"

    def is_number(self, cell: str) -> str:
        return f"CHARSET({cell}) = 'binary'"

    def days(self, iso_date: str) -> str:
        return f"DATEDIFF({iso_date}, '1970-01-01')"

    def _joined_step(self, step: Step, alias: str) -> Iterator[str]:
        yield "CROSS JOIN JSON_TABLE(JSON_ARRAY("
        yield ",\n".join(f"  {expression}" for expression in step.values())
        yield "), '$' COLUMNS ("
        text = "TEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin"
        yield ",\n".join(
            f"  {name} {'DOUBLE' if is_result(name) else text} PATH '$[{place}]'"
            for place, name in enumerate(step)
        )
        yield f")) AS {alias}"


class SQLServer(Dialect):
    substring_function, length_function = "SUBSTRING", "LEN"
    cast_function, double, character = "TRY_CAST", "FLOAT", "NCHAR({})"
    natural_log, bracket_in_pattern = "LOG", "!["
    stores_nul = True

    def name(self, name: str) -> str:
        return "[" + name.replace("]", "]]") + "]"

    def _quoted(self, text: str) -> str:
        return "N" + super()._quoted(text)

    def joined(self, *texts: str) -> str:
        return f"CONCAT({', '.join(texts)})"

    def matches(self, text: str, glob: str) -> str:
        return f"{text} LIKE N'{glob.replace('*', '%')}'"

    def as_text(self, cell: str, is_date: bool) -> str:
        # Style 126 is ISO 8601 for dates, and style 3 keeps all 17 digits of a float.
        style = 126 if is_date else 3
        return f"CONVERT(NVARCHAR(4000), {cell}, {style}) COLLATE Latin1_General_100_BIN2"

    def is_number(self, cell: str) -> None:
        return None

    def days(self, iso_date: str) -> str:
        return f"DATEDIFF(day, '19700101', TRY_CAST({iso_date} AS DATE))"

    def _joined_step(self, step: Step, alias: str) -> Iterator[str]:
        yield from ("CROSS APPLY (SELECT", _listed(step), f") AS {alias}")


DIALECTS = {
    "sqlite": SQLite(),
    "postgresql": Dialect(),
    "duckdb": DuckDB(),
    "mysql": MySQL(),
    "sqlserver": SQLServer(),
}


def is_result(name: str) -> bool:
    """Whether the tree asks about it. Results are numbers, and all else in the steps is text."""
    return name.endswith(("_value", "_filled"))


def _listed(step: Step) -> str:
    return ",\n".join(f"  {expression} AS {name}" for name, expression in step.items())


def _regex(glob: str) -> str:
    return f"^{glob}$".replace("*", ".*").replace("^.*", "").replace(".*$", "")
