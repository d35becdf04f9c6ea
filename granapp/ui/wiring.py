"""Puts each view in its place. It is the only module that knows them all, and loads late."""

from granapp.engine.text import tr
from granapp.ui.canvas import TreeView
from granapp.ui.shell.menus import Menus
from granapp.ui.shell.status_bar import StatusBar
from granapp.ui.shell.workspace import Workspace
from granapp.ui.state import State


def wire(state: State, workspace: Workspace, menus: Menus, status_bar: StatusBar) -> None:
    # Left: workspace.left.addWidget(panel, 1). Above the tabs: workspace.top.insertWidget(0, line).

    # Centre: workspace.centre.add("tree", title, tip, lambda: View(state)); then "compare" and
    # "tune", with is_wide=True.
    tree_view = TreeView(state, menus.tree)
    workspace.centre.add("tree", tr("Tree"), tr("The grown tree"), lambda: tree_view)

    # Below: workspace.below.add(…) for "data", "rules" and "what-if".

    # Right: workspace.right.add(…) for "why" and "bits".

    # Actions: menus.data, menus.tree and menus.export are QMenus; menus.add_tool(action) adds to
    # the toolbar. Give objects the workspace as their parent. status_bar.add_figure(widget).
