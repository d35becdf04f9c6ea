"""What comparing and tuning cost, beside single fits; and pruning, on a very large tree.

    python benchmarks/comparing.py DATA

DATA holds uci/*.arff. Times are the best of several runs, on the clock and summed over all threads.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy import one_hot, print_table
from sklearn.tree import DecisionTreeClassifier

from granapp import TreeClassifier, read_table
from granapp.engine.comparing.tuning import tuning_map
from granapp.engine.encode import encode
from granapp.engine.grow import grow
from granapp.engine.pruning.cost_complexity import Path as PruningPath
from granapp.engine.pruning.merging import merge_leaves
from granapp.engine.pruning.pessimistic import prune_pessimistically
from granapp.engine.strategies.catalogue import settings_for
from granapp.engine.validation.evaluation import evaluate
from granapp.engine.validation.scores import scores
from granapp.engine.validation.trials import cross_validation

TABLES = ("tic-tac-toe", "credit-g", "mushroom", "nursery", "spambase", "letter")
RUNS = 5


def best_of(work: Callable[[], object]) -> np.ndarray:
    """Milliseconds on the clock and of CPU."""
    runs = []
    for _ in range(RUNS):
        started = np.array([time.perf_counter(), time.process_time()])
        work()
        runs.append([time.perf_counter(), time.process_time()] - started)
    return 1000 * np.min(runs, axis=0)


def both(figures: np.ndarray, digits: int = 1) -> str:
    return f"{figures[0]:.{digits}f} ({figures[1]:.{digits}f})"


def columns_and_classes(data: Path, name: str) -> tuple[pd.DataFrame, pd.Series]:
    frame = read_table(data / "uci" / f"{name}.arff")
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def folds_against_fits(name: str, X: pd.DataFrame, y: pd.Series) -> list[str]:
    fits = best_of(lambda: [TreeClassifier(strategy="id3").fit(X, y) for _ in range(10)])
    folds = best_of(
        lambda: scores(evaluate(cross_validation(encode(X, y)), settings_for("id3")).outcomes())
    )
    return [name, both(fits), both(folds), both(folds / fits, 2)]


def map_against_scikit_learn(X: pd.DataFrame, y: pd.Series) -> list[str]:
    dataset = encode(X, y)
    fit = partial(DecisionTreeClassifier(criterion="entropy").fit, one_hot(dataset), dataset.labels)
    fits = best_of(lambda: [fit() for _ in range(100)])
    drawn = best_of(lambda: tuning_map(encode(X, y), settings_for("lookahead"), False))
    return ["tic-tac-toe", both(fits), both(drawn), both(drawn / fits, 2)]


def pruning_times() -> Iterator[list[str]]:
    random = np.random.default_rng(0)
    for n_rows in (30, 300_000):
        X = pd.DataFrame(random.integers(3, size=(n_rows, 30))).astype("category")
        tree = grow(encode(X, random.integers(2, size=n_rows)), settings_for("id3"))
        prunings = (prune_pessimistically, PruningPath.of, merge_leaves)
        yield [f"{tree.n_nodes:,}", *(both(best_of(partial(each, tree)), 2) for each in prunings)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print_table(
        "Ten folds of ID3, encoded, tested and scored: ms on the clock (of CPU)",
        ["table", "10 × `TreeClassifier.fit`", "10 folds", "ratio; the target is at most 1"],
        (folds_against_fits(name, *columns_and_classes(data, name)) for name in TABLES),
    )
    print_table(
        "The 21 × 11 map of mean depth: ms on the clock (of CPU)",
        ["table", "100 scikit-learn fits", "the map", "ratio; the target is below 1"],
        [map_against_scikit_learn(*columns_and_classes(data, "tic-tac-toe"))],
    )
    print_table(
        "Pruning a grown tree: ms on the clock (of CPU)",
        ["nodes", "pessimistic", "cost-complexity path", "merging leaves"],
        pruning_times(),
    )


if __name__ == "__main__":
    main()
