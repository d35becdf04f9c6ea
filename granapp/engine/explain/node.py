"""Who decided a node, and how every column fares there."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from granapp.engine.explain.auto import AutoSurvey, survey_auto
from granapp.engine.explain.division import Division, Parts, branches_of, divide
from granapp.engine.growing.auto.small_tables import stand_in
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Regrow
from granapp.engine.growing.edits.editing import edits_at, is_same_split, settings_at
from granapp.engine.growing.greedy import measures
from granapp.engine.growing.greedy.survey import ColumnScore, Survey, survey
from granapp.engine.growing.pruning.reduced_error import growing_and_pruning_rows
from granapp.engine.model.dataset import Dataset
from granapp.engine.model.predict import rows_at
from granapp.engine.model.rule import TIE, Impurity, Rule
from granapp.engine.model.sample import Sample
from granapp.engine.model.settings import EITHER_SPLIT, Settings
from granapp.engine.model.tree import Split, Stop, Tree
from granapp.engine.runtime.job import Job


class Author(Enum):
    RULE = auto()  # Auto or a greedy strategy, whose calculation the survey repeats
    SEARCH = auto()  # a strategy that judges whole trees
    HAND = auto()
    HELD = auto()  # kept as it was, because an edit lies below it
    UNKNOWN = auto()  # a tree from a file, with no rows or with other rows


@dataclass(frozen=True, eq=False)
class Explanation:
    tree: Tree
    node: int
    settings: Settings  # those that govern this node
    rule: Rule  # the strategy's, or plain information gain if it has none
    author: Author
    impurity: float
    division: Division | None  # the node's own split
    # All that follows needs the rows. Those that pruning held back had no say, and are left out.
    dataset: Dataset | None = None
    sample: Sample | None = None
    n_held_back: int = 0
    rivals: tuple[ColumnScore, ...] = ()  # the usable columns, the rule's favourite first
    chosen: int | None = None  # the column that the rule takes, if it takes any
    auto: AutoSurvey | None = None  # where the rivals are from, if Auto decided the node

    @property
    def measure(self) -> Impurity:
        return self.tree.target.measure(self.rule.impurity)

    @property
    def tie(self) -> float:
        """Gains that differ by less are equal. A variance can be of any size."""
        return TIE * (self.impurity if self.measure is Impurity.VARIANCE else 1.0)

    @property
    def n_synthetic(self) -> int:
        """How many rows that a forest labelled are in the rivals' figures."""
        return self.auto.n_synthetic if self.auto else 0

    def rival(self, column: int) -> ColumnScore | None:
        return next((rival for rival in self.rivals if rival.column == column), None)

    def is_in_use(self, rival: ColumnScore) -> bool:
        """Whether the node's split is the one that `rival` was ranked by."""
        return self.division is not None and is_same_split(self.division.split, rival.split)

    def table_rows(self) -> tuple[Dataset, Sample]:
        assert self.dataset is not None
        assert self.sample is not None
        return self.dataset, self.sample


