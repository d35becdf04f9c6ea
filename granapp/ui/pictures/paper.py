"""The sizes of pages, and what each page has around its tree: title, key, caption and number."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF

from granapp.engine.messages import tr
from granapp.exports.formats import SCREEN_DPI
from granapp.exports.picture_options import SMALLEST_FONT, Form, Paper, PictureOptions
from granapp.ui.canvas.grey_inks import GreyInks
from granapp.ui.canvas.inks import inks_for
from granapp.ui.canvas.legend import LINE, Legend
from granapp.ui.canvas.lettering import Face
from granapp.ui.pictures.marks import marks_of
from granapp.ui.pictures.panel import Part
from granapp.ui.pictures.picture import Key, Picture, Placed, Text, size_of
from granapp.ui.widgets import theme

CM = SCREEN_DPI / 2.54
POINTS = Face.DETAIL.value[0] * 72 / SCREEN_DPI  # the size of the smallest text, at a scale of 1
SMALLEST_SCALE = SMALLEST_FONT / POINTS
GAP = 8.0
_NUMBER_ROOM = 110.0
_NARROWEST_CROP = 440.0


@dataclass(frozen=True, slots=True)
class Page:
    width: float
    height: float
    margin: float = 8.0
    title_scale: float = 1.25
    text_scale: float = 0.9  # of the key, the caption and headings
    ample: float = 0.92  # A scale at which a tree reads well enough for cards to be preferred.
    largest: float = 1.3
    crops_width: bool = False  # whether the page shrinks to what is on it
    crops_height: bool = False

    @property
    def turned(self) -> "Page":
        return replace(self, width=self.height, height=self.width)


PAGES = {
    Paper.SLIDE: Page(1280, 720, 22, title_scale=1.9, text_scale=1.05, ample=1.2, largest=2.4),
    Paper.A4: Page(21 * CM, 29.7 * CM, 1.2 * CM, title_scale=1.45, largest=1.5),
    Paper.LETTER: Page(816, 1056, 1.2 * CM, title_scale=1.45, largest=1.5),
}
# With no page chosen, a picture is as large as it needs to be, within the text of an A4 page.
NO_PAGE = Page(18.6 * CM, 27.3 * CM, largest=1, text_scale=1, crops_width=True, crops_height=True)


class Frame:
    """A page with its title and its foot. `room` is what they leave."""

    def __init__(
        self,
        page: Page,
        parts: Sequence[Part],
        form: Form,
        options: PictureOptions,
        is_continued: bool = False,
    ) -> None:
        self.page, self._parts, self._form, self._options = page, parts, form, options
        self._is_continued = self._has_onward = is_continued
        self.text_scale = page.text_scale
        if options.font_size:
            self.text_scale = min(options.font_size / POINTS, 1.5 * page.text_scale)
        self.width = page.width - 2 * page.margin
        title = [(line, Face.TITLE) for line in (options.title or "").splitlines()]
        self._title = Text.of(title, self.width, max(page.title_scale, self.text_scale))
        self._foot = self._foot_for(self.width)
        top = page.margin + (size_of(self._title).height() + 0.75 * GAP) * bool(title)
        bottom = page.height - page.margin - self._foot[1]
        self.room = QRectF(page.margin, top, self.width, bottom - top)

    def without_onward_mark(self) -> "Frame":
        other = copy(self)
        other._has_onward = False
        other._foot = other._foot_for(self.width)
        other.room = self.room.adjusted(0, 0, 0, self._foot[1] - other._foot[1])
        return other

    def picture(self, blocks: Sequence[Placed], number: int = 1, count: int = 1) -> Picture:
        """`blocks` are placed from the corner of the room."""
        page, room, (foot, foot_height) = self.page, self.room, self._foot
        used = QRectF()
        for corner, block in blocks:
            used |= QRectF(corner, size_of(block))
        width, shift = self.width, room.topLeft()
        if page.crops_width:
            key = min(
                max((size_of(block).width() for _, block in foot), default=0), _NARROWEST_CROP
            )
            width = min(max(used.width(), size_of(self._title).width(), key) + 1, width)
            foot, foot_height = self._foot_for(width)
            shift += QPointF((width - used.width()) / 2 - used.left(), 0)
        if page.crops_height:
            shift -= QPointF(0, used.top())
        bottom = room.top() + used.height() if page.crops_height else room.bottom()
        placed: list[Placed] = [(QPointF(page.margin, page.margin), self._title)]
        placed += [(corner + shift, block) for corner, block in blocks]
        placed += [(corner + QPointF(page.margin, bottom), block) for corner, block in foot]
        bottom += foot_height
        if count > 1:
            words = tr("Page {number} of {count}").format(number=number, count=count)
            text = Text.of([(words, Face.DETAIL)], width, self.text_scale, is_muted=True)
            size = size_of(text)
            placed.append(
                (QPointF(page.margin + width - size.width(), bottom - size.height()), text)
            )
        size = QSizeF(
            ceil(width + 2 * page.margin) if page.crops_width else page.width,
            ceil(bottom + page.margin) if page.crops_height else page.height,
        )
        summary = self._parts[0].cards.summary
        return Picture(
            size, placed, GreyInks(summary) if self._options.greyscale else inks_for(theme.LIGHT)
        )

    def _foot_for(self, width: float) -> tuple[list[Placed], float]:
        options, scale = self._options, self.text_scale
        foot: list[Placed] = []
        height = 0.75 * GAP
        if options.key:
            marks = marks_of(self._parts, self._form, self._has_onward)
            tree = max(
                (part.panel.tree for part in self._parts), key=lambda t: bool(t.edited.any())
            )
            most_lines = int(self.page.height / 3 / (LINE * scale))
            is_icicle = self._form is Form.ICICLE
            key = Key(Legend(tree, width / scale, most_lines, marks, True, is_icicle), scale)
            foot.append((QPointF(0, height), key))
            height += size_of(key).height()
        lines = [(line, Face.DETAIL) for line in (options.caption or "").splitlines()]
        if len(lines) == 1 and foot and not self._is_continued:
            # A short caption shares the key's only line, which leaves more room for the tree.
            caption, key_size = Text.of(lines, width, scale, is_muted=True), size_of(foot[0][1])
            left = width - size_of(caption).width()
            if key_size.height() <= LINE * scale and key_size.width() + 3 * GAP <= left:
                return [*foot, (QPointF(left, foot[0][0].y() + scale), caption)], height
        if lines or self._is_continued:
            room = max(width - _NUMBER_ROOM * scale * self._is_continued, width / 3)
            caption = Text.of(lines or [("", Face.DETAIL)], room, scale, is_muted=True)
            foot.append((QPointF(0, height), caption))
            height += size_of(caption).height()
        return foot, height
