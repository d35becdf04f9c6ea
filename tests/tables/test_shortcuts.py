"""Whole columns are read by shortcuts, which must agree with reading one cell."""

import random

import numpy as np
import pytest

from granapp.engine.model.schema import Convention, Kind
from granapp.tables.columns.cells import TextCells, texts_array
from granapp.tables.columns.dates import read_date
from granapp.tables.columns.measures import read_measure
from granapp.tables.columns.numbers import _parse, parse_numbers


@pytest.mark.parametrize("day_first", [None, True, False])
def test_moments_are_read_as_one_by_one(day_first):
    days = ["3/4/2020", "13.04.20", "04/13/1969", "2020-02-30", "2020-02-29", "2020/1/2", "2020-01"]
    days += [
        "5 Jan 2021",
        "Jan 5, 2021,",
        "2021年3月4日",
        "1 Jan",
        " 1/2/03 ",
        "x",
        "2020-01-01T10",
    ]
    clocks = ["0:00", "9:05", "09:05:59", "12:30 AM", "1:15:00 PM", "13:00 PM", "24:00", "24:01"]
    clocks += ["10:60", "10:30+01:00", "10:30:00.5", "10"]
    texts = [f"{day} {clock}" for day in days for clock in clocks] + days
    cells, convention = TextCells(np.arange(len(texts)), texts_array(texts)), Convention()
    convention = convention._replace(day_first=day_first)
    expected = [read_date(text, convention) for text in texts]
    assert np.isfinite(expected).sum() > 50
    np.testing.assert_array_equal(read_measure(cells, Kind.DATE, convention).cells(), expected)


def test_amounts_are_read_as_one_by_one():
    rng = random.Random(0)
    parts = (["", "-", "+"], ["", "$", "€"], ["0", "7", "007", "1,234", "12,34", "0,123", "1.234"])
    parts += (["", ".", ".5", ".50", ".500", ",50"], ["", "%", " €"])
    texts = ["".join(map(rng.choice, parts)) for _ in range(3000)]
    numbers = parse_numbers(texts_array(texts))
    found = np.column_stack([numbers.with_point, numbers.with_comma])
    np.testing.assert_array_equal(found, list(map(_parse, texts)))
