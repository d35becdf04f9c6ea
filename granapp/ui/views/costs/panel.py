"""The Costs tab."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from granapp.engine.evaluation.interest import positive_of
from granapp.engine.messages import tr
from granapp.engine.model.cutoff import implied_cutoff, two_classes
from granapp.engine.model.target import Classes
from granapp.engine.model.tree import Tree
from granapp.text.costs import cost_notes
from granapp.ui.session.state import State
from granapp.ui.views.costs.cost_box import CostBox
from granapp.ui.views.costs.matrix_dialog import (
    MatrixDialog,
    costs_by_code,
    no_cost_text,
    with_costs,
)
from granapp.ui.views.costs.results import Results
from granapp.ui.views.costs.slider import CutoffSlider
from granapp.ui.widgets import theme
from granapp.ui.widgets.interest_chooser import InterestChooser
from granapp.ui.widgets.layouts import ScrollingPanel
from granapp.ui.widgets.painting import breakable


class CostsPanel(ScrollingPanel):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAccessibleName(tr("Costs"))
        self._state = state
        self._pair: tuple[int, ...] = ()  # the class of interest and the other, if there are two
        content, self._body = QWidget(), QWidget()
        self.message, self.listed = (theme.label(role="muted", wrap=True) for _ in range(2))
        self.miss, self.false_alarm = CostBox(), CostBox()
        self._names = theme.label(wrap=True), theme.label(wrap=True)
        self.matrix, self.reset = theme.link(tr("Matrix and priors…")), theme.link(tr("Reset"))
        self.reset.setToolTip(tr("Let the costs decide the labels again"))
        self.rule, self.slider, self.results = (
            theme.label(wrap=True),
            CutoffSlider(),
            Results(state),
        )
        cutoff_heading = theme.label(tr("Cut-off"), "heading")
        self._for_two = (
            self.miss,
            self.false_alarm,
            *self._names,
            cutoff_heading,
            self.rule,
            self.slider,
        )

        self._mistakes = _grid(theme.label(tr("Cost of a mistake"), "heading"), self.matrix)
        for row, (name, box) in enumerate(
            zip(self._names, (self.miss, self.false_alarm), strict=True), 1
        ):
            self._mistakes.addWidget(name, row, 0, 1, 2)
            self._mistakes.addWidget(box, row, 2)
            box.edited.connect(partial(self._set_cost, row - 1))
            box.refused.connect(lambda text: state.notify(no_cost_text(text)))
        cutoff = _grid(cutoff_heading, self.reset)
        cutoff.addWidget(self.rule, 1, 0, 1, 3)
        cutoff.addWidget(self.slider, 2, 0, 1, 3)
        body, layout = QVBoxLayout(self._body), QVBoxLayout(content)
        body.setContentsMargins(0, 0, 0, 0)
        body.setSpacing(10)
        body.addWidget(InterestChooser(state, self._body))
        body.addLayout(self._mistakes)
        body.addWidget(self.listed)
        body.addLayout(cutoff)
        body.addWidget(self.results)
        layout.setContentsMargins(12, 8, 12, 8)
        layout.addWidget(self.message)
        layout.addWidget(self._body)
        layout.addStretch()
        self.setWidget(content)

        self.matrix.clicked.connect(self._open_matrix)
        self.reset.clicked.connect(lambda: state.set_cutoff(None))
        self.slider.edited.connect(self._set_cutoff)
        state.treeChanged.connect(self._follow)
        state.documentChanged.connect(self._follow)

    def showEvent(self, event: object) -> None:
        self._follow()

    @property
    def _tree(self) -> Tree | None:
        """The tree on show, if it has the classes that the settings speak of."""
        tree, dataset = self._state.tree, self._state.dataset
        if tree is None or (dataset and dataset.schema.target != tree.schema.target):
            return None
        return tree

    def _follow(self) -> None:
        if not self.isVisible():
            return
        tree, settings = self._tree, self._state.settings
        has_classes = tree is not None and not tree.target.is_numeric
        self._body.setVisible(has_classes)
        self.message.setVisible(not has_classes)
        self.message.setText(tr("Costs and the cut-off need a tree that predicts classes."))
        if tree is None or not has_classes:
            return
        positive = positive_of(tree)
        self._pair = pair = tuple(sorted(two_classes(tree), key=lambda code: code != positive))
        for part in self._for_two:
            part.setVisible(bool(pair))
        for control in (self.miss, self.false_alarm, self.matrix):
            control.setEnabled(self._state.dataset is not None)
        self.reset.setVisible(bool(pair))
        self.reset.setEnabled(settings.cutoff is not None)
        notes = cost_notes(settings)[bool(pair and settings.costs) :]
        self.listed.setText(breakable(" ".join(notes)) or tr("Every mistake costs 1."))
        self.listed.setVisible(bool(notes) or not pair)
        if pair:
            self._show_two_classes(tree)

    def _show_two_classes(self, tree: Tree) -> None:
        assert isinstance(tree.target, Classes)
        classes, (positive, other) = tree.schema.classes, self._pair
        costs = costs_by_code(tree.schema, self._state.settings)
        for label, box, words, mistake in (
            (self._names[0], self.miss, tr("Missing a “{name}”"), (positive, other)),
            (self._names[1], self.false_alarm, tr("A false alarm"), (other, positive)),
        ):
            label.setText(breakable(words.format(name=classes[positive])))
            tip = tr("The cost of predicting “{predicted}” for a row that is “{actual}”")
            box.setToolTip(
                theme.plain(tip.format(actual=classes[mistake[0]], predicted=classes[mistake[1]]))
            )
            box.setAccessibleName(label.text())
            box.show_cost(costs.get(mistake, 1.0))
        words = tr("Predict “{name}” from a probability of")
        self.rule.setText(breakable(words.format(name=classes[positive])))
        code, level = tree.target.cutoff or (positive, implied_cutoff(tree, positive))
        if self._state.is_tree_current or not self._state.settings.cutoff:
            self.slider.show_level(level if code == positive else 1 - level)

    def _set_cost(self, place: int, cost: float) -> None:
        if (tree := self._tree) and self._pair:
            settings, mistake = self._state.settings, (self._pair[place], self._pair[1 - place])
            costs = costs_by_code(tree.schema, settings) | {mistake: cost}
            self._state.set_settings(with_costs(settings, tree.schema, costs))

    def _set_cutoff(self, level: float, gesture: object) -> None:
        if (tree := self._tree) and self._pair:
            self._state.set_cutoff((tree.schema.classes[self._pair[0]], level), gesture)

    def _open_matrix(self) -> None:
        if tree := self._tree:
            dialog = MatrixDialog(tree, self._state.settings, self)
            dialog.chosen.connect(self._state.set_settings)
            dialog.open()


def costs_apply(state: State) -> bool:
    """Whether there is a class of interest, a cost or a cut-off."""
    tree, settings = state.tree, state.settings
    return bool(settings.has_costs or settings.cutoff or (tree and tree.positive is not None))


def _grid(heading: QWidget, link: QWidget) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(1, 1)
    grid.addWidget(heading, 0, 0)
    grid.addWidget(link, 0, 1, 1, 2, Qt.AlignmentFlag.AlignRight)
    return grid
