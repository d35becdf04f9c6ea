"""Shows a Markdown page, with the anchors, tables and pictures that Qt leaves plain."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import QFrame, QTextBrowser

from granapp.ui.widgets import theme
from granapp.ui.widgets.painting import styled

_MARGIN, _GAP = 24, 8


def anchor_of(heading: str) -> str:
    """The name that GitHub gives a heading, which links to it use."""
    return re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-")


class MarkdownView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(styled(self.font(), 1.15))
        self._shown = "", Path()
        theme.signals.changed.connect(self._show_again, Qt.ConnectionType.QueuedConnection)

    def sizeHint(self) -> QSize:
        return QSize(920, 700)

    def show_markdown(self, markdown: str, folder: Path) -> None:
        """Pictures are found from `folder`."""
        self._shown, document = (markdown, folder), self.document()
        self.setMarkdown(markdown)
        document.setDocumentMargin(_MARGIN)
        edit = QTextCursor(document)
        edit.beginEditBlock()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        for block in _blocks(document):
            _style_block(block)
            self._load_pictures(block, folder)
        edit.endEditBlock()
        self.verticalScrollBar().setValue(0)

    def _show_again(self) -> None:
        position = self.verticalScrollBar().value()
        self.show_markdown(*self._shown)
        self.verticalScrollBar().setValue(position)

    def _load_pictures(self, block: QTextBlock, folder: Path) -> None:
        ratio, room = self.devicePixelRatio(), self.window().width() - 3 * _MARGIN
        for part in block.textFormats():
            if part.format.isImageFormat():
                name = part.format.toImageFormat().name()
                image = QImage(str(folder / name))
                width = round(min(room, image.width()) * ratio)
                image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
                image.setDevicePixelRatio(ratio)
                kind = QTextDocument.ResourceType.ImageResource
                self.document().addResource(kind, QUrl(name), image)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _style_table(table: QTextTable) -> None:
    style = table.format()
    style.setBorder(1)
    style.setBorderCollapse(True)
    style.setBorderStyle(style.BorderStyle.BorderStyle_Solid)
    style.setBorderBrush(QColor(theme.colours().muted))
    style.setCellSpacing(0)
    style.setCellPadding(5)
    style.setTopMargin(_GAP)
    style.setBottomMargin(_GAP)
    table.setFormat(style)


def _style_block(block: QTextBlock) -> None:
    cursor, style, old = QTextCursor(block), QTextBlockFormat(), block.blockFormat()
    if old.headingLevel():
        style.setTopMargin(2 * _GAP)
        style.setBottomMargin(_GAP)
        anchor = QTextCharFormat()
        anchor.setAnchor(True)
        anchor.setAnchorNames([anchor_of(block.text())])
        cursor.movePosition(
            QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor
        )
        cursor.mergeCharFormat(anchor)
    elif old.hasProperty(QTextFormat.Property.BlockCodeFence):
        style.setBackground(QColor(theme.colours().window))
        style.setNonBreakableLines(False)
    cursor.mergeBlockFormat(style)
