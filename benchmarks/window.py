"""How quick the window is: Auto, sliders, stalls of the event loop, and cancelling.

    python -m benchmarks.window DATA [--part auto|sliders|large|undo] [--rows 1000000]

DATA holds uci/nursery.arff and uci/adult-train.csv. It needs a display; `xvfb-run` will do. Times
are on the clock, with the kernels cached. The large table is workload N, read from a CSV file. The
undo part, which measures memory on workload F, needs Linux.
"""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QTableView

from benchmarks.driving import (
    Action,
    cancel_latency,
    drag_time,
    longest_stall,
    open_with,
    opened_window,
    places,
    settle,
)
from benchmarks.measuring import print_table, resident_megabytes
from benchmarks.painting import when_tree_is_painted
from bundling.waiting import spin, wait_until, wait_until_idle
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.project.lineup import Lineup
from granapp.ui.main_window import MainWindow

PARTS = ("auto", "sliders", "large", "undo")
Row = tuple[str, str, float]  # the kind of figure, what was done, and ms unless the kind is MB
_PAGE_SECONDS = 1.2  # for which a page's work is watched before it is cancelled


def auto_on_adult(window: MainWindow, data: Path) -> Iterator[Row]:
    """From choosing Auto for a newly opened table; the median of three."""
    state, times = window.state, []
    for seed in range(1, 4):
        open_with(window, data / "uci" / "adult-train.csv", "id3")
        wait_until_idle(state.worker)
        start = time.time()
        state.set_settings(settings_for("auto", seed=seed))
        painted = when_tree_is_painted(window)
        wait_until(lambda: state.validation.repeats and not state.worker.is_busy("accuracy"))
        times.append((painted - start, time.time() - start))
    for what, taken in zip(("tree", "score"), zip(*times, strict=True), strict=True):
        yield "Auto", what, 1000 * statistics.median(taken)


def sliders(window: MainWindow, data: Path) -> Iterator[Row]:
    form = window.workspace.strategy_panel.form
    open_with(window, data / "uci" / "nursery.arff", "lookahead")
    for name, go in places(window):
        go()
        settle(window, _PAGE_SECONDS)
        taken = drag_time(window, form.editors["eta"].slider, range(2, 101, 7))
        yield "Slider", f"η on nursery, {name}", taken
    open_with(window, data / "uci" / "adult-train.csv", "auto")
    wait_until_idle(window.state.worker)
    size = form.size_editor.slider
    yield "Slider", "Size on adult", drag_time(window, size, [each.leaves for each in size.curve])
    costs = window.view("costs")
    wait_until(costs.results.table.isVisible)
    wait_until_idle(window.state.worker)
    yield "Slider", "cut-off on adult", drag_time(window, costs.slider.slider, range(-1, -102, -2))


def large(window: MainWindow, n_rows: int, folder: Path) -> Iterator[Row]:
    from benchmarks.workloads import nominal
    from granapp.ui.views.export_menu import ExportActions

    state, path, seeds = window.state, folder / "large.csv", count(1)
    X, y = nominal(n_rows)
    X.assign(y=y).to_csv(path, index=False)

    def write(ending: str, run: Action) -> None:
        with patch.object(QFileDialog, "getSaveFileName", lambda *_: (f"{folder}/a{ending}", "")):
            run()

    def export(ending: str) -> None:
        write(ending, partial(window.findChild(ExportActions).export, ending))

    def sort() -> None:
        window.view("data").findChild(QTableView).sortByColumn(3, Qt.SortOrder.DescendingOrder)

    def grow(strategy: str) -> None:
        window.view("tree")
        state.set_settings(settings_for(strategy, seed=next(seeds)))

    def compare() -> None:
        settings = settings_for("lookahead", seed=next(seeds))
        pair = Configuration("", state.settings), Configuration("new", settings)
        state.set_lineup(Lineup(pair, 0))
        window.view("compare")

    def watched(name: str, start: Action, seconds: float) -> Iterator[Row]:
        yield "Stall", name, longest_stall(window, start, seconds)
        if (latency := cancel_latency(window)) is not None:
            yield "Cancel", name, latency

    writing = {
        **{f"exporting {ending}": partial(export, ending) for ending in (".json", ".svg", ".txt")},
        "saving the project": partial(write, ".granapp", window.files.save_as),
    }
    for name, start in {
        "loading": partial(open_with, window, path, "id3"),
        "growing": partial(grow, "kendall"),
        "selecting a node": partial(state.select_node, 1),
        "sorting": sort,
        **writing,
    }.items():
        yield from watched(name, start, 3)
    for name, go in places(window):
        yield from watched(name, go, _PAGE_SECONDS)

    for name, start in {
        "loading": partial(window.files.open, path),
        **{name: partial(grow, name) for name in STRATEGIES},
        **{name: writing[name] for name in ("exporting .json", "saving the project")},
        "comparing": compare,
        "mapping η and Base": lambda: (grow("id3"), window.view("tune")),
    }.items():
        latencies = []
        for milliseconds in (50, 300, 900):
            with patch.object(type(window.files), "has_unsaved_work", False):
                start()
            spin(milliseconds)
            latencies.append(cancel_latency(window))
            window.view("tree")
            for request in state.worker.requests:
                state.worker.cancel(request.lane)
            wait_until(lambda: state.worker.is_idle)
        if measured := [latency for latency in latencies if latency is not None]:
            yield "Cancel", name, max(measured)


def undo_memory(window: MainWindow, folder: Path, n_toggles: int = 200) -> Iterator[Row]:
    from benchmarks.workloads import numeric
    from granapp.tables.table import Role

    state, path = window.state, folder / "numbers.csv"
    X, y = numeric()
    X.assign(y=y).to_csv(path, index=False)
    open_with(window, path, "id3")
    wait_until_idle(state.worker)
    before, sizes = resident_megabytes(), []
    for step in range(n_toggles):
        old, name = state.table, X.columns[step // 2 % X.shape[1]]
        role = Role.FEATURE if step % 2 else Role.IGNORED
        state.change_table(partial(type(old).with_role, name=name, role=role))
        wait_until(lambda old=old: state.table is not old and state.is_tree_current)
        sizes.append(resident_megabytes())
    wait_until_idle(state.worker)
    yield "MB", f"added by {n_toggles} column toggles", resident_megabytes() - before
    yield "MB", "added, the most after any toggle", max(sizes) - before
    with patch.object(type(window.files), "has_unsaved_work", False):
        window.files.close_document()


def measure(data: Path, parts: Sequence[str], n_rows: int = 1_000_000) -> Iterator[Row]:
    with opened_window() as (window, folder):
        if "undo" in parts:
            yield from undo_memory(window, folder)
        if "auto" in parts:
            yield from auto_on_adult(window, data)
        if "sliders" in parts:
            yield from sliders(window, data)
        if "large" in parts:
            yield from large(window, n_rows, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--rows", type=int, default=1_000_000)
    args = parser.parse_args()
    rows = measure(args.data, args.part or PARTS, args.rows)
    print_table(
        "The window, in ms unless it says MB",
        ("Figure", "What", "Measured"),
        ((kind, what, f"{figure:,.0f}") for kind, what, figure in rows),
    )
