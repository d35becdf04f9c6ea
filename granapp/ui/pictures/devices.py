"""A picture as PNG, SVG or PDF, within what each can hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.atomic import replacing
from granapp.exports.formats import DEFAULT_DPI, SCREEN_DPI
from granapp.ui.pictures.glyphs import missing_font_notes
from granapp.ui.pictures.panel import Panel, laid_out, reduced
from granapp.ui.pictures.picture import Picture, TextTable
from granapp.ui.pictures.svg import portable

LONGEST_SIDE = 32_000  # pixels; Qt paints no further than 32,767
MOST_PIXELS = 40_000_000
_POSTER = QSizeF(2400, 1400)  # A tree that is too large for a bitmap is folded to fit this size.
_LONGEST_PAGE = 14_400  # points; PDF readers refuse more


class Drawing(Protocol):
    """A picture of trees, or a diagram."""

    @property
    def size(self) -> QSizeF: ...

    def paint(self, painter: QPainter, job: Job) -> None: ...


@dataclass(frozen=True, eq=False)
class Sheet:
    """A picture within its file format's limits, with notes for the user."""

    picture: Drawing
    ending: str
    dpi: int
    notes: tuple[str, ...]


def sheet_for(
    panels: Sequence[Panel],
    ending: str,
    dpi: int = DEFAULT_DPI,
    has_legend: bool = True,
    table: TextTable = (),
) -> Sheet:
    picture = Picture([laid_out(panel) for panel in panels], has_legend, table)
    advice = []
    if ending == ".png":
        if _finest_dpi(picture) < SCREEN_DPI:
            room = QSizeF(_POSTER.width() / len(panels), _POSTER.height())
            picture = Picture([reduced(panel, room) for panel in panels], has_legend, table)
            advice.append(
                tr("The whole tree is too large for a bitmap. SVG and PDF hold much more.")
            )
        if (finest := _finest_dpi(picture)) < dpi:
            dpi = finest
            advice.append(tr("The resolution is {dpi} dpi, the most that fits.").format(dpi=dpi))
    elif any(part.is_reduced for part in picture.parts):
        advice.append(tr("For the rest, export a subtree, or the rules."))
    reductions = [part.reduction for part in picture.parts if part.is_reduced]
    return Sheet(picture, ending, dpi, (*reductions, *advice, *missing_font_notes(picture)))


def write_sheet(sheet: Sheet, path: Path, job: Job) -> None:
    if sheet.ending == ".svg":
        content = svg_of(sheet.picture, job).encode()
    elif sheet.ending == ".pdf":
        content = _pdf_of(sheet.picture, job)
    else:
        buffer = _open_buffer()
        if not image_of(sheet.picture, sheet.dpi, job).save(buffer, "PNG"):  # type: ignore[call-overload]
            raise MemoryError
        content = bytes(buffer.data().data())
    job.check()
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def pixel_size(picture: Drawing, dpi: float) -> tuple[int, int]:
    size = picture.size * (dpi / SCREEN_DPI)
    return max(round(size.width()), 1), max(round(size.height()), 1)


def image_of(picture: Drawing, dpi: float, job: Job) -> QImage:
    image = QImage(*pixel_size(picture, dpi), QImage.Format.Format_RGB32)
    if image.isNull():
        raise InputError(tr("There is not enough memory for this picture."))
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(dpi / SCREEN_DPI, dpi / SCREEN_DPI)
        picture.paint(painter, job)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    return image


def svg_of(picture: Drawing, job: Job) -> str:
    buffer, generator = _open_buffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(SCREEN_DPI)
    generator.setSize(picture.size.toSize())
    generator.setViewBox(QRectF(QPointF(), picture.size))
    generator.setTitle(_title_of(picture))
    generator.setDescription("GranApp")
    with QPainter(generator) as painter:
        picture.paint(painter, job)
    return portable(bytes(buffer.data().data()).decode())


def _pdf_of(picture: Drawing, job: Job) -> bytes:
    points = picture.size * (72 / SCREEN_DPI)
    shrink = min(_LONGEST_PAGE / max(points.width(), points.height()), 1)
    page = QSizeF(math.ceil(points.width() * shrink), math.ceil(points.height() * shrink))
    buffer = _open_buffer()
    writer = QPdfWriter(buffer)
    writer.setCreator("GranApp")
    writer.setTitle(_title_of(picture))
    writer.setResolution(SCREEN_DPI)
    writer.setPageSize(
        QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(shrink, shrink)
        picture.paint(painter, job)
    return bytes(buffer.data().data())


def _title_of(picture: Drawing) -> str:
    return getattr(picture, "title", "") or tr("Decision tree")


def _finest_dpi(picture: Drawing) -> int:
    width, height = picture.size.width(), picture.size.height()
    scale = min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
    return int(scale * SCREEN_DPI)


def _open_buffer() -> QBuffer:
    """Qt's writers ignore a full disk, so they write to memory."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
