"""Where nodes go across the tree. Nodes are numbered breadth first, and the root is put at 0."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from granapp.engine.arrays import Floats, Longs

# A subtree's contour: its left and right edge at each level, and the offsets that make them
# relative to its root. The deepest level is first, so adding a parent is one append.
_Outline = tuple[list[float], float, list[float], float]


def tidy(parent: Sequence[int], breadth: Sequence[float]) -> list[float]:
    """Push subtrees together until their outlines touch (Reingold and Tilford), in linear time."""
    n_nodes = len(parent)
    children: list[list[int]] = [[] for _ in range(n_nodes)]
    for node in range(1, n_nodes):
        children[parent[node]].append(node)
    place = [0.0] * n_nodes
    outlines: dict[int, _Outline] = {}
    for node in reversed(range(n_nodes)):
        half = breadth[node] / 2
        if not children[node]:
            outlines[node] = ([-half], 0.0, [half], 0.0)
            continue
        first, *others = children[node]
        outline = outlines.pop(first)
        for child in others:
            place[child], outline = _joined(outline, outlines.pop(child))
        middle = place[children[node][-1]] / 2
        for child in children[node]:
            place[child] -= middle
        left, left_shift, right, right_shift = outline
        left.append(middle - half - left_shift)
        right.append(middle + half - right_shift)
        outlines[node] = (left, left_shift - middle, right, right_shift - middle)
    for node in range(1, n_nodes):
        place[node] += place[parent[node]]
    return place


def _joined(before: _Outline, after: _Outline) -> tuple[float, _Outline]:
    """How far right `after` must go to clear `before`, and the outline of both."""
    left, left_shift, inner_right, inner_right_shift = before
    inner_left, inner_left_shift, right, right_shift = after
    facing = zip(reversed(inner_right), reversed(inner_left), strict=False)
    distance = max([a - b for a, b in facing]) + inner_right_shift - inner_left_shift
    inner_left_shift += distance
    right_shift += distance
    # The deeper subtree's list is kept, so the cost is the height of the shallower one.
    if len(inner_left) > len(left):
        inner_left[-len(left) :] = [edge + left_shift - inner_left_shift for edge in left]
        left, left_shift = inner_left, inner_left_shift
    elif len(inner_right) > len(right):
        inner_right[-len(right) :] = [edge + right_shift - inner_right_shift for edge in right]
        right, right_shift = inner_right, inner_right_shift
    return distance, (left, left_shift, right, right_shift)


def stacked(parent: Longs, level_start: Longs, sizes: Floats | Longs) -> tuple[Floats, Floats]:
    """Each node's start and extent, if its children lie end to end from its own start.

    An extent is that of the children, and at least the node's size. It is vectorised by level.
    """
    levels = list(pairwise(level_start.tolist()))
    extents = sizes.astype(np.float64)
    for (above, start), (_, stop) in reversed(list(pairwise(levels))):
        below = np.bincount(parent[start:stop] - above, extents[start:stop], start - above)
        extents[above:start] = np.maximum(below, extents[above:start])
    before = np.cumsum(extents) - extents
    is_first = np.diff(parent, prepend=-2) != 0
    # Positions are first relative to the parent's start, and then to the root's.
    starts = before - np.maximum.accumulate(np.where(is_first, before, 0))
    for start, stop in levels[1:]:
        starts[start:stop] += starts[parent[start:stop]]
    return starts, extents


def by_leaves(parent: Longs, level_start: Longs, breadth: float) -> Floats:
    """Give each leaf its own column. This is wider than `tidy`, but much faster."""
    first_lane, lanes = stacked(parent, level_start, np.ones(len(parent)))
    return (first_lane + (lanes - lanes[0]) / 2) * breadth
