"""Describes a manual edit. It uses no table, because the edit may no longer apply to one."""

from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.edits.actions import Action, Edit, Prune, Question, Regrow
from granapp.engine.growing.edits.editing import split_of
from granapp.engine.messages import tr
from granapp.engine.model.schema import Column, Schema
from granapp.text.conditions import Condition
from granapp.text.explanation.formulas import branch_conditions
from granapp.text.wording import conjunction_text

_MOST_STEPS = 3


def action_text(action: Action) -> str:
    match action:
        case Question(threshold=None):
            return tr("Split on {name}").format(name=action.column)
        case Question():
            return tr("Split on {name}").format(name=_conditions(action)[0].text(short=True))
        case Regrow(strategy):
            return tr("Regrow with {strategy}").format(strategy=tr(STRATEGIES[strategy].title))
        case Prune():
            return tr("Prune")


def place_text(edit: Edit) -> str:
    if not edit.path:
        return tr("at the root")
    conditions = [_conditions(step.question)[step.branch] for step in edit.path[-_MOST_STEPS:]]
    rule = "… " * (len(edit.path) > _MOST_STEPS) + conjunction_text(conditions, short=True)
    return tr("where {rule}").format(rule=rule)


def _conditions(question: Question) -> list[Condition]:
    values = tuple(value for group in question.groups for value in group if value is not None)
    column = Column(question.column, question.kind, values)
    schema = Schema((column,), column)
    return branch_conditions(schema, split_of(schema, question))
