"""`granapp predict` beside pandas reading and writing the same file, and with a very deep tree.

    python -m benchmarks.predicting [--only SHAPE]

Each side is a process of its own, so its time includes starting Python and its libraries.
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import workloads
from benchmarks.measuring import best_time, milliseconds, print_table, run_command
from granapp import TreeClassifier

_COPY = "import sys, pandas; pandas.read_csv(sys.argv[1]).to_csv(sys.argv[2], index=False)"
_ALLOWANCE = 4  # seconds, within which each side may run again
SHAPES = {
    "400,000 × 25 decimals": partial(workloads.numeric, 400_000, 25),
    "400,000 × 25 words": partial(workloads.nominal, 400_000, 25),
    "400,000 × 30 mixed": partial(workloads.mixed, 400_000),
    "5,000 × 2,000 decimals": partial(workloads.numeric, 5_000, 2_000),
}


def file_times(shape: str) -> tuple[float, float]:
    """GranApp's seconds and pandas', with a tree of depth 8 from a twentieth of the rows."""
    X, y = SHAPES[shape]()
    table = X.round(6).assign(y=np.where(y, "yes", "no"))
    with tempfile.TemporaryDirectory() as folder:
        old, new, tree, out = (Path(folder, n) for n in ("old.csv", "new.csv", "t.json", "o.csv"))
        table[: len(table) // 20].to_csv(old, index=False)
        table.to_csv(new, index=False)
        run_command("grow", old, "--target=y", "--strategy=id3", "--max-depth=8", "-o", tree)
        ours = best_time(partial(run_command, "predict", tree, new, "-o", out), _ALLOWANCE)
        copy = partial(subprocess.run, [sys.executable, "-c", _COPY, new, out], check=True)
        return ours, best_time(copy, _ALLOWANCE)


def deep_times(n_rows: int = 2_000) -> dict[str, tuple[float, float]]:
    """Seconds to predict and to grow, for classes that alternate: each split takes off one row."""
    X, y = pd.DataFrame({"x": np.arange(n_rows) / 2}), np.resize(["a", "b"], n_rows)
    model = TreeClassifier("id3").fit(X, y)
    assert model.tree_.max_depth == n_rows - 1
    with tempfile.TemporaryDirectory() as folder:
        path, tree, out = (Path(folder, name) for name in ("deep.csv", "t.json", "o.csv"))
        X.assign(y=y).to_csv(path, index=False)
        grow = partial(run_command, "grow", path, "--target=y", "--strategy=id3", "-o", tree)
        growing = best_time(grow, _ALLOWANCE)
        predicting = best_time(partial(run_command, "predict", tree, path, "-o", out), _ALLOWANCE)
    in_python = best_time(partial(model.predict, X)), best_time(partial(model.fit, X, y))
    return {"command line": (predicting, growing), "Python": in_python}


def _row(name: str, ours: float, theirs: float) -> tuple[str, ...]:
    return name, milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.1f}×"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not read: the tables are generated")
    parser.add_argument("--only", action="append", choices=[*SHAPES, "deep"])
    only = parser.parse_args().only or [*SHAPES, "deep"]
    rows = (_row(shape, *file_times(shape)) for shape in SHAPES if shape in only)
    print_table("From file to file, in ms", ("File", "GranApp", "pandas", "Ratio"), rows)
    if "deep" in only:
        rows = (_row(name, *times) for name, times in deep_times().items())
        print_table("A tree 2,000 levels deep, in ms", ("", "Predict", "Grow", "Ratio"), rows)
