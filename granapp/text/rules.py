"""The rules of many nodes of one tree."""

from granapp.engine.model.tree import Tree
from granapp.text.wording import Condition, branch_condition, joined

_MOST_KEPT_NODES = 10_000


class _Term:
    """A condition, which is worded only if no deeper branch narrows it first."""

    __slots__ = ("condition", "text")

    def __init__(self, condition: Condition) -> None:
        self.condition, self.text = condition, ""


_Terms = dict[str, _Term]  # by the column's name


class Rules:
    """Gives what `rule_text` does, but words the branches that nodes share only once."""

    def __init__(self, tree: Tree, short: bool = False) -> None:
        self._tree, self._short = tree, short
        self._kept: dict[int, _Terms] = {}

    def text(self, node: int) -> str:
        terms = self._terms(int(node)).values()
        for term in terms:
            term.text = term.text or term.condition.text(self._short)
        return joined([(term.condition, term.text) for term in terms])

    def _terms(self, node: int) -> _Terms:
        tree, steps = self._tree, []
        kept = self._kept = self._kept if len(self._kept) < _MOST_KEPT_NODES else {}
        while node and node not in kept:
            steps.append(node)
            node = int(tree.parent[node])
        terms = kept.get(node, {})
        for step in reversed(steps):
            condition = branch_condition(tree, step)
            if (name := condition.column.name) in terms:
                condition = terms[name].condition.narrowed(condition)
            terms = {**terms, name: _Term(condition)}
            if not tree.is_leaf[step]:
                kept[step] = terms
        return terms
