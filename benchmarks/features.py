"""Every feature through Python, the command line and the window, on large and awkward tables.

    python -m benchmarks.features DATA [--only TABLE]

It needs a display; `xvfb-run` will do. Each figure is one run, with the kernels cached.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks import workloads
from benchmarks.driving import opened_window
from benchmarks.measuring import milliseconds, print_table, run_command, seconds
from bundling.waiting import wait_until, wait_until_idle
from granapp import TreeClassifier, read_table
from granapp.engine.growing.catalogue import STRATEGIES, settings_for


def in_python(X, y, path):
    yield "`read_table`", seconds(partial(read_table, path))
    for strategy in STRATEGIES:
        yield f"`fit`, {strategy}", seconds(partial(TreeClassifier(strategy).fit, X, y))
    yield "`predict`, id3", seconds(partial(TreeClassifier("id3").fit(X, y).predict, X))


def on_the_command_line(path):
    def run(*arguments):
        return seconds(partial(run_command, *arguments))

    tree, picture, predicted = (path.with_name(name) for name in ("t.json", "t.png", "p.csv"))
    yield "`columns`", run("columns", path)
    yield "`grow` to JSON and PNG", run("grow", path, "-o", tree, "-o", picture)
    yield "`predict`", run("predict", tree, path, "-o", predicted)
    yield "`compare` id3, c45", run("compare", path, "--strategy", "id3", "--strategy", "c45")


def in_the_window(window, path):
    state = window.state

    def is_busy(*lanes):
        return any(request.lane.startswith(lanes) for request in state.worker.requests)

    def until(is_done, start=lambda: None):
        return seconds(lambda: (start(), wait_until(is_done), QApplication.processEvents()))

    def shown(lane, start):
        taken = until(lambda: not is_busy(lane), start)
        # The status bar's cross-validation would share the cores with the next measurement.
        state.worker.cancel("accuracy")
        return taken

    window.view("tree")
    window.view("why")
    first = until(lambda: state.tree, partial(window.files.open, path))
    yield "open to first tree", first
    yield "open to auto's tree", first + until(lambda: state.is_tree_current)
    yield "ID3", shown("state.tree", partial(state.set_settings, settings_for("id3")))
    shown("why", lambda: None)
    yield "Why, at a child", shown("why", partial(state.select_node, 1))
    for name in ("Bits", "Segments"):
        yield name, shown(name.lower(), partial(window.view, name.lower()))
    shown("segments.findings", partial(window.view, "findings"))  # it opened with Segments
    drag = partial(window.view("findings").chart.dragged.emit, 0.2)
    yield "light the top 20%", until(lambda: state.picked is not None, drag)
    window.view("data")
    window.view("tree")
    state.undo()  # or closing would ask about unsaved work
    window.files.close_document()
    wait_until_idle(window.state.worker)


def write_csv(X, y, path):
    labels = np.char.add("class ", np.asarray(y, str))
    X.assign(y=labels).to_csv(path, index=False, float_format="%.6g")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", action="append", help="a table's name")
    args = parser.parse_args()
    tables = {
        "warm-up": partial(workloads.mixed, 300),
        "nursery": partial(workloads.public, args.data / "uci" / "nursery.arff"),
        "N": workloads.nominal,
        "F": workloads.numeric,
        **workloads.AWKWARD,
    }
    names = [name for name in tables if name == "warm-up" or name in (args.only or tables)]
    times = {}
    with opened_window() as (window, folder):
        path = folder / "table.csv"
        for name in names:
            X, y = tables[name]()
            write_csv(X, y, path)
            for interface, timed in (
                ("Python", in_python(X, y, path)),
                ("Command line", on_the_command_line(path)),
                ("Window", in_the_window(window, path)),
            ):
                for feature, taken in timed:
                    times.setdefault((interface, feature), []).append(milliseconds(taken))
                    print(name, interface, feature, milliseconds(taken), file=sys.stderr)
    rows = ([*key, *row[1:]] for key, row in times.items())
    print_table("Every feature, in ms", ["Interface", "Feature", *names[1:]], rows)


if __name__ == "__main__":
    main()
