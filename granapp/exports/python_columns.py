"""How exported Python gets each of the tree's columns from a raw row."""

from collections.abc import Iterator, Sequence

from granapp.engine.model.schema import Column, Kind, Schema
from granapp.exports.formula_code import written
from granapp.exports.tree_json.writer import convention_to_dict
from granapp.tables.formulas.program import KIND_OF_TYPE, Code, Operation
from granapp.tables.preparing.recipe import Definition, Recipe
from granapp.tables.preparing.wording import step_text

_READERS = {
    Kind.NOMINAL: "category_reader",
    Kind.NUMERIC: "number_reader",
    Kind.DATE: "date_reader",
    Kind.TIME: "time_reader",
}
_FUNCTIONS = {
    Code.ADD: "add",
    Code.SUBTRACT: "subtract",
    Code.MULTIPLY: "multiply",
    Code.DIVIDE: "divide",
    Code.POWER: "power",
    Code.FLOOR: "floor",
    Code.ABS: "absolute",
    Code.SQRT: "square_root",
    Code.EXP: "exponential",
    Code.LN: "natural_log",
    Code.LOG10: "decimal_log",
    Code.LESS: "less",
    Code.AT_MOST: "at_most",
    Code.EQUAL: "equal",
    Code.AND: "all_of",
    Code.OR: "any_of",
    Code.NOT: "negated",
    Code.IS_MISSING: "is_missing",
    Code.CASE: "first_true",
    Code.AMONG: "among",
    Code.LIKE: "like",
    Code.SCORE: "score",
    Code.REWORD: "reword",
    Code.AS_TEXT: "as_text",
}
_READ = """

@functools.lru_cache(maxsize=4096, typed=True)
def _read(column, cell):
    try:
        return READERS[column](cell)
    except ValueError as error:
        raise ValueError(f"Column {column!r}: {error}") from None"""


class PythonColumns:
    def __init__(self, schema: Schema, asked: Sequence[Column]) -> None:
        self._recipe = recipe = Recipe.of(schema)
        self.helpers: set[str] = set()  # what must be copied into the module
        self._readers: dict[str, str] = {}
        self._made = {column.name: column for column in asked if recipe.made(column.name)}
        self._file_names: dict[str, None] = {}
        for column in asked:
            if column.name not in self._made:
                self._file_names[recipe.file_name(column.name)] = None
                self._add_reader(column.name, column, "MISSING_MARKERS")
        self._preparing = list(self._preparing_lines()) if self._made else []

    @property
    def first_lines(self) -> list[str]:
        """What `predict` starts with."""
        return ["    made = _prepare(row)"] if self._made else []

    @property
    def arguments(self) -> str:
        return "row, made" if self._made else "row"

    def value(self, column: Column) -> str:
        if column.name in self._made:
            return f"made[{column.name!r}]"
        return f"_read({column.name!r}, row[{self._recipe.file_name(column.name)!r}])"

    def lines(self, markers: tuple[str, ...]) -> Iterator[str]:
        yield f"COLUMNS = {list(self._file_names)!r}"
        yield f"MISSING_MARKERS = {markers!r}"
        yield "READERS = {"
        yield from (f"    {name!r}: {reader}," for name, reader in self._readers.items())
        yield "}"
        yield _READ
        yield from self._preparing

    def _add_reader(self, name: str, column: Column, markers: str, keeps_new: bool = False) -> str:
        """Returns the name under which it stands."""
        function = "text_reader" if keeps_new and column.is_nominal else _READERS[column.kind]
        fields = ", ".join(f"{k}={v!r}" for k, v in convention_to_dict(column.convention).items())
        values = f"{column.values!r}, " if column.is_nominal else ""
        reader = f"{function}({values}Convention({fields}), {markers})"
        while self._readers.setdefault(name, reader) != reader:
            name += "'"
        self.helpers.add(function)
        return name

    def _preparing_lines(self) -> Iterator[str]:
        recipe = self._recipe
        places = {column: recipe.shown[column.name] for column in self._made.values()}
        needed = recipe.needs(places.values())
        definitions = {place: recipe.definitions[place] for place in needed}
        operands = {
            at for each in definitions.values() if each.program for at in each.program.columns
        }
        yield "\n\ndef _prepare(row):"
        yield '    """The columns that the steps make."""'
        for place, definition in definitions.items():
            column = definition.column
            if definition.step is None:
                self._file_names[column.name] = None
                name = self._add_reader(column.name, column, "MISSING_MARKERS", keeps_new=True)
                yield f"    column_{place} = _read({name!r}, row[{column.name!r}])"
                continue
            yield f"    # {step_text(definition.step)[:200]!r}"
            yield from self._making_lines(place, definition)
            if place in operands:
                yield f"    column_{place} = {self._as_read(place, column, keeps_new=True)}"
        yield "    return {"
        yield from (f"        {c.name!r}: {self._as_read(at, c)}," for c, at in places.items())
        yield "    }"

    def _making_lines(self, place: int, definition: Definition) -> list[str]:
        lines: list[str] = []

        def name(_: Operation, text: str) -> str:
            lines.append(f"    part_{len(lines)} = {text}")
            return f"part_{len(lines) - 1}"

        assert definition.program
        result = written(definition.program, self._spelt, name)
        return [*lines, f"    cell_{place} = {result}"]

    def _as_read(self, place: int, column: Column, keeps_new: bool = False) -> str:
        program = self._recipe.definitions[place].program
        assert program
        if not column.is_nominal and KIND_OF_TYPE[program.type] is column.kind:
            return f"cell_{place}"
        return f"_read({self._add_reader(column.name, column, '()', keeps_new)!r}, cell_{place})"

    def _spelt(self, operation: Operation, operands: list[str]) -> str:
        code, given = operation.code, operation.given
        if code is Code.COLUMN:
            return f"column_{given}"
        if code in (Code.NUMBER, Code.TEXT):
            return repr(given)
        if given is not None:
            operands = [
                *operands,
                repr(dict(given) if code in (Code.SCORE, Code.REWORD) else given),
            ]
        self.helpers.add(_FUNCTIONS[code])
        return f"{_FUNCTIONS[code]}({', '.join(operands)})"
