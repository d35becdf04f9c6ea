"""What a tree knows about the columns that it was grown on."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from granapp.engine.model.steps import Step

# Codes of a nominal cell that are no position in its column's values.
MISSING = -1
UNSEEN = -2

DAY = 86_400  # Dates and times are held as seconds.
MAX_ORDERED_VALUES = 1_000  # every split on an ordered column lists them all


def missing_last(code: int) -> tuple[bool, int]:
    """A sort key that puts codes in the order of branches."""
    return code == MISSING, code


class Kind(StrEnum):
    NOMINAL = "nominal"
    # Ordered categories, as people name and choose them. They are read as any categories are, so
    # such a column's own `kind` is NOMINAL, and it `is_ordered`.
    ORDINAL = "ordinal"
    NUMERIC = "numeric"
    DATE = "date"  # split as a number: seconds since 1970-01-01
    TIME = "time"  # a time of day or a duration, split as a number of seconds


class Convention(NamedTuple):
    """How a column's cells are written. A tree keeps it, and reads new cells in the same way."""

    decimal_mark: str | None = None  # None if no cell showed one
    has_thousands: bool = False  # the other mark groups digits, so it is never a decimal mark
    holds_fractions: bool = False  # 50% is 0.5 in this column, and not 50
    # Above 0 if the cells have percent signs. A new column without them holds fractions, as a
    # spreadsheet stores them, if its numbers stay within this limit.
    fraction_limit: float = 0.0
    day_first: bool | None = None
    first_year: int = 1969  # of the century that years of two digits belong to
    date_format: str = ""  # for strptime, or "serial"; the usual spellings are read without one
    is_literal: bool = False  # <5 is no number, TRUE is not 1, and an unknown NA is not missing


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    kind: Kind
    # A nominal column's values, in the order that branches and Kendall's τ follow.
    values: tuple[str, ...] = ()
    # Whether cells that differ from a value only in letter case count as that value.
    ignore_case: bool = False
    convention: Convention = Convention()  # noqa: RUF009 (it is immutable)
    # The training file's other spellings of values, unless only the case of A to Z differs.
    spellings: tuple[str, ...] = ()
    is_ordered: bool = False  # its values are a scale, so a branch takes only neighbours
    # The last values of an ordered column, such as “Don't know”, may have no place on its scale.
    n_unranked: int = 0
    # Every cell is a multiple of this: 1 for whole numbers, 86400 for dates without a time; or 0.
    step: int = 0
    is_flag: bool = False  # its numbers are only 0 and 1

    @property
    def is_nominal(self) -> bool:
        return self.kind is Kind.NOMINAL

    @property
    def named_kind(self) -> Kind:
        return Kind.ORDINAL if self.is_ordered else self.kind

    @property
    def n_ranked(self) -> int:
        """The codes below this have a place in the order."""
        return len(self.values) - self.n_unranked if self.is_ordered else 0


@dataclass(frozen=True, slots=True)
class Preparation:
    """How a tree's columns are made from those of a raw file."""

    inputs: tuple[Column, ...]  # the file's columns that the steps touch
    steps: tuple[Step, ...]
    results: tuple[Column, ...]  # how the cells are read, for each step that makes some


@dataclass(frozen=True, slots=True)
class Schema:
    columns: tuple[Column, ...]
    target: Column  # nominal for a classification tree
    # Where a numeric target was cut into ranges: class i holds cuts[i - 1] < number <= cuts[i].
    class_cuts: tuple[float, ...] = ()
    missing_markers: tuple[str, ...] = ()  # texts that the user said stand for no value
    # The column that weighed the rows. A file that the tree is tested on may have it too.
    weight: Column | None = None
    weights_are_counts: bool = False
    preparation: Preparation | None = None

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.values
