"""Segments as records, for files, the clipboard, the command line and Python."""

from collections.abc import Callable, Sequence
from math import isnan
from typing import Any

import numpy as np

from granapp.engine.arrays import Longs, Mask
from granapp.engine.evaluation.segments import Segments
from granapp.engine.evaluation.tree_statistics import TreeStatistics
from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.answers import Answers
from granapp.exports.sheets import Listed, Sheet
from granapp.tables.columns.cells import number_text
from granapp.tables.columns.numbers import is_code
from granapp.text.rules import Rules
from granapp.text.segments import SegmentTexts
from granapp.text.summary import summary_of
from granapp.text.wording import tree_summary

_LONGEST_RULE = 1_000


def saved_rules(tree: Tree) -> Callable[[int], str]:
    """Groups of hundreds of values, repeated in every row, would make gigabytes."""
    whole, short = Rules(tree, literal=True), Rules(tree, short=True, literal=True)
    return lambda node: text if len(text := whole.text(node)) <= _LONGEST_RULE else short.text(node)


def places_of(segments: Segments, chosen: Mask | None) -> Longs:
    if chosen is None:
        return np.arange(len(segments.nodes))
    return np.flatnonzero(chosen[segments.nodes])


def segment_columns(segments: Segments, places: Longs, job: Job) -> dict[str, list[Any]]:
    """None is no figure. Scripts refer to these names, so they are not translated."""
    tree, nodes = segments.tree, segments.nodes[places].tolist()
    rules, rule_of = Rules(tree, literal=True), {}
    for node in sorted(nodes):  # neighbours share most of their branches
        job.check()
        rule_of[node] = rules.text(node)
    write = rate_writer(tree)

    def figures(values: np.ndarray, form: Any = float) -> list[Any]:
        return [None if isnan(value) else form(value) for value in values[places].tolist()]

    return {
        "segment": (places + 1).tolist(),
        "rule": [rule_of[node] for node in nodes],
        "prediction": list(map(Answers(tree).prediction, nodes)),
        "rows": segments.rows[places].tolist(),
        "rate": figures(segments.rate, write),
        "low": figures(segments.low, write),
        "high": figures(segments.high, write),
        "lift": figures(segments.lift),
        "covered": figures(segments.covered),
        "captured": figures(segments.captured),
        "basis": [segments.basis.name.lower().replace("_", "-")] * len(nodes),
    }


def rate_writer(tree: Tree) -> Callable[[float], str | float]:
    """A mean date or time is written as one."""
    scale = summary_of(tree).scale
    return scale.text if scale and scale.column.kind is not Kind.NUMERIC else float


def segment_sheets(
    segments: Segments,
    chosen: Mask | None,
    job: Job,
    n_predicted: Longs | None = None,
    remarks: Sequence[str] = (),
) -> list[Sheet]:
    """The chosen segments, and a summary. `n_predicted` counts some other rows at each node."""
    tree, places, texts = segments.tree, places_of(segments, chosen), SegmentTexts(segments)
    columns = segment_columns(segments, places, job)
    if n_predicted is not None:
        columns["rows predicted"] = n_predicted[segments.nodes[places]].tolist()
    shares = ("covered", "captured", *(() if tree.target.is_numeric else ("rate", "low", "high")))
    listed = Sheet(
        "segments",
        [(name, Listed(list(map(figure_text, values)))) for name, values in columns.items()],
        len(places),
        has_ascii_words(tree),
        rule=1,
        codes=(2,) * has_codes(tree),
        number_formats={**dict.fromkeys(shares, "0.0%"), "lift": "0.00"},
        widths={"rule": 70},
    )
    lines = [tree_summary(tree), *remarks]
    findings = texts.findings(TreeStatistics.of(tree).importance)
    if chosen is not None:
        selected = texts.together(places)
        lines.append(tr("Selected: {segments}").format(segments=selected))
        findings = [each for each in findings if each != selected]
    lines += [*findings, *texts.notes()]
    title = tr("Decision tree for {target}").format(target=tree.schema.target.name)
    return [listed, Sheet("summary", [(title, Listed(lines))], len(lines), widths={title: 150})]


def has_ascii_words(tree: Tree) -> bool:
    """Whether its answers and rules can be written in ASCII."""
    columns = (*tree.schema.columns, tree.schema.target)
    return tr("AND").isascii() and all(w.isascii() for c in columns for w in (c.name, *c.values))


def has_codes(tree: Tree) -> bool:
    return any(map(is_code, tree.schema.classes))


def figure_text(value: str | float | None) -> str:
    if isinstance(value, float):
        return number_text(float(f"{value:.12g}"))
    return "" if value is None else str(value)
