"""Random tables, and trees grown on them by chance alone, for tests of what is done to a tree."""

from dataclasses import replace

import numpy as np

from granapp.engine.model.building import Node, tree_from_nodes
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import recounted
from granapp.engine.model.schema import Column, Kind, Schema
from granapp.engine.model.target import Classes
from granapp.engine.model.tree import Split, Stop
from granapp.engine.model.values import ClassCounts


def random_table(seed, n_rows=120, n_columns=5, n_classes=3, signal=0.6):
    """Three-valued columns. `signal` of the classes follow the first two; the rest are random."""
    random = np.random.default_rng(seed)
    cells = random.integers(3, size=(n_columns, n_rows)).astype(np.int8)
    labels = np.where(
        random.random(n_rows) < signal,
        (cells[0] + (cells[1] > 0)) % n_classes,
        random.integers(n_classes, size=n_rows),
    )
    columns = tuple(Column(f"x{i}", Kind.NOMINAL, ("p", "q", "r")) for i in range(n_columns))
    target = Column("y", Kind.NOMINAL, tuple("abcdefgh"[:n_classes]))
    return Dataset(Schema(columns, target), tuple(cells), labels.astype(np.int32))


def random_tree(dataset, seed, sample=None, class_weights=None, depth=4):
    random = np.random.default_rng(seed)
    sample = sample or dataset.sample
    nodes, waiting = [], [(-1, sample.rows, 0)]
    for parent, here, level in waiting:
        column = int(random.integers(len(dataset.cells)))
        codes = np.unique(dataset.cells[column][here]).tolist()
        if level == depth or len(codes) < 2:
            nodes.append(Node(parent, stop=Stop.MAX_DEPTH))
            continue
        waiting += [(len(nodes), here & (dataset.cells[column] == c), level + 1) for c in codes]
        split = Split(column, tuple((code,) for code in codes))
        nodes.append(Node(parent, split))
    shape = tree_from_nodes(dataset.schema, nodes, Classes(dataset.n_classes, class_weights))
    return recounted(shape, dataset, sample)


def made_up_tree(schema, nodes):
    """From (parent, class counts, split) of each node, breadth first."""
    made = [Node(parent, split, Stop.NONE if split else Stop.PURE) for parent, _, split in nodes]
    shape = tree_from_nodes(schema, made, Classes(len(schema.classes)))
    values = ClassCounts.from_dense([counts for _, counts, _ in nodes], len(schema.classes))
    return replace(shape, values=values, n_rows=values.weight.astype(np.int64))


def end_of(tree, dataset, row):
    """Where a row ends, one question at a time."""
    node = 0
    while split := tree.split(node):
        code = dataset.cells[split.column][row]
        matching = [child for child in tree.children(node) if code in tree.branch_codes(child)]
        if not matching:
            break
        node = matching[0]
    return node


def predictions(tree, dataset):
    return np.array([tree.prediction[end_of(tree, dataset, row)] for row in range(dataset.n_rows)])
