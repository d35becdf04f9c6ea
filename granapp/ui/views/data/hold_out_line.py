"""Setting test rows aside: a line of the left panel, and its actions for the Data menu."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from granapp.engine.evaluation.interest import FEWEST_ROWS
from granapp.engine.messages import tr
from granapp.tables.hold_out import HoldOut
from granapp.ui.session.state import State
from granapp.ui.views.data.hold_out_dialog import HoldOutDialog
from granapp.ui.views.data.preparing.opening import open_dialog
from granapp.ui.widgets import theme


class HoldOutLine(QFrame):
    """It is hidden for a small table, until test rows are asked for in the menu."""

    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("target")
        self._state = state
        self.at_random = QPushButton(tr("Set aside"))
        self.at_random.setObjectName("compact")
        self.at_random.setToolTip(
            tr("Set {rows} aside. The tree is tested on them, and never sees them.").format(
                rows=HoldOut().text
            )
        )
        self.choose = theme.link(tr("Choose…"))
        self.choose.setMinimumWidth(1)  # a long condition must not widen the panel
        self.action = QAction(tr("&Test rows…"), self)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 2, 4, 2)
        row.setSpacing(6)
        self._title = theme.label(tr("Test rows"), "title")
        row.addWidget(self._title)
        row.addWidget(self.at_random, 1)
        row.addWidget(self.choose, 0, Qt.AlignmentFlag.AlignRight)
        self.at_random.clicked.connect(self._set_aside)
        self.choose.clicked.connect(self._open_dialog)
        self.action.triggered.connect(self._open_dialog)
        state.tableChanged.connect(self._update)
        self._update()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _update(self) -> None:
        table, dataset = self._state.table, self._state.dataset
        hold_out = table.hold_out if table else None
        self.action.setEnabled(table is not None)
        self.setVisible(table is not None and (table.n_rows >= FEWEST_ROWS or bool(hold_out)))
        self.at_random.setVisible(hold_out is None)
        self.at_random.setEnabled(dataset is not None)
        self._fit()

    def _fit(self) -> None:
        """Once rows are set aside, the link says which they are."""
        table, tip = self._state.table, tr("Test on another share, or by a column or a date")
        words = tr("Choose…")
        if table and table.hold_out:
            room, tip = self.width() - self._title.sizeHint().width() - 44, table.hold_out.text
            words = self.choose.fontMetrics().elidedText(tip, Qt.TextElideMode.ElideRight, room)
        self.choose.setText(theme.menu_text(words))
        self.choose.setToolTip(theme.plain(tip))

    def _set_aside(self) -> None:
        self._state.change_table(lambda table: table.with_hold_out(HoldOut()))

    def _open_dialog(self) -> None:
        open_dialog(self._state, self, HoldOutDialog)
