"""The line beside the lower panel's tabs that says how the file was read."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QSizePolicy, QWidget

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.tables.origin import ReadOptions
from granapp.tables.reading import reopen
from granapp.tables.reading.assumed import assumed_text
from granapp.tables.rereading import with_choices_of
from granapp.tables.table import Table
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.import_dialog import ImportDialog

_MOST_NOTES = 12


class AssumedLine(QFrame):
    def __init__(self, state: State, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._state = state
        self._lines: list[str] = []
        self.text = theme.label(role="muted")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.more = theme.link(tip=tr("How the file was read, and how to correct that"))
        self.options = theme.link(tr("Import options…"), tr("Correct how the file is read"))
        self.action = QAction(theme.icon("table"), tr("&Import options…"), self)
        self.action.setShortcut("Ctrl+Shift+I")
        self._links = QWidget()
        self._links_row = QHBoxLayout(self._links)
        self._links_row.setContentsMargins(0, 0, 0, 0)
        self.add_link(self.options)
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 0, 6, 0)
        grid.setSpacing(0)
        grid.addWidget(self.text, 0, 0)
        grid.addWidget(self.more, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._links, 1, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
        grid.setColumnStretch(0, 1)
        self.more.clicked.connect(self._toggle)
        self.options.clicked.connect(self._open_dialog)
        self.action.triggered.connect(self._open_dialog)
        state.tableChanged.connect(self._update)
        self._update()

    def add_link(self, button: QPushButton) -> None:
        self._links_row.addWidget(button)

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _update(self) -> None:
        table = self._state.table
        self.action.setEnabled(table is not None)
        self._lines = []
        self.text.clear()
        self.setVisible(table is not None)
        if table is not None:
            self._state.worker.submit("data.notes", lambda _: _lines_of(table), self._show)

    def _show(self, lines: list[str]) -> None:
        self._lines = lines
        self.text.setToolTip(theme.plain("\n".join(lines)))
        self.text.setAccessibleDescription(" ".join(lines))
        self._fit()

    def _toggle(self) -> None:
        self.text.setWordWrap(not self.text.wordWrap())
        self._fit()

    def _fit(self) -> None:
        is_open, line = self.text.wordWrap(), "  ·  ".join(self._lines)
        self.more.setText(tr("Less") if is_open else tr("More"))
        self._links.setVisible(is_open)
        room, metrics = self.width() - self.more.sizeHint().width() - 14, self.text.fontMetrics()
        self.text.setContentsMargins(0, 4 * is_open, 0, 4 * is_open)
        elided = metrics.elidedText(line, Qt.TextElideMode.ElideRight, room)
        self.text.setText("\n".join(self._lines) if is_open else elided)

    def _open_dialog(self) -> None:
        if table := self._state.table:
            dialog = ImportDialog(self._state.worker, table.origin, table.name, self)
            dialog.chosen.connect(self._read_again)
            dialog.open()

    def _read_again(self, options: ReadOptions) -> None:
        state = self._state
        if (old := state.table) is None:
            return

        def read(job: Job) -> Table:
            return with_choices_of(reopen(old.origin, old.name, options, job), old)

        def take(new: Table) -> None:
            if state.table is old:
                state.change_table(lambda _: new)

        state.worker.submit(
            "data.reopen", read, take, label=tr("Opening {name}").format(name=old.name)
        )


def _lines_of(table: Table) -> list[str]:
    notes = table.notes
    lines = [assumed_text(table), *notes[:_MOST_NOTES]]
    if (n_more := len(notes) - _MOST_NOTES) > 0:
        lines.append(tr("More notes: {n:,}. Point at a column to see its own.").format(n=n_more))
    return lines
