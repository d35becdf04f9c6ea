"""Every strategy, for the panel, the command line and Python. It imports nothing heavy."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from granapp.engine.errors import InputError
from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.model.costs import DECISION_OPTIONS
from granapp.engine.model.rule import Impurity, Ranking, Rule
from granapp.engine.model.schema import Schema
from granapp.engine.model.settings import EITHER_SPLIT, OPTIONS, Settings

_GREEDY_OPTIONS = (
    "split",
    "max_depth",
    "min_leaf",
    "min_gain",
    "prune",
    "confidence",
    "ccp_alpha",
    "merge_leaves",
    "class_weight",
    "seed",
)
_SEARCH_OPTIONS = (
    *(name for name in _GREEDY_OPTIONS if name != "min_gain"),
    "thresholds",
    "budget",
)


@dataclass(frozen=True, slots=True)
class Strategy:
    name: str
    title: str  # show with `tr`, like the description
    description: str
    # A greedy strategy is a rule for the shared growing loop. One without a rule names a
    # `module` of this package that has `search(dataset, settings, sample, job) -> Tree`.
    rule: Rule | None = None
    options: tuple[str, ...] = _GREEDY_OPTIONS
    presets: Mapping[str, Any] = field(default_factory=dict)
    module: str = ""
    prunes_itself: bool = False  # otherwise `grow` prunes and merges what a search finds
    only_classes: str = ""  # why it cannot predict a number, if it cannot; show with `tr`

    def why_not(self, schema: Schema) -> str:
        """Why it does not apply to this target; empty if it does."""
        if schema.target.is_nominal or not self.only_classes:
            return ""
        message = tr("{reason} Choose another strategy, or cut “{target}” into ranges.")
        return message.format(reason=tr(self.only_classes), target=schema.target.name)


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Strategy(
            "auto",
            QT_TR_NOOP("Auto"),
            QT_TR_NOOP("Tries several methods, and keeps a small tree that predicts well."),
            presets={"split": EITHER_SPLIT, "prune": "cost-complexity"},
            options=("max_leaves", *_GREEDY_OPTIONS),
            module="auto",
            prunes_itself=True,
        ),
        Strategy(
            "id3",
            QT_TR_NOOP("ID3"),
            QT_TR_NOOP("Splits on the column with the highest information gain."),
            Rule(),
        ),
        Strategy(
            "kendall",
            QT_TR_NOOP("Kendall"),
            QT_TR_NOOP("Gain × (1 − |τ|), as published. Less accurate than ID3 in our tests."),
            Rule(Ranking.KENDALL),
        ),
        Strategy(
            "kendall-plus",
            QT_TR_NOOP("Kendall+"),
            QT_TR_NOOP("Gain × (1 + |τ|), our variant. About as accurate as ID3."),
            Rule(Ranking.KENDALL_PLUS),
        ),
        Strategy(
            "lookahead",
            QT_TR_NOOP("Lookahead"),
            QT_TR_NOOP("Tries close rivals one level deeper. Often a shorter tree than ID3's."),
            Rule(Ranking.LOOKAHEAD),
            ("eta", "base", *_GREEDY_OPTIONS),
        ),
        Strategy(
            "c45",
            QT_TR_NOOP("C4.5"),
            QT_TR_NOOP("Gain ratio with pessimistic pruning, like Weka's J48."),
            Rule(Ranking.GAIN_RATIO),
            presets={"prune": "pessimistic"},
            only_classes=QT_TR_NOOP("C4.5's gain ratio is defined only for classes."),
        ),
        Strategy(
            "cart",
            QT_TR_NOOP("CART"),
            QT_TR_NOOP("Gini and binary splits, pruned by cross-validated cost-complexity."),
            Rule(impurity=Impurity.GINI),
            presets={"split": "binary", "prune": "cost-complexity"},
        ),
        Strategy(
            "genetic",
            QT_TR_NOOP("Genetic"),
            QT_TR_NOOP("Breeds trees from the greedy ones, and offers the best of each size."),
            options=("leaf_price", "max_leaves", *_SEARCH_OPTIONS),
            module="search.genetic",
            only_classes=QT_TR_NOOP("Genetic counts wrong classes, so it cannot predict a number."),
        ),
        Strategy(
            "optimal",
            QT_TR_NOOP("Optimal"),
            QT_TR_NOOP("Fewest training errors, then fewest leaves, with a proof if it finishes."),
            options=_SEARCH_OPTIONS,
            presets={"budget": 3.0},
            module="search.optimal",
            only_classes=QT_TR_NOOP("Optimal counts wrong classes, so it cannot predict a number."),
        ),
    )
}

DEFAULT_STRATEGY = "auto"


def settings_for(strategy: str = DEFAULT_STRATEGY, **options: Any) -> Settings:
    """The strategy's presets with `options` on top. None keeps a preset.

    Options that the strategy does not have are checked and then dropped, so that settings which
    give the same tree are equal.
    """
    if not isinstance(strategy, str) or strategy not in STRATEGIES:
        raise InputError(
            tr("There is no strategy {name!r}. Choose from {names}.").format(
                name=strategy, names=", ".join(STRATEGIES)
            )
        )
    entry = STRATEGIES[strategy]
    chosen = dict(entry.presets)
    for name, value in options.items():
        if name not in OPTIONS and name not in DECISION_OPTIONS:
            raise InputError(tr("There is no option {name!r}.").format(name=name))
        if value is not None and name in DECISION_OPTIONS:
            chosen[name] = DECISION_OPTIONS[name](value)
        elif value is not None:
            checked = OPTIONS[name].checked(value)
            if name in entry.options and checked != EITHER_SPLIT:
                chosen[name] = checked
    return Settings(strategy=str(strategy), **chosen)


def idle_options(
    given: Iterable[str], chosen: Sequence[Settings], spelt: Callable[[str], str] = str
) -> Iterator[str]:
    """A sentence for each of the `given` options that has no effect in any of `chosen`."""
    for name in given:
        having = [settings for settings in chosen if name in STRATEGIES[settings.strategy].options]
        needs = OPTIONS[name].only_with
        if not having:
            owners = [entry.name for entry in STRATEGIES.values() if name in entry.options]
            yield tr("{option} is not an option of {strategy}. It is for: {owners}.").format(
                option=spelt(name),
                strategy=", ".join(settings.strategy for settings in chosen),
                owners=", ".join(owners),
            )
        elif needs and all(getattr(settings, needs[0]) != needs[1] for settings in having):
            yield tr("{option} has an effect only with {other} {value}.").format(
                option=spelt(name), other=spelt(needs[0]), value=needs[1]
            )
