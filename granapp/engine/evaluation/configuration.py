"""The ways of growing that are tested, and whether a test would be fair. A light import."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from granapp.engine.growing.edits.actions import Edits
from granapp.engine.model.settings import Settings
from granapp.engine.model.steps import Formula, Step

if TYPE_CHECKING:
    from granapp.engine.model.tree import Tree

PAPERS_STRATEGIES = ("id3", "kendall", "lookahead")  # compared unless others are asked for


class Bias(Enum):
    """Why cross-validation on a tree's own table would not estimate its score on new rows."""

    EDITED = auto()  # the user saw every row before editing
    KEPT = auto()  # it was opened, picked or stopped early, so growing does not give it again
    TUNED = auto()  # its settings were chosen by their score on these rows


def has_suggested_formula(steps: Iterable[Step]) -> bool:
    """Whether a column was picked by looking at the target, which flatters scores on those rows."""
    return any(isinstance(step, Formula) and step.is_suggested for step in steps)


@dataclass(frozen=True, slots=True)
class Learner:
    """All that decides a tree, given the rows."""

    settings: Settings
    edits: Edits | None = None
    kept_tree: Tree | None = None  # it stands in for the tree that the settings would grow

    def bias(self, tuned: Container[Settings] = ()) -> Bias | None:
        """None if its tree may be cross-validated."""
        if self.edits:
            return Bias.EDITED
        if self.kept_tree:
            return Bias.KEPT
        return Bias.TUNED if self.settings.uncut in tuned else None


@dataclass(frozen=True)
class Configuration:
    """A learner with the name that it has in a comparison."""

    name: str
    settings: Settings
    edits: Edits | None = None
    kept_tree: Tree | None = None

    @property
    def learner(self) -> Learner:
        return Learner(self.settings, self.edits or None, self.kept_tree)
