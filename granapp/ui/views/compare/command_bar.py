"""The commands above Compare's trees: adding one, walking their differences, and the drawing."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QWidget

from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.exports.picture_options import Form
from granapp.ui.canvas.chooser import LookButton
from granapp.ui.canvas.stage import Look
from granapp.ui.views.compare.limits import LimitsButton
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.stability_marks import StabilityBox
from granapp.ui.views.compare.trees_panel import TreesPanel
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.elided_label import ElidedLabel


class CommandBar(QWidget):
    differenceRequested = Signal(int)  # 1 for the next, and -1 for the previous

    def __init__(self, model: CompareModel, trees: TreesPanel) -> None:
        super().__init__()
        self._model, self._trees = model, trees
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(8, 3, 4, 3)
        self._row.setSpacing(3)
        self._add_lineup_commands()
        self._add_difference_commands()
        self._row.addStretch()
        self._add_drawing_commands()

    def follow(self) -> None:
        for button in (self.add_button, self.limits_button):
            button.setEnabled(self._model.state.dataset is not None)
        for name, action in self._add_actions.items():
            reason = self._model.why_not(name)
            action.setEnabled(not reason)
            action.setToolTip(theme.plain(reason or tr(STRATEGIES[name].description)))

    def show_place(self) -> None:
        stops, node = self._trees.stops, self._model.state.node
        words = tr("{place:,} of {count:,}") if node in stops else tr("{count:,} in all")
        place = stops.index(node) + 1 if node in stops else 0
        self.place.setText(words.format(place=place, count=len(stops)) if stops else "")
        for button in (self.previous_button, self.next_button):
            button.setEnabled(bool(stops))

    def _add_lineup_commands(self) -> None:
        model = self._model
        self.add_menu = menu = QMenu(self, toolTipsVisible=True)
        self._add_actions = {
            name: add_action(menu, tr(strategy.title), partial(model.add_strategy, name))
            for name, strategy in STRATEGIES.items()
        }
        menu.addSeparator()
        add_action(menu, tr("Every strategy"), model.add_every_strategy)
        self.copy_action = add_action(
            menu, tr("A copy of the selected tree"), self._add_copy, icon="copy"
        )
        self.add_button = QPushButton(theme.icon("add"), tr("Add"))
        self.add_button.setToolTip(tr("Add a strategy to the comparison."))
        self.add_button.setMenu(menu)
        self.limits_button = LimitsButton(model)
        self._put(self.add_button, self.limits_button)

    def _add_difference_commands(self) -> None:
        tip = tr("Go to the next node at which another tree differs from the selected one.")
        self.previous_button = theme.tool_button("left", tr("Previous difference"))
        self.next_button = theme.tool_button("right", tr("Next difference"), tip, shows_name=True)
        for button, step, keys in (
            (self.previous_button, -1, "Shift+F3"),
            (self.next_button, 1, "F3"),
        ):
            button.clicked.connect(lambda _=False, step=step: self.differenceRequested.emit(step))
            button.setShortcut(keys)
            button.setToolTip(button.toolTip() + theme.plain(keys))
        self.place = ElidedLabel("muted")
        self._put(self.previous_button, self.next_button, self.place)

    def _add_drawing_commands(self) -> None:
        trees, tip = self._trees, tr("Zooming or panning one tree moves them all.")
        self.stability_box = StabilityBox(self._model, trees)
        self.link_button = theme.tool_button("link", tr("Move together"), tip)
        self.link_button.setCheckable(True)
        self.link_button.setChecked(True)
        self.link_button.toggled.connect(trees.set_linked)
        self.sideways_button = theme.tool_button(
            "tree-sideways", tr("Draw the trees from left to right")
        )
        self.sideways_button.setCheckable(True)
        self.sideways_button.toggled.connect(trees.set_sideways)
        self.look_button = LookButton()
        self.look_button.changed.connect(self._follow_look)
        fit = theme.tool_button("fit", tr("Clear the selection, and show each tree's overview"))
        fit.clicked.connect(trees.fit)
        self._put(self.stability_box, self.link_button, self.sideways_button, self.look_button, fit)

    def _put(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self._row.addWidget(widget)

    def _add_copy(self) -> None:
        self._model.add_copy(self._model.current)

    def _follow_look(self, look: Look) -> None:
        self._trees.set_look(look)
        self.sideways_button.setEnabled(look.form is not Form.COMPACT)
