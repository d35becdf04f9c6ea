"""Steps as JSON, for trees and projects. What is read is not trusted."""

from dataclasses import asdict
from typing import Any

from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename, Step


def step_to_dict(step: Step) -> dict[str, Any]:
    entry = {"step": type(step).__name__.lower(), **asdict(step)}
    if isinstance(step, Recode):
        entry["changes"] = dict(step.changes)
    if isinstance(step, Bands):
        entry["cuts"] = list(step.cuts)
    return {key: value for key, value in entry.items() if value is not False}


def step_from_dict(entry: Any) -> Step:
    """Raises ValueError for anything that is no step."""
    match entry:
        case {"step": "rename", "column": column, "name": name}:
            return Rename(_text(column), _text(name))
        case {"step": "recode", "column": column, "changes": dict(changes)}:
            pairs = ((_text(k), None if v is None else _text(v)) for k, v in changes.items())
            return Recode(_text(column), tuple(pairs))
        case {"step": "bands", "column": column, "cuts": list(cuts)}:
            if all(type(cut) in (int, float) and abs(cut) < 1e300 for cut in cuts):
                return Bands(_text(column), tuple(map(float, cuts)))
        case {"step": "formula", "column": column, "expression": expression}:
            return Formula(_text(column), _text(expression), entry.get("is_suggested") is True)
        case {"step": "filter", "expression": expression}:
            return Filter(_text(expression))
    raise ValueError("step")


def _text(value: Any) -> str:
    if type(value) is not str:
        raise ValueError("text")
    return value.encode().decode()  # half of a surrogate pair could never be written out again
