"""Chooses the column that the tree predicts, and whether as a number or as classes."""

from PySide6.QtWidgets import QFrame, QGridLayout

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.ui.session.state import State
from granapp.ui.views.data.column_menu import can_order
from granapp.ui.views.data.order_dialog import OrderDialog
from granapp.ui.views.data.ranges_dialog import RangesDialog
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import NarrowBox


class TargetChooser(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("target")
        self._state = state
        self._names: list[str] = []
        self.target = NarrowBox(6, tr("Target"), most_shown=20)
        self.target.setToolTip(tr("The column that the tree predicts"))
        self.classes = theme.link()
        label = theme.label(tr("Target"), "title")
        label.setBuddy(self.target)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 2, 4, 4)
        grid.setSpacing(0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(label, 0, 0)
        grid.addWidget(self.classes, 0, 1)
        grid.addWidget(self.target, 1, 0, 1, 2)
        self.target.activated.connect(self._choose)
        self.classes.clicked.connect(self._edit_classes)
        state.tableChanged.connect(self._update)
        self._update()

    def _update(self) -> None:
        table, tree = self._state.table, self._state.document.kept_tree
        self.setEnabled(table is not None)
        names = [column.name for column in table.columns] if table else []
        if table is None and tree is not None:
            names = [tree.schema.target.name]
        if names != self._names:
            self._names = names
            self.target.clear()
            self.target.addItems(names)
        if table is None:
            self.classes.hide()
            return
        target = table.target_column
        self.target.setCurrentIndex(names.index(target.name))
        is_measure = target.choices.kind is not Kind.NOMINAL and (
            len(target.values) not in (1, 2) or target.class_cuts
        )
        self._class_dialog = RangesDialog if is_measure else OrderDialog
        form = tr("Classes…") if target.kind is Kind.NOMINAL else tr("Number…")
        form = tr("Ranges…") if target.class_cuts else form
        self.classes.setText(form if is_measure else tr("Order…"))
        self.classes.setToolTip(
            tr("Predict it as a number, as ranges or as classes")
            if is_measure
            else tr("Order the classes")
        )
        self.classes.setVisible(bool(is_measure) or can_order(target))

    def _choose(self) -> None:
        name = self.target.currentText()
        self._state.change_table(lambda t: t.with_target(name))

    def _edit_classes(self) -> None:
        if table := self._state.table:
            self._class_dialog(self._state, table.target_column, self).open()
