"""Under a filter, a row keeps the number that it has in the file."""

import pytest

from granapp.engine.errors import InputError
from granapp.engine.model.dataset import row_number
from granapp.engine.model.steps import Filter
from granapp.tables.columns.notes import description
from granapp.tables.reading import table_from_text
from granapp.tables.table import Role


def filtered(row_25):
    cells = [row_25 if row == 25 else f"{row % 7}.5" for row in range(1, 61)]
    lines = [f"{row % 2},{cell},{'yes' if row % 3 else 'no'}" for row, cell in enumerate(cells, 1)]
    table = table_from_text("\n".join(["odd,x,y", *lines]), "rows").with_target("y")
    return table.with_step(Filter("odd = 1"))


@pytest.mark.parametrize("cell", ["", "-1"])
def test_a_bad_weight(cell):
    with pytest.raises(InputError, match="Row 25 "):
        filtered(cell).with_role("x", Role.WEIGHT).dataset()


def test_a_huge_target():
    with pytest.raises(InputError, match="Row 25 "):
        filtered("1e200").with_target("x").with_target_as_number().dataset()


@pytest.mark.parametrize("cell", ["oops", "<0.5"])
def test_a_columns_notes(cell):
    assert "row 25" in description(filtered(cell).column("x"))


def test_the_dataset():
    assert row_number(12, filtered("1").dataset().file_rows) == 25


def test_a_column_that_the_filter_empties_is_described():
    table = table_from_text("x,plan,y\n" + "1,a,yes\n2,,no\n3,,yes\n4,b,no\n" * 5, "rows")
    table = table.with_target("y").with_step(Filter("plan IS NULL"))
    assert "Missing: 10." in description(table.column("plan"))
