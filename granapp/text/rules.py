"""The rules of many nodes of one tree."""

from granapp.engine.caching import cached_property
from granapp.engine.model.tree import Tree
from granapp.text.conditions import Condition
from granapp.text.wording import anded, bracketed, own_condition

_MOST_KEPT_NODES = 10_000


class _Term:
    """A condition, which is worded only if no deeper branch narrows it first."""

    def __init__(self, condition: Condition, short: bool, literal: bool) -> None:
        self.condition, self._short, self._literal = condition, short, literal

    @cached_property
    def alone(self) -> str:
        return self.condition.text(self._short, self._literal)

    @cached_property
    def among_others(self) -> str:
        return bracketed(self.condition, self.alone)


_Terms = dict[str, _Term]  # by the column's name


class Rules:
    """Gives what `rule_text` does, but words the branches that nodes share only once."""

    def __init__(self, tree: Tree, short: bool = False, literal: bool = False) -> None:
        self._tree, self._short, self._literal = tree, short, literal
        self._kept: dict[int, _Terms] = {}
        self._categories: dict[tuple[str, tuple[int, ...]], _Term] = {}  # these recur anywhere

    def text(self, node: int) -> str:
        terms = self._terms(int(node)).values()
        return anded([term.among_others if len(terms) > 1 else term.alone for term in terms])

    def _terms(self, node: int) -> _Terms:
        if len(self._kept) > _MOST_KEPT_NODES:
            self._kept, self._categories = {}, {}
        tree, kept, steps = self._tree, self._kept, []
        while node and node not in kept:
            steps.append(node)
            node = tree.parent.item(node)
        terms = kept.get(node, {})
        for step in reversed(steps):
            condition = own_condition(tree, step)
            if (name := condition.column.name) in terms:
                condition = terms[name].condition.narrowed(condition)
            term = _Term(condition, self._short, self._literal)
            if condition.column.is_nominal:
                term = self._categories.setdefault((name, condition.codes), term)
            terms = {**terms, name: term}
            if not tree.is_leaf[step]:
                kept[step] = terms
        return terms
