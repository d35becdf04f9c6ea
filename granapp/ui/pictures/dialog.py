"""Exports a picture, with a preview."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QMessageBox,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.formats import SCREEN_DPI
from granapp.exports.picture_options import Form, PictureOptions
from granapp.ui.canvas.stage import Stage
from granapp.ui.pictures import devices
from granapp.ui.pictures.composing import default_words
from granapp.ui.pictures.options_form import OptionsForm
from granapp.ui.pictures.panel import Panel
from granapp.ui.pictures.paper import POINTS
from granapp.ui.pictures.picture import Picture, TextTable
from granapp.ui.pictures.preview import Preview
from granapp.ui.pictures.sheets import paging_notes, sheet_for
from granapp.ui.session.state import State
from granapp.ui.widgets import theme
from granapp.ui.widgets.destination import ask_destination, export_to

_PREVIEW_LANE = "export.preview"
_PREVIEW_SIZE = QSize(1600, 1100)


def options_like(stage: Stage) -> PictureOptions:
    """What the user has chosen on screen. Cards from the top down are only the default."""
    form = stage.look.form
    return PictureOptions(
        style=None if form is Form.CARDS else form,
        left_right=stage.sideways or None,
        figures=stage.look.figures,
    )


def copy_picture(state: State, make_sheet: Callable[[], devices.Sheet], page: int = 0) -> None:
    def draw(job: Job) -> tuple[QImage, tuple[str, ...]]:
        sheet = make_sheet()
        number, count = min(page, len(sheet.further)), len(sheet.pages)
        which = [tr("It is page {number} of {count}.").format(number=number + 1, count=count)]
        notes = (*which * (count > 1), *sheet.notes)
        return devices.image_of(sheet.pages[number], sheet.dpi, job), notes

    def put(result: tuple[QImage, tuple[str, ...]]) -> None:
        QGuiApplication.clipboard().setImage(result[0])
        state.notify(" ".join([tr("Copied the picture."), *result[1]]))

    state.worker.submit("export.copy", draw, put, label=tr("Copying the picture"))


class PictureDialog(QDialog):
    def __init__(
        self,
        state: State,
        parts: Mapping[str, Sequence[Panel]],
        parent: QWidget,
        ending: str = ".png",
        name: str = "tree",
        table: TextTable = (),
        start: PictureOptions | None = None,
    ) -> None:
        """`parts` maps titles to the choices of what to draw. `name` is used in the file name."""
        super().__init__(parent)
        self._state, self._parts, self._name, self._table = state, parts, name, table
        self.setWindowTitle(tr("Export a picture"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.sheet: devices.Sheet | None = None  # None while it is being made
        self.page = 0
        self.preview = Preview()
        words = default_words(next(iter(parts.values())))
        self.choices = OptionsForm(list(parts), ending, start or PictureOptions(), words)
        self.previous = theme.tool_button("left", tr("Previous page"))
        self.next = theme.tool_button("right", tr("Next page"))
        self.place = theme.label()
        self.summary = theme.label(role="muted", wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._lay_out()
        self.choices.changed.connect(self._refresh)
        self.previous.clicked.connect(partial(self._turn, -1))
        self.next.clicked.connect(partial(self._turn, 1))
        self._refresh()

    def done(self, result: int) -> None:
        self._state.worker.cancel(_PREVIEW_LANE)
        super().done(result)

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy = buttons.addButton(tr("Cop&y"), QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.setToolTip(tr("Put the picture on the clipboard, as a bitmap."))
        self.save = buttons.addButton(tr("&Save…"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setDefault(True)
        self.copy.clicked.connect(self._copy)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        pager = QHBoxLayout()
        pager.addStretch()
        for widget in (self.previous, self.place, self.next):
            pager.addWidget(widget)
            widget.hide()
        pager.addStretch()
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        grid.addWidget(self.preview, 0, 0, 2, 1)
        grid.addWidget(self.choices, 0, 1)
        grid.addWidget(self.summary, 1, 1)
        grid.addLayout(pager, 2, 0)
        grid.addWidget(buttons, 2, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(1, 280)
        grid.setRowStretch(1, 1)
        self.resize(1120, 660)

    def _sheet_maker(self, ending: str) -> Callable[..., devices.Sheet]:
        panels = self._parts[self.choices.part.value]
        return partial(sheet_for, panels, ending, self.choices.options, self._table)

    def _refresh(self) -> None:
        self.sheet = None
        self.summary.setText(tr("Drawing…"))
        self._draw(self._sheet_maker(self.choices.format.value))

    def _turn(self, step: int, *_: object) -> None:
        if sheet := self.sheet:
            self.page = (self.page + step) % len(sheet.pages)
            self._draw(lambda job: sheet)

    def _draw(self, make_sheet: Callable[[Job], devices.Sheet]) -> None:
        wanted = self.page

        def draw(job: Job) -> tuple[devices.Sheet, int, QImage]:
            sheet = make_sheet(job)
            number = min(wanted, len(sheet.further))
            size = sheet.pages[number].size
            scale = min(
                _PREVIEW_SIZE.width() / size.width(), _PREVIEW_SIZE.height() / size.height()
            )
            dpi = min(scale, 3) * SCREEN_DPI
            return sheet, number, devices.image_of(sheet.pages[number], dpi, job)

        self._state.worker.submit(_PREVIEW_LANE, draw, self._show, on_error=self._fail)

    def _show(self, result: tuple[devices.Sheet, int, QImage]) -> None:
        self.sheet, self.page, image = result
        self.preview.show_image(image)
        self.summary.setText(_summary(self.sheet, self.page))
        self._show_pages(len(self.sheet.pages))

    def _fail(self, error: Exception) -> None:
        self.preview.show_image(None)
        self.summary.setText(str(error))
        self._show_pages(0)

    def _show_pages(self, count: int) -> None:
        self.place.setText(tr("Page {number} of {count}").format(number=self.page + 1, count=count))
        for widget in (self.previous, self.place, self.next):
            widget.setVisible(count > 1)
        for button in (self.copy, self.save):
            button.setEnabled(count > 0)

    def _copy(self) -> None:
        copy_picture(self._state, self._sheet_maker(".png"), self.page)
        self.accept()

    def _save(self) -> None:
        ending = self.choices.format.value
        path = ask_destination(self._state, self, ending, self._name)
        if path is None or not self._may_replace_pages(path, ending):
            return
        make_sheet = self._sheet_maker(ending)

        def write(job: Job) -> tuple[str, ...]:
            sheet = make_sheet(job)
            devices.write_sheet(sheet, path, job)
            return (*paging_notes(sheet, path), *sheet.notes)

        export_to(self._state, path, write)
        self.accept()

    def _may_replace_pages(self, path: Path, ending: str) -> bool:
        """The file dialog asks only about `path`, and not about numbered files."""
        if ending == ".pdf" or (self.sheet and not self.sheet.further):
            return True
        pattern = re.compile(rf"{re.escape(path.stem)}-\d+")
        taken = [
            each for each in path.parent.glob(f"*{path.suffix}") if pattern.fullmatch(each.stem)
        ]
        if not taken:
            return True
        text = tr("Each page is a numbered file. Replace {name} and any others like it?")
        answer = QMessageBox.question(
            self, tr("Export"), theme.plain(text.format(name=min(taken).name))
        )
        return answer == QMessageBox.StandardButton.Yes


def _summary(sheet: devices.Sheet, number: int) -> str:
    page = sheet.pages[number]
    size = page.size * (2.54 / SCREEN_DPI)
    lines = [tr("{width:,.1f} × {height:,.1f} cm").format(width=size.width(), height=size.height())]
    if sheet.ending == ".png":
        width, height = devices.pixel_size(page, sheet.dpi)
        lines.append(tr("{width:,} × {height:,} pixels").format(width=width, height=height))
    if isinstance(page, Picture) and page.figures:
        text = tr("The tree's smallest text is {size:.1f} pt.")
        lines.append(text.format(size=page.figures[0].scale * POINTS))
    return "\n\n".join(["\n".join(lines), *sheet.notes])
