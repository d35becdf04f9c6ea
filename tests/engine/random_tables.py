from dataclasses import replace

import numpy as np

from granapp.engine.model.dataset import Dataset
from granapp.engine.model.encode import with_precision
from granapp.engine.model.schema import Column, Kind, Schema

FORMS = ("few", "few", "some", "many", "coarse", "fine")


def random_dataset(seed, n_rows, forms=FORMS, n_columns=None, n_classes=None):
    """A mixed table with missing cells, whose class depends on its columns, with noise."""
    random = np.random.default_rng(seed)
    n_classes = n_classes or int(random.choice([2, 2, 3, 7]))
    columns, cells, signal = [], [], np.zeros(n_rows)
    for place in range(n_columns or random.integers(1, 7)):
        form = random.choice(forms)
        is_missing = random.random(n_rows) < random.choice([0, 0, 0.1, 0.6])
        if form in ("coarse", "fine"):
            drawn = np.round(random.normal(size=n_rows) * 2, 0 if form == "coarse" else 3)
            columns.append(Column(f"x{place}", Kind.NUMERIC))
            cells.append(np.where(is_missing, np.nan, drawn))
        else:
            n_values = {"few": random.integers(1, 4), "some": 6, "many": 70}[form]
            # "many" declares more values than granules are kept for, but uses few of them.
            drawn = random.choice(random.permutation(n_values)[:6], n_rows)
            columns.append(Column(f"x{place}", Kind.NOMINAL, tuple(map(str, range(n_values)))))
            cells.append(np.where(is_missing, -1, drawn).astype(np.int8))
        signal += (drawn > np.median(drawn)) * random.integers(0, 3)
    noise = (random.random(n_rows) < 0.2) * random.integers(0, n_classes, n_rows)
    labels = ((signal + noise) % n_classes).astype(np.int32)
    target = Column("y", Kind.NOMINAL, tuple(f"c{label}" for label in range(n_classes)))
    return Dataset(Schema(tuple(columns), target), tuple(cells), labels)


def with_orders(dataset, seed):
    """Most nominal columns become ordered, and some have a value or two off the scale."""
    random = np.random.default_rng(seed)

    def ordered(column, cells):
        if not column.is_nominal:
            return with_precision(column, cells)
        if random.random() < 0.2:
            return column
        present = np.unique(cells[cells >= 0])
        n_off = min(random.choice([0, 0, 1, 2]), len(present) - 1)
        n_unranked = len(column.values) - int(present[-n_off]) if n_off > 0 else 0
        return replace(column, is_ordered=True, n_unranked=n_unranked)

    columns = tuple(map(ordered, dataset.schema.columns, dataset.cells))
    return replace(dataset, schema=replace(dataset.schema, columns=columns))


def with_numbers(dataset, seed):
    """The same columns, with a numeric target. For odd seeds it has many ties."""
    random = np.random.default_rng(seed)
    numbers = dataset.labels * 1.5 + random.normal(size=dataset.n_rows)
    schema = replace(dataset.schema, target=Column("y", Kind.NUMERIC))
    return replace(dataset, schema=schema, targets=np.round(numbers, 0 if seed % 2 else 6))


def with_weights(dataset, seed, are_counts=False):
    """Some rows, but never the first, get the weight 0."""
    random = np.random.default_rng(seed)
    weights = random.integers(0, 6, dataset.n_rows).astype(float)
    weights[0] = 2
    weights *= 1 if are_counts else random.lognormal(5, 1, dataset.n_rows)
    return replace(dataset, weights=weights, weights_are_counts=are_counts)


def expanded(dataset):
    """Each row as many times as its count says."""
    rows = np.repeat(np.arange(dataset.n_rows), dataset.weights.astype(int))
    return Dataset(
        dataset.schema, tuple(cells[rows] for cells in dataset.cells), dataset.targets[rows]
    )
