"""Changing a list of steps, so that the later ones follow a column to its new name."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

from granapp.engine.model.steps import Filter, Formula, Rename, Step
from granapp.tables.formulas.writing import with_names


def with_step_replaced(steps: Sequence[Step], place: int, new: Step | None) -> tuple[Step, ...]:
    """With None, the step is removed."""
    old, names = steps[place], {}
    if isinstance(old, Rename):
        is_same_column = isinstance(new, Rename) and new.column == old.column
        names = {old.name: new.name if isinstance(new, Rename) and is_same_column else old.column}
    elif isinstance(old, Formula) and isinstance(new, Formula):
        names = {old.column: new.column}
    later = []
    for step in steps[place + 1 :]:
        later.append(_following(step, names))
        if isinstance(step, Rename):
            names.pop(step.column, None)
    return (*steps[:place], *([new] if new else []), *later)


def renaming_steps(names: Collection[str], new_names: Mapping[str, str]) -> list[Rename]:
    """In an order in which each new name is free by then, even if columns swap their names."""
    taken, waiting, steps = set(names), dict(new_names), []
    while waiting:
        old = next((old for old, new in waiting.items() if new not in waiting), next(iter(waiting)))
        new = waiting.pop(old)
        if new in waiting:
            aside = next(name for n in count(1) if (name := f"{old} ({n})") not in taken)
            waiting[aside], new = new, aside
        taken.add(new)
        steps.append(Rename(old, new))
    return steps


def _following(step: Step, names: Mapping[str, str]) -> Step:
    if isinstance(step, Formula | Filter):
        step = replace(step, expression=with_names(step.expression, names))
    if not isinstance(step, Filter):
        step = replace(step, column=names.get(step.column, step.column))
    return step
