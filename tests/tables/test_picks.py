"""What the dialogs offer: picked conditions, completions, and codes for missing values."""

import numpy as np
import pytest

from granapp.engine.model.steps import Filter
from granapp.tables.columns.counts import ValueCounts
from granapp.tables.formulas.completing import completions
from granapp.tables.formulas.picks import Pick, pick_of
from granapp.tables.preparing.editing import renaming_steps
from granapp.tables.reading import table_from_text

TABLE = table_from_text("the end,size,y\nit's,-2,a\nEU,5,b\nUK,,a\n,7.5,b\nEU,9,a\n", "t")
RECIPE = TABLE.stages.recipe


@pytest.mark.parametrize(
    ("name", "sign", "values", "with_missing", "rows"),
    [
        ("the end", "IN", ("it's", "UK"), False, [0, 2]),
        ("the end", "NOT IN", ("EU",), True, [0, 2, 3]),
        ("the end", "NOT IN", (), False, [0, 1, 2, 4]),
        ("size", "IN", (), True, [2]),
        ("size", "BETWEEN", ("-2", "7.5"), False, [0, 1, 3]),
        ("size", "<", ("5",), True, [0, 2]),
    ],
)
def test_a_pick_keeps_its_rows_and_is_read_back(name, sign, values, with_missing, rows):
    pick = Pick(RECIPE.find(name)[1], sign, values, with_missing)
    assert TABLE.with_step(Filter(pick.text)).file_rows.tolist() == rows
    assert pick_of(pick.text, RECIPE) == pick


@pytest.mark.parametrize(
    "text", ["size > 1 AND y = 'a'", "size > 1 OR y IS NULL", "size NOT BETWEEN 1 AND 2", "y > 'a'"]
)
def test_what_says_more_is_no_pick(text):
    assert pick_of(text, RECIPE) is None


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("1 + the e", '1 + "the end"'),
        ("si", "size"),
        ("sq", "SQRT("),
        ("\"the end\" IN ('EU', 'i", "\"the end\" IN ('EU', 'it''s'"),
        ("CASE WHEN size > 1 THEN 2 END", None),
        ("y = 'a'", None),
        ("size > 1", None),
    ],
)
def test_completions(typed, completed):
    start, offers = completions(typed, RECIPE)
    assert (typed[:start] + offers[0].text if offers else None) == completed


@pytest.mark.parametrize(
    ("cells", "codes"),
    [
        ([*range(18, 90), 998, 999, -1], {"998", "999", "-1"}),
        ([1, 2, 3, 4, 5, 99], {"99"}),
        (range(100), set()),
        (range(-2, 3), set()),
        (range(-1, 2), set()),
        (["2024-01-05", "2024-03-01", "2023-07-09", "1900-01-01"], {"1900-01-01"}),
    ],
)
def test_codes_for_missing_lie_apart_from_the_rest(cells, codes):
    table = table_from_text("x,y\n" + "".join(f"{c},{y}\n" for c in cells for y in "ab"), "t")
    counts = ValueCounts.of(table.column("x"), np.arange(table.n_rows))
    assert set(counts.likely_codes()) == codes


def test_columns_may_swap_their_names():
    names = {"the end": "size", "size": "y", "y": "the end"}
    table = TABLE.with_steps(renaming_steps(list(names), names))
    assert [column.name for column in table.columns] == ["size", "y", "the end"]
