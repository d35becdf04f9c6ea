"""Which changes to a document count as work that the user would be sorry to lose."""

from dataclasses import fields

from granapp.engine.growing.catalogue import settings_for
from granapp.project.document import Document
from granapp.project.lineup import Lineup


def has_unsaved_tree(now: Document, saved: Document, is_project: bool, is_sample: bool) -> bool:
    """Outside a project, only trying strategies or a sample's settings does not count."""
    if now.table is not saved.table:
        return True
    if (is_project or not is_sample) and _choices(now) != _choices(saved):
        return True
    if now.configurations:  # Which of them is selected is no work.
        return Lineup.of(now).configurations != Lineup.of(saved).configurations
    if now.kept_tree is not saved.kept_tree or now.edits != saved.edits:
        return True
    is_trivial = is_sample or now.settings == settings_for(now.settings.strategy)
    return now.settings != saved.settings and (is_project or not is_trivial)


def _choices(document: Document) -> list[object]:
    """All else that a project would save, so that no field of a document is ever overlooked."""
    apart = ("settings", "edits", "kept_tree", "study", "configurations", "selected")
    others = (each.name for each in fields(document) if each.name not in apart)
    return [getattr(document, name) for name in others]
