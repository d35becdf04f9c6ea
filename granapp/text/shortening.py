"""Fits a rule into a line of a list, by leaving out what it shares with the lines around it."""

from collections.abc import Callable, Sequence

from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.text.conditions import Condition
from granapp.text.wording import bracketed, joined, rule_conditions

_GAP = "…"


def shortened_rule(
    tree: Tree, leaf: int, neighbours: Sequence[int], fits: Callable[[str], bool]
) -> str:
    """Even if too long, it keeps the leaf's branch and where it parts from the first neighbour."""
    rule = rule_conditions(tree, leaf)
    texts = {each: each.text(short=True) for each in rule}
    text = joined(texts.items())
    if fits(text) or not rule:
        return text
    path = tree.path(leaf)
    forks = [path[-2], *(max(set(path) & set(tree.path(n))) for n in neighbours)]
    telling = [tree.schema.columns[tree.column[fork]].name for fork in forks]
    others = [set(rule_conditions(tree, other)) for other in neighbours]

    def worth(each: Condition) -> tuple[bool, int]:
        return each.column.name in telling, -sum(each in other for other in others)

    # The sort is stable, so of conditions of equal worth, those near the root go first.
    for condition in sorted((c for c in rule if c.column.name not in telling[:2]), key=worth):
        texts[condition] = _GAP
        if fits(text := _with_gaps(texts)):
            break
    return text


def _with_gaps(texts: dict[Condition, str]) -> str:
    parts: list[str] = []
    for condition, text in texts.items():
        if text == _GAP:
            parts += [] if parts[-1:] == [_GAP] else [_GAP]
        else:
            parts += [tr("AND")] if parts and parts[-1] != _GAP else []
            parts.append(bracketed(condition, text))
    return " ".join(parts)


def without_last_words(text: str, fits: Callable[[str], bool]) -> str:
    """Cuts a text that is still too long between two words."""
    words = text.split(" ")
    while len(words) > 1 and not fits(text):
        words.pop()
        text = " ".join(words).removesuffix(f" {_GAP}") + f" {_GAP}"
    return text
