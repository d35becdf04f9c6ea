"""Runs the pieces of trees over numbered pages, with marks that say where each branch goes on."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
from PySide6.QtCore import QPointF, QSizeF

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.picture_options import Form
from granapp.text import wording
from granapp.ui.canvas import outline
from granapp.ui.canvas.lettering import Face
from granapp.ui.canvas.scene import Scene
from granapp.ui.pictures.panel import Part
from granapp.ui.pictures.paper import GAP, Frame
from granapp.ui.pictures.picture import LINE, Block, Figure, Picture, Placed, Text, size_of
from granapp.ui.pictures.pieces import CardCutter, Cutter, DoesNotFit, OutlineCutter, outline_slice

_PIECE_GAP = 16.0
_NARROWEST_HEADING = 230.0
_HEADING_LINES = 4
_FEWEST_LINES = 6  # A piece is not started at the foot of a page with fewer.


class Flow:
    """Raises `DoesNotFit` if there is no room for the smallest piece, or past `most_pages`."""

    def __init__(self, frame: Frame, scale: float, most_pages: float, job: Job) -> None:
        self.frame, self.scale, self._most_pages, self._job = frame, scale, most_pages, job
        self._room = frame.room.size()
        self.pages: list[list[Placed]] = [[]]
        self._x = self._top = self._bottom = 0.0  # Pieces stand side by side on shelves.
        self._names: dict[int, tuple[str, int]] = {}  # of each piece, with the page of its mark
        self._n_named = 0
        if min(self._room.width(), self._room.height()) < 60 * scale:
            raise DoesNotFit

    def pictures(self) -> list[Picture]:
        count = len(self.pages)
        frame = self.frame if self._n_named else self.frame.without_onward_mark()
        return [frame.picture(page, n, count) for n, page in enumerate(self.pages, 1)]

    def add_text(self, lines: Sequence[Text]) -> None:
        self._bottom += GAP
        for line in lines:
            self._end_shelf(0)
            self._place([line])

    def add_tree(self, part: Part, form: Form, sideways: bool) -> None:
        n_leaves = np.count_nonzero(part.panel.tree.is_leaf[part.nodes])
        least_length = n_leaves * outline.LINE * self.scale * (form is Form.COMPACT)
        if least_length > self._most_pages * self._room.height():
            raise DoesNotFit
        part, self._names = replace(part, onward={}), {}
        self._part, self._emphasis = part, part.emphasis
        self._end_shelf()
        width = self._room.width() / self.scale
        cutter = OutlineCutter(part, width) if form is Form.COMPACT else CardCutter(part, sideways)
        self._waiting = deque([int(part.nodes[0])])
        while self._waiting:
            self._job.check()
            if isinstance(cutter, OutlineCutter):
                self._add_outline(cutter, self._waiting.popleft())
            else:
                self._add_cards(cutter, self._waiting.popleft())

    def _add_cards(self, cutter: CardCutter, root: int) -> None:
        narrowest = min(_NARROWEST_HEADING * self.frame.text_scale, self._room.width())
        above = size_of(self._heading(root, narrowest, is_again=True)).height()
        room = (self._room - QSizeF(0, above)) / self.scale
        for number, scene in enumerate(cutter.slices(root, room)):
            width = max(scene.bounds.width() * self.scale, narrowest)
            self._add_piece(cutter, scene, self._heading(root, width, is_again=number > 0))

    def _add_outline(self, cutter: OutlineCutter, root: int) -> None:
        piece, start, line = cutter.piece(root), 0, LINE * self.frame.text_scale
        self._end_shelf()
        while start < len(piece.ends):
            heading = self._heading(root, self._room.width(), is_again=start > 0)
            if start:
                words = tr("↑ continued from page {number}").format(number=len(self.pages) - 1)
                heading = self._heading(root, self._room.width(), remark=words)
            height = (self._room.height() - self._top - size_of(heading).height()) / self.scale
            scene, stop = outline_slice(piece, start, height)
            if stop < len(piece.ends):
                scene, stop = outline_slice(piece, start, height - line / self.scale)
                if self._top and height < (_FEWEST_LINES + 2) * outline.LINE:
                    scene = None
            if scene is None and not self._top:
                raise DoesNotFit
            if scene is not None:
                self._add_piece(cutter, scene, heading)
                start = stop
            if start < len(piece.ends):
                if scene is not None:
                    words = tr("↓ continues on page {number}").format(number=len(self.pages) + 1)
                    self._end_shelf(0)
                    self._place([self._text([(words, Face.STRONG)], self._room.width())])
                self._turn_page()

    def _add_piece(self, cutter: Cutter, scene: Scene, heading: Text) -> None:
        self._place([heading, Figure(scene, self._emphasis, self.scale)])
        page = len(self.pages)
        if scene.root in self._names:
            name, source = self._names[scene.root]
            mark = f"→ {name}" if source == page else tr("→ {name}, p. {page}")
            self._part.onward.setdefault(scene.root, mark.format(name=name, page=page))
        for node in cutter.onward(scene):
            self._names[node] = _letters(self._n_named), page
            self._n_named += 1
            self._waiting.append(node)

    def _heading(self, root: int, width: float, is_again: bool = False, remark: str = "") -> Text:
        part = self._part
        if is_again:
            remark = tr("More branches of the same split")
        remarks = [(remark, Face.STRONG)] * bool(remark)
        if root not in self._names:
            return self._text([*part.heading, *remarks], width)
        name, page = self._names[root]
        words = name if self.frame.page.crops_height else tr("{name}, from page {page}")
        title = words.format(name=name, page=page), Face.STRONG
        rule = wording.rule_text(part.panel.tree, root), Face.DETAIL
        if len(self._text([rule], width).texts) > _HEADING_LINES:  # The mark shows the way.
            rule = "… " + part.cards.condition(root), Face.DETAIL
        return self._text([title, rule, *remarks], width)

    def _text(self, paragraphs: Sequence[tuple[str, Face]], width: float) -> Text:
        return Text.of(paragraphs, width, self.frame.text_scale)

    def _place(self, blocks: Sequence[Block]) -> None:
        """One above the other, at the next place that has room."""
        sizes = [size_of(block) for block in blocks]
        width, height = max(size.width() for size in sizes), sum(size.height() for size in sizes)
        if self._x and self._x + width > self._room.width():
            self._end_shelf()
        if self._top + height > self._room.height() + 0.01 and self.pages[-1]:
            self._turn_page()
        y = self._top
        for block, size in zip(blocks, sizes, strict=True):
            self.pages[-1].append((QPointF(self._x, y), block))
            y += size.height()
        self._x, self._bottom = self._x + width + _PIECE_GAP, max(self._bottom, y)

    def _end_shelf(self, gap: float = _PIECE_GAP) -> None:
        if self._x:
            self._x, self._top = 0.0, self._bottom + gap

    def _turn_page(self) -> None:
        if len(self.pages) >= self._most_pages:
            raise DoesNotFit
        self.pages.append([])
        self._x = self._top = self._bottom = 0.0


def _letters(number: int) -> str:
    """A, B, … Z, AA, AB, …"""
    before, last = divmod(number, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
