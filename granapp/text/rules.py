"""The rules of many nodes of one tree."""

from granapp.engine.model.tree import Tree
from granapp.text.wording import Condition, branch_condition, joined

_MOST_KEPT_NODES = 10_000

_Terms = dict[str, tuple[Condition, str]]  # by the column's name


class Rules:
    """Gives what `rule_text` does, but words the branches that nodes share only once."""

    def __init__(self, tree: Tree, short: bool = False) -> None:
        self._tree, self._short = tree, short
        self._kept: dict[int, _Terms] = {}

    def text(self, node: int) -> str:
        return joined(self._terms(int(node)).values())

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
                condition = terms[name][0].narrowed(condition)
            terms = {**terms, name: (condition, condition.text(self._short))}
            if not tree.is_leaf[step]:
                kept[step] = terms
        return terms
