"""One configuration's canvas, with its name above and what the selection means for it below."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QMenu,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.text.scoreboard.headline import headline, short_headline
from granapp.text.scoreboard.names import settings_text
from granapp.text.wording import leaves_text
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.views.compare import series
from granapp.ui.views.compare.model import CompareModel
from granapp.ui.views.compare.roster import FEWEST_SHOWN
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action
from granapp.ui.widgets.elided_label import ElidedLabel


class Pane(QWidget):
    renameRequested = Signal(int)
    openRequested = Signal(int)

    def __init__(self, model: CompareModel) -> None:
        super().__init__()
        self._model = model
        self.index = 0  # of the configuration
        self.canvas = TreeCanvas(worker=model.state.worker, legend=False)
        self.marker = QLabel()
        self.name, self.figures, self.caption = _Caption("title"), _Caption(), _Caption()
        self.is_selected = False

        self.menu = QMenu(self)
        add_action(self.menu, tr("Rename…"), self._rename, icon="edit")
        add_action(self.menu, tr("Add a copy"), self._copy, icon="copy")
        add_action(self.menu, tr("Open in the Tree tab"), self._open, icon="tree")
        self.hide_action = add_action(self.menu, tr("Hide this tree"), self._hide)
        self.remove_action = add_action(self.menu, tr("Remove"), self._remove, icon="close")
        self.button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.button.setIcon(theme.icon("edit"))
        self.button.setMenu(self.menu)
        self.button.setToolTip(tr("Rename, copy, open or remove this tree"))
        self.button.setAccessibleName(self.button.toolTip())

        header = QHBoxLayout()
        header.setContentsMargins(8, 0, 2, 0)
        header.setSpacing(6)
        for widget in (self.marker, self.name, self.button):
            header.addWidget(widget, int(widget is self.name))
        self.figures.setContentsMargins(8, 0, 8, 2)
        self.caption.setContentsMargins(8, 0, 8, 0)
        self.caption.setFixedHeight(self.fontMetrics().height() + 7)  # in any script
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 0)
        layout.setSpacing(0)
        layout.addLayout(header)
        layout.addWidget(self.figures)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.caption)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def follow(self, index: int) -> None:
        model, self.index = self._model, index
        configuration, tree = model.configurations[index], model.tree(index)
        if self.is_selected != (index == model.current):
            self.is_selected = not self.is_selected
            self.update()
        self.marker.setPixmap(series.marker(index))
        self.name.say(configuration.name)
        figures = [leaves_text(tree.n_leaves)] if tree else []
        comparison, learner, tip = model.comparison, configuration.learner, ""
        is_scored = comparison and learner in comparison.entries and comparison.trials.is_fair
        if comparison and is_scored and not model.is_tuned(configuration):
            figures.append(short_headline(comparison, learner))
            tip = headline(comparison, learner)
        self.figures.say(" · ".join(filter(None, [*figures, settings_text(configuration)])), tip)
        is_coming = model.state.dataset is not None and not model.problem
        self.canvas.placeholder = tr("Growing…") if is_coming else tr("No tree")
        if reason := model.why_not(configuration.settings.strategy):
            self.canvas.placeholder = reason
        if tree is None:
            self.canvas.update()
        self.canvas.setAccessibleName(configuration.name)
        self.canvas.set_tree(tree, model.state.dataset)
        self.hide_action.setEnabled(len(model.shown) > FEWEST_SHOWN)
        self.remove_action.setEnabled(len(model.configurations) > FEWEST_SHOWN)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._model.select(self.index)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_selected:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(theme.colours().accent_soft))
                framed = self.canvas.geometry().adjusted(-2, -2, 2, 2)
                painter.fillRect(framed, QColor(theme.colours().accent))

    def _rename(self) -> None:
        self.renameRequested.emit(self.index)

    def _copy(self) -> None:
        self._model.add_copy(self.index)

    def _open(self) -> None:
        self.openRequested.emit(self.index)

    def _hide(self) -> None:
        self._model.set_shown(self.index, False)

    def _remove(self) -> None:
        self._model.remove(self.index)


class _Caption(ElidedLabel):
    """Text that shrinks before its neighbours do."""

    def __init__(self, role: str = "muted") -> None:
        super().__init__(role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str, more: str = "") -> None:
        self.setText(text)
        self.setToolTip(theme.plain(more))
