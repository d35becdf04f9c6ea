"""A tree with a line for each node, like folders, in parts that each fit on a page."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import count

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.exports.text import one_line
from granapp.text import wording
from granapp.text.latex import PAGE_HEIGHT, PAGE_WIDTH, escaped, width_of
from granapp.text.summary import Summary

_INDENT, _LINE, _GAP = 12, 9.5, 2.2  # points
_MOST_LEVELS = 9  # in one part
_LONG_WORD = re.compile(r"([^\s\u2e80-\uffef]{24})(?=\S)")


class Folders:
    def __init__(self, summary: Summary, depth: int) -> None:
        """Nodes below `depth` are left out."""
        self._summary, self._tree, self._depth = summary, summary.tree, depth
        nodes = range(self._tree.levels[depth].stop)
        self._conditions = [one_line(wording.condition_text(self._tree, node)) for node in nodes]
        self._heights = [self._height(node) for node in nodes]
        self._cuts: set[int] = set()  # the nodes whose children are in a later part
        levels = [0] * len(nodes)
        for node in reversed(nodes):
            self._pack(node, levels)

    def lines(self) -> Iterator[str]:
        self._waiting, self._numbers = [(0, 1)], count(2)
        for node, number in self._waiting:  # It grows as the parts name their sequels.
            for place, children in enumerate(self._pages(node)):
                yield from self._part_lines(node, number, children, is_continued=place > 0)

    def _children(self, node: int) -> range:
        return self._tree.children(node) if self._tree.depth[node] < self._depth else range(0)

    def _height(self, node: int) -> float:
        summary, indent = self._summary, min(self._tree.depth[node], _MOST_LEVELS) * _INDENT
        ending = f" → {summary.prediction(node)} ({self._figures(node)})"
        length = width_of(self._conditions[node] + ending)
        height = _GAP + _LINE * math.ceil(length / (PAGE_WIDTH - indent - 10))
        if height > PAGE_HEIGHT / 2:
            column = self._tree.schema.columns[self._tree.column[self._tree.parent[node]]]
            message = tr("A condition on {name} fills more than half a page.")
            advice = tr("Export the rules instead.")
            raise InputError(f"{message.format(name=column.name)} {advice}")
        return height

    def _pack(self, node: int, levels: list[int]) -> None:
        """Move the largest subtrees to parts of their own, until the rest fits with the node."""
        children, heights = self._children(node), self._heights
        below = heights[node] + sum(heights[child] for child in children)
        for child in sorted(children, key=lambda child: -heights[child]):
            if self._children(child) and (below > PAGE_HEIGHT or levels[child] >= _MOST_LEVELS):
                self._cuts.add(child)
                below += self._height(child) - heights[child]
                heights[child], levels[child] = self._height(child), 0
        heights[node] = below
        levels[node] = max((levels[child] + 1 for child in children), default=0)

    def _pages(self, node: int) -> list[list[int]]:
        """There are several if the children alone fill more than a page."""
        pages: list[list[int]] = [[]]
        room = PAGE_HEIGHT - self._height(node)
        for child in self._children(node):
            if pages[-1] and sum(self._heights[each] for each in (*pages[-1], child)) > room:
                pages.append([])
            pages[-1].append(child)
        return pages

    def _part_lines(
        self, root: int, number: int, children: Sequence[int], is_continued: bool
    ) -> Iterator[str]:
        head = _words(f"{self._conditions[root]} ({self._figures(root)})")
        if root or is_continued:
            words = tr("Part {number}, continued:") if is_continued else tr("Part {number}:")
            head = rf"\textbf{{{escaped(words.format(number=number))}}} {head}"
        yield r"\begin{forest}"
        yield r"  for tree={folder, grow'=0, font=\footnotesize, edge={gray}, inner sep=1.2pt,"
        yield rf"    s sep=1pt, l sep={_INDENT}pt, folder indent=4pt, text badly ragged}},"
        yield r"  before typesetting nodes={for tree={text width/.wrap pgfmath arg="
        yield rf"    {{\linewidth-#1pt}}{{int(4+{_INDENT}*level())}}}}}}"
        yield f"  [{{{head}}}"
        for child in children:
            yield from self._node_lines(child, "    ")
        yield from ("  ]", r"\end{forest}\par\medskip", "")

    def _node_lines(self, node: int, indent: str) -> Iterator[str]:
        summary, text = self._summary, _words(self._conditions[node])
        arrow = escaped(" → ")
        if self._tree.is_leaf[node]:
            colour = summary.colour(node)[1:].upper()
            swatch = rf"\textcolor[HTML]{{{colour}}}{{\rule{{1.2ex}}{{1.2ex}}}}"
            said = rf"\textbf{{{_words(one_line(summary.prediction(node)))}}}"
            text += f"{arrow}{swatch}~{said} ({escaped(self._figures(node))})"
        elif node in self._cuts:
            self._waiting.append((node, number := next(self._numbers)))
            sequel = escaped(tr("see part {number}").format(number=number))
            text += rf"{arrow}\textit{{{sequel}}}"
        elif not self._children(node):
            text += escaped(f" … ({self._figures(node)})")
        else:
            yield f"{indent}[{{{text}}}"
            for child in self._children(node):
                yield from self._node_lines(child, indent + "  ")
            yield indent + "]"
            return
        yield f"{indent}[{{{text}}}]"

    def _figures(self, node: int) -> str:
        return "; ".join((self._summary.detail(node), *self._summary.test_lines(node)))


def _words(text: str) -> str:
    """Escaped, with places to break inside long words."""
    return r"\allowbreak{}".join(map(escaped, _LONG_WORD.sub("\\1\n", text).split("\n")))
