"""How branches, rules and stops are put into words, alike in every view and export.

Everything returned is plain text. `short` asks for the form that fits on a label.
"""

from collections.abc import Collection, Iterable, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from granapp.engine.arrays import Longs
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.engine.model.schema import Column
from granapp.engine.model.settings import OPTIONS, Settings
from granapp.engine.model.tree import Stop, Tree
from granapp.text.conditions import Condition
from granapp.text.figures import format_number

# A deep tree keeps some of its rules, so that the others need not be worked out from the root.
_LEVELS_BETWEEN_KEPT_RULES = 24
_kept_rules: WeakKeyDictionary[Tree, dict[int, dict[str, "Condition"]]] = WeakKeyDictionary()


def rows_text(count: int) -> str:
    return tr("1 row") if count == 1 else tr("{count:,} rows").format(count=count)


def leaves_text(count: int) -> str:
    return tr("1 leaf") if count == 1 else tr("{count:,} leaves").format(count=count)


def conditions_of(
    column: Column, branches: Sequence[Sequence[int]], threshold: float
) -> list[Condition]:
    """The condition of each branch of a split, which need not be in a tree."""
    return [_condition(column, codes, threshold, not i) for i, codes in enumerate(branches)]


def branch_condition(tree: Tree, node: int) -> Condition:
    """Return the condition on the edge from the parent of `node` to `node`."""
    condition = own_condition(tree, node)
    if condition.column.is_ordered:
        return Condition(condition.column, _still_possible(tree, node))
    return condition


def own_condition(tree: Tree, node: int) -> Condition:
    """The branch into `node` as its split has it, whatever the splits above have ruled out."""
    parent = tree.parent[node]
    column = tree.schema.columns[tree.column[parent]]
    is_first = node == tree.child_start[parent]
    return _condition(column, tree.branch_codes(node), float(tree.threshold[parent]), is_first)


def first_alike(tree: Tree, nodes: Longs) -> list[int]:
    """For each node, the first of `nodes` that is sure to have the same condition. A large tree of
    categories has few different ones, so this saves most of the wording."""
    parents = tree.parent[nodes]
    is_plain = [each.is_nominal and not each.is_ordered for each in tree.schema.columns]
    codes, firsts = tree.codes.data, dict[object, int]()
    fields = tree.column[parents], tree.code_start[nodes], tree.code_start[nodes + 1]
    return [
        firsts.setdefault((column, *codes[start:end]), node) if node and is_plain[column] else node
        for node, column, start, end in np.column_stack((nodes, *fields)).tolist()
    ]


def _still_possible(tree: Tree, node: int) -> tuple[int, ...]:
    """A split lists its whole scale, also the part that the splits above it have ruled out."""
    codes, path = tree.branch_codes(node), np.array(tree.path(node))
    asked = tree.column[path[:-1]]
    for step in path[1:][asked == asked[-1]][:-1]:
        passing = set(tree.branch_codes(step))
        codes = tuple(code for code in codes if code in passing) or codes
    return codes


def _condition(column: Column, codes: Sequence[int], threshold: float, is_first: bool) -> Condition:
    if column.is_nominal:
        return Condition(column, tuple(codes))
    if is_first:
        return Condition(column, tuple(codes), high=threshold)
    return Condition(column, tuple(codes), low=threshold)


def branch_text(tree: Tree, node: int, short: bool = False) -> str:
    """The label of the edge into `node`: `sunny`, `≤ 2.45`."""
    return branch_condition(tree, node).answer(short) if node else ""


def condition_text(tree: Tree, node: int, short: bool = False, literal: bool = False) -> str:
    """The edge into `node` with its column: `outlook = sunny`."""
    return branch_condition(tree, node).text(short, literal) if node else tr("All rows")


def split_text(column: Column, branches: Sequence[Sequence[int]], threshold: float) -> str:
    """Describe a split with all its branches: `outlook: sunny | rain`, `width ≤ 2.45`."""
    conditions = conditions_of(column, branches, threshold)
    if not column.is_nominal:
        return conditions[0].text(short=True)
    return f"{column.name}: " + " | ".join(each.answer(short=True) for each in conditions)


