"""Wraps an outline's conditions, each no more than the longest path through it needs.

A split shares the line of its first branch. The lines beneath it are free, so its condition can
wrap into them and cost no height.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from granapp.engine.arrays import Mask
from granapp.text.wording import first_alike
from granapp.ui.canvas.cards import Cards
from granapp.ui.canvas.lettering import Face, broken, phrase_width, text_width, widest_of
from granapp.ui.canvas.scene import Items

TO_FORK, FROM_FORK = 6.0, 7.0  # between a condition and the fork, and on to the next condition
NARROWEST_END = 130.0
_WIDEST_SPLIT, _WIDEST_END = 260.0, 720.0
_NARROWEST_SPLIT, _LONGEST_WORD = 56.0, 150.0
_STEP = TO_FORK + FROM_FORK


class Wrapped(NamedTuple):
    lines: tuple[str, ...]
    width: float


class Ways(NamedTuple):
    """To wrap the condition of a split."""

    loose: Wrapped
    neat: Wrapped  # narrow, with each name whole
    tight: Wrapped  # as narrow as the free lines allow


def wrapped_conditions(cards: Cards, items: Items, is_end: Mask, room: float) -> list[Wrapped]:
    """So that every path ends within `room`, if it can."""
    parents, count = items.parent.tolist(), len(items.nodes)
    texts = list(map(cache(cards.condition), first_alike(cards.tree, items.nodes)))
    if cards.is_printed and count > 1:
        texts[0] = ""  # A picture's heading says which rows it starts from.
    ways = [
        None if is_last else split_ways(text, n_leaves)
        for text, is_last, n_leaves in zip(
            texts, is_end.tolist(), cards.leaves[items.nodes].tolist(), strict=True
        )
    ]
    # The room that the paths below each item would like, the least in which no name is broken,
    # and the least in which no line is added.
    wished, neat, tight = [0.0] * count, [0.0] * count, [0.0] * count
    for item in range(count - 1, 0, -1):
        if own := ways[item]:
            lengths = own.neat.width, own.neat.width, own.tight.width
        else:
            length = min(text_width(texts[item], Face.DETAIL), _WIDEST_END)
            lengths = length, min(length, NARROWEST_END), min(length, NARROWEST_END)
        parent = parents[item]
        wished[parent] = max(wished[parent], _STEP + lengths[0] + wished[item])
        neat[parent] = max(neat[parent], _STEP + lengths[1] + neat[item])
        tight[parent] = max(tight[parent], _STEP + lengths[2] + tight[item])
    chosen: list[Wrapped] = []
    spares: list[float] = []
    for item, own in enumerate(ways):
        spare = spares[parents[item]] if item else room
        if own is None:
            way = _wrapped(texts[item], min(max(spare, NARROWEST_END), _WIDEST_END))
        elif own.loose.width + wished[item] <= spare:
            way = own.loose
        elif own.neat.width + neat[item] <= spare:
            way = own.neat
        elif own.tight.width + tight[item] <= spare or own.tight.width <= NARROWEST_END:
            way = own.tight
        else:
            way = _wrapped(texts[item], max(spare - tight[item], NARROWEST_END))
        chosen.append(way)
        spares.append(spare - way.width - _STEP)
    return chosen


@lru_cache(maxsize=5_000)
def split_ways(text: str, free_lines: int) -> Ways:
    whole_names = min(phrase_width(text, Face.DETAIL), _LONGEST_WORD)
    return Ways(
        _wrapped(text, _WIDEST_SPLIT),
        _narrowest(text, max(whole_names, _NARROWEST_SPLIT), free_lines),
        _narrowest(text, _NARROWEST_SPLIT, free_lines),
    )


def _narrowest(text: str, room: float, most_lines: int) -> Wrapped:
    while (
        len((way := _wrapped(text, room, _LONGEST_WORD)).lines) > most_lines
        and room < _WIDEST_SPLIT
    ):
        room *= 1.15
    return way


@lru_cache(maxsize=5_000)
def _wrapped(text: str, room: float, longest_word: float = 0.0) -> Wrapped:
    lines = broken(text, Face.DETAIL, room, longest_word) if text else ()
    return Wrapped(lines, widest_of(lines, Face.DETAIL))
