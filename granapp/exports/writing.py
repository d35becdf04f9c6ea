"""Writes the exports that need no painter."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.atomic import replacing
from granapp.exports.dot import dot_lines
from granapp.exports.formats import DEFAULT_DIALECT
from granapp.exports.python import python_lines
from granapp.exports.sql.query import sql_lines
from granapp.exports.text import rule_lines
from granapp.exports.tikz import tikz_document
from granapp.exports.tree_json import json_lines

LINES: dict[str, Callable[[Tree], Iterator[str]]] = {
    ".json": json_lines,
    ".txt": rule_lines,
    ".dot": dot_lines,
    ".py": python_lines,
}


def write_export(
    tree: Tree, path: Path, job: Job | None = None, dialect: str = DEFAULT_DIALECT
) -> tuple[str, ...]:
    """Returns what the user should know about the result."""
    ending = path.suffix.lower()
    if ending == ".tex":
        document, notes = tikz_document(tree)
        write_lines(document, path, job or Job())
        return tuple(notes)
    lines = sql_lines(tree, dialect) if ending == ".sql" else LINES[ending](tree)
    write_lines(lines, path, job or Job())
    return ()


def write_lines(lines: Iterable[str], path: Path, job: Job) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        for line in lines:
            job.check()
            file.write(line + "\n")
