"""The steps that prepare a table. Each names columns as the steps before it have left them."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Rename:
    column: str
    name: str


@dataclass(frozen=True, slots=True)
class Recode:
    """Renames values, merges those that get the same name, and makes those with None missing."""

    column: str
    changes: tuple[tuple[str, str | None], ...]


@dataclass(frozen=True, slots=True)
class Bands:
    """Cuts numbers, dates or times into ordered categories. A cut belongs to the band below it."""

    column: str
    cuts: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Formula:
    """Adds a column, or replaces the one of this name."""

    column: str
    expression: str
    is_suggested: bool = False  # it was picked by looking at the target


@dataclass(frozen=True, slots=True)
class Filter:
    """Keeps the rows for which the expression is true."""

    expression: str


Making: TypeAlias = Recode | Bands | Formula  # the steps that make new cells
Step: TypeAlias = Rename | Making | Filter
