"""What the window shows while nothing is open."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.tables.samples import SAMPLES, Sample
from granapp.ui.shell.files import Files
from granapp.ui.widgets import theme

_COLUMNS = 4
_CENTRE = Qt.AlignmentFlag.AlignCenter


class StartScreen(QScrollArea):
    def __init__(self, files: Files) -> None:
        super().__init__(widgetResizable=True)
        self._files = files
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._recent_heading = theme.label(tr("Recent"), "heading")
        self._recent = QGridLayout()

        column = QVBoxLayout()
        column.setSpacing(8)
        column.addStretch(2)
        column.addLayout(_header())
        column.addSpacing(12)
        column.addWidget(self._drop_area())
        column.addSpacing(10)
        column.addWidget(theme.label(tr("Or try a sample"), "heading"))
        column.addLayout(self._samples())
        column.addSpacing(10)
        column.addWidget(self._recent_heading)
        column.addLayout(self._recent)
        column.addStretch(3)
        page = QWidget()
        row = QHBoxLayout(page)
        row.addStretch()
        row.addLayout(column)
        row.addStretch()
        self.setWidget(page)
        self.setFocusProxy(self.open_button)
        files.changed.connect(self._list_recent)

    def showEvent(self, event: object) -> None:
        self._list_recent()

    def set_hovered(self, is_hovered: bool) -> None:
        """Show that a dragged file would be taken."""
        theme.set_style_property(self._drop, "hovered", is_hovered)

    def _drop_area(self) -> QFrame:
        self.open_button = QPushButton(tr("Open a table…"))
        self.open_button.setObjectName("primary")
        self.open_button.clicked.connect(self._files.choose_and_open)
        paste = QPushButton(tr("Paste cells"))
        paste.setToolTip(tr("Open cells that you copied from a spreadsheet."))
        paste.clicked.connect(self._files.paste)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in (self.open_button, paste):
            button.setMinimumSize(140, 34)
            button.setAutoDefault(button is self.open_button)
            buttons.addWidget(button)
        buttons.addStretch()

        self._drop = QFrame()
        self._drop.setObjectName("drop")
        layout = QVBoxLayout(self._drop)
        layout.setContentsMargins(16, 24, 16, 22)
        layout.setSpacing(12)
        layout.addWidget(theme.label(tr("Drop a table here to see its tree"), "title"), 0, _CENTRE)
        layout.addLayout(buttons)
        formats = tr("CSV, Excel, ARFF, Parquet and more, or a saved tree or project")
        layout.addWidget(theme.label(formats, "muted"), 0, _CENTRE)
        return self._drop

    def _samples(self) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(10)
        for place, sample in enumerate(SAMPLES):
            card = _Card(sample)
            card.clicked.connect(partial(self._open_sample, sample))
            grid.addWidget(card, *divmod(place, _COLUMNS))
        return grid

    def _open_sample(self, sample: Sample, _: bool = False) -> None:
        self._files.open_sample(sample)

    def _list_recent(self) -> None:
        if not self.isVisible():
            return
        while item := self._recent.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        paths = self._files.recent
        self._recent_heading.setVisible(bool(paths))
        for place, path in enumerate(paths):
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 170)
            link = QPushButton(theme.icon("table"), theme.menu_text(name))
            link.setObjectName("link")
            link.setToolTip(theme.plain(str(path)))
            link.clicked.connect(lambda _=False, path=path: self._files.open(path))
            self._recent.addWidget(link, *divmod(place, _COLUMNS))
        for column in range(_COLUMNS):
            self._recent.setColumnStretch(column, 1)


class _Card(QPushButton):
    def __init__(self, sample: Sample) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(tr(sample.title))
        self.setAccessibleDescription(tr(sample.description))
        self.setToolTip(theme.plain(tr(sample.credit)))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 10, 8)
        layout.setSpacing(3)
        layout.addWidget(theme.label(tr(sample.title), "title"))
        description = theme.label(tr(sample.description), "muted", wrap=True)
        description.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout.addWidget(description, 1)
        line = self.fontMetrics().lineSpacing()
        self.setFixedSize(QSize(self.fontMetrics().horizontalAdvance("n") * 26, 4 * line + 26))


def _header() -> QLayout:
    logo = QLabel()
    logo.setPixmap(theme.icon("granapp").pixmap(60))
    name = theme.label("GranApp", "title")
    font = name.font()
    font.setPointSizeF(font.pointSizeF() * 2.2)
    name.setFont(font)
    words = QVBoxLayout()
    words.setSpacing(0)
    words.addWidget(name)
    words.addWidget(theme.label(tr("Grow, inspect and compare decision trees."), "muted"))
    row = QHBoxLayout()
    row.setSpacing(14)
    row.addWidget(logo)
    row.addLayout(words, 1)
    return row
