"""The list of columns: a model, and the painting of one entry."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtCore import QPersistentModelIndex as Persistent
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from granapp.engine.messages import tr
from granapp.engine.model.schema import Kind
from granapp.tables.columns.distribution import Distribution
from granapp.tables.columns.notes import description, kind_text, reason_text, weight_text
from granapp.tables.columns.spelling import quoted
from granapp.tables.preparing.recipe import Recipe
from granapp.tables.preparing.wording import step_text
from granapp.tables.table import Role, TableColumn
from granapp.ui.views.data.preparing.steps_view import step_icon
from granapp.ui.widgets import theme

_Role = Qt.ItemDataRole
_NO_PARENT = QModelIndex()
_CHECK, _CHART, _GAP = 24, 56, 6
_MOST_STACKED, _MOST_CHARACTERS = 12, 600
_TICK = ((3, 7), (5.5, 9.5), (10, 4))


class ColumnModel(QAbstractListModel):
    useToggled = Signal(str, bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: tuple[TableColumn, ...] = ()
        self.profiles: dict[str, Distribution] = {}
        self.recipe: Recipe | None = None
        self.class_colours: tuple[str, ...] = ()
        self.shows_figures = False  # H and GD, which the tooltip always has

    def show(self, columns: tuple[TableColumn, ...], profiles: dict[str, Distribution]) -> None:
        if len(columns) != len(self.columns):
            self.beginResetModel()
            self.columns, self.profiles = columns, profiles
            self.endResetModel()
        elif columns:  # the list keeps its place and its selection
            self.columns, self.profiles = columns, profiles
            self.dataChanged.emit(self.index(0), self.index(len(columns) - 1))

    def rowCount(self, parent: QModelIndex | Persistent = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: QModelIndex | Persistent) -> Qt.ItemFlag:
        can_check = index.isValid() and self.columns[index.row()].role is not Role.TARGET
        return super().flags(index) | Qt.ItemFlag(Qt.ItemFlag.ItemIsUserCheckable.value * can_check)

    def data(self, index: QModelIndex | Persistent, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        column = self.columns[index.row()]
        if role == _Role.DisplayRole:
            return column.name
        if role == _Role.CheckStateRole and column.role is not Role.TARGET:
            return Qt.CheckState.Checked if column.role is Role.FEATURE else Qt.CheckState.Unchecked
        if role == _Role.AccessibleDescriptionRole:
            return f"{summary(column)} {figures(self.profiles.get(column.name))}"
        return theme.plain(self._tip(column)) if role == _Role.ToolTipRole else None

    def setData(
        self, index: QModelIndex | Persistent, value: Any, role: int = _Role.EditRole
    ) -> bool:
        if role != _Role.CheckStateRole or not index.isValid():
            return False
        is_used = Qt.CheckState(value) == Qt.CheckState.Checked
        self.useToggled.emit(self.columns[index.row()].name, is_used)
        return True

    def _tip(self, column: TableColumn) -> str:
        lines = [description(column)]
        if (recipe := self.recipe) and column.name in recipe.shown:
            if (file_name := recipe.file_name(column.name)) != column.name:
                lines.append(tr("Renamed from {name}.").format(name=quoted(file_name)))
            steps = (recipe.steps[place] for place in recipe.steps_of(column.name))
            lines += (step_text(step)[:_MOST_CHARACTERS] for step in steps)
        if column.role is Role.GROUP:
            lines.append(
                tr("Rows that share its value are never divided between training and testing.")
            )
        if (profile := self.profiles.get(column.name)) and profile.entropy is not None:
            lines += [
                tr("Entropy H = {value:.3f} bits: how varied its own values are.").format(
                    value=profile.entropy
                ),
                tr("Granularity GD = {value:.3f}: the chance that two rows share a value.").format(
                    value=profile.granularity
                ),
            ]
        return "\n".join(lines)


def summary(column: TableColumn) -> str:
    if column.role is Role.IGNORED:
        return tr("set aside: {reason}").format(reason=reason_text(column))
    if column.role is Role.GROUP:
        return tr("keeps its rows together")
    if column.role is Role.WEIGHT:
        return tr("weight: {kind}").format(kind=weight_text(column))
    n_values = len(column.values)
    if column.role is Role.TARGET and column.kind is Kind.NOMINAL:
        text = tr("1 class") if n_values == 1 else tr("{n:,} classes").format(n=n_values)
    elif column.is_ordered:
        text = tr("{n:,} in order").format(n=n_values - len(column.unranked))
    elif column.kind is Kind.NOMINAL:
        text = tr("1 value") if n_values == 1 else tr("{n:,} values").format(n=n_values)
    else:
        text = kind_text(column.kind)
    return (
        tr("{kind}, {n:,} missing").format(kind=text, n=column.missing) if column.missing else text
    )


def figures(profile: Distribution | None) -> str:
    if profile is None or profile.entropy is None:
        return ""
    return f"H {profile.entropy:.2f}  GD {profile.granularity:.2f}"


class ColumnDelegate(QStyledItemDelegate):
    """A check box; the name and its chart; below them what it holds, and its figures."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | Persistent) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 4)

    def editorEvent(
        self,
        event: QEvent,
        model: Any,
        option: QStyleOptionViewItem,
        index: QModelIndex | Persistent,
    ) -> bool:
        if not isinstance(event, QMouseEvent):
            return super().editorEvent(event, model, option, index)
        state = index.data(_Role.CheckStateRole)
        is_on_box = event.position().x() < option.rect.left() + _CHECK
        if state is None or not is_on_box or event.button() != Qt.MouseButton.LeftButton:
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            other = (
                Qt.CheckState.Unchecked if state == Qt.CheckState.Checked else Qt.CheckState.Checked
            )
            model.setData(index, other, _Role.CheckStateRole)
        return True

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | Persistent
    ) -> None:
        model = index.model()
        assert isinstance(model, ColumnModel)
        column, colours = model.columns[index.row()], theme.colours()
        is_ignored = column.role is Role.IGNORED
        profile = None if is_ignored else model.profiles.get(column.name)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.accent_soft))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colours.accent))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        top = option.rect.adjusted(_CHECK, 2, -_GAP, 0)
        top.setHeight(option.fontMetrics.height())
        low = top.translated(0, top.height())
        _paint_mark(painter, column, QRect(option.rect.left(), top.top(), _CHECK, top.height()))
        font = QFont(option.font)
        font.setBold(column.role is Role.TARGET)
        name_room = top.adjusted(0, 0, -(_CHART + _GAP) if profile else 0, 0)
        _paint_text(
            painter, name_room, column.name, font, colours.muted if is_ignored else colours.text
        )
        small = QFont(option.font)
        small.setPointSizeF(max(option.font.pointSizeF() * 0.85, 7))
        numbers = figures(profile) if model.shows_figures else ""
        room = QFontMetrics(small).horizontalAdvance(numbers)
        left, text = low.adjusted(0, 0, -room - _GAP, 0), summary(column)
        made = model.recipe.made(column.name) if model.recipe else None
        marks = [step_icon(made.step)] if made and made.step else []
        for mark in [*marks, *["ordered"] * (column.is_ordered and not is_ignored)]:
            theme.icon(mark).paint(painter, QRect(left.left(), left.center().y() - 5, 12, 12))
            left.adjust(15, 0, 0, 0)
        if (
            profile
            and column.missing
            and QFontMetrics(small).horizontalAdvance(text) > left.width()
        ):
            text = tr("{n:,} missing").format(n=column.missing)
        _paint_text(painter, left, text, small, colours.muted)
        painter.drawText(low, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, numbers)
        if profile:
            _paint_bars(
                painter,
                QRectF(top.right() - _CHART + 1, top.top() + 1, _CHART, top.height() - 2),
                profile,
                model.class_colours,
            )
        painter.restore()


