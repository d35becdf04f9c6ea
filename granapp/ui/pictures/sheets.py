"""The pictures of trees for one file, with what the user should know about them."""

from collections.abc import Sequence
from pathlib import Path

from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.picture_options import Form, PictureOptions
from granapp.ui.canvas.grey_inks import MOST_TOLD_APART
from granapp.ui.pictures.composing import Composer
from granapp.ui.pictures.devices import Sheet, finest_dpi
from granapp.ui.pictures.glyphs import missing_font_notes
from granapp.ui.pictures.panel import Panel
from granapp.ui.pictures.picture import TextTable


def sheet_for(
    panels: Sequence[Panel],
    ending: str,
    options: PictureOptions | None = None,
    table: TextTable = (),
    job: Job | None = None,
) -> Sheet:
    options = options or PictureOptions()
    composition = Composer(panels, options, table, job or Job()).compose(has_pages=ending == ".pdf")
    pictures, dpi = composition.pictures, options.dpi
    notes = [part.reduction for part in composition.parts if part.is_reduced]
    if notes:
        notes.append(tr("For the rest, export an icicle, a subtree, or the rules."))
    if composition.form is Form.ICICLE and not options.style:
        notes.append(tr("It is drawn as an icicle, because the other forms would not fit."))
    if ending == ".png" and (finest := min(map(finest_dpi, pictures))) < dpi:
        dpi = finest
        notes.append(tr("The resolution is {dpi} dpi, the most that fits.").format(dpi=dpi))
    summary = composition.parts[0].cards.summary
    if options.greyscale and not summary.scale and len(summary.colours) > MOST_TOLD_APART:
        text = tr("In grey, only {count} classes have a pattern of their own.")
        notes.append(text.format(count=MOST_TOLD_APART))
    notes += missing_font_notes(pictures)
    return Sheet(pictures[0], ending, dpi, tuple(notes), further=tuple(pictures[1:]))


def paging_notes(sheet: Sheet, path: Path) -> list[str]:
    if not sheet.further:
        return []
    paths, count = sheet.paths(path), len(sheet.pages)
    if len(paths) == 1:
        return [tr("The tree takes {count:,} pages.").format(count=count)]
    text = tr("The tree takes {count:,} pages, which are the files {first} to {last}.")
    return [text.format(count=count, first=paths[0].name, last=paths[-1].name)]
