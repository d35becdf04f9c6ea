"""`TreeClassifier.fit` and `predict` beside LightGBM, XGBoost, YDF and scikit-learn, in one run.

python benchmarks/fitting.py DATA_FOLDER [--only TABLE]
"""

import argparse
import functools
import time
from pathlib import Path

import numpy as np
import pandas as pd
import peers
import workloads

from granapp import TreeClassifier, read_table

SECONDS_EACH = 1.5


def best_time(call):
    """The best of as many runs as fit in the allowance, and the last result."""
    times = []
    while sum(times) < SECONDS_EACH and len(times) < 25:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return min(times), result


def public_table(path, nominal=False):
    frame = read_table(path)
    X = frame[frame.attrs["features"]]
    return X.astype("category") if nominal else X, frame[frame.attrs["target"]]


def cases(folder):
    """(table's name, how to make it, depth, {strategy: the ratio aimed at})"""
    yield "N", workloads.nominal, 8, {"id3": 12, "kendall": 12, "lookahead": 4}
    yield "N", workloads.nominal, None, {"id3": 30}
    yield "F", workloads.numeric, 8, {"id3": 4}
    yield "F", workloads.numeric, None, {"id3": 10}
    for name, ratio in (
        ("nursery.arff", 8),
        ("mushroom.arff", 8),
        ("splice.arff", 8),
        ("connect-4.tsv.gz", 8),
        ("adult-train.csv", 3),
        ("letter.arff", 3),
        ("spambase.arff", 3),
    ):
        make = functools.partial(public_table, folder / "uci" / name, name.startswith("connect"))
        for depth in (8, None):
            yield name.split(".")[0], make, depth, {"id3": ratio}
    for name, make in (
        ("2,000 nominal columns", lambda: workloads.nominal(20_000, 2000)),
        ("2,000 numeric columns", lambda: workloads.numeric(5000, 2000)),
        ("100 classes", workloads.many_classes),
        ("1,000 values", workloads.many_values),
        ("90% missing", workloads.mostly_missing),
        ("mixed", workloads.mixed),
        ("one rare class", workloads.rare_class),
    ):
        for depth in (8, None):
            yield name, make, depth, {"id3": 1}


def peer_times(X, y, depth):
    matrix, labels = peers.as_matrix(X), pd.factorize(y, sort=True)[0].astype(np.int32)
    seconds, model = best_time(peers.scikit_learn(matrix, labels, depth))
    n_leaves = 2**depth if depth else int(model.get_n_leaves())
    can_finish = n_leaves <= peers.LIGHTGBM_MOST_LEAVES
    return [
        best_time(peers.light_gbm(matrix, labels, depth, n_leaves))[0] if can_finish else np.inf,
        best_time(peers.xg_boost(matrix, labels, depth))[0],
        best_time(peers.yggdrasil(matrix, labels, depth))[0],
        seconds,
    ]


def shown(seconds):
    if seconds == np.inf:
        return "–"
    return f"{seconds * 1000:,.0f}" if seconds >= 0.01 else f"{seconds * 1000:.2g}"


def verdict(ours, theirs, aim):
    return f"{theirs / ours:.1f}× | {aim}×{'' if theirs / ours >= aim else ', **missed**'}"


def report_fitting(folder, only):
    print("| Table | Depth | Strategy | GranApp | LightGBM | XGBoost | YDF | scikit-learn", end="")
    print(" | Ratio | Aim |\n|---|--:|---|" + "--:|" * 7)
    for name, make, depth, aims in cases(folder):
        if only and name not in only:
            continue
        X, y = make()
        ours = {}
        for strategy in aims:
            fit = functools.partial(TreeClassifier(strategy, max_depth=depth).fit, X, y)
            fit()
            ours[strategy] = best_time(fit)[0]
        theirs = peer_times(X, y, depth)
        for strategy, aim in aims.items():
            times = " | ".join(map(shown, [ours[strategy], *theirs]))
            ratio = verdict(ours[strategy], min(theirs), aim)
            print(f"| {name} | {depth or 'any'} | {strategy} | {times} | {ratio} |", flush=True)


def report_predicting():
    """Both trees are binary, use entropy and have the same depth limit, so their sizes match."""
    print("\n| Predicting 1M rows | Leaves | GranApp | scikit-learn | Ratio | Aim |")
    print("|---|" + "--:|" * 5)
    for name, make in (("N", workloads.nominal), ("F", workloads.numeric)):
        X, y = make(1_000_000)
        matrix, n_training = peers.as_matrix(X), 200_000
        for depth in (8, None):
            ours = TreeClassifier("id3", split="binary", max_depth=depth)
            ours.fit(X[:n_training], y[:n_training]).predict(X[:10])
            theirs = peers.DecisionTreeClassifier(criterion="entropy", max_depth=depth)
            theirs.fit(matrix[:n_training], y[:n_training])
            our_time = best_time(functools.partial(ours.predict, X))[0]
            their_time = best_time(functools.partial(theirs.predict, matrix))[0]
            leaves = f"{ours.n_leaves_:,} / {theirs.get_n_leaves():,}"
            print(
                f"| {name}, depth {depth or 'any'} | {leaves} "
                f"| {shown(our_time)} | {shown(their_time)} | {verdict(our_time, their_time, 2)} |"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", help="a table's name, or 'predicting'")
    arguments = parser.parse_args()
    report_fitting(arguments.folder, arguments.only)
    if not arguments.only or "predicting" in arguments.only:
        report_predicting()
