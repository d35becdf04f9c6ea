"""Decides how trees are put on pages: on one if they are legible there, or else on several."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.picture_options import Form, Paper, PictureOptions
from granapp.text import wording
from granapp.ui.canvas.lettering import Face
from granapp.ui.canvas.scene import MOST_MEASURED
from granapp.ui.pictures.fitting import Fit, directions, fits
from granapp.ui.pictures.flowing import Flow
from granapp.ui.pictures.panel import Panel, Part
from granapp.ui.pictures.paper import CM, NO_PAGE, PAGES, POINTS, SMALLEST_SCALE, Frame, Page
from granapp.ui.pictures.picture import Picture, Text, TextTable, table_rows
from granapp.ui.pictures.pieces import DoesNotFit

MOST_PAGES = 12  # A tree that needs more is an icicle, unless a form is asked for.
LONGEST_PICTURE = 200 * CM  # and so is one that needs a longer picture
_LONGEST_PAGE = 380 * CM
_MOST_PIXELS = 38e6  # so that a bitmap holds it at 96 dpi
_MOST_LEVELS = 150  # A deeper tree would not fit those either.
_SHAPE = 1.45  # the height of a page that is given only a width, in such widths
_MOST_COMPARED = 700  # With more nodes, trying every way to continue would take seconds.
# The scales of a continued tree, relative to the page's text, each with what a page then costs.
_STEPS = ((1.2, 1.0), (1.1, 1.1), (1.0, 1.2), (0.0, 1.55))


@dataclass(frozen=True, eq=False)
class Composition:
    pictures: Sequence[Picture]
    parts: Sequence[Part]
    form: Form


class Composer:
    def __init__(
        self, panels: Sequence[Panel], options: PictureOptions, table: TextTable, job: Job
    ) -> None:
        self._panels, self._table, self._job = panels, table, job
        self._options = _with_words(options, panels)
        self._parts: dict[Form, tuple[list[Part], dict[str, int]]] = {}

    def compose(self, has_pages: bool, longest: float = LONGEST_PICTURE) -> Composition:
        """With no page chosen, a large tree goes on A4 if the file `has_pages`."""
        options, style = self._options, self._options.style
        forms = [style] if style else [Form.CARDS, Form.COMPACT]
        if options.left_right is False and not style:
            forms = [Form.CARDS]
        is_huge = any(_is_huge(panel, options.depth) for panel in self._panels)
        pages = self._pages()
        if style is not Form.ICICLE and (style or not is_huge):
            if found := self._on_one(pages, forms):
                return found
            # Trees that are compared must stand side by side, if any form allows it.
            if style or len(self._panels) == 1:
                found = self._continued(forms[-1], has_pages, longest)
            if found:
                return found
        widest = max(pages, key=lambda page: page.width)
        if style in (None, Form.ICICLE) and (found := self._on_one([widest], [Form.ICICLE])):
            return found
        raise InputError(
            tr("The page is too small for this picture. Choose a larger page or a smaller font.")
        )

    def _pages(self) -> list[Page]:
        options = self._options
        if options.width:
            width = options.width * CM
            height = min(max(width * _SHAPE, 20 * CM), _MOST_PIXELS / width)
            return [Page(width, height, crops_height=True)]
        page = PAGES[options.page] if options.page else NO_PAGE
        if options.page is Paper.SLIDE or options.landscape is False:
            return [page]
        return [page.turned] if options.landscape else [page, page.turned]

    def _continued(self, form: Form, has_pages: bool, longest: float) -> Composition | None:
        options = self._options
        most_pages = math.inf if options.style else MOST_PAGES
        if options.page:
            return self._on_several(self._pages(), form, most_pages)
        if has_pages and not options.width:
            pages = [PAGES[Paper.A4], PAGES[Paper.A4].turned]
            return self._on_several(pages, form, most_pages)
        page = max(self._pages(), key=lambda page: page.width)
        height = min(_LONGEST_PAGE if options.style else longest, _MOST_PIXELS / page.width)
        pages = [replace(page, height=height)]
        return self._on_one(pages, [form]) or self._on_several(
            pages, form, most_pages if options.style else 1
        )

    def _on_one(self, pages: Sequence[Page], forms: Sequence[Form]) -> Composition | None:
        found: list[Fit] = []
        for form in forms:
            for page in pages:
                self._job.check()
                parts = self._parts_for(form)[0]
                frame = Frame(page, parts, form, self._options)
                found += fits(frame, parts, form, self._options, self._after(frame, form))
        best = max(found, key=lambda fit: fit.merit, default=None)
        return Composition([best.picture()], best.parts, best.form) if best else None

    def _on_several(self, pages: Sequence[Page], form: Form, most: float) -> Composition | None:
        parts, best, least = self._parts_for(form)[0], None, math.inf
        is_large = sum(len(part.nodes) for part in parts) > _MOST_COMPARED
        for frame, sideways, scale, price in self._ways(pages, form):
            try:
                flow = Flow(frame, scale, min(most, least / price), self._job)
                for part in parts:
                    flow.add_tree(part, form, sideways)
                flow.add_text(self._after(frame, form))
            except DoesNotFit:
                continue
            if len(flow.pages) * price < least:
                best, least = flow, len(flow.pages) * price
            if is_large and form is Form.CARDS:
                break
        return Composition(best.pictures(), parts, form) if best else None

    def _ways(
        self, pages: Sequence[Page], form: Form
    ) -> Iterator[tuple[Frame, bool, float, float]]:
        """Each frame, direction and scale, with the price of a page."""
        options, parts = self._options, self._parts_for(form)[0]
        frames = [Frame(page, parts, form, options, is_continued=True) for page in pages]
        for step, price in _STEPS[:1] if options.font_size else _STEPS:
            for frame in frames:
                scale = max(step * frame.text_scale, SMALLEST_SCALE)
                if options.font_size:
                    scale = options.font_size / POINTS
                for sideways in directions(form, options):
                    yield frame, sideways, scale, price

    def _parts_for(self, form: Form) -> tuple[list[Part], dict[str, int]]:
        if form not in self._parts:
            notes: dict[str, int] = {}
            parts = [Part.of(panel, self._options, form, notes) for panel in self._panels]
            self._parts[form] = parts, notes
        return self._parts[form]

    def _after(self, frame: Frame, form: Form) -> list[Text]:
        """The lines below the trees: the notes, and then the table."""
        words = tr("Note {number}: {text}")
        notes = [
            (words.format(number=number, text=text), Face.DETAIL)
            for text, number in self._parts_for(form)[1].items()
        ]
        lines = list(Text.of(notes, frame.width, frame.text_scale).by_line())
        return (
            [*lines, *table_rows(self._table, frame.width, frame.text_scale)]
            if self._table
            else lines
        )


def _is_huge(panel: Panel, depth: int | None) -> bool:
    nodes = panel.nodes(depth)
    levels = panel.tree.depth[nodes[-1]] - panel.tree.depth[nodes[0]]
    return len(nodes) > MOST_MEASURED or levels > _MOST_LEVELS


def default_words(panels: Sequence[Panel]) -> tuple[str, str]:
    """The title and the caption of a slide or a sheet of paper."""
    tree = panels[0].tree
    if len(panels) > 1:
        return tr("Decision trees for {target}").format(target=tree.schema.target.name), ""
    title = tr("Decision tree for {target}").format(target=tree.schema.target.name)
    return title, wording.tree_summary(tree)


def _with_words(options: PictureOptions, panels: Sequence[Panel]) -> PictureOptions:
    title, caption = default_words(panels) if options.page else ("", "")
    return replace(
        options,
        title=title if options.title is None else options.title,
        caption=caption if options.caption is None else options.caption,
    )
