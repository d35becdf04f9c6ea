"""Lets edits, costs and the class of interest follow columns and values to their new names."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.growing.edits.actions import Edit, Edits, PathStep, Question
from granapp.engine.model.settings import Settings
from granapp.project.document import Document

if TYPE_CHECKING:
    from granapp.tables.table import Table


@dataclass(frozen=True)
class Renaming:
    """All is keyed by the old names."""

    columns: Mapping[str, str]
    values: Callable[[str], Mapping[str, str | None]]  # of a column; None if it is missing now
    target: str

    @classmethod
    def between(cls, old: Table, new: Table) -> Renaming | None:
        """None if the two tables have the same steps."""
        if old.steps == new.steps:
            return None
        from granapp.tables.preparing.names import earlier_names, new_value_names

        before, after = old.stages, new.stages
        columns = {was: name for name, was in earlier_names(before, after).items()}

        @cache  # Only the columns that something names are looked at, since this is the GUI thread.
        def values(was: str) -> Mapping[str, str | None]:
            return new_value_names(before, was, after, columns[was]) if was in columns else {}

        return cls(columns, values, old.target)

    def applied(self, document: Document) -> Document:
        positive = document.positive
        return replace(
            document,
            settings=self._settings(document.settings),
            edits=self._edits(document.edits),
            early_edits=self._edits(document.early_edits),
            configurations=tuple(map(self._configuration, document.configurations)),
            positive=positive and self._class(positive),
        )

    def _configuration(self, each: Configuration) -> Configuration:
        edits = each.edits and self._edits(each.edits)
        return replace(each, settings=self._settings(each.settings), edits=edits)

    def _class(self, name: str) -> str:
        """A class that was merged keeps its old name, so that what was set for it is cleared."""
        names = self.values(self.target)
        new = names.get(name) or name
        return new if list(names.values()).count(new) == 1 else name

    def _settings(self, settings: Settings) -> Settings:
        named, cutoff = self._class, settings.cutoff
        return replace(
            settings,
            costs=tuple(sorted((named(a), named(b), cost) for a, b, cost in settings.costs)),
            priors=tuple(sorted((named(name), share) for name, share in settings.priors)),
            cutoff=cutoff and (named(cutoff[0]), cutoff[1]),
        )

    def _edits(self, edits: Edits) -> Edits:
        def renamed(edit: Edit) -> Edit:
            path = tuple(PathStep(self._question(at.question), at.branch) for at in edit.path)
            action = edit.action
            return Edit(path, self._question(action) if isinstance(action, Question) else action)

        return Edits(tuple(map(renamed, edits)))

    def _question(self, question: Question) -> Question:
        """A merged value goes where the first of its parts went."""
        names, groups = self.values(question.column), []
        taken: set[str | None] = set()
        for group in question.groups:
            renamed = dict.fromkeys(value and names.get(value, value) for value in group)
            groups.append(tuple(value for value in renamed if value not in taken))
            taken.update(renamed)
        column = self.columns.get(question.column, question.column)
        return replace(question, column=column, groups=tuple(groups))
