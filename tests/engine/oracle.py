"""The greedy strategies written slowly and plainly, from their definitions. It shares no code with
the engine. A tree is (counts, column, threshold, [(codes, subtree), ...])."""

import itertools
import math

TIE = 1e-9


class Oracle:
    def __init__(self, dataset, settings, gini=False):
        self.settings, self.gini = settings, gini
        self.nominal = [column.is_nominal for column in dataset.schema.columns]
        self.columns = [cells.tolist() for cells in dataset.cells]
        self.labels, self.n_classes = dataset.labels.tolist(), dataset.n_classes
        self.weights = [1.0] * self.n_classes

    def balance(self, rows):
        self.weights = [1 / max(count, 1) for count in self.counts(rows)]

    def counts(self, rows):
        counts = [0] * self.n_classes
        for row in rows:
            counts[self.labels[row]] += 1
        return counts

    def weight(self, rows):
        return sum(self.weights[self.labels[row]] for row in rows)

    def impurity(self, rows):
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
            for groups in groupings:
                yield None, [(g, [row for row in rows if cells[row] in g]) for g in groups]
            return
        code = (-1,) * bool(missing)
        for low, high in itertools.pairwise(values):
            below = [row for row in known if cells[row] <= low]
            above = [row for row in known if cells[row] > low]
            yield (low + high) / 2, [((), below), (code, above + missing)]
            yield (low + high) / 2, [(code, below + missing), ((), above)]
        yield math.inf, [((), known), (code, missing)]

    def best_split(self, column, rows):
        """(E, threshold, branches), or None if the column is not usable."""
        best = None
        for threshold, branches in self.splits(column, rows):
            if len(branches) > 1 and all(len(r) >= self.settings.min_leaf for _, r in branches):
                expected = self.expected(branches)
                if best is None or expected < best[0] - TIE:
                    best = (expected, threshold, branches)
        return best

    def tau(self, column, branches):
        points = [
            (place, self.labels[row])
            for place, (_, rows) in enumerate(branches)
            for row in rows
            if not self.is_missing(column, row)
        ]
        signs = [
            ((a > c) - (a < c), (b > d) - (b < d))
            for (a, b), (c, d) in itertools.combinations(points, 2)
        ]
        scale = math.sqrt(sum(x != 0 for x, _ in signs) * sum(y != 0 for _, y in signs))
        return sum(x * y for x, y in signs) / scale if scale else 0

    def lookahead_value(self, branches, columns):
        value = 0
        for _, rows in branches:
            found = [self.best_split(column, rows) for column in columns]
            ascending = sorted(best[0] if best else self.impurity(rows) for best in found)
            discounted = sum(e * self.settings.base**k for k, e in enumerate(ascending[:-1]))
            value += self.weight(rows) * discounted
        return value / sum(self.weight(rows) for _, rows in branches)

    def choose(self, usable, rows):
        gains = {column: self.impurity(rows) - best[0] for column, best in usable.items()}
        scores = {c: gain for c, gain in gains.items() if gain >= self.settings.min_gain - TIE}
        if not scores:
            return None
        strategy, eta = self.settings.strategy, self.settings.eta
        if strategy.startswith("kendall"):
            sign = 1 if strategy == "kendall-plus" else -1
            scores = {c: g * (1 + sign * abs(self.tau(c, usable[c][2]))) for c, g in scores.items()}
        elif strategy == "lookahead":
            first, top = _highest(scores)[0], max(gains.values())
            spread = top - min(gains.values())
            scores = {
                column: -self.lookahead_value(usable[column][2], usable)
                for column, gain in scores.items()
                if column == first
                or eta == 1
                or ((top - gain) / spread if spread > TIE else 0) < eta - TIE
            }
        return _highest({column: gains[column] for column in _highest(scores)})[0]

    def grow(self, rows, depth=0):
        counts = self.counts(rows)
        if max(counts) < len(rows) and depth != self.settings.max_depth:
            found = {column: self.best_split(column, rows) for column in range(len(self.columns))}
            usable = {column: best for column, best in found.items() if best}
            column = self.choose(usable, rows)
            if column is not None:
                _, threshold, branches = usable[column]
                children = [(codes, self.grow(part, depth + 1)) for codes, part in branches]
                return counts, column, threshold, children
        return counts, None, None, []


def _highest(scores):
    return [key for key, score in scores.items() if score >= max(scores.values()) - TIE]


def nested(tree, node=0):
    """An engine's tree in the oracle's form."""
    split, counts = tree.split(node), tree.counts[node].tolist()
    if split is None:
        return counts, None, None, []
    threshold = None if math.isnan(split.threshold) else split.threshold
    children = [(tree.branch_codes(child), nested(tree, child)) for child in tree.children(node)]
    return counts, split.column, threshold, children
