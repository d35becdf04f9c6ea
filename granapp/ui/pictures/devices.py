"""A picture as PNG, SVG or PDF, within what each can hold."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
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
from granapp.exports.formats import SCREEN_DPI
from granapp.ui.pictures.svg import portable

LONGEST_SIDE = 32_000  # pixels; Qt paints no further than 32,767
MOST_PIXELS = 40_000_000


class Paintable(Protocol):
    """A picture of trees, or a diagram."""

    @property
    def size(self) -> QSizeF: ...

    def paint(self, painter: QPainter, job: Job) -> None: ...


@dataclass(frozen=True, eq=False)
class Sheet:
    """A picture within its file format's limits, with notes for the user."""

    picture: Paintable
    ending: str
    dpi: int
    notes: tuple[str, ...]
    further: tuple[Paintable, ...] = ()  # the pages that it continues on

    @property
    def pages(self) -> tuple[Paintable, ...]:
        return self.picture, *self.further

    def paths(self, path: Path) -> list[Path]:
        """Where it is saved. Only a PDF holds several pages; the others get numbered files."""
        if self.ending == ".pdf" or not self.further:
            return [path]
        count = len(self.pages)
        numbers = (str(number).zfill(len(str(count))) for number in range(1, count + 1))
        return [path.with_stem(f"{path.stem}-{number}") for number in numbers]


def write_sheet(sheet: Sheet, path: Path, job: Job) -> None:
    """No file is replaced before all are written."""
    with ExitStack() as files:
        for page, target in zip(sheet.pages, sheet.paths(path), strict=False):
            if sheet.ending == ".svg":
                content = svg_of(page, job).encode()
            elif sheet.ending == ".pdf":
                content = _pdf_of(sheet.pages, job)
            else:
                buffer = _open_buffer()
                if not image_of(page, sheet.dpi, job).save(buffer, "PNG"):  # type: ignore[call-overload]
                    raise MemoryError
                content = bytes(buffer.data().data())
            job.check()
            files.enter_context(replacing(target)).write_bytes(content)


def pixel_size(picture: Paintable, dpi: float) -> tuple[int, int]:
    size = picture.size * (dpi / SCREEN_DPI)
    return max(round(size.width()), 1), max(round(size.height()), 1)


def image_of(picture: Paintable, dpi: float, job: Job) -> QImage:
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


def svg_of(picture: Paintable, job: Job) -> str:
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


def _pdf_of(pages: Sequence[Paintable], job: Job) -> bytes:
    picture = pages[0]
    buffer = _open_buffer()
    writer = QPdfWriter(buffer)
    writer.setCreator("GranApp")
    writer.setTitle(_title_of(picture))
    writer.setResolution(SCREEN_DPI)
    writer.setPageSize(_size_of(picture))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for number, page in enumerate(pages):
            if number:
                writer.setPageSize(_size_of(page))
                writer.newPage()
            page.paint(painter, job)
    return bytes(buffer.data().data())


def _title_of(picture: Paintable) -> str:
    return getattr(picture, "title", "") or tr("Decision tree")


def finest_dpi(picture: Paintable) -> int:
    width, height = picture.size.width(), picture.size.height()
    scale = min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
    return int(scale * SCREEN_DPI)


def _size_of(page: Paintable) -> QPageSize:
    points = QSizeF((page.size * (72 / SCREEN_DPI)).toSize())
    return QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)


def _open_buffer() -> QBuffer:
    """Qt's writers ignore a full disk, so they write to memory."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
