"""`granapp grow`: a table in; the tree printed and exported."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from granapp.cli.options import add_growing_options, settings_from
from granapp.cli.table_options import add_table_arguments, table_from
from granapp.engine.errors import InputError
from granapp.engine.job import Job
from granapp.engine.strategies.catalogue import DEFAULT_STRATEGY, STRATEGIES
from granapp.engine.text import tr
from granapp.io.exports.formats import FORMATS, format_of


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument(
        "--strategy",
        default=DEFAULT_STRATEGY,
        metavar="NAME",
        help=tr("one of {names} (default: {default})").format(
            names=", ".join(STRATEGIES), default=DEFAULT_STRATEGY
        ),
    )
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        type=Path,
        metavar="OUT",
        help=tr("a file to write, by its ending: {endings}; may be repeated").format(
            endings=" ".join(FORMATS)
        ),
    )
    parser.add_argument("-q", "--quiet", action="store_true", help=tr("do not print the tree"))
    add_growing_options(parser)


def run(args: Namespace) -> None:
    (settings,) = settings_from(args, [args.strategy])
    for path in args.output:
        _check_destination(path, args.file)

    from granapp.engine.grow import grow
    from granapp.io.exports.text import outline_lines
    from granapp.io.exports.writing import write_export

    table = table_from(args)
    dataset = table.dataset(Job())
    tree = grow(dataset, settings)
    for note in tree.notes:
        print(note, file=sys.stderr)
    # Files first: whoever reads the printed tree may stop at any line.
    for path in args.output:
        write_export(tree, path)
    if not args.quiet:
        for line in outline_lines(tree):
            print(line)


def _check_destination(path: Path, source: Path) -> None:
    """Refuse before the work, not after it."""
    format_of(path)
    if not path.parent.is_dir():
        raise InputError(
            tr("Cannot write {path}: there is no folder {folder}.").format(
                path=path, folder=path.parent
            )
        )
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(tr("Cannot write {path}: it is the table itself.").format(path=path))
