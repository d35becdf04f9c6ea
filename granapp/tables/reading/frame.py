"""A table as a pandas DataFrame."""

from typing import Any

import numpy as np
import pandas as pd

from granapp.engine.model.schema import Convention, Kind, Preparation
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.role import Role
from granapp.tables.preparing.wording import step_text
from granapp.tables.reading.grid import unique_names
from granapp.tables.table import Table
from granapp.tables.target.notes import target_notes


class _Steps(str):
    """The steps in words, which also carry them to `fit`. pandas saves `attrs` as JSON."""

    preparation: Preparation

    @classmethod
    def of(cls, preparation: Preparation) -> "_Steps":
        steps = cls("\n".join(map(step_text, preparation.steps)))
        steps.preparation = preparation
        return steps

    def __deepcopy__(self, _: object) -> "_Steps":
        return self


def to_frame(table: Table) -> pd.DataFrame:
    frame = pd.DataFrame({column.name: _array(column) for column in table.columns}, copy=False)
    frame.attrs = {
        "target": table.target,
        "features": [column.name for column in table.features],
        "ignored": [column.name for column in table.columns if column.role is Role.IGNORED],
        "group": table.group_column and table.group_column.name,
        "weight": table.weight_column and table.weight_column.name,
        "weights_are_counts": table.weights_are_counts,
        "notes": [*target_notes(table), *table.notes],
        "missing": list(table.origin.options.missing),
        "conventions": {c.name: written for c in table.columns if (written := _written(c))},
        "off_the_scale": {c.name: list(c.unranked) for c in table.columns if c.unranked},
    }
    if table.prepared:
        frame.attrs["steps"] = _Steps.of(table.prepared.stages.recipe.preparation)
    if table.hold_out:
        name = frame.attrs["hold_out"] = unique_names([*frame.columns, "is_test"])[-1]
        frame[name] = table.test_shares() > 0
        frame.attrs["ignored"].append(name)
    return frame


def _written(column: TableColumn) -> dict[str, Any] | None:
    """How the file wrote a column, unless it was plain. pandas copies `attrs` at every step."""
    choices = column.choices
    plain = Convention(".", holds_fractions=choices.convention.holds_fractions)
    is_plain = choices.convention in (plain, plain._replace(decimal_mark=None))
    if choices.kind is Kind.NOMINAL or (is_plain and not choices.is_guess):
        return None
    return choices.convention._asdict() | {"is_guess": choices.is_guess}


def _array(column: TableColumn) -> Any:
    kind, meaning = column.choices.kind, column.own_meaning
    # A target of a few whole numbers holds classes. Any other numbers stay numbers.
    if kind is Kind.NUMERIC and column.kind is Kind.NOMINAL and not (meaning.lookup % 1 > 0).any():
        kind, meaning = Kind.NOMINAL, column.meaning
    if meaning.has_too_many_values:
        text = column.source.as_text()
        return pd.array(text.spread(text.texts), dtype="str")
    cells = meaning.cells()
    if kind is Kind.NOMINAL:
        return pd.Categorical.from_codes(
            cells, pd.Index(meaning.values, dtype="str"), column.is_ordered
        )
    if kind is Kind.NUMERIC:
        return cells
    dtype = "datetime64[us]" if kind is Kind.DATE else "timedelta64[us]"
    return np.round(cells * 1e6).astype(dtype)
