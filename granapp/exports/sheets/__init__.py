"""Writing columns of cells as text or a workbook, so that a spreadsheet runs none as a formula."""

import csv
import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.exports.atomic import replacing
from granapp.exports.sheets.delimited import write_delimited
from granapp.exports.sheets.sheet import Listed, Sheet, as_plain_text, batches

__all__ = [
    "ENDINGS",
    "Listed",
    "Sheet",
    "as_plain_text",
    "check_ending",
    "clipboard_text",
    "save_sheets",
]

ENDINGS = (".csv", ".tsv", ".xlsx")
_MOST_COPIED_CELLS = 2_000_000


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        message = tr("Cannot write {path}: the name must end in {endings}.")
        raise InputError(message.format(path=path, endings=", ".join(ENDINGS)))


def save_sheets(sheets: Sequence[Sheet], path: Path, job: Job, source: Path | None) -> list[str]:
    """A text file gets the first sheet only. Returns notes on what had to change."""
    check_ending(path)
    if source and path.exists() and source.exists() and path.samefile(source):
        raise InputError(tr("Cannot write {path}: it is the table itself.").format(path=path))
    with replacing(path) as scratch:
        if path.suffix.lower() == ".xlsx":
            from granapp.exports.sheets.workbook import write_workbook  # XlsxWriter loads slowly

            return write_workbook(sheets, scratch, job)
        return write_delimited(sheets[0], scratch, job)


def clipboard_text(sheet: Sheet, job: Job) -> str:
    if sheet.n_rows * len(sheet.columns) > _MOST_COPIED_CELLS:
        message = tr("At most {count:,} cells can be copied. Save them to a file instead.")
        raise InputError(message.format(count=_MOST_COPIED_CELLS))
    text, guarded = io.StringIO(), cache(as_plain_text)
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(guarded(name) for name, _ in sheet.columns)
    for batch in batches(sheet.columns, sheet.n_rows, job):
        writer.writerows(map(guarded, row) for row in zip(*batch, strict=True))
    return text.getvalue()
