"""Refusing a sheet in which one far cell would make the reader allocate gigabytes."""

import re
import zipfile
from pathlib import PurePosixPath
from xml.etree import ElementTree

from granapp.engine.errors import InputError
from granapp.engine.messages import tr
from granapp.engine.runtime.job import Job
from granapp.tables.columns.spelling import quoted
from granapp.tables.limits import MAX_SHEET_CELLS, MAX_SPARSE_SHEET_CELLS
from granapp.tables.reading.source import Source

_DIMENSION = re.compile(rb'dimension ref="[A-Z]+[0-9]+:([A-Z]+)([0-9]+)"')
_FILLED_CELL = re.compile(rb'[<:]c [^>]*?\br="([A-Z]+)([0-9]+)"[^>/]*>')
_ALWAYS_SEARCHED = 1 << 18  # bytes of XML, below which the stated size need not be trusted
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)((?:\s[^>]*)?)>")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,9})"')
_MOST_ODS_SEARCHED = 10_000_000  # bytes of XML; a larger file is left to the reader's own limit


def far_cell_error(limit: int) -> InputError:
    message = tr("A cell far from the others takes a sheet past the limit of {limit:,} cells.")
    return InputError(message.format(limit=limit))


def check_ods_extents(source: Source) -> None:
    """An ods file is loaded with all of its sheets, and does not state their sizes."""
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        if "content.xml" not in archive.namelist():
            return
        if archive.getinfo("content.xml").file_size > _MOST_ODS_SEARCHED:
            return
        xml = archive.read("content.xml")
    row = column = right = 0
    for tag, attributes in _ODS_TAG.findall(xml):
        repeats = int(match[1]) if (match := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            row = right = 0
        elif tag == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value-type" in attributes:
                right = max(right, column)
                if row * right > MAX_SPARSE_SHEET_CELLS:
                    raise far_cell_error(MAX_SPARSE_SHEET_CELLS)


def check_extent(source: Source, sheet: str, job: Job) -> None:
    """The reader holds the whole rectangle, so its size must be in proportion to the file's."""
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        if (member := _member_of(archive, sheet)) is None:
            return
        most = min(max(MAX_SPARSE_SHEET_CELLS, member.file_size // 2), MAX_SHEET_CELLS)
        with archive.open(member) as xml:
            block = xml.read(_ALWAYS_SEARCHED)
            stated = _DIMENSION.search(block) if member.file_size > len(block) else None
            if stated and _area(stated[1], int(stated[2])) <= most:
                return
            # The stated size counts cells that are only formatted, so look for filled ones.
            right, bottom = b"A", 1
            while block:
                job.check()
                for letters, digits in _FILLED_CELL.findall(block):
                    if (len(letters), letters) > (len(right), right):
                        right = letters
                    bottom = max(bottom, int(digits))
                more = xml.read(_ALWAYS_SEARCHED)
                block = more and block[-200:] + more
    if _area(right, bottom) > most:
        message = (
            tr("Sheet {name} reaches to {cell}, past the limit of {limit:,} cells.")
            if most == MAX_SHEET_CELLS
            else tr(
                "Sheet {name} reaches to {cell} but is nearly empty. Delete the cells that lie far "
                "from the table."
            )
        )
        corner = f"{right.decode()}{bottom}"
        raise InputError(message.format(name=quoted(sheet), cell=corner, limit=most))


def _member_of(archive: zipfile.ZipFile, sheet: str) -> zipfile.ZipInfo | None:
    try:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    except (KeyError, ElementTree.ParseError):
        return None  # not xlsx
    entries = (entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    ids = [value for entry in entries for key, value in entry.items() if key.endswith("}id")]
    targets = [link.get("Target", "") for link in links if link.get("Id") in ids]
    paths = {str(PurePosixPath("/xl", target))[1:].lower() for target in targets}
    return next((m for m in archive.infolist() if m.filename.lower() in paths), None)


def _area(letters: bytes, n_rows: int) -> int:
    return n_rows * sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))
