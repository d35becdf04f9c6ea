"""A document after its table was changed. It imports nothing heavy."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from granapp.engine.model.steps import Rename
from granapp.project.document import Document
from granapp.project.lineup import carried_to
from granapp.project.renaming import Renaming
from granapp.project.retargeting import suited_settings

if TYPE_CHECKING:
    from granapp.engine.model.dataset import Dataset
    from granapp.engine.model.tree import Tree
    from granapp.tables.table import Table


def with_changed_table(
    document: Document, table: Table, before: Dataset | None, after: Dataset | None
) -> tuple[Document, str]:
    """The document, and a sentence on what had to change in its settings, if anything did."""
    old = document.table
    assert old is not None
    renaming = Renaming.between(old, table)
    if renaming:
        document = renaming.applied(document)
    if after and renaming and _are_only_renamed(old, table):
        return _with_trees_for(document, after).with_table(table), ""
    if before and after and renaming and renaming.columns.get(old.target) == table.target:
        target = replace(before.schema.target, name=table.target)
        before = replace(before, schema=replace(before.schema, target=target))
    settings, change = suited_settings(document.settings, before, after)
    kept = document if after is before else carried_to(document, after)
    return replace(kept.with_table(table), settings=settings), change


def _are_only_renamed(old: Table, new: Table) -> bool:
    def all_but_names(table: Table) -> object:
        steps = [step for step in table.steps if not isinstance(step, Rename)]
        return steps, table.dealt, [(c.meaning, c.choices) for c in table.columns]

    return all_but_names(old) == all_but_names(new)


def _with_trees_for(document: Document, dataset: Dataset) -> Document:
    def renamed(tree: Tree | None) -> Tree | None:
        return tree and replace(tree, schema=dataset.schema, tested=None)

    every = tuple(replace(c, kept_tree=renamed(c.kept_tree)) for c in document.configurations)
    return replace(document, kept_tree=renamed(document.kept_tree), configurations=every)
