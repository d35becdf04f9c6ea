"""`granapp columns`: how a file is read."""

import json
import unicodedata
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from granapp.cli import Printout
from granapp.cli.table_options import add_table_arguments, table_from, table_notes
from granapp.engine.messages import tr

if TYPE_CHECKING:
    from granapp.tables.table import Table, TableColumn

_MOST_VALUES = 1_000  # that the JSON lists


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))


def run(args: Namespace) -> Printout:
    from granapp.tables.preparing.storing import step_to_dict

    table = table_from(args)
    notes = table_notes(table)
    if args.json:
        columns = [_entry(column) for column in table.columns]
        document = {
            "rows": table.n_rows,
            "columns": columns,
            "guesses": table.guesses,
            "steps": list(map(step_to_dict, table.steps)),
            "notes": notes,
        }
        return Printout(notes, [json.dumps(document, ensure_ascii=False, indent=2)])
    return Printout(notes, _table_lines(table))


def _entry(column: "TableColumn") -> dict[str, Any]:
    entry = {
        "name": column.name,
        "kind": column.named_kind,
        "role": column.role,
        "missing": column.missing,
    }
    if column.role == "weight":
        return entry | {"reason": column.choices.aside, "are_counts": column.choices.are_counts}
    if column.role in ("ignored", "group"):
        return entry | {"reason": column.choices.aside}
    if column.unranked:
        entry["off_the_scale"] = column.unranked
    return entry | ({"values": column.values} if 0 < len(column.values) <= _MOST_VALUES else {})


def _table_lines(table: "Table") -> Iterator[str]:
    from granapp.tables.columns.notes import contents_text, reason_text, weight_text
    from granapp.tables.reading.assumed import assumed_text

    rows = [[tr("column"), tr("kind"), tr("role"), tr("missing"), tr("holds")]]
    for column in table.columns:
        reason = weight_text(column) if column.role == "weight" else reason_text(column)
        role = f"{column.role} ({reason})" if reason else column.role
        rows.append(
            [column.name, column.named_kind, role, f"{column.missing:,}", contents_text(column)]
        )
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
    yield assumed_text(table)
    for row in rows:
        padded = (cell + " " * (w - _width(cell)) for cell, w in zip(row, widths, strict=True))
        yield "  ".join(padded).rstrip()


def _width(text: str) -> int:
    """In a terminal, where a Chinese character takes two places."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
