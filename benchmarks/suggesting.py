"""What suggested formulas gain on outer folds, how much they flatter, and what the search costs.

    python -m benchmarks.suggesting DATA [--tables 12] [--strategy auto]

It takes evenly spaced tables of DATA/suite. Scores are accuracy or R², in per cent. The fair score
picks the formulas afresh on each fold's training rows. The flattered one picks them once on all
rows, as a user does who then looks at the cross-validated score. Times are CPU seconds.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import print_table
from granapp import TreeClassifier, TreeRegressor, read_table, suggest_formulas

N_KNOWN = 300
OPERATIONS = {"/": pd.Series.div, "-": pd.Series.sub, "=": pd.Series.eq}


def with_formulas(X, suggestions):
    X = X.copy()
    for each in suggestions:
        left, right = (X[name] for name in each.columns)
        cells = OPERATIONS[each.operator](left, right).astype(float)
        X[each.name] = cells.where(np.isfinite(cells) & left.notna() & right.notna())
    return X


def measure(path, strategy):
    X, numeric = pd.read_csv(path), path.name.startswith("number")
    y, fold = X.pop("y"), X.pop("fold")
    model = (TreeRegressor if numeric else TreeClassifier)(strategy)

    def score(suggestions, test):
        rows = with_formulas(X, suggestions)
        return 100 * model.fit(rows[~test], y[~test]).score(rows[test], y[test])

    once, results = suggest_formulas(X, y, numeric=numeric), []
    for test in (fold == number for number in range(5)):
        fair = suggest_formulas(X[~test], y[~test], numeric=numeric)
        plain = score([], test)
        scores = [score(each, test) if each else plain for each in (fair, once)]
        results.append([len(fair), plain, scores[0] - plain, scores[1] - scores[0]])
    return np.mean(results, axis=0)


def report_gains(suite, n_tables, strategy):
    paths = sorted(suite.glob("*.csv.gz"))
    places = np.unique(np.linspace(0, len(paths) - 1, n_tables).round().astype(int))
    figures = {paths[i].name.split(".csv")[0]: measure(paths[i], strategy) for i in places}
    figures["mean"] = np.mean(list(figures.values()), axis=0)
    rows = ([name, *(f"{x:.2f}" for x in row)] for name, row in figures.items())
    print_table("Outer folds", ["table", "formulas", "without", "fair gain", "flattery"], rows)


def optimism(X, y, strategy):
    """The cross-validated accuracy on the first rows, less that of the same trees on new rows."""
    fold, gaps = np.arange(N_KNOWN) % 5, []
    for number in range(5):
        training, test = np.flatnonzero(fold != number), np.flatnonzero(fold == number)
        model = TreeClassifier(strategy).fit(X.iloc[training], y[training])
        gaps.append(model.score(X.iloc[test], y[test]) - model.score(X[N_KNOWN:], y[N_KNOWN:]))
    return 100 * np.mean(gaps)


def report_optimism(strategy, n_tables=60):
    """On small tables whose ratio is only just found, where luck has the largest part."""
    gaps = []
    for seed in range(n_tables):
        rng = np.random.default_rng(seed)
        X = pd.DataFrame(rng.lognormal(size=(N_KNOWN + 5000, 10))).add_prefix("x")
        y = (np.log(X.x0 / X.x1) + rng.normal(0, 1.2, len(X)) > 0.5).to_numpy()
        if found := suggest_formulas(X[:N_KNOWN], y[:N_KNOWN]):
            gaps.append(optimism(with_formulas(X, found), y, strategy))
    row = [len(gaps), f"{np.mean(gaps):.2f}", f"{pd.Series(gaps).sem():.2f}"]
    print_table(f"{n_tables} made-up tables", ["found in", "optimism", "standard error"], [row])


def report_times(data):
    adult, rng = read_table(data / "uci" / "adult-train.csv"), np.random.default_rng(0)
    tables = {"adult": (adult[adult.attrs["features"]], adult[adult.attrs["target"]])}
    for n_rows, n_columns in ((1_000_000, 20), (5_000, 2_000)):
        X = pd.DataFrame(rng.lognormal(size=(n_rows, n_columns)))
        tables[f"{n_rows:,} × {n_columns:,}"] = X, (X[0] > X[1]) ^ (rng.random(n_rows) < 0.1)
    rows = []
    for name, (X, y) in tables.items():
        start = time.process_time()
        found = suggest_formulas(X, y)
        seconds = time.process_time() - start
        rows.append([name, f"{seconds:.2f}", ", ".join(each.expression for each in found)])
    print_table("The search", ["table", "seconds", "found"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--strategy", default="auto")
    args = parser.parse_args()
    warnings.filterwarnings("ignore", "Only ")
    report_gains(args.data / "suite", args.tables, args.strategy)
    report_optimism(args.strategy)
    report_times(args.data)
