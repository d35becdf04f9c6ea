"""`granapp grow`: a table or a project in; the tree printed and exported."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from granapp.cli import Printout
from granapp.cli.options import add_growing_options, flag, settings_from, strategy_with_options
from granapp.cli.picture_options import add_picture_options, picture_options_from
from granapp.cli.replacing import add_replacing_options, check_no_replacing, with_new_data
from granapp.cli.segments import add_positive_option
from granapp.cli.table_options import (
    add_table_arguments,
    check_one_hold_out,
    table_from,
    table_notes,
)
from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import DEFAULT_STRATEGY, STRATEGIES
from granapp.engine.messages import tr
from granapp.engine.model.costs import DECISION_OPTIONS
from granapp.engine.model.settings import OPTIONS
from granapp.engine.runtime.job import Job
from granapp.exports.formats import (
    DEFAULT_DIALECT,
    FORMATS,
    PREDICTING_ENDINGS,
    SQL_DIALECTS,
    format_of,
)
from granapp.project.document import PROJECT_SUFFIX, Document

if TYPE_CHECKING:
    from granapp.engine.model.dataset import Dataset
    from granapp.engine.model.tree import Tree


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument(
        "--strategy",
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
    parser.add_argument(
        "--hold-out",
        type=float,
        metavar="SHARE",
        help=tr("set this share of the rows aside at random, and test the tree on it"),
    )
    add_replacing_options(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help=tr("do not print the tree"))
    parser.add_argument(
        "--sql",
        choices=SQL_DIALECTS,
        help=tr("the dialect of a .sql file (default: {default})").format(default=DEFAULT_DIALECT),
    )
    add_positive_option(parser)
    add_picture_options(parser)
    add_growing_options(parser)


def run(args: Namespace) -> Printout:
    picture_options_from(args)  # Refuse before the work, not after it.
    for path in args.output:
        for source in filter(None, (args.file, args.data)):
            _check_destination(path, source)
    if args.sql and not any(path.suffix.lower() == ".sql" for path in args.output):
        raise InputError(tr("--sql needs a file to write, such as -o tree.sql."))
    check_one_hold_out(args)
    notes: list[str] = []
    if args.file.suffix.lower() == PROJECT_SUFFIX:
        document = _project(args)
    else:
        check_no_replacing(args)
        (settings,) = settings_from(args, [args.strategy or strategy_with_options(args, notes)])
        document = Document(table_from(args, args.hold_out), settings)

    from granapp.engine.evaluation.calibration import calibrated
    from granapp.engine.evaluation.interest import class_named, with_interest
    from granapp.exports.text import limit_lines, outline_lines
    from granapp.project.growing import tree_of

    document, moves = with_new_data(document, args, notes)
    table, tree = document.table, document.kept_tree
    positive = document.positive
    if args.positive is not None and (source := tree or (table and table.dataset())):
        positive = class_named(source.schema, args.positive)
    if table is not None:
        tree = tree_of(document, table.dataset(), Job())
    assert tree is not None
    tree = with_interest(tree, positive)
    if table and any(path.suffix.lower() in PREDICTING_ENDINGS for path in args.output):
        tree = calibrated(tree, table.dataset())
    notes += [*(table_notes(table) if table else ()), *tree.notes, *limit_lines(tree)]
    for path in args.output:
        notes += (f"{path.name}: {note}" for note in _export(tree, document, path, args))
    scores = _test_score(tree, table.dataset(), notes) if table and table.hold_out else []
    return Printout(notes, chain(moves, () if args.quiet else outline_lines(tree), scores))


def _test_score(tree: "Tree", dataset: "Dataset", notes: list[str]) -> list[str]:
    from granapp.engine.evaluation.comparison import scored_apart
    from granapp.engine.evaluation.configuration import Learner
    from granapp.engine.evaluation.trials import on_test_rows
    from granapp.text.scoreboard.headline import headline_on_test_rows

    comparison = scored_apart(tree, on_test_rows(dataset), Job())
    notes += comparison.trials.notes
    score = headline_on_test_rows(comparison, Learner(tree.settings))
    return [tr("Score: {score}.").format(score=score)]


def _project(args: Namespace) -> Document:
    """The saved project, with the strategy and the options that the command line gives."""
    from granapp.project.project_file import load_project

    if flags := _table_flags(args):
        message = tr(
            "{options} cannot be used with a project, which holds its table as it was read. "
            "Change the project in the window."
        )
        raise InputError(message.format(options=", ".join(flags)))
    document = load_project(args.file)
    if not args.strategy and all(
        getattr(args, name) is None for name in (*OPTIONS, *DECISION_OPTIONS)
    ):
        return document
    if document.kept_tree is not None:
        message = tr(
            "{name} holds a finished tree, which is exported as it is. "
            "Leave out the strategy and its options."
        )
        raise InputError(message.format(name=args.file.name))
    saved = document.settings
    strategy = args.strategy or saved.strategy
    (settings,) = settings_from(args, [strategy], saved)
    return replace(document, settings=settings)


def _table_flags(args: Namespace) -> list[str]:
    """Those of the options for reading a table that were given."""
    parser = ArgumentParser()
    add_table_arguments(parser)
    defaults = vars(parser.parse_args(["FILE"])) | {"file": args.file, "hold_out": None}
    return [flag(name) for name, default in defaults.items() if getattr(args, name) != default]


def _export(tree: "Tree", document: Document, path: Path, args: Namespace) -> tuple[str, ...]:
    if not format_of(path).is_drawn:
        from granapp.exports.writing import write_export

        return write_export(tree, path, dialect=args.sql or DEFAULT_DIALECT)

    from granapp.exports.report import Subject

    try:
        from granapp.ui.pictures.writing import start_without_window, write_any
    except ImportError as error:  # servers often lack the system libraries that Qt needs
        message = tr("Cannot write {path}, because Qt did not load: {cause}")
        raise InputError(message.format(path=path, cause=error)) from error
    start_without_window()
    subject = Subject(tree, document.table, None if document.bias else document.settings)
    dataset = document.table.dataset() if document.table else None
    return write_any(subject, path, Job(), picture_options_from(args), dataset=dataset)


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
