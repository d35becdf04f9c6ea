"""What separates the cells of a text file."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from granapp.tables.limits import MAX_LINE_CHARACTERS

SPACES = " "
_DELIMITERS = "\t;,|，"
_DETECTED_CHARACTERS = 20_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')

csv.field_size_limit(MAX_LINE_CHARACTERS)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quote: str = '"'

    def reader(self, lines: Iterable[str]) -> Any:
        if self.delimiter == SPACES:
            lines = _single_spaced(lines)
        return csv.reader(
            lines, delimiter=self.delimiter, quotechar=self.quote, skipinitialspace=True
        )


def find_dialect(lines: list[str], given: str | None) -> Dialect:
    import clevercsv  # here, as it is slow to load and other formats do without it

    if lines and (declared := _EXCEL_HINT.fullmatch(lines[0])):
        given = given or declared[1]
    text = "".join(lines)[:_DETECTED_CHARACTERS]
    found = clevercsv.Detector().detect(text, delimiters=given or _DELIMITERS)
    # Spaces are not offered to the detector, which would prefer them in tables that hold prose.
    # It answers None for a tie, in which a tab is the least likely to be inside a cell.
    delimiter = given or (found.delimiter or SPACES if found else "\t")
    return Dialect(delimiter, "'" if found and found.quotechar == "'" else '"')


def _single_spaced(lines: Iterable[str]) -> Iterator[str]:
    return (line.replace("\t", " ").strip() + "\n" for line in lines)
