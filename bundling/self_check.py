"""`granapp --self-check FOLDER`: opens each page of the window and writes a report."""

import json
import os
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from bundling.waiting import wait_until, wait_until_idle
from granapp.tables.samples import SAMPLES
from granapp.ui.app import launch
from granapp.ui.main_window import MainWindow
from granapp.ui.shell.language import LANGUAGES
from granapp.ui.widgets import theme

_TIMED_SAMPLE = "tic-tac-toe"


def check(folder: Path, is_launch_only: bool = False) -> int:
    """Write report.json, and a screenshot of each page, into `folder`. Return the exit status."""
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["GRANAPP_PROFILE"] = os.devnull  # the user's own settings stay out of it
    errors: list[str] = []
    report: dict[str, Any] = {"errors": errors}
    application = QApplication(sys.argv[:1])
    report["platform"] = application.platformName()
    window = launch()
    sys.excepthook = lambda *error: errors.append("".join(traceback.format_exception(*error)))
    window.state.failed.connect(errors.append)
    try:
        report["moments"] = _paint_times(window)
        if not is_launch_only:
            report["has_icon"] = not theme.icon("granapp").pixmap(16).isNull()
            report["pages"] = _visit_pages(window, folder)
            report["manual"] = window.show_manual().text.toPlainText()
            window.manual.close()
            report["leaves"] = _open_samples(window)
            report["first_menu"] = _switch_languages(window, folder)
    except Exception:
        errors.append(traceback.format_exc())
    window.close()
    (folder / "report.json").write_text(json.dumps(report, indent=2), encoding="utf-8")
    print(*errors, sep="\n", end="", file=sys.stderr)
    return 1 if errors else 0


def _paint_times(window: MainWindow) -> dict[str, float]:
    """Return the times at which the window and a sample's tree were first painted."""
    wait_until(window.windowHandle().isExposed)
    window.repaint()
    shown = time.time()
    window.files.open_sample(next(each for each in SAMPLES if each.path.stem == _TIMED_SAMPLE))
    wait_until(lambda: window.workspace and window.state.tree and window.state.is_tree_current)
    canvas = window.view("tree").canvas
    wait_until(lambda: canvas.scene)
    window.repaint()
    return {"window": shown, "tree": time.time()}


def _visit_pages(window: MainWindow, folder: Path) -> list[str]:
    keys = [page.key for _, page in window.build_workspace().pages()]
    for key in keys:
        window.view("tree")
        window.view(key)
        wait_until_idle(window.state.worker)
        window.grab().save(str(folder / f"{key}.png"))
    return keys


def _open_samples(window: MainWindow) -> dict[str, int]:
    leaves = {}
    for sample in SAMPLES:
        window.files.open_sample(sample)
        wait_until_idle(window.state.worker)
        assert window.state.tree is not None
        leaves[sample.path.stem] = window.state.tree.n_leaves
    return leaves


def _switch_languages(window: MainWindow, folder: Path) -> dict[str, str]:
    titles = {}
    for code in LANGUAGES:
        window.set_language(code)
        wait_until_idle(window.state.worker)
        window.grab().save(str(folder / f"{code}.png"))
        titles[code] = window.menuBar().actions()[0].text()
    return titles
