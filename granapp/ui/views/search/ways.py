"""The candidate methods that Auto tried."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from granapp.engine.growing.progress import Way
from granapp.engine.messages import tr
from granapp.ui.widgets import theme


class WaysList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__(columnCount=3)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setAccessibleName(tr("Ways of growing that were tried"))
        tip = tr(
            "Each way of growing, at its best size. A larger tree must have a lower error to rank "
            "higher. The winner's error is optimistic, because it was picked for it. The status "
            "bar has a fair score."
        )
        self.setToolTip(theme.plain(tip))
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setMinimumHeight(60)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def sizeHint(self) -> QSize:
        return QSize(400, 90)

    def show_ways(self, ways: Sequence[Way]) -> None:
        self.clear()
        bold = self.font()
        bold.setBold(True)
        for way in ways:
            leaves = tr("leaves: {leaves:,}").format(leaves=way.point.leaves)
            item = QTreeWidgetItem(self, [tr(way.title), f"{way.point.errors:.1%}   ", leaves])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 2))
            if way is ways[0]:
                for column in range(self.columnCount()):
                    item.setFont(column, bold)
