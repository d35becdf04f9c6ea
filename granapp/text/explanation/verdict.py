"""Sentences that explain why a node was split or made a leaf."""

from granapp.engine.explain.node import Author, Explanation
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.engine.model.rule import Impurity, Ranking
from granapp.engine.model.schema import Kind
from granapp.engine.model.tree import Stop
from granapp.text.explanation.formulas import gain_text, is_ratio
from granapp.text.explanation.ranking import n_candidates, places
from granapp.text.summary import summary_of
from granapp.text.wording import rows_text, stop_text

_MOST_NAMES = 4


def headline(explanation: Explanation) -> str:
    name = summary_of(explanation.tree).title(explanation.node)
    if explanation.division is None:
        return tr("A leaf that predicts {name}").format(name=name)
    return {
        Author.HAND: tr("You split on {name}"),
        Author.HELD: tr("The split on {name} is locked"),
        Author.UNKNOWN: tr("The tree splits on {name}"),
    }.get(explanation.author, tr("{strategy} splits on {name}")).format(
        name=name, strategy=_strategy(explanation)
    )


def reasons(explanation: Explanation) -> list[str]:
    sentences = _leaf_reasons(explanation) if explanation.division is None else _why(explanation)
    if explanation.dataset is None:
        sentences.append(tr("A saved tree has no rows, so its rival columns are not known."))
    elif (
        explanation.author is not Author.RULE and not _has_rule(explanation) and explanation.rivals
    ):
        sentences.append(
            tr("The bars show the plain fall in variance, for comparison.")
            if explanation.measure is Impurity.VARIANCE
            else tr("The bars show plain information gain, for comparison.")
        )
    if explanation.rivals:
        sentences += _auto_rows(explanation)
    if explanation.n_held_back:
        sentences.append(
            tr("The calculation leaves out {rows} that were held back for pruning.").format(
                rows=rows_text(explanation.n_held_back)
            )
        )
    return sentences + (_units(explanation) if explanation.impurity > 0 else [])


def _auto_rows(explanation: Explanation) -> list[str]:
    auto, sample = explanation.auto, explanation.sample
    if auto and auto.n_synthetic:
        sentence = tr(
            "Auto imitates a random forest, so the bars also count {count:,} synthetic rows that "
            "the forest labelled. The tree's nodes count only your rows."
        )
        return [sentence.format(count=auto.n_synthetic)]
    if auto and sample and auto.n_rows != sample.size:
        sentence = tr("The bars count the {rows} at this node that Auto grew the tree on.")
        return [sentence.format(rows=rows_text(auto.n_rows))]
    return []


def _units(explanation: Explanation) -> list[str]:
    tree, sentences = explanation.tree, []
    if summary_of(tree).is_weighted:
        sentences.append(tr("The calculation adds up the rows' weights w, scaled to a mean of 1."))
    if tree.settings.has_costs:
        sentences.append(
            tr("In the calculation, each class is weighted by its prior and its costs.")
        )
    elif tree.target.class_weights is not None:
        sentences.append(tr("In the calculation, rows are weighted to balance the classes."))
    if tree.schema.target.kind in (Kind.DATE, Kind.TIME):
        sentences.append(tr("The calculation measures the target in seconds."))
    return sentences


def _names_text(names: list[str]) -> str:
    more = f" +{len(names) - _MOST_NAMES}" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _strategy(explanation: Explanation) -> str:
    return tr(STRATEGIES[explanation.settings.strategy].title)


def _has_rule(explanation: Explanation) -> bool:
    return bool(STRATEGIES[explanation.settings.strategy].rule or explanation.auto)


def _leaf_reasons(explanation: Explanation) -> list[str]:
    tree, node = explanation.tree, explanation.node
    sentences = [stop_text(tree, node), *summary_of(tree).remarks(node)]
    if tree.stop[node] != Stop.NOT_WORTH_IT:
        sentences += _preference(explanation, tr("If it grew on, {strategy} would take {name}."))
    return sentences


