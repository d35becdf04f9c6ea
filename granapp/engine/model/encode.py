"""From pandas columns to the engine's cells."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, time
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from granapp.engine.arrays import Cells, Floats, Longs
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.model.dataset import MAX_TARGET, Dataset, row_number
from granapp.engine.model.schema import DAY, MAX_ORDERED_VALUES, MISSING, Column, Kind, Schema

Values: TypeAlias = pd.Index | np.ndarray

_STEPS = {Kind.NUMERIC: (1,), Kind.DATE: (DAY, 60, 1), Kind.TIME: (60, 1)}
_GLANCE, _AT_A_TIME = 8, 16_384  # cells; most columns show a fraction at once
_FEW_NUMBERS = 16
_NUMBER_WORDS = ("nan", "inf", "infinity")
_KIND_OF_DTYPE = dict.fromkeys("iufc", Kind.NUMERIC) | {"M": Kind.DATE, "m": Kind.TIME}
_KIND_OF_OBJECTS = {
    **dict.fromkeys(("floating", "integer", "mixed-integer-float", "decimal"), Kind.NUMERIC),
    **dict.fromkeys(("date", "datetime", "datetime64"), Kind.DATE),
    **dict.fromkeys(("time", "timedelta", "timedelta64"), Kind.TIME),
}


def arrays_of(frame: pd.DataFrame) -> Iterator[Any]:
    # Making a Series of each column takes longer than growing a tree on a small table.
    return frame._iter_column_arrays()  # type: ignore[operator]


def encode(frame: pd.DataFrame, target: Any) -> Dataset:
    """Categorical, text and boolean columns are nominal."""
    return encode_with_classes(frame, target)[0]


def encode_with_classes(frame: pd.DataFrame, target: Any) -> tuple[Dataset, Values]:
    """The dataset, and each class as it was given."""
    name, array = target_of(target, len(frame))
    labels, classes = as_nominal(array)
    column = _nominal_column("class" if name is None else name, classes)
    return _dataset(frame, column, labels.astype(np.int32)), classes


def encode_with_numbers(frame: pd.DataFrame, target: Any) -> Dataset:
    name, array = target_of(target, len(frame))
    column, numbers = numeric_target("y" if name is None else name, array)
    return _dataset(frame, column, numbers)


def target_of(target: Any, n_rows: int) -> tuple[str | None, Any]:
    """Its name, if it has one, and its array."""
    series = target if isinstance(target, pd.Series) else pd.Series(target)
    if len(series) != n_rows:
        message = tr("There are {rows:,} rows but {labels:,} class labels or target values.")
        raise InputError(message.format(rows=n_rows, labels=len(series)))
    return None if series.name is None else str(series.name), series.array


def numeric_target(name: str, array: Any) -> tuple[Column, Floats]:
    """Texts and categories count as numbers if they spell them."""
    kind = Kind.NUMERIC if (kind := kind_of(array)) is Kind.NOMINAL else kind
    numbers = as_measure(name, kind, array)
    check_target_size(name, numbers)
    return Column(name, kind), numbers


def check_target_size(name: str, numbers: Floats, file_rows: Longs | None = None) -> None:
    if (is_huge := np.abs(numbers) > MAX_TARGET).any():
        row = int(is_huge.argmax())
        message = tr("Row {row} has {number:g} in “{name}”. A target can be at most ±{limit:g}.")
        place = row_number(row, file_rows)
        raise InputError(
            message.format(row=place, number=numbers[row], name=name, limit=MAX_TARGET)
        )


def _dataset(frame: pd.DataFrame, target: Column, targets: Cells) -> Dataset:
    names = [str(name) for name in frame.columns.tolist()]
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise InputError(tr("More than one column is named “{name}”.").format(name=repeated))
    encoded = [_encoded(name, array) for name, array in zip(names, arrays_of(frame), strict=True)]
    schema = Schema(tuple(column for column, _ in encoded), target)
    return Dataset(schema, tuple(cells for _, cells in encoded), targets)


def kind_of(array: Any) -> Kind:
    """By the dtype; or, for Python objects, by their types."""
    dtype = array.dtype
    if dtype.kind != "O":
        return _KIND_OF_DTYPE.get(dtype.kind, Kind.NOMINAL)
    if isinstance(dtype, pd.CategoricalDtype | pd.StringDtype):
        return Kind.NOMINAL
    inferred = pd.api.types.infer_dtype(objects := np.asarray(array, object))
    if inferred in ("mixed", "mixed-integer"):
        kinds = set(map(type, objects[pd.notna(objects)]))
        if all(issubclass(kind, Real | Decimal) and kind is not bool for kind in kinds):
            return Kind.NUMERIC
        inferred = "date" if all(issubclass(kind, date) for kind in kinds) else inferred
    return _KIND_OF_OBJECTS.get(inferred, Kind.NOMINAL)


def _encoded(name: str, array: Any) -> tuple[Column, Cells]:
    if isinstance(array, pd.Categorical):
        column = _nominal_column(name, array.categories)
        if array.ordered and len(column.values) <= MAX_ORDERED_VALUES:
            column = replace(column, is_ordered=True)
        return column, array.codes
    if array.dtype == bool and 0 < np.count_nonzero(array) < len(array):
        # A one-hot table has many such columns, and pandas takes far longer to code each.
        return Column(name, Kind.NOMINAL, ("False", "True")), np.array(array, np.int8)
    if (kind := kind_of(array)) is not Kind.NOMINAL:
        numbers = as_measure(name, kind, array)
        return with_precision(Column(name, kind), numbers), numbers
    codes, values = as_nominal(array)
    return _nominal_column(name, values), codes


def with_precision(column: Column, cells: Cells) -> Column:
    """A numeric, date or time column with the `step` of its cells, and whether it `is_flag`."""
    if column.is_nominal:
        return column
    first = [cell for cell in cells[:_GLANCE].tolist() if abs(cell) < np.inf]
    for step in _STEPS[column.kind]:
        if not any(cell % step for cell in first) and _are_multiples(cells, step):
            is_flag = column.kind is Kind.NUMERIC and {*first} <= {0, 1}
            is_flag = is_flag and not ((cells < 0) | (cells > 1)).any()
            return replace(column, step=step, is_flag=is_flag)
    return column


def _are_multiples(cells: Cells, step: int) -> bool:
    for start in range(0, len(cells), _AT_A_TIME):
        steps = cells[start : start + _AT_A_TIME]
        steps = steps if step == 1 else steps / step
        if (np.floor(steps) < steps).any():
            return False
    return True


def as_measure(name: str, kind: Kind, array: Any) -> Floats:
    """Numbers, or the seconds of dates or times. `kind` is the array's own."""
    if array.dtype.kind == "c":
        # scikit-learn's checks look for these words, so they are not translated.
        raise InputError(f"Complex data not supported: column “{name}”.")
    try:
        if kind is Kind.DATE:
            return epoch_seconds(pd.to_datetime(array, utc=True))
        if kind is Kind.TIME:
            if array.dtype.kind == "O":
                array = [str(c.replace(tzinfo=None)) if type(c) is time else c for c in array]
            return np.asarray(pd.to_timedelta(array)) / np.timedelta64(1, "s")
        if isinstance(array, np.ndarray) and array.dtype != object:
            return array.astype(np.float64, copy=False)
        if isinstance(array, pd.Categorical):
            array = np.asarray(array, object)
        return pd.Series(array, copy=False).to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError, OverflowError) as error:
        message = tr("Column “{name}” cannot be read: {cause}")
        raise InputError(message.format(name=name, cause=error)) from error


