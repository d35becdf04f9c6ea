"""The greedy strategies written slowly and plainly, from their definitions. It shares no code with
the engine. A tree is (rows, column, threshold, [(codes, subtree), ...])."""

import decimal
import functools
import itertools
import math
from decimal import Decimal

import pytest

TIE = 1e-9


class Oracle:
    def __init__(self, dataset, settings, gini=False):
        self.settings, self.gini = settings, gini
        self.nominal = [column.is_nominal for column in dataset.schema.columns]
        self.described = dataset.schema.columns
        self.columns = [cells.tolist() for cells in dataset.cells]
        self.labels, self.n_classes = dataset.labels.tolist(), dataset.n_classes
        self.is_numeric, self.targets = (
            not dataset.schema.target.is_nominal,
            dataset.targets.tolist(),
        )
        self.row_weights = (
            [1] * dataset.n_rows if dataset.weights is None else dataset.weights.tolist()
        )
        self.sizes = self.row_weights if dataset.weights_are_counts else [1] * dataset.n_rows
        self.weights = [1.0] * self.n_classes

    def balance(self, rows):
        self.weights = [1 / (count or 1) for count in self.counts(rows)]

    def counts(self, rows):
        counts = [0] * self.n_classes
        for row in rows:
            counts[self.labels[row]] += self.row_weights[row]
        return counts

    def weight(self, rows):
        return sum(self.weights[self.labels[row]] * self.row_weights[row] for row in rows)

    def size(self, rows):
        return sum(self.sizes[row] for row in rows)

    def mean(self, rows):
        return sum(self.row_weights[row] * self.targets[row] for row in rows) / self.weight(rows)

    def impurity(self, rows):
        if self.is_numeric:
            mean = self.mean(rows)
            squares = sum(self.row_weights[row] * (self.targets[row] - mean) ** 2 for row in rows)
            return squares / self.weight(rows)
        weighted = [count * w for count, w in zip(self.counts(rows), self.weights, strict=True)]
        shares = [part / sum(weighted) for part in weighted if part]
        if self.gini:
            return 1 - sum(share**2 for share in shares)
        return -sum(share * math.log2(share) for share in shares)

    def expected(self, branches):
        total = sum(self.weight(rows) for _, rows in branches)
        return sum(self.weight(rows) / total * self.impurity(rows) for _, rows in branches)

    def is_missing(self, column, row):
        cell = self.columns[column][row]
        return cell < 0 if self.nominal[column] else math.isnan(cell)

    def splits(self, column, rows):
        """Every (threshold, branches) of a column, in the order that wins ties."""
        cells = self.columns[column]
        missing = [row for row in rows if self.is_missing(column, row)]
        known = [row for row in rows if not self.is_missing(column, row)]
        values = sorted({cells[row] for row in known})
        if self.nominal[column]:
            values += [-1] * bool(missing)
            groupings = [[(value,) for value in values]]
            if self.settings.split == "binary":
                groupings = [
                    [tuple(v for v in values if v not in right), right]
                    for size in range(1, len(values))
                    for right in itertools.combinations(values[1:], size)
                ]
            if ranked := [v for v in values if 0 <= v < self.described[column].n_ranked]:
                groupings = self.on_scale(column, ranked, values[len(ranked) :], groupings)
            for groups in groupings:
                yield None, [(g, [row for row in rows if cells[row] in g]) for g in groups]
            return
        code = (-1,) * bool(missing)
        for low, high in itertools.pairwise(values):
            below = [row for row in known if cells[row] <= low]
            above = [row for row in known if cells[row] > low]
            threshold = plain_threshold(low, high, self.described[column].step)
            yield threshold, [((), below), (code, above + missing)]
            yield threshold, [(code, below + missing), ((), above)]
        yield math.inf, [((), known), (code, missing)]

    def on_scale(self, column, ranked, free, groupings):
        """Only cuts of the order, in which each absent value goes with the nearest present one."""
        if self.settings.split == "binary":
            groupings = [
                [left, right]
                for cut in range(1, len(ranked) + 1)
                for sides in itertools.product((False, True), repeat=len(free))
                if (left := (*ranked[:cut], *itertools.compress(free, sides)))
                and (right := tuple(v for v in ranked + free if v not in left))
            ]
        scale = range(self.described[column].n_ranked)
        nearest = {v: min(ranked, key=lambda present: abs(present - v)) for v in scale}
        return [
            [(*(v for v in scale if nearest[v] in g), *(v for v in g if v in free)) for g in groups]
            for groups in groupings
        ]

    def tie_at(self, rows):
        return TIE * self.impurity(rows) if self.is_numeric else TIE

    def best_split(self, column, rows):
        """(E, threshold, branches), or None if the column is not usable."""
        best, tie = None, self.tie_at(rows)
        for threshold, branches in self.splits(column, rows):
            if len(branches) > 1 and all(
                self.size(r) >= self.settings.min_leaf for _, r in branches
            ):
                expected = self.expected(branches)
                if best is None or expected < best[0] - tie:
                    best = (expected, threshold, branches)
        return best

    def tau(self, column, branches):
        points = [
            (place, self.targets[row], self.row_weights[row])
            for place, (_, rows) in enumerate(branches)
            for row in rows
            if not self.is_missing(column, row)
            and not 0 < self.described[column].n_ranked <= self.columns[column][row]
        ]
        signs = [
            ((a > c) - (a < c), (b > d) - (b < d), v * w)
            for (a, b, v), (c, d, w) in itertools.combinations(points, 2)
        ]
        scale = math.sqrt(sum(w for x, _, w in signs if x) * sum(w for _, y, w in signs if y))
        return sum(x * y * w for x, y, w in signs) / scale if scale else 0

    def lookahead_value(self, branches, columns):
        value = 0
        for _, rows in branches:
            found = [self.best_split(column, rows) for column in columns]
            ascending = sorted(best[0] if best else self.impurity(rows) for best in found)
            discounted = sum(e * self.settings.base**k for k, e in enumerate(ascending[:-1]))
            value += self.weight(rows) * discounted
        return value / sum(self.weight(rows) for _, rows in branches)

    def choose(self, usable, rows):
        tie = self.tie_at(rows)
        gains = {column: self.impurity(rows) - best[0] for column, best in usable.items()}
        scores = {c: gain for c, gain in gains.items() if gain >= self.settings.min_gain - tie}
        if not scores:
            return None
        strategy, eta = self.settings.strategy, self.settings.eta
        if strategy.startswith("kendall"):
            sign = 1 if strategy == "kendall-plus" else -1
            scores = {c: g * (1 + sign * abs(self.tau(c, usable[c][2]))) for c, g in scores.items()}
        elif strategy == "lookahead":
            first, top = _highest(scores, tie)[0], max(gains.values())
            spread = top - min(gains.values())
            scores = {
                column: -self.lookahead_value(usable[column][2], usable)
                for column, gain in scores.items()
                if column == first
                or eta == 1
                or ((top - gain) / spread if spread > tie else 0) < eta - TIE
            }
        return _highest({column: gains[column] for column in _highest(scores, tie)}, tie)[0]

    def values(self, rows):
        """The shares of the classes, or the mean and the variance."""
        if self.is_numeric:
            found = [self.mean(rows), self.impurity(rows)]
        else:
            found = [count / sum(self.counts(rows)) for count in self.counts(rows)]
        return [pytest.approx(value, abs=1e-9) for value in found]

    def grow(self, rows, depth=0):
        summary = [self.size(rows), *self.values(rows)]
        if len({self.targets[row] for row in rows}) > 1 and depth != self.settings.max_depth:
            found = {column: self.best_split(column, rows) for column in range(len(self.columns))}
            usable = {column: best for column, best in found.items() if best}
            column = self.choose(usable, rows)
            if column is not None:
                _, threshold, branches = usable[column]
                children = [(codes, self.grow(part, depth + 1)) for codes, part in branches]
                return summary, column, threshold, children
        return summary, None, None, []


