"""The dates and times of SPSS, Stata and SAS, which are numbers with a display format."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from granapp.engine.model.schema import DAY
from granapp.tables.columns.cells import NumberCells, TextCells, number_text
from granapp.tables.origin import Format
from granapp.tables.reading.typed import duration_text, spelled

_SPSS_START, _START = np.datetime64("1582-10-14", "ms"), np.datetime64("1960-01-01", "ms")
_MOST_SECONDS = 2.7e11  # enough for 31 December 9999, which often stands for “no end”


def _moment(start: np.datetime64, unit: float, number: float) -> str:
    if abs(seconds := number * unit) > _MOST_SECONDS:
        return number_text(number)
    text = str(start + np.timedelta64(round(seconds * 1000), "ms"))
    return text.removesuffix(".000").removesuffix("T00:00:00").replace("T", " ")


def _period(per_year: int, number: float) -> str:
    """The first day of a Stata week, month, quarter or half-year."""
    years, part = divmod(int(number), per_year)
    if not -1960 < years < 8000:
        return number_text(number)
    months, days = (0, 7 * part) if per_year == 52 else (part * 12 // per_year, 0)
    month = np.datetime64("1960-01") + np.timedelta64(12 * years + months, "M")
    return str(month + np.timedelta64(days, "D"))


# The first pattern that matches the start of a column's format says how to write its numbers.
_SPELLINGS: dict[Format, dict[str, Callable[[float], str]]] = {
    Format.SPSS: {
        r"[AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR": partial(_moment, _SPSS_START, 1),
        r"[DM]?TIME": duration_text,
    },
    Format.STATA: {
        r"%-?t[cC][HhMmSs:.]+$": lambda milliseconds: duration_text(milliseconds / 1000 % DAY),
        r"%-?t[cC]": partial(_moment, _START, 0.001),
        r"%-?t?d": partial(_moment, _START, DAY),
        r"%-?tw": partial(_period, 52),
        r"%-?tm": partial(_period, 12),
        r"%-?tq": partial(_period, 4),
        r"%-?th": partial(_period, 2),
    },
    Format.SAS: {
        r"(DATETIME|DATEAMPM|DTDATE|MDYAMPM|NLDATM|([BE]|IS)8601D[NTXZ])[0-9.]*$": partial(
            _moment, _START, 1
        ),
        r"(DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQ)[BCDNPS]?|([BE]|IS)8601DA|JULIAN|MONYY|YYMON"
        r"|NLDATE|WEEKDAT[EX]|WORDDAT[EX])[0-9.]*$": partial(_moment, _START, DAY),
        r"(TIME|TIMEAMPM|TOD|HHMM|MMSS|([BE]|IS)8601TM)[0-9.]*$": duration_text,
    },
}


def as_dates(cells: NumberCells, format: Format, display: str) -> TextCells | None:
    """ISO dates or times, or None if the display format is that of a plain number."""
    for pattern, spell in _SPELLINGS[format].items():
        if re.match(pattern, display):
            return spelled(cells, spell)
    return None
