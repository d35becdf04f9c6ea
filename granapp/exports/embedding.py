"""Copies GranApp's own cell readers into exported Python, so that the two cannot disagree."""

import ast
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent.parent
# In the order of their imports. What is copied from them may use only the standard library.
SOURCES = tuple(
    _PACKAGE / name
    for name in (
        "engine/model/schema.py",
        "tables/columns/spelling.py",
        "tables/columns/numbers.py",
        "tables/columns/dates.py",
        "tables/columns/values.py",
        "tables/formulas/patterns.py",
        "exports/python_cells.py",
        "exports/python_operations.py",
    )
)


class _Definition(NamedTuple):
    text: str
    uses: frozenset[str]
    is_import: bool = False


def embedded(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """The imports and the definitions that these names need, as source code."""
    definitions = _definitions()
    needed, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) in definitions and name not in needed:
            needed.add(name)
            waiting += definitions[name].uses
    chosen = [definition for name, definition in definitions.items() if name in needed]
    imports = sorted((d.text for d in chosen if d.is_import), key=lambda t: (t[0] == "f", t))
    return imports, [definition.text for definition in chosen if not definition.is_import]


@cache
def _definitions() -> dict[str, _Definition]:
    found: dict[str, _Definition] = {}
    for path in SOURCES:
        source = path.read_text(encoding="utf-8")
        lines = source.splitlines()
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None)
                for alias in () if str(module).startswith("granapp") else node.names:
                    text = f"from {module} " * bool(module) + ast.unparse(ast.Import([alias]))
                    found[alias.asname or alias.name] = _Definition(text, frozenset(), True)
            elif name := _defined_name(node):
                assert name not in found, name
                uses = frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
                found[name] = _Definition("\n".join(lines[node.lineno - 1 : node.end_lineno]), uses)
    return found


def _defined_name(node: ast.stmt) -> str | None:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else None
