"""What a tree's labels achieve on tested rows, in words."""

from collections.abc import Sequence

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.trials import Method, Trials
from granapp.engine.messages import tr
from granapp.engine.model.cost_matrix import CostMatrix
from granapp.engine.model.tree import Tree
from granapp.text.scoreboard.headings import cost_text, percent
from granapp.text.scoreboard.verdicts import method_text


def detection_lines(confusion: Floats, positive: int, classes: Sequence[str]) -> tuple[str, str]:
    """The recall and the precision of one class, each with the rows behind it."""
    found, actual = confusion[positive, positive], confusion[positive].sum()
    flagged = confusion[:, positive].sum()
    recall = tr("Recall {share}: finds {found:,.0f} of {actual:,.0f} “{name}”").format(
        share=_share(found, actual), found=found, actual=actual, name=classes[positive]
    )
    precision = tr("Precision {share}: {count:,.0f} false alarms").format(
        share=_share(found, flagged), count=flagged - found
    )
    return recall, precision


def cost_lines(confusion: Floats, tree: Tree) -> tuple[str, str]:
    """The tree's cost, and that of the constant answer that is cheapest on the training rows."""
    matrix, training = CostMatrix.of(tree.schema, tree.settings), tree.values.of(0)
    answer = int(np.where(training > 0, matrix.of_constant_answers(training), np.inf).argmin())
    constant = matrix.of_constant_answers(confusion.sum(axis=1))[answer]

    def amounts(total: float) -> str:
        words = tr("{total} ({mean} per row)")
        whole = f"{total:,.0f}" if total >= 10 else f"{total:.3g}"
        return words.format(total=whole, mean=cost_text(total / confusion.sum()))

    return (
        tr("Cost {amounts}").format(amounts=amounts(matrix.total(confusion))),
        tr("Always “{name}” costs {amounts}").format(
            name=tree.schema.classes[answer], amounts=amounts(constant)
        ),
    )


def basis_text(trials: Trials, n_repeats: int, tree: Tree) -> str:
    """Which rows the figures come from, and what flatters them."""
    sentences = [tr("Tested by: {method}.").format(method=method_text(trials, [n_repeats]))]
    if trials.method is Method.FOLDS and n_repeats > 1:
        sentences.append(tr("Counts are means over the repeats."))
    if tree.settings.priors:
        sentences.append(tr("The costs assume the priors; the counts are the table's."))
    if tree.settings.cutoff:
        sentences.append(
            tr("The cut-off was picked on these rows, so the figures are too optimistic.")
        )
    return " ".join(sentences)


def _share(part: float, whole: float) -> str:
    return percent(part / whole) if whole > 0 else "–"