@functools.cache
def plain_threshold(low, high, step=0):
    """The midpoint with the fewest digits, three or more, in decimal arithmetic. Halves go down."""
    middle = (Decimal(repr(low)) + Decimal(repr(high))) / 2
    if step:
        middle = middle.to_integral_value(decimal.ROUND_FLOOR)
    rounding = decimal.ROUND_HALF_DOWN if middle > 0 else decimal.ROUND_HALF_UP
    for digits in range(3, 16):
        if low <= (rounded := float(decimal.Context(digits, rounding).plus(middle))) < high:
            return rounded
    return (low + high) / 2 if (low + high) / 2 < high else low


def _highest(scores, tie):
    return [key for key, score in scores.items() if score >= max(scores.values()) - tie]


def nested(tree, node=0):
    """An engine's tree in the oracle's form."""
    split, values = tree.split(node), tree.values
    if tree.target.is_numeric:
        summary = [tree.n_rows[node], values.mean[node], values.variance[node]]
    else:
        summary = [tree.n_rows[node], *tree.probabilities.of(node)]
    if split is None:
        return summary, None, None, []
    threshold = None if math.isnan(split.threshold) else split.threshold
    children = [(tree.branch_codes(child), nested(tree, child)) for child in tree.children(node)]
    return summary, split.column, threshold, children
