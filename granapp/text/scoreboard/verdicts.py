"""What a comparison shows, in words."""

from collections.abc import Sequence

from granapp.engine.evaluation.comparison import BASELINE, Comparison, Entry
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.evaluation.trials import Method, Trials
from granapp.engine.messages import tr
from granapp.text.scoreboard.headings import metric_name, p_text


def verdict(comparison: Comparison, entry: Entry) -> str:
    learner = entry.learner
    if reason := comparison.why_not(learner):
        return reason
    if not comparison.can_score(learner) and not learner.edits:
        return tr("Cannot be regrown: needs a test file")
    if not comparison.can_score(learner):
        return tr("Edited by hand: needs a test file")
    if not comparison.trials.is_fair:
        return tr("No verdict: tested on its training rows")
    if learner == comparison.best:
        return tr("Best")
    if difference := comparison.behind.get(learner):
        if difference.lead == 0:
            return tr("Just as good")
        if not difference.is_more_than_noise:
            return tr("Could be noise ({p})").format(p=p_text(difference.p_value))
        words = tr("Worse ({p})") if difference.lead > 0 else tr("Better ({p})")
        return words.format(p=p_text(difference.p_value))
    count = comparison.trials.count * comparison.repeats(learner)
    if 0 < len(entry.results) < count:
        return tr("{done} of {count} folds").format(done=len(entry.results), count=count)
    return ""


def method_text(trials: Trials, repeats: Sequence[int]) -> str:
    """`repeats` has those of each tree."""
    if trials.method is Method.FOLDS:
        words = tr("{count}-fold cross-validation").format(count=trials.count)
        if max(repeats) == 1:
            return words
        times = "–".join(map(str, sorted({min(repeats), max(repeats)})))
        return tr("{method}, repeated {times} times").format(method=words, times=times)
    words = (
        tr("{count:,} rows held out")
        if trials.method is Method.HOLD_OUT
        else tr("{count:,} rows of the test file")
    )
    return words.format(count=trials.tested_sample.size)


def tested_by(comparison: Comparison) -> str:
    trees = [each for each in comparison.entries if each != BASELINE and comparison.can_score(each)]
    return method_text(comparison.trials, [comparison.repeats(each) for each in trees] or [1])


def conclusion(comparison: Comparison, configurations: Sequence[Configuration]) -> str:
    """Say which configuration is the best, and whether its lead is significant."""
    names = {each.learner: each.name for each in reversed(configurations)}
    if comparison.best is None or comparison.best not in names:
        return ""
    best, real, unsure = names[comparison.best], list[str](), list[str]()
    for each in configurations:
        if difference := comparison.behind.get(each.learner):
            is_real = difference.is_more_than_noise and difference.lead > 0
            (real if is_real else unsure).append(each.name)
    sentences, metric = [], metric_name(comparison.metric)
    if real:
        words = tr("In {metric}, {best} beats {others} by more than noise.")
        sentences.append(words.format(metric=metric, best=best, others=listed(real)))
    if unsure:
        words = tr("Any lead of {best} over {others} in {metric} could be noise.")
        sentences.append(words.format(metric=metric, best=best, others=listed(unsure)))
    over_baseline = comparison.behind.get(BASELINE)
    if not (over_baseline and over_baseline.lead > 0 and over_baseline.is_more_than_noise):
        sentences.append(
            tr("No tree clearly beats always answering with the cheapest class.")
            if comparison.metric == "cost"
            else tr("No tree clearly beats always answering with the majority class.")
            if comparison.trials.dataset.schema.target.is_nominal
            else tr("No tree clearly beats always answering with the mean.")
        )
    if comparison.twins and all(each in names for each in comparison.twins):
        words = tr(
            "{first} and {second} grow the same tree from the whole table. Their scores differ "
            "because each fold grows its own tree, from fewer rows."
        )
        first, second = (names[each] for each in comparison.twins)
        sentences.append(words.format(first=first, second=second))
    return " ".join(sentences)


def metric_note(comparison: Comparison, chosen: str | None) -> list[str]:
    """Why the trees are not ranked by accuracy, unless the user chose that."""
    if comparison.metric != "balanced_accuracy" or chosen == comparison.metric:
        return []
    return [tr("A class is rare, so the measure is balanced accuracy, in which all count alike.")]


def listed(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return tr("{some} and {last}").format(some=", ".join(names[:-1]), last=names[-1])
