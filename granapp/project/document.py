"""The user's work: what undo restores and a project file holds. It imports nothing heavy."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from granapp.engine.evaluation.configuration import (
    Bias,
    Configuration,
    Learner,
    has_suggested_formula,
)
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.model.settings import Settings

if TYPE_CHECKING:
    from granapp.engine.model.tree import Tree
    from granapp.project.study import Study
    from granapp.project.testing import Testing
    from granapp.tables.table import Table

PROJECT_SUFFIX = ".granapp"


@dataclass(frozen=True, eq=False)
class Document:
    table: Table | None = None
    settings: Settings = field(default_factory=settings_for)
    edits: Edits = field(default_factory=Edits)
    configurations: tuple[Configuration, ...] = ()  # read them through `Lineup.of`
    # A tree that the settings would not reproduce: loaded, picked from a search, or stopped early.
    kept_tree: Tree | None = None
    # Settings that were tuned on this table, so their cross-validated score is optimistic.
    tuned: frozenset[Settings] = frozenset()
    testing: Testing | None = None  # how the configurations are tested, if the user chose
    positive: str | None = None  # the class of interest: None leaves it to the guess, "" has none
    study: Study | None = None  # of other tables; undo leaves it as it is
    # The edits and the tuned settings from before the test rows were set aside.
    early_edits: Edits = field(default_factory=Edits)
    early_tuned: frozenset[Settings] = frozenset()
    has_early_formula: bool = False  # one that was suggested before then
    selected: int | None = None  # the configuration whose place this document's own tree takes

    @property
    def learner(self) -> Learner:
        return Learner(self.settings, self.edits or None)

    @property
    def splits_key(self) -> object:
        """Equal for two documents of one table whose trees differ at most in the cut-off."""
        # A relabelled tree shares its values with the tree that it was made from.
        kept = self.kept_tree and self.kept_tree.values
        return self.settings.uncut, self.edits, kept

    def has_seen_test_rows(self, learner: Learner) -> bool:
        """Whether its tree rests on choices that were made with the test rows in sight."""
        is_edited = not set(self.early_edits).isdisjoint(learner.edits or ())
        return self.has_early_formula or is_edited or learner.settings.uncut in self.early_tuned

    def with_table(self, table: Table) -> Document:
        """With the same rows, read in another way or with other test rows."""
        old, has_formula = self.table, has_suggested_formula(table.steps)
        if old and old.dealt is table.dealt:
            is_early = self.has_early_formula and has_formula
            return replace(self, table=table, has_early_formula=is_early)
        return replace(
            self,
            table=table,
            early_edits=self.edits,
            early_tuned=self.tuned,
            has_early_formula=has_formula,
        )

    @property
    def bias(self) -> Bias | None:
        return replace(self.learner, kept_tree=self.kept_tree).bias(self.tuned)
