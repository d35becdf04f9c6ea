"""Uses one window at random, and checks what it shows."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QMenu,
    QMessageBox,
    QPushButton,
)
from shiboken6 import delete, isValid

from benchmarks.random_changes import random_change
from benchmarks.random_controls import trigger_an_action, use_a_control
from bundling.waiting import spin, wait_until
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.growing.edits.actions import Edit, Edits, Prune
from granapp.engine.growing.edits.steered import grow_with_edits
from granapp.engine.model.predict import route
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.project.project_file import save_project
from granapp.tables.formulas.writing import name_text
from granapp.tables.matching import read_new_rows
from granapp.tables.origin import ReadOptions
from granapp.tables.samples import SAMPLES
from granapp.ui.charts.menu import ChartMenu
from granapp.ui.main_window import MainWindow
from granapp.ui.session.state import State


class Monkey:
    def __init__(
        self, chance: random.Random, files: list[Path], strategies: list[str], folder: Path
    ) -> None:
        """Whatever it saves goes into `folder`."""
        self.folder, self.counts = folder, Counter[str]()
        self.file_dialogs = patch.multiple(
            QFileDialog,
            getOpenFileName=self._file_to_open,
            getSaveFileName=self._file_to_save,
            getOpenFileNames=lambda *_: ([], ""),
            getExistingDirectory=lambda *_: "",
        )
        self.file_dialogs.start()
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
            self.move_slider: 12,
            self.choose_strategy: 6,
            self.limit_depth: 4,
            self.select: 8,
            self.turn_page: 10,
            self.change_target: 2,
            self.change_table: 14,
            self.set_costs: 2,
            self.use_panel: 20,
            self.use_menu: 10,
            self.export_chart: 3,
            self.save_and_reopen: 1,
            self.edit: 2,
            self.state.undo: 5,
            self.state.redo: 3,
            self.window.status_bar.cancel_work: 4,
            self.open_file: 2,
            self.window.files.close_document: 0.5,
            self.switch_language: 0.3,
            self.check_at_rest: 5,
        }
        action = self.chance.choices(list(weights), list(weights.values()))[0]
        self.counts[action.__name__] += 1
        action()
        spin(self.chance.choice((0, 0, 1, 5, 20)))
        self.answer()

    def answer(self) -> None:
        """Fill in each open dialog at random, and apply it."""
        for menu in filter(QMenu.isVisible, self.window.findChildren(QMenu)):
            menu.close()
        while dialog := next(
            filter(QDialog.isVisible, self.window.findChildren(QDialog)[::-1]), None
        ):
            self.counts[type(dialog).__name__] += 1
            if isinstance(dialog, QMessageBox):
                (dialog.button(QMessageBox.StandardButton.Discard) or dialog.buttons()[0]).click()
                continue
            for _ in range(self.chance.randint(1, 5)):
                if isValid(dialog) and dialog.isVisible():
                    use_a_control(dialog, self._texts(), self.chance)
                    spin(self.chance.choice((0, 5, 30)))
            if isValid(dialog) and dialog.isVisible():
                buttons = dialog.findChildren(QPushButton)
                for button in [each for each in buttons if each.isDefault()][:1]:
                    button.click()
                self._wait_for("data.")
            if isValid(dialog):
                dialog.reject()

    def _texts(self) -> list[str]:
        columns = self.state.table.columns if self.state.table else ()
        names = [name_text(c.name) for c in columns if c.name.isascii()] or ["x"]
        one, other = self.chance.choices(names, k=2)
        return ["1", "2.5", "3, 5", "new", "(", one, f"{one} > 3", f"{one} = {other}"]

    def _wait_for(self, lane: str) -> None:
        wait_until(lambda: not any(r.lane.startswith(lane) for r in self.state.worker.requests))

    def _file_to_open(self, *_: object) -> tuple[str, str]:
        own = self.state.table and self.state.table.path
        return str(
            own if own and self.chance.random() < 0.8 else self.chance.choice(self.files)
        ), ""

    def _file_to_save(self, _: object, title: str, suggested: str, kinds: str) -> tuple[str, str]:
        self.counts["files saved"] += 1
        return str(self.folder / f"saved{Path(suggested).suffix}"), ""

    def change_table(self) -> None:
        self.state.change_table(random_change(self.chance.random()))

    def set_costs(self) -> None:
        if self.state.dataset and len(classes := self.state.dataset.schema.classes) > 1:
            costs = self.chance.choice(((), ((*self.chance.sample(classes, 2), 5.0),)))
            self.state.set_settings(replace(self.state.settings, costs=costs))

    def use_panel(self) -> None:
        use_a_control(self.workspace, self._texts(), self.chance)

    def use_menu(self) -> None:
        menus = self.window.menus
        trigger_an_action(
            self.chance.choice((menus.data, menus.data, menus.tree, menus.export)), self.chance
        )
        self._wait_for("data.")

    def export_chart(self) -> None:
        if charts := ChartMenu.shown_in(self.workspace):
            menu = self.chance.choice(charts).build(self.window)
            trigger_an_action(menu, self.chance)
            menu.deleteLater()

    def save_and_reopen(self) -> None:
        self._wait_for("shell.")  # or a file that is still opening would replace the project
        self.answer()
        self.check_at_rest()
        before, path = self.state.tree, self.folder / "reopened.granapp"
        if before is None or STRATEGIES[self.state.settings.strategy].rule is None:
            return
        save_project(path, self.state.document)
        self.window.files.open(path)
        self._wait_for("shell.")
        self.answer()
        self.check_at_rest()
        assert self.state.tree is not before, "the project did not open"
        assert self.state.tree.schema == before.schema, "a project opened with other columns"
        assert _are_alike(self.state.tree, before), "a project opened with another tree"
        self.counts["projects reopened"] += 1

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
                assert np.allclose(tree.values.of(0), dataset.class_counts(), rtol=1e-12, atol=0)
            assert 0 <= state.node < tree.n_nodes

    def check_at_rest(self) -> None:
        """The tree on show is the one that the controls on show give when it is grown afresh."""
        state = self.state
        if STRATEGIES[state.settings.strategy].rule is None:
            state.stop()  # a search may take long, and stopping it is worth trying too
        self._wait_for("state.")
        tree, settings = state.tree, self.workspace.strategy_panel.form.settings
        if tree is None or state.document.kept_tree:
            return
        assert state.is_tree_current
        assert settings == state.tree_settings, "the panel shows other settings than the tree's"
        if STRATEGIES[settings.strategy].rule:
            fresh = grow_with_edits(state.table.dataset(), settings, state.edits, Job())
            assert _are_alike(tree, fresh), "a stale tree is on show"
            self.trees_regrown += 1
            self.check_raw_file()
        if state.shown_rows is not None:
            assert state.shown_rows.sum() == tree.n_rows[state.node], "stale rows are on show"

    def check_raw_file(self) -> None:
        """The tree sends the file's raw rows where it sent the prepared ones."""
        table, tree, dataset = self.state.table, self.state.tree, self.state.dataset
        if table.steps and table.path and table.origin.options == ReadOptions():
            raw = read_new_rows(tree.schema, tree.used_columns, table.path, ReadOptions(), Job())
            ends = route(tree, raw.cells, table.n_file_rows)
            ends = ends if table.file_rows is None else ends[table.file_rows]
            assert np.array_equal(ends, route(tree, dataset.cells, dataset.n_rows)), table.steps
            self.counts["raw files predicted"] += 1

    def close_while_busy(self) -> None:
        self.move_slider()
        self.open_file()
        threads = self.state.worker._threads
        while not self.window.close():
            self.answer()
            spin(0)
        self.file_dialogs.stop()
        assert not threads, "a thread outlived its window"
        delete(self.window)
        delete(self.state)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _are_alike(one: Tree, other: Tree) -> bool:
    return np.array_equal(one.n_rows, other.n_rows) and np.allclose(
        one.prediction, other.prediction
    )
