"""Takes the manual's pictures from the real window: `python -m scripts.make_pictures [DATA]`.

The slide is redrawn only if the folder DATA has UCI's adult table, as `uci/adult-train.csv`.
It needs no display, and leaves your own preferences alone.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.grow import grow
from granapp.engine.runtime.job import Job
from granapp.exports.picture_options import PictureOptions
from granapp.resource_files import resource
from granapp.tables.reading import open_table, table_from_text
from granapp.tables.samples import SAMPLES
from granapp.tables.table import Table
from granapp.ui.main_window import MainWindow
from granapp.ui.pictures.devices import image_of
from granapp.ui.pictures.panel import Panel
from granapp.ui.pictures.sheets import sheet_for
from granapp.ui.session.state import State
from granapp.ui.views.data.preparing.formula_dialog import FormulaDialog
from granapp.ui.views.data.preparing.opening import add_formula

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_ADULT_COLUMNS = (
    "age,workclass,fnlwgt,education,education-num,marital-status,occupation,relationship,race,"
    "sex,capital-gain,capital-loss,hours-per-week,native-country,income"
)
_QUIET_TURNS = 25  # long enough for timers and animations


def settle(window: MainWindow) -> None:
    quiet = 0
    while quiet < _QUIET_TURNS:
        QTest.qWait(20)
        quiet = quiet + 1 if window.state.worker.is_idle else 0


def open_sample(window: MainWindow, name: str) -> None:
    window.files.open_sample(next(sample for sample in SAMPLES if sample.path.stem == name))
    settle(window)


def tour(window: MainWindow) -> Iterator[tuple[str, QWidget]]:
    """Takes the steps of docs/tour.md, and gives each picture's name and widget."""
    open_sample(window, "iris")
    window.state.set_settings(settings_for("c45"))
    settle(window)
    window.state.select_node(2)
    yield "window", window

    window.state.select_node(0)
    window.view("map")
    yield "map", window

    window.view("tree")
    add_formula(window.state, window)
    settle(window)
    dialog = window.findChild(FormulaDialog)
    assert dialog is not None
    dialog.resize(dialog.width(), 360)
    dialog.name.setText("petal_area")
    dialog.expression.set_text("petal_length * petal_width")
    yield "formula", dialog
    dialog.reject()

    open_sample(window, "allelectronics")
    window.view("bits")
    window.view("segments")
    yield "bits", window

    open_sample(window, "tic-tac-toe")
    compare = window.view("compare")
    settle(window)
    compare.model.select(1)
    compare.go_to_difference()
    yield "compare", window

    compare.model.select(2)
    window.set_theme("dark")
    window.view("tune")
    yield "tune-dark", window


def exported(data: Path | None) -> Iterator[tuple[str, QImage]]:
    """The exported pictures that the README and the manual show."""

    def drawn(table: Table, strategy: str, **options: object) -> QImage:
        tree = grow(table.dataset(), settings_for(strategy))
        sheet = sheet_for([Panel(tree)], ".png", PictureOptions.of(**options))
        return image_of(sheet.picture, sheet.dpi, Job())

    textbook = open_table(resource("samples", "allelectronics.csv"))
    yield "textbook", drawn(textbook, "id3", figures="entropy", dpi=144)
    game = open_table(resource("samples", "tic-tac-toe.arff"))
    yield "icicle", drawn(game, "id3", page="slide", style="icicle", dpi=108)
    if data:
        rows = (data / "uci" / "adult-train.csv").read_text(encoding="utf-8")
        adult = table_from_text(f"{_ADULT_COLUMNS}\n{rows}", "adult")
        yield "slide", drawn(adult, "auto", page="slide", dpi=144)


def save(image: QImage, path: Path) -> None:
    """With its 256 most common colours, which makes the file much smaller."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    colours, counts = np.unique(np.frombuffer(image.constBits(), np.uint32), return_counts=True)
    palette = colours[np.argsort(-counts, kind="stable")[:256]].tolist()
    if not image.convertToFormat(QImage.Format.Format_Indexed8, palette).save(str(path), quality=0):
        raise OSError(f"Cannot write {path}")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as profile:
        os.environ.update(GRANAPP_PROFILE=profile, QT_QPA_PLATFORM="offscreen")
        application = QApplication([])
        window = MainWindow(State())
        window.set_theme("light")
        window.set_language("en")
        window.showNormal()
        window.resize(1366, 768)
        try:
            for name, widget in tour(window):
                settle(window)
                save(widget.grab().toImage(), PICTURES / f"{name}.png")
            for name, image in exported(Path(sys.argv[1]) if sys.argv[1:] else None):
                save(image, PICTURES / f"{name}.png")
        finally:
            window.state.worker.close()
            window.recovery.close()
            application.quit()


if __name__ == "__main__":
    main()
