"""The formulas of one split, from its counts or sums to its split criterion."""

import math
from dataclasses import replace

import numpy as np

from granapp.engine.arrays import Floats
from granapp.engine.explain.column import ColumnAnalysis
from granapp.engine.explain.division import Division, Parts
from granapp.engine.explain.node import Explanation
from granapp.engine.growing.greedy.survey import ColumnScore
from granapp.engine.messages import tr
from granapp.engine.model.rule import TIE, Impurity, Ranking
from granapp.engine.model.schema import Schema
from granapp.engine.model.tree import Split
from granapp.text.conditions import Condition
from granapp.text.explanation.notation import Formula, Measured, Notation, as_shown
from granapp.text.figures import amount, decimal, format_number
from granapp.text.wording import conditions_of

_MOST_COUNTS = 6  # The most counts shown in a formula's name. Its expression shows all of them.


def branch_conditions(schema: Schema, split: Split) -> list[Condition]:
    return conditions_of(schema.columns[split.column], split.branches, split.threshold)


def impurity_symbol(measure: Impurity) -> str:
    return {Impurity.GINI: "Gini", Impurity.VARIANCE: "Var"}.get(measure, "I")


def _counts_formula(n: Notation, counts: Floats, value: float, measure: Impurity) -> Formula:
    """`I(3, 2) = −3/5·log₂3/5 − 2/5·log₂2/5 = 0.971`."""
    symbol = "I" if measure is Impurity.ENTROPY else n.words("Gini")
    brief = replace(n, most_terms=n.most_terms or _MOST_COUNTS)
    name = f"{symbol}({brief.joined(', ', len(counts), lambda i: amount(counts[i]))})"
    present, total = counts[counts > 0], amount(counts.sum())

    def term(place: int) -> str:
        share = n.over(amount(present[place]), total)
        if measure is Impurity.GINI:
            return n.power(n.bracketed(share), 2)
        return f"{share}{n.log}{n.bracketed(share)}"

    start = "1" + n.minus if measure is Impurity.GINI else n.minus.strip()
    terms = start + n.joined(n.minus, len(present), term) if len(present) > 1 else ""
    return Formula(name, terms, n.number(value), _are_exact(counts))


def node_formula(n: Notation, division: Division) -> Formula:
    return _part_formula(n, division, division.branches.whole(), 0, division.impurity, tr("node"))


def branch_formula(n: Notation, division: Division, branch: int, name: str = "") -> Formula:
    value = float(division.impurities[branch])
    return _part_formula(n, division, division.branches, branch, value, name)


def _part_formula(
    n: Notation, division: Division, parts: Parts, place: int, value: float, name: str
) -> Formula:
    if division.measure is not Impurity.VARIANCE:
        counts = parts.values.weighted(division.target.class_weights).of(place)
        return _counts_formula(n, counts, value, division.measure)
    # `Var(node) = Σ(y − 23.51)²/398 = 24253/398 = 60.94`.
    n, moments = n.about(division), parts.values
    mean, total = float(moments.mean[place]), amount(moments.weight[place])
    sign = " + " if mean < 0 else n.minus
    square = n.power(n.bracketed(f"y{sign}{n.figure(abs(mean), math.sqrt(division.impurity))}"), 2)
    steps = (n.sum + "w" * division.is_weighted + square, n.figure(moments.squares[place]))
    worked = " = ".join(n.over(step, total) for step in steps) if moments.weight[place] else ""
    redone = _figure(moments.squares[place]) / (float(total) or 1)
    return _impurity(n, _of(n, n.words("Var"), name), worked, value, redone)


def sum_formulas(
    n: Notation, division: Division, parts: Parts, place: int, is_weighted: bool
) -> list[Formula]:
    """What is added up over a granule's rows, where popcounts alone do not give the impurity."""
    weight, formulas = float(parts.values.weight[place]), []
    if is_weighted:
        formulas.append(Formula(n.sum + "w", "", amount(weight)))
    if division.measure is Impurity.VARIANCE and weight:
        mean, deviation = float(parts.values.mean[place]), math.sqrt(division.impurity)
        start, total = n.sum + "w" * is_weighted, n.figure(mean * weight, deviation * weight / 10)
        shown = n.figure(mean, deviation)
        redone = _figure(mean * weight, deviation * weight / 10) / (float(amount(weight)) or 1)
        formulas += [
            Formula(f"{start}y", "", total),
            Formula(
                "m", n.over(total, amount(weight)), shown, n.figure(redone, deviation) == shown
            ),
            Formula(
                start + n.power(n.bracketed(f"y{n.minus}m"), 2),
                "",
                n.figure(parts.values.squares[place]),
            ),
        ]
    return formulas


