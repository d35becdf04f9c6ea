"""A chart's menu: on a right click, behind the button in its corner, and in the Export menu."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QWidget

from granapp.engine.messages import tr
from granapp.ui.charts.chart import Chart, ChartWidget
from granapp.ui.charts.exporting import KINDS, ChartExporter
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action

BUTTON = 22  # the side of the button in the corner
_Type = QEvent.Type
_CLICKS = (_Type.MouseButtonPress, _Type.MouseButtonRelease, _Type.MouseButtonDblClick)


class ChartMenu(QObject):
    """Make one for each widget that has a `chart`. It is named by the accessible name."""

    def __init__(self, widget: ChartWidget, is_crowded: bool = False) -> None:
        """In a chart that `is_crowded`, the button hides figures, so it follows the pointer."""
        assert isinstance(widget, QWidget)
        super().__init__(widget)
        self._is_crowded = is_crowded
        self.button = theme.tool_button("export", tr("Copy or save this chart"))
        self.button.setParent(widget)
        self.button.setObjectName("chart")
        self.button.setFixedSize(BUTTON, BUTTON)
        self.button.setCursor(Qt.CursorShape.ArrowCursor)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setHidden(is_crowded)
        self.button.clicked.connect(self._drop_down)
        widget.installEventFilter(self)
        if isinstance(widget, QAbstractScrollArea):
            widget.viewport().installEventFilter(self)

    @staticmethod
    def shown_in(area: QWidget) -> list["ChartMenu"]:
        """The charts in an area that are on show, without those of other windows."""
        return [
            each
            for each in area.findChildren(ChartMenu)
            if each.widget.isVisible() and each.widget.window() is area.window() and each.chart()
        ]

    @property
    def widget(self) -> QWidget:
        return cast(QWidget, self.parent())

    @property
    def name(self) -> str:
        return self.widget.accessibleName()

    def chart(self) -> Chart | None:
        return cast(ChartWidget, self.parent()).chart()

    def save(self, ending: str = ".png") -> None:
        if chart := self.chart():
            ChartExporter.of(self.widget).save(chart, self.name, ending)

    def copy_picture(self) -> None:
        if chart := self.chart():
            ChartExporter.of(self.widget).copy_picture(chart)

    def copy_numbers(self) -> None:
        if chart := self.chart():
            ChartExporter.of(self.widget).copy_numbers(chart)

    def build(self, parent: QWidget) -> QMenu:
        menu = QMenu(self.name, parent)
        add_action(menu, tr("&Copy picture"), self.copy_picture, icon="copy")
        add_action(menu, tr("Copy &numbers"), self.copy_numbers, icon="table")
        menu.addSeparator()
        for ending, title in KINDS.items():
            add_action(menu, tr(title) + "…", partial(self.save, ending))
        has_chart = self.chart() is not None
        for action in menu.actions():
            action.setEnabled(has_chart)
        return menu

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _CLICKS:
            # No chart ever sees another button, so none can take it for a choice.
            return cast(QMouseEvent, event).button() != Qt.MouseButton.LeftButton
        if kind == _Type.ContextMenu:
            self._popup().popup(cast(QContextMenuEvent, event).globalPos())
            return True
        if kind in (_Type.Resize, _Type.Show):
            self.button.move(self.widget.width() - BUTTON, 0)
            self.button.raise_()
        elif kind in (_Type.Enter, _Type.Leave) and self._is_crowded and watched is self.parent():
            self.button.setVisible(kind == _Type.Enter)
        return False

    def _drop_down(self) -> None:
        self._popup().popup(self.button.mapToGlobal(self.button.rect().bottomLeft()))

    def _popup(self) -> QMenu:
        menu = self.build(self.widget.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu
