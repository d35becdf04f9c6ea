"""The Findings tab: the gains chart, what its top segments amount to, and column importance."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from granapp.engine.evaluation.interest import is_ranked
from granapp.engine.evaluation.segments import best_segments
from granapp.engine.evaluation.tree_statistics import TreeStatistics
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.text.gains import Gains, gains_of
from granapp.text.segments import SegmentTexts, by_importance, importance_meaning
from granapp.ui.session.state import State
from granapp.ui.views.segments.exporting import SegmentExports
from granapp.ui.views.segments.gains_chart import GainsChart
from granapp.ui.views.segments.importance_bars import ImportanceBars
from granapp.ui.widgets import theme
from granapp.ui.widgets.interest_chooser import InterestChooser
from granapp.ui.widgets.layouts import ScrollingPanel
from granapp.ui.widgets.pages import Page, Pages
from granapp.ui.widgets.painting import breakable

_LANE = "segments.findings"


@dataclass(frozen=True, eq=False)
class _Found:
    texts: SegmentTexts
    gains: Gains
    importance: list[tuple[str, float]]
    basis: str


class FindingsPanel(ScrollingPanel):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAccessibleName(tr("Findings"))
        self._state, self._is_stale, self._n_top = state, True, 0
        self._found: _Found | None = None
        content, self._gains_part = QWidget(), QWidget()
        self.chooser = InterestChooser(state, content)
        self.chart, self.importance = GainsChart(), ImportanceBars()
        self.basis = theme.label(role="muted", wrap=True)
        self.sentence = theme.label(wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.exports = SegmentExports(state, self)
        self.save, self.clear = QPushButton(tr("Save their rows…")), QPushButton(tr("Clear"))
        buttons = QHBoxLayout()
        buttons.addWidget(self.save)
        buttons.addWidget(self.clear)
        buttons.addStretch()
        gains = QVBoxLayout(self._gains_part)
        gains.setContentsMargins(0, 0, 0, 8)
        for widget in (self.basis, self.chart, self.sentence):
            gains.addWidget(widget)
        gains.addLayout(buttons)
        self._meaning = theme.label(role="muted", wrap=True)
        heading = theme.label(tr("Column importance"), "heading")
        layout = QVBoxLayout(content)
        layout.setContentsMargins(12, 8, 12, 8)
        for part in (self.chooser, self._gains_part, heading, self.importance, self._meaning):
            layout.addWidget(part)
        layout.addStretch()
        self.setWidget(content)

        self.chart.dragged.connect(self._pick_share)
        self.chart.stepped.connect(self._pick_top)
        self.save.clicked.connect(self.exports.save_rows.trigger)
        self.clear.clicked.connect(lambda: state.pick_segments(None))
        state.treeChanged.connect(self._refresh)
        state.pickedChanged.connect(self._follow_picked)

    def showEvent(self, event: object) -> None:
        if self._is_stale:
            self._refresh()

    @property
    def _current(self) -> _Found | None:
        return self._found if self._found and self._found.texts.tree is self._state.tree else None

    def _refresh(self) -> None:
        tree, dataset = self._state.tree, self._state.tree_dataset
        self._is_stale = not self.isVisible()
        if self._is_stale or tree is None:
            self._state.worker.cancel(_LANE)
            self._show(None)
            return

        def find(job: Job) -> _Found:
            texts = SegmentTexts(best_segments(tree, dataset))
            shares, columns = TreeStatistics.of(tree).importance, tree.schema.columns
            named = [(columns[c].name, float(shares[c])) for c in by_importance(shares)]
            basis = " ".join([texts.overall(), *texts.notes()])
            return _Found(texts, gains_of(texts), named, basis)

        self._state.worker.submit(_LANE, find, self._show)

    def _show(self, found: _Found | None) -> None:
        self._found = found
        self._gains_part.setVisible(found is not None and is_ranked(found.texts.tree))
        self.importance.show_shares(found.importance if found else [])
        has_shares = found is not None and bool(found.importance)
        self._meaning.setText(importance_meaning() if has_shares else tr("No column is used."))
        if found:
            self.basis.setText(breakable(found.basis))
        self._follow_picked()

    def _pick_share(self, share: float) -> None:
        if found := self._current:
            self._pick_top(found.texts.segments.top(share) if share > 0 else 0)

    def _pick_top(self, count: int) -> None:
        if (found := self._current) is None:
            return
        if count <= 0:
            self._state.pick_segments(None)
        elif count != self._n_top:
            self._state.pick_segments(found.texts.segments.flags(slice(count)))

    def _follow_picked(self) -> None:
        found, picked, self._n_top = self._current, self._state.picked, 0
        if found is None or picked is None:
            self.sentence.setText(tr("Drag across the chart to light up the top segments."))
        else:
            places = np.flatnonzero(picked[found.texts.segments.nodes])
            self._n_top = len(places) if places[-1] == len(places) - 1 else 0
            self.sentence.setText(breakable(found.texts.together(places)))
        gains, basis = (self._found.gains, self._found.basis) if self._found else (None, "")
        self.chart.show_gains(gains, self._n_top, basis)
        self.save.setEnabled(picked is not None and self.exports.save_rows.isEnabled())
        self.clear.setEnabled(picked is not None)


class FindingsOpener(QObject):
    """Shows Findings beside ranked segments, and afterwards the page that was there before."""

    def __init__(
        self, state: State, below: Pages, segments: Page, right: Pages, findings: Page
    ) -> None:
        super().__init__(right)
        self._state, self._right, self._findings = state, right, findings
        self._below, self._segments = below, segments
        self._former: int | None = None
        below.currentChanged.connect(self._turn)

    def _turn(self) -> None:
        tree, right, former, self._former = self._state.tree, self._right, self._former, None
        if self._below.currentWidget() is self._segments and tree is not None and is_ranked(tree):
            self._former = right.currentIndex()
            right.setCurrentWidget(self._findings)
        elif former is not None and right.currentWidget() is self._findings:
            right.setCurrentIndex(former)
