"""Random use of steps, dialogs, panels, exports and files, all in the middle of work.

    python -m benchmarks.stress [DATA] [--actions 5000] [--seed 0]

DATA adds uci/nursery.arff and uci/adult-train.csv to the samples. The exit status is 1 after an
exception, a stale result, a leaked thread or widget, or memory that keeps growing. It needs Linux.
"""

import argparse
import ctypes
import faulthandler
import gc
import os
import random
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

import numpy as np
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import resident_megabytes
from benchmarks.monkey import Monkey
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.model.tree import Tree
from granapp.tables.samples import SAMPLES

ROUNDS = 10  # each has a window of its own
# What is left once a window is closed, and by how much the second half may add to it.
LEFT_OVER = {
    "Threads left": 0,
    "Widgets left": 0,
    "Trees left": 0,
    "MB resident": 30,
    "MB allocated": 30,
}


def resident_after_trim() -> float:
    ctypes.CDLL(None).malloc_trim(0)  # glibc keeps freed memory, which is no leak
    return resident_megabytes()


def allocated_megabytes() -> float:
    """What malloc has handed out: unlike the resident size, without the gaps between blocks."""

    class Figures(ctypes.Structure):
        _fields_ = (("values", ctypes.c_size_t * 10),)

    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Figures
    values = mallinfo().values
    return (values[4] + values[7]) / 1e6  # hblkhd and uordblks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--actions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    files = [sample.path for sample in SAMPLES] + [Path("no such file.csv")]
    if args.data:
        files += [args.data / "uci" / name for name in ("nursery.arff", "adult-train.csv")]
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    errors: list[str] = []

    def report(error: str) -> None:
        if error not in errors:
            print(error, file=sys.stderr, flush=True)  # at once, in case a crash follows
        errors.append(error)

    faulthandler.enable()
    # The offscreen platform warns of each thing that it cannot do with a window.
    qInstallMessageHandler(lambda _, __, text: "This plugin" in text or report(text))
    sys.excepthook = lambda *error: report("".join(traceback.format_exception(*error)))
    chance, rows, counts = random.Random(args.seed), [], Counter[str]()

    print("| Actions | Trees shown | Regrown to check | Errors | " + " | ".join(LEFT_OVER) + " |")
    print("|---" * (4 + len(LEFT_OVER)) + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRANAPP_PROFILE"] = folder
        for done in range(1, ROUNDS + 1):
            monkey = Monkey(chance, files, list(STRATEGIES), Path(folder))
            for _ in range(args.actions // ROUNDS):
                try:
                    monkey.act()
                except Exception:
                    report(traceback.format_exc())
            monkey.close_while_busy()
            trees = monkey.trees_seen, monkey.trees_regrown
            counts += monkey.counts
            del monkey
            gc.collect()
            threads, widgets = len(os.listdir("/proc/self/task")), len(application.allWidgets())
            trees_alive = sum(type(each) is Tree for each in gc.get_objects())
            rows.append(
                (
                    threads,
                    widgets,
                    trees_alive,
                    round(resident_after_trim()),
                    round(allocated_megabytes()),
                )
            )
            figures = (done * args.actions // ROUNDS, *trees, len(errors), *rows[-1])
            print("| " + " | ".join(map(str, figures)) + " |", flush=True)

    print("\n" + ", ".join(f"{name}: {count}" for name, count in counts.most_common()))
    growth = np.subtract(rows[-1], np.max(rows[: ROUNDS // 2], axis=0))
    for (name, limit), amount in zip(LEFT_OVER.items(), growth, strict=True):
        if amount > limit:
            report(f"{name}: the second half added {amount}.")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
