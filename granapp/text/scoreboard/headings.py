"""The scoreboard's columns, and how each figure is written. It imports nothing heavy."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from granapp.engine.messages import QT_TR_NOOP, tr

Record = dict[str, Any]  # a figure that is unknown or undefined is absent


def percent(share: float) -> str:
    """Format a percentage with one decimal, never rounding up to 100%."""
    return f"{min(share, 0.999) if share < 1 else share:.1%}"


def duration(seconds: float, tenths_below: float = 0.1) -> str:
    """In seconds or milliseconds; under `tenths_below` seconds, to a tenth of a millisecond."""
    if seconds >= 1:
        return tr("{seconds:.1f} s").format(seconds=seconds)
    decimals = int(seconds < tenths_below)
    return tr("{milliseconds} ms").format(milliseconds=f"{seconds * 1000:.{decimals}f}")


def cost_text(cost: float) -> str:
    """With at least three significant digits."""
    return f"{cost:,.0f}" if cost >= 100 else f"{cost:#.3g}".removesuffix(".") if cost else "0"


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.{3 if p < 0.1 else 2}f}"


def _gap_text(gap: Record) -> str:
    errors = round(gap["training_errors"], 2)  # weights make them fractional
    words = tr("errors {training_errors:+,}, leaves {leaves:+,}")
    return words.format(training_errors=errors if errors % 1 else int(errors), leaves=gap["leaves"])


@dataclass(frozen=True, slots=True)
class Heading:
    key: str
    title: str  # Untranslated, like the help. Pass it to `tr` for display.
    help: str
    text: Callable[[Any], str] = str
    is_number: bool = True
    name: str = ""  # of a score, as it is written in a sentence


def _score(key: str, title: str, name: str, help: str, text: Any = "{:z.3f}".format) -> Heading:
    return Heading(key, title, help, text, name=name)


_SCORES = (
    _score(
        "accuracy",
        QT_TR_NOOP("Accuracy"),
        QT_TR_NOOP("accuracy"),
        QT_TR_NOOP(
            "The share of rows that a tree predicts correctly when it was grown without them."
        ),
        percent,
    ),
    _score(
        "balanced_accuracy",
        QT_TR_NOOP("Balanced"),
        QT_TR_NOOP("balanced accuracy"),
        QT_TR_NOOP("Balanced accuracy: the mean of the classes' own accuracies."),
        percent,
    ),
    _score(
        "macro_f1",
        QT_TR_NOOP("F1"),
        QT_TR_NOOP("macro F1"),
        QT_TR_NOOP("Macro F1: precision and recall in one figure, averaged over the classes."),
    ),
    _score(
        "kappa",
        QT_TR_NOOP("Kappa"),
        QT_TR_NOOP("kappa"),
        QT_TR_NOOP("Cohen's kappa: 0 is no better than chance, 1 is faultless."),
    ),
    _score(
        "auc",
        QT_TR_NOOP("AUC"),
        QT_TR_NOOP("AUC"),
        QT_TR_NOOP("The area under the ROC curve, averaged over the classes. 0.5 is chance."),
    ),
    _score(
        "brier",
        QT_TR_NOOP("Brier"),
        QT_TR_NOOP("Brier score"),
        QT_TR_NOOP("The squared error of the probabilities. Less is better."),
    ),
    _score(
        "log_loss",
        QT_TR_NOOP("Log loss"),
        QT_TR_NOOP("log loss"),
        QT_TR_NOOP("The mean of −ln(the true class's probability). Less is better."),
    ),
    _score(
        "cost",
        QT_TR_NOOP("Cost"),
        QT_TR_NOOP("cost per row"),
        QT_TR_NOOP("The cost of the mistakes, divided by the tested rows. Less is better."),
        cost_text,
    ),
    _score(
        "r2",
        "R²",
        "R²",
        QT_TR_NOOP("The share of the variance that is explained: 0 is the mean, 1 is exact."),
    ),
    _score(
        "rmse",
        "RMSE",
        "RMSE",
        QT_TR_NOOP("The root of the mean squared error, in the target's unit. Less is better."),
    ),
    _score(
        "mae",
        "MAE",
        "MAE",
        QT_TR_NOOP("The mean absolute error, in the target's unit. Less is better."),
    ),
)
SCORES = {heading.key: heading for heading in _SCORES}
NAME = Heading("name", QT_TR_NOOP("Tree"), "", is_number=False)
INTERVAL = Heading(
    "metric_interval",
    QT_TR_NOOP("95% interval"),
    QT_TR_NOOP("Where the score on more rows like these probably lies."),
)
OTHERS = (
    Heading(
        "repeats",
        QT_TR_NOOP("Repeats"),
        QT_TR_NOOP(
            "Slow strategies get fewer repeats. Two trees are tested on the folds that both have."
        ),
    ),
    Heading(
        "leaves",
        QT_TR_NOOP("Leaves"),
        QT_TR_NOOP(
            "The leaves of the tree that is grown on the whole table. Scores come from each fold's "
            "own tree, so equal trees here can score differently."
        ),
        "{:,}".format,
    ),
    Heading(
        "mean_depth",
        QT_TR_NOOP("Depth"),
        QT_TR_NOOP("Mean depth: the questions asked about a row, on average."),
        "{:.2f}".format,
    ),
    Heading(
        "max_depth",
        QT_TR_NOOP("Max"),
        QT_TR_NOOP("Maximum depth: the most questions asked about any row."),
    ),
    Heading(
        "seconds",
        QT_TR_NOOP("Time"),
        QT_TR_NOOP("The median time to grow one tree, while others are grown beside it."),
        duration,
    ),
    Heading(
        "from_optimal",
        QT_TR_NOOP("From optimal"),
        QT_TR_NOOP(
            "Training errors and leaves, less those of a tree that is proven optimal. A tree that "
            "is deeper than its limit, or splits in another way, can have fewer."
        ),
        _gap_text,
        is_number=False,
    ),
    Heading(
        "verdict",
        QT_TR_NOOP("Against the best"),
        QT_TR_NOOP(
            "Whether the gap to the best tree is more than noise (p < 0.05), by the corrected "
            "repeated t-test, or on a single test set by a paired test of the rows. The p-values "
            "are adjusted for the number of pairs of trees, by Holm's method."
        ),
        is_number=False,
    ),
)


def cell_text(record: Record, heading: Heading) -> str:
    if heading.key == "from_optimal" and "proven" in record:
        words = tr("Proven ({split})") if record["proven"] else tr("Not proven ({split})")
        return words.format(split=record["split"].lower())
    return heading.text(record[heading.key]) if heading.key in record else ""


def metric_name(metric: str) -> str:
    """As in the middle of a sentence."""
    return tr(SCORES[metric].name)


def metric_title(metric: str) -> str:
    name = metric_name(metric)
    return name[0].upper() + name[1:]
