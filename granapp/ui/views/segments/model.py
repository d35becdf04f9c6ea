"""The lines of the Segments tab. Only those on screen are put into words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from granapp.engine.arrays import Mask
from granapp.engine.evaluation.leaves import Key, Leaves
from granapp.engine.messages import tr
from granapp.text.segments import SegmentTexts
from granapp.text.shortening import shortened_rule, without_last_words
from granapp.text.wording import rule_text
from granapp.ui.widgets import theme

PLAIN_KEYS = (Key.RULE, Key.PREDICTION, Key.ROWS, Key.CONFIDENCE)
_NO_PARENT = QModelIndex()
_Role = Qt.ItemDataRole


@dataclass(frozen=True, eq=False)
class Listing:
    leaves: Leaves
    texts: SegmentTexts
    keys: tuple[Key, ...]


class SegmentModel(QAbstractTableModel):
    """It has a column for each `Key`, and fills those of the listing."""

    def __init__(self, parent: QObject, fits: Callable[[str], bool]) -> None:
        super().__init__(parent)
        self.listing: Listing | None = None
        self.node = 0  # the lines below this inner node are tinted, unless some are picked
        self.picked: Mask | None = None
        self._fits = fits
        self._rules: dict[int, str] = {}

    def show(self, listing: Listing | None) -> None:
        self.beginResetModel()
        self.listing, self.node, self.picked = listing, 0, None
        self.forget_rules()
        self.endResetModel()

    def forget_rules(self) -> None:
        self._rules.clear()

    def rowCount(self, parent: Any = _NO_PARENT) -> int:
        return len(self.listing.leaves.nodes) if self.listing and not parent.isValid() else 0

    def columnCount(self, parent: Any = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(Key)

    def headerData(self, section: int, orientation: Any, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not self.listing:
            return None
        if role == _Role.TextAlignmentRole:
            return _alignment(Key.RULE)
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        key, texts = Key(section), self.listing.texts
        if key is Key.CONFIDENCE:
            name, meaning = texts.summary.certainty_heading()
        elif key is Key.ROWS and self.listing.keys == PLAIN_KEYS:
            name = tr("Coverage")
            meaning = tr("The training rows that the rule covers, and their share of all.")
        else:
            name, meaning = texts.heading(key)
        return name if role == _Role.DisplayRole else theme.plain(meaning)

    def data(self, index: Any, role: int = _Role.DisplayRole) -> Any:
        listing = self.listing
        if not listing or not index.isValid() or (key := Key(index.column())) not in listing.keys:
            return None
        leaf, summary = int(listing.leaves.nodes[index.row()]), listing.texts.summary
        if role == _Role.DisplayRole:
            if key is Key.RULE:
                return self._rule(listing.leaves, index.row())
            if key is Key.CONFIDENCE:
                return summary.certainty(leaf)
            return listing.texts.cell(key, int(listing.leaves.places[index.row()]))
        if role == _Role.ToolTipRole:
            return theme.plain(_tip(listing.texts, leaf, key))
        if role == _Role.TextAlignmentRole:
            return _alignment(key)
        if role == _Role.DecorationRole and key is Key.PREDICTION:
            return QColor(summary.colour(leaf))
        if role == _Role.BackgroundRole and self._is_tinted(listing.leaves, leaf):
            return QColor(theme.colours().accent_soft)
        return None

    def _is_tinted(self, leaves: Leaves, leaf: int) -> bool:
        if self.picked is not None:
            return bool(self.picked[leaf])
        return bool(self.node) and leaves.is_below(leaf, self.node)

    def _rule(self, leaves: Leaves, line: int) -> str:
        if line not in self._rules:
            leaf = int(leaves.nodes[line])
            around = [n for n in leaves.nodes[max(line - 1, 0) : line + 2].tolist() if n != leaf]
            rule = shortened_rule(leaves.tree, leaf, around, self._fits)
            self._rules[line] = without_last_words(rule, self._fits)
        return self._rules[line]


def _tip(texts: SegmentTexts, leaf: int, key: Key) -> str:
    summary = texts.summary
    match key:
        case Key.RULE:
            return rule_text(summary.tree, leaf)
        case Key.PREDICTION:
            return "\n".join((summary.prediction(leaf), *summary.remarks(leaf)))
    return "\n".join((tr("In training:"), summary.coverage(leaf), *summary.contents(leaf)))


def _alignment(key: Key) -> Qt.AlignmentFlag:
    is_text = key in (Key.RULE, Key.PREDICTION)
    side = Qt.AlignmentFlag.AlignLeft if is_text else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter
