"""One column at the selected node: its branches, its calculation, and ways to split on it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from granapp.engine.explain.column import ColumnAnalysis
from granapp.engine.explain.node import Explanation
from granapp.engine.messages import tr
from granapp.engine.model.rule import Impurity, Ranking
from granapp.text.explanation import formulas
from granapp.text.explanation.second_level import second_level
from granapp.text.summary import summary_of
from granapp.ui.views.inspect.branch_bars import BranchBars
from granapp.ui.views.inspect.formula_view import ON_SCREEN, FormulaView, SecondLevelView
from granapp.ui.views.inspect.node_panel import node_note
from granapp.ui.views.inspect.steer.steerer import Steerer
from granapp.ui.views.inspect.threshold_plot import ThresholdPlot
from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import breakable

_MOST_COLUMNS, _MOST_BRANCHES = 10, 4  # of lookahead's table; Copy gives all of it


class ColumnCard(QWidget):
    dragEnded = Signal()

    def __init__(self, steerer: Steerer) -> None:
        super().__init__()
        self._steerer = steerer
        self._shown: tuple[Explanation, ColumnAnalysis] | None = None
        self._drag: object = None  # the gesture, while the threshold is being moved
        self.plot = ThresholdPlot()
        self.plot.moved.connect(self._move_threshold)
        self.plot.released.connect(self._end_drag)
        self.title = theme.label(role="title", wrap=True)
        self.use = theme.link(
            tr("Split on it"), tr("Split the node on this column, as shown here.")
        )
        self.adjust = theme.link()
        self.use.clicked.connect(self._use)
        self.adjust.clicked.connect(self._adjust)
        self.branches, self.calculation = BranchBars(), FormulaView()
        self.deciding, self.second_level = FormulaView(), SecondLevelView()
        self.note = theme.label(role="muted", wrap=True)
        head = QHBoxLayout()
        head.setSpacing(0)
        head.addWidget(self.title, 1)
        head.addWidget(self.use)
        head.addWidget(self.adjust)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(head)
        for widget in (
            self.deciding,
            self.second_level,
            self.plot,
            self.branches,
            self.calculation,
            self.note,
        ):
            layout.addWidget(widget)

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def show_study(self, explanation: Explanation, study: ColumnAnalysis) -> None:
        self._shown = explanation, study
        schema, division = explanation.tree.schema, study.division
        column = schema.columns[division.split.column]
        self.title.setText(breakable(column.name))
        divides = explanation.dataset is not None and division.divides
        self.use.setVisible(divides and not study.is_own)
        self.adjust.setVisible(divides and (column.is_nominal or study.curve is not None))
        self.adjust.setText(tr("Regroup…") if column.is_nominal else tr("Threshold…"))
        self.adjust.setToolTip(
            tr("Choose which values share a branch.")
            if column.is_nominal
            else tr("Type the threshold.")
        )
        summary, where = summary_of(explanation.tree), node_note(explanation)
        self.branches.show_division(summary, division, where)
        self.deciding.show_formulas(formulas.deciding_formulas(ON_SCREEN, explanation, study))
        self.deciding.setVisible(bool(self.deciding.formulas))
        self.second_level.show_table(
            second_level(explanation, study, _MOST_COLUMNS, _MOST_BRANCHES)
        )
        # Unlike an entropy, a variance does not follow from the figures of the bars.
        is_variance = division.measure is Impurity.VARIANCE
        self.calculation.show_formulas(
            ([formulas.node_formula(ON_SCREEN, division)] if is_variance else [])
            + formulas.gain_formulas(ON_SCREEN, division)
            + formulas.rule_formulas(ON_SCREEN, explanation, study)
        )
        note = _note(explanation, study)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        if study.curve:
            self.plot.show_profile(column, study.curve, division.split.threshold, summary, where)
        self.plot.setVisible(study.curve is not None)

    def _use(self) -> None:
        assert self._shown
        self._steerer.split(self._shown[0], self._shown[1].division.split)

    def _adjust(self) -> None:
        assert self._shown
        self._steerer.adjust(self._shown[0], self._shown[1].division.split.column)

    def _move_threshold(self, threshold: float) -> None:
        assert self._shown
        explanation, study = self._shown
        assert study.curve
        self._drag = self._drag or object()
        self._steerer.split(explanation, study.curve.split_at(threshold), self._drag)

    def _end_drag(self) -> None:
        if self.is_dragging:
            self._drag = None
            self.dragEnded.emit()


def _note(explanation: Explanation, study: ColumnAnalysis) -> str:
    if study.rival is None:
        if study.is_own and explanation.rival(study.division.split.column):
            return tr(
                "This is the split in the tree. The bar above is for another split of the same "
                "column."
            )
        return ""
    if explanation.rule.penalty:
        return tr(
            "Chance is about what a column of noise with as many ways to split would gain here."
        )
    if study.child_values:
        return tr(
            "V adds up the E of every column in a branch, lowest first and without the highest "
            "(in brackets), each discounted by Base once more."
        )
    if explanation.rule.ranking in (Ranking.KENDALL, Ranking.KENDALL_PLUS):
        if explanation.measure is Impurity.VARIANCE:
            return tr(
                "A pair of rows is concordant if the one in the later branch has the higher "
                "target. Under the root are the pairs in different branches, and with different "
                "targets."
            )
        return tr(
            "A pair of rows is concordant if the one in the later branch has the later class. "
            "Under the root are the pairs in different branches, and in different classes."
        )
    return ""
