"""How soon a tree is on screen, and how smoothly it pans.

python -m benchmarks.canvas DATA_FOLDER

Run it on a display or under Xvfb. Times are wall-clock, and include painting the widget.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF
from PySide6.QtWidgets import QApplication

from benchmarks import workloads
from benchmarks.measuring import seconds
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.model.encode import encode
from granapp.engine.model.tree import Tree
from granapp.exports.picture_options import Form
from granapp.exports.tree_json import load_tree
from granapp.exports.writing import write_export
from granapp.tables.reading import open_table
from granapp.ui.canvas.camera import View
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.canvas.stage import Look
from granapp.ui.session.worker import Worker

IN_WINDOW = (784, 460)  # the canvas in a 1366 × 768 window with all panels open
ALONE = (1366, 660)  # and with all of them hidden
FRAMES = 60


class Bench:
    def __init__(self) -> None:
        self.worker = Worker()
        self.canvas = TreeCanvas(worker=self.worker)
        self.canvas.show()

    def until_painted(self, change: Callable[[], object]) -> float:
        def work() -> None:
            change()
            while not self.worker.is_idle:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            self.canvas.repaint()

        QApplication.processEvents()
        return seconds(work)

    def resize(self, size: tuple[int, int]) -> None:
        self.until_painted(lambda: self.canvas.resize(*size))
        time.sleep(0.2)  # for the window system
        self.until_painted(lambda: None)

    def show(self, tree: Tree) -> float:
        # A copy has none of the figures that a tree caches, like one that was just grown.
        return self.until_painted(lambda: self.canvas.set_tree(replace(tree)))

    def frames_a_second(self, scale: float) -> float:
        """While panning, by 20 pixels a frame, over the level that has the most nodes."""
        scene, stage = self.canvas.scene, self.canvas.stage
        assert scene is not None
        fullest = np.flatnonzero(scene.level == np.bincount(scene.level).argmax())
        middle = scene.card_rect(int(fullest[len(fullest) // 2])).center()
        self.canvas.set_view(View(scale, middle.x(), middle.y()))
        stage.camera.settle()

        def pan() -> None:
            stage.move(lambda camera: camera.pan(QPointF(20, 0)))

        return FRAMES / sum(self.until_painted(pan) for _ in range(FRAMES))


def main(folder: Path) -> None:
    application = QApplication([])
    bench = Bench()
    print("| Canvas | Result |\n|---|---|")

    nursery = open_table(folder / "uci" / "nursery.arff").dataset()
    trees = [grow(nursery, settings_for("lookahead", eta=eta / 40)) for eta in range(41)]
    bench.resize(IN_WINDOW)
    taken = median(bench.show(tree) for tree in trees)
    print(f"| nursery, regrown tree to repainted canvas, median | {taken * 1000:.1f} ms |")

    tree = grow(encode(*workloads.nominal()), settings_for("id3"))
    name = f"{tree.n_nodes:,} nodes"
    bench.resize(ALONE)
    taken = median(bench.show(tree) for _ in range(5))
    print(f"| {name}, grown to on screen as an overview | {taken * 1000:.0f} ms |")
    print(f"| Panning the overview | {bench.frames_a_second(1):.0f} frames/s |")
    taken = bench.until_painted(bench.canvas.unfold_all)
    print(f"| {name}, Unfold all to on screen | {taken * 1000:.0f} ms |")
    whole = bench.canvas.view().scale
    for zoom, scale in (("100%", 1), ("50%", 0.5), ("25%", 0.25), ("1%", 0.01), ("all", whole)):
        rate = bench.frames_a_second(scale)
        print(f"| Panning {name}, all unfolded, zoomed to {zoom} | {rate:.0f} frames/s |")
    for form in (Form.COMPACT, Form.ICICLE):
        taken = bench.until_painted(partial(bench.canvas.set_look, Look(form)))
        print(f"| {name}, to on screen as {form} | {taken * 1000:.0f} ms |")
        rate = FRAMES / sum(bench.until_painted(lambda: None) for _ in range(FRAMES))
        print(f"| Repainting {name} as {form} | {rate:.0f} frames/s |")
    taken = bench.until_painted(partial(bench.canvas.focus_on, 1))
    print(f"| Zooming in on that icicle | {taken * 1000:.0f} ms |")
    bench.until_painted(lambda: bench.canvas.set_tree(None))
    bench.canvas.set_look(Look())
    bench.show(grow(open_table(folder / "uci" / "letter.arff").dataset(), settings_for("id3")))
    bench.until_painted(bench.canvas.unfold_all)
    for scale in (1, 0.5, 0.3, 0.1):
        rate = bench.frames_a_second(scale)
        print(f"| Panning letter, all unfolded, zoomed to {scale:.0%} | {rate:.0f} frames/s |")

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "tree.json")
        print(f"| {name}, saved as JSON | {seconds(lambda: write_export(tree, path)):.1f} s |")
        print(f"| {name}, opened from JSON | {seconds(lambda: load_tree(path)):.1f} s |")
    bench.worker.close()
    application.quit()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
