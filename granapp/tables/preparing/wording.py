"""A step in words."""

import re
from collections.abc import Sequence

from granapp.engine.messages import abridged, tr
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename, Step

_OR = re.compile(r"\bor\b", re.IGNORECASE)


def step_text(step: Step, is_whole: bool = False) -> str:
    """Unless it `is_whole`, a long list of recoded values is cut short."""
    match step:
        case Rename(column, name):
            return tr("Rename {column} to {name}").format(column=column, name=name)
        case Recode(column, changes):
            most = len(changes) if is_whole else 8
            pairs = [f"{old} → {new or tr('(missing)')}" for old, new in changes[: most + 1]]
            return tr("Recode {column}: {changes}").format(
                column=column, changes=abridged(pairs, most)
            )
        case Bands(column, cuts):
            return tr("Cut {column} into {n} bands").format(column=column, n=len(set(cuts)) + 1)
        case Formula(column, expression):
            return f"{column} = {one_line(expression)}"
        case Filter(expression):
            return tr("Only rows where {condition}").format(condition=one_line(expression))


def filter_text(steps: Sequence[Step]) -> str:
    """All filters as one condition; empty if there are none."""
    texts = [one_line(step.expression) for step in steps if isinstance(step, Filter)]
    if len(texts) > 1:
        texts = [f"({text})" if _OR.search(text) else text for text in texts]
    return " AND ".join(texts)


def one_line(expression: str) -> str:
    return " ".join(expression.split())
