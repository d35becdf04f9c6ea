"""The choices of the picture dialog. Those that few people need are behind one link."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QToolButton,
    QWidget,
)

from granapp.engine.messages import tr
from granapp.exports import picture_options as limits
from granapp.exports.formats import FINEST_DPI, FORMATS, PICTURE_ENDINGS, SCREEN_DPI
from granapp.exports.picture_options import (
    FIGURES_TITLES,
    FORM_TITLES,
    Form,
    Paper,
    PictureOptions,
)

_WIDTH = "width"
_TYPING_PAUSE = 250  # ms


class _Choice(QComboBox):
    """It keeps its values itself, because Qt would turn them into plain strings."""

    def __init__(self, choices: Iterable[tuple[object, str]], chosen: object = None) -> None:
        super().__init__()
        self._values, titles = zip(*choices, strict=True)
        self.addItems(titles)
        self.choose(chosen)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def choose(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(
        self, parts: Sequence[str], ending: str, start: PictureOptions, words: tuple[str, str]
    ) -> None:
        """`words` are the title and the caption that a slide or a sheet of paper starts with."""
        super().__init__()
        self._words, automatic = words, (None, tr("Automatic"))
        self.part = _Choice((part, part) for part in parts)
        papers = (Paper.SLIDE, tr("Slide, 16:9")), (Paper.A4, "A4"), (Paper.LETTER, tr("US Letter"))
        self.page = _Choice([(None, tr("Fit the tree")), *papers, (_WIDTH, tr("A width"))])
        self.centimetres = QDoubleSpinBox(decimals=1, suffix=" cm")
        self.centimetres.setRange(limits.NARROWEST, limits.WIDEST)
        self.centimetres.setValue(16)
        self.form = _Choice([automatic, *((k, tr(v)) for k, v in FORM_TITLES.items())], start.style)
        self.title, self.caption = QLineEdit(), QLineEdit()
        self.format = _Choice(((end, tr(FORMATS[end].title)) for end in PICTURE_ENDINGS), ending)
        self.more = QToolButton(autoRaise=True)
        self.more.setText(tr("More options"))
        self.more.setCheckable(True)
        self.orientation = _Choice([automatic, (False, tr("Portrait")), (True, tr("Landscape"))])
        directions = [automatic, (False, tr("Top down")), (True, tr("Left to right"))]
        self.direction = _Choice(directions, start.left_right)
        self.figures = _Choice(((k, tr(v)) for k, v in FIGURES_TITLES.items()), start.figures)
        self.levels, self.font_size = QSpinBox(maximum=9999), QSpinBox(suffix=" pt")
        self.levels.setSpecialValueText(tr("All"))
        self.font_size.setSpecialValueText(tr("Automatic"))
        self.font_size.setRange(limits.SMALLEST_FONT - 1, limits.LARGEST_FONT)
        self.font_size.setToolTip(tr("The size of the smallest text in the tree."))
        self.dpi = QSpinBox(minimum=SCREEN_DPI, maximum=FINEST_DPI, singleStep=50, suffix=" dpi")
        self.dpi.setValue(start.dpi)
        self.dpi.setToolTip(tr("96 dpi is the size on screen. Journals ask for 300 or more."))
        self.greyscale, self.key = QCheckBox(tr("&Greyscale")), QCheckBox(tr("&Legend"))
        self.key.setChecked(True)
        self._lay_out()
        self._connect()
        self._follow()

    @property
    def options(self) -> PictureOptions:
        page, size = self.page.value, self.font_size.value()
        return PictureOptions(
            page=None if page == _WIDTH else page,
            width=self.centimetres.value() if page == _WIDTH else None,
            landscape=self.orientation.value if page in (Paper.A4, Paper.LETTER) else None,
            style=self.form.value,
            left_right=self.direction.value,
            figures=self.figures.value,
            title=self.title.text(),
            caption=self.caption.text(),
            depth=self.levels.value() or None,
            font_size=size if size >= limits.SMALLEST_FONT else None,
            greyscale=self.greyscale.isChecked(),
            key=self.key.isChecked(),
            dpi=self.dpi.value(),
        )

    def _lay_out(self) -> None:
        self._rows = rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setVerticalSpacing(5)
        self._ticks = QWidget()
        ticks = QHBoxLayout(self._ticks)
        ticks.setContentsMargins(0, 0, 0, 0)
        ticks.addWidget(self.greyscale)
        ticks.addWidget(self.key)
        for text, field in (
            (tr("&Draw"), self.part),
            (tr("&Page"), self.page),
            (tr("&Width"), self.centimetres),
            (tr("F&orm"), self.form),
            (tr("&Title"), self.title),
            (tr("&Format"), self.format),
            ("", self.more),
            (tr("Orientation"), self.orientation),
            (tr("Direction"), self.direction),
            (tr("Nodes show"), self.figures),
            (tr("Caption"), self.caption),
            (tr("Depth"), self.levels),
            (tr("Font size"), self.font_size),
            (tr("&Resolution"), self.dpi),
            ("", self._ticks),
        ):
            rows.addRow(text, field)
            if text:
                field.setAccessibleName(text.replace("&", ""))

    def _connect(self) -> None:
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        for field in (self.title, self.caption):
            field.textEdited.connect(lambda _: self._pause.start())
        for box in (self.centimetres, self.levels, self.font_size, self.dpi):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._change)
        for signal in (
            *(choice.currentIndexChanged for choice in self.findChildren(_Choice)),
            *(self.greyscale.toggled, self.key.toggled, self._pause.timeout),
        ):
            signal.connect(self._change)
        self.more.toggled.connect(self._follow)

    def _change(self) -> None:
        self._follow()
        self.changed.emit()

    def _follow(self) -> None:
        """Show only what applies."""
        page, has_more = self.page.value, self.more.isChecked()
        for field, words in zip((self.title, self.caption), self._words, strict=True):
            if not field.isModified():
                field.setText(words if isinstance(page, Paper) else "")
                field.setCursorPosition(0)
        for row, is_shown in (
            (self.centimetres, page == _WIDTH),
            (self.orientation, has_more and page in (Paper.A4, Paper.LETTER)),
            (self.direction, has_more and self.form.value is not Form.COMPACT),
            (self.dpi, has_more and self.format.value == ".png"),
            *((each, has_more) for each in (self.figures, self.caption, self.levels)),
            *((each, has_more) for each in (self.font_size, self._ticks)),
        ):
            self._rows.setRowVisible(row, is_shown)
