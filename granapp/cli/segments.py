"""`granapp segments`: a saved tree's leaves by falling rate, on its own rows or on a file's."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from granapp.cli import Printout
from granapp.cli.table_options import add_reading_options, read_options_from
from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job

if TYPE_CHECKING:
    from granapp.engine.model.tree import Tree
    from granapp.text.segments import SegmentTexts


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", type=Path, metavar="TREE.json", help=tr("a saved tree"))
    text = tr("the rows to measure the segments on (default: the tree's training rows)")
    add("file", type=Path, nargs="?", metavar="FILE", help=text)
    text = tr("compare FILE with the training rows, and test each segment's move")
    add("--moves", action="store_true", help=text)
    add("--json", action="store_true", help=tr("print JSON"))
    add(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help=tr("the file to write: .csv, .tsv or .xlsx"),
    )
    add_positive_option(parser)
    add_reading_options(parser)


def add_positive_option(parser: ArgumentParser) -> None:
    text = tr("the class of interest (default: the saved one, else yes, 1 or the rarest)")
    parser.add_argument("--positive", metavar="CLASS", help=text)


def saved_tree(args: Namespace) -> "Tree":
    from granapp.engine.evaluation.interest import class_named, with_interest
    from granapp.exports.tree_json import load_tree

    tree = load_tree(args.tree)
    if args.positive is None:
        return tree
    return with_interest(tree, class_named(tree.schema, args.positive))


def run(args: Namespace) -> Printout:
    from granapp.engine.evaluation.segments import segments_of
    from granapp.exports.predictions.prediction import predict_file
    from granapp.exports.segments import places_of, segment_columns, segment_sheets
    from granapp.exports.sheets import save_sheets
    from granapp.text.segments import SegmentTexts

    tree, job = saved_tree(args), Job()
    if args.moves:
        return _moves(tree, args, job)
    notes: list[str] = []
    if args.file is None:
        segments = segments_of(tree)
    else:
        prediction = predict_file(tree, args.file, read_options_from(args))
        if prediction.scoring is None:
            message = tr("{file} has no usable values of {target}, so its segments have no rates.")
            message = message.format(file=args.file.name, target=tree.schema.target.name)
            raise InputError(" ".join([message, *prediction.notes[-1:]]))
        segments = prediction.segments()
        notes += prediction.notes
    if args.output:
        notes += save_sheets(segment_sheets(segments, None, job), args.output, job, args.file)
    texts = SegmentTexts(segments)
    columns = segment_columns(segments, places_of(segments, None), job)
    if not args.json:
        return Printout([*notes, *texts.notes()], _table_lines(texts, columns["rule"]))
    return Printout([*notes, texts.overall(), *texts.notes()], [_json_text(columns)])


def _moves(tree: "Tree", args: Namespace, job: Job) -> Printout:
    from granapp.engine.evaluation.moves import moves_of, without_targets
    from granapp.exports.moves import move_columns, move_lines, move_sheets
    from granapp.exports.predictions.prediction import predict_file
    from granapp.exports.sheets import save_sheets
    from granapp.text.moves import MoveTexts

    if args.file is None:
        raise InputError(tr("--moves needs a FILE of new rows."))
    prediction = predict_file(tree, args.file, read_options_from(args))
    scoring, notes = prediction.scoring, list(prediction.notes)
    rows = scoring.tested if scoring else without_targets(tree.schema, prediction.n_rows)
    moves = moves_of(tree, None, rows, prediction.ends, job, prediction.outside)
    if args.output:
        notes += save_sheets(move_sheets(moves, notes, job), args.output, job, args.file)
    if not args.json:
        return Printout(notes, move_lines(moves))
    texts = MoveTexts(moves)
    notes += [*texts.findings(), *texts.notes()]
    return Printout(notes, [_json_text(move_columns(moves, job))])


def _json_text(columns: dict[str, list[Any]]) -> str:
    lines = zip(*columns.values(), strict=True)
    records = [dict(zip(columns, line, strict=True)) for line in lines]
    return json.dumps(records, indent=1, ensure_ascii=False, allow_nan=False)


def _table_lines(texts: "SegmentTexts", rules: list[str]) -> Iterator[str]:
    from granapp.engine.evaluation.leaves import Key
    from granapp.exports.text import one_line

    padded = []
    for key in texts.keys:
        if key not in (Key.RULE, Key.PREDICTION):
            cells = [texts.heading(key)[0], *(texts.cell(key, at) for at in range(len(rules)))]
            width = max(map(len, cells))
            padded.append([cell.rjust(width) for cell in cells])
    yield one_line(texts.overall())
    for line in zip(*padded, [texts.heading(Key.RULE)[0], *rules], strict=True):
        yield one_line("  ".join(line))
