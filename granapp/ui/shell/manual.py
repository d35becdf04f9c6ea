"""The manual, in a window of its own. It reads the Markdown pages that ship with GranApp."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from granapp.engine.messages import tr
from granapp.resource_files import MANUAL_INDEX
from granapp.ui.widgets import theme
from granapp.ui.widgets.layouts import stack
from granapp.ui.widgets.markdown_view import MarkdownView, anchor_of

_SECTION = re.compile(r"^#+ (.*)\n((?:```(?s:.*?)```|(?!#).*\n?)*)", re.MULTILINE)


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("GranApp manual"))
        self.page = MANUAL_INDEX
        self._visited: list[tuple[Path, int]] = []  # each with how far it was scrolled
        self.text = MarkdownView()
        self.text.setAccessibleName(self.windowTitle())
        self.back = theme.tool_button("left", tr("Back"), shows_name=True)
        self.back.setShortcut(QKeySequence.StandardKey.Back)
        self.contents = theme.tool_button("info", tr("Contents"), shows_name=True)
        self.query = QLineEdit(placeholderText=tr("Search the manual"), clearButtonEnabled=True)
        self.query.setAccessibleName(self.query.placeholderText())
        bar = QHBoxLayout()
        bar.setContentsMargins(6, 4, 8, 4)
        for widget in (self.back, self.contents, self.query):
            bar.addWidget(widget)
        stack(self, bar, self.text)
        self.resize(self.screen().availableSize().boundedTo(self.text.sizeHint()))

        self.text.anchorClicked.connect(self._follow)
        self.back.clicked.connect(self._go_back)
        self.contents.clicked.connect(lambda: self._go_to(MANUAL_INDEX))
        self.query.textEdited.connect(self._search)
        keys = QKeySequence.StandardKey
        QShortcut(keys.Find, self).activated.connect(self.query.setFocus)
        for key in (keys.Cancel, QKeySequence("Ctrl+W")):
            QShortcut(key, self).activated.connect(self.close)
        self._show(MANUAL_INDEX)
        self.text.setFocus()

    def _follow(self, link: QUrl) -> None:
        url = QUrl.fromLocalFile(self.page).resolved(link)
        if url.isLocalFile() and url.path().endswith(".md"):
            self._go_to(Path(url.toLocalFile()), url.fragment())
        else:
            QDesktopServices.openUrl(url)

    def _go_to(self, page: Path, anchor: str = "") -> None:
        self._visited.append((self.page, self.text.verticalScrollBar().value()))
        self._show(page)
        self.text.scrollToAnchor(anchor)

    def _go_back(self) -> None:
        page, position = self._visited.pop()
        self._show(page)
        self.text.verticalScrollBar().setValue(position)

    def _show(self, page: Path) -> None:
        self.page = page
        self.query.clear()
        self.back.setEnabled(bool(self._visited))
        try:
            self.text.show_markdown(page.read_text(encoding="utf-8"), page.parent)
        except OSError:
            self.text.setPlainText(tr("This copy of GranApp has no {name}.").format(name=page.name))

    def _search(self, query: str) -> None:
        if words := query.casefold().split():
            found = _sections_with(words) or tr("No section has all of these words.")
            self.text.show_markdown(found, self.page.parent)
        else:
            self._show(self.page)


def _sections_with(words: list[str]) -> str:
    """A Markdown list of links, with the sections that use the words most often first."""
    found = []
    for page in sorted(MANUAL_INDEX.parent.rglob("*.md")):
        sections = _SECTION.findall(page.read_text(encoding="utf-8"))
        address = QUrl.fromLocalFile(page).toEncoded().toStdString()
        for heading, body in sections:
            # A word in the heading counts as five in the text.
            counts = [f"{heading * 5} {body}".casefold().count(word) for word in words]
            if all(counts):
                title = " ▸ ".join(dict.fromkeys((sections[0][0], heading)))
                found.append((-min(counts), f"- [{title}](<{address}#{anchor_of(heading)}>)"))
    return "\n".join(line for _, line in sorted(found))
