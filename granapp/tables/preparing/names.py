"""What a table's columns and values are called under other steps."""

from collections import defaultdict

from granapp.engine.model.steps import Recode
from granapp.tables.preparing.recipe import new_values
from granapp.tables.preparing.stages import Stages


def earlier_names(old: Stages, new: Stages) -> dict[str, str]:
    """For each column, the name that it had under the old steps."""
    counterparts = old.counterparts(new.steps)
    names = {old.recipe.definitions[at].root: name for name, at in old.recipe.shown.items()}
    roots = ((name, new.recipe.definitions[at].root) for name, at in new.recipe.shown.items())
    return {
        name: names[counterparts[root]]
        for name, root in roots
        if counterparts.get(root, -1) in names
    }


def new_value_names(old: Stages, old_name: str, new: Stages, name: str) -> dict[str, str | None]:
    """For each value of a column that is still one value. None if it is missing now."""
    before, after = _recoded(old, old_name), _recoded(new, name)
    found = defaultdict(set)
    for first, was in before.items():
        if was is not None and first in after:
            found[was].add(after[first])
    return {was: names.pop() for was, names in found.items() if len(names) == 1}


def _recoded(stages: Stages, name: str) -> dict[str, str | None]:
    """What the column's last Recode steps make of each value that it had before them."""
    definitions, changes = stages.recipe.definitions, []
    place = stages.recipe.shown[name]
    while isinstance(step := definitions[place].step, Recode):
        place = definitions[place].replaces or 0
        changes.append(new_values(step, definitions[place].column))
    names: dict[str, str | None] = {v: v for v in stages.columns[place].own_meaning.values}
    for changed in reversed(changes):
        names = {first: now and changed.get(now, now) for first, now in names.items()}
    return names
