"""The arguments that prepare a table."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind

if TYPE_CHECKING:
    from granapp.tables.options import Preparing


def add_preparing_options(parser: ArgumentParser) -> None:
    title = tr("preparing the table (in this order; each may be repeated)")
    add = parser.add_argument_group(title).add_argument
    for flag, parts, text in (
        ("--rename", ("OLD", "NEW"), tr("give a column another name")),
        (
            "--recode",
            ("COLUMN", "OLD", "NEW"),
            tr("rename or merge values; an empty NEW makes the value missing"),
        ),
        ("--derive", "FORMULA", tr("add a column, as in ratio = debt / income")),
        ("--where", "CONDITION", tr("keep only these rows, as in region = 'EU' AND age >= 18")),
        ("--bands", ("COLUMN", "CUTS"), tr("cut a column into bands, at cuts such as 18,40,65")),
    ):
        count = None if isinstance(parts, str) else len(parts)
        add(flag, action="append", default=[], nargs=count, metavar=parts, help=text)


def preparing_from(args: Namespace) -> "Preparing":
    from granapp.tables.formulas.writing import split_definition
    from granapp.tables.options import Preparing

    recode: dict[str, dict[str, str | None]] = {}
    for name, old, new in args.recode:
        recode.setdefault(name, {})[old] = new or None
    return Preparing(
        args.rename,
        recode,
        list(map(split_definition, args.derive)),
        args.where,
        {name: cuts.replace("，", ",").split(",") for name, cuts in args.bands},
        [(name, kind) for kind in Kind for name in getattr(args, kind)],
    )
