"""The key to a drawn tree: its target, what the colours mean, and what its marks mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from granapp.engine.messages import tr
from granapp.engine.model.tree import Tree
from granapp.text.number_scale import SCALE_COLOURS, NumberScale
from granapp.text.summary import Shading, summary_of
from granapp.ui.canvas.badges import Badge, paint_badge
from granapp.ui.canvas.inks import Inks, ink_on
from granapp.ui.canvas.lettering import Face, broken, fitted, font, text_width
from granapp.ui.canvas.signs import Sign, paint_sign

LINE = 17.0
_SIGN = 15.0  # the room for a swatch or a badge
_SPACE = 11.0
_LONGEST_NAME = 260.0
_RAMP_WIDTH, _RAMP_HEIGHT = 200.0, 5.0
_SHADES_WIDTH, _N_SHADES = 88.0, 22


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    face: Face = Face.LABEL
    sign: str | Badge | Sign | NumberScale | Shading | None = None  # a string is a class's colour

    @property
    def width(self) -> float:
        if isinstance(self.sign, NumberScale):
            return _RAMP_WIDTH
        if isinstance(self.sign, Shading):
            return text_width(self.text, self.face) + _SHADES_WIDTH + 5
        if isinstance(self.sign, Sign):
            return text_width(self.text, self.face) + _SIGN + 7
        return text_width(self.text, self.face) + (0 if self.sign is None else _SIGN)


class Legend:
    """A legend wrapped to the width `room`. Classes beyond `most_lines` are shown as a count."""

    def __init__(
        self,
        tree: Tree,
        room: float,
        most_lines: int = 1000,
        marks: Sequence[Entry] = (),
        is_whole: bool = False,
        is_icicle: bool = False,
    ) -> None:
        """Long names wrap if it `is_whole`, and are otherwise shortened."""
        summary, longest = summary_of(tree), max(min(room - _SIGN, _LONGEST_NAME), 20)

        def named(name: str, face: Face = Face.LABEL, room: float = longest) -> str:
            return name if is_whole else fitted(name, face, room)

        entries = [Entry(named(tree.schema.target.name, Face.TITLE), Face.TITLE)]
        last = [Entry(tr("(rows are weighted)"))] if summary.is_weighted else []
        if summary.scale:
            entries += [Entry("", sign=summary.scale), Entry(tr("mean ± standard deviation"))]
        elif not (is_icicle and summary.shading()):
            for name, colour in zip(tree.schema.classes, summary.colours, strict=True):
                entries.append(Entry(named(name), sign=colour))
        if shading := summary.shading():
            text = tr("rate of “{name}” in training rows")
            last.insert(
                0, Entry(text.format(name=named(shading.name, room=longest / 2)), sign=shading)
            )
        if tree.edited.any():
            last.append(Entry(tr("edited by hand"), sign=Badge.EDITED))
        last += [replace(mark, face=Face.DETAIL) for mark in marks]
        if is_whole:
            entries, last = _wrapped(entries, room), _wrapped(last, room)
        self._is_icicle = is_icicle
        self._placed = _flowed(entries + last, room)
        shown = sum(line < most_lines for _, line, _ in self._placed[: len(entries)])
        while self._placed[-1][1] >= most_lines and shown > 1:
            shown -= 1
            more = Entry(tr("+{count} more").format(count=len(entries) - shown))
            self._placed = _flowed([*entries[:shown], more, *last], room)
        self.width = max(left + entry.width for left, _, entry in self._placed)
        self.height = (self._placed[-1][1] + 1) * LINE

    @property
    def texts(self) -> list[str]:
        return [entry.text for _, _, entry in self._placed]

    def paint(self, painter: QPainter, corner: QPointF, inks: Inks) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for left, line, entry in self._placed:
            x, y = corner.x() + left, corner.y() + (line + 0.5) * LINE
            if isinstance(entry.sign, NumberScale):
                _paint_ramp(painter, entry.sign, QPointF(x, y + LINE / 2), inks)
                continue
            if isinstance(entry.sign, Shading):
                shade = partial(inks.shaded, entry.sign.colour)
                if self._is_icicle:
                    shade = partial(inks.rated, entry.sign)
                _paint_shades(painter, shade, QRectF(x, y - 6.5, _SHADES_WIDTH, 13), inks)
            elif isinstance(entry.sign, Badge):
                paint_badge(painter, entry.sign, QPointF(x + 5.5, y), inks)
            elif isinstance(entry.sign, Sign):
                paint_sign(painter, entry.sign, QRectF(x, y - 5, 18, 10), inks)
            elif entry.sign is not None:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(inks.of_colour(entry.sign).solid)
                painter.drawRoundedRect(QRectF(x, y - 5.5, 11, 11), 2.5, 2.5)
                inks.hatch(painter, [QRectF(x, y - 5.5, 11, 11)], entry.sign)
            painter.setPen(inks.text)
            painter.setFont(font(entry.face))
            painter.drawText(
                QPointF(x + entry.width - text_width(entry.text, entry.face), y + 4), entry.text
            )
        painter.restore()


def _paint_shades(
    painter: QPainter, shade: Callable[[float], QColor], box: QRectF, inks: Inks
) -> None:
    for step in range(_N_SHADES):
        rest = box.adjusted(box.width() * step / _N_SHADES, 0, 0, 0)
        painter.fillRect(rest, shade(step / (_N_SHADES - 1)))
    painter.setPen(QPen(inks.outline, 0.8))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    painter.setPen(ink_on(shade(0)))
    painter.setFont(font(Face.DETAIL))
    painter.drawText(box.bottomLeft() + QPointF(3, -3), "0%")
    painter.setPen(ink_on(shade(1)))
    painter.drawText(box.bottomRight() - QPointF(text_width("100%", Face.DETAIL) + 3, 3), "100%")


def _paint_ramp(painter: QPainter, scale: NumberScale, foot: QPointF, inks: Inks) -> None:
    left, top = foot.x(), foot.y() - _RAMP_HEIGHT
    for code, colour in enumerate(SCALE_COLOURS):
        start = _RAMP_WIDTH * max(code - 0.5, 0) / (len(SCALE_COLOURS) - 1)
        step = QRectF(left + start, top, _RAMP_WIDTH - start, _RAMP_HEIGHT)
        painter.fillRect(step, inks.of_colour(colour).solid)
    painter.setPen(inks.text)
    painter.setFont(font(Face.DETAIL))
    free = 0.0
    for number, text in scale.ticks():
        x, width = _RAMP_WIDTH * float(scale.places(number)), text_width(text, Face.DETAIL)
        start = min(max(x - width / 2, 0), _RAMP_WIDTH - width)
        if start >= free:
            painter.fillRect(QRectF(left + x - 0.5, top, 1, _RAMP_HEIGHT), inks.text)
            painter.drawText(QPointF(left + start, top - 3), text)
            free = start + width + 5


def _wrapped(entries: list[Entry], room: float) -> list[Entry]:
    lines = []
    for entry in entries:
        for_text = max(room - replace(entry, text="").width, 40)
        first, *others = broken(entry.text, entry.face, for_text)
        lines += [replace(entry, text=first), *(Entry(line, entry.face) for line in others)]
    return lines


def _flowed(entries: list[Entry], room: float) -> list[tuple[float, int, Entry]]:
    placed, left, line = [], 0.0, 0
    for entry in entries:
        if left and left + entry.width > room:
            left, line = 0.0, line + 1
        placed.append((left, line, entry))
        left += entry.width + _SPACE
    return placed
