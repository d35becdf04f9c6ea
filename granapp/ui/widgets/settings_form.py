"""Chooses a strategy and its options. It is built from the catalogue, and knows no state."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from granapp.engine.growing.catalogue import STRATEGIES, settings_for
from granapp.engine.growing.progress import Progress
from granapp.engine.messages import tr
from granapp.engine.model.costs import DECISION_OPTIONS
from granapp.engine.model.schema import Schema
from granapp.engine.model.settings import EITHER_SPLIT, OPTIONS, Settings
from granapp.text.options import option_help, options_for, strategy_text
from granapp.ui.widgets import theme
from granapp.ui.widgets.option_editors import (
    ChoiceEditor,
    Editor,
    GainBox,
    SliderEditor,
    editor_for,
)
from granapp.ui.widgets.size_slider import SizeEditor

_BUTTONS_PER_ROW = 3
_SLIDERS = ("eta", "base")


class SettingsForm(QWidget):
    edited = Signal(object, object)  # the settings, and the gesture that they are a part of

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self._schema: Schema | None = None
        self.buttons: dict[str, QPushButton] = {}
        self.editors: dict[str, Editor] = {}
        # What the user set, kept through a visit to a strategy that has no such option.
        self._chosen: dict[str, Any] = {}
        self.description = theme.label(role="muted", wrap=True)
        self._sliders, self._options = _form(), _form()
        self._shows_all = False
        self.more = theme.link()
        self.more.clicked.connect(self._toggle_more)
        heading = QHBoxLayout()
        heading.addWidget(theme.label(tr("Strategy"), "heading"), 1)
        heading.addWidget(self.more)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(heading)
        layout.addLayout(self._strategy_buttons())
        layout.addLayout(self._sliders)
        layout.addWidget(self.description)
        layout.addLayout(self._options)
        self.size_editor, self._has_sizes = SizeEditor(), False
        self.size_editor.edited.connect(self._set_option)
        for name, option in OPTIONS.items():
            editor = SliderEditor(option) if name in _SLIDERS else editor_for(option)
            self._add(editor, self._sliders if name in _SLIDERS else self._options)
        self._sliders.addRow(theme.label(tr("Size")), self.size_editor)
        self.show_settings(settings)

    def show_target(self, schema: Schema | None, impurity: float = 1.0) -> None:
        """Offer only what applies to this target. `impurity` is a number's variance."""
        for box in self.findChildren(GainBox):
            box.suit(impurity)
        if schema is self._schema:
            return
        self._schema = schema
        for name, button in self.buttons.items():
            button.setEnabled(not (schema and STRATEGIES[name].why_not(schema)))
            button.setToolTip(theme.plain(strategy_text(STRATEGIES[name], schema)))
        for name, editor in self.editors.items():
            if name not in _SLIDERS:
                editor.set_help(option_help(editor.option, schema))
                if label := self._options.labelForField(editor):
                    label.setToolTip(editor.toolTip())
        self.show_settings(self.settings)

    def show_sizes(self, search: Progress | None) -> None:
        """Offer the sizes that Auto has tested, if any."""
        if search and search.chosen_leaves:
            leaves = self.settings.max_leaves
            self.size_editor.show_curve(search.front, search.chosen_leaves, leaves)
        if self._has_sizes != bool(search):
            self._has_sizes = bool(search)
            self.show_settings(self.settings)

    def show_settings(self, settings: Settings) -> None:
        self.settings = settings
        strategy, preset = STRATEGIES[settings.strategy], settings_for(settings.strategy)
        self.buttons[strategy.name].setChecked(True)
        self.description.setText(strategy_text(strategy, self._schema))
        offered = options_for(strategy, self._schema)
        if isinstance(splits := self.editors["split"], ChoiceEditor):
            splits.offer(EITHER_SPLIT, preset.split == EITHER_SPLIT)
        has_slider = self._has_sizes and strategy.name == "auto"
        if has_slider:
            self.size_editor.show_value(settings.max_leaves)
        _show_row(self._sliders, self.size_editor, has_slider)
        for name, editor in self.editors.items():
            value, applies = getattr(settings, name), name in strategy.options
            is_preset = value == getattr(preset, name)
            if applies and not is_preset:
                self._chosen[name] = value
            elif applies and self._chosen.get(name) != value:
                self._chosen.pop(name, None)
            editor.show_value(value if applies else self._chosen.get(name, value))
            if name in _SLIDERS:
                _show_row(self._sliders, editor, applies)
                continue
            needs = editor.option.only_with
            applies = name in offered and (needs is None or getattr(settings, needs[0]) == needs[1])
            has_moved = not is_preset and not (has_slider and name == "max_leaves")
            # An option that is set back to its preset must not vanish while it is being edited.
            is_in_use = editor.isVisible() and editor.hasFocus()
            is_wanted = self._shows_all or has_moved or is_in_use or name == "budget"
            _show_row(self._options, editor, applies and is_wanted)
        self.more.setText(tr("Fewer options") if self._shows_all else tr("Options"))

    def forget_choices(self) -> None:
        self._chosen.clear()

    def _strategy_buttons(self) -> QLayout:
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(3)
        for place, strategy in enumerate(STRATEGIES.values()):
            button = self.buttons[strategy.name] = QPushButton(tr(strategy.title))
            button.setObjectName("compact")
            button.setCheckable(True)
            button.setAutoDefault(False)
            button.setToolTip(theme.plain(tr(strategy.description)))
            group.addButton(button, place)
            grid.addWidget(button, *divmod(place, _BUTTONS_PER_ROW))
            button.setMinimumWidth(button.fontMetrics().horizontalAdvance(button.text()) + 8)
            grid.setColumnStretch(place % _BUTTONS_PER_ROW, 1)
        group.idClicked.connect(self._choose_strategy)
        return grid

    def _add(self, editor: Editor, form: QFormLayout) -> None:
        self.editors[editor.option.name] = editor
        editor.edited.connect(self._set_option)
        if editor.option.type is bool:
            form.addRow(editor)
        else:
            label = theme.label(tr(editor.option.label))
            label.setToolTip(editor.toolTip())
            form.addRow(label, editor)

    def _toggle_more(self) -> None:
        self._shows_all = not self._shows_all
        self.show_settings(self.settings)

    def _choose_strategy(self, place: int) -> None:
        self._emit_edited(list(STRATEGIES)[place])

    def _set_option(self, name: str, value: Any) -> None:
        self._chosen[name] = value
        strategy = self.settings.strategy
        if value == getattr(settings_for(strategy), name):
            del self._chosen[name]  # so that another strategy's preset holds again
        self._emit_edited(strategy, self.editors[name].gesture or self.size_editor.gesture)

    def _emit_edited(self, strategy: str, gesture: object = None) -> None:
        decision = {name: getattr(self.settings, name) for name in DECISION_OPTIONS}
        self.show_settings(settings_for(strategy, **self._chosen, **decision))
        self.edited.emit(self.settings, gesture)


def _form() -> QFormLayout:
    form = QFormLayout()
    form.setVerticalSpacing(4)
    form.setHorizontalSpacing(8)
    return form


def _show_row(form: QFormLayout, editor: Editor, is_shown: bool) -> None:
    if form.isRowVisible(editor) != is_shown:
        form.setRowVisible(editor, is_shown)
