"""Uses whatever controls are on show, as someone might who knows nothing of them."""

from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.charts.menu import ChartMenu

_CONTROLS = (
    *(QAbstractButton, QAbstractScrollArea, QAbstractSpinBox, QComboBox),
    *(QLineEdit, QSlider, QTabBar, TreeCanvas),
)
_KEYS = (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Space, Qt.Key.Key_Delete, Qt.Key.Key_End)


def use_a_control(area: QWidget, texts: list[str], chance: Random) -> None:
    charts = {menu.widget for menu in ChartMenu.shown_in(area)}
    controls = [
        widget
        for widget in area.findChildren(QWidget)
        if (isinstance(widget, _CONTROLS) or widget in charts)
        and widget.isVisible()
        and widget.isEnabled()
        and not isinstance(widget.parent(), QDialogButtonBox | QAbstractSpinBox)
    ]
    match control := chance.choice(controls) if controls else None:
        case QAbstractButton():
            if menu := getattr(control, "menu", lambda: None)():
                trigger_an_action(menu, chance)
            else:
                control.click()
        case QComboBox():
            control.setCurrentIndex(index := chance.randrange(control.count() or 1))
            if control.count():
                control.activated.emit(index)
        case QTabBar():
            shown = [tab for tab in range(control.count()) if control.isTabVisible(tab)]
            control.setCurrentIndex(chance.choice(shown or [0]))
        case QAbstractSpinBox():
            control.stepBy(chance.choice((-2, -1, 1, 2)))
        case QSlider():
            control.setValue(chance.randint(control.minimum(), control.maximum()))
        case QLineEdit() | QPlainTextEdit():
            control.selectAll()
            QTest.keyClicks(control, chance.choice(texts))
        case QWidget():
            surface = control.viewport() if isinstance(control, QAbstractScrollArea) else control
            point = QPoint(*(chance.randint(1, side or 1) for side in surface.size().toTuple()))
            QTest.mouseClick(surface, Qt.MouseButton.LeftButton, pos=point)
            if chance.random() < 0.3:
                QTest.mouseDClick(surface, Qt.MouseButton.LeftButton, pos=point)
            QTest.keyClick(control, chance.choice(_KEYS))


def trigger_an_action(menu: QMenu, chance: Random) -> None:
    if actions := _actions_of(menu):
        chance.choice(actions).trigger()


def _actions_of(menu: QMenu) -> list[QAction]:
    menu.aboutToShow.emit()
    menus = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    usable = (a for a in menu.actions() if a.isEnabled() and a.isVisible() and not a.isSeparator())
    return [each for a in usable for each in (_actions_of(menus[a]) if a in menus else [a])]
