"""A tree's answer for each row of a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from granapp.engine.arrays import Cells, Ints, Longs, Mask
from granapp.engine.evaluation.calibration import calibrated
from granapp.engine.evaluation.scores import Scores
from granapp.engine.evaluation.segments import (
    Basis,
    Segments,
    best_segments,
    segment_numbers,
    segments_at,
    segments_of,
)
from granapp.engine.messages import tr
from granapp.engine.model.predict import route
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.answers import Answer, Answers
from granapp.exports.predictions.flags import flags_of
from granapp.exports.predictions.scoring import Scoring, score_rows, scoring_of
from granapp.exports.segments import saved_rules
from granapp.tables.columns.cells import FileCells, TextCells, each, number_text, texts_array
from granapp.tables.columns.column import TableColumn
from granapp.tables.columns.sorting import sorted_rows
from granapp.tables.file_reader import unreadable_rows
from granapp.tables.matching import read_new_rows
from granapp.tables.origin import Format, Origin, ReadOptions
from granapp.tables.reading.grid import unique_names
from granapp.tables.reading.interpreting import interpret
from granapp.tables.table import Table


class NodeCells:
    """A column that depends only on where each row ends. Its texts are made when asked for."""

    def __init__(self, ends: Ints, text_of: Callable[[int], str], keys: Cells) -> None:
        """`keys` has a number for each node, by which the rows are sorted."""
        self._ends, self._text_of, self.keys = ends, cache(text_of), keys

    def text(self, row: int) -> str:
        return self._text_of(int(self._ends[row]))

    def texts_of(self, rows: slice) -> list[str]:
        return list(map(self._text_of, self._ends[rows].tolist()))

    def as_text(self, job: Job) -> TextCells:
        is_reached = np.zeros(len(self.keys), bool)
        is_reached[self._ends] = True
        texts = []
        for node in each(np.flatnonzero(is_reached)):
            job.check()
            texts.append(self._text_of(node))
        return TextCells((is_reached.cumsum(dtype=np.int32) - 1)[self._ends], texts_array(texts))


NamedCells = tuple[str, FileCells | NodeCells]


@dataclass(frozen=True, eq=False)
class Prediction:
    tree: Tree
    origin: Origin
    own: list[NamedCells]  # the file's columns
    ends: Ints  # the node at which each row ends
    flags: TextCells
    scoring: Scoring | None  # if the file has the target
    notes: tuple[str, ...]
    # These take a while, so they are worked out when they are needed.
    segments: Callable[[], Segments]
    own_column: Callable[[int, Job], TableColumn]
    chosen: Mask | None = None  # if it has only the rows that end at these nodes
    outside: Mask | None = None  # the rows that the tree's filter would leave out

    @property
    def n_rows(self) -> int:
        return len(self.ends)

    @property
    def scores(self) -> Scores | None:
        return self.scoring.scores if self.scoring else None

    @property
    def n_flagged(self) -> int:
        return int(self.flags.counts[self.flags.texts != ""].sum())

    @property
    def is_from_workbook(self) -> bool:
        return self.origin.format is Format.WORKBOOK

    def added(self) -> list[NamedCells]:
        """The prediction, its range or each class's probability, the flags, rule and segment.

        Scripts refer to these names, so they are not translated.
        """
        tree, answers = self.tree, Answers(self.tree)
        share_text = cache(lambda share: number_text(round(share, 12)))

        def answered(answer: Callable[[int], Answer]) -> NodeCells:
            return NodeCells(self.ends, lambda node: _answer_text(answer(node)), tree.prediction)

        def probability(code: int) -> NodeCells:
            shares = tree.probabilities.at(np.full(tree.n_nodes, code))
            return NodeCells(self.ends, lambda node: share_text(float(shares[node])), shares)

        numbers = segment_numbers(tree)
        ranks = np.where(numbers > 0, numbers, np.nan)
        ends = {"low": answers.low, "high": answers.high} if answers.level else {}
        columns: list[NamedCells] = [
            ("prediction", answered(answers.prediction)),
            *((f"{name}({answers.level})", answered(end)) for name, end in ends.items()),
            *((f"p({name})", probability(code)) for code, name in enumerate(tree.schema.classes)),
            ("flags", self.flags),
            ("rule", NodeCells(self.ends, saved_rules(tree), ranks)),
            ("segment", NodeCells(self.ends, lambda node: str(numbers[node] or ""), ranks)),
        ]
        names = unique_names([name for name, _ in self.own + columns])[len(self.own) :]
        return [(name, cells) for name, (_, cells) in zip(names, columns, strict=True)]

    def sorted_rows(self, cells: FileCells | NodeCells, descending: bool, job: Job) -> Longs:
        """By one of its own columns or of the added ones. Missing cells come last."""
        for place, (_, own) in enumerate(self.own):
            if own is cells:
                return sorted_rows(self.own_column(place, job), np.arange(self.n_rows), descending)
        if isinstance(cells, NodeCells):
            keys = cells.keys[self.ends]
        else:
            texts = self.flags.texts
            keys = self.flags.spread(np.where(texts == "", np.nan, texts.argsort().argsort()))
        return np.argsort(-keys if descending else keys, kind="stable")

    def summary(self) -> str:
        return tr("Rows predicted: {n:,}. Flagged: {flagged:,}.").format(
            n=self.n_rows, flagged=self.n_flagged
        )

    def scores_text(self) -> str:
        return self.scoring.text() if self.scoring else ""


def _answer_text(answer: Answer) -> str:
    return answer if isinstance(answer, str) else number_text(answer)


def predict_file(
    tree: Tree, path: Path, options: ReadOptions | None = None, job: Job | None = None
) -> Prediction:
    job, options = job or Job(), options or ReadOptions()
    rows = read_new_rows(tree.schema, tree.used_columns, path, options, job)
    contents = rows.contents
    job.progress(None, tr("Predicting"))
    ends = route(tree, rows.cells, contents.n_rows, job=job)
    scoring = score_rows(tree, rows, ends, job)
    notes = (*rows.notes, *_number_notes(tree))
    origin = Origin(path, contents.format, options, contents.assumed, contents.sheets)
    own: list[NamedCells] = [
        (c.name if c.header is None else c.header, c.cells) for c in contents.columns
    ]
    flags = flags_of(tree, rows.cells, rows.unreadable, ends, job, rows.outside)

    def segments() -> Segments:
        if scoring is None:
            return segments_of(tree)
        sample = scoring.tested.sample
        return segments_at(tree, ends[sample.rows], scoring.tested, sample, Basis.FILE)

    def own_column(place: int, job: Job) -> TableColumn:
        return interpret([contents.columns[place]], contents, job)[0]

    return Prediction(
        tree, origin, own, ends, flags, scoring, notes, segments, own_column, None, rows.outside
    )


def predict_table(tree: Tree, table: Table, chosen: Mask | None, job: Job) -> Prediction:
    """For the table that the tree was grown from: all rows, or those that end at `chosen` nodes."""
    dataset = table.dataset(job)
    tree = calibrated(tree, dataset, job)
    ends = route(tree, dataset.cells, dataset.n_rows, job=job)
    unreadable = {
        place: unreadable_rows(column)
        for place in tree.used_columns
        if (column := table.features[place]).meaning.unreadable
    }
    flags = flags_of(tree, dataset.cells, unreadable, ends, job)
    own, scoring, notes = [column.source for column in table.columns], None, [*_number_notes(tree)]
    if chosen is not None:
        rows = chosen[ends]
        own, ends, flags = [cells.kept(rows) for cells in own], ends[rows], flags.kept(rows)
    elif dataset.test is not None:
        scoring = scoring_of(tree, ends, dataset.test)
        notes.insert(0, tr("Only the test rows are scored."))
    else:
        scoring = scoring_of(tree, ends, dataset)
        notes.insert(0, tr("The tree was grown on these rows, so the scores are too optimistic."))
    return Prediction(
        tree,
        table.origin,
        [(column.name, cells) for column, cells in zip(table.columns, own, strict=True)],
        ends,
        flags,
        scoring,
        tuple(notes),
        partial(best_segments, tree, dataset),
        lambda place, _: table.columns[place],
        chosen,
    )


def _number_notes(tree: Tree) -> Iterator[str]:
    if tree.target.is_numeric and not Answers(tree).level:
        yield tr("There are no ranges: the tree has too few rows, or was saved without them.")
    if tree.schema.target.convention.fraction_limit:
        yield tr("The predictions are percentages: 12.5 stands for 12.5%.")
