import random

from PySide6.QtWidgets import QApplication

from benchmarks.monkey import Monkey
from granapp.engine.messages import use_translator
from granapp.tables.samples import SAMPLES
from tests.ui.driving import open_file


def test_random_use_shows_nothing_stale_and_leaks_no_thread(qtbot, tmp_path):
    files = [sample.path for sample in SAMPLES]
    monkey = Monkey(random.Random(0), files, ["id3", "kendall", "lookahead", "c45"], tmp_path)
    try:
        for step in range(150):
            monkey.act()
            if step % 25 == 0:
                monkey.check_at_rest()
    finally:
        monkey.close_while_busy()
        use_translator(str)
    assert monkey.trees_regrown > 0


def test_views_that_were_built_and_never_shown_belong_to_the_window(qtbot, window):
    open_file(qtbot, window, SAMPLES[0].path)
    before = set(QApplication.topLevelWidgets())
    assert [page.view for _, page in window.workspace.pages()]
    new = set(QApplication.topLevelWidgets()) - before
    own = [widget for widget in new if type(widget).__module__.startswith("granapp")]
    assert not [widget for widget in own if widget.parent() is None]
