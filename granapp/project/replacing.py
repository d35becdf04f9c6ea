"""Replacing a document's data: what has moved, and the documents that the user may go on with."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from granapp.engine.arrays import Cells
from granapp.engine.errors import InputError
from granapp.engine.evaluation.configuration import has_suggested_formula
from granapp.engine.evaluation.moves import Moves, missing_cells, moves_of
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.growing.edits.keeping import kept_for, new_codes
from granapp.engine.growing.edits.steered import misfits
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import route
from granapp.engine.model.schema import MISSING, UNSEEN, Column, Schema
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.project.document import Document
from granapp.tables.columns.identifiers import group_codes
from granapp.tables.columns.spelling import listed
from granapp.tables.columns.weights import column_weights
from granapp.tables.replacing import NewFile, earlier_rows, read_like, replaced
from granapp.tables.table import Table


@dataclass(frozen=True, eq=False)
class Replacement:
    old_name: str
    name: str
    path: Path
    notes: list[str]
    moves: Moves | None  # None if the file lacks a column that the tree asks about
    table: Table | None  # None if no tree can be grown from the file; the notes say why

    @property
    def can_keep_tree(self) -> bool:
        return self.moves is not None and self.table is not None

    def applied(self, document: Document, keeps_tree: bool, job: Job) -> tuple[Document, Dataset]:
        assert self.table is not None
        dataset, kept = self.table.dataset(job), None
        if keeps_tree:
            assert self.moves is not None
            note = tr(
                "This tree's splits and predictions are kept from {old}. Its rows are those of "
                "{new}, and branches that none of them takes are left out."
            ).format(old=self.old_name, new=self.name)
            kept = replace(kept_for(self.moves.tree, dataset, job), notes=(note,))
        return replace(_with_new_rows(document, self.table), kept_tree=kept), dataset


def _with_new_rows(document: Document, table: Table) -> Document:
    """A score is marked as too optimistic for as long as it rests on rows that guided choices."""
    old, has_formula = document.table, has_suggested_formula(table.steps)
    assert old is not None
    if not (document.edits or document.tuned or document.configurations or has_formula):
        return document.with_table(table)
    earlier = earlier_rows(old, table)
    if (earlier < 0).all():
        document = replace(document, tuned=frozenset())
    tested = earlier[table.test_shares() > 0] if table.hold_out else earlier[:0]
    if (tested < 0).all():
        document = replace(document, early_edits=Edits(), early_tuned=frozenset())
        return replace(document, table=table, has_early_formula=False)
    if table.hold_out and not table.hold_out.where and table.weights_are_counts:
        return document.with_table(table)  # counts are divided afresh
    is_early = document.has_early_formula and has_formula
    return replace(document, table=table, has_early_formula=is_early)


def replacement_of(document: Document, tree: Tree, path: Path, job: Job) -> Replacement:
    """`tree` is the document's."""
    old = document.table
    assert old is not None
    new = read_like(old, path, job)
    notes, moves, table = list(new.notes), None, None
    job.progress(None, tr("Comparing the segments"))
    asked = (tree.schema.columns[place].name for place in tree.used_columns)
    if absent := [name for name in asked if name not in new.columns]:
        message = tr("The tree asks about {names}, so it cannot be kept or compared.")
        notes.append(message.format(names=listed(absent, 8)))
    else:
        rows = _as_trained(tree.schema, old, new)
        ends = route(tree, rows.cells, rows.n_rows, job=job)
        if any(column.name not in new.columns for column in tree.schema.columns):
            rows = replace(rows, cells=())  # or rows that differed only there would be copies
        moves = moves_of(tree, old.dataset(job), rows, ends, job)
    try:
        table, lost = replaced(old, new, job)
        message = tr("One of your edits does not fit the new rows: {reason}.")
        reasons = dict.fromkeys(misfits(table.dataset(job), document.edits).values())
        notes += [*lost, *(message.format(reason=reason) for reason in reasons)]
    except InputError as error:
        notes.append(str(error))
    return Replacement(old.name, new.name, path, notes, moves, table)


def _as_trained(schema: Schema, old: Table, new: NewFile) -> Dataset:
    """The new rows in the tree's codes. The cells of an absent column are missing."""

    def cells_of(column: Column) -> Cells:
        if (found := new.columns.get(column.name)) is None:
            return missing_cells(column, new.n_rows)
        if not column.is_nominal:
            return found.meaning.cells()
        codes = np.append(new_codes(found.for_schema, column, UNSEEN), np.int32(MISSING))
        return codes[found.meaning.cells()]

    rows = Dataset(schema, tuple(map(cells_of, schema.columns)), cells_of(schema.target))
    if old.group_column and (group := new.columns.get(old.group_column.name)):
        rows = replace(rows, groups=group_codes(group))
    if old.weight_column and (weight := new.columns.get(old.weight_column.name)):
        cells, are_counts = weight.meaning.cells(), old.weights_are_counts
        is_weighed = rows.labelled | (cells > 0)
        weights = column_weights(weight.name, cells, is_weighed, are_counts, weight.file_rows)
        rows = replace(rows, weights=weights, weights_are_counts=are_counts)
    return rows
