"""Writes any export by its file's ending, for the window and the command line alike."""

import sys
from pathlib import Path

from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QApplication

from granapp.engine.runtime.job import Job
from granapp.exports.formats import DEFAULT_DIALECT, DEFAULT_DPI, format_of
from granapp.exports.report import Subject, report_lines
from granapp.exports.writing import write_export, write_lines
from granapp.ui.pictures.devices import sheet_for, svg_of, write_sheet
from granapp.ui.pictures.panel import Panel, laid_out, reduced
from granapp.ui.pictures.picture import Picture

_REPORT_ROOM = QSizeF(880, 1400)  # an overview may be a quarter larger than its room
_WIDEST_WHOLE = 1500


def start_without_window() -> None:
    """Fonts need an application. Only X11 and Wayland would want a display for it."""
    if QApplication.instance() is None:
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QApplication(["granapp", *platform])


def write_any(
    subject: Subject,
    path: Path,
    job: Job,
    dpi: int = DEFAULT_DPI,
    sideways: bool = False,
    dialect: str = DEFAULT_DIALECT,
) -> tuple[str, ...]:
    """Export the whole tree, and return what the user should know about the result."""
    kind, panel = format_of(path), Panel(subject.tree, sideways=sideways)
    if not kind.is_drawn:
        return write_export(subject.tree, path, job, dialect)
    if kind.ending == ".html":
        drawn = laid_out(panel)
        if drawn.area.width() > _WIDEST_WHOLE or drawn.is_reduced:
            drawn = reduced(panel, _REPORT_ROOM)
        write_lines(report_lines(subject, svg_of(Picture([drawn]), job), job), path, job)
        return ()
    sheet = sheet_for([panel], kind.ending, dpi)
    write_sheet(sheet, path, job)
    return sheet.notes
