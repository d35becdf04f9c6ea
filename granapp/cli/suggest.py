"""`granapp suggest`: formulas of two columns that improve a tree."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from granapp.cli import Printout
from granapp.cli.table_options import add_table_arguments, table_from, table_notes
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))


def run(args: Namespace) -> Printout:
    from granapp.tables.formulas.suggestions import suggestions_for

    table = table_from(args)
    result = suggestions_for(table.dataset(), Job(), table.stages.recipe.names)
    notes = [*table_notes(table), result.verdict, *result.limits]
    notes += (f"  {each.expression}: {each.gain_text}" for each in result.found)
    if result.found and not table.hold_out:
        notes.append(
            tr(
                "They were picked by looking at the target, so scores on these rows may be a "
                "little optimistic. For a fair score, test on another file, or give this command "
                "and the next the same --hold-out-where."
            )
        )
    if not args.json:
        return Printout(notes, [each.definition for each in result.found])
    document = {
        "target": table.target,
        "tried": result.n_tried,
        "suggestions": [asdict(each) | {"derive": each.definition} for each in result.found],
        "notes": notes,
    }
    return Printout(notes, [json.dumps(document, ensure_ascii=False, indent=2)])
