"""A tree as indented text, and as rules."""

from collections.abc import Iterator

import numpy as np

from granapp.engine.messages import tr
from granapp.engine.model.tree import Stop, Tree
from granapp.tables.preparing.wording import step_text
from granapp.text import wording
from granapp.text.rules import Rules
from granapp.text.summary import Summary, summary_of

_DEEPEST_INDENT = 40  # past this the depth is written as a number, or the text grows as its square


def outline_lines(tree: Tree) -> Iterator[str]:
    summary = summary_of(tree)
    yield from _heading(summary)
    if tree.is_leaf[0]:
        yield one_line(f"{wording.condition_text(tree, 0)} → {_verdict(summary, 0)}")
        yield wording.stop_text(tree, 0)
    waiting = [(child, "") for child in reversed(tree.children(0))]
    while waiting:
        node, indent = waiting.pop()
        is_last = node + 1 == tree.child_start[tree.parent[node] + 1]
        depth = int(tree.depth[node])
        joint = f"[{depth}] " if depth > _DEEPEST_INDENT else "└─ " if is_last else "├─ "
        line = indent + joint + wording.condition_text(tree, node, literal=True)
        if tree.is_leaf[node]:
            line += f" → {_verdict(summary, node)}"
        elif depth <= _DEEPEST_INDENT:
            indent += "   " if is_last else "│  "
        yield one_line(line)
        waiting += [(child, indent) for child in reversed(tree.children(node))]


def limit_lines(tree: Tree) -> Iterator[str]:
    """For each setting that kept leaves from splitting, how many. A lone leaf tells it itself."""
    for stop in (Stop.MAX_DEPTH, Stop.MIN_LEAF, Stop.MIN_GAIN):
        if len(leaves := np.flatnonzero(tree.stop[1:] == stop) + 1):
            message = tr("Leaves that a setting stopped: {n:,}. {reason}")
            yield message.format(n=len(leaves), reason=wording.stop_text(tree, leaves[0]))


def rules(tree: Tree) -> Iterator[tuple[int, str]]:
    """Each leaf from left to right, with the text of its conditions."""
    texts, waiting = Rules(tree, literal=True), [0]
    while waiting:
        if tree.is_leaf[node := waiting.pop()]:
            yield node, texts.text(node)
        waiting += reversed(tree.children(node))


def rule_lines(tree: Tree) -> Iterator[str]:
    target, summary = tree.schema.target.name, summary_of(tree)
    yield from _heading(summary)
    yield ""
    form = tr("IF {conditions} THEN {target} = {verdict}")
    for leaf, conditions in rules(tree):
        yield one_line(
            form.format(conditions=conditions, target=target, verdict=_verdict(summary, leaf))
        )
    yield ""
    yield tr("A row that matches no rule gets the prediction of the last node that it reaches.")


def one_line(text: str) -> str:
    """`text` with line breaks and other control characters spelt out, so that none takes effect."""
    if text.isprintable():
        return text
    return "".join(
        repr(each)[1:-1] if each < " " or "\x7f" <= each <= "\x9f" else each for each in text
    )


def _heading(summary: Summary) -> Iterator[str]:
    yield one_line(f"{summary.tree.schema.target.name}: {wording.tree_summary(summary.tree)}")
    yield from summary.reading_notes()
    if preparation := summary.tree.schema.preparation:
        yield tr("The table was prepared by these steps:")
        for number, step in enumerate(preparation.steps, 1):
            yield one_line(f"  {number}. {step_text(step, is_whole=True)}")


def _verdict(summary: Summary, leaf: int) -> str:
    figures = "; ".join((summary.detail(leaf), *summary.test_lines(leaf)))
    return f"{summary.prediction(leaf)} ({figures})"
