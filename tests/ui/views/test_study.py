import json
import shutil
import zipfile
from xml.etree.ElementTree import parse

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from granapp.engine.errors import InputError
from granapp.engine.growing.catalogue import settings_for
from granapp.project import testing as project_testing
from granapp.project.project_file import load_project
from granapp.resource_files import resource
from tests.ui.driving import open_file, open_sample, settle
from tests.ui.views.test_compare import LEFT, click_cell, column_of

NAMES = ["iris.csv", "monks-1.arff", "monks-2.arff"]


def lines(study):
    items = study.grid.items
    columns = range(items.columnCount())
    return [[items.item(row, each).text() for each in columns] for row in range(items.rowCount())]


@pytest.fixture
def study(qtbot, window, tmp_path, monkeypatch):
    """A finished study of a folder with three tables and a bad file. No table is open."""
    folder = tmp_path / "tables"
    folder.mkdir()
    for name in NAMES:
        shutil.copy(resource("samples", name), folder)
    (folder / "empty.csv").touch()
    window.menus.study.trigger()
    settle(qtbot, window.state)
    study = window.study_window
    study.runner.change(
        study.runner.study.with_design((), project_testing.Testing(n_folds=3, repeats=1))
    )
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    qtbot.mouseClick(study.folder_button, LEFT)
    settle(qtbot, window.state)
    return study


def open_cell(qtbot, window, row, column):
    click_cell(qtbot, window.study_window.grid, row, column)
    qtbot.keyClick(window.study_window.grid, Qt.Key.Key_Return)
    settle(qtbot, window.state)


def test_a_folder_gives_a_grid_ranks_and_a_diagram(study):
    assert [line[0] for line in lines(study)] == [*NAMES, "Mean", "Mean rank", "empty.csv"]
    assert "empty" in lines(study)[-1][2]
    assert "Over 3 tables" in study.conclusion.text()
    assert study.pairs.items.rowCount() == 3
    assert study.diagram.height() > 50
    assert not study.run_button.isVisible()


def test_a_cell_opens_its_comparison_with_the_same_scores(qtbot, window, study):
    before = lines(study)
    open_cell(qtbot, window, 1, 3)
    view = window.workspace.centre.currentWidget().view
    assert (window.state.table.name, view.model.current) == (NAMES[1], 1)
    assert column_of(view, "Accuracy") == before[1][2:]
    assert lines(study) == before
    assert window.files.has_unsaved_work  # the study still is


def test_a_cell_asks_before_it_drops_unsaved_work(qtbot, window, study):
    open_cell(qtbot, window, 0, 2)
    window.state.set_settings(settings_for("id3", max_depth=2))
    open_cell(qtbot, window, 1, 2)
    assert window.state.table.name == NAMES[0]
    window.findChild(QMessageBox).reject()
    window.state.undo()
    assert window.state.document.study is study.runner.study


def test_it_can_be_stopped_and_goes_on_where_it_was(qtbot, state, study):
    done = dict(study.runner.study.results)
    qtbot.mouseClick(study.samples_button, LEFT)
    qtbot.mouseClick(study.run_button, LEFT)
    settle(qtbot, state)
    assert (study.run_button.text(), lines(study)[-1][2]) == ("Go on", "Not scored yet")
    qtbot.mouseClick(study.run_button, LEFT)
    settle(qtbot, state)
    assert not study.runner.study.pending
    assert all(study.runner.study.results[each].entries is done[each].entries for each in done)


def test_the_measure_recomputes_nothing_and_a_target_can_be_changed(qtbot, state, study):
    qtbot.keyClicks(study.measure, "AUC")
    assert not state.worker.is_busy("study")
    assert (lines(study)[0][-1], "by AUC" in study.conclusion.text()) == ("0.500", True)
    grid = study.grid
    grid.customContextMenuRequested.emit(grid.visualRect(grid.items.index(1, 1)).center())
    action = grid.menu.actions()[1].menu().actions()[-1]
    action.trigger()
    name = action.text()
    grid.menu.close()
    settle(qtbot, state)
    assert lines(study)[1][:2] == [NAMES[1], name]


def test_it_is_saved_without_a_table_and_opens_without_its_files(
    qtbot, window, study, tmp_path, monkeypatch
):
    before, path = lines(study), tmp_path / "study.granapp"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    window.menus.save.trigger()
    settle(qtbot, window.state)
    window.menus.close.trigger()
    assert lines(study) == []
    study.close()
    shutil.rmtree(tmp_path / "tables")
    open_file(qtbot, window, path)
    assert (study.isVisible(), lines(study), window.files.has_unsaved_work) == (True, before, False)

    index = json.loads(zipfile.ZipFile(path).read("project.json"))
    index["study"]["tables"][1]["scores"]["entries"][0]["accuracy"] = "high"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("project.json", json.dumps(index))
    with pytest.raises(InputError, match="damaged"):
        load_project(path)


def test_scores_and_the_diagram_are_exported(qtbot, state, study, tmp_path, monkeypatch):
    for action, name in ((study.export_menu.scores, "s.tex"), (study.export_menu.diagram, "d.svg")):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_, n=name: (str(tmp_path / n), "")
        )
        action.trigger()
        settle(qtbot, state)
    ranks = lines(study)[4][2:5]
    assert " & ".join(["Mean rank", *ranks]) in (tmp_path / "s.tex").read_text("utf-8")
    texts = [
        "".join(each.itertext()).strip()
        for each in parse(tmp_path / "d.svg").iterfind(".//{*}text")
    ]
    assert f"Kendall ({ranks[1]})" in texts
    for name, start in (
        ("d.png", b"\x89PNG"),
        ("d.pdf", b"%PDF"),
        ("d.csv", b"Strategy,Mean rank"),
    ):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_, n=name: (str(tmp_path / n), "")
        )
        study.diagram.menu.save()
        settle(qtbot, state)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert study.message.text() == "Exported d.csv."


def test_compare_hands_over_its_trees_and_its_test(qtbot, window):
    open_sample(qtbot, window, "watermelon")
    view = window.view("compare")
    view.model.remove(1)
    view.testing_bar.folds.setValue(4)
    qtbot.mouseClick(view.scores.study_button, LEFT)
    study = window.study_window.runner.study
    assert ([c.name for c in study.configurations], study.testing.n_folds) == (
        ["ID3", "Lookahead"],
        4,
    )


def test_a_change_of_language_keeps_the_scores(qtbot, window, study):
    before = lines(study)[:3]
    window.set_language("zh_CN")
    settle(qtbot, window.state)
    assert (window.study_window.isVisible(), lines(window.study_window)[:3]) == (True, before)
