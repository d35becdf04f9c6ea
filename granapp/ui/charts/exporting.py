"""Copies and saves charts, on the worker."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from granapp.engine.messages import QT_TR_NOOP, tr
from granapp.engine.runtime.job import Job
from granapp.exports import sheets
from granapp.exports.formats import DEFAULT_DPI, FORMATS, PICTURE_ENDINGS
from granapp.ui.charts.chart import Chart
from granapp.ui.charts.figure import Figure
from granapp.ui.pictures import devices
from granapp.ui.pictures.glyphs import notes_on_letters
from granapp.ui.session.state import State
from granapp.ui.widgets.destination import ask_among, export_to

KINDS = {ending: FORMATS[ending].title for ending in PICTURE_ENDINGS} | {
    ".csv": QT_TR_NOOP("Numbers as CSV")
}


class ChartExporter(QObject):
    """It serves the charts inside its parent. `say` tells the user, if the status bar cannot."""

    def __init__(
        self, state: State, parent: QWidget, say: Callable[[str], None] | None = None
    ) -> None:
        super().__init__(parent)
        self._state, self._window, self._say = state, parent, say

    @staticmethod
    def of(widget: QWidget) -> "ChartExporter":
        directly = Qt.FindChildOption.FindDirectChildrenOnly
        if found := widget.findChild(ChartExporter, options=directly):
            return found
        parent = widget.parentWidget()
        assert parent is not None
        return ChartExporter.of(parent)

    def save(self, chart: Chart, name: str, ending: str) -> None:
        """The dialog offers `ending` first, and then the others."""
        state, kinds = self._state, {each: tr(title) for each, title in KINDS.items()}
        stem = re.sub(r"\W+", "-", name).strip("-").lower()
        if state.table and not self._say:
            stem = f"{Path(state.table.name).stem}-{stem}"
        path = ask_among(self._window, stem + ending, kinds, self._say or state.fail)
        if path is None:
            return
        source = state.table.path if state.table else None

        def write(job: Job) -> Sequence[str]:
            if path.suffix.lower() == ".csv":
                return sheets.save_sheets([_sheet_of(chart)], path, job, source)
            figure = Figure(chart)
            sheet = devices.Sheet(figure, path.suffix.lower(), DEFAULT_DPI, ())
            devices.write_sheet(sheet, path, job)
            return notes_on_letters(figure.letters)

        export_to(state, path, write, self._say)

    def copy_picture(self, chart: Chart) -> None:
        self._copy(
            lambda job: devices.image_of(Figure(chart), DEFAULT_DPI, job),
            QGuiApplication.clipboard().setImage,
            tr("Copied the picture."),
        )

    def copy_numbers(self, chart: Chart) -> None:
        self._copy(
            lambda job: sheets.clipboard_text(_sheet_of(chart), job),
            QGuiApplication.clipboard().setText,
            tr("Copied the numbers."),
        )

    def _copy(self, make: Callable[[Job], Any], put: Callable[[Any], None], message: str) -> None:
        say = self._say

        def finish(content: Any) -> None:
            put(content)
            (say or self._state.notify)(message)

        on_error = (lambda error: say(str(error))) if say else None
        self._state.worker.submit("export.copy", make, finish, on_error=on_error)


def _sheet_of(chart: Chart) -> sheets.Sheet:
    columns = [(name, sheets.Listed(list(map(_text, cells)))) for name, cells in chart.numbers]
    is_ascii = all(text.isascii() for _, cells in columns for text in cells.texts)
    return sheets.Sheet("", columns, len(columns[0][1].texts), is_ascii)


def _text(cell: object) -> str:
    if isinstance(cell, float | np.floating):
        return "" if math.isnan(cell) else f"{cell:.15g}"
    return "" if cell is None else str(cell)
