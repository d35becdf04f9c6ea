"""Random slider moves, file changes, cancels and closes, all in the middle of work.

    python -m benchmarks.stress [DATA] [--actions 5000] [--seed 0]

DATA adds uci/nursery.arff and uci/adult-train.csv to the samples. The exit status is 1 after an
exception, a stale result, a leaked thread or widget, or memory that keeps growing. It needs Linux.
"""

import argparse
import ctypes
import gc
import os
import random
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox
from shiboken6 import delete

from benchmarks.measuring import resident_megabytes
from bundling.waiting import spin, wait_until
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.edits.actions import Edit, Edits, Prune
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.tables.samples import SAMPLES
from granapp.ui.main_window import MainWindow
from granapp.ui.session.state import State

ROUNDS = 10  # each has a window of its own
# What is left once a window is closed, and by how much the second half may add to it.
LEFT_OVER = {
    "Threads left": 0,
    "Widgets left": 0,
    "Trees left": 0,
    "MB resident": 30,
    "MB allocated": 30,
}


class Monkey:
    """Uses one window at random, and checks what it shows."""

    def __init__(self, chance: random.Random, files: list[Path], strategies: list[str]) -> None:
        self.chance, self.files, self.strategies = chance, files, strategies
        self.state = State()
        self.window = MainWindow(self.state)
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.trees_seen = self.trees_regrown = 0
        self.state.treeChanged.connect(self.check_shown)
        self.window.files.open_sample(SAMPLES[0])
        wait_until(lambda: self.state.tree)
        self.workspace = self.window.build_workspace()

    def act(self) -> None:
        weights = {
            self.move_slider: 30,
            self.choose_strategy: 10,
            self.limit_depth: 4,
            self.select: 12,
            self.turn_page: 8,
            self.change_target: 4,
            self.edit: 2,
            self.state.undo: 5,
            self.state.redo: 3,
            self.window.status_bar.cancel_work: 7,
            self.open_file: 6,
            self.window.files.close_document: 0.5,
            self.switch_language: 0.3,
            self.check_at_rest: 2,
        }
        self.chance.choices(list(weights), list(weights.values()))[0]()
        spin(self.chance.choice((0, 0, 1, 5, 20)))
        for question in self.window.findChildren(QMessageBox):
            question.button(QMessageBox.StandardButton.Discard).click()

    def move_slider(self) -> None:
        form = self.workspace.strategy_panel.form
        form.buttons["lookahead"].click()
        slider = form.editors[self.chance.choice(("eta", "base"))].slider
        slider.setSliderDown(self.chance.random() < 0.7)
        slider.setValue(self.chance.randint(0, 100))

    def choose_strategy(self) -> None:
        self.workspace.strategy_panel.form.buttons[self.chance.choice(self.strategies)].click()

    def limit_depth(self) -> None:
        self.workspace.strategy_panel.form.editors["max_depth"].box.setValue(
            self.chance.randint(-1, 6)
        )

    def select(self) -> None:
        if self.state.tree and self.state.table:
            self.state.select_node(self.chance.randrange(self.state.tree.n_nodes))
            self.state.select_row(self.chance.randrange(self.state.table.n_rows))

    def turn_page(self) -> None:
        self.window.view(self.chance.choice(self.workspace.pages())[1].key)

    def change_target(self) -> None:
        if self.state.table:
            name = self.chance.choice(self.state.table.columns).name
            self.state.change_table(lambda table: table.with_target(name))

    def edit(self) -> None:
        self.state.set_edits(Edits() if self.state.edits else Edits((Edit((), Prune()),)))

    def open_file(self) -> None:
        self.window.files.open(self.chance.choice(self.files))

    def switch_language(self) -> None:
        self.window.set_language(self.chance.choice(("en", "zh_CN")))
        self.workspace = self.window.build_workspace()

    def check_shown(self) -> None:
        state, tree, dataset = self.state, self.state.tree, self.state.tree_dataset
        if tree is not None:
            self.trees_seen += 1
            assert tree.schema == dataset.schema, "a tree is shown with another table's rows"
            assert tree.n_rows[0] == dataset.sample.size
            if not tree.target.is_numeric:
                assert tree.values.of(0).tolist() == dataset.class_counts().tolist()
            assert 0 <= state.node < tree.n_nodes

    def check_at_rest(self) -> None:
        """The tree on show is the one that the controls on show give when it is grown afresh."""
        state = self.state
        if STRATEGIES[state.settings.strategy].rule is None:
            state.stop()  # a search may take long, and stopping it is worth trying too
        wait_until(lambda: not any(r.lane.startswith("state.") for r in state.worker.requests))
        tree, settings = state.tree, self.workspace.strategy_panel.form.settings
        if tree is None or state.document.kept_tree:
            return
        assert state.is_tree_current
        assert settings == state.tree_settings, "the panel shows other settings than the tree's"
        if STRATEGIES[settings.strategy].rule:
            fresh = grow_with_edits(state.table.dataset(), settings, state.edits, Job())
            assert np.array_equal(tree.values.dense(), fresh.values.dense()), (
                "a stale tree is on show"
            )
            self.trees_regrown += 1
        if state.shown_rows is not None:
            assert state.shown_rows.sum() == tree.n_rows[state.node], "stale rows are on show"

    def close_while_busy(self) -> None:
        self.move_slider()
        self.open_file()
        threads = self.state.worker._threads
        while not self.window.close():
            for question in self.window.findChildren(QMessageBox):
                question.button(QMessageBox.StandardButton.Discard).click()
            spin(0)
        assert not threads, "a thread outlived its window"
        delete(self.window)
        delete(self.state)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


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
    sys.excepthook = lambda *error: errors.append("".join(traceback.format_exception(*error)))
    chance, rows = random.Random(args.seed), []

    print("| Actions | Trees shown | Regrown to check | Errors | " + " | ".join(LEFT_OVER) + " |")
    print("|---" * (4 + len(LEFT_OVER)) + "|")
    with tempfile.TemporaryDirectory() as os.environ["GRANAPP_PROFILE"]:
        for done in range(1, ROUNDS + 1):
            monkey = Monkey(chance, files, list(STRATEGIES))
            for _ in range(args.actions // ROUNDS):
                try:
                    monkey.act()
                except Exception:
                    errors.append(traceback.format_exc())
            monkey.close_while_busy()
            trees = monkey.trees_seen, monkey.trees_regrown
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

    growth = np.subtract(rows[-1], np.max(rows[: ROUNDS // 2], axis=0))
    for (name, limit), amount in zip(LEFT_OVER.items(), growth, strict=True):
        if amount > limit:
            errors.append(f"{name}: the second half added {amount}.")
    print(*dict.fromkeys(errors), sep="\n", file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
