"""Fits trees on one page, in the form, direction and orientation that read best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QSizeF

from granapp.exports.picture_options import Form, PictureOptions
from granapp.ui.canvas import outline
from granapp.ui.canvas.arranging import build_scene
from granapp.ui.canvas.icicle import build_icicle
from granapp.ui.canvas.scene import Scene
from granapp.ui.pictures.panel import Part
from granapp.ui.pictures.paper import GAP, POINTS, SMALLEST_SCALE, Frame
from granapp.ui.pictures.picture import Figure, Picture, Placed, Text, size_of

_PANEL_GAP = 22.0
_LABEL_ROOMS = (136.0, 230.0, 84.0)
_AREA_OF_A_CARD = 2500.0  # None takes less, with its gap.
_SPREAD = QSizeF(800, 500)  # A small tree on a page that is cropped spreads out towards this.
_WORTH_WRAPPING = 1.03
_TALLEST_ICICLE = 0.62  # of its width, where the height is free

_Scaled = tuple[Sequence[Scene], float]


@dataclass(frozen=True, eq=False)
class Fit:
    """Trees side by side, each under its heading, and lines of text below them."""

    frame: Frame
    parts: Sequence[Part]
    form: Form
    scenes: Sequence[Scene]
    scale: float
    headings: Sequence[Text]
    after: Sequence[Text]
    room: QSizeF  # of each tree

    @property
    def merit(self) -> tuple[float, float]:
        """Cards win if they read well, and an upright page and tree if they are about as large."""
        page, is_cards = self.frame.page, self.form is Form.CARDS
        habit = (1 if self.scenes[0].sideways else 1.2) * (1.1 if page.height > page.width else 1)
        return min(self.scale, page.ample) * (1.08 if is_cards else 1), self.scale * habit

    def picture(self) -> Picture:
        scenes = [self._spread(scene) for scene in self.scenes]
        figures = [
            Figure(scene, part.emphasis, self.scale)
            for scene, part in zip(scenes, self.parts, strict=True)
        ]
        page, above = self.frame.page, _height_above(self.headings)
        tallest = max(size_of(figure).height() for figure in figures)
        # On paper a tree starts at the top; on a wide page it stands in the middle.
        is_centred = page.width > page.height and not page.crops_height
        top = (self.room.height() - tallest) / 2 if is_centred else 0.0
        placed: list[Placed] = []
        left = 0.0
        for heading, figure in zip(self.headings, figures, strict=True):
            width = self.room.width()
            if page.crops_width:
                width = max(size_of(heading).width(), size_of(figure).width())
            for y, block in ((top, heading), (top + above, figure)):
                if not size_of(block).isEmpty():
                    placed.append((QPointF(left + (width - size_of(block).width()) / 2, y), block))
            left += width + _PANEL_GAP
        y = top + above + tallest + GAP
        for line in self.after:
            placed.append((QPointF(0, y), line))
            y += size_of(line).height()
        return self.frame.picture(placed)

    def _spread(self, scene: Scene) -> Scene:
        if self.form is not Form.CARDS:
            return scene
        room = self.room / self.scale
        if self.frame.page.crops_height:
            room = room.boundedTo(_SPREAD.expandedTo(scene.bounds.size()))
        spread = build_scene(scene.cards, scene.nodes, scene.sideways, room)
        return spread if _scale_for([spread], self.room) >= self.scale else scene


def fits(
    frame: Frame, parts: Sequence[Part], form: Form, options: PictureOptions, after: Sequence[Text]
) -> Iterator[Fit]:
    """For each direction in which the trees are legible on the page, the best way to draw them."""
    width = (frame.room.width() - _PANEL_GAP * (len(parts) - 1)) / len(parts)
    headings = [Text.of(part.heading, width, frame.text_scale).centred() for part in parts]
    below = sum(size_of(line).height() for line in after) + GAP * bool(after)
    room = QSizeF(width, frame.room.height() - _height_above(headings) - below)
    least, most = SMALLEST_SCALE, frame.page.largest
    if options.font_size:
        least = most = options.font_size / POINTS
    if min(room.width(), room.height()) < 60 * least:
        return
    fit = partial(Fit, frame, parts, form, headings=headings, after=after, room=room)
    if form is Form.ICICLE:
        if frame.page.crops_height:
            room.setHeight(min(room.height(), max(frame.width * _TALLEST_ICICLE, 240)))
        scales = [most] if options.font_size else [frame.text_scale * n for n in (1.6, 1.3, 1)]
        yield fit(*_icicles(parts, bool(options.left_right), room, scales))
    elif form is Form.COMPACT:
        if found := _outlines(parts, room, least, most):
            yield fit(*found)
    else:
        for sideways in directions(form, options):
            if found := _cards(parts, sideways, room, least, most):
                yield fit(*found)


def directions(form: Form, options: PictureOptions) -> list[bool]:
    if form is Form.COMPACT:
        return [True]
    return [False, True] if options.left_right is None else [options.left_right]


def _icicles(parts: Sequence[Part], sideways: bool, room: QSizeF, scales: list[float]) -> _Scaled:
    """At the largest of `scales` that says as much as any."""
    tried = [
        ([build_icicle(part.cards, part.nodes, sideways, room / scale) for part in parts], scale)
        for scale in scales
    ]
    return max(
        tried, key=lambda each: sum(label.length for scene in each[0] for label in scene.labels)
    )


def _outlines(parts: Sequence[Part], room: QSizeF, least: float, most: float) -> _Scaled | None:
    """At the largest scale that fits. A smaller one has more width, and so wraps less."""
    n_leaves = max(int(part.panel.tree.is_leaf[part.nodes].sum()) for part in parts)
    scale = min(most, room.height() / (n_leaves * outline.LINE or 1))
    while scale >= least:
        width = room.width() / scale
        is_narrow = any(outline.lacks_room(part.cards, part.nodes, width) for part in parts)
        scenes = [outline.build_outline(p.cards, p.nodes, width, 0, is_narrow) for p in parts]
        if (fitting := _scale_for(scenes, room)) >= scale * 0.999:
            return scenes, scale
        # A step must not skip the least scale.
        scale = max(min(scale * 0.985, (scale + fitting) / 2), least) if scale > least else 0
    return None


def _cards(
    parts: Sequence[Part], sideways: bool, room: QSizeF, least: float, most: float
) -> _Scaled | None:
    """With labels wrapped at the width that lets the trees be largest."""
    n_nodes, best = max(len(part.nodes) for part in parts), None
    if n_nodes * _AREA_OF_A_CARD * least**2 > room.width() * room.height():
        return None
    for label_room in _LABEL_ROOMS:
        scenes = [build_scene(p.cards.variant(label_room), p.nodes, sideways) for p in parts]
        if (scale := min(_scale_for(scenes, room), most)) >= least:
            best, least = (scenes, scale), scale * _WORTH_WRAPPING
        if scale == most:
            break
    return best


def _scale_for(scenes: Sequence[Scene], room: QSizeF) -> float:
    sizes = [scene.bounds.size() for scene in scenes]
    return min(min(room.width() / size.width(), room.height() / size.height()) for size in sizes)


def _height_above(headings: Sequence[Text]) -> float:
    height = max(size_of(heading).height() for heading in headings)
    return height + GAP / 2 if height else 0