def gain_formulas(n: Notation, division: Division, column: str = "") -> list[Formula]:
    n = n.about(division)
    return [
        _weighted_mean(n, _of(n, "E", column), division, division.impurities, division.expected),
        _impurity(
            n,
            _of(n, n.words(tr("Gain")), column),
            n.impurity(division.impurity) + n.minus + n.impurity(division.expected),
            division.gain,
            n.rounded(division.impurity) - n.rounded(division.expected),
        ),
    ]


def granularity_formula(n: Notation, division: Division, column: str) -> Formula:
    sizes = division.branches.values.weight.tolist()
    total, squares = sum(sizes), sum(size**2 for size in sizes)
    terms = n.joined(" + ", len(sizes), lambda i: n.power(amount(sizes[i]), 2))
    worked = n.over(n.grouped(terms), n.power(amount(total), 2))
    return Formula(
        _of(n, n.words("GD"), column),
        f"{worked} = {n.over(amount(squares), amount(total**2))}",
        n.number(division.granularity),
        _are_exact([*sizes, squares]),
    )


def is_by_lookahead(explanation: Explanation) -> bool:
    """Whether the columns were ranked by the paper's value, and not by one of Auto's scores."""
    rule = explanation.rule
    return rule.ranking is Ranking.LOOKAHEAD and not rule.penalty and not explanation.n_synthetic


def deciding_formulas(
    n: Notation, explanation: Explanation, study: ColumnAnalysis
) -> list[Formula]:
    """A lookahead candidate's value, which is shown before all that it is made of."""
    if not (study.rival and study.child_values and is_by_lookahead(explanation)):
        return []
    n, name, value = n.about(explanation), n.words(tr("Value")), study.rival.lookahead_value
    return [_weighted_mean(n, name, study.division, study.child_values, value)]


def rule_formulas(n: Notation, explanation: Explanation, study: ColumnAnalysis) -> list[Formula]:
    """Return the formulas of the strategy's criterion that follow the gain."""
    n, rival, ranking = n.about(explanation), study.rival, explanation.rule.ranking
    if rival and explanation.rule.penalty and not math.isnan(rival.score):
        return [
            Formula(n.words(tr("Chance")), "", n.impurity(rival.chance_gain)),
            gain_less_chance(n, rival),
        ]
    if rival and explanation.n_synthetic:
        return [Formula(n.words(tr("With the synthetic rows")), "", n.impurity(rival.gain))]
    if rival is None or ranking is Ranking.GAIN:
        return []
    if ranking is Ranking.LOOKAHEAD:
        return _lookahead_formulas(n, explanation, study, rival)
    if ranking is Ranking.GAIN_RATIO:
        return _ratio_formulas(n, study.division, rival)
    concordant, discordant, *untied = map(
        amount, (rival.concordant, rival.discordant, *rival.untied_pairs)
    )
    balance = n.grouped(f"{concordant}{n.minus}{discordant}")
    pairs = n.root(n.times.join(untied))
    formulas = [
        Formula(n.words(tr("Concordant pairs")), "", concordant),
        Formula(n.words(tr("Discordant pairs")), "", discordant),
        Formula(
            n.tau,
            n.over(balance, pairs) if all(rival.untied_pairs) else "",
            n.number(rival.tau, 4),
            _are_exact([rival.concordant, rival.discordant, *rival.untied_pairs]),
        ),
    ]
    if not math.isnan(rival.score):
        formulas.append(corrected_gain(n, rival, ranking))
    return formulas


def corrected_gain(n: Notation, rival: ColumnScore, ranking: Ranking, places: int = 4) -> Formula:
    sign = n.minus if ranking is Ranking.KENDALL else " + "
    factor = n.bracketed(f"1{sign}{n.number(abs(rival.tau), 4)}")
    tau = float(decimal(abs(rival.tau), 4))
    redone = n.rounded(rival.gain, 4) * (1 - tau if ranking is Ranking.KENDALL else 1 + tau)
    product = n.impurity(rival.gain, 4) + n.times + factor
    return _impurity(n, n.words(tr("Score")), product, rival.score, redone, places)


def gain_less_chance(n: Notation, rival: ColumnScore, places: int = 3) -> Formula:
    difference = n.impurity(rival.gain) + n.minus + n.impurity(rival.chance_gain)
    redone = n.rounded(rival.gain) - n.rounded(rival.chance_gain)
    return _impurity(n, n.words(tr("Score")), difference, rival.score, redone, places)


