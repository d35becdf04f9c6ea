"""The figures of the tree on the left; what is running, and Cancel, on the right."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QStatusBar,
    QWidget,
)

from granapp.engine.growing.catalogue import STRATEGIES
from granapp.engine.messages import tr
from granapp.engine.runtime.compilation import compilation
from granapp.text.scoreboard.headings import duration
from granapp.ui.session import growth
from granapp.ui.session.state import State
from granapp.ui.session.worker import Request
from granapp.ui.widgets import theme
from granapp.ui.widgets.elided_label import ElidedLabel

_QUIET_SECONDS = 0.2  # shorter work would only flicker
_MESSAGE_MS = 6000
_BAR_STEPS = 1000


class StatusBar(QStatusBar):
    def __init__(self, state: State) -> None:
        super().__init__(sizeGripEnabled=False)
        self._state = state
        self.summary = ElidedLabel()
        self.summary.setToolTip(
            theme.plain(tr("Mean depth is how many questions the tree asks of an average row."))
        )
        self.message = ElidedLabel("muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(130)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel = QPushButton(tr("Cancel"))
        self.cancel.clicked.connect(self.cancel_work)

        content = QWidget()
        content.setMinimumHeight(self.cancel.sizeHint().height())
        self._row = QHBoxLayout(content)
        self._row.setContentsMargins(8, 0, 6, 0)
        self._row.setSpacing(10)
        self._row.addWidget(self.summary)
        self._row.addWidget(self.message, 1)
        self._row.addWidget(self.progress)
        self._row.addWidget(self.cancel)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addPermanentWidget(content, 1)

        self._said = ""
        self._fade = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._fade.timeout.connect(self._forget_message)
        self._poll = QTimer(self, interval=80)
        self._poll.timeout.connect(self._show_activity)
        state.worker.activityChanged.connect(self._show_activity)
        state.treeChanged.connect(self._show_summary)
        state.growingChanged.connect(self._show_summary)
        state.notified.connect(self._set_message)
        self._show_summary()
        self._show_activity()

    def add_figure(self, widget: QWidget) -> None:
        """Put a view's own figure after those of the tree."""
        self._row.insertWidget(self._row.indexOf(self.message), widget)

    def cancel_work(self) -> None:
        if request := self._displayed_request():
            self._state.worker.cancel(request.lane)

    def _displayed_request(self) -> Request | None:
        """Return the request to display: the tree's growth, or else the newest with a label."""
        labelled = [request for request in self._state.worker.requests if request.label]
        return max(labelled, key=lambda r: (r.lane == growth.LANE, r.submitted), default=None)

    def _show_activity(self) -> None:
        request = self._displayed_request()
        if request is None:
            self._poll.stop()
        elif not self._poll.isActive():
            self._poll.start()
        is_shown = request is not None and time.monotonic() - request.submitted > _QUIET_SECONDS
        self.progress.setVisible(is_shown)
        self.cancel.setVisible(is_shown)
        if request is None or not is_shown:
            self.message.setText(self._said)
            return
        fraction, stage = request.progress
        if compilation.is_running:
            stage = tr("compiling for this computer, once only (step {n})")
            fraction, stage = None, stage.format(n=compilation.finished + 1)
        self.message.setText(f"{request.label} · {stage}" if stage else request.label)
        self.progress.setMaximum(0 if fraction is None else _BAR_STEPS)
        self.progress.setValue(round((fraction or 0) * _BAR_STEPS))
        keeps_tree = request.lane == growth.LANE and self._state.partial is not None
        self.cancel.setText(tr("Stop") if keeps_tree else tr("Cancel"))
        self.cancel.setToolTip(tr("Stop, and keep the best tree so far.") if keeps_tree else "")

    def _set_message(self, message: str) -> None:
        self._said = message
        self._fade.start()
        self._show_activity()

    def _forget_message(self) -> None:
        self._said = ""
        self._show_activity()

    def _show_summary(self) -> None:
        state, tree = self._state, self._state.tree
        if tree is None:
            self.summary.clear()
            return
        from granapp.text.wording import leaves_text

        strategy = tr(STRATEGIES[state.tree_settings.strategy].title)
        if state.document.edits and state.is_tree_current:
            strategy = tr("{strategy}, edited by hand").format(strategy=strategy)
        parts = [
            strategy,
            leaves_text(tree.n_leaves),
            tr("depth {most}, mean {mean:.2f}").format(most=tree.max_depth, mean=tree.mean_depth),
        ]
        if state.tree_seconds is not None:
            parts.append(tr("grown in {time}").format(time=duration(state.tree_seconds, 0.01)))
        self.summary.setText(" · ".join(parts))
