"""The steps by which SQL gets each of the tree's columns from a raw row."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from granapp.engine.model.schema import UNSEEN, Column, Schema
from granapp.exports.formula_code import written
from granapp.exports.sql.cells import CellReader, case, read_code
from granapp.exports.sql.dialects import HELPER_NAME, Dialect, Step
from granapp.exports.sql.formulas import REPEAT_OPERANDS, has_no_exact_text, spelt
from granapp.exports.sql.measures import read_measure
from granapp.tables.formulas.program import KIND_OF_TYPE, TESTS, Code, Operation, Program, Type
from granapp.tables.preparing.recipe import Recipe

_LARGEST = "1.7e308"


class Read(NamedTuple):
    value: str
    refusals: tuple[str, ...]  # where one is true, SQL could not read a cell that the value needs

    @property
    def is_refused(self) -> str:
        tests = self.refusals or ("1 = 0",)
        return tests[0] if len(tests) == 1 else f"({' OR '.join(tests)})"


class SqlColumns:
    def __init__(self, sql: Dialect, schema: Schema) -> None:
        self._sql, self._markers, self._recipe = sql, schema.missing_markers, Recipe.of(schema)
        self._numbers = count(len(schema.columns) + 1)  # those below are the tree's columns'
        self._operands: dict[int, Read] = {}
        self._made: dict[int, Read] = {}
        self._step_of: dict[str, int] = {}
        self.steps: list[Step] = []

    def read(self, column: Column, number: int) -> Read:
        """Its code or its number."""
        recipe = self._recipe
        if not recipe.made(column.name):
            return self._read(replace(column, name=recipe.file_name(column.name)), number)[0]
        last = recipe.shown[column.name]
        for place in recipe.needs([last]):
            if (program := recipe.definitions[place].program) and place not in self._made:
                self._made[place] = self._make(program)
        return self._read(column, number, last)[0]

    def _read(self, column: Column, number: int, made: int | None = None) -> tuple[Read, str]:
        """From the file's cell or from a definition's; and the cell's text, for a category."""
        cell: str | None = None
        refusals: tuple[str, ...] = ()
        if made is not None:
            program, (cell, refusals) = self._recipe.definitions[made].program, self._made[made]
            assert program
            if not column.is_nominal and KIND_OF_TYPE[program.type] is column.kind:
                return self._made[made], ""
            if program.type is not Type.TEXT:
                refusals += (has_no_exact_text(cell),)
                cell = self._named(spelt(self._sql, Operation(Code.AS_TEXT, ()), [cell]), True)
        reader = CellReader(self._sql, column, number, () if cell else self._markers, cell)
        if column.is_nominal:
            value = read_code(reader)
            refused = f"{value} IS NULL"
        else:
            value, filled = read_measure(reader)
            refused = f"{value} IS NULL AND {filled} = 1"
        first = self._step_after(cell or "")
        for place, step in enumerate(reader.steps, first):
            self._add(place, step)
        return Read(value, (*refusals, refused)), next(iter(reader.steps[0]))

    def _operand(self, place: int) -> Read:
        """A number; or a category's text, which is the column's spelling if it knows the value."""
        if place not in self._operands:
            definition = self._recipe.definitions[place]
            column, made = definition.column, place if definition.program else None
            read, text = self._read(column, next(self._numbers), made)
            if column.is_nominal:
                known = (
                    (f"{read.value} = {code}", self._sql.text(value))
                    for code, value in enumerate(column.values)
                )
                spelling = case((f"{read.value} = {UNSEEN}", text), *known)
                read = read._replace(value=self._named(spelling, True))
            self._operands[place] = read
        return self._operands[place]

    def _make(self, program: Program) -> Read:
        refusals: list[str] = []

        def spell(operation: Operation, operands: list[str]) -> str:
            if operation.code is Code.COLUMN:
                refusals.extend((read := self._operand(operation.given)).refusals)
                return read.value
            if operation.code is Code.AS_TEXT:
                flag = case((has_no_exact_text(operands[0]), "1"), otherwise="0")
                refusals.append(f"{self._named(flag, False)} = 1")
            return spelt(self._sql, operation, operands)

        def name(operation: Operation, text: str) -> str:
            if operation.code not in TESTS:
                return self._named(text, operation.is_text)
            # Not every database can hold a truth in a column.
            return f"({self._named(case((text, '1'), (f'NOT {text}', '0')), False)} = 1)"

        is_text = program.type is Type.TEXT
        value = self._named(written(program, spell, name, REPEAT_OPERANDS), is_text)
        if not is_text:
            value = self._named(case((f"ABS({value}) < {_LARGEST}", value)), False)
        return Read(value, tuple(dict.fromkeys(refusals)))

    def _named(self, expression: str, is_text: bool) -> str:
        name = f"_{next(self._numbers)}_{'word' if is_text else 'value'}"
        self._add(self._step_after(expression), {name: expression})
        return name

    def _step_after(self, expression: str) -> int:
        """The first step in which all of its names are known."""
        used = (self._step_of.get(name, -1) for name in HELPER_NAME.findall(expression))
        return max(used, default=-1) + 1

    def _add(self, place: int, step: Step) -> None:
        if place == len(self.steps):
            self.steps.append({})
        self.steps[place] |= step
        self._step_of |= dict.fromkeys(step, place)