def gain_text(subject: Measured, gain: float, places: int = 3) -> str:
    """A gain or an impurity, for a sentence or a label."""
    return Notation().about(subject).impurity(gain, places)


def is_ratio(rival: ColumnScore) -> bool:
    """Whether gain ratio was used. C4.5 uses the gain when no column is eligible for a ratio."""
    return abs(rival.score * rival.split_info - (rival.gain - rival.chance_gain)) <= TIE


def gain_ratio(n: Notation, rival: ColumnScore, places: int = 3) -> Formula:
    gain = n.number(rival.gain)
    if rival.chance_gain:
        gain = n.grouped(gain + n.minus + n.number(rival.chance_gain))
    redone = (n.rounded(rival.gain) - n.rounded(rival.chance_gain)) / n.rounded(rival.split_info)
    ratio = n.over(gain, n.number(rival.split_info))
    return _impurity(n, n.words(tr("Gain ratio")), ratio, rival.score, redone, places)


def _ratio_formulas(n: Notation, division: Division, rival: ColumnScore) -> list[Formula]:
    sizes = _counts_formula(n, division.weights, rival.split_info, Impurity.ENTROPY)
    formulas = [Formula(n.words(tr("Split info")), sizes.name, sizes.result, sizes.adds_up)]
    if rival.chance_gain:
        formulas.append(
            Formula(
                n.words(tr("Penalty for choosing a threshold")), "", n.number(rival.chance_gain)
            )
        )
    if is_ratio(rival):
        formulas.append(gain_ratio(n, rival))
    return formulas


def _lookahead_formulas(
    n: Notation, explanation: Explanation, study: ColumnAnalysis, rival: ColumnScore
) -> list[Formula]:
    if np.isnan(rival.rescaled):  # No column gained enough, so none was rescaled.
        return []
    everyone = [each.expected for each in explanation.rivals]
    low, high = n.impurity(min(everyone)), n.impurity(max(everyone))
    rescaling = n.over(
        n.grouped(n.impurity(rival.expected) + n.minus + low), n.grouped(high + n.minus + low)
    )
    has_spread = max(everyone) - min(everyone) > explanation.tie
    own, lowest, highest = map(n.rounded, (rival.expected, min(everyone), max(everyone)))
    result = n.number(rival.rescaled)
    adds_up = highest > lowest and n.number((own - lowest) / (highest - lowest)) == result
    name = n.words(tr("Rescaled E"))
    formulas = [Formula(name, rescaling * has_spread, result, adds_up or not has_spread)]
    if rival.child_entropies is None:
        return formulas
    conditions = branch_conditions(explanation.tree.schema, study.division.split)
    base = format_number(explanation.settings.base)
    for branch, value in enumerate(study.child_values[: n.most_terms]):
        kept = np.sort(rival.child_entropies[branch])[:-1]
        terms = _discounted_sum(n, kept, base) if value else ""
        redone = sum(n.rounded(each) * float(base) ** k for k, each in enumerate(kept))
        name = f"V({n.words(conditions[branch].answer(short=True))})"
        formulas.append(_impurity(n, name, terms, value, redone))
    return formulas


def _discounted_sum(n: Notation, entropies: Floats, base: str) -> str:
    def term(k: int) -> str:
        factor = n.times + (n.power(base, k) if k > 1 else base) if k else ""
        return n.impurity(entropies[k]) + factor

    return n.joined(" + ", len(entropies), term)


def _of(n: Notation, symbol: str, column: str) -> str:
    return f"{symbol}({n.words(column)})" if column else symbol


def _weighted_mean(
    n: Notation, name: str, division: Division, values: Floats | tuple[float, ...], mean: float
) -> Formula:
    sizes, total = division.weights, amount(division.weights.sum())
    terms = n.joined(
        " + ",
        len(sizes),
        lambda i: n.over(amount(sizes[i]), total) + n.times + n.impurity(values[i]),
    )
    parts = (float(amount(size)) * n.rounded(x) for size, x in zip(sizes, values, strict=True) if x)
    return _impurity(n, name, terms, mean, sum(parts) / (float(total) or 1))


def _impurity(
    n: Notation, name: str, expression: str, value: float, redone: float, places: int = 3
) -> Formula:
    """`redone` is what the expression gives to someone who has only the numbers that it shows."""
    result = n.impurity(value, places)
    return Formula(name, expression, result, not expression or n.impurity(redone, places) == result)


def _figure(number: float, deviation: float = 0.0) -> float:
    return as_shown(Notation().figure(number, deviation))


def _are_exact(weights: Floats | list[float]) -> bool:
    return all(abs(float(amount(weight)) - weight) < 1e-9 for weight in weights)
