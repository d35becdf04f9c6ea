"""The Segments tab: the list, under the class of interest and the buttons that take it away."""

from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from granapp.engine.messages import tr
from granapp.ui.session.state import State
from granapp.ui.views.segments.exporting import SegmentExports
from granapp.ui.views.segments.model import PLAIN_KEYS, Listing
from granapp.ui.views.segments.table import SegmentTable
from granapp.ui.widgets import theme
from granapp.ui.widgets.elided_label import ElidedLabel
from granapp.ui.widgets.interest_chooser import InterestChooser
from granapp.ui.widgets.layouts import stack


class SegmentsView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.chooser, self.table = InterestChooser(state, self), SegmentTable(state)
        self.exports = SegmentExports(state, self)
        self.basis = ElidedLabel("muted")
        bar = QHBoxLayout()
        bar.setContentsMargins(10, 1, 4, 1)
        bar.setSpacing(8)
        bar.addWidget(self.chooser)
        bar.addWidget(self.basis, 1)
        exports = self.exports
        for picture, name, actions in (
            ("copy", tr("Copy"), (exports.copy_segments, exports.copy_rows)),
            ("save", tr("Save"), (exports.save_segments, exports.save_rows)),
        ):
            tip = tr("The selected segments, or all of them if none are selected")
            button = theme.tool_button(picture, name, tip, shows_name=True)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setMenu(QMenu(button))
            button.menu().addActions(actions)
            bar.addWidget(button)
        stack(self, bar, self.table, main=self.table)
        self.setFocusProxy(self.table)
        self.table.listed.connect(self._name_basis)
        self.table.copyRequested.connect(exports.copy_segments.trigger)

    def _name_basis(self, listing: Listing | None) -> None:
        texts = listing.texts if listing and listing.keys != PLAIN_KEYS else None
        self.basis.setText(texts.basis() if texts else "")
        self.basis.setToolTip(
            theme.plain("\n".join([texts.overall(), *texts.notes()])) if texts else ""
        )
