"""What each column is made of, once the steps have been followed. It holds no cells.

A table, a new file, exported Python and SQL all get their columns from a recipe.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import isnan, nan

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Column, Kind, Preparation, Schema
from granapp.engine.model.steps import Bands, Filter, Formula, Making, Recode, Rename, Step
from granapp.tables.columns.notes import kind_text
from granapp.tables.columns.ranges import range_names
from granapp.tables.columns.spelling import find_name, listed, quoted, tidy
from granapp.tables.columns.typed import typed_value
from granapp.tables.formulas.compiling import compile_expression
from granapp.tables.formulas.program import KIND_OF_TYPE, TYPE_OF_KIND, Builder, Code, Program, Type
from granapp.tables.formulas.values import absent_text, spelling_in
from granapp.tables.preparing.wording import step_text

MAX_STEPS = 1_000
MAX_BANDS = 100


@dataclass(frozen=True, eq=False)
class Definition:
    """One of the file's columns, or the cells that a step makes."""

    column: Column  # how its cells are read
    root: int  # the definition with which this column began; steps may have replaced it since
    program: Program | None = None
    step: Making | None = None
    # The file's columns that it is made of, and all else that must be worked out before it.
    needs: frozenset[int] = frozenset()
    replaces: int | None = None


class StepError(InputError):
    def __init__(self, place: int, step: Step, cause: InputError) -> None:
        super().__init__(f"{quoted(step_text(step), 80)}: {cause}")
        self.place, self.step, self.cause = place, step, cause


class Recipe:
    def __init__(self, file_columns: Sequence[Column]) -> None:
        self.definitions = [
            Definition(column, place, needs=frozenset([place]))
            for place, column in enumerate(file_columns)
        ]
        # Each column's name and definition, in the order of the table.
        self.shown = {column.name: place for place, column in enumerate(file_columns)}
        self.steps: list[Step] = []
        self.filters: list[Program] = []
        self.warnings: list[str] = []
        self.warned_steps: list[int] = []  # the place of each warning's step
        self._n_file_columns = len(file_columns)
        self._former_names: dict[str, str] = {}
        self._touched: set[int] = set()

    @classmethod
    def of(cls, schema: Schema) -> "Recipe":
        """The one that a tree carries. Columns that no step touches are not in it."""
        carried = schema.preparation or Preparation((), (), ())
        recipe, results = cls(carried.inputs), iter(carried.results)
        for step in carried.steps:
            recipe.add(step, lambda *_: next(results))
        return recipe

    @property
    def preparation(self) -> Preparation:
        """What a tree must carry to have this recipe."""
        columns, n = [each.column for each in self.definitions], self._n_file_columns
        inputs = tuple(columns[place] for place in sorted(self._touched) if place < n)
        return Preparation(inputs, tuple(self.steps), tuple(columns[n:]))

    @property
    def names(self) -> list[str]:
        return list(self.shown)

    def current_name(self, name: str) -> str | None:
        """A column also answers to the name that it had before, while no other has that name."""
        if name in self.shown:
            return name
        if name in self._former_names:
            return self._former_names[name]
        names = self.names
        return None if (place := find_name(name, names)) is None else names[place]

    def find(self, name: str) -> tuple[int, Column] | None:
        if (current := self.current_name(name)) is None:
            return None
        place = self.shown[current]
        return place, replace(self.definitions[place].column, name=current)

    def made(self, name: str) -> Definition | None:
        """The definition of the column of exactly this name, if a step makes its cells."""
        definition = self.definitions[self.shown[name]] if name in self.shown else None
        return definition if definition and definition.program else None

    def file_name(self, name: str) -> str:
        """What the file calls a column; its own name if a formula began it."""
        if name not in self.shown:
            return name
        return self.definitions[self.definitions[self.shown[name]].root].column.name

    def steps_of(self, name: str) -> list[int]:
        """The places of the steps that made this column's cells, from the first to the last."""
        root, n = self.definitions[self.shown[name]].root, self._n_file_columns
        places = (place for place, step in enumerate(self.steps) if isinstance(step, Making))
        pairs = zip(places, self.definitions[n:], strict=True)
        return [place for place, definition in pairs if definition.root == root]

    def needs(self, definitions: Iterable[int]) -> list[int]:
        """These definitions and all that they need, each after those that it reads."""
        return sorted(set().union(*(self.definitions[place].needs for place in definitions)))

    def inputs(self, definitions: Iterable[int]) -> list[int]:
        """The file's columns among those."""
        return [place for place in self.needs(definitions) if place < self._n_file_columns]

    def add(self, step: Step, read: Callable[[Making, Program, int | None], Column]) -> None:
        """`read` says how a step's cells are read, given the definition that they replace."""
        try:
            if len(self.steps) == MAX_STEPS:
                raise InputError(tr("A table can have at most {n:,} steps.").format(n=MAX_STEPS))
            match step:
                case Rename():
                    self._rename(step)
                case Filter():
                    program = compile_expression(step.expression, self, True, self.warnings)
                    self.filters.append(program)
                    self._touched.update(program.columns)
                case _:
                    self._make(step, read)
        except InputError as error:
            raise StepError(len(self.steps), step, error) from error
        self.warned_steps += [len(self.steps)] * (len(self.warnings) - len(self.warned_steps))
        self.steps.append(step)

    def _column(self, name: str) -> tuple[int, Column]:
        if (found := self.find(name)) is None:
            message = tr("There is no column {name}. The columns are {names}.")
            raise InputError(message.format(name=quoted(name), names=listed(self.names, 30)))
        return found

    def _rename(self, step: Rename) -> None:
        (place, column), new = self._column(step.column), _checked_name(step.name)
        if self.shown.get(new, place) != place:
            raise InputError(tr("There is already a column {name}.").format(name=quoted(new)))
        old, former = column.name, self._former_names
        self.shown = {new if name == old else name: each for name, each in self.shown.items()}
        self._former_names = {k: new if v == old else v for k, v in former.items()} | {old: new}
        self._touched.add(place)

    def _make(self, step: Making, read: Callable[[Making, Program, int | None], Column]) -> None:
        if isinstance(step, Formula):
            name = _checked_name(step.column)
            program = compile_expression(step.expression, self, False, self.warnings)
        else:
            found, column = self._column(step.column)
            name, builder = column.name, Builder()
            program = (
                _recoding(step, column, builder, found, self.warnings)
                if isinstance(step, Recode)
                else _banding(step, column, builder, found)
            )
        place, replaced = len(self.definitions), self.shown.get(name)
        column = replace(read(step, program, replaced), name=name)
        kind = KIND_OF_TYPE[program.type]
        if kind in (Kind.DATE, Kind.TIME) and column.kind is not kind:
            message = tr("It gives {kind}, which cannot be read in another way.")
            raise InputError(message.format(kind=kind_text(kind)))
        root = place if replaced is None else self.definitions[replaced].root
        needs = frozenset([*self.needs(program.columns), place])
        self.definitions.append(Definition(column, root, program, step, needs, replaced))
        self.shown[name] = place
        self._touched.update(program.columns, [root])