def epoch_seconds(dates: pd.DatetimeIndex) -> Floats:
    return (dates.tz_localize(None).to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "s")


def as_nominal(array: Any) -> tuple[Cells, Values]:
    """Codes and values: in declared order, else by number if all are, else as they appear."""
    if isinstance(array, pd.Categorical):
        return array.codes, array.categories
    if isinstance(array, pd.arrays.NumpyExtensionArray):
        array = np.asarray(array)
    if isinstance(array, np.ndarray) and (counted := _as_run_of_numbers(array)):
        return counted
    try:
        codes, uniques = pd.factorize(array)
    except TypeError:  # cells such as lists cannot be hashed, but their texts can
        codes, uniques = pd.factorize(pd.Series(array).map(str, na_action="ignore").to_numpy())
    if len(uniques) and _is_word(uniques[0]):
        return codes, np.asarray(uniques, object)  # an Index takes a tenth of a small fit to make
    values = pd.Index(uniques, tupleize_cols=False)
    try:
        order = np.argsort(values.to_numpy(np.float64), kind="stable")
    except (TypeError, ValueError):
        return codes, values
    if (np.diff(order) > 0).all():
        return codes, values
    return np.append(np.argsort(order), MISSING)[codes], values[order]


def _as_run_of_numbers(array: np.ndarray) -> tuple[Cells, Values] | None:
    """Classes are often 0, 1, 2, or False and True. Those are their own codes, with no hashing."""
    if array.dtype.kind not in "biu" or not len(array) or array.min() != 0:
        return None
    if (highest := int(array.max())) >= _FEW_NUMBERS:
        return None
    if not all((array == number).any() for number in range(1, highest)):
        return None
    return array.astype(np.int8), np.arange(highest + 1).astype(array.dtype)


def _is_word(value: object) -> bool:
    return type(value) is str and value.isalpha() and value.lower() not in _NUMBER_WORDS


def _nominal_column(name: str, values: Values) -> Column:
    texts = texts_of(values)
    if len(set(texts)) < len(texts):
        twin = next(text for text, count in pd.Series(texts).value_counts().items() if count > 1)
        message = tr("Column “{name}” holds “{value}” both as text and as another type.")
        raise InputError(message.format(name=name, value=twin))
    return Column(name, Kind.NOMINAL, texts)


def texts_of(values: Values) -> tuple[str, ...]:
    return tuple([v if type(v) is str else _text(v) for v in np.asarray(values, object).tolist()])


def _text(value: object) -> str:
    # A column of whole numbers turns to floats when one cell is missing; 1.0 is still the value 1.
    is_whole = isinstance(value, float | np.floating) and float(value).is_integer()
    return str(int(value)) if is_whole else str(value)  # type: ignore[call-overload]
