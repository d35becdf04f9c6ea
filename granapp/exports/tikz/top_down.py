"""A small tree from the top down, with a box for each node and a label above it."""

from collections.abc import Iterator

import numpy as np

from granapp.exports.text import one_line
from granapp.text import wording
from granapp.text.latex import PAGE_HEIGHT, PAGE_WIDTH, escaped, width_of
from granapp.text.summary import Summary

_MOST_LEAVES = 12
_PADDING, _LEVEL, _LINE = 13.0, 48.0, 10.0
_BOLD = 1.15


def fits_top_down(summary: Summary) -> bool:
    tree = summary.tree
    height = (tree.max_depth + 1) * (_LEVEL + _LINE * len(_figures(summary, 0)))
    if tree.n_leaves > _MOST_LEAVES or height > PAGE_HEIGHT:
        return False
    widths = np.zeros(tree.n_nodes)
    for node in reversed(range(tree.n_nodes)):
        texts = (wording.branch_text(tree, node), *_figures(summary, node))
        own = max(_BOLD * width_of(summary.title(node)), *map(width_of, texts)) + _PADDING
        widths[node] = max(own, widths[tree.children(node)].sum())
    return bool(widths[0] <= PAGE_WIDTH)


def top_down_lines(summary: Summary) -> Iterator[str]:
    for colour in sorted(
        {summary.colour(leaf)[1:] for leaf in np.flatnonzero(summary.tree.is_leaf).tolist()}
    ):
        yield rf"\definecolor{{leaf{colour}}}{{HTML}}{{{colour.upper()}}}"
    yield r"\begin{forest}"
    yield r"  for tree={font=\footnotesize, edge={gray}, inner sep=3pt, s sep=5pt, l=0, l sep=12pt,"
    yield r"    parent anchor=south, child anchor=north, anchor=north, fit=band},"
    yield r"  card/.style={draw=gray, rounded corners=2pt, align=center},"
    yield r"  answer/.style={inner sep=1.5pt, l sep=3pt}"
    yield from _node_lines(summary, 0, "  ")
    yield r"\end{forest}"


def _node_lines(summary: Summary, node: int, indent: str) -> Iterator[str]:
    tree = summary.tree
    title = rf"\textbf{{{escaped(one_line(summary.title(node)))}}}"
    text = r" \\ ".join([title, *map(escaped, _figures(summary, node))])
    line = f"[{{{text}}}, card"
    if node:  # The label is a node of its own, so that forest makes room for it.
        answer = escaped(one_line(wording.branch_text(tree, node)))
        line = rf"[{{\strut {answer}}}, answer {line}"
    end = "]]" if node else "]"
    if tree.is_leaf[node]:
        yield f"{indent}{line}, fill=leaf{summary.colour(node)[1:]}!30{end}"
        return
    yield indent + line
    for child in tree.children(node):
        yield from _node_lines(summary, child, indent + "  ")
    yield indent + end


def _figures(summary: Summary, node: int) -> tuple[str, ...]:
    return summary.detail(node), *summary.test_lines(node)
