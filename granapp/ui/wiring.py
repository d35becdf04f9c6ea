"""Puts each view in its place. Only this module imports them all, so it is loaded late."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.project.loading import load_from_study
from granapp.project.study import Source
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.session.state import State
from granapp.ui.shell.files import Files
from granapp.ui.shell.menus import Menus
from granapp.ui.shell.navigation import Navigation
from granapp.ui.shell.preferences import Preferences
from granapp.ui.shell.status_bar import StatusBar
from granapp.ui.shell.workspace import Workspace
from granapp.ui.views.compare.view import CompareView
from granapp.ui.views.costs.panel import CostsPanel, costs_apply
from granapp.ui.views.data.assumed_line import AssumedLine
from granapp.ui.views.data.columns_panel import ColumnsPanel
from granapp.ui.views.data.data_view import DataView
from granapp.ui.views.data.hold_out_line import HoldOutLine
from granapp.ui.views.data.preparing.filter_chip import FilterChip
from granapp.ui.views.data.preparing.preparer import Preparer
from granapp.ui.views.data.preparing.steps_view import StepsView, steps_of
from granapp.ui.views.data.replacer import Replacer
from granapp.ui.views.data.target_chooser import TargetChooser
from granapp.ui.views.data.target_notices import GuessNotice, LeakNotice
from granapp.ui.views.export_menu import ExportActions
from granapp.ui.views.inspect.bits_panel import BitsPanel
from granapp.ui.views.inspect.steer.steerer import Steerer
from granapp.ui.views.inspect.why_panel import WhyPanel
from granapp.ui.views.map.view import MapView, map_applies
from granapp.ui.views.predict.predict_dialog import PredictAction
from granapp.ui.views.predict.what_if import WhatIf
from granapp.ui.views.score_label import AccuracyLabel
from granapp.ui.views.search.opener import SearchOpener
from granapp.ui.views.search.view import SearchView
from granapp.ui.views.segments.findings import FindingsOpener, FindingsPanel
from granapp.ui.views.segments.view import SegmentsView
from granapp.ui.views.study.window import StudyWindow
from granapp.ui.views.tree.view import TreeView
from granapp.ui.views.tune.view import TuneView

Drawn = TypeVar("Drawn", TreeView, CompareView)

_PAPERS_STRATEGIES = ("id3", "kendall", "kendall-plus", "lookahead")


def study_window(
    state: State, files: Files, view: Callable[[str], Any], parent: QWidget
) -> StudyWindow:
    def show_comparison(place: int) -> None:
        compare = view("compare")
        compare.model.select(place)
        compare.setFocus()  # or the workspace would get it, and hand it to the Tree tab
        parent.raise_()
        parent.activateWindow()

    def open_cell(source: Source, place: int) -> None:
        load = partial(load_from_study, window.runner.study, source)
        files.open_in_study(source.path.name, load, partial(show_comparison, place))

    window = StudyWindow(state, open_cell, parent)
    return window


def _with_remembered_look(view: Drawn, key: str) -> Drawn:
    button = view.look_button
    button.restore(Preferences().text(key))
    button.changed.connect(lambda _: Preferences().set(key, button.saved))
    return view


def wire(
    state: State,
    workspace: Workspace,
    menus: Menus,
    status_bar: StatusBar,
    study: Callable[..., None],
) -> None:
    target, columns = TargetChooser(state), ColumnsPanel(state)
    hold_out, assumed = HoldOutLine(state, workspace), AssumedLine(state, workspace)
    workspace.left.insertWidget(0, target)
    workspace.left.insertWidget(2, hold_out)
    workspace.left.addWidget(columns, 1)
    workspace.notices.addWidget(GuessNotice(state, workspace))
    workspace.notices.addWidget(LeakNotice(state, workspace))
    workspace.strip.row.addWidget(assumed, 1)
    predict = PredictAction(state, workspace)

    def selected_column() -> str | None:
        is_in_grid = data.is_built and workspace.window().focusWidget() is data.view.grid
        return (data.view if is_in_grid else columns).current_name

    preparer = Preparer(state, menus.data, selected_column, workspace.view, workspace)
    menus.data.addActions([assumed.action, hold_out.action, predict])
    menus.data.addSeparator()
    assumed.add_link(Replacer(state, menus.data, workspace).button)
    menus.add_tool(predict)

    def has_papers_strategy() -> bool:
        return state.settings.strategy in _PAPERS_STRATEGIES

    # Built at once, because the menus need it.
    tree_view = workspace.centre.add(
        "tree",
        tr("Tree"),
        tr("The grown tree"),
        lambda: _with_remembered_look(TreeView(state, menus.tree), "look/tree"),
    ).view
    compare = workspace.centre.add(
        "compare",
        tr("Compare"),
        tr("Strategies side by side, with cross-validated scores"),
        lambda: _with_remembered_look(
            CompareView(state, workspace.view, menus.export, study), "look/compare"
        ),
        crowds_out=("below", "right"),
    )
    workspace.centre.add(
        "tune",
        tr("Tune"),
        tr("A map of lookahead's η and Base"),
        lambda: TuneView(state),
        crowds_out=("below", "right"),
        applies=has_papers_strategy,
    )
    workspace.centre.add(
        "map",
        tr("Map"),
        tr("The rows on two columns, over the tree's regions"),
        lambda: MapView(state),
        applies=partial(map_applies, state),
    )
    status_bar.add_figure(AccuracyLabel(state))

    def current_canvas() -> TreeCanvas:
        return compare.view.trees.selected.canvas if compare.isVisible() else tree_view.canvas

    def comparison() -> QAction | None:
        return compare.view.export_menu.picture if compare.isVisible() else None

    ExportActions(state, current_canvas, comparison, menus.export, workspace.centre, workspace)

    below = workspace.below
    data = below.add(
        "data", tr("Data"), tr("The rows at the selected node"), lambda: DataView(state)
    )
    segments = below.add(
        "segments", tr("Segments"), tr("Each leaf's rule and figures"), lambda: SegmentsView(state)
    )
    below.add("what-if", tr("What if"), tr("Set values, and see their path"), lambda: WhatIf(state))

    steerer = Steerer(state, workspace)
    steerer.attach(menus.tree.addMenu(tr("St&eer the selected node")))
    preparer.add_node_action(menus.tree)
    workspace.right.add(
        "why", tr("Why"), tr("Why the selected node split"), lambda: WhyPanel(state, steerer)
    )
    bits = workspace.right.add(
        "bits",
        tr("Bits"),
        tr("The selected node as bitsets"),
        lambda: BitsPanel(state),
        applies=lambda: state.dataset and state.dataset.schema.classes,
    )
    findings = workspace.right.add(
        "findings",
        tr("Findings"),
        tr("The gains chart and column importance"),
        lambda: FindingsPanel(state),
    )
    FindingsOpener(state, below, segments, workspace.right, findings)
    workspace.right.add(
        "costs",
        tr("Costs"),
        tr("The cost of mistakes, and the cut-off"),
        lambda: CostsPanel(state),
        applies=partial(costs_apply, state),
    )

    search = workspace.below.add(
        "search",
        tr("Search"),
        tr("The search's progress, and the trees to pick from"),
        lambda: SearchView(state),
        applies=lambda: STRATEGIES[state.settings.strategy].rule is None,
    )
    SearchOpener(state, workspace.below, search, partial(workspace.show_for_now, "below"))
    below.add(
        "steps",
        tr("Steps"),
        tr("How the table was prepared"),
        lambda: StepsView(state),
        applies=partial(steps_of, state),
    )

    def show_granularity() -> None:
        columns.show_figures(has_papers_strategy() or bits.isVisible())

    workspace.arranged.connect(show_granularity)
    workspace.strategy_panel.settingsShown.connect(show_granularity)
    workspace.finish()
    navigation = Navigation(state, workspace, menus, target.target, columns.list)
    FilterChip(state, menus.toolbar, navigation.toggles["left"], status_bar)
