"""How quick the Why, Bits and Rules tabs and steering are, on large and awkward tables.

    python -m benchmarks.inspector DATA

The tables are generated, so DATA is not read. It needs a display; `xvfb-run` will do. Each cell is
the wall-clock time until all is shown and, in brackets, the event loop's longest stall, in ms.
"""

import argparse
import os
import sys
import tempfile
import time
from itertools import pairwise

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.window import rest, wait_until
from benchmarks.workloads import nominal, numeric
from granapp.engine.job import Job
from granapp.engine.strategies.catalogue import settings_for
from granapp.io.document import Document
from granapp.io.reading import table_from_text
from granapp.ui.app import launch

_OWN_LANES = ("why", "bits", "rules", "steer", "state.tree")


def _words(n_rows, n_columns, n_values, n_classes):
    random = np.random.default_rng(0)
    codes = random.integers(0, n_values, (n_rows, n_columns))
    y = (codes[:, 0] + random.integers(0, 2, n_rows)) % n_classes
    return pd.DataFrame(codes).add_prefix("x").map("v{}".format), y


TABLES = {
    "warm-up": (lambda: numeric(2_000), 4),
    "1M × 30 nominal, unlimited": (lambda: nominal(1_000_000), None),
    "200k × 20 numeric, depth 8": (lambda: numeric(200_000), 8),
    "2,000 columns, 1,000 rows": (lambda: _words(1_000, 2_000, 3, 2), 4),
    "1,000 values, 100 classes, 100k rows": (lambda: _words(100_000, 4, 1_000, 100), 1),
}


def measured(window, start):
    worker = window.state.worker
    beats, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    start()
    wait_until(lambda: not [each for each in worker.requests if each.lane.startswith(_OWN_LANES)])
    QApplication.processEvents()
    beats.append(time.perf_counter())
    timer.stop()
    stall = max(later - earlier for earlier, later in pairwise(beats))
    rest(window)
    return f"{1000 * (beats[-1] - beats[0]):,.0f} ({1000 * stall:,.0f})"


def measure_table(window, make, depth):
    state, (X, y) = window.state, make()
    text = X.assign(y=[f"c{label}" for label in y]).to_csv(index=False)
    table = table_from_text(text, "generated")
    window.view("data")
    window.view("bits")
    state.open(Document(table, settings_for("id3", max_depth=depth)), table.dataset(Job()))
    rest(window)
    steps = (
        lambda: window.view("why"),
        lambda: state.select_column(1),
        lambda: window.view("why").card.use.click(),
        lambda: state.select_node(1),
        lambda: window.view("bits"),
        lambda: window.view("bits").closer.click(),
        lambda: window.view("rules"),
    )
    return [measured(window, step) for step in steps]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?")
    parser.parse_args()
    QApplication([])
    head = ("Table", "Why, root", "A rival", "Split on it", "Why, child", "Bits", "Zoom", "Rules")
    print("| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRANAPP_PROFILE"] = folder
        window = launch()
        sys.excepthook = sys.__excepthook__  # in place of the window's dialog
        rest(window)
        window.build_workspace()
        for name, (make, depth) in TABLES.items():
            cells = measure_table(window, make, depth)
            if name != "warm-up":
                print("| " + " | ".join((name, *cells)) + " |", flush=True)
        window.state.worker.close()


if __name__ == "__main__":
    main()
