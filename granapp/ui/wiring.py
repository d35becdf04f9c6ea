"""Puts each view in its place. It is the only module that knows them all, and loads late."""

from granapp.engine.text import tr
from granapp.ui.accuracy_label import AccuracyLabel
from granapp.ui.canvas import TreeView
from granapp.ui.compare.view import CompareView
from granapp.ui.export.menu import ExportActions
from granapp.ui.inspect.bits_panel import BitsPanel
from granapp.ui.inspect.rule_list import RuleList
from granapp.ui.inspect.why_panel import WhyPanel
from granapp.ui.search.opener import SearchOpener
from granapp.ui.search.view import SearchView
from granapp.ui.shell.menus import Menus
from granapp.ui.shell.status_bar import StatusBar
from granapp.ui.shell.workspace import Workspace
from granapp.ui.state import State
from granapp.ui.steer.steerer import Steerer
from granapp.ui.tune.view import TuneView


def wire(state: State, workspace: Workspace, menus: Menus, status_bar: StatusBar) -> None:
    # Left: workspace.left.addWidget(panel, 1). Above the tabs: workspace.top.insertWidget(0, line).

    tree_view = TreeView(state, menus.tree)
    workspace.centre.add("tree", tr("Tree"), tr("The grown tree"), lambda: tree_view)
    workspace.centre.add(
        "compare",
        tr("Compare"),
        tr("Strategies side by side, with cross-validated scores"),
        lambda: CompareView(state, lambda: workspace.view("tree")),
        crowds_out=("left", "below", "right"),
    )
    workspace.centre.add(
        "tune",
        tr("Tune"),
        tr("A map of lookahead's η and Base"),
        lambda: TuneView(state),
        crowds_out=("below", "right"),
    )
    status_bar.add_figure(AccuracyLabel(state))
    ExportActions(state, tree_view.canvas, menus.export, workspace)

    # Below: workspace.below.add(…) for "data", "rules" and "what-if".

    workspace.below.add("rules", tr("Rules"), tr("A rule for each leaf"), lambda: RuleList(state))

    steerer = Steerer(state, workspace)
    steerer.attach(menus.tree.addMenu(tr("Steer the selected &node")))
    workspace.right.add(
        "why", tr("Why"), tr("Why the selected node split"), lambda: WhyPanel(state, steerer)
    )
    workspace.right.add(
        "bits", tr("Bits"), tr("The selected node as bitsets"), lambda: BitsPanel(state)
    )

    # Actions: menus.data, menus.tree and menus.export are QMenus; menus.add_tool(action) adds to
    # the toolbar. Give objects the workspace as their parent. status_bar.add_figure(widget).

    search = workspace.below.add(
        "search",
        tr("Search"),
        tr("How Auto, Genetic or Optimal got on, and the trees to pick from"),
        lambda: SearchView(state),
    )
    SearchOpener(state, workspace.below, search)
