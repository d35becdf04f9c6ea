"""How soon a source install shows its window and a tree, with and without cached kernels.

    python -m benchmarks.launching

It needs a display; `xvfb-run` will do. Each launch is a new process that opens a sample at once.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.measuring import print_table

_LAUNCHES = 3


def _launch_here(goes_on: bool) -> dict[str, float]:
    """Starts as `granapp` does, and gives the time at which each thing was there."""
    from granapp.cli import collect_garbage_rarely

    collect_garbage_rarely()
    from PySide6.QtWidgets import QApplication

    from benchmarks.painting import when_painted, when_tree_is_painted
    from bundling.waiting import spin, wait_until
    from granapp.tables.samples import SAMPLES
    from granapp.ui.app import launch

    QApplication([])
    window = launch()
    state = window.state
    moments = {"window": when_painted(window.start_screen.open_button, lambda: True)}
    window.files.open_sample(next(each for each in SAMPLES if each.path.stem == "tic-tac-toe"))
    wait_until(lambda: window.workspace)
    moments["tree"] = when_tree_is_painted(window)
    if goes_on:
        from granapp.engine.runtime.kernel_cache import completion_mark

        window.view("why")
        spin(20)
        wait_until(lambda: not any(each.lane.startswith("why") for each in state.worker.requests))
        moments["why"] = time.time()
        wait_until(lambda: state.validation.repeats)
        moments["score"] = time.time()
        wait_until(completion_mark().exists)
        moments["all"] = time.time()
    window.close()
    return moments


def _launch(until: str, kernels: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as profile:
        start = time.time()
        output = subprocess.check_output(
            [sys.executable, "-m", "benchmarks.launching", until],
            env=os.environ | {"GRANAPP_PROFILE": profile, "GRANAPP_KERNEL_CACHE": kernels},
        )
    return {name: moment - start for name, moment in json.loads(output).items()}


def launches() -> tuple[dict[str, float], dict[str, float]]:
    """Seconds from the first launch until the window, the tree, Why, the score and all kernels,
    and the median seconds from a later one until the window and the tree."""
    with tempfile.TemporaryDirectory() as kernels:
        first = _launch("--all", kernels)
        later = [_launch("--tree", kernels) for _ in range(_LAUNCHES)]
    return first, {name: statistics.median(each[name] for each in later) for name in later[0]}


if __name__ == "__main__":
    if sys.argv[1:] in (["--all"], ["--tree"]):
        print(json.dumps(_launch_here(goes_on=sys.argv[1] == "--all")))
    else:
        rows = (
            [name, *(f"{seconds:.2f}" for seconds in times.values()), *["–"] * (5 - len(times))]
            for name, times in zip(("Empty", "Filled"), launches(), strict=True)
        )
        headings = ("Kernel cache", "Window", "Tree", "Why", "Score", "All kernels")
        print_table("Seconds from the launch", headings, rows)
