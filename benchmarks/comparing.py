"""What comparing and tuning cost, beside single fits; and pruning, on a very large tree.

    python -m benchmarks.comparing DATA

DATA holds uci/*.arff and suite/class-*. Times are the best of several runs, apart from the study's.
"""

import argparse
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from benchmarks.accuracy import one_hot
from benchmarks.measuring import best_time, milliseconds, print_table
from benchmarks.workloads import public
from granapp import TreeClassifier
from granapp.engine.evaluation.comparison import compare
from granapp.engine.evaluation.evaluation import evaluate
from granapp.engine.evaluation.scores import scores
from granapp.engine.evaluation.trials import cross_validation
from granapp.engine.evaluation.tuning import tuning_map
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.growing.pruning.cost_complexity import Path as PruningPath
from granapp.engine.growing.pruning.merging import merge_leaves
from granapp.engine.growing.pruning.pessimistic import prune_pessimistically
from granapp.engine.model.encode import encode
from granapp.engine.model.folds import for_each_fold
from granapp.engine.runtime.job import Job
from granapp.project.study import Study, run_study, sources_in
from granapp.resource_files import resource
from granapp.tables.reading import open_table

TABLES = ("tic-tac-toe", "credit-g", "mushroom", "nursery", "spambase", "letter")


def folds_against_fits(name: str, X: pd.DataFrame, y: pd.Series) -> list[str]:
    settings = settings_for("id3")

    def grow_folds() -> None:
        trials = cross_validation(encode(X, y))
        for_each_fold(lambda fold: grow(trials.dataset, settings, trials.training(fold)), 10)

    fits = best_time(lambda: [TreeClassifier(strategy="id3").fit(X, y) for _ in range(10)])
    grown = best_time(grow_folds)
    scored = best_time(
        lambda: scores(evaluate(cross_validation(encode(X, y)), settings).outcomes())
    )
    return [name, milliseconds(fits), f"{grown / fits:.2f}", f"{scored / fits:.2f}"]


def map_against_scikit_learn(X: pd.DataFrame, y: pd.Series) -> list[str]:
    dataset = encode(X, y)
    fit = partial(DecisionTreeClassifier(criterion="entropy").fit, one_hot(dataset), dataset.labels)
    fits = best_time(lambda: [fit() for _ in range(100)])
    drawn = best_time(lambda: tuning_map(encode(X, y), settings_for("lookahead"), False))
    return ["tic-tac-toe", milliseconds(fits), milliseconds(drawn), f"{drawn / fits:.2f}"]


def pruning_times() -> Iterator[list[str]]:
    random = np.random.default_rng(0)
    for n_rows in (30, 300_000):
        X = pd.DataFrame(random.integers(3, size=(n_rows, 30))).astype("category")
        tree = grow(encode(X, random.integers(2, size=n_rows)), settings_for("id3"))
        prunings = (prune_pessimistically, PruningPath.of, merge_leaves)
        yield [
            f"{tree.n_nodes:,}",
            *(milliseconds(best_time(partial(each, tree))) for each in prunings),
        ]


def seed_spreads() -> Iterator[list[str]]:
    board = open_table(resource("samples", "tic-tac-toe.arff")).dataset()
    configurations = Study().configurations
    learners = [each.learner for each in configurations]
    runs = [
        compare(cross_validation(board, 10, seed, repeats=None), learners) for seed in range(10)
    ]
    for each in configurations:
        found = [100 * run.entries[each.learner].summary.figures["accuracy"] for run in runs]
        yield [each.name, f"{min(found):.2f}", f"{max(found):.2f}", f"{np.ptp(found):.2f}"]


def study_time(data: Path) -> list[str]:
    sources, _ = sources_in(sorted(data.glob("suite/class-*")))
    started, working = time.perf_counter(), time.process_time()
    tables = run_study(Study(tuple(sources)), Job()).tables
    seconds = time.perf_counter() - started, time.process_time() - working
    return [str(sum(bool(table.entries) for table in tables)), *(f"{each:.1f}" for each in seconds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print_table(
        "Ten folds of ID3 ÷ ten fits",
        ["table", "10 fits, ms", "encoded, dealt and grown", "tested and scored too"],
        (folds_against_fits(name, *public(data / "uci" / f"{name}.arff")) for name in TABLES),
    )
    print_table(
        "The 21 × 11 map of mean depth, in ms",
        ["table", "100 scikit-learn fits", "the map", "ratio"],
        [map_against_scikit_learn(*public(data / "uci" / "tic-tac-toe.arff"))],
    )
    print_table(
        "Accuracy in % on tic-tac-toe under ten seeds",
        ["strategy", "lowest", "highest", "range"],
        seed_spreads(),
    )
    print_table(
        "A study of the papers' three strategies, with reading",
        ["tables", "seconds", "processor seconds"],
        [study_time(data)],
    )
    print_table(
        "Pruning a grown tree, in ms",
        ["nodes", "pessimistic", "cost-complexity path", "merging leaves"],
        pruning_times(),
    )


if __name__ == "__main__":
    main()
