"""Recognising that some categories lie on a scale, and in which order."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from granapp.text.scales.bands import band_places
from granapp.text.scales.words import word_places

_FEWEST_STEPS = 3
_LONGEST = 80  # characters of one value
_OFF_THE_SCALE = re.compile(
    r"(i )?(do ?n[o']?t|did ?n[o']?t|can ?n[o']?t|can't|won't|do not want to|don't want to) "
    r"(know|say|answer|choose|remember|recall|apply|tell)\b.*"
    r"|(i )?(would |'d )?(prefer|rather) not\b.*|(refus|declin)(ed|e|al)\b.*|others?( \(.*\))?"
    r"|not (sure|applicable|available|stated|specified|answered|asked|known|reported|rated)\b.*"
    r"|no (answer|opinion|response|comment|data|idea)|does ?n[o']?t (apply|know)"
    r"|unsure|unknown|unspecified|undisclosed|inapplicable|missing|skipped|blank"
    r"|dk|dk/na|n/?a|n\.a|nan|null|-+|–|—"
    r"|不(知道|清楚|确定|了解|适用|详|记得)|说不(清楚?|好|准)|(不愿意?|不想|不便|不方便|拒绝)(回答|透露|说)"
    r"|拒答|未知|未(填写?|回答|评价)|无法(回答|判断|评价|选择)|保密|其[他它]|缺失"
)
_NUMBERING = re.compile(r"^(?:\(?(\d{1,2}|[a-i])\)|(\d{1,2}|[a-i]) ?[.:=、]|(\d{1,2}) ?-?) ?(?=\D)")


def is_off_the_scale(value: str) -> bool:
    """Whether it is an answer such as “Don't know”."""
    text = _plain(value)
    return any(_OFF_THE_SCALE.fullmatch(each) for each in (text, _NUMBERING.sub("", text)))


def scale_order(values: Sequence[str]) -> tuple[str, ...]:
    """The values from low to high, without those off the scale. Empty if they form no scale."""
    ranked = [value for value in values if not is_off_the_scale(value)]
    places = _places(ranked)
    if places is None or len(set(places)) < _FEWEST_STEPS:
        return ()
    return tuple(value for _, value in sorted(zip(places, ranked, strict=True)))


@lru_cache(256)
def direction(values: tuple[str, ...]) -> int:
    """1 if the values are known to run from low to high, -1 if from high to low, and else 0."""
    places = _places(values)
    if places is None:
        return 0
    return 1 if places == sorted(places) else -1 if places == sorted(places)[::-1] else 0


def _places(values: Sequence[str]) -> list[Any] | None:
    if not values or any(len(value) > _LONGEST for value in values):
        return None
    texts = [_plain(value) for value in values]
    return (
        band_places(texts)
        or word_places(texts)
        or word_places([_NUMBERING.sub("", text) for text in texts])
    )


def _plain(value: str) -> str:
    text = unicodedata.normalize("NFKC", value).casefold().replace("’", "'").replace("_", " ")
    return " ".join(text.split()).removesuffix("。").removesuffix(".")
