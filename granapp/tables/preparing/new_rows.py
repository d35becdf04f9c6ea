"""Following a tree's steps on new rows."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from granapp.engine.arrays import Cells, Mask
from granapp.engine.model.schema import Column, Schema
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import FileCells
from granapp.tables.columns.measures import read_measure
from granapp.tables.columns.new_cells import read_values
from granapp.tables.columns.spelling import find_name
from granapp.tables.formulas.evaluation import Operand, cells_of, rows_where
from granapp.tables.formulas.program import Program
from granapp.tables.preparing.cells import as_cells, as_operand
from granapp.tables.preparing.recipe import Recipe


def file_names(schema: Schema, recipe: Recipe) -> list[str]:
    """What the training file called the tree's columns, and those that its steps read."""
    own = (recipe.file_name(column.name) for column in (*schema.columns, schema.target))
    made = {each.column.name for each in recipe.definitions if each.program}
    read = (each.column.name for each in recipe.definitions if not each.program)
    return list(dict.fromkeys([*(name for name in own if name not in made), *read]))


class Sources:
    """Where a file with these names holds each of a tree's columns, or what they are made of."""

    def __init__(self, schema: Schema, recipe: Recipe, names: Sequence[str]) -> None:
        self.recipe, self._names = recipe, names
        self._known = set(file_names(schema, recipe))

    def is_made(self, column: Column) -> bool:
        """Whether a step makes it, and the file has what that takes."""
        return bool(self.recipe.made(column.name)) and not self._absent_inputs(column)

    def place_of(self, column: Column) -> int | None:
        """Where the file has the column itself. It may have been saved with its new name."""
        file_name = self.recipe.file_name(column.name)
        if not self.recipe.made(column.name) and (place := self._place(file_name)) is not None:
            return place
        is_new = column.name not in self._known
        return self._place(column.name) if is_new else None

    def absent(self, column: Column) -> list[str]:
        """The columns that the file would need for it."""
        if self.is_made(column) or self.place_of(column) is not None:
            return []
        return self._absent_inputs(column) or [self.recipe.file_name(column.name)]

    def inputs(self, definitions: Iterable[int]) -> dict[int, tuple[Column, int | None]]:
        """The file's columns that these need, each with its place in the file."""
        columns = {at: self.recipe.definitions[at].column for at in self.recipe.inputs(definitions)}
        return {at: (column, self._place(column.name)) for at, column in columns.items()}

    def inputs_of(self, columns: Iterable[Column]) -> dict[int, tuple[Column, int | None]]:
        return self.inputs(self.recipe.shown[c.name] for c in columns if self.recipe.made(c.name))

    @property
    def filters(self) -> list[Program]:
        """Those that can be followed. A new file may lack the target, for one."""
        return [
            program
            for program in self.recipe.filters
            if all(place is not None for _, place in self.inputs(program.columns).values())
        ]

    def _absent_inputs(self, column: Column) -> list[str]:
        return [each.name for each, place in self.inputs_of([column]).values() if place is None]

    def _place(self, name: str) -> int | None:
        """It allows for case and spacing, but never takes another column's exact name."""
        place = find_name(name, self._names)
        is_taken = place is not None and self._names[place] in self._known - {name}
        return None if is_taken else place


class Maker:
    """Makes a tree's columns from the file's. `read` gives the operand of one of those."""

    def __init__(
        self, recipe: Recipe, read: Callable[[int], Operand], n_rows: int, job: Job
    ) -> None:
        self._recipe, self._read, self._n_rows, self._job = recipe, cache(read), n_rows, job
        self._cells: dict[int, FileCells] = {}

    def cells(self, column: Column, notes: list[str]) -> Cells:
        """Its codes or numbers."""
        cells = self.made(column.name)
        if column.is_nominal:
            return read_values(column, cells.as_text(), (), notes)
        return read_measure(cells, column.kind, column.convention).cells()

    def made(self, name: str) -> FileCells:
        place = self._recipe.shown[name]
        self._make([place])
        return self._cells[place]

    def operand(self, place: int) -> Operand:
        definition = self._recipe.definitions[place]
        if definition.program is None:
            return self._read(place)
        self._make([place])
        return as_operand(definition.column, self._cells[place])

    def rows_where(self, program: Program) -> Mask:
        return rows_where(program, self.operand, self._n_rows, self._job)

    def _make(self, places: Iterable[int]) -> None:
        # In order, and not by recursion: a thousand steps may each need the one before.
        for place in self._recipe.needs(p for p in places if p not in self._cells):
            if (program := self._recipe.definitions[place].program) and place not in self._cells:
                result = cells_of(program, self.operand, self._n_rows, self._job)
                self._cells[place] = as_cells(result, program.type)
