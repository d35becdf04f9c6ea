"""The cut-off slider, with a box for an exact value."""

import math

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QHBoxLayout, QSlider, QWidget

from granapp.engine.messages import tr

# The scale is the log odds, because a rare class's useful cut-offs are all close to 0.
_STEPS, _STEPS_PER_UNIT = 138, 20  # to each side: from 0.1% to 99.9%


def level_at(position: int) -> float:
    """With two significant digits, counted from the nearer end."""
    nearer = float(f"{1 / (1 + math.exp(abs(position) / _STEPS_PER_UNIT)):.2g}")
    return nearer if position < 0 else round(1 - nearer, 6)


def position_of(level: float) -> int:
    level = min(max(level, 1e-6), 1 - 1e-6)
    return min(max(round(_STEPS_PER_UNIT * math.log(level / (1 - level))), -_STEPS), _STEPS)


class CutoffSlider(QWidget):
    edited = Signal(float, object)  # the probability, and the gesture that it is a part of

    def __init__(self) -> None:
        super().__init__()
        self._gesture: object = None
        self._level = math.nan
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-_STEPS, _STEPS)
        self.box = QDoubleSpinBox(decimals=2, maximum=100, suffix="%")
        self.box.setKeyboardTracking(False)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part, stretch in ((self.slider, 1), (self.box, 0)):
            part.setAccessibleName(tr("Cut-off"))
            part.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            row.addWidget(part, stretch)
        self.setToolTip(
            tr(
                "A lower cut-off finds more rows of the class, with more false alarms. "
                "The splits stay the same."
            )
        )
        self.slider.valueChanged.connect(lambda position: self._tell(level_at(position)))
        self.slider.sliderPressed.connect(lambda: self._set_gesture(object()))
        self.slider.sliderReleased.connect(lambda: self._set_gesture(None))
        self.box.valueChanged.connect(lambda percent: self._tell(round(percent / 100, 6)))

    def show_level(self, level: float) -> None:
        if level == self._level:
            return
        self._level = level
        with QSignalBlocker(self.slider), QSignalBlocker(self.box):
            self.box.setValue(100 * level)
            if level != level_at(self.slider.value()):
                self.slider.setValue(position_of(level))

    def _set_gesture(self, gesture: object) -> None:
        self._gesture = gesture

    def _tell(self, level: float) -> None:
        self.edited.emit(level, self._gesture)
