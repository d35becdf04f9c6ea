"""One HTML file that tells all about a tree. It has no scripts and loads nothing."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain

import numpy as np

from granapp import __version__
from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.engine.model.schema import Schema
from granapp.engine.model.settings import OPTIONS, Settings
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.markup import table_lines, tag
from granapp.exports.report_findings import finding_sections
from granapp.exports.report_scores import validated
from granapp.exports.report_tree import foldable_lines
from granapp.resource_files import resource
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.notes import kind_text, reason_text, weight_text
from granapp.tables.columns.role import Role
from granapp.tables.preparing.wording import step_text
from granapp.tables.table import Table
from granapp.tables.target.notes import target_notes
from granapp.text import wording
from granapp.text.options import options_for, strategy_text
from granapp.text.summary import Summary, summary_of


@dataclass(frozen=True)
class Subject:
    """A tree, with what is known of where it came from."""

    tree: Tree
    table: Table | None = None
    # What grows this very tree from the table; None if cross-validating it would flatter the tree.
    settings: Settings | None = None


def report_lines(subject: Subject, svgs: Sequence[str], job: Job) -> Iterator[str]:
    tree, table, summary = subject.tree, subject.table, summary_of(subject.tree)
    title = tr("Decision tree for {target}").format(target=tree.schema.target.name)
    style = resource("report.css").read_text(encoding="utf-8")
    yield '<!DOCTYPE html>\n<html><head><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"{tag('title', title)}\n<style>\n{style}</style></head><body>"
    yield tag("h1", title)
    yield tag("p", (f"{table.name} · " if table else "") + wording.tree_summary(tree))
    yield from (tag("p", note) for note in (*tree.notes, *summary.reading_notes()))
    sources = ("data:image/svg+xml;base64," + b64encode(svg.encode()).decode() for svg in svgs)
    figures = [f'<figure><img alt="{escape(title)}" src="{each}"></figure>' for each in sources]
    for heading, section in (
        *finding_sections(tree, table.dataset(job) if table else None),
        (tr("Tree"), chain(figures, foldable_lines(summary))),
        (tr("Scores"), _scores(subject, summary, job)),
        (tr("Data"), _data(subject, summary)),
        (tr("Settings"), _settings(subject.settings or tree.settings, tree.schema)),
    ):
        yield tag("h2", heading)
        yield from section
    yield f"<footer>GranApp {__version__}</footer></body></html>"


def _scores(subject: Subject, summary: Summary, job: Job) -> Iterator[str]:
    table, settings = subject.table, subject.settings
    if table is None:
        yield tag("p", tr("The tree was opened without its table, so it cannot be validated."))
    elif settings is None and table.hold_out is None:
        text = tr(
            "There is no cross-validated score, because this tree was edited, picked, tuned or "
            "stopped early with all the rows in view."
        )
        yield tag("p", text)
    else:
        job.progress(None, tr("Cross-validating"))
        try:
            yield from validated(
                summary, table.dataset(job), settings or subject.tree.settings, job
            )
        except InputError as error:
            yield tag("p", str(error))
    yield tag("p", summary.training_fit() + " " + tr("That is no estimate for new rows."))


def _data(subject: Subject, summary: Summary) -> Iterator[str]:
    tree, table = subject.tree, subject.table
    yield from table_lines(*summary.target_table())
    if preparation := tree.schema.preparation:
        yield tag("p", tr("The table was prepared by these steps:"))
        items = (tag("li", step_text(step, is_whole=True)) for step in preparation.steps)
        yield f"<ol>{''.join(items)}</ol>"
    columns = tree.schema.columns
    splits = np.bincount(tree.column[~tree.is_leaf], minlength=len(columns)).tolist()
    splits_on = {column.name: count for column, count in zip(columns, splits, strict=True)}
    heads = (tr("Column"), tr("Kind"), tr("Splits on it"))
    if table is None:
        yield from table_lines(
            heads, [(c.name, kind_text(c.named_kind), splits_on[c.name]) for c in columns]
        )
        return
    yield from (tag("p", note) for note in (*table.notes, *target_notes(table)))
    yield from table_lines(
        (*heads, tr("Missing"), tr("Role")),
        [
            (c.name, kind_text(c.named_kind), splits_on.get(c.name, 0), c.missing, _role_text(c))
            for c in table.columns
        ],
    )


def _role_text(column: TableColumn) -> str:
    if column.role is Role.IGNORED:
        return tr("set aside: {reason}").format(reason=reason_text(column))
    if column.role is Role.WEIGHT:
        return weight_text(column)
    return tr("target") if column.role is Role.TARGET else tr("used")


def _settings(settings: Settings, schema: Schema) -> Iterator[str]:
    strategy = STRATEGIES[settings.strategy]
    rows = [(tr("Strategy"), f"{tr(strategy.title)}: {strategy_text(strategy, schema)}")]
    for name in options_for(strategy, schema):
        needs = OPTIONS[name].only_with
        if needs is None or getattr(settings, needs[0]) == needs[1]:
            rows.append((tr(OPTIONS[name].label), wording.option_text(name, settings)))
    return table_lines((tr("Setting"), tr("Value")), rows)
