"""The tree that a document stands for."""

from dataclasses import replace

from granapp.engine.evaluation.held_out import with_test_figures
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.project.document import Document


def tree_of(document: Document, dataset: Dataset, job: Job) -> Tree:
    """Kept or grown, and with its figures on the test rows if there are any."""
    tree = document.kept_tree or grow_with_edits(dataset, document.settings, document.edits, job)
    if dataset.test and document.has_seen_test_rows(document.learner):
        note = tr(
            "The tree was edited or tuned before the test rows were set aside, so its test figures "
            "are too optimistic."
        )
        if document.has_early_formula:
            note = tr(
                "A formula was suggested before the test rows were set aside, so the test figures "
                "are too optimistic."
            )
        tree = replace(tree, notes=tuple(dict.fromkeys((note, *tree.notes))))
    return with_test_figures(tree, dataset)
