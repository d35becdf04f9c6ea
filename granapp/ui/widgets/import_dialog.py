"""Correcting how a file is read, with a preview that follows each change."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.tables.columns.notes import column_notes, kind_text
from granapp.tables.origin import WORKBOOK_ENDINGS, Format, Origin, ReadOptions
from granapp.tables.reading import reopen
from granapp.tables.reading.assumed import DELIMITER_NAMES
from granapp.tables.table import Table
from granapp.ui.session.worker import Worker
from granapp.ui.widgets import theme
from granapp.ui.widgets.boxes import NarrowBox
from granapp.ui.widgets.dialog import Dialog
from granapp.ui.widgets.grid import Grid, GridColumn

_LANE = "data.preview"
_PREVIEW_ROWS = 200
_ANY_TEXT = ("missing", "decimal_mark", "day_first")
_APPLIES = {
    Format.TEXT: ("encoding", "delimiter", "skip_rows", "header", "pad_short_rows", *_ANY_TEXT),
    Format.WORKBOOK: ("sheet", "skip_rows", "header", *_ANY_TEXT),
    Format.PARQUET: _ANY_TEXT,
    **dict.fromkeys((Format.SPSS, Format.STATA, Format.SAS, Format.JSON), ("encoding", *_ANY_TEXT)),
}
_DECLARED = ("encoding", "pad_short_rows", *_ANY_TEXT)


def _encodings() -> dict[str, str]:
    return {
        "utf-8": "UTF-8",
        "utf-16": "UTF-16",
        "gb18030": tr("Simplified Chinese (GBK)"),
        "big5hkscs": tr("Traditional Chinese (Big5)"),
        "cp932": tr("Japanese (Shift JIS)"),
        "cp949": tr("Korean"),
        "cp1252": tr("Western European"),
        "cp1250": tr("Central European"),
        "cp1251": tr("Cyrillic"),
        "cp1253": tr("Greek"),
        "cp1254": tr("Turkish"),
        "cp1255": tr("Hebrew"),
        "cp1256": tr("Arabic"),
        "cp1257": tr("Baltic"),
        "cp874": tr("Thai"),
        "mac-roman": tr("Western (old Mac)"),
        "cp850": tr("Western (DOS)"),
    }


class ImportDialog(Dialog):
    chosen = Signal(ReadOptions)

    def __init__(self, worker: Worker, origin: Origin, name: str, parent: QWidget) -> None:
        super().__init__(tr("Import options for {name}").format(name=name), tr("Open"), parent)
        self._worker, self._origin, self._name = worker, origin, name
        self._form = QFormLayout()
        self.boxes: dict[str, QComboBox] = {}
        given = origin.options
        self._add_box("sheet", tr("&Sheet"), {sheet: sheet for sheet in origin.sheets})
        self._add_box("encoding", tr("&Encoding"), _encodings())
        delimiters = {mark: tr(text) for mark, text in DELIMITER_NAMES.items()}
        self._add_box("delimiter", tr("Se&parator"), delimiters | {":": tr("colons")})
        self.skip_rows = QSpinBox(minimum=-1, maximum=9_999)
        self.skip_rows.setSpecialValueText(tr("Automatic"))
        self.skip_rows.setValue(-1 if given.skip_rows is None else given.skip_rows)
        self._form.addRow(tr("S&kip rows"), self.skip_rows)
        self._add_box("header", tr("&First row"), {True: tr("column names"), False: tr("data")})
        self._add_box("decimal_mark", tr("&Numbers"), {".": "1,234.5", ",": "1.234,5"})
        self._add_box("day_first", tr("&Dates"), {True: tr("day first"), False: tr("month first")})
        self.missing = QLineEdit("; ".join(given.missing), placeholderText="-999; unknown")
        self.missing.setToolTip(tr("More texts that stand for no value, with ; between them"))
        self._form.addRow(tr("&Missing"), self.missing)
        self.pad_short_rows = QCheckBox(tr("Pad short &rows"))
        self.pad_short_rows.setChecked(given.pad_short_rows)
        self.pad_short_rows.setToolTip(tr("Fill rows that end early with missing cells"))
        self._form.addRow("", self.pad_short_rows)

        self.grid = Grid(tr("Preview"))
        self.grid.setFrameShape(Grid.Shape.StyledPanel)
        self.message = theme.label(wrap=True)
        self.message.setMinimumWidth(200)
        preview, row = QVBoxLayout(), QHBoxLayout()
        preview.addWidget(self.grid, 1)
        preview.addWidget(self.message)
        row.setSpacing(14)
        row.addLayout(self._form)
        row.addLayout(preview, 1)
        self.body.addLayout(row)
        self.resize(980, 480)

        self.skip_rows.valueChanged.connect(self._preview)
        self.missing.textEdited.connect(self._preview)
        self.pad_short_rows.toggled.connect(self._preview)
        is_workbook = origin.path and origin.path.suffix.lower() in WORKBOOK_ENDINGS
        self._show_fields(Format.WORKBOOK if is_workbook else origin.format)
        self._preview()

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(
            skip_rows=None if self.skip_rows.value() < 0 else self.skip_rows.value(),
            missing=tuple(filter(None, map(str.strip, self.missing.text().split(";")))),
            pad_short_rows=self.pad_short_rows.isChecked(),
            **{field: box.currentData() for field, box in self.boxes.items()},
        )

    def done(self, result: int) -> None:
        self._worker.cancel(_LANE)
        if result:
            self.chosen.emit(self.options)
        super().done(result)

    def _add_box(self, field: str, label: str, choices: Mapping[Any, str]) -> None:
        box = self.boxes[field] = NarrowBox(20, most_shown=20)
        given = getattr(self._origin.options, field)
        for value, text in {None: tr("Automatic"), given: str(given), **choices}.items():
            box.addItem(tr("Automatic") if value is None else text, value)
        box.setCurrentIndex(0 if given is None else 1)
        box.currentIndexChanged.connect(self._preview)
        self._form.addRow(label, box)

    def _show_fields(self, format: Format) -> None:
        fields = set(_APPLIES.get(format, _DECLARED)) - (
            {"encoding"} if not self._origin.path else set()
        )
        others = {name: getattr(self, name) for name in ("skip_rows", "missing", "pad_short_rows")}
        for field, widget in (self.boxes | others).items():
            self._form.setRowVisible(widget, field in fields)

    def _preview(self) -> None:
        origin, name, options = self._origin, self._name, self.options
        self._worker.submit(
            _LANE,
            lambda job: reopen(origin, name, options, job, _PREVIEW_ROWS),
            self._show_table,
            on_error=self._show_error,
        )

    def _show_table(self, table: Table) -> None:
        columns = [GridColumn.of(c, f"{c.name}\n{kind_text(c.kind)}") for c in table.columns]
        self.grid.show_cells(columns, range(table.n_rows))
        intro = (
            tr("The first {n:,} rows.") if table.n_rows >= _PREVIEW_ROWS else tr("All rows: {n:,}.")
        )
        used = (column.as_non_target() for column in table.columns if not column.choices.aside)
        notes = [*table.origin.notes, *(note for c in islice(used, 50) for note in column_notes(c))]
        self._set_message(" ".join([intro.format(n=table.n_rows), *notes[:4]]), is_error=False)
        self._show_fields(table.origin.format)
        sheets = self.boxes["sheet"]
        for sheet in table.origin.sheets:
            if sheets.findData(sheet) < 0:
                sheets.addItem(sheet, sheet)
        for field, box in self.boxes.items():
            assumed = getattr(table.origin.assumed, field)
            if box.currentIndex() == 0:
                place = box.findData(assumed)
                found = box.itemText(place) if place > 0 else assumed
                text = tr("Automatic: {found}").format(found=found)
                box.setItemText(0, tr("Automatic") if assumed is None else text)

    def _show_error(self, error: Exception) -> None:
        self.grid.show_cells([], range(0))
        self._set_message(str(error), is_error=True)

    def _set_message(self, text: str, is_error: bool) -> None:
        colours = theme.colours()
        self.message.setText(text)
        self.message.setStyleSheet(f"color: {colours.danger if is_error else colours.muted}")
        self.ok.setEnabled(not is_error)
