import pytest

from granapp.engine.model.steps import Filter
from granapp.tables.preparing.wording import filter_text


@pytest.mark.parametrize("either", ["a = 1 OR b = 2", "(a = 1)or(b = 2)", "a='x'OR b='y'"])
def test_joined_filters_keep_their_meaning(either):
    assert filter_text([Filter(either)]) == either
    assert filter_text([Filter(either), Filter("floor > 2")]) == f"({either}) AND floor > 2"
