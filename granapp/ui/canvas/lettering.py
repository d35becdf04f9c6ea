"""The fonts of a drawn tree, and how wide text is in them. Safe on any thread."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")  # SVG could not hold them
# Where a line may end: between values; else between words, their parts or ideographs.
_PHRASES = re.compile(r"(?<=, )|(?<= )(?=[=≤>] )|(?<= )(?=\{)")
_WORDS = re.compile(
    r"(?<=[^=≤<>→] )|(?<=[^\W\d][-_/.])(?=\w)"
    r"|(?<=[\u2e80-\ud7ff\uff01-\uff5e])(?<![（《「【])(?![\s,}）》」】、，。：；])"
)


class Face(Enum):
    """(size in pixels, whether bold). Pixels, since paint devices disagree about points."""

    TITLE = (12, True)
    LABEL = (11, False)
    DETAIL = (10, False)
    STRONG = (10, True)

    __hash__ = object.__hash__  # Enum's own is written in Python, and slows the caches below.


def font(face: Face) -> QFont:
    size, is_bold = face.value
    made = QFont()
    made.setPixelSize(size)
    made.setBold(is_bold)
    # Hinted text changes its width with the zoom, and would outgrow its card.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


@lru_cache(maxsize=50_000)
def text_width(text: str, face: Face) -> float:
    return QFontMetricsF(font(face)).horizontalAdvance(text)


@lru_cache(maxsize=20_000)
def fitted(text: str, face: Face, room: float) -> str:
    """Elide `text` in the middle to fit one line, because names often differ at the end."""
    text = _CONTROLS.sub(" ", text)
    if text_width(text, face) <= room:
        return text
    return QFontMetricsF(font(face)).elidedText(text, Qt.TextElideMode.ElideMiddle, room)


@lru_cache(maxsize=20_000)
def broken(text: str, face: Face, room: float, most: float = 0.0) -> tuple[str, ...]:
    """All of `text`, on lines within `room`. A word stays whole if it is within `most`."""
    text = _CONTROLS.sub(" ", text)
    if text_width(text, face) <= room:
        return (text,)
    lines = [""]
    for part in _parts(text, face, room, max(room, most)):
        if lines[-1] and text_width((lines[-1] + part).rstrip(), face) > room:
            lines.append("")
        lines[-1] += part
    return tuple(line.rstrip() for line in lines)


def _parts(text: str, face: Face, room: float, most: float) -> Iterator[str]:
    for phrase in _PHRASES.split(text):
        is_short = text_width(phrase.rstrip(), face) <= room
        for word in [phrase] if is_short else _WORDS.split(phrase):
            yield from [word] if text_width(word.rstrip(), face) <= most else word


def phrase_width(text: str, face: Face) -> float:
    """The least room in which `broken` keeps every name and value on one line."""
    return widest_of([phrase.rstrip() for phrase in _PHRASES.split(text)], face)


def widest_of(lines: Sequence[str], face: Face) -> float:
    return max((text_width(line, face) for line in lines), default=0.0)


def comma_lines(items: Sequence[str], face: Face, room: float, most_lines: int) -> list[str]:
    """`items` with commas between them, on lines. Those that do not fit are counted: `+3`."""
    lines = [items[0]]
    for shown, item in enumerate(items[1:], 1):
        if text_width(f"{lines[-1]}, {item}", face) <= room:
            lines[-1] += f", {item}"
        elif len(lines) < most_lines:
            lines[-1] += ","
            lines.append(item)
        else:
            lines[-1] += f" +{len(items) - shown}"
            break
    return lines
