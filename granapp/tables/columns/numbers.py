"""Numbers as people type them. Every one ends in Python's correctly rounded `float`."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from math import nan

import numpy as np

from granapp.engine.arrays import Floats, Mask
from granapp.engine.model.schema import Convention
from granapp.tables.columns.cells import Texts, slices
from granapp.tables.columns.spelling import TRUTHS, tidy

LIMIT_STEP = 1e-5  # <5 is read as this share of 5 below 5
_LIMIT = re.compile(r"([<>]=?|[≤≥＜＞])(.+)")
_PLAIN_CHARACTERS = re.compile(r"[-+0-9.eE ]*")
_THREE_DECIMALS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9eE])")
_CURRENCY = r"(?:[$€£¥₹₩₽₺₪฿]|R\$|US\$)"
_DRESSED = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?:{_CURRENCY} ?)?(?P<late_sign>-)?"
    r"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?)(?P<exponent>[eE][-+]?[0-9]+)?"
    rf"(?: ?(?:%|{_CURRENCY}))?(?P<last_sign>-)?(?(open)\))"
)
_AMOUNT = re.compile(
    r"(-?)[$€£¥]?((?:[0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5})\.[0-9]{1,2})%?"
)
_DIGITS = {
    # Groups of two before the last are Indian: 12,34,567.
    ".": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:(?:,[0-9]{2})+,[0-9]{3}|(?:[,' ][0-9]{3})+))"
                    r"(?:\.([0-9]*))?"),
    ",": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+)(?:,([0-9]+))?"),
}  # fmt: skip
_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'"})
_NO_GROUPS = str.maketrans("", "", ",.' ")
_INFINITE = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
_CODE = re.compile(r"0[0-9]+|[0-9]{16,}")


@dataclass(frozen=True)
class Numbers:
    """Texts read with each decimal mark. NaN where that mark makes no number of the text."""

    with_point: Floats
    with_comma: Floats

    def with_mark(self, mark: str | None) -> Floats:
        return self.with_comma if mark == "," else self.with_point

    def only_with(self, mark: str | None) -> Mask:
        """The texts that give this mark away: 36,5 does, and 1,234 does not."""
        return ~np.isnan(self.with_mark(mark)) & np.isnan(self.with_mark(other_mark(mark)))

    @property
    def two_way(self) -> Mask:
        """The texts whose value depends on the mark."""
        return (self.with_point < self.with_comma) | (self.with_point > self.with_comma)

    def read(self, mark: str | None) -> Floats:
        """With this mark where it makes a number, and else with the other."""
        own = self.with_mark(mark)
        return np.where(np.isnan(own), self.with_mark(other_mark(mark)), own)


def other_mark(mark: str | None) -> str:
    return "." if mark == "," else ","


def read_number(text: str, convention: Convention) -> float:
    """A cell's number, or NaN. Tables, predictions and exported code all read numbers by this."""
    text, sign = tidy(text), ""
    if not convention.is_literal:
        if text.lower() in TRUTHS:
            return float(TRUTHS[text.lower()])
        sign, text = split_limit(text)
    number, with_other_mark = _readings(text, convention)
    if number != number and not convention.has_thousands:
        number = with_other_mark
    if convention.holds_fractions and has_percent_sign(text):
        number = float(Decimal(repr(number)).scaleb(-2))
    step = (abs(number) or 1.0) * LIMIT_STEP
    return number - step if sign == "<" else number + step if sign == ">" else number


def number_needs_context(text: str, convention: Convention) -> bool:
    """Whether the cell is written in another way, so that its file decides how it is read."""
    own, other = _readings(split_limit(tidy(text))[1], convention)
    if convention.has_thousands and own != own and other == other:
        return True
    if not convention.has_thousands and abs(own) > abs(other):
        return True
    number = read_number(text, convention)
    return 0 < abs(number) <= convention.fraction_limit and not has_percent_sign(text)


def split_limit(tidy_text: str) -> tuple[str, str]:
    """A detection limit's sign, such as the < of <5, and the rest of the text."""
    match = _LIMIT.fullmatch(tidy_text)
    return (unicodedata.normalize("NFKC", match[1]), match[2]) if match else ("", tidy_text)


def has_percent_sign(text: str) -> bool:
    return "%" in text or "％" in text


def _readings(text: str, convention: Convention) -> tuple[float, float]:
    """With the column's own decimal mark, and with the other."""
    with_point, with_comma = _parse(text)
    return (with_comma, with_point) if convention.decimal_mark == "," else (with_point, with_comma)


def parse_numbers(texts: Texts) -> Numbers:
    both = np.empty((2, len(texts)))
    for part in slices(len(texts)):
        both[:, part] = _parse_batch(texts[part].tolist())
    return Numbers(both[0], both[1])


def parse_number(text: str) -> float:
    """One number whose mark is not known; a point, where both would do."""
    with_point, with_comma = _parse(text)
    return with_point if with_point == with_point else with_comma


def is_code(tidy_text: str) -> bool:
    """Whether a number would lose something of these digits: leading zeros, or the last ones."""
    return bool(_CODE.fullmatch(tidy_text))


def _parse_batch(texts: list[str]) -> Floats:
    joined = " ".join(texts)
    if _PLAIN_CHARACTERS.fullmatch(joined):
        with suppress(ValueError):
            plain = np.array([float(text or "nan") for text in texts])
            with_comma = plain.copy()
            if "." in joined:
                for place, text in enumerate(texts):
                    if "." in text:
                        is_two_way = text.rstrip()[-4:-3] == "." and _THREE_DECIMALS.search(text)
                        with_comma[place] = float(text.replace(".", "")) if is_two_way else nan
            return np.stack([plain, with_comma])
    return np.array(list(map(_parse_amount, texts))).T


def _parse_amount(text: str) -> tuple[float, float]:
    """`_parse`, with a shortcut for the commonest way to write money and percentages."""
    if match := _AMOUNT.fullmatch(text):
        return float(match[1] + match[2].replace(",", "")), nan
    return _parse(text)


def _parse(text: str) -> tuple[float, float]:
    text = tidy(text)
    if not text.isascii():
        # NFKC would turn 10² into 102.
        if any(character.isdigit() and not character.isdecimal() for character in text):
            return nan, nan
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    match = _DRESSED.fullmatch(text) if len(text) < 400 else None
    if match is None:
        infinite = float("inf") if _INFINITE.fullmatch(text) else nan
        return infinite, infinite
    opened, sign, late_sign, digits, exponent, last_sign = match.groups("")
    signs = opened + sign + late_sign + last_sign
    if len(signs) > 1:
        return nan, nan
    minus = "-" if signs not in ("", "+") else ""
    return _value(minus, digits, exponent, "."), _value(minus, digits, exponent, ",")


def _value(minus: str, digits: str, exponent: str, mark: str) -> float:
    match = _DIGITS[mark].fullmatch(digits)
    if match is None or not (match[1] or match[2]):
        return nan
    if exponent and match[1] and not match[1].isdigit():
        return nan
    return float(f"{minus}{match[1].translate(_NO_GROUPS)}.{match[2] or ''}{exponent}")
