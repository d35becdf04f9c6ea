"""Bands of a number, such as `735-739`, `<=30`, `$25,000 - $49,999`, `65+` and `18岁以下`."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from granapp.engine.model.schema import DAY

_SECONDS = {
    "second sec 秒": 1,
    "minute min 分钟": 60,
    "hour hr h 小时 个小时": 3600,
    "day 天": DAY,
    "week wk 周 星期": 7 * DAY,
    "month mo 月 个月": 30 * DAY,
    "year yr y 年 岁 周岁": 360 * DAY,
}
_INCHES = {"inch inche in": 1, "ft feet foot": 12}
_UNITS = {
    name: (measure, size)
    for measure, sizes in (("time", _SECONDS), ("length", _INCHES))
    for names, size in sizes.items()
    for name in names.split()
}
_FACTORS = {"k": 1e3, "千": 1e3, "thousand": 1e3, "万": 1e4, "million": 1e6, "亿": 1e8}
_NUMBER = r"-?(?:\d{1,3}(?:[, ]\d{3})+|\d+)(?:[.,]\d+)?|-?inf"
_AMOUNT = re.compile(
    rf"({_NUMBER}) ?(k\b|thousand\b|million\b|[千万亿](?![克米]))? ?([^\d\s~–—…-]{{0,12}})"
)
_FILLER = re.compile(r"[$€£¥₹]|\b(usd|eur|gbp|rmb|aged?|between|from|old|of age)\b|元")
_FEET = re.compile(r"(\d)' ?(\d{1,2})(?:\"|'')")
_BETWEEN = re.compile(r"(?<=.)(?: ?(?:[-~–—至到]|\.{2,3}) ?| (?:to|and) )")
_INTERVAL = re.compile(r"[(\[](.+?), (.+)[)\]]")
_BELOW = re.compile(
    r"(?:<=?|=<|≤|under|below|up to|at most|(?:less|fewer|younger) than|lt|[小少低]于"
    r"|不[到足满]|未满) ?(.+)"
    r"|(.+?) ?(?:(?:or|and|&) (?:less|fewer|under|below|younger|lower)|[及或]?以[下内])"
)
_ABOVE = re.compile(
    r"(?:>=?|=>|≥|over|above|at least|(?:more|greater|older) than|g[et]|[大多高]于|超过) ?(.+)"
    r"|(.+?) ?(?:(?:or|and|&) (?:more|over|above|older|higher|up)|[及或]?以上|plus|more)"
)
_NOTHING = ("none", "never", "无", "没有")


class _Band(NamedTuple):
    low: float
    high: float
    measure: str


def band_places(texts: list[str]) -> list[tuple[float, float]] | None:
    """Each text's ends, if all are numbers or bands of one measure, and none overlap."""
    bands = []
    for text in texts:
        if (band := _band(text)) is None:
            return None
        bands.append(band)
    places = [band[:2] for band in bands]
    ascending = sorted(places)
    if len({band.measure for band in bands} - {""}) > 1:
        return None
    # “< 1 year” may follow “none”, and “< 6 months” may follow “< 1 month”.
    if any(b[0] < a[1] and math.isfinite(a[1] - b[0]) for a, b in pairwise(ascending)):
        return None
    return [(high, -math.inf) if low == -math.inf else (low, high) for low, high in places]


def _band(text: str) -> _Band | None:
    if text in _NOTHING:
        return _Band(0, 0, "")
    text = _FEET.sub(lambda feet: f"{12 * int(feet[1]) + int(feet[2])} in", text)
    text = _FILLER.sub("", text).strip()
    if (found := _BELOW.fullmatch(text)) and (end := _amount(found[1] or found[2])):
        return end._replace(low=-math.inf)
    if (found := _ABOVE.fullmatch(text)) and (end := _amount(found[1] or found[2])):
        return end._replace(high=math.inf)
    if "+" in text[1:] and (end := _amount(text.replace("+", "", 1))):
        return end._replace(high=math.inf)
    found = _INTERVAL.fullmatch(text)
    ends = found.groups() if found else _BETWEEN.split(text, 1)
    if len(ends) == 1:
        return _amount(text)
    upper = re.sub(r"^(<|under|less than) ?", "", ends[1])
    low, high = _amount(ends[0], upper), _amount(upper)
    if low and high and low.low >= high.low:  # in “5000-1万” the factor is only the second's
        low = _amount(ends[0])
    if low and high and low.low < high.low and low.measure in ("", high.measure):
        return _Band(low.low, high.low, high.measure)
    return None


def _amount(text: str, partner: str = "") -> _Band | None:
    """A bare number takes its partner's factor and unit, as in “1-2万” and “3-6 months”."""
    if not (found := _AMOUNT.fullmatch(text.strip())):
        return None
    digits, factor, unit = found.groups()
    if not factor and not unit and (other := _AMOUNT.fullmatch(partner.strip())):
        _, factor, unit = other.groups()
    number = float(re.sub(r"[, ](?=\d{3}(?!\d))", "", digits).replace(",", "."))
    unit = unit.removesuffix("s")
    measure, size = _UNITS.get(unit, (unit, 1))
    number *= _FACTORS.get(factor, 1) * size
    return _Band(number, number, measure)
