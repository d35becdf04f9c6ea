"""One white page, and the blocks that are placed on it. Lengths are pixels at 96 to the inch."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from granapp.engine.runtime.job import Job
from granapp.ui.canvas.emphasis import Emphasis
from granapp.ui.canvas.inks import Inks
from granapp.ui.canvas.legend import Legend
from granapp.ui.canvas.lettering import Face, broken, font, text_width
from granapp.ui.canvas.painter import paint_scene
from granapp.ui.canvas.scene import Scene

TextTable = Sequence[Sequence[str]]  # the first row is the header

LINE = 15.0
_BASELINE = 11.5
_COLUMN_GAP = 14.0


@dataclass(frozen=True, eq=False)
class Text:
    texts: Sequence[tuple[QPointF, str, Face]]  # each with the start of its baseline
    extent: QSizeF  # before scaling
    scale: float
    is_muted: bool = False

    @classmethod
    def of(
        cls,
        paragraphs: Iterable[tuple[str, Face]],
        room: float,
        scale: float,
        is_muted: bool = False,
    ) -> "Text":
        lines = [
            (line, face) for text, face in paragraphs for line in broken(text, face, room / scale)
        ]
        texts = [(QPointF(0, _BASELINE + n * LINE), *line) for n, line in enumerate(lines)]
        width = max((text_width(*line) for line in lines), default=0)
        return cls(texts, QSizeF(width, len(lines) * LINE), scale, is_muted)

    def centred(self) -> "Text":
        texts = [
            (QPointF((self.extent.width() - text_width(text, face)) / 2, start.y()), text, face)
            for start, text, face in self.texts
        ]
        return replace(self, texts=texts)

    def by_line(self) -> Iterator["Text"]:
        for _, text, face in self.texts:
            yield Text.of([(text, face)], float("inf"), self.scale, self.is_muted)

    def paint(self, painter: QPainter, inks: Inks, job: Job) -> None:
        painter.setPen(inks.muted if self.is_muted else inks.text)
        for start, text, face in self.texts:
            painter.setFont(font(face))
            painter.drawText(start, text)


@dataclass(frozen=True, eq=False)
class Figure:
    scene: Scene
    emphasis: Emphasis
    scale: float

    @property
    def extent(self) -> QSizeF:
        return self.scene.bounds.size()

    def paint(self, painter: QPainter, inks: Inks, job: Job) -> None:
        painter.translate(-self.scene.bounds.topLeft())
        paint_scene(painter, self.scene, self.scene.bounds, inks, self.emphasis, job=job)


@dataclass(frozen=True, eq=False)
class Key:
    legend: Legend
    scale: float

    @property
    def extent(self) -> QSizeF:
        return QSizeF(self.legend.width, self.legend.height)

    def paint(self, painter: QPainter, inks: Inks, job: Job) -> None:
        self.legend.paint(painter, QPointF(), inks)


Block = Text | Figure | Key
Placed = tuple[QPointF, Block]


def size_of(block: Block) -> QSizeF:
    return block.extent * block.scale


@dataclass(frozen=True, eq=False)
class Picture:
    """Painting needs no widget, so a worker can do it."""

    size: QSizeF
    blocks: Sequence[Placed]
    inks: Inks

    @property
    def figures(self) -> list[Figure]:
        return [block for _, block in self.blocks if isinstance(block, Figure)]

    @property
    def texts(self) -> list[str]:
        """Those outside the trees."""
        texts = []
        for _, block in self.blocks:
            if isinstance(block, Text):
                texts += [text for _, text, _ in block.texts]
            elif isinstance(block, Key):
                texts += block.legend.texts
        return texts

    def paint(self, painter: QPainter, job: Job) -> None:
        painter.fillRect(QRectF(QPointF(), self.size), self.inks.ground)
        for corner, block in self.blocks:
            painter.save()
            painter.translate(corner)
            painter.scale(block.scale, block.scale)
            try:
                block.paint(painter, self.inks, job)
            finally:  # also after a cancel
                painter.restore()


def table_rows(table: TextTable, room: float, scale: float) -> Iterator[Text]:
    """A table that is wider than `room` is continued below, with its first column again."""
    faces = [Face.STRONG] + [Face.DETAIL] * (len(table) - 1)
    columns = [
        [broken(text, face, room / scale / 2.2) for text, face in zip(cells, faces, strict=True)]
        for cells in zip(*table, strict=True)
    ]
    widths = [
        max(
            text_width(line, face) for cell, face in zip(cells, faces, strict=True) for line in cell
        )
        for cells in columns
    ]
    groups: list[list[int]] = []
    for place in range(1, len(columns)):
        if (
            not groups
            or sum(widths[n] + _COLUMN_GAP for n in groups[-1]) + widths[place] > room / scale
        ):
            groups.append([0])
        groups[-1].append(place)
    for group in groups:
        for row, face in enumerate(faces):
            texts, right, above = [], -_COLUMN_GAP, 0.0 if row else LINE / 2
            for place in group:
                right += _COLUMN_GAP + widths[place]
                for number, line in enumerate(columns[place][row]):
                    x = right - text_width(line, face) if place else 0  # names left, figures right
                    texts.append((QPointF(x, above + _BASELINE + number * LINE), line, face))
            n_lines = max(len(columns[place][row]) for place in group)
            yield Text(texts, QSizeF(right, above + n_lines * LINE), scale)
