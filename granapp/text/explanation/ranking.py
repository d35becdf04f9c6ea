"""Ranks the candidate columns at a node, one line for each."""

import math
from dataclasses import dataclass

from granapp.engine.explain.node import Explanation
from granapp.engine.growing.greedy.survey import ColumnScore
from granapp.engine.messages import tr
from granapp.engine.model.rule import Impurity, Ranking
from granapp.text.explanation.formulas import (
    corrected_gain,
    gain_less_chance,
    gain_ratio,
    gain_text,
    is_ratio,
)
from granapp.text.explanation.notation import Formula, Notation
from granapp.text.wording import split_text


@dataclass(frozen=True, slots=True)
class Standing:
    column: int
    name: str
    length: float  # The length of the bar, or NaN if the column has no score.
    figure: str
    calculation: str
    is_running: bool  # False if the rule left it out of the final comparison


def heading(explanation: Explanation) -> str:
    """What the bars measure."""
    ranking = explanation.rule.ranking
    if ranking is Ranking.GAIN_RATIO and any(map(is_ratio, explanation.rivals)):
        return tr("Gain ratio")
    if explanation.n_synthetic:
        return tr("{gain}, with synthetic rows").format(gain=_gain_name(explanation.measure))
    if explanation.rule.penalty:
        return tr("{gain}, minus chance").format(gain=_gain_name(explanation.measure))
    return {
        Ranking.KENDALL: tr("Gain × (1 − |τ|)"),
        Ranking.KENDALL_PLUS: tr("Gain × (1 + |τ|)"),
        Ranking.LOOKAHEAD: tr("Value one level down (lowest wins)"),
    }.get(ranking, _gain_name(explanation.measure))


def _gain_name(measure: Impurity) -> str:
    names = {Impurity.GINI: tr("Gini gain"), Impurity.VARIANCE: tr("Gain: the fall in variance")}
    return names.get(measure, tr("Information gain"))


def places(explanation: Explanation) -> int:
    """Enough decimals to tell the winner from the runner-up."""
    is_kendall = explanation.rule.ranking in (Ranking.KENDALL, Ranking.KENDALL_PLUS)
    count, best = 4 if is_kendall else 3, [rival.score for rival in explanation.rivals[:2]]
    while len(best) == 2 and abs(best[0] - best[1]) > explanation.tie:
        if len({gain_text(explanation, score, count) for score in best}) > 1:
            break
        count += 1
    return count


def n_candidates(explanation: Explanation) -> int:
    """How many columns got a second look."""
    return sum(rival.is_candidate for rival in explanation.rivals)


def _exclusion(explanation: Explanation, rival: ColumnScore) -> str:
    if rival.gain < explanation.settings.min_gain:
        return tr("gain {gain}, less than Min gain")
    if rival.n_filled < 2:
        return tr("gain {gain}, but not two branches of two rows")
    return tr("gain {gain}, below the average")


def _working(formula: Formula) -> str:
    if formula.adds_up:
        return formula.expression
    return tr("{calculation}, rounded").format(calculation=formula.expression)


def standing(explanation: Explanation, rival: ColumnScore) -> Standing:
    n, ranking, count = Notation().about(explanation), explanation.rule.ranking, places(explanation)
    column, is_running = explanation.tree.schema.columns[rival.column], not math.isnan(rival.score)
    assert rival.split
    name = column.name
    if not column.is_nominal:
        name = split_text(column, rival.split.branches, rival.split.threshold)
    length, calculation = rival.score, f"E = {n.impurity(rival.expected)}"
    if explanation.n_synthetic:
        length, most = rival.gain, max(each.gain for each in explanation.rivals)
        calculation = tr("{share:.0%} of the highest").format(share=length / most if most else 1)
        if is_running and n_candidates(explanation) <= 1:
            calculation = tr("clearly ahead")
        elif is_running:
            calculation = tr("{gain} with the best splits below").format(
                gain=n.impurity(rival.score, count)
            )
    elif explanation.rule.penalty and is_running:
        calculation = tr("gain − chance = {difference}").format(
            difference=_working(gain_less_chance(n, rival, count))
        )
    elif ranking is Ranking.LOOKAHEAD and not math.isnan(rival.rescaled):
        length = rival.lookahead_value
        words = (
            tr("{entropy}, rescaled {rescaled}")
            if is_running
            else tr("{entropy}, rescaled {rescaled}: not below η")
        )
        calculation = words.format(entropy=calculation, rescaled=n.number(rival.rescaled))
    elif not is_running:
        calculation = _exclusion(explanation, rival).format(
            gain=n.impurity(rival.gain - rival.chance_gain)
        )
        if ranking is Ranking.GAIN:
            length = rival.gain
    elif ranking is Ranking.GAIN_RATIO:
        if is_ratio(rival):
            calculation = tr("gain / split info = {ratio}").format(
                ratio=_working(gain_ratio(n, rival, count))
            )
    elif ranking is not Ranking.GAIN:
        calculation = _working(corrected_gain(n, rival, ranking, count))
    figure = "–" if math.isnan(length) else n.impurity(length, count)
    return Standing(rival.column, name, length, figure, calculation, is_running)
