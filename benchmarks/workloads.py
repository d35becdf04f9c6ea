"""The tables that the speed benchmarks use. Each gives (X, y)."""

import numpy as np
import pandas as pd

from granapp import read_table


def _nominal(codes, n_values):
    return pd.Categorical.from_codes(codes, [f"v{value}" for value in range(n_values)])


def _frame(columns):
    return pd.DataFrame({f"x{place}": column for place, column in enumerate(columns)}, copy=False)


def _flipped(random, truth):
    return (truth ^ (random.random(len(truth)) < 0.05)).astype(np.int8)


def _nominal_rule(x):
    return ((x[0] == x[1]) | (x[2] + x[3] + x[4] > 4)) ^ (x[5] == 0)


def _numeric_rule(x):
    return (x[0] * x[1] > 0.2) | (x[2] + x[3] > 1)


def nominal(n_rows=1_000_000, n_columns=30):
    """Workload N: uniform three-valued columns; 5% of the classes are flipped."""
    random = np.random.default_rng(0)
    x = random.integers(0, 3, (n_columns, n_rows), np.int8)
    return _frame(_nominal(codes, 3) for codes in x), _flipped(random, _nominal_rule(x))


def numeric(n_rows=200_000, n_columns=20):
    """Workload F: normal columns; 5% of the classes are flipped."""
    random = np.random.default_rng(0)
    x = random.normal(size=(n_columns, n_rows))
    return _frame(x), _flipped(random, _numeric_rule(x))


def as_number(labels):
    return labels + np.random.default_rng(1).normal(0, 0.5, len(labels))


def many_classes():
    random = np.random.default_rng(0)
    x, z = random.integers(0, 5, (10, 100_000), np.int8), random.normal(size=(10, 100_000))
    y = x[0] * 20 + x[1] * 4 + np.digitize(z[0] + z[1], [-1, 0, 1])
    y = np.where(random.random(len(y)) < 0.05, random.integers(0, 100, len(y)), y)
    return _frame([*(_nominal(codes, 5) for codes in x), *z]), y


def many_values():
    random = np.random.default_rng(0)
    x = random.integers(0, 1000, (10, 200_000))
    effects = random.normal(size=(3, 1000))
    truth = sum(effects[place][x[place]] for place in range(3)) > 0
    return _frame(_nominal(codes, 1000) for codes in x), _flipped(random, truth)


def mostly_missing():
    X, y = numeric()
    return X.mask(np.random.default_rng(1).random(X.shape) < 0.9), y


def mixed(n_rows=300_000):
    random = np.random.default_rng(0)
    x, z = random.integers(0, 3, (15, n_rows), np.int8), random.normal(size=(15, n_rows))
    truth = _nominal_rule(x) & _numeric_rule(z)
    return _frame([*(_nominal(codes, 3) for codes in x), *z]), _flipped(random, truth)


def rare_class():
    X, _ = numeric()
    chance = np.random.default_rng(1).random(len(X))
    return X, ((X["x0"] + X["x1"] > 4.5) | (chance < 0.0002)).to_numpy(np.int8)


def public(path, as_nominal=False):
    frame = read_table(path)
    X = frame[frame.attrs["features"]]
    return X.astype("category") if as_nominal else X, frame[frame.attrs["target"]]


AWKWARD = {
    "2,000 nominal columns": lambda: nominal(20_000, 2000),
    "2,000 numeric columns": lambda: numeric(5000, 2000),
    "100 classes": many_classes,
    "1,000 values": many_values,
    "90% missing": mostly_missing,
    "mixed": mixed,
    "one rare class": rare_class,
}
