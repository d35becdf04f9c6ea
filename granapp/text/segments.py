"""Segments in words, alike in the window, the report, workbooks and on the command line."""

from math import isnan

import numpy as np

from granapp.engine.arrays import Floats, Longs
from granapp.engine.evaluation.interest import positive_of
from granapp.engine.evaluation.leaves import Key
from granapp.engine.evaluation.segments import Basis, Segments
from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.text.figures import format_rate, format_share
from granapp.text.rules import Rules
from granapp.text.summary import summary_of
from granapp.text.wording import rows_text, rule_text

TOP_SHARE = 0.2
_LEAST_SHARE = 0.02  # a smaller segment is too slight to be a finding
_MOST_COLUMNS = 3


class SegmentTexts:
    """A *place* is a position in the segments' order."""

    def __init__(self, segments: Segments) -> None:
        self.segments, self.tree = segments, segments.tree
        self.summary, schema = summary_of(self.tree), self.tree.schema
        self.subject = schema.target.name  # `churn = yes`, or the name of a number
        if not self.summary.scale:
            self.subject += f" = {schema.classes[positive_of(self.tree)]}"
        self._rules = Rules(self.tree)
        ratios = (Key.LIFT, Key.CAPTURED) if segments.has_lift else ()
        self.keys = (
            *(Key.SEGMENT, Key.RULE, Key.PREDICTION, Key.ROWS, Key.RATE, Key.INTERVAL),
            *ratios,
        )

    def heading(self, key: Key) -> tuple[str, str]:
        """A column's name, and what it means."""
        rate = tr("Rate"), tr("The share of its rows with {subject}.")
        captured = tr("The share of all rows with {subject} that is in it or in a higher segment.")
        if self.summary.scale:
            rate = tr("Mean"), tr("The mean of {subject} in its rows.")
            captured = tr(
                "The share of the total of {subject} that is in it or in a higher segment."
            )
        name, meaning = {
            Key.SEGMENT: ("#", tr("The segment's rank in the training rows.")),
            Key.RULE: (tr("If"), tr("What a row must satisfy to reach the leaf.")),
            Key.PREDICTION: (tr("Then"), tr("What the leaf predicts.")),
            Key.ROWS: (tr("Rows"), tr("Its rows, and their share of all.")),
            Key.RATE: rate,
            Key.INTERVAL: (tr("95% interval"), tr("How far chance alone could move the figure.")),
            Key.LIFT: (tr("Lift"), tr("Its figure divided by that of all rows.")),
            Key.CAPTURED: (tr("Captured"), captured),
        }[key]
        return name, meaning.format(subject=self.subject)

    def cell(self, key: Key, place: int) -> str:
        segments, node = self.segments, int(self.segments.nodes[place])
        match key:
            case Key.SEGMENT:
                return str(place + 1)
            case Key.RULE:
                return self._rules.text(node)
            case Key.PREDICTION:
                return self.summary.prediction(node)
            case Key.ROWS:
                rows = segments.rows[place]
                return f"{rows:,} · {format_share(rows / (segments.n_rows or 1))}"
            case Key.RATE:
                return self.rate(segments.rate[place])
            case Key.INTERVAL:
                low, high = segments.low[place], segments.high[place]
                return "–" if isnan(low) else f"{self.rate(low)} – {self.rate(high)}"
            case Key.LIFT:
                return _lift(segments.lift[place])
        return format_rate(segments.captured[place])

    def rate(self, rate: float) -> str:
        return self.summary.scale.text(rate) if self.summary.scale else format_rate(rate)

    def basis(self) -> str:
        """`On 891 training rows`."""
        return {
            Basis.TRAINING: tr("On {count:,} training rows"),
            Basis.HELD_OUT: tr("On {count:,} held-out rows"),
            Basis.FILE: tr("On {count:,} rows of the file"),
        }[self.segments.basis].format(count=self.segments.n_rows)

    def notes(self) -> list[str]:
        """What a reader must know about the rows behind the figures."""
        if self.segments.basis is Basis.TRAINING:
            notes = [
                tr("The tree was grown on these rows, so expect smaller contrasts in new ones.")
            ]
        else:
            notes = [tr("The segments keep the order that the training rows gave them.")]
        if unmatched := self.segments.unmatched:
            text = tr("Rows that match no branch are in no segment: {count:,}.")
            notes.append(text.format(count=unmatched))
        if self.summary.is_weighted:
            notes.append(tr("Rows are counted as they are; all other figures use their weights."))
        return notes

    def overall(self) -> str:
        text = tr("{basis}, the rate of {subject} is {rate}.")
        if self.summary.scale:
            text = tr("{basis}, the mean of {subject} is {rate}.")
        rate = self.rate(self.segments.overall)
        return text.format(basis=self.basis(), subject=self.subject, rate=rate)

    def together(self, places: Longs) -> str:
        """What some segments, whose places ascend, amount to."""
        segments, count = self.segments, len(places)
        weight, amount = segments.weight[places].sum(), segments.amount[places].sum()
        if count == 1:
            which = tr("Segment {number}").format(number=places[0] + 1)
        elif places[-1] == count - 1:
            which = tr("The top {count:,} segments").format(count=count)
        else:
            which = tr("{count:,} segments").format(count=count)
        share = tr("{share} of weight") if self.summary.is_weighted else tr("{share} of rows")
        text = tr("{which}: {rows} ({share}), with a rate of {rate}.")
        captured = tr("That captures {captured} of all with {subject}, a lift of {lift}.")
        if self.summary.scale:
            text = tr("{which}: {rows} ({share}), with a mean of {rate}.")
            captured = tr("That captures {captured} of the total {subject}, a lift of {lift}.")
        rate = amount / weight if weight else np.nan
        text = text.format(
            which=which,
            rows=rows_text(int(segments.rows[places].sum())),
            share=share.format(share=format_rate(weight / (segments.total_weight or 1))),
            rate=self.rate(rate),
        )
        if not segments.has_lift or not weight:
            return text
        part = format_rate(min(round(amount / (segments.overall * segments.total_weight), 12), 1))
        lift = _lift(rate / segments.overall)
        return text + " " + captured.format(captured=part, subject=self.subject, lift=lift)

    def findings(self, importance: Floats) -> list[str]:
        """The main results, in plain sentences."""
        segments, sentences = self.segments, [self.overall()]
        if len(segments.nodes) == 1 or not segments.rows.any():
            return [*sentences, tr("The tree finds no groups that differ among these rows.")]
        sentences.append(self.together(np.arange(segments.top(TOP_SHARE))))
        # They are picked by their training figures, so that held-out figures stay unbiased.
        sizes = self.tree.n_rows[segments.nodes]
        large = np.flatnonzero((sizes >= _LEAST_SHARE * self.tree.n_rows[0]) & (segments.rows > 0))
        figures = tr("{rate} of its {rows} have {subject}")
        if self.summary.scale:
            figures = tr("the mean of its {rows} is {rate}")
        if len(large) > 1:
            for place, text in (
                (
                    large[0],
                    tr("Leaving out very small segments, the top one is “{rule}”: {figures}."),
                ),
                (large[-1], tr("The bottom one is “{rule}”: {figures}.")),
            ):
                rule = rule_text(self.tree, int(segments.nodes[place]), short=True)
                rate, rows = self.cell(Key.RATE, place), rows_text(int(segments.rows[place]))
                said = figures.format(rate=rate, rows=rows, subject=self.subject)
                sentences.append(text.format(rule=rule, figures=said))
        return sentences + reliance(self.tree, importance)


def reliance(tree: Tree, importance: Floats) -> list[str]:
    """A sentence on the most important columns, if the tree gains from any."""
    names = ", ".join(
        f"{tree.schema.columns[column].name} ({format_share(importance[column])})"
        for column in by_importance(importance)[:_MOST_COLUMNS]
    )
    return [tr("The tree relies most on {columns}.").format(columns=names)] if names else []


def by_importance(importance: Floats) -> list[int]:
    """The columns that gain anything, from the most important down."""
    return np.argsort(-importance, kind="stable")[: np.count_nonzero(importance)].tolist()


def importance_meaning() -> str:
    return tr(
        "Each column's share of what the tree's splits gain on the training rows. A column that "
        "the tree does not use may still be related to the target."
    )


def _lift(lift: float) -> str:
    return "–" if isnan(lift) else f"{lift:.{1 if lift >= 10 else 2}f}×"
