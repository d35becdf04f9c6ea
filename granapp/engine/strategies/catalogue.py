"""Every strategy, for the panel, the command line and Python. It imports nothing heavy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from granapp.engine.errors import InputError
from granapp.engine.rule import Impurity, Ranking, Rule
from granapp.engine.settings import OPTIONS, Settings
from granapp.engine.text import QT_TR_NOOP, tr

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
_SEARCH_OPTIONS = ("split", "max_depth", "min_leaf", "thresholds", "budget")


@dataclass(frozen=True, slots=True)
class Strategy:
    name: str
    title: str  # show with `tr`, like the description
    description: str
    # A greedy strategy is a rule for the shared growing loop. One without a rule is the module of
    # its name in this package, with `search(dataset, settings, rows, job) -> Tree`.
    rule: Rule | None = None
    options: tuple[str, ...] = _GREEDY_OPTIONS
    presets: Mapping[str, Any] = field(default_factory=dict)


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Strategy(
            "auto",
            QT_TR_NOOP("Auto"),
            QT_TR_NOOP("Tests ways to grow and prune, and keeps the most accurate small tree."),
            options=("max_depth", "min_leaf", "class_weight", "seed"),
            presets={"split": "binary"},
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
            options=("leaf_price", "max_leaves", *_SEARCH_OPTIONS, "seed"),
        ),
        Strategy(
            "optimal",
            QT_TR_NOOP("Optimal"),
            QT_TR_NOOP("Fewest training errors, then fewest leaves, with a proof if it finishes."),
            options=_SEARCH_OPTIONS,
            presets={"budget": 3.0},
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
        if name not in OPTIONS:
            raise InputError(tr("There is no option {name!r}.").format(name=name))
        if value is not None:
            checked = OPTIONS[name].checked(value)
            if name in entry.options:
                chosen[name] = checked
    return Settings(strategy=str(strategy), **chosen)
