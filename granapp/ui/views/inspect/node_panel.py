"""What the Why and Bits panels share: they follow the selected node, but only while in sight."""

import time

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from granapp.engine.explain.node import Explanation, explain
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.text.wording import rule_text
from granapp.ui.session.state import State
from granapp.ui.widgets import theme

_DRAG_PERIOD = 0.2  # seconds between updates during a drag, so that the tree itself keeps up


def node_note(explanation: Explanation) -> str:
    """Says in an exported chart which node it is about."""
    rule = rule_text(explanation.tree, explanation.node)
    return tr("At the node: {rule}").format(rule=rule)


class NodePanel(QWidget):
    """`body` is a scrolling column. The last explanation stays up until the next is ready."""

    def __init__(self, state: State, name: str, lane: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.state, self.lane = state, lane
        self.explanation: Explanation | None = None
        self._is_stale, self._taken_at = True, 0.0
        self.message = theme.label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(24)
        content = QWidget()
        # Users' names can be any length; they must never widen the panel.
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.body = QVBoxLayout(content)
        self.body.setContentsMargins(10, 4, 8, 10)
        self.body.setSpacing(6)
        self.scroll_area = QScrollArea(widgetResizable=True)
        self.scroll_area.setFrameShape(QFrame.Shape.NoFrame)
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroll_area.setWidget(content)
        self._page = QWidget()
        self.page = QVBoxLayout(self._page)
        outer = QVBoxLayout(self)
        for layout in (outer, self.page):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        self.page.addWidget(self.scroll_area, 1)
        outer.addWidget(self._page)
        outer.addWidget(self.message)
        self.show_message("")
        self._page.hide()
        state.nodeChanged.connect(self.refresh)
        state.columnChanged.connect(self.refresh)

    def showEvent(self, event: object) -> None:
        if self._is_stale:
            self.refresh()

    def refresh(self) -> None:
        state, worker = self.state, self.state.worker
        tree, node, dataset, edits = state.tree, state.node, state.tree_dataset, state.tree_edits
        self._is_stale = not self.isVisible()
        if self._is_stale or tree is None:
            worker.cancel(self.lane)
            self.explanation = None
            self.show_message(tr("There is no tree yet."))
        elif self.is_current:
            self.investigate(self.explanation)  # type: ignore[arg-type]
        else:
            if self.explanation is None:
                self.show_message(tr("Working it out…"))
            due = self._taken_at + _DRAG_PERIOD * state.is_dragged

            def work(job: Job) -> Explanation:
                while time.monotonic() < due:
                    time.sleep(0.005)
                    job.check()
                return explain(tree, node, dataset, edits, job)

            worker.submit(self.lane, work, self._take)

    @property
    def is_current(self) -> bool:
        shown = self.explanation
        return shown is not None and (shown.tree, shown.node) == (self.state.tree, self.state.node)

    def investigate(self, explanation: Explanation) -> None:
        """Work out, in `lane`, what the panel shows of this node and the inspected column."""
        raise NotImplementedError

    def show_message(self, text: str) -> None:
        """Show `text` in place of the panel, or the panel again if it is empty."""
        self.message.setText(text)
        self.message.setVisible(bool(text))
        self._page.setVisible(not text)

    def _take(self, explanation: Explanation) -> None:
        self.explanation, self._taken_at = explanation, time.monotonic()
        self.investigate(explanation)
