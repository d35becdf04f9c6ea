"""The user's work: what undo restores and a project file holds. It imports nothing heavy."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from granapp.engine.settings import Settings
from granapp.engine.steering.edits import Edits
from granapp.engine.strategies.catalogue import settings_for

if TYPE_CHECKING:
    from granapp.engine.tree import Tree
    from granapp.io.table import Table
    from granapp.io.testing import Testing

PROJECT_SUFFIX = ".granapp"


@dataclass(frozen=True)
class Configuration:
    """One of the ways of growing a tree that are compared."""

    name: str
    settings: Settings
    edits: Edits | None = None


@dataclass(frozen=True, eq=False)
class Document:
    table: Table | None = None
    settings: Settings = field(default_factory=settings_for)
    edits: Edits = field(default_factory=Edits)
    configurations: tuple[Configuration, ...] = ()
    # A tree that growing would not give again: opened from a file, picked, or stopped early.
    kept_tree: Tree | None = None
    # Settings that were chosen by their score on this table's rows, which flatters that score.
    tuned: frozenset[Settings] = frozenset()
    testing: Testing | None = None  # how the configurations are tested, if the user chose
