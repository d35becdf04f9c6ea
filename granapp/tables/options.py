"""The steps and kinds that the command line's and Python's options ask for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename
from granapp.tables.columns.typed import typed_cuts
from granapp.tables.preparing.codes import holds_codes, names_for_numbers
from granapp.tables.table import Table


@dataclass(frozen=True)
class Preparing:
    """They apply in the order of the fields. A column answers to its old and its new name."""

    rename: Sequence[tuple[str, str]] = ()
    recode: Mapping[str, Mapping[str, str | None]] = field(default_factory=dict)
    derive: Sequence[tuple[str, str]] = ()
    where: Sequence[str] = ()
    bands: Mapping[str, Sequence[str]] = field(default_factory=dict)
    kinds: Sequence[tuple[str, Kind]] = ()  # each applies as soon as its column is there

    def applied(self, table: Table) -> Table:
        table = table.with_steps([Rename(*pair) for pair in self.rename])
        derived = {name for name, _ in self.derive}
        recoded = {table.column(name).name for name in self.recode}
        own = [(table.column(name).name, kind) for name, kind in self.kinds if name not in derived]
        # Words may be recoded as numbers, and numbers as words.
        late = [(n, k) for n, k in own if n in recoded and k not in (Kind.NOMINAL, Kind.ORDINAL)]
        table = _with_kinds(table, (pair for pair in own if pair not in late))
        for name, changes in self.recode.items():
            column = table.column(name)
            if names_for_numbers(column, changes.values()) and holds_codes(column):
                table = table.with_kind(name, Kind.NOMINAL)
            table = table.with_step(Recode(column.name, tuple(changes.items())))
        table = _with_kinds(table, late)
        for name, expression in self.derive:
            table = table.with_step(Formula(name, expression))
            table = _with_kinds(table, (pair for pair in self.kinds if pair[0] == name))
        table = table.with_steps([*table.steps, *map(Filter, self.where)]) if self.where else table
        for name, texts in self.bands.items():
            column = table.column(name)
            cuts = typed_cuts(column.choices.kind, texts, column.choices.convention)
            table = table.with_step(Bands(column.name, cuts))
        return table


def _with_kinds(table: Table, kinds: Iterable[tuple[str, Kind]]) -> Table:
    for name, kind in kinds:
        table = table.with_kind(name, kind)
    return table
