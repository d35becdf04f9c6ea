"""Values that the user types into a field."""

import re
from collections.abc import Iterable
from math import isfinite, isnan, nan

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.schema import Convention, Kind
from granapp.tables.columns.dates import date_needs_context
from granapp.tables.columns.measures import read_value
from granapp.tables.columns.spelling import quoted

_BETWEEN_CUTS = re.compile(r"\s*[;；，]\s*|,\s+|(?<=[0-9])\s+(?![0-9]{2}:)")


def typed_value(kind: Kind, text: str, convention: Convention | None = None) -> float:
    """NaN if the text is no value of this kind.

    The window shows numbers with a decimal point, so it reads them so, whatever the file has.
    """
    convention = (convention or Convention())._replace(
        decimal_mark=None, has_thousands=False, date_format=""
    )
    if kind is Kind.DATE and date_needs_context(text, convention):
        return nan
    value = read_value(text, kind, convention)
    return value if isfinite(value) else nan


def cut_texts(line: str) -> list[str]:
    """The cuts in one field. A comma without a space may be part of a number."""
    return [text for text in _BETWEEN_CUTS.split(line.strip()) if text]


def typed_cuts(kind: Kind, texts: Iterable[str], convention: Convention) -> tuple[float, ...]:
    """In ascending order."""
    cuts, kind = set(), Kind.NUMERIC if kind is Kind.NOMINAL else kind
    for text in texts:
        if isnan(cut := typed_value(kind, text, convention)):
            raise InputError(tr("{text} cannot be read as a cut.").format(text=quoted(text)))
        cuts.add(cut)
    return tuple(sorted(cuts))
