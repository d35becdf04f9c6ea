"""Writing a program as source code. Python and SQL differ only in how they spell an operation."""

from collections import Counter
from collections.abc import Callable

from granapp.tables.formulas.program import Code, Operation, Program

_LONGEST = 160  # characters of a part that is written in place
_LONGEST_REPEATED = 40
_DEEPEST = 4  # SQL Server nests only ten CASEs, and older SQLite little more
_ATOMS = (Code.COLUMN, Code.NUMBER, Code.TEXT)


def written(
    program: Program,
    spell: Callable[[Operation, list[str]], str],
    name: Callable[[Operation, str], str],
    repeats_operands: frozenset[Code] = frozenset(),
) -> str:
    """An expression for the result. `name` gives a long or repeated part a name, and returns it."""
    operations, uses = program.operations, Counter[int]()
    for operation in operations:
        uses.update(operation.operands * (2 if operation.code in repeats_operands else 1))
    texts: list[str] = []
    depths: list[int] = []
    for place, operation in enumerate(operations):
        text = spell(operation, [texts[each] for each in operation.operands])
        depth = 1 + max((depths[each] for each in operation.operands), default=-1)
        is_long = len(text) > (_LONGEST_REPEATED if uses[place] > 1 else _LONGEST)
        if uses[place] and operation.code not in _ATOMS and (is_long or depth >= _DEEPEST):
            text, depth = name(operation, text), 0
        texts.append(text)
        depths.append(depth)
    return texts[-1]
