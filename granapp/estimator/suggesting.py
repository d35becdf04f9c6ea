"""Suggested formulas for the data of an estimator."""

import warnings
from typing import Any

from granapp.engine.model.encode import (
    as_measure,
    encode,
    encode_with_numbers,
    kind_of,
    target_of,
)
from granapp.engine.model.schema import Kind
from granapp.engine.runtime.job import Job
from granapp.estimator.inputs import as_frame, as_vector, with_rows
from granapp.tables.columns.target_kind import is_predicted_as_number
from granapp.tables.formulas.suggestions import Suggestion, suggestions_for


def suggest_formulas(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    groups: Any = None,
    weights_are_counts: bool | None = None,
    numeric: bool | None = None,
) -> list[Suggestion]:
    """The ratios, differences and equalities of two columns that improve a tree, the best first.

    `numeric` says whether y is predicted as a number; by default that is decided as for a file.
    The formulas are picked by looking at y, so pass only training rows.
    """
    frame, y = as_frame(X)[0], as_vector(y)
    if numeric is None:
        numeric = _is_numeric(*target_of(y, len(frame)))
    dataset = (encode_with_numbers if numeric else encode)(frame, y)
    result = suggestions_for(with_rows(dataset, sample_weight, weights_are_counts, groups), Job())
    for sentence in result.limits:
        warnings.warn(sentence, stacklevel=2)
    return list(result.found)


def _is_numeric(name: str | None, array: Any) -> bool:
    if (kind := kind_of(array)) is not Kind.NUMERIC:
        return kind is not Kind.NOMINAL
    return is_predicted_as_number(name or "y", as_measure(name or "y", kind, array))
