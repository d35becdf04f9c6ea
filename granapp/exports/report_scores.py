"""A report's tested scores, each beside what guessing would achieve."""

from collections.abc import Iterator

from granapp.engine.evaluation import summary as repeats
from granapp.engine.evaluation.comparison import BASELINE, compare, scored_apart
from granapp.engine.evaluation.configuration import Learner
from granapp.engine.evaluation.scores import confusion_of
from granapp.engine.evaluation.trials import cross_validation, on_test_rows
from granapp.engine.messages import tr
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.settings import Settings
from granapp.engine.runtime.job import Job
from granapp.exports.markup import table_lines, tag
from granapp.text.number_scale import NumberScale
from granapp.text.scoreboard.headings import cost_text
from granapp.text.scoreboard.headline import interest_text
from granapp.text.scoreboard.verdicts import tested_by
from granapp.text.summary import Summary

_MOST_CLASSES = 30  # in a confusion matrix


def validated(summary: Summary, dataset: Dataset, settings: Settings, job: Job) -> Iterator[str]:
    """On the test rows, if there are any. Otherwise by cross-validating the settings."""
    if dataset.test:
        trials, learner = on_test_rows(dataset), Learner(summary.tree.settings)
        comparison = scored_apart(summary.tree, trials, job)
    else:
        trials, learner = cross_validation(dataset, repeats=None), Learner(settings)
        comparison = compare(trials, [learner], job)
    tree, baseline = (comparison.entries[each].summary for each in (learner, BASELINE))
    assert tree is not None
    assert baseline is not None
    text = tr("By {method}: each row is tested by a tree that never saw it.")
    if dataset.test:
        text = tr("On {method}, which the tree never saw.")
    yield tag("p", " ".join((text.format(method=tested_by(comparison)), *trials.notes)))
    if summary.scale:
        yield from _number_scores(tree, baseline, summary.scale)
    else:
        if interest := interest_text(tree, summary.tree):
            yield tag("p", tr("Class of interest: {interest}.").format(interest=interest))
        if summary.tree.settings.cutoff:
            yield tag(
                "p", tr("If the cut-off was picked on these rows, the scores are too optimistic.")
            )
        yield from _class_scores(tree, baseline, trials.tested, summary.is_weighted)


def _number_scores(
    tree: repeats.Summary, baseline: repeats.Summary, scale: NumberScale
) -> Iterator[str]:
    results = (tree.figures, baseline.figures)
    interval = " – ".join(_figure(bound, ".3f") for bound in tree.intervals.get("r2", ()))
    rows = [
        (tr("RMSE"), *(scale.distance_text(result["rmse"], 3) for result in results)),
        (tr("MAE"), *(scale.distance_text(result["mae"], 3) for result in results)),
        (tr("R²"), *(_figure(result.get("r2"), ".3f") for result in results)),
        (tr("95% interval of R²"), interval, ""),
    ]
    return table_lines((tr("Score"), tr("Tree"), tr("Always the mean")), rows)


def _class_scores(
    tree: repeats.Summary, baseline: repeats.Summary, dataset: Dataset, is_weighted: bool
) -> Iterator[str]:
    result, (low, high) = tree.figures, tree.intervals["accuracy"]
    counts = dataset.class_counts()
    rows = [
        (tr("Accuracy"), _figure(result.get("accuracy"), ".1%")),
        (tr("95% interval of the accuracy"), f"{low:.1%} – {high:.1%}"),
        (tr("Always the most common class"), _figure(baseline.figures.get("accuracy"), ".1%")),
        (tr("Balanced accuracy"), _figure(result.get("balanced_accuracy"), ".1%")),
        (tr("Macro F1"), _figure(result.get("macro_f1"), ".3f")),
        (tr("Kappa"), _figure(result.get("kappa"), ".3f")),
        (tr("AUC"), _figure(result.get("auc"), ".3f")),
    ]
    if "cost" in result:  # then the baseline is the cheapest class, and not the most common
        rows[2] = tr("Always the most common class"), _figure(counts.max() / counts.sum(), ".1%")
        rows[:0] = [
            (tr("Cost per row"), cost_text(result["cost"])),
            (tr("Cost per row, always the cheapest class"), cost_text(baseline.figures["cost"])),
        ]
    yield from table_lines((tr("Score"), tr("Value")), rows)

    def cell(amount: float) -> str | int:
        return f"{amount / counts.sum():.1%}" if is_weighted else round(amount)

    classes = dataset.schema.classes
    if len(classes) <= _MOST_CLASSES:
        if len(tree.evaluations) > 1:
            yield tag("p", tr("The first repeat's answers:"))
        lines = zip(classes, confusion_of(tree.first.outcomes()).tolist(), strict=True)
        heads = (tr("Actual ↓ · predicted →"), *classes)
        yield from table_lines(heads, [(name, *map(cell, line)) for name, line in lines])


def _figure(score: float | None, form: str) -> str:
    return "–" if score is None else format(score, "z" + form)
