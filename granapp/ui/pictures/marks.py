"""What a picture's key says of each mark that is drawn, beyond the colours."""

from collections.abc import Iterator, Sequence

from granapp.engine.messages import tr
from granapp.exports.picture_options import Figures, Form
from granapp.text.summary.classes import MOST_LISTED
from granapp.ui.canvas.badges import Badge
from granapp.ui.canvas.legend import Entry
from granapp.ui.canvas.outline import has_short_rates
from granapp.ui.canvas.scene import Items
from granapp.ui.canvas.signs import Sign
from granapp.ui.pictures.panel import Part

_DEEP_ICICLE = 40  # A deeper one may have levels that are too thin to draw.


def marks_of(parts: Sequence[Part], form: Form, has_onward: bool) -> list[Entry]:
    marks = [*_form_marks(parts[0], form), *map(Entry, _figures_notes(parts[0], form))]
    if any(Items.of(part.cards, part.nodes).hidden_leaves.any() for part in parts):
        sign = Sign.CUT if form is Form.ICICLE else Sign.TAB
        marks.append(Entry(tr("has branches that are not drawn"), sign=sign))
    elif form is Form.ICICLE and any(part.panel.tree.max_depth > _DEEP_ICICLE for part in parts):
        marks.append(Entry(tr("has branches that are not drawn"), sign=Sign.CUT))
    if has_onward:
        marks.append(Entry(tr("goes on elsewhere"), sign=Sign.ONWARD))
    if any(part.panel.marked for part in parts):
        marks.append(Entry(tr("the trees differ here"), sign=Badge.DIFFERS))
    if any(part.panel.picked for part in parts):
        marks.append(Entry(tr("selected segment"), sign=Sign.RING))
    return marks


def _form_marks(part: Part, form: Form) -> Iterator[Entry]:
    summary = part.cards.summary
    if form is Form.ICICLE:
        yield Entry(tr("area: rows"))
        if not (summary.shading() or summary.scale):
            yield Entry(tr("pale: a split"), sign=Sign.PALE)
        yield Entry(tr("→ a leaf's prediction"))
        return
    yield Entry(tr("a leaf's prediction"), sign=Sign.SOLID)
    if form is Form.COMPACT:
        text = tr("its rows") if summary.scale else tr("its rows, by class")
        yield Entry(text, sign=Sign.BAR)
        return
    yield Entry(tr("edge width: rows"), sign=Sign.EDGE)
    if part.cards.histograms:
        yield Entry(tr("a split's rows along its column, and the threshold"), sign=Sign.HISTOGRAM)
    if summary.scale:
        yield Entry(tr("the target's distribution and mean"), sign=Sign.HISTOGRAM)
    else:
        yield Entry(tr("shares of the classes"), sign=Sign.BAR)


def _figures_notes(part: Part, form: Form) -> Iterator[str]:
    cards, summary = part.cards, part.cards.summary
    if form is Form.COMPACT and has_short_rates(cards):
        yield tr("of n: its training rows")
    elif cards.figures in (Figures.PERCENTAGES, Figures.ENTROPY):
        if not summary.scale and len(summary.colours) <= MOST_LISTED:
            yield tr("a : b are the classes, in this order")
        if not summary.scale and cards.figures is Figures.ENTROPY:
            yield tr("entropy and gain are in bits, rounded")
    elif (
        not (summary.scale or summary.shading())
        and not cards.tree.is_pure[cards.tree.is_leaf].all()
    ):
        if summary.is_weighted:
            yield tr("%: the share that has the predicted class")
        else:
            yield tr("9 of 10: rows that have the predicted class")
