import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from granapp.engine.errors import InputError
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Filter, Formula
from granapp.tables.formulas.grammar import MAX_DEPTH, MAX_LENGTH
from granapp.tables.formulas.writing import split_definition
from granapp.tables.reading import table_from_text
from tests.tables.random_steps import Expressions, loans

SMALL = """x,y,name,size,paid,day,at,unit price,class
1,0,Mrs. Lee,low,yes,2024-02-29,08:30,2.5,a
-7,2,Mr. Roy,high,no,2023-12-31,23:59:30,,b
,4,Ms. Émile,medium,,2024-01-01,,4,a
"""


def small():
    table = table_from_text(SMALL, "small").with_target("class").with_kind("size", Kind.ORDINAL)
    return table.with_order("size", ["low", "medium", "high"])


def cells(table, expression):
    column = table.with_step(Formula("made", expression)).column("made")
    return column.source.texts_of(slice(None))


@pytest.fixture(scope="module")
def sqlite_and_table():
    frame = loans(120, 0)
    with closing(sqlite3.connect(":memory:")) as database:
        types = dict.fromkeys(["debt", "net income", "age"], "REAL")
        frame.replace("", None).to_sql("data", database, dtype=types)
        yield database, table_from_text(frame.to_csv(index=False), "loans").with_target("late")


@pytest.mark.parametrize("seed", range(40))
def test_expressions_give_what_sqlite_gives(sqlite_and_table, seed):
    database, table = sqlite_and_table
    expressions = Expressions(seed, is_plain=True)
    number, word, test = expressions.number(3), expressions.word(3), expressions.test(3)
    numbers, words, tests = zip(
        *database.execute(f"SELECT {number}, {word}, {test} FROM data"), strict=True
    )
    ours = [float(text or "nan") for text in cells(table, number)]
    np.testing.assert_allclose(ours, np.array(numbers, float), rtol=1e-12, err_msg=number)
    assert cells(table, word) == [each or "" for each in words], word
    assert cells(table, test) == [{None: "", 0: "false", 1: "true"}[t] for t in tests], test
    if any(tests):
        assert table.with_step(Filter(test)).file_rows.tolist() == [
            row for row, is_true in enumerate(tests) if is_true
        ]


def test_parts_of_dates_are_those_of_the_calendar():
    rng = np.random.default_rng(0)
    ends = [datetime(year, 2, 28) + timedelta(n) for year in (1900, 2000, 2024) for n in (0, 1, 2)]
    seconds = rng.integers(0, 16e9, 3_000).tolist()
    starts = ends + [datetime(1700, 1, 1) + timedelta(seconds=each) for each in seconds]
    ends = starts[::-1]
    frame = pd.DataFrame({"a": starts, "b": ends, "y": np.arange(len(starts)) % 2})
    table = table_from_text(frame.to_csv(index=False), "days").with_target("y")
    for expression, expected in {
        "YEAR(a)": lambda a, b: a.year,
        "QUARTER(a)": lambda a, b: (a.month + 2) // 3,
        "EXTRACT(MONTH FROM a)": lambda a, b: a.month,
        "DATE_PART('day', a)": lambda a, b: a.day,
        "WEEKDAY(a)": lambda a, b: a.isoweekday(),
        "HOUR(a) * 10000 + MINUTE(a) * 100 + SECOND(a)": lambda a, b: int(f"{a:%H%M%S}"),
        "b - a": lambda a, b: (b - a) / timedelta(1),
        "DATEDIFF(b, a)": lambda a, b: (b.date() - a.date()).days,
        "DATEDIFF('year', a, b)": lambda a, b: b.year - a.year,
        "AGE(a, b)": lambda a, b: b.year - a.year - ((b.month, b.day) < (a.month, a.day)),
    }.items():
        assert list(map(float, cells(table, expression))) == list(map(expected, starts, ends))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("x / y", "|-3.5|"),
        ("x % 3 + 2 ^ 2", "5|3|"),
        ("-2 ^ 2 + 0 * y", "-4|-4|-4"),
        ("POWER(x, 0)", "1|1|"),
        ("SQRT(x) + LN(y)", "||"),
        ("EXP(1000 * y)", "1||"),
        ("ROUND(x / 2) + ROUND(1234, -2)", "1201|1196|"),
        ("CAST(x / 2 AS INTEGER)", "0|-3|"),
        ('"unit price" * 2 + [Unit Price] + `unit_price`', "10||16"),
        ("size >= 'Medium'", "false|true|true"),
        ('size = "low" OR size = ‘high’', "true|true|false"),
        ("paid AND y ≥ 0", "true|false|"),
        ("paid + 1", "2|1|"),
        ("paid = TRUE", "true|false|"),
        ("name LIKE 'mr%'", "true|true|false"),
        ("name LIKE '%éMILE'", "false|false|true"),
        ("CASE WHEN x > 0 THEN 'some' ELSE x END", "some|-7|"),
        ("CASE WHEN x > 0 THEN 'high' ELSE 'low' END", "high|low|low"),
        ("day + 1", "2024-03-01|2024-01-01|2024-01-02"),
        ("day + at", "2024-02-29 08:30|2023-12-31 23:59:30|"),
        ("day - DATE '2024-01-01'", "59|-1|0"),
        ("day >= 2024-01-01 AND at < 12:00", "true|false|"),
        ("HOUR（at）", "8|23|"),
        ("1", "1|1|1"),
    ],
)
def test_an_expression_means_what_people_mean(expression, expected):
    assert "|".join(cells(small(), expression)) == expected