def _paint_mark(painter: QPainter, column: TableColumn, room: QRect) -> None:
    box = QRect(0, 0, 14, 14)
    box.moveCenter(room.center())
    if column.role is Role.TARGET:
        theme.icon("predict").paint(painter, box)
        return
    # Drawn here, because Qt's own box all but vanishes on a dark list.
    colours, is_used = theme.colours(), column.role is Role.FEATURE
    frame = QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(colours.accent if is_used else colours.muted))
    painter.setBrush(QColor(colours.accent if is_used else colours.base))
    painter.drawRoundedRect(frame, 3, 3)
    if is_used:
        painter.setPen(QPen(QColor(colours.on_accent), 1.6))
        painter.drawPolyline([frame.topLeft() + QPointF(x, y) for x, y in _TICK])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _paint_text(painter: QPainter, room: QRect, text: str, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text[:200], Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)


def _paint_bars(
    painter: QPainter, room: QRectF, profile: Distribution, colours: tuple[str, ...]
) -> None:
    totals = profile.bars.sum(axis=1)
    scale, step = room.height() / (totals.max() or 1), room.width() / len(totals)
    for place, counts in enumerate(profile.bars):
        left, bottom = room.left() + round(place * step), room.bottom()
        width = round((place + 1) * step) - round(place * step) - 1
        painter.fillRect(
            QRectF(left, bottom - totals[place] * scale, width, totals[place] * scale),
            QColor(theme.colours().border),
        )
        for code in np.sort(np.argsort(-counts)[:_MOST_STACKED]).tolist():
            height = counts[code] * scale
            bottom -= height
            painter.fillRect(QRectF(left, bottom, width, height), QColor(colours[code]))
