"""Numbers that stand for categories, and become them when they are given names."""

from collections.abc import Iterable
from math import isnan

import numpy as np
import pandas as pd

from granapp.engine.model.schema import Kind
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.typed import typed_value

MOST_CODES = 100


def names_for_numbers(column: TableColumn, new_values: Iterable[str | None]) -> list[str]:
    """Those of the new values that would turn a column of numbers into categories."""
    kind, convention = column.choices.kind, column.choices.convention
    if kind is Kind.NOMINAL:
        return []
    return [text for text in new_values if text and isnan(typed_value(kind, text, convention))]


def are_codes(kind: Kind, distinct: np.ndarray) -> bool:
    return kind is Kind.NUMERIC and len(distinct) <= MOST_CODES and not (distinct % 1).any()


def holds_codes(column: TableColumn) -> bool:
    distinct = pd.unique(column.own_meaning.lookup)
    return are_codes(column.choices.kind, distinct[~np.isnan(distinct)])