@pytest.mark.parametrize(
    ("expression", "at_fault", "cause"),
    [
        ("x + heigth", "heigth", "no column"),
        ("x + sizes", "sizes", "Did you mean size"),
        ("unit price * 2", "price", "double quotes"),
        ("name = Roy", "Roy", "single quotes"),
        ("(x + 1", "1", "bracket"),
        ("CASE WHEN x > 1 THEN 2", "2", "END"),
        ("name = 'Roy", "'Roy", "never closed"),
        ("x + name", "name", "is a category"),
        ("day * 2", "day", "is a date"),
        ("day > 2024", "2024", "a date is needed"),
        ("day > 'soon'", "'soon'", "2024-01-31"),
        ("name < 'K'", "name", "no order"),
        ("size < 'huge'", "'huge'", "no place in the order"),
        ("x = NULL", "x = NULL", "IS NULL"),
        ("ROUND(x, y)", "y", "whole number"),
        ("ABS(x, y)", "ABS(x, y)", r"ABS\(x\)"),
        ("__import__('os')", "__import__", "no function"),
        ("x; DROP TABLE data", ";", "does not fit"),
        ("1e999", "1e999", "too large"),
    ],
)
def test_an_error_points_at_its_cause(expression, at_fault, cause):
    with pytest.raises(InputError, match=cause) as raised:
        cells(small(), expression)
    error = raised.value.cause
    assert expression[error.start : error.end] == at_fault


def test_limits_of_length_and_depth():
    table = small()
    assert cells(table, "+".join(["y"] * 5_000)) == ["0", "10000", "20000"]
    assert cells(table, "(" * (MAX_DEPTH - 1) + "y" + ")" * (MAX_DEPTH - 1)) == ["0", "2", "4"]
    for expression in ("y" + " " * MAX_LENGTH, "(" * 9_000 + "y" + ")" * 9_000, "-" * 99 + "y"):
        with pytest.raises(InputError, match="at most"):
            cells(table, expression)


def test_a_definition_is_split_at_its_first_equals_sign():
    assert split_definition("same = a = b") == ("same", "a = b")
    assert split_definition('"a = ""b""" =1') == ('a = "b"', "1")
    assert split_definition("debt ratio=a/b") == ("debt ratio", "a/b")
    with pytest.raises(InputError, match="Write it like"):
        split_definition("a >= b")
