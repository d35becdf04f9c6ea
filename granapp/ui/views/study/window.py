"""The Study window. It stands beside the main one, and needs no open table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.errors import InputError
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.evaluation.metrics import METRICS, metric_keys
from granapp.engine.evaluation.trials import Method
from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.messages import tr
from granapp.project.study import Source, left_out_text, sources_in
from granapp.tables.samples import SAMPLES
from granapp.text.scoreboard.records import configurations_for
from granapp.text.scoreboard.study import Grid, metrics_of
from granapp.ui.session.state import State
from granapp.ui.views.study.diagram import DiagramView, bars_meaning
from granapp.ui.views.study.exporting import StudyExportMenu
from granapp.ui.views.study.runner import Runner
from granapp.ui.views.study.tables import StudyGrid, TextTable
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.boxes import MetricBox
from granapp.ui.widgets.elided_label import ElidedLabel
from granapp.ui.widgets.open_dialog import file_filter


class StudyWindow(QWidget):
    def __init__(self, state: State, open_cell: Callable[[Source, int], None], parent: QWidget):
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Study of many tables"))
        self.setAcceptDrops(True)
        self.runner = runner = Runner(state, self)
        self.grid, self.pairs = StudyGrid(), TextTable(tr("Wins and losses"))
        self.diagram = DiagramView()
        self.conclusion, self.message = theme.label(wrap=True), theme.label(wrap=True)
        self.hint, self.status = theme.label(role="muted", wrap=True), ElidedLabel("muted")
        self.export_menu = StudyExportMenu(state, self.diagram.menu, self._say, self)
        self.run_button = QPushButton()
        self.run_button.clicked.connect(self._stop_or_go_on)
        self._lay_out(self._commands())
        self.grid.opened.connect(open_cell)
        self.grid.changed.connect(runner.replace)
        runner.changed.connect(self._follow)
        theme.signals.changed.connect(self._follow)
        self.resize(QSize(1200, 680).boundedTo(self.screen().availableSize() - QSize(40, 60)))
        self._say("")
        self._follow()

    def _commands(self) -> QHBoxLayout:
        self.files_button = QPushButton(theme.icon("add"), tr("Add files…"))
        self.folder_button = QPushButton(theme.icon("open"), tr("Add a folder…"))
        self.samples_button = QPushButton(theme.icon("samples"), tr("Add the samples"))
        self.files_button.clicked.connect(self._choose_files)
        self.folder_button.clicked.connect(self._choose_folder)
        self.samples_button.clicked.connect(self._add_samples)
        self.strategies_menu = QMenu(self)
        self.strategies_menu.aboutToShow.connect(self._list_strategies)
        strategies = QPushButton(tr("Strategies"))
        strategies.setMenu(self.strategies_menu)
        self.measure = MetricBox()
        self.measure.activated.connect(self._set_metric)
        self.export_button = QPushButton(theme.icon("export"), tr("Export"))
        self.export_button.setMenu(self.export_menu)
        bar = QHBoxLayout()
        for widget in (self.files_button, self.folder_button, self.samples_button, strategies):
            bar.addWidget(widget)
        bar.addSpacing(14)
        bar.addWidget(theme.label(tr("Rank by"), "muted"))
        bar.addWidget(self.measure)
        bar.addStretch()
        bar.addWidget(self.export_button)
        return bar

    def _lay_out(self, commands: QHBoxLayout) -> None:
        side = QWidget()
        column = QVBoxLayout(side)
        column.setContentsMargins(8, 0, 0, 0)
        for widget in (self.conclusion, self.diagram, self.hint):
            column.addWidget(widget)
        column.addWidget(self.pairs, 1)
        column.addStretch()
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.grid)
        splitter.addWidget(side)
        splitter.setSizes([680, 500])
        foot = QHBoxLayout()
        foot.addWidget(self.status, 1)
        foot.addWidget(self.run_button)
        layout = QVBoxLayout(self)
        layout.addLayout(commands)
        layout.addWidget(self.message)
        layout.addWidget(splitter, 1)
        layout.addLayout(foot)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.runner.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would make the source delete it
        event.accept()
        self._add([url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()])

    def _choose_files(self) -> None:
        kinds = file_filter(tr("Tables"))
        self._add(QFileDialog.getOpenFileNames(self, tr("Add files…"), "", kinds)[0])

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Add a folder…")):
            self._add([folder])

    def _add_samples(self) -> None:
        self.runner.add(Source(sample.file_name, is_sample=True) for sample in SAMPLES)

    def _add(self, paths: list[str]) -> None:
        try:
            sources, left_out = sources_in([Path(each) for each in paths])
        except InputError as error:
            self._say(str(error))
            return
        self._say(left_out_text(left_out) if left_out else "")
        self.runner.add(sources)

    def _say(self, message: str) -> None:
        self.message.setText(message)
        self.message.setVisible(bool(message))

    def _list_strategies(self) -> None:
        self.strategies_menu.clear()
        chosen = self.runner.study.configurations
        usual = configurations_for([settings_for(name) for name in STRATEGIES])
        names, learners = {each.name for each in chosen}, {each.learner for each in chosen}
        for each in (
            *chosen,
            *(c for c in usual if c.name not in names and c.learner not in learners),
        ):
            text = theme.menu_text(each.name)
            action = add_action(self.strategies_menu, text, partial(self._toggle, each))
            action.setCheckable(True)
            action.setChecked(each in chosen)
            action.setEnabled(chosen != (each,))

    def _toggle(self, configuration: Configuration) -> None:
        study = self.runner.study
        others = [each for each in study.configurations if each != configuration]
        wanted = others if configuration in study.configurations else [*others, configuration]
        self.runner.change(study.with_design(wanted, study.testing))

    def _set_metric(self, index: int) -> None:
        study, is_running = self.runner.study, self.runner.is_running
        self.runner.change(
            replace(study, testing=replace(study.testing, metric=self.measure.itemData(index)))
        )
        if not is_running:
            self.runner.stop()

    def _stop_or_go_on(self) -> None:
        if self.runner.is_running:
            self.runner.stop()
        else:
            self.runner.start()

    def _follow(self) -> None:
        study, testing = self.runner.study, self.runner.study.testing
        metrics = metrics_of(study.tables, testing.metric) or [testing.metric or "accuracy"]
        kinds = sorted(METRICS[metric].is_numeric for metric in metrics)
        keys = [key for is_numeric in kinds for key in metric_keys(is_numeric, "cost" in metrics)]
        self.measure.show_metrics(keys, metrics[0])
        grid = Grid.of(study.tables, metrics[0])
        self.grid.show_study(study, grid)
        self.diagram.show_grid(grid)
        self.pairs.fill(grid.pair_titles(), grid.pair_cells())
        self.pairs.setVisible(grid.ranking is not None)
        invitation = tr("Add tables, or drop them here. Each strategy is tested on every table.")
        self.conclusion.setText(grid.conclusion() if study.sources else invitation)
        self.hint.setText(bars_meaning() if grid.ranking else "")
        self.export_menu.follow(study, grid)
        self.export_button.setEnabled(bool(grid.tables))
        self.run_button.setText(tr("Stop") if self.runner.is_running else tr("Go on"))
        self.run_button.setVisible(bool(study.pending))
        method = (
            tr("{count}-fold cross-validation").format(count=testing.n_folds)
            if testing.method is Method.FOLDS
            else tr("{share:.0%} held out").format(share=testing.share)
        )
        words = tr(
            "{done:,} of {count:,} tables · {method}, seed {seed} · Double-click a cell to open "
            "its comparison; right-click to change its target."
        )
        counts = {"done": len(study.results), "count": len(study.sources)}
        self.status.setText(words.format(method=method, seed=testing.seed, **counts))
