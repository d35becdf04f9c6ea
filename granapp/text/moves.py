"""The moves of segments in words, alike in the window and on the command line."""

from collections.abc import Callable
from functools import partial
from math import isnan
from typing import NamedTuple

import numpy as np

from granapp.engine.arrays import Floats, Longs
from granapp.engine.evaluation.moves import Figures, Moves
from granapp.engine.evaluation.segments import Basis, segments_of
from granapp.engine.messages import tr
from granapp.text.rules import Rules
from granapp.text.segments import SegmentTexts
from granapp.text.wording import rows_text


class MoveColumn(NamedTuple):
    title: str
    text: Callable[[int], str]  # of a segment's place
    is_number: bool = True


class MoveTexts:
    def __init__(self, moves: Moves) -> None:
        self.moves, self._texts = moves, SegmentTexts(segments_of(moves.tree))
        self._is_mean = moves.tree.target.is_numeric
        self.has_moved = (moves.size_moved | moves.rate_moved)[:-1]

    def places(self) -> Longs:
        """The segments that moved come first."""
        return np.argsort(~self.has_moved, kind="stable")

    def columns(self) -> list[MoveColumn]:
        """The rule is the last."""
        moves = self.moves
        before, after, rules = moves.before, moves.after, Rules(moves.tree)
        rates = [
            MoveColumn(title, partial(self._rate_cell, figures))
            for title, figures in (
                (tr("Mean before") if self._is_mean else tr("Rate before"), before),
                (tr("Mean now") if self._is_mean else tr("Rate now"), after),
            )
        ]
        return [
            MoveColumn("#", lambda place: str(place + 1)),
            MoveColumn(tr("More than noise"), self.verdict, False),
            MoveColumn(tr("Size before"), partial(_size, before)),
            MoveColumn(tr("Size now"), partial(_size, after)),
            *rates[: 1 + moves.has_rates],
            MoveColumn(tr("If"), lambda at: rules.text(moves.nodes[at]), False),
        ]

    def verdict(self, place: int) -> str:
        moves, words = self.moves, []
        if moves.size_moved[place]:
            has_grown = moves.after.share[place] > moves.before.share[place]
            words.append(tr("size ▲") if has_grown else tr("size ▼"))
        if moves.rate_moved[place]:
            up, down = (
                (tr("mean ▲"), tr("mean ▼")) if self._is_mean else (tr("rate ▲"), tr("rate ▼"))
            )
            words.append(up if moves.after.rate[place] > moves.before.rate[place] else down)
        return ", ".join(words)

    def findings(self) -> list[str]:
        moves, count = self.moves, int(self.has_moved.sum())
        if np.isnan(moves.size_p).all() and np.isnan(moves.rate_p).all():
            return [
                tr("The file has too few new rows to test how the segments changed.")
                if moves.n_old
                else tr("Too little is known about the earlier rows to test what changed.")
            ]
        sentences = [tr("No segment moved by more than noise.")]
        if count:
            text = tr("Segments that moved by more than noise: {count:,} of {total:,}.")
            sentences = [text.format(count=count, total=len(moves.nodes))]
        if not moves.has_rates:
            text = tr("The file has no values of {target}, so only sizes are compared.")
            return [*sentences, text.format(target=moves.tree.schema.target.name)]
        text = tr("Overall, {subject} went from {before} to {after}, which could be noise.")
        if moves.rate_moved[-1]:
            text = tr("Overall, {subject} went from {before} to {after}, which is more than noise.")
        before, after = (self._rate(each.rate, -1) for each in (moves.before, moves.after))
        return [*sentences, text.format(subject=self._texts.subject, before=before, after=after)]

    def notes(self) -> list[str]:
        moves = self.moves
        text = tr("Before: {before:,} rows, with the rates of its test rows. Now: {after:,} rows.")
        if moves.basis is Basis.TRAINING:
            text = tr(
                "Before: {before:,} training rows, whose contrasts the tree overstates; the tests "
                "allow for that. Now: {after:,} rows."
            )
        notes = [text.format(before=moves.before.rows[-1], after=moves.after.rows[-1])]
        if moves.n_old and not np.isnan(moves.rate_p[-1]):
            text = tr("Rows that the table had already are left out of these figures: {count:,}.")
            notes.append(text.format(count=moves.n_old))
        if unmatched := int(moves.after.rows[-1] - moves.after.rows[:-1].sum()):
            text = tr("Rows that match no branch are in no segment: {count:,}.")
            notes.append(text.format(count=unmatched))
        return notes

    def _rate_cell(self, figures: Figures, place: int) -> str:
        rate = self._rate(figures.rate, place)
        if figures.rated[-1] == figures.rows[-1] or not figures.rated[place]:
            return rate
        if self._is_mean:
            return f"{rate} · {rows_text(int(figures.rated[place]))}"
        return tr("{rate} of {rows:,}").format(rate=rate, rows=figures.rated[place])

    def _rate(self, rates: Floats, place: int) -> str:
        if isnan(rates[place]):
            return "–"
        return self._texts.rate(rates[place]) if self._is_mean else _percent(rates[place])


def _size(figures: Figures, place: int) -> str:
    return f"{figures.rows[place]:,} · {_percent(figures.share[place])}"


def _percent(share: float) -> str:
    return f"{share:.2%}" if 0 < share < 0.00095 else f"{share:.1%}"