def with_condition(rule: dict[str, Condition], condition: Condition) -> dict[str, Condition]:
    """Return `rule`, a mapping from column name to condition, with one more condition merged in."""
    name = condition.column.name
    return {**rule, name: rule[name].narrowed(condition) if name in rule else condition}


def rule_conditions(tree: Tree, node: int) -> list[Condition]:
    """What a row must satisfy to reach `node`, with each column named once."""
    kept, steps, node = _kept_rules.setdefault(tree, {}), [], int(node)
    while node and node not in kept:
        steps.append(node)
        node = int(tree.parent[node])
    rule = kept.get(node, {})
    for step in reversed(steps):
        rule = with_condition(rule, own_condition(tree, step))
        if tree.depth[step] % _LEVELS_BETWEEN_KEPT_RULES == 0:
            kept[step] = rule
    return list(rule.values())


def conjunction_text(conditions: Iterable[Condition], short: bool = False) -> str:
    return joined([(condition, condition.text(short)) for condition in conditions])


def joined(terms: Collection[tuple[Condition, str]]) -> str:
    """Conditions, each with its text, as one rule."""
    return anded([bracketed(each, text) if len(terms) > 1 else text for each, text in terms])


def bracketed(condition: Condition, text: str) -> str:
    """A condition's text as it stands beside an AND."""
    return f"({text})" if condition.has_or else text


def anded(texts: Iterable[str]) -> str:
    return (" " + tr("AND") + " ").join(texts) or tr("All rows")


def rule_text(tree: Tree, node: int, short: bool = False) -> str:
    """`outlook = sunny AND humidity ≤ 75`."""
    return conjunction_text(rule_conditions(tree, node), short)


def stop_text(tree: Tree, node: int) -> str:
    """Why `node` is a leaf, naming the setting that made it one; empty if it splits."""
    settings = tree.settings
    if tree.target.is_numeric:
        pure = tr("All its rows have the same value of the target.")
        merged = tr("Its leaves all predicted the same value, and were merged.")
    else:
        pure = tr("All its rows have the same class.")
        merged = tr("Its leaves all predicted the same class, and were merged.")
    return {
        Stop.NONE: "",
        Stop.PURE: pure,
        Stop.NO_COLUMN: tr("No column can tell its rows apart."),
        Stop.MAX_DEPTH: tr("Max depth allows no more questions."),
        Stop.MIN_LEAF: tr("Any split would leave a branch smaller than Min leaf, {rows}.").format(
            rows=rows_text(settings.min_leaf)
        ),
        Stop.MIN_GAIN: tr("No split gains as much as Min gain, {gain}.").format(
            gain=format_number(settings.min_gain)
        ),
        Stop.PRUNED: tr("Pruning removed the branches below it."),
        Stop.MERGED: merged,
        Stop.BY_HAND: tr("It was made a leaf by hand."),
        Stop.KEPT: tr("The tree was kept as it was when the data was replaced."),
        Stop.NOT_WORTH_IT: tr("The strategy found no split that improves the tree enough."),
    }[Stop(tree.stop[node])]


def option_text(name: str, settings: Settings) -> str:
    """An option's value as the panel shows it."""
    option, value = OPTIONS[name], getattr(settings, name)
    if value is None:
        return tr(option.unset)
    if option.type is bool:
        return tr("Yes") if value else tr("No")
    return tr(dict(option.choices)[value]) if option.choices else format_number(value)


def tree_summary(tree: Tree) -> str:
    """`ID3 · 8 leaves · depth 4 · 17 rows`."""
    strategy = tr(STRATEGIES[tree.settings.strategy].title)
    if tree.edited.any():
        strategy = tr("{strategy}, edited by hand").format(strategy=strategy)
    depth = tr("depth {depth}").format(depth=tree.max_depth)
    return " · ".join((strategy, leaves_text(tree.n_leaves), depth, rows_text(int(tree.n_rows[0]))))
