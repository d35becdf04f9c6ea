"""Writes on each split of the trees on show how often other samples of the table choose it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.stability import stability
from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.ui.canvas.emphasis import Tags
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.trees_panel import TreesPanel
from granapp.ui.widgets import theme

_LANE = _RESULT = "compare.stability"


class StabilityBox(QCheckBox):
    def __init__(self, model: CompareModel, trees: TreesPanel) -> None:
        super().__init__(tr("Stability"))
        self.explanation = tr(
            "The figure on a split says how often trees grown on a random 80% of the rows ask "
            "about the same column at the same place."
        )
        self.setToolTip(theme.plain(self.explanation))
        self._model, self._trees = model, trees
        self._pending: tuple[Tree, int] | None = None
        self.toggled.connect(self._toggle)
        model.changed.connect(self._follow)
        model.treesChanged.connect(self._follow)

    @property
    def _found(self) -> dict[Tree, Tags]:
        results, seed = self._model.state.results, self._model.testing.seed
        return results.get(_RESULT, seed) or results.put(_RESULT, {}, seed)

    def hideEvent(self, event: object) -> None:
        self._stop()

    def showEvent(self, event: object) -> None:
        self._follow()

    def _stop(self) -> None:
        self._model.state.worker.cancel(_LANE)
        self._pending = None

    def _toggle(self, is_on: bool) -> None:
        self._stop()
        self._follow()
        if is_on:
            self._model.state.notify(self.explanation)

    def _follow(self) -> None:
        model, found, missing = self._model, self._found, []
        for old in set(found) - set(map(model.tree, range(len(model.configurations)))):
            del found[old]
        for pane in self._trees.panes:
            tree = pane.canvas.tree if self.isChecked() else None
            pane.canvas.emphasise(tags=found.get(tree) if tree else None)
            if tree and tree not in found and self.isVisible() and tree is model.tree(pane.index):
                missing.append((tree, model.configurations[pane.index].settings))
        if missing and (dataset := model.state.dataset):
            (tree, settings), seed = missing[0], model.testing.seed
            if (tree, seed) != self._pending:
                self._pending = (tree, seed)
                work = partial(stability, tree, dataset, settings, seed)
                model.state.worker.submit(_LANE, work, self._take, label=tr("Measuring stability"))

    def _take(self, shares: Floats) -> None:
        assert self._pending is not None
        (tree, seed), self._pending = self._pending, None
        if seed == self._model.testing.seed:
            self._found[tree] = Tags(shares)
        self._follow()
