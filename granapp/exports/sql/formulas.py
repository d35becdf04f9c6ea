"""The operations of formulas in SQL. A missing value is NULL."""

from collections import defaultdict

from granapp.exports.sql.cells import case
from granapp.exports.sql.dialects import Dialect
from granapp.tables.formulas.program import Code, Operation

# Databases fail on what is undefined, or disagree about it, so they are never asked.
_TEMPLATES = {
    Code.ADD: "({0} + {1})",
    Code.SUBTRACT: "({0} - {1})",
    Code.MULTIPLY: "({0} * {1})",
    Code.DIVIDE: "({0} / NULLIF({1}, 0))",
    Code.POWER: (
        "POWER(CASE WHEN {0} = 0 THEN CASE WHEN {1} >= 0 THEN {0} END"
        " WHEN ({0} > 0 OR {1} = FLOOR({1})) AND {1} * {ln}(ABS(NULLIF({0}, 0))) < 709.78"
        " THEN CASE WHEN {1} * {ln}(ABS(NULLIF({0}, 0))) > -744 THEN {0} END END, {1})"
    ),
    Code.FLOOR: "FLOOR({0})",
    Code.ABS: "ABS({0})",
    Code.SQRT: "SQRT(CASE WHEN {0} >= 0 THEN {0} END)",
    Code.EXP: "EXP(CASE WHEN {0} < -744 THEN -744 WHEN {0} < 709.78 THEN {0} END)",
    Code.LN: "{ln}(CASE WHEN {0} > 0 THEN {0} END)",
    Code.LOG10: "LOG10(CASE WHEN {0} > 0 THEN {0} END)",
    Code.LESS: "({0} < {1})",
    Code.AT_MOST: "({0} <= {1})",
    Code.EQUAL: "({0} = {1})",
    Code.NOT: "(NOT {0})",
    Code.IS_MISSING: "({0} IS NULL)",
}
REPEAT_OPERANDS = frozenset(
    {Code.POWER, Code.SQRT, Code.EXP, Code.LN, Code.LOG10, Code.SCORE, Code.REWORD, Code.AS_TEXT}
)
_WHOLE = "{0} = FLOOR({0}) AND ABS({0}) < 1e15"


def spelt(sql: Dialect, operation: Operation, operands: list[str]) -> str:
    code, given = operation.code, operation.given
    if code in _TEMPLATES:
        return _TEMPLATES[code].format(*operands, ln=sql.natural_log)
    match code:
        case Code.NUMBER | Code.TEXT:
            return constant(sql, given, code is Code.TEXT)
        case Code.AND | Code.OR:
            return f"({f' {code.name} '.join(operands)})"
        case Code.CASE:
            return case(*zip(operands[:-1:2], operands[1::2], strict=True), otherwise=operands[-1])
        case Code.AMONG:
            return _among(sql, operands[0], given)
        case Code.LIKE:
            return _like(sql, operands[0], given)
        case Code.AS_TEXT:
            return case((_WHOLE.format(operands[0]), sql.whole_number_text(operands[0])))
    groups = defaultdict(list)
    for text, result in given:
        groups[result].append(text)
    is_text = code is Code.REWORD
    whens = [(_among(sql, operands[0], t), constant(sql, r, is_text)) for r, t in groups.items()]
    return case(*whens, otherwise=operands[0] if is_text else constant(sql, None, False))


def has_no_exact_text(number: str) -> str:
    """Databases write fractions with other digits than GranApp does."""
    return f"NOT ({_WHOLE.format(number)})"


def constant(sql: Dialect, given: float | str | None, is_text: bool) -> str:
    """It has a type: a bare NULL has none, and PostgreSQL would reckon with 0.1e0 as a decimal."""
    if is_text:
        return sql.as_text("NULL", False) if given is None else sql.text(str(given))
    return sql.as_number("NULL" if given is None else sql.number(float(given)))


def _among(sql: Dialect, value: str, choices: list[str] | tuple[float | str, ...]) -> str:
    listed = (sql.text(each) if isinstance(each, str) else sql.number(each) for each in choices)
    return f"({value} IN ({', '.join(listed)}))"


def _like(sql: Dialect, text: str, pattern: str) -> str:
    # SQLite lowers only A to Z.
    for letter in sorted({c for c in pattern if not c.isascii() and c.upper().lower() == c}):
        if letter.upper() != letter:
            text = f"REPLACE({text}, {sql.text(letter.upper())}, {sql.text(letter)})"
    escaped = pattern.replace("!", "!!").replace("[", sql.bracket_in_pattern)
    return f"(LOWER({text}) LIKE {sql.text(escaped)} ESCAPE '!')"
