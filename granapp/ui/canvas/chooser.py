"""The button that chooses how trees are drawn."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

from granapp.engine.messages import tr
from granapp.exports.picture_options import FIGURES_TITLES, FORM_TITLES, Figures, Form
from granapp.ui.canvas.stage import Look
from granapp.ui.widgets import theme
from granapp.ui.widgets.actions import add_action

_ICONS = {Form.CARDS: "tree", Form.COMPACT: "outline", Form.ICICLE: "icicle"}


class LookButton(QToolButton):
    changed = Signal(object)  # the Look

    def __init__(self) -> None:
        super().__init__(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.look = Look()
        self.choices: dict[Form | Figures, QAction] = {}
        menu = QMenu(tr("&Draw as"), self)
        self._add_choices(menu, "form", FORM_TITLES)
        self.next_form = add_action(menu, tr("Next form"), self._next_form, "Ctrl+D")
        self.addAction(self.next_form)
        menu.addSeparator()
        self._add_choices(menu, "figures", FIGURES_TITLES)
        self.setMenu(menu)
        self.setAccessibleName(tr("How the tree is drawn"))
        self.setToolTip(tr("Draw cards, a compact outline or an icicle (Ctrl+D)"))
        self._show_look()

    def choose(self, **changes: Form | Figures) -> None:
        if (look := replace(self.look, **changes)) != self.look:  # type: ignore[arg-type]
            self.look = look
            self._show_look()
            self.changed.emit(look)

    @property
    def saved(self) -> str:
        return f"{self.look.form} {self.look.figures}"

    def restore(self, saved: str) -> None:
        for choice in saved.split():
            if choice in self.choices:
                self.choices[choice].trigger()  # type: ignore[index]

    def _add_choices(
        self, menu: QMenu, name: str, titles: Mapping[Form, str] | Mapping[Figures, str]
    ) -> None:
        group = QActionGroup(self)
        for choice, title in titles.items():
            action = add_action(menu, tr(title), partial(self.choose, **{name: choice}))
            action.setCheckable(True)
            self.choices[choice] = group.addAction(action)

    def _next_form(self) -> None:
        forms = list(Form)
        self.choose(form=forms[(forms.index(self.look.form) + 1) % len(forms)])

    def _show_look(self) -> None:
        self.setIcon(theme.icon(_ICONS[self.look.form]))
        self.choices[self.look.form].setChecked(True)
        self.choices[self.look.figures].setChecked(True)
        self.choices[Figures.HISTOGRAM].setEnabled(self.look.form is Form.CARDS)
