"""Writes any export by its file's ending, for the window, the command line and Python alike."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from granapp.engine.model.dataset import Dataset
from granapp.engine.runtime.job import Job
from granapp.exports.formats import DEFAULT_DIALECT, format_of
from granapp.exports.picture_options import PictureOptions
from granapp.exports.report import Subject, report_lines
from granapp.exports.writing import write_export, write_lines
from granapp.ui.pictures.composing import Composer
from granapp.ui.pictures.devices import svg_of, write_sheet
from granapp.ui.pictures.panel import Panel
from granapp.ui.pictures.picture import Picture
from granapp.ui.pictures.sheets import paging_notes, sheet_for

_LONGEST_IN_REPORT = 3200.0  # pixels; the report has a foldable outline for a larger tree


def start_without_window() -> None:
    """Fonts need an application. Only X11 and Wayland would want a display for it."""
    if QApplication.instance() is None:
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QApplication(["granapp", *platform])


def write_any(
    subject: Subject,
    path: Path,
    job: Job,
    options: PictureOptions | None = None,
    dialect: str = DEFAULT_DIALECT,
    dataset: Dataset | None = None,
) -> tuple[str, ...]:
    """Export the whole tree, and return what the user should know about the result."""
    kind, panel = format_of(path), Panel(subject.tree, dataset=dataset)
    if not kind.is_drawn:
        return write_export(subject.tree, path, job, dialect)
    if kind.ending == ".html":
        svgs = [svg_of(each, job) for each in _for_report(panel, options or PictureOptions(), job)]
        write_lines(report_lines(subject, svgs, job), path, job)
        return ()
    sheet = sheet_for([panel], kind.ending, options, job=job)
    write_sheet(sheet, path, job)
    return (*paging_notes(sheet, path), *sheet.notes)


def _for_report(panel: Panel, options: PictureOptions, job: Job) -> Sequence[Picture]:
    """A report has no pages."""
    options = replace(options, page=None, landscape=None)
    return Composer([panel], options, (), job).compose(False, _LONGEST_IN_REPORT).pictures
