"""The scoreboard as CSV, as JSON and as lines of text."""

import csv
import io
import json
from collections.abc import Iterator, Sequence

from granapp.engine.evaluation.comparison import Comparison
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.evaluation.metrics import METRICS
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.engine.model.costs import DECISION_OPTIONS
from granapp.exports.sheets import as_plain_text
from granapp.text.scoreboard.headings import Record, cell_text
from granapp.text.scoreboard.records import headings_for, records
from granapp.text.scoreboard.verdicts import conclusion, method_text, tested_by

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8


def csv_rows(
    comparison: Comparison,
    configurations: Sequence[Configuration],
    rows: Sequence[Record],
    recipe: Record,
) -> list[Record]:
    """Unrounded figures, under the names that the JSON has, and all that decided them.

    `recipe` describes the table and the test.
    """
    flat = []
    for row, each in zip(rows, [*configurations, None], strict=True):
        details: Record = {"tested_by": _tested_by(comparison, row)}
        if each:
            details["options"] = _options(each)
        if each and each.edits:
            details["edits"] = each.edits.to_dict()
        flat.append(flattened(row | details) | recipe)
    return flat


def column_names(rows: Sequence[Record]) -> list[str]:
    return list({name: None for row in sorted(rows, key=len, reverse=True) for name in row})


def csv_text(rows: Sequence[Record]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, column_names(rows), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow({k: as_plain_text(v) if isinstance(v, str) else v for k, v in row.items()})
    return text.getvalue()


def flattened(row: Record) -> Record:
    flat: Record = {}
    plain = "accuracy" if "accuracy" in row else "r2"
    for key, value in row.items():
        if key in ("interval", "metric_interval"):
            name = plain if key == "interval" else "metric"
            flat[f"{name}_low"], flat[f"{name}_high"] = value
        elif key == "from_optimal":
            flat |= {f"{name}_over_optimal": gap for name, gap in dict(value).items()}
        elif isinstance(value, dict | list):
            flat[key] = json.dumps(value, ensure_ascii=False)
        else:
            flat[key] = value
    return flat


def _options(configuration: Configuration) -> Record:
    settings = configuration.settings.to_dict()
    names = STRATEGIES[configuration.settings.strategy].options
    return {name: settings[name] for name in (*names, *filter(settings.get, DECISION_OPTIONS))}


def _tested_by(comparison: Comparison, row: Record) -> str:
    return method_text(comparison.trials, [row.get("repeats", 1)])


def json_entries(comparison: Comparison, configurations: Sequence[Configuration]) -> list[Record]:
    """One for each configuration. The baseline's scores are fields of each."""
    *rows, baseline = records(comparison, configurations)
    for row, configuration in zip(rows, configurations, strict=True):
        row["options"] = _options(configuration)
        row |= {f"baseline_{key}": baseline[key] for key in METRICS if key in baseline}
        row["tested_by"] = _tested_by(comparison, row)
    return rows


def json_text(entries: Sequence[Record]) -> str:
    return json.dumps(entries, ensure_ascii=False, indent=2)


def text_table(comparison: Comparison, rows: Sequence[Record]) -> list[list[str]]:
    """The titles, and then each row's cells."""
    headings = headings_for(rows, comparison.metric, comparison.trials.dataset)
    titles = [tr(heading.title) for heading in headings]
    return [titles, *([cell_text(row, heading) for heading in headings] for row in rows)]


def aligned(table: Sequence[Sequence[str]], is_number: Sequence[bool]) -> Iterator[str]:
    columns = []
    for is_right, *cells in zip(is_number, *table, strict=True):
        pad, width = str.rjust if is_right else str.ljust, max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    for line in zip(*columns, strict=True):
        yield "  ".join(line).rstrip()


def printed_lines(comparison: Comparison, configurations: Sequence[Configuration]) -> Iterator[str]:
    rows = records(comparison, configurations)
    headings = headings_for(rows, comparison.metric, comparison.trials.dataset)
    yield from aligned(text_table(comparison, rows), [each.is_number for each in headings])
    yield ""
    yield tr("Tested by: {method}.").format(method=tested_by(comparison))
    if words := conclusion(comparison, configurations):
        yield words