def _checked_name(name: str) -> str:
    if not tidy(name):
        raise InputError(tr("A column needs a name."))
    return tidy(name)


def _recoding(
    step: Recode, column: Column, builder: Builder, place: int, warnings: list[str]
) -> Program:
    term = builder.column(place, column.is_nominal)
    if column.is_nominal:
        absent = [old for old, _ in step.changes if not spelling_in(column, old)]
        if absent and column.values:
            warnings.append(absent_text(column, absent))
        return builder.program(term.look_up(Code.REWORD, new_values(step, column)), Type.TEXT)

    def measure(text: str) -> float:
        if isnan(number := typed_value(column.kind, text, column.convention)):
            message = tr(
                "{name} holds {kind}, and {text} is none. To give its values names, "
                "read it as categories first."
            )
            kind = kind_text(column.kind)
            raise InputError(message.format(name=quoted(column.name), kind=kind, text=quoted(text)))
        return number

    pairs = [
        (term.then(Code.EQUAL, measure(old)), measure(new) if new else nan)
        for old, new in step.changes
    ]
    return builder.program(builder.case(pairs, term), TYPE_OF_KIND[column.kind])


def new_values(step: Recode, column: Column) -> dict[str, str | None]:
    """What becomes of the categories that the step changes."""
    return {
        spelling_in(column, old) or tidy(old): tidy(new or "") or None for old, new in step.changes
    }


def _banding(step: Bands, column: Column, builder: Builder, place: int) -> Program:
    if column.is_nominal:
        message = tr("{name} holds categories, which cannot be cut into ranges.")
        raise InputError(message.format(name=quoted(column.name)))
    cuts = step.cuts
    if not 0 < len(cuts) < MAX_BANDS or not all(abs(cut) < 1e300 for cut in cuts):
        raise InputError(tr("Bands need 1 to {n} cuts, each a number.").format(n=MAX_BANDS - 1))
    cuts = tuple(sorted(set(cuts)))
    term, names = builder.column(place, False), range_names(column.kind, cuts)
    tests = [*(term <= cut for cut in cuts), term > cuts[-1]]
    bands = builder.case(zip(tests, names, strict=True), builder.missing(True))
    return builder.program(bands, Type.TEXT)
