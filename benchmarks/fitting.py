"""`TreeClassifier.fit` and `predict` beside LightGBM, XGBoost, YDF and scikit-learn, in one run.

python -m benchmarks.fitting DATA [--only TABLE]
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks import peers, workloads
from benchmarks.measuring import best_time, milliseconds, print_table
from granapp import TreeClassifier, TreeRegressor

PUBLIC = (
    *("nursery.arff", "mushroom.arff", "splice.arff", "connect-4.tsv.gz"),
    *("adult-train.csv", "letter.arff", "spambase.arff"),
)
PEERS = ("LightGBM", "XGBoost", "YDF", "scikit-learn")


def cases(folder):
    """(table's name, how to make it, depth, strategies)"""
    yield "N", workloads.nominal, 8, ("id3", "kendall", "lookahead")
    yield "N", workloads.nominal, None, ("id3",)
    for depth in (8, None):
        yield "F", workloads.numeric, depth, ("id3",)
    for name in PUBLIC:
        make = partial(workloads.public, folder / "uci" / name, name.startswith("connect"))
        for depth in (8, None):
            yield name.split(".")[0], make, depth, ("id3",)
    for name, make in workloads.AWKWARD.items():
        for depth in (8, None):
            yield name, make, depth, ("id3",)


def peer_times(X, y, depth):
    matrix, labels = peers.as_matrix(X), pd.factorize(y, sort=True)[0].astype(np.int32)
    model = DecisionTreeClassifier(max_depth=depth, random_state=0)
    exact = best_time(partial(model.fit, np.asfortranarray(matrix), labels))
    n_leaves = 2**depth if depth else int(model.get_n_leaves())
    can_finish = n_leaves <= peers.LIGHTGBM_MOST_LEAVES
    fits_in_memory = depth or labels.max() < peers.XGBOOST_MOST_CLASSES
    return [
        best_time(peers.light_gbm(matrix, labels, depth, n_leaves)) if can_finish else None,
        best_time(peers.xg_boost(matrix, labels, depth)) if fits_in_memory else None,
        best_time(peers.yggdrasil(matrix, labels, depth)),
        exact,
    ]


def own_time(X, y, depth, strategy="id3"):
    return best_time(partial(TreeClassifier(strategy, max_depth=depth).fit(X, y).fit, X, y))


def ratio(ours, theirs):
    return f"{theirs / ours:.1f}×"


def fitting_rows(folder, only):
    for name, make, depth, strategies in cases(folder):
        if only and name not in only:
            continue
        X, y = make()
        own_times = {each: own_time(X, y, depth, each) for each in strategies}
        theirs = peer_times(X, y, depth)
        for strategy, ours in own_times.items():
            times = (milliseconds(taken) if taken else "–" for taken in [ours, *theirs])
            yield name, depth or "any", strategy, *times, ratio(ours, min(filter(None, theirs)))


def regression_rows():
    """The same columns with a noisy number as the target."""
    for name, make in (("N", workloads.nominal), ("F", workloads.numeric)):
        X, labels = make()
        y, matrix = workloads.as_number(labels), peers.as_matrix(X)
        for depth in (8, None):
            ours = best_time(partial(TreeRegressor("id3", max_depth=depth).fit, X, y))
            model = DecisionTreeRegressor(max_depth=depth, random_state=0)
            exact = best_time(partial(model.fit, np.asfortranarray(matrix), y))
            theirs = [
                best_time(peers.light_gbm(matrix, y, depth, 2**depth)) if depth else None,
                best_time(peers.xg_boost(matrix, y, depth)),
                best_time(peers.yggdrasil(matrix, y, depth)),
                exact,
            ]
            times = (milliseconds(taken) if taken else "–" for taken in [ours, *theirs])
            yield name, depth or "any", "id3", *times, ratio(ours, min(filter(None, theirs)))


def weighted_rows():
    for name, make in (("N", workloads.nominal), ("F", workloads.numeric)):
        X, y = make()
        weights = np.random.default_rng(2).uniform(0.5, 2, len(X))
        for depth in (8, None):
            fit = partial(TreeClassifier("id3", max_depth=depth).fit, X, y)
            plain, weighted = best_time(fit), best_time(partial(fit, sample_weight=weights))
            times = map(milliseconds, (plain, weighted))
            yield name, depth or "any", *times, f"{weighted / plain:.1f}×"


def predicting_rows():
    """Both trees are binary, use entropy and have the same depth limit, so their sizes match."""
    for name, make in (("N", workloads.nominal), ("F", workloads.numeric)):
        X, y = make(1_000_000)
        matrix, n_training = peers.as_matrix(X), 200_000
        for depth in (8, None):
            ours = TreeClassifier("id3", split="binary", max_depth=depth)
            ours.fit(X[:n_training], y[:n_training]).predict(X[:10])
            theirs = DecisionTreeClassifier(criterion="entropy", max_depth=depth)
            theirs.fit(matrix[:n_training], y[:n_training])
            times = best_time(partial(ours.predict, X)), best_time(partial(theirs.predict, matrix))
            leaves = f"{ours.n_leaves_:,} / {theirs.get_n_leaves():,}"
            yield name, depth or "any", leaves, *map(milliseconds, times), ratio(*times)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--only", action="append", help="a table's name, 'numbers', 'weights' or 'predicting'"
    )
    args = parser.parse_args()
    headings = ("Table", "Depth", "Strategy", "GranApp", *PEERS, "Ratio")
    print_table("One tree, in ms", headings, fitting_rows(args.data, args.only))
    if not args.only or "numbers" in args.only:
        print_table("One regression tree, in ms", headings, regression_rows())
    if not args.only or "weights" in args.only:
        headings = ("Table", "Depth", "Plain", "Weighted", "Ratio")
        print_table("With sampling weights, in ms", headings, weighted_rows())
    if not args.only or "predicting" in args.only:
        headings = ("Table", "Depth", "Leaves", "GranApp", "scikit-learn", "Ratio")
        print_table("Predicting 1M rows, in ms", headings, predicting_rows())
