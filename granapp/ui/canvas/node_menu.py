"""The context menu of a node of the current tree."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from granapp.engine.messages import tr
from granapp.text import wording
from granapp.ui.canvas.surface import TreeSurface
from granapp.ui.session.state import State
from granapp.ui.widgets.actions import add_action


def node_menu(state: State, canvas: TreeSurface, node: int) -> QMenu:
    scene = canvas.scene
    assert scene is not None
    menu = QMenu(canvas, toolTipsVisible=True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if not scene.tree.is_leaf[node] and not canvas.is_icicle:
        fold = tr("Fold") if scene.shows_children(node) else tr("Unfold")
        add_action(menu, f"{fold}\t" + tr("Space"), partial(canvas.toggle, node))
        add_action(menu, tr("Unfold all below") + "\t*", partial(canvas.unfold_below, node))
    if not scene.tree.is_leaf[node] and node != scene.root:
        add_action(menu, tr("Focus on this subtree") + "\tF", partial(canvas.focus_on, node))
    if scene.root:
        add_action(menu, tr("Show the &whole tree"), partial(canvas.focus_on, 0))
    rule = wording.rule_text(scene.tree, node)
    add_action(menu, tr("Copy rule"), partial(QGuiApplication.clipboard().setText, rule))
    for actions_for in state.node_actions if scene.tree is state.tree else ():
        menu.addSeparator()
        for action in actions_for(node):
            if action.parent() is None:
                action.setParent(menu)
            menu.addAction(action)
    return menu
