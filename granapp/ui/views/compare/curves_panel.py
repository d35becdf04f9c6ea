"""The Curves tab: f(i), ROC and column importance."""

from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout

from granapp.engine.arrays import Floats
from granapp.engine.evaluation.interest import positive_of
from granapp.engine.evaluation.scores import mean_roc_curve
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.ui.views.compare.key import SeriesKey
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.panel import ResultPanel
from granapp.ui.views.compare.plots import DepthPlot, ImportancePlot, RocPlot
from granapp.ui.widgets import theme

_LANE = "compare.roc"


class CurvesPanel(ResultPanel):
    def __init__(self, model: CompareModel) -> None:
        super().__init__(model)
        self.depths, self.roc, self.importance = DepthPlot(), RocPlot(), ImportancePlot()
        self.positive = QComboBox()
        self.positive.setAccessibleName(tr("The class that ROC takes as positive"))
        self.positive.setMaximumWidth(200)
        self._classes: tuple[str, ...] = ()
        self._subject: object = None
        self._curves: dict[int, tuple[Floats, Floats]] = {}
        self.positive.activated.connect(
            lambda: model.state.set_positive(self.positive.currentText())
        )
        model.state.treeChanged.connect(self._follow_class)

        self._roc_label = theme.label(tr("ROC for the class"), "muted")
        roc_title = QHBoxLayout()
        roc_title.setSpacing(6)
        roc_title.addWidget(self._roc_label)
        roc_title.addWidget(self.positive)
        roc_title.addStretch()
        layout = self._layout = QGridLayout(self)
        layout.setContentsMargins(8, 4, 8, 4)
        layout.setVerticalSpacing(2)
        layout.addLayout(roc_title, 0, 1)
        for place, plot in enumerate((self.depths, self.roc, self.importance)):
            if plot is not self.roc:
                layout.addWidget(theme.label(plot.accessibleName(), "muted"), 0, place)
            layout.addWidget(plot, 1, place)
            layout.setColumnStretch(place, 1)
        layout.addWidget(SeriesKey(model), 1, 3)

    def _follow_class(self) -> None:
        tree = self.model.state.tree
        if tree and tree.schema.classes and positive_of(tree) != self.positive.currentIndex():
            self._refresh_if_visible()

    def refresh(self) -> None:
        dataset, entries = self.model.state.dataset, self.model.entries()
        if (classes := dataset.schema.classes if dataset else ()) != self._classes:
            self._classes = classes
            self.positive.clear()
            self.positive.addItems(classes)
        if classes and (tree := self.model.state.tree) and tree.schema.classes == classes:
            self.positive.setCurrentIndex(positive_of(tree))
        for widget in (self._roc_label, self.positive, self.roc):
            widget.setVisible(bool(classes))
        self._layout.setColumnStretch(1, int(bool(classes)))
        self.depths.draw(self.model)
        self.importance.draw(self.model)
        positive = self.positive.currentIndex()
        tested = {i: e.summary.evaluations for i, e in enumerate(entries) if e.summary and classes}

        def trace(job: Job) -> dict[int, tuple[Floats, Floats]]:
            return {
                i: mean_roc_curve([each.outcomes() for each in repeats], positive)
                for i, repeats in tested.items()
            }

        if (tested, positive) != self._subject:
            self._subject, self._curves = (tested, positive), {}
            self.model.state.worker.submit(_LANE, trace, self._take)
        self._take(self._curves)

    def _take(self, curves: dict[int, tuple[Floats, Floats]]) -> None:
        self._curves = curves
        self.roc.draw(self.model, curves, self.positive.currentText())
