"""A column of a table, with the choices that say how it is read."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from granapp.engine.arrays import Longs
from granapp.engine.model.schema import Column, Convention, Kind
from granapp.tables.columns.cells import FileCells
from granapp.tables.columns.meaning import Meaning, as_categories
from granapp.tables.columns.measures import read_measure
from granapp.tables.columns.ranges import as_ranges
from granapp.tables.columns.role import Aside, Role, role_of
from granapp.tables.columns.target_kind import is_predicted_as_number


@dataclass(frozen=True)
class Choices:
    """Inferred when the file is opened, and the user's to change."""

    kind: Kind
    aside: Aside | None = None
    order: tuple[str, ...] = ()
    merge_case: bool = False
    convention: Convention = field(default_factory=Convention)
    is_guess: bool = False  # the cells would also fit another decimal mark, date format or order
    is_kind_chosen: bool = False  # by the user, so that reading the file again keeps it
    # For a number or date as the target, () makes each value a class. With None it is predicted
    # as a number if its kind was chosen, and otherwise its name and values decide.
    cuts: tuple[float, ...] | None = None
    are_counts: bool = False  # for weights; otherwise they are sampling weights
    is_ordered: bool = False  # the categories in `order` are a scale; any others are off it

    @property
    def decimal_mark(self) -> str:
        return self.convention.decimal_mark or "."


@dataclass(frozen=True, eq=False)
class TableColumn:
    name: str
    source: FileCells
    choices: Choices
    own_meaning: Meaning  # as `choices.kind`
    target_meaning: Meaning | None = None  # if it is the target: its classes, or its own numbers
    class_cuts: tuple[float, ...] = ()
    file_rows: Longs | None = None  # the file's own row for each, if a filter left some out

    @classmethod
    def read(cls, name: str, source: FileCells, choices: Choices) -> "TableColumn":
        return cls(name, source, choices, meaning_of(source, choices))

    @property
    def meaning(self) -> Meaning:
        return self.target_meaning or self.own_meaning

    @property
    def kind(self) -> Kind:
        return self.choices.kind if self.meaning is self.own_meaning else Kind.NOMINAL

    @property
    def is_ordered(self) -> bool:
        return self.choices.is_ordered and self.choices.kind is Kind.NOMINAL

    @property
    def unranked(self) -> tuple[str, ...]:
        """The last values, which have no place on an ordered column's scale."""
        count = self.meaning.n_unlisted if self.is_ordered else 0
        return self.values[len(self.values) - count :]

    @property
    def chosen_kind(self) -> Kind:
        """As the menu names it, also for a number whose values are the classes."""
        return Kind.ORDINAL if self.is_ordered else self.choices.kind

    @property
    def named_kind(self) -> Kind:
        return Kind.ORDINAL if self.is_ordered else self.kind

    @property
    def role(self) -> Role:
        return Role.TARGET if self.target_meaning else role_of(self.choices.aside)

    @property
    def values(self) -> tuple[str, ...]:
        return self.meaning.values

    @property
    def missing(self) -> int:
        return self.meaning.missing

    @property
    def for_schema(self) -> Column:
        ignore_case = self.choices.merge_case and bool(self.meaning.spellings)
        convention = self.choices.convention
        if self.kind is Kind.NOMINAL:
            convention = Convention(is_literal=convention.is_literal)
        spellings = tuple(
            text
            for value, texts in self.meaning.spellings.items()
            for text in texts
            if ignore_case and text.encode().lower() != value.encode().lower()
        )
        column = Column(self.name, self.kind, self.values, ignore_case, convention, spellings)
        if self.is_ordered:
            return replace(column, is_ordered=True, n_unranked=len(self.unranked))
        return column

    def with_meanings(self, change: Callable[[Meaning], Meaning]) -> "TableColumn":
        """With other rows, which are read in the same way."""
        own, target = change(self.own_meaning), self.target_meaning
        if target is not None:
            target = own if target is self.own_meaning else change(target)
        return replace(self, source=own.source, own_meaning=own, target_meaning=target)

    def with_aside(self, aside: Aside | None) -> "TableColumn":
        return replace(self, choices=replace(self.choices, aside=aside))

    def with_choices(self, **changes: Any) -> "TableColumn":
        column = self.read(self.name, self.source, replace(self.choices, **changes))
        return column.as_target() if self.target_meaning else column

    def as_target(self) -> "TableColumn":
        choices, own = self.choices, self.own_meaning
        if self.is_ordered:  # a step of the scale that no row has is no class
            classes = meaning_of(self.source, replace(choices, is_ordered=False))
            return replace(self, target_meaning=classes)
        if choices.kind is Kind.NOMINAL:
            return replace(self, target_meaning=own)
        cuts = choices.cuts
        if cuts is None and (
            choices.is_kind_chosen or is_predicted_as_number(self.name, own.cells())
        ):
            return replace(self, target_meaning=own)
        if cuts:
            return replace(self, target_meaning=as_ranges(own, choices.kind, cuts), class_cuts=cuts)
        return replace(
            self, target_meaning=meaning_of(self.source, replace(choices, kind=Kind.NOMINAL))
        )

    def as_weight(self, aside: Aside, are_counts: bool) -> "TableColumn":
        return replace(self, choices=replace(self.choices, aside=aside, are_counts=are_counts))

    def as_non_target(self) -> "TableColumn":
        return replace(self, target_meaning=None, class_cuts=())


def meaning_of(source: FileCells, choices: Choices) -> Meaning:
    if choices.kind is Kind.NOMINAL:
        return as_categories(
            source, choices.order, choices.merge_case, choices.decimal_mark, choices.is_ordered
        )
    return read_measure(source, choices.kind, choices.convention)