def explain(tree: Tree, node: int, dataset: Dataset | None, edits: Edits, job: Job) -> Explanation:
    edits = edits.without(*(edit for edit in edits if _is_for_other_targets(edit, tree)))
    settings = settings_at(tree, edits, node)
    top = _top_of_part(tree, edits, node)
    if dataset and settings.strategy == "auto":
        settings = stand_in(dataset, settings, dataset.sample.within(rows_at(tree, dataset, top)))
    own_rule = STRATEGIES[settings.strategy].rule
    rule, target, split = own_rule or Rule(), tree.target, tree.split(node)
    own_values = tree.values.taken(np.array([node]))
    if dataset is None:
        children = np.array(tree.children(node), np.intp)
        branches = Parts(tree.n_rows[children], tree.values.taken(children))
        division = divide(split, branches, target, rule.impurity) if split else None
        impurity = float(measures.impurities(own_values, target, rule.impurity)[0])
        return Explanation(tree, node, settings, rule, Author.UNKNOWN, impurity, division)
    author, auto = _author(tree, edits, node), None
    if author is None and settings.strategy == "auto" and not tree.is_pure[node]:
        auto = survey_auto(tree, node, top, dataset, settings, job)
    author = author or (Author.RULE if own_rule or auto else Author.SEARCH)
    rows = rows_at(tree, dataset, node)
    sample = dataset.sample.within(rows)
    if auto:
        settings, rule, found = auto.settings, auto.rule, auto.found
        impurity = float(measures.impurities(own_values, target, rule.impurity)[0])
    else:
        if author is Author.RULE and settings.prune == "reduced-error" and split:
            grown_from = dataset.sample.within(rows_at(tree, dataset, top))
            sample = growing_and_pruning_rows(dataset, grown_from, settings.seed)[0].within(rows)
        found = survey(dataset, replace(settings, max_depth=None), rule, sample, target, job)
        impurity = found.impurity
    division = None
    if split:
        division = divide(split, branches_of(dataset, sample, target, split), target, rule.impurity)
        if author is Author.RULE and not _chooses(found, split, settings.merge_leaves):
            author = Author.HELD if tree.edited[node] else Author.UNKNOWN
        elif not own_rule and not auto:
            found = _with_own_split(found, division)
    return Explanation(
        tree,
        node,
        settings,
        rule,
        author,
        impurity,
        division,
        dataset,
        sample,
        int(tree.n_rows[node]) - sample.size,
        _ranked(found, (impurity or 1.0) if target.is_numeric else 1.0),
        found.chosen,
        auto,
    )


def other_choices(explanation: Explanation, job: Job) -> dict[str, int | None]:
    """The column that each greedy strategy picks on the node's rows, under the same limits."""
    dataset, sample, own = explanation.dataset, explanation.sample, explanation.settings
    choices: dict[str, int | None] = {}
    if dataset is None or sample is None or not explanation.rivals:
        return choices
    # Only a form of split that the user chose carries over to the other strategies.
    is_its_own = settings_for(own.strategy).split in (own.split, EITHER_SPLIT)
    asked_split = None if is_its_own else own.split
    for name, strategy in STRATEGIES.items():
        if strategy.rule and name != own.strategy and not strategy.why_not(dataset.schema):
            split = strategy.presets.get("split", asked_split)
            settings = settings_for(name, split=split, min_leaf=own.min_leaf)
            target = explanation.tree.target
            choices[name] = survey(dataset, settings, strategy.rule, sample, target, job).chosen
    return choices


def _chooses(found: Survey, split: Split, is_merged: bool) -> bool:
    return found.chosen == split.column and (
        is_merged or is_same_split(split, found.columns[split.column].split)
    )


def _with_own_split(found: Survey, own: Division) -> Survey:
    """Where the bars are only for comparison, the node's column stands there with its split."""
    columns = [replace(each, tied=False) for each in found.columns]
    columns[own.split.column] = ColumnScore(
        own.split.column, own.split, own.expected, own.gain, 0.0, own.gain
    )
    return replace(found, columns=columns, chosen=None)


def _is_for_other_targets(edit: Edit, tree: Tree) -> bool:
    action = edit.action
    return isinstance(action, Regrow) and bool(STRATEGIES[action.strategy].why_not(tree.schema))


def _author(tree: Tree, edits: Edits, node: int) -> Author | None:
    if not tree.edited[node]:
        return None
    actions = [edit.action for edit in edits_at(tree, edits, node)]
    if not actions:
        return Author.HELD
    return None if all(isinstance(action, Regrow) for action in actions) else Author.HAND


def _top_of_part(tree: Tree, edits: Edits, node: int) -> int:
    """Where the run of the strategy that grew `node` began: edits start new runs."""
    path = tree.path(node)
    for depth in range(len(path) - 1, -1, -1):
        if tree.edited[path[depth]]:
            is_above = path[depth] != node and _author(tree, edits, path[depth])
            return path[depth + 1] if is_above else path[depth]
    return 0


def _ranked(found: Survey, unit: float) -> tuple[ColumnScore, ...]:
    def place(rival: ColumnScore) -> tuple[bool, float, float]:
        score = -np.inf if np.isnan(rival.score) else round(rival.score / unit, 9)
        return rival.column != found.chosen, -score, -round(rival.gain / unit, 9)

    if found.stop is Stop.PURE:
        return ()
    return tuple(sorted((column for column in found.columns if column.split), key=place))