def _why(explanation: Explanation) -> list[str]:
    assert explanation.division
    gain = tr("This split gains {gain}.").format(
        gain=gain_text(explanation, explanation.division.gain)
    )
    preference = _preference(explanation, tr("Left alone, {strategy} would take {name}."))
    match explanation.author:
        case Author.RULE:
            return _rule_reasons(explanation)
        case Author.SEARCH:
            search = tr("It judges whole trees, not each split alone.")
            return [search, gain]
        case Author.HAND:
            return [gain, *preference]
        case Author.HELD:
            return [tr("It stays as it is, because you edited a node below it."), *preference]
        case Author.UNKNOWN:
            return [gain]


def _preference(explanation: Explanation, sentence: str) -> list[str]:
    if explanation.chosen is None or not _has_rule(explanation):
        return []
    name = explanation.tree.schema.columns[explanation.chosen].name
    return [sentence.format(strategy=_strategy(explanation), name=name)]


def _rule_reasons(explanation: Explanation) -> list[str]:
    tree, (best, *others) = explanation.tree, explanation.rivals
    names = [column.name for column in tree.schema.columns]
    tied = [rival for rival in others if rival.tied]
    if not others:
        sentences = [tr("No other column can split these rows.")]
    else:
        sentences = [_merit(explanation)]
    if tied:
        is_by_gain = all(
            rival.gain - rival.chance_gain < best.gain - best.chance_gain - explanation.tie
            for rival in tied
        )
        sentence = (
            tr("It ties with {names}, and wins by its higher gain.")
            if is_by_gain
            else tr("It ties with {names}, and wins as the earlier column.")
        )
        sentences.append(sentence.format(names=_names_text([names[each.column] for each in tied])))
    strongest = max(explanation.rivals, key=lambda rival: rival.gain)
    if strongest.gain > best.gain + explanation.tie:
        sentences.append(
            tr("By plain gain, {name} would win.").format(name=names[strongest.column])
        )
    elif best.gain <= explanation.tie:
        sentences.append(tr("No column gains anything alone, but two in a row may."))
    if best.split and len(best.split.branches) > len(tree.children(explanation.node)):
        sentences.append(tr("Leaves that agree were merged afterwards."))
    if tree.edited[explanation.node]:
        sentences.append(tr("You chose this strategy from here down."))
    return sentences


def _merit(explanation: Explanation) -> str:
    best, ranking = explanation.rivals[0], explanation.rule.ranking
    figure = gain_text(
        explanation,
        abs(best.score) if ranking is Ranking.LOOKAHEAD else best.score,
        places(explanation),
    )
    candidates = n_candidates(explanation)
    if explanation.n_synthetic and candidates == 1:
        figure = gain_text(explanation, best.gain, places(explanation))
        sentence = tr("It has the highest gain, {figure}.")
    elif explanation.n_synthetic:
        sentence = tr("Of {count} close columns it gains most with the splits below, {figure}.")
    elif explanation.rule.penalty:
        sentence = tr(
            "It has the highest gain, {figure}, after subtracting what a random column would gain."
        )
    elif ranking is Ranking.LOOKAHEAD and candidates == 1:
        sentence = tr("It has the lowest E, and no rival is within η of it.")
    elif ranking is Ranking.LOOKAHEAD:
        sentence = tr(
            "Of {count} candidates it has the lowest value after looking one level ahead, {figure}."
        )
    elif ranking is Ranking.GAIN:
        sentence = tr("It has the highest gain, {figure}.")
    elif ranking is not Ranking.GAIN_RATIO:
        sentence = tr("It has the highest gain after correction by τ, {figure}.")
    elif is_ratio(best):
        sentence = tr("Of the columns with at least average gain it has the best ratio, {figure}.")
    else:
        sentence = tr(
            "No column meets C4.5's conditions for a gain ratio, so the highest gain wins, "
            "{figure}."
        )
    return sentence.format(figure=figure, count=candidates)
