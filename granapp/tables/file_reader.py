"""Gives a tree's columns from a new file: as the file has them, or as the steps make them."""

import numpy as np

from granapp.engine.arrays import Cells, Mask
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Column, Convention, Kind, Schema
from granapp.engine.runtime.job import Job
from granapp.tables.columns.cells import each
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.file_column import FileColumn
from granapp.tables.columns.new_cells import check_readable, read_measures, read_values
from granapp.tables.columns.spelling import is_no_number, listed, tidy
from granapp.tables.formulas.evaluation import Operand
from granapp.tables.preparing.cells import as_operand
from granapp.tables.preparing.new_rows import Maker, Sources
from granapp.tables.preparing.recipe import Recipe
from granapp.tables.preparing.wording import filter_text
from granapp.tables.reading.interpreting import habits_of, without_markers
from granapp.tables.reading.request import Contents


class FileReader:
    def __init__(self, schema: Schema, recipe: Recipe, contents: Contents, job: Job) -> None:
        self.contents, self.notes, self._job = contents, list(contents.notes), job
        self.sources = Sources(schema, recipe, [column.name for column in contents.columns])
        self.maker = Maker(recipe, self._input, contents.n_rows, job)
        self._measures: dict[tuple[int, Kind, Convention], TableColumn] = {}

    def has(self, column: Column) -> bool:
        return not self.sources.absent(column)

    def read_ahead(self, columns: list[Column], file: str) -> None:
        """Refuse a file that cannot give these. Read together, they show how the file writes."""
        if absent := [name for column in columns for name in self.sources.absent(column)]:
            message = tr("{file} lacks columns that the tree needs: {absent}. It has {names}.")
            names = listed([column.name for column in self.contents.columns], 12)
            absent = list(dict.fromkeys(absent))
            raise InputError(message.format(file=file, absent=listed(absent, 20), names=names))
        for read in self._read([pair for column in columns for pair in self._measures_of(column)]):
            check_readable(read, file)

    def cells(self, column: Column) -> Cells:
        if self.sources.is_made(column):
            return self.maker.cells(column, self.notes)
        if not column.is_nominal:
            return self._read(self._measures_of(column))[0].meaning.cells()
        texts = self.found(column).cells.as_text()
        return read_values(column, texts, self.contents.assumed.missing, self.notes)

    def found(self, column: Column) -> FileColumn:
        place = self.sources.place_of(column)
        assert place is not None
        return self.contents.columns[place]

    def unreadable(self, column: Column) -> Mask | None:
        every = self._read(self._measures_of(column))
        masks = [unreadable_rows(read) for read in every if read.meaning.unreadable]
        return np.logical_or.reduce(masks) if masks else None

    def outside(self) -> Mask | None:
        kept = [self.maker.rows_where(program) for program in self.sources.filters]
        outside = ~np.logical_and.reduce(kept) if kept else None
        if outside is None or not outside.any():
            return None
        message = tr(
            "The tree was grown only on rows where {condition}. "
            "Other rows are predicted and flagged, but not scored: {n:,}."
        )
        condition = filter_text(self.sources.recipe.steps)
        self.notes.append(message.format(condition=condition, n=np.count_nonzero(outside)))
        return outside

    def _input(self, definition: int) -> Operand:
        column, place = self.sources.inputs([definition])[definition]
        assert place is not None
        if not column.is_nominal:
            return self._read([(column, place)])[0].meaning.cells()
        return as_operand(column, self.contents.columns[place].cells, self.contents.assumed.missing)

    def _measures_of(self, column: Column) -> list[tuple[Column, int]]:
        """The file's columns of numbers, dates or times that it is, or is made of."""
        pairs = [(column, self.sources.place_of(column))]
        if self.sources.is_made(column):
            pairs = list(self.sources.inputs_of([column]).values())
        return [(each, at) for each, at in pairs if at is not None and not each.is_nominal]

    def _read(self, pairs: list[tuple[Column, int]]) -> list[TableColumn]:
        """Each is read once."""
        keys = {(place, column.kind, column.convention): column for column, place in pairs}
        if new := {key: column for key, column in keys.items() if key not in self._measures}:
            found, markers = self.contents.columns, self.contents.assumed.missing
            cells = [(c, without_markers(found[key[0]].cells, markers)) for key, c in new.items()]
            read = read_measures(cells, habits_of(self.contents), self.notes, self._job)
            self._measures.update(zip(new, read, strict=True))
        return [self._measures[key] for key in keys]


def unreadable_rows(column: TableColumn) -> Mask:
    source = column.source.as_text()
    is_filled = np.fromiter((not is_no_number(tidy(text)) for text in each(source.texts)), bool)
    return source.spread(is_filled & np.isnan(column.meaning.lookup))
