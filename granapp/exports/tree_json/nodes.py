"""Reads and checks the `nodes` of a tree's JSON."""

import math
from array import array
from typing import Any

import numpy as np

from granapp.engine.arrays import Mask
from granapp.engine.messages import tr
from granapp.engine.model.schema import MISSING, Schema
from granapp.engine.model.target import Numbers, Target
from granapp.engine.model.tree import LEAF, Stop, Tree
from granapp.engine.runtime.job import Job
from granapp.exports.tree_json.checks import Fault, damaged, is_number, look_up
from granapp.exports.tree_json.values import ClassValues, NumberValues
from granapp.exports.tree_json.writer import STOP_NAMES

_STOPS = {None: int(Stop.NONE)} | {name: stop for stop, name in STOP_NAMES.items()}


def read_nodes(
    entries: list[Any], schema: Schema, target: Target, job: Job, **details: Any
) -> Tree:
    if not entries:
        raise damaged("nodes", tr("there is no root."))
    root = entries[0] if type(entries[0]) is dict else {}
    values = (
        NumberValues(target.bin_edges, "prediction" in root)
        if isinstance(target, Numbers)
        else ClassValues(schema.classes, "probabilities" in root)
    )
    nodes, n_rows = _Nodes(schema), array("q")
    for index, entry in enumerate(entries):
        if index % 4096 == 0:
            job.progress(index / len(entries), tr("Reading the tree"))
        try:
            nodes.add(entry)
            n_rows.append(values.add(entry))
        except Fault as fault:
            raise damaged(f"nodes[{index}]", str(fault)) from None
    tree = Tree(
        schema,
        parent=np.array(nodes.parent, np.int32),
        column=np.array(nodes.column, np.int32),
        threshold=np.array(nodes.threshold, np.float64),
        n_rows=np.array(n_rows, np.int64),
        values=values.finish(),
        estimates=values.estimates(),
        target=target,
        stop=np.array(nodes.stop, np.int32),
        code_start=np.array(nodes.code_start, np.int32),
        codes=np.array(nodes.codes, np.int32),
        edited=np.array(nodes.edited, bool),
        **details,
    )
    _check_whole(tree)
    if isinstance(values, ClassValues):
        is_mislabelled = np.array(values.labels) != tree.prediction
        _refuse(is_mislabelled, tr("its label is not the class that its counts predict."))
    is_breadth_first = (np.diff(tree.parent) >= 0).all()
    return tree if is_breadth_first else tree.subtree(0)


class _Nodes:
    """The fields of the nodes read so far."""

    def __init__(self, schema: Schema) -> None:
        self.column_named = {None: LEAF} | {c.name: i for i, c in enumerate(schema.columns)}
        self.value_codes = [
            {value: code for code, value in enumerate(column.values)} if column.is_nominal else None
            for column in schema.columns
        ]
        self.parent, self.column, self.stop, self.codes, self.edited = (
            array("i") for _ in range(5)
        )
        self.threshold = array("d")
        self.code_start = array("i", [0])

    def add(self, entry: Any) -> None:
        if type(entry) is not dict:
            raise Fault(tr("an object is needed here."))
        self._add_branch(entry)
        self._add_question(entry)
        self.edited.append(_flag(entry, "edited"))

    def _add_branch(self, entry: dict[str, Any]) -> None:
        parent = entry.get("parent")
        if not self.parent:
            if parent is not None:
                raise Fault(tr("the first node is the root, so its parent must be null."))
            parent = -1
        elif type(parent) is not int or not 0 <= parent < len(self.parent):
            raise Fault(
                tr("its parent must be the index of an earlier node, not {parent!r:.40}.").format(
                    parent=parent
                )
            )
        elif self.column[parent] == LEAF:
            raise Fault(tr("its parent is a leaf."))
        else:
            missing = _flag(entry, "missing")
            codes = self.value_codes[self.column[parent]]
            if codes is not None:
                values = entry.get("values")
                if type(values) is not list or not (values or missing):
                    raise Fault(tr("it must list the values that lead to it."))
                self.codes.extend([look_up(codes, value, "values") for value in values])
            if missing:
                self.codes.append(MISSING)
        self.parent.append(parent)
        self.code_start.append(len(self.codes))

    def _add_question(self, entry: dict[str, Any]) -> None:
        column = look_up(self.column_named, entry.get("column"), "column")
        threshold: Any = math.nan
        if column != LEAF and self.value_codes[column] is None:
            threshold = entry.get("threshold")
            if not is_number(threshold) and threshold not in ("inf", "-inf"):
                raise Fault(tr("its threshold must be a number."))
        self.column.append(column)
        self.threshold.append(float(threshold))
        self.stop.append(look_up(_STOPS, entry.get("stop"), "stop") if column == LEAF else 0)


def _flag(entry: dict[str, Any], key: str) -> bool:
    flag = entry.get(key, False)
    if type(flag) is not bool:
        raise Fault(tr("its “{key}” must be true or false.").format(key=key))
    return flag


def _check_whole(tree: Tree) -> None:
    """What cannot be seen in one node. `tree` is still in the file's order."""
    n_children = np.bincount(tree.parent[1:], minlength=tree.n_nodes)
    _refuse(~tree.is_leaf & (n_children < 2), tr("a split needs at least two children."))
    is_numeric = ~np.isnan(tree.threshold)
    _refuse(is_numeric & (n_children > 2), tr("a split at a threshold has only two children."))

    askers = np.repeat(tree.parent, np.diff(tree.code_start)).astype(np.int64)
    pairs = np.sort(askers << 32 | tree.codes - MISSING)
    ambiguous = np.zeros(tree.n_nodes, bool)
    ambiguous[pairs[1:][pairs[1:] == pairs[:-1]] >> 32] = True
    _refuse(ambiguous, tr("one value leads to two of its children."))

    passed_on = np.bincount(tree.parent[1:], tree.n_rows[1:], tree.n_nodes)
    _refuse(passed_on > tree.n_rows, tr("its children have more rows than it has."))
    _refuse(tree.target.weights(tree.values) <= 0, tr("all its rows have the weight 0."))


def _refuse(faulty: Mask, cause: str) -> None:
    if faulty.any():
        raise damaged(f"nodes[{faulty.argmax()}]", cause)
