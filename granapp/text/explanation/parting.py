"""The choices of compared trees at a node where they part, each by its own measure."""

from collections.abc import Sequence
from dataclasses import dataclass

from granapp.engine.explain.node import Author, Explanation
from granapp.engine.growing.edits.editing import is_same_split
from granapp.engine.messages import tr
from granapp.text.explanation import ranking
from granapp.text.wording import split_text, stop_text


@dataclass(frozen=True)
class Side:
    name: str
    choice: str
    basis: str  # the measure of the figures, or why they did not decide
    figures: list[tuple[str, str, bool]]  # each contested column, its figure, and if it was taken


def sides(names: Sequence[str], explanations: Sequence[Explanation]) -> list[Side]:
    taken = [each.division.split.column if each.division else None for each in explanations]
    contested = [column for column in dict.fromkeys(taken) if column is not None]
    found = []
    for name, each, own in zip(names, explanations, taken, strict=True):
        columns = each.tree.schema.columns
        if each.division is None:
            found.append(Side(name, tr("a leaf"), stop_text(each.tree, each.node), []))
            continue
        split = each.division.split
        choice = columns[split.column].name
        rivals = (
            e.division.split for e in explanations if e.division and e.division.split.column == own
        )
        if (
            not all(is_same_split(split, other) for other in rivals)
            or not columns[split.column].is_nominal
        ):
            choice = split_text(columns[split.column], split.branches, split.threshold)
        figures = [
            (columns[column].name, ranking.standing(each, rival).figure, column == own)
            for column in contested
            if each.author is Author.RULE and (rival := each.rival(column))
        ]
        found.append(Side(name, choice, _basis(each, contested), figures))
    return found


def _basis(explanation: Explanation, contested: list[int]) -> str:
    if explanation.author is Author.RULE:
        own = explanation.chosen
        is_tied = any(
            r.tied and r.column in contested and r.column != own for r in explanation.rivals
        )
        return ranking.heading(explanation) + (" · " + tr("tie")) * is_tied
    return {
        Author.SEARCH: tr("It judges whole trees, not each split alone."),
        Author.HAND: tr("edited by hand"),
        Author.HELD: tr("It stays as it is, because you edited a node below it."),
    }.get(explanation.author, "")
