"""The arguments that say which table to read, and how."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from granapp.cli.preparing import add_preparing_options, preparing_from
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.tables.origin import ReadOptions

if TYPE_CHECKING:
    from granapp.tables.table import Table

_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "bar": "|"}


def add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("reading FILE (each is inferred unless given)")).add_argument
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook"))
    add("--encoding", metavar="NAME", help=tr("such as utf-8, gbk, big5 or cp1252"))
    add("--delimiter", metavar="C", help=tr("one character, or tab or space"))
    add("--skip-rows", type=int, metavar="N", help=tr("the rows above the header"))
    add("--header", action=BooleanOptionalAction, help=tr("whether a row names the columns"))
    add("--decimal", choices=("point", "comma"), help=tr("the decimal mark"))
    add("--dates", choices=("day-first", "month-first"), help=tr("how to read 01/02/2024"))
    add(
        "--missing",
        action="append",
        default=[],
        metavar="TEXT",
        help=tr("a text that stands for no value; may be repeated"),
    )
    add("--pad-short-rows", action="store_true", help=tr("fill short rows with missing cells"))


def read_options_from(args: Namespace) -> ReadOptions:
    return ReadOptions(
        encoding=args.encoding,
        delimiter=_DELIMITERS.get(args.delimiter, args.delimiter),
        sheet=args.sheet,
        skip_rows=args.skip_rows,
        header=args.header,
        decimal_mark={"point": ".", "comma": ","}.get(args.decimal),
        day_first=None if args.dates is None else args.dates == "day-first",
        missing=tuple(args.missing),
        pad_short_rows=args.pad_short_rows,
    )


def add_table_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("the table"))
    parser.add_argument(
        "--target",
        metavar="COLUMN",
        help=tr("the column to predict (default: the declared class, else a guess)"),
    )
    add_reading_options(parser)
    add_preparing_options(parser)
    group = parser.add_argument_group(tr("columns (those that take a COLUMN may be repeated)"))
    for flag, text in (
        ("--ignore", tr("set it aside")),
        ("--use", tr("use it, though it looks like an identifier")),
        ("--nominal", tr("read it as categories")),
        ("--ordinal", tr("read it as ordered categories")),
        ("--numeric", tr("read it as numbers; a target is then predicted as a number")),
        ("--date", tr("read it as dates")),
        ("--time", tr("read it as times or durations")),
        ("--keep-case", tr("keep values apart that differ only in letter case")),
    ):
        group.add_argument(flag, action="append", default=[], metavar="COLUMN", help=text)
    group.add_argument(
        "--group",
        metavar="COLUMN",
        help=tr("never divide rows that share its value between training and testing"),
    )
    group.add_argument("--weight", metavar="COLUMN", help=tr("weigh each row by it"))
    group.add_argument(
        "--weights-are-counts",
        action=BooleanOptionalAction,
        help=tr("whether the weights count rows or are sampling weights (default: inferred)"),
    )
    group.add_argument(
        "--hold-out-where",
        metavar="CONDITION",
        help=tr("test on these rows, and do not grow on them, as in year >= 2025"),
    )
    ranges = group.add_mutually_exclusive_group()
    ranges.add_argument(
        "--ranges",
        type=int,
        metavar="N",
        help=tr("cut a numeric target into N equally filled ranges"),
    )
    ranges.add_argument(
        "--cuts",
        type=float,
        nargs="+",
        metavar="X",
        help=tr("cut a numeric target at these numbers"),
    )


def check_one_hold_out(args: Namespace) -> None:
    if args.hold_out is not None and args.hold_out_where is not None:
        raise InputError(tr("Give either --hold-out or --hold-out-where, not both."))


def table_from(args: Namespace, share: float | None = None) -> "Table":
    """`share` of the rows are set aside at random."""
    from granapp.tables.formulas.writing import names_in
    from granapp.tables.hold_out import HoldOut
    from granapp.tables.reading import open_table
    from granapp.tables.table import Role

    where, preparing = args.hold_out_where, preparing_from(args)
    deciding = [] if where is None else names_in(where)
    table = open_table(args.file, read_options_from(args))
    old_names = {new: old for old, new in args.rename}
    for name in args.keep_case:
        table = table.with_case_merged(old_names.get(name, name), False)
    table = preparing.applied(table)
    if args.target is not None:
        table = table.with_target(args.target)
    else:
        deciding = [name for name in deciding if table.stages.recipe.find(name)]
        taken = [*args.use, *args.ignore, *filter(None, [args.group, args.weight]), *deciding]
        table = _guessed_without(table, taken)
    for role, names in ((Role.FEATURE, args.use), (Role.IGNORED, args.ignore)):
        for name in names:
            table = table.with_role(name, role)
    if args.group is not None:
        table = table.with_role(args.group, Role.GROUP)
    if args.weight is not None:
        table = table.with_role(args.weight, Role.WEIGHT)
    if args.weights_are_counts is not None:
        table = table.with_weights_as_counts(args.weights_are_counts)
    if where:
        table = table.with_hold_out(HoldOut(where=where))
    elif share is not None:
        table = table.with_hold_out(HoldOut(share, args.seed or 0))
    if args.ranges is not None:
        table = table.with_class_quantiles(args.ranges)
    if args.cuts:
        table = table.with_class_cuts(args.cuts)
    return table


def _guessed_without(table: "Table", names: list[str]) -> "Table":
    """If the target is a guess, guess again without the columns that were given other roles."""
    from granapp.tables.target.guess import guess_targets

    taken = {table.column(name).name for name in names}
    others = [column.as_non_target() for column in table.columns if column.name not in taken]
    if not others or not taken.intersection(table.guesses):
        return table
    return table.with_guesses(guess_targets(others, table.name, table.origin.format))


def table_notes(table: "Table") -> list[str]:
    from granapp.tables.target.notes import target_notes

    return [*target_notes(table), *table.notes]
