"""Chooses the class of interest."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from granapp.engine.messages import tr
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import NarrowBox


class InterestChooser(QWidget):
    """It hides itself while the tree has no classes."""

    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self._classes: tuple[str, ...] = ()
        self.box = NarrowBox(8, tr("Class of interest"), most_shown=20)
        self.box.setToolTip(tr("The class whose rate shades the cards and ranks the segments"))
        label = theme.label(tr("Class of interest"))
        label.setBuddy(self.box)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label)
        row.addWidget(self.box, 1)
        self.box.activated.connect(lambda place: state.set_positive(("", *self._classes)[place]))
        state.treeChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        tree = self._state.tree
        classes = tree.schema.classes if tree else ()
        self.setVisible(bool(classes))
        if classes != self._classes:
            self._classes = classes
            self.box.clear()
            self.box.addItems([tr("(none)"), *classes])
        self.box.setCurrentIndex(0 if tree is None or tree.positive is None else tree.positive + 1)
