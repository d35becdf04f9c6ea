"""The arguments that say how to grow."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from typing import Any

from granapp.engine.errors import InputError
from granapp.engine.settings import OPTIONS, Settings
from granapp.engine.strategies.catalogue import STRATEGIES, settings_for
from granapp.engine.text import tr


def add_growing_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(tr("options of the strategies"))
    for option in OPTIONS.values():
        form: dict[str, Any] = {"type": option.type, "metavar": "N"}
        if option.type is bool:
            form = {"action": BooleanOptionalAction}
        elif option.choices:
            form["metavar"] = "|".join(choice for choice, _ in option.choices)
        group.add_argument(_flag(option.name), help=tr(option.help).replace("%", "%%"), **form)


def settings_from(args: Namespace, strategies: Sequence[str]) -> list[Settings]:
    """Each strategy's settings. An option that would change none of them is refused."""
    given = {name: value for name in OPTIONS if (value := getattr(args, name)) is not None}
    chosen = [settings_for(strategy, **given) for strategy in strategies]
    # Any strategy takes a seed, so that a script can always pass one.
    for name in (name for name in given if name != "seed"):
        having = [settings for settings in chosen if name in STRATEGIES[settings.strategy].options]
        if not having:
            owners = [entry.name for entry in STRATEGIES.values() if name in entry.options]
            raise InputError(
                tr("{option} is not an option of {strategy}. It is for: {owners}.").format(
                    option=_flag(name), strategy=", ".join(strategies), owners=", ".join(owners)
                )
            )
        needs = OPTIONS[name].only_with
        if needs and all(getattr(settings, needs[0]) != needs[1] for settings in having):
            raise InputError(
                tr("{option} has an effect only with {other} {value}.").format(
                    option=_flag(name), other=_flag(needs[0]), value=needs[1]
                )
            )
    return chosen


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
