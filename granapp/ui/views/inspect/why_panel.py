"""The Why tab: the reason for the selected node's split, the other candidates and the formulas."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QToolButton, QVBoxLayout

from granapp.engine.explain.column import ColumnAnalysis, shown_column, study
from granapp.engine.explain.node import Explanation, other_choices
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.text.explanation import ranking, verdict
from granapp.text.explanation.formulas import gain_text, impurity_symbol
from granapp.text.explanation.latex import Latex
from granapp.text.explanation.notation import Notation
from granapp.text.explanation.sheet import worked_sheet
from granapp.text.summary import summary_of
from granapp.text.wording import rule_text
from granapp.ui.session.state import State
from granapp.ui.views.inspect.column_card import ColumnCard
from granapp.ui.views.inspect.node_panel import NodePanel
from granapp.ui.views.inspect.parting_card import PartingCard
from granapp.ui.views.inspect.rival_bars import RivalBars
from granapp.ui.views.inspect.steer.edit_list import EditList
from granapp.ui.views.inspect.steer.steerer import Steerer
from granapp.ui.views.inspect.stepper import Stepper
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.painting import breakable, styled

_OTHERS_LANE, _COPY_LANE = "why.others", "why.copy"
_LONGEST_PLACE = 110


class WhyPanel(NodePanel):
    def __init__(self, state: State, steerer: Steerer) -> None:
        super().__init__(state, tr("Why this split"), "why")
        self._steerer = steerer
        self._shown: tuple[Explanation, ColumnAnalysis | None] | None = None
        self.stepper = Stepper(state)
        self.page.insertLayout(0, self._toolbar())
        self.page.insertWidget(1, self.stepper)
        self.headline = theme.label(wrap=True)
        self.headline.setFont(styled(self.font(), 1.12, is_bold=True))
        self.reasons = theme.label(wrap=True)
        self.place = theme.label(role="muted", wrap=True)
        summary = QFrame()
        summary.setObjectName("card")
        lines = QVBoxLayout(summary)
        lines.setContentsMargins(10, 7, 10, 8)
        lines.setSpacing(3)
        for label in (self.headline, self.reasons, self.place):
            lines.addWidget(label)
        self.measure = theme.label(role="heading", wrap=True)
        self.rivals = RivalBars()
        self.others = theme.label(role="muted", wrap=True)
        self.others.setToolTip(
            theme.plain(tr("The column that each other strategy would take on these rows."))
        )
        self.card, self.edits = ColumnCard(steerer), EditList(state)
        self._rule = QFrame()
        self._rule.setObjectName("notes")
        self._rule.setFixedHeight(1)
        self.parting = PartingCard(state)
        self.body.addWidget(self.parting)
        parts = (summary, self.measure, self.rivals, self.others, self._rule, self.card, self.edits)
        for part in parts:
            self.body.addWidget(part)
        self.body.addStretch()
        self.setFocusProxy(self.step)
        self.rivals.columnPicked.connect(state.select_column)
        self.card.dragEnded.connect(self._catch_up)
        theme.signals.changed.connect(self.refresh)

    def _toolbar(self) -> QHBoxLayout:
        self.step = theme.tool_button(
            "play", tr("Step through"), tr("Watch the tree grow, node by node."), shows_name=True
        )
        self.steer = theme.tool_button("edit", tr("Steer"), tr("Change this node by hand."), True)
        self.copy = theme.tool_button("copy", tr("Copy"), tr("Copy the worked calculation."))
        self.step.clicked.connect(self.stepper.start)
        for button in (self.steer, self.copy):
            button.setMenu(QMenu(button))
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._steerer.attach(self.steer.menu())
        add_action(self.copy.menu(), tr("As text"), partial(self._copy, Notation()))
        add_action(self.copy.menu(), tr("As LaTeX"), partial(self._copy, Latex()))
        row = QHBoxLayout()
        row.setContentsMargins(6, 3, 6, 1)
        row.setSpacing(2)
        for button in (self.step, self.steer, self.copy):
            row.addWidget(button)
        row.insertStretch(1)
        return row

    def investigate(self, explanation: Explanation) -> None:
        column = shown_column(explanation, self.state.column)
        self.state.worker.submit(
            self.lane,
            lambda job: (explanation, None if column is None else study(explanation, column)),
            self._show,
        )

    def _catch_up(self) -> None:
        # While the tree is being regrown, the displayed tree's threshold lags behind the line.
        if not self.state.is_growing:
            self.refresh()

    def _show(self, shown: tuple[Explanation, ColumnAnalysis | None]) -> None:
        if self.card.is_dragging:
            return  # The layout must not change during a drag.
        explanation, found = shown
        before = self._shown[0] if self._shown else None
        self._shown = shown
        self.show_message("")
        if explanation is not before:
            self._show_node(
                explanation, is_same_place=bool(before and before.node == explanation.node)
            )
        self.rivals.show_rivals(explanation, found.division.split.column if found else None)
        for part in (self._rule, self.card):
            part.setVisible(found is not None)
        if found:
            self.card.show_study(explanation, found)

    def _show_node(self, explanation: Explanation, is_same_place: bool) -> None:
        self.headline.setText(breakable(verdict.headline(explanation)))
        self.reasons.setText(breakable(" ".join(verdict.reasons(explanation))))
        self.place.setText(breakable(_place_text(explanation)))
        self.measure.setText(ranking.heading(explanation))
        self.steer.setEnabled(explanation.dataset is not None)
        for part in (self.measure, self.rivals, self.others):
            part.setVisible(bool(explanation.rivals))
        # As many lines as before, so that what is below does not jump twice.
        self.others.setText("…" + "\n" * self.others.text().count("\n"))
        if not is_same_place:
            self.scroll_area.verticalScrollBar().setValue(0)
        self.state.worker.submit(
            _OTHERS_LANE,
            lambda job: _others_text(explanation, other_choices(explanation, job)),
            self.others.setText,
        )

    def _copy(self, notation: Notation) -> None:
        if explanation := self.explanation:
            column = self.state.column
            self.state.worker.submit(
                _COPY_LANE, lambda job: worked_sheet(notation, explanation, column), self._put
            )

    def _put(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.state.notify(tr("The worked calculation is on the clipboard."))


def _place_text(explanation: Explanation) -> str:
    tree, node = explanation.tree, explanation.node
    rule = rule_text(tree, node, short=True)
    if len(rule) > _LONGEST_PLACE:
        rule = "…" + rule[-_LONGEST_PLACE:]
    summary, value = summary_of(tree), gain_text(explanation, explanation.impurity)
    impurity = f"{impurity_symbol(explanation.measure)}\xa0=\xa0{value}"
    rows = f"{summary.rows(node)} ({summary.brief(node, 3)}) · {impurity}"
    return f"{rule}\n{rows}" if node else rows


def _others_text(explanation: Explanation, choices: dict[str, int | None]) -> str:
    takers: dict[int | None, list[str]] = {}
    for strategy, column in choices.items():
        takers.setdefault(column, []).append(tr(STRATEGIES[strategy].title))
    columns = explanation.tree.schema.columns
    own = explanation.division.split.column if explanation.division else None
    lines = []
    for column, titles in sorted(takers.items(), key=lambda item: item[0] == own):
        if column is None:
            line = tr("{strategies} would stop here.")
        elif column == own:
            line = tr("{strategies} would also take {name}.")
        else:
            line = tr("{strategies} would take {name}.")
        name = "" if column is None else columns[column].name
        lines.append(line.format(strategies=", ".join(titles), name=name))
    return breakable("\n".join(lines))
