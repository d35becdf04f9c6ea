"""The Tree tab: a canvas that follows the state, with its breadcrumb, search and buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from granapp.engine.messages import tr
from granapp.exports.picture_options import Form
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.canvas.chooser import LookButton
from granapp.ui.canvas.emphasis import Flags
from granapp.ui.canvas.keys import ZOOM_STEP
from granapp.ui.canvas.node_menu import node_menu
from granapp.ui.canvas.stage import Look
from granapp.ui.session.state import State
from granapp.ui.views.tree.breadcrumb import Breadcrumb
from granapp.ui.views.tree.finding import FindBox
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.layouts import stack


class TreeView(QWidget):
    def __init__(self, state: State, menu: QMenu | None = None) -> None:
        """The view's actions are also put into `menu`."""
        super().__init__()
        self._state = state
        self.canvas = TreeCanvas(self, state.worker)
        self.breadcrumb = Breadcrumb()
        self.find_box = FindBox(state)
        self.find_box.setFixedWidth(124)
        self.shown = QToolButton(autoRaise=True)
        self.shown.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.shown.setAccessibleName(tr("Folding"))
        self.shown.setToolTip(tr("How much of the tree is unfolded. Click to change it."))
        self.look_button = LookButton()
        self._add_actions(menu)
        self._lay_out()
        self.setFocusProxy(self.canvas)
        # QTimer.singleShot would keep this view alive for good if it were deleted first.
        self._enable_soon = QTimer(self, singleShot=True)
        self._enable_soon.timeout.connect(self._enable)

        self.look_button.changed.connect(self._set_look)
        self.canvas.nodeSelected.connect(state.select_node)
        self.canvas.nodeMenuRequested.connect(self._open_node_menu)
        self.canvas.stage.sceneChanged.connect(self._count_shown)
        self.breadcrumb.nodeChosen.connect(self._go_up_to)
        self.find_box.found.connect(self._show_found)
        self.find_box.dismissed.connect(self.canvas.setFocus)
        for signal in (
            *(state.treeChanged, state.nodeChanged, state.litNodeChanged),
            *(state.visibleNodesChanged, state.growingChanged),
        ):
            signal.connect(self._follow_state)
        state.pickedChanged.connect(self._show_picked)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_state()
        self._show_picked()
        self._enable()

    def hideEvent(self, event: QHideEvent) -> None:
        # This is deferred because a closing window hides its views after deleting its menus.
        self._enable_soon.start()

    def node_menu(self, node: int) -> QMenu:
        return node_menu(self._state, self.canvas, node)

    def _add_actions(self, menu: QMenu | None) -> None:
        canvas, folding = self.canvas, QMenu(self)
        self.overview = add_action(folding, tr("Fold to an &overview"), canvas.show_overview)
        self.unfold_all = add_action(folding, tr("&Unfold all"), canvas.unfold_all)
        add_action(folding, tr("Focus on the selected su&btree"), self._focus_on_selected)
        self.leave_focus = add_action(
            folding, tr("Show the &whole tree"), partial(canvas.focus_on, 0)
        )
        self.shown.setMenu(folding)
        tools = QMenu(self)

        def tool(text: str, run: Callable[[], object], keys: str, icon: str) -> QAction:
            return add_action(tools, text, run, keys, icon)

        self.zoom_out = tool(
            tr("Zoom out"), partial(canvas.zoom, 1 / ZOOM_STEP), "Ctrl+-", "zoom-out"
        )
        self.zoom_in = tool(tr("Zoom in"), partial(canvas.zoom, ZOOM_STEP), "Ctrl++", "zoom-in")
        self.zoom_in.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self.fit = tool(tr("&Fit to the view"), canvas.fit, "Ctrl+0", "fit")
        self.sideways = tool(tr("&Left to right"), self._turn, "Ctrl+L", "tree-sideways")
        self.sideways.setCheckable(True)
        tool(tr("Fi&nd in the tree"), self._start_finding, "Ctrl+F", "search")
        self._actions = [*tools.actions(), *folding.actions()]
        if menu is not None:
            menu.addSeparator()
            menu.addMenu(self.look_button.menu())
            menu.addActions(self._actions)
        self._actions += [self.look_button.menu().menuAction(), self.look_button.next_form]

    def _lay_out(self) -> None:
        self._focus_button = _button(self.leave_focus)
        self._focus_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self._focus_button.hide()
        bar = QHBoxLayout()
        bar.setContentsMargins(10, 2, 4, 2)
        bar.setSpacing(2)
        bar.addWidget(self.breadcrumb, 1)
        for widget in (self._focus_button, self.find_box.tally, self.find_box, self.shown):
            bar.addWidget(widget)
        for action in (self.zoom_out, self.zoom_in, self.fit, self.sideways):
            bar.addWidget(_button(action))
        bar.addWidget(self.look_button)
        stack(self, bar, self.canvas, main=self.canvas)

    def _follow_state(self) -> None:
        state, canvas = self._state, self.canvas
        if state.tree is None:
            canvas.placeholder = tr("Growing the tree…") if state.is_growing else tr("No tree")
            canvas.update()
        elif not self.isVisible():
            return
        is_new = canvas.tree is not state.tree
        canvas.set_tree(state.tree, state.tree_dataset)
        canvas.select(state.node, reveal=not is_new)
        canvas.light_path(state.lit_node)
        canvas.set_limit(state.visible_nodes)
        self.breadcrumb.show_path(state.tree, state.node)
        if is_new:
            self.find_box.search()
            self._enable()

    def _enable(self) -> None:
        for action in self._actions:
            action.setEnabled(self._state.tree is not None and self.isVisible())
        if self.look_button.look.form is Form.COMPACT:
            self.sideways.setEnabled(False)
        self._count_shown()

    def _set_look(self, look: Look) -> None:
        self.canvas.set_look(look)
        self._enable()

    def _count_shown(self) -> None:
        scene = self.canvas.stage.scene
        is_focused = scene is not None and scene.root > 0
        self.leave_focus.setEnabled(is_focused and self.isVisible())
        self._focus_button.setVisible(is_focused)
        self.shown.setVisible(scene is not None)
        if scene is not None:
            shown, count = len(scene.nodes), scene.tree.n_nodes
            text = tr("All nodes") if shown == count else tr("{shown:,} of {count:,} nodes")
            self.shown.setText(text.format(shown=shown, count=count))

    def _show_found(self, found: Flags | None) -> None:
        if self.canvas.tree is self._state.tree:
            self.canvas.emphasise(found=found, query=self.find_box.text().strip().casefold())

    def _show_picked(self) -> None:
        tree, picked = self._state.tree, self._state.picked
        if tree is not None and tree is self.canvas.tree:
            self.canvas.emphasise(picked=None if picked is None else Flags.of(tree, picked))

    def _go_up_to(self, node: int) -> None:
        self._state.select_node(node)
        self.canvas.reveal(node)

    def _focus_on_selected(self) -> None:
        tree, node = self.canvas.tree, self._state.node
        if tree is not None and tree is self._state.tree:
            self.canvas.focus_on(tree.above(node) if tree.is_leaf[node] else node)

    def _turn(self) -> None:
        self.canvas.set_sideways(self.sideways.isChecked())

    def _start_finding(self) -> None:
        self.find_box.setFocus()
        self.find_box.selectAll()

    def _open_node_menu(self, node: int, position: QPoint) -> None:
        self.node_menu(node).popup(position)


def _button(action: QAction) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setDefaultAction(action)
    button.setAccessibleName(action.iconText())
    return button
